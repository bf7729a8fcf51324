//! Has the manifests in guides and example files checked, and links their keys to their fields.

mod keys;

use std::ops::Range;

use portolan_model::{
    Diagnostic, Href, Report,
    code::CodeBlock,
    prose::{Heading, Node},
};
use portolan_schema::check::{BlockText, Checked, Checker, on_deep_stacks};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Graph, Place, Relation, Sources, Tree};
use crate::{
    Forge,
    draft::Draft,
    page::{Body, Page},
};

pub(super) fn check(draft: &mut Draft<'_>, sources: &Sources<'_>, graph: &mut Graph, report: &mut Report) {
    if sources.checker.is_empty() {
        return;
    }
    let mut blocks: Vec<_> = draft.bodies.iter().enumerate().flat_map(|(index, body)| blocks_of(body, index)).collect();
    let files = sources.example_files.iter().filter(|code| !code.manifests.is_empty());
    blocks.extend(files.map(|code| Block { code, page: None, heading: None }));
    if blocks.is_empty() {
        return;
    }
    let (tree, pages) = (Tree::new(&draft.symbols), draft.pages.all());
    let all = || blocks.par_iter().map(|block| outcome(block, &sources.checker, &tree, pages)).collect::<Vec<_>>();
    let outcomes = match on_deep_stacks(all) {
        Ok(outcomes) => outcomes,
        Err(problem) => return report.push(problem),
    };

    let (mut uses, mut links) = (Vec::new(), FxHashMap::<usize, Vec<_>>::default());
    for (block, outcome) in blocks.iter().zip(outcomes) {
        report.diagnostics.extend(outcome.findings);
        if !outcome.used.is_empty() {
            let place = place(block, pages, Forge::new(draft.project));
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

fn outcome(block: &Block<'_>, checker: &Checker, tree: &Tree<'_>, pages: &[Page]) -> Outcome {
    let (code, text) = (block.code, BlockText::new(block.code));
    let Checked { findings, objects } = checker.check(code, block.page.is_some());
    let mut outcome = Outcome { findings, ..Outcome::default() };
    for (manifest, kind) in objects {
        let Some(root) = tree.symbols.index_of(&kind.id()) else { continue };
        for key in keys::of(tree, root, &manifest.tree) {
            outcome.used.extend((key.is_telling && !code.unchecked).then_some(key.symbol));
            let range = text.range(manifest, key.node).filter(|_| block.page.is_some());
            outcome.links.extend(range.map(|range| (range, tree.at(key.symbol).href(pages))));
        }
    }
    // An alias repeats the keys of its anchor.
    outcome.links.sort_by_key(|(range, _)| range.start);
    outcome.links.dedup_by_key(|(range, _)| range.start);
    outcome
}
