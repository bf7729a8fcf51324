//! Blocks of code, and the colours laid over them.

use std::{
    ops::{Range, RangeInclusive},
    sync::Arc,
};

use crate::{FilePath, Span, chart::HelmUse, include::Include, manifest::Manifest};

/// A block of code.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CodeBlock {
    /// The language in lower case, or nothing.
    pub language: String,
    /// The code.
    pub text: String,
    /// The caption.
    pub title: Option<String>,
    /// The lines to emphasise, counted from 1.
    pub marked_lines: Vec<RangeInclusive<usize>>,
    /// Where the first line of `text` is written, in a guide or in an included file.
    pub span: Span,
    /// Requests for other files, each with the part of `text` that it replaces. `site` fulfils them.
    pub includes: Vec<(Range<usize>, Include)>,
    /// The file that the code was included from.
    pub origin: Option<FilePath>,
    /// The picture that stands in its place, if it is the source of a diagram. `site` draws it.
    pub drawing: Option<Arc<Drawing>>,
    /// Whether the author asked that it not be checked as an example.
    pub unchecked: bool,
    /// Whether it is all of a file, so that a manifest in it must leave nothing out.
    pub is_whole_file: bool,
    /// The manifests of known Kinds in `text`. `site` reads them.
    pub manifests: Arc<[Manifest]>,
    /// What `text` does that may concern a Helm chart. `site` reads it, if the project has one.
    pub helm_uses: Vec<HelmUse>,
}

/// A diagram, as an image.
#[derive(Debug, PartialEq, Eq)]
pub struct Drawing {
    /// The path of its file in the site, which follows from its content.
    pub path: String,
    /// The file, which runs no script.
    pub svg: String,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// What it shows, for a reader who cannot see it.
    pub alt: String,
}

/// The colours of code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// A comment.
    Comment,
    /// A keyword.
    Keyword,
    /// A string.
    String,
    /// A number or another constant.
    Constant,
    /// A mapping's key, a tag or an attribute.
    Key,
    /// The name of a function or a command.
    Function,
    /// The name of a type.
    Type,
    /// A variable or a template action.
    Variable,
    /// A line that a diff adds.
    Inserted,
    /// A line that a diff removes.
    Deleted,
}

/// Coloured parts of a text, in order and apart from each other.
pub type Colours = Vec<(Range<usize>, Colour)>;
