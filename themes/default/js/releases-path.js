// Selects the releases between two versions, as crates/link/src/releases/upgrade/way.rs does. Knows nothing of the page.

/**
 * @typedef {object} Release
 * @property {string} name
 * @property {string} href
 * @property {string} notes the address of its notes as data
 * @property {number[]} numbers major, minor and patch
 * @property {boolean} prerelease
 * @property {boolean} unreleased
 * @property {boolean} carried whether later minors build on it
 * @property {number[] | null} since the version that its changes are counted from
 * @property {string | null} api the page of its API changes
 *
 * @typedef {object} History
 * @property {Release[]} releases oldest first
 * @property {{ label: string, first: number[], last: number[], carried: boolean }[]} gaps
 * @property {{ title: string, href: string, to: number[] }[]} guides
 * @property {{ name: string, title: string }[]} classes the parts of the guide, in order
 * @property {string | null} dependencies the page of the dependencies' histories
 *
 * @typedef {object} Point a version, which the changelog need not have
 * @property {string} name
 * @property {number[]} numbers
 * @property {number} index that of the last release that is not after it, or -1
 * @property {boolean} isListed
 *
 * @typedef {object} Way what lies after one version, up to and including another
 * @property {Release[]} releases all of the changelog's
 * @property {Point} from
 * @property {Point} to
 * @property {Release[]} steps the releases that the guide tells of
 * @property {Release[]} backports the patches of older minors that `to` does not build on
 * @property {string[]} missing the versions that the changelog has no notes for
 * @property {History["guides"]} guides
 */

/**
 * Orders two versions by their first `length` numbers.
 * @param {number[]} a
 * @param {number[]} b
 */
export function compare(a, b, length = 3) {
  const differing = [0, 1, 2].slice(0, length).find((index) => a[index] !== b[index]);
  return differing === undefined ? 0 : a[differing] - b[differing];
}

/**
 * @param {Release[]} releases
 * @param {number} index
 * @returns {Point}
 */
export function pointAt(releases, index) {
  return { name: releases[index].name, numbers: releases[index].numbers, index, isListed: true };
}

/**
 * Finds a version as a reader may write it: `1.27`, `v1.27.3` or `v1.27.3-gke.100`.
 * @param {Release[]} releases
 * @param {string} text
 * @returns {Point | undefined}
 */
export function locate(releases, text) {
  /** @param {string} name */
  const bare = (name) => name.trim().toLowerCase().replace(/^v/, "").replace(" ", "+");
  const exact = releases.findIndex(({ name }) => bare(name) === bare(text));
  if (exact >= 0) return pointAt(releases, exact);
  const parts = /^(\d+)(?:\.(\d+))?(?:\.(\d+))?([.+-][\w.+-]*)?$/.exec(bare(text));
  if (!parts) return undefined;
  const numbers = parts.slice(1, 4).map((number) => Number(number ?? 0));
  const isEarly = /^[.-](alpha|beta|rc|pre)/.test(parts[4] ?? "");
  const index = releases.findLastIndex((release) => compare(release.numbers, numbers) < (isEarly ? 0 : 1));
  const isListed = index >= 0 && compare(releases[index].numbers, numbers) === 0 && !releases[index].prerelease;
  return isListed ? pointAt(releases, index) : { name: text.trim(), numbers, index, isListed };
}

/**
 * The release that a reader most likely runs before moving to `to`.
 * @param {Release[]} releases
 * @param {Point} to
 */
export function previous(releases, to) {
  const earlier = releases.slice(0, Math.max(0, to.index + (to.isListed ? 0 : 1)));
  const index = earlier.findLastIndex((release) => !release.prerelease && buildsOn(to, release));
  return pointAt(releases, Math.max(0, index));
}

/**
 * Whether `point` has the changes of an earlier release.
 * @param {Point} point
 * @param {{ numbers: number[], carried: boolean }} release
 */
export function buildsOn(point, { numbers, carried }) {
  return carried || compare(numbers, point.numbers, 2) === 0;
}

/**
 * What lies after `from`, up to and including `to`.
 * @param {History} history
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} withPatches whether to take in the patches that are not on the way
 * @returns {Way}
 */
export function plan({ releases, gaps, guides }, from, to, withPatches) {
  const between = releases.slice(from.index + 1, to.index + 1);
  /** @type {(first: number[], last: number[]) => boolean} */
  const overlaps = (first, last) => compare(last, from.numbers) > 0 && compare(first, to.numbers) <= 0;
  const missing = gaps
    .filter(({ first, last, carried }) => overlaps(first, last) && buildsOn(to, { numbers: first, carried }))
    .map(({ label }) => label);
  const [oldest, newest] = [releases[0], releases[releases.length - 1]];
  if (from.index < 0 && compare(oldest.since ?? oldest.numbers, from.numbers) > 0) {
    missing.unshift(`the releases before ${oldest.name}`);
  }
  const isInGap = gaps.some(({ first, last }) => compare(first, to.numbers) <= 0 && compare(to.numbers, last) <= 0);
  if (!to.isListed && !isInGap) {
    missing.push(to.index === releases.length - 1 ? `the releases after ${newest.name}` : to.name);
  }
  return {
    releases,
    from,
    to,
    steps: between.filter((release) => withPatches || buildsOn(to, release)),
    backports: between.filter((release) => !buildsOn(to, release)),
    missing,
    guides: guides.filter((guide) => overlaps(guide.to, guide.to)),
  };
}
