//! An output folder. Portolan changes and deletes only what it wrote there.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use anyhow::{Context, Result, bail, ensure};
use portolan_model::source::{join_path, parent_folder};
use rayon::prelude::*;

use super::record::{RECORD, Record};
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

/// An output folder that this process has to itself.
pub(super) struct Folder {
    path: PathBuf,
    record: Mutex<Record>,
    /// The files of earlier builds that are there. They were found by listing, so none leads outside.
    pub(super) ours: BTreeSet<String>,
    /// The user's files that are tolerated.
    theirs: BTreeSet<String>,
}

impl Folder {
    /// Refuses, with nothing touched, a folder that holds `project` or anyone else's files.
    pub(super) fn open(path: &Path, project: &Path) -> Result<Self> {
        ensure!(!path.canonicalize().is_ok_and(|path| project.starts_with(path)), "it holds the project itself");
        if !fs::symlink_metadata(path.join(RECORD)).is_ok_and(|record| record.is_file()) {
            let files = if path.exists() { list(path, "")? } else { Vec::new() };
            // Another build may have started meanwhile, and then its record says whose these are.
            if !files.iter().any(|(file, is_plain)| file == RECORD && *is_plain) {
                refuse_foreign(files.iter().map(|(file, _)| file))?;
            }
            fs::create_dir_all(path)?;
        }
        let record = Record::open(path)?;
        let (mut ours, mut theirs) = (BTreeSet::new(), BTreeSet::new());
        for (file, is_plain) in list(path, "")?.into_iter().filter(|(file, _)| file != RECORD) {
            if is_plain && record.paths.contains(&file) {
                ours.insert(file)
            } else {
                theirs.insert(file)
            };
        }
        refuse_foreign(theirs.iter())?;
        Ok(Self { path: path.to_owned(), record: Mutex::new(record), ours, theirs })
    }

    pub(super) fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.ours.contains(path).then(|| fs::read(self.path.join(path)).ok())?
    }

    /// Notes `paths` as ours. That must come before they are written.
    pub(super) fn announce(&self, paths: &[String]) -> Result<()> {
        let paths: Vec<_> = paths.iter().filter(|path| !self.is_theirs(path)).cloned().collect();
        Ok(self.record.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).add(&paths)?)
    }

    fn is_theirs(&self, path: &str) -> bool {
        self.theirs.contains(path) || self.theirs.contains(path.split('/').next().unwrap_or_default())
    }

    /// Writes a file unless it is as it should be. Says whether it wrote.
    pub(super) fn write(&self, path: &str, content: &Content<'_>) -> Result<bool> {
        let target = self.path.join(path);
        let write = || {
            if self.ours.contains(path) {
                if holds(&target, content)? {
                    return Ok(false);
                }
                fs::remove_file(&target)?;
            }
            let mut file = match File::create_new(&target) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    fs::create_dir_all(self.path.join(parent_folder(path)))?;
                    File::create_new(&target)?
                }
                file => file?,
            };
            match content {
                Content::Made(bytes) => file.write_all(bytes)?,
                Content::Copy(source) => _ = io::copy(&mut File::open(source)?, &mut file)?,
            }
            io::Result::Ok(true)
        };
        if self.is_theirs(path) { Ok(false) } else { write().with_context(|| format!("cannot write `{path}`")) }
    }

    /// Like [`Folder::write`], for a file that no later build could make again if this one were cut short.
    pub(super) fn replace(&self, path: &str, bytes: Vec<u8>) -> Result<()> {
        if self.read(path).is_none_or(|old| old != bytes) {
            let draft = format!("{path}.new");
            self.announce(&[path.to_owned(), draft.clone()])?;
            self.write(&draft, &Content::Made(bytes.into()))?;
            fs::rename(self.path.join(draft), self.path.join(path))?;
        }
        Ok(())
    }

    /// Removes our files that are `stale`, and the folders that this leaves empty. Gives their number.
    pub(super) fn remove(&mut self, is_stale: impl Fn(&str) -> bool) -> Result<usize> {
        let stale: Vec<_> = self.ours.extract_if(.., |path| is_stale(path)).collect();
        for path in &stale {
            fs::remove_file(self.path.join(path)).with_context(|| format!("cannot remove `{path}`"))?;
            let mut folders = std::iter::successors(Some(parent_folder(path)), |folder| Some(parent_folder(folder)));
            let _ = folders.any(|folder| folder.is_empty() || fs::remove_dir(self.path.join(folder)).is_err());
        }
        Ok(stale.len())
    }

    /// Drops from the record what is `stale`, and lets other builds in.
    pub(super) fn close(self, is_stale: impl Fn(&str) -> bool) -> Result<()> {
        let record = self.record.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
        Ok(record.finish(|path| !is_stale(path))?)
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
    let is_tolerated = |file: &str| {
        KEPT.contains(&file.split('/').next().unwrap_or_default())
            || LITTER.contains(&portolan_model::source::last_part(file))
    };
    match files.filter(|file| !is_tolerated(file)).min() {
        Some(file) => bail!(
            "it holds files that Portolan did not write, such as `{file}`; move them, or choose another folder with `--out`"
        ),
        None => Ok(()),
    }
}

/// Everything under `folder` but folders, each with whether it is a plain file. It follows no link and skips `.git`.
fn list(root: &Path, folder: &str) -> io::Result<Vec<(String, bool)>> {
    let entries = fs::read_dir(root.join(folder))?.collect::<io::Result<Vec<_>>>()?;
    let lists = entries.par_iter().map(|entry| {
        let (path, kind) = (join_path(folder, &entry.file_name().to_string_lossy()), entry.file_type()?);
        if kind.is_dir() && entry.file_name() != ".git" { list(root, &path) } else { Ok(vec![(path, kind.is_file())]) }
    });
    Ok(lists.collect::<io::Result<Vec<_>>>()?.concat())
}
