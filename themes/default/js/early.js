// What must happen before the first paint. This is the theme's one classic script, because a module would run too late.

{
  const root = document.documentElement;
  root.classList.add("js");

  /**
   * @param {"localStorage" | "sessionStorage"} storage
   * @param {string} key
   * @returns {string | null} nothing if the browser forbids storage
   */
  const recall = (storage, key) => {
    try {
      return window[storage].getItem(`portolan:${key}`);
    } catch {
      return null;
    }
  };

  const scheme = recall("localStorage", "scheme");
  if (scheme) root.dataset.scheme = scheme;

  /**
   * Scrolls the sidebar to where it was on the last page, unless that hides the current page's entry.
   * @param {HTMLElement} sidebar
   */
  const placeSidebar = (sidebar) => {
    sidebar.scrollTop = Number(recall("sessionStorage", `sidebar:${document.body.dataset.area}`));
    const entry = sidebar.querySelector("[aria-current=page]")?.getBoundingClientRect();
    const view = sidebar.getBoundingClientRect();
    if (entry && (entry.top < view.top || entry.bottom > view.bottom)) {
      sidebar.scrollTop += entry.top - view.top - view.height / 3;
    }
  };

  // The sidebar is complete once the parser has reached the content.
  const parsing = new MutationObserver(() => {
    if (!document.querySelector("main")) return;
    parsing.disconnect();
    const sidebar = document.getElementById("ui:sidebar");
    if (!sidebar) return;
    placeSidebar(sidebar);
    sidebar.addEventListener("toggle", () => placeSidebar(sidebar));
  });
  parsing.observe(root, { childList: true, subtree: true });
}
