// Fills fuzz/corpus/ from the manual and from the texts in the tests: `node fuzz/seed.js` at the root.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

/** For each target, the files to take texts from, and what a text for it looks like. */
const TARGETS = {
  guide: [/guides|generators|markdown/, /\n/],
  changelog: [/changelog|releases/i, /^(#|[-*] )/m],
  go: [/go|packages|markers/, /^\s*(package \w+$|type |func |\/\/)/m],
  proto: [/proto|packages/, /^\s*(message|service|enum) /m],
  schema: [/api|crd|schema|yaml/, /CustomResourceDefinition|openapi|swagger|properties:/],
};

/** The string literals of Rust source, or else the whole file; archives are taken apart. */
function texts(/** @type {string} */ path) {
  const source = readFileSync(path, "utf8");
  const unescape = (/** @type {string} */ text) =>
    text.replace(/\\(.)/gs, (_, letter) => (letter === "n" ? "\n" : letter === "t" ? "\t" : letter));
  const literals = [...source.matchAll(/r(#+)"(.*?)"\1|'\\?"'|"((?:[^"\\]|\\.)*)"/gs)];
  const wholes = path.endsWith(".rs") ? literals.map((found) => found[2] ?? unescape(found[3] ?? "")) : [source];
  return wholes.flatMap((text) => text.split(/^-- .* --\n/m));
}

const paths = execFileSync("git", ["ls-files", "content", "*test*"], { encoding: "utf8" }).trim().split("\n");
for (const [target, [name, look]] of Object.entries(TARGETS)) {
  const chosen = paths.filter((path) => !path.endsWith(".js") && (name.test(path) || path.endsWith("every-kind.txt")));
  const seeds = chosen.flatMap(texts).filter((text) => look.test(text));
  mkdirSync(`fuzz/corpus/${target}`, { recursive: true });
  seeds.forEach((text, number) => writeFileSync(`fuzz/corpus/${target}/seed-${number}`, text));
  console.log(`${target}: ${seeds.length} seeds`);
}
