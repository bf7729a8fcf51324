// Reloads the page when the site changes, keeps the reader's place, and shows the findings.

/** @typedef {{ severity: string, code: string, message: string, file: string, line: number, hint: string? }} Finding */
/** @typedef {{ seen: number, site: string, findings: Finding[] }} News */

const SHOWN_SITE = new URL(import.meta.url).searchParams.get("site");
const PLACE_KEY = "portolan-preview-place";
const RETRY_MS = 1000;

/**
 * @template {HTMLElement} T
 * @param {NodeListOf<T>} elements
 * @param {(element: T) => string | undefined} labelOf
 * @returns {Map<string, T>} each element, under a name that outlasts edits elsewhere on the page
 */
function byName(elements, labelOf) {
  const named = new Map();
  const counts = new Map();
  for (const each of elements) {
    const label = labelOf(each);
    counts.set(label, (counts.get(label) ?? 0) + 1);
    named.set(`${counts.get(label)} ${label}`, each);
  }
  return named;
}

function folds() {
  return byName(document.querySelectorAll("details"), (fold) => fold.id || fold.querySelector("summary")?.textContent);
}

function panels() {
  const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".tab-panel"));
  return byName(all, (panel) => panel.querySelector(".tab-title")?.textContent);
}

function reload() {
  const states = [...folds()].map(([name, fold]) => [name, fold.open]);
  const tabs = [...panels()].filter(([, panel]) => !panel.hidden).map(([name]) => name);
  sessionStorage.setItem(PLACE_KEY, JSON.stringify({ url: location.href, top: scrollY, states, tabs }));
  location.reload();
}

function restorePlace() {
  /** @type {{ url: string, top: number, states: [string, boolean][], tabs: string[] }?} */
  const place = JSON.parse(sessionStorage.getItem(PLACE_KEY) ?? "null");
  sessionStorage.removeItem(PLACE_KEY);
  if (place?.url !== location.href) return;
  const present = folds();
  for (const [name, open] of place.states) present.get(name)?.toggleAttribute("open", open);
  // The theme shows a tab's panel when the browser finds text in it.
  for (const [name, panel] of panels()) if (place.tabs.includes(name)) panel.dispatchEvent(new Event("beforematch"));
  const scroll = () => scrollTo({ top: place.top, behavior: "instant" });
  scroll();
  addEventListener("load", scroll);
}

/**
 * @param {string} tag
 * @param {Record<string, unknown>} properties
 * @param {...(Node | string)} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {Finding} finding */
function describe({ severity, code, message, file, line, hint }) {
  const place = element("code", {}, file ? `${file}:${line}` : "");
  const label = element("strong", {}, `${severity}[${code}] `);
  return element("li", { className: severity }, label, place, element("p", {}, message), element("p", {}, hint ?? ""));
}

/** @param {Finding[]} findings */
function show(findings) {
  document.querySelector(".preview-findings")?.remove();
  if (findings.length === 0) return;
  const hasErrors = findings.some(({ severity }) => severity === "error");
  const title = hasErrors ? "The site has errors, so this page may be out of date" : "This page has warnings";
  const close = element("button", { type: "button", onclick: () => show([]) }, "Hide");
  const list = element("ul", {}, ...findings.map(describe));
  document.body.append(element("aside", { className: "preview-findings", role: "alert" }, close, title, list));
}

/** Browsers allow few connections to one host, so a hidden tab holds none. */
async function listen() {
  let seen = 0;
  for (;;) {
    const changed = new AbortController();
    document.addEventListener("visibilitychange", () => changed.abort(), { signal: changed.signal });
    if (document.hidden) {
      await new Promise((resolve) => changed.signal.addEventListener("abort", resolve));
      continue;
    }
    try {
      const response = await fetch(new URL(`news?seen=${seen}`, import.meta.url), { signal: changed.signal });
      /** @type {News} */
      const news = await response.json();
      if (news.site !== SHOWN_SITE) return reload();
      seen = news.seen;
      show(news.findings);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, changed.signal.aborted ? 0 : RETRY_MS));
    }
    changed.abort();
  }
}

document.head.append(element("link", { rel: "stylesheet", href: new URL("preview.css", import.meta.url) }));
restorePlace();
listen();
