//! Has the manifests in a guide or an example file checked, and links their keys to their fields.

mod keys;

use std::ops::Range;

use portolan_model::{Diagnostic, Href, code::CodeBlock, prose::Node};
use portolan_schema::check::{BlockText, Checked};

use crate::{citation::Citation, content::GuideBody, links::Links, page::Page, targets::Targets};

/// An example, and the Kinds and fields that it is an example of.
pub(crate) type Showing = (Citation, Vec<usize>);

/// What checking some examples gave.
#[derive(Debug, Default)]
pub(crate) struct Examples {
    pub(crate) findings: Vec<Diagnostic>,
    pub(crate) showing: Vec<Showing>,
}

/// Whether `guide` has a manifest, and so must be linked on a deep stack.
pub(crate) fn has_any(guide: &GuideBody) -> bool {
    let mut found = false;
    guide.text().visit(&mut |_, node| found |= matches!(node, Node::Code(code) if !code.manifests.is_empty()));
    found
}

impl Examples {
    pub(crate) fn of_guide(targets: &Targets, page: &Page, guide: &GuideBody, links: &mut Links) -> Self {
        let (mut examples, mut heading) = (Self::default(), None);
        guide.text().visit(&mut |position, node| match node {
            Node::Heading(found) => heading = Some((guide.placement.anchor(position), &found.content)),
            Node::Code(code) if !code.manifests.is_empty() => {
                let cite = || Citation {
                    is_note: false,
                    href: Some(page.href.with_anchor(heading.map_or("", |(anchor, _)| anchor))),
                    title: page.title.clone(),
                    detail: heading.map(|(_, text)| text.plain_text()).unwrap_or_default(),
                };
                links.in_code.insert(position, examples.check(targets, code, true, cite));
            }
            _ => {}
        });
        examples
    }

    pub(crate) fn of_file(targets: &Targets, code: &CodeBlock) -> Self {
        let (mut examples, file) = (Self::default(), &code.span.file);
        let href = targets.forge().file(file);
        examples.check(targets, code, false, || Citation {
            is_note: false,
            href,
            title: file.to_string(),
            detail: String::new(),
        });
        examples
    }

    /// Gives the links of the keys in `code`, if a guide shows it.
    fn check(
        &mut self,
        targets: &Targets,
        code: &CodeBlock,
        in_guide: bool,
        cite: impl FnOnce() -> Citation,
    ) -> Vec<(Range<usize>, Href)> {
        let (symbols, text) = (&targets.symbols, BlockText::new(code));
        let Checked { findings, objects } = targets.checker.check(code, in_guide);
        let (mut used, mut links) = (Vec::new(), Vec::new());
        for (manifest, kind) in objects {
            let Some(root) = symbols.index_of(&kind.id()) else { continue };
            for key in keys::of(symbols, root, &manifest.tree) {
                used.extend((key.is_telling && !code.unchecked).then_some(key.symbol));
                let range = in_guide.then(|| text.range(manifest, key.node)).flatten();
                links.extend(range.map(|range| (range, symbols.at(key.symbol).href(&targets.pages))));
            }
        }
        self.findings.extend(findings);
        self.showing.extend((!used.is_empty()).then(|| (cite(), used)));
        // An alias repeats the keys of its anchor.
        links.sort_by_key(|(range, _)| range.start);
        links.dedup_by_key(|(range, _)| range.start);
        links
    }
}
