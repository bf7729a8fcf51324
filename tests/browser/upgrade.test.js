// The upgrade guide on changelogs that do not mark what they break, and its agreement with `portolan upgrade`.
//
// $UPGRADE_PROJECTS may name further projects to compare the two on, as a list of folders like $PATH.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { accessibilityViolations, portolan, publish, serve, writeFiles } from "./support.js";

const by = (number) => `([#${number}](https://github.com/o/app/pull/${number}))`;
const crd = (kind) => `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: ${kind.toLowerCase()}s.example.org }
spec:
  group: example.org
  names: { kind: ${kind}, plural: ${kind.toLowerCase()}s }
  scope: Namespaced
  versions:
    - { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } }
`;

const DATED = `
## 2.2.0 - TBD
- Add a dry run. ${by(40)}

## 2.1.0 - 2031-05-01

A release about drawers.

Before upgrading, run the migration of the store.

### Features
- A \`BlueWidget\` can be locked. ${by(31)}
- A \`RedDrawer\` can be labelled. ${by(32)}
- Start sooner. ${by(33)}
- Remove the \`--legacy\` flag. ${by(34)}
### RedDrawer
It slides further.
### Fixes
- Close the file after a failed read. ${by(21)}

## 2.0.2 - 2031-06-01
- Free the lock after a timeout. ${by(22)}

## 2.0.1 - 2031-04-01
- Close the file after a failed read. ${by(21)}

## 2.0.0 - 2031-03-01
- The first release.
`;

const UNDATED = `
## Version 0.4.1
This release fixes CVE-2031-0002.
## Version 0.4.0
Action required:
- Rename your pools.
## Version 0.3.2
- Bump x.org/y from 1.2.0 to 1.3.0 ${by(5)}
- Bump x.org/y from 1.1.0 to 1.2.0 ${by(4)}
## Version 0.1.1
- Bump x.org/y from 1.0.0 to 1.1.0 ${by(3)}
## Version 0.1.0
- The first release.
`;

const CANDIDATES = `
# v1.1.1
## Changelog since v1.1.0
## Known Issues
- Slow on old disks.
# v1.1.0
## Changelog since v1.0.0
## Known Issues
- Slow on old disks.
## Urgent Upgrade Notes
- Drain first. ${by(7)}
## Bug or Regression
- Mend the clock. ${by(6)}
## Dependencies
### Changed
- x.org/y: v1.0.0 → v3.0.0
# v1.1.0-rc.2
## Changelog since v1.1.0-rc.1
## Feature
- Drain, in other words. ${by(7)}
## Dependencies
### Changed
- x.org/y: v2.0.0 → v3.0.0
# v1.1.0-rc.1
## Changelog since v1.0.0
## Dependencies
### Changed
- x.org/y: v1.0.0 → v2.0.0
# v1.0.1
## Changelog since v1.0.0
## Bug or Regression
- Mend the clock. ${by(6)}
# v1.0.0
- The first release.
`;

const FILES = { "CHANGELOG.md": DATED, "crds/widget.yaml": crd("BlueWidget"), "crds/drawer.yaml": crd("RedDrawer") };
const site = await publish(FILES);

const texts = (page, name) => page.locator(`.upgrade-${name} .change-text`).allTextContents();
const trimmed = async (page, name) => (await texts(page, name)).map((text) => text.trim());

async function openGuide(t, query, on = site) {
  const page = await on.open(t, `/releases/upgrade/?${query}`);
  await page.waitForSelector(".upgrade[aria-busy=false]", { state: "attached" });
  return page;
}

test("prose is classed like notes, and what the reader runs is set apart", async (t) => {
  const page = await openGuide(t, "from=2.0.1&to=2.1.0");
  assert.deepEqual(await trimmed(page, "action"), ["Before upgrading, run the migration of the store."]);
  assert.deepEqual(await trimmed(page, "may-break"), ["Remove the --legacy flag."]);
  assert.deepEqual(await trimmed(page, "already"), ["Close the file after a failed read."]);
  assert.ok(await page.isVisible("text=A release about drawers."));
  assert.match(await page.innerText(".upgrade-aside"), /^Left out, as backports to older minors: 2\.0\.2\./);
  assert.deepEqual(await accessibilityViolations(page), []);
});

test("the guide does not claim that nothing needs action", async (t) => {
  const page = await openGuide(t, "from=2.0.0&to=2.0.1");
  assert.match(await page.innerText(".upgrade-summary"), /Required actions\s+none found/);
  assert.match(await page.innerText(".upgrade-action"), /One of the others still may/);
});

test("the guide narrows to the reader's Kinds, and keeps what names none", async (t) => {
  const page = await openGuide(t, "from=2.0.1&to=2.1.0");
  await page.click(".upgrade-kinds summary");
  await page.check(".upgrade-kinds [value=BlueWidget]");
  const wanted = ["A BlueWidget can be locked.", "Start sooner."];
  assert.deepEqual(await trimmed(page, "change"), wanted);
  assert.match(await page.innerText(".upgrade-narrowed"), /Left out: 2 notes/);
  assert.deepEqual(await trimmed(await openGuide(t, new URL(page.url()).searchParams), "change"), wanted);
});

test("the menus mark a version that is not released", async (t) => {
  const page = await openGuide(t, "");
  const [newest, next] = await page.locator("[name=to] option").allTextContents();
  assert.deepEqual([newest, next, await page.inputValue("[name=to]")], ["2.2.0 (unreleased)", "2.1.0", "2.1.0"]);
});

test("the filter of a release finds its prose", async (t) => {
  const page = await site.open(t, "/releases/2.1.0/?q=migration");
  assert.deepEqual(await page.locator(".release :is(.passage, .change):visible").allInnerTexts(), [
    "Before upgrading, run the migration of the store.",
  ]);
});

test("a project's own page of a release does not change the guide", async (t) => {
  const own = await publish({ ...FILES, "templates/release.html": "<h1>{{ page.title }}</h1>" });
  const [usual, custom] = await Promise.all([site, own].map((on) => openGuide(t, "from=2.0.0&to=2.1.0", on)));
  assert.match(await custom.innerText(".upgrade"), /run the migration/);
  assert.equal(await custom.innerText(".upgrade"), await usual.innerText(".upgrade"));
});

/** What the guide in `page` shows after going to `query`, as the rows of {@link printed}. */
async function shown(page, query) {
  await page.evaluate((query) => {
    history.replaceState(null, "", `?${query}`);
    dispatchEvent(new PopStateEvent("popstate"));
  }, query);
  await page.waitForSelector(".upgrade[aria-busy=false]", { state: "attached" });
  return page.evaluate(() => {
    const notes = [...document.querySelectorAll(".upgrade .change-release")].map((link) => {
      const name = link.closest(".upgrade > section").className.replace("upgrade-", "");
      return `${name} ${link.pathname.slice(link.pathname.indexOf("/releases/"))}${link.hash}`;
    });
    const modules = [...document.querySelectorAll(".upgrade-dependencies tbody tr")];
    return [...notes.sort(), ...modules.map(({ cells }) => [...cells].map((cell) => cell.textContent).join(" "))];
  });
}

/** The class and the address of each note that `portolan upgrade` prints, and then its modules. */
function printed(project, ...args) {
  const lines = portolan("upgrade", ...args, project, "--format", "json").split("\n");
  const rows = lines.filter(Boolean).map((line) => JSON.parse(line));
  const notes = rows.filter(({ url }) => url).map((row) => `${row.already_in ? "already" : row.class} ${row.url}`);
  const modules = rows.filter(({ module }) => module);
  return [
    ...notes.sort(),
    ...modules.map(({ module, from, to }) => `${module} ${from ?? "(added)"} ${to ?? "(removed)"}`),
  ];
}

const OWN = Object.entries({ DATED, UNDATED, CANDIDATES }).map(([name, text]) => ({
  name: name.toLowerCase(),
  project: writeFiles({ "CHANGELOG.md": text }),
  // Versions that no changelog lists, in a gap and at either end.
  unlisted: ["0.0.1", "0.2", "1.0.5", "9.0.0"],
}));
const GIVEN = (process.env.UPGRADE_PROJECTS ?? "").split(path.delimiter).filter(Boolean);

for (const { name, project, unlisted } of [...OWN, ...GIVEN.map((project) => ({ name: project, project }))]) {
  test(`the browser and the command line agree on every pair of versions: ${name}`, async (t) => {
    const built = await serve(writeFiles({}));
    portolan("build", project, "--out", built.folder, "--base-url", built.url("/"));
    const page = await openGuide(t, "", built);
    const listed = await page.locator("[name=to] option").evaluateAll((all) => all.map(({ value }) => value).reverse());
    const versions = [...listed, ...(unlisted ?? [])];
    let [pairs, rows] = [0, 0];
    for (const [index, from] of versions.entries()) {
      for (const to of versions.slice(index + 1)) {
        const query = new URLSearchParams({ from, to });
        const wanted = printed(project, from, to);
        assert.deepEqual(await shown(page, `${query}`), wanted, `${query}`);
        if (unlisted && (await page.locator(".upgrade-aside").count())) {
          assert.deepEqual(
            await shown(page, `${query}&patches=all`),
            printed(project, from, to, "--backports"),
            `${query}`,
          );
        }
        [pairs, rows] = [pairs + 1, rows + wanted.length];
      }
    }
    assert.ok(rows > pairs, "the guides are empty");
    t.diagnostic(`${pairs} pairs, ${rows} rows`);
  });
}
