//! Holds all that a reader and a script get from each project in `snapshots/` against the `.snap` file beside it.
//!
//! `UPDATE_EXPECT=1 cargo test snapshots` writes those files anew. Read their diff before you commit it.

use std::{fmt::Write, fs, path::Path};

use expect_test::expect_file;

use crate::support::{EVERY_KIND, Project};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/cli/tests/snapshots");

#[test]
fn every_kind_of_source_gives_its_snapshot() {
    expect_file![Path::new(FOLDER).join("every-kind.snap")].assert_eq(&snapshot(EVERY_KIND));
}

#[test]
fn each_project_gives_its_snapshot() {
    let paths = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path());
    let archives: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "txt")).collect();
    assert!(!archives.is_empty());
    for archive in archives {
        expect_file![archive.with_extension("snap")].assert_eq(&snapshot(&fs::read_to_string(&archive).unwrap()));
    }
}

/// The findings, the exports, and the article of each page that has one.
fn snapshot(archive: &str) -> String {
    let project = Project::new(archive);
    let mut text = format!("-- findings --\n{}", project.run(&["check", "--format", "json"]).stdout);
    for what in ["pages", "releases", "symbols"] {
        write!(text, "-- export {what} --\n{}", project.run(&["export", what]).stdout).unwrap();
    }
    project.build();
    for url in project.exported("pages", "url").iter().filter(|url| url.ends_with('/')) {
        let page = project.page(url);
        let Some((start, end)) = page.find("<article").zip(page.rfind("</article>")) else { continue };
        writeln!(text, "-- {url} --").unwrap();
        let article = page[start..end].replace("><", ">\n<");
        article.lines().map(str::trim).filter(|line| !line.is_empty()).for_each(|line| text.extend([line, "\n"]));
    }
    text
}
