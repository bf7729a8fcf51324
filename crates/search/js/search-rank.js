// Scores the records for a query: exact names first, then BM25, of which the indexer has graded each posting's share.

import { eachPosting } from "./search-files.js";
import { OTHER_ENDING } from "./search-words.js";

/** @import { Match } from "./search-words.js" */
/**
 * @typedef {object} Query
 * @property {Match[][]} words the matches of each word
 * @property {Match[][]} tails for some words, the matches of the query from that word on, taken as one name
 * @property {Match[]} paths the matches of its dotted paths
 * @property {boolean} isCapitalised whether its last word starts with a capital, as a type's name does
 */

/** Only a record whose name was asked for scores this much. */
export const BY_NAME = 30;
const LEVELS = 8;
const NAME = 3 * LEVELS;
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
const WEIGHT = { resource: 1.15, guide: 1.3, section: 1.1, function: 0.95, value: 0.9 };

/**
 * The best worth of any of the matches, for each record.
 * @param {Match[]} matches
 * @param {number} count
 * @param {(grade: number) => number} [worth]
 */
function spread(matches, count, worth = (grade) => WORTH[grade]) {
  const values = new Float32Array(count);
  for (const { postings, quality } of matches) {
    eachPosting(postings, (record, grade) => (values[record] = Math.max(values[record], quality * worth(grade))));
  }
  return values;
}

/**
 * Lying within a whole name beats a part of one, and the top place of a fold beats the others.
 * @param {number} grade
 */
const worthWithin = (grade) => (grade < LEVELS ? 0.55 : 0.9) + (grade % LEVELS ? 0.1 : 0);

/**
 * @param {Query} query
 * @param {string[]} kinds the kind of each record
 * @returns the score of each record, which is 0 if it does not match, and for each word what lies within it
 */
export function score({ words, tails, paths, isCapitalised }, kinds) {
  const count = kinds.length;
  /** @type {(matches: Match[], isWithin: boolean) => Match[]} */
  const only = (matches, isWithin) => matches.filter((match) => match.isWithin === isWithin);
  const texts = words.map((matches) => spread(only(matches, false), count));
  const withins = words.map((matches) => spread(words.length > 1 ? only(matches, true) : [], count, worthWithin));
  const rarities = texts.map((values) =>
    Math.log(1 + count / (1 + values.reduce((sum, value) => sum + +(value > 0), 0))),
  );
  const totalRarity = rarities.reduce((sum, rarity) => sum + rarity, 0);
  const asOneName = words.length > 1 ? only(tails[0], false).filter(({ quality }) => quality >= OTHER_ENDING) : [];
  const together = spread([...asOneName, ...only(paths, false)], count);

  const scores = new Float32Array(count);
  for (let record = 0; record < count; record++) {
    let [sum, isInText, word] = [0, false, 0];
    for (; word < words.length && (texts[word][record] || withins[word][record]); word++) {
      sum += rarities[word] * Math.max(texts[word][record], 1.3 * withins[word][record]);
      isInText ||= texts[word][record] > 0;
    }
    const apart = word === words.length && isInText ? sum / totalRarity : 0;
    if (apart || together[record]) {
      scores[record] = (Math.max(apart, together[record]) + together[record] / 3) * (WEIGHT[kinds[record]] ?? 1);
    }
  }

  // The query is a record's name, or says where the record is and ends in its name.
  const textScores = scores.slice();
  tails.forEach((matches, first) => {
    for (const { postings, quality } of only(matches, false)) {
      eachPosting(postings, (record, grade) => {
        if (grade < NAME) return;
        const fit = withins.slice(0, first).reduce((least, within) => Math.min(least, within[record]), 1);
        const kind = kinds[record];
        const standing = (kind === "type" && !isCapitalised ? 4 : (STANDING[kind] ?? 1)) + (grade - NAME) / LEVELS;
        if (!fit) return;
        // Headings such as "Example" are too many to be put before everything else.
        const alone = nameScore(kind === "section" ? Math.min(quality, 0.5) : quality, standing + 10 * (fit - 1));
        scores[record] = Math.max(scores[record], alone, textScores[record] + 0.8 * quality * fit);
      });
    }
  });
  return { scores, withins };
}

/**
 * An exact name beats all else, and one with another ending beats any text. The start of a name competes with text.
 * @param {number} quality
 * @param {number} standing
 */
function nameScore(quality, standing) {
  if (quality === 1) return 100 + standing;
  return quality >= OTHER_ENDING ? 50 + standing : quality * 9 - 1.6 + standing * 0.17;
}
