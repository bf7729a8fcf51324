import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { exactName, fold, tokens } from "../../crates/search/js/search-tokens.js";
import { searching, settled } from "./search-support.js";
import { PHONE, accessibilityViolations, publish, sidewaysScroll } from "./support.js";

const field = (description, properties) => ({ type: properties ? "object" : "string", description, properties });
const probe = field("A health check.", { failureThreshold: field("Misses in a row before a restart.") });
const crd = (kind, versions) =>
  JSON.stringify({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${kind.toLowerCase()}s.example.org` },
    spec: {
      group: "example.org",
      scope: "Namespaced",
      names: { kind, plural: `${kind.toLowerCase()}s`, shortNames: [`${kind[0].toLowerCase()}x`] },
      versions: Object.entries(versions).map(([name, spec]) => ({
        name,
        served: true,
        schema: { openAPIV3Schema: field(`A ${name} object.`, { spec: field("What is wanted.", spec) }) },
      })),
    },
  });
const rules = (words) => field("Rules.", { timeouts: field(words, { request: field("Limits one of the timeouts.") }) });
const note = (text, pr, author = "bo") =>
  `- ${text} ([#${pr}](https://github.com/o/r/pull/${pr}), [@${author}](https://github.com/${author}))\n`;
/** Enough different words to fill several shards and packs. */
const filler = Array.from({ length: 3000 }, (_, at) => note(`Tuned gadget${(at * 7919).toString(26)}x.`, 200000 + at));

const BACKPORTED = "Stopped the spout from dripping after a long pour.";

const site = await publish({
  "docs/index.md": "# Home\n\nAn HTTPRoute has timeouts, or not. The failure of a threshold is no name.",
  "docs/install.md": `# Installing
## From source
${"Some words come first. ".repeat(40)} Then the compiler runs, with force.
\`\`\`sh
tool --dry-run-only
\`\`\`
## Café crème
安装指南在这里。𠮷野家。Write \`<img src=x onerror=alert(1)>\` as text. ${"W".repeat(90)}
`,
  "crds/route.yaml": crd("HTTPRoute", {
    v1beta1: { rules: rules("Budgets of an antique sort.") },
    v1: { rules: rules("Budgets."), deep: field("Deeper.", { probe }) },
  }),
  "crds/widget.yaml": crd("Widget", { v1: { probe, timeouts: field("Pauses.") } }),
  "go.mod": "module example.org/m\n",
  "runtime/pin.go":
    "// Package runtime pins.\npackage runtime\n\n// A Pinner holds objects still.\ntype Pinner struct{}\n",
  "CHANGELOG.md": `# v1.11.0
${note("Removed `--skip-preflight-checks` and `--force`.", 115899, "ada-x")}
${note("Fixed CVE-2019-9512 in retry policies, after #115899.", 1158990)}
${note("Fixed kube-reserved.", 92)}
${note(BACKPORTED, 94)}
# v1.11.0-rc.1
${note("Dropped `--skip-preflight-checks`, tentatively.", 115899, "ada-x")}
# v1.1.10
${note("Fixed CVE-2019-95120. Skip the preflight checks with care.", 90)}
${note(BACKPORTED, 93)}
${note("Added kubeReserved, and also a flag by the name of `--failure-threshold`.", 91)}
${filler.join("")}`,
});

const ROUTE = "/api/example.org/v1/httproute/";
const NOTE = "/releases/v1.11.0/#pr-115899";
const { addresses, ask } = searching(site);

test("the script cuts text as the indexer does", () => {
  const cases = JSON.parse(fs.readFileSync(new URL("../../crates/search/tokens.json", import.meta.url), "utf8"));
  const write = ({ term, role }) => ({ whole: term, part: `(${term})`, path: `[${term}]` })[role];
  assert.ok(cases.length > 0);
  for (const { text, terms, exact } of cases) {
    assert.equal(tokens(fold(text)).map(write).join(" "), terms);
    if (exact) assert.equal(exactName(fold(text)), exact);
  }
});

test("a query puts the thing that it names first", async (t) => {
  const page = await site.open(t, "/search/");
  const firsts = {
    failureThreshold: "/api/example.org/v1/widget/#spec.probe.failureThreshold",
    "failure threshold": "/api/example.org/v1/widget/#spec.probe.failureThreshold",
    "HTTPRoute failureThreshold": `${ROUTE}#spec.deep.probe.failureThreshold`,
    "spec.rules.timeouts": `${ROUTE}#spec.rules.timeouts`,
    "HTTPRoute timeouts": `${ROUTE}#spec.rules.timeouts`,
    "Widget timeouts": "/api/example.org/v1/widget/#spec.timeouts",
    antique: "/api/example.org/v1beta1/httproute/#spec.rules.timeouts",
    httproute: ROUTE,
    HTTPRo: ROUTE,
    httproutes: ROUTE,
    hx: ROUTE,
    "httproutes.example.org": ROUTE,
    "what is a Widget": "/api/example.org/v1/widget/",
    "spec.rules[0].timeouts": `${ROUTE}#spec.rules.timeouts`,
    "{.spec.rules[*].timeouts}": `${ROUTE}#spec.rules.timeouts`,
    "runtime.Pinner": "/go/example.org/m/runtime/#Pinner",
    "#115899": NOTE,
    115899: NOTE,
    "PR 115899": NOTE,
    "pull request #115899": NOTE,
    "https://github.com/o/r/pull/115899/files#diff-1": NOTE,
    "https://gitlab.example.org/o/r/-/merge_requests/115899": NOTE,
    "#93": "/releases/v1.1.10/#pr-93",
    "@ada-x": NOTE,
    "--skip-pre": NOTE,
    "preflight-checks": NOTE,
    tentatively: "/releases/v1.11.0-rc.1/#pr-115899",
    "v1.11.0": "/releases/v1.11.0/",
    "1.1.10": "/releases/v1.1.10/",
    "retried policy": "/releases/v1.11.0/#pr-1158990",
    "installing compiler": "/install/#from-source",
    "--dry-run-only": "/install/#from-source",
    "cafe CREME": "/install/#café-crème",
    指南: "/install/#café-crème",
    𠮷野: "/install/#café-crème",
    装: "/install/#café-crème",
    "words-come": "/install/#from-source",
    kubeReserved: "/releases/v1.1.10/#pr-91",
    "kube-reserved": "/releases/v1.11.0/#pr-92",
    "--failure-threshold": "/releases/v1.1.10/#pr-91",
  };
  for (const [query, first] of Object.entries(firsts)) assert.equal((await ask(page, query))[0], first, query);
});

test("a query finds nothing that only looks like it", async (t) => {
  const page = await site.open(t, "/search/");
  const results = {
    "--skip-preflight-checks": [NOTE],
    "--force": [NOTE],
    "CVE-2019-9512": ["/releases/v1.11.0/#pr-1158990"],
    "v1.1.10": ["/releases/v1.1.10/"],
    or: ["/"],
    orchid: [],
    "#11589": [],
    "CVE-2019-9513": [],
    "v1.1.1": [],
    指安: [],
    "?!": [],
  };
  for (const [query, wanted] of Object.entries(results)) assert.deepEqual(await ask(page, query), wanted, query);
});

test("one typo is forgiven wherever it is, and the page says so", async (t) => {
  const page = await site.open(t, "/search/");
  for (const typo of ["xompiler", "ocmpiler", "comipler", "compler", "comppiler", "compilre"]) {
    assert.deepEqual(await ask(page, typo), ["/install/#from-source"], typo);
    assert.equal(await page.textContent(".search-status"), `Nothing for “${typo}”. 1 result for “compiler”`);
  }
  assert.deepEqual(await ask(page, "--skip-prefligt-checks"), [NOTE]);
  assert.deepEqual(await ask(page, "xompilre"), []);
});

test("a result says what and where it is, and marks the match", async (t) => {
  const page = await site.open(t, "/search/?q=compiler");
  await settled(page);
  assert.match(await page.textContent("#results a"), /^From source Section Installing …/);
  assert.deepEqual(await page.locator("#results mark").allTextContents(), ["compiler"]);
  await ask(page, "onerror 指南");
  assert.match(await page.textContent("#results p"), /<img src=x onerror=alert\(1\)>/);
  assert.deepEqual(await page.locator("#results mark").allTextContents(), ["指南", "onerror"]);
  assert.equal(await page.locator("#results img").count(), 0);
});

test("a fold lists its other places on request", async (t) => {
  const page = await site.open(t, "/search/?q=budgets");
  await settled(page);
  assert.deepEqual(await addresses(page), [`${ROUTE}#spec.rules.timeouts`]);
  await page.click("text=Also in 1 other place");
  await page.waitForSelector("#results details a");
  assert.deepEqual(await addresses(page, "#results details a"), [
    "/api/example.org/v1beta1/httproute/#spec.rules.timeouts",
  ]);
});

test("a backported change is one result, which names its first release on each branch", async (t) => {
  const page = await site.open(t, "/search/");
  assert.deepEqual(await ask(page, "dripping"), ["/releases/v1.11.0/#pr-94"]);
  assert.match(await page.textContent("#results small"), /First in v1\.1\.10, v1\.11\.0$/);
});

test("a filter narrows the results, and is kept in the address", async (t) => {
  const page = await site.open(t, "/search/?q=timeouts");
  await page.getByRole("radio", { name: "Guides" }).check();
  await page.waitForURL(/q=timeouts&kind=guides/);
  await page.reload();
  await settled(page);
  assert.deepEqual(await addresses(page), ["/"]);
});

test("a query loads a few of the files, and more results on request", async (t) => {
  const page = await site.open(t, "/search/?q=tuned");
  await settled(page);
  assert.equal(await page.textContent(".search-status"), "3,000 results for “tuned”");
  assert.ok(page.requested.filter((url) => url.includes("/_portolan/search/")).length <= 5);
  assert.ok(fs.readdirSync(`${site.folder}/_portolan/search`).length > 15);
  await page.click(".search-more");
  await settled(page);
  assert.equal(new Set(await addresses(page)).size, 20);
});

test("a shard that fails is reported, and can be tried again", async (t) => {
  for (const failure of [{ status: 503 }, { body: "<!doctype html>\n" }]) {
    const page = await site.open(t, "/search/");
    await page.route("**/terms-*", (route) => route.fulfill(failure));
    assert.deepEqual(await ask(page, "compiler"), []);
    assert.match(await page.textContent(".search-status"), /did not load/);
    await page.unrouteAll();
    await page.click("text=/^Try again$/");
    await settled(page);
    assert.deepEqual(await addresses(page), ["/install/#from-source"]);
    page.problems = page.problems.filter((problem) => !problem.includes("503"));
  }
});

test("the dialog works by keyboard", async (t) => {
  const page = await site.open(t, "/install/");
  const focused = () => page.evaluate(() => document.activeElement.href ?? document.activeElement.name);
  assert.deepEqual(
    page.requested.filter((url) => /search[-/]/.test(url)),
    [],
  );
  await page.keyboard.press("/");
  await page.waitForSelector("dialog[open]");
  await page.keyboard.type("timeout");
  await settled(page);
  const [, second] = await addresses(page);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  assert.equal(await focused(), site.url(second));
  await page.keyboard.type("s");
  assert.equal(await page.inputValue("dialog input[name=q]"), "timeouts");
  await page.keyboard.press("Escape");
  await page.waitForSelector("dialog", { state: "hidden" });

  await page.keyboard.press("Control+k");
  await page.waitForSelector("dialog[open]");
  await page.keyboard.type("compiler");
  await page.keyboard.press("Enter");
  await page.waitForURL(site.url("/install/#from-source"));
  await page.waitForSelector("dialog", { state: "hidden" });
});

for (const colorScheme of ["light", "dark"]) {
  test(`the page and the dialog are accessible on a phone, in ${colorScheme} colours`, async (t) => {
    for (const address of ["/search/", "/"]) {
      const page = await site.open(t, address, { colorScheme, viewport: PHONE });
      await page.click("[data-search]");
      await settled(page);
      for (const query of ["timeouts", "W".repeat(90)]) {
        assert.ok((await ask(page, query)).length > 0);
        assert.deepEqual(await accessibilityViolations(page), []);
        assert.equal(await sidewaysScroll(page), 0);
      }
    }
  });
}
