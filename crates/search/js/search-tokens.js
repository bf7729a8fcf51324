// Cuts text into terms as the indexer's tokens.rs does, which explains words, names, parts and paths.

/** @typedef {{ term: string, start: number, end: number, role: "whole" | "part" | "path" }} Token */
/**
 * A name, or a pair of characters in a script that has no spaces.
 * @typedef {Token & { sigil: string, parts: Token[], isPair: boolean }} Name
 */

const UNSPACED =
  "[\\u0e01-\\u0eff\\u1000-\\u109f\\u1780-\\u17d3\\u3005\\u3041-\\u30fa\\u30fc-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7a3\\u{20000}-\\u{323af}]";
const LETTER = `(?!${UNSPACED})[\\p{Alphabetic}\\p{N}\\p{M}]`;
const WORD = `${LETTER}(?:${LETTER}|\\.(?=\\d))*`;
const SIGIL = `(?<!${LETTER})(?:--|@)|#(?=\\d+(?!\\.\\d|(?:-|_*)${LETTER}))`;
const NAME = new RegExp(`(${SIGIL})?(${WORD}(?:(?:-|_+)${WORD})*)|${UNSPACED}(?=(${UNSPACED})?)`, "gu");
const PART_START = /(?<=[\p{Lowercase}\d])(?=\p{Uppercase})|(?<=\p{Uppercase}{2})(?=\p{Uppercase}\p{Lowercase}{2})/u;
/** @type {Record<string, string>} */
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const LONGEST = 100;
const MOST_TAILS = 8;

/**
 * Takes off accents. The other functions expect text that went through this one.
 * @param {string} text
 */
export function fold(text) {
  return text
    .normalize("NFKD")
    .replace(/\u00ad|[\u0300-\u036f]|[\ufe00-\ufe0f]/g, "")
    .normalize("NFC");
}

/**
 * @param {string} left
 * @param {string} right
 */
function join(left, right) {
  return /\d$/.test(left) && /^\d/.test(right) ? `${left}-${right}` : left + right;
}

/**
 * @param {string} text
 * @returns {Name[]}
 */
export function names(text) {
  return [...text.matchAll(NAME)].map(({ 0: all, 1: sigil = "", 2: name, 3: next = "", index: start }) => {
    /** @type {Token[]} */
    const parts = [];
    for (const { 0: word, index } of name?.matchAll(/[^-_]+/g) ?? []) {
      let at = start + sigil.length + index;
      for (const part of word.split(PART_START)) {
        const bare = at === start + sigil.length + index ? part.replace(/^v(?=\d+\.)/i, "") : part;
        const term = bare.toLowerCase().replace(/[ßæœøłđıς]/g, (letter) => PLAIN[letter]);
        parts.push({ term, start: at, end: (at += part.length), role: "part" });
      }
    }
    const term = name ? sigil + joined(parts) : all + next;
    return { term, start, end: start + all.length + next.length, role: "whole", sigil, parts, isPair: !name };
  });
}

/** @param {Token[]} tokens */
function joined(tokens) {
  return tokens.map(({ term }) => term).reduce(join, "");
}

/**
 * All of a text as one term.
 * @param {string} text
 */
export function exactName(text) {
  return joined(names(text).map((name) => (name.isPair ? { ...name, term: [...name.term][0] } : name)));
}

/**
 * Every term that the indexer finds in a text.
 * @param {string} text
 */
export function tokens(text) {
  /** @type {Token[]} */
  const found = [];
  /** @type {Name[]} */
  let path = [];
  for (const name of [...names(text), undefined]) {
    const last = path.at(-1);
    if (last && !(name && !name.isPair && !name.sigil && /^[./]$/.test(text.slice(last.end, name.start)))) {
      const start = path[0].start + path[0].sigil.length;
      const term = path.map(({ parts }) => joined(parts)).join(".");
      if (path.length > 1 && last.end - start <= LONGEST) found.push({ term, start, end: last.end, role: "path" });
      path = [];
    }
    if (!name) break;
    if (!name.isPair) path.push(name);
    const { term, sigil, parts, start, end } = name;
    if (end - start - sigil.length > LONGEST || /^[\da-f]{32,}$/i.test(text.slice(start + sigil.length, end))) continue;
    found.push(name);
    if (sigil && sigil !== "#") found.push({ ...name, term: term.slice(sigil.length) });
    if (parts.length < 2) continue;
    const tails = parts.slice(1, -1).slice(0, MOST_TAILS);
    found.push(...parts, ...tails.map((part, at) => ({ ...part, term: joined(parts.slice(at + 1)), end })));
  }
  return found;
}
