// Hostile text in every place that Portolan reads. The site is served with no content security policy, so that a script
// which got through would run.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { portolan, serve, writeFiles } from "./support.js";

/** No function `ran` exists, so a call throws, and that fails the test. */
const ATTACK =
  `"'></script></title></textarea><x-injected onclick=ran()><script>ran()</script><img src=x onerror=ran()>` +
  `<a href=javascript:ran()>a</a>" autofocus onfocus="ran() {{ 7 * 191191 }} ]]> &nbsp; ../../`;
const EVALUATED = String(7 * 191191);
/** File names have no slashes, and are short. */
const NAME_ATTACK = `"'><x-injected><img src=x onerror=ran()>{{ 7 * 191191 }}`;

/** The word before each attack, which shows that its place has reached a page. */
const places = [];
function hostile(place, attack = ATTACK) {
  places.push(`at${place}`);
  return `at${place}${attack}`;
}
const quoted = (place, attack) => JSON.stringify(hostile(place, attack));

const guide = `---
title: ${quoted("title")}
linkTitle: ${quoted("label")}
description: ${quoted("summary")}
aliases: [${JSON.stringify(`/old${ATTACK}`)}]
---
## ${hostile("heading")}

## Own id {#a"onclick=ran()}

${hostile("paragraph")} \`${hostile("span")}\`

[a](javascript:ran()) [b](JaVa&#9;Script:ran()) [c](data:text/html,x) <javascript:ran()> ![d](javascript:ran())
[e](https://example.org/"onclick="ran() '${ATTACK.replaceAll("'", "")}') ![${hostile("alt", NAME_ATTACK)}](absent.png)

<iframe srcdoc="<script>ran()</script>"></iframe>

<div style="position: fixed" onclick="ran()"><svg onload=ran()><base href="//example.org/"><form action=javascript:ran()>
<video src=absent.mp4 onerror=ran()></video><details open ontoggle=ran()></details><a href=" javascript:ran()">f</a></div>

<meta http-equiv="refresh" content="0; url=javascript:ran()">

!!! note "${hostile("admonition")}"
    Text.

=== "${hostile("tab")}"
    Text.

{{< unknown value=\`${hostile("argument")}\` >}}

\`\`\`a"onclick="ran() title='${hostile("caption", ATTACK.replaceAll("'", ""))}'
${hostile("code")}
\`\`\`
`;

const changelog = `# Changelog

## v1.2.0 - 2031-04-05 ${hostile("release")}

### ${hostile("section")}

- ACTION REQUIRED: ${hostile("note")} \u0001\u001b\uffff ([#1](javascript:ran()), [@${hostile("handle", NAME_ATTACK)}](javascript:ran())) [SIG ${hostile("area", NAME_ATTACK)}]
- **${hostile("scope", NAME_ATTACK)}:** Fix CVE-2031-0001 in \`Widget.spec.size\`. (#2)

### Dependencies

#### Changed

- example.org/${hostile("module", `"'><x-injected>`)}: [v1.0.0 → v1.1.0](javascript:ran())

## v1.1.0-${hostile("version", NAME_ATTACK)} - 2031-03-04

- A note.

## v1.0.0 - 2031-02-03

- The first.
`;

const size = {
  type: "string",
  description: hostile("description"),
  default: hostile("default"),
  enum: [hostile("enum")],
  pattern: hostile("pattern"),
  format: hostile("format"),
  "x-kubernetes-validations": [{ rule: hostile("rule"), message: hostile("message") }],
};
const crd = (group, kind, name, properties) =>
  JSON.stringify({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    spec: {
      group,
      names: { kind, shortNames: [hostile("short")] },
      versions: [{ name, served: true, schema: { openAPIV3Schema: { properties: { spec: { properties } } } } }],
    },
  });

const values = `# -- (${hostile("valuetype", `"'><x-injected>`)}) ${hostile("valuecomment")}
# @section -- ${hostile("valuesection")}
# @default -- ${hostile("valuenote")}
size: 1
${quoted("valuekey")}: ${quoted("value")}
`;
const chart = {
  name: hostile("chart", NAME_ATTACK),
  version: hostile("chartversion"),
  description: hostile("chartdescription"),
  home: "javascript:ran()",
  dependencies: [{ name: hostile("dependency"), repository: `javascript:${hostile("chartrepository")}` }],
};
const forgeRelease = {
  tag_name: "v1.3.0",
  name: hostile("forgename"),
  html_url: "javascript:ran()",
  body: `${hostile("forgeprose")}\n\n- ${hostile("forgenote")} by @a in javascript:ran()`,
};
const diagrams = [
  `flowchart LR\n  accTitle: ${hostile("diagram")}\n  A["<x-injected/><img src=x onerror=ran()>"] --> B\n  click B "javascript:ran()"`,
  `sequenceDiagram\n  A->>B: <script>ran()</script></text><x-injected/>`,
];

const project = writeFiles({
  "portolan.yaml": `title: ${quoted("site")}\nrepository: https://example.org/a/b\ntrusted: [docs/trusted.md]
sources: {releases: [releases.json]}`,
  "releases.json": JSON.stringify([forgeRelease]),
  "chart/Chart.yaml": JSON.stringify(chart),
  "chart/values.yaml": values,
  "chart/values.schema.json": JSON.stringify({ properties: { size: { enum: [hostile("valueenum")] } } }),
  "docs/diagrams.md": diagrams.map((text) => `~~~mermaid\n${text}\n~~~\n`).join("\n"),
  "docs/index.md": "# Home\n\n[a](api:Widget.spec.size) [b](go:Holder.Size) [c](proto:Carrier.size) [d](go:Holder)",
  "docs/guide.md": guide,
  "docs/drawing.md": "![a](drawing.svg)",
  "docs/drawing.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20" onload="ran()">
<script>ran()</script><rect width="40" height="20" fill="#0f0"/></svg>`,
  "docs/trusted.md": "<script>ran()</script>",
  [`docs/${hostile("file", process.platform === "win32" ? "'&" : NAME_ATTACK)}.md`]: "Text.",
  "CHANGELOG.md": changelog,
  "crds/plain.json": crd("example.org", "Widget", "v1", { size, [hostile("field")]: size }),
  "crds/named.json": crd(hostile("group"), hostile("kind"), hostile("apiversion"), { size }),
  "openapi.json": JSON.stringify({
    openapi: "3.0.0",
    components: { schemas: { [hostile("definition")]: { externalDocs: { url: "javascript:ran()" }, ...size } } },
  }),
  "go.mod": "module example.org/m\n",
  "api/v1/types.go": `// +groupName=example.org
package v1

// ${hostile("comment")}
//
// [link]: javascript:ran()
type Holder struct {
	// ${hostile("member")} [link]
	// +kubebuilder:default=${hostile("marker")}
	Size int \`json:"${hostile("tag", NAME_ATTACK.replaceAll('"', ""))}"\`
}

const Limit = ${quoted("constant")}
`,
  "api/v1/types.proto": `syntax = "proto3";
package example.v1;

message Carrier {
  // ${hostile("protocomment")}
  string size = 1 [json_name = ${quoted("option")}];
}
`,
});
const site = await serve(writeFiles({}), {});
portolan("build", project, "--all", "--out", site.folder, "--base-url", site.url("/"));

/** Asserts that no markup of an attack is in the page, and gives the page's text. */
async function harmlessText(page) {
  const { live, text } = await page.evaluate(() => {
    const isLive = (element) =>
      element.matches("x-injected, script:not([src]), iframe, base, svg, img[src$='/x'], img[src=x], main [style]") ||
      [...element.attributes].some(({ name, value }) => /^on/.test(name) || /^\s*(javascript|data):/i.test(value));
    const live = [...document.querySelectorAll("*")].filter(isLive).map((element) => element.outerHTML);
    const summary = document.querySelector("meta[name=description]")?.content;
    return { live, text: document.documentElement.textContent + summary };
  });
  assert.deepEqual(live, [], page.url());
  assert.ok(!text.includes(EVALUATED), page.url());
  return text;
}

test("a script that gets through is noticed", async (t) => {
  const page = await site.open(t, "/trusted/");
  assert.match(page.problems.shift(), /ran is not defined/);
  await assert.rejects(harmlessText(page));
});

test("every place shows on some page, as text", async (t) => {
  const files = fs.readdirSync(site.folder, { recursive: true }).map((file) => file.replaceAll("\\", "/"));
  const page = await site.open(t, "/");
  let shown = "";
  for (const file of files.filter((file) => file.endsWith(".html") && !file.startsWith("trusted"))) {
    await page.goto(site.url(file.split("/").map(encodeURIComponent).join("/")), { waitUntil: "networkidle" });
    shown += (await harmlessText(page)).toLowerCase();
  }
  const missing = places.filter((place) => !shown.includes(place));
  assert.deepEqual(missing, []);
});

test("an SVG file is drawn, and runs nothing even on its own", async (t) => {
  const page = await site.open(t, "/drawing/");
  const drawn = await page.locator("article img").evaluate(async (image) => {
    await image.decode();
    const canvas = new OffscreenCanvas(40, 20).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return [image.naturalWidth, image.naturalHeight, ...canvas.getImageData(39, 19, 1, 1).data];
  });
  assert.deepEqual(drawn, [40, 20, 0, 255, 0, 255]);
  await page.route("**/favicon.ico", (route) => route.fulfill());
  await page.goto(site.url("/drawing.svg"));
});

test("a diagram runs nothing even on its own", async (t) => {
  const page = await site.open(t, "/diagrams/");
  const sources = await page.locator(".drawing img").evaluateAll((images) => images.map((image) => image.src));
  assert.equal(sources.length, diagrams.length);
  // A label may show an image, as a guide may.
  await page.route("**/{favicon.ico,x}", (route) => route.fulfill());
  for (const source of sources) {
    await page.goto(source);
    const live = "x-injected, script, [onerror], [*|href^=javascript], parsererror";
    assert.equal(await page.evaluate((live) => document.querySelector(live)?.outerHTML, live), undefined);
  }
});

test("a JSON Schema has its texts as they were written", () => {
  const schema = JSON.parse(fs.readFileSync(`${site.folder}/api/example.org/widget_v1.json`, "utf8"));
  const { description, default: given } = schema.properties.spec.properties.size;
  assert.deepEqual([description, given], [size.description, size.default]);
});

test("search results and the query stay text", async (t) => {
  const page = await site.open(t, `/search/?${new URLSearchParams({ q: ATTACK, kind: ATTACK })}`);
  await page.waitForSelector("#results[aria-busy=false]", { state: "attached" });
  await harmlessText(page);
  for (const place of ["title", "heading", "paragraph", "note", "description", "field", "kind", "comment"]) {
    await page.goto(site.url(`/search/?q=at${place}`));
    await page
      .locator("#results a", { hasText: `at${place}"'>` })
      .first()
      .waitFor();
    await harmlessText(page);
  }
});

test("hover cards stay text", async (t) => {
  const page = await site.open(t, "/");
  for (const [index, place] of ["description", "member", "protocomment", "comment"].entries()) {
    await page.locator("a.symbol").nth(index).hover();
    await page.locator(".symbol-card:popover-open", { hasText: `at${place}` }).waitFor();
    await harmlessText(page);
    await page.keyboard.press("Escape");
  }
});

test("the upgrade guide, the filter and their parameters stay text", async (t) => {
  const page = await site.open(t, "/releases/upgrade/?from=v1.0.0&to=v1.2.0");
  await page.locator(".upgrade[aria-busy=false]", { hasText: `atnote"'>` }).waitFor();
  await harmlessText(page);
  const names = ["from", "to", "patches", "q", "kind", "area"];
  const query = new URLSearchParams(names.map((name) => [name, name === "to" ? `v1.2.0-${ATTACK}` : ATTACK]));
  for (const address of ["/releases/upgrade/", "/releases/v1.2.0/", "/api/example.org/v1/widget/", "/guide/"]) {
    await page.goto(site.url(`${address}?${query}#${encodeURIComponent(ATTACK)}`), { waitUntil: "networkidle" });
    await harmlessText(page);
  }
});

test("the feed and the sitemap are well-formed", async (t) => {
  const page = await site.open(t, "/");
  const files = fs.readdirSync(site.folder, { recursive: true }).filter((file) => file.endsWith(".xml"));
  const roots = await page.evaluate(
    (texts) =>
      texts.map((text) => {
        const parsed = new DOMParser().parseFromString(text, "application/xml");
        return parsed.querySelector("parsererror")?.textContent ?? parsed.documentElement.localName;
      }),
    files.map((file) => fs.readFileSync(`${site.folder}/${file}`, "utf8")),
  );
  assert.deepEqual(roots.sort(), ["feed", "urlset"]);
});
