// Filters and unfolds a field tree, and opens the way to the field that the address names.

/** How many matches a filter shows. More would be slow to lay out, and nobody reads them. */
const MOST_SHOWN = 150;
/** A tree with more rows is laid out only near the screen while it is unfolded. */
const LARGE = 300;
/** How many pixels under the tools a row counts as the first on the screen. A linked row comes to rest there. */
const READING_LINE = 48;

/**
 * @typedef {object} Row
 * @property {HTMLElement} element
 * @property {string} name In lower case.
 * @property {string} path In lower case.
 * @property {Row | undefined} parent
 * @property {HTMLDetailsElement | null} fold
 */

/**
 * @param {Element} tree
 * @returns {Row[]} Each parent before its children.
 */
function readRows(tree) {
  /** @type {Row[]} */
  const rows = [];
  /** @type {(container: Element, parent?: Row) => void} */
  const read = (container, parent) => {
    for (let element = container.firstElementChild; element; element = element.nextElementSibling) {
      if (!(element instanceof HTMLDivElement)) continue;
      const last = element.lastElementChild;
      const fold = last instanceof HTMLDetailsElement && last.className === "fold" ? last : null;
      const name = (element.firstElementChild?.firstElementChild?.textContent ?? "").toLowerCase();
      const row = { element, name, path: element.id.toLowerCase(), parent, fold };
      rows.push(row);
      if (fold) read(fold, row);
    }
  };
  read(tree);
  return rows;
}

/**
 * A word is looked for in the names. With a dot in it, it is looked for at the end of the paths.
 * @param {Row} row
 * @param {string} query
 */
function matches(row, query) {
  if (!query.includes(".")) return row.name.includes(query);
  return `.${row.path}`.includes(query, row.path.length + 1 - row.name.length - query.length);
}

/**
 * Shows `found`, the rows above them and, folded, the rows under them.
 * @param {Row[]} rows
 * @param {Set<Row>} found
 */
function showOnly(rows, found) {
  /** @type {Set<Row>} */
  const above = new Set();
  for (const row of found) {
    for (let parent = row.parent; parent && !above.has(parent); parent = parent.parent) above.add(parent);
  }
  for (const row of rows) {
    const isAmongResults = !row.parent || above.has(row.parent);
    mark(row, isAmongResults && !found.has(row) && !above.has(row), found.has(row), above.has(row));
    setOpen(row, above.has(row));
  }
}

/** @type {(row: Row, hidden: boolean, isMatch: boolean, isAncestor: boolean) => void} */
function mark({ element }, hidden, isMatch, isAncestor) {
  if (element.hidden !== hidden) element.hidden = hidden;
  const classes = isMatch ? "field match" : isAncestor ? "field ancestor" : "field";
  if (element.className !== classes) element.className = classes;
}

/** @type {(row: Row, open: boolean) => void} */
function setOpen({ fold }, open) {
  if (fold && fold.open !== open) fold.open = open;
}

/**
 * Keeps in sight the path of the field that the reader has scrolled into, once its name has left the screen.
 * @param {Element} tools
 * @param {Element} tree
 */
function showPath(tools, tree) {
  const path = Object.assign(document.createElement("div"), { className: "field-path", ariaHidden: "true" });
  tools.append(path);
  const update = () => {
    const header = document.querySelector(".site-header")?.getBoundingClientRect().bottom ?? 0;
    const top = Math.max(header, tools.getBoundingClientRect().bottom);
    const line = top + READING_LINE;
    const row = document.elementFromPoint(tree.getBoundingClientRect().right - 2, line)?.closest(".field");
    const isNameInSight = (row?.firstElementChild?.getBoundingClientRect().top ?? 0) >= top;
    path.textContent = (isNameInSight ? row?.parentElement?.closest(".field") : row)?.id ?? "";
  };
  for (const event of ["scroll", "resize", "input", "click"]) addEventListener(event, update, { passive: true });
}

/**
 * @param {Element} tools
 * @param {Element} tree
 * @returns {() => void} Clears the filter.
 */
function connect(tools, tree) {
  const input = /** @type {HTMLInputElement} */ (tools.querySelector("input"));
  const status = /** @type {HTMLElement} */ (tools.querySelector("[role=status]"));
  /** @type {Row[] | undefined} */
  let cached;
  const rows = () => (cached ??= readRows(tree));
  /** @type {boolean[] | undefined} Which folds were open before the filter. */
  let wasOpen;

  const clear = () => {
    input.value = status.textContent = "";
    wasOpen?.forEach((open, index) => {
      mark(rows()[index], false, false, false);
      setOpen(rows()[index], open);
    });
    wasOpen = undefined;
  };
  tree.classList.toggle("large", tree.getElementsByClassName("field").length > LARGE);
  showPath(tools, tree);
  input.addEventListener("focus", rows);
  input.addEventListener("input", () => {
    const query = input.value.trim().toLowerCase().replaceAll("[]", "");
    if (!query) return clear();
    wasOpen ??= rows().map((row) => row.fold?.open ?? false);
    const found = rows().filter((row) => matches(row, query));
    const rank = (/** @type {Row} */ row) => (row.name === query ? 0 : 1000) + row.path.split(".").length;
    const best = found.length > MOST_SHOWN ? found.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_SHOWN) : found;
    tree.classList.add("unfolded");
    showOnly(rows(), new Set(best));
    if (tree.getBoundingClientRect().top < 0) tools.previousElementSibling?.scrollIntoView({ behavior: "instant" });
    const count = found.length === 1 ? "1 field matches" : `${found.length || "No"} fields match`;
    status.textContent = best.length < found.length ? `${count}. The closest ${best.length} are shown.` : `${count}.`;
  });
  for (const button of tools.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      if (button.value === "outline") return button.setAttribute("aria-pressed", `${tree.classList.toggle("outline")}`);
      clear();
      tree.classList.toggle("unfolded", button.value === "expand");
      for (const row of rows()) setOpen(row, button.value === "expand");
    });
  }
  return clear;
}

/** The row that the address names, if any. */
function addressedRow() {
  try {
    return document.getElementById(decodeURIComponent(location.hash.slice(1)))?.closest(".field");
  } catch {
    return undefined; // The fragment is not percent-encoded text.
  }
}

/** @param {(() => void)[]} clearFilters */
function reveal(clearFilters) {
  // A link to another version of the Kind leads to the same field there.
  for (const link of document.querySelectorAll("a")) {
    if (link.hasAttribute("data-keeps-field")) link.hash = location.hash;
  }
  const row = addressedRow();
  if (!row) return;
  if (row.closest("[hidden]")) for (const clear of clearFilters) clear();
  for (let fold = row.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  row.querySelector(":scope > .fold")?.setAttribute("open", "");
  row.scrollIntoView({ behavior: "instant" });
}

const clearFilters = [...document.querySelectorAll(".field-tools + .fields")].map((tree) =>
  connect(/** @type {Element} */ (tree.previousElementSibling), tree),
);
addEventListener("hashchange", () => reveal(clearFilters));
if (location.hash) reveal(clearFilters);
