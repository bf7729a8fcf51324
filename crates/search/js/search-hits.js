// Makes one list of the scores of records and of guides: which are results, in what order, and which fold into one.

import { bitCount } from "./search-excerpt.js";
import { BY_NAME, EXACT } from "./search-rank.js";
import { scoreSubjects } from "./search-subjects.js";

/** @import { Manifest } from "./search-files.js" */
/** @import { Query } from "./search-query.js" */
/** @import { Scores } from "./search-rank.js" */
/**
 * @typedef {object} Layout
 * @property {string[]} kinds the kind of each record
 * @property {{ first: number, end: number, prominence: number }[]} pages the records of each package and each guide
 */
/**
 * @typedef {object} Hit
 * @property {number} record
 * @property {string} kind
 * @property {number} score
 * @property {number} lacks a bit for each word that weighs, and that the record, or all of its guide, does not hold
 * @property {number[]} sections the other records of its page that match, the best first
 */

/** Puts a guide's score on the scale of the records', where a word in a text is worth about 1.7. */
const GUIDE_SCALE = 8;
/** A hit that lacks a word is listed if it is among the first few, or has this share of the best score or of a good one. */
const [ALWAYS_LISTED, LEAST_SHARE, GOOD_SCORE] = [5, 0.45, 5];
/** The same for a further section of a page. */
const [LEAST_SECTION_SHARE, GOOD_SECTION_SCORE] = [0.5, 3];
/** How many guides on a subject come before the symbols that have its name. */
const LEADING_GUIDES = 3;
/** A query with no capital after its first letter, and none of the marks of a name. */
const PLAIN_WORDS = /^\p{Lu}?[^\p{Lu}#./@_]+$/u;

/** @type {WeakMap<Manifest, Layout>} */
const layouts = new WeakMap();

/** @param {Manifest} manifest */
export function layoutOf(manifest) {
  const known = layouts.get(manifest);
  if (known) return known;
  /** @type {Layout} */
  const { kinds, pages } = { kinds: [], pages: [] };
  let guides = 0;
  for (const kind of manifest.kinds.flatMap(([kind, count]) => Array(count).fill(kind))) {
    const first = kinds.length;
    if (kind === "guide") kinds.push("subject");
    kinds.push(kind);
    if (kind !== "guide" && kind !== "package") continue;
    for (let left = manifest.sections[pages.length]; left > 0; left--) kinds.push("section");
    pages.push({ first, end: kinds.length, prominence: kind === "guide" ? manifest.prominence[guides++] : 0 });
  }
  layouts.set(manifest, { kinds, pages });
  return { kinds, pages };
}

/**
 * A bit for each word that passes `test`.
 * @param {Query} query
 * @param {(word: Query["words"][0]) => unknown} test
 */
export const bitsOf = ({ words }, test) => words.reduce((bits, word, at) => (test(word) ? bits | (1 << at) : bits), 0);

/**
 * @param {Query} query
 * @param {Layout} layout
 * @param {Scores} scores
 * @returns {Hit[]} the best first
 */
export function hitsOf(query, layout, { byText, byName, held }) {
  const { kinds, pages } = layout;
  const weighty = bitsOf(query, (word) => word.weight);
  const quoted = bitsOf(query, (word) => word.isQuoted);
  const scoreOf = (/** @type {number} */ record) =>
    quoted & ~held[record] ? 0 : Math.max(byText[record], byName[record]);
  /** @type {(record: number, sections?: number[]) => Hit} */
  const hit = (record, sections = []) => {
    const lacks = byName[record] ? 0 : weighty & ~held[record];
    return { record, kind: kinds[record], score: scoreOf(record), lacks, sections };
  };

  /** @type {Hit[][]} */
  const [others, guides, titled] = [[], [], []];
  const firstOfPages = pages[0]?.first ?? kinds.length;
  for (let record = 0; record < firstOfPages; record++) {
    if ((byText[record] || byName[record]) && scoreOf(record)) others.push(hit(record));
  }
  const subjects = scoreSubjects(query, layout);
  // The words of a question may lie all over a guide, while the parts of a path mean nothing apart.
  const isPath = !query.isProse && query.words.length > 1;
  for (const { first, end } of pages) {
    const isGuide = kinds[first] === "subject";
    const [top, about] = [isGuide ? first + 1 : first, subjects.scores[first]];
    const lacked = (/** @type {number} */ record) => weighty & ~(held[record] | subjects.titleWords[first]);
    const records = bestSections(top, end, scoreOf, (record) => (quoted ? 0 : bitCount(lacked(record))));
    if (!isGuide && records.length) others.push(hit(records[0], records.slice(1)));
    if (!isGuide || (!records.length && (quoted || !about))) continue;

    // A guide whose title says it all is read from its start. So is one that only the links to it match.
    const isFromTop = !records.length || (subjects.titled[first] > 0.99 && records.includes(top));
    const shown = isFromTop ? top : records[0];
    const guide = hit(
      shown,
      records.filter((record) => record !== shown),
    );
    const bySection = query.isProse && guide.score < BY_NAME ? 0 : guide.score + about / 4;
    guide.score = Math.max(bySection, isPath ? 0 : GUIDE_SCALE * about);
    if (!isPath) guide.lacks &= ~held[first];
    if (subjects.titled[first] >= 0.5 && !guide.lacks) titled.push(guide);
    if (guide.score) guides.push(guide);
  }
  if (PLAIN_WORDS.test(query.text)) lead(guides, others, titled);
  return withoutWeak(query, guides, others);
}

/** @type {(a: Hit, b: Hit) => number} */
export const bestFirst = (a, b) => b.score - a.score;
/** @type {(hits: Hit[]) => number} */
const bestScore = (hits) => hits.reduce((most, { score }) => Math.max(most, score), 0);

/**
 * The records of a page that match: first those that lack the fewest words, then by score. Weak ones are left out.
 * @param {number} first
 * @param {number} end
 * @param {(record: number) => number} scoreOf
 * @param {(record: number) => number} lackOf how many words neither a record nor its page's title holds
 */
function bestSections(first, end, scoreOf, lackOf) {
  /** @type {number[]} */
  const records = [];
  for (let record = first; record < end; record++) if (scoreOf(record)) records.push(record);
  records.sort((a, b) => lackOf(a) - lackOf(b) || scoreOf(b) - scoreOf(a));
  const least = LEAST_SECTION_SHARE * Math.min(scoreOf(records[0] ?? first), GOOD_SECTION_SCORE);
  return records.filter((record) => scoreOf(record) >= least || !lackOf(record));
}

/**
 * Plain words may ask for a subject even if many symbols have that name. So the best guides, as long as their titles
 * agree, yield only to the first exact name.
 * @param {Hit[]} guides
 * @param {Hit[]} others
 * @param {Hit[]} titled
 */
function lead(guides, others, titled) {
  const ceiling = bestScore(others);
  if (ceiling < BY_NAME) return;
  for (const [at, guide] of guides.sort(bestFirst).slice(0, LEADING_GUIDES).entries()) {
    if (!titled.includes(guide)) break;
    guide.score = Math.max(guide.score, (ceiling < EXACT ? EXACT : ceiling) - (at + 1) / 100);
  }
}

/**
 * Orders the hits, and leaves out those that lack a word where they would be noise.
 * @param {Query} query
 * @param {Hit[]} guides
 * @param {Hit[]} others
 */
function withoutWeak({ isProse, words }, guides, others) {
  const isWhole = (/** @type {Hit} */ hit) => !hit.lacks;
  const all = [...guides, ...others];
  if (!isProse && all.some(isWhole)) return all.filter(isWhole).sort(bestFirst);
  // A few words that a note or a symbol holds are a search for that one. A sentence is not.
  const kept = words.length <= 3 && others.some(isWhole) ? [...guides, ...others.filter(isWhole)] : all;
  const least = LEAST_SHARE * Math.min(bestScore(kept), GOOD_SCORE);
  return kept.sort(bestFirst).filter((hit, at) => at < ALWAYS_LISTED || isWhole(hit) || hit.score >= least);
}
