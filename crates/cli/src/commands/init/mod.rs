//! `portolan init`.

mod job;

use std::{collections::BTreeMap, collections::BTreeSet, fmt::Write as _, fs, io::Write as _, path::Path};

use anyhow::{Context, Result, ensure};
use clap::Args;
use portolan_model::{
    Severity,
    config::{self, Role},
    corpus,
};
use portolan_site::{Analysis, discover::Fate};

use self::job::{Job, Service};
use crate::{Outcome, arguments::Project, baseline, report};

const EXAMPLES: &str = "\
Examples:
  portolan init
  portolan init --ci github --install-from https://example.org/portolan.git";

const BASELINE: &str = "portolan-baseline.jsonl";

/// How many folders of a kind of source the comment lists.
const MOST_FOLDERS: usize = 6;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Init {
    #[command(flatten)]
    project: Project,
    /// Also write a job that checks pull requests and publishes to this service's Pages
    #[arg(long, value_enum, value_name = "SERVICE")]
    ci: Option<Service>,
    /// The git URL that the job installs Portolan from
    #[arg(long, value_name = "URL", requires = "ci")]
    install_from: Option<String>,
}

pub(crate) fn run(init: &Init, quiet: bool) -> Result<Outcome> {
    let analysis = portolan_site::analyse(&init.project.options(None), None, &())?;
    let Some(project) = analysis.publication.as_ref().map(|publication| &publication.site.project) else {
        report::print_for_people(&analysis, Severity::Error);
        return Ok(Outcome::FaultyContent);
    };
    let mut files = Vec::new();
    if project.config_file.is_absent() {
        files.push((init.project.dir.join(config::FILE_NAME), configuration(&analysis, project)?));
    }
    let mut steps_left = Vec::new();
    if let Some(service) = init.ci {
        // Without a baseline, the first pull request would fail for faults that it did not make.
        let baseline = init.project.dir.join(BASELINE);
        let has_baseline = baseline.symlink_metadata().is_ok();
        let has_warnings = analysis.report.count(Severity::Warning) > 0;
        if has_warnings && !has_baseline {
            files.push((baseline, baseline::text(&analysis.report)?));
        }
        let (folder, source) = (&analysis.tree.folder_in_checkout(), init.install_from.as_deref());
        let job =
            Job { service, project, folder, source, baseline: (has_baseline || has_warnings).then_some(BASELINE) };
        let top = folder.split_terminator('/').fold(init.project.dir.clone(), |top, _| top.join(".."));
        let name = job.free_name(&top)?;
        files.push((top.join(name), job.text(name)));
        steps_left = job.steps_left(name);
        if has_warnings && !has_baseline {
            steps_left
                .push(format!("commit {BASELINE}, so that only new warnings fail; `portolan check` lists today's"));
        }
    }
    ensure!(!files.is_empty(), "`{}` exists already, and is left as it is", project.config_file.file);
    for (path, text) in &files {
        create(path, text).with_context(|| format!("cannot write `{}`", path.display()))?;
        if !quiet {
            report::print_status("Wrote", &path.strip_prefix(".").unwrap_or(path).display().to_string());
        }
    }
    steps_left.iter().filter(|_| !quiet).for_each(|step| report::print_status("Next", step));
    Ok(Outcome::Done)
}

fn create(path: &Path, text: &str) -> std::io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::File::create_new(path)?.write_all(text.as_bytes())
}

/// A JSON string is a YAML one too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A configuration that gives the site that there is without one.
fn configuration(analysis: &Analysis, project: &corpus::Project) -> Result<String> {
    let mut text =
        "# Portolan's configuration. Every key is optional; `portolan schema` describes them all.\n".to_owned();
    writeln!(text, "title: {}", quoted(&project.title))?;
    match &project.repository {
        Some(repository) => writeln!(text, "repository: {}", quoted(&repository.url))?,
        None => writeln!(text, "# repository: https://github.com/team/tool")?,
    }
    writeln!(text, "\n# Where the site is published. Canonical links and the sitemap need it.")?;
    writeln!(text, "# base_url: https://example.org/docs/\n\n# The folder of guides.")?;
    match project.layout.docs_root() {
        "" => writeln!(text, "# docs: docs")?,
        folder => writeln!(text, "docs: {}", quoted(folder))?,
    }

    let mut found: BTreeMap<Role, BTreeSet<&str>> = BTreeMap::new();
    for decision in analysis
        .decisions
        .iter()
        .filter(|it| it.rule.fate == Fate::Published && ![Role::Guide, Role::GoModule].contains(&it.role))
    {
        let file = &decision.file;
        found.entry(decision.role).or_default().insert(if file.folder().is_empty() {
            file.as_str()
        } else {
            file.folder()
        });
    }
    writeln!(
        text,
        "\n# These sources are found without being named. `portolan check --explain` says why.\n# sources:"
    )?;
    for (role, places) in found {
        let listed: Vec<_> = places.iter().take(MOST_FOLDERS).map(|place| quoted(place)).collect();
        let rest = places.len().checked_sub(MOST_FOLDERS + 1).map(|rest| format!(" # and {} more", rest + 1));
        writeln!(text, "#   {}: [{}]{}", role.key(), listed.join(", "), rest.unwrap_or_default())?;
    }
    writeln!(text, "\n# Files, folders and globs to leave out.\n# exclude: [docs/drafts]")?;
    Ok(text)
}
