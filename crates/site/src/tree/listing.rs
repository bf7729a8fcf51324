//! What one folder holds.

use std::{
    fs, io,
    path::Path,
    sync::{OnceLock, atomic::AtomicBool},
};

use portolan_model::{FilePath, source::join_path};

use super::{Store, ignores::Ignores};
use crate::output::RECORD;

pub(super) struct Folder {
    pub(super) path: FilePath,
    /// In the order of their names.
    pub(super) entries: Vec<Entry>,
    /// The rules that hold for the entries.
    pub(super) ignores: Ignores,
    /// Whether a tool wrote it: a build of ours, a cache such as Cargo's target/, or a Python environment.
    pub(super) is_output: bool,
    /// Why it could not be listed.
    pub(super) failure: Option<String>,
}

pub(super) struct Entry {
    pub(super) path: FilePath,
    pub(super) kind: EntryKind,
    pub(super) is_ignored: bool,
    /// Whether its content has been asked for.
    pub(super) is_input: AtomicBool,
    pub(super) listing: OnceLock<Folder>,
}

pub(super) enum EntryKind {
    File,
    Folder,
    Link {
        /// Where it ends, unless that is outside the project.
        target: Option<FilePath>,
        is_folder: bool,
    },
}

impl Folder {
    pub(super) fn list(store: &Store, root: &Path, path: &FilePath, outer: &Ignores) -> Self {
        let location = root.join(path.as_str());
        let listed = match store {
            Store::Disk => list_on_disk(root, &location),
            Store::Commit(commit) => Ok(commit.list(path.as_str())),
        };
        let failure = listed.as_ref().err().map(ToString::to_string);
        let mut named = listed.unwrap_or_default();
        named.sort_unstable_by(|a, b| a.0.cmp(&b.0));

        let has_file = |wanted| named.iter().any(|(name, kind)| name == wanted && matches!(kind, EntryKind::File));
        let ignores = match store {
            Store::Commit(_) => Ignores::default(),
            Store::Disk if !path.as_str().is_empty() && named.iter().any(|(name, _)| name == ".git") => {
                outer.of_inner_checkout(&location).inside(&location, true)
            }
            Store::Disk => outer.inside(&location, has_file(".gitignore")),
        };
        let is_output = [RECORD, "CACHEDIR.TAG", "pyvenv.cfg"].into_iter().any(has_file) && !path.as_str().is_empty();
        let entry = |(name, kind): (String, EntryKind)| Entry {
            path: FilePath::new(&join_path(path.as_str(), &name)),
            is_ignored: ignores.hides(&location.join(&name), matches!(kind, EntryKind::Folder)),
            kind,
            is_input: AtomicBool::new(false),
            listing: OnceLock::new(),
        };
        Self { path: path.clone(), entries: named.into_iter().map(entry).collect(), ignores, is_output, failure }
    }

    pub(super) fn entry(&self, name: &str) -> Option<&Entry> {
        let start = self.path.as_str().len() + usize::from(!self.path.as_str().is_empty());
        let at = self.entries.binary_search_by(|entry| entry.path.as_str()[start..].cmp(name)).ok()?;
        Some(&self.entries[at])
    }
}

fn list_on_disk(root: &Path, folder: &Path) -> io::Result<Vec<(String, EntryKind)>> {
    let entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    let named = |entry: &fs::DirEntry| Some((entry.file_name().to_string_lossy().into_owned(), kind(root, entry)?));
    Ok(entries.iter().filter_map(named).collect())
}

/// Pipes, devices and links that lead nowhere count as absent.
fn kind(root: &Path, entry: &fs::DirEntry) -> Option<EntryKind> {
    let kind = entry.file_type().ok()?;
    if !kind.is_symlink() {
        return if kind.is_dir() { Some(EntryKind::Folder) } else { kind.is_file().then_some(EntryKind::File) };
    }
    let end = entry.path().canonicalize().ok()?;
    let target = end.strip_prefix(root).ok().and_then(|inside| FilePath::join("", inside.to_str()?));
    Some(EntryKind::Link { target, is_folder: end.is_dir() })
}
