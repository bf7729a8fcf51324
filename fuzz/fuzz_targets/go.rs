//! Go declarations, with their doc comments, markers and examples.

#![no_main]

use portolan_ingest::go::{parse_go, read_package};
use portolan_model::{FilePath, Report, config::Tags};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut report = Report::default();
    let files = ["types.go", "types_test.go"].map(|name| parse_go(&FilePath::new(name), text, &mut report).into());
    read_package("example.org/api/v1", &files, &Tags::default(), &mut report);
});
