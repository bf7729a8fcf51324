//! `portolan check`.

use std::{io::Write, path::PathBuf};

use anyhow::Context;
use clap::{Args, ValueEnum};
use portolan_model::{Severity, counted};
use portolan_site::review;

use super::allow_closed_pipe;
use crate::{Outcome, arguments::Project, baseline, progress::Stages, pull_request, report, summary};

const EXAMPLES: &str = "\
Examples:
  portolan check
  portolan check --since origin/main --format github
  portolan check --baseline docs-baseline.jsonl
  portolan check --explain config/crd
  portolan check --old-site site
  portolan check --old-sitemap sitemap.xml";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Check {
    #[command(flatten)]
    project: Project,
    /// How to print the findings
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    /// Say what was taken or left out under PATH, and by which rule, in place of checking
    #[arg(long, value_name = "PATH", num_args = 0..=1, default_missing_value = "", conflicts_with = "format")]
    explain: Option<String>,
    /// Report only what has become wrong since this git ref, and the URLs and names that were lost
    #[arg(long, value_name = "REF", conflicts_with_all = ["explain", "update_baseline"])]
    since: Option<String>,
    /// Pass over the findings that this file records
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record today's warnings in that file
    #[arg(long, requires = "baseline")]
    update_baseline: bool,
    /// Report each URL of this sitemap that the site lacks
    #[arg(long, value_name = "FILE")]
    old_sitemap: Option<PathBuf>,
    /// Report each URL, anchor and passage that the site lacks of the one that another tool built into FOLDER
    #[arg(long, value_name = "FOLDER")]
    old_site: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// With excerpts, on standard error
    Human,
    /// One object a line, on standard output
    Json,
    /// As annotations for GitHub Actions, on standard output
    Github,
    /// As a summary for a pull request, on standard output
    Markdown,
}

pub(crate) fn run(check: &Check, quiet: bool) -> anyhow::Result<Outcome> {
    let stages = Stages::start(quiet);
    let options = check.project.options(None);
    let mut analysis = portolan_site::analyse(&options, None, &stages)?;
    if let Some(path) = check.explain.as_ref().filter(|_| analysis.publication.is_some()) {
        stages.finish();
        return super::explain::print(&analysis, path);
    }
    analysis.try_output();
    let review = check.since.as_ref().map(|since| review::since(&mut analysis, &options, since, &stages));
    let review = review.transpose()?.flatten();
    if let Some(file) = &check.old_sitemap {
        let lost = std::fs::read_to_string(file).map_err(anyhow::Error::from).and_then(|xml| analysis.lost_urls(&xml));
        analysis.add_findings(lost.with_context(|| format!("cannot read `{}`", file.display()))?);
    }
    if let Some(folder) = &check.old_site {
        let lost = analysis.losses(folder).with_context(|| format!("cannot read `{}`", folder.display()))?;
        analysis.add_findings(lost);
    }
    let timings = stages.finish();
    let passed_over = |count: usize, source: &str| {
        if count > 0 && !quiet {
            report::print_status("Passed over", &format!("{} {source}", counted(count, "finding")));
        }
    };
    passed_over(review.as_ref().map_or(0, |review| review.known), "from before the change");
    if let Some(file) = &check.baseline {
        if check.update_baseline && !analysis.report.has_errors() {
            baseline::write(file, &analysis.report)?;
        }
        passed_over(baseline::apply(file, &mut analysis.report)?, "of the baseline");
    }

    let least = if quiet { Severity::Warning } else { Severity::Note };
    match check.format {
        Format::Human => report::print_for_people(&analysis, least),
        Format::Json => allow_closed_pipe(report::print_json(&analysis, least))?,
        Format::Github => allow_closed_pipe(report::print_annotations(&analysis, least))?,
        Format::Markdown => {
            let text = pull_request::summary(&analysis, review.as_ref(), least)?;
            allow_closed_pipe(std::io::stdout().write_all(text.as_bytes()))?;
        }
    }
    let has_failed = analysis.report.reaches(Severity::Warning);
    if has_failed || !quiet {
        summary::print_checked(&analysis, timings.total);
    }
    super::leave_to_exit(analysis);
    Ok(if has_failed { Outcome::FaultyContent } else { Outcome::Done })
}
