// Offers to search for the words of the address that was not found.

const input = document.querySelector(".page-search input");
const parts = location.pathname.replace(/(\/index)?\.(html?|md)$/, "").split("/");
const name = parts.findLast((part) => part !== "") ?? "";
// URLSearchParams decodes without failing on a stray percent sign.
const words = new URLSearchParams(`name=${name}`).get("name")?.replace(/[-_]+/g, " ");
if (input instanceof HTMLInputElement && words && words !== "404") input.value = words;
