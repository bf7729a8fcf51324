//! Changelogs of every family, and a forge's list of releases.

#![no_main]

use portolan_ingest::changelog::{parse_changelog, parse_release_list};
use portolan_model::{FilePath, Report};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A file that is named for a release needs no release heading.
    let names = ["CHANGELOG.md", "release-notes/v1.2.0.md"];
    parse_changelog(&FilePath::new(names[text.len() % names.len()]), text, &mut Report::default());
    parse_release_list(&FilePath::new("releases.json"), text, &mut Report::default());
});
