// Reads the search index, and loads only the shards that a query needs.

/** @typedef {{ shards: [string, string][], packs: string[], packSize: number }} Manifest */
/** @typedef {{ url: URL, title: string, excerpt: string }} Result */

const FOLDER = new URL("search/", import.meta.url);
const SITE_ROOT = new URL("..", import.meta.url);

/**
 * @param {string} name
 * @returns {Promise<any>}
 */
async function load(name) {
  const response = await fetch(new URL(name, FOLDER));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.json();
}

/**
 * @param {Manifest} manifest
 * @param {string} word
 * @returns {Promise<number[]>} the records that hold the word
 */
async function postings(manifest, word) {
  const shard = manifest.shards.findLast(([first]) => first <= word);
  /** @type {[string, number[]][]} */
  const terms = shard ? await load(shard[1]) : [];
  return terms.find(([term]) => term === word)?.[1] ?? [];
}

/**
 * @param {string} query
 * @param {number} limit
 * @returns {Promise<Result[]>} the records that hold every word of the query
 */
export async function search(query, limit) {
  /** @type {Manifest} */
  const manifest = await load("manifest.json");
  const words = query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const [first = [], ...others] = await Promise.all(words.map((word) => postings(manifest, word)));
  const sets = others.map((list) => new Set(list));
  const found = first.filter((record) => sets.every((set) => set.has(record))).slice(0, limit);
  return Promise.all(
    found.map(async (record) => {
      const pack = await load(manifest.packs[Math.floor(record / manifest.packSize)]);
      const [path, title, excerpt] = pack[record % manifest.packSize];
      return { url: new URL(path, SITE_ROOT), title, excerpt };
    }),
  );
}
