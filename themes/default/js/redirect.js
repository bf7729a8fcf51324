// Follows a redirect and keeps the fragment, which the page's own refresh would drop.

const link = document.querySelector("a");
if (link) {
  const target = new URL(link.href);
  target.search ||= location.search;
  if (location.hash) target.hash = location.hash;
  location.replace(target);
}
