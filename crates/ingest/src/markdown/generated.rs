//! Recognises the reference pages that other tools generate from API types.

/// How much of each end of a page is searched.
const WINDOW: usize = 1500;

/// How crd-ref-docs, crdoc, gen-crd-api-reference-docs, genref and protoc-gen-doc start.
const OPENINGS: [&str; 6] = [
    "\n## Packages\n",
    "\nPackages:\n",
    "<p>Packages:</p>",
    "# Resource Types",
    "\nResource Types:",
    "# Protocol Documentation\n",
];
/// What else they write near the start or the end.
const SIGNS: [&str; 3] = ["gen-crd-api-reference-docs", "auto_generated: true", "# Scalar Value Types\n"];

/// The linker has the last word: it replaces such a page only if the site has most of its types.
pub(super) fn looks_generated(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(WINDOW)];
    let end = &text[text.floor_char_boundary(text.len().saturating_sub(WINDOW))..];
    OPENINGS.iter().chain(&SIGNS).any(|sign| start.contains(sign) || text.len() > WINDOW && end.contains(sign))
}

/// The lines of a generated page's `body` that stand before the generator's first.
pub(super) fn preface(body: &str) -> &str {
    let first = OPENINGS
        .iter()
        .filter_map(|opening| memchr::memmem::find(body.as_bytes(), opening.as_bytes()))
        .min()
        .unwrap_or(0);
    &body[..body.as_bytes()[..body.len().min(first + 1)].iter().rposition(|byte| *byte == b'\n').unwrap_or(0)]
}
