// Filters a long list, such as that of the dependencies or the feature gates, by the text of its rows.

import { watchFilter } from "./filter.js";

const form = document.querySelector(".filter-form");

if (form instanceof HTMLFormElement && form.dataset.rows) {
  const rows = [...document.querySelectorAll(form.dataset.rows)];
  watchFilter(form, ({ hasWords }) => {
    const shown = rows.filter((row) => !row.toggleAttribute("hidden", !hasWords(row)));
    return `${shown.length} of ${rows.length}`;
  });
}
