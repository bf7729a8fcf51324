//! Gives a run's findings their final form: the configured levels, in order, without repeats.

use portolan_link::Site;
use portolan_model::{Code, Diagnostic, FilePath, Report, Severity, Span, config::Config, corpus::Files};
use rustc_hash::FxHashSet;

use crate::{discover, patterns::Patterns, select::PublicFiles, tree::SourceTree};

/// Files that git, an editor or a file manager leaves in a folder, and that nobody means to publish.
const LITTER: [&str; 7] = [".git", ".DS_Store", "Thumbs.db", ".keep", ".nojekyll", ".editorconfig", "__pycache__"];

pub(crate) fn settle(report: &mut Report, config: &Config, tree: &SourceTree) {
    for (folder, cause) in tree.failures() {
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
    report.diagnostics.retain(|finding| {
        !matches!(finding.code, Code::UnknownDirective | Code::MissingValue) || seen.insert(finding.message.clone())
    });
}

/// Whether `config` makes an error of any kind of finding.
pub(crate) fn raises_errors(config: &Config) -> bool {
    let levels = config.overrides.iter().map(|entry| &entry.diagnostics).chain([&config.diagnostics]);
    levels.flat_map(|levels| levels.values()).any(|level| *level == Severity::Error)
}

/// Reports the files that are meant for `site` and do not reach it.
pub(crate) fn unpublished(site: &Site, files: &PublicFiles, report: &mut Report) {
    let layout = &site.project.layout;
    let is_litter = |file: &FilePath| LITTER.contains(&file.name()) || file.name().starts_with(".git");
    let copied: FxHashSet<_> = site.static_files().values().collect();
    for mount in &layout.static_mounts {
        for (file, presence) in files.tree.private_under(&mount.folder) {
            if !is_litter(&file) && !files.exclusions.cover(&file) {
                let problem = Diagnostic::private_file(&file, presence, &Span::line(&file, 0));
                report.push(Diagnostic { code: Code::UnpublishedFile, ..problem });
            }
        }
        for file in files.under(&mount.folder).iter().filter(|file| !copied.contains(file)) {
            let message = format!("`{file}` is not published: a page or another file has its place in the site");
            let problem = Diagnostic::new(Code::UnpublishedFile, Span::line(file, 0), message);
            report.push(problem.with_hint("rename it, or name it under `exclude`"));
        }
    }
    let is_among_pages = |file: &FilePath| {
        layout.root_of(file).is_some() || layout.static_mounts.iter().any(|mount| file.below(&mount.folder).is_some())
    };
    let doubts = files.tree.doubts().filter(|(file, _)| !is_litter(file));
    let doubts = doubts.map(|(file, cause)| (!is_among_pages(file) && !discover::may_be_source(file), file, cause));
    if let Some((is_unlikely, file, cause)) = doubts.min() {
        let message = format!("`{file}` is taken for ignored, because git cannot say which files it tracks: {cause}");
        let problem = Diagnostic::new(Code::UnpublishedFile, Span::default(), message)
            .with_hint("install git, or add the repository to its `safe.directory`");
        report.push(Diagnostic { severity: if is_unlikely { Severity::Note } else { problem.severity }, ..problem });
    }
}

pub(crate) fn nothing_found() -> Diagnostic {
    let message = "found nothing to publish: no Markdown, changelog, CRD, OpenAPI file, Go package or proto file";
    let hint = "name the files in portolan.yaml, as in `sources: {guides: [notes/*.txt], crds: [deploy]}`; \
                `portolan check --explain` says what was left out";
    Diagnostic::new(Code::NothingFound, Span::default(), message).with_hint(hint)
}
