//! Reads other states of the API: the versions that `history` names, and the two sides of `portolan diff`.

mod reading;

use std::{
    path::Path,
    sync::{Arc, Mutex},
};

use anyhow::{Context, bail};
use portolan_model::{
    Code, Diagnostic, FilePath, Report, Span,
    config::{Config, EarlierVersion},
    corpus::{Files, Presence, Project},
    schema::{Snapshot, State},
    version::release_order,
};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::reading::Reading;
use crate::{
    discover::is_skipped_folder,
    settings,
    tree::{SourceTree, Stamp, read_loose_file, resolve_ref},
};

/// What a preview has read of each earlier version. It holds for one configuration.
#[derive(Default)]
pub(crate) struct HistoryCache(Mutex<FxHashMap<String, (Identity, Reading)>>);

/// Tells one content of a version from another.
#[derive(PartialEq)]
enum Identity {
    Commit(String),
    Files(Vec<Option<Stamp>>),
}

/// The versions that `history` names, oldest first: by their numbers if all have one, and else as they are listed.
pub(crate) fn read(
    tree: &SourceTree,
    project: &Project,
    cache: &HistoryCache,
    report: &mut Report,
) -> Vec<Arc<Snapshot>> {
    let entries = settings::history(project);
    let outcomes: Vec<_> =
        entries.par_iter().map(|(_, entry)| read_version(tree, &project.config, entry, cache)).collect();
    let written = project.config_file.values.items_of("history");
    let (mut snapshots, mut names) = (Vec::new(), FxHashSet::default());
    for ((index, entry), outcome) in entries.iter().zip(outcomes) {
        let span = written.get(*index).map_or_else(Span::default, |node| node.span(&project.config_file.file));
        let version = entry.version();
        match outcome {
            _ if !names.insert(version) => report.push(bad_history(&span, format!("`history` has `{version}` twice"))),
            Err(problem) => report.push(Diagnostic { span, ..problem }),
            Ok(Reading { snapshot, failures }) => {
                for Diagnostic { span: at, message, .. } in failures {
                    let message =
                        format!("in `{version}`, line {} of `{}` cannot be read: {message}", at.line, at.file);
                    report.push(Diagnostic::new(Code::BadSchema, span.clone(), message));
                }
                snapshots.push(snapshot);
            }
        }
    }
    if snapshots.iter().all(|snapshot| release_order(&snapshot.version).is_some()) {
        snapshots.sort_by_key(|snapshot| release_order(&snapshot.version));
    }
    snapshots
}

/// The API of one version, which `history` need not name.
pub(crate) fn read_one(tree: &SourceTree, config: &Config, entry: &EarlierVersion) -> Result<Reading, Diagnostic> {
    read_version(tree, config, entry, &HistoryCache::default())
}

/// The API as the project has it now, under the name `version`.
pub(crate) fn read_present(tree: &SourceTree, config: &Config, version: &str) -> std::io::Result<Reading> {
    Ok(reading::of_project(SourceTree::open(tree.root())?, config.clone(), version, State::Whole))
}

fn read_version(
    tree: &SourceTree,
    config: &Config,
    entry: &EarlierVersion,
    cache: &HistoryCache,
) -> Result<Reading, Diagnostic> {
    let (version, from) = (entry.version(), entry.source());
    let bad = |message| bad_history(&Span::default(), message);
    let path = FilePath::join("", from).ok_or_else(|| bad(format!("`{from}` is outside the project")))?;
    if from == "." {
        let present = Snapshot { version: version.to_owned(), state: State::Present, ..Snapshot::default() };
        return Ok(Reading { snapshot: Arc::new(present), failures: Vec::new() });
    }
    let (within, identity) = match tree.probe(&path) {
        Presence::File => (path.clone(), Identity::Files(vec![tree.stamp(&path)])),
        Presence::Folder if !path.as_str().is_empty() => {
            let files = tree.walk(path.as_str(), is_skipped_folder);
            (path, Identity::Files(files.iter().map(|found| tree.stamp(&found.file)).collect()))
        }
        Presence::Absent | Presence::Folder => {
            let (commit, within) = locate(tree.root(), from).map_err(|(message, hint)| bad(message).with_hint(hint))?;
            (within, Identity::Commit(commit))
        }
        _ => return Err(bad(format!("`{from}` leads out of the project"))),
    };
    let known =
        |cache: &FxHashMap<_, (_, Reading)>| Some(cache.get(version).filter(|(was, _)| *was == identity)?.1.clone());
    let reading = match (cache.0.lock().ok().and_then(|cache| known(&cache)), &identity) {
        (Some(reading), _) => Ok(reading),
        (None, Identity::Files(_)) => reading::of_part(tree, &within, config, version),
        (None, Identity::Commit(commit)) => {
            SourceTree::at_commit(tree.root(), commit).and_then(|old| reading::of_commit(old, &within, config, version))
        }
    };
    let reading = reading.map_err(|error| bad(error.to_string()))?;
    if reading.holds_nothing() {
        return Err(bad(format!("`{from}` holds no CRD and no OpenAPI")));
    }
    cache.0.lock().into_iter().next().map(|mut cache| cache.insert(version.to_owned(), (identity, reading.clone())));
    Ok(reading)
}

/// The commit and the path in it that `REF` or `REF:PATH` names. Fails with a message and a hint.
fn locate(folder: &Path, source: &str) -> Result<(String, FilePath), (String, String)> {
    let (reference, path) = source.split_once(':').unwrap_or((source, ""));
    let unknown = || format!("`{source}` is no file, folder or git ref");
    let commit = resolve_ref(folder, reference).map_err(|advice| (unknown(), advice))?;
    let outside = || (format!("`{path}` is outside the project"), "give a path below the project's folder".to_owned());
    Ok((commit, FilePath::join("", path).ok_or_else(outside)?))
}

/// Reads a side of a comparison: a file, a folder, or `REF` or `REF:PATH` of the repository around the current folder.
///
/// A whole project is read by its own portolan.yaml, if it has one.
pub fn read_side(source: &Path) -> anyhow::Result<Reading> {
    let name = source.to_string_lossy();
    let reading = if source.is_dir() {
        let tree = SourceTree::open(source).with_context(|| format!("cannot read `{name}`"))?;
        let config = settings::config_if_usable(&tree);
        reading::of_project(tree, config, &name, State::Part)
    } else if source.exists() {
        let file = FilePath::new(&name);
        reading::of_file(&file, read_loose_file(&file, source), &Config::default(), &name)
    } else {
        let here = Path::new(".");
        let (commit, within) = locate(here, &name).map_err(|(message, hint)| anyhow::anyhow!("{message}; {hint}"))?;
        let tree = SourceTree::at_commit(here, &commit)?;
        let config = settings::config_if_usable(&tree);
        reading::of_commit(tree, &within, &config, &name)?
    };
    if reading.holds_nothing() && source.is_file() {
        bail!("`{name}` holds no CRD and no OpenAPI");
    }
    Ok(reading)
}

/// A finding about the entry of `history` at `span`.
fn bad_history(span: &Span, message: String) -> Diagnostic {
    Diagnostic::new(Code::BadHistory, span.clone(), message)
}
