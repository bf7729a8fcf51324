// Reads a query: its words and what each weighs, its phrases, and the terms that all of these match.

import { exactName, fold, names, tokens } from "./search-tokens.js";
import { BEST_COMPLETION, OTHER_ENDING, matchName, matchTerm } from "./search-words.js";

/** @import { Manifest } from "./search-files.js" */
/** @import { Name } from "./search-tokens.js" */
/** @import { Match } from "./search-words.js" */
/** @typedef {Name & { text: string, weight: number, isQuoted: boolean, matches: Match[] }} Word */
/**
 * @typedef {object} Query
 * @property {string} text
 * @property {Word[]} words
 * @property {Match[][]} tails for some words, the matches of the query from that word on, taken as one name
 * @property {Match[]} paths the matches of its dotted paths
 * @property {RegExp[]} phrases what a result's text must hold
 * @property {boolean} isProse whether it is words apart, and not one name or path
 * @property {boolean} isShort whether its weightless words were looked up too
 */

const LONGEST_QUERY = 1000;
/** Marks have a bit for each word. */
const MOST_WORDS = 31;
/** Each word costs a shard. So weightless words are looked up only among this few, where they may tell notes apart. */
const FEW_WORDS = 3;
/** A longer query with weightless words is a sentence, and no name. */
const LONGEST_TITLE = 5;
const SHORTEST_PREFIX = 3;
const MOST_TAILS = 3;
const QUOTED = /["“„«]([^"“”„«»]+)["”“»]/g;
/** @type {[RegExp, string][]} forms that people paste, and what to ask for in their place */
const PASTED = [
  [/(?<!\S)[–—](?=\p{L})/gu, "--"],
  [/\S+\/(?:pulls?|issues|merge_requests|pull-requests)\/(\d+)\S*/g, "$1"],
  [/\b(?:pr|mr|(?:pull|merge) request|issue)[\s:#!-]*(\d+)\b(?!\.\d)/gi, "$1"],
  // An index or a filter in a path: list items and map values add no segment.
  [/(?<=\w)(?:\[(?:\d*|\*|\?[^\]]*|[\w-]+=[^\]]*)\])+/g, ""],
];

/**
 * A query as it was typed or pasted, in the form that `read` expects.
 * @param {string} given
 */
export function tidy(given) {
  return PASTED.reduce((text, [form, plain]) => text.replace(form, plain), fold(given.slice(0, LONGEST_QUERY))).trim();
}

/**
 * Finds the words of `phrase` in their order, whatever stands between them.
 * @param {string} phrase
 */
export function phrasePattern(phrase) {
  const words = phrase.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  return new RegExp(`(?<![\\p{Cased}\\d])${words.join("[^\\p{L}\\p{N}]+")}(?![\\p{Cased}\\d])`, "iu");
}

/**
 * A short word starts so many others that it is completed only when nothing else is found.
 * @param {Name} word
 */
export function mayBeStart({ term, sigil, isPair }) {
  return isPair || term.length - sigil.length >= SHORTEST_PREFIX;
}

/**
 * @param {Manifest} manifest
 * @param {string} text
 * @param {boolean} [completesLast] whether to complete the last word however short it is
 * @returns {Promise<Query>}
 */
export async function read(manifest, text, completesLast = false) {
  const quotes = [...text.matchAll(QUOTED)].filter(([, phrase]) => names(phrase).length);
  const words = wordsOf(manifest, text, quotes);
  const last = words.length - 1;
  const isShort = words.length <= FEW_WORDS;
  const isProse = words.length > 1 && /\s/.test(text);

  const own = words.map((word, at) => {
    // In a sentence, only the last word may be unfinished.
    const completes = at === last ? mayBeStart(word) || completesLast : mayBeStart(word) && word.weight > 0 && last < 2;
    return word.weight || isShort ? matchName(manifest, word, completes && (word.isPair || !word.isQuoted)) : [];
  });
  const paths = tokens(text).flatMap(({ role, term }) => (role === "path" ? [matchTerm(manifest, term, false)] : []));
  const [matches, joined, tails, ofPaths] = await Promise.all([
    Promise.all(own),
    isProse ? matchJoined(manifest, words) : [],
    matchTails(manifest, text, words, own[last]),
    Promise.all(paths),
  ]);
  words.forEach((word, at) => {
    const all = [...matches[at], ...joined.flatMap((run) => (run.words.includes(word) ? run.matches : []))];
    word.matches = word.isQuoted ? matches[at].filter(({ relation }) => relation !== "equivalent") : all;
  });
  const phrases = quotes.map(([, phrase]) => phrasePattern(phrase));
  return { text, words, tails, paths: ofPaths.flat(), phrases, isProse: isProse || Boolean(words[1]?.isPair), isShort };
}

/**
 * @param {Manifest} manifest
 * @param {string} text
 * @param {RegExpExecArray[]} quotes
 * @returns {Word[]}
 */
function wordsOf({ weightless, light }, text, quotes) {
  // The last character of a run of pairs is in the pair before it.
  const found = names(text).filter((name, at, all) => !(name.isPair && all[at - 1]?.end === name.end));
  const words = found.slice(0, MOST_WORDS).map((name) => {
    const { term, start, end, parts } = name;
    const isInName = parts.length > 1 || /\w[./]$/.test(text.slice(0, start)) || /^[./]\w/.test(text.slice(end));
    const isQuoted = quotes.some(({ 0: quote, index }) => start > index && start < index + quote.length);
    const isWeightless = !isInName && weightless.includes(term);
    const isLight = isWeightless || (!isInName && light.includes(term));
    const weight = isWeightless && !isQuoted ? 0 : isLight ? 0.5 : 1;
    return { ...name, text: text.slice(start, end), weight, isQuoted, matches: [] };
  });
  return words.some(({ weight }) => weight) ? words : words.map((word) => ({ ...word, weight: 1 }));
}

/**
 * Runs of two and three words may be one: "back up" is "backup", and "single sign on" has equivalents.
 * @param {Manifest} manifest
 * @param {Word[]} words
 */
function matchJoined(manifest, words) {
  const runs = words.flatMap((_, at) => [2, 3].flatMap((n) => (words[at + n - 1] ? [words.slice(at, at + n)] : [])));
  const plain = runs.filter((run) => run[0].weight && run.every(({ term, isPair }) => !isPair && /^\p{L}/u.test(term)));
  return Promise.all(
    plain.map(async (run) => {
      const matches = await matchTerm(manifest, run.map(({ term }) => term).join(""), false);
      return { words: run, matches: matches.filter(({ relation }) => relation !== "within") };
    }),
  );
}

/**
 * @param {Manifest} manifest
 * @param {string} text
 * @param {Word[]} words
 * @param {Match[] | Promise<Match[]>} ofLast the matches of the last word
 */
async function matchTails(manifest, text, words, ofLast) {
  const weighty = words.filter(({ weight }) => weight);
  const mayBeName = words.length <= LONGEST_TITLE || weighty.length === words.length;
  const tails = words.map(async ({ start, sigil }, at) => {
    const mayBeTail = at >= words.length - MOST_TAILS && words.slice(0, at).every(({ weight }) => weight);
    if (!mayBeName || (at > 0 && !mayBeTail)) return [];
    if (at < words.length - 1) return matchTerm(manifest, exactName(text.slice(start)), true);
    // A flag is never the name of a symbol.
    return (await ofLast).filter(({ term }) => term.startsWith(sigil));
  });
  // "What is an HTTPRoute" may ask for a name too, though less surely.
  const core = weighty.length < words.length ? text.slice(weighty[0].start, weighty.at(-1)?.end) : "";
  const [found, ofCore] = await Promise.all([
    Promise.all(tails),
    core ? matchTerm(manifest, exactName(core), false) : [],
  ]);
  const alike = ofCore.filter(({ quality }) => quality >= OTHER_ENDING);
  found[0]?.push(...alike.map((match) => ({ ...match, quality: BEST_COMPLETION })));
  return found.map((matches) => matches.filter(({ relation }) => !relation));
}
