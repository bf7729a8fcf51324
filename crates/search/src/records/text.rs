//! The text of prose as a reader would search it: with its code, and cut at its headings.

use std::borrow::Cow;

use portolan_link::{
    anchors::Placement,
    piece::{Piece, Position},
};
use portolan_model::{
    Prose,
    prose::{Heading, Node},
    scan,
};

/// A heading and the text up to the next one.
#[derive(Default)]
pub(super) struct Section<'a> {
    /// From 1 to 6, or 0 for what stands before the first heading.
    pub(super) level: u8,
    pub(super) anchor: &'a str,
    pub(super) title: String,
    pub(super) text: String,
}

/// What stands before the first heading, even if that is nothing, and then the other sections.
pub(super) fn sections<'a>(prose: Piece<'a>, placement: &'a Placement) -> Vec<Section<'a>> {
    let mut sections = Vec::new();
    // One text is filled again and again, so that each section gets a copy with no room to spare.
    let (mut current, mut filled) = (Section::default(), String::new());
    walk(prose, &mut |part| match part {
        Part::Text(text) => filled.push_str(text),
        Part::Heading(at, heading) => {
            let title = heading.content.plain_text();
            match placement.heading(at).filter(|placed| heading.in_outline && !placed.anchor.is_empty()) {
                Some(placed) => {
                    let next = Section { level: placed.level, anchor: &placed.anchor, title, text: String::new() };
                    sections.push(Section { text: filled.clone(), ..std::mem::replace(&mut current, next) });
                    filled.clear();
                }
                None => filled.extend([" ", &title, " "]),
            }
        }
    });
    sections.push(Section { text: filled.clone(), ..current });
    sections
}

/// All the text of `prose`.
pub(super) fn text_of(prose: &Prose) -> Cow<'_, str> {
    if let [Node::Run(run)] = &prose.nodes[..] {
        return run.text.trim().into();
    }
    let mut whole = String::with_capacity(prose.nodes.iter().map(|node| node.own_text().len()).sum::<usize>() + 32);
    walk(Piece::whole(prose), &mut |part| match part {
        Part::Text(text) => whole.push_str(text),
        Part::Heading(_, heading) => whole.extend([" ", &heading.content.plain_text(), " "]),
    });
    whole.truncate(whole.trim_end().len());
    whole.into()
}

enum Part<'a> {
    Text(&'a str),
    Heading(Position, &'a Heading),
}

fn walk<'a>(prose: Piece<'a>, take: &mut impl FnMut(Part<'a>)) {
    for (at, node) in prose.nodes() {
        match node {
            Node::Heading(heading) => take(Part::Heading(at, heading)),
            Node::Link(link) => walk(at.inside(&link.content), take),
            Node::Media(media) => walk(at.inside(&media.rest), take),
            Node::Code(code) => {
                for line in scan::lines(&code.text) {
                    take(Part::Text(line.trim_ascii()));
                    take(Part::Text(" "));
                }
            }
            Node::Component(component) => {
                let title = at.inside(&component.title);
                walk(title, take);
                take(Part::Text(" "));
                walk(title.then(&component.body), take);
            }
            _ => take(Part::Text(node.own_text())),
        }
    }
}
