//! The manual's reference, and the published schema, keep in step with the code.

use std::{fs, path::Path};

use portolan_model::Code;
use regex::Regex;
use serde_json::Value as Json;

use crate::support::Project;

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn found(pattern: &str, text: &str) -> Vec<String> {
    let mut words: Vec<_> = Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect();
    words.sort();
    words.dedup();
    words
}

#[test]
fn the_page_of_commands_has_every_command_and_exactly_their_flags() {
    let (project, page) = (Project::new(""), read("content/reference/commands.md"));
    let mut help = project.run(&["--help"]).stdout;
    let commands = found(r"(?m)^  ([a-z]+)  +[A-Z]", &help);
    assert!(commands.len() > 5);
    for command in commands.iter().filter(|command| *command != "help") {
        assert!(page.contains(&format!("portolan {command}")), "{command}");
        help += &project.run(&[command, "--help"]).stdout;
    }
    assert_eq!(found(r"(--[a-z][a-z-]+)", &page), found(r"(--[a-z][a-z-]+)", &help));
}

#[test]
fn the_published_schema_is_current_and_the_page_of_keys_has_them_all() {
    let schema = Project::new("").run(&["schema"]).stdout;
    assert!(
        schema == read("portolan.schema.json").replace('\r', ""),
        "run `cargo run -- schema > portolan.schema.json`"
    );
    let (schema, page): (Json, _) =
        (serde_json::from_str(&schema).unwrap(), read("content/reference/configuration.md"));
    for table in [&schema, &schema["$defs"]["Sources"]] {
        for key in table["properties"].as_object().unwrap().keys() {
            assert!(page.contains(&format!("{key}`")), "{key}");
        }
    }
}

#[test]
fn the_page_of_diagnostics_has_exactly_the_codes_and_their_levels() {
    let mut rows: Vec<_> =
        Code::ALL.iter().map(|code| format!("`{}` | {}", code.name(), code.default_severity().name())).collect();
    rows.sort();
    assert_eq!(
        found(r"(?m)^\| (`[a-z-]+` \| (?:error|warning|note|off)) \|", &read("content/reference/diagnostics.md")),
        rows
    );
}
