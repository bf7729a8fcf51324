// Brings the reader to the field that the address names, and back to a field tree as they left it.

import { Tools } from "./fields-tools.js";

/** A jump has landed once its target has stood still for this many frames. */
const STILL_FRAMES = 12;

/**
 * What an entry of the history keeps.
 * @typedef {object} Saved
 * @property {import("./fields-tools.js").View} view
 * @property {{id: string, top: number}} [place] The row whose link the reader followed, and where it stood.
 */

const tree = document.querySelector(".field-tools + .fields");
const bar = tree?.previousElementSibling;
const tools = tree && bar instanceof HTMLElement ? new Tools(bar, tree, save) : undefined;
/** Ends the last jump. */
let jump = new AbortController();

/** @param {Element | null} [row] */
function save(row) {
  if (!tools) return;
  /** @type {Saved} */
  const fields = { view: tools.view, place: row ? { id: row.id, top: row.getBoundingClientRect().top } : undefined };
  history.replaceState({ ...history.state, fields }, "");
}

/** The element that the address names, if any. */
function addressed() {
  try {
    return document.getElementById(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return null; // The fragment is not percent-encoded text.
  }
}

/**
 * Rows far from the screen have an estimated height until a jump brings them near, which moves its target. So `scroll`
 * is repeated until the page stands still, or the reader takes over.
 * @param {() => void} scroll
 */
function land(scroll) {
  jump.abort();
  jump = new AbortController();
  const { signal } = jump;
  for (const event of ["wheel", "touchstart", "pointerdown", "keydown", "input"]) {
    addEventListener(event, () => jump.abort(), { signal, passive: true });
  }
  let still = 0;
  const step = () => {
    if (signal.aborted) return;
    const before = scrollY;
    scroll();
    still = scrollY === before ? still + 1 : 0;
    if (still < STILL_FRAMES && tree?.matches(".large.unfolded")) requestAnimationFrame(step);
  };
  step();
}

/** @param {Element} row */
function openWayTo(row) {
  for (let fold = row.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
}

function reveal() {
  const target = addressed();
  const row = target?.closest(".field");
  if (row) {
    if (row.matches("[hidden], [hidden] *, .ancestor")) tools?.clearFilter();
    openWayTo(row);
    row.querySelector(":scope > .fold")?.setAttribute("open", "");
  }
  if (target && (row || tree)) land(() => (row ?? target).scrollIntoView({ behavior: "instant" }));
}

function arrive() {
  // A link to another version of the Kind leads to the same field there.
  for (const link of document.querySelectorAll("a[data-keeps-field]")) {
    if (link instanceof HTMLAnchorElement) link.hash = location.hash;
  }
  /** @type {Saved | undefined} */
  const saved = history.state?.fields;
  if (!tools || !saved) {
    reveal();
    if (location.hash) save();
    return;
  }
  tools.view = saved.view;
  const { place } = saved;
  const row = place && document.getElementById(place.id);
  if (!row) return;
  openWayTo(row);
  land(() => scrollBy({ top: row.getBoundingClientRect().top - place.top, behavior: "instant" }));
}

/** Without a base URL, only the browser knows where the site is. */
function completeAddresses() {
  for (const address of document.querySelectorAll("[data-address]")) {
    address.textContent = new URL(address.getAttribute("data-address") ?? "", location.href).href;
  }
}

document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("a") : null;
  if (!link) return;
  // The browser announces no change for a link to where the reader is, though a filter may hide that by now.
  if (link.href === location.href && link.hash) reveal();
  save(link.closest(".field"));
});
addEventListener("hashchange", arrive);
arrive();
completeAddresses();
