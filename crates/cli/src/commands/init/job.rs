//! The CI job that checks pull requests and publishes the site.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use portolan_model::corpus::Project;
use serde::Deserialize;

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
    /// The URL that Portolan is installed from: an archive's if there is a checksum, and else a git repository's.
    pub(super) source: Option<&'a str>,
    pub(super) checksum: Option<&'a str>,
    /// The file in the project's folder that the forge's releases are fetched into.
    pub(super) releases: Option<&'a str>,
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
            let is_ours = fs::read_to_string(top.join(name))
                .is_ok_and(|text| ["PORTOLAN_GIT", "PORTOLAN_ARCHIVE"].iter().any(|it| text.contains(it)));
            ensure!(!is_ours, "`{name}` runs Portolan already, so nothing was written");
        }
        let free = self.names().into_iter().find(|name| top.join(name).symlink_metadata().is_err());
        free.with_context(|| format!("`{}` both exist already, so nothing was written", self.names().join("` and `")))
    }

    /// The job's file, which is to be `name` in the checkout at `top`.
    pub(super) fn text(&self, name: &str, top: &Path) -> String {
        let template = match self.service {
            Service::Github => include_str!("github.yml"),
            Service::Gitlab => include_str!("gitlab.yml"),
        };
        let branch = self.project.repository.as_ref().map(|repository| repository.branch.as_str());
        let (check_stage, publish_stage) = stages(&fs::read_to_string(top.join(".gitlab-ci.yml")).unwrap_or_default());
        let values = [
            ("@FILE@", name.to_owned()),
            ("@FOLDER@", quoted(format!("./{}", self.folder).trim_end_matches('/'))),
            ("@BRANCH@", quoted(branch.filter(|branch| *branch != "HEAD").unwrap_or("main"))),
            ("@SOURCE@", quoted(self.source.unwrap_or_default())),
            ("@CHECKSUM@", quoted(self.checksum.unwrap_or_default())),
            ("@RELEASES@", quoted(self.releases.unwrap_or_default())),
            ("@CHECK_STAGE@", quoted(&check_stage)),
            ("@PUBLISH_STAGE@", quoted(&publish_stage)),
        ];
        // A line of a template that starts with one of these is only for some jobs.
        let (is_archive, has_releases) = (self.checksum.is_some(), self.releases.is_some());
        let conditions = [("?git", !is_archive), ("?archive", is_archive), ("?releases", has_releases)];
        let lines = template.split_inclusive('\n').filter_map(|line| {
            let condition = conditions.iter().find_map(|(mark, holds)| Some((line.strip_prefix(mark)?, *holds)));
            condition.map_or(Some(line), |(rest, holds)| holds.then_some(rest))
        });
        values.iter().fold(lines.collect(), |text: String, (blank, value)| text.replace(blank, value))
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

/// The stages of a GitLab `pipeline` in which to check and to publish. GitLab refuses a job in a stage that it lacks.
fn stages(pipeline: &str) -> (String, String) {
    #[derive(Deserialize)]
    struct Pipeline {
        stages: Vec<String>,
    }
    let mut documents = serde_yaml::Deserializer::from_str(pipeline).take(2);
    let mut own = documents.find_map(|it| Pipeline::deserialize(it).ok()).map(|it| it.stages).unwrap_or_default();
    // A pipeline with jobs in `.pre` and `.post` alone does not run.
    own.retain(|stage| !stage.starts_with('.'));
    let choose = |usual: &str, other: Option<&String>| {
        other.filter(|_| !own.iter().any(|stage| stage == usual)).map_or(usual, String::as_str).to_owned()
    };
    (choose("test", own.first()), choose("deploy", own.last()))
}
