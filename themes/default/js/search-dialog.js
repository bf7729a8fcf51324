// What the header's search control and its shortcuts open.

/** Goes to the search page. */
export function open() {
  const control = document.querySelector("a[data-search]");
  if (control instanceof HTMLAnchorElement) location.assign(control.href);
}
