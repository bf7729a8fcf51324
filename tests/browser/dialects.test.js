// What guides bring from other tools, as a reader sees it: sessions to copy, tabs, images for one scheme, and cards.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, accessibilityViolations, publish, sidewaysScroll } from "./support.js";

/** Each is a language, a block of code, and what its button copies. */
const COPIES = [
  [
    "console",
    "# First:\n$ kiln get\nNAME  HEAT\none   3\n$ kiln fire \\\n  --all\ndone",
    "kiln get\nkiln fire \\\n  --all",
  ],
  ["sh", "$ kiln apply <<'EOF'\nit's: $ 1\nEOF\napplied\n$ ls", "kiln apply <<'EOF'\nit's: $ 1\nEOF\nls"],
  ["", "$ kiln patch '{\n  \"a\": 1\n}' # it's done\npatched", "kiln patch '{\n  \"a\": 1\n}' # it's done"],
  ["console", "$ git clone kiln\ncd kiln\ndone", "git clone kiln\ncd kiln"],
  ["sh", "echo a\n$ b", "echo a\n$ b"],
  ["yaml", "$ a\nb", "$ a\nb"],
];

const PAGE = `# Home

[Start](copies.md){ .md-button .md-button--primary }
![By day](a.svg#only-light) ![By night](a.svg#only-dark)

<div class="grid cards" markdown>
- **One** card
- **Two** cards
</div>

=== "A"
    First

===+ "B"
    Second

\`\`\`sh
kiln install --with-a-first-line-that-is-longer-than-a-phone-is-wide
\`\`\`
`;

const site = await publish({
  "mkdocs.yml": "markdown_extensions: [md_in_html]\n",
  "docs/index.md": PAGE,
  "docs/a.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"/>',
  "docs/copies.md": COPIES.map(([language, code]) => `\`\`\`${language}\n${code}\n\`\`\`\n`).join("\n"),
});

test("of a session, the copy button takes only the commands", async (t) => {
  const page = await site.open(t, "/copies/", { permissions: ["clipboard-read", "clipboard-write"] });
  for (const [index, [, , copied]] of COPIES.entries()) {
    const button = page.getByRole("button", { name: "Copy code" }).nth(index);
    await button.press("Enter");
    await button.and(page.locator("[data-outcome]")).waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), copied);
  }
});

test("on a phone, the copy button covers no code", async (t) => {
  const page = await site.open(t, "/", { viewport: PHONE, isMobile: true, hasTouch: true });
  const button = await page.getByRole("button", { name: "Copy code" }).boundingBox();
  const code = await page.locator("div.code code").boundingBox();
  assert.ok(button.y + button.height <= code.y, `${button.y + button.height} > ${code.y}`);
  assert.equal(await sidewaysScroll(page), 0);
});

for (const [colorScheme, shown] of [
  ["light", "By day"],
  ["dark", "By night"],
]) {
  test(`in ${colorScheme}, one image of a pair shows, the chosen tab is open, and all is readable`, async (t) => {
    const page = await site.open(t, "/", { colorScheme });
    assert.deepEqual(await page.locator("article img:visible").evaluateAll((all) => all.map(({ alt }) => alt)), [
      shown,
    ]);
    assert.equal(await page.getByRole("tab", { selected: true }).innerText(), "B");
    assert.deepEqual(await accessibilityViolations(page), []);
  });
}
