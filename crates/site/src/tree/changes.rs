//! What a watcher needs to know of a tree on the disk: where a change matters, and whether the tree still holds.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::atomic::Ordering,
};

use portolan_model::FilePath;

use super::{
    Secrecy, SourceTree, git,
    listing::{Entry, EntryKind, Folder},
};

/// What git keeps beside a project's files, and that bears on its site. A file need not exist yet.
#[derive(Default)]
pub struct GitFiles {
    /// The remote, and what is tracked or ignored.
    pub settings: Vec<PathBuf>,
    /// The folders of branches.
    pub branches: Vec<PathBuf>,
    /// The folders of tags, and the file that packs them.
    pub tags: Vec<PathBuf>,
}

impl SourceTree {
    /// The folders in which a change can have an effect: those that have been listed, unless nothing in them is public.
    pub fn listed_folders(&self) -> Vec<PathBuf> {
        let matters = |folder: &&Folder| {
            let is_ignored =
                self.folder_at(folder.path.as_str()).is_some_and(|(secrecy, _)| secrecy >= Secrecy::Ignored);
            !folder.is_output && (!is_ignored || self.allowed.may_name_under(folder.path.as_str()))
        };
        self.listings().filter(matters).map(|folder| self.root.join(folder.path.as_str())).collect()
    }

    /// Where else a change can have an effect.
    pub fn git_files(&self) -> GitFiles {
        let Some(top) = git::work_tree(&self.root) else { return GitFiles::default() };
        let store = git::shared_store(top);
        let outer = self.root.ancestors().skip(1).take_while(|folder| folder.starts_with(top));
        let mut settings = vec![store.join("config"), git::own_store(top).join("index")];
        settings.extend(outer.map(|folder| folder.join(".gitignore")).chain(self.top.ignores.exclude_files()));
        let branches = ["refs/heads", "refs/remotes"].iter().flat_map(|refs| folders_under(&store.join(refs)));
        let tags = folders_under(&store.join("refs/tags")).chain([store.join("packed-refs")]);
        // Events name real paths, and a further worktree names its store by way of `..`.
        let real = |path: PathBuf| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        let settings = settings.into_iter().filter_map(real).collect();
        GitFiles { settings, branches: branches.filter_map(real).collect(), tags: tags.filter_map(real).collect() }
    }

    /// Whether a change to what lies at `path`, in one of the listed folders, could change the site.
    pub fn depends_on(&self, path: &FilePath, is_folder: bool) -> bool {
        let Some((_, folder)) = self.folder_at(path.folder()) else { return true };
        if path.name() == ".git" {
            return self.lists(path) != self.root.join(path.as_str()).exists();
        }
        let is_ignored = folder.ignores.hides(&self.root.join(path.as_str()), is_folder);
        let is_named = self.allowed.names(path.as_str()) || self.allowed.may_name_under(path.as_str());
        !is_ignored || self.is_input(path) || is_named
    }

    /// Whether the content of the file at `path` has been asked for.
    pub(crate) fn is_input(&self, path: &FilePath) -> bool {
        self.entry(path).is_some_and(|entry| entry.is_input.load(Ordering::Relaxed))
    }

    /// Whether anything was at `path` when its folder was listed.
    pub(crate) fn lists(&self, path: &FilePath) -> bool {
        self.entry(path).is_some()
    }

    /// Whether the tree is still true after a change at `path`: a file is there as before, or nothing is.
    pub(crate) fn is_as_listed(&self, path: &FilePath) -> bool {
        let is_of_tree = path.name() == ".gitignore" || self.scripts.has_read(path);
        let found = fs::symlink_metadata(self.root.join(path.as_str())).ok();
        match (self.entry(path), found) {
            (Some(Entry { kind: EntryKind::File, .. }), Some(found)) => found.is_file() && !is_of_tree,
            (None, None) => self.folder_at(path.folder()).is_some(),
            _ => false,
        }
    }

    fn entry(&self, path: &FilePath) -> Option<&Entry> {
        self.folder_at(path.folder())?.1.entry(path.name())
    }
}

fn folders_under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let found = walkdir::WalkDir::new(folder).into_iter().filter_map(Result::ok);
    found.filter(|entry| entry.file_type().is_dir()).map(walkdir::DirEntry::into_path)
}
