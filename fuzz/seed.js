// Fills fuzz/corpus/ from the manual and from the texts in the tests: `node fuzz/seed.js` at the root.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

/**
 * For each target, the files to take texts from, what a text for it looks like, and what completes one.
 * @type {Record<string, [RegExp, RegExp, ((text: string) => string)?]>}
 */
const TARGETS = {
  guide: [/guides|generators|markdown|macros|dialects/, /\n/],
  changelog: [/changelog|releases|forge/i, /^(#|[-*] )|tag_name/m],
  go: [/go|packages|markers/, /^\s*(package \w+$|type |func |\/\/)/m],
  proto: [/proto|packages/, /^\s*(message|service|enum) /m],
  schema: [/api|crd|schema|yaml/, /CustomResourceDefinition|openapi|swagger|properties:/],
  manifest: [/example|widgets|cel/, /^\{\w+: |apiVersion|\bself\b/, afterCrd],
  helm: [/helm/, /\n|helm |\.Values|=/],
  markup: [/svg|built_page|old_site/, /</],
};

/** A whole manifest, the `spec` of one or a CEL rule, as a manifest after the CRD that checks it. */
function afterCrd(/** @type {string} */ text) {
  const crd = texts("crates/cli/tests/widgets.txt").find((file) => file.includes("CustomResourceDefinition")) ?? "";
  const head = "apiVersion: example.org/v1\nkind: BlueWidget\nmetadata: {name: a}\nspec: ";
  if (text.includes("apiVersion")) return `${crd}---\n${text}`;
  if (text.startsWith("{")) return `${crd}---\n${head}${text}`;
  return `${crd.replace(/rule: (".*?"|'.*?'|[^,}\n]*)/, () => `rule: ${JSON.stringify(text)}`)}---\n${head}{size: 1}`;
}

/** The string literals of Rust source, or else the whole file; archives are taken apart. */
function texts(/** @type {string} */ path) {
  const source = readFileSync(path, "utf8");
  const unescape = (/** @type {string} */ text) =>
    text.replace(/\\(.)/gs, (_, letter) => (letter === "n" ? "\n" : letter === "t" ? "\t" : letter));
  const literals = [...source.matchAll(/r(#+)"(.*?)"\1|'\\?"'|"((?:[^"\\]|\\.)*)"/gs)];
  const wholes = path.endsWith(".rs") ? literals.map((found) => found[2] ?? unescape(found[3] ?? "")) : [source];
  return wholes.flatMap((text) => text.split(/^-- .* --\n/m));
}

const paths = execFileSync("git", ["ls-files", "content", "*test*", "crates/ingest", "*/cel/*"], { encoding: "utf8" })
  .trim()
  .split("\n");
for (const [target, [name, look, complete = String]] of Object.entries(TARGETS)) {
  const chosen = paths.filter((path) => !path.endsWith(".js") && (name.test(path) || path.endsWith("every-kind.txt")));
  const seeds = chosen
    .flatMap(texts)
    .filter((text) => look.test(text))
    .map(complete);
  mkdirSync(`fuzz/corpus/${target}`, { recursive: true });
  seeds.forEach((text, number) => writeFileSync(`fuzz/corpus/${target}/seed-${number}`, text));
  console.log(`${target}: ${seeds.length} seeds`);
}
