// What must hold of every page. The pages come from the built sites, so a new kind of page is covered as well.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";

import { accessibilityViolations, DESKTOP, PHONE, publish, sidewaysScroll } from "./support.js";
import { PROJECT, REFERENCE } from "./theme-fixture.js";

const site = await publish(PROJECT, "--all");
const siteWithNoIndex = await publish(REFERENCE, "--all");

// A desktop shows every colour that a phone does.
const VIEWS = [
  [DESKTOP, "light"],
  [DESKTOP, "dark"],
  [PHONE, "light"],
];
// These are further pages of a kind that the list has already.
const REPEATS = ["/long/", "/tasks/deep/oil/", "/api/example.org/", "/proto/", "/releases/v1.0.0/", "/search/"];
const exported = site.exported("pages").map(({ url }) => url);
const addresses = [...new Set([...exported, "/search/?q=gears", "/404.html"])].filter((url) => !REPEATS.includes(url));
const pages = addresses.map((address) => ({ name: address, site, address }));
pages.push({ name: "the generated home page", site: siteWithNoIndex, address: "/" });

const KINDS = [
  "/elements/",
  "/CHANGELOG/",
  "/api/",
  "/api/changes/v1.1.0/",
  "/api/definitions/org.example.v1.Tooth/",
  "/api/example.org/v1/widget/",
  "/api/feature-gates/",
  "/go/",
  "/go/example.org/widgets/api/v1/",
  "/proto/widgets.v1/",
  "/releases/",
  "/releases/dependencies/",
  "/releases/known-issues/",
  "/releases/security/",
  "/releases/upgrade/",
  "/releases/v1.1.0/",
];

test("the fixture has a page of every kind", () => {
  assert.deepEqual(
    KINDS.filter((kind) => !addresses.includes(kind)),
    [],
  );
});

for (const { name, site, address } of pages) {
  test(`${name} is accessible in both schemes, and fits every width`, async (t) => {
    const page = await site.open(t, address);
    if (address.startsWith("/search/")) await page.waitForSelector("#results a");
    if (address === "/releases/upgrade/") await page.waitForSelector(".upgrade-summary");
    await page.$$eval("main details", (folds) => folds.forEach((fold) => (fold.open = true)));
    for (const [viewport, colorScheme] of VIEWS) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      assert.deepEqual(await accessibilityViolations(page), [], `${colorScheme} at ${viewport.width} px`);
    }
    for (const width of [320, 360, 768, 896, 1216, 2560]) {
      await page.setViewportSize({ width, height: 800 });
      assert.equal(await sidewaysScroll(page), 0, `at ${width} px`);
    }
  });
}

test("every page has its title and fits a phone without JavaScript", async (t) => {
  const page = await site.open(t, "/", { javaScriptEnabled: false, viewport: PHONE });
  for (const { name, site: owner, address } of pages.filter((each) => each.site === site)) {
    await page.goto(owner.url(address));
    assert.ok(await page.isVisible("main h1"), name);
    assert.equal(await sidewaysScroll(page), 0, name);
  }
});

test("an ordinary page loads under 25 kB of gzipped CSS and JavaScript, and no feature's files", async (t) => {
  const page = await site.open(t, "/elements/");
  await page.waitForLoadState("networkidle");
  const files = page.requested.filter((url) => /\.(css|js)$/.test(url)).map((url) => url.slice(site.url("/").length));
  const names = files.map((file) => path.basename(file).replace(/\.\w+\./, "."));
  assert.deepEqual(names.sort(), ["early.js", "site.css", "site.js"]);
  const size = files.reduce((sum, file) => sum + gzipSync(fs.readFileSync(path.join(site.folder, file))).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 25_000, `${size} bytes`);
});

test("any accent keeps text readable", async (t) => {
  const page = await site.open(t, "/");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const worst = await page.evaluate(lowestAccentContrast);
    assert.ok(worst.contrast >= 4.5, `${colorScheme}: ${JSON.stringify(worst)}`);
  }
});

/** Runs in the page. It tries 216 brand colours, on every background that a link can stand on. */
function lowestAccentContrast() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const probe = document.body.appendChild(document.createElement("i"));
  const luminance = (...layers) => {
    for (const layer of layers) {
      probe.style.color = `var(--${layer})`;
      canvas.fillStyle = getComputedStyle(probe).color;
      canvas.fillRect(0, 0, 1, 1);
    }
    const linear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const tones = ["accent", "note", "tip", "important", "warning", "caution"];
  const backgrounds = ["background", "surface", ...tones.map((tone) => `${tone}-soft`)];
  const digits = [..."0369cf"];
  let worst = { contrast: Infinity };
  for (const brand of digits.flatMap((r) => digits.flatMap((g) => digits.map((b) => `#${r}${g}${b}`)))) {
    document.documentElement.style.setProperty("--brand", brand);
    const text = luminance("accent");
    for (const background of backgrounds) {
      const ratio = text / luminance(background, "code-tint");
      const contrast = Math.max(ratio, 1 / ratio);
      if (contrast < worst.contrast) worst = { contrast, brand, background };
    }
  }
  return worst;
}
