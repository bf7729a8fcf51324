//! `portolan upgrade`, and the releases that come from a forge.

mod forge;
mod guide;
mod manifests;

use std::process::Command;

use serde_json::Value as Json;

use crate::support::Project;

fn changelog(text: &str) -> Project {
    Project::of(&[("CHANGELOG.md", text)])
}

#[track_caller]
fn rows(project: &Project, from: &str, to: &str) -> Vec<Json> {
    project.run(&["upgrade", from, to, "--format", "json"]).assert_status(0).rows()
}

/// Each line of the guide, as `section release: text`.
#[track_caller]
fn guide(project: &Project, from: &str, to: &str) -> Vec<String> {
    let line = |row: Json| {
        let text = |key: &str| row[key].as_str().unwrap_or("-").split_whitespace().collect::<Vec<_>>().join(" ");
        match (text("section").as_str(), row["already_in"].as_str()) {
            ("dependency", _) => format!("dependency {}: {} to {}", text("module"), text("from"), text("to")),
            (_, Some(version)) => format!("already in {version}: {}", text("text")),
            (section, None) => format!("{section} {}: {}", text("release"), text("text")),
        }
    };
    rows(project, from, to).into_iter().map(line).collect()
}

/// Commits the project as it is on `day`, and tags that.
fn tag(project: &Project, name: &str, day: &str) {
    let git = |arguments: &[&str]| {
        let mut command = Command::new("git");
        command.current_dir(project.path("")).env("GIT_COMMITTER_DATE", format!("{day}T12:00:00Z"));
        command.args(["-c", "user.name=Ada", "-c", "user.email=ada@example.org"]);
        command.args(["-c", "commit.gpgsign=false", "-c", "tag.gpgsign=false"]).args(arguments);
        assert!(command.output().unwrap().status.success(), "git {arguments:?}");
    };
    git(&["init"]);
    git(&["add", "--all"]);
    git(&["commit", "--allow-empty", "--message", name]);
    git(&["tag", name]);
}
