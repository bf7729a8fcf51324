// Narrows the upgrade guide to the Kinds that the reader uses.

import { element } from "./releases-report.js";

/** @typedef {import("./releases-select.js").Entry} Entry */

/**
 * `entries` without those that are only about other Kinds than the `chosen`. One that names no Kind concerns everyone.
 * @param {Entry[]} entries
 * @param {string[]} chosen
 */
export function narrow(entries, chosen) {
  return entries.filter(({ item }) => !chosen.length || (item.kinds?.some((kind) => chosen.includes(kind)) ?? true));
}

/**
 * The remark that `count` entries are left out for the `chosen` Kinds, or no remark if none is.
 * @param {number} count
 * @param {string[]} chosen
 */
export function narrowing(count, chosen) {
  const notes = count === 1 ? "1 note that names" : `${count} notes that name`;
  const text = `Left out: ${notes} only other Kinds than ${chosen.join(", ")}.`;
  return count ? [element("p", { className: "upgrade-narrowed muted" }, text)] : [];
}

/**
 * Gives `picker` a box for each Kind that `entries` name, and hides it if they name none.
 * @param {HTMLElement} picker
 * @param {Entry[]} entries
 * @param {string[]} chosen
 */
export function fillPicker(picker, entries, chosen) {
  const named = entries.flatMap(({ item }) => item.kinds ?? []);
  const counts = Map.groupBy(named, (kind) => kind);
  const boxes = [...new Set([...named, ...chosen])].sort().map((value) => {
    const box = element("input", { type: "checkbox", name: "kind", value, checked: chosen.includes(value) });
    return element("label", {}, box, ` ${value} `, element("small", {}, String(counts.get(value)?.length ?? 0)));
  });
  const summary = element("summary", {}, "Narrow to the Kinds that I use");
  const group = element("fieldset", { ariaLabel: "Kinds" }, ...boxes);
  picker.replaceChildren(element("details", { open: chosen.length > 0 }, summary, group));
  picker.hidden = boxes.length === 0;
}

/** @param {HTMLElement} picker */
export function pickedKinds(picker) {
  return [...picker.querySelectorAll("input")].filter(({ checked }) => checked).map(({ value }) => value);
}
