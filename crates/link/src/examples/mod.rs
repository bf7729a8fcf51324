//! Has the manifests in a guide or an example file checked, and links their keys to their fields.

mod keys;

use std::ops::Range;

use portolan_model::{Diagnostic, Href, code::CodeBlock, manifest::Manifest, prose::Node, schema::Kind};
use portolan_schema::check::{BlockText, Checked, Checker};
use rustc_hash::FxHashMap;

use crate::{citation::Citation, content::GuideBody, links::Links, page::Page, targets::Targets};

/// How many lines an example on a Kind's page may have, and how many it has at best.
const LONGEST_SAMPLE: usize = 30;
const BEST_SAMPLE: usize = 12;

/// An example, and the Kinds and fields that it is an example of.
pub(crate) type Showing = (Citation, Vec<usize>);

/// A short example that the API server would accept as it stands.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The manifest.
    pub text: String,
    /// Where the project has it.
    pub citation: Citation,
}

/// What checking some examples gave.
#[derive(Debug, Default)]
pub(crate) struct Examples {
    pub(crate) findings: Vec<Diagnostic>,
    pub(crate) showing: Vec<Showing>,
    /// Each with the symbol of its Kind.
    samples: Vec<(usize, Sample)>,
}

/// Whether `guide` has something to check, and so must be linked on a deep stack.
pub(crate) fn has_any(targets: &Targets, guide: &GuideBody) -> bool {
    let mut found = false;
    guide.text().visit(&mut |_, node| found = found || targets.checker.looks_at(node));
    found
}

/// For the symbol of each Kind that has samples, the first of the best length.
pub(crate) fn best_samples<'a>(all: impl Iterator<Item = &'a Examples>) -> FxHashMap<usize, Sample> {
    let distance = |sample: &Sample| sample.text.lines().count().abs_diff(BEST_SAMPLE);
    let mut best = FxHashMap::default();
    for (kind, sample) in all.flat_map(|examples| &examples.samples) {
        if best.get(kind).is_none_or(|known| distance(sample) < distance(known)) {
            best.insert(*kind, sample.clone());
        }
    }
    best
}

impl Examples {
    pub(crate) fn of_guide(targets: &Targets, page: &Page, guide: &GuideBody, links: &mut Links) -> Self {
        let mut nodes = Vec::new();
        guide.text().visit(&mut |_, node| nodes.push(node));
        let checked = targets.checker.check_guide(&page.source.clone().unwrap_or_default(), &page.title, &nodes);
        let mut examples = Self { findings: checked.stale_mentions, ..Self::default() };
        let (mut blocks, mut heading) = (checked.blocks.into_iter(), None);
        guide.text().visit(&mut |position, node| match node {
            Node::Heading(found) => heading = Some((guide.placement.anchor(position), &found.content)),
            Node::Code(code) if !code.manifests.is_empty() => {
                let cite = || Citation {
                    is_note: false,
                    href: Some(page.href.with_anchor(heading.map_or("", |(anchor, _)| anchor))),
                    title: page.title.clone(),
                    detail: heading.map(|(_, text)| text.plain_text()).unwrap_or_default(),
                };
                let keys = examples.add(targets, code, blocks.next().unwrap_or_default(), &cite);
                links.in_code.insert(position, key_links(targets, keys));
            }
            _ => {}
        });
        examples
    }

    pub(crate) fn of_file(targets: &Targets, code: &CodeBlock) -> Self {
        let (mut examples, file) = (Self::default(), &code.span.file);
        let href = targets.forge().file(file);
        let cite = || Citation { is_note: false, href: href.clone(), title: file.to_string(), detail: String::new() };
        examples.add(targets, code, targets.checker.check(code, false), &cite);
        examples
    }

    /// Takes in what checking `code` gave. Gives the place of each key in it, with the symbol of its field.
    fn add(
        &mut self,
        targets: &Targets,
        code: &CodeBlock,
        Checked { findings, objects, fragments }: Checked<'_>,
        cite: &dyn Fn() -> Citation,
    ) -> Vec<(Range<usize>, usize)> {
        let (symbols, text) = (&targets.symbols, BlockText::new(code));
        let (mut used, mut places) = (Vec::new(), Vec::new());
        for (manifest, kind) in objects.into_iter().chain(fragments.iter().map(|(manifest, kind)| (manifest, *kind))) {
            let Some(root) = symbols.index_of(&kind.id()) else { continue };
            for key in keys::of(symbols, root, &manifest.tree) {
                used.extend((key.is_telling && !code.unchecked).then_some(key.symbol));
                places.extend(text.range(manifest, key.node).map(|range| (range, key.symbol)));
            }
            let sample = sample_text(&text, manifest, kind).filter(|_| !code.unchecked);
            self.samples.extend(sample.map(|text| (root, Sample { text, citation: cite() })));
        }
        self.findings.extend(findings);
        self.showing.extend((!used.is_empty()).then(|| (cite(), used)));
        places
    }
}

fn key_links(targets: &Targets, mut keys: Vec<(Range<usize>, usize)>) -> Vec<(Range<usize>, Href)> {
    // An alias repeats the keys of its anchor.
    keys.sort_by_key(|(range, _)| range.start);
    keys.dedup_by_key(|(range, _)| range.start);
    keys.into_iter().map(|(range, symbol)| (range, targets.symbols.at(symbol).href(&targets.pages))).collect()
}

/// The text of `manifest` from its first key on, if that is short and valid as a whole object of `kind`.
fn sample_text(text: &BlockText<'_>, manifest: &Manifest, kind: &Kind) -> Option<String> {
    let is_filler = |line: &&str| line.trim().is_empty() || line.starts_with('#');
    let lines: Vec<_> = text.of(manifest).trim_end().lines().skip_while(is_filler).take(LONGEST_SAMPLE + 1).collect();
    let is_short = (1..=LONGEST_SAMPLE).contains(&lines.len()) && lines.iter().all(|line| line.len() <= 200);
    (is_short && Checker::accepts(kind, manifest)).then(|| lines.join("\n") + "\n")
}
