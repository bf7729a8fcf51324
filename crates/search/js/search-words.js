// Finds the terms that a word of a query may mean: itself, its other endings, its completions, or its correction.

import { loadTerms } from "./search-files.js";

/** @import { Entry, Manifest } from "./search-files.js" */
/** @import { Name } from "./search-tokens.js" */
/** @typedef {Entry & { quality: number, isWithin: boolean }} Match */

/** The quality of a term with another ending. The word itself has 1, and a completion less than this. */
export const OTHER_ENDING = 0.75;
/** The quality of 1.28.3 for 1.28. */
const PATCH = 0.7;
const SHORTEST_TYPO = 5;
const ONE_SHORT_SYLLABLE = /^[^aeiou]*[aeiou][^aeiouwxy]$/;

/**
 * What the plural, the past and the -ing form of an English word have in common.
 * @param {string} word
 */
export function stem(word) {
  if (!/^\w+[a-z]{2}$/.test(word)) return word;
  let rest = word.replace(/(?<!s)s$/, "");
  const verb = /^(.*[aeiouy].*)(?:(?<!e)ed|ing)$/.exec(rest)?.[1];
  if (verb) rest = ONE_SHORT_SYLLABLE.test(verb) ? `${verb}e` : verb;
  if (rest.endsWith("e") && rest.length > 3 && !ONE_SHORT_SYLLABLE.test(rest.slice(0, -1))) rest = rest.slice(0, -1);
  return rest
    .replace(/(?<=..)(.)\1$/, "$1")
    .replace(/(?<=....)s$/, "")
    .replace(/(?<=..)y$/, "i");
}

/**
 * @param {Manifest} manifest
 * @param {string} word
 * @param {boolean} completes whether the word may be the start of a longer one
 * @param {number} [weight] scales the qualities
 * @returns {Promise<Match[]>}
 */
export async function matchTerm(manifest, word, completes, weight = 1) {
  const root = stem(word);
  const entries = await loadTerms(manifest, completes ? root.replace(/(?<=..)[ei]$/, "") : word, !completes);
  /** @param {string} term */
  const quality = (term) => {
    if (term === word) return 1;
    if (term.length < word.length + 5 && stem(term) === root) return OTHER_ENDING;
    // A number is never the start of a longer one: 1.3 is not 1.30.
    const isCompletion = term.startsWith(word) && !/^\d\d/.test(term.slice(word.length - 1));
    if (!isCompletion) return 0;
    return /^\d\.\d/.test(term.slice(word.length - 1)) ? PATCH : 0.3 + (0.25 * word.length) / term.length;
  };
  return entries.flatMap(({ term: key, postings }) => {
    const term = key.replace(/\/$/, "");
    const match = { term, postings, quality: quality(term) * weight, isWithin: term !== key };
    return match.quality ? [match] : [];
  });
}

/**
 * @param {Manifest} manifest
 * @param {Name} name
 * @param {boolean} completes
 */
export async function matchName(manifest, { term, sigil, parts }, completes) {
  const searches = [matchTerm(manifest, term, completes)];
  if (/^\d+$/.test(term)) searches.push(matchTerm(manifest, `#${term}`, false));
  // Authors often leave out the dashes of a flag, but `--force` is not the word "force".
  if (sigil === "--" && parts.length > 1) searches.push(matchTerm(manifest, term.slice(2), false, 0.5));
  return (await Promise.all(searches)).flat();
}

/**
 * Whether one letter was added, left out or changed, or two were swapped.
 * @param {string} a
 * @param {string} b
 */
function isOneTypoApart(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  /** @type {(inA: number, inB: number) => boolean} */
  const agreeAfter = (inA, inB) => a.slice(at + inA) === b.slice(at + inB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && agreeAfter(2, 2);
  return (isSwap || agreeAfter(1, 1) || agreeAfter(1, 0) || agreeAfter(0, 1)) && digits(a) === digits(b);
}

/** @param {string} text */
const digits = (text) => text.replace(/\D/g, "");
/** @param {string} text */
const backwards = (text) => [...text].reverse().join("");

/**
 * The most common term that is one typo from a name that the site lacks. Numbers and handles are never corrected.
 * @param {Manifest} manifest
 * @param {Name} name
 * @returns {Promise<string | undefined>}
 */
export async function correct(manifest, { term, sigil }) {
  const word = term.slice(sigil.length);
  if (word.length < SHORTEST_TYPO || sigil === "@" || !/^\p{L}/u.test(word)) return undefined;
  // One typo leaves alone either what is before the middle letter, or what is after it.
  const middle = word.length >> 1;
  const [sameStart, sameEnd] = await Promise.all([
    loadTerms(manifest, sigil + word.slice(0, middle)),
    loadTerms(manifest, `!${backwards(word.slice(middle + 1))}`),
  ]);
  const terms = [
    ...sameStart.map((entry) => entry.term),
    ...sameEnd.map((entry) => sigil + backwards(entry.term.slice(1))),
  ];
  const near = terms.filter((other) => !other.endsWith("/") && isOneTypoApart(term, other));
  const entries = (await Promise.all(near.map((other) => loadTerms(manifest, other, true)))).flat();
  return entries.filter((entry) => near.includes(entry.term)).sort((a, b) => b.postings.length - a.postings.length)[0]
    ?.term;
}
