//! Splits a changelog into releases, and a release into notes.

use comrak::{Arena, nodes::NodeValue};
use portolan_model::{
    FilePath, Prose, Report, Span,
    changelog::{Block, Changelog, Note, Release},
    prose::Node,
    version::release_order,
};

use crate::{
    markdown::{Converter, Flavour, parse_tree},
    pattern,
};

/// Reads a changelog. Gives `None` if the file holds no release.
pub fn parse_changelog(file: &FilePath, text: &str, report: &mut Report) -> Option<Changelog> {
    let arena = Arena::new();
    let mut converter = Converter::new(&Span::line(file, 1), text, Flavour::Comment, report);
    let mut blocks = Vec::new();
    let mut kind = String::new();
    for node in parse_tree(&arena, text, Flavour::Comment).children() {
        if matches!(node.data().value, NodeValue::List(_)) && !kind.is_empty() {
            for item in node.children() {
                item.children().for_each(|part| converter.add(part));
                blocks.push(Block::Note(note(converter.take(), &kind)));
            }
            continue;
        }
        converter.add(node);
        let prose = converter.take();
        blocks.push(match prose.nodes.first() {
            Some(Node::Heading(heading)) => {
                kind = heading.content.plain_text();
                Block::Heading((**heading).clone())
            }
            _ => Block::Prose(prose),
        });
    }
    split(file, blocks)
}

fn split(file: &FilePath, blocks: Vec<Block>) -> Option<Changelog> {
    let mut changelog = Changelog { file: file.clone(), ..Changelog::default() };
    if release_order(file.stem()).is_some() {
        changelog.releases.push(Release {
            version: file.stem().into(),
            heading: None,
            blocks,
            span: Span::line(file, 1),
        });
        return Some(changelog);
    }
    for block in blocks {
        if let Block::Heading(heading) = &block {
            let text = heading.content.plain_text();
            if let Some(version) = text.split(' ').next().filter(|first| release_order(first).is_some()) {
                let span = heading.span.clone();
                changelog.releases.push(Release {
                    version: version.into(),
                    heading: Some(text),
                    blocks: Vec::new(),
                    span,
                });
                continue;
            }
        }
        match (changelog.releases.last_mut(), block) {
            (Some(release), block) => release.blocks.push(block),
            (None, Block::Heading(heading)) => changelog.preamble.nodes.push(Node::Heading(Box::new(heading))),
            (None, Block::Note(Note { prose, .. }) | Block::Prose(prose)) => {
                changelog.preamble.nodes.extend(prose.nodes)
            }
        }
    }
    (!changelog.releases.is_empty()).then_some(changelog)
}

/// Reads the `(#1, @author) [SIG Node]` that ends a note.
fn note(prose: Prose, kind: &str) -> Note {
    let text = prose.plain_text();
    let mut note = Note { prose, kind: kind.to_owned(), ..Note::default() };
    for trailer in pattern!(r"\(#([0-9]+), *@([^ )]+)\)(?: \[SIG ([^\]]+)\])?").captures_iter(&text) {
        note.prs.extend(trailer[1].parse::<u64>());
        note.authors.push(trailer[2].to_owned());
        let sigs =
            trailer.get(3).into_iter().flat_map(|list| list.as_str().split(", ")).flat_map(|sig| sig.split(" and "));
        note.areas.extend(sigs.map(|sig| sig.trim().to_lowercase().replace(' ', "-")));
    }
    note
}
