// Answers a query, and loads only the files of the index that it needs.

import { loadManifest } from "./search-files.js";
import { bitsOf, hitsOf, layoutOf } from "./search-hits.js";
import { withPhrases, withSourceFirst } from "./search-phrases.js";
import { mayBeStart, read, tidy } from "./search-query.js";
import { score } from "./search-rank.js";
import { loadResults } from "./search-results.js";
import { correct } from "./search-words.js";

/** @import { Manifest } from "./search-files.js" */
/** @import { Hit } from "./search-hits.js" */
/** @import { Query, Word } from "./search-query.js" */
/** @import { Result } from "./search-results.js" */
/**
 * @typedef {object} Answer
 * @property {string | undefined} correction the query that was answered, if the one given has a typo
 * @property {string[]} absent the words that the site does not have
 * @property {boolean} hasPhrase
 * @property {Hit[]} hits the best first
 * @property {boolean} mayHaveMore whether the search for a phrase stopped because it had enough
 * @property {(hits: Hit[]) => Promise<Result[]>} show loads some of the hits
 */
/** @typedef {Awaited<ReturnType<typeof ask>>} Attempt */

/** A shorter word that the site lacks is often one letter from another by chance: "night" and "right". */
const SHORTEST_SURE_TYPO = 7;

/**
 * @param {string} given
 * @param {(hits: Hit[]) => boolean} [isEnough] when the search for a phrase may stop
 * @returns {Promise<Answer>} rejects if a file of the index does not load
 */
export async function search(given, isEnough = () => false) {
  const manifest = await loadManifest();
  const { query, scores, hits, correction } = await mended(manifest, await ask(manifest, tidy(given)));
  const hasPhrase = query.phrases.length > 0;
  const found = hasPhrase
    ? await withPhrases(manifest, query.phrases, hits, isEnough)
    : { hits: await withSourceFirst(manifest, query, scores.spelled, hits), mayHaveMore: false };
  const absent = absentWords(query).map(({ text }) => text);
  return { ...found, correction, absent, hasPhrase, show: (some) => loadResults(manifest, query, scores, some) };
}

/**
 * @param {Manifest} manifest
 * @param {string} text
 * @param {boolean} [completesLast]
 */
async function ask(manifest, text, completesLast) {
  const [query, layout] = [await read(manifest, text, completesLast), layoutOf(manifest)];
  const scores = score(query, layout.kinds);
  return { query, scores, hits: hitsOf(query, layout, scores) };
}

/** @param {Query} query */
const absentWords = ({ words }) => words.filter(({ weight, matches }) => weight && !matches.length);
/** @param {Attempt} attempt */
const isAnswered = ({ hits }) => hits.some(({ lacks }) => !lacks);

/**
 * Asks again if nothing holds every word: with a short last word completed, and then with absent words mended.
 * @param {Manifest} manifest
 * @param {Attempt} first
 * @returns {Promise<Attempt & { correction?: string }>}
 */
async function mended(manifest, first) {
  const { text, words } = first.query;
  if (isAnswered(first) || !words.length) return first;
  if (!mayBeStart(words[words.length - 1])) {
    const completed = await ask(manifest, text, true);
    if (isAnswered(completed)) return completed;
  }

  const absent = absentWords(first.query).filter(({ isQuoted }) => !isQuoted);
  const corrections = await Promise.all(absent.map((word) => correct(manifest, word)));
  /** @type {(isTaken: (word: Word) => boolean) => Promise<Attempt & { correction?: string }>} */
  const retry = async (isTaken) => {
    const taken = absent.map((word, at) => (isTaken(word) ? corrections[at] : undefined));
    const other = absent.reduceRight(
      (query, word, at) => query.slice(0, word.start) + (taken[at] ?? apart(word)) + query.slice(word.end),
      text,
    );
    if (other === text) return first;
    return { ...(await ask(manifest, other)), correction: taken.some(Boolean) ? other : undefined };
  };
  const bold = await retry(() => true);
  const weighty = bitsOf(bold.query, ({ weight }) => weight);
  if (bold.hits.some(({ record }) => !(weighty & ~bold.scores.held[record]))) return bold;
  return retry(({ term }) => term.length >= SHORTEST_SURE_TYPO);
}

/**
 * The words that a hyphen or an underscore joins, with spaces between them. A flag or an id stays as it is.
 * @param {Word} word
 */
function apart({ text, sigil }) {
  return sigil || /\d{2}/.test(text) ? text : text.replace(/[-_]+/g, " ");
}
