//! Prints findings for people, for programs and for GitHub Actions.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    ops::Range,
};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use clap::builder::styling::{AnsiColor, Style};
use portolan_model::{
    Code, Diagnostic, FilePath, Severity, counted,
    log::{disarmed, disarmed_json, on_one_line},
    source::LineIndex,
};
use portolan_site::{Analysis, SourceTree};
use serde_json::json;

use crate::annotations::{self, Annotation};

/// A flood of one code is summed up after this many.
const MOST_OF_A_CODE: usize = 10;
/// How much of a line is shown on each side of the place.
const CONTEXT_BYTES: usize = 300;

/// The lines that findings point at. Findings come in the order of their files, so each is read once.
struct Lines<'a> {
    tree: &'a SourceTree,
    file: FilePath,
    text: String,
    index: LineIndex,
    /// The line and the offset in it of the last column, with the characters before it. One line may have many findings.
    counted: (u32, usize, usize),
}

impl<'a> Lines<'a> {
    fn new(tree: &'a SourceTree) -> Self {
        Self {
            tree,
            file: FilePath::default(),
            text: String::new(),
            index: LineIndex::new(""),
            counted: <_>::default(),
        }
    }

    /// The line of `finding`, and the bytes of it to underline.
    fn place(&mut self, finding: &Diagnostic) -> Option<(&str, Range<usize>)> {
        let span = &finding.span;
        if self.file != span.file {
            self.file = span.file.clone();
            self.text = self.tree.quote(&span.file).unwrap_or_default();
            (self.index, self.counted) = (LineIndex::new(&self.text), <_>::default());
        }
        let [first, next] = [0, 1].map(|below| self.index.line_start(span.line as usize + below));
        let line = &self.text[first?..next? - 1];
        let start = line.floor_char_boundary((span.column as usize).saturating_sub(1));
        let end = if span.length == 0 { line.len() } else { line.ceil_char_boundary(start + span.length as usize) };
        Some((line, start..end))
    }

    /// The column in characters, counted from 1.
    fn column(&mut self, finding: &Diagnostic) -> usize {
        let Some((_, Range { start, .. })) = self.place(finding) else { return finding.span.column as usize };
        let (line, offset, before) = self.counted;
        let (offset, before) = if line == finding.span.line && offset <= start { (offset, before) } else { (0, 0) };
        let first = self.index.line_start(finding.span.line as usize).unwrap_or_default();
        self.counted = (finding.span.line, start, before + self.text[first + offset..first + start].chars().count());
        self.counted.2 + 1
    }
}

fn findings(analysis: &Analysis, least: Severity) -> impl Iterator<Item = &Diagnostic> {
    analysis.report.diagnostics.iter().filter(move |finding| finding.severity >= least)
}

/// Prints the findings from `least` up, as rustc does.
pub(crate) fn print_for_people(analysis: &Analysis, least: Severity) {
    print_findings(findings(analysis, least), &analysis.tree);
}

pub(crate) fn print_findings<'a>(findings: impl Iterator<Item = &'a Diagnostic>, tree: &SourceTree) {
    let mut lines = Lines::new(tree);
    let mut counts: BTreeMap<(Code, Severity), usize> = BTreeMap::new();
    let mut text = String::new();
    for finding in findings {
        let count = counts.entry((finding.code, finding.severity)).or_default();
        *count += 1;
        if *count <= MOST_OF_A_CODE {
            text += &(Renderer::styled().render(&[excerpt(finding, &mut lines)]) + "\n\n");
        }
    }
    for ((code, severity), count) in counts.into_iter().filter(|(_, count)| *count > MOST_OF_A_CODE) {
        let rest = counted(count - MOST_OF_A_CODE, "further finding");
        let title = level(severity).primary_title(format!("{rest} of this kind")).id(code.name());
        let group = title.element(Level::HELP.message("`portolan check --format json` lists them all"));
        text += &(Renderer::styled().render(&[group]) + "\n\n");
    }
    let _ = anstream::stderr().write_all(disarmed(&text).as_bytes());
}

fn level(severity: Severity) -> Level<'static> {
    match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note | Severity::Off => Level::NOTE,
    }
}

fn excerpt<'a>(finding: &'a Diagnostic, lines: &'a mut Lines<'_>) -> Group<'a> {
    let title = level(finding.severity).primary_title(on_one_line(&finding.message)).id(finding.code.name());
    let (path, number) = (on_one_line(finding.span.file.as_str()), finding.span.line as usize);
    let group = match lines.place(finding) {
        Some((line, range)) => {
            let shown = &line[..line.ceil_char_boundary(range.start + CONTEXT_BYTES)];
            let mark = AnnotationKind::Primary.span(range.start..range.end.min(shown.len()));
            title.element(Snippet::source(shown).line_start(number).path(path).annotation(mark))
        }
        None if path.is_empty() => Group::with_title(title),
        None if number == 0 => title.element(Origin::path(path)),
        None => title.element(Origin::path(path).line(number)),
    };
    group.elements(finding.hint.as_deref().map(|hint| Level::HELP.message(on_one_line(hint))))
}

pub(crate) fn print_json(analysis: &Analysis, least: Severity) -> io::Result<()> {
    let mut lines = Lines::new(&analysis.tree);
    let mut out = io::BufWriter::new(io::stdout().lock());
    for finding in findings(analysis, least) {
        let row = json!({
            "severity": finding.severity,
            "code": finding.code,
            "message": finding.message,
            "file": finding.span.file,
            "line": finding.span.line,
            "column": lines.column(finding),
            "hint": finding.hint,
        });
        writeln!(out, "{}", disarmed_json(row.to_string()))?;
    }
    out.flush()
}

/// GitHub wants paths from the top of the checkout.
pub(crate) fn print_annotations(analysis: &Analysis, least: Severity) -> io::Result<()> {
    let folder = analysis.tree.folder_in_checkout();
    let mut lines = Lines::new(&analysis.tree);
    let annotate = |finding: &Diagnostic| Annotation {
        severity: finding.severity,
        title: finding.code.name(),
        message: finding.hint.iter().fold(finding.message.clone(), |message, hint| format!("{message}\n{hint}")),
        file: match finding.span.file.as_str() {
            "" => String::new(),
            file => portolan_model::source::join_path(&folder, file),
        },
        line: finding.span.line,
        column: lines.column(finding),
    };
    annotations::print(findings(analysis, least).map(annotate).collect())
}

pub(crate) fn print_status(verb: &str, text: &str) {
    let colour = if verb == "Failed" { AnsiColor::Red } else { AnsiColor::Green };
    let style: Style = colour.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}{verb}{style:#} {}", on_one_line(text));
}

/// Prints a failure of the environment.
pub(crate) fn print_failure(error: &anyhow::Error) {
    let title = Level::ERROR.primary_title(on_one_line(&format!("{error:#}")));
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[Group::with_title(title)]));
}
