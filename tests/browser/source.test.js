// What a reader does on the page of a Go or proto package.

import assert from "node:assert/strict";
import test from "node:test";

import { accessibilityViolations, PHONE, publish, sidewaysScroll } from "./support.js";
import { REFERENCE } from "./theme-fixture.js";

const site = await publish(REFERENCE, "--all");
const GO = "/go/example.org/widgets/api/v1/";
const PROTO = "/proto/widgets.v1/";

test("a type in a Go signature leads to its declaration, clear of the header", async (t) => {
  const page = await site.open(t, `${GO}#Gear.Turn`, { viewport: { width: 1440, height: 300 } });
  await page.locator(".signature").getByRole("link", { name: "Gear" }).last().click();
  await page.waitForURL(site.url(`${GO}#Gear`));
  const header = await page.locator(".site-header").boundingBox();
  const { y } = await page.locator("#Gear").boundingBox();
  assert.ok(y >= header.height && y < 2 * header.height, `${y}`);
  await page.waitForSelector(".site-outline [aria-current]:text-is('Gear')");
});

test("each constant and variable shows its keyword", async (t) => {
  const page = await site.open(t, GO);
  const keyword = (name) => page.$eval(`#${name} > .head`, (head) => getComputedStyle(head, "::before").content);
  assert.deepEqual([await keyword("MostTeeth"), await keyword("Spare")], ['"const"', '"var"']);
});

test("an example unfolds by keyboard without JavaScript", async (t) => {
  const page = await site.open(t, GO, { javaScriptEnabled: false });
  assert.doesNotMatch(await page.innerText("main"), /click/);
  await page.locator(".example > summary").press("Enter");
  assert.match(await page.innerText(".example"), /fmt\.Println\("click"\).*Output\s+click/s);
});

test("on a phone, an import path wraps between its words, and an open example is accessible", async (t) => {
  const page = await site.open(t, GO, { viewport: PHONE, colorScheme: "dark" });
  assert.equal(await page.innerHTML("h1"), "example.<wbr>org/<wbr>widgets/<wbr>api/<wbr>v1");
  await page.click(".example > summary");
  await page.evaluate(() => scrollTo(0, 0));
  assert.equal(await sidewaysScroll(page), 0);
  assert.deepEqual(await accessibilityViolations(page), []);
});

test("a method leads to its message, a field to its enum, and the enum back to the message", async (t) => {
  const page = await site.open(t, PROTO);
  await page.locator('[id="Crank.Turn"]').getByRole("link", { name: "Gear" }).first().click();
  await page.waitForURL(site.url(`${PROTO}#Gear`));
  await page.locator('[id="Gear.metal"]').getByRole("link", { name: "Metal", exact: true }).click();
  await page.waitForURL(site.url(`${PROTO}#Metal`));
  await page.locator(".declaration:has(#Metal) .users a").click();
  await page.waitForURL(/#Gear/);
});
