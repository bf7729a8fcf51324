//! Reads the API of a project, a folder or a file, through the same discovery and selection as a build.

use std::{io, sync::Arc};

use portolan_model::{
    Diagnostic, FilePath, Report,
    config::{Config, ConfigFile, Role, Sources},
    corpus::{Files, Presence, Project},
    schema::{Snapshot, State},
};
use rayon::prelude::*;

use crate::{
    discover::{self, Decision, Rule},
    ingest::{parse_code, parse_in},
    patterns::Patterns,
    select::{Candidate, select},
    settings,
    tree::{SourceTree, Unusable},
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
        let Snapshot { kinds, definitions, charts, .. } = &*self.snapshot;
        kinds.is_empty()
            && charts.is_empty()
            && definitions.iter().all(|file| file.is_empty())
            && self.failures.is_empty()
    }
}

/// The API of a commit, or of what it has at `within`.
pub(super) fn of_commit(tree: SourceTree, within: &FilePath, config: &Config, version: &str) -> io::Result<Reading> {
    match within.as_str() {
        "" => Ok(of_project(tree, config.clone(), version, State::Whole)),
        _ => of_part(&tree, within, config, version),
    }
}

/// The API in one file or folder of `tree`. A folder is read as a project of its own, so its own name means nothing.
pub(super) fn of_part(tree: &SourceTree, within: &FilePath, config: &Config, version: &str) -> io::Result<Reading> {
    match tree.probe(within) {
        Presence::Absent => return Ok(finish(&Project::default(), Vec::new(), version, State::Part)),
        Presence::Folder => {}
        _ => return Ok(of_file(within, tree.read_source(within), config, version)),
    }
    let inside = |list: &[String]| {
        let paths = list.iter().filter_map(|pattern| FilePath::join("", pattern));
        let rebased = |path: FilePath| match path.below(within.as_str()) {
            None if path == *within || within.below(path.as_str()).is_some() => Some(".".to_owned()),
            None => path.as_str().starts_with("**").then(|| path.to_string()),
            Some(below) => Some(below.to_owned()),
        };
        paths.filter_map(rebased).collect()
    };
    let Sources { crds, openapi, schemas, charts, .. } = &config.sources;
    let sources = Sources {
        crds: inside(crds),
        openapi: inside(openapi),
        schemas: inside(schemas),
        charts: inside(charts),
        ..Sources::default()
    };
    let config = Config { sources, tags: config.tags.clone(), ..Config::default() };
    let mut reading = of_project(tree.below(within)?, config, version, State::Part);
    for Diagnostic { span, .. } in &mut reading.failures {
        span.file = FilePath::join(within.as_str(), span.file.as_str()).unwrap_or_default();
    }
    Ok(reading)
}

pub(super) fn of_file(file: &FilePath, text: Result<String, Unusable>, config: &Config, version: &str) -> Reading {
    let lists = [(Role::Schema, &config.sources.schemas), (Role::OpenApi, &config.sources.openapi)];
    let role = lists.into_iter().find(|(_, list)| Patterns::of(list).covers(file)).map_or(Role::Crd, |(role, _)| role);
    let unreadable = text.as_ref().err().map(|unusable| (*unusable.problem).clone());
    let decision = Decision { file: file.clone(), role, rule: Rule::NAMED, is_named: false };
    let parsed = Some(Arc::new(parse_code(&decision, text, &config.tags)));
    let project = Project { config: config.clone(), ..Project::default() };
    let reading = finish(&project, vec![Candidate { decision, parsed }], version, State::Part);
    Reading { failures: unreadable.map_or(reading.failures, |problem| vec![problem]), ..reading }
}

/// What `config` names need not exist, because it may be a later version's.
pub(super) fn of_project(mut tree: SourceTree, config: Config, version: &str, state: State) -> Reading {
    let (project, files) = settings::with_config(&mut tree, config, ConfigFile::default(), &mut Report::default());
    let decisions = discover::decide(&tree, &project, &files).into_iter();
    let candidate = |decision| Candidate { decision: Decision { is_named: false, ..decision }, parsed: None };
    let mut candidates: Vec<_> = decisions.map(candidate).collect();
    let read = |candidates: &mut [Candidate], roles: &[Role]| {
        let wanted = |it: &&mut Candidate| it.decision.rule.keeps() && roles.contains(&it.decision.role);
        candidates.par_iter_mut().filter(wanted).for_each(|Candidate { decision, parsed }| {
            *parsed = Some(Arc::new(parse_in(&tree, decision, tree.read_source(&decision.file), &project.config.tags)));
        });
    };
    read(&mut candidates, &[Role::Crd, Role::OpenApi, Role::Schema]);
    // The source matters here only as evidence of whose a schema is.
    if candidates.iter().filter_map(|it| it.parsed.as_ref()).any(|parsed| parsed.left_out.is_none()) {
        read(&mut candidates, &[Role::GoModule, Role::Go, Role::Proto]);
    }
    read(&mut candidates, &[Role::Chart]);
    finish(&project, candidates, version, state)
}

fn finish(project: &Project, candidates: Vec<Candidate>, version: &str, state: State) -> Reading {
    let charts = candidates.iter().filter(|it| it.decision.role == Role::Chart).filter_map(|it| it.parsed.as_ref());
    let lost_charts = charts.filter(|parsed| parsed.corpus.charts.is_empty());
    let mut failures: Vec<_> = lost_charts.flat_map(|parsed| &parsed.report.diagnostics).cloned().collect();
    // No page is read, so the time decides nothing.
    let selection = select(project, candidates, 0);
    let api = selection.corpus;
    failures.extend(selection.lost_schemas);
    failures.extend(portolan_schema::catalog::unmended(&api.template_problems, &api.kinds));
    let snapshot = Snapshot {
        version: version.to_owned(),
        state,
        kinds: api.kinds,
        definitions: api.definitions,
        charts: api.charts,
    };
    Reading { snapshot: Arc::new(snapshot), failures }
}
