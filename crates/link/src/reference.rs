//! Places the pages and symbols of schemas, Go and proto. They depend on no prose, so a preview keeps them.

use std::sync::Arc;

use portolan_model::{
    Corpus, Language, Report,
    corpus::Project,
    schema::{Snapshot, State},
};
use rayon::prelude::*;

use crate::{
    api,
    charts::{self, PlacedChart},
    content::{Body, api::ApiBody},
    declarations,
    draft::Draft,
    go, kubernetes,
    mentions::{CalledNames, Names},
    nav::NavItem,
    page::{Area, Page, PageId},
    piece::Piece,
    proto,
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
    first_page: PageId,
    pages: Vec<(Arc<Page>, Arc<Body>)>,
    areas: Vec<(Area, NavItem)>,
}

/// What one run of the linker leaves to the next. It counts only while its inputs are the very same values.
#[derive(Default)]
pub struct Memo {
    last: Option<(Project, Corpus, Arc<Reference>)>,
}

impl Memo {
    /// Adds the reference of `corpus` to `draft`.
    pub(crate) fn place(&mut self, draft: &mut Draft<'_>, corpus: &Corpus) -> Arc<Reference> {
        if let Some((project, inputs, reference)) = &self.last
            && (reference.first_page, project) == (draft.next_page(), draft.project)
            && has_same_inputs(inputs, corpus)
        {
            reference.pages.iter().for_each(|(page, body)| _ = draft.add_placed(page.clone(), body.clone()));
            draft.areas.extend(reference.areas.iter().cloned());
            return reference.clone();
        }
        let reference = Arc::new(place(draft, corpus));
        self.last = Some((draft.project.clone(), inputs(corpus), reference.clone()));
        reference
    }
}

fn inputs(corpus: &Corpus) -> Corpus {
    Corpus {
        kinds: corpus.kinds.clone(),
        definitions: corpus.definitions.clone(),
        template_problems: corpus.template_problems.clone(),
        charts: corpus.charts.clone(),
        history: corpus.history.clone(),
        go_packages: corpus.go_packages.clone(),
        proto_files: corpus.proto_files.clone(),
        proto_imports: corpus.proto_imports.clone(),
        named: corpus.named.clone(),
        ..Corpus::default()
    }
}

fn has_same_inputs(old: &Corpus, new: &Corpus) -> bool {
    fn same<T>(old: &[Arc<T>], new: &[Arc<T>]) -> bool {
        old.iter().map(Arc::as_ptr).eq(new.iter().map(Arc::as_ptr))
    }
    // The present version holds nothing but its name.
    let is_same_version = |(old, new): (&Arc<Snapshot>, &Arc<Snapshot>)| {
        Arc::ptr_eq(old, new) || [old.state, new.state] == [State::Present; 2] && old.version == new.version
    };
    same(&old.kinds, &new.kinds)
        && same(&old.definitions, &new.definitions)
        && old.history.len() == new.history.len()
        && old.history.iter().zip(&new.history).all(is_same_version)
        && same(&old.charts, &new.charts)
        && same(&old.go_packages, &new.go_packages)
        && same(&old.proto_files, &new.proto_files)
        && same(&old.proto_imports, &new.proto_imports)
        && old.template_problems == new.template_problems
        && old.named == new.named
}

fn place(draft: &mut Draft<'_>, corpus: &Corpus) -> Reference {
    let (project, first_page) = (draft.project, draft.next_page());
    let (mut symbols, mut report) = (Symbols::default(), Report::default());
    let go = || go::prepare(project, &corpus.go_packages, &corpus.named);
    let proto = || proto::prepare(&corpus.proto_files, &corpus.proto_imports);
    let (api_changes, ((go_pages, go), proto_pages)) =
        rayon::join(|| api::place(draft, &mut symbols, corpus, &mut report), || rayon::join(go, proto));
    let charts = charts::place(draft, &mut symbols, corpus);
    declarations::place_all(draft, &mut symbols, go_pages, Language::Go);
    declarations::place_all(draft, &mut symbols, proto_pages, Language::Proto);

    let bodies = &draft.bodies[first_page.index()..];
    let schemas = bodies.iter().filter_map(|body| {
        let Body::Api(api) = &**body else { return None };
        if let ApiBody::Schema(schema) = &**api { Some(schema) } else { None }
    });
    let schemas: Vec<_> = schemas.collect();
    twins::join(&mut symbols, &schemas, &go, &corpus.proto_files, &mut report);
    kubernetes::mark_embedded(&mut symbols, &schemas);
    let summaries = api::borrowed_summaries(&draft.pages, &symbols, &schemas);
    let symbols = Arc::new(symbols);
    let (names, called) = rayon::join(
        || Arc::new(Names::new(symbols.clone(), &schemas, &go)),
        || CalledNames::of_all(symbols.docs.par_iter().map(|doc| Piece::whole(&doc.prose))),
    );
    summaries.into_iter().for_each(|(page, summary)| draft.pages.describe(page, summary));
    let pages = draft.pages.shared()[first_page.index()..].iter().cloned().zip(bodies.iter().cloned()).collect();
    let areas = draft.areas.iter().filter(|(area, _)| matches!(area, Area::Reference(_)));
    let areas = areas.map(|(area, root)| (*area, root.clone())).collect();
    Reference { symbols, names, called, api_changes, charts, report, first_page, pages, areas }
}
