//! Proto files, with their comments and options.

#![no_main]

use portolan_ingest::proto::parse_proto;
use portolan_model::{FilePath, Report};

libfuzzer_sys::fuzz_target!(|text: &str| {
    parse_proto(&FilePath::new("api.proto"), text, &mut Report::default());
});
