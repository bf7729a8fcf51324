//! A chart's files, and the Helm commands and values in a guide's code.

#![no_main]

use portolan_ingest::helm::{Parts, parse_metadata, uses, with_values};
use portolan_model::{FilePath, Report, chart::Chart, code::CodeBlock};
use portolan_schema::diff::diff_chart;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (file, mut report) = (FilePath::new("values.yaml"), Report::default());
    parse_metadata((&file, text), Some(text), &mut report);
    let as_values = Parts { values: Some((&file, text)), ..Parts::default() };
    let as_others = Parts { schema: Some((&file, text)), templates: vec![text], ..Parts::default() };
    if let [Some(old), Some(new)] = [as_values, as_others].map(|it| with_values(Chart::default(), &it, &mut report)) {
        diff_chart(&old, &new);
    }
    for language in ["sh", "console", "yaml"] {
        uses(&CodeBlock { language: language.into(), text: text.into(), ..CodeBlock::default() });
    }
});
