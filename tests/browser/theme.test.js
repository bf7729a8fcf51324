// What a reader does with the frame and the prose of a page.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { accessibilityViolations, PHONE, publish } from "./support.js";
import { PROJECT, REFERENCE } from "./theme-fixture.js";

const numbers = Array.from({ length: 60 }, (_, index) => index + 10);
const site = await publish(PROJECT);
const longSite = await publish(Object.fromEntries(numbers.map((n) => [`docs/p${n}.md`, `# Page ${n}\n`])));
const customSite = await publish({
  "portolan.yaml": "accent: '#cc0000'\nmermaid: docs/mermaid.js\nextra_css: [docs/a.css]\nextra_js: [docs/a.js]\n",
  "docs/index.md": "# Home\n\n[A link](diagram.md)\n\n{{< since 1.2 >}}\n",
  "docs/diagram.md": "# Diagram\n\n```mermaid\ngraph LR\n```\n",
  "docs/a.css": ":root { --radius: 1px; }",
  "docs/a.js": "document.body.dataset.extra = 'ran';",
  "docs/mermaid.js": `var mermaid = {
    initialize({ theme }) { this.theme = theme; },
    async render(id, text) { return { svg: "<svg><text y='20'>" + this.theme + " " + text + "</text></svg>" }; },
  };`,
  "templates/base.html": '{% extends "default/base.html" %}{% block banner %}<p id="news">News</p>{% endblock %}',
  "templates/components/since.html":
    '{% component since(version) %}<span class="badge tip">Since {{ version }}</span>{% endcomponent %}',
});

const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
const style = (page, selector, name) =>
  page.$eval(selector, (element, name) => getComputedStyle(element).getPropertyValue(name), name);

test("the first tab stop skips to the content", async (t) => {
  const page = await site.open(t, "/");
  await page.keyboard.press("Tab");
  assert.equal(await focused(page), "Skip to content");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  assert.equal(await focused(page), "changes");
});

test("the scheme follows the system until it is switched, and is then set before any module runs", async (t) => {
  const page = await site.open(t, "/", { colorScheme: "dark" });
  const dark = await style(page, "body", "background-color");
  await page.getByRole("button", { name: "Dark colours", pressed: true }).press("Enter");
  assert.equal(await style(page, "body", "background-color"), "rgb(255, 255, 255)");
  await page.route("**/site.*.js", (route) => route.fulfill({ contentType: "text/javascript" }), { times: 1 });
  await page.goto(site.url("/long/"));
  assert.equal(await style(page, "body", "background-color"), "rgb(255, 255, 255)");
  await page.reload();
  await page.getByRole("button", { name: "Dark colours", pressed: false }).click();
  assert.equal(await style(page, "body", "background-color"), dark);
});

test("pages work where storage is forbidden", async (t) => {
  const page = await site.open(t, "/");
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get: () => JSON.parse("forbidden") });
    }
  });
  await page.reload();
  await page.getByRole("button", { name: "Dark colours" }).click();
  assert.equal(await style(page, "html", "color-scheme"), "dark");
});

test("the control, slash and Ctrl-K open search, but a typed slash does not", async (t) => {
  const page = await site.open(t, "/404.html");
  const body = "export function open() { document.body.dataset.opened = +(document.body.dataset.opened ?? 0) + 1; }";
  await page.route("**/search-dialog.*.js", (route) => route.fulfill({ contentType: "text/javascript", body }));
  await page.getByRole("searchbox").press("/");
  assert.equal(await page.getByRole("searchbox").inputValue(), "/");
  await page.click("header [data-search]");
  await page.keyboard.press("/");
  await page.keyboard.press("Control+k");
  await page.waitForSelector("body[data-opened='3']");
});

test("on a phone, the menu and the outline open by keyboard without JavaScript", async (t) => {
  const page = await site.open(t, "/tasks/deep/oil/", { viewport: PHONE, javaScriptEnabled: false });
  const sidebar = page.getByRole("navigation", { name: "Pages" });
  assert.equal(await sidebar.isVisible(), false);
  await page.getByRole("button", { name: "Menu" }).press("Enter");
  await page.keyboard.press("Tab");
  assert.equal(await focused(page), "Guides");
  await page.keyboard.press("Escape");
  assert.equal(await focused(page), "Menu");
  await page.keyboard.press("Enter");
  await sidebar.getByRole("link", { name: "Long" }).press("Enter");
  await page.getByRole("button", { name: "On this page" }).press("Enter");
  await page.getByRole("link", { name: "Third", exact: true }).press("Enter");
  await page.waitForURL(site.url("/long/#third"));
});

test("on a phone, the open columns are accessible, and close behind the reader", async (t) => {
  const page = await site.open(t, "/long/", { viewport: PHONE });
  for (const name of ["Menu", "On this page"]) {
    await page.getByRole("button", { name }).click();
    assert.deepEqual(await accessibilityViolations(page), [], name);
  }
  await page.getByRole("link", { name: "Second", exact: true }).click();
  assert.equal(await page.locator(":popover-open").count(), 0);
});

test("the sidebar shows the current page, and keeps its scroll position", async (t) => {
  const page = await longSite.open(t, "/p60/");
  const place = async (name) => (await page.locator(".site-sidebar").getByText(name).boundingBox()).y;
  assert.ok((await place("Page 60")) < page.viewportSize().height);
  const before = await place("Page 55");
  await page.locator(".site-sidebar").getByText("Page 55").click();
  await page.waitForURL(longSite.url("/p55/"));
  assert.equal(await page.textContent("[aria-current=page]"), "Page 55");
  assert.equal(await place("Page 55"), before);
});

test("the sidebar shows the current page when the styles come late", async (t) => {
  const page = await longSite.open(t, "/p10/");
  await page.route("**/*.css", (route) => setTimeout(() => route.continue(), 300));
  await page.goto(longSite.url("/p69/"));
  assert.ok((await page.locator("[aria-current=page]").boundingBox()).y < page.viewportSize().height);
});

test("on a phone, the menu shows both the current page and the areas", async (t) => {
  const page = await longSite.open(t, "/p60/", { viewport: PHONE });
  await page.getByRole("button", { name: "Menu" }).click();
  await page.waitForFunction(() => document.querySelector(".site-sidebar").scrollTop > 0);
  for (const name of ["Guides", "Page 60"]) {
    const { y } = await page.locator(".site-sidebar").getByRole("link", { name }).boundingBox();
    assert.ok(y > 0 && y < PHONE.height, `${name} is at ${y}`);
  }
});

test("sections of the sidebar unfold and fold in place", async (t) => {
  const page = await site.open(t, "/long/");
  const oil = page.locator(".site-sidebar").getByRole("link", { name: "Oil the gears" });
  await page.getByRole("button", { name: "Pages under Tasks", expanded: false }).press("Enter");
  await page.getByRole("button", { name: "Pages under Deep", expanded: false }).press("Enter");
  assert.equal(await oil.getAttribute("href"), site.url("/tasks/deep/oil/"));
  assert.equal(await page.locator("[aria-current=page]").count(), 1);
  await page.getByRole("button", { name: "Pages under Tasks", expanded: true }).press("Enter");
  await oil.waitFor({ state: "hidden" });
  await page.getByRole("button", { name: "Pages under Tasks", expanded: false }).press("Enter");
  await oil.waitFor();
  assert.equal(await oil.count(), 1);
  assert.equal(page.url(), site.url("/long/"));
});

test("the outline follows the scroll, and an anchor stands clear of the header", async (t) => {
  const page = await site.open(t, "/long/#second");
  await page.waitForSelector(".site-outline [aria-current]:text('Second')");
  const [header, heading] = [await page.locator("header").boundingBox(), await page.locator("#second").boundingBox()];
  assert.ok(heading.y >= header.height && heading.y < 2 * header.height, `${heading.y}`);
  await page.keyboard.press("End");
  await page.waitForSelector(".site-outline [aria-current]:text('Third')");
});

test("the copy button copies the code as it was written", async (t) => {
  const page = await site.open(t, "/install/", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("button", { name: "Copy code" }).press("Enter");
  await page.waitForSelector("[role=status]:text('Copied')");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), 'echo "<a>" && ls');
});

test("a name in a table stays on one line, and a long one leaves room for the other columns", async (t) => {
  const page = await site.open(t, "/elements/", { viewport: PHONE });
  const [name, digest] = await page.$$eval("td code", (all) =>
    all.map((code) => code.getBoundingClientRect().toJSON()),
  );
  assert.ok(name.height < 25, `${name.height} px high`);
  assert.ok(digest.width < PHONE.width * 0.6, `${digest.width} px wide`);
});

test("a date in a table stays on one line beside a long text", async (t) => {
  const page = await site.open(t, "/elements/");
  const lines = await page.getByText("2031-01-01").evaluate((cell) => {
    const text = new Range();
    text.selectNodeContents(cell);
    return text.getClientRects().length;
  });
  assert.equal(lines, 1);
});

test("the feature gates can be filtered", async (t) => {
  const page = await site.open(t, "/api/feature-gates/");
  const shown = () => page.locator(".gate:visible h2").allInnerTexts();
  assert.deepEqual(await shown(), ["ManyGears", "SelfOiling"]);
  await page.getByRole("searchbox").fill("oil");
  assert.deepEqual(await shown(), ["SelfOiling"]);
});

test("the upgrade guide's summary has no figure for a section that only links to the API changes", async (t) => {
  const page = await site.open(t, "/releases/upgrade/");
  await page.waitForSelector(".upgrade-api a");
  const figures = await page.locator(".upgrade-summary a").allTextContents();
  assert.deepEqual(figures, [
    "Required actions 1",
    "Security fixes 1",
    "Known issues 1",
    "Other changes 3",
    "Dependencies 1",
  ]);
});

test("arrow keys choose a tab, in every group that has it", async (t) => {
  const page = await site.open(t, "/install/");
  assert.doesNotMatch(await page.innerText("article"), /brew|launchd/);
  await page.getByRole("tab", { name: "Linux" }).first().press("ArrowLeft");
  assert.equal(await focused(page), "macOS");
  assert.match(await page.innerText("article"), /brew.*launchd/s);
  assert.doesNotMatch(await page.innerText("article"), /apt|systemd/);
});

test("a link into a tab shows it", async (t) => {
  const page = await site.open(t, "/install/#apple-silicon");
  assert.equal(await page.getByRole("tab", { selected: true }).first().textContent(), "macOS");
});

test("every tab reads without JavaScript, and on paper", async (t) => {
  const everything = /Linux.*apt.*macOS.*brew.*systemd.*launchd/s;
  const plain = await site.open(t, "/install/", { javaScriptEnabled: false });
  assert.match(await plain.innerText("article"), everything);
  const printed = await site.open(t, "/install/", { colorScheme: "dark" });
  await printed.emulateMedia({ media: "print" });
  assert.match(await printed.innerText("article"), everything);
  assert.equal(await printed.isVisible("header"), false);
  assert.equal(await style(printed, "html", "color-scheme"), "light");
});

test("a redirect keeps the fragment, and works without JavaScript", async (t) => {
  await (await site.open(t, "/old/#second")).waitForURL(site.url("/long/#second"));
  await (await site.open(t, "/old/", { javaScriptEnabled: false })).waitForURL(site.url("/long/"));
});

test("an anchor of a changelog's own page leads to the release", async (t) => {
  const page = await site.open(t, "/");
  const changelog = await page.getByRole("link", { name: "changes" }).evaluate((link) => link.href);
  await page.goto(`${changelog}#V100---2024-01-01`);
  await page.waitForURL(/releases\/v1\.0\.0\//);
});

test("a missing address at any depth gets a styled page that offers a search", async (t) => {
  const page = await site.open(t, "/a/b/oil-the-gears.html");
  assert.match(page.problems.shift(), /404/);
  assert.equal(await style(page, "header", "position"), "sticky");
  await page.getByRole("searchbox").press("Enter");
  await page.waitForURL(site.url("/search/?q=oil+the+gears"));
});

test("a page names its canonical address, also for link previews", async (t) => {
  const page = await site.open(t, "/long/");
  assert.equal(await page.getAttribute("link[rel=canonical]", "href"), site.url("/long/"));
  assert.equal(await page.getAttribute("meta[property='og:url']", "content"), site.url("/long/"));
});

test("a project sets the accent, adds styles and scripts, fills a block and defines a shortcode", async (t) => {
  const page = await customSite.open(t, "/");
  assert.match(await style(page, "article a", "color"), /^oklch\(\S+ \S+ 29\./);
  assert.equal(await style(page, "html", "--radius"), "1px");
  assert.equal(await page.getAttribute("body", "data-extra"), "ran");
  assert.equal(await page.textContent("#news"), "News");
  assert.equal(await page.textContent("article .badge"), "Since 1.2");
});

test("the examples of the manual's page on theming work together", async (t) => {
  const manual = fs.readFileSync(new URL("../../content/theming.md", import.meta.url), "utf8");
  const fences = manual.matchAll(/^```\w+ title="(.+)"\r?\n([^]*?)^```/gm);
  const files = {
    ...Object.fromEntries([...fences].map(([, name, text]) => [name, text])),
    "crds/widgets.yaml": REFERENCE["config/crd/widgets.yaml"],
    "docs/index.md": "# Home\n\n{{< since 1.2 >}}\n",
    "docs/logo.svg": PROJECT["docs/logo.svg"],
    "docs/favicon.png": "",
    "docs/extra.js": "",
    "docs/mermaid.min.js": "",
  };
  const example = await publish(files, "--strict");
  const page = await example.open(t, "/");
  assert.equal(await page.textContent(".site-banner"), "Version 2 is out.");
  assert.equal(await page.textContent("article .badge"), "Since 1.2");
  assert.equal(await style(page, ".site-search", "background-color"), "rgb(247, 245, 240)");
  await page.goto(example.url("/api/example.org/v1/widget/"));
  assert.equal(await page.textContent("main > .muted"), "example.org/v1 has 3 fields in Widget.");
});

test("Mermaid loads only where there is a diagram, and follows the scheme", async (t) => {
  const page = await customSite.open(t, "/");
  assert.deepEqual(
    page.requested.filter((url) => url.includes("mermaid")),
    [],
  );
  await page.goto(customSite.url("/diagram/"));
  await page.waitForSelector("svg :text('neutral graph LR')");
  await page.getByRole("button", { name: "Dark colours" }).click();
  await page.waitForSelector("svg :text('dark graph LR')");
});
