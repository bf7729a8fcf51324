//! The CI job that checks pull requests and publishes the site.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use portolan_model::corpus::Project;

use super::quoted;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Service {
    Github,
    Gitlab,
}

pub(super) struct Job<'a> {
    pub(super) service: Service,
    pub(super) project: &'a Project,
    /// The project's folder in the checkout.
    pub(super) folder: &'a str,
    /// The git URL that Portolan is installed from.
    pub(super) source: Option<&'a str>,
    /// The name of the baseline in the project's folder.
    pub(super) baseline: Option<&'a str>,
}

impl Job<'_> {
    /// The usual path of the job's file in the checkout, and the one for a project that has such a file already.
    fn names(&self) -> [&'static str; 2] {
        match self.service {
            Service::Github => [".github/workflows/docs.yml", ".github/workflows/portolan.yml"],
            Service::Gitlab => [".gitlab-ci.yml", ".gitlab/portolan.yml"],
        }
    }

    /// A path for the job's file that is free in the checkout at `top`.
    pub(super) fn free_name(&self, top: &Path) -> Result<&'static str> {
        for name in self.names() {
            let is_ours = fs::read_to_string(top.join(name)).is_ok_and(|text| text.contains("PORTOLAN_GIT"));
            ensure!(!is_ours, "`{name}` runs Portolan already, so nothing was written");
        }
        let free = self.names().into_iter().find(|name| top.join(name).symlink_metadata().is_err());
        free.with_context(|| format!("`{}` both exist already, so nothing was written", self.names().join("` and `")))
    }

    pub(super) fn text(&self, name: &str) -> String {
        let template = match self.service {
            Service::Github => include_str!("github.yml"),
            Service::Gitlab => include_str!("gitlab.yml"),
        };
        let branch = self.project.repository.as_ref().map(|repository| repository.branch.as_str());
        let values = [
            ("@FILE@", name.to_owned()),
            ("@BASELINE@", self.baseline.map(|name| format!(" --baseline \"$PROJECT/{name}\"")).unwrap_or_default()),
            ("@FOLDER@", quoted(format!("./{}", self.folder).trim_end_matches('/'))),
            ("@BRANCH@", quoted(branch.filter(|branch| *branch != "HEAD").unwrap_or("main"))),
            ("@SOURCE@", quoted(self.source.unwrap_or_default())),
        ];
        values.iter().fold(template.to_owned(), |text, (blank, value)| text.replace(blank, value))
    }

    /// What the maintainer must still do before the job in `name` can run.
    pub(super) fn steps_left(&self, name: &str) -> Vec<String> {
        let source = format!("set PORTOLAN_GIT in {name} to the git URL that you install Portolan from");
        let of_service = match self.service {
            Service::Github => Some("under Settings, Pages, set the source to \"GitHub Actions\"".to_owned()),
            Service::Gitlab => (name != self.names()[0]).then(|| format!("add `include: {name}` to .gitlab-ci.yml")),
        };
        self.source.is_none().then_some(source).into_iter().chain(of_service).collect()
    }
}
