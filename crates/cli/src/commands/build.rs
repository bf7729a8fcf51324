//! `portolan build`.

use std::path::PathBuf;

use clap::Args;
use portolan_model::{Severity, corpus::BaseUrl};
use portolan_site::output::{self, Version};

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
    let mut analysis = portolan_site::analyse(&build.project.options(build.base_url.as_ref()), None, &stages)?;
    let version = build.docs_version.clone().map(|version| Version {
        title: version.clone(),
        version,
        aliases: build.alias.clone(),
    });
    if let Some((publication, version)) = analysis.publication.as_mut().zip(version.as_ref()) {
        output::prepare_version(publication, &out, version);
    }
    analysis.render_ahead();

    let is_fit = !analysis.report.reaches(failing);
    let publication = analysis.publication.as_mut().filter(|_| is_fit);
    let mut written = publication.map(|publication| output::write(publication, &out, version, &stages)).transpose()?;
    analysis.add_findings(written.iter_mut().flat_map(|written| written.warnings.drain(..)));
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
