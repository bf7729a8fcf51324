//! Reads other states of the API: the versions that `history` names, and the two sides of `portolan diff`.

mod git;
mod reading;

use std::{
    path::Path,
    sync::{Arc, Mutex},
};

use anyhow::{Context, bail};
use portolan_model::{
    Code, Diagnostic, FilePath, Report, Span,
    config::{self, Config, EarlierVersion},
    corpus::{Files, Presence, Project},
    schema::{Snapshot, State},
    version::release_order,
};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::reading::Reading;
use self::reading::{Reader, bad_history};
use crate::disk::{self, Disk, Stamp};

/// What a preview has read of each earlier version. It holds for one configuration.
#[derive(Default)]
pub(crate) struct Cache(Mutex<FxHashMap<String, (Identity, Reading)>>);

/// Tells one content of a version from another.
#[derive(PartialEq)]
enum Identity {
    Commit(String),
    Files(Vec<Option<Stamp>>),
}

/// The versions that `history` names, oldest first: by their numbers if all have one, and else as they are listed.
pub(crate) fn read(disk: &Disk, project: &Project, cache: &Cache, report: &mut Report) -> Vec<Arc<Snapshot>> {
    let entries = &project.config.history;
    let outcomes: Vec<_> = entries.par_iter().map(|entry| read_version(disk, &project.config, entry, cache)).collect();
    let written = project.config_file.values.items_of("history");
    let (mut snapshots, mut names) = (Vec::new(), FxHashSet::default());
    for (index, (entry, outcome)) in entries.iter().zip(outcomes).enumerate() {
        let span = written.get(index).map_or_else(Span::default, |node| node.span(&project.config_file.file));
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

fn read_version(disk: &Disk, config: &Config, entry: &EarlierVersion, cache: &Cache) -> Result<Reading, Diagnostic> {
    let (version, from) = (entry.version(), entry.source());
    let bad = |message| bad_history(&Span::default(), message);
    let path = FilePath::join("", from).ok_or_else(|| bad(format!("`{from}` is outside the project")))?;
    if from == "." {
        let present = Snapshot { version: version.to_owned(), state: State::Present, ..Snapshot::default() };
        return Ok(Reading { snapshot: Arc::new(present), failures: Vec::new() });
    }
    let (reader, identity) = match disk.probe(&path) {
        Presence::Hidden | Presence::Private | Presence::Forbidden => {
            return Err(bad(format!("`{from}` leads out of the project")));
        }
        Presence::File | Presence::Folder if !path.as_str().is_empty() => {
            let reader = Reader::new(config, path);
            let stamps = reader.files_on(disk).iter().map(|file| disk.stamp(file)).collect();
            (reader, Identity::Files(stamps))
        }
        _ => {
            let (commit, within) = locate(disk.root(), from).map_err(|(message, hint)| bad(message).with_hint(hint))?;
            (Reader::new(config, within), Identity::Commit(commit))
        }
    };
    let known =
        |cache: &FxHashMap<_, (_, Reading)>| Some(cache.get(version).filter(|(was, _)| *was == identity)?.1.clone());
    let reading = match (cache.0.lock().ok().and_then(|cache| known(&cache)), &identity) {
        (Some(reading), _) => reading,
        (None, Identity::Files(_)) => reader.read_disk(disk, version),
        (None, Identity::Commit(commit)) => {
            reader.read_commit(disk.root(), commit, version).map_err(|error| bad(error.to_string()))?
        }
    };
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
    let commit = git::resolve(folder, reference).map_err(|error| (unknown(), error.to_string()))?;
    let commit = commit.ok_or_else(|| (unknown(), git::advice(folder, reference)))?;
    let outside = || (format!("`{path}` is outside the project"), "give a path below the project's folder".to_owned());
    Ok((commit, FilePath::join("", path).ok_or_else(outside)?))
}

/// Reads a side of a comparison: a file, a folder, or `REF` or `REF:PATH` of the repository around the current folder.
///
/// A whole project is read by its own portolan.yaml, if it has one.
pub fn read_side(source: &Path) -> anyhow::Result<Reading> {
    let name = source.to_string_lossy();
    let (config_file, unconfigured) = (FilePath::new(config::FILE_NAME), Config::default());
    let reading = if source.is_dir() {
        let mut disk = Disk::open(source).with_context(|| format!("cannot read `{name}`"))?;
        let config = usable_config(disk.read_settings(&config_file).ok());
        disk.allow(crate::settings::allowed(&config));
        Reader::new(&config, FilePath::default()).read_disk(&disk, &name)
    } else if source.exists() {
        Reader::new(&unconfigured, FilePath::new(&name)).read_file(source, &name)
    } else {
        let here = Path::new(".");
        let (commit, within) = locate(here, &name).map_err(|(message, hint)| anyhow::anyhow!("{message}; {hint}"))?;
        let mut blobs = git::list(here, &commit)?;
        blobs.retain(|blob| blob.file == config_file && !blob.is_past_limit());
        let mut text = None;
        git::read(here, &blobs, |blob, bytes| text = disk::decode(&blob.file, &bytes, true).ok())?;
        Reader::new(&usable_config(text), within).read_commit(here, &commit, &name)?
    };
    if reading.holds_nothing() && source.is_file() {
        bail!("`{name}` holds no CRD and no OpenAPI");
    }
    Ok(reading)
}

/// A configuration that does not parse, as an old one may not, counts as none. The first parse bounds its aliases.
fn usable_config(text: Option<String>) -> Config {
    let text = text.filter(|text| portolan_ingest::yaml::parse(text).is_ok());
    text.and_then(|text| serde_yaml::from_str(&text).ok()).unwrap_or_default()
}
