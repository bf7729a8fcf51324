//! The summary of a check, as Markdown for a pull request.

use std::{cmp::Reverse, fmt::Write as _};

use anyhow::Result;
use portolan_model::{Diagnostic, Severity, counted, log::on_one_line};
use portolan_site::{
    Analysis,
    review::{PageChange, PageFate, Review},
};

use crate::{
    commands::diff::{code_span, markdown_report},
    summary,
};

/// Three sections of this size fit the 65,536 characters of a comment on GitHub.
const SECTION_BYTES: usize = 20_000;
const MOST_ITEMS: usize = 50;

/// The findings from `least` up, and with a `review`, the changes to the API and to the pages.
pub(crate) fn summary(analysis: &Analysis, review: Option<&Review>, least: Severity) -> Result<String> {
    let mut text = format!("## Documentation: {}\n", summary::findings(analysis));
    if let Some(known) = review.map(|review| review.known).filter(|known| *known > 0) {
        writeln!(text, "\nNot listed: {} from before this change.", counted(known, "finding"))?;
    }
    let mut findings: Vec<_> = analysis.report.diagnostics.iter().filter(|it| it.severity >= least).collect();
    findings.sort_by_key(|finding| Reverse(finding.severity));
    text += &section("Findings", findings.into_iter().map(finding_item).collect());
    let Some(review) = review else { return Ok(text) };
    match review.api_changes(analysis)? {
        Some(changes) if changes.is_empty() => {}
        Some(changes) => text += &api_section(&markdown_report(&changes)?),
        None => text += "\n### API changes\n\nUnknown, because a schema cannot be read.\n",
    }
    Ok(text + &section("Pages", review.pages(analysis).iter().map(page_item).collect()))
}

fn section(title: &str, items: Vec<String>) -> String {
    let shown = fitting(items.iter().take(MOST_ITEMS).map(String::as_str));
    let rest = (items.len() > shown.len()).then(|| format!("\nAnd {} more.\n", items.len() - shown.len()));
    if items.is_empty() {
        String::new()
    } else {
        format!("\n### {title}\n\n{}{}", shown.concat(), rest.unwrap_or_default())
    }
}

/// The `report` of `portolan diff`, with its headings two levels deeper. Its last line has the totals.
fn api_section(report: &str) -> String {
    let (list, totals) = report.trim_end().rsplit_once('\n').unwrap_or(("", report.trim_end()));
    let deeper = |line: &str| format!("{}{line}\n", if line.starts_with('#') { "##" } else { "" });
    let lines: Vec<_> = list.trim_end().lines().map(deeper).collect();
    let shown = fitting(lines.iter().map(String::as_str));
    let rest = if shown.len() < lines.len() { "\n`portolan diff` lists the rest.\n" } else { "" };
    format!("\n### API changes\n\n{totals}\n{}{}{rest}", if lines.is_empty() { "" } else { "\n" }, shown.concat())
}

fn fitting<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut bytes = 0;
    let fits = |line: &&str| {
        bytes += line.len();
        bytes <= SECTION_BYTES
    };
    lines.take_while(fits).collect()
}

fn finding_item(Diagnostic { span, code, message, severity, hint }: &Diagnostic) -> String {
    let place = match span.line {
        _ if span.file.as_str().is_empty() => String::new(),
        0 => format!(" in {}", code_span(span.file.as_str())),
        line => format!(" at {}", code_span(&format!("{}:{line}", span.file))),
    };
    let hint = hint.as_ref().map(|hint| format!("  - {}\n", sentence(hint))).unwrap_or_default();
    format!("- **{}** `{}`{place}: {}\n{hint}", severity.name(), code.name(), sentence(message))
}

fn page_item(PageChange { fate, url, title }: &PageChange) -> String {
    let (verb, origin) = match fate {
        PageFate::Removed => ("Removed", String::new()),
        PageFate::Moved(from) => ("Moved", format!("{} to ", code_span(from))),
        PageFate::Added => ("Added", String::new()),
        PageFate::Changed => ("Changed", String::new()),
    };
    format!("- {verb} {origin}{}: {}\n", code_span(url), plain(title))
}

/// A message, whose backticks stand around code. Users' text in it may hold backticks too, so the rest is escaped.
fn sentence(message: &str) -> String {
    let part = |(index, part): (usize, &str)| if index % 2 == 1 { code_span(part) } else { plain(part) };
    if message.contains("``") { code_span(message) } else { message.split('`').enumerate().map(part).collect() }
}

/// `text`, in which nothing is markup, a link to another site, or a call on someone's name.
fn plain(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '~' | '|' | '$' => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    let word = |word: &str| {
        let would_link = word.contains(['@', '#']) || word.contains("://") || word.contains("www.");
        // The spaces keep its backticks apart from those of any code beside it.
        if would_link { format!(" {} ", code_span(word)) } else { word.chars().map(escaped).collect() }
    };
    on_one_line(text).split(' ').map(word).collect::<Vec<_>>().join(" ")
}
