//! Decides whose changelog each release belongs to: the project's, or a component's.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use portolan_model::{
    FilePath,
    changelog::{Changelog, facet_label},
    corpus::{Files, Presence, Project},
    source::join_path,
    version::Version,
};

use crate::{
    anchors::Slugger,
    content::release::{Overview, ReleaseSource},
};

/// Folders and names that hold a part of a project, never the whole.
#[rustfmt::skip]
const COMPONENT_WORDS: &[&str] = &[
    "addons", "apps", "chart", "charts", "client", "clients", "cmd", "components", "contrib", "crates", "deploy",
    "deployments", "examples", "extensions", "hack", "helm", "libs", "modules", "packages", "pkg", "plugins", "sdk",
    "sdks", "staging", "test", "tools", "ui",
];
/// A folder with one of these is released on its own.
const MANIFESTS: [&str; 6] = ["Chart.yaml", "package.json", "Cargo.toml", "go.mod", "pyproject.toml", "pom.xml"];

type Releases = BTreeMap<Version, Vec<ReleaseSource>>;

/// The name and the releases of each stream. The project's own has an empty name, and comes first.
pub(super) fn group(
    changelogs: &[Arc<Changelog>],
    project: &Project,
    named: &BTreeSet<FilePath>,
    disk: &dyn Files,
) -> BTreeMap<String, Releases> {
    let own_name = facet_label(&project.title);
    let is_foreign = |word: &&String| !word.is_empty() && facet_label(word) != own_name;
    let mut streams: BTreeMap<Vec<String>, Releases> = BTreeMap::new();
    let mut projects_own = BTreeSet::new();
    for changelog in changelogs.iter().filter(|changelog| !changelog.is_from_forge) {
        let Changelog { file: path, qualifiers, releases, .. } = &**changelog;
        let is_in_docs =
            project.layout.mounts.iter().any(|mount| !mount.folder.is_empty() && path.below(&mount.folder).is_some());
        // A manifest around the docs is their site's. One beside a named file, or under the project's name, is its own.
        let may_be_own = is_in_docs || named.contains(path) || !qualifiers.iter().any(|word| is_foreign(&word));
        let is_component = names_component(qualifiers) || !may_be_own && has_own_manifest(path, disk);
        let key: Vec<_> = qualifiers.iter().filter(|word| is_component || is_foreign(word)).cloned().collect();
        let is_mixed = is_mixed(changelog);
        for (index, release) in releases.iter().enumerate() {
            let component = Some(&release.component).filter(|name| is_mixed && is_foreign(name));
            let key = key.iter().chain(component).cloned().collect();
            let source = ReleaseSource { changelog: changelog.clone(), index };
            streams.entry(key).or_default().entry(release.order()).or_default().push(source);
        }
        if !is_component && !is_mixed {
            projects_own.insert((is_in_docs, key));
        }
    }
    join_successor(&mut streams, projects_own.iter().map(|(_, key)| key));
    // With no changelog at the root, one that no component claims is the project's, if it has no rival.
    let mut candidates = projects_own.into_iter().filter(|(is_in_docs, _)| *is_in_docs || streams.len() == 1);
    let main = candidates.next().filter(|_| candidates.next().is_none() && !streams.contains_key(&Vec::new()));
    let main = main.map(|(_, key)| key).unwrap_or_default();
    for list in changelogs.iter().filter(|changelog| changelog.is_from_forge) {
        add_from_forge(&mut streams, list, &main, |name| is_foreign(&name));
    }
    names(streams.keys(), main).into_iter().zip(streams.into_values()).collect()
}

/// Whether its releases differ in their components. A name that all have is the file's subject's, and tells nothing.
fn is_mixed(changelog: &Changelog) -> bool {
    let released = changelog.releases.iter().filter(|release| release.order() != Version::UPCOMING);
    released.map(|release| &release.component).collect::<BTreeSet<_>>().len() > 1
}

/// Adds each release of a forge's `list` to the stream of the component that its tag names, or else to the `main` one.
fn add_from_forge(
    streams: &mut BTreeMap<Vec<String>, Releases>,
    list: &Arc<Changelog>,
    main: &[String],
    is_foreign: impl Fn(&String) -> bool,
) {
    let is_mixed = is_mixed(list);
    for (index, release) in list.releases.iter().enumerate() {
        let key = match &release.component {
            name if is_mixed && is_foreign(name) => {
                streams.keys().find(|key| key.last() == Some(name)).cloned().unwrap_or_else(|| vec![name.clone()])
            }
            _ => main.to_vec(),
        };
        let source = ReleaseSource { changelog: list.clone(), index };
        streams.entry(key).or_default().entry(release.order()).or_default().push(source);
    }
}

/// A project that moved its notes to files of another name goes on counting there: that is still its main stream.
fn join_successor<'k>(
    streams: &mut BTreeMap<Vec<String>, Releases>,
    mut others: impl Iterator<Item = &'k Vec<String>>,
) {
    let released = |key: &Vec<String>| {
        streams.get(key).into_iter().flat_map(Releases::keys).filter(|version| **version != Version::UPCOMING)
    };
    let main = Vec::new();
    let Some(last) = released(&main).next_back() else { return };
    let follows = |first: &Version| {
        first > last && first.numbers[0] == last.numbers[0] && first.numbers[1] - last.numbers[1] <= 1
    };
    let successor = others.find(|key| released(key).next().is_some_and(follows));
    for (version, sources) in successor.and_then(|key| streams.remove(key)).into_iter().flatten() {
        streams.entry(Vec::new()).or_default().entry(version).or_default().extend(sources);
    }
}

fn names_component(qualifiers: &[String]) -> bool {
    qualifiers.iter().flat_map(|qualifier| qualifier.split('-')).any(|word| COMPONENT_WORDS.contains(&word))
}

fn has_own_manifest(file: &FilePath, disk: &dyn Files) -> bool {
    let has = |folder: &str, name: &str| disk.probe(&FilePath::new(&join_path(folder, name))) == Presence::File;
    file.ancestors().any(|folder| !folder.is_empty() && MANIFESTS.iter().any(|name| has(folder, name)))
}

/// A name of its own for each of `keys`: its last word, or all of them where that is not enough.
fn names<'k>(keys: impl Iterator<Item = &'k Vec<String>> + Clone, main: Vec<String>) -> Vec<String> {
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    keys.clone().for_each(|key| *counts.entry(key.last()).or_default() += 1);
    let mut taken = Slugger::default();
    Overview::ALL.iter().for_each(|overview| _ = taken.claim(overview.folder()));
    let name = |key: &Vec<String>| match key.last() {
        _ if *key == main => String::new(),
        Some(last) if counts[&Some(last)] == 1 => taken.unique(facet_label(last)),
        _ => taken.unique(facet_label(&key.join("-"))),
    };
    keys.map(name).collect()
}
