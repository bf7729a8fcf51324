//! `portolan diff`: what changed between two states of an API.

use std::{
    fmt::Write as _,
    io::{self, Write},
    path::PathBuf,
};

use portolan_model::{
    counted,
    log::{disarmed_json, on_one_line},
};
use portolan_schema::diff::{Action, Change, Difference, Impact, diff, outline, tally};
use portolan_site::history::{Reading, read_side};

use super::breaks;
use crate::{Outcome, annotations};

/// How the changes are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum DiffFormat {
    /// For a terminal.
    #[default]
    Human,
    /// For a pull request or release notes.
    Markdown,
    /// One JSON object a line, with every field and description.
    Json,
    /// As annotations for GitHub Actions, of the changes that are not safe.
    Github,
}

const EXAMPLES: &str = "\
Examples:
  portolan diff v1.2.0 .
  portolan diff origin/main:config/crd config/crd --format markdown
  portolan diff origin/main . --format github --baseline api-breaks.jsonl";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Diff {
    /// The earlier API: a file, a folder, a git ref, or REF:PATH
    old: PathBuf,
    /// The later API
    new: PathBuf,
    /// How to print the changes
    #[arg(long, value_enum, default_value = "human")]
    format: DiffFormat,
    /// Accept the breaking changes that this file records
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record today's breaking changes in that file
    #[arg(long, requires = "baseline")]
    update_baseline: bool,
}

/// The content is at fault if a side cannot be read or a change is breaking and not accepted.
pub(crate) fn run(arguments: &Diff) -> anyhow::Result<Outcome> {
    let (old, new) = rayon::join(|| read_side(&arguments.old), || read_side(&arguments.new));
    let sides = [old?, new?];
    anyhow::ensure!(!sides.iter().all(Reading::holds_nothing), "neither side holds a CRD or OpenAPI");
    for side in &sides {
        if side.holds_nothing() {
            eprintln!("{}", on_one_line(&format!("note: `{}` holds no CRD and no OpenAPI", side.snapshot.version)));
        }
        for failure in &side.failures {
            let (source, at) = (&side.snapshot.version, &failure.span);
            let inside = if at.file.as_str() == source { String::new() } else { format!(" of {source}") };
            eprintln!("{}", on_one_line(&format!("error: {}:{}{inside}: {}", at.file, at.line, failure.message)));
        }
    }
    if sides.iter().any(|side| !side.failures.is_empty()) {
        return Ok(Outcome::FaultyContent);
    }
    let changes = diff(&sides[0].snapshot, &sides[1].snapshot);
    if let Some(file) = arguments.baseline.as_ref().filter(|_| arguments.update_baseline) {
        breaks::accept_all(file, &changes)?;
    }
    let accepted = arguments.baseline.as_ref().map(|file| breaks::accepted(file, &changes)).transpose()?;
    let accepted = accepted.unwrap_or_else(|| vec![false; changes.len()]);
    let breaks = changes.iter().zip(&accepted).any(|(change, is_accepted)| change.difference.breaking && !is_accepted);
    super::allow_closed_pipe(print(changes, &accepted, arguments))?;
    Ok(if breaks { Outcome::FaultyContent } else { Outcome::Done })
}

fn print(mut changes: Vec<Change>, accepted: &[bool], &Diff { ref new, format, .. }: &Diff) -> io::Result<()> {
    let mut text = String::new();
    match format {
        DiffFormat::Github => {
            let describe = |change: &Change, inside| line(change, inside, on_one_line);
            annotations::print(breaks::annotations(&changes, accepted, new, describe))?;
            text = format!("{}.\n", tally(&changes));
        }
        DiffFormat::Json => {
            for (change, is_accepted) in changes.iter().zip(accepted) {
                let mut row = serde_json::to_value(change)?;
                row["accepted"] = (*is_accepted).into();
                text += &(disarmed_json(row.to_string()) + "\n");
            }
        }
        DiffFormat::Human | DiffFormat::Markdown => {
            let marked = changes.iter_mut().zip(accepted).filter(|(_, is_accepted)| **is_accepted);
            marked.for_each(|(change, _)| change.difference.summary += " (accepted)");
            write_report(&changes, format == DiffFormat::Markdown, &mut text).map_err(io::Error::other)?;
        }
    }
    io::stdout().write_all(text.as_bytes())
}

/// What `--format markdown` prints.
pub(crate) fn markdown_report(changes: &[Change]) -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    write_report(changes, true, &mut text).map(|()| text)
}

fn write_report(changes: &[Change], is_markdown: bool, text: &mut String) -> std::fmt::Result {
    let quote = if is_markdown { code_span } else { on_one_line };
    let [section, heading, item] = if is_markdown { ["## ", "### ", "- "] } else { ["", "  ", "    "] };
    for impact in Impact::ALL {
        let title = match impact {
            Impact::Breaking => "Breaking changes",
            Impact::Clients => "Changes that may affect clients",
            Impact::Safe => "Safe changes",
        };
        let kinds = outline(changes, impact);
        if !kinds.is_empty() {
            writeln!(text, "{section}{title}\n")?;
        }
        for changes in kinds {
            let Change { kind, api_version, .. } = changes[0].0;
            let version = api_version.as_ref().map(|version| format!(" ({})", quote(version))).unwrap_or_default();
            writeln!(text, "{heading}{}{version}{}", quote(kind), if is_markdown { "\n" } else { "" })?;
            changes.iter().try_for_each(|(change, inside)| writeln!(text, "{item}{}", line(change, *inside, quote)))?;
            writeln!(text)?;
        }
    }
    match changes.iter().filter(|change| change.difference.change == Action::Reworded).count() {
        _ if changes.is_empty() => writeln!(text, "No changes."),
        0 => writeln!(text, "{}.", tally(changes)),
        reworded => writeln!(text, "{}, {} changed.", tally(changes), counted(reworded, "description")),
    }
}

/// Such as "spec.size: default changed: 1 → 2". `inside` is how many fields came or went with it.
fn line(change: &Change, inside: usize, quote: fn(&str) -> String) -> String {
    let Difference { summary, from, to, .. } = &change.difference;
    let values: Vec<_> = [from, to].into_iter().flatten().map(|value| quote(value)).collect();
    let parts =
        [change.field.as_deref().map(quote), Some(summary.clone()), (!values.is_empty()).then(|| values.join(" → "))];
    let inside = if inside > 0 { format!(", with {}", counted(inside, "field")) } else { String::new() };
    let variant = change.variant.as_ref().map(|variant| format!(" (in {})", quote(variant))).unwrap_or_default();
    parts.into_iter().flatten().collect::<Vec<_>>().join(": ") + &inside + &variant
}

pub(crate) fn code_span(text: &str) -> String {
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest_run + 1), if longest_run > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{space}{}{space}{fence}", on_one_line(text))
}
