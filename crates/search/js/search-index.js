// Answers a query, and loads only the files of the index that it needs.

import { cut, excerpt, marker } from "./search-excerpt.js";
import { loadManifest, loadPlaces, loadRecord } from "./search-files.js";
import { BY_NAME, score } from "./search-rank.js";
import { exactName, fold, names, tokens } from "./search-tokens.js";
import { correct, matchName, matchTerm } from "./search-words.js";

/** @import { Mark, Marked } from "./search-excerpt.js" */
/** @import { Manifest, Place } from "./search-files.js" */
/** @import { Query } from "./search-rank.js" */
/** @import { Name } from "./search-tokens.js" */
/**
 * @typedef {object} Result
 * @property {string} kind
 * @property {URL} url
 * @property {Marked} title
 * @property {string} location
 * @property {Marked} excerpt
 * @property {number} otherCount how many other places are folded into it
 * @property {() => Promise<{ url: URL, title: string, location: string }[]>} others loads them
 */
/**
 * @typedef {object} Answer
 * @property {string | undefined} correction the query that was answered, if the one given has a word that is absent
 * @property {{ record: number, kind: string, score: number }[]} hits the best first
 * @property {(hits: Answer["hits"]) => Promise<Result[]>} show loads some of the hits
 */

/** Marks have a bit for each word. */
const MOST_WORDS = 31;
const LONGEST_QUERY = 1000;
const SHORTEST_PREFIX = 3;
const MOST_TAILS = 3;
/** What a result gains by holding the query as it was typed: more for an identifier than for plain words. */
const [PHRASE_BONUS, IDENTIFIER_BONUS] = [0.5, 1.5];
const SYMBOLS = ["resource", "type", "field", "function", "value"];

/** @type {WeakMap<Manifest, string[]>} */
const kindsOfRecords = new WeakMap();

/**
 * @param {string} given
 * @returns {Promise<Answer>} rejects if a file of the index does not load
 */
export async function search(given) {
  const manifest = await loadManifest();
  const text = fold(given.slice(0, LONGEST_QUERY)).replace(/(?<!\S)[–—](?=\p{L})/gu, "--");
  const answer = await ask(manifest, text);
  if (answer.hits.length) return answer;

  const last = wordsOf(text).at(-1);
  if (last && !completes(last)) {
    const completed = await ask(manifest, text, true);
    if (completed.hits.length) return completed;
  }
  const mended = await Promise.all(answer.absent.map((word) => mend(manifest, word)));
  if (!mended.length || mended.includes(undefined)) return answer;
  const correction = answer.absent.reduceRight(
    (query, { start, end }, at) => query.slice(0, start) + mended[at] + query.slice(end),
    text,
  );
  const corrected = await ask(manifest, correction);
  return corrected.hits.length ? { ...corrected, correction } : answer;
}

/** @param {string} text */
function wordsOf(text) {
  // The last character of a run of pairs is in the pair before it.
  const words = names(text).filter((name, at, all) => !(name.isPair && all[at - 1]?.end === name.end));
  return words.slice(0, MOST_WORDS);
}

/**
 * A short word starts so many others that it is completed only when nothing else is found.
 * @param {Name} word
 */
function completes({ term, sigil, isPair }) {
  return isPair || term.length - sigil.length >= SHORTEST_PREFIX;
}

/**
 * What to ask for in place of an absent word: the word without its typo, or else the words that it joins.
 * @param {Manifest} manifest
 * @param {Name} word
 */
async function mend(manifest, word) {
  const { parts, sigil, term } = word;
  const isJoined = !sigil && !/\d/.test(term) && parts.some((part, at) => at && part.start > parts[at - 1].end);
  return (await correct(manifest, word)) ?? (isJoined ? parts.map((part) => part.term).join(" ") : undefined);
}

/**
 * @param {Manifest} manifest
 * @param {string} text
 * @param {boolean} [completesLast]
 * @returns {Promise<Answer & { absent: Name[] }>}
 */
async function ask(manifest, text, completesLast = false) {
  const words = wordsOf(text);
  const last = words.length - 1;
  const matching = words.map((word, at) =>
    matchName(manifest, word, completes(word) || (completesLast && at === last)),
  );
  const tails = words.map(async ({ start, sigil }, at) => {
    // A flag is never the name of a symbol.
    if (at === last) return (await matching[at]).filter(({ term }) => term.startsWith(sigil));
    return at === 0 || at > last - MOST_TAILS ? matchTerm(manifest, exactName(text.slice(start)), true) : [];
  });
  const paths = tokens(text).flatMap(({ role, term }) => (role === "path" ? [matchTerm(manifest, term, false)] : []));
  const found = await Promise.all([Promise.all(matching), Promise.all(tails), Promise.all(paths)]);
  const isCapitalised = /^\p{Lu}/u.test(text.slice(words[last]?.start));
  const query = { words: found[0], tails: found[1], paths: found[2].flat(), isCapitalised };

  const kinds = kindsOfRecords.get(manifest) ?? manifest.kinds.flatMap(([kind, count]) => Array(count).fill(kind));
  kindsOfRecords.set(manifest, kinds);
  const { scores, withins } = score(query, kinds);
  /** @type {Answer["hits"]} */
  const hits = [];
  scores.forEach((score, record) => score > 0 && hits.push({ record, kind: kinds[record], score }));
  hits.sort((a, b) => b.score - a.score);

  const mark = marker(matchingTerms(query));
  const bonus = literalBonus(text.trim());
  /** @type {Answer["show"]} */
  const show = async (some) => {
    const load = async (/** @type {Answer["hits"][0]} */ { record, kind, score }) => {
      const wanted = withins.map((within) => (within[record] ? IN_PATH : IN_TEXT));
      const { result, text } = await describe(manifest, record, kind, mark, wanted);
      return { result, score: score + (score < BY_NAME ? bonus(text) : 0) };
    };
    return (await Promise.all(some.map(load))).sort((a, b) => b.score - a.score).map(({ result }) => result);
  };
  return { correction: undefined, hits, show, absent: words.filter((_, at) => !query.words[at].length) };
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
  words.forEach((matches, at) => {
    for (const { term } of matches) terms.set(term, (terms.get(term) ?? 0) | (1 << at));
    for (const { term } of tails[at]) terms.set(term, (terms.get(term) ?? 0) | (2 ** words.length - 2 ** at));
  });
  return terms;
}

/** How well a place shows a word of the query. */
const [IN_TEXT, IN_PART_OF_PATH, IN_PATH] = [1, 2, 3];

/**
 * Shows a record by its top place, unless the query asks for one of its others.
 * @param {Manifest} manifest
 * @param {number} record
 * @param {string} kind
 * @param {(text: string) => Mark[]} mark
 * @param {number[]} wanted how well the best place may show each word
 * @returns {Promise<{ result: Result, text: string }>} the result, and all the words of the place that it shows
 */
async function describe(manifest, record, kind, mark, wanted) {
  const { top, title, detail, otherCount } = await loadRecord(manifest, record);
  /** @param {Place} place */
  const titleOf = ({ owner, anchor }) =>
    SYMBOLS.includes(kind) ? [owner, anchor].filter(Boolean).join(".") : kind === "note" ? `${owner} ${title}` : title;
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
  // A guide's location ends in its own title.
  const location = kind === "guide" ? shown.location.slice(0, -title.length).replace(/ › $/, "") : shown.location;
  const result = {
    kind,
    url: shown.url,
    title: cut(titleOf(shown), mark(titleOf(shown))),
    location: [location, detail].filter(Boolean).join(kind === "section" ? " › " : " · "),
    excerpt: excerpt(text, marks),
    otherCount,
    others: async () =>
      (await places()).flatMap((place, at) => (at === shownAt ? [] : [{ ...place, title: titleOf(place) }])),
  };
  return { result, text: `${titleOf(shown)} ${text}` };
}
