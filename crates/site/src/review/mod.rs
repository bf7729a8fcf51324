//! Holds a project against an earlier commit of itself, so that only what the change made wrong is reported.

mod addresses;
mod gone;
mod known;
mod pages;
mod places;
mod stale;

use anyhow::{Result, anyhow};
use portolan_model::{
    Code, Diagnostic, FilePath, Severity,
    config::{EarlierVersion, Role},
};
use portolan_schema::diff::{Change, diff};
use rustc_hash::FxHashSet;

pub use self::pages::{PageChange, PageFate};
use crate::{Analysis, Options, Progress, SourceTree, analyse_tree, history, resolve_ref, tree::git};

/// A change to a project.
pub struct Review {
    /// How many findings the project had before the change, and still has.
    pub known: usize,
    /// The hash of the commit that the change starts from.
    commit: String,
    before: Analysis,
    moves: pages::Moves,
}

/// Leaves in `after`, which was made with `options`, the findings that are new since `reference`, and adds what the change
/// has lost or outdated. Gives `None` for a project that is too broken to link.
pub fn since(
    after: &mut Analysis,
    options: &Options,
    reference: &str,
    progress: &dyn Progress,
) -> Result<Option<Review>> {
    let tip =
        resolve_ref(&options.root, reference).map_err(|advice| anyhow!("`{reference}` is no git ref; {advice}"))?;
    // What that branch has gained since this one left it is not lost here.
    let commit = git::fork_point(&options.root, &tip).unwrap_or(tip);
    let Some(new) = after.publication.clone() else { return Ok(None) };
    progress.begin("discover", 0);
    let tree = SourceTree::at_commit(&options.root, &commit)?;
    let mut before = analyse_tree(tree, &options.for_past_of(&new.site.project), None, progress);
    before.try_output();

    progress.begin("compare", 0);
    let known = known::remove(after, &before);
    let mut moves = pages::Moves::default();
    if let Some(old) = &before.publication {
        moves = pages::moves(old, &new);
        after.add_findings(addresses::lost(old, &new, &moves).into_iter().chain(stale::mentions(old, &new)));
        drop_repeats(&mut after.report.diagnostics);
    }
    Ok(Some(Review { known, commit, before, moves }))
}

/// The check of an example finds a field unknown at the place where the comparison finds it removed, and knows less.
fn drop_repeats(findings: &mut Vec<Diagnostic>) {
    let is_of_change = |finding: &Diagnostic| finding.code == Code::StaleMention && stale::is_of_change(finding);
    let place = |finding: &Diagnostic| (finding.span.file.clone(), finding.span.line);
    let warned = findings.iter().filter(|finding| is_of_change(finding) && finding.severity >= Severity::Warning);
    let places: FxHashSet<_> = warned.map(place).collect();
    findings.retain(|finding| {
        let names_the_unknown = [Code::UnknownField, Code::UnknownValue, Code::StaleMention].contains(&finding.code);
        let is_repeat = names_the_unknown && !is_of_change(finding) && places.contains(&place(finding));
        !is_repeat || finding.severity == Severity::Error
    });
}

/// The forge's lists of releases. A job fetches them, so they are no part of any change.
fn fetched_files(analysis: &Analysis) -> FxHashSet<FilePath> {
    let lists = analysis.decisions.iter().filter(|decision| decision.role == Role::Releases);
    lists.map(|decision| decision.file.clone()).collect()
}

impl Review {
    /// The pages that `after` has gained, lost or changed.
    pub fn pages(&self, after: &Analysis) -> Vec<PageChange> {
        let (Some(old), Some(new)) = (&self.before.publication, &after.publication) else { return Vec::new() };
        pages::changes(old, new, &self.moves, &fetched_files(after))
    }

    /// What `portolan diff` says of the change. It is `None` if a CRD cannot be read, and so would seem to come or go.
    pub fn api_changes(&self, after: &Analysis) -> Result<Option<Vec<Change>>> {
        let (Some(old), Some(new)) = (&self.before.publication, &after.publication) else { return Ok(None) };
        let entry = EarlierVersion::Named(self.commit.clone());
        let (old, new) = rayon::join(
            || history::read_one(old.tree(), &old.site.project.config, &entry).ok(),
            || history::read_present(new.tree(), &new.site.project.config, "."),
        );
        let new = new?;
        let is_whole = old.iter().chain([&new]).all(|side| side.failures.is_empty());
        Ok(is_whole.then(|| diff(&old.map(|side| side.snapshot).unwrap_or_default(), &new.snapshot)))
    }
}
