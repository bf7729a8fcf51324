//! Guides: front matter, macros, directives and raw HTML, in each generator's dialect.

#![no_main]

use portolan_ingest::markdown::{Dialect, GuideOptions, parse_template};
use portolan_model::{
    FilePath, Report,
    guide::Generator,
    syntax::{Extension::*, Macros, Syntax},
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let generators =
        [Generator::default(), Generator::Hugo, Generator::MkDocs, Generator::MdBook, Generator::Docusaurus];
    let extensions = [
        PythonMarkdown,
        Abbreviations,
        SlashBlocks,
        Carets,
        InlineLanguages,
        Keys,
        Marks,
        Subscripts,
        MarkdownInHtml,
        IncludeTags,
        Liquid,
    ];
    let delimiters = [("{{", "}}"), ("{%", "%}"), ("{#", "#}")].map(|(open, close)| (open.into(), close.into()));
    let macros = Macros { delimiters, by_default: true, has_python: true, config: Default::default() };
    let all = Syntax {
        extensions: extensions.into(),
        macros: text.len().is_multiple_of(3).then_some(macros),
        ..Syntax::default()
    };
    let syntax = if text.len().is_multiple_of(2) { all } else { Syntax::default() };
    let dialect = Dialect { generator: generators[text.len() % generators.len()], syntax, ..Dialect::default() };
    let options = GuideOptions { dialect: &dialect, trusted: false, inline: false, first_line: 1 };
    parse_template(&FilePath::new("guide.md"), text, options, Some(&[]), &mut Report::default());
});
