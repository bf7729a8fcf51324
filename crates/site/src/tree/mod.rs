//! The project's files, on the disk or in a git commit. Every read passes through here, so this is where privacy is decided.

mod changes;
mod commit;
pub(crate) mod git;
mod ignores;
mod listing;
mod scripts;
mod text;

use std::{
    io,
    path::{Path, PathBuf},
    sync::atomic::Ordering,
};

use portolan_model::{
    FilePath,
    corpus::{Files, Presence},
    source::join_path,
};
use rayon::prelude::*;

pub(crate) use self::text::{Unusable, read_loose_file};
pub use self::{changes::GitFiles, git::resolve as resolve_ref, text::Stamp};
use self::{
    commit::Commit,
    ignores::Ignores,
    listing::{Entry, EntryKind, Folder},
};
use crate::patterns::Patterns;

/// A view of the project. Each folder is listed once, when it is first needed.
pub struct SourceTree {
    root: PathBuf,
    store: Store,
    top: Folder,
    /// The dotfiles and ignored files that the configuration names.
    allowed: Patterns,
    scripts: scripts::Scripts,
}

/// Where the files are.
enum Store {
    Disk,
    Commit(Commit),
}

/// A file that a walk came across.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) file: FilePath,
    /// Whether the way to it leads through a symbolic link.
    pub(crate) is_linked: bool,
}

/// How far a path is from being public. The greater of two wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Secrecy {
    Public,
    Dotted,
    Ignored,
    /// In `.git` or outside the project. No configuration lifts this.
    Forbidden,
}

impl SourceTree {
    /// Opens the project at `root`.
    pub fn open(root: &Path) -> io::Result<Self> {
        let root = root.canonicalize()?;
        let ignores = Ignores::above(&root);
        Self::new(root, Store::Disk, &ignores)
    }

    /// Opens the project at `root` as it is in the commit with `hash`, which [`resolve_ref`] gives.
    pub fn at_commit(root: &Path, hash: &str) -> io::Result<Self> {
        let root = root.canonicalize()?;
        let commit = Commit::open(&root, hash, "")?;
        Self::new(root, Store::Commit(commit), &Ignores::default())
    }

    /// Opens one of its public folders as a project of its own.
    pub(crate) fn below(&self, folder: &FilePath) -> io::Result<Self> {
        let Some((Secrecy::Public, listing)) = self.folder_at(folder.as_str()) else {
            return Err(io::Error::other(format!("there is no folder `{folder}`")));
        };
        let root = self.root.join(listing.path.as_str());
        match &self.store {
            Store::Disk => Self::open(&root),
            Store::Commit(commit) => {
                Self::new(root, Store::Commit(commit.below(listing.path.as_str())?), &Ignores::default())
            }
        }
    }

    fn new(root: PathBuf, store: Store, ignores: &Ignores) -> io::Result<Self> {
        let top = Folder::list(&store, &root, &FilePath::default(), ignores);
        match &top.failure {
            Some(failure) => Err(io::Error::other(failure.clone())),
            None => Ok(Self { root, store, top, allowed: Patterns::default(), scripts: Default::default() }),
        }
    }

    pub(crate) fn allow(&mut self, allowed: Patterns) {
        self.allowed = allowed;
    }

    pub(crate) fn note_scripts(&mut self, files: &[Found]) {
        self.scripts = scripts::Scripts::among(files);
    }

    /// The project's folder, with no symbolic link in it.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The project's folder, from the top of the git checkout that holds it.
    pub fn folder_in_checkout(&self) -> String {
        let inside = git::work_tree(&self.root).and_then(|top| self.root.strip_prefix(top).ok());
        inside.map(|path| path.to_string_lossy().replace('\\', "/")).unwrap_or_default()
    }

    /// The files whose content has been asked for.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &FilePath> {
        let entries = self.listings().flat_map(|folder| &folder.entries);
        entries.filter(|entry| entry.is_input.load(Ordering::Relaxed)).map(|entry| &entry.path)
    }

    /// The folders that could not be listed, each with the cause.
    pub(crate) fn failures(&self) -> impl Iterator<Item = (&FilePath, &str)> {
        self.listings().filter_map(|folder| Some((&folder.path, folder.failure.as_deref()?)))
    }

    /// What was taken for ignored although git could not say whether it is tracked, each with the cause.
    pub(crate) fn doubts(&self) -> impl Iterator<Item = (&FilePath, &str)> {
        let doubted = self.listings().filter_map(|folder| Some((folder, folder.ignores.failure()?)));
        let entries = doubted.flat_map(|(folder, cause)| folder.entries.iter().map(move |entry| (entry, cause)));
        let is_withheld = |entry: &Entry| entry.is_ignored && !self.allowed.covers(&entry.path);
        entries.filter(move |(entry, _)| is_withheld(entry)).map(|(entry, cause)| (&entry.path, cause))
    }

    /// Everything in a public `folder` that is not public itself.
    pub(crate) fn private_under(&self, folder: &str) -> Vec<(FilePath, Presence)> {
        let Some((Secrecy::Public, listing)) = self.folder_at(folder) else { return Vec::new() };
        let visit = |entry: &Entry| {
            let path = FilePath::new(&join_path(folder, entry.path.name()));
            match self.probe(&path) {
                Presence::Folder if matches!(entry.kind, EntryKind::Folder) => self.private_under(path.as_str()),
                Presence::Folder | Presence::File | Presence::Absent => Vec::new(),
                private => vec![(path, private)],
            }
        };
        listing.entries.iter().flat_map(visit).collect()
    }

    fn listings(&self) -> impl Iterator<Item = &Folder> {
        let mut waiting = vec![&self.top];
        std::iter::from_fn(move || {
            let folder = waiting.pop()?;
            waiting.extend(folder.entries.iter().filter_map(|entry| entry.listing.get()));
            Some(folder)
        })
    }

    /// The public files under `folder`, in order. It does not enter the folders whose names it `skips`.
    pub(crate) fn walk(&self, folder: &str, skips: fn(&str) -> bool) -> Vec<Found> {
        match self.folder_at(folder) {
            Some((Secrecy::Public, listing)) => self.walk_listing(listing, folder, skips),
            _ => Vec::new(),
        }
    }

    /// `path` is the way by which `folder` was reached. Only one link is followed on any way, so no loop can form.
    fn walk_listing(&self, folder: &Folder, path: &str, skips: fn(&str) -> bool) -> Vec<Found> {
        let is_linked = folder.path.as_str() != path;
        let visit = |entry: &Entry| {
            let name = entry.path.name();
            let file = if is_linked { FilePath::new(&join_path(path, name)) } else { entry.path.clone() };
            match &entry.kind {
                _ if self.secrecy(Secrecy::Public, entry, file.as_str()) != Secrecy::Public => Vec::new(),
                EntryKind::File => vec![Found { file, is_linked }],
                EntryKind::Link { is_folder: false, .. } => vec![Found { file, is_linked: true }],
                _ if skips(name) => Vec::new(),
                EntryKind::Folder => self.walk_listing(self.listing(folder, entry), file.as_str(), skips),
                EntryKind::Link { target: Some(target), .. } if !is_linked && file.below(target.as_str()).is_none() => {
                    self.walk(file.as_str(), skips)
                }
                EntryKind::Link { .. } => Vec::new(),
            }
        };
        if folder.is_output { Vec::new() } else { folder.entries.par_iter().flat_map_iter(visit).collect() }
    }

    fn listing<'d>(&self, parent: &Folder, entry: &'d Entry) -> &'d Folder {
        entry.listing.get_or_init(|| Folder::list(&self.store, &self.root, &entry.path, &parent.ignores))
    }

    fn folder_at(&self, path: &str) -> Option<(Secrecy, &Folder)> {
        match self.find(path)? {
            (secrecy, Reached::Folder(folder)) => Some((secrecy, folder)),
            _ => None,
        }
    }

    /// Follows `path` from the root.
    fn find(&self, path: &str) -> Option<(Secrecy, Reached<'_>)> {
        let (mut secrecy, mut place) = (Secrecy::Public, Reached::Folder(&self.top));
        let mut end = 0;
        for name in path.split('/').filter(|name| !name.is_empty()) {
            let Reached::Folder(folder) = place else { return None };
            let entry = folder.entry(name).filter(|_| !folder.is_output)?;
            end += name.len() + usize::from(end > 0);
            secrecy = self.secrecy(secrecy, entry, &path[..end]);
            place = match &entry.kind {
                _ if secrecy == Secrecy::Forbidden => return Some((secrecy, Reached::Elsewhere)),
                EntryKind::File => Reached::File(entry),
                EntryKind::Folder => Reached::Folder(self.listing(folder, entry)),
                EntryKind::Link { target: None, .. } => return Some((Secrecy::Forbidden, Reached::Elsewhere)),
                EntryKind::Link { target: Some(target), .. } => {
                    let (beyond, place) = self.find(target.as_str())?;
                    if beyond == Secrecy::Forbidden {
                        return Some((beyond, place));
                    }
                    secrecy = secrecy.max(beyond);
                    place
                }
            };
        }
        Some((secrecy, place))
    }

    /// Naming a folder in the configuration lifts its own secrecy, and not that of a dotfile inside it.
    fn secrecy(&self, inherited: Secrecy, entry: &Entry, path: &str) -> Secrecy {
        let own = match entry.path.name() {
            name if name.eq_ignore_ascii_case(".git") => return Secrecy::Forbidden,
            _ if entry.is_ignored => Secrecy::Ignored,
            // The one folder of this kind whose purpose is to be served (RFC 8615).
            name if name.starts_with('.') && name != ".well-known" => Secrecy::Dotted,
            _ => Secrecy::Public,
        };
        let secrecy = inherited.max(own);
        if secrecy != Secrecy::Public && self.allowed.names(path) { Secrecy::Public } else { secrecy }
    }
}

#[derive(Clone, Copy)]
enum Reached<'d> {
    /// A file that is no link.
    File(&'d Entry),
    Folder(&'d Folder),
    /// Somewhere that is never looked at.
    Elsewhere,
}

impl Files for SourceTree {
    fn probe(&self, path: &FilePath) -> Presence {
        match self.find(path.as_str()) {
            None => Presence::Absent,
            Some((Secrecy::Public, Reached::Folder(_))) => Presence::Folder,
            Some((Secrecy::Public, _)) => Presence::File,
            Some((Secrecy::Dotted, _)) => Presence::Hidden,
            Some((Secrecy::Ignored, _)) => Presence::Private,
            Some((Secrecy::Forbidden, _)) => Presence::Forbidden,
        }
    }

    fn target_of(&self, path: &FilePath) -> Option<FilePath> {
        let (_, Reached::File(entry)) = self.find(path.as_str())? else { return None };
        (entry.path != *path).then(|| entry.path.clone())
    }

    fn script_naming(&self, path: &str) -> Option<FilePath> {
        self.scripts.naming(path, self)
    }

    fn under(&self, folder: &str) -> Vec<FilePath> {
        let is_public = |found: &Found| !found.is_linked || self.probe(&found.file) == Presence::File;
        self.walk(folder, |_| false).into_iter().filter(is_public).map(|found| found.file).collect()
    }
}
