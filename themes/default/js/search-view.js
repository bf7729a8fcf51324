// The filters, the status line and the results, for both the dialog and the search page.

import { search } from "./search-index.js";

/** @import { Answer, Result } from "./search-index.js" */

const PAGE = 10;
const PLACES_AT_ONCE = 50;
const FAILURE = "Part of the search index did not load. Check your connection and try again.";
/** @type {Record<string, [label: string, filter: string, tone?: string]>} in the order of the filters */
const KINDS = {
  guide: ["Guide", "guides", "tip"],
  section: ["Section", "guides", "tip"],
  resource: ["Kind", "kinds", "note"],
  field: ["Field", "fields", "note"],
  type: ["Type", "types", "important"],
  function: ["Function", "functions", "important"],
  value: ["Value", "values", "important"],
  package: ["Package", "packages", "important"],
  release: ["Release", "releases"],
  note: ["Note", "releases"],
};
const FILTERS = ["", ...new Set(Object.values(KINDS).map(([, filter]) => filter))];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const created = document.createElement(tag);
  Object.assign(created, properties);
  created.append(...children);
  return created;
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
/** @param {string[]} pieces */
const marked = (pieces) => pieces.map((piece, at) => (at % 2 ? element("mark", {}, piece) : piece));

/**
 * Searches as the reader types.
 * @param {HTMLElement} root holds the field, and the list for the results
 * @param {string} [firstFilter]
 * @param {(query: string, filter: string) => void} [onChange]
 */
export function attach(root, firstFilter = "", onChange) {
  const input = /** @type {HTMLInputElement} */ (root.querySelector("input"));
  const list = /** @type {HTMLElement} */ (root.querySelector("ol"));
  const filters = filterBar(firstFilter);
  const status = element("p", { className: "search-status", role: "status" });
  const more = element("button", { className: "button search-more", hidden: true });
  const scroller = element("div", { className: "search-results" });
  list.replaceWith(filters.bar, status, scroller);
  scroller.append(list, more);

  let latest = 0;
  /** Shows the first results, or with `from` adds the next ones. */
  async function update(from = 0) {
    const turn = ++latest;
    const [query, filter] = [input.value.trim(), filters.chosen()];
    onChange?.(query, filter);
    list.ariaBusy = "true";
    const load = async () => {
      const answer = query ? await search(query) : undefined;
      const hits = answer?.hits.filter(({ kind }) => !filter || KINDS[kind][1] === filter) ?? [];
      return { answer, hits, results: turn === latest ? await answer?.show(hits.slice(from, from + PAGE)) : [] };
    };
    // The second try has a fresh manifest, which mends a site that was published again.
    const loaded = await load()
      .catch(load)
      .catch(() => undefined);
    if (turn !== latest) return;
    const items = loaded?.results?.map(item) ?? [];
    if (from) list.append(...items);
    else list.replaceChildren(...items);
    filters.count(loaded?.answer);
    status.textContent = loaded ? summary(query, filter, loaded.hits.length, loaded.answer) : FAILURE;
    more.textContent = loaded ? "Show more" : "Try again";
    more.hidden = loaded !== undefined && list.children.length >= loaded.hits.length;
    list.ariaBusy = "false";
    // Both of these lay the page out, so they come last.
    if (from) items[0]?.querySelector("a")?.focus();
    else scroller.scrollTop = 0;
  }

  root.addEventListener("input", () => update());
  more.addEventListener("click", () => update(list.children.length));
  root.addEventListener("keydown", (event) => moveFocus(event, input, scroller));
  update();
  return { update };
}

/**
 * @param {string} query
 * @param {string} filter
 * @param {number} count
 * @param {Answer} [answer]
 */
function summary(query, filter, count, answer) {
  if (!answer) return "Type a word, a name, a field path, a flag, a version or a pull request’s number.";
  const found = `${count ? counted(count, "result") : "No results"}${filter && ` in ${filter}`}`;
  return answer.correction ? `Nothing for “${query}”. ${found} for “${answer.correction}”` : `${found} for “${query}”`;
}

/** @param {string} first */
function filterBar(first) {
  const choices = FILTERS.map((value) => {
    const radio = element("input", { type: "radio", name: "kind", value, checked: !value || value === first });
    const number = element("small", {});
    const name = value ? value[0].toUpperCase() + value.slice(1) : "All";
    return { radio, number, label: element("label", {}, radio, `${name} `, number) };
  });
  const bar = element("div", { className: "search-filters chips", role: "radiogroup", ariaLabel: "Kind of result" });
  bar.append(...choices.map(({ label }) => label));
  bar.hidden = true;
  const chosen = () => choices.findLast(({ radio }) => radio.checked)?.radio.value ?? "";
  /** @param {Answer} [answer] */
  const count = (answer) => {
    /** @type {Record<string, number>} */
    const counts = { "": answer?.hits.length ?? 0 };
    for (const { kind } of answer?.hits ?? []) counts[KINDS[kind][1]] = (counts[KINDS[kind][1]] ?? 0) + 1;
    for (const { radio, number, label } of choices) {
      number.textContent = (counts[radio.value] ?? 0).toLocaleString("en");
      label.hidden = !counts[radio.value] && !radio.checked && radio.value !== "";
    }
    bar.hidden = !chosen() && Object.keys(counts).length < 3 && !bar.contains(document.activeElement);
  };
  return { bar, chosen, count };
}

/** @param {Result} result */
function item(result) {
  const [label, , tone = ""] = KINDS[result.kind];
  /** @type {(piece: string | Node) => (string | Node)[]} lets a long path break after its dots */
  const breakable = (piece) =>
    typeof piece === "string" ? piece.split(/(?<=\.)(?=\D)/).flatMap((part) => [part, element("wbr", {})]) : [piece];
  const title = element("strong", {}, ...marked(result.title).flatMap(breakable));
  const badge = element("span", { className: `badge ${tone}` }, label);
  const where = element("small", {}, result.location);
  const link = element("a", { href: result.url.href, className: `is-${result.kind}` }, title, " ", badge, " ", where);
  link.append(" ", element("p", {}, ...marked(result.excerpt)));
  return element("li", {}, link, result.otherCount ? otherPlaces(result) : "");
}

/**
 * Lists the places that are folded into a result, once the reader asks.
 * @param {Result} result
 */
function otherPlaces({ otherCount, others }) {
  const list = element("ul", {});
  const more = element("button", { className: "button", hidden: true });
  const fold = element(
    "details",
    {},
    element("summary", {}, `Also in ${counted(otherCount, "other place")}`),
    list,
    more,
  );
  const add = async () => {
    const places = await others().catch(() => undefined);
    const from = list.children.length;
    for (const { url, title, location } of places?.slice(from, from + PLACES_AT_ONCE) ?? []) {
      list.append(element("li", {}, element("a", { href: url.href }, title, " ", element("small", {}, location))));
    }
    if (from) list.children[from]?.querySelector("a")?.focus();
    more.textContent = places ? "Show more places" : "The places did not load. Try again";
    more.hidden = list.children.length === otherCount;
  };
  fold.addEventListener("toggle", add, { once: true });
  more.addEventListener("click", add);
  return fold;
}

/**
 * The arrows lead from the field through the results, and typing leads back.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} input
 * @param {HTMLElement} results
 */
function moveFocus(event, input, results) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target !== input && !results.contains(target)) return;
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    const stops = [input, ...results.querySelectorAll("ol > li > a, [open] a, .search-more:not([hidden])")];
    const isDown = event.key === "ArrowDown";
    const side = isDown ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    const next = stops.filter((stop) => target.compareDocumentPosition(stop) & side).at(isDown ? 0 : -1);
    if (next instanceof HTMLElement) next.focus();
    event.preventDefault();
  } else if (/^(\S|Backspace)$/.test(event.key)) {
    input.focus();
  }
}
