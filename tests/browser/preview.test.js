// `serve --watch` in a browser: a reload, an error and the recovery.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { BINARY, open, writeFiles } from "./support.js";

const guide = (word) =>
  `# Guide\n\n${"Filler.\n\n".repeat(80)}??? note "Fold"\n    ${word}\n\n${"More.\n\n".repeat(40)}`;

async function preview(t, project) {
  const server = spawn(BINARY, ["serve", project, "--watch", "--port", "0"], { stdio: ["ignore", "ignore", "pipe"] });
  const url = new Promise((resolve, reject) => {
    createInterface(server.stderr).on("line", (line) => line.startsWith("Serving") && resolve(line.split(" ")[1]));
    server.on("exit", reject);
  });
  try {
    return await open(t, await url);
  } finally {
    t.after(() => server.kill());
  }
}

test("a page reloads in its place, shows an error over the last good site, and recovers", async (t) => {
  const project = writeFiles({ "docs/index.md": guide("first") });
  const save = (name, text) => fs.writeFileSync(path.join(project, name), text);
  const page = await preview(t, project);
  await page.click("article summary");
  const top = await page.evaluate(() => scrollY);
  assert.ok(top > 500);

  save("docs/index.md", guide("second [link](gone.md)"));
  await page.getByText("second link").waitFor();
  await page.getByRole("alert").getByText("docs/index.md:164").waitFor();
  assert.equal(await page.evaluate(() => scrollY), top);

  save("portolan.yaml", "title: A\ntitel: <b>B</b>");
  await page.getByRole("alert").getByText("portolan.yaml:2").waitFor();
  assert.ok(await page.getByText("second link").isVisible());

  save("docs/index.md", guide("third"));
  save("portolan.yaml", "title: Mended");
  await page.getByText("third").waitFor();
  assert.match(await page.title(), /Mended/);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a reload keeps the chosen tab", async (t) => {
  const tabs = (word) => `=== "One"\n\n    First.\n\n=== "Two"\n\n    ${word}\n`;
  const project = writeFiles({ "docs/index.md": tabs("Before.") });
  const page = await preview(t, project);
  await page.getByRole("tab", { name: "Two" }).click();
  fs.writeFileSync(path.join(project, "docs/index.md"), tabs("After."));
  await page.getByText("After.").waitFor();
  assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Two");
});
