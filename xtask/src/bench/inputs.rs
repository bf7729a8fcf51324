//! The benchmark's projects: the real sites, and multiples of their parts whose copies all differ.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use tempfile::TempDir;

use crate::{corpus, tools};

pub(super) struct Inputs {
    sites: PathBuf,
    scratch: TempDir,
}

impl Inputs {
    pub(super) fn new() -> Result<Self> {
        Ok(Self { sites: corpus::real_sites()?, scratch: tempfile::tempdir()? })
    }

    pub(super) fn real(&self, site: &str) -> PathBuf {
        self.sites.join(site)
    }

    /// A copy of a real site that may be edited.
    pub(super) fn copy(&self, site: &str) -> Result<PathBuf> {
        let project = self.scratch.path().join(site);
        for (path, bytes) in tools::files_in(&self.real(site))? {
            tools::write(&project.join(path), bytes)?;
        }
        Ok(project)
    }

    pub(super) fn three_pages(&self) -> Result<PathBuf> {
        let project = self.scratch.path().join("three pages");
        for (name, next) in [("index", "install"), ("install", "use"), ("use", "index")] {
            let text = format!("# {name}\n\nRead [on]({next}.md).\n\n## Example\n\n```yaml\nname: {name}\n```\n");
            tools::write(&project.join(format!("docs/{name}.md")), text)?;
        }
        Ok(project)
    }

    pub(super) fn guides(&self, copies: usize) -> Result<PathBuf> {
        let project = self.multiply("guides", "argo-cd/docs", "", copies, |copy, path, text| {
            let folder = if copies == 1 { "docs".to_owned() } else { format!("docs/part{copy}") };
            let text = text.replace("{!docs/", &format!("{{!{folder}/"));
            (format!("{folder}/{path}"), if copy == 0 { text } else { marked(&text, path, copy) })
        })?;
        let settings = fs::read_to_string(self.real("argo-cd/mkdocs.yml"))?;
        tools::write(&project.join("mkdocs.yml"), if copies == 1 { &settings } else { "site_name: Copies" })?;
        Ok(project)
    }

    pub(super) fn changelog(&self, copies: usize) -> Result<PathBuf> {
        let text = fs::read_to_string(self.real("changelogs/CHANGELOG/CHANGELOG-1.20.md"))?;
        let releases = &text[text.find("\n# v1.").unwrap_or_default()..];
        let copy = |copy: usize| {
            let renumbered = releases.replace("v1.", &format!("v{copy}.")).replace("[#", &format!("[#{copy}"));
            reworded(&renumbered.replace("/pull/", &format!("/pull/{copy}")), copy)
        };
        let project = self.scratch.path().join(format!("changelog-{copies}"));
        tools::write(&project.join("CHANGELOG.md"), (1..=copies).rev().map(copy).collect::<String>())?;
        Ok(project)
    }

    pub(super) fn crds(&self, copies: usize) -> Result<PathBuf> {
        self.multiply("crds", "prometheus-operator/crds", ".yaml", copies, |copy, path, text| {
            (format!("crds/{copy}/{path}"), reworded(&text.replace("monitoring.", &format!("monitoring{copy}.")), copy))
        })
    }

    pub(super) fn go(&self, copies: usize) -> Result<PathBuf> {
        self.multiply("go", "kubernetes/staging/api", ".go", copies, |copy, path, text| {
            (format!("api{copy}/{path}"), reworded(&text.replace("k8s.io/api/", &format!("api{copy}/")), copy))
        })
    }

    pub(super) fn proto(&self, copies: usize) -> Result<PathBuf> {
        self.multiply("proto", "kubernetes/staging/api", ".proto", copies, |copy, path, text| {
            (format!("api{copy}/{path}"), reworded(&text.replace("k8s.io.api.", &format!("k8s.io.api{copy}.")), copy))
        })
    }

    /// A project with `copies` of the files of `source` that have `ending`. `change` gives each its path and text.
    fn multiply(
        &self,
        name: &str,
        source: &str,
        ending: &str,
        copies: usize,
        change: impl Fn(usize, &str, &str) -> (String, String),
    ) -> Result<PathBuf> {
        let project = self.scratch.path().join(format!("{name}-{copies}"));
        for (path, bytes) in tools::files_in(&self.real(source))?.iter().filter(|(path, _)| path.ends_with(ending)) {
            for copy in 0..copies {
                let (path, text) = change(copy, path, &String::from_utf8_lossy(bytes));
                tools::write(&project.join(path), text)?;
            }
        }
        Ok(project)
    }
}

fn reworded(text: &str, copy: usize) -> String {
    text.replace(" the ", &format!(" the{copy} ")).replace(" is ", &format!(" is{copy} "))
}

/// Rewords a guide and adds a line to each block of code, or adds one to a file that guides include.
fn marked(text: &str, path: &str, copy: usize) -> String {
    if Path::new(path).extension().is_none_or(|extension| extension != "md") {
        return format!("{text}\n# copy {copy}\n");
    }
    let mut in_fence = false;
    let line = |line: &str| {
        let indent = &line[..line.len() - line.trim_start().len()];
        let is_fence = line.trim_start().starts_with("```") && line.matches("```").count() == 1;
        in_fence ^= is_fence;
        match line {
            _ if is_fence && !in_fence => format!("{indent}# copy {copy}\n{line}\n"),
            _ if line.starts_with('#') => format!("{line}\n"),
            _ => reworded(line, copy) + "\n",
        }
    };
    text.lines().map(line).collect()
}
