import assert from "node:assert/strict";
import { test } from "node:test";

import { settled } from "./search-support.js";
import { accessibilityViolations, PHONE, publish, sidewaysScroll } from "./support.js";

const leaf = (index) => `  # -- Setting ${index}.\n  option${index}: registry.example.org/${"long".repeat(20)}\n`;
const part = (index) =>
  `## @section Part ${index}\npart${index}:\n${Array.from({ length: 19 }, (_, index) => leaf(index)).join("")}`;
const site = await publish({
  "chart/Chart.yaml": "name: big\nversion: 1.0.0\n",
  "chart/values.yaml": Array.from({ length: 25 }, (_, index) => part(index)).join(""),
});

test("a chart of 500 values fits a phone, and its filter reaches every section", async (t) => {
  const page = await site.open(t, "/helm/big/", { viewport: PHONE });
  assert.equal(await page.locator(".field").count(), 500);
  assert.equal(await sidewaysScroll(page), 0);
  await page.fill(".field-tools input", "part24.option18");
  assert.deepEqual(await page.locator(".field.match").evaluateAll((rows) => rows.map((row) => row.id)), [
    "part24.option18",
  ]);
  assert.equal(await page.locator(".fields > h3:visible").count(), 0);
  assert.deepEqual(await accessibilityViolations(page), []);
});

test("the search shows a chart under its name", async (t) => {
  const page = await site.open(t, "/search/?q=big");
  await settled(page);
  assert.equal(await page.locator(".search ol a strong").first().textContent(), "big");
});
