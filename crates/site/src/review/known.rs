//! Tells the findings that a project had before a change from the new ones.

use portolan_model::{
    Code, Diagnostic, FilePath, Severity,
    corpus::{Files, Presence},
};
use rustc_hash::FxHashMap;

use crate::{Analysis, SourceTree};

/// What a finding is, wherever in its file it stands. The file is empty if only one side has it, as it may have moved.
type Identity = (FilePath, Code, String);

/// Takes out of `after` one finding for each like it in `before`, errors aside. Gives their number.
pub(super) fn remove(after: &mut Analysis, before: &Analysis) -> usize {
    let mut known: FxHashMap<Identity, FxHashMap<String, usize>> = FxHashMap::default();
    for (identity, line) in describe(&before.report.diagnostics, &before.tree, &after.tree) {
        *known.entry(identity).or_default().entry(line).or_default() += 1;
    }
    let fetched = super::fetched_files(after);
    let described = describe(&after.report.diagnostics, &after.tree, &before.tree);
    let take = |left: &mut usize| left.checked_sub(1).map(|rest| *left = rest).is_some();
    // Of several alike, the new one is on a line that is new.
    let on_same_line = |(identity, line): &(Identity, String)| {
        known.get_mut(identity).and_then(|it| it.get_mut(line)).is_some_and(take)
    };
    let on_same_line: Vec<_> = described.iter().map(on_same_line).collect();
    let mut left: FxHashMap<_, usize> =
        known.iter().map(|(identity, lines)| (identity, lines.values().sum())).collect();
    let is_known =
        |((identity, _), is_same): (&(Identity, String), bool)| is_same || left.get_mut(identity).is_some_and(take);
    let mut verdicts = described.iter().zip(on_same_line).map(is_known);
    let is_excused = |finding: &mut Diagnostic| {
        (verdicts.next() == Some(true) || fetched.contains(&finding.span.file)) && finding.severity != Severity::Error
    };
    after.report.diagnostics.extract_if(.., is_excused).count()
}

/// The identity of each of `findings`, and the text of its line in `tree`.
fn describe(findings: &[Diagnostic], tree: &SourceTree, other: &SourceTree) -> Vec<(Identity, String)> {
    let mut described = Vec::new();
    for of_file in findings.chunk_by(|one, next| one.span.file == next.span.file) {
        let file = &of_file[0].span.file;
        let text = tree.quote(file).unwrap_or_default();
        let lines: Vec<_> = text.lines().collect();
        let shared = if other.probe(file) == Presence::Absent { FilePath::default() } else { file.clone() };
        described.extend(of_file.iter().map(|finding| {
            let line = (finding.span.line as usize).checked_sub(1).and_then(|index| lines.get(index));
            let identity = (shared.clone(), finding.code, finding.message.replace(&format!("`{file}`"), ""));
            (identity, line.map(|line| line.trim().to_owned()).unwrap_or_default())
        }));
    }
    described
}
