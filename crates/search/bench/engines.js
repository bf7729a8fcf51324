// Drives the two searches in a page. Each has a way to open a page with a query, and to ask again on that page.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** The site's own search page, with its theme. */
export const portolan = {
  name: "Portolan",
  prepare() {},
  async open(page, root, query) {
    await page.goto(`${root}/search/?q=${encodeURIComponent(query)}`);
    await page.waitForSelector("#results[aria-busy=false]", { state: "attached" });
  },
  /** Runs in the page. Gives the results' URLs, and the time from the key until ten results are laid out. */
  async ask(query) {
    const [input, list] = [document.querySelector(".search input"), document.getElementById("results")];
    const start = performance.now();
    input.value = query;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => list.ariaBusy === "false" && resolve(observer.disconnect()));
      observer.observe(list, { attributes: true });
    });
    list.getBoundingClientRect();
    const milliseconds = performance.now() - start;
    return { urls: [...list.querySelectorAll("a")].map((link) => link.pathname + link.hash), milliseconds };
  },
  isRight: (url, right) => right.has(url),
};

/** Pagefind's library on an empty page: it pays for no styles, and draws nothing. */
export const pagefind = {
  name: "Pagefind",
  prepare(folder) {
    execFileSync("npx", ["--no", "--", "pagefind", "--site", folder, "--root-selector", "main", "--silent"]);
    fs.writeFileSync(path.join(folder, "empty.html"), '<!doctype html><link rel="icon" href="data:,">');
  },
  async open(page, root, query) {
    await page.goto(`${root}/empty.html`);
    await page.evaluate(this.ask, query);
  },
  async ask(query) {
    const library = await import("/pagefind/pagefind.js");
    const start = performance.now();
    const { results } = await library.search(query);
    const loaded = await Promise.all(results.slice(0, 10).map((result) => result.data()));
    return { urls: loaded.map(({ url }) => url), milliseconds: performance.now() - start };
  },
  /** Its results are pages, so the right page will do. */
  isRight: (url, right) => [...right].some((wanted) => wanted.split("#")[0] === url),
};
