import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { PHONE, accessibilityViolations, publish, sidewaysScroll } from "./support.js";

const fixture = fs.readFileSync(new URL("../../crates/cli/tests/widgets.txt", import.meta.url), "utf8");
const site = await publish({
  "portolan.yaml": "repository: https://example.org/shop\n",
  "crds/widget.yaml": fixture.slice(fixture.indexOf("\n") + 1),
  "v1/types.go": `// +groupName=example.org
package v1

type Drawer struct {
	TypeMeta \`json:",inline"\`
	Spec DrawerSpec \`json:"spec"\`
}

// DrawerSpec says <img src=x> what a drawer is like. It is short.
type DrawerSpec struct {
	// +featureGate=LargeDrawers
	Size int \`json:"size"\`
}
`,
  "CHANGELOG.md": "## v1.0.0\n\n- `Drawer.spec.size` is behind the LargeDrawers feature gate. (#1)\n",
  "docs/index.md": `# Shop

A BlueWidget has [a size](api:BlueWidget.spec.size). See \`DrawerSpec\`.

\`\`\`yaml
apiVersion: example.org/v1
kind: Drawer
spec:
  size: 1
\`\`\`
`,
});

const cardText = (page) => page.locator(".symbol-card:popover-open").innerText();

test("pointing at a link shows the type and the first sentence of its symbol", async (t) => {
  const page = await site.open(t, "/");
  assert.deepEqual(
    page.requested.filter((url) => url.includes("cards")),
    [],
  );
  const cards = [
    ["a.mention >> text=BlueWidget", /^BlueWidget example.org\/v1\s+BlueWidget is a thing\.$/],
    ["a.symbol", /^size integer\s+Size is how large it is, e\.g\. 3\.$/],
    ["a.mention >> text=DrawerSpec", /^DrawerSpec type\s+DrawerSpec says .*what a drawer is like\.$/],
    ["pre a >> text=size", /^size integer$/],
  ];
  for (const [link, wanted] of cards) {
    await page.hover(link);
    assert.match(await cardText(page), wanted);
    await page.hover("h1");
    await page.locator(".symbol-card").waitFor({ state: "hidden" });
  }
});

test("the keyboard opens a card, and Escape closes it", async (t) => {
  const page = await site.open(t, "/", { viewport: PHONE });
  await page.focus("a.mention");
  await page.keyboard.press("Tab");
  await page.locator("a.symbol[aria-describedby]").waitFor();
  assert.match(await cardText(page), /^size integer/);
  const box = await page.locator(".symbol-card").boundingBox();
  assert.ok(box.x >= 0 && box.x + box.width <= PHONE.width);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    assert.deepEqual(await accessibilityViolations(page), [], colorScheme);
  }
  assert.ok(await page.isVisible(".symbol-card"));
  await page.keyboard.press("Escape");
  assert.equal(await page.isVisible(".symbol-card"), false);
});

test("a field leads to its note, its twin and its source with no script", async (t) => {
  const page = await site.open(t, "/api/example.org/v1/drawer/", { javaScriptEnabled: false });
  const row = page.locator('[id="spec.size"]');
  assert.match(await row.locator(".twins a").getAttribute("href"), /#DrawerSpec\.Size$/);
  assert.match(await row.locator(".source").getAttribute("href"), /crds\/widget\.yaml#L\d+$/);
  await row.locator("summary").click();
  await row.getByRole("link", { name: "v1.0.0" }).click();
  assert.equal(page.url(), site.url("/releases/v1.0.0/#pr-1"));
});

for (const address of ["/api/example.org/v1/drawer/", "/api/feature-gates/"]) {
  test(`${address} is accessible and fits a phone`, async (t) => {
    const page = await site.open(t, address, { viewport: PHONE });
    await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
    assert.deepEqual(await accessibilityViolations(page), []);
    assert.equal(await sidewaysScroll(page), 0);
  });
}
