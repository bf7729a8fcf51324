//! Reads the API of a file, a folder or a commit, choosing among the files as discovery does.

use std::{io, path::Path, sync::Arc};

use portolan_model::{
    Code, Corpus, Diagnostic, FilePath, Report, Span,
    config::{Config, Role},
    corpus::{Files, Presence},
    schema::{Snapshot, State},
};
use rayon::prelude::*;

use super::git;
use crate::{
    discover::{is_in_tooling_folder, is_skipped_folder},
    disk::{self, Disk},
    patterns::Patterns,
    schemas::{self, CrdText},
};

/// An API as one source has it.
#[derive(Clone, Debug)]
pub struct Reading {
    /// What could be read.
    pub snapshot: Arc<Snapshot>,
    /// The CRDs and files that could not. A comparison would take them for added or removed.
    pub failures: Vec<Diagnostic>,
}

impl Reading {
    /// Whether there is no sign of an API.
    pub fn holds_nothing(&self) -> bool {
        let Snapshot { kinds, definitions, .. } = &*self.snapshot;
        kinds.is_empty() && definitions.iter().all(|file| file.is_empty()) && self.failures.is_empty()
    }
}

/// Decides which files under a folder count, and as what.
pub(super) struct Reader<'a> {
    config: &'a Config,
    /// The folder or file to read. If one is given, it is read whole, and else as the configuration says.
    within: FilePath,
    left_out: Patterns,
    named: [(Role, Patterns); 3],
}

/// What one file gave.
type Part = (Corpus, Vec<Arc<CrdText>>, Report);

impl<'a> Reader<'a> {
    pub(super) fn new(config: &'a Config, within: FilePath) -> Self {
        let sources = &config.sources;
        let named = [(Role::Schema, &sources.schemas), (Role::OpenApi, &sources.openapi), (Role::Crd, &sources.crds)];
        let left_out = Patterns::new(config.exclude.iter().map(String::as_str).chain(config.history_folders()));
        Self { config, within, left_out, named: named.map(|(role, list)| (role, Patterns::of(list))) }
    }

    /// The role of `file`, unless it is left out, and whether it is only a test's or a sample's.
    fn role(&self, file: &FilePath) -> Option<(Role, bool)> {
        let named = self.named.iter().find(|(_, patterns)| patterns.covers(file));
        if *file == self.within
            || named.is_some_and(|(_, patterns)| patterns.names(file.as_str()))
                && file.below(self.within.as_str()).is_some()
        {
            return Some((named.map_or(Role::Crd, |(role, _)| *role), false));
        }
        let below = FilePath::new(file.below(self.within.as_str())?);
        let is_project = self.within.as_str().is_empty();
        if !file.has_extension(&["yaml", "yml", "json"]) || is_project && self.left_out.covers(file) {
            return None;
        }
        let is_passed_over = below.as_str().split('/').any(|name| is_skipped_folder(name) || name.starts_with('_'));
        match named {
            Some((role, _)) => Some((*role, false)),
            None if is_passed_over || is_project && self.config.discover == Some(false) => None,
            None => Some((Role::Crd, is_in_tooling_folder(&below))),
        }
    }

    pub(super) fn files_on(&self, disk: &Disk) -> Vec<FilePath> {
        if disk.probe(&self.within) == Presence::File {
            return vec![self.within.clone()];
        }
        let found = disk.walk(self.within.as_str(), is_skipped_folder).into_iter().filter(|found| !found.is_linked);
        found.map(|found| found.file).filter(|file| self.role(file).is_some()).collect()
    }

    pub(super) fn read_disk(&self, disk: &Disk, version: &str) -> Reading {
        let parts = self.files_on(disk).into_par_iter().filter_map(|file| self.part(&file, disk.read_source(&file)));
        self.finish(parts.collect(), version, State::Part)
    }

    pub(super) fn read_file(&self, path: &Path, version: &str) -> Reading {
        let part = self.part(&self.within, disk::read_text(&self.within, Ok(path.to_owned())));
        self.finish(part.into_iter().collect(), version, State::Part)
    }

    pub(super) fn read_commit(&self, folder: &Path, commit: &str, version: &str) -> io::Result<Reading> {
        let mut blobs = git::list(folder, commit)?;
        blobs.retain(|blob| self.role(&blob.file).is_some() && !blob.is_past_limit());
        let mut parts = Vec::new();
        git::read(folder, &blobs, |blob, bytes| {
            parts.extend(self.part(&blob.file, disk::decode(&blob.file, &bytes, true)))
        })?;
        Ok(self.finish(parts, version, if self.within.as_str().is_empty() { State::Whole } else { State::Part }))
    }

    fn part(&self, file: &FilePath, text: Result<String, disk::Unusable>) -> Option<(bool, Part)> {
        let (role, is_sample) = self.role(file)?;
        let (mut corpus, mut waiting, mut report) = Part::default();
        match text {
            Ok(text) => corpus = schemas::read(file, role, &text, &self.config.tags, &mut waiting, &mut report),
            Err(unusable) if *file == self.within || schemas::holds_schema(&unusable.sample) => {
                report.push(*unusable.problem)
            }
            Err(_) => {}
        }
        (!corpus.definitions.is_empty() || !waiting.is_empty() || !report.diagnostics.is_empty())
            .then_some((is_sample, (corpus, waiting, report)))
    }

    /// What tests and samples define counts only if nothing else defines a Kind.
    fn finish(&self, parts: Vec<(bool, Part)>, version: &str, state: State) -> Reading {
        let (samples, own): (Vec<_>, Vec<_>) = parts.into_iter().partition(|(is_sample, _)| *is_sample);
        let reading = self.merge(own, version, state);
        if reading.holds_nothing() { self.merge(samples, version, state) } else { reading }
    }

    fn merge(&self, parts: Vec<(bool, Part)>, version: &str, state: State) -> Reading {
        let (mut all, mut failures) = (Corpus::default(), Vec::new());
        let mut add = |corpus: &Corpus, report: &Report| {
            let mut corpus = corpus.clone();
            if corpus.kinds.is_empty() && corpus.definitions.is_empty() {
                failures.extend_from_slice(&report.diagnostics);
            } else {
                corpus.template_problems.clear();
            }
            all.merge(corpus);
        };
        let waiting: Vec<_> = parts.iter().flat_map(|(_, (_, waiting, _))| waiting).cloned().collect();
        parts.iter().for_each(|(_, (corpus, _, report))| add(corpus, report));
        schemas::parse_distinct(&waiting, &self.config.tags)
            .into_iter()
            .for_each(|(corpus, report)| add(corpus, report));
        failures.extend(portolan_schema::catalog::unmended(&all.template_problems, &all.kinds));
        let snapshot = Snapshot { version: version.to_owned(), state, kinds: all.kinds, definitions: all.definitions };
        Reading { snapshot: Arc::new(snapshot), failures }
    }
}

/// A finding about the entry of `history` at `span`.
pub(super) fn bad_history(span: &Span, message: String) -> Diagnostic {
    Diagnostic::new(Code::BadHistory, span.clone(), message)
}
