// Filters the rows of the tables of vulnerabilities and of dependencies.

import { watchFilter } from "./releases-filter.js";

const form = document.querySelector(".release-filter");
const rows = [...document.querySelectorAll(".release-table > tbody > tr")];

if (form instanceof HTMLFormElement) {
  watchFilter(form, ({ hasWords }) => {
    const shown = rows.filter((row) => !row.toggleAttribute("hidden", !hasWords(row)));
    return `${shown.length} of ${rows.length}`;
  });
}
