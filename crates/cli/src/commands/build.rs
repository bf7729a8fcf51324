//! `portolan build`.

use std::path::PathBuf;

use clap::Args;
use portolan_model::{
    Severity,
    corpus::{BaseUrl, DocsVersion},
};
use portolan_site::{
    Options,
    output::{self, Request, Version},
};

use crate::{Outcome, arguments::Project, progress::Stages, report, summary};

const EXAMPLES: &str = "\
Examples:
  portolan build
  portolan build --out site --base-url https://example.org/docs/ --strict
  portolan build --docs-version v1.2 --alias latest";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Build {
    #[command(flatten)]
    project: Project,
    /// The output folder [default: DIR/public]
    #[arg(short, long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// The URL or path at which the site is published
    #[arg(long, value_name = "URL", value_parser = portolan_site::base_url)]
    base_url: Option<BaseUrl>,
    /// Fail on warnings, and write nothing
    #[arg(long)]
    strict: bool,
    /// Add or replace this version in the output folder, and leave the others
    #[arg(long, value_name = "VERSION", value_parser = Version::check_name)]
    docs_version: Option<String>,
    /// A further name for that version, such as `latest`
    #[arg(long, value_name = "NAME", requires = "docs_version", value_parser = Version::check_name)]
    alias: Vec<String>,
    /// Print how long each stage took
    #[arg(long)]
    timings: bool,
}

pub(crate) fn run(build: &Build, quiet: bool) -> anyhow::Result<Outcome> {
    let stages = Stages::start(quiet);
    let failing = if build.strict { Severity::Warning } else { Severity::Error };
    let out = build.out.clone().unwrap_or_else(|| build.project.dir.join("public"));
    // Only the command line may name a place outside the project.
    let is_link = build.out.is_none() && out.is_symlink();
    anyhow::ensure!(!is_link, "`{}` is a symbolic link; name it with `--out` to build into it", out.display());
    let version = build.docs_version.clone().map(|name| DocsVersion { name, reference: None });
    let options = Options { version, ..build.project.options(build.base_url.as_ref()) };
    let mut analysis = portolan_site::analyse(&options, None, &stages)?;
    let with_aliases = |version| Version { version, aliases: build.alias.clone(), ..Version::default() };
    let request = Request { out: &out, version: build.docs_version.clone().map(with_aliases), failing };
    let written = output::write(&mut analysis, &options, &request, &stages)?;
    let timings = stages.finish();

    report::print_for_people(&analysis, if quiet { failing } else { Severity::Note });
    let has_failed = analysis.report.reaches(failing);
    if has_failed || !quiet {
        summary::print_built(&analysis, written.as_ref(), &out, timings.total);
    }
    if build.timings {
        timings.print();
    }
    super::leave_to_exit(analysis);
    Ok(if has_failed { Outcome::FaultyContent } else { Outcome::Done })
}
