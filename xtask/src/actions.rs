//! Measures how well the upgrade guide finds breaking changes and required actions, against labelled changelogs.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value as Json;
use tempfile::TempDir;

use crate::tools;

const LABELS: &str = include_str!("../labels/actions.txt");

#[derive(clap::Args)]
pub(crate) struct Actions {
    /// A folder with a clone of each repository in xtask/labels/actions.txt, at OWNER/NAME
    clones: PathBuf,
    /// List what is missed and what is wrongly shown in this part
    #[arg(long, value_name = "PART")]
    explain: Option<String>,
}

/// The labels of one repository.
struct Project {
    part: &'static str,
    repository: &'static str,
    commit: &'static str,
    /// The file, the version and the labelled lines of each release in the sample.
    releases: Vec<(&'static str, &'static str, Vec<u64>)>,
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

impl Actions {
    pub(crate) fn run(&self, binary: &Path) -> Result<()> {
        let mut parts: BTreeMap<_, (usize, Score)> = BTreeMap::new();
        for project in projects()? {
            let (count, score) = parts.entry(project.part).or_default();
            *count += 1;
            self.measure(binary, &project, score).with_context(|| project.repository)?;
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

    fn measure(&self, binary: &Path, project: &Project, score: &mut Score) -> Result<()> {
        let explains = self.explain.as_deref() == Some(project.part);
        let releases = self.releases(binary, project)?;
        for (file, version, lines) in &project.releases {
            let release = releases.iter().find(|release| release["version"] == *version);
            let shown = release.and_then(|release| release["actions"].as_array());
            let shown = shown.with_context(|| format!("{version} is not read"))?;
            let covers = |action: &Json, line: &u64| {
                action["source"]["line"].as_u64() <= Some(*line)
                    && Some(*line) <= action["source"]["last_line"].as_u64()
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
    fn releases(&self, binary: &Path, project: &Project) -> Result<Vec<Json>> {
        let folder = TempDir::new()?;
        for file in project.releases.iter().map(|(file, ..)| *file).collect::<BTreeSet<_>>() {
            let mut show = Command::new("git");
            show.arg("-C")
                .arg(self.clones.join(project.repository))
                .arg("show")
                .arg(format!("{}:{file}", project.commit));
            let text = tools::output(&mut show)?;
            ensure!(!text.is_empty(), "the clone lacks {file} at {}", project.commit);
            tools::write(&folder.path().join(file), text)?;
        }
        let export = tools::output(Command::new(binary).args(["export", "releases"]).arg(folder.path()))?;
        export.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
    }
}

fn projects() -> Result<Vec<Project>> {
    let mut projects = Vec::new();
    for line in LABELS.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match (&line.split(' ').collect::<Vec<_>>()[..], projects.last_mut()) {
            (&["project", part, repository, commit], _) => {
                projects.push(Project { part, repository, commit, releases: Vec::new() });
            }
            (&[file, version, ref lines @ ..], Some(project)) => {
                project.releases.push((
                    file,
                    version,
                    lines.iter().map(|line| line.parse()).collect::<Result<_, _>>()?,
                ));
            }
            _ => bail!("cannot read the label `{line}`"),
        }
    }
    Ok(projects)
}
