// Measures the search beside Pagefind in Chromium, and prints Markdown tables. Exits with 1 if a target is missed.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { chromium } from "playwright-core";

import { pagefind, portolan } from "./engines.js";
import { check, coldCosts, line, percentile, serve } from "./measure.js";
import { noteQueries, randomSource, symbolQueries } from "./queries.js";
import { askQuestions, readQuestions, reportQuestions, sitesWithQuestions } from "./questions.js";

const USAGE = `npm run bench:search -- SITES... [--seed N] [--queries N] [--cold N] [--questions FOLDER] [--only SITE]
                                 [--alone] [--keys] [--misses]

SITES are folders of projects. Those named changelogs and kubernetes are asked for known items, and each that has a
file NAME.tsv in the folder of questions is asked those. $PORTOLAN names the binary, and $CHROMIUM the browser.
--alone leaves out Pagefind, --keys measures only keystrokes, and --misses lists the queries that fail.`;

/** The most kB that a cold query may cost at the median, by site. */
const MOST_KILOBYTES = { changelogs: 65, kubernetes: 90 };
/** The least share of right first results, where it is not 97%. */
const LEAST_RIGHT = { "Three words": 90, "Name with a typo": 85 };
const MOST_MILLISECONDS = 20;
/** How many queries of each class are typed, key by key. */
const TYPED = 5;

const number = (given) => ({ type: "string", default: given });
const flag = { type: "boolean", default: false };
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: number("1"),
    queries: number("200"),
    cold: number("21"),
    only: { type: "string" },
    questions: { type: "string", default: fileURLToPath(new URL("questions/held-back", import.meta.url)) },
    alone: flag,
    keys: flag,
    misses: flag,
  },
});
if (!positionals.length) {
  console.error(USAGE);
  process.exit(2);
}

const binary = process.env.PORTOLAN ?? "target/release/portolan";
const run = (...args) => execFileSync(binary, args, { encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
const engines = options.alone ? [portolan] : [portolan, pagefind];
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const sitesOf = (names) => names.filter((site) => (options.only ?? site) === site && projectOf(site));
const [named, asked] = [Object.keys(MOST_KILOBYTES), options.keys ? [] : sitesWithQuestions(options.questions)].map(
  sitesOf,
);
check(named.length + asked.length > 0, `no folder in ${positionals.join(" or ")} is one of the sites`);
for (const site of named) await withSite(site, (host) => measure(site, host));
const answers = [];
for (const site of asked) {
  const questions = readQuestions(options.questions, site);
  await withSite(site, async (host) => {
    const byEngine = [];
    for (const engine of engines) byEngine.push(await askQuestions(engine, browser, host, questions, options.misses));
    answers.push([site, byEngine]);
  });
}
if (answers.length) reportQuestions(engines, answers);
await browser.close();

function projectOf(site) {
  return positionals.map((folder) => path.join(folder, site)).find((project) => fs.existsSync(project));
}

/** Builds and serves a site for as long as `use` takes. */
async function withSite(site, use) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), "portolan-bench-"));
  const host = await serve(folder);
  try {
    run("build", projectOf(site), "--out", folder);
    for (const engine of engines) engine.prepare(folder);
    await use(host);
  } finally {
    host.close();
    fs.rmSync(folder, { recursive: true });
  }
}

async function measure(site, host) {
  const exported = (what) =>
    run("export", what, projectOf(site))
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const [random, count] = [randomSource(options.seed), Number(options.queries)];
  const symbols = exported("symbols");
  const classes = Object.entries({
    ...noteQueries(exported("releases"), symbols, random, count),
    ...symbolQueries(symbols, random, count),
  }).filter(([, queries]) => queries.length);

  const measured = [];
  for (const engine of engines) {
    const page = await browser.newPage();
    const rows = [];
    for (const [, queries] of options.keys ? [] : classes) {
      const cold = queries.slice(0, Number(options.cold)).map(({ text }) => text);
      rows.push({
        kilobytes: percentile(await coldCosts(engine, page, host, cold), 0.5),
        right: await shareRight(engine, page, queries),
      });
    }
    await engine.open(page, host.root, "");
    measured.push({ rows, keys: await keystrokes(engine, page, classes) });
    await page.close();
  }
  report(site, classes, measured);
}

async function shareRight(engine, page, queries) {
  if (!queries[0].right) return undefined;
  let count = 0;
  for (const { text, right } of queries) {
    const [url] = (await page.evaluate(engine.ask, text)).urls;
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
    check(right === undefined || right >= (LEAST_RIGHT[name] ?? 97), `${site}, ${name}, right first`);
    check(kilobytes <= MOST_KILOBYTES[site], `${site}, ${name}, bytes`);
  });
  console.log();
  measured.forEach(({ keys }, at) => {
    const [median, slow] = [0.5, 0.95].map((share) => percentile(keys, share).toFixed(1));
    console.log(`${engines[at].name}: ${keys.length} warm keystrokes, median ${median} ms, 95th percentile ${slow} ms`);
  });
  check(percentile(measured[0].keys, 0.95) <= MOST_MILLISECONDS, `${site}, keystrokes`);
}
