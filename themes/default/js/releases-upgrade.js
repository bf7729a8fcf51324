// The upgrade guide: keeps the two versions in the URL, and shows what lies between them.

import { fillPicker, narrow, narrowing, pickedKinds } from "./releases-kinds.js";
import { toMarkdown } from "./releases-markdown.js";
import { compare, locate, plan, pointAt, previous } from "./releases-path.js";
import { element, linkList, notice, report } from "./releases-report.js";
import { load, selectEntries, selectMoves } from "./releases-select.js";

/** @typedef {import("./releases-path.js").Point} Point */

const form = /** @type {HTMLFormElement} */ (document.querySelector(".upgrade-range"));
const output = /** @type {HTMLElement} */ (document.querySelector(".upgrade"));
const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
const copyButton = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
const [fromMenu, toMenu] = form.querySelectorAll("select");
/** @type {import("./releases-path.js").History} */
const changelog = JSON.parse(form.dataset.history ?? "");
const { releases } = changelog;
/** The query that the page shows or is loading. A slow answer to an earlier one is dropped. */
let current = "";
let title = "";
/** Draws the guide again, for the Kinds in the URL. */
let draw = () => {};
const picker = element("div", { className: "filter-form chips upgrade-kinds", hidden: true });

form.after(picker);
picker.addEventListener("change", () => {
  remember({ kinds: pickedKinds(picker).join(",") });
  draw();
});
form.addEventListener("change", () => go({ from: fromMenu.value, to: toMenu.value }));
copyButton.addEventListener("click", copy);
addEventListener("popstate", () => location.search !== current && show());
show();

/** @param {Record<string, string>} changes to the query */
function go(changes) {
  remember(changes);
  show();
}

/** @param {Record<string, string>} changes to the query; an empty value removes its key */
function remember(changes) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  history.pushState(null, "", `?${query}`);
  current = location.search;
}

function chosenKinds() {
  return (new URLSearchParams(location.search).get("kinds") ?? "").split(",").filter(Boolean);
}

/**
 * The versions that the URL asks for, the older first, and what the reader should know about that choice.
 * @param {URLSearchParams} query
 */
function readRange(query) {
  const notices = [];
  const [wantedFrom, wantedTo] = ["from", "to"].map((name) => {
    const text = query.get(name);
    const point = text ? locate(releases, text) : undefined;
    if (text && !point) notices.push(notice("warning", `“${text}” is not a version, so another is shown.`));
    return point;
  });
  const latest = releases.findLastIndex(({ prerelease, unreleased }) => !prerelease && !unreleased);
  const isPastLatest = latest < 1 || (wantedFrom && wantedFrom.index > latest);
  const to = wantedTo ?? pointAt(releases, isPastLatest ? releases.length - 1 : latest);
  const from = wantedFrom ?? previous(releases, to);
  const isDowngrade = (from.index - to.index || compare(from.numbers, to.numbers)) > 0;
  if (isDowngrade)
    notices.push(notice("warning", `${to.name} is older than ${from.name}. Going back undoes all this.`));
  fill(fromMenu, from);
  fill(toMenu, to);
  return isDowngrade ? { from: to, to: from, notices } : { from, to, notices };
}

/**
 * @param {HTMLSelectElement} menu
 * @param {Point} chosen
 */
function fill(menu, chosen) {
  const options = releases.map(({ name, unreleased }) => {
    return new Option(unreleased && !/unreleased/i.test(name) ? `${name} (unreleased)` : name, name);
  });
  if (!chosen.isListed) options.splice(chosen.index + 1, 0, new Option(chosen.name));
  if (!chosen.isListed || menu.length !== options.length) menu.replaceChildren(...options.reverse());
  menu.value = chosen.name;
}

async function show() {
  const asked = (current = location.search);
  const query = new URLSearchParams(asked);
  const { from, to, notices } = readRange(query);
  const withPatches = query.has("patches");
  const way = plan(changelog, from, to, withPatches);
  title = `Upgrading from ${from.name} to ${to.name}`;
  status.textContent = "Loading…";
  output.ariaBusy = "true";
  output.replaceChildren();
  picker.hidden = copyButton.disabled = true;

  const results = await Promise.allSettled(way.steps.map(load));
  if (asked !== current) return;
  const failed = way.steps.filter((_, index) => results[index].status === "rejected");
  const all = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  const [entries, moves] = [selectEntries(all, way), selectMoves(all, way)];
  notices.push(...caveats(way, failed, withPatches));
  draw = () => {
    const shown = narrow(entries, chosenKinds());
    const { summary, sections } = report({ entries: shown, moves }, way, changelog);
    const narrowed = narrowing(entries.length - shown.length, chosenKinds());
    output.replaceChildren(...(all.length ? [summary, ...notices, ...narrowed, ...sections] : notices));
  };
  fillPicker(picker, entries, chosenKinds());
  draw();
  const count = way.steps.length;
  status.textContent = `${title}: ${count || "no"} ${count === 1 ? "release" : "releases"} on the way.`;
  output.ariaBusy = "false";
  copyButton.disabled = all.length === 0;
  if (location.hash.startsWith("#ui:")) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

/**
 * What the guide leaves out, and where else to read.
 * @param {import("./releases-path.js").Way} way
 * @param {import("./releases-path.js").Release[]} failed
 * @param {boolean} withPatches
 */
function caveats({ missing, guides, backports }, failed, withPatches) {
  const notices = [];
  /** @param {typeof failed} some */
  const links = (some) => linkList(some.map(({ href, name }) => ({ href, text: name })));
  if (failed.length) {
    notices.push(notice("caution", "This guide is incomplete: ", ...links(failed), " could not be loaded."));
  }
  if (missing.length) {
    notices.push(
      notice("warning", `The changelog has a gap in this range: it has no notes for ${missing.join(", ")}.`),
    );
  }
  if (guides.length) {
    const own = linkList(guides.map(({ href, title }) => ({ href, text: title })));
    notices.push(notice("note", "Read the project’s own upgrade guides too: ", ...own, "."));
  }
  if (backports.length) {
    const onclick = () => go({ from: fromMenu.value, to: toMenu.value, patches: withPatches ? "" : "all" });
    const button = element("button", { className: "button", onclick }, withPatches ? "Leave out" : "Include");
    const lead = `${withPatches ? "Included" : "Left out"}, as backports to older minors: `;
    notices.push(element("p", { className: "upgrade-aside muted" }, lead, ...links(backports), ". ", button));
  }
  return notices;
}

async function copy() {
  const content = /** @type {HTMLElement} */ (output.cloneNode(true));
  content.querySelector(".upgrade-summary")?.remove();
  content.prepend(element("h1", {}, title), element("p", {}, element("a", { href: location.href }, "Read it online")));
  try {
    await navigator.clipboard.writeText(`${toMarkdown(content)}\n`);
    status.textContent = "Copied as Markdown.";
  } catch {
    // A page that is not served over HTTPS has no clipboard, so the reader copies by hand.
    const box = document.createElement("textarea");
    Object.assign(box, { value: toMarkdown(content), readOnly: true, rows: 8, ariaLabel: "The guide as Markdown" });
    status.replaceChildren("The browser does not allow copying. Copy the text from here:", box);
    box.select();
  }
}
