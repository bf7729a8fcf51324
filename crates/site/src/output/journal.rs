//! Changes an output folder all at once or not at all.
//!
//! A build first writes its new files into a folder of work, which changes nothing that is published. It then saves a
//! plan there and carries it out, by removing and renaming alone. Whoever opens the folder next finishes a plan that was
//! cut short, and discards work that has none.

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use portolan_model::FilePath;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::record::Record;

/// The name of the folder of work in an output folder.
pub(super) const WORK: &str = ".portolan-work";
/// The names of the plan while it is written, while what is stale is removed, and while what is new is moved in.
const UNSAVED: &str = "unsaved.json";
const REMOVING: &str = "removing.json";
const MOVING: &str = "moving.json";

#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    /// The files, links and whole folders that go.
    pub(super) removed: Vec<String>,
    /// What the record holds afterwards.
    pub(super) owned: BTreeSet<String>,
}

/// Where the new files of the output folder `root` wait.
pub(super) fn waiting_room(root: &Path) -> PathBuf {
    root.join(WORK).join("new")
}

/// Saves `plan` and carries it out.
pub(super) fn commit(root: &Path, plan: Plan, record: &mut Record) -> Result<()> {
    let work = root.join(WORK);
    fs::create_dir_all(&work)?;
    fs::write(work.join(UNSAVED), serde_json::to_vec(&plan)?)?;
    fs::rename(work.join(UNSAVED), work.join(REMOVING))?;
    carry_out(root, plan, record)
}

/// Whether a plan is saved that has yet to be finished.
pub(super) fn is_pending(root: &Path) -> bool {
    [REMOVING, MOVING].iter().any(|name| root.join(WORK).join(name).exists())
}

/// Finishes or discards what a build left.
pub(super) fn settle(root: &Path, record: &mut Record) -> Result<()> {
    let work = root.join(WORK);
    let saved = [REMOVING, MOVING].iter().find_map(|name| fs::read(work.join(name)).ok());
    let Some(saved) = saved.filter(|_| is_real_folder(&work)) else { return Ok(remove(&work)?) };
    let mut plan: Plan = serde_json::from_slice(&saved).with_context(|| format!("its `{WORK}` is damaged"))?;
    // The folder may come from a branch that anyone can write to.
    plan.removed.retain(|path| stays_inside(root, path));
    carry_out(root, plan, record)
}

/// Each step can be repeated, but no removal after the first move.
fn carry_out(root: &Path, plan: Plan, record: &mut Record) -> Result<()> {
    let work = root.join(WORK);
    if work.join(REMOVING).exists() {
        for path in &plan.removed {
            remove(&root.join(path)).with_context(|| format!("cannot remove `{path}`"))?;
            let file = FilePath::new(path);
            let _ = file.ancestors().any(|folder| folder.is_empty() || fs::remove_dir(root.join(folder)).is_err());
        }
        fs::rename(work.join(REMOVING), work.join(MOVING))?;
    }
    if is_real_folder(&waiting_room(root)) {
        move_into(&waiting_room(root), root)?;
    }
    record.replace(plan.owned)?;
    Ok(remove(&work)?)
}

/// Moves what is in the folder `from` into the folder `to`. A link that is in the way is replaced, and not followed.
fn move_into(from: &Path, to: &Path) -> Result<()> {
    let entries = fs::read_dir(from)?.collect::<io::Result<Vec<_>>>()?;
    entries.par_iter().filter(|entry| !entry.file_name().eq_ignore_ascii_case(".git")).try_for_each(|entry| {
        let (source, target) = (entry.path(), to.join(entry.file_name()));
        if entry.file_type()?.is_dir() && is_real_folder(&target) {
            return move_into(&source, &target);
        }
        // Some file systems flush a file to the disk when it is renamed over another.
        let moved = remove(&target).and_then(|()| fs::rename(&source, &target));
        moved.with_context(|| format!("cannot write `{}`", target.display()))
    })
}

/// Removes whatever is at `path`. Of a link, that is the link alone.
fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_file() => fs::remove_file(path),
        Ok(_) => fs::remove_dir_all(path),
        Err(_) => Ok(()),
    }
}

pub(super) fn is_real_folder(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|found| found.is_dir())
}

/// Whether the way from `root` to `path` passes no link, and leads neither out nor into `.git`.
fn stays_inside(root: &Path, path: &str) -> bool {
    let is_plain = |name: &str| {
        !["", ".", "..", ".git"].iter().any(|special| name.eq_ignore_ascii_case(special)) && !name.contains(['\\', ':'])
    };
    let is_unlinked = |folder: &str| folder.is_empty() || is_real_folder(&root.join(folder));
    path.split('/').all(is_plain) && FilePath::new(path).ancestors().all(is_unlinked)
}
