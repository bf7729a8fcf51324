//! Decides from their paths which files to read, and as what. The `rules` are one table. Selection has the last word.

mod copies;
pub(crate) mod exclusions;
mod names;
mod others;
pub(crate) mod reasons;
mod rules;
pub(crate) mod unread;

use std::collections::BTreeMap;

use portolan_model::{
    FilePath,
    config::Role,
    corpus::{Files, Presence, Project},
};
use rayon::prelude::*;

pub(crate) use self::names::{is_skipped_folder, names_release};
pub use self::reasons::{Fate, Rule};
use self::{reasons::leave, rules::Context};
use crate::{
    patterns::{self, Patterns},
    tree::{Found, SourceTree},
};

/// What became of a file, and why.
#[derive(Clone, Debug)]
pub struct Decision {
    /// The file.
    pub file: FilePath,
    /// What it was taken for, or would have been.
    pub role: Role,
    /// The rule that decided.
    pub rule: Rule,
    /// Whether the configuration names this very file, so that it is an error if it cannot be used.
    pub is_named: bool,
}

/// A decision on each of `files` that could be a source, and on each file that the configuration names, in order.
pub(crate) fn decide(tree: &SourceTree, project: &Project, files: &[Found]) -> Vec<Decision> {
    let (layout, context) = (&project.layout, Context::new(tree, project, files));
    let by_name = |found: &Found| {
        let role = names::role(layout.mounted_name(&found.file), layout.root_of(&found.file).is_some());
        Some(context.decide(&found.file, role.filter(|role| !found.is_linked || role.is_prose())?))
    };
    let mut decisions: BTreeMap<_, _> = files.par_iter().filter_map(by_name).map(keyed).collect();
    for found in guides_off_the_walk(tree, project, &context) {
        if !decisions.contains_key(&found.file) {
            decisions.extend(by_name(&found).map(keyed));
        }
    }
    let imports = [(Role::Crd, &project.config.imports[..], Rule::NAMED_IMPORT)];
    let sources = project.config.sources.lists().map(|(role, list)| (role, list, Rule::NAMED));
    let lists = sources.into_iter().chain(imports);
    let mut named: Vec<_> = lists.flat_map(|(role, list, rule)| named(tree, &context, role, list, rule)).collect();
    // A file that is named on its own is an exception to the folders and globs that cover it.
    named.sort_by_key(|decision| decision.is_named);
    decisions.extend(named.into_iter().map(keyed));
    decisions.into_values().collect()
}

fn keyed(decision: Decision) -> (FilePath, Decision) {
    (decision.file.clone(), decision)
}

/// The pages that the navigation names or the old generator builds, which may lie where the project's walk does not go.
fn guides_off_the_walk(tree: &SourceTree, project: &Project, context: &Context<'_>) -> Vec<Found> {
    let layout = &project.layout;
    let enters_all = layout.building.enters_every_folder;
    let skips = if enters_all { |name: &str| name == "node_modules" } else { is_skipped_folder };
    let mounts = layout.mounts.iter().filter(|mount| enters_all || mount.folder.split('/').any(is_skipped_folder));
    let single = context.in_nav.iter().copied().chain(layout.file_mounts.files());
    let single = single.filter(|file| tree.probe(file) == Presence::File);
    let single = single.map(|file| Found { file: file.clone(), is_linked: false });
    let all = mounts.flat_map(|mount| tree.walk(&mount.folder, skips)).chain(single);
    all.filter(|found| layout.mounted_name(&found.file).is_markdown()).collect()
}

/// A folder in `list` stands for its files of the usual extensions, and a glob for all that it matches.
fn named(tree: &SourceTree, context: &Context<'_>, role: Role, list: &[String], rule: Rule) -> Vec<Decision> {
    let mut decisions = Vec::new();
    for path in list.iter().filter_map(|pattern| FilePath::join("", pattern)) {
        if tree.probe(&path) == Presence::File {
            decisions.push(Decision { file: path, role, rule, is_named: true });
            continue;
        }
        let pattern = Patterns::new([path.as_str()]);
        let is_usual = |file: &FilePath| names::has_extension_of(file, role) && !names::is_go_test(file);
        let fits = |file: &FilePath| pattern.names(file.as_str()) || pattern.covers(file) && is_usual(file);
        let inside = tree.walk(patterns::fixed_part(path.as_str()), is_skipped_folder).into_iter();
        decisions.extend(inside.map(|found| found.file).filter(fits).map(|file| {
            let rule = if context.is_excluded(&file) { Rule::EXCLUDED } else { rule };
            Decision { file, role, rule, is_named: false }
        }));
    }
    decisions
}

/// Whether a file of this name could give a page.
pub(crate) fn may_be_source(file: &FilePath) -> bool {
    names::role(file, false).is_some()
}

/// Why no decision was made on `path`.
pub fn why_unseen(tree: &SourceTree, path: &FilePath) -> Option<Rule> {
    match tree.probe(path) {
        Presence::Absent => None,
        Presence::File | Presence::Folder if path.as_str().split('/').any(is_skipped_folder) => {
            Some(leave("in a folder of other projects' code or of test data"))
        }
        Presence::File | Presence::Folder => Some(Rule::NO_SOURCE),
        _ => Some(leave("a dotfile, ignored by git, or outside the project")),
    }
}
