// Loads what hits show: the place that fits the query best, its excerpt, and what is folded into it.

import { cut, excerpt, marker } from "./search-excerpt.js";
import { loadPlaces, loadRecord } from "./search-files.js";
import { bitsOf } from "./search-hits.js";
import { BY_NAME } from "./search-rank.js";

/** @import { Mark, Marked } from "./search-excerpt.js" */
/** @import { Manifest, Place } from "./search-files.js" */
/** @import { Hit } from "./search-hits.js" */
/** @import { Query } from "./search-query.js" */
/** @import { Scores } from "./search-rank.js" */
/**
 * @typedef {object} Result
 * @property {string} kind
 * @property {URL} url
 * @property {Marked} title
 * @property {string} location
 * @property {Marked} excerpt
 * @property {string[]} lacks the words of the query that it does not hold, although the site has them
 * @property {number} otherCount how many other places are folded into it
 * @property {boolean} areOthersSections whether those are sections of its page, and not the same thing elsewhere
 * @property {() => Promise<{ url: URL, title: string, location: string }[]>} others loads them
 */

/** What a result gains by holding the query as it was typed: more for an identifier than for plain words. */
const [PHRASE_BONUS, IDENTIFIER_BONUS] = [0.5, 1.5];
const SYMBOLS = ["resource", "type", "field", "function", "value"];
/** How well a place shows a word of the query. */
const [IN_TEXT, IN_PART_OF_PATH, IN_PATH] = [1, 2, 3];

/**
 * @param {Manifest} manifest
 * @param {Query} query
 * @param {Scores} scores
 * @param {Hit[]} hits
 * @returns {Promise<Result[]>} the best first
 */
export async function loadResults(manifest, query, { withins, held }, hits) {
  const mark = marker(matchingTerms(query));
  const weighty = bitsOf(query, ({ weight }) => weight);
  const missable = bitsOf(query, ({ weight, matches }) => weight === 1 && matches.length);
  const bonus = literalBonus(query.text);
  const load = async (/** @type {Hit} */ hit) => {
    const { record, score } = hit;
    const wanted = query.words.map((_, at) =>
      held[record] & (1 << at) ? (withins[at][record] ? IN_PATH : IN_TEXT) : 0,
    );
    const { result, text } = await describe(manifest, hit, mark, wanted, weighty);
    const lacks = query.words.filter((_, at) => hit.lacks & missable & (1 << at)).map(({ text }) => text);
    return { result: { ...result, lacks }, score: score + (score < BY_NAME ? bonus(text) : 0) };
  };
  return (await Promise.all(hits.map(load))).sort((a, b) => b.score - a.score).map(({ result }) => result);
}

/**
 * The index holds neither positions nor joiners, so only a result's text tells whether it has the query as it was typed.
 * @param {string} query
 * @returns {(text: string) => number}
 */
function literalBonus(query) {
  const escaped = query.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const literal = new RegExp(`(?<![\\w@])${escaped}(?!\\w)`, "i");
  const bonus = /^\S+(\p{Lu}|[-_./]\w)\S*$/u.test(query) ? IDENTIFIER_BONUS : PHRASE_BONUS;
  return (text) => (literal.test(text) ? bonus : 0);
}

/** @param {Query} query */
function matchingTerms({ words, tails }) {
  /** @type {Map<string, number>} */
  const terms = new Map();
  /** @type {(term: string, bits: number) => unknown} */
  const add = (term, bits) => terms.set(term, (terms.get(term) ?? 0) | bits);
  words.forEach(({ matches, weight }, at) => {
    for (const { term, equivalents } of matches) {
      for (const form of equivalents ? equivalents.split(",") : [term]) add(form, 1 << at);
    }
    for (const { term } of weight || !at ? tails[at] : []) add(term, 2 ** words.length - 2 ** at);
  });
  return terms;
}

/**
 * @param {Manifest} manifest
 * @param {number} section
 */
async function linkTo(manifest, section) {
  const { top, detail } = await loadRecord(manifest, section);
  return { url: top.url, title: top.title, location: detail };
}

/**
 * Shows a record by its top place, unless the query asks for one of its others.
 * @param {Manifest} manifest
 * @param {Hit} hit
 * @param {(text: string) => Mark[]} mark
 * @param {number[]} wanted how well the best place may show each word
 * @param {number} weighty a bit for each word that is worth marking for the reader
 * @returns {Promise<{ result: Omit<Result, "lacks">, text: string }>} the result, and all the words of the place that it shows
 */
async function describe(manifest, { record, kind, sections }, mark, wanted, weighty) {
  const { top, detail, otherCount } = await loadRecord(manifest, record);
  /** @param {Place} place */
  const titleOf = ({ owner, anchor, title }) => {
    if (kind === "note") return `${owner} ${title}`;
    // A chart has neither an owner nor an anchor.
    return (SYMBOLS.includes(kind) && [owner, anchor].filter(Boolean).join(".")) || title;
  };
  /** @type {Map<string, { text: string, marks: Mark[] }>} */
  const texts = new Map();
  /** @param {Place} place */
  const textOf = ({ text: raw }) => {
    const known = texts.get(raw);
    if (known) return known;
    const text = raw.replace(/\s+/g, " ").trim();
    const marked = { text, marks: mark(text) };
    texts.set(raw, marked);
    return marked;
  };
  /** @param {Place} place */
  const shortfall = (place) => {
    const path = mark(`${titleOf(place)} ${place.location}`);
    return wanted.reduce((sum, best, word) => {
      const has = (/** @type {Mark} */ { words }) => words & (1 << word);
      const inPath = Math.max(0, ...path.filter(has).map(({ isWhole }) => (isWhole ? IN_PATH : IN_PART_OF_PATH)));
      return sum + Math.max(0, best - (inPath || (textOf(place).marks.some(has) ? IN_TEXT : 0)));
    }, 0);
  };

  const places = () => loadPlaces(manifest, record, top);
  let [shown, shownAt, least] = [top, 0, otherCount ? shortfall(top) : 0];
  for (const [at, place] of least ? (await places()).entries() : []) {
    const lack = least && shortfall(place);
    if (lack < least) [shown, shownAt, least] = [place, at, lack];
  }
  const { text, marks } = textOf(shown);
  const isWeighty = (/** @type {Mark} */ { words }) => words & weighty;
  // A guide's location ends in its own title.
  const location = kind === "guide" ? shown.location.slice(0, -top.title.length).replace(/ › $/, "") : shown.location;
  const result = {
    kind,
    url: shown.url,
    title: cut(titleOf(shown), mark(titleOf(shown)).filter(isWeighty)),
    location: [location, detail].filter(Boolean).join(kind === "section" ? " › " : " · "),
    excerpt: excerpt(text, marks.filter(isWeighty)),
    otherCount: otherCount || sections.length,
    areOthersSections: !otherCount,
    others: async () =>
      otherCount
        ? (await places()).flatMap((place, at) => (at === shownAt ? [] : [{ ...place, title: titleOf(place) }]))
        : Promise.all(sections.map((section) => linkTo(manifest, section))),
  };
  return { result, text: `${titleOf(shown)} ${text}` };
}
