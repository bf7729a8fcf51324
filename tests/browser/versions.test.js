// The switcher and the banner of a site with several versions.

import assert from "node:assert/strict";
import test from "node:test";

import { accessibilityViolations, DESKTOP, PHONE, portolan, serve, sidewaysScroll, writeFiles } from "./support.js";

const site = await serve(writeFiles({}));
const filler = "Text.\n\n".repeat(60);
const shared = { "docs/index.md": "# Home\n", "docs/kept.md": `# Kept\n\n${filler}## Part\n\n${filler}` };
const build = (files, ...args) =>
  portolan("build", writeFiles(files), "--out", site.folder, "--base-url", site.url("/"), "--docs-version", ...args);
build({ ...shared, "docs/dropped.md": "# Dropped\n" }, "v1");
build(shared, "v2", "--alias", "latest");

test("the switcher stays on the same page", async (t) => {
  const page = await site.open(t, "/v2/kept/#part");
  await page.getByLabel("Version v2").press("Enter");
  assert.equal(await page.locator(".site-banner").count(), 0);
  await page.getByRole("link", { name: "v1" }).press("Enter");
  await page.waitForURL(site.url("/v1/kept/#part"));
});

test("an old version's banner leads to the latest, whose home explains that the page is gone", async (t) => {
  const page = await site.open(t, "/v1/dropped/");
  await page.getByRole("link", { name: "Go to the latest, v2" }).click();
  await page.waitForURL(site.url("/v2/"));
  assert.match(page.problems.shift(), /404.*v2\/dropped/);
  const note = "The page “Dropped” is not in v2. Search for it, or go back to v1.";
  assert.equal(await page.textContent("main .site-banner"), note);
  await page.getByRole("link", { name: "go back to v1" }).click();
  await page.waitForURL(site.url("/v1/dropped/"));
});

test("the banner stays in sight after a jump to an anchor, and does not cover it", async (t) => {
  for (const viewport of [DESKTOP, PHONE]) {
    const page = await site.open(t, "/v1/kept/#part", { viewport });
    const banner = await page.locator(".site-banner").boundingBox();
    const heading = await page.locator("#part").boundingBox();
    assert.ok(banner.y > 0 && banner.y + banner.height <= heading.y && heading.y < 200, JSON.stringify(heading));
  }
});

test("the root leads to the latest, and keeps the fragment", async (t) => {
  const page = await site.open(t, "/?a=b#home");
  await page.waitForURL(site.url("/latest/?a=b#home"));
});

test("a missing page keeps the reader in their version", async (t) => {
  const page = await site.open(t, "/v1/no-such/");
  await page.getByRole("link", { name: "Go to the latest, v2" }).waitFor();
  await page.waitForURL(site.url("/v1/no-such/"));
  assert.match(page.problems.shift(), /404.*v1\/no-such/);
  assert.equal(await page.getAttribute(".page-search", "action"), "/sub/path/v1/search/");
  assert.equal(await page.inputValue(".page-search input"), "no such");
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
