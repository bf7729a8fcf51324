// Keeps the reader in their version, and offers to search for the words of the address that was not found.

import { loadVersions, rootOf } from "./versions-list.js";

const asked = new URLSearchParams(location.search).get("missing");
if (asked?.startsWith("/") && new URL(asked, location.href).origin === location.origin) {
  history.replaceState(null, "", asked);
}

const input = document.querySelector(".page-search input");
const parts = location.pathname.replace(/(\/index)?\.(html?|md)$/, "").split("/");
const name = parts.findLast((part) => part !== "") ?? "";
// URLSearchParams decodes without failing on a stray percent sign.
const words = new URLSearchParams(`name=${name}`).get("name")?.replace(/[-_]+/g, " ");
if (input instanceof HTMLInputElement && words && words !== "404") input.value = words;

const own = document.querySelector("[data-version]")?.getAttribute("data-version");
if (own && !asked) await goToReadersVersion(own);

/**
 * A host shows one page for every missing address. Each version has its own, with its own navigation and search.
 * @param {string} own the version that this page is of
 */
async function goToReadersVersion(own) {
  const holdsAddress = (/** @type {string} */ folder) => location.pathname.startsWith(rootOf(folder).pathname);
  const wanted = (await loadVersions()).find(({ version, aliases = [] }) => [version, ...aliases].some(holdsAddress));
  if (!wanted || wanted.version === own) return;
  const page = new URL("404.html", rootOf(wanted.version));
  const response = await fetch(page, { method: "HEAD" }).catch(() => null);
  page.searchParams.set("missing", location.pathname + location.search + location.hash);
  if (response?.ok) location.replace(page);
}
