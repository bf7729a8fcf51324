//! Decides from what was parsed whether a thing is published, imported or left out, and why.
//!
//! It changes nothing that was parsed. A file's findings are passed on only if the file is selected.

mod charts;
mod constraint;
mod foreign_types;
mod go;
mod navigation;
mod ownership;
mod pages;
mod proto;
mod schemas;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use portolan_model::{
    Corpus, Diagnostic, FilePath, Report,
    config::Role,
    corpus::{Files, Presence, Project},
    withholding::Moment,
};
use rustc_hash::FxHashMap;

use self::{foreign_types::ForeignTypes, ownership::Evidence, pages::Withheld};
pub(crate) use self::{navigation::without_withheld, pages::next_date};
use crate::{
    discover::{
        Decision, Fate, Rule,
        exclusions::Exclusions,
        reasons::{import, leave},
    },
    ingest::{Parsed, says_draft},
    tree::SourceTree,
};

/// A file that discovery has decided on, and what it holds if it was read.
pub(crate) struct Candidate {
    pub(crate) decision: Decision,
    pub(crate) parsed: Option<Arc<Parsed>>,
}

/// What a site is made of.
pub(crate) struct Selection {
    /// The last word on each candidate, in the order of their paths.
    pub(crate) decisions: Vec<Decision>,
    /// What is published, and beside it what is imported.
    pub(crate) corpus: Corpus,
    /// What reading each selected file found.
    pub(crate) flaws: BTreeMap<FilePath, Report>,
    /// The findings about the selected schemas.
    pub(crate) report: Report,
    /// Those of them that cost a whole CRD or file of schemas.
    pub(crate) lost_schemas: Vec<Diagnostic>,
    pub(crate) withheld: Withheld,
}

/// The names of API groups.
#[derive(Clone, Debug, Default)]
pub struct Groups {
    /// Those that have pages.
    pub published: BTreeSet<String>,
    /// Those that have none, and check examples.
    pub imported: BTreeSet<String>,
}

impl Groups {
    pub(crate) fn of(corpus: &Corpus) -> Self {
        let published: BTreeSet<_> = corpus.kinds.iter().map(|kind| kind.group.clone()).collect();
        let imported = corpus.sample_kinds.iter().map(|kind| &kind.group).filter(|group| !published.contains(*group));
        Self { imported: imported.cloned().collect(), published }
    }
}

/// Selects among `candidates`, which are in the order of their paths. `now` decides which pages are due.
pub(crate) fn select(project: &Project, candidates: Vec<Candidate>, now: Moment) -> Selection {
    let first_rule = |it: &Candidate| it.parsed.as_ref().and_then(|parsed| parsed.left_out).unwrap_or(it.decision.rule);
    let mut rules: Vec<_> = candidates.iter().map(first_rule).collect();
    let withheld = pages::withhold(project, &candidates, now, &mut rules);
    let code = code_of(&candidates);
    for (file, rule) in unpublished_code(&code, project) {
        if let Ok(index) = candidates.binary_search_by(|candidate| candidate.decision.file.cmp(&file)) {
            rules[index] = rule;
        }
    }
    charts::choose(&candidates, &mut rules);
    let evidence = Evidence::of(&code);
    let api = schemas::choose(project, &evidence, &ForeignTypes::of(&code), &candidates, &mut rules);

    let go_constants = evidence.builds_on_kubernetes().then(|| ownership::constants(&code));
    let mut corpus = Corpus { go_constants, named: code.named, go_modules: code.go_modules, ..api.corpus };
    let (mut flaws, mut decisions) = (BTreeMap::new(), Vec::with_capacity(candidates.len()));
    for (Candidate { decision, parsed }, rule) in candidates.into_iter().zip(rules) {
        // A file that is named like a changelog may have turned out to be a page.
        let is_page = rule.fate == Fate::Published && parsed.as_ref().is_some_and(|it| !it.corpus.guides.is_empty());
        let role = if is_page { Role::Guide } else { decision.role };
        if let Some(parsed) = parsed {
            collect(&parsed, &decision, rule.fate, &mut corpus, &mut flaws);
        }
        decisions.push(Decision { role, rule, ..decision });
    }
    Selection { decisions, corpus, flaws, report: api.report, lost_schemas: api.lost, withheld }
}

/// The Go and proto among `candidates`, and the files that the configuration names.
fn code_of(candidates: &[Candidate]) -> Corpus {
    let mut code = Corpus::default();
    for Candidate { decision, parsed } in candidates {
        code.named.extend((decision.rule == Rule::NAMED).then(|| decision.file.clone()));
        let Some(parsed) = parsed else { continue };
        code.go_modules.extend_from_slice(&parsed.corpus.go_modules);
        code.go_files.extend_from_slice(&parsed.corpus.go_files);
        code.proto_files.extend_from_slice(&parsed.corpus.proto_files);
    }
    code
}

/// The Go and proto files of `code` that are not published, each with its rule.
pub fn unpublished_code(code: &Corpus, project: &Project) -> Vec<(FilePath, Rule)> {
    let go = go::choose(code, project).into_iter().map(|(file, reason)| (file, leave(reason)));
    go.chain(proto::choose(code, project).into_iter().map(|(file, reason)| (file, import(reason)))).collect()
}

/// Adds what a file gives the site, apart from its schemas.
fn collect(
    parsed: &Parsed,
    decision: &Decision,
    fate: Fate,
    corpus: &mut Corpus,
    flaws: &mut BTreeMap<FilePath, Report>,
) {
    let is_selected = fate == Fate::Published || decision.is_named && fate != Fate::Withheld;
    if is_selected && !parsed.report.diagnostics.is_empty() {
        flaws.insert(decision.file.clone(), parsed.report.clone());
    }
    corpus.example_files.extend_from_slice(&parsed.corpus.example_files);
    match fate {
        Fate::Published => {
            let own = &parsed.corpus;
            corpus.guides.extend_from_slice(&own.guides);
            corpus.changelogs.extend_from_slice(&own.changelogs);
            corpus.charts.extend_from_slice(&own.charts);
            corpus.go_files.extend_from_slice(&own.go_files);
            corpus.proto_files.extend_from_slice(&own.proto_files);
        }
        Fate::Imported => corpus.proto_imports.extend_from_slice(&parsed.corpus.proto_files),
        Fate::LeftOut | Fate::Withheld => {}
    }
}

/// The project's files as the linker sees them: what is withheld cannot be copied.
pub(crate) struct PublicFiles {
    pub(crate) tree: Arc<SourceTree>,
    pub(crate) exclusions: Arc<Exclusions>,
    pub(crate) withheld: Withheld,
    /// The files under `sources`, which overrule the exclusions.
    pub(crate) named: BTreeSet<FilePath>,
    /// Whether each Markdown file that was asked for is a draft. One file may have thousands of links to it.
    pub(crate) drafts: Mutex<FxHashMap<FilePath, bool>>,
}

impl PublicFiles {
    fn is_withheld(&self, file: &FilePath) -> bool {
        let is_excluded = || self.exclusions.cover(file) || self.exclusions.cover_target(file, &self.tree);
        self.withheld.covers(file) || is_excluded() && !self.named.contains(file)
    }

    /// Markdown that is no guide has not been read, and a link could copy it.
    fn is_draft(&self, file: &FilePath) -> bool {
        file.is_markdown() && *self.drafts().entry(file.clone()).or_insert_with(|| says_draft(&self.tree, file))
    }

    /// Whether `file`, which has changed, is as much of a draft as the links to it were told.
    pub(crate) fn is_as_probed(&self, file: &FilePath) -> bool {
        self.drafts().get(file).is_none_or(|was_draft| *was_draft == says_draft(&self.tree, file))
    }

    fn drafts(&self) -> MutexGuard<'_, FxHashMap<FilePath, bool>> {
        self.drafts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for PublicFiles {
    fn probe(&self, path: &FilePath) -> Presence {
        match self.tree.probe(path) {
            Presence::File if self.is_withheld(path) || self.is_draft(path) => Presence::Withheld,
            presence => presence,
        }
    }

    fn under(&self, folder: &str) -> Vec<FilePath> {
        self.tree.under(folder).into_iter().filter(|file| !self.is_withheld(file)).collect()
    }

    fn target_of(&self, path: &FilePath) -> Option<FilePath> {
        self.tree.target_of(path)
    }

    fn script_naming(&self, path: &str) -> Option<FilePath> {
        self.tree.script_naming(path)
    }
}
