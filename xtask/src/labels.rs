//! What the measurements against labelled repositories share: their arguments, and the form of their files.

use std::path::PathBuf;

use anyhow::{Context, Result};

#[derive(clap::Args)]
pub(crate) struct Sample {
    /// A folder with a clone of each labelled repository, at OWNER/NAME
    clones: PathBuf,
    /// Measure only this part, and list what is missed and what is wrong in it
    #[arg(long, value_name = "PART")]
    explain: Option<String>,
}

/// The labels of one repository.
pub(crate) struct Project<Label> {
    pub(crate) part: &'static str,
    pub(crate) repository: &'static str,
    pub(crate) commit: &'static str,
    pub(crate) clone: PathBuf,
    pub(crate) labels: Vec<Label>,
}

impl Sample {
    pub(crate) fn explains(&self) -> bool {
        self.explain.is_some()
    }

    /// The chosen projects of `text`. Each starts with `project PART REPOSITORY COMMIT`, and `read` gets the words of each further line.
    pub(crate) fn projects<Label>(
        &self,
        text: &'static str,
        read: impl Fn(&[&'static str]) -> Option<Label>,
    ) -> Result<Vec<Project<Label>>> {
        let mut projects = Vec::new();
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let words: Vec<_> = line.split(' ').collect();
            if let ["project", part, repository, commit] = words[..] {
                let clone = self.clones.join(repository);
                projects.push(Project { part, repository, commit, clone, labels: Vec::new() });
            } else {
                let (project, label) =
                    projects.last_mut().zip(read(&words)).with_context(|| format!("cannot read the label `{line}`"))?;
                project.labels.push(label);
            }
        }
        projects.retain(|project| self.explain.as_ref().is_none_or(|part| part == project.part));
        Ok(projects)
    }
}
