//! The choices of what to publish that need every file to have been read.

use portolan_model::{Corpus, FilePath, Report, corpus::Project, go, guide::Generator, schema::Kind};
use rustc_hash::FxHashSet;

use crate::{
    discover::{Decision, Rule, after_reading, is_in_sample_folder, names_release},
    packages,
};

/// Takes out of `corpus` what is not to be published, and says so in `decisions`.
pub(crate) fn choose(corpus: &mut Corpus, project: &Project, decisions: &mut [Decision], report: &mut Report) {
    corpus.named = files_under(decisions, Rule::is_named).collect();
    let mut left_out =
        set_samples_aside(corpus, &files_under(decisions, |rule| rule == Rule::SAMPLE_SCHEMA).collect(), report);
    if !project.all {
        left_out.extend(leave_old_releases_out(corpus, report));
    }
    if project.layout.generator == Generator::Hugo {
        left_out.extend(leave_draft_bundles_out(corpus, decisions, report));
    }
    let packages = packages::leave_out(corpus, project, report).into_iter();
    left_out.extend(packages.map(|(file, reason)| (file, Rule { takes: false, reason })));
    for (file, rule) in left_out {
        if let Ok(index) = decisions.binary_search_by(|decision| decision.file.cmp(&file)) {
            decisions[index].rule = rule;
        }
    }
}

fn files_under(decisions: &[Decision], fits: fn(Rule) -> bool) -> impl Iterator<Item = FilePath> {
    decisions.iter().filter(move |decision| fits(decision.rule)).map(|decision| decision.file.clone())
}

/// To Hugo, the Markdown beside and under an `index.md` is part of that page.
fn leave_draft_bundles_out(corpus: &mut Corpus, decisions: &[Decision], report: &mut Report) -> Vec<(FilePath, Rule)> {
    let drafts = decisions.iter().filter(|it| it.rule == after_reading::DRAFT && it.file.stem() == "index");
    let bundles: FxHashSet<_> = drafts.map(|decision| decision.file.folder()).collect();
    let is_part =
        |file: &FilePath| file.ancestors().any(|folder| bundles.contains(folder)) && !corpus.named.contains(file);
    let parts = corpus.guides.extract_if(.., |guide| is_part(&guide.file)).map(|guide| guide.file);
    leave_out(parts.collect(), after_reading::IN_DRAFT, report)
}

/// Projects keep the manifests of their releases. A Kind that a file without a version defines is taken from there.
fn leave_old_releases_out(corpus: &mut Corpus, report: &mut Report) -> Vec<(FilePath, Rule)> {
    let is_old = |kind: &Kind| names_release(&kind.span.file) && !corpus.named.contains(&kind.span.file);
    let name = |kind: &Kind| (kind.group.clone(), kind.name.clone());
    let current: FxHashSet<_> = corpus.kinds.iter().filter(|kind| !is_old(kind)).map(|kind| name(kind)).collect();
    let old = corpus.kinds.extract_if(.., |kind| is_old(kind) && current.contains(&name(kind)));
    let mut files: FxHashSet<_> = old.map(|kind| kind.span.file.clone()).collect();
    corpus.kinds.iter().for_each(|kind| _ = files.remove(&kind.span.file));
    leave_out(files, after_reading::OLD_RELEASE, report)
}

/// The flaws of what is not published are not reported.
fn leave_out(files: FxHashSet<FilePath>, rule: Rule, report: &mut Report) -> Vec<(FilePath, Rule)> {
    report.diagnostics.retain(|finding| !files.contains(&finding.span.file));
    files.into_iter().map(|file| (file, rule)).collect()
}

/// A Kind from a folder of tests or samples is published only if there is no other, or if the project's own Go declares
/// it; a test's copy, only if no other file defines it. Gives the `samples` of which nothing is published.
fn set_samples_aside(corpus: &mut Corpus, samples: &FxHashSet<FilePath>, report: &mut Report) -> Vec<(FilePath, Rule)> {
    if samples.is_empty() {
        return Vec::new();
    }
    let packages = go::gather(&corpus.go_modules, &corpus.go_files);
    let mut declared = FxHashSet::default();
    for files in packages.values() {
        let group = go::group_version(files).map(|(group, _)| group);
        let kinds = files.iter().flat_map(|file| &file.declarations).filter(|found| found.is_kind());
        declared.extend(kinds.map(|kind| (group, kind.name.as_str())));
    }
    let proper = corpus.kinds.iter().filter(|kind| !samples.contains(&kind.span.file));
    let proper: FxHashSet<_> = proper.map(|kind| (kind.group.clone(), kind.name.clone())).collect();
    let is_declared =
        |group: &str, name: &str| [Some(group), None].iter().any(|group| declared.contains(&(*group, name)));
    if !proper.is_empty() || corpus.kinds.iter().any(|kind| is_declared(&kind.group, &kind.name)) {
        let is_own = |kind: &Kind| {
            let is_defined_elsewhere = proper.contains(&(kind.group.clone(), kind.name.clone()));
            is_declared(&kind.group, &kind.name) && (!is_defined_elsewhere || is_in_sample_folder(&kind.span.file))
        };
        let others = corpus.kinds.extract_if(.., |kind| samples.contains(&kind.span.file) && !is_own(kind));
        corpus.sample_kinds = others.collect();
    }
    if !corpus.kinds.is_empty() || !corpus.guides.is_empty() || !corpus.go_files.is_empty() {
        corpus.definitions.retain(|file| file.iter().all(|definition| !samples.contains(&definition.span.file)));
    }
    let definitions = corpus.definitions.iter().flat_map(|file| file.first()).map(|first| &first.span.file);
    let published: FxHashSet<_> = corpus.kinds.iter().map(|kind| &kind.span.file).chain(definitions).collect();
    let is_left_out = |file: &FilePath| samples.contains(file) && !published.contains(file);
    // A test's CRD may be broken on purpose.
    if !published.is_empty() {
        report.diagnostics.retain(|finding| !is_left_out(&finding.span.file));
    }
    corpus.template_problems.retain(|problem| !is_left_out(&problem.diagnostic.span.file));
    samples.iter().filter(|file| is_left_out(file)).map(|file| (file.clone(), after_reading::OTHERS_SCHEMA)).collect()
}
