// Draws the upgrade guide: what needs action first, and the long lists last.

/**
 * @typedef {import("./releases-select.js").Entry} Entry
 * @typedef {import("./releases-select.js").Move} Move
 * @typedef {import("./releases-path.js").History} History
 */

/** @type {Record<string, string>} The colour of each class's count. */
const TONES = {
  action: "caution",
  "may-break": "warning",
  deprecation: "warning",
  security: "important",
  "known-issue": "warning",
};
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
 * The sections of the guide, and a summary that links to each.
 * @param {{ entries: Entry[], moves: Move[] }} selected
 * @param {import("./releases-path.js").Way} way
 * @param {History} history
 * @returns {{ summary: HTMLElement, sections: HTMLElement[] }}
 */
export function report({ entries, moves }, way, { classes, dependencies }) {
  const summary = element("p", { className: "upgrade-summary" });
  /** @type {HTMLElement[]} */
  const sections = [];
  /** @type {(name: string, title: string, count: number, content: HTMLElement[]) => void} */
  const add = (name, title, count, content) => {
    const id = `ui:${name}`;
    if (name !== "themes" && (count || name === "action")) {
      const figure = count ? element("strong", {}, String(count)) : element("em", {}, "none found");
      const className = (count && TONES[name]) || "";
      summary.append(element("a", { href: `#${id}`, className }, title, " ", figure), " ");
    }
    sections.push(element("section", { className: `upgrade-${name}` }, element("h2", { id }, title), ...content));
  };

  for (const { name, title } of classes) {
    const own = entries.filter(({ item, alreadyIn }) => item.class === name && !alreadyIn);
    const content = [...introduction(name, own, way), ...(name === "change" ? byKind(own) : lists(own))];
    if (content.length) add(name, title, own.length, content);
  }
  if (moves.length) add("dependencies", "Dependencies", moves.length, [movesTable(moves, dependencies)]);
  const known = entries.filter(({ alreadyIn }) => alreadyIn);
  if (known.length) {
    const fold = element("summary", {}, "These reached you with an earlier release");
    add("already", `Already in ${way.from.name}`, known.length, [element("details", {}, fold, ...lists(known))]);
  }
  return { summary, sections };
}

/**
 * What stands above the entries of the class with `name`.
 * @param {string} name
 * @param {Entry[]} entries
 * @param {import("./releases-path.js").Way} way
 */
function introduction(name, entries, { steps }) {
  const apiPages = steps.flatMap(({ api, name }) => (api ? [{ href: api, text: name }] : []));
  if (name === "api" && apiPages.length) return [element("p", {}, "Field by field: ", ...linkList(apiPages))];
  if (name === "action" && !entries.length) {
    return [element("p", {}, "No note was found that is marked as needing action. One of the others still may.")];
  }
  if (name === "may-break" && entries.length) {
    return [
      element(
        "p",
        { className: "muted" },
        "By their wording, these remove, rename or restrict something, or change a default.",
      ),
    ];
  }
  return [];
}

/** @param {Entry[]} entries */
function byKind(entries) {
  const kinds = Map.groupBy(entries, ({ item }) => item.kind?.toLowerCase());
  return [...kinds.values()].map((members) => {
    const name = members[0].item.kind ?? "Further text";
    const summary = element("summary", {}, element("h3", {}, `${name} (${members.length})`));
    return element("details", { open: entries.length <= MOST_UNFOLDED }, summary, ...lists(members));
  });
}

/**
 * The list of `entries`, or no list if there are none.
 * @param {Entry[]} entries
 */
function lists(entries) {
  const list = element("ul", { className: "change-list" });
  for (const entry of entries) list.append(listItem(entry));
  return entries.length ? [list] : [];
}

/** @param {Entry} entry */
function listItem({ release, item, alreadyIn }) {
  const page = new URL(release.href, location.href);
  const text = element("div", { className: "change-text" }, fragment(item.text, page));
  const href = item.anchor ? new URL(`#${item.anchor}`, page).href : page.href;
  const link = element("a", { href, className: "change-release" }, release.name);
  const meta = element("div", { className: "change-meta" }, link, " ", fragment(item.meta ?? "", page));
  if (item.topic && item.kind) meta.append(" ", element("span", { className: "change-areas" }, item.topic));
  else if (item.topic) text.prepend(element("p", {}, element("strong", {}, item.topic)));
  if (alreadyIn) link.after(" ", element("span", {}, `also in ${alreadyIn.name}`));
  return element("li", { className: "change" }, text, meta);
}

/**
 * The nodes of `html`, which Portolan wrote for `page`.
 * @param {string} html
 * @param {URL} page
 */
function fragment(html, page) {
  // A template's content is inert, so no image is asked for before its address is right.
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const name of ["href", "src"]) {
    for (const holder of content.querySelectorAll(`[${name}]`)) {
      const url = URL.parse(holder.getAttribute(name) ?? "", page);
      if (url) holder.setAttribute(name, url.href);
    }
  }
  return content;
}

/**
 * @param {Move[]} moves
 * @param {string | null} histories
 */
function movesTable(moves, histories) {
  /** @type {(name: string, cells: (Node | string)[]) => HTMLElement} */
  const row = (name, cells) => element("tr", {}, ...cells.map((cell) => element(name, {}, cell)));
  const rows = moves.map(({ module, from, to }) => {
    const name = histories ? element("a", { href: `${histories}#${module}` }, module) : module;
    return row("td", [name, from ?? "(added)", to ?? "(removed)"]);
  });
  const head = element("thead", {}, row("th", ["Module", "From", "To"]));
  const table = element("table", { className: "modules" }, head, element("tbody", {}, ...rows));
  const summary = element("summary", {}, "Net change of each module");
  const box = element("div", { className: "table", tabIndex: 0 }, table);
  return element("details", { open: moves.length <= MOST_UNFOLDED }, summary, box);
}
