//! Markdown, in the dialects of the common documentation tools, to [`Prose`].
//!
//! `macros` runs a project's Jinja, `directives` rewrites what CommonMark does not know into markers, comrak parses the result once, and
//! `convert` walks its tree into a `builder`, which raw `html` shares.

mod arguments;
mod attributes;
mod builder;
mod code;
mod convert;
mod directives;
mod embeds;
pub(crate) mod front_matter;
mod generated;
pub(crate) mod html;
pub(crate) mod idioms;
mod inline;
mod macros;
mod material;
mod mentions;
mod plain;
mod publishing;
mod raw_syntax;
mod source_map;
mod summary;
pub(crate) mod tokens;

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use comrak::{Arena, Options};
use portolan_model::{
    FilePath, Prose, Report, Span,
    config::Builtin,
    guide::{Generator, Guide},
    syntax::{Extension, Syntax},
    yaml::Yaml,
};
use serde_json::{Map, Value as Json};

pub(crate) use self::{convert::Converter, directives::without_raw_tags, plain::is_plain};
use self::{front_matter::Split, source_map::SourceMap};
pub use self::{
    front_matter::read_front_matter,
    macros::{Templates, wanted_templates},
    material::abbreviation,
    publishing::cascade,
    summary::{Chapter, parse_summary},
};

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

/// Reads a guide, and runs no macros. Its includes stay requests.
pub fn parse_guide(file: &FilePath, text: &str, options: GuideOptions<'_>, report: &mut Report) -> Guide {
    parse_template(file, text, options, None, report)
}

/// Reads a guide. With `templates`, which are the files that it may import, it runs the project's macros first.
pub fn parse_template(
    file: &FilePath,
    text: &str,
    options: GuideOptions<'_>,
    templates: Option<&Templates>,
    report: &mut Report,
) -> Guide {
    let split = front_matter::split(file, text, report);
    let looks_generated = generated::looks_generated(text);
    let preface = looks_generated.then(|| {
        let split = Split { body: generated::preface(split.body), ..split.clone() };
        // The whole text has the same flaws.
        parse_body(file, split, options, templates, &mut Report::default()).prose
    });
    Guide {
        looks_generated,
        preface: preface.unwrap_or_default(),
        ..parse_body(file, split, options, templates, report)
    }
}

fn parse_body(
    file: &FilePath,
    split: Split<'_>,
    options: GuideOptions<'_>,
    templates: Option<&Templates>,
    report: &mut Report,
) -> Guide {
    let dialect = options.dialect;
    let map = SourceMap::new(Span::line(file, options.first_line + split.lines), split.body);
    let output = templates.and_then(|templates| macros::run(&map, dialect, &split.values, templates, report));
    let (output, segments) = output.map_or((split.body.into(), Vec::new()), |(text, map)| (Cow::from(text), map));
    let map = map.rewritten(&output, segments);
    let expanded = directives::expand(&map, dialect, &split.values, report);
    let arena = Arena::new();
    let root = parse_with(&arena, &expanded.text, Flavour::Guide, &dialect.syntax);
    let mut converter = Converter::with_map(map.rewritten(&expanded.text, expanded.segments), Flavour::Guide, report);
    let for_all_pages = dialect.syntax.abbreviations.iter().map(|(short, meaning)| (short.as_str(), meaning.as_str()));
    converter.abbreviations = for_all_pages.chain(expanded.abbreviations).collect();
    converter.dialect = Some(dialect);
    converter.directives = expanded.directives;
    converter.verbatim = expanded.verbatim;
    converter.trusted = options.trusted;
    converter.inline = options.inline;
    converter.add(root);
    Guide {
        file: file.clone(),
        front: split.front,
        prose: converter.take(),
        has_refs: expanded.has_refs,
        external_links: std::mem::take(&mut converter.external_links),
        ..Guide::default()
    }
}

/// The output of the project's macros for `code`, which starts at `origin`, if it has any.
pub fn run_macros(origin: Span, code: &str, dialect: &Dialect, report: &mut Report) -> Option<String> {
    macros::run(&SourceMap::new(origin, code), dialect, &Yaml::default(), &[], report).map(|(output, _)| output)
}

/// Reads an API description or a comment, whose first line is at `span`.
pub fn parse_description(span: &Span, text: &str, report: &mut Report) -> Prose {
    parse_fragment(span, text, Flavour::Comment, None, report)
}

/// Reads one line of Markdown, such as a title, with no paragraph around it.
pub fn parse_inline(span: &Span, text: &str, report: &mut Report) -> Prose {
    parse_fragment(span, text, Flavour::Guide, None, report)
}

/// A fragment of a guide is one line.
fn parse_fragment(span: &Span, text: &str, flavour: Flavour, dialect: Option<&Dialect>, report: &mut Report) -> Prose {
    let mut converter = Converter::new(span, text, flavour, report);
    converter.inline = flavour == Flavour::Guide;
    converter.dialect = dialect;
    if flavour == Flavour::Comment && is_plain(text) {
        converter.add_plain();
    } else {
        converter.add(parse_tree(&Arena::new(), text, flavour));
    }
    converter.take()
}

/// Parses `text` with the extensions that `flavour` has.
pub(crate) fn parse_tree<'a>(arena: &'a Arena<'a>, text: &str, flavour: Flavour) -> comrak::Node<'a> {
    parse_with(arena, text, flavour, &Syntax::default())
}

fn parse_with<'a>(arena: &'a Arena<'a>, text: &str, flavour: Flavour, syntax: &Syntax) -> comrak::Node<'a> {
    let mut options = Options::default();
    options.extension.highlight = syntax.has(Extension::Marks);
    options.extension.superscript = syntax.has(Extension::Carets);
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
