//! Requests for part or all of another file.

use crate::Span;

/// A request that ingest returns and `site` fulfils.
#[derive(Clone, Debug, PartialEq)]
pub struct Include {
    /// The path as the author wrote it.
    pub path: String,
    /// Which part.
    pub selection: Selection,
    /// Whether the path is tried against the project's folders before the including file's own.
    pub from_root: bool,
    /// Whether it may be mere text in a code sample, and stays so in silence if there is no such file.
    pub optional: bool,
    /// Whether it stands inside a line of text, so that its content forms no paragraph.
    pub inline: bool,
    /// Whether the file was written for Jinja, and so may hold `{% raw %}` wrappers.
    pub is_template: bool,
    /// Where it is written.
    pub span: Span,
}

impl Include {
    /// A request for all of a file, which is tried beside the including file first.
    pub fn new(path: &str, span: Span) -> Self {
        let (path, selection) = (path.to_owned(), Selection::Whole);
        Self { path, selection, from_root: false, optional: false, inline: false, is_template: false, span }
    }
}

/// A part of a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    /// All of it.
    Whole,
    /// Ranges of lines, each from its first to its last, counted from 1. An open end is `usize::MAX`.
    Lines(Vec<(usize, usize)>),
    /// The lines between the two markers of a named region.
    Region(String),
    /// What lies between two pieces of text.
    Between(Option<String>, Option<String>),
    /// A Go or proto declaration with its comment.
    Symbol(String),
}
