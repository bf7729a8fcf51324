// Finds a query's matches in a text, and cuts out the stretch that shows the most of them.

import { fold, tokens } from "./search-tokens.js";

/** @import { Token } from "./search-tokens.js" */
/** @typedef {{ start: number, end: number, words: number, isWhole: boolean }} Mark `words` has a bit for each word */
/** @typedef {string[]} Marked plain and matching pieces by turns, starting with a plain one */

const CHUNK = /[\p{Alphabetic}\p{N}\p{M}_./#@-]+/gu;
const EXCERPT = 220;
const LEAD = 50;
const MOST_REMEMBERED = 50_000;

/** @type {Map<string, Token[]>} the same texts come back with each key that is typed */
const tokensOfChunks = new Map();

/**
 * The terms of a chunk, with where they lie in it before its accents are taken off.
 * @param {string} chunk
 */
function tokensOf(chunk) {
  const known = tokensOfChunks.get(chunk);
  if (known) return known;
  const folded = fold(chunk);
  const range = folded.length === chunk.length ? {} : { start: 0, end: chunk.length };
  const found = tokens(folded).flatMap((token) => (token.role === "path" ? [] : [{ ...token, ...range }]));
  if (tokensOfChunks.size > MOST_REMEMBERED) tokensOfChunks.clear();
  tokensOfChunks.set(chunk, found);
  return found;
}

/**
 * @param {Map<string, number>} terms the terms that match, each with a bit for each word of the query that it answers
 * @returns {(text: string) => Mark[]} finds them, in order
 */
export function marker(terms) {
  // Cutting a chunk into terms is slow, and most chunks cannot match.
  const starts = [...new Set([...terms.keys()].map((term) => /[a-z]{1,3}|\d|$/.exec(term)?.[0] ?? ""))];
  const mayMatch = new RegExp(`[^ -~]|${starts.map((start) => [...start].join("[-_]*")).join("|")}`, "i");
  /** @type {Map<string, Mark[]>} */
  const known = new Map();
  /** @param {string} chunk */
  const marksOf = (chunk) => {
    const found = (mayMatch.test(chunk) ? tokensOf(chunk) : []).flatMap(({ term, start, end, role }) => {
      const words = terms.get(term);
      return words ? [{ start, end, words, isWhole: role === "whole" }] : [];
    });
    // A name that only starts with a word is marked where a part of it is that word.
    const tightest = found.filter((a) => !found.some((b) => a.words === b.words && isInside(b, a)));
    known.set(chunk, tightest);
    return tightest;
  };
  return (text) => {
    const marks = [];
    for (const { 0: chunk, index } of text.matchAll(CHUNK)) {
      for (const { start, end, words, isWhole } of known.get(chunk) ?? marksOf(chunk)) {
        marks.push({ start: index + start, end: index + end, words, isWhole });
      }
    }
    return marks.sort((a, b) => a.start - b.start);
  };
}

/** @param {number} bits */
export function bitCount(bits) {
  let count = 0;
  for (; bits; bits &= bits - 1) count++;
  return count;
}

/**
 * @param {Mark} inner
 * @param {Mark} outer
 */
function isInside(inner, outer) {
  return inner.start === outer.start && inner.end < outer.end;
}

/**
 * @param {string} text
 * @param {Mark[]} marks
 * @returns {Marked}
 */
export function cut(text, marks, from = 0, to = text.length) {
  const pieces = [];
  let at = from;
  for (const { start, end } of marks) {
    if (end <= at || start >= to) continue;
    if (start <= at && pieces.length) pieces[pieces.length - 1] += text.slice(at, end);
    else pieces.push(text.slice(at, Math.max(at, start)), text.slice(Math.max(at, start), end));
    at = end;
  }
  return [...pieces, text.slice(at, to)];
}

/**
 * @param {string} text
 * @param {Mark[]} marks
 * @returns {Marked}
 */
export function excerpt(text, marks) {
  let [best, most] = [0, 0];
  marks.forEach(({ start }, first) => {
    let words = 0;
    for (let at = first; marks[at]?.end <= start + EXCERPT - LEAD; at++) words |= marks[at].words;
    const count = bitCount(words);
    if (count > most) [best, most] = [start, count];
  });
  /** The nearest space from an index on, or in text without spaces the nearest whole character. */
  const breakAt = (/** @type {number} */ index) => {
    const space = text.slice(index, index + 20).indexOf(" ");
    return index + (space >= 0 ? space : +/[\udc00-\udfff]/.test(text[index]));
  };
  const from = best <= 1.5 * LEAD ? 0 : breakAt(best - LEAD);
  const to = text.length <= from + EXCERPT + LEAD ? text.length : breakAt(from + EXCERPT);
  const pieces = cut(text, marks, from, to);
  if (from > 0) pieces[0] = `…\u00a0${pieces[0].trimStart()}`;
  if (to < text.length) pieces[pieces.length - 1] += "\u00a0…";
  return pieces;
}
