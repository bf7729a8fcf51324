//! Ingests the chosen files in parallel and merges them in order. A preview keeps what it has read.

use std::sync::Mutex;

use portolan_ingest::markdown::Dialect;
use portolan_model::{
    Corpus, FilePath, Report,
    config::Role,
    corpus::{Files, Presence, Project},
    guide::Guide,
    prose::{Node, Target},
};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Progress,
    choose::choose,
    discover::{Decision, Rule, after_reading},
    disk::{Disk, Stamp},
    examples, history,
    ingest::{Ingested, Ingester},
    packages::{self, PackageCache},
    schemas, theme,
};

/// What earlier runs have read. An entry counts only while every path that it looked at is as it was.
#[derive(Default)]
pub struct Cache {
    /// What, apart from files, decides how a file is read.
    settings: Option<(Project, Dialect)>,
    entries: FxHashMap<(FilePath, Role), Entry>,
    packages: PackageCache,
    examples: examples::Cache,
    pub(crate) theme: theme::Cache,
    has_read_anew: bool,
    history: history::Cache,
}

struct Entry {
    ingested: Ingested,
    /// A copy that the next run may use up, so that it need not wait for one.
    spare: Mutex<Option<Ingested>>,
    states: Vec<(FilePath, State)>,
}

type State = (Presence, Option<Stamp>);

fn state(disk: &Disk, file: &FilePath) -> State {
    (disk.probe(file), disk.stamp(file))
}

impl Cache {
    /// Forgets what depends on `changed`. Two quick saves can leave a file's size and time the same.
    pub fn forget(&mut self, changed: &[FilePath]) {
        let changed: FxHashSet<_> = changed.iter().collect();
        self.entries.retain(|_, entry| !entry.states.iter().any(|(file, _)| changed.contains(file)));
    }

    /// Does now what the next run would otherwise start with.
    pub fn prepare(&mut self) {
        self.entries.par_iter_mut().for_each(|(_, entry)| {
            if let Ok(spare @ None) = entry.spare.get_mut() {
                *spare = Some(entry.ingested.clone());
            }
        });
    }

    /// Whether the latest run had to read any source.
    pub fn has_read_anew(&self) -> bool {
        self.has_read_anew
    }

    fn keep_only_for(&mut self, ingester: &Ingester<'_>, decisions: &[Decision]) {
        self.has_read_anew = false;
        if self
            .settings
            .as_ref()
            .is_none_or(|(project, dialect)| (project, dialect) != (ingester.project, ingester.dialect))
        {
            let settings = Some((ingester.project.clone(), ingester.dialect.clone()));
            *self = Self { settings, theme: self.theme.take(), ..Self::default() };
        }
        self.entries.retain(|(file, _), _| decisions.binary_search_by(|decision| decision.file.cmp(file)).is_ok());
    }

    fn ingest(&mut self, ingester: &Ingester<'_>, sources: &[&Decision]) -> Vec<Ingested> {
        let disk = ingester.disk;
        let read = |source: &&Decision| {
            let key = (source.file.clone(), source.role);
            let is_current = |entry: &&Entry| entry.states.iter().all(|(file, was)| state(disk, file) == *was);
            if let Some(entry) = self.entries.get(&key).filter(is_current) {
                let spare = entry.spare.lock().ok().and_then(|mut spare| spare.take());
                return (spare.unwrap_or_else(|| entry.ingested.clone()), None);
            }
            let own = (source.file.clone(), state(disk, &source.file));
            let ingested = ingester.ingest(source);
            let states = ingested.looked_at.iter().map(|file| (file.clone(), state(disk, file))).chain([own]).collect();
            (ingested.clone(), Some((key, Entry { ingested, spare: Mutex::default(), states })))
        };
        let (ingested, fresh): (Vec<_>, Vec<_>) = sources.par_iter().with_max_len(1).map(read).unzip();
        self.has_read_anew |= fresh.iter().any(Option::is_some);
        self.entries.extend(fresh.into_iter().flatten());
        ingested
    }
}

/// Reads what `decisions` take, and corrects those that the content proves wrong. Gives what is to be published.
pub(crate) fn gather(
    ingester: &Ingester<'_>,
    decisions: &mut [Decision],
    mut cache: Option<&mut Cache>,
    progress: &dyn Progress,
    report: &mut Report,
) -> Corpus {
    let Ingester { disk, project, .. } = ingester;
    if let Some(cache) = &mut cache {
        cache.keep_only_for(ingester, decisions);
    }
    let mut corpus = read_files(ingester, decisions, cache.as_deref_mut(), progress, report);
    choose(&mut corpus, project, decisions, report);
    examples::read(&mut corpus, cache.as_deref_mut().map(|cache| &mut cache.examples), report);
    let mut unused = Cache::default();
    let cache = cache.unwrap_or(&mut unused);
    packages::read(&mut corpus, project, &mut cache.packages, report);
    corpus.history = history::read(disk, project, &cache.history, report);
    corpus
}

fn read_files(
    ingester: &Ingester<'_>,
    decisions: &mut [Decision],
    mut cache: Option<&mut Cache>,
    progress: &dyn Progress,
    report: &mut Report,
) -> Corpus {
    let (mut corpus, mut crd_texts) = (Corpus::default(), Vec::new());
    let mut round: Vec<usize> = (0..decisions.len()).filter(|index| decisions[*index].rule.takes).collect();
    progress.begin("ingest", round.len());
    while !round.is_empty() {
        let sources: Vec<_> = round.iter().map(|index| &decisions[*index]).collect();
        let all = match &mut cache {
            Some(cache) => cache.ingest(ingester, &sources),
            None => sources
                .par_iter()
                .with_max_len(1)
                .map(|source| ingester.ingest(source))
                .inspect(|_| progress.advance())
                .collect(),
        };
        let known_guides = corpus.guides.len();
        for (index, ingested) in std::mem::take(&mut round).into_iter().zip(all) {
            decisions[index].rule = ingested.left_out.unwrap_or(decisions[index].rule);
            corpus.merge(ingested.corpus);
            crd_texts.extend(ingested.crd_texts);
            report.merge(ingested.report);
        }
        if ingester.project.layout.mounts.is_empty() {
            round = take_linked(&corpus.guides[known_guides..], decisions);
        }
    }
    for (kinds, findings) in schemas::parse_distinct(&crd_texts, &ingester.project.config.tags) {
        corpus.merge(kinds.clone());
        report.merge(findings.clone());
    }
    corpus
}

/// In a project with no folder of guides, takes the Markdown that `guides` link to. Gives those decisions' indexes.
fn take_linked(guides: &[Guide], decisions: &mut [Decision]) -> Vec<usize> {
    let mut taken = Vec::new();
    for guide in guides {
        guide.prose.visit(&mut |node| {
            let Node::Link(link) = node else { return };
            let Target::Path(url) = &link.target else { return };
            let path = percent_encoding::percent_decode_str(url.split(['#', '?']).next().unwrap_or_default())
                .decode_utf8_lossy();
            let folder = if path.starts_with('/') { "" } else { link.span.file.folder() };
            let files = [path.to_string(), format!("{path}/README.md")].map(|path| FilePath::join(folder, &path));
            for file in files.into_iter().flatten() {
                let index = decisions.binary_search_by(|decision| decision.file.cmp(&file));
                if let Some(index) = index.ok().filter(|index| decisions[*index].rule == Rule::OUTSIDE_GUIDES) {
                    decisions[index].rule = after_reading::REACHED;
                    taken.push(index);
                }
            }
        });
    }
    taken.sort_unstable();
    taken
}
