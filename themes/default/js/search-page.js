// Shows the results for the query in the search page's address.

import { search } from "./search-index.js";

const MOST_RESULTS = 50;

const query = new URLSearchParams(location.search).get("q") ?? "";
const input = document.querySelector("input[name=q]");
if (input instanceof HTMLInputElement) input.value = query;

for (const result of await search(query, MOST_RESULTS)) {
  const item = document.createElement("li");
  item.append(
    Object.assign(document.createElement("a"), { href: result.url.href, textContent: result.title }),
    Object.assign(document.createElement("p"), { textContent: result.excerpt }),
  );
  document.getElementById("results")?.append(item);
}
