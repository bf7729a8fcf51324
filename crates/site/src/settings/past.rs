//! The settings of a commit and of a version. What a commit says can no longer be mended, so it is read leniently.

use portolan_model::{
    Diagnostic, FilePath,
    config::{Config, ConfigFile, EarlierVersion},
    corpus::{DocsVersion, Files, Presence, Project},
    version::{docs_order, has_patch_number, release_order},
    yaml::Value,
};

use super::config;
use crate::{
    Options,
    tree::{SourceTree, git, resolve_ref},
};

/// The keys that speak of the present files alone, and so say nothing of a commit with no configuration.
const OF_THE_PRESENT: [&str; 3] = ["nav", "redirects", "versions"];

/// The configuration of the commit in `tree`: its own, or if it has none that can be read, the `present` one.
pub(super) fn config(tree: &SourceTree, present: &Project) -> (Config, ConfigFile) {
    let (mut config, file) = own(tree).unwrap_or_else(|| {
        let config = Config { nav: None, redirects: Default::default(), ..present.config.clone() };
        (config, without(&present.config_file, &OF_THE_PRESENT))
    });
    let has = |path: &str| FilePath::join("", path).is_some_and(|path| tree.probe(&path) != Presence::Absent);
    config.docs.take_if(|folder| !has(folder));
    config.theme.take_if(|name| !has(&format!("themes/{name}")));
    let is_ref = |source: &str| resolve_ref(tree.root(), source.split(':').next().unwrap_or(source)).is_ok();
    config.history.retain(|entry| has(entry.source()) || is_ref(entry.source()));
    config.versions.clear();
    config.diagnostics.clear();
    config.overrides.clear();
    (config, file)
}

/// Why the configuration of the commit in `tree` cannot be read, if it has one. Nobody then knows what it keeps private.
pub(crate) fn flaw(tree: &SourceTree) -> Option<Diagnostic> {
    config::read(tree).err()
}

fn own(tree: &SourceTree) -> Option<(Config, ConfigFile)> {
    config::read(tree).ok().filter(|(_, file)| !file.is_absent())
}

fn without(file: &ConfigFile, keys: &[&str]) -> ConfigFile {
    let mut file = file.clone();
    if let Value::Map(entries) = &mut file.values.value {
        entries.retain(|(key, _)| !key.text().is_some_and(|key| keys.contains(&key)));
    }
    file
}

/// What the commit in `tree` takes from the `present` configuration. `history` is left out, as it grows with each release.
pub(crate) fn inherited(tree: &SourceTree, present: &ConfigFile) -> serde_json::Value {
    let values = || without(&without(present, &OF_THE_PRESENT), &["history"]).values.to_shown_json();
    if own(tree).is_some() { serde_json::Value::Null } else { values() }
}

/// Makes `project` that of the version that is being built, if one is.
pub(super) fn name_version(project: &mut Project, tree: &SourceTree, options: &Options) {
    let listed = project.config.versions.iter().find(|entry| entry.is_present());
    let listed = listed.map(|entry| DocsVersion { name: entry.version.clone(), reference: None });
    project.version = options.version.clone().or(listed);
    let (Some(version), Some(repository)) = (&options.version, &mut project.repository) else { return };
    let of_checkout = || project.config.branch.is_none().then(|| git::checked_out(tree.root())).flatten();
    if let Some(reference) = version.reference.clone().or_else(of_checkout) {
        repository.is_editable = git::is_branch(tree.root(), &reference);
        repository.branch = reference;
    }
}

/// The entries of `history` up to the version that is being built, each with its index in the configuration.
pub(crate) fn history(project: &Project) -> Vec<(usize, EarlierVersion)> {
    let mut entries: Vec<_> = project.config.history.iter().cloned().enumerate().collect();
    let Some(DocsVersion { name, reference }) = &project.version else { return entries };
    let own = reference.as_ref().filter(|reference| release_order(reference).is_some()).unwrap_or(name);
    let Some(order) = docs_order(own) else { return entries };
    // `v1.2` stands for all of its patches, and `v1` for all of its minors.
    let is_later = |entry: &EarlierVersion| match release_order(entry.version()) {
        Some(other) if has_patch_number(own) => other > order,
        Some(other) if own.contains('.') => other.minor() > order.minor(),
        Some(other) => other.minor().0 > order.minor().0,
        None => false,
    };
    entries.retain(|(_, entry)| !is_later(entry));
    // What a tag has beyond the last entry is not unreleased.
    let is_earlier = |entry: &EarlierVersion| {
        entry.source() != "." && release_order(entry.version()).is_some_and(|other| other < order)
    };
    if reference.is_some() && !entries.is_empty() && entries.iter().all(|(_, entry)| is_earlier(entry)) {
        entries.push((usize::MAX, EarlierVersion::Placed { version: own.clone(), from: ".".into() }));
    }
    entries
}
