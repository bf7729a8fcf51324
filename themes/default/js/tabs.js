// Makes tab lists of the page's tab groups. Choosing a tab chooses the tabs of that title in the other groups too.

/** @typedef {{ tab: HTMLButtonElement, panel: HTMLElement }} Tab */

const groups = [...document.querySelectorAll(".tab-group")].map(build);
addEventListener("hashchange", revealTarget);
revealTarget();

/**
 * @param {Element} element
 * @param {number} number the group's place on the page
 * @returns {Tab[]}
 */
function build(element, number) {
  const panels = /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll(":scope > .tab-panel"));
  const group = [...panels].map((panel, index) => {
    const id = `ui:tab-${number}-${index}`;
    const tab = Object.assign(document.createElement("button"), { id, role: "tab" });
    tab.textContent = panel.querySelector(".tab-title")?.textContent ?? "";
    tab.setAttribute("aria-controls", `${id}-panel`);
    tab.addEventListener("click", () => choose(group, index));
    tab.addEventListener("keydown", (event) => {
      const moves = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
      const to = Object.entries(moves).find(([key]) => key === event.key && !event.altKey)?.[1];
      if (to === undefined) return;
      event.preventDefault();
      choose(group, (to + group.length) % group.length);
    });
    Object.assign(panel, { id: `${id}-panel`, role: "tabpanel" }).setAttribute("aria-labelledby", id);
    // The browser's own search reaches into a hidden panel, and says so here.
    panel.addEventListener("beforematch", () => show(group, index));
    return { tab, panel };
  });
  if (group.length > 0) {
    const list = Object.assign(document.createElement("div"), { role: "tablist" });
    list.append(...group.map(({ tab }) => tab));
    element.prepend(list);
    const chosen = group.findLastIndex(({ panel }) => panel.hasAttribute("data-chosen"));
    show(group, Math.max(chosen, 0));
  }
  return group;
}

/**
 * @param {Tab[]} group
 * @param {number} chosen
 */
function show(group, chosen) {
  group.forEach(({ tab, panel }, index) => {
    tab.ariaSelected = String(index === chosen);
    tab.tabIndex = index === chosen ? 0 : -1;
    if (index === chosen) panel.removeAttribute("hidden");
    else panel.setAttribute("hidden", "until-found");
  });
}

/**
 * @param {Tab[]} group
 * @param {number} chosen
 */
function choose(group, chosen) {
  const { tab } = group[chosen];
  const { top } = tab.getBoundingClientRect();
  for (const other of groups) {
    const index = other === group ? chosen : other.findIndex((each) => each.tab.textContent === tab.textContent);
    if (index >= 0) show(other, index);
  }
  // Groups further up may have changed their height.
  scrollBy(0, tab.getBoundingClientRect().top - top);
  tab.focus();
}

/** Shows the tabs that hold what the address points at. */
function revealTarget() {
  const id = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id") ?? "";
  const target = document.querySelector(":target") ?? document.getElementById(id);
  if (!target?.closest(".tab-panel")) return;
  for (const group of groups) {
    const index = group.findIndex(({ panel }) => panel.contains(target));
    if (index >= 0) show(group, index);
  }
  target.scrollIntoView();
}
