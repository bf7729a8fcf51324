// Writes what the upgrade guide shows as Markdown, for an issue or a runbook.

const BLOCKS =
  "article, div, section, details, summary, p, ul, ol, li, pre, blockquote, table, hr, h1, h2, h3, h4, h5, h6";

/**
 * The Markdown of what `parent` holds.
 * @param {Element} parent
 * @returns {string}
 */
export function toMarkdown(parent) {
  const blocks = [];
  let line = "";
  for (const node of parent.childNodes) {
    if (node instanceof Element && node.matches(BLOCKS)) {
      blocks.push(line.trim(), block(node));
      line = "";
    } else {
      line += inline(node);
    }
  }
  return [...blocks, line.trim()].filter(Boolean).join("\n\n");
}

/** @param {Element} element */
function block(element) {
  const content = () => toMarkdown(element);
  switch (element.localName) {
    case "ul":
    case "ol":
      return [...element.children].map((item, index) => listItem(item, index + 1)).join("\n");
    case "pre":
      return fenced((element.textContent ?? "").trimEnd(), 3, "\n");
    case "blockquote":
      return content().replace(/^/gm, "> ");
    case "table":
      return table(element);
    case "hr":
      return "---";
    default:
      return /^h\d$/.test(element.localName) ? `${"#".repeat(Number(element.localName[1]))} ${content()}` : content();
  }
}

/**
 * @param {Element} item
 * @param {number} number
 */
function listItem(item, number) {
  const marker = item.parentElement?.localName === "ol" ? `${number}. ` : "- ";
  const [text, meta] = [".change-text", ".change-meta"].map((part) => item.querySelector(`:scope > ${part}`));
  const gap = text?.lastElementChild?.matches("p") ? " " : "\n\n";
  const content = text && meta ? `${toMarkdown(text)}${gap}(${toMarkdown(meta)})` : toMarkdown(item);
  return marker + content.replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`);
}

/** @param {Element} element */
function table(element) {
  /** @param {Element} cell */
  const text = (cell) => toMarkdown(cell).replaceAll("|", "\\|").replace(/\n+/g, " ");
  const [head = [], ...rows] = [...element.querySelectorAll("tr")].map((row) => [...row.children].map(text));
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/**
 * @param {Node} node
 * @returns {string}
 */
function inline(node) {
  if (!(node instanceof Element)) return escaped((node.textContent ?? "").replace(/\s+/g, " "));
  const content = [...node.childNodes].map(inline).join("");
  if (node instanceof HTMLAnchorElement) return content && `[${content}](${target(node.href)})`;
  if (node instanceof HTMLImageElement) return `![${escaped(node.alt)}](${target(node.src)})`;
  if (node.matches("code")) return fenced(node.textContent ?? "", 1, node.textContent?.includes("`") ? " " : "");
  if (node.matches("strong, b")) return `**${content}**`;
  if (node.matches("em, i")) return `*${content}*`;
  if (node.matches("del, s")) return `~~${content}~~`;
  if (node.matches("br")) return "\\\n";
  return node.matches("button") ? "" : content;
}

/** @param {string} text */
function escaped(text) {
  return text.replace(/[\\`*[\]<~]|&(?=#?\w+;)|(?<!\w)_|_(?!\w)/g, "\\$&");
}

/** @param {string} url */
function target(url) {
  return url.replaceAll("(", "%28").replaceAll(")", "%29");
}

/**
 * Puts `code` between more backticks than it holds in a row.
 * @param {string} code
 * @param {number} fewest
 * @param {string} padding
 */
function fenced(code, fewest, padding) {
  const length = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), fewest);
  return ["`".repeat(length), code, "`".repeat(length)].join(padding);
}
