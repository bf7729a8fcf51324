// Lays out the upgrade guide: what needs action first, and the long lists last.

import { mergeItems, mergeMoves } from "./releases-merge.js";
import { compare } from "./releases-path.js";

/**
 * @typedef {import("./releases-merge.js").Item} Item
 * @typedef {import("./releases-path.js").Point} Point
 * @typedef {ReturnType<typeof import("./releases-path.js").plan>} Plan
 */

/** The roles that get a section each, with its title and its tone. */
const SECTIONS = [
  ["action", "Required actions", "caution"],
  ["deprecation", "Deprecations and removals", "warning"],
  ["api", "API changes", ""],
  ["security", "Security fixes", "important"],
  ["known-issue", "Known issues", "warning"],
  ["themes", "Highlights", ""],
  ["change", "Other changes", ""],
];
/** Longer lists of ordinary changes start folded. */
const MOST_UNFOLDED = 100;

/**
 * @param {string} name
 * @param {Record<string, unknown>} properties
 * @param {...(Node | string)} children
 */
export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} tone
 * @param {...(Node | string)} content
 */
export function notice(tone, ...content) {
  return element("div", { className: `admonition ${tone}` }, element("p", {}, ...content));
}

/** @param {{ href: string, text: string }[]} links */
export function linkList(links) {
  return links.flatMap(({ href, text }, index) => [index ? ", " : "", element("a", { href }, text)]);
}

/**
 * The sections of the guide from `from` to `to`.
 * @param {import("./releases-merge.js").Notes[]} all the notes of the releases on the way, oldest first
 * @param {Plan} plan
 * @param {{ from: Point, to: Point, dependencies: string | null }} range
 * @returns {{ summary: HTMLElement, sections: HTMLElement[] }}
 */
export function report(all, plan, { from, to, dependencies }) {
  const worthShowing = all.map((notes) => ({
    ...notes,
    items: notes.items.filter((item) => isWorthShowing(item, to)),
  }));
  const items = mergeItems(worthShowing);
  const apiPages = plan.steps.flatMap(({ api, name }) => (api ? [{ href: api, text: name }] : []));
  const summary = element("p", { className: "upgrade-summary" });
  /** @type {HTMLElement[]} */
  const sections = [];
  /** @type {(role: string, title: string, tone: string, count: number, content: HTMLElement[]) => void} */
  const add = (role, title, tone, count, content) => {
    const id = `ui:${role}`;
    // That no note needs action is news. Any other section without notes only links to further pages.
    if (count || role === "action") {
      const figure = element("strong", {}, String(count));
      summary.append(element("a", { href: `#${id}`, className: count ? tone : "" }, title, " ", figure), " ");
    }
    sections.push(element("section", { className: `upgrade-${role}` }, element("h2", { id }, title), ...content));
  };

  for (const [role, title, tone] of SECTIONS) {
    const own = items.filter((item) => item.role === role);
    const content = role === "change" ? byKind(own) : own.length ? [list(own)] : [];
    if (role === "api" && apiPages.length) content.unshift(element("p", {}, "Field by field: ", ...linkList(apiPages)));
    if (role === "action" && !own.length)
      content.push(element("p", {}, "No note on the way is marked as needing action."));
    if (content.length) add(role, title, tone, own.length, content);
  }
  const onTheWay = all.filter(({ release }) => !plan.aside.includes(release));
  const moves = mergeMoves(onTheWay, from.numbers);
  if (moves.length) add("dependencies", "Dependencies", "", moves.length, [movesTable(moves, dependencies)]);
  return { summary, sections };
}

/**
 * @param {Item} item
 * @param {Point} to
 */
function isWorthShowing({ role, release, isNote, isTopic, text }, to) {
  if (role === "known-issue") {
    // The issues of a minor are listed once, under its first release.
    const opensMinor = !release.prerelease && compare(release.numbers, [...to.numbers.slice(0, 2), 0]) === 0;
    return release.name === to.name || opensMinor;
  }
  if (!SECTIONS.some(([shown]) => shown === role)) return false;
  const onlyIntroduces = text.endsWith(":") && text.length < 120;
  return isNote || isTopic || !onlyIntroduces;
}

/** @param {Item[]} items */
function byKind(items) {
  /** @type {Map<string, { name: string, members: Item[] }>} */
  const kinds = new Map();
  for (const item of items) {
    const name = item.isNote ? item.kind : "Further text";
    const kind = kinds.get(name.toLowerCase()) ?? { name, members: [] };
    kind.members.push(item);
    kinds.set(name.toLowerCase(), kind);
  }
  return [...kinds.values()].map(({ name, members }) => {
    const summary = element("summary", {}, element("h3", {}, `${name} (${members.length})`));
    return element("details", { open: items.length <= MOST_UNFOLDED }, summary, list(members));
  });
}

/** @param {Item[]} items */
function list(items) {
  const made = element("ul", { className: "change-list" });
  for (const item of items) made.append(entry(item));
  return made;
}

/** @param {Item} item */
function entry({ element: source, release, href, title, kind, isNote, isTopic }) {
  const copy = document.importNode(source, true);
  const text = copy.querySelector(".change-text") ?? element("div", { className: "change-text" }, copy);
  const meta = copy.querySelector(".change-meta") ?? element("div", { className: "change-meta" });
  if (isTopic) text.prepend(element("p", {}, element("strong", {}, title)));
  const areas = meta.querySelector(".change-areas")?.textContent ?? "";
  const addsContext = isNote && title && title !== kind && !title.includes(areas || "\n") && !/action/i.test(title);
  if (addsContext) meta.append(" ", element("span", { className: "change-areas" }, title));
  meta.querySelector(".change-link")?.remove();
  meta.prepend(element("a", { href, className: "change-release" }, release.name), " ");
  const made = element("li", { className: "change" }, text, meta);
  made.querySelectorAll("[id]").forEach((inner) => inner.removeAttribute("id"));
  return made;
}

/**
 * @param {import("./releases-merge.js").Move[]} moves
 * @param {string | null} histories
 */
function movesTable(moves, histories) {
  /** @type {(name: string, cells: (Node | string)[]) => HTMLElement} */
  const row = (name, cells) => element("tr", {}, ...cells.map((cell) => element(name, {}, cell)));
  const rows = moves.map(({ module, from, to }) => {
    const name = histories ? element("a", { href: `${histories}#${module}` }, module) : module;
    return row("td", [name, from || "(added)", to || "(removed)"]);
  });
  const head = element("thead", {}, row("th", ["Module", "From", "To"]));
  const table = element("table", { className: "modules" }, head, element("tbody", {}, ...rows));
  const summary = element("summary", {}, "Net change of each module");
  const box = element("div", { className: "table", tabIndex: 0 }, table);
  return element("details", { open: moves.length <= MOST_UNFOLDED }, summary, box);
}
