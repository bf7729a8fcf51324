// The filter and the buttons above a field tree.

import { matches, queryOf, readRows, showAll, showOnly } from "./fields-rows.js";

/** A tree with more rows is laid out only near the screen while it is unfolded. */
const LARGE = 300;
/** How many pixels under the tools a row counts as the first on the screen. A linked row comes to rest there. */
const READING_LINE = 48;

/**
 * What the reader has made of a tree.
 * @typedef {object} View
 * @property {string} filter
 * @property {string[]} pressed The values of the buttons that are switched on.
 * @property {boolean} isExpanded
 * @property {number[]} open The indexes of the rows whose folds are open, or were before the filter.
 */

export class Tools {
  #tools;
  #tree;
  #input;
  /** @type {import("./fields-rows.js").Row[] | undefined} */
  #cachedRows;
  /** @type {number[] | undefined} The folds that were open before the filter. */
  #wasOpen;
  #isExpanded = false;

  /**
   * @param {HTMLElement} tools
   * @param {Element} tree
   * @param {() => void} onChange Called after the reader has used one of the tools.
   */
  constructor(tools, tree, onChange) {
    this.#tools = tools;
    this.#tree = tree;
    this.#input = /** @type {HTMLInputElement} */ (tools.querySelector("input"));
    tree.classList.toggle("large", tree.getElementsByClassName("field").length > LARGE);
    showPath(tools, tree);
    this.#input.addEventListener("focus", () => this.#rows);
    this.#input.addEventListener("input", () => {
      this.#filter();
      if (this.isFiltering && tree.getBoundingClientRect().top < 0) {
        tools.parentElement?.scrollIntoView({ behavior: "instant" });
      }
      onChange();
    });
    for (const button of tools.querySelectorAll("button")) {
      button.addEventListener("click", () => {
        this.#press(button);
        onChange();
      });
    }
  }

  get isFiltering() {
    return this.#wasOpen !== undefined;
  }

  /** @returns {View} */
  get view() {
    const pressed = [...this.#tools.querySelectorAll("button")].filter((button) => button.ariaPressed === "true");
    return {
      filter: this.#input.value,
      pressed: pressed.map((button) => button.value),
      isExpanded: this.#isExpanded,
      open: this.#wasOpen ?? this.#openFolds(),
    };
  }

  set view({ filter, pressed, isExpanded, open }) {
    for (const button of this.#tools.querySelectorAll("button")) {
      if (button.ariaPressed) button.ariaPressed = String(pressed.includes(button.value));
    }
    this.#tree.classList.toggle("outline", pressed.includes("outline"));
    this.#input.value = filter;
    this.#isExpanded = isExpanded;
    this.#wasOpen = open;
    this.#filter();
  }

  clearFilter() {
    this.#input.value = "";
    this.#filter();
  }

  get #rows() {
    return (this.#cachedRows ??= readRows(this.#tree, document.querySelector("h1")?.textContent ?? ""));
  }

  get #withStock() {
    return this.#tools.querySelector("[value=stock]")?.ariaPressed === "true";
  }

  #openFolds() {
    return this.#rows.flatMap((row, index) => (row.fold?.open ? [index] : []));
  }

  /** @param {HTMLButtonElement} button */
  #press(button) {
    if (button.ariaPressed) button.ariaPressed = String(button.ariaPressed !== "true");
    if (button.value === "outline") return void this.#tree.classList.toggle("outline");
    if (button.value === "stock" && (this.isFiltering || !this.#isExpanded)) return this.#filter();
    this.#isExpanded = button.value !== "collapse";
    this.clearFilter();
    const withStock = this.#withStock;
    showAll(this.#rows, (row) => this.#isExpanded && (withStock || row.holdsOwn));
  }

  #filter() {
    const query = queryOf(this.#input.value);
    const status = /** @type {HTMLElement} */ (this.#tools.querySelector("[role=status]"));
    this.#tree.classList.toggle("unfolded", this.#isExpanded && !query);
    if (!query) {
      const open = new Set(this.#wasOpen);
      if (this.#wasOpen) showAll(this.#rows, (_, index) => open.has(index));
      this.#wasOpen = undefined;
      status.textContent = "";
      return;
    }
    this.#wasOpen ??= this.#openFolds();
    const all = this.#rows.filter((row) => matches(row, query));
    const own = all.filter((row) => !row.isStock);
    // A name that only Kubernetes' types have is asked for too.
    const found = this.#withStock || !own.length ? all : own;
    const shown = showOnly(this.#rows, found, query);
    status.textContent = [
      found.length === 1 ? "1 field matches." : `${found.length || "No"} fields match.`,
      shown < found.length ? ` The closest ${shown} are shown.` : "",
      found.length < all.length ? ` Kubernetes types have ${all.length - found.length} more.` : "",
    ].join("");
  }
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
