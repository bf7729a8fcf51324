// The versions of the site, and where each is.

/** @typedef {{ version: string, title?: string, aliases?: string[], properties?: { hidden?: boolean } }} Version */

export const SITE_ROOT = new URL("..", import.meta.url);
const VERSIONS_ROOT = new URL("..", SITE_ROOT);

/** @returns {Promise<Version[]>} nothing if this version is served alone */
export async function loadVersions() {
  try {
    const list = await (await fetch(new URL("versions.json", VERSIONS_ROOT), { cache: "no-cache" })).json();
    return list.filter((/** @type {Version} */ entry) => typeof entry?.version === "string");
  } catch {
    return [];
  }
}

/** @param {string} folder a version or an alias */
export function rootOf(folder) {
  // A host may take `v1%2Bx` for another folder than `v1+x`.
  return new URL(`./${encodeURIComponent(folder).replaceAll("%2B", "+")}/`, VERSIONS_ROOT);
}

/** The address of this page below the folder of its version. */
export function pathInVersion() {
  return location.pathname.slice(VERSIONS_ROOT.pathname.length).replace(/^[^/]*\/?/, "");
}
