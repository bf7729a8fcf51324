//! Recognises the reference pages that other tools generate from API types.

/// How much of each end of a page is searched.
const WINDOW: usize = 1500;

/// What crd-ref-docs, crdoc, gen-crd-api-reference-docs, genref and protoc-gen-doc write near the start or the end.
const SIGNS: [&str; 9] = [
    "\n## Packages\n",
    "\nPackages:\n",
    "<p>Packages:</p>",
    "# Resource Types",
    "\nResource Types:",
    "gen-crd-api-reference-docs",
    "auto_generated: true",
    "# Protocol Documentation\n",
    "# Scalar Value Types\n",
];

/// The linker has the last word: it replaces such a page only if the site has most of its types.
pub(super) fn looks_generated(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(WINDOW)];
    let end = &text[text.floor_char_boundary(text.len().saturating_sub(WINDOW))..];
    SIGNS.iter().any(|sign| start.contains(sign) || end.contains(sign))
}
