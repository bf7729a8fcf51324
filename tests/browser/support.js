// The harness of the browser tests: it builds a small site, serves it as a strict host would, and opens it in Chromium.
//
//   const site = await publish({ "docs/index.md": "# Hello" });
//   test("says hello", async (t) => {
//     const page = await site.open(t, "/");
//     assert.equal(await page.textContent("h1"), "Hello");
//   });
//
// A test fails when its page logs an error, throws, breaks the content security policy or asks another host.
// $PORTOLAN names the binary, and $CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1440, height: 900 };

const EXECUTABLE = process.platform === "win32" ? ".exe" : "";
export const BINARY = path.resolve(
  process.env.PORTOLAN ?? fileURLToPath(new URL(`../../target/debug/portolan${EXECUTABLE}`, import.meta.url)),
);
const SUB_PATH = "/sub/path/";
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

let browser;
const cleanUps = [];
after(async () => {
  await (await browser)?.close();
  for (const cleanUp of cleanUps) cleanUp();
});

/**
 * Runs the binary, and throws if it fails.
 * @param {...string} args
 * @returns {string} its standard output
 */
export function portolan(...args) {
  return execFileSync(BINARY, args, { encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
}

/**
 * Writes files into a folder that is removed after the tests.
 * @param {Record<string, string>} files the content of each, by its path
 * @returns {string} the folder
 */
export function writeFiles(files) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), "portolan-"));
  cleanUps.push(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/**
 * Builds a project and serves the result.
 * @param {Record<string, string>} files
 * @param {...string} args further arguments for `portolan build`
 */
export async function publish(files, ...args) {
  const project = writeFiles(files);
  const site = await serve(writeFiles({}));
  portolan("build", project, "--out", site.folder, "--base-url", site.url("/"), ...args);
  /** The records of `portolan export`. */
  const exported = (what) =>
    portolan("export", what, project)
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { ...site, project, exported };
}

/**
 * Serves a built site on the loopback interface, under a sub-path.
 * @param {string} folder
 * @param {Record<string, string>} [headers] to send with each file
 */
export async function serve(folder, headers = { "Content-Security-Policy": "default-src 'self'" }) {
  const server = createServer((request, response) => respond(folder, headers, request, response)).listen(
    0,
    "127.0.0.1",
  );
  await once(server, "listening");
  server.unref();
  cleanUps.push(() => server.close());
  const root = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  /** The URL of an address from the site's root, such as `/a/#b`. */
  const url = (address) => root + address.replace(/^\//, "");
  return { folder, url, open: (t, address, options) => open(t, url(address), options) };
}

function respond(folder, headers, request, response) {
  const { pathname } = new URL(request.url, "http://localhost");
  const name = decodeURIComponent(pathname.slice(SUB_PATH.length - 1)).replace(/\/$/, "/index.html");
  const wanted = path.join(folder, path.normalize(name));
  const found = pathname.startsWith(SUB_PATH) && fs.statSync(wanted, { throwIfNoEntry: false })?.isFile();
  const file = found ? wanted : path.join(folder, "404.html");
  response.writeHead(found ? 200 : 404, {
    "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream",
    ...headers,
  });
  response.end(fs.existsSync(file) ? fs.readFileSync(file) : "");
}

/**
 * Opens a page in a fresh profile, which closes when the test ends.
 *
 * `page.requested` lists the URLs that it has asked for. `page.problems` lists what went wrong, and must be empty when
 * the test ends: a test that expects a problem takes it out.
 * @param {import("node:test").TestContext} t
 * @param {string} url
 * @param {import("playwright-core").BrowserContextOptions} [options] such as `viewport` or `javaScriptEnabled`
 */
export async function open(t, url, options) {
  browser ??= chromium.launch({ executablePath: findChromium() });
  const context = await (await browser).newContext({ viewport: DESKTOP, ...options });
  context.setDefaultTimeout(20_000);
  const page = Object.assign(await context.newPage(), { problems: [], requested: [] });
  // Chromium reports a breach of the policy, and a failed request, as an error on the console.
  page.on("console", (message) => {
    if (message.type() === "error") page.problems.push(`${message.text()} at ${message.location().url}`);
  });
  page.on("pageerror", (error) => page.problems.push(error.stack ?? error.message));
  page.on("request", (request) => {
    page.requested.push(request.url());
    if (new URL(request.url()).origin !== new URL(url).origin) page.problems.push(`asked for ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(page.problems, []);
  });
  await page.goto(url);
  return page;
}

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome"];
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name + EXECUTABLE)));
  const found = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  return found ?? assert.fail("Chromium is not on PATH; install it, or set CHROMIUM to its path");
}

/**
 * Checks the page as it now stands against WCAG 2.2 AA.
 * @returns {Promise<string[]>} one line for each element that breaks a rule
 */
export async function accessibilityViolations(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const options = { runOnly, resultTypes: ["violations"], preload: false };
  const { violations } = await page.evaluate((options) => window.axe.run(options), options);
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

/** @returns {Promise<number>} by how many pixels the page can scroll sideways */
export function sidewaysScroll(page) {
  return page.evaluate(() => Math.max(0, document.documentElement.scrollWidth - document.documentElement.clientWidth));
}
