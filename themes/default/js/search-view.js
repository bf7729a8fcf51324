// The filters, the status line and the results, for both the dialog and the search page.

import { search } from "./search-index.js";

/** @import { Answer } from "./search-index.js" */
/** @import { Result } from "./search-results.js" */
/**
 * The list as the reader left it.
 * @typedef {object} State
 * @property {string} query
 * @property {string} filter
 * @property {number[]} places for each result, how many of its other places are shown
 * @property {number} followed the link that the reader followed
 * @property {[number, number]} scroll of the list, and of the window
 */

const PAGE = 10;
const PLACES_AT_ONCE = 50;
const LINKS = "ol > li > a, details[open] a";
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

/** @type {WeakMap<Element, (count: number) => Promise<void>>} opens the fold of a result */
const unfolders = new WeakMap();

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
/** @param {string} text */
const quoted = (text) => (/["“”]/.test(text) ? text : `“${text}”`);
/** @param {string[]} pieces */
const marked = (pieces) => pieces.map((piece, at) => (at % 2 ? element("mark", {}, piece) : piece));

/**
 * Searches as the reader types.
 * @param {HTMLElement} root holds the field, and the list for the results
 * @param {string} [firstFilter]
 */
export function attach(root, firstFilter = "") {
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
  async function update(from = 0, to = from + PAGE) {
    const turn = ++latest;
    const [query, filter] = [input.value.trim(), filters.chosen()];
    list.ariaBusy = "true";
    const load = () => find(query, filter, from, to, () => turn === latest);
    // The second try has a fresh manifest, which mends a site that was published again.
    const found = await load()
      .catch(load)
      .catch(() => undefined);
    if (turn !== latest) return;
    const items = found?.results.map(item) ?? [];
    if (from) list.append(...items);
    else list.replaceChildren(...items);
    filters.count(found?.answer);
    status.textContent = found ? summary(query, filter, found.count, found.answer) : FAILURE;
    more.textContent = found ? "Show more" : "Try again";
    more.hidden = found !== undefined && list.children.length >= found.count;
    list.ariaBusy = "false";
    // Both of these lay the page out, so they come last.
    if (from) items[0]?.querySelector("a")?.focus();
    else scroller.scrollTop = 0;
  }

  /** @type {(followed: Element) => State} */
  const save = (followed) => ({
    query: input.value,
    filter: filters.chosen(),
    places: [...list.children].map((result) => result.querySelectorAll("details[open] li").length),
    followed: [...list.querySelectorAll(LINKS)].indexOf(followed),
    scroll: [scroller.scrollTop, scrollY],
  });
  /** @param {State} state */
  async function restore({ query, filter, places, followed, scroll }) {
    input.value = query;
    filters.choose(filter);
    await update(0, places.length);
    await Promise.all(places.map((count, at) => count && unfolders.get(list.children[at])?.(count)));
    /** @type {HTMLElement | undefined} */ (list.querySelectorAll(LINKS)[followed])?.focus({ preventScroll: true });
    scroller.scrollTop = scroll[0];
    scrollTo({ top: scroll[1], behavior: "instant" });
  }

  root.addEventListener("input", () => update());
  more.addEventListener("click", () => update(list.children.length));
  root.addEventListener("keydown", (event) => moveFocus(event, input, scroller));
  return { update, save, restore, filter: filters.chosen };
}

/**
 * @param {string} query
 * @param {string} filter
 * @param {number} from
 * @param {number} to
 * @param {() => boolean} isWanted whether the reader has typed nothing since
 */
async function find(query, filter, from, to, isWanted) {
  /** @type {(hits: Answer["hits"]) => Answer["hits"]} */
  const filtered = (hits) => hits.filter(({ kind }) => !filter || KINDS[kind][1] === filter);
  const answer = query ? await search(query, (hits) => filtered(hits).length > to || !isWanted()) : undefined;
  const hits = filtered(answer?.hits ?? []);
  // Showing sorts hits anew, so a restored list is loaded in the same pages as the first time.
  const pages = [];
  for (let at = from; answer && at < to && isWanted(); at += PAGE) pages.push(answer.show(hits.slice(at, at + PAGE)));
  return { answer, count: hits.length, results: (await Promise.all(pages)).flat() };
}

/**
 * @param {string} query
 * @param {string} filter
 * @param {number} count
 * @param {Answer} [answer]
 */
function summary(query, filter, count, answer) {
  if (!answer) return "Ask a question, or type a name, a field path, a flag, a version or a pull request’s number.";
  const { correction, absent, mayHaveMore } = answer;
  const total = count ? `${mayHaveMore ? "At least " : ""}${counted(count, "result")}` : "No results";
  const found = `${total}${filter && ` in ${filter}`} for ${quoted(correction ?? query)}`;
  const sentences = correction ? [`Nothing for ${quoted(query)}`, found] : [found];
  if (count && absent.length) sentences.push(`Not on this site: ${absent.map(quoted).join(", ")}`);
  if (!count) sentences.push(advice(answer));
  return sentences.join(". ");
}

/**
 * What to try when the list is empty.
 * @param {Answer} answer
 */
function advice({ hits, hasPhrase }) {
  if (hits.length) return `Choose “All” to see ${counted(hits.length, "other result")}.`;
  if (hasPhrase) return "Take off the quotes to find the words in any order.";
  return "Check the spelling, or try another word for it, or only the start of a name.";
}

/** @param {string} first */
function filterBar(first) {
  const choices = FILTERS.map((value) => {
    const radio = element("input", { type: "radio", name: "kind", value });
    const number = element("small", {});
    const name = value ? value[0].toUpperCase() + value.slice(1) : "All";
    return { radio, number, label: element("label", {}, radio, `${name} `, number) };
  });
  const bar = element("div", { className: "search-filters chips", role: "radiogroup", ariaLabel: "Kind of result" });
  bar.append(...choices.map(({ label }) => label));
  bar.hidden = true;
  const chosen = () => choices.findLast(({ radio }) => radio.checked)?.radio.value ?? "";
  /** @param {string} value one that is no filter means all */
  const choose = (value) => (choices[Math.max(0, FILTERS.indexOf(value))].radio.checked = true);
  choose(first);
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
  return { bar, chosen, choose, count };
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
  if (result.lacks.length) link.append(" ", element("small", {}, `Without ${result.lacks.map(quoted).join(", ")}`));
  const listed = element("li", {}, link);
  if (result.otherCount) {
    const { fold, unfold } = otherPlaces(result);
    listed.append(fold);
    unfolders.set(listed, (count) => {
      fold.open = true;
      return unfold(count);
    });
  }
  return listed;
}

/**
 * Lists the places that are folded into a result, once the reader asks.
 * @param {Result} result
 */
function otherPlaces({ otherCount, areOthersSections, others }) {
  const list = element("ul", {});
  const more = element("button", { className: "button", hidden: true });
  const label = areOthersSections
    ? `${counted(otherCount, "more section")} of this page`
    : `Also in ${counted(otherCount, "other place")}`;
  const fold = element("details", {}, element("summary", {}, label), list, more);
  /** @param {number} count how many places to show in all */
  const unfold = async (count) => {
    const places = await others().catch(() => undefined);
    for (const { url, title, location } of places?.slice(list.children.length, count) ?? []) {
      list.append(element("li", {}, element("a", { href: url.href }, title, " ", element("small", {}, location))));
    }
    more.textContent = places ? "Show more places" : "The places did not load. Try again";
    more.hidden = list.children.length === otherCount;
  };
  fold.addEventListener("toggle", () => unfold(PLACES_AT_ONCE), { once: true });
  more.addEventListener("click", async () => {
    const from = list.children.length;
    await unfold(from + PLACES_AT_ONCE);
    list.children[from]?.querySelector("a")?.focus();
  });
  return { fold, unfold };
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
    const stops = [input, ...results.querySelectorAll(`${LINKS}, .search-more:not([hidden])`)];
    const isDown = event.key === "ArrowDown";
    const side = isDown ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    const next = stops.filter((stop) => target.compareDocumentPosition(stop) & side).at(isDown ? 0 : -1);
    if (next instanceof HTMLElement) next.focus();
    event.preventDefault();
  } else if (/^(\S|Backspace)$/.test(event.key)) {
    input.focus();
  }
}
