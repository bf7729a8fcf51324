//! Notices changes in the folders that the last run listed, and in no others.

use std::{
    collections::BTreeSet,
    path::PathBuf,
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use notify::{
    Config, ErrorKind, EventKind, EventKindMask, PathOp, PollWatcher, RecommendedWatcher, Watcher as _,
    event::ModifyKind,
};
use portolan_model::FilePath;
use portolan_site::SourceTree;

/// The events of one save come closer together than this.
const QUIET: Duration = Duration::from_millis(1);
/// A steady stream of changes does not hold a rebuild back for longer.
const LONGEST_WAIT: Duration = Duration::from_millis(250);
const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// How to notice changes.
#[derive(Clone, Copy, Debug)]
pub enum Watch {
    /// By the system's events.
    Events,
    /// By looking, where a mount sends no events.
    Poll,
}

#[derive(Default)]
pub(crate) struct Changes {
    pub(crate) paths: Vec<FilePath>,
    /// Whether anything else may have changed too.
    pub(crate) is_unknown: bool,
}

impl Changes {
    pub(crate) fn everything() -> Self {
        Self { paths: Vec::new(), is_unknown: true }
    }
}

pub(crate) struct Watcher {
    backend: Box<dyn notify::Watcher>,
    events: Receiver<notify::Result<notify::Event>>,
    folders: BTreeSet<PathBuf>,
}

impl Watcher {
    pub(crate) fn new(watch: Watch) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        // The default mask reports reads too, and a rebuild reads.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_poll_interval(POLL_INTERVAL);
        let backend: Box<dyn notify::Watcher> = match watch {
            Watch::Events => Box::new(RecommendedWatcher::new(sender, config).map_err(out_of_watches)?),
            Watch::Poll => Box::new(PollWatcher::new(sender, config)?),
        };
        Ok(Self { backend, events, folders: BTreeSet::new() })
    }

    /// Watches `folders` and no others. Says whether any is new.
    pub(crate) fn watch(&mut self, folders: Vec<PathBuf>) -> Result<bool> {
        let folders: BTreeSet<_> = folders.into_iter().collect();
        let mut steps: Vec<_> = self.folders.difference(&folders).map(PathOp::unwatch).collect();
        steps.extend(folders.difference(&self.folders).map(PathOp::watch_non_recursive));
        let has_new = !folders.is_subset(&self.folders);
        self.folders = folders;
        while !steps.is_empty() {
            let Err(failure) = self.backend.update_paths(steps) else { break };
            if matches!(failure.source.kind, ErrorKind::MaxFilesWatch) {
                return Err(out_of_watches(failure.source));
            }
            // The folder is gone already, and its parent's event will say so.
            steps = failure.remaining;
        }
        Ok(has_new)
    }

    /// Waits for changes that matter to `disk`. Gives `None` if `patience` runs out first.
    pub(crate) fn changes(&mut self, tree: &SourceTree, patience: Option<Duration>) -> Result<Option<Changes>> {
        let mut changes = Changes::default();
        let start = Instant::now();
        while changes.paths.is_empty() && !changes.is_unknown {
            let event =
                match patience.map(|patience| self.events.recv_timeout(patience.saturating_sub(start.elapsed()))) {
                    Some(Ok(event)) => event,
                    Some(Err(_)) => return Ok(None),
                    None => self.events.recv()?,
                };
            self.note(event, tree, &mut changes)?;
        }
        let first = Instant::now();
        while let Some(event) = (first.elapsed() < LONGEST_WAIT).then(|| self.events.recv_timeout(QUIET).ok()).flatten()
        {
            self.note(event, tree, &mut changes)?;
        }
        Ok(Some(changes))
    }

    fn note(&mut self, event: notify::Result<notify::Event>, tree: &SourceTree, changes: &mut Changes) -> Result<()> {
        let event = match event {
            Ok(event) => event,
            Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => bail!(out_of_watches(error)),
            Err(_) => return Ok(()),
        };
        if event.need_rescan() {
            changes.is_unknown = true;
            self.forget(|_| true);
        }
        for path in &event.paths {
            // A watch follows its folder away, so a new folder of the same name needs one of its own.
            if matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)))
                && self.folders.contains(path)
            {
                self.forget(|folder| folder.starts_with(path));
                changes.is_unknown = true;
            }
            let file =
                path.strip_prefix(tree.root()).ok().and_then(|inside| FilePath::join("", &inside.to_string_lossy()));
            changes
                .paths
                .extend(file.filter(|file| !is_editors_own(file.name()) && tree.depends_on(file, path.is_dir())));
        }
        Ok(())
    }

    fn forget(&mut self, is_stale: impl Fn(&PathBuf) -> bool) {
        for folder in self.folders.extract_if(.., is_stale) {
            let _ = self.backend.unwatch(&folder);
        }
    }
}

/// The swap, lock and backup files of vim, Emacs and JetBrains' editors.
fn is_editors_own(name: &str) -> bool {
    name == "4913" || name.starts_with(".#") || ["~", "#", ".swp", ".swx", "___"].iter().any(|end| name.ends_with(end))
}

fn out_of_watches(cause: notify::Error) -> anyhow::Error {
    anyhow::Error::new(cause).context(
        "cannot watch the project; use `--poll`, or on Linux raise `fs.inotify.max_user_watches` and \
         `fs.inotify.max_user_instances` with sysctl",
    )
}
