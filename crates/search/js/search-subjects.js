// Scores how far each guide, as a whole, is about what a query asks.

import { eachPosting } from "./search-files.js";
import { LEVELS, NAME, TITLE, only, rarity, spread } from "./search-rank.js";
import { RELATED } from "./search-words.js";

/** @import { Layout } from "./search-hits.js" */
/** @import { Query, Word } from "./search-query.js" */

/** The frequency of a word at which a guide earns half of what the word can give. */
const SATURATION = 8;
/** Flattens the weights of words: the rarest word of a question is often not its subject. */
const RARITY_POWER = 0.7;
/** What an occurrence of an equivalent counts. */
const EQUIVALENT = 0.5;
/** What a guide gains if the query holds all of its title, and what more if the title also holds all of the query. */
const [TITLE_BONUS, WHOLE_TITLE_BONUS] = [0.1, 0.25];
/** What it gains if the query and one of its headings are the same words. */
const HEADING_BONUS = 0.2;
/** What each step of prominence adds to the score, from the middle one. */
const PROMINENCE_STEP = 0.06;

/**
 * The grade of a subject's posting is the logarithm of a frequency, as the indexer's subjects.rs works it out.
 * @param {number} grade
 */
const frequency = (grade) => 2 ** (grade / 3 - 4);

/**
 * How much of a title a word is.
 * @param {number} grade
 */
const shareOfTitle = (grade) => (grade < TITLE ? 0 : grade < NAME ? (grade - TITLE + 1) / LEVELS : 1);

/**
 * @param {Query} query
 * @param {Layout} layout
 * @returns for the subject of each guide, a score of about 0 to 1, and of the query what its title holds: the share of
 * the weight, and a bit for each word
 */
export function scoreSubjects({ words }, { kinds, pages }) {
  const count = kinds.length;
  const guides = pages.filter(({ first }) => kinds[first] === "subject");
  // For each title and heading, how much of it the query holds, and how much of the query's weight it holds.
  const [sums, ofTitle, ofQuery] = [0, 1, 2].map(() => new Float32Array(count));
  let total = 0;
  const titleWords = new Int32Array(count);
  for (const [at, word] of words.entries()) {
    if (!guides.length || !word.weight || !word.matches.length) continue;
    const { frequencies, weight } = weigh(word, count, guides);
    const { values: shares } = spread(only(word.matches), count, shareOfTitle);
    total += weight;
    for (const { first, end } of guides) {
      sums[first] += (weight * frequencies[first]) / (frequencies[first] + SATURATION);
      if (shares[first + 1]) titleWords[first] |= 1 << at;
      for (let record = first + 1; record < end; record++) {
        ofTitle[record] += shares[record];
        if (shares[record]) ofQuery[record] += weight;
      }
    }
  }

  const [scores, titled] = [new Float32Array(count), new Float32Array(count)];
  for (const { first, end, prominence } of guides.filter(({ first }) => sums[first])) {
    let heading = 0;
    for (let record = first + 2; record < end; record++) {
      heading = Math.max(heading, (Math.min(1, ofTitle[record]) * ofQuery[record]) / total);
    }
    titled[first] = ofQuery[first + 1] / total;
    const title = Math.min(1, ofTitle[first + 1]) * (TITLE_BONUS + WHOLE_TITLE_BONUS * titled[first]);
    scores[first] = (sums[first] / total + title + HEADING_BONUS * heading) * (1 + PROMINENCE_STEP * (prominence - 5));
  }
  return { scores, titled, titleWords };
}

/**
 * The frequency of a word in each subject, and its weight in the query.
 * @param {Word} word
 * @param {number} count of all records
 * @param {Layout["pages"]} guides
 */
function weigh({ matches, weight }, count, guides) {
  const [own, equivalent] = [new Float32Array(count), new Float32Array(count)];
  // A word that the site has as it stands is seldom the start of another.
  const isWhole = matches.some(({ quality }) => quality >= RELATED);
  for (const { postings, quality, relation } of only(matches)) {
    const share = quality >= RELATED ? quality : isWhole ? quality / 2 : 1;
    eachPosting(postings, (record, grade) => {
      if (relation) equivalent[record] = Math.max(equivalent[record], frequency(grade));
      else own[record] += share * frequency(grade);
    });
  }
  let [sections, holders, equivalentHolders] = [0, 0, 0];
  for (const { first, end } of guides) {
    own[first] += EQUIVALENT * equivalent[first];
    for (let record = first + 1; record < end; record++) {
      sections++;
      if (own[record]) holders++;
      if (equivalent[record]) equivalentHolders++;
    }
  }
  return {
    frequencies: own,
    weight: weight * rarity(holders || equivalentHolders || sections, sections) ** RARITY_POWER,
  };
}
