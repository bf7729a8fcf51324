//! `portolan export`.

use clap::{Args, ValueEnum};
use portolan_model::{Code, Diagnostic, Severity};
use portolan_site::export;

use crate::{Outcome, arguments::Project, progress::Stages, report};

const EXAMPLES: &str = "\
Examples:
  portolan export pages
  portolan export symbols --all | jq -r 'select(.required) | .id'";

/// The findings that say that some input is missing from the rows.
const LOSSES: [Code; 6] = [
    Code::UnreadableFile,
    Code::LimitExceeded,
    Code::BadGeneratorConfig,
    Code::BadFrontMatter,
    Code::BadSchema,
    Code::BadSource,
];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Export {
    /// What to print
    #[arg(value_enum)]
    what: What,
    #[command(flatten)]
    project: Project,
}

#[derive(Clone, Copy, ValueEnum)]
enum What {
    Pages,
    Releases,
    Symbols,
    Links,
}

pub(crate) fn run(export: &Export, quiet: bool) -> anyhow::Result<Outcome> {
    let stages = Stages::start(quiet);
    let analysis = portolan_site::analyse(&export.project.options(None), None, &stages)?;
    stages.finish();
    let is_told =
        |finding: &&Diagnostic| finding.severity == Severity::Error || !quiet && LOSSES.contains(&finding.code);
    report::print_findings(analysis.report.diagnostics.iter().filter(is_told), &analysis.tree);
    let Some(publication) = analysis.publication.as_ref().filter(|_| !analysis.report.has_errors()) else {
        return Ok(Outcome::FaultyContent);
    };
    let write = match export.what {
        What::Pages => export::pages,
        What::Releases => export::releases,
        What::Symbols => export::symbols,
        What::Links => export::links,
    };
    write(&publication.site, &mut std::io::stdout())?;
    super::leave_to_exit(analysis);
    Ok(Outcome::Done)
}
