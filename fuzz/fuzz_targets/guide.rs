//! Guides: front matter, directives and raw HTML, in each generator's dialect.

#![no_main]

use portolan_ingest::markdown::{Dialect, GuideOptions, parse_guide};
use portolan_model::{FilePath, Report, guide::Generator};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let generators =
        [Generator::default(), Generator::Hugo, Generator::MkDocs, Generator::MdBook, Generator::Docusaurus];
    let dialect = Dialect { generator: generators[text.len() % generators.len()], ..Dialect::default() };
    let options = GuideOptions { dialect: &dialect, trusted: false, inline: false, first_line: 1 };
    parse_guide(&FilePath::new("guide.md"), text, options, &mut Report::default());
});
