// Keeps a filter's form and the query string in step. The notes of a release and the long lists share it.

/**
 * @typedef {object} Filter
 * @property {boolean} isActive whether anything is asked for
 * @property {(name: string) => string[]} chosen the ticked values of a facet
 * @property {(...elements: Element[]) => boolean} hasWords whether the elements together have every word that was typed
 */

/** @type {WeakMap<Element, string>} */
const texts = new WeakMap();

/**
 * Fills `form` from the URL, and calls `apply` now and whenever the reader changes it.
 * @param {HTMLFormElement} form
 * @param {(filter: Filter) => string} apply hides what does not match, and gives a sentence about the result
 */
export function watchFilter(form, apply) {
  const inputs = [...form.querySelectorAll("input")];
  const status = form.querySelector("[role=status]");
  const clear = form.querySelector("[type=reset]");

  const update = () => {
    const url = new URL(location.href);
    for (const { name } of inputs) url.searchParams.delete(name);
    const given = inputs.filter((input) => (input.type === "checkbox" ? input.checked : input.value.trim()));
    for (const { name, value } of given) url.searchParams.append(name, value);
    const words = (url.searchParams.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    const isActive = given.length > 0;
    const sentence = apply({
      isActive,
      chosen: (name) => url.searchParams.getAll(name),
      hasWords: (...elements) => words.every((word) => elements.some((element) => textOf(element).includes(word))),
    });
    if (status) status.textContent = isActive ? sentence : "";
    clear?.toggleAttribute("hidden", !isActive);
    if (url.href !== location.href) history.replaceState(history.state, "", url);
  };
  /** @param {URLSearchParams} state */
  const restore = (state) => {
    for (const input of inputs) {
      if (input.type !== "checkbox") input.value = state.get(input.name) ?? "";
      else input.checked = state.getAll(input.name).some((values) => values.split(",").includes(input.value));
      if (input.checked) input.closest("details")?.setAttribute("open", "");
    }
    update();
  };
  // A link to something that the filter hides must still lead there.
  const revealTarget = () => {
    const target = document.querySelector(":target");
    if (!target?.closest("[hidden]")) return;
    restore(new URLSearchParams());
    target.scrollIntoView();
  };

  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    restore(new URLSearchParams());
    inputs[0].focus();
  });
  addEventListener("popstate", () => restore(new URLSearchParams(location.search)));
  addEventListener("hashchange", revealTarget);
  if (location.search) restore(new URLSearchParams(location.search));
}

/** @param {Element} element */
function textOf(element) {
  const text = texts.get(element) ?? (element.textContent ?? "").toLowerCase();
  texts.set(element, text);
  return text;
}
