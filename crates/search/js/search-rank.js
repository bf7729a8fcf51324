// Scores each record for a query: by name, and by BM25, of which the indexer has graded each posting's share.

import { eachPosting } from "./search-files.js";
import { BEST_COMPLETION, OTHER_ENDING } from "./search-words.js";

/** @import { Query } from "./search-query.js" */
/** @import { Match } from "./search-words.js" */
/**
 * Each list has a number for each record.
 * @typedef {object} Scores
 * @property {Float32Array} byText
 * @property {Float32Array} byName
 * @property {Int32Array} held a bit for each word that it holds or lies within
 * @property {Int32Array} spelled a bit for each word that it holds just as it was typed
 * @property {Float32Array[]} withins for each word, how well the record lies within something so named
 */

/** Only a record whose name was asked for scores this much. */
export const BY_NAME = 30;
/** The score of an exact name, before its standing. */
export const EXACT = 100;
/** For a record that has each word just as it was typed, even those that weigh nothing. */
const EVERY_WORD_BONUS = 1.2;
/** A grade is one of four classes and a level within it. */
export const LEVELS = 8;
export const [TITLE, NAME] = [2 * LEVELS, 3 * LEVELS];
/** The worth of each grade: a part of a name, a word of the text, a word of the title, and the record's name. */
const WORTH = [0.6, 1.2, 2, 2.4].flatMap((least, rank) =>
  Array.from({ length: LEVELS }, (_, level) => least + (level / LEVELS) * (rank % 3 ? 0.9 : 0.45)),
);
/** @type {Record<string, number>} which kind comes first when several have the name asked for */
const STANDING = {
  resource: 9,
  release: 9,
  package: 8,
  type: 7,
  guide: 6,
  field: 5,
  function: 4,
  value: 3,
  section: 2,
};
/** @type {Record<string, number>} how much a match in the text counts */
const WEIGHT = { resource: 1.15, guide: 1.2, section: 1.1, function: 0.95, value: 0.9 };

/**
 * The best worth of any of the matches for each record, and the records that have any.
 * @param {Match[]} matches
 * @param {number} count
 * @param {(grade: number) => number} [worth]
 */
export function spread(matches, count, worth = (grade) => WORTH[grade]) {
  const values = new Float32Array(count);
  /** @type {number[]} */
  const holders = [];
  for (const { postings, quality } of matches) {
    eachPosting(postings, (record, grade) => {
      const value = quality * worth(grade);
      if (value && !values[record]) holders.push(record);
      if (value > values[record]) values[record] = value;
    });
  }
  return { values, holders };
}

/**
 * How much a word tells, if `holders` of `count` records have it.
 * @param {number} holders
 * @param {number} count
 */
export const rarity = (holders, count) => Math.log(1 + count / (1 + holders));

/** @type {(matches: Match[], isWithin?: boolean) => Match[]} */
export const only = (matches, isWithin = false) =>
  matches.filter(({ relation }) => (relation === "within") === isWithin);

/**
 * Lying within a whole name beats a part of one, and the top place of a fold beats the others.
 * @param {number} grade
 */
const worthWithin = (grade) => (grade < LEVELS ? 0.55 : 0.9) + (grade % LEVELS ? 0.1 : 0);

/**
 * @param {Query} query
 * @param {string[]} kinds the kind of each record
 * @returns {Scores}
 */
export function score(query, kinds) {
  const { words, tails, paths } = query;
  const count = kinds.length;
  const { sums, shares, held, spelled, withins, total, inText } = addWords(words, count);
  const everyWord = 2 ** words.length - 1;
  const byText = new Float32Array(count);
  for (const record of inText) {
    // What covers only a share of the query's weight loses that share twice.
    const covered = (sums[record] * shares[record]) / total ** 2;
    byText[record] = covered * (words.length > 1 && spelled[record] === everyWord ? EVERY_WORD_BONUS : 1);
  }

  const asOneName = words.length > 1 ? tails[0].filter(({ quality }) => quality >= OTHER_ENDING) : [];
  const { values: together, holders } = spread([...asOneName, ...only(paths)], count);
  for (const record of holders) byText[record] = Math.max(byText[record], together[record]) + together[record] / 3;
  for (const { postings } of asOneName) eachPosting(postings, (record) => (held[record] = everyWord));
  for (let record = 0; record < count; record++) if (byText[record]) byText[record] *= WEIGHT[kinds[record]] ?? 1;
  return { byText, byName: scoreNames(query, kinds, byText, withins), held, spelled, withins };
}

/**
 * Adds up for each record the worth of its words, and their shares of the `total` weight.
 * @param {Query["words"]} words
 * @param {number} count
 */
function addWords(words, count) {
  const [sums, shares] = [new Float32Array(count), new Float32Array(count)];
  const [held, spelled, isInText] = [new Int32Array(count), new Int32Array(count), new Uint8Array(count)];
  /** @type {number[]} the records that hold a word that weighs, and do not only lie within it */
  const inText = [];
  let total = 0;
  const withins = words.map(({ matches, weight }, word) => {
    const text = spread(only(matches), count);
    const within = spread(words.length > 1 ? only(matches, true) : [], count, worthWithin);
    const share = matches.length && weight * rarity(text.holders.length, count);
    total += share;
    for (const record of text.holders.concat(within.holders)) {
      if (held[record] & (1 << word)) continue;
      held[record] |= 1 << word;
      sums[record] += share * Math.max(text.values[record], 1.3 * within.values[record]);
      shares[record] += share;
      if (weight && text.values[record] && !isInText[record]++) inText.push(record);
    }
    for (const { postings } of matches.filter(({ quality, relation }) => quality === 1 && !relation)) {
      eachPosting(postings, (record) => (spelled[record] |= 1 << word));
    }
    return within.values;
  });
  return { sums, shares, held, spelled, withins, total, inText };
}

/**
 * The query is a record's name, or says where the record is and ends in its name.
 * @param {Query} query
 * @param {string[]} kinds
 * @param {Float32Array} byText
 * @param {Float32Array[]} withins
 */
function scoreNames({ words, tails }, kinds, byText, withins) {
  const scores = new Float32Array(kinds.length);
  const isCapitalised = /^\p{Lu}/u.test(words.at(-1)?.text ?? "");
  tails.forEach((matches, first) => {
    for (const { postings, quality } of matches) {
      eachPosting(postings, (record, grade) => {
        const kind = kinds[record];
        if (grade < NAME || kind === "subject") return;
        const fit = withins.slice(0, first).reduce((least, within) => Math.min(least, within[record]), 1);
        if (!fit) return;
        const standing = (kind === "type" && !isCapitalised ? 4 : (STANDING[kind] ?? 1)) + (grade - NAME) / LEVELS;
        // Headings such as "Example" are too many to be put before everything else.
        const alone = nameScore(kind === "section" ? Math.min(quality, 0.5) : quality, standing + 10 * (fit - 1));
        scores[record] = Math.max(scores[record], alone, byText[record] + 0.8 * quality * fit);
      });
    }
  });
  return scores;
}

/**
 * An exact name beats all else, and one with another ending beats any text. The start of a name competes with text.
 * @param {number} quality
 * @param {number} standing
 */
function nameScore(quality, standing) {
  if (quality === 1) return EXACT + standing;
  return quality >= OTHER_ENDING
    ? EXACT / 2 + standing
    : Math.min(quality, BEST_COMPLETION) * 9 - 1.6 + standing * 0.17;
}
