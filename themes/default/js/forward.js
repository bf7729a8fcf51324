// Sends an anchor of a file that became other pages on to where its content is now.

function forward() {
  const link = document.querySelector(".page-forwards > :target > a") ?? findIgnoringCase();
  if (link instanceof HTMLAnchorElement) location.replace(link.href);
}

/** Forges match a fragment whatever its case, and `:target` is not yet set while the page loads. */
function findIgnoringCase() {
  const wanted = location.hash.toLowerCase();
  const entries = [...document.querySelectorAll(".page-forwards > [id]")];
  const entry = entries.find(({ id }) => new URL(`#${id}`, location.href).hash.toLowerCase() === wanted);
  return entry?.querySelector("a");
}

addEventListener("hashchange", forward);
forward();
