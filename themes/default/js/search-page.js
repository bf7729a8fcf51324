// The search page, which keeps its query and its filter in the address, and the rest of its state in the history.

import { attach } from "./search-view.js";

const root = /** @type {HTMLElement} */ (document.querySelector(".search"));
const input = /** @type {HTMLInputElement} */ (root.querySelector("input"));
const parameters = new URLSearchParams(location.search);
input.value ||= parameters.get("q") ?? "";
if (!input.value) input.focus();

const view = attach(root, parameters.get("kind") ?? "");
if (history.state?.searchPage) view.restore(history.state.searchPage);
else view.update();

let timer = 0;
/** @param {import("./search-view.js").State} [state] */
function remember(state) {
  clearTimeout(timer);
  const given = Object.entries({ q: input.value.trim(), kind: view.filter() }).filter(([, value]) => value);
  history.replaceState({ searchPage: state }, "", given.length ? `?${new URLSearchParams(given)}` : location.pathname);
}

root.addEventListener("input", () => {
  // Safari throws if the address changes with every key.
  clearTimeout(timer);
  timer = setTimeout(remember, 200);
});
root.addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a");
  if (link) remember(view.save(link));
});
input.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  view.update();
});
