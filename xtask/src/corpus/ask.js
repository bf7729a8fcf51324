// Prints the addresses that a built site's search gives: `node ask.js SITE QUERY`.

import fs from "node:fs";
import { pathToFileURL } from "node:url";

const [site, query] = process.argv.slice(2);
const root = pathToFileURL(`${fs.realpathSync(site)}/`).href;
const script = fs.readdirSync(`${site}/_portolan`).find((name) => name.startsWith("search-index."));

globalThis.fetch = async (url) => new Response(fs.readFileSync(new URL(url)));
const { search } = await import(`${root}_portolan/${script}`);
const { hits, show } = await search(query);
for (const { url } of await show(hits)) console.log(url.href.slice(root.length));
