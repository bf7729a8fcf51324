//! Decides from their paths which files to read, and as what. The `rules` are one table.

mod copies;
mod names;
mod rules;

use std::collections::BTreeMap;

use portolan_model::{
    FilePath,
    config::Role,
    corpus::{Files, Presence, Project},
};
use rayon::prelude::*;

pub(crate) use self::names::{
    is_in_changelog_folder, is_in_sample_folder, is_in_tooling_folder, is_skipped_folder, may_be_sample, names_release,
};
use self::rules::Context;
pub use self::rules::{Rule, after_reading};
use crate::{
    disk::{Disk, Found},
    patterns,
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

/// A decision on each of `files` that could be a source, and on each file that the configuration names.
pub(crate) fn decide(disk: &Disk, project: &Project, files: &[Found]) -> Vec<Decision> {
    let context = Context::new(project, files);
    let by_name = |found: &Found| {
        let role = names::role(&found.file).filter(|role| !found.is_linked || role.is_prose())?;
        Some(context.decide(&found.file, role))
    };
    let mut decisions: BTreeMap<_, _> = files.par_iter().filter_map(by_name).map(keyed).collect();
    // A folder of guides may be one that the walk does not enter.
    for mount in project.layout.mounts.iter().filter(|mount| mount.folder.split('/').any(is_skipped_folder)) {
        let inside = disk.walk(&mount.folder, is_skipped_folder);
        decisions.extend(inside.iter().filter(|found| found.file.is_markdown()).filter_map(by_name).map(keyed));
    }
    decisions.extend(named(disk, project, &context).into_iter().map(keyed));
    decisions.into_values().collect()
}

fn keyed(decision: Decision) -> (FilePath, Decision) {
    (decision.file.clone(), decision)
}

/// A folder under `sources` stands for its files of the usual extensions, and a glob for all that it matches.
fn named(disk: &Disk, project: &Project, context: &Context<'_>) -> Vec<Decision> {
    let mut decisions = Vec::new();
    for (role, list) in project.config.sources.lists() {
        for path in list.iter().filter_map(|pattern| FilePath::join("", pattern)) {
            if disk.probe(&path) == Presence::File {
                decisions.push(Decision { file: path, role, rule: rules::NAMED, is_named: true });
                continue;
            }
            let pattern = patterns::Patterns::new([path.as_str()]);
            let is_usual = |file: &FilePath| names::has_extension_of(file, role) && !names::is_go_test(file);
            let fits = |file: &FilePath| pattern.names(file.as_str()) || pattern.covers(file) && is_usual(file);
            let inside = disk.walk(patterns::fixed_part(path.as_str()), is_skipped_folder).into_iter();
            decisions.extend(inside.map(|found| found.file).filter(fits).map(|file| {
                let rule = if context.is_excluded(&file) { rules::EXCLUDED } else { rules::NAMED };
                Decision { file, role, rule, is_named: false }
            }));
        }
    }
    decisions
}

/// Why no decision was made on `path`.
pub fn why_unseen(disk: &Disk, path: &FilePath) -> Option<Rule> {
    match disk.probe(path) {
        Presence::Absent => None,
        Presence::Hidden | Presence::Private | Presence::Forbidden => Some(rules::PRIVATE),
        _ if path.as_str().split('/').any(is_skipped_folder) => Some(rules::SKIPPED_FOLDER),
        _ => Some(rules::NO_SOURCE),
    }
}
