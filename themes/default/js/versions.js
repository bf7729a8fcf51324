// The version switcher, and the banner on a version that is not the latest. Both come from versions.json, so a
// version that was published long ago knows of the later ones.

/** @typedef {{ version: string, title?: string, aliases?: string[], properties?: { hidden?: boolean } }} Version */

const SITE_ROOT = new URL("..", import.meta.url);
const VERSIONS_ROOT = new URL("..", SITE_ROOT);

const label = document.querySelector("[data-version]");
const name = label?.getAttribute("data-version");
const versions = await load();
const current = versions.find(({ version }) => version === name);
const latest = versions.find(({ aliases }) => aliases?.includes("latest"));

if (versions.some((version) => version !== current)) label?.replaceWith(switcher());
if (latest && latest !== current) document.querySelector("main")?.prepend(banner(latest));

/** @returns {Promise<Version[]>} nothing if this version is served alone */
async function load() {
  try {
    const list = await (await fetch(new URL("versions.json", VERSIONS_ROOT), { cache: "no-cache" })).json();
    return list.filter((/** @type {Version} */ entry) => typeof entry?.version === "string");
  } catch {
    return [];
  }
}

function switcher() {
  const menu = Object.assign(document.createElement("details"), { className: "site-version" });
  const summary = Object.assign(document.createElement("summary"), { textContent: current?.title || name });
  summary.ariaLabel = `Version ${summary.textContent}`;
  const list = document.createElement("div");
  for (const version of versions.filter((version) => version === current || !version.properties?.hidden)) {
    const link = linkTo(version, version.title || version.version);
    if (version === current) link.ariaCurrent = "true";
    for (const alias of version.aliases ?? []) {
      link.append(" ", Object.assign(document.createElement("span"), { className: "badge", textContent: alias }));
    }
    list.append(link);
  }
  menu.append(summary, list);
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    summary.focus();
  });
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, (event) => (menu.open &&= event.composedPath().includes(menu)));
  }
  return menu;
}

/** @param {Version} latest */
function banner(latest) {
  const box = Object.assign(document.createElement("p"), { className: "site-banner", role: "note" });
  const link = linkTo(latest, `Go to the latest, ${latest.title || latest.version}`);
  box.append(`This is the documentation for ${current?.title || name}. `, link, ".");
  return box;
}

/**
 * A link to this page in another version. It leads to that version's home if the page is not there.
 * @param {Version} version
 * @param {string} text
 */
function linkTo({ version }, text) {
  const home = new URL(`${encodeURIComponent(version)}/`, VERSIONS_ROOT);
  const page = new URL(`./${location.pathname.slice(SITE_ROOT.pathname.length)}`, home);
  const link = Object.assign(document.createElement("a"), { href: page.href, textContent: text });
  link.addEventListener("click", async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const response = await fetch(page, { method: "HEAD" }).catch(() => null);
    location.assign(response?.ok ? page.href + location.search + location.hash : home);
  });
  return link;
}
