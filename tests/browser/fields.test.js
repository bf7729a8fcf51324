// A large Kind: what its first screen shows, the types of Kubernetes in it, and where jumps land.

import assert from "node:assert/strict";
import { test } from "node:test";

import { searching } from "./search-support.js";
import { accessibilityViolations, publish } from "./support.js";

const LAPTOP = { viewport: { width: 1366, height: 650 } };
const object = (properties) => ({ type: "object", properties });
const text = (description) => ({ type: "string", description });
const numbered = (count, name, make) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${name}${index}`, make(index)]));
// Rows of very different heights, so that no estimate of them is right.
const part = (index) =>
  object(numbered(12, "knob", (knob) => text("It turns. ".repeat(1 + ((index * knob) % 7) ** 3))));
const toleration = object({
  ...Object.fromEntries(["key", "operator", "value", "effect"].map((name) => [name, text("Of a taint.")])),
  tolerationSeconds: { type: "integer" },
});
const spec = object({
  ...numbered(40, "part", part),
  storage: object({ size: text("How much."), key: text("Which.") }),
  tolerations: { type: "array", items: toleration },
  zone: object({ inner: object({ operator: text("What it does.") }) }),
});
const schema = object({ apiVersion: text("Stock."), kind: text("Stock."), metadata: { type: "object" }, spec });
const versions = [{ name: "v1", served: true, schema: { openAPIV3Schema: schema } }];
const crd = { kind: "CustomResourceDefinition", spec: { group: "example.org", names: { kind: "Urn" }, versions } };
const site = await publish({ "crds/urn.json": JSON.stringify(crd) });
const URN = "/api/example.org/v1/urn/";
const FILTER = ".field-tools input";
const head = (page, path) => page.locator(`[id="${path}"] > .head`);
const matches = (page) => page.locator(".field.match").evaluateAll((rows) => rows.map((row) => row.id));

/** Lets the page come to rest, and gives how far under the tools the row at `path` then stands. */
async function landing(page, path) {
  await page.evaluate(async () => {
    for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
  });
  const [tools, row] = [await page.locator(".field-tools").boundingBox(), await head(page, path).boundingBox()];
  return row.y - tools.y - tools.height;
}

test("the first screen of a laptop shows fields of the spec, and the outline lists them", async (t) => {
  const page = await site.open(t, URN, LAPTOP);
  assert.ok((await head(page, "spec.part1").boundingBox()).y < LAPTOP.viewport.height);
  assert.equal(await head(page, "apiVersion").isVisible(), false);
  assert.equal(await page.locator('.site-outline a[href="#spec.storage"]').count(), 1);
  await page.evaluate(() => (location.hash = "kind"));
  await head(page, "kind").waitFor();
});

test("expanding and filtering pass over a type of Kubernetes until the reader asks", async (t) => {
  const page = await site.open(t, URN);
  const isOpen = (path) => page.locator(`[id="${path}"] > .fold`).evaluate((fold) => fold.open);
  await page.click("text=Expand all");
  assert.deepEqual([await isOpen("spec.storage"), await isOpen("spec.tolerations")], [true, false]);
  await page.fill(FILTER, "key");
  assert.deepEqual(await matches(page), ["spec.storage.key"]);
  assert.equal(await page.textContent(".field-tools [role=status]"), "1 field matches. Kubernetes types have 1 more.");
  await page.fill(FILTER, "effect");
  assert.deepEqual(await matches(page), ["spec.tolerations.effect"]);
  await page.fill(FILTER, "key");
  await page.click("button[value=stock]");
  assert.deepEqual(await matches(page), ["spec.storage.key", "spec.tolerations.key"]);
  assert.deepEqual(await accessibilityViolations(page), []);
  await page.click("text=Expand all");
  assert.equal(await isOpen("spec.tolerations"), true);
});

test("search finds the inside of a type of Kubernetes by name alone, after the project's own fields", async (t) => {
  const [page, { ask }] = [await site.open(t, "/search/"), searching(site)];
  assert.deepEqual(await ask(page, "tolerationSeconds"), [`${URN}#spec.tolerations.tolerationSeconds`]);
  assert.deepEqual(await ask(page, "operator"), [
    `${URN}#spec.zone.inner.operator`,
    `${URN}#spec.tolerations.operator`,
  ]);
  assert.deepEqual(await ask(page, "taint"), []);
});

test("a jump lands on its field when all is expanded", async (t) => {
  const page = await site.open(t, URN, LAPTOP);
  await page.click("text=Expand all");
  for (const path of ["spec.part33.knob9", "spec.part5.knob11", "spec.part20"]) {
    await page.evaluate((path) => (location.hash = path), path);
    const offset = await landing(page, path);
    assert.ok(offset >= 0 && offset < 60, `${path} is ${offset} px under the tools`);
  }
});

test("a link to the present address brings back a field that the filter has since hidden", async (t) => {
  const page = await site.open(t, `${URN}#spec.part20`, LAPTOP);
  await page.fill(FILTER, "size");
  await page.click('.site-outline a[href="#spec.part20"]');
  const offset = await landing(page, "spec.part20");
  assert.ok(offset >= 0 && offset < 60, `it is ${offset} px under the tools`);
});

test("Back restores the filter, from the same page and from another", async (t) => {
  const page = await site.open(t, URN, LAPTOP);
  await page.fill(FILTER, "size");
  for (const link of ['.site-outline a[href="#spec.part20"]', ".site-name"]) {
    await page.click(link);
    await page.locator(".field.match").waitFor({ state: "detached" });
    await page.goBack();
    await page.locator(".field.match").waitFor();
    assert.deepEqual([await page.inputValue(FILTER), await matches(page)], ["size", ["spec.storage.size"]]);
  }
});

test("the filter takes a path as search, kubectl or a link writes it", async (t) => {
  const page = await site.open(t, URN);
  for (const path of ["Urn.spec.storage.size", ".spec.storage[0].size", "api:example.org/v1/Urn.spec.storage.size"]) {
    await page.fill(FILTER, path);
    assert.deepEqual(await matches(page), ["spec.storage.size"], path);
  }
});

test("the line for editors has the address of a schema that is there", async (t) => {
  const page = await site.open(t, URN);
  const address = (await page.textContent("pre:has-text('yaml-language-server')")).split("$schema=")[1];
  assert.equal((await (await fetch(address)).json()).title, "Urn");
});
