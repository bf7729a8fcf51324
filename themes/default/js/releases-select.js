// Loads the notes of releases, and selects those that lie on a way. Portolan has judged each already: its class, and
// which other releases repeat it. `portolan upgrade` selects in the same way, in crates/link/src/releases/upgrade.

import { buildsOn, compare } from "./releases-path.js";

/**
 * @typedef {import("./releases-path.js").Release} Release
 * @typedef {import("./releases-path.js").Way} Way
 *
 * @typedef {object} Item a note, or a run of prose
 * @property {string} class the part of the guide that it stands in
 * @property {string} anchor on its release's page
 * @property {string} text as HTML, with addresses relative to that page
 * @property {string} [meta] the HTML of its pull requests, authors and areas
 * @property {string} [kind] the kind of change, if it is a note
 * @property {string} [topic] the heading above it, if that names its subject
 * @property {string[]} [kinds] the Kinds of the API that it names
 * @property {number[]} [repeatedIn] the releases whose text counts instead
 * @property {number[]} [shippedIn] the earlier releases that have the same change
 *
 * @typedef {{ module: string, from: string | null, to: string | null }} Move
 * @typedef {{ release: Release, items: Item[], moves: Move[], summedUpIn: number | null }} Notes
 * @typedef {{ release: Release, item: Item, alreadyIn: Release | undefined }} Entry
 */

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
  const response = await fetch(release.notes);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  const { items, moves, summedUpIn } = await response.json();
  if (!Array.isArray(items)) throw new Error(`${response.url} holds no notes`);
  const notes = { release, items, moves, summedUpIn };
  loaded.set(release, notes);
  return notes;
}

/**
 * Each change of `all` once, oldest first.
 * @param {Notes[]} all the notes of the steps of `way` that could be loaded
 * @param {Way} way
 * @returns {Entry[]}
 */
export function selectEntries(all, { releases, from, to }) {
  const steps = new Set(all.map(({ release }) => release));
  /** @param {Release} release */
  const hasTargetsIssues = (release) => {
    // The issues of a minor are listed once, under its first release.
    const opensMinor = !release.prerelease && compare(release.numbers, [...to.numbers.slice(0, 2), 0]) === 0;
    return opensMinor || (to.isListed && release === releases[to.index]);
  };
  /** @param {number} index */
  const isRunning = (index) => index <= from.index && buildsOn(from, releases[index]);
  return all.flatMap(({ release, items }) =>
    items.flatMap((item) => {
      /** @param {Release} other */
      const counts = (other) => steps.has(other) && (item.class !== "known-issue" || hasTargetsIssues(other));
      if (!counts(release) || item.repeatedIn?.some((index) => counts(releases[index]))) return [];
      return [{ release, item, alreadyIn: releases[item.shippedIn?.findLast(isRunning) ?? -1] }];
    }),
  );
}

/**
 * The net change of each dependency over `all`, by name.
 * @param {Notes[]} all
 * @param {Way} way
 */
export function selectMoves(all, { releases, from, backports }) {
  const steps = new Set(all.map(({ release }) => release));
  // Someone who runs a pre-release has a part of what its final release sums up.
  /** @param {Release | undefined} final */
  const isSummary = (final) => final && steps.has(final) && compare(from.numbers, final.numbers) < 0;
  const counted = all.filter(
    ({ release, summedUpIn }) => !backports.includes(release) && !isSummary(releases[summedUpIn ?? -1]),
  );
  /** @type {Map<string, Move>} */
  const net = new Map();
  for (const move of counted.flatMap(({ moves }) => moves)) {
    net.set(move.module, { ...(net.get(move.module) ?? move), to: move.to });
  }
  return [...net.values()].filter(({ from, to }) => from !== to).sort((a, b) => (a.module < b.module ? -1 : 1));
}
