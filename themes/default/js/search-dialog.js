// What the header's search control and its shortcuts open. It imports nothing at first, so that no key is lost.

/** @type {HTMLDialogElement | undefined} */
let dialog;
/** @type {Promise<ReturnType<typeof import("./search-view.js").attach> | undefined> | undefined} */
let loading;
/** @type {Awaited<typeof loading>} */
let view;
/** @type {Promise<unknown> | undefined} */
let styling;

/** Opens the dialog, or on the search page goes to its field. */
export function open() {
  if (!document.querySelector("main .search #results")) {
    dialog ??= create();
    if (!dialog.open) dialog.showModal();
  }
  const input = (dialog ?? document).querySelector(".search input");
  if (!(input instanceof HTMLInputElement)) return;
  input.focus();
  input.select();
}

/** Opens the dialog as it was when the reader followed a result from this page. */
export async function reopen() {
  const { searchDialog, ...rest } = history.state ?? {};
  if (!searchDialog) return;
  history.replaceState(rest, "");
  open();
  // The list can be scrolled only once it has its styles.
  await Promise.all([loading, styling]);
  await view?.restore(searchDialog);
}

function create() {
  const dialog = Object.assign(document.createElement("dialog"), { className: "search", ariaLabel: "Search" });
  const action = document.querySelector("[data-search]")?.getAttribute("href") ?? "";
  const form = Object.assign(document.createElement("form"), { className: "icon-search", role: "search", action });
  const label = "Search the documentation";
  const input = Object.assign(document.createElement("input"), { type: "search", name: "q", spellcheck: false });
  Object.assign(input, { ariaLabel: label, placeholder: label, autocomplete: "off", autocapitalize: "off" });
  const close = Object.assign(document.createElement("button"), { type: "button", className: "button" });
  close.append("Close");
  form.append(input, close);
  dialog.append(form, document.createElement("ol"));

  const styles = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  styles.href = new URL("./search.css", import.meta.url).href;
  dialog.style.opacity = "0";
  styling = new Promise((resolve) => (styles.onload = styles.onerror = resolve));
  styling.then(() => dialog.style.removeProperty("opacity"));
  // The project's own style sheets come later, and so still win.
  document.querySelector("link[rel=stylesheet]")?.after(styles);
  document.body.append(dialog);
  listen(dialog, form, input, close);
  return dialog;
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {HTMLFormElement} form
 * @param {HTMLElement} input
 * @param {HTMLElement} close
 */
function listen(dialog, form, input, close) {
  dialog.addEventListener("click", (event) => {
    const { target } = event;
    // A result may lead to the page that is already open.
    const link = target instanceof Element && target.closest("a");
    const leaves = link && !(event.ctrlKey || event.metaKey || event.shiftKey);
    if (leaves) history.replaceState({ ...history.state, searchDialog: view?.save(link) }, "");
    if (target === dialog || target === close || leaves) dialog.close();
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    // Left alone, a search field would only empty itself.
    event.preventDefault();
    dialog.close();
  });

  // Without the scripts, the form still leads to the search page.
  loading = import("./search-view.js")
    .then(({ attach }) => {
      view = attach(dialog);
      view.update();
      return view;
    })
    .catch(() => undefined);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await loading;
    if (!view) return form.submit();
    await view.update();
    /** @type {HTMLElement | null} */ (dialog.querySelector("ol a"))?.click();
  });
}
