// The rows of a field tree: reading them, and choosing which of them show.

/** How many matches a filter shows. More would be slow to lay out, and nobody reads them. */
const MOST_SHOWN = 150;

/**
 * @typedef {object} Row
 * @property {HTMLElement} element
 * @property {string} name In lower case.
 * @property {string} path In lower case, after the name of the page's subject.
 * @property {Row | undefined} parent
 * @property {HTMLDetailsElement | null} fold
 * @property {boolean} isStock Whether it lies in a type of Kubernetes, and is as Kubernetes has it.
 * @property {boolean} holdsOwn Whether a field of the project's own lies under it.
 */

/**
 * @param {Element} tree
 * @param {string} subject The name of the Kind or the schema.
 * @returns {Row[]} Each parent before its children.
 */
export function readRows(tree, subject) {
  /** @type {Row[]} */
  const rows = [];
  /** @type {(container: Element, parent?: Row) => boolean} Gives whether it read a field of the project's own. */
  const read = (container, parent) => {
    let hasOwn = false;
    for (let element = container.firstElementChild; element; element = element.nextElementSibling) {
      if (!(element instanceof HTMLDivElement)) continue;
      const last = element.lastElementChild;
      const fold = last instanceof HTMLDetailsElement && last.className === "fold" ? last : null;
      // The line of `apiVersion`, `kind` and `metadata` is no field, and has no id.
      const name = element.id && (element.firstElementChild?.firstElementChild?.textContent ?? "").toLowerCase();
      const path = element.id && `.${subject}.${element.id}`.toLowerCase();
      const row = { element, name, path, parent, fold, isStock: element.classList.contains("stock"), holdsOwn: false };
      rows.push(row);
      row.holdsOwn = fold !== null && read(fold, row) && element.id !== "";
      hasOwn ||= row.holdsOwn || !row.isStock;
    }
    return hasOwn;
  };
  read(tree);
  return rows;
}

/**
 * What to look for, given a name, a path as search or kubectl prints it, or a symbol's id.
 * @param {string} text
 */
export function queryOf(text) {
  return text
    .trim()
    .toLowerCase()
    .replace(/^api:(.*\/)?/, "")
    .replace(/\[[^\]]*\]?/g, "");
}

/**
 * A word is looked for in the names. With a dot in it, it is looked for at the end of the paths.
 * @param {Row} row
 * @param {string} query
 */
export function matches(row, query) {
  if (!query.includes(".")) return row.name.includes(query);
  return row.path.includes(query, row.path.length - row.name.length - query.length);
}

/**
 * Shows the closest of `found`, the rows above them and, folded, the rows under them.
 * @param {Row[]} rows
 * @param {Row[]} found
 * @param {string} query
 * @returns {number} How many of `found` show.
 */
export function showOnly(rows, found, query) {
  const rank = (/** @type {Row} */ row) => (row.name === query ? 0 : 1000) + row.path.split(".").length;
  const shown = new Set([...found].sort((a, b) => rank(a) - rank(b)).slice(0, MOST_SHOWN));
  /** @type {Set<Row>} */
  const above = new Set();
  for (const row of shown) {
    for (let parent = row.parent; parent && !above.has(parent); parent = parent.parent) above.add(parent);
  }
  for (const row of rows) {
    const isAmongResults = !row.parent || above.has(row.parent);
    mark(row, isAmongResults && !shown.has(row) && !above.has(row), shown.has(row), above.has(row));
    setOpen(row, above.has(row));
  }
  return shown.size;
}

/**
 * Shows every row, and opens the folds of those for which `isOpen` holds.
 * @param {Row[]} rows
 * @param {(row: Row, index: number) => boolean} isOpen
 */
export function showAll(rows, isOpen) {
  rows.forEach((row, index) => {
    mark(row, false, false, false);
    setOpen(row, isOpen(row, index));
  });
}

/** @type {(row: Row, hidden: boolean, isMatch: boolean, isAncestor: boolean) => void} */
function mark({ element }, hidden, isMatch, isAncestor) {
  if (element.hidden !== hidden) element.hidden = hidden;
  element.classList.toggle("match", isMatch);
  element.classList.toggle("ancestor", isAncestor && !isMatch);
}

/** @type {(row: Row, open: boolean) => void} */
function setOpen({ fold }, open) {
  if (fold && fold.open !== open) fold.open = open;
}
