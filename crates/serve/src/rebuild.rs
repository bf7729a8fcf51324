//! Has the project read again when it changes, and hands the server each new state.

use std::{
    collections::BTreeSet,
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use anyhow::Result;
use portolan_model::FilePath;
use portolan_site::{Analysis, Options, Preview, Publication, SourceTree, Update};
use tokio::sync::watch::{Receiver, Sender};

use crate::{
    Event, Settings,
    state::State,
    watch::{Changes, Reach, Watcher},
};

/// Browsers are told once nothing has changed for this long, so that none reloads in the middle of a save.
const REST: Duration = Duration::from_millis(25);

pub(crate) struct Rebuilder<'a> {
    tell: &'a (dyn Fn(Event<'_>) + Sync),
    preview: Preview,
    watcher: Option<Watcher>,
    states: Sender<State>,
    /// The view of the project that the latest run had.
    tree: Arc<SourceTree>,
    /// The files that the latest run read or publishes.
    inputs: BTreeSet<FilePath>,
    /// Whether the site that is served is older than the latest run.
    has_errors: bool,
    /// How long it took to serve the latest edit, if its findings are still to be gathered.
    unreported: Option<Duration>,
    /// The site before the latest edit. Freeing it can wait until the new one has been served.
    retired: Option<Arc<Publication>>,
}

impl<'a> Rebuilder<'a> {
    pub(crate) fn start(settings: &Settings, tell: &'a (dyn Fn(Event<'_>) + Sync)) -> Result<(Self, Receiver<State>)> {
        let start = Instant::now();
        // The current folder stays the old one when the project's is replaced.
        let root = std::path::absolute(&settings.options.root)?;
        let watcher = settings.watch.map(|watch| Watcher::new(watch, &root)).transpose()?;
        let mut preview = Preview::new(Options { root, ..settings.options.clone() });
        let analysis = rayon::scope(|_| preview.survey(&[]))?;
        // Counting from the clock makes a page from an earlier run of the server reload.
        let site_version = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64);
        let (states, receiver) =
            tokio::sync::watch::channel(State { site_version, announced: site_version, ..State::default() });
        let (tree, inputs) = (analysis.tree.clone(), BTreeSet::new());
        let mut rebuilder =
            Self { tell, preview, watcher, states, tree, inputs, has_errors: true, unreported: None, retired: None };
        rebuilder.publish(analysis, &Changes { reach: Reach::Unknown, ..Changes::default() }, start);
        rebuilder.watch_new_folders()?;
        Ok((rebuilder, receiver))
    }

    /// Returns at once if changes are not watched for, and else only if watching fails.
    pub(crate) fn follow_changes(&mut self) -> Result<()> {
        let mut is_unannounced = false;
        while let Some(watcher) = &mut self.watcher {
            let hold_requests = || self.states.send_modify(|state| state.begun += 1);
            match watcher.changes(&self.tree, is_unannounced.then_some(REST), hold_requests)? {
                Some(changes) => is_unannounced |= self.rebuild(&changes)?,
                None => {
                    self.states.send_modify(|state| state.announced += 1);
                    is_unannounced = self.report()?;
                    self.retired = None;
                    (self.tell)(Event::Rested);
                }
            }
        }
        Ok(())
    }

    /// Says whether the site or its findings may have changed.
    fn rebuild(&mut self, changes: &Changes) -> Result<bool> {
        let start = Instant::now();
        let update = rayon::scope(|_| match changes.reach {
            Reach::Paths if !self.has_errors => self.preview.update(&changes.paths),
            _ => self.preview.survey(&changes.paths).map(|analysis| Update::Analysed(Box::new(analysis))),
        });
        let has_changed = match update {
            Ok(Update::Nothing) => false,
            Ok(Update::Ready(publication)) => {
                self.unreported = Some(start.elapsed());
                self.show(Some(publication), true);
                true
            }
            Ok(Update::Analysed(analysis)) => self.publish(*analysis, changes, start) | self.watch_new_folders()?,
            Err(error) => {
                (self.tell)(Event::Failed(&error));
                false
            }
        };
        self.show(None, false);
        Ok(has_changed)
    }

    /// Gathers the findings of the edits that are served already. Says whether browsers should look again.
    fn report(&mut self) -> Result<bool> {
        let Some(time) = self.unreported.take() else { return Ok(false) };
        let Some(mut analysis) = rayon::scope(|_| self.preview.analysis()) else { return Ok(false) };
        rayon::scope(|_| analysis.check_components());
        self.inputs = analysis.inputs();
        (self.tell)(Event::Analysed(&analysis, time));
        Ok(self.show_findings(&analysis) | self.watch_new_folders()?)
    }

    /// A folder may change between being listed and being watched, so the project is read again after that.
    fn watch_new_folders(&mut self) -> Result<bool> {
        let has_new = self.watcher.as_mut().map_or(Ok(false), |watcher| watcher.watch(&self.tree))?;
        Ok(has_new && self.rebuild(&Changes { reach: Reach::Tree, ..Changes::default() })?)
    }

    /// Serves the site of `analysis` unless it has errors. Says whether it or its findings may have changed.
    fn publish(&mut self, mut analysis: Analysis, changes: &Changes, start: Instant) -> bool {
        rayon::scope(|_| analysis.try_output());
        let inputs = analysis.inputs();
        let shown = self.states.borrow().site.clone();
        let is_alike = shown.zip(analysis.publication.as_ref()).is_some_and(|(old, new)| old.has_settings_of(new));
        let has_changed = self.show_findings(&analysis) | self.unreported.take().is_some()
            || changes.reach == Reach::Unknown
            || !is_alike
            || inputs != self.inputs
            || changes.paths.iter().any(|file| inputs.contains(file))
            || self.preview.has_read_anew();
        (self.inputs, self.tree, self.has_errors) = (inputs, analysis.tree.clone(), analysis.report.has_errors());
        if has_changed {
            (self.tell)(Event::Analysed(&analysis, start.elapsed()));
        }
        self.show(analysis.publication.filter(|_| !self.has_errors), has_changed);
        has_changed
    }

    /// Says whether they differ from the last.
    fn show_findings(&self, analysis: &Analysis) -> bool {
        let differ = *self.states.borrow().findings != analysis.report.diagnostics;
        let (findings, settings) = (analysis.report.diagnostics.as_slice().into(), analysis.settings.as_slice().into());
        self.states.send_modify(|state| (state.findings, state.settings) = (findings, settings));
        differ
    }

    /// Lets the waiting requests go on, to `site` if there is one.
    fn show(&mut self, site: Option<Publication>, has_changed: bool) {
        let mut state = self.states.borrow().clone();
        state.site_version += u64::from(has_changed && site.is_some());
        let old = site.and_then(|site| state.site.replace(Arc::new(site)));
        self.states.send_replace(State { ended: state.begun, ..state });
        self.retired = old.or(self.retired.take());
    }
}
