//! Gives a run's findings their final form: the configured levels, in order, without repeats.

use portolan_model::{Code, Diagnostic, Report, Severity, Span, config::Config};
use rustc_hash::FxHashSet;

use crate::{disk::Disk, patterns::Patterns};

pub(crate) fn settle(report: &mut Report, config: &Config, disk: &Disk) {
    for (folder, cause) in disk.failures() {
        report.push(Diagnostic::new(
            Code::UnreadableFile,
            Span::line(folder, 0),
            format!("cannot list `{folder}`: {cause}"),
        ));
    }
    let overrides: Vec<_> =
        config.overrides.iter().map(|entry| (Patterns::of(&entry.paths), &entry.diagnostics)).collect();
    // An error means that there is no site to write, so no setting lowers it.
    for finding in report.diagnostics.iter_mut().filter(|finding| finding.severity != Severity::Error) {
        let for_file = overrides.iter().rev().filter(|(paths, _)| paths.covers(&finding.span.file));
        let mut levels = for_file.map(|(_, levels)| *levels).chain([&config.diagnostics]);
        finding.severity = levels.find_map(|levels| levels.get(&finding.code).copied()).unwrap_or(finding.severity);
    }
    report.tidy();
    let mut seen = FxHashSet::default();
    report.diagnostics.retain(|finding| finding.code != Code::UnknownDirective || seen.insert(finding.message.clone()));
}

pub(crate) fn nothing_found() -> Diagnostic {
    let message = "found nothing to publish: no Markdown, changelog, CRD, OpenAPI file, Go package or proto file";
    let hint = "name the files in portolan.yaml, as in `sources: {guides: [notes/*.txt], crds: [deploy]}`; \
                `portolan check --explain` says what was left out";
    Diagnostic::new(Code::NothingFound, Span::default(), message).with_hint(hint)
}
