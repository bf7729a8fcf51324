// Folds and unfolds the sidebar's sections. A page carries only its own branch of the navigation, so the rows of any
// other section come from the sidebar of the page that the section leads to.

/** @type {WeakMap<Element, Element[]>} the rows that each folded section has put away */
const folded = new WeakMap();
/** @type {WeakSet<Element>} */
const loading = new WeakSet();

/**
 * Throws if the section's rows cannot be had.
 * @param {Element} row
 * @param {HTMLButtonElement} button
 * @returns {Promise<Element[]>} the sections that are new to this page
 */
export async function toggle(row, button) {
  if (loading.has(row)) return [];
  if (button.ariaExpanded === "true") {
    const rows = rowsUnder(row);
    rows.forEach((each) => each.remove());
    folded.set(row, rows);
    button.ariaExpanded = "false";
    return [];
  }
  loading.add(row);
  const known = folded.get(row);
  const rows = await Promise.resolve(known ?? fetchRows(row)).finally(() => loading.delete(row));
  row.after(...rows);
  button.ariaExpanded = "true";
  return known ? [] : rows.filter((each) => each.matches(".closed"));
}

/** @param {Element} row */
function depth(row) {
  return Number(/depth-(\d+)/.exec(row.className)?.[1]);
}

/** @param {Element} row */
function rowsUnder(row) {
  const rows = [];
  for (let next = row.nextElementSibling; next && depth(next) > depth(row); next = next.nextElementSibling) {
    rows.push(next);
  }
  return rows;
}

/**
 * @param {Element} row a section
 * @returns {Promise<Element[]>} the rows directly under it, none of them open or current
 */
async function fetchRows(row) {
  const response = await fetch(row.querySelector("a")?.href ?? "");
  const [frame] = (await response.text()).split("<main", 1);
  const page = new DOMParser().parseFromString(frame, "text/html");
  const section = page.querySelector(`.site-sidebar .depth-${depth(row)}:is(.open, .current)`);
  if (!section || section.textContent !== row.textContent) throw new Error("the page stands in another section");
  const rows = rowsUnder(section).filter((each) => depth(each) === depth(row) + 1);
  for (const each of rows) {
    each.classList.replace("open", "closed");
    each.classList.replace("current", each.querySelector(".parent") ? "closed" : "page");
    const link = each.querySelector("a");
    link?.removeAttribute("aria-current");
    link?.setAttribute("href", new URL(link.getAttribute("href") ?? "", response.url).href);
  }
  return rows;
}
