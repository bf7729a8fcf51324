import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { searching, settled } from "./search-support.js";
import { PHONE, accessibilityViolations, publish } from "./support.js";

const numbered = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, at) => make(at)));
const PADDING = "Other matters fill this page. ".repeat(12);
const TWIN = "# Descaling\n\nPour in vinegar.\n";

const site = await publish({
  "portolan.yaml": "equivalents:\n  - [whistle, steam alarm]\n",
  "docs/index.md":
    "# Home\n\nSee [copying the flavour](backup.md), and [this](b/lid.md). What is to be or not to be?\n",
  "docs/backup.md": `# Backup and restore

A backup saves the kettle.

## Restore a backup
Choose the backup, and restore it.
## Backup to a bucket
Each backup goes to the cloud.
## Encrypted archives
A backup can have a passphrase. The tool then prints: cannot open the sealed archive.
`,
  "docs/network.md": `# Network\n\n${PADDING}\n\n## Ports\nOpen them before you restore a backup of the archive.\n`,
  "docs/cleanup.md": "# Cleanup\n\nTake it all away.\n",
  "docs/airgap.md": "# Air-gapped kettles\n\nCarry the water in.\n",
  "docs/noise.md": "# The steam alarm\n\nIt is loud on Kubernetes.\n",
  "docs/a/lid.md": "# Lids\n\nShut it.\n",
  "docs/b/lid.md": "# Lids\n\nShut it.\n",
  "docs/proposals/descale.md": TWIN,
  "docs/tasks/descale.md": TWIN,
  ...numbered(30, (at) => [
    `docs/teas/${at}.md`,
    `# Tea ${at}\n\nSteep the leaves${at % 2 ? " slowly" : ". Slowly steep them"}.\n\n## Again\nSteep them twice.\n`,
  ]),
  "CHANGELOG.md": "# v1.0.0\n- Fixed a restore from an old backup. #5\n- The handle was coming loose. #6\n",
});
const { addresses, ask } = searching(site);
const status = (page) => page.textContent(".search-status");

test("a question puts the guide on its subject first", async (t) => {
  const page = await site.open(t, "/search/");
  const firsts = {
    "how do I restore a backup": "/backup/",
    "How can I back up my kettle?": "/backup/",
    "restoring backups": "/backup/",
    "can a backup have a passphrase in the morning": "/backup/#encrypted-archives",
    "which ports must I open": "/network/#ports",
    "cannot open the sealed archive": "/backup/#encrypted-archives",
    "was coming loose": "/releases/v1.0.0/#pr-6",
    "to be or not to be": "/",
    "what is": "/",
  };
  for (const [query, first] of Object.entries(firsts)) assert.equal((await ask(page, query))[0], first, query);
});

test("links and folders tell guides apart", async (t) => {
  const page = await site.open(t, "/search/");
  assert.ok((await ask(page, "flavour")).includes("/backup/"));
  assert.deepEqual(await ask(page, "shut the lid"), ["/b/lid/", "/a/lid/"]);
  assert.deepEqual(await ask(page, "how do I descale with vinegar"), ["/tasks/descale/", "/proposals/descale/"]);
});

test("an equivalent finds a guide, and is marked in it", async (t) => {
  const page = await site.open(t, "/search/");
  const firsts = { uninstalling: "/cleanup/", offline: "/airgap/", "no internet": "/airgap/", whistles: "/noise/" };
  for (const [query, first] of Object.entries(firsts)) assert.equal((await ask(page, query))[0], first, query);
  assert.deepEqual(await ask(page, "k8s"), ["/noise/"]);
  assert.deepEqual(await page.locator("#results mark").allTextContents(), ["Kubernetes"]);
  assert.deepEqual(await ask(page, '"k8s"'), []);
});

test("the page says which words were not found, and what to try", async (t) => {
  const page = await site.open(t, "/search/");
  assert.deepEqual(await ask(page, "passphrase orchid"), ["/backup/#encrypted-archives"]);
  assert.equal(await status(page), "1 result for “passphrase orchid”. Not on this site: “orchid”");
  await ask(page, "passphrase vinegar");
  assert.match(await page.textContent("#results a[href*=backup]"), /Without “vinegar”$/);
  assert.deepEqual(await accessibilityViolations(page), []);

  await ask(page, "orchid");
  assert.match(await status(page), /^No results for “orchid”\. Check the spelling/);
  await ask(page, '"archive sealed"');
  assert.match(await status(page), /^No results for "archive sealed"\. Take off the quotes/);
  await page.goto(site.url("/search/?q=vinegar&kind=releases"));
  await settled(page);
  assert.match(await status(page), /Choose “All” to see 2 other results\.$/);
});

test("a typo in a question is corrected, but a short word is not bent to fit", async (t) => {
  const page = await site.open(t, "/search/");
  await ask(page, "how do I restore a bakcup");
  assert.match(await status(page), /results for “how do I restore a backup”$/);
  await ask(page, "passphrase later");
  assert.match(await status(page), /Not on this site: “later”$/);
});

test("quotes ask for the words in their order", async (t) => {
  const page = await site.open(t, "/search/");
  assert.deepEqual(await ask(page, '"restore a backup"'), ["/backup/#restore-a-backup", "/network/#ports"]);
  assert.deepEqual(await ask(page, "“backup of the” ports"), ["/network/#ports"]);
  assert.equal((await ask(page, '"leaves, slowly"')).length, 10);
  assert.match(await status(page), /^At least \d+ results/);
  await ask(page, '"slowly steep"');
  await page.click(".search-more");
  await settled(page);
  assert.match(await status(page), /^15 results/);
  assert.ok((await addresses(page)).every((address) => /[02468]\/$/.test(address)));
});

test("a page is one result, and its other sections fold under it", async (t) => {
  const page = await site.open(t, "/search/");
  const ofGuide = (await ask(page, "backup")).filter((address) => address.startsWith("/backup/"));
  assert.deepEqual(ofGuide, ["/backup/"]);
  await page.click("text=3 more sections of this page");
  await page.waitForSelector("#results details a");
  const sections = ["/backup/#backup-to-a-bucket", "/backup/#encrypted-archives", "/backup/#restore-a-backup"];
  assert.deepEqual((await addresses(page, "#results details a")).sort(), sections);
});

for (const [name, start] of [
  ["page", "/search/"],
  ["dialog", "/cleanup/"],
]) {
  test(`Back restores the list of the ${name} as it was`, async (t) => {
    const page = await site.open(t, start, { viewport: PHONE });
    await page.click("[data-search]");
    await ask(page, "steep");
    await page.click(".search-more");
    await settled(page);
    await page.locator(".search summary").nth(16).click();
    const link = page.locator(".search details[open] a");
    await link.focus();
    const look = () =>
      page.evaluate(() => ({
        query: document.querySelector(".search input[name=q]").value,
        links: [...document.querySelectorAll(".search ol a")].map(({ href }) => href),
        focused: document.activeElement.href,
        top: Math.round(document.activeElement.getBoundingClientRect().top),
      }));
    const before = await look();
    assert.equal(before.links.length, 21);
    await page.keyboard.press("Enter");
    await page.waitForURL(before.focused);
    await page.goBack();
    await page.waitForSelector(".search details[open] a:focus");
    assert.deepEqual(await look(), before);
  });
}

const cases = JSON.parse(fs.readFileSync(new URL("../../crates/search/stems.json", import.meta.url), "utf8"));
for (const { language, families } of cases) {
  test(`the script finds the families that the indexer makes, in ${language}`, async (t) => {
    // With only the first form on the site, the script has to place the others by their endings.
    for (const written of [(family) => family, (family) => family.split(" ")[0]]) {
      const pages = numbered(families.length, (at) => [`docs/${at}.md`, `# ${at}\n\n${written(families[at])}\n`]);
      const other = await publish({ "portolan.yaml": `language: ${language}\n`, ...pages });
      const page = await other.open(t, "/search/");
      for (const [at, family] of families.entries()) {
        for (const word of family.split(" ")) {
          assert.equal((await searching(other).ask(page, word))[0], `/${at}/`, word);
          assert.doesNotMatch(await status(page), /^Nothing/, word);
        }
      }
    }
  });
}
