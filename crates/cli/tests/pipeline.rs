//! The commands' contract: exit statuses, messages and exports.

use std::process::Stdio;

use crate::support::{Project, assert_contains, assert_lacks, files_in};

#[test]
fn a_broken_link_is_shown_at_its_place_and_fails_only_check_and_strict() {
    let project = Project::new("-- docs/index.md --\n# Home\n\né [a](instal.md)\n-- docs/install.md --\n# Install\n");
    let strict = project.run(&["build", "--strict"]).assert_status(1);
    assert_contains(
        &strict.stderr,
        &["warning[broken-link]", "docs/index.md:3:3", "é [a](instal.md)", "did you mean `install.md`?"],
    );
    assert!(!project.path("public").exists());

    let row = &project.run(&["check", "--format", "json"]).assert_status(1).rows()[0];
    assert_eq!((&row["severity"], &row["line"], &row["column"]), (&"warning".into(), &3.into(), &3.into()));
    assert_eq!(project.findings(), ["docs/index.md:3 broken-link"]);
    assert_lacks(&project.build().page("/"), &["instal.md"]);
}

#[test]
fn an_unknown_key_is_an_error_with_a_suggestion_and_leaves_the_output_alone() {
    let project = Project::new("-- docs/index.md --\n# Home\n");
    let before = files_in(&project.build().path("public"));
    project.write("portolan.yaml", "title: A\nsources:\n  crd: [a]\n");
    let run = project.run(&["build"]).assert_status(1);
    assert_contains(&run.stderr, &["error[bad-config]", "portolan.yaml:3:3", "did you mean `crds`?"]);
    assert_eq!(files_in(&project.path("public")), before);
}

#[test]
fn an_empty_project_says_what_was_looked_for() {
    let run = Project::new("").run(&["build"]).assert_status(1);
    assert_contains(&run.stderr, &["nothing-found", "changelog, CRD", "sources:"]);
}

#[test]
fn wrong_usage_and_a_missing_folder_exit_with_2() {
    let project = Project::new("");
    project.run(&["build", "--base-url", "example.org"]).assert_status(2);
    assert_contains(&project.run(&["check", "absent"]).assert_status(2).stderr, &["cannot read `absent`"]);
}

#[test]
fn the_configuration_can_name_any_file_as_any_source() {
    let project = Project::new(
        "-- portolan.yaml --\nsources: {guides: [notes.txt], proto: [vendor/a.txt]}\n-- notes.txt --\n# Notes\n\
         -- vendor/a.txt --\npackage a;\nmessage M {}\n",
    );
    assert_contains(&project.exported("pages", "url").join(" "), &["/notes/", "/proto/a/"]);
    project.write("portolan.yaml", "sources: {crds: [notes.txt]}");
    project.run(&["build"]).assert_status(1);
}

#[test]
fn check_fails_even_if_its_reader_stops_early() {
    // More findings than a pipe holds.
    let links: String = (0..2000).map(|number| format!("[a](gone{number}.md)\n")).collect();
    let project = Project::of(&[("docs/index.md", links.as_str())]);
    let mut command = project.command(&["check", "--format", "json"]);
    let mut check = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    drop(check.stdout.take());
    assert_eq!(check.wait().unwrap().code(), Some(1));
}
