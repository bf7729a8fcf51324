import assert from "node:assert/strict";
import { test } from "node:test";

import { accessibilityViolations, PHONE, publish, sidewaysScroll } from "./support.js";

const object = (properties) => ({ type: "object", properties });
const text = (description) => ({ type: "string", description });
const chain = (depth) => (depth ? object({ inner: chain(depth - 1) }) : text("The bottom."));
const schema = object({
  spec: object({
    rules: {
      type: "array",
      items: object({ matches: object({ path: text("What to match."), port: text("Where.") }) }),
    },
    name: {
      ...text("Cannot change."),
      pattern: `^${"[a-z]".repeat(60)}$`,
      "x-kubernetes-validations": [{ rule: "self == oldSelf", message: "name is fixed" }],
    },
    deep: chain(12),
  }),
});
const additionalPrinterColumns = [{ name: "Name", type: "string", jsonPath: ".spec.name" }];
const versions = ["v1", "v1beta1"].map((name) => ({
  name,
  served: true,
  additionalPrinterColumns,
  schema: { openAPIV3Schema: schema },
}));
const spec = { group: "example.org", names: { kind: "Route" }, versions };
const site = await publish({ "crds/route.json": JSON.stringify({ kind: "CustomResourceDefinition", spec }) });
const ROUTE = "/api/example.org/v1/route/";
const row = (page, path) => page.locator(`[id="${path}"] > .head`);

test("the tree folds without JavaScript", async (t) => {
  const page = await site.open(t, ROUTE, { javaScriptEnabled: false });
  assert.equal(await row(page, "spec.rules.matches").isVisible(), false);
  await page.click('[id="spec.rules"] > .fold > summary');
  assert.equal(await row(page, "spec.rules.matches").isVisible(), true);
  assert.equal(await page.isVisible(".field-tools"), false);
});

test("a link into the tree opens the way, and the version switch keeps the field", async (t) => {
  const page = await site.open(t, `${ROUTE}#spec.rules.matches.path`);
  assert.equal(await row(page, "spec.rules.matches.path").isVisible(), true);
  await page.click(".api-versions >> text=v1beta1");
  await page.waitForURL(site.url("/api/example.org/v1beta1/route/#spec.rules.matches.path"));
});

test("the filter shows the matches under their ancestors, and clearing it restores the folds", async (t) => {
  const page = await site.open(t, ROUTE);
  const shown = () => page.locator(".field:visible").evaluateAll((rows) => rows.map((row) => row.id));
  const before = await shown();
  for (const query of ["PATH", "matches.pa"]) {
    await page.fill(".field-tools input", query);
    assert.deepEqual(await shown(), ["spec", "spec.rules", "spec.rules.matches", "spec.rules.matches.path"]);
  }
  assert.equal(await page.textContent(".field-tools [role=status]"), "1 field matches.");
  await page.fill(".field-tools input", "");
  assert.deepEqual(await shown(), before);
});

test("a link to a field that the filter hides clears the filter", async (t) => {
  const page = await site.open(t, ROUTE);
  await page.fill(".field-tools input", "port");
  await page.evaluate(() => (location.hash = "spec.name"));
  await row(page, "spec.name").waitFor();
  assert.equal(await page.inputValue(".field-tools input"), "");
});

test("the path of the field being read stays in sight", async (t) => {
  for (const width of [PHONE.width, 1440]) {
    const page = await site.open(t, `${ROUTE}#spec.deep.inner`, { viewport: { width, height: 300 } });
    await page.waitForSelector(".field-path:text-is('spec.deep')");
    const [path, head] = [
      await page.locator(".field-path").boundingBox(),
      await row(page, "spec.deep.inner").boundingBox(),
    ];
    assert.ok(path.y + path.height <= head.y, `the path covers the linked field at ${width} px`);
    await page.evaluate(() => scrollTo(0, 0));
    await page.waitForSelector(".field-path", { state: "hidden" });
  }
});

test("the tools leave with the tree, and cover no later section", async (t) => {
  const page = await site.open(t, `${ROUTE}#ui:columns`, { viewport: { width: 1440, height: 300 } });
  const tools = await page.locator(".field-tools").boundingBox();
  assert.ok(tools.y + tools.height <= (await page.locator('[id="ui:columns"]').boundingBox()).y);
});

test("a rule shows its message first and its expression on demand", async (t) => {
  const page = await site.open(t, ROUTE);
  assert.equal(await page.isVisible(".rule > code"), false);
  await page.click("text=name is fixed");
  assert.equal(await page.innerText(".rule > code"), "self == oldSelf");
});

test("the whole tree is accessible and fits a phone", async (t) => {
  const page = await site.open(t, ROUTE, { viewport: PHONE });
  await page.click("text=Expand all");
  assert.equal(await page.locator(".fold:not([open])").count(), 0);
  assert.equal(await sidewaysScroll(page), 0);
  assert.deepEqual(await accessibilityViolations(page), []);
});
