//! The text of prose as a reader would search it: with its code, and cut at its headings.

use std::borrow::Cow;

use portolan_model::{
    Prose,
    prose::{Heading, Node},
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
pub(super) fn sections(prose: &Prose) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    let mut current = Section::default();
    walk(prose, &mut |piece| match piece {
        Piece::Text(text) => current.text.push_str(text),
        Piece::Heading(heading) => {
            let title = heading.content.plain_text();
            match heading.anchor.as_deref().filter(|anchor| heading.in_outline && !anchor.is_empty()) {
                Some(anchor) => {
                    let next = Section { level: heading.level, anchor, title, text: String::new() };
                    sections.push(std::mem::replace(&mut current, next));
                }
                None => current.text.extend([" ", &title, " "]),
            }
        }
    });
    sections.push(current);
    sections
}

/// All the text of `prose`.
pub(super) fn text_of(prose: &Prose) -> Cow<'_, str> {
    if let [Node::Run(run)] = &prose.nodes[..] {
        return run.text.trim().into();
    }
    let mut whole = String::with_capacity(prose.nodes.iter().map(|node| node.own_text().len()).sum::<usize>() + 32);
    walk(prose, &mut |piece| match piece {
        Piece::Text(text) => whole.push_str(text),
        Piece::Heading(heading) => whole.extend([" ", &heading.content.plain_text(), " "]),
    });
    whole.truncate(whole.trim_end().len());
    whole.into()
}

enum Piece<'a> {
    Text(&'a str),
    Heading(&'a Heading),
}

fn walk<'a>(prose: &'a Prose, take: &mut impl FnMut(Piece<'a>)) {
    for node in &prose.nodes {
        match node {
            Node::Heading(heading) => take(Piece::Heading(heading)),
            Node::Link(link) => walk(&link.content, take),
            Node::Media(media) => walk(&media.rest, take),
            Node::Code(code) => {
                for line in code.text.lines() {
                    take(Piece::Text(line.trim_ascii()));
                    take(Piece::Text(" "));
                }
            }
            Node::Component(component) => {
                walk(&component.title, take);
                take(Piece::Text(" "));
                walk(&component.body, take);
            }
            _ => take(Piece::Text(node.own_text())),
        }
    }
}
