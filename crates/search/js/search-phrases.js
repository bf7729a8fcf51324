// Finds words in their order. The index holds no positions, so only a record's text tells whether it has a phrase.

import { loadRecord } from "./search-files.js";
import { bestFirst, bitsOf, layoutOf } from "./search-hits.js";
import { phrasePattern } from "./search-query.js";
import { fold } from "./search-tokens.js";

/** @import { Manifest } from "./search-files.js" */
/** @import { Hit } from "./search-hits.js" */
/** @import { Query } from "./search-query.js" */

/** How many texts are read at once in search of a phrase. */
const TEXTS_AT_ONCE = 12;
/** Words that no more sections than this hold, or no more notes and symbols, may be copied from one of them. */
const MOST_SOURCES = 4;
/** The least score of such a source, which a guide beats only if it is about those words; and the least of the rest. */
const [SOURCE_SCORE, LEAST_BESIDE_SOURCE] = [7, 3.2];

/**
 * @param {Manifest} manifest
 * @param {number} record
 * @param {RegExp[]} phrases
 */
async function holds(manifest, record, phrases) {
  const { top } = await loadRecord(manifest, record);
  return phrases.every((phrase) => phrase.test(fold(top.title)) || phrase.test(fold(top.text)));
}

/**
 * Keeps the hits, and the sections of each, that hold all of `phrases`.
 * @param {Manifest} manifest
 * @param {RegExp[]} phrases
 * @param {Hit[]} candidates
 * @param {(hits: Hit[]) => boolean} isEnough
 */
export async function withPhrases(manifest, phrases, candidates, isEnough) {
  const { kinds } = layoutOf(manifest);
  const confirm = async (/** @type {Hit} */ hit) => {
    const records = [hit.record, ...hit.sections];
    const verdicts = await Promise.all(records.map((record) => holds(manifest, record, phrases)));
    const [record, ...sections] = records.filter((_, at) => verdicts[at]);
    return record === undefined ? [] : [{ ...hit, record, kind: kinds[record], sections }];
  };
  const hits = [];
  let next = 0;
  while (next < candidates.length && !isEnough(hits)) {
    hits.push(...(await Promise.all(candidates.slice(next, (next += TEXTS_AT_ONCE)).map(confirm))).flat());
  }
  return { hits, mayHaveMore: next < candidates.length };
}

/**
 * Three words or more that few texts have, and one has just so, were probably copied from it, as an error message is.
 * Only the guide on their subject then comes before it, and weak hits are left out.
 * @param {Manifest} manifest
 * @param {Query} query
 * @param {Int32Array} spelled
 * @param {Hit[]} hits
 */
export async function withSourceFirst(manifest, query, spelled, hits) {
  if (query.words.length < 3 || !query.isProse) return hits;
  const all = bitsOf(query, ({ weight }) => weight || query.isShort);
  const holders = hits.flatMap((hit) => {
    const [record, ...sections] = [hit.record, ...hit.sections].filter((record) => !(all & ~spelled[record]));
    return record === undefined ? [] : [{ ...hit, record, sections }];
  });
  const few = (/** @type {Hit[]} */ some) =>
    some.flatMap(({ record, sections }) => [record, ...sections]).length > MOST_SOURCES ? [] : some;
  const candidates = [...few(holders.filter(isOfGuide)), ...few(holders.filter((hit) => !isOfGuide(hit)))];
  if (!candidates.length) return hits;
  const { hits: found } = await withPhrases(manifest, [phrasePattern(query.text)], candidates, () => false);
  if (!found.length) return hits;

  const sources = found.map((hit) => ({ ...hit, score: Math.max(hit.score, SOURCE_SCORE + hit.score / 10) }));
  const isSource = (/** @type {Hit} */ hit) =>
    sources.some(({ record }) => record === hit.record || hit.sections.includes(record));
  const rest = hits.filter((hit) => hit.score >= LEAST_BESIDE_SOURCE && !isSource(hit));
  return [...sources, ...rest].sort(bestFirst);
}

/** @param {Hit} hit */
const isOfGuide = ({ kind }) => kind === "guide" || kind === "section";
