//! Runs the pipeline again when the project changes, and hands the server each new state.

use std::{
    collections::BTreeSet,
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use anyhow::Result;
use portolan_model::FilePath;
use portolan_site::{Analysis, Cache, SourceTree};
use tokio::sync::watch::{Receiver, Sender};

use crate::{
    Event, Settings,
    state::State,
    watch::{Changes, Watcher},
};

/// Browsers are told once nothing has changed for this long, so that none reloads in the middle of a save.
const REST: Duration = Duration::from_millis(25);

pub(crate) struct Rebuilder<'a> {
    settings: &'a Settings,
    tell: &'a (dyn Fn(Event<'_>) + Sync),
    cache: Cache,
    watcher: Option<Watcher>,
    states: Sender<State>,
    /// The view of the project that the latest run had.
    tree: Arc<SourceTree>,
    /// The files that the latest run read or publishes.
    inputs: BTreeSet<FilePath>,
    /// Whether the site that is served is older than the latest run.
    has_errors: bool,
}

impl<'a> Rebuilder<'a> {
    pub(crate) fn start(
        settings: &'a Settings,
        tell: &'a (dyn Fn(Event<'_>) + Sync),
    ) -> Result<(Self, Receiver<State>)> {
        let start = Instant::now();
        let mut cache = Cache::default();
        let analysis = rayon::scope(|_| portolan_site::analyse(&settings.options, Some(&mut cache), &()))?;
        // Counting from the clock makes a page from an earlier run of the server reload.
        let site_version = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64);
        let (states, receiver) =
            tokio::sync::watch::channel(State { site_version, announced: site_version, ..State::default() });
        let watcher = settings.watch.map(Watcher::new).transpose()?;
        let tree = analysis.tree.clone();
        let mut rebuilder =
            Self { settings, tell, cache, watcher, states, tree, inputs: BTreeSet::new(), has_errors: true };
        rebuilder.publish(analysis, &Changes::everything(), start);
        rebuilder.watch_new_folders()?;
        Ok((rebuilder, receiver))
    }

    /// Returns at once if changes are not watched for, and else only if watching fails.
    pub(crate) fn follow_changes(&mut self) -> Result<()> {
        let mut is_unannounced = false;
        while let Some(watcher) = &mut self.watcher {
            match watcher.changes(&self.tree, is_unannounced.then_some(REST))? {
                Some(changes) => {
                    is_unannounced |= self.rebuild(&changes);
                    is_unannounced |= self.watch_new_folders()?;
                }
                None => {
                    self.states.send_modify(|state| state.announced += 1);
                    is_unannounced = false;
                    (self.tell)(Event::Rested);
                }
            }
        }
        Ok(())
    }

    /// A folder may change between being listed and being watched, so the project is read again after that.
    fn watch_new_folders(&mut self) -> Result<bool> {
        let mut has_changed = false;
        while self.watcher.as_mut().map_or(Ok(false), |watcher| watcher.watch(self.tree.listed_folders()))? {
            has_changed |= self.rebuild(&Changes::default());
        }
        Ok(has_changed)
    }

    /// Says whether the site or its findings may have changed.
    fn rebuild(&mut self, changes: &Changes) -> bool {
        let start = Instant::now();
        self.states.send_modify(|state| state.begun += 1);
        self.cache.forget(&changes.paths);
        match rayon::scope(|_| portolan_site::analyse(&self.settings.options, Some(&mut self.cache), &())) {
            Ok(analysis) => self.publish(analysis, changes, start),
            Err(error) => {
                (self.tell)(Event::Failed(&error));
                self.states.send_modify(|state| state.ended = state.begun);
                false
            }
        }
    }

    fn publish(&mut self, mut analysis: Analysis, changes: &Changes, start: Instant) -> bool {
        let inputs = analysis.inputs();
        // Trying the templates on every page is slow, and an edit to a guide can spoil only the pages that show it.
        let mut touched = changes.paths.iter().chain(inputs.symmetric_difference(&self.inputs));
        let may_spoil_any = self.has_errors
            || changes.is_unknown
            || touched.any(|file| file.has_extension(&["html"]) || file.stem() == "portolan");
        rayon::scope(|_| analysis.try_templates((!may_spoil_any).then_some(&changes.paths)));
        let mut state = self.states.borrow().clone();
        let has_changed = changes.is_unknown
            || inputs != self.inputs
            || changes.paths.iter().any(|file| inputs.contains(file))
            || self.cache.has_read_anew()
            || *state.findings != analysis.report.diagnostics;
        (self.inputs, self.tree, self.has_errors) = (inputs, analysis.tree.clone(), analysis.report.has_errors());
        if has_changed {
            (self.tell)(Event::Analysed(&analysis, start.elapsed()));
        }
        state.findings = analysis.report.diagnostics.into();
        if let Some(publication) = analysis.publication.filter(|_| !self.has_errors) {
            state.site = Some(Arc::new(publication));
            state.site_version += u64::from(has_changed);
        }
        self.states.send_replace(State { ended: state.begun, ..state });
        has_changed
    }
}
