// Diagrams that were drawn by the build.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, accessibilityViolations, publish, sidewaysScroll } from "./support.js";

const site = await publish({
  "docs/index.md": "# Home\n\n```mermaid\nflowchart LR\n  Wedge --> Throw --> Dry --> Bisque --> Glaze --> Fire\n```\n",
});

for (const javaScriptEnabled of [true, false]) {
  test(`on a phone, a wide diagram can be read at its full size, with scripts ${javaScriptEnabled}`, async (t) => {
    const page = await site.open(t, "/", { viewport: PHONE, javaScriptEnabled });
    const image = page.locator(".drawing > img");
    if (javaScriptEnabled) {
      assert.ok((await image.boundingBox()).width < PHONE.width);
      await page.getByRole("button", { name: "Full size" }).click();
    }
    const { width } = await image.boundingBox();
    assert.ok(width > PHONE.width && width === Number(await image.getAttribute("width")), `${width} px`);
    assert.equal(await sidewaysScroll(page), 0);
  });
}

test("in dark, a diagram loads under the policy, and is light on dark", async (t) => {
  const page = await site.open(t, "/", { colorScheme: "dark" });
  const image = page.locator(".drawing > img");
  await image.evaluate((image) => image.decode());
  assert.match(await image.evaluate((image) => getComputedStyle(image).filter), /invert/);
  assert.deepEqual(await accessibilityViolations(page), []);
});
