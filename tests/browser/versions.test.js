// The switcher and the banner of a site with several versions.

import assert from "node:assert/strict";
import test from "node:test";

import { accessibilityViolations, PHONE, portolan, serve, sidewaysScroll, writeFiles } from "./support.js";

const site = await serve(writeFiles({}));
const shared = { "docs/index.md": "# Home\n", "docs/kept.md": "# Kept\n\n## Part\n" };
const build = (files, ...args) => portolan("build", writeFiles(files), "--out", site.folder, "--docs-version", ...args);
build({ ...shared, "docs/dropped.md": "# Dropped\n" }, "v1");
build(shared, "v2", "--alias", "latest");

test("the switcher stays on the same page", async (t) => {
  const page = await site.open(t, "/v2/kept/#part");
  await page.getByLabel("Version v2").press("Enter");
  assert.equal(await page.locator(".site-banner").count(), 0);
  await page.getByRole("link", { name: "v1" }).press("Enter");
  await page.waitForURL(site.url("/v1/kept/#part"));
});

test("an old version's banner leads to the latest, and to its home if the page is gone", async (t) => {
  const page = await site.open(t, "/v1/dropped/");
  await page.getByRole("link", { name: "Go to the latest, v2" }).click();
  await page.waitForURL(site.url("/v2/"));
  assert.match(page.problems.shift(), /404.*v2\/dropped/);
});

test("the switcher and the banner are accessible and fit a phone", async (t) => {
  const page = await site.open(t, "/v1/kept/", { viewport: PHONE });
  await page.waitForSelector(".site-banner");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    assert.deepEqual(await accessibilityViolations(page), []);
    await page.getByLabel("Version v1").click();
    assert.deepEqual(await accessibilityViolations(page), []);
    assert.equal(await sidewaysScroll(page), 0);
    await page.keyboard.press("Escape");
    assert.equal(await page.getByRole("link", { name: "v2 latest" }).isVisible(), false);
  }
});

test("with an unusable versions.json, the header still names the version", async (t) => {
  const page = await site.open(t, "/v1/");
  await page.route("**/versions.json", (route) => route.fulfill({ body: "<html>" }));
  await page.reload({ waitUntil: "networkidle" });
  assert.equal(await page.textContent("span.site-version"), "v1");
});
