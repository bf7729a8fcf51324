// The search page, which keeps its query and its filter in the address.

import { attach } from "./search-view.js";

const root = /** @type {HTMLElement} */ (document.querySelector(".search"));
const input = /** @type {HTMLInputElement} */ (root.querySelector("input"));
const parameters = new URLSearchParams(location.search);
input.value ||= parameters.get("q") ?? "";
if (!input.value) input.focus();

let timer = 0;
const view = attach(root, parameters.get("kind") ?? "", (q, kind) => {
  const query = new URLSearchParams(Object.entries({ q, kind }).filter(([, value]) => value));
  // Safari throws if the address changes with every key.
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", query.size ? `?${query}` : location.pathname), 200);
});
input.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  view.update();
});
