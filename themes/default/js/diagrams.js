// Draws `mermaid` fences with the script that the project names. A diagram that cannot be drawn stays as its source.

/** @typedef {{ initialize(options: object): void, render(id: string, text: string): Promise<{ svg: string }> }} Mermaid */

const diagrams = [...document.querySelectorAll("pre.mermaid")].map((box) => ({ box, text: box.textContent ?? "" }));
// Mermaid would draw every `.mermaid` by itself, in its default colours.
diagrams.forEach(({ box }) => box.classList.remove("mermaid"));

const address = document.querySelector("script[data-mermaid]")?.getAttribute("data-mermaid") ?? "";
const mermaid = await load(new URL(address, location.href));
let drawings = 0;
document.addEventListener("portolan:scheme", draw);
await draw();

/**
 * Mermaid is published both as a module and as a classic script.
 * @param {URL} url
 * @returns {Promise<Mermaid>}
 */
async function load(url) {
  if (url.pathname.endsWith(".mjs")) return (await import(url.href)).default;
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: url.href, onload, onerror }));
  });
  return Reflect.get(window, "mermaid");
}

async function draw() {
  const scheme = document.documentElement.dataset.scheme;
  const isDark = scheme ? scheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = isDark ? "dark" : "neutral";
  mermaid.initialize({ startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true, theme });
  for (const { box, text } of diagrams) {
    try {
      // At the strict level, Mermaid sanitises the SVG that it returns.
      box.innerHTML = (await mermaid.render(`ui-diagram-${drawings++}`, text)).svg;
      box.classList.add("diagram");
    } catch (error) {
      console.warn(error);
    }
  }
}
