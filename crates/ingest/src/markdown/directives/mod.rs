//! Directives: what documentation tools add to Markdown.
//!
//! Before comrak sees a guide, each directive is replaced by a marker that holds its index. The converter meets the
//! marker in the tree and applies the directive there. So one parse covers the whole page, and a marker that lands in
//! code is simply written back as it was.

mod blocks;
mod builtins;
mod elements;
mod lines;
mod liquid;
mod mdx;
mod myst;
mod output;
mod python;
mod scan;
mod spellings;
mod tags;

use std::{borrow::Cow, ops::Range};

use portolan_model::{Report, guide::Generator, prose::Node, syntax::Extension, yaml::Yaml};

pub(crate) use self::spellings::without_raw_tags;
pub(super) use self::{builtins::tone_named, spellings::capitalised};
use super::{
    Converter, Dialect,
    builder::Opener,
    source_map::{Segment, SourceMap},
};

/// Markers are Unicode noncharacters, which are reserved for such use.
const MARKER_START: char = '\u{FDD0}';
const MARKER_END: char = '\u{FDD1}';

/// A guide's text with markers in place of its directives.
#[derive(Default)]
pub(super) struct Expanded<'t> {
    pub(super) text: Cow<'t, str>,
    pub(super) segments: Vec<Segment>,
    pub(super) directives: Vec<Directive>,
    /// The parts of the text in which the author shows syntax on purpose, in order.
    pub(super) verbatim: Vec<Range<usize>>,
    /// The abbreviations that the page defines, each with what it stands for.
    pub(super) abbreviations: Vec<(&'t str, &'t str)>,
    /// Whether a `ref` gave a link its target.
    pub(super) has_refs: bool,
}

pub(super) struct Directive {
    /// The author's text.
    pub(super) written: String,
    pub(super) action: Action,
}

#[derive(Clone)]
pub(super) enum Action {
    /// Adds a node.
    Leaf(Node),
    /// Opens a component.
    Open(Node),
    /// Starts content that is not shown.
    Hide,
    /// Closes what the directive of this index opened.
    Close(usize),
    /// Does nothing.
    Skip,
}

/// Replaces the directives in the text of `map`, which has `front_matter`.
pub(super) fn expand<'t>(
    map: &SourceMap<'t>,
    dialect: &Dialect,
    front_matter: &Yaml,
    report: &mut Report,
) -> Expanded<'t> {
    if !has_sign(map.text(), dialect) {
        return Expanded { text: map.text().into(), ..Expanded::default() };
    }
    scan::Scanner::new(map, dialect, front_matter, report).run()
}

/// Whether `text` may hold anything to replace. Most guides do not.
fn has_sign(text: &str, dialect: &Dialect) -> bool {
    const SIGNS: [&str; 7] = ["!!!", "???", ":::", "=== \"", "-8<-", "<Tabs", "\nimport "];
    const OPTIONAL_SIGNS: [(Extension, &str); 5] = [
        (Extension::Labels, ")="),
        (Extension::PythonMarkdown, "\n===+ "),
        (Extension::Abbreviations, "*["),
        (Extension::SlashBlocks, "/// "),
        (Extension::MarkdownInHtml, " markdown"),
    ];
    let bytes = text.as_bytes();
    let has = |sign: &str| memchr::memmem::find(bytes, sign.as_bytes()).is_some();
    let opens_tag = |at: usize| matches!(bytes.get(at + 1), Some(b'{' | b'%' | b'!' | b'/'));
    memchr::memchr_iter(b'{', bytes).any(|at| opens_tag(at) || bytes[..at].ends_with(b"```"))
        || dialect.syntax.has(Extension::Liquid)
        || text.starts_with("import ")
        || dialect.generator == Generator::Docusaurus && has("</")
        || SIGNS.into_iter().any(has)
        || OPTIONAL_SIGNS.iter().any(|(extension, sign)| dialect.syntax.has(*extension) && has(sign))
        || dialect.syntax.has(Extension::PythonMarkdown) && python::may_differ(text)
}

/// A part of a text that may hold markers.
#[derive(Clone, Copy)]
pub(super) enum Piece<'t> {
    Text(&'t str),
    Marker(usize),
}

pub(super) fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let parts = text.split([MARKER_START, MARKER_END]).enumerate().filter(|(_, part)| !part.is_empty());
    parts.map(|(index, part)| part.parse().ok().filter(|_| index % 2 == 1).map_or(Piece::Text(part), Piece::Marker))
}

impl Converter<'_> {
    pub(super) fn apply_directive(&mut self, index: usize) {
        let Some(action) = self.directives.get(index).map(|directive| directive.action.clone()) else { return };
        match action {
            Action::Leaf(node) => self.builder.push(node),
            Action::Open(_) | Action::Hide if self.builder.is_full() => {}
            Action::Open(node) => self.builder.open_node(Opener::Directive(index), node),
            Action::Hide => self.builder.open_hidden(Opener::Directive(index)),
            Action::Close(opener) => _ = self.builder.close(Opener::Directive(opener)),
            Action::Skip => {}
        }
    }

    /// `text` with the author's own words in place of its markers.
    pub(super) fn as_written<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.directives.is_empty() || !text.contains(MARKER_START) {
            return text.into();
        }
        let written = |piece| match piece {
            Piece::Text(text) => text,
            Piece::Marker(index) => self.directives.get(index).map_or("", |directive| directive.written.as_str()),
        };
        pieces(text).map(written).collect::<String>().into()
    }
}
