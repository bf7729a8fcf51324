// Measures the search beside Pagefind in Chromium, and prints Markdown tables. Exits with 1 if a target is missed.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

import { pagefind, portolan } from "./engines.js";
import { noteQueries, randomSource, symbolQueries } from "./queries.js";

const USAGE = `npm run bench:search -- SITES [--seed N] [--queries N] [--cold N] [--only SITE] [--alone] [--keys] [--misses]

SITES holds the projects changelogs and kubernetes. $PORTOLAN names the binary, and $CHROMIUM the browser.
--alone leaves out Pagefind, --keys measures only keystrokes, and --misses lists the queries that fail.`;

/** The most kB that a cold query may cost at the median, by site. */
const MOST_KILOBYTES = { changelogs: 65, kubernetes: 90 };
/** The least share of right first results, where it is not 97%. */
const LEAST_RIGHT = { "Three words": 90, "Name with a typo": 85 };
const MOST_MILLISECONDS = 20;
/** How many queries of each class are typed, key by key. */
const TYPED = 5;
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

const number = (given) => ({ type: "string", default: given });
const flag = { type: "boolean", default: false };
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: number("1"),
    queries: number("200"),
    cold: number("21"),
    only: { type: "string" },
    alone: flag,
    keys: flag,
    misses: flag,
  },
});
if (positionals.length !== 1) {
  console.error(USAGE);
  process.exit(2);
}

const binary = process.env.PORTOLAN ?? "target/release/portolan";
const run = (...args) => execFileSync(binary, args, { encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
const engines = options.alone ? [portolan] : [portolan, pagefind];
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
for (const site of options.only ? [options.only] : Object.keys(MOST_KILOBYTES)) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), "portolan-bench-"));
  try {
    await measure(site, folder);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
await browser.close();

async function measure(site, folder) {
  const project = path.join(positionals[0], site);
  run("build", project, "--out", folder);
  const exported = (what) =>
    run("export", what, project)
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const [random, count] = [randomSource(options.seed), Number(options.queries)];
  const symbols = exported("symbols");
  const classes = Object.entries({
    ...noteQueries(exported("releases"), symbols, random, count),
    ...symbolQueries(symbols, random, count),
  }).filter(([, queries]) => queries.length);

  const host = await serve(folder);
  const measured = [];
  for (const engine of engines) {
    engine.prepare(folder);
    const page = await browser.newPage();
    const rows = [];
    for (const [, queries] of options.keys ? [] : classes) {
      rows.push({
        kilobytes: await coldCost(engine, page, host, queries),
        right: await shareRight(engine, page, queries),
      });
    }
    await engine.open(page, host.root, "");
    measured.push({ rows, keys: await keystrokes(engine, page, classes) });
    await page.close();
  }
  host.close();
  report(site, classes, measured);
}

/** Serves a folder with no caching, and records the gzipped size of each file that is asked for. */
async function serve(folder) {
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

function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

async function coldCost(engine, page, host, queries) {
  const costs = [];
  for (const { text } of queries.slice(0, Number(options.cold))) {
    host.asked.clear();
    await engine.open(page, host.root, text);
    costs.push([...host.asked].reduce((sum, file) => sum + host.sizes.get(file), 0) / 1000);
  }
  return percentile(costs, 0.5);
}

async function shareRight(engine, page, queries) {
  if (!queries[0].right) return undefined;
  let count = 0;
  for (const { text, right } of queries) {
    const { url } = await page.evaluate(engine.ask, text);
    if (engine.isRight(url, right)) count++;
    else if (options.misses) console.error(`${engine.name}: ${text} gave ${url}, not ${[...right][0]}`);
  }
  return (100 * count) / queries.length;
}

/** The time of each key, when the same keys have been typed before. */
async function keystrokes(engine, page, classes) {
  const texts = classes.flatMap(([, queries]) => queries.slice(0, TYPED).map(({ text }) => text));
  const typed = texts.flatMap((text) => [...text].map((_, at) => text.slice(0, at + 1)));
  const times = [];
  for (const text of [...typed, ...typed]) times.push((await page.evaluate(engine.ask, text)).milliseconds);
  return times.slice(typed.length);
}

function report(site, classes, measured) {
  const line = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  const check = (holds, what) => {
    if (holds) return;
    console.error(`missed on ${site}: ${what}`);
    process.exitCode = 1;
  };
  console.log(`\n${site}, seed ${options.seed}\n`);
  const titles = ["right first", "kB"].flatMap((what) => engines.map(({ name }) => `${name}, ${what}`));
  if (!options.keys) {
    line("Query", "Count", ...titles);
    line("---", "--:", ...titles.map(() => "--:"));
  }
  measured[0].rows.forEach(({ right, kilobytes }, at) => {
    const [name, queries] = classes[at];
    const rows = measured.map((engine) => engine.rows[at]);
    const shares = rows.map((row) => (row.right === undefined ? "" : `${row.right.toFixed(1)}%`));
    line(name, queries.length, ...shares, ...rows.map((row) => row.kilobytes.toFixed(1)));
    check(right === undefined || right >= (LEAST_RIGHT[name] ?? 97), `${name}, right first`);
    check(kilobytes <= MOST_KILOBYTES[site], `${name}, bytes`);
  });
  console.log();
  measured.forEach(({ keys }, at) => {
    const [median, slow] = [0.5, 0.95].map((share) => percentile(keys, share).toFixed(1));
    console.log(`${engines[at].name}: ${keys.length} warm keystrokes, median ${median} ms, 95th percentile ${slow} ms`);
  });
  check(percentile(measured[0].keys, 0.95) <= MOST_MILLISECONDS, "keystrokes");
}
