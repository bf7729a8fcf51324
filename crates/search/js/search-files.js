// Loads the files of the index, each at most once.
//
// manifest.json  The count of records of each kind, the key of each shard, and the count of rows in each pack.
// terms-N        A line a term: how many characters it shares with the one before, the rest, a space, its postings.
//                A posting is the number of records skipped, in digits from "A" up, and a grade from "!" to "@".
//                "TERM/" lists what lies within something so named. "!MRET" is a word backwards, for typos.
// results-N      [pages, rows], where a page is [url, owner, location] and a row [page, anchor, title, detail, text,
//                count of other places].
// folds-N        The same, with each row a list of other places: [page, anchor, text if it differs].

/** @typedef {{ hash: string, kinds: [string, number][], terms: string[], results: number[], folds: number[] }} Manifest */
/** @typedef {{ term: string, postings: string }} Entry */
/** @typedef {{ url: URL, owner: string, location: string, anchor: string, text: string }} Place */

const FOLDER = new URL("search/", import.meta.url);
const SITE_ROOT = new URL("..", import.meta.url);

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

/** @param {string} text */
function parseShard(text) {
  if (!text.startsWith("0") || !text.endsWith("\n")) throw new Error("not a whole shard");
  let term = "";
  return text
    .slice(0, -1)
    .split("\n")
    .map((line) => {
      const space = line.indexOf(" ");
      term = term.slice(0, Number(line[0])) + line.slice(1, space);
      return { term, postings: line.slice(space + 1) };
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
 * The terms that start with `prefix`.
 * @param {Manifest} manifest
 * @param {string} prefix
 * @param {boolean} isWhole whether only the prefix itself is wanted, which may need fewer shards
 * @returns {Promise<Entry[]>}
 */
export async function loadTerms({ terms: keys, hash }, prefix, isWhole = false) {
  const [first, last] = [prefix, prefix + (isWhole ? "/" : "\u{10ffff}")].map(sortable).map((term) => {
    return keys.findLastIndex((key) => sortable(key) <= term);
  });
  const shards = [];
  for (let at = Math.max(first, 0); at <= last; at++) shards.push(load(`terms-${at}.${hash}.txt`, parseShard));
  /** @param {Entry} entry */
  const fits = ({ term }) => (isWhole ? term === prefix || term === `${prefix}/` : term.startsWith(prefix));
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
  /** @type {(page: number, anchor: string, text: string) => Place} */
  const place = (page, anchor, text) => {
    const [path, owner, location] = pages[page];
    const url = new URL(`./${path}`, SITE_ROOT);
    url.hash = anchor.replace(/[%#]/g, encodeURIComponent);
    return { url, owner, location, anchor, text };
  };
  return { row: rows[record], place };
}

/**
 * @param {Manifest} manifest
 * @param {number} record
 * @returns {Promise<{ top: Place, title: string, detail: string, otherCount: number }>}
 */
export async function loadRecord(manifest, record) {
  const { row, place } = await loadRow(manifest, "results", record);
  const [page, anchor, title, detail, text, otherCount] = row;
  return { top: place(page, anchor, text), title, detail, otherCount };
}

/**
 * @param {Manifest} manifest
 * @param {number} record
 * @param {Place} top
 * @returns {Promise<Place[]>} every place of the record, the best first
 */
export async function loadPlaces(manifest, record, top) {
  const { row, place } = await loadRow(manifest, "folds", record);
  return [top, ...row.map((/** @type {any[]} */ [page, anchor, text]) => place(page, anchor, text ?? top.text))];
}
