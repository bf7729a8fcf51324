//! Checks the manifests in guides and example files as the API server would, and links their keys to their fields.
//!
//! `defaults` completes a manifest, and `walk` holds it against a schema with the help of `scalars`, `metadata` and `cel`.

mod cel;
mod defaults;
mod formats;
mod keys;
mod metadata;
mod objects;
mod scalars;
mod walk;

use std::{ops::Range, sync::Arc};

use portolan_model::{
    Code, Diagnostic, Href, Report, Severity, Span,
    code::CodeBlock,
    manifest::{Manifest, is_placeholder},
    prose::{Heading, Node},
    schema::{Kind, Origin},
    source::LineIndex,
    yaml::Yaml,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::walk::{Fault, Showing};
use super::{Graph, Place, Relation, Sources, Tree};
use crate::{
    Forge,
    draft::Draft,
    page::{Body, Page},
};

/// The CEL library recurses over a rule, and this is enough for the longest that is accepted.
const STACK_BYTES: usize = 128 << 20;
/// So many of those stacks fit under a cap of 1 GiB on address space.
const MOST_THREADS: usize = 4;

pub(super) fn check(draft: &mut Draft<'_>, sources: &Sources<'_>, graph: &mut Graph, report: &mut Report) {
    if sources.kinds.is_empty() {
        return;
    }
    let mut blocks: Vec<_> = draft.bodies.iter().enumerate().flat_map(|(index, body)| blocks_of(body, index)).collect();
    let files = sources.example_files.iter().filter(|code| !code.manifests.is_empty());
    blocks.extend(files.map(|code| Block { code, page: None, heading: None }));
    if blocks.is_empty() {
        return;
    }
    let mut kinds: FxHashMap<&str, Vec<&Arc<Kind>>> = FxHashMap::default();
    sources.kinds.iter().for_each(|kind| kinds.entry(&kind.name).or_default().push(kind));
    let checker = Checker { kinds, tree: Tree::new(&draft.symbols), pages: draft.pages.all() };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(rayon::current_num_threads().min(MOST_THREADS))
        .stack_size(STACK_BYTES);
    let outcomes: Vec<_> = match pool.build() {
        Ok(pool) => pool.install(|| blocks.par_iter().map(|block| checker.block(block)).collect()),
        Err(cause) => {
            let message = format!("the examples are not checked, because no thread could be started: {cause}");
            return report.push(Diagnostic::new(Code::LimitExceeded, Span::default(), message));
        }
    };

    let (mut uses, mut links) = (Vec::new(), FxHashMap::<usize, Vec<_>>::default());
    for (block, outcome) in blocks.iter().zip(outcomes) {
        report.diagnostics.extend(outcome.findings);
        if !outcome.used.is_empty() {
            let place = place(block, checker.pages, Forge::new(draft.project));
            let is_same = |last: &Place| !last.is_note && (&last.href, &last.title) == (&place.href, &place.title);
            if !graph.places.last().is_some_and(is_same) {
                graph.places.push(place);
            }
            uses.extend(outcome.used.into_iter().map(|symbol| (symbol as u32, graph.places.len() as u32 - 1)));
        }
        if let Some(page) = block.page {
            links.entry(page).or_default().push(outcome.links);
        }
    }
    graph.examples = Relation::new(uses);
    links.into_iter().for_each(|(page, links)| set_links(&mut draft.bodies[page], links));
}

/// Code that holds manifests.
struct Block<'a> {
    code: &'a CodeBlock,
    /// The index of the guide that shows it, unless it is an example file.
    page: Option<usize>,
    /// The heading above it.
    heading: Option<&'a Heading>,
}

fn blocks_of(body: &Body, page: usize) -> Vec<Block<'_>> {
    let (mut blocks, mut heading) = (Vec::new(), None);
    if let Body::Guide(guide) = body {
        guide.prose.visit(&mut |node| match node {
            Node::Heading(found) => heading = Some(&**found),
            Node::Code(code) if !code.manifests.is_empty() => blocks.push(Block { code, page: Some(page), heading }),
            _ => {}
        });
    }
    blocks
}

/// `links` has those of each block that [`blocks_of`] gives.
fn set_links(body: &mut Body, links: Vec<Vec<(Range<usize>, Href)>>) {
    let Body::Guide(guide) = body else { return };
    let mut links = links.into_iter();
    guide.prose.visit_mut(&mut |node| match node {
        Node::Code(code) if !code.manifests.is_empty() => code.links = links.next().unwrap_or_default(),
        _ => {}
    });
}

fn place(block: &Block<'_>, pages: &[Page], forge: Forge<'_>) -> Place {
    let file = &block.code.span.file;
    let Some(page) = block.page.map(|page| &pages[page]) else {
        return Place { is_note: false, href: forge.file(file), title: file.to_string(), detail: String::new() };
    };
    let anchor = block.heading.and_then(|heading| heading.anchor.as_deref()).unwrap_or_default();
    let detail = block.heading.map(|heading| heading.content.plain_text()).unwrap_or_default();
    Place { is_note: false, href: Some(page.href.with_anchor(anchor)), title: page.title.clone(), detail }
}

/// What checking a block gave.
#[derive(Default)]
struct Outcome {
    findings: Vec<Diagnostic>,
    links: Vec<(Range<usize>, Href)>,
    /// The Kinds and the fields that it is an example of.
    used: Vec<usize>,
}

struct Checker<'a> {
    kinds: FxHashMap<&'a str, Vec<&'a Arc<Kind>>>,
    tree: Tree<'a>,
    pages: &'a [Page],
}

impl Checker<'_> {
    fn block(&self, block: &Block<'_>) -> Outcome {
        let code = block.code;
        let text = Text { code, lines: LineIndex::new(&code.text) };
        let showing = Showing { is_whole: code.is_whole_file, in_guide: block.page.is_some() };
        let mut outcome = Outcome::default();
        for manifest in &*code.manifests {
            let (kind, faults) = self.judge(manifest, showing);
            if !code.unchecked {
                outcome.findings.extend(faults.into_iter().map(|fault| text.finding(manifest, fault)));
            }
            let Some(root) = kind.and_then(|kind| self.tree.symbols.index_of(&kind.id())) else { continue };
            for key in keys::of(&self.tree, root, &manifest.tree) {
                outcome.used.extend((key.is_telling && !code.unchecked).then_some(key.symbol));
                let range = text.range(manifest, key.node).filter(|_| block.page.is_some());
                outcome.links.extend(range.map(|range| (range, self.tree.at(key.symbol).href(self.pages))));
            }
        }
        // An alias repeats the keys of its anchor.
        outcome.links.sort_by_key(|(range, _)| range.start);
        outcome.links.dedup_by_key(|(range, _)| range.start);
        outcome
    }

    /// The definition that `manifest` fits best, and its faults by that one.
    fn judge(&self, manifest: &Manifest, showing: Showing) -> (Option<&Kind>, Vec<Fault>) {
        let tree = &manifest.tree;
        let namesakes = tree.text_of("kind").and_then(|name| self.kinds.get(name)).map_or(&[][..], Vec::as_slice);
        let written = tree.text_of("apiVersion");
        // Without `apiVersion` it may be another project's Kind, so it counts only if it fits.
        let is_candidate =
            |kind: &&&Arc<Kind>| written.map_or(tree.get("spec").is_some(), |it| it == kind.api_version());
        let mut best: Option<(&Kind, Vec<Fault>)> = None;
        let weight = |faults: &[Fault]| faults.iter().filter(|fault| fault.code != Code::SkippedRule).count();
        for kind in namesakes.iter().filter(is_candidate) {
            let faults =
                walk::faults(kind, manifest, Showing { is_whole: showing.is_whole && written.is_some(), ..showing });
            if weight(&faults) == 0 {
                return (Some(kind), faults);
            }
            if written.is_some() && best.as_ref().is_none_or(|(_, known)| weight(&faults) < weight(known)) {
                best = Some((kind, faults));
            }
        }
        match best {
            Some((kind, faults)) => (Some(kind), faults),
            None => (None, Vec::from_iter(unknown_version(manifest, namesakes, showing.is_whole))),
        }
    }
}

/// The fault of a manifest whose group has its Kind, but not in its version.
fn unknown_version(manifest: &Manifest, namesakes: &[&Arc<Kind>], is_whole: bool) -> Option<Fault> {
    let node = manifest.tree.get("apiVersion").filter(|node| !is_placeholder(node))?;
    let (group, version) = node.text()?.rsplit_once('/')?;
    let mut known: Vec<_> = namesakes.iter().filter(|kind| kind.group == group && kind.origin == Origin::Crd).collect();
    known.dedup_by(|a, b| a.version == b.version);
    let mut fault =
        Fault::at(node, Code::InvalidExample, format!("{} has no version `{version}`", known.first()?.name));
    let mut served = known.iter().filter(|kind| !kind.resource.unserved).map(|kind| kind.version.as_str());
    fault.hint = served.next().map(|version| format!("write `{group}/{version}`"));
    // A guide may show an old version on purpose, to say how to leave it.
    fault.is_doubtful = !is_whole;
    Some(fault)
}

/// Leads from a place in a manifest to one in its block, and in its file.
struct Text<'a> {
    code: &'a CodeBlock,
    lines: LineIndex,
}

impl Text<'_> {
    /// The offsets in the block of the start of `line`, and of the character at `column` of it.
    fn offsets(&self, manifest: &Manifest, line: u32, column: u32) -> Option<(usize, usize)> {
        const LONGEST_LINE: usize = 4_096;
        let start = self.lines.line_start((manifest.lines_before + line) as usize)?;
        let column = column.saturating_sub(1) as usize;
        let counted = (column < LONGEST_LINE).then(|| self.code.text[start..].char_indices().nth(column)).flatten();
        Some((start, start + counted.map_or(column, |(at, _)| at)))
    }

    /// The bytes of the scalar `node`, without its quotes.
    fn range(&self, manifest: &Manifest, node: &Yaml) -> Option<Range<usize>> {
        let (_, at) = self.offsets(manifest, node.line, node.column)?;
        let (name, rest) = (node.text()?, self.code.text.get(at..)?);
        let start = at + usize::from(rest.starts_with(['"', '\'']));
        self.code.text[start..].starts_with(name).then(|| start..start + name.len())
    }

    fn finding(&self, manifest: &Manifest, fault: Fault) -> Diagnostic {
        let first = &self.code.span;
        let column = self.offsets(manifest, fault.line, fault.column).map_or(0, |(start, at)| at - start) as u32;
        let line = first.line + manifest.lines_before + fault.line.saturating_sub(1);
        let span = Span { file: first.file.clone(), line, column: first.column + column, length: fault.length };
        let finding = Diagnostic { hint: fault.hint, ..Diagnostic::new(fault.code, span, fault.message) };
        if fault.is_doubtful { Diagnostic { severity: Severity::Note, ..finding } } else { finding }
    }
}
