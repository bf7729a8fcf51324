//! What a preview keeps from one run to the next.

use std::sync::Arc;

use portolan_ingest::markdown::Dialect;
use portolan_model::{
    FilePath,
    config::Role,
    corpus::{Files, Presence, Project},
};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    discover::Decision,
    examples, history,
    ingest::{Ingester, Parsed},
    packages::PackageCache,
    theme,
    tree::{SourceTree, Stamp},
};

/// What earlier runs have read. An entry counts only while every path that it looked at is as it was.
#[derive(Default)]
pub struct Cache {
    /// What, apart from files, decides how a file is read.
    settings: Option<(Project, Dialect)>,
    entries: FxHashMap<(FilePath, Role), Entry>,
    pub(crate) packages: PackageCache,
    pub(crate) examples: examples::Cache,
    pub(crate) theme: theme::Cache,
    pub(crate) history: history::Cache,
    pub(crate) link: portolan_link::Memo,
    has_read_anew: bool,
}

struct Entry {
    parsed: Arc<Parsed>,
    states: Vec<(FilePath, State)>,
}

type State = (Presence, Option<Stamp>);

fn state(tree: &SourceTree, file: &FilePath) -> State {
    (tree.probe(file), tree.stamp(file))
}

impl Cache {
    /// Forgets what depends on `changed`. Two quick saves can leave a file's size and time the same.
    pub fn forget(&mut self, changed: &[FilePath]) {
        let changed: FxHashSet<_> = changed.iter().collect();
        self.entries.retain(|_, entry| !entry.states.iter().any(|(file, _)| changed.contains(file)));
    }

    /// Whether the latest run had to read any source.
    pub fn has_read_anew(&self) -> bool {
        self.has_read_anew
    }

    pub(crate) fn keep_only_for(&mut self, ingester: &Ingester<'_>, decisions: &[Decision]) {
        self.has_read_anew = false;
        let is_other =
            |(project, dialect): &(Project, Dialect)| (project, dialect) != (ingester.project, ingester.dialect);
        if self.settings.as_ref().is_none_or(is_other) {
            let settings = Some((ingester.project.clone(), ingester.dialect.clone()));
            *self = Self { settings, theme: self.theme.take(), ..Self::default() };
        }
        self.entries.retain(|(file, _), _| decisions.binary_search_by(|decision| decision.file.cmp(file)).is_ok());
    }

    pub(crate) fn ingest(&mut self, ingester: &Ingester<'_>, sources: &[&Decision]) -> Vec<Arc<Parsed>> {
        let tree = ingester.tree;
        let read = |source: &&Decision| {
            let key = (source.file.clone(), source.role);
            let is_current = |entry: &&Entry| entry.states.iter().all(|(file, was)| state(tree, file) == *was);
            if let Some(entry) = self.entries.get(&key).filter(is_current) {
                return (entry.parsed.clone(), None);
            }
            let own = (source.file.clone(), state(tree, &source.file));
            let parsed = Arc::new(ingester.ingest(source));
            let states = parsed.looked_at.iter().map(|file| (file.clone(), state(tree, file))).chain([own]).collect();
            (parsed.clone(), Some((key, Entry { parsed, states })))
        };
        let (parsed, fresh): (Vec<_>, Vec<_>) = sources.par_iter().with_max_len(1).map(read).unzip();
        self.has_read_anew |= fresh.iter().any(Option::is_some);
        self.entries.extend(fresh.into_iter().flatten());
        parsed
    }
}
