// What every page does: search shortcuts, the colour scheme, the two side columns, and copy buttons.

const root = document.documentElement;

setUpSearch();
setUpScheme();
setUpLongNames();
setUpShortCells();
setUpSidebar();
setUpOutline();
setUpCopyButtons();
setUpScrollers();
setUpDiagrams();
setUpPrinting();
setUpCards();

/**
 * Stores a value for early.js to read on the next page.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {string} value
 */
function remember(storage, key, value) {
  try {
    window[storage].setItem(`portolan:${key}`, value);
  } catch {
    // The browser forbids storage, so the choice lasts for this page.
  }
}

function setUpSearch() {
  /** @param {Event} event */
  const open = async (event) => {
    event.preventDefault();
    const dialog = await import("./search-dialog.js").catch(() => null);
    // The script may be gone, if the site was published again since this page loaded.
    const page = document.querySelector("[data-search]")?.getAttribute("href");
    if (dialog) dialog.open();
    else if (page) location.assign(page);
  };
  // Back from a result leads to the list that it was in.
  const reopen = async () => history.state?.searchDialog && (await import("./search-dialog.js")).reopen();
  addEventListener("pageshow", reopen);
  addEventListener("popstate", reopen);
  document.addEventListener("click", (event) => {
    const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!wantsNewTab && event.target instanceof Element && event.target.closest("[data-search]")) open(event);
  });
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const isTyping = target instanceof Element && target.matches("input, textarea, select, :read-write");
    const isCommand = event.ctrlKey || event.metaKey;
    if (!event.defaultPrevented && (isCommand ? event.key === "k" : event.key === "/" && !isTyping)) open(event);
  });
}

function setUpScheme() {
  const button = document.querySelector(".icon-scheme");
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.scheme ? root.dataset.scheme === "dark" : systemIsDark.matches);
  const announce = () => {
    button?.setAttribute("aria-pressed", String(isDark()));
    document.dispatchEvent(new Event("portolan:scheme"));
  };
  button?.addEventListener("click", () => {
    // Switching back to the system's scheme follows the system again.
    const other = isDark() ? "light" : "dark";
    root.dataset.scheme = isDark() === systemIsDark.matches ? other : "";
    remember("localStorage", "scheme", root.dataset.scheme);
    announce();
  });
  systemIsDark.addEventListener("change", announce);
  announce();
}

/** Lets a long identifier or path wrap between its words, where the browser would cut it at any letter. */
function setUpLongNames() {
  const inContent = "main :is(h1, h2, .page-rows a, .page-facts code, th[scope], td code, .wraps)";
  for (const { firstChild: text } of document.querySelectorAll(`${inContent}, .site-sidebar a, .site-outline a`)) {
    if (!(text instanceof Text) || !/[^\s-]{24}/.test(text.data)) continue;
    const words = text.data.split(/(?<=[a-z])(?=[A-Z])|(?<=[a-z][._]|\w\/)(?=\S)/);
    text.replaceWith(...words.flatMap((word, index) => (index ? [document.createElement("wbr"), word] : word)));
  }
}

/** Keeps a cell that holds only a date or an id on one line, where the browser would break it at its hyphens. */
function setUpShortCells() {
  for (const cell of document.querySelectorAll(".prose td:not(:has(code))")) {
    if (/^(?=.*-)\S{1,20}$/.test(cell.textContent?.trim() ?? "")) cell.classList.add("unbroken");
  }
}

function setUpSidebar() {
  const sidebar = document.getElementById("ui:sidebar");
  addEventListener("pagehide", () => {
    remember("sessionStorage", `sidebar:${document.body.dataset.area}`, String(sidebar?.scrollTop));
  });
  sidebar?.querySelectorAll(".closed, .open, li:has(> .parent)").forEach(addFoldButton);
  // On a narrow page both columns cover the content, so they close when the reader moves on.
  for (const column of [sidebar, document.getElementById("ui:outline")]) {
    column?.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLAnchorElement) column.togglePopover(false);
    });
    column?.addEventListener("focusout", ({ relatedTarget: next }) => {
      if (next instanceof Element && !column.contains(next) && !next.matches("[popovertarget]")) {
        column.togglePopover(false);
      }
    });
  }
}

/**
 * Lets the reader look into a section of the sidebar without leaving the page.
 * @param {Element} row
 */
function addFoldButton(row) {
  const button = document.createElement("button");
  button.ariaLabel = `Pages under ${row.textContent}`;
  button.ariaExpanded = String(!row.matches(".closed"));
  button.addEventListener("click", async () => {
    try {
      const { toggle } = await import("./sidebar.js");
      (await toggle(row, button)).forEach(addFoldButton);
    } catch {
      row.querySelector("a")?.click();
    }
  });
  row.append(button);
}

/** Marks the entry of the section that is being read, and keeps it in view. */
function setUpOutline() {
  const outline = document.getElementById("ui:outline");
  if (!outline) return;
  const entries = [...outline.querySelectorAll("a")].flatMap((link) => {
    const heading = document.getElementById(decodeURIComponent(link.hash.slice(1)));
    return heading ? [{ link, heading }] : [];
  });
  /** @type {HTMLElement | undefined} */
  let marked;
  const mark = () => {
    const isAtEnd = scrollY > 0 && scrollY + innerHeight >= root.scrollHeight - 1;
    const line = isAtEnd ? innerHeight : parseFloat(getComputedStyle(root).scrollPaddingTop) + 32;
    const passed = entries.filter(({ heading }) => heading.offsetParent && heading.getBoundingClientRect().top < line);
    // The last sections never reach the top, so among them the one that was asked for counts.
    const asked = passed.find(({ link, heading }) => link.hash === location.hash && heading.offsetTop > scrollY);
    const link = (asked ?? passed.at(-1))?.link;
    if (link === marked) return;
    marked?.removeAttribute("aria-current");
    marked = link;
    if (!link) return;
    link.setAttribute("aria-current", "location");
    const top = link.offsetTop - outline.scrollTop;
    if (top < 0 || top + link.offsetHeight > outline.clientHeight) outline.scrollTop += top - outline.clientHeight / 2;
  };
  for (const event of ["scroll", "hashchange", "load"]) addEventListener(event, mark, { passive: true });
}

function setUpCopyButtons() {
  if (!navigator.clipboard) return;
  const status = Object.assign(document.createElement("p"), { className: "visually-hidden", role: "status" });
  document.body.append(status);
  for (const block of document.querySelectorAll("div.code > pre")) {
    const button = document.createElement("button");
    Object.assign(button, { className: "icon-button icon-copy", ariaLabel: "Copy code", title: "Copy" });
    button.addEventListener("click", async () => {
      const copying = navigator.clipboard.writeText(textToCopy(block));
      const isCopied = await copying.then(() => true).catch(() => false);
      status.textContent = button.dataset.outcome = isCopied ? "Copied" : "Not allowed to copy";
      setTimeout(() => {
        delete button.dataset.outcome;
        status.textContent = "";
      }, 2000);
    });
    block.after(button);
  }
}

/**
 * Of a session in a shell, only the commands: no prompts and no output. Of any other code, all.
 * @param {Element} block
 */
function textToCopy(block) {
  const text = block.textContent ?? "";
  const language = block.querySelector("code")?.className.replace("language-", "") ?? "";
  const isShell = /^(|(ba|z)?sh|shell|console|terminal|text|(ba)?sh-session|shell-?session)$/.test(language);
  const lines = text.split("\n");
  const first = lines.find((line) => !/^\s*(#|$)/.test(line)) ?? "";
  if (!isShell || !/^\s*\$ /.test(first)) return text;

  // Some authors give only the first command its prompt.
  const usualCommand = /^(cd|curl|docker|export|git|helm|kubectl|make|mkdir|sudo) /;
  const commands = [];
  /** @type {string | undefined} the word that ends the open here-document */
  let endWord;
  let goesOn = false;
  for (const line of lines) {
    if (endWord) {
      commands.push(line.replace(/^> /, ""));
      if (line.replace(/^> /, "").trim() === endWord) endWord = undefined;
    } else if (goesOn || /^\s*\$ /.test(line) || usualCommand.test(line)) {
      commands.push(goesOn ? line.replace(/^> /, "") : line.replace(/^\s*\$ /, ""));
      endWord = /(?<!<)<<-?\s*["']?(\w+)/.exec(line)?.[1];
      goesOn = !endWord && isUnfinished(commands.join("\n"));
    }
  }
  return commands.join("\n");
}

/**
 * Whether a shell would wait for more after `script`: inside quotes, or after a backslash, a pipe or `&&`.
 * @param {string} script
 */
function isUnfinished(script) {
  const bare = script.replace(/<<-?\s*["']?(\w+)[^]*?\n\s*\1$|\\[^]|'[^']*'|"(\\[^]|[^"\\])*"|\s#.*/gm, " ");
  return /["']|(\\|\||&&)\s*$/.test(bare);
}

/** Lets the keyboard scroll the tables and preformatted text that authors wrote as raw HTML. */
function setUpScrollers() {
  for (const box of document.querySelectorAll(".prose table:not(div.table > *), .prose pre:not([tabindex])")) {
    box.setAttribute("tabindex", "0");
  }
}

/** A diagram shrinks to fit the page. One that has shrunk gets a button for its full size, at which it scrolls. */
function setUpDiagrams() {
  for (const drawing of document.querySelectorAll("figure.diagram > .drawing")) {
    const button = Object.assign(document.createElement("button"), { textContent: "Full size", ariaPressed: "false" });
    const width = Number(drawing.querySelector("img")?.getAttribute("width"));
    button.addEventListener("click", () => (button.ariaPressed = String(drawing.classList.toggle("full-size"))));
    new ResizeObserver(() => (button.hidden = drawing.clientWidth >= width)).observe(drawing);
    drawing.after(button);
  }
}

/** Opens the folds of the prose for as long as the page is being printed. */
function setUpPrinting() {
  addEventListener("beforeprint", () => {
    const folds = document.querySelectorAll(".prose details:not([open])");
    folds.forEach((fold) => fold.setAttribute("open", ""));
    addEventListener("afterprint", () => folds.forEach((fold) => fold.removeAttribute("open")), { once: true });
  });
}

/** Loads the script of the hover cards when the reader first points at a link to a symbol. */
function setUpCards() {
  const links = "a.mention, a.symbol, main pre a, .head > code a, .twins a";
  /** @param {Event} event */
  const offer = async ({ target }) => {
    const link = target instanceof Element ? target.closest(links) : null;
    if (!(link instanceof HTMLAnchorElement) || link.origin !== location.origin) return;
    (await import("./cards.js").catch(() => null))?.offer(link);
  };
  document.addEventListener("pointerover", (event) => event.pointerType !== "touch" && offer(event));
  document.addEventListener("focusin", offer);
}
