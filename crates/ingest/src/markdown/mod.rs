//! Markdown, in the dialects of the common documentation tools, to [`Prose`].
//!
//! `directives` rewrites what CommonMark does not know into markers, comrak parses the result once, and
//! `convert` walks its tree into a `builder`, which raw `html` shares.

mod arguments;
mod builder;
mod code;
mod convert;
mod directives;
pub(crate) mod front_matter;
mod generated;
mod html;
mod idioms;
mod inline;
mod mentions;
mod publishing;
mod source_map;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};

use comrak::{Arena, Options};
use portolan_model::{
    FilePath, Prose, Report, Span,
    config::Builtin,
    guide::{Generator, Guide},
    syntax::Syntax,
};
use serde_json::{Map, Value as Json};

use self::source_map::SourceMap;
pub(crate) use self::{convert::Converter, directives::without_raw_tags};
pub use self::{front_matter::read_front_matter, publishing::cascade};

/// What a project adds to Markdown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialect {
    /// The tool that the guides were written for.
    pub generator: Generator,
    /// The configuration's names for built-in directives.
    pub directives: BTreeMap<String, Builtin>,
    /// The shortcodes that the project's templates define.
    pub components: BTreeSet<String>,
    /// The values of `param`.
    pub params: Map<String, Json>,
    /// What the old generator's configuration turns on.
    pub syntax: Syntax,
}

/// How one guide, or one file that it includes, is to be read.
#[derive(Clone, Copy, Debug)]
pub struct GuideOptions<'a> {
    /// The project's dialect.
    pub dialect: &'a Dialect,
    /// Whether raw HTML is kept as it is.
    pub trusted: bool,
    /// Whether the text stands inside a line, and so forms no paragraph.
    pub inline: bool,
    /// The line of the file at which the text starts.
    pub first_line: usize,
}

/// Who wrote a text, which decides how much of its punctuation is markup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flavour {
    /// A page, written as Markdown.
    Guide,
    /// A release note or an API description, often written with no thought of Markdown.
    Comment,
}

/// Reads a guide. Its includes stay requests.
pub fn parse_guide(file: &FilePath, text: &str, options: GuideOptions<'_>, report: &mut Report) -> Guide {
    let split = front_matter::split(file, text, report);
    let origin = Span::line(file, options.first_line + split.lines);
    let expanded = directives::expand(split.body, &origin, options.dialect, &split.values, report);
    let has_refs = expanded.has_refs;
    let arena = Arena::new();
    let root = parse_tree(&arena, &expanded.text, Flavour::Guide);
    let map = SourceMap::rewritten(origin, split.body, &expanded.text, expanded.segments);
    let mut converter = Converter::with_map(map, &expanded.text, Flavour::Guide, report);
    converter.directives = expanded.directives;
    converter.trusted = options.trusted;
    converter.inline = options.inline;
    converter.add(root);
    Guide {
        file: file.clone(),
        front: split.front,
        prose: converter.take(),
        looks_generated: generated::looks_generated(text),
        has_refs,
    }
}

/// Reads an API description or a comment, whose first line is at `span`.
pub fn parse_description(span: &Span, text: &str, report: &mut Report) -> Prose {
    parse_fragment(span, text, Flavour::Comment, false, report)
}

/// Reads one line of Markdown, such as a title, with no paragraph around it.
pub fn parse_inline(span: &Span, text: &str, report: &mut Report) -> Prose {
    parse_fragment(span, text, Flavour::Guide, true, report)
}

fn parse_fragment(span: &Span, text: &str, flavour: Flavour, inline: bool, report: &mut Report) -> Prose {
    let arena = Arena::new();
    let root = parse_tree(&arena, text, flavour);
    let mut converter = Converter::new(span, text, flavour, report);
    converter.inline = inline;
    converter.add(root);
    converter.take()
}

/// Parses `text` with the extensions that `flavour` has.
pub(crate) fn parse_tree<'a>(arena: &'a Arena<'a>, text: &str, flavour: Flavour) -> comrak::Node<'a> {
    let mut options = Options::default();
    options.extension.table = true;
    options.extension.autolink = true;
    options.extension.alerts = true;
    options.extension.strikethrough = true;
    options.extension.tasklist = true;
    options.extension.footnotes = flavour == Flavour::Guide;
    options.extension.shortcodes = flavour == Flavour::Guide;
    options.extension.description_lists = flavour == Flavour::Guide && text.contains("\n: ");
    options.parse.escaped_char_spans = flavour == Flavour::Comment;
    comrak::parse_document(arena, text, &options)
}
