// Shows the type and the first sentence of the symbol that a link leads to.
//
// They are read from the symbol's own page, so no page carries them for its links, and a click finds that page cached.

/** How long the pointer must rest on a link, and may stay away from it and its card, in milliseconds. */
const DELAY = 200;
/** How much of a page is read after a symbol's anchor, in characters. */
const WINDOW = 6000;
const MARGIN = 8;

/** @typedef {{name: string, type: string, sentence: string}} Summary */
/** @typedef {{text: string, more: () => Promise<boolean>}} Download */

const card = Object.assign(document.createElement("div"), { id: "ui:card", className: "symbol-card" });
Object.assign(card, { role: "tooltip", popover: "manual" });
document.body.append(card);

/** @type {HTMLAnchorElement | undefined} The link whose card is shown or on its way. */
let current;
/** @type {Map<string, Download>} */
const downloads = new Map();

/**
 * Shows the card of `link` if the reader stays on it.
 * @param {HTMLAnchorElement} link
 */
export async function offer(link) {
  // Offers that waited for this script to load arrive in any order, so the reader may have left the link.
  if (link === current || !link.matches(":hover, :focus-visible")) return;
  hide();
  current = link;
  await new Promise((resolve) => setTimeout(resolve, DELAY));
  const summary = current === link && isWanted() ? await summarise(link).catch(() => undefined) : undefined;
  if (current !== link) return;
  if (summary && isWanted()) show(link, summary);
  else current = undefined;
}

function isWanted() {
  return current?.matches(":hover, :focus-visible") || card.matches(":hover");
}

function hide() {
  current?.removeAttribute("aria-describedby");
  current = undefined;
  card.togglePopover(false);
}

/** @type {(link: HTMLAnchorElement, summary: Summary) => void} */
function show(link, { name, type, sentence }) {
  /** @type {(tag: string, textContent: string) => HTMLElement[]} */
  const part = (tag, textContent) => (textContent ? [Object.assign(document.createElement(tag), { textContent })] : []);
  card.replaceChildren(...part("strong", name), " ", ...part("code", type), ...part("p", sentence));
  card.togglePopover(true);
  link.setAttribute("aria-describedby", card.id);
  place();
}

/** Puts the card under its link, or above it where there is no room. */
function place() {
  if (!current) return;
  const { left, top, bottom } = current.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const fitsBelow = bottom + card.offsetHeight + MARGIN <= clientHeight;
  card.style.left = `${Math.max(MARGIN, Math.min(left, clientWidth - card.offsetWidth - MARGIN))}px`;
  card.style.top = `${fitsBelow ? bottom + 4 : top - card.offsetHeight - 4}px`;
}

/**
 * @param {HTMLAnchorElement} link
 * @returns {Promise<Summary | undefined>}
 */
async function summarise(link) {
  const anchor = decodeURIComponent(link.hash.slice(1));
  const isHere = link.pathname === location.pathname;
  const marker = anchor ? ` id="${anchor.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"` : ' class="api"';
  const part = isHere ? document : await partOf(link.pathname, marker);
  const element = anchor ? part?.getElementById(anchor) : part?.querySelector(".api");
  if (!element) return undefined;
  /** @type {(scope: Element | null | undefined, selector: string) => string} */
  const text = (scope, selector) => scope?.querySelector(selector)?.textContent?.replace(/\s+/g, " ").trim() ?? "";
  /** @type {(scope: Element | null | undefined) => string} */
  const sentence = (scope) => firstSentence(text(scope, ":scope > .prose > :first-child:not(.code)"));
  if (!anchor) {
    const type = text(element, ".page-identity > span > :first-child");
    return { name: text(element, "h1"), type, sentence: sentence(element) };
  }
  if (element.matches(".field")) {
    const type = text(element, ":scope > .head > code");
    return { name: text(element, ".head > a"), type, sentence: sentence(element) };
  }
  const declaration = element.closest(".declaration");
  if (!declaration) return undefined;
  const type = text(declaration, ":scope > .signature") || text(element, ".keyword");
  return { name: anchor, type: type.slice(0, 200), sentence: sentence(declaration) };
}

/** @param {string} text */
function firstSentence(text) {
  return text.split(/(?<=(?<!\b(?:e\.g|i\.e|etc|vs))\.) /)[0].slice(0, 400);
}

/**
 * The part of the page at `path` that starts with the element that has `marker`. Only so much of it is loaded.
 * @param {string} path
 * @param {string} marker
 */
async function partOf(path, marker) {
  const download = downloads.get(path) ?? start(path);
  downloads.set(path, download);
  let at = download.text.indexOf(marker);
  for (let hasMore = true; hasMore && (at < 0 || download.text.length < at + WINDOW);) {
    const searched = Math.max(0, download.text.length - marker.length);
    hasMore = await download.more();
    if (at < 0) at = download.text.indexOf(marker, searched);
  }
  if (at < 0) return undefined;
  const tag = download.text.lastIndexOf("<", at);
  const isHeading = download.text.startsWith("<h", tag);
  const from = isHeading ? download.text.lastIndexOf("<section", tag) : tag;
  // A template's content is inert: it loads nothing and runs nothing.
  const template = document.createElement("template");
  template.innerHTML = download.text.slice(Math.max(from, tag - WINDOW, 0), at + WINDOW);
  return template.content;
}

/**
 * @param {string} path
 * @returns {Download}
 */
function start(path) {
  const reader = fetch(path).then((response) => response.body?.pipeThrough(new TextDecoderStream()).getReader());
  reader.catch(() => downloads.delete(path));
  const download = {
    text: "",
    async more() {
      const chunk = await (await reader)?.read();
      download.text += chunk?.value ?? "";
      return chunk?.done === false;
    },
  };
  return download;
}

const hideUnlessWanted = () => setTimeout(() => isWanted() || hide(), DELAY);
document.addEventListener("pointerout", () => current && hideUnlessWanted());
document.addEventListener("focusout", () => current && hideUnlessWanted());
document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
document.addEventListener("scroll", place, { capture: true, passive: true });
