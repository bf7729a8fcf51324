//! Notices changes in the folders that the last run listed and in those of git, and in no others.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use notify::{
    Config, ErrorKind, EventKind, EventKindMask, PathOp, PollWatcher, RecommendedWatcher, Watcher as _,
    event::ModifyKind,
};
use portolan_model::FilePath;
use portolan_site::{GitFiles, SourceTree};
use same_file::Handle;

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
    pub(crate) reach: Reach,
}

/// What else than its paths a change may have touched.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    /// Nothing.
    #[default]
    Paths,
    /// Something that reading the project again will show.
    Tree,
    /// Anything.
    Unknown,
}

impl Changes {
    fn is_empty(&self) -> bool {
        self.paths.is_empty() && self.reach == Reach::Paths
    }
}

pub(crate) struct Watcher {
    backend: Box<dyn notify::Watcher>,
    events: Receiver<notify::Result<notify::Event>>,
    folders: BTreeSet<PathBuf>,
    git: GitFiles,
    root: PathBuf,
    /// The folder that was last seen at `root`.
    root_folder: Option<Handle>,
}

impl Watcher {
    pub(crate) fn new(watch: Watch, root: &Path) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        // The default mask reports reads too, and a rebuild reads.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_poll_interval(POLL_INTERVAL);
        let backend: Box<dyn notify::Watcher> = match watch {
            Watch::Events => Box::new(RecommendedWatcher::new(sender, config).map_err(out_of_watches)?),
            Watch::Poll => Box::new(PollWatcher::new(sender, config)?),
        };
        let (folders, git) = Default::default();
        Ok(Self { backend, events, folders, git, root: root.to_owned(), root_folder: Handle::from_path(root).ok() })
    }

    /// Watches the folders that `tree` depends on, and no others. Says whether any is new.
    pub(crate) fn watch(&mut self, tree: &SourceTree) -> Result<bool> {
        self.git = tree.git_files();
        let GitFiles { settings, branches, tags } = &self.git;
        // Git replaces its files, so it is their folders that are watched.
        let of_git = settings.iter().chain(branches).chain(tags);
        let of_git = of_git.filter_map(|path| if path.is_dir() { Some(&**path) } else { path.parent() });
        let folders: BTreeSet<_> = tree.listed_folders().into_iter().chain(of_git.map(Path::to_owned)).collect();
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

    /// Waits for changes that matter to `tree`, and calls `begin` at the first. Gives `None` if `patience` runs out.
    pub(crate) fn changes(
        &mut self,
        tree: &SourceTree,
        patience: Option<Duration>,
        begin: impl FnOnce(),
    ) -> Result<Option<Changes>> {
        let mut changes = Changes::default();
        let start = Instant::now();
        while changes.is_empty() {
            match self.events.recv_timeout(patience.map_or(POLL_INTERVAL, |it| it.saturating_sub(start.elapsed()))) {
                Ok(event) => self.note(event, tree, &mut changes)?,
                Err(RecvTimeoutError::Disconnected) => bail!("the watcher has stopped"),
                Err(RecvTimeoutError::Timeout) if patience.is_some() => return Ok(None),
                Err(RecvTimeoutError::Timeout) => self.look_at_root(&mut changes),
            }
        }
        begin();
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
            changes.reach = Reach::Unknown;
            self.forget(|_| true);
        }
        for path in &event.paths {
            // A watch follows its folder away, so a new folder of the same name needs one of its own.
            if matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)))
                && self.folders.contains(path)
            {
                self.forget(|folder| folder.starts_with(path));
                changes.reach = Reach::Unknown;
            }
            let file =
                path.strip_prefix(tree.root()).ok().and_then(|inside| FilePath::join("", &inside.to_string_lossy()));
            let matters = |file: &FilePath| !is_editors_own(path) && tree.depends_on(file, path.is_dir());
            changes
                .paths
                .extend(file.filter(|file| !file.folder().split('/').any(|name| name == ".git")).filter(matters));
            changes.reach = changes.reach.max(self.reach_in_git(path));
        }
        Ok(())
    }

    fn reach_in_git(&self, path: &Path) -> Reach {
        let is_lock = path.extension().is_some_and(|extension| extension == "lock");
        let is_among =
            |known: &[PathBuf]| !is_lock && known.iter().any(|it| it == path || Some(&**it) == path.parent());
        if is_among(&self.git.tags) {
            Reach::Unknown
        } else if is_among(&self.git.branches) || is_among(&self.git.settings) {
            Reach::Tree
        } else {
            Reach::Paths
        }
    }

    /// No event tells that another folder has taken the place of the project's, or of one around it.
    fn look_at_root(&mut self, changes: &mut Changes) {
        let folder = Handle::from_path(&self.root).ok();
        if folder != self.root_folder {
            self.root_folder = folder;
            self.forget(|_| true);
            changes.reach = Reach::Unknown;
        }
    }

    fn forget(&mut self, is_stale: impl Fn(&PathBuf) -> bool) {
        for folder in self.folders.extract_if(.., is_stale) {
            let _ = self.backend.unwatch(&folder);
        }
    }
}

/// The swap, lock and backup files of vim, Emacs and JetBrains' editors.
fn is_editors_own(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_of_emacs = name.starts_with(".#") || name.starts_with('#') && name.ends_with('#');
    (is_of_emacs || name == "4913" || ["~", ".swp", ".swx", "___"].iter().any(|end| name.ends_with(end)))
        && !path.is_dir()
}

fn out_of_watches(cause: notify::Error) -> anyhow::Error {
    anyhow::Error::new(cause).context(
        "cannot watch the project; use `--poll`, or on Linux raise `fs.inotify.max_user_watches` and \
         `fs.inotify.max_user_instances` with sysctl",
    )
}
