//! An output folder: whose each file in it is, and what it is to hold after this build.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Write},
    ops::Bound,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result, bail, ensure};
use portolan_link::OWN_FOLDER;
use portolan_model::{
    FilePath,
    source::{join_path, last_part, parent_folder},
};
use rayon::prelude::*;

use super::{
    journal::{self, Plan},
    record::{RECORD, Record},
};
use crate::Content;

/// What git and hosts keep at the top of a published folder. It is left alone.
const KEPT: [&str; 12] = [
    ".git",
    ".gitattributes",
    ".github",
    ".gitignore",
    ".gitkeep",
    ".htaccess",
    ".keep",
    ".nojekyll",
    ".well-known",
    "CNAME",
    "_headers",
    "_redirects",
];
/// What file browsers leave in any folder.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

/// An output folder that this process has to itself. Nothing that is published changes before [`Folder::commit`].
pub(super) struct Folder {
    path: PathBuf,
    existed: bool,
    record: Record,
    /// The files of earlier builds that are there. They were found by listing, so none leads outside.
    ours: BTreeSet<String>,
    /// Anyone else's files and links, and their folders that were not looked into.
    theirs: BTreeSet<String>,
    /// What another tool put at the top, and this build replaces.
    replaced: Vec<String>,
    coming: Mutex<Coming>,
}

/// Our files after this build.
#[derive(Default)]
struct Coming {
    all: BTreeSet<String>,
    /// Those that are new or different.
    waiting: BTreeSet<String>,
}

impl Folder {
    /// Refuses, with nothing touched, a folder that holds `project`, or anyone else's files unless it `is_shared`.
    pub(super) fn open(path: &Path, project: &Path, is_shared: &dyn Fn() -> bool) -> Result<Self> {
        ensure!(!path.canonicalize().is_ok_and(|path| project.starts_with(path)), "it holds the project itself");
        let existed = path.exists();
        let record = fs::symlink_metadata(path.join(RECORD));
        ensure!(!record.as_ref().is_ok_and(|record| !record.is_file()), "its `{RECORD}` is no plain file");
        if existed && record.is_err() && !is_shared() {
            let files = list(path, "", &|_| true);
            // Another build may have started meanwhile, and then its record says whose these are.
            if !path.join(RECORD).exists() {
                refuse_foreign(files?.iter().map(|(file, _)| file))?;
            }
        }
        let record = Record::open(path)?;
        let (ours, theirs, replaced, coming) = Default::default();
        let mut folder = Self { path: path.to_owned(), existed, record, ours, theirs, replaced, coming };
        journal::settle(path, &mut folder.record)?;

        let (is_shared, recorded) = (is_shared(), &folder.record.paths);
        let files = list(path, "", &|top| !is_shared || under(recorded, top).next().is_some())?;
        for (file, is_plain) in files.into_iter().filter(|(file, _)| file != RECORD) {
            let owner = if is_plain && recorded.contains(&file) { &mut folder.ours } else { &mut folder.theirs };
            owner.insert(file);
        }
        refuse_foreign(folder.theirs.iter().filter(|_| !is_shared))?;
        Ok(folder)
    }

    fn coming(&self) -> MutexGuard<'_, Coming> {
        self.coming.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where `path` is published.
    pub(super) fn location(&self, path: &str) -> PathBuf {
        self.path.join(path)
    }

    /// Where the file that is to be ours at `path` can be read.
    pub(super) fn source(&self, path: &str) -> Option<PathBuf> {
        let coming = self.coming();
        let root = if coming.waiting.contains(path) { journal::waiting_room(&self.path) } else { self.path.clone() };
        coming.all.contains(path).then(|| root.join(path))
    }

    /// Whether anything is at `name` at the top.
    pub(super) fn has(&self, name: &str) -> bool {
        self.location(name).symlink_metadata().is_ok()
    }

    /// Whether the folder `name` at the top holds a site that Portolan built.
    pub(super) fn has_own_site(&self, name: &str) -> bool {
        under(&self.ours, &join_path(name, OWN_FOLDER)).next().is_some()
    }

    /// Readies `name` at the top for a site. Another tool's site there gives way only if it `is_replaceable`.
    pub(super) fn claim(&mut self, name: &str, is_replaceable: bool) -> Result<()> {
        let foreign: Vec<_> = self.theirs.get(name).into_iter().chain(under(&self.theirs, name)).cloned().collect();
        if foreign.is_empty() || !is_replaceable || self.has_own_site(name) {
            return refuse_foreign(foreign.iter());
        }
        for files in [&mut self.ours, &mut self.theirs] {
            files.retain(|path| path.split('/').next() != Some(name));
        }
        self.replaced.push(name.to_owned());
        Ok(())
    }

    /// Lets this build rewrite a file that other tools write too.
    pub(super) fn adopt(&mut self, path: &str) {
        self.ours.extend(self.theirs.take(path));
    }

    /// Leaves our files under `folder` as they are.
    pub(super) fn keep(&self, folder: &str) {
        self.coming().all.extend(under(&self.ours, folder).cloned());
    }

    /// Whether a file at `path` would displace something of someone else's.
    fn is_theirs(&self, path: &str) -> bool {
        let is_on_the_way = || FilePath::new(path).ancestors().any(|folder| self.theirs.contains(folder));
        let is_inside = || under(&self.theirs, path).any(|file| !LITTER.contains(&last_part(file)));
        !self.theirs.is_empty() && (self.theirs.contains(path) || is_on_the_way() || is_inside())
    }

    /// Has the folder hold `content` at `path`. The file is written only if it is not as it should be.
    pub(super) fn put(&self, path: &str, content: &Content<'_>) -> Result<()> {
        if self.is_theirs(path) {
            return Ok(());
        }
        if !self.ours.contains(path) || !holds(&self.location(path), content).unwrap_or(false) {
            create(&journal::waiting_room(&self.path), path, content)
                .with_context(|| format!("cannot write `{path}`"))?;
            self.coming().waiting.insert(path.to_owned());
        }
        self.coming().all.insert(path.to_owned());
        Ok(())
    }

    /// Has the folder `to` hold a copy of what the folder `from` is to hold.
    pub(super) fn mirror(&self, from: &str, to: &str) -> Result<()> {
        let mut files: Vec<_> = under(&self.coming().all, from).cloned().collect();
        if files.is_empty() {
            ensure!(journal::is_real_folder(&self.location(from)), "`{from}` is no folder that `{to}` could copy");
            let listed = list(&self.path, from, &|_| true)?.into_iter();
            files.extend(listed.filter_map(|(file, is_plain)| is_plain.then_some(file)));
        }
        files.par_iter().try_for_each(|file| {
            let source = self.source(file).unwrap_or_else(|| self.location(file));
            self.put(&format!("{to}{}", &file[from.len()..]), &Content::Copy(source))
        })
    }

    /// How many files of ours the folder is to hold.
    pub(super) fn file_count(&self) -> usize {
        self.coming().all.len()
    }

    /// Moves the new files in, and removes those of ours that were neither put nor kept. Gives both numbers.
    pub(super) fn commit(mut self) -> Result<(usize, usize)> {
        let Coming { all, waiting } = std::mem::take(&mut *self.coming());
        let removed: Vec<_> = self.ours.difference(&all).chain(&self.replaced).cloned().collect();
        let counts = (waiting.len(), removed.len());
        if counts != (0, 0) || all != self.record.paths {
            journal::commit(&self.path, Plan { removed, owned: all }, &mut self.record)?;
        } else {
            self.record.replace(all)?;
        }
        Ok(counts)
    }
}

impl Drop for Folder {
    /// Leaves no trace of a build that gave up. What cannot be removed now, the next build removes.
    fn drop(&mut self) {
        if !journal::is_pending(&self.path) {
            let _ = journal::settle(&self.path, &mut self.record);
            let _ = self.record.withdraw();
            let _ = (!self.existed).then(|| fs::remove_dir(&self.path));
        }
    }
}

/// Those of `paths` that lie in `folder`.
fn under<'a>(paths: &'a BTreeSet<String>, folder: &str) -> impl Iterator<Item = &'a String> + use<'a> {
    let start = format!("{folder}/");
    let later = paths.range::<str, _>((Bound::Included(start.as_str()), Bound::Unbounded));
    later.take_while(move |path| path.starts_with(&start))
}

fn create(root: &Path, path: &str, content: &Content<'_>) -> io::Result<()> {
    let target = root.join(path);
    // A page is mostly the first file of its folder.
    let attempt = if last_part(path) == "index.html" { None } else { File::create_new(&target).ok() };
    let mut file = match attempt {
        Some(file) => file,
        None => fs::create_dir_all(root.join(parent_folder(path))).and_then(|()| File::create_new(&target))?,
    };
    match content {
        Content::Made(bytes) => file.write_all(bytes),
        Content::Copy(source) => io::copy(&mut File::open(source)?, &mut file).map(drop),
    }
}

fn holds(file: &Path, content: &Content<'_>) -> io::Result<bool> {
    Ok(match content {
        Content::Made(bytes) => fs::read(file)? == **bytes,
        Content::Copy(source) => {
            fs::metadata(file)?.len() == fs::metadata(source)?.len() && fs::read(file)? == fs::read(source)?
        }
    })
}

fn refuse_foreign<'a>(files: impl Iterator<Item = &'a String>) -> Result<()> {
    let is_tolerated =
        |file: &str| KEPT.contains(&file.split('/').next().unwrap_or_default()) || LITTER.contains(&last_part(file));
    match files.filter(|file| !is_tolerated(file)).min() {
        Some(file) => bail!(
            "it holds files that Portolan did not write, such as `{file}`; move them, or choose another folder with `--out`"
        ),
        None => Ok(()),
    }
}

/// Everything under `folder`, each with whether it is a plain file. It follows no link.
///
/// The only folders that it names are `.git` and those at the top that it never `enters`.
fn list(root: &Path, folder: &str, enters: &(dyn Fn(&str) -> bool + Sync)) -> io::Result<Vec<(String, bool)>> {
    let entries = fs::read_dir(root.join(folder))?.collect::<io::Result<Vec<_>>>()?;
    let lists = entries.par_iter().map(|entry| {
        let (path, kind) = (join_path(folder, &entry.file_name().to_string_lossy()), entry.file_type()?);
        let is_entered = kind.is_dir() && entry.file_name() != ".git" && (!folder.is_empty() || enters(&path));
        if is_entered { list(root, &path, enters) } else { Ok(vec![(path, kind.is_file())]) }
    });
    Ok(lists.collect::<io::Result<Vec<_>>>()?.concat())
}
