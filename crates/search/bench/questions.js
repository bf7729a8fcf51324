// The class of questions in a reader's words. A line of a site's file is a question, a tab, and the pages that answer it.

import fs from "node:fs";
import path from "node:path";

import { check, coldCosts, line, percentile } from "./measure.js";

/** A question is answered if a right page is among this many results. */
const FIRST = 3;
const LEAST_RIGHT = 90;
/** At the median, on each site. */
const MOST_KILOBYTES = 100;

/** @typedef {{ isRight: boolean, isEmpty: boolean, kilobytes: number }} Outcome */

export function sitesWithQuestions(folder) {
  return fs.readdirSync(folder).flatMap((name) => (name.endsWith(".tsv") ? [path.basename(name, ".tsv")] : []));
}

export function readQuestions(folder, site) {
  const lines = fs.readFileSync(path.join(folder, `${site}.tsv`), "utf8").split(/\r?\n/);
  const rows = lines.filter(Boolean).map((row) => row.split("\t"));
  return rows.map(([text, pages]) => ({ text, pages: pages.split(" ") }));
}

/** @returns {Promise<Outcome[]>} */
export async function askQuestions(engine, browser, host, questions, listsMisses) {
  const page = await browser.newPage();
  const outcomes = [];
  for (const { text, pages } of questions) {
    const [kilobytes] = await coldCosts(engine, page, host, [text]);
    const first = (await page.evaluate(engine.ask, text)).urls.slice(0, FIRST);
    const isRight = first.some((url) => pages.includes(url.split("#")[0]));
    if (!isRight && listsMisses) console.error(`${engine.name}: ${text} gave ${first.join(" ")}, not ${pages[0]}`);
    outcomes.push({ isRight, isEmpty: !first.length, kilobytes });
  }
  await page.close();
  return outcomes;
}

/** @param {[site: string, byEngine: Outcome[][]][]} answers */
export function reportQuestions(engines, answers) {
  const count = (outcomes, key) => outcomes.filter((outcome) => outcome[key]).length;
  const cost = (outcomes, share) =>
    percentile(
      outcomes.map(({ kilobytes }) => kilobytes),
      share,
    );
  const columns = {
    right: (outcomes) => count(outcomes, "isRight"),
    "nothing found": (outcomes) => count(outcomes, "isEmpty"),
    kB: (outcomes) => cost(outcomes, 0.5).toFixed(1),
  };
  const all = engines.map((_, at) => answers.flatMap(([, byEngine]) => byEngine[at]));
  const titles = Object.keys(columns).flatMap((what) => engines.map(({ name }) => `${name}, ${what}`));
  console.log("\nQuestions\n");
  line("Site", "Count", ...titles);
  line("---", "--:", ...titles.map(() => "--:"));
  for (const [site, byEngine] of [...answers, ["All", all]]) {
    line(site, byEngine[0].length, ...Object.values(columns).flatMap((column) => byEngine.map(column)));
    check(cost(byEngine[0], 0.5) <= MOST_KILOBYTES, `${site}, questions, bytes`);
  }
  const [ours] = all;
  console.log(
    `\n${engines[0].name}: 95th percentile ${cost(ours, 0.95).toFixed(1)} kB, most ${cost(ours, 1).toFixed(1)} kB`,
  );
  check(100 * count(ours, "isRight") >= LEAST_RIGHT * ours.length, "questions, right among the first three");
  check(count(ours, "isEmpty") === 0, "questions, nothing found");
}
