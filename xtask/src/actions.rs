//! Measures how well the upgrade guide finds breaking changes and required actions, against labelled changelogs.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value as Json;
use tempfile::TempDir;

use crate::{
    labels::{Project, Sample},
    tools,
};

const LABELS: &str = include_str!("../labels/actions.txt");

/// A release in the sample, with the lines of its file that need action.
struct Label {
    file: &'static str,
    version: &'static str,
    lines: Vec<u64>,
}

#[derive(Default)]
struct Score {
    labelled: usize,
    found: usize,
    /// Found by the project's own marks and headings, without the rules for wording.
    found_marked: usize,
    shown: usize,
    right: usize,
}

pub(crate) fn run(sample: &Sample, binary: &Path) -> Result<()> {
    let mut parts: BTreeMap<_, (usize, Score)> = BTreeMap::new();
    for project in sample.projects(LABELS, Label::read)? {
        let (count, score) = parts.entry(project.part).or_default();
        *count += 1;
        measure(binary, &project, sample.explains(), score).with_context(|| project.repository)?;
    }
    println!(
        "| Part | Projects | Labelled | Found by marks alone | Found | Right, of those shown |\n|---|--:|--:|--:|--:|--:|"
    );
    let share = |some: usize, all: usize| format!("{some} ({:.0}%)", 100.0 * some as f64 / all as f64);
    for (part, (count, Score { labelled, found, found_marked, shown, right })) in parts {
        let [marked, found, right] = [share(found_marked, labelled), share(found, labelled), share(right, shown)];
        println!("| {part} | {count} | {labelled} | {marked} | {found} | {right} of {shown} |");
    }
    Ok(())
}

fn measure(binary: &Path, project: &Project<Label>, explains: bool, score: &mut Score) -> Result<()> {
    let releases = releases(binary, project)?;
    for Label { file, version, lines } in &project.labels {
        let release = releases.iter().find(|release| release["version"] == *version);
        let shown = release.and_then(|release| release["actions"].as_array());
        let shown = shown.with_context(|| format!("{version} is not read"))?;
        let covers = |action: &Json, line: &u64| {
            action["source"]["line"].as_u64() <= Some(*line) && Some(*line) <= action["source"]["last_line"].as_u64()
        };
        for line in lines {
            let mut covering = shown.iter().filter(|action| covers(action, line)).peekable();
            if covering.peek().is_some() {
                score.found += 1;
            } else if explains {
                println!("missed: {} {file}:{line}", project.repository);
            }
            score.found_marked += usize::from(covering.any(|action| action["marked"] == true));
        }
        for action in shown {
            if lines.iter().any(|line| covers(action, line)) {
                score.right += 1;
            } else if explains {
                println!(
                    "wrong: {} {file}:{} {:.200}",
                    project.repository,
                    action["source"]["line"],
                    action["text"].to_string()
                );
            }
        }
        score.labelled += lines.len();
        score.shown += shown.len();
    }
    Ok(())
}

/// The export of a project that has only the labelled files.
fn releases(binary: &Path, project: &Project<Label>) -> Result<Vec<Json>> {
    let folder = TempDir::new()?;
    for file in project.labels.iter().map(|label| label.file).collect::<BTreeSet<_>>() {
        let mut show = Command::new("git");
        show.arg("-C").arg(&project.clone).arg("show").arg(format!("{}:{file}", project.commit));
        let text = tools::output(&mut show)?;
        ensure!(!text.is_empty(), "the clone lacks {file} at {}", project.commit);
        tools::write(&folder.path().join(file), text)?;
    }
    let export = tools::output(Command::new(binary).args(["export", "releases"]).arg(folder.path()))?;
    export.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}

impl Label {
    fn read(words: &[&'static str]) -> Option<Self> {
        let &[file, version, ref lines @ ..] = words else { return None };
        Some(Self { file, version, lines: lines.iter().map(|line| line.parse().ok()).collect::<Option<_>>()? })
    }
}
