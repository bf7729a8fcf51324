// Drives the search page and the dialog.

/** Waits until the list answers what is in the field. */
export const settled = (page) => page.waitForSelector(".search ol[aria-busy=false]", { state: "attached" });

/** Helpers that give links as addresses from the root of `site`. */
export function searching(site) {
  const addresses = async (page, links = ".search ol a") => {
    const urls = await page.$$eval(links, (found) => found.map((link) => link.href));
    return urls.map((url) => decodeURI(url.replace(site.url("/"), "/")));
  };
  const ask = async (page, query) => {
    await page.fill(".search input[name=q]", query);
    await settled(page);
    return addresses(page);
  };
  return { addresses, ask };
}
