//! Places the pages and symbols of schemas, charts, Go and proto. They depend on no prose, so a preview keeps them.

use std::sync::Arc;

use portolan_model::{Corpus, Language, Report};
use rayon::prelude::*;

use crate::{
    api,
    charts::{self, PlacedChart},
    declarations,
    draft::Draft,
    go, kubernetes,
    mentions::{CalledNames, Names},
    page::PageId,
    piece::Piece,
    proto,
    replay::Replay,
    symbols::Symbols,
    twins,
};

/// The part of a site that is generated from schemas and source.
pub(crate) struct Reference {
    pub(crate) symbols: Arc<Symbols>,
    pub(crate) names: Arc<Names>,
    /// What the descriptions introduce.
    pub(crate) called: CalledNames,
    /// Each version of the project with the page of its API changes, newest first.
    pub(crate) api_changes: Vec<(String, PageId)>,
    pub(crate) charts: Arc<[PlacedChart]>,
    pub(crate) report: Report,
}

/// What placing the schemas gives, before charts, Go and proto add to it.
#[derive(Clone)]
struct Schemas {
    symbols: Symbols,
    api_changes: Vec<(String, PageId)>,
    report: Report,
}

/// What one run of the linker leaves to the next.
#[derive(Default)]
pub struct Memo {
    whole: Replay<Arc<Reference>>,
    /// None unless edits are expected, because it takes a copy of the symbols.
    schemas: Option<Replay<Schemas>>,
}

impl Memo {
    /// One that also keeps the schemas' pages when only a chart, Go or proto has changed.
    pub fn for_edits() -> Self {
        Self { schemas: Some(Replay::default()), ..Self::default() }
    }

    /// Adds the reference of `corpus` to `draft`.
    pub(crate) fn place(&mut self, draft: &mut Draft<'_>, corpus: &Corpus) -> Arc<Reference> {
        let inputs = Corpus {
            charts: corpus.charts.clone(),
            go_packages: corpus.go_packages.clone(),
            proto_files: corpus.proto_files.clone(),
            proto_imports: corpus.proto_imports.clone(),
            named: corpus.named.clone(),
            ..schemas_of(corpus)
        };
        self.whole.or_place(draft, inputs, |draft| Arc::new(place(draft, corpus, self.schemas.as_mut())))
    }
}

fn schemas_of(corpus: &Corpus) -> Corpus {
    Corpus {
        kinds: corpus.kinds.clone(),
        definitions: corpus.definitions.clone(),
        template_problems: corpus.template_problems.clone(),
        history: corpus.history.clone(),
        ..Corpus::default()
    }
}

fn place_schemas(draft: &mut Draft<'_>, corpus: &Corpus, replay: Option<&mut Replay<Schemas>>) -> Schemas {
    let place = |draft: &mut Draft<'_>| {
        let (mut symbols, mut report) = Default::default();
        let api_changes = api::place(draft, &mut symbols, corpus, &mut report);
        Schemas { symbols, api_changes, report }
    };
    match replay {
        Some(replay) => replay.or_place(draft, schemas_of(corpus), place),
        None => place(draft),
    }
}

fn place(draft: &mut Draft<'_>, corpus: &Corpus, replay: Option<&mut Replay<Schemas>>) -> Reference {
    let (project, first_page) = (draft.project, draft.next_page());
    let go = || go::prepare(project, &corpus.go_packages, &corpus.named);
    let proto = || proto::prepare(&corpus.proto_files, &corpus.proto_imports);
    let (Schemas { mut symbols, api_changes, mut report }, ((go_pages, go), proto_pages)) =
        rayon::join(|| place_schemas(draft, corpus, replay), || rayon::join(go, proto));
    let charts = charts::place(draft, &mut symbols, corpus);
    declarations::place_all(draft, &mut symbols, go_pages, Language::Go);
    declarations::place_all(draft, &mut symbols, proto_pages, Language::Proto);

    let bodies = &draft.bodies[first_page.index()..];
    let schemas: Vec<_> = bodies.iter().filter_map(|body| body.schema()).collect();
    twins::join(&mut symbols, &schemas, &go, &corpus.proto_files, &mut report);
    kubernetes::mark_embedded(&mut symbols, &schemas);
    let summaries = api::borrowed_summaries(&draft.pages, &symbols, &schemas);
    let symbols = Arc::new(symbols);
    let (names, called) = rayon::join(
        || Arc::new(Names::new(symbols.clone(), &schemas, &go)),
        || CalledNames::of_all(symbols.docs.par_iter().map(|doc| Piece::whole(&doc.prose))),
    );
    summaries.into_iter().for_each(|(page, summary)| draft.pages.describe(page, summary));
    Reference { symbols, names, called, api_changes, charts, report }
}
