// Finds the terms that a word of a query may mean: itself, its other forms, its completions, or its correction.
//
// There is no stemmer here. The index gives the stem of each of its terms, and the endings by which to place other words.

import { loadTerms } from "./search-files.js";

/** @import { Entry, Manifest } from "./search-files.js" */
/** @import { Name } from "./search-tokens.js" */
/** @typedef {Entry & { quality: number }} Match */

/** The quality of a term with another short ending, as a plural has. The word itself has 1. */
export const OTHER_ENDING = 0.85;
/** The quality of any other term with the same stem, of an equivalent, and of 1.28.3 for 1.28. Completions have less. */
export const RELATED = 0.7;
/** The least quality of a completion, and the most. */
const SLIGHT = 0.3;
export const BEST_COMPLETION = 0.55;
const SHORTEST_TYPO = 5;

/**
 * The terms with the stem of `word`. If the site lacks the word, that is the longest stem that an ending leads to.
 * @param {Manifest} manifest
 * @param {string} word
 */
async function formsOf(manifest, word) {
  /** @type {(start: string, stem: string) => Promise<Entry[]>} */
  const withStem = async (start, stem) => (await loadTerms(manifest, start)).filter((entry) => entry.stem === stem);
  let found = await loadTerms(manifest, word, true);
  for (const [ending, tail] of /^\p{L}/u.test(word) ? [["", ""], ...manifest.endings] : []) {
    const start = word.slice(0, word.length - ending.length);
    const fits = !found.length && word.endsWith(ending) && start.length >= (ending.length === 1 ? 2 : 3);
    // A form need not have the last letter of its stem: that of "policy" is "polici".
    if (fits) found = await withStem(start.length > 4 ? start.slice(0, -1) : start, start + tail);
  }
  return found[0]?.root ? withStem(found[0].root, found[0].stem) : found;
}

/**
 * @param {string} word
 * @param {string} form a term with the same stem
 */
function likeness(word, form) {
  if (form === word) return 1;
  const shared = sharedLength(word, form);
  const [a, b] = [word.length - shared, form.length - shared];
  return a + b <= 4 && Math.max(a, b) <= 3 ? OTHER_ENDING : RELATED;
}

/**
 * @param {string} word
 * @param {string} term one that starts with the word
 */
function completion(word, term) {
  const join = term.slice(word.length - 1);
  // A number is never the start of a longer one: 1.3 is not 1.30.
  if (/^\d\d/.test(join)) return 0;
  return /^\d\.\d/.test(join) ? RELATED : SLIGHT + ((BEST_COMPLETION - SLIGHT) * word.length) / term.length;
}

/**
 * @param {Manifest} manifest
 * @param {string} word
 * @param {boolean} completes whether the word may be the start of a longer one
 * @param {number} [weight] scales the qualities
 * @returns {Promise<Match[]>}
 */
export async function matchTerm(manifest, word, completes, weight = 1) {
  const [forms, longer] = await Promise.all([formsOf(manifest, word), completes ? loadTerms(manifest, word) : []]);
  const completions = longer.filter((entry) => entry.relation !== "equivalent" && !forms.includes(entry));
  return [
    ...forms.map((entry) => ({
      ...entry,
      quality: weight * (entry.relation === "equivalent" ? RELATED : likeness(word, entry.term)),
    })),
    ...completions.map((entry) => ({ ...entry, quality: weight * completion(word, entry.term) })),
  ].filter((match) => match.quality);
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
  const matches = (await Promise.all(searches)).flat();
  // `PortForwarder` is a name of its own, and no form of `PortForward`.
  const isName = parts.length > 1 && matches.some((match) => match.term === term && !match.relation);
  const isOtherName = (/** @type {Match} */ { quality, relation }) =>
    isName && !relation && quality < 1 && quality >= RELATED;
  return matches.map((match) => (isOtherName(match) ? { ...match, quality: SLIGHT } : match));
}

/**
 * @param {string} a
 * @param {string} b
 */
function sharedLength(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at;
}

/**
 * Whether one letter was added, left out or changed, or two were swapped.
 * @param {string} a
 * @param {string} b
 */
function isOneTypoApart(a, b) {
  const at = sharedLength(a, b);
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
  const near = terms.filter((other) => isOneTypoApart(term, other));
  const entries = (await Promise.all(near.map((other) => loadTerms(manifest, other, true)))).flat();
  return entries.filter((entry) => !entry.relation).sort((a, b) => b.postings.length - a.postings.length)[0]?.term;
}
