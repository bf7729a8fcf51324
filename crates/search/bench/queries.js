// Draws the benchmark's queries from a site's exports. It shares no code with the search that it measures.

/** @typedef {{ text: string, right?: Set<string> }} Query `right` holds the URLs that may come first */

/** A seeded source of whole numbers below a bound. */
export function randomSource(seed) {
  let state = BigInt(seed);
  return (bound) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 33n) % bound;
  };
}

/** Up to `count` different queries, made by `make` from items drawn at random. It gives nothing for an unfit item. */
function draw(random, items, count, make) {
  const [left, queries] = [[...items], new Map()];
  while (left.length && queries.size < count) {
    const query = make(left.splice(random(left.length), 1)[0]);
    if (query) queries.set(query.text, query);
  }
  return [...queries.values()];
}

const stem = (word) => word.toLowerCase().replace(/(?<=...)(ies|ied|ing|es|ed|s|e|y)$/, "");
const all = (text, pattern) => text.match(pattern) ?? [];
const FLAG = /(?<![\w-])--[a-z][a-z\d]*(?:[-_][a-z\d]+)*/gi;
const CAMEL_CASE = /\b[A-Za-z][a-z\d]+(?:[A-Z][a-z\d]+)+\b/g;

/** For each key, the items that have it. */
function holdersBy(items, keysOf) {
  const holders = new Map();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) holders.get(key)?.push(item) ?? holders.set(key, [item]);
  }
  return holders;
}

function withTypo(random, word) {
  const at = random(word.length - 1);
  const letter = String.fromCharCode(97 + random(26));
  const [a, b] = [word[at], word[at + 1]];
  return word.slice(0, at) + [b, letter + b, letter + a + b, b + a][random(4)] + word.slice(at + 2);
}

/**
 * Queries that each name one change, which may be listed in several releases, and no symbol.
 * @returns {Record<string, Query[]>} by class
 */
export function noteQueries(releases, symbols, random, count) {
  const notes = releases.flatMap((release) => release.entries);
  // A symbol's words count against a query's being unique, but having no URL here it is never the answer.
  const symbolTexts = new Set(symbols.map(({ id, doc }) => `${id.split(/[/.]/).at(-1)} ${doc ?? ""}`));
  const texts = [...notes, ...[...symbolTexts].map((text) => ({ text, prs: [] }))];
  const naming = (text, holders = []) => {
    const changes = new Set(holders.map((note) => note.prs[0] ?? note.text));
    return changes.size === 1 && holders[0].url ? { text, right: new Set(holders.map((note) => note.url)) } : undefined;
  };
  const byPr = holdersBy(texts, (note) => [...note.prs, ...all(note.text, /\d{4,}/g).map(Number)]);
  const byFlag = holdersBy(texts, (note) => all(note.text, FLAG).map(stem));
  const byWord = holdersBy(texts, (note) => all(note.text, /[a-z\d]+/gi).map(stem));
  const every = (pattern) => new Set(notes.flatMap((note) => all(note.text, pattern)));

  const threeWords = (note) => {
    const phrases = all(note.text, /(?<!\S)[a-z]{3,} [a-z]{3,} [a-z]{3,}(?=[ .,])/g);
    if (!phrases.length) return undefined;
    const phrase = phrases[random(phrases.length)];
    const holders = phrase.split(" ").map((word) => byWord.get(stem(word)));
    const [first, ...others] = holders.map((list) => new Set(list));
    return naming(
      phrase,
      [...first].filter((other) => others.every((set) => set.has(other))),
    );
  };
  const typo = (name) => {
    const text = withTypo(random, name);
    return byWord.has(stem(text)) ? undefined : naming(text, byWord.get(stem(name)));
  };
  const frequency = (word) => byWord.get(stem(word))?.length ?? 0;
  const common = [...every(/\b[a-z]{2,}\b/g)].sort((a, b) => frequency(b) - frequency(a)).slice(0, 300);
  return {
    "PR number": draw(random, new Set(notes.flatMap((note) => note.prs)), count, (pr) =>
      naming(`#${pr}`, byPr.get(pr)),
    ),
    Flag: draw(random, every(FLAG), count, (flag) => naming(flag, byFlag.get(stem(flag)))),
    Name: draw(random, every(CAMEL_CASE), count, (name) => naming(name, byWord.get(stem(name)))),
    "Three words": draw(random, notes, count, threeWords),
    "Name with a typo": draw(random, every(CAMEL_CASE), count, typo),
    "Common word": draw(random, common, count, (text) => ({ text })),
  };
}

/**
 * Queries that are a symbol's name. Any version or twin of the symbol is right.
 * @returns {Record<string, Query[]>} by class
 */
export function symbolQueries(symbols, random, count) {
  const nameOf = ({ id }) =>
    id
      .replace(/@[^.]*$/, "")
      .split(/[/.:]/)
      .at(-1);
  const keyOf = (symbol) => stem(nameOf(symbol).replaceAll("_", ""));
  const parents = new Set(symbols.map(({ id }) => id.slice(0, id.lastIndexOf("."))));
  const sortOf = ({ id, url }) => {
    const anchor = url.split("#")[1];
    if (id.startsWith("api:")) return anchor ? "field" : id.startsWith("api:definitions/") ? "type" : "kind";
    return anchor && !anchor.includes(".") && parents.has(id) ? "type" : "other";
  };
  const byName = holdersBy(symbols, (symbol) => [keyOf(symbol)]);
  const of = (sort, rightOnes) => {
    const named = new Map(
      symbols.filter((symbol) => sortOf(symbol) === sort).map((symbol) => [nameOf(symbol), symbol]),
    );
    return draw(random, named, count, ([text, symbol]) => {
      const namesakes = byName.get(keyOf(symbol));
      const right = rightOnes(namesakes).filter((other) => nameOf(other) === text);
      return right.length ? { text, right: new Set(right.map(({ url }) => url)) } : undefined;
    });
  };
  const only = (namesakes, ...sorts) => namesakes.filter((symbol) => sorts.includes(sortOf(symbol)));
  return {
    "Kind's name": of("kind", (namesakes) => only(namesakes, "kind")),
    "Type's name": of("type", (namesakes) => only(namesakes, "kind", "type")),
    "Unique field's name": of("field", (namesakes) => {
      const fields = only(namesakes, "field");
      const isUnique = new Set(fields.map(({ doc }) => doc)).size === 1 && !only(namesakes, "kind", "type").length;
      return isUnique ? fields : [];
    }),
  };
}
