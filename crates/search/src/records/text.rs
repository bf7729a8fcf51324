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

/// Gathers the sections of a page.
#[derive(Default)]
pub(super) struct Sections<'a> {
    done: Vec<Section<'a>>,
    current: Section<'a>,
}

impl<'a> Sections<'a> {
    pub(super) fn add(&mut self, prose: &'a Prose) {
        walk(prose, &mut |piece| match piece {
            Piece::Text(text) => self.current.text.push_str(text),
            Piece::Heading(heading) => self.add_heading(heading),
        });
    }

    pub(super) fn add_heading(&mut self, heading: &'a Heading) {
        let title = heading.content.plain_text();
        match heading.anchor.as_deref().filter(|anchor| heading.in_outline && !anchor.is_empty()) {
            Some(anchor) => {
                let next = Section { level: heading.level, anchor, title, text: String::new() };
                self.done.push(std::mem::replace(&mut self.current, next));
            }
            None => self.current.text.extend([" ", &title, " "]),
        }
    }

    /// What stands before the first heading, even if that is nothing, and then the others.
    pub(super) fn finish(mut self) -> Vec<Section<'a>> {
        self.done.push(self.current);
        self.done
    }
}

/// All the text of `prose`.
pub(super) fn text_of(prose: &Prose) -> Cow<'_, str> {
    if let [Node::Run(run)] = &prose.nodes[..] {
        return run.text.trim().into();
    }
    let mut whole = String::new();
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
