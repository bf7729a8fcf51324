// The version switcher, and the banner on a version that is not the latest. Both come from versions.json, so a
// version that was published long ago knows of the later ones.

import { loadVersions, pathInVersion, rootOf, SITE_ROOT } from "./versions-list.js";

/** @typedef {import("./versions-list.js").Version} Version */

/** Where a page leaves word for another version's home that it is not in that version. */
const GONE_KEY = "portolan:gone";

const label = document.querySelector("[data-version]");
const name = label?.getAttribute("data-version");
const versions = await loadVersions();
const current = versions.find(({ version }) => version === name);
const [latest] = ["latest", "stable"].flatMap((alias) => versions.filter(({ aliases }) => aliases?.includes(alias)));
const title = current?.title || name;

if (versions.some((version) => version !== current)) label?.replaceWith(switcher());
if (latest && latest !== current) showBanner(latest);
explainGonePage();

function switcher() {
  const menu = Object.assign(document.createElement("details"), { className: "site-version" });
  const summary = Object.assign(document.createElement("summary"), { textContent: title });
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

/**
 * The banner is a part of the header, and so stays in sight.
 * @param {Version} latest
 */
function showBanner(latest) {
  const box = Object.assign(document.createElement("p"), { className: "site-banner", role: "note" });
  const text = Object.assign(document.createElement("span"), { textContent: `You are reading ${title}.` });
  box.append(text, " ", linkTo(latest, `Go to the latest, ${latest.title || latest.version}`));
  const header = document.querySelector(".site-header");
  if (!header) return document.querySelector("main")?.prepend(box);
  header.append(box);
  // The header has grown over the place that the browser jumped to.
  const target = document.querySelector(":target");
  const top = target?.getBoundingClientRect().top ?? -1;
  if (top >= 0 && top < 2 * header.clientHeight) target?.scrollIntoView();
}

/**
 * A link to this page in another version. It leads to that version's home if the page is not there.
 * @param {Version} version
 * @param {string} text
 */
function linkTo({ version }, text) {
  const home = rootOf(version);
  const page = new URL(`./${pathInVersion()}`, home);
  const link = Object.assign(document.createElement("a"), { href: page.href, textContent: text });
  link.addEventListener("click", async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const response = await fetch(page, { method: "HEAD" }).catch(() => null);
    if (response?.ok) return location.assign(page.href + location.search + location.hash);
    const subject = document.querySelector("meta[property='og:title']")?.getAttribute("content") ?? document.title;
    try {
      sessionStorage.setItem(GONE_KEY, JSON.stringify({ home, subject, from: title, back: location.href }));
    } finally {
      location.assign(home);
    }
  });
  return link;
}

/** Tells a reader who asked for a page why they got the home. */
function explainGonePage() {
  let gone;
  try {
    gone = JSON.parse(sessionStorage.getItem(GONE_KEY) ?? "null");
    sessionStorage.removeItem(GONE_KEY);
  } catch {
    return;
  }
  if (gone?.home !== location.href) return;
  const search = new URL(`search/?${new URLSearchParams({ q: gone.subject })}`, SITE_ROOT);
  const box = Object.assign(document.createElement("p"), { className: "site-banner", role: "status" });
  box.append(
    `The page “${gone.subject}” is not in ${title}. `,
    Object.assign(document.createElement("a"), { href: search.href, textContent: "Search for it" }),
    ", or ",
    Object.assign(document.createElement("a"), { href: gone.back, textContent: `go back to ${gone.from}` }),
    ".",
  );
  document.querySelector("main")?.prepend(box);
}
