//! What a preview keeps from one run to the next, and a build from one version to the next.

use std::sync::Arc;

use portolan_ingest::markdown::Dialect;
use portolan_model::{
    FilePath,
    config::{Config, Role},
    corpus::{Files, Presence, Project},
    guide::Layout,
};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    discover::Decision,
    history,
    ingest::{Ingester, Parsed},
    packages::PackageCache,
    theme,
    tree::{SourceTree, Stamp},
};

/// What earlier runs have read. Each counts only while every path that it looked at is as it was.
#[derive(Default)]
pub struct Cache {
    /// What, apart from files, decides how a file is read.
    settings: Option<(Project, Dialect)>,
    kept: FxHashMap<(FilePath, Role), Kept>,
    pub(crate) packages: PackageCache,
    pub(crate) theme: theme::LastTheme,
    pub(crate) history: history::HistoryCache,
    pub(crate) link: portolan_link::Memo,
    has_read_anew: bool,
}

struct Kept {
    source: Decision,
    parsed: Arc<Parsed>,
    states: Vec<(FilePath, State)>,
}

impl Kept {
    /// Whether one of the paths that were looked at is among `changed`, or is a link to one of them.
    fn depends_on(&self, changed: &FxHashSet<&FilePath>) -> bool {
        let is_link = |stamp: &Stamp| matches!(stamp, Stamp::OnDisk(real, ..) if changed.contains(real));
        self.states.iter().any(|(file, (_, stamp, _))| changed.contains(file) || stamp.as_ref().is_some_and(is_link))
    }
}

/// A source before and after a change.
pub(crate) struct Revision {
    pub(crate) file: FilePath,
    pub(crate) old: Arc<Parsed>,
    pub(crate) new: Arc<Parsed>,
}

/// What is at a path, its stamp if that is a file, and the files in it if that is a folder.
type State = (Presence, Option<Stamp>, Vec<FilePath>);

fn state(tree: &SourceTree, file: &FilePath) -> State {
    let presence = tree.probe(file);
    (presence, tree.stamp(file), if presence == Presence::Folder { tree.under(file.as_str()) } else { Vec::new() })
}

/// `project` without what tells its versions apart and decides nothing about how a file is read.
fn for_reading(project: &Project) -> Project {
    let (history, versions, redirects) = Default::default();
    let config = Config { nav: None, branch: None, history, versions, redirects, ..project.config.clone() };
    let (nav, categories, redirects) = Default::default();
    let layout = Layout { nav, categories, redirects, old_url: None, ..project.layout.clone() };
    Project { config, layout, all: project.all, ..Project::default() }
}

impl Cache {
    /// The cache of a preview.
    pub(crate) fn for_edits() -> Self {
        Self { link: portolan_link::Memo::for_edits(), ..Self::default() }
    }

    /// Forgets what depends on `changed`, and gives it. Two quick saves can leave a file's size and time the same.
    pub(crate) fn forget(&mut self, changed: &[FilePath]) -> Vec<(Decision, Arc<Parsed>)> {
        // A source that has listed a folder, as a chart does, depends on a new file in it too.
        let folders: Vec<_> = changed.iter().flat_map(FilePath::ancestors).map(FilePath::new).collect();
        let changed: FxHashSet<_> = changed.iter().chain(&folders).collect();
        let stale = self.kept.extract_if(|_, known| known.depends_on(&changed));
        stale.map(|(_, known)| (known.source, known.parsed)).collect()
    }

    /// Reads the sources that depend on `changed` again.
    pub(crate) fn read_again(&mut self, ingester: &Ingester<'_>, changed: &[FilePath]) -> Vec<Revision> {
        let stale = self.forget(changed);
        let fresh = self.ingest(ingester, &stale.iter().map(|(source, _)| source).collect::<Vec<_>>());
        stale.into_iter().zip(fresh).map(|((source, old), new)| Revision { file: source.file, old, new }).collect()
    }

    /// Whether the latest run had to read any source.
    pub(crate) fn has_read_anew(&self) -> bool {
        self.has_read_anew
    }

    pub(crate) fn keep_only_for(&mut self, ingester: &Ingester<'_>, decisions: &[Decision]) {
        self.has_read_anew = false;
        let Ingester { project, dialect, .. } = *ingester;
        if self.settings.as_ref().is_none_or(|(was, old_dialect)| (was, old_dialect) != (project, dialect)) {
            let Self { settings, kept, packages, theme, history, link, .. } = std::mem::take(self);
            (self.theme, self.link) = (theme, link);
            if settings.is_some_and(|(was, old)| old == *dialect && for_reading(&was) == for_reading(project)) {
                (self.kept, self.packages, self.history) = (kept, packages, history);
            }
            self.settings = Some((project.clone(), dialect.clone()));
        }
        self.kept.retain(|(file, _), _| decisions.binary_search_by(|decision| decision.file.cmp(file)).is_ok());
    }

    pub(crate) fn ingest(&mut self, ingester: &Ingester<'_>, sources: &[&Decision]) -> Vec<Arc<Parsed>> {
        let tree = ingester.tree;
        let read = |source: &&Decision| {
            let key = (source.file.clone(), source.role);
            let is_current = |known: &&Kept| known.states.iter().all(|(file, was)| state(tree, file) == *was);
            if let Some(known) = self.kept.get(&key).filter(is_current) {
                return (known.parsed.clone(), None);
            }
            let own = (source.file.clone(), state(tree, &source.file));
            let parsed = Arc::new(ingester.ingest(source));
            let states = parsed.looked_at.iter().map(|file| (file.clone(), state(tree, file))).chain([own]).collect();
            (parsed.clone(), Some((key, Kept { source: (*source).clone(), parsed, states })))
        };
        let (parsed, fresh): (Vec<_>, Vec<_>) = sources.par_iter().with_max_len(1).map(read).unzip();
        self.has_read_anew |= fresh.iter().any(Option::is_some);
        self.kept.extend(fresh.into_iter().flatten());
        parsed
    }
}
