// Filters the notes of a release by kind, area and text: any of a facet's ticked values, and all of the facets.

import { watchFilter } from "./filter.js";

const form = document.querySelector(".filter-form");
const notes = [...document.querySelectorAll(".release .change")].map((element) => ({
  element,
  kinds: element.getAttribute("data-kinds")?.split(" ") ?? [],
  areas: element.getAttribute("data-areas")?.split(" ") ?? [],
}));
const passages = [...document.querySelectorAll(".release .passage")];

if (form instanceof HTMLFormElement) watchFilter(form, (filter) => apply(form, filter));

/**
 * @param {HTMLFormElement} form
 * @param {import("./filter.js").Filter} filter
 */
function apply(form, { isActive, chosen, hasWords }) {
  const [kinds, areas] = [chosen("kind"), chosen("area")];
  /** @type {(wanted: string[], own: string[]) => boolean} */
  const fits = (wanted, own) => wanted.length === 0 || own.some((value) => wanted.includes(value));
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @param {string} key */
  const count = (key) => counts.set(key, (counts.get(key) ?? 0) + 1);

  let shown = 0;
  for (const note of notes) {
    const [byText, byKind, byArea] = [hasWords(note.element), fits(kinds, note.kinds), fits(areas, note.areas)];
    // A facet's counts say what ticking one more of its values would add.
    if (byText && byArea) note.kinds.forEach((kind) => count(`kind:${kind}`));
    if (byText && byKind) note.areas.forEach((area) => count(`area:${area}`));
    if (!note.element.toggleAttribute("hidden", !(byText && byKind && byArea))) shown += 1;
  }
  for (const box of form.querySelectorAll("input")) {
    const number = box.closest("label")?.querySelector("small");
    if (number) number.textContent = String(counts.get(`${box.name}:${box.value}`) ?? 0);
  }
  // Prose and tables have no kind and no area, so only text can find them.
  const hasFacets = kinds.length + areas.length > 0;
  for (const row of document.querySelectorAll(".release .changes > .table tbody > tr")) {
    row.toggleAttribute("hidden", hasFacets || !hasWords(row));
  }
  const found = passages.filter((passage) => {
    const heading = passage.parentElement?.querySelector(":scope > :is(h2, h3, h4, h5, h6)");
    return !passage.toggleAttribute("hidden", hasFacets || !hasWords(passage, ...(heading ? [heading] : [])));
  }).length;
  hideEmptySections(isActive);
  const inProse = found ? `, and ${found} ${found === 1 ? "passage" : "passages"} of prose` : "";
  return `${shown} of ${notes.length} notes${inProse}`;
}

/** @param {boolean} isActive */
function hideEmptySections(isActive) {
  const content = ":scope > .passage, :scope > ul > .change, :scope > .table tbody > tr";
  for (const part of document.querySelectorAll(".release-part")) {
    // Going upwards, a heading stays if something under a deeper one did.
    let shownLevel = 0;
    for (const section of [...part.querySelectorAll(".changes")].reverse()) {
      const level = Number(section.querySelector(":scope > :is(h2, h3, h4, h5, h6)")?.tagName[1] ?? 7);
      const hasMatch = [...section.querySelectorAll(content)].some((element) => !element.hasAttribute("hidden"));
      const isShown = hasMatch || level < shownLevel;
      if (isShown) shownLevel = level;
      section.toggleAttribute("hidden", isActive && !isShown);
    }
    part.toggleAttribute("hidden", isActive && shownLevel === 0);
    if (isActive && part.querySelector(".change:not([hidden])")) {
      part.querySelector(":scope > details")?.setAttribute("open", "");
    }
  }
  document.querySelectorAll(".changes-moved").forEach((remark) => remark.toggleAttribute("hidden", isActive));
}
