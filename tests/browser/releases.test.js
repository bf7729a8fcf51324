import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, accessibilityViolations, publish, sidewaysScroll } from "./support.js";

const by = (number) => `([#${number}](https://github.com/o/app/pull/${number}), [@ada](https://github.com/ada))`;
const CHANGELOG = `
# v1.4.0
## Changelog since v1.3.0
### Feature
- After the gap. ${by(40)}

# v1.2.1
## Changelog since v1.2.0
### Bug or Regression
- Closed CVE-2031-0001. ${by(21)}

# v1.2.0
## Changelog since v1.1.0
## Known Issues
- The target's issue.
## Changes by Kind
### Deprecation
- The \`--old\` flag is deprecated. ${by(22)} [SIG CLI]
### API Change
- Final wording of <name>. ${by(23)} [SIG Node]
### Feature
- Swap support. ${by(24)} [SIG Node]
- Shell completion. ${by(25)} [SIG CLI]
### Bug or Regression
- Swap accounting. ${by(26)} [SIG Apps and Node]
## Dependencies
### Changed
- x.org/moved: v2.0.0 → v3.0.0
- x.org/back: v2.0.0 → v1.0.0

# v1.2.0-rc.1
## Changelog since v1.1.0
### API Change
- Draft wording. ${by(23)}
- Only in the candidate. ${by(27)}
- Told again after its release. ${by(11)}

# v1.1.1
## Changelog since v1.1.0
### Bug or Regression
- A backport. ${by(12)}

# v1.1.0
## Changelog since v1.0.0
## Known Issues
- An issue on the way.
## Urgent Upgrade Notes
- Move the data first. ${by(11)}
## Dependencies
### Changed
- x.org/moved: v1.0.0 → v2.0.0
- x.org/back: v1.0.0 → v2.0.0

# v1.0.0
- The first release.
`;
const site = await publish({
  "CHANGELOG.md": CHANGELOG,
  "docs/index.md": "# Home",
  "docs/upgrading/1.1-1.2.md": "# From 1.1 to 1.2",
  "docs/upgrading/1.3-1.4.md": "# From 1.3 to 1.4",
});

const shownNotes = (page) => page.locator(".change:visible").evaluateAll((notes) => notes.map(({ id }) => id));
const texts = (page, role) => page.locator(`.upgrade-${role} .change-text`).allInnerTexts();

async function openGuide(t, query, options) {
  const page = await site.open(t, `/releases/upgrade/?${query}`, options);
  await page.waitForSelector(".upgrade[aria-busy=false]", { state: "attached" });
  return page;
}

test("filters are OR within a facet and AND across facets, and live in the URL", async (t) => {
  const page = await site.open(t, "/releases/v1.2.0/");
  await page.check("[name=kind][value=feature]");
  assert.deepEqual(await shownNotes(page), ["pr-24", "pr-25"]);
  await page.check("[name=kind][value=bug-or-regression]");
  await page.check("[name=area][value=node]");
  assert.deepEqual(await shownNotes(page), ["pr-24", "pr-26"]);
  await page.fill(".filter-form [name=q]", "ACCOUNTING swap");
  assert.deepEqual(await shownNotes(page), ["pr-26"]);
  assert.deepEqual(await page.locator(".release :is(h2, h3):visible").allInnerTexts(), [
    "Changes by Kind",
    "Bug or Regression",
  ]);

  await page.reload();
  assert.deepEqual(await shownNotes(page), ["pr-26"]);
  await page.click("text=Clear filters");
  assert.equal((await shownNotes(page)).length, 6);
  assert.equal(new URL(page.url()).search, "");
});

test("a permalink shows its note, even one that the filter hides", async (t) => {
  const page = await site.open(t, "/releases/v1.2.0/?kind=feature");
  assert.equal(await page.isVisible("#pr-22"), false);
  await page.evaluate(() => (location.hash = "pr-22"));
  await page.waitForSelector("#pr-22");
});

test("the guide sorts the notes on the way by what they mean", async (t) => {
  const page = await openGuide(t, "from=v1.0.0&to=v1.2.1");
  assert.deepEqual(await texts(page, "action"), ["Move the data first."]);
  assert.deepEqual(await texts(page, "deprecation"), ["The --old flag is deprecated."]);
  assert.deepEqual(await texts(page, "api"), ["Only in the candidate.", "Final wording of <name>."]);
  assert.deepEqual(await texts(page, "security"), ["Closed CVE-2031-0001."]);
  assert.deepEqual(await texts(page, "known-issue"), ["The target's issue."]);
  assert.deepEqual(await texts(page, "change"), ["Swap support.", "Shell completion.", "Swap accounting."]);
  assert.deepEqual(await page.locator(".upgrade-dependencies td").allInnerTexts(), ["x.org/moved", "v1.0.0", "v3.0.0"]);
  assert.deepEqual(await page.locator(".admonition").allInnerTexts(), [
    "Read the project’s own upgrade guides too: From 1.1 to 1.2.",
  ]);
  const fetched = page.requested.flatMap((url) => url.match(/releases\/(v[^/]+)/)?.[1] ?? []);
  assert.deepEqual(fetched.sort(), ["v1.1.0", "v1.2.0", "v1.2.0-rc.1", "v1.2.1"]);
});

test("patches that are not on the way can be taken in", async (t) => {
  const page = await openGuide(t, "from=1.0&to=1.2");
  await page.click(".upgrade-aside button");
  await page.waitForSelector("text=A backport.");
  await page.goBack();
  await page.waitForSelector("text=A backport.", { state: "detached" });
});

test("choosing a version changes the URL, and a gap is named", async (t) => {
  const page = await openGuide(t, "from=v1.2.0&to=v1.2.1");
  await page.selectOption("[name=to]", "v1.4.0");
  await page.waitForSelector("text=it has no notes for v1.3.");
  assert.equal(new URL(page.url()).search, "?from=v1.2.0&to=v1.4.0");
  assert.deepEqual(await texts(page, "change"), ["After the gap."]);
});

test("a version that the changelog lacks, or no version at all, gets an answer", async (t) => {
  const unlisted = await openGuide(t, "from=v1.1.7-gke.100&to=v1.2.0");
  assert.match(await unlisted.innerText(".upgrade-range [role=status]"), /v1.1.7-gke.100 to v1.2.0: 2 releases/);
  const wrong = await openGuide(t, "from=<b>old</b>&to=v1.2.0");
  assert.match(await wrong.innerText(".admonition"), /“<b>old<\/b>” is not a version/);
});

test("a release that cannot be loaded is named", async (t) => {
  const page = await openGuide(t, "from=v1.2.0&to=v1.2.1");
  await page.route("**/v1.2.0/upgrade.json", (route) => route.fulfill({ body: "Sign in" }));
  await page.selectOption("[name=from]", "v1.1.0");
  await page.waitForSelector("text=This guide is incomplete: v1.2.0 could not be loaded.");
});

test("an earlier guide does not stay up while the next one loads", async (t) => {
  const page = await openGuide(t, "from=v1.2.0&to=v1.2.1");
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/v1.4.0/upgrade.json", (route) => held.then(() => route.continue()));
  await page.selectOption("[name=to]", "v1.4.0");
  assert.equal(await page.innerText(".upgrade"), "");
  release();
  await page.waitForSelector("text=After the gap.");
});

test("the guide copies as Markdown", async (t) => {
  const page = await openGuide(t, "from=v1.1.0&to=v1.2.0", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.click("text=Copy as Markdown");
  await page.waitForSelector("text=Copied as Markdown.");
  const markdown = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(markdown, /^# Upgrading from v1.1.0 to v1.2.0\n/);
  const note = `- The \`--old\` flag is deprecated. ([v1.2.0](${site.url("/releases/v1.2.0/#pr-22")}) [#22](`;
  assert.ok(markdown.includes(`## Deprecations and removals\n\n${note}`), markdown);
  assert.ok(markdown.includes("Final wording of \\<name>."), markdown);
  assert.match(markdown, /\| v2.0.0 \| v3.0.0 \|/);
});

test("the source file's own anchors lead to the releases", async (t) => {
  for (const address of ["/CHANGELOG/#known-issues-1", "/CHANGELOG.md/#known-issues-1"]) {
    const page = await site.open(t, address);
    await page.waitForURL(site.url("/releases/v1.1.0/#known-issues"));
  }
});

test("the table of dependencies can be filtered", async (t) => {
  const page = await site.open(t, "/releases/dependencies/?q=moved");
  assert.deepEqual(await page.locator("tbody th:visible").allInnerTexts(), ["x.org/moved"]);
});

test("without scripts, the notes read and the guide points to what needs action", async (t) => {
  const release = await site.open(t, "/releases/v1.2.0/", { javaScriptEnabled: false });
  assert.equal(await release.locator(".change:visible").count(), 6);
  const guide = await site.open(t, "/releases/upgrade/", { javaScriptEnabled: false });
  assert.deepEqual(await guide.locator(".release-rows a").allTextContents(), ["v1.1.0"]);
});

test("every page is accessible and fits a phone", async (t) => {
  for (const address of [
    "",
    "v1.1.0/",
    "v1.2.0/",
    "known-issues/",
    "security/",
    "dependencies/",
    "upgrade/?from=1.0",
  ]) {
    const page = await site.open(t, `/releases/${address}`, { viewport: PHONE });
    await page.waitForLoadState("networkidle");
    assert.deepEqual(await accessibilityViolations(page), [], address);
    assert.equal(await sidewaysScroll(page), 0, address);
  }
});
