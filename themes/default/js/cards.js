// Shows the type and the first sentence of the symbol that a link leads to.
//
// They are in cards.json beside the symbol's own page, so no page carries them for its links.

/** How long the pointer must rest on a link, and may stay away from it and its card, in milliseconds. */
const DELAY = 200;
const MARGIN = 8;

/** @typedef {[name: string, type: string, sentence: string]} Summary */

const card = Object.assign(document.createElement("div"), { id: "ui:card", className: "symbol-card" });
Object.assign(card, { role: "tooltip", popover: "manual" });
document.body.append(card);

/** @type {HTMLAnchorElement | undefined} The link whose card is shown or on its way. */
let current;
/** @type {Map<string, Promise<Map<string, Summary>>>} The cards of each page by their anchors, by the page's path. */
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
function show(link, [name, type, sentence]) {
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
  const download = downloads.get(link.pathname) ?? load(link);
  downloads.set(link.pathname, download);
  download.catch(() => downloads.delete(link.pathname));
  return (await download).get(decodeURIComponent(link.hash.slice(1)));
}

/**
 * The cards of the page that `link` leads to.
 * @param {HTMLAnchorElement} link
 * @returns {Promise<Map<string, Summary>>}
 */
async function load(link) {
  const response = await fetch(new URL("cards.json", link.href));
  return new Map(response.ok ? Object.entries(await response.json()) : []);
}

const hideUnlessWanted = () => setTimeout(() => isWanted() || hide(), DELAY);
document.addEventListener("pointerout", () => current && hideUnlessWanted());
document.addEventListener("focusout", () => current && hideUnlessWanted());
document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
document.addEventListener("scroll", place, { capture: true, passive: true });
