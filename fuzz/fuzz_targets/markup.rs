//! SVG files, and the pages of an old site.

#![no_main]

use portolan_ingest::{built_page, svg::disarmed};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(wrapper) = disarmed(bytes) {
        assert_eq!(wrapper.matches('<').count(), 3, "the wrapper has only its own tags");
    }
    if let Ok(html) = str::from_utf8(bytes) {
        built_page::read(html);
        built_page::addresses(html);
    }
});
