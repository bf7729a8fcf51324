//! What a user of 0.1.0 has stored keeps working: a project with its templates, a baseline, and output folders.
//!
//! 0.1.0 wrote `baseline.jsonl` and the two output archives, whose records are cut down to two of the theme's files.
//! Never write them anew: a test that fails here is a break for users.

use std::collections::BTreeMap;

use crate::support::{EVERY_KIND, Project, assert_contains, everything_built, files_in};

/// Own templates that print the values which the manual of 0.1.0 lists. An unknown value fails the build.
const TEMPLATES: &str = include_str!("templates.txt");
/// A project with many kinds of flaw, and the baseline that records them.
const FLAWED: &str = include_str!("flawed.txt");
const BASELINE: &str = include_str!("baseline.jsonl");

#[test]
fn own_templates_get_the_blocks_values_and_components_of_the_first_release() {
    let built = everything_built(&Project::new(&format!("{EVERY_KIND}{TEMPLATES}")));
    let blocks = "title meta header sidebar outline breadcrumbs end".split(' ').map(|name| format!("own {name}"));
    let templates = "site guide listing forward redirect api-index api-changes api-schema package release releases \
                     releases-upgrade releases-security shortcode admonition details tabs code fields unknown";
    let marks = blocks.chain(templates.split(' ').map(|name| format!("own {name}:"))).chain([".own-rule".to_owned()]);
    assert_eq!(marks.filter(|mark| !built.contains(mark.as_str())).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_project_keeps_the_urls_of_the_first_release() {
    let project = Project::new(EVERY_KIND);
    project.build();
    for url in [
        "guide",
        "start",
        "CHANGELOG",
        "releases/v1.1.0",
        "releases/upgrade",
        "releases/security",
        "api/example.org/v1/widget",
        "api/definitions/Node",
        "go/example.org/beacon/api/v1",
        "proto/example.v1",
        "search",
    ] {
        assert!(project.path(&format!("public/{url}/index.html")).exists(), "/{url}/ is gone");
    }
}

#[test]
fn a_baseline_of_the_first_release_still_excuses_each_of_its_findings() {
    let project = Project::new(FLAWED);
    project.write("baseline.jsonl", BASELINE);
    let found = project.run(&["check", "--format", "json"]).assert_status(1).rows();
    let left = project.run(&["check", "--format", "json", "--baseline", "baseline.jsonl"]).rows();
    assert_eq!(found.len() - left.len(), BASELINE.lines().count(), "these are left: {left:#?}");
}

/// A project of one page, with the output folder of `archive` and a file for each other path of its record.
fn with_output(archive: &str) -> Project {
    let project = Project::new(archive);
    project.write("docs/index.md", "# Home");
    for line in project.read("public/.portolan-output").lines().skip(1) {
        let path = format!("public/{}", serde_json::from_str::<String>(line).unwrap());
        if !project.path(&path).exists() {
            project.write(&path, "from 0.1.0");
        }
    }
    project
}

/// The files of a site under `folder`, without any record of them.
fn site_in(project: &Project, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let mut files = files_in(&project.path(folder));
    files.retain(|path, _| !path.starts_with(".portolan"));
    files
}

#[test]
fn an_output_folder_of_the_first_release_becomes_what_a_fresh_build_gives() {
    let project = with_output(include_str!("plain-output.txt"));
    project.build().run(&["build", "--out", "../fresh"]).assert_status(0);
    assert!(site_in(&project, "public") == site_in(&project, "../fresh"));
}

#[test]
fn versions_of_the_first_release_outlast_a_new_one_and_can_be_replaced() {
    let project = with_output(include_str!("versioned-output.txt"));
    let old = || ["public/v1.0", "public/stable", "public/v1.1"].map(|folder| site_in(&project, folder));
    let before = old();
    project.run(&["build", "--docs-version", "v2.0", "--alias", "latest"]).assert_status(0);
    assert!(old() == before);
    assert!(!project.path("public/latest/gone").exists());
    assert_contains(&project.page(""), &["url=./latest/"]);

    let listed: Vec<serde_json::Value> = serde_json::from_str(&project.read("public/versions.json")).unwrap();
    let listed: Vec<_> = listed.iter().map(|entry| format!("{} {}", entry["version"], entry["aliases"])).collect();
    assert_eq!(listed, [r#""v2.0" ["latest"]"#, r#""v1.1" []"#, r#""v1.0" ["stable"]"#]);

    project.run(&["build", "--docs-version", "v1.1"]).assert_status(0);
    assert!(!project.path("public/v1.1/gone").exists());
    assert_contains(&project.page("v1.1"), &["Home"]);
}
