// Loads the files of the index, each at most once.
//
// manifest.json  The records by kind, what the reader must know of the language, the key of each shard, and the count of
//                rows in each pack.
// terms-N        A line a term, with spaces between its fields:
//                - how many characters it shares with the term before, and the rest;
//                - its postings, each the number of records skipped, in digits from "A" up, and a grade from "!" to "@";
//                - if it has other forms or is not its own stem, how many characters to take off to leave the start that
//                  all forms share, and what the stem has after that start;
//                - for "TERM+", the words whose postings it has, with commas between them.
//                "TERM*" lists what lies within something so named, and "TERM+" what holds an equivalent. "!MRET" is a
//                word backwards, for typos.
// results-N      [pages, rows], where a page is [url, owner, location] and a row [page, anchor, title, detail, text,
//                count of other places].
// folds-N        The same, with each row a list of other places: [page, anchor, text, title], the last two if they
//                differ.

/**
 * @typedef {object} Manifest
 * @property {string} hash
 * @property {[string, number][]} kinds counts the records. It leaves out the subject before each guide, and sections
 * @property {number[]} sections how many follow each package and each guide
 * @property {number[]} prominence of each guide, from 0 to 10
 * @property {string[]} weightless the words that only make a sentence of a query
 * @property {string[]} light the words that say little of a subject
 * @property {[string, string][]} endings what the stemmer often takes off a word, and what it puts there; short ones first
 * @property {string[]} terms
 * @property {number[]} results
 * @property {number[]} folds
 */
/**
 * @typedef {object} Entry
 * @property {string} term
 * @property {string} relation "within", "equivalent" or nothing
 * @property {string} postings
 * @property {string} stem
 * @property {string} root the start that all terms with that stem share, or nothing if the term is the only one
 * @property {string} equivalents
 */
/** @typedef {{ url: URL, owner: string, location: string, anchor: string, title: string, text: string }} Place */

const FOLDER = new URL("search/", import.meta.url);
const SITE_ROOT = new URL("..", import.meta.url);
/** @type {Record<string, string>} */
const RELATIONS = { "*": "within", "+": "equivalent" };

/** @type {Map<string, Promise<any>>} */
const loaded = new Map();

/**
 * @param {string} name
 * @param {(text: string) => any} parse
 * @param {RequestCache} [cache]
 */
function load(name, parse = JSON.parse, cache) {
  const read = async () => {
    try {
      const response = await fetch(new URL(name, FOLDER), { cache });
      if (!response.ok) throw new Error(`status ${response.status}`);
      return parse(await response.text());
    } catch (cause) {
      // The site may have been published again, so the next try starts from a fresh manifest.
      loaded.delete(name);
      loaded.delete("manifest.json");
      throw new Error(`${name} did not load`, { cause });
    }
  };
  const file = loaded.get(name) ?? read();
  loaded.set(name, file);
  return file;
}

/** @returns {Promise<Manifest>} */
export function loadManifest() {
  return load("manifest.json", JSON.parse, "no-cache");
}

/**
 * @param {string} text
 * @returns {Entry[]}
 */
function parseShard(text) {
  if (!text.startsWith("0") || !text.endsWith("\n")) throw new Error("not a whole shard");
  let key = "";
  return text
    .slice(0, -1)
    .split("\n")
    .map((line) => {
      const [rest, postings, family = "", equivalents = ""] = line.slice(1).split(" ");
      key = key.slice(0, Number(line[0])) + rest;
      const relation = RELATIONS[key.slice(-1)] ?? "";
      const term = relation ? key.slice(0, -1) : key;
      const root = family && term.slice(0, term.length - parseInt(family[0], 36));
      return { term, relation, postings, stem: root ? root + family.slice(1) : term, root, equivalents };
    });
}

/**
 * Makes `<` order text by code point, as the indexer does.
 * @param {string} text
 */
function sortable(text) {
  return text.replace(/[\ud800-\udbff]/g, "\uffff$&");
}

/**
 * @param {string[]} keys
 * @param {string} term
 * @returns {number} the last shard whose key is not after the term, or -1
 */
function shardOf(keys, term) {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sortable(keys[middle]) <= sortable(term)) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * The terms that start with `prefix`.
 * @param {Manifest} manifest
 * @param {string} prefix
 * @param {boolean} isWhole whether only the prefix itself is wanted, which may need fewer shards
 * @returns {Promise<Entry[]>}
 */
export async function loadTerms({ terms, hash }, prefix, isWhole = false) {
  const [first, last] = [shardOf(terms, prefix), shardOf(terms, isWhole ? prefix : `${prefix}\u{10ffff}`)];
  const shards = [];
  for (let at = Math.max(first, 0); at <= last; at++) shards.push(load(`terms-${at}.${hash}.txt`, parseShard));
  /** @param {Entry} entry */
  const fits = ({ term }) => (isWhole ? term === prefix : term.startsWith(prefix));
  return (await Promise.all(shards)).flatMap((shard) => shard.filter(fits));
}

/**
 * @param {string} postings
 * @param {(record: number, grade: number) => void} visit
 */
export function eachPosting(postings, visit) {
  for (let at = 0, record = -1, gap = 0; at < postings.length; at++) {
    const code = postings.charCodeAt(at);
    if (code >= 65) {
      gap = gap * 62 + code - 65;
    } else {
      visit((record += gap + 1), code - 33);
      gap = 0;
    }
  }
}

/**
 * @param {Manifest} manifest
 * @param {"results" | "folds"} series
 * @param {number} record
 */
async function loadRow(manifest, series, record) {
  let pack = 0;
  while (record >= manifest[series][pack]) record -= manifest[series][pack++];
  const [pages, rows] = await load(`${series}-${pack}.${manifest.hash}.json`);
  /** @type {(page: number, anchor: string, title: string, text: string) => Place} */
  const place = (page, anchor, title, text) => {
    const [path, owner, location] = pages[page];
    const url = new URL(`./${path}`, SITE_ROOT);
    url.hash = anchor.replace(/[%#]/g, encodeURIComponent);
    return { url, owner, location, anchor, title, text };
  };
  return { row: rows[record], place };
}

/**
 * @param {Manifest} manifest
 * @param {number} record
 * @returns {Promise<{ top: Place, detail: string, otherCount: number }>}
 */
export async function loadRecord(manifest, record) {
  const { row, place } = await loadRow(manifest, "results", record);
  const [page, anchor, title, detail, text, otherCount] = row;
  return { top: place(page, anchor, title, text), detail, otherCount };
}

/**
 * @param {Manifest} manifest
 * @param {number} record
 * @param {Place} top
 * @returns {Promise<Place[]>} every place of the record, the best first
 */
export async function loadPlaces(manifest, record, top) {
  const { row, place } = await loadRow(manifest, "folds", record);
  /** @type {(other: any[]) => Place} */
  const other = ([page, anchor, text, title]) => place(page, anchor, title ?? top.title, text ?? top.text);
  return [top, ...row.map(other)];
}
