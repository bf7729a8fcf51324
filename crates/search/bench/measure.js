// What all classes of queries are measured with.

import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { gzipSync } from "node:zlib";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** Serves a folder with no caching, and records the gzipped size of each file that is asked for. */
export async function serve(folder) {
  const [sizes, asked] = [new Map(), new Set()];
  const server = createServer((request, response) => {
    const name = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
    const file = path.join(folder, path.normalize(name));
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    const bytes = fs.readFileSync(file);
    if (!sizes.has(file)) sizes.set(file, Math.min(bytes.length, gzipSync(bytes).length));
    asked.add(file);
    response.writeHead(200, { "Content-Type": TYPES[path.extname(file)] ?? "text/plain", "Cache-Control": "no-store" });
    response.end(bytes);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { root: `http://127.0.0.1:${server.address().port}`, sizes, asked, close: () => server.close() };
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/** The gzipped kB of all that each of `texts` loads in a fresh page. */
export async function coldCosts(engine, page, host, texts) {
  const costs = [];
  for (const text of texts) {
    host.asked.clear();
    await engine.open(page, host.root, text);
    costs.push([...host.asked].reduce((sum, file) => sum + host.sizes.get(file), 0) / 1000);
  }
  return costs;
}

/** Prints a row of a Markdown table. */
export const line = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** Makes the command fail unless a target `holds`. */
export function check(holds, what) {
  if (holds) return;
  console.error(`missed: ${what}`);
  process.exitCode = 1;
}
