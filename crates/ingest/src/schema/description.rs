//! Turns a schema's description into prose, less what its generator left in it.

use std::borrow::Cow;

use portolan_model::{Report, Span, config::Tags, field::Doc};

use crate::{markdown::parse_description, tags::take_tags};

/// Reads the description `text`, which starts at `span`.
pub(super) fn parse(span: &Span, text: &str, tags: &Tags, report: &mut Report) -> Doc {
    let (text, badges) = take_tags(text, tags);
    let source = without_markers(&text);
    Doc { prose: parse_description(span, &as_markdown(&source), report), source, badges }
}

/// Drops the lines, such as `+optional`, that were meant for a generator.
fn without_markers(text: &str) -> String {
    let is_marker = |line: &&str| {
        line.trim().strip_prefix('+').is_some_and(|rest| {
            let name = rest.split(['=', ':']).next().unwrap_or_default();
            name.starts_with(|first: char| first.is_ascii_lowercase())
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        })
    };
    if !text.contains('+') {
        return text.to_owned();
    }
    text.lines().filter(|line| !is_marker(line)).collect::<Vec<_>>().join("\n")
}

/// Older generators wrote a paragraph break as a line feed between two spaces. And the `---` that parts a comment
/// from its notes for implementers must not make a heading of the line above.
fn as_markdown(text: &str) -> Cow<'_, str> {
    let mut text = Cow::from(text);
    if text.contains(" \n ") && !text.contains("\n\n") && !text.contains("```") {
        text = text.replace(" \n ", "\n\n").into();
    }
    if text.contains("\n---\n") && !text.contains("```") {
        text = text.replace("\n---\n", "\n\n---\n").into();
    }
    text
}
