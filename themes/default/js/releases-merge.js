// Reads the notes of releases from their pages, and joins them so that each change counts once.

import { compare } from "./releases-path.js";

/**
 * @typedef {import("./releases-path.js").Release} Release
 *
 * @typedef {object} Item a note, or a run of prose
 * @property {Release} release
 * @property {Element} element its markup, which Portolan wrote
 * @property {string} href its permalink
 * @property {string} role
 * @property {string} kind
 * @property {string} title the heading that it stands under
 * @property {boolean} isNote
 * @property {boolean} isTopic whether it is prose whose heading names its subject
 * @property {string[]} prs
 * @property {string} text
 *
 * @typedef {{ module: string, from: string, to: string }} Move a missing version is empty
 * @typedef {{ release: Release, items: Item[], moves: Move[] }} Notes
 */

/** Of two roles of one change, the earlier counts. */
const URGENCY = ["action", "security", "deprecation", "api", "change"];

/** @type {Map<Release, Notes>} */
const loaded = new Map();

/**
 * Fetches the notes of `release`, once.
 * @param {Release} release
 * @returns {Promise<Notes>}
 */
export async function load(release) {
  const known = loaded.get(release);
  if (known) return known;
  const response = await fetch(release.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok || !page.querySelector(".release")) throw new Error(`${response.url} is not a release`);
  for (const name of ["href", "src"]) {
    for (const element of page.querySelectorAll(`.release [${name}]`)) {
      const url = URL.parse(element.getAttribute(name) ?? "", response.url);
      if (url) element.setAttribute(name, url.href);
    }
  }
  const moves = [...page.querySelectorAll(".release [data-module]")].map((row) => {
    const [module, from, to] = ["module", "from", "to"].map((name) => row.getAttribute(`data-${name}`) ?? "");
    return { module, from, to };
  });
  const elements = [...page.querySelectorAll(".release .change, .release .passage")];
  const notes = { release, items: elements.map((element) => readItem(release, element, response.url)), moves };
  loaded.set(release, notes);
  return notes;
}

/**
 * @param {Release} release
 * @param {Element} element
 * @param {string} url
 * @returns {Item}
 */
function readItem(release, element, url) {
  const section = element.closest(".changes");
  const anchor = element.id || section?.querySelector(":scope > [id]")?.id;
  return {
    release,
    element,
    href: anchor ? new URL(`#${anchor}`, url).href : url,
    role: element.getAttribute("data-role") ?? "change",
    kind: element.getAttribute("data-kind") ?? "",
    title: section?.getAttribute("data-title") ?? "",
    isNote: element.matches(".change"),
    isTopic: element.hasAttribute("data-topic"),
    prs: element.getAttribute("data-prs")?.split(" ") ?? [],
    text: ((element.querySelector(".change-text") ?? element).textContent ?? "").replace(/\s+/g, " ").trim(),
  };
}

/**
 * The items of `all`, which runs from the oldest release to the newest, without those that another one repeats.
 *
 * A release repeats its pre-releases, and a minor the patches of older ones. Between other releases, one pull request
 * or one wording does not make two notes the same change.
 * @param {Notes[]} all
 */
export function mergeItems(all) {
  /** @type {Map<string, Item>} */
  const counted = new Map();
  /** @type {Map<Release, Item[]>} */
  const kept = new Map();
  // Final text wins even over a later minor's alpha, which may count its changes from before that release.
  const byWeight = all.toReversed().sort((a, b) => Number(a.release.prerelease) - Number(b.release.prerelease));
  for (const { release, items } of byWeight) {
    const mayBeRepeated = release.prerelease || !release.carried;
    const own = withoutTwins(items).filter((item) => {
      const repeats = keysOf(item).map((key) => counted.get(key));
      const sameWords = counted.get(`text ${item.text} ${item.prs}`);
      const repeat = mayBeRepeated && repeats.every(Boolean) ? repeats[0] : undefined;
      const twin = repeat ?? (item.isNote && item.prs.length === 0 ? undefined : sameWords);
      if (twin) raise(twin, item.role);
      return !twin;
    });
    for (const item of own) {
      for (const key of [...keysOf(item), `text ${item.text} ${item.prs}`]) counted.set(key, item);
    }
    kept.set(release, own);
  }
  return all.flatMap(({ release }) => kept.get(release) ?? []);
}

/**
 * What another note must have for `item` to be repeated in it.
 * @param {Item} item
 */
function keysOf(item) {
  if (item.isTopic) return [topicKey(item)];
  return item.prs.length > 0 ? item.prs : [`text ${item.text} `];
}

/** @param {Item} item */
function topicKey({ release, title }) {
  return `topic ${release.numbers} ${title}`;
}

/**
 * Copies of `items`, with one for a note that a release lists under several headings.
 * @param {Item[]} items
 */
function withoutTwins(items) {
  /** @type {Map<string, Item>} */
  const byText = new Map();
  return items
    .map((item) => ({ ...item }))
    .filter((item) => {
      const first = byText.get(item.text);
      const isTwin = first && (String(first.prs) === String(item.prs) || !first.prs.length || !item.prs.length);
      if (!isTwin) byText.set(item.text, item);
      else if (first.prs.length < item.prs.length) Object.assign(first, { ...item, role: first.role });
      if (isTwin) raise(first, item.role);
      return !isTwin;
    });
}

/**
 * @param {Item} item
 * @param {string} role
 */
function raise(item, role) {
  if (URGENCY.includes(role) && URGENCY.indexOf(role) < URGENCY.indexOf(item.role)) item.role = role;
}

/**
 * The net change of each dependency over `all`, by name.
 * @param {Notes[]} all
 * @param {number[]} start the numbers of the version that the reader runs
 */
export function mergeMoves(all, start) {
  // A release that counts from an older version sums up its pre-releases, which a changelog may have only some of.
  const summaries = all.filter(({ release, moves }) => {
    const isWhole = release.since && compare(release.since, release.numbers) < 0 && compare(start, release.numbers) < 0;
    return isWhole && !release.prerelease && moves.length > 0;
  });
  /** @param {Release} release */
  const isSummedUp = ({ prerelease, numbers }) =>
    prerelease && summaries.some(({ release }) => compare(release.numbers, numbers) === 0);
  /** @type {Map<string, Move>} */
  const net = new Map();
  for (const move of all.filter(({ release }) => !isSummedUp(release)).flatMap(({ moves }) => moves)) {
    net.set(move.module, { ...move, from: net.get(move.module)?.from ?? move.from });
  }
  return [...net.values()].filter(({ from, to }) => from !== to).sort((a, b) => (a.module < b.module ? -1 : 1));
}
