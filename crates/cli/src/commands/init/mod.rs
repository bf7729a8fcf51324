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
use crate::{Outcome, arguments::Project, report};

const EXAMPLES: &str = "\
Examples:
  portolan init
  portolan init --ci github --install-from https://example.org/portolan.git
  portolan init --ci gitlab --install-from https://example.org/portolan.tar.gz --sha256 CHECKSUM";

/// The file that a job fetches the forge's releases into.
const RELEASES: &str = "releases.json";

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
    /// The git repository or the .tar.gz archive that the job installs Portolan from
    #[arg(long, value_name = "URL", requires = "ci")]
    install_from: Option<String>,
    /// The checksum that the archive must have
    #[arg(long, value_name = "CHECKSUM", requires = "install_from", value_parser = checksum)]
    sha256: Option<String>,
}

fn checksum(written: &str) -> Result<String, &'static str> {
    let is_checksum = written.len() == 64 && written.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_checksum.then(|| written.to_ascii_lowercase()).ok_or("give the 64 digits that `sha256sum` prints")
}

pub(crate) fn run(init: &Init, quiet: bool) -> Result<Outcome> {
    let is_archive = init.install_from.as_ref().is_some_and(|url| url.ends_with(".tar.gz") || url.ends_with(".tgz"));
    ensure!(!is_archive || init.sha256.is_some(), "an archive needs `--sha256`, so that the job runs no other");
    let analysis = portolan_site::analyse(&init.project.options(None), None, &())?;
    let Some(site) = analysis.publication.as_ref().map(|publication| &publication.site) else {
        report::print_for_people(&analysis, Severity::Error);
        return Ok(Outcome::FaultyContent);
    };
    let (project, dir) = (&*site.project, &init.project.dir);
    let named_releases = project.config.sources.releases.first().map(String::as_str);
    let is_free = dir.join(RELEASES).symlink_metadata().is_err();
    let adds_releases = init.ci.is_some() && site.streams.is_empty() && named_releases.is_none() && is_free;
    let (mut files, mut steps_left) = (Vec::new(), Vec::new());
    if project.config_file.is_absent() {
        files.push((dir.join(config::FILE_NAME), configuration(&analysis, project, adds_releases)?));
    } else if adds_releases {
        steps_left.push(format!("add `releases: [{RELEASES}]` under `sources` in {}", project.config_file.file));
    }
    if adds_releases {
        // What the configuration names must exist outside the job too.
        files.push((dir.join(RELEASES), "[]\n".to_owned()));
    }
    if let Some(service) = init.ci {
        let (folder, source) = (&analysis.tree.folder_in_checkout(), init.install_from.as_deref());
        let releases = named_releases.or(adds_releases.then_some(RELEASES));
        let job = Job { service, project, folder, source, checksum: init.sha256.as_deref(), releases };
        let top = folder.split_terminator('/').fold(dir.clone(), |top, _| top.join(".."));
        let name = job.free_name(&top)?;
        files.push((top.join(name), job.text(name, &top)));
        steps_left.extend(job.steps_left(name));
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

/// A configuration that gives the site that there is without one, and the forge's releases if a job `fetches_releases`.
fn configuration(analysis: &Analysis, project: &corpus::Project, fetches_releases: bool) -> Result<String> {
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
    if fetches_releases {
        writeln!(text, "\nsources:\n  releases: [{RELEASES}] # The job fetches the forge's releases into it.")?;
    }
    writeln!(text, "\n# These sources are found without being named. `portolan check --explain` says why.")?;
    if !fetches_releases {
        writeln!(text, "# sources:")?;
    }
    for (role, places) in found {
        let listed: Vec<_> = places.iter().take(MOST_FOLDERS).map(|place| quoted(place)).collect();
        let rest = places.len().checked_sub(MOST_FOLDERS + 1).map(|rest| format!(" # and {} more", rest + 1));
        writeln!(text, "#   {}: [{}]{}", role.key(), listed.join(", "), rest.unwrap_or_default())?;
    }
    writeln!(text, "\n# Files, folders and globs to leave out.\n# exclude: [docs/drafts]")?;
    writeln!(text, "\n# The versions to publish, each from a git ref. `.` is the files as they are.\n# versions:")?;
    writeln!(text, "#   - {{version: dev, from: .}}\n#   - {{version: v1.2, from: v1.2.0, aliases: [latest]}}")?;
    Ok(text)
}
