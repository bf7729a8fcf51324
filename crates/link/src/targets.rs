//! Places every page, and gathers from their summaries all that one page may need to know of the others.

use std::{collections::BTreeMap, sync::Arc};

use portolan_model::{
    Corpus, FilePath, Href, Report, SymbolId,
    corpus::{Files, Project},
};
use portolan_schema::check::Checker;
use rayon::prelude::*;

use crate::{
    charts::{self, PlacedChart},
    content::Body,
    draft::Draft,
    forge::Forge,
    gates::{self, Gate},
    guides,
    mentions::{CalledNames, Lexicon},
    nav::Nav,
    page::{Area, Page, PageId, Pages},
    reference::Memo,
    releases::{self, Stream},
    replaced::TypeAnchors,
    resolve::{Chrome, Findings, Placed, Resolver},
    symbols::Symbols,
};

/// Every page, anchor and symbol of a site. An edit that leaves a page's summary as it was leaves these so too.
#[derive(Clone)]
pub struct Targets {
    /// What is known of the project.
    pub project: Arc<Project>,
    /// The pages.
    pub pages: Arc<Pages>,
    /// The fields, types and other symbols.
    pub symbols: Arc<Symbols>,
    /// The navigation.
    pub nav: Arc<Nav>,
    /// What the configuration adds to every page.
    pub chrome: Arc<Chrome>,
    /// Each version of the project with the page of its API changes, newest first.
    pub api_changes: Vec<(String, PageId)>,
    /// The releases of the project, and then those of its components.
    pub streams: Arc<[Stream]>,
    /// The feature gates, by name.
    pub gates: Arc<[Gate]>,
    pub(crate) charts: Arc<[PlacedChart]>,
    pub(crate) resolver: Resolver,
    pub(crate) lexicon: Arc<Lexicon>,
    pub(crate) checker: Arc<Checker>,
    /// What placing the pages and resolving the configuration turned up.
    pub(crate) findings: Arc<Findings>,
}

impl Targets {
    /// The targets of `corpus`, and the content of each of their pages.
    pub(crate) fn new(
        corpus: &Corpus,
        project: Arc<Project>,
        files: Arc<dyn Files>,
        memo: &mut Memo,
    ) -> (Self, Vec<Arc<Body>>) {
        let (mut draft, mut findings) = (Draft::new(&project), Findings::default());
        // The contract fixes the generated URLs, so they are claimed before the guides'.
        draft.add(Page::new("search", "Search", Area::Site), Body::Search);
        draft.add(Page::not_found(), Body::NotFound);
        let ((releases, reference), guides) = rayon::join(
            || (releases::place(&mut draft, corpus, &*files), memo.place(&mut draft, corpus)),
            || guides::prepare(&project, &corpus.guides),
        );
        let (symbols, api_changes) = (reference.symbols.clone(), reference.api_changes.clone());
        findings.report.merge(reference.report.clone());
        let type_anchors = TypeAnchors::new(symbols.clone());
        let mut old_paths = guides::place(&mut draft, guides, &type_anchors, &mut findings.report);
        let streams: Arc<[Stream]> = releases.finish(&mut draft, &api_changes, &mut old_paths).into();
        charts::place_index(&mut draft, &reference.charts);
        if draft.pages.at("").is_none() {
            draft.add(Page::new("", &project.title, Area::Site), Body::Home);
        }
        let has_names = !symbols.list.is_empty() || !streams.is_empty();
        let called_in = |is_release| called_names(if has_names { &draft.bodies } else { &[] }, is_release);
        let (in_releases, elsewhere) = (called_in(true), called_in(false));
        let called = reference.called.clone().and(elsewhere).and(in_releases.clone());
        // The notes of its releases still name the gates that a project has removed from its source.
        let is_own = |name: &str| {
            in_releases.gates.contains(name) || corpus.go_constants.as_ref().is_none_or(|own| own.contains(name))
        };
        let gates: Arc<[Gate]> = gates::place(&mut draft, &symbols, &called.gates, is_own).into();

        let Draft { pages, bodies, mut areas, page_of_file, .. } = draft;
        let pages = Arc::new(pages);
        let placed = Placed {
            pages: pages.clone(),
            bodies: &bodies,
            page_of_file,
            old_paths,
            symbols: symbols.clone(),
            type_anchors,
        };
        let resolver = Resolver::new(project.clone(), files, placed, &mut findings);
        let chrome = Arc::new(resolver.chrome(&mut findings));
        areas.values_mut().for_each(|root| resolver.resolve_nav(root, &mut findings));
        let nav = Arc::new(Nav::new(areas, &pages));
        let lexicon = Lexicon { names: reference.names.clone(), gates: gates.clone(), called_crd: called.crds }.into();
        let checker =
            Checker::new(&corpus.kinds, &corpus.sample_kinds, &corpus.template_problems).for_examples().into();
        let findings = Arc::new(findings);
        (
            Self {
                project,
                pages,
                symbols,
                nav,
                chrome,
                api_changes,
                streams,
                gates,
                charts: reference.charts.clone(),
                resolver,
                lexicon,
                checker,
                findings,
            },
            bodies,
        )
    }

    /// The same with other anchors on the page `id`, unless the settings lead to one of those.
    pub(crate) fn with_anchors(&self, id: PageId, page: Page) -> Option<Self> {
        if self.findings.depend_on(id) {
            return None;
        }
        let pages = Arc::new(self.pages.with(id, page));
        Some(Self { resolver: self.resolver.with_pages(pages.clone()), pages, ..self.clone() })
    }

    /// What is wrong with the settings' links, the schemas and the pages' paths.
    pub fn placing_report(&self) -> &Report {
        &self.findings.report
    }

    /// The page with `id`.
    pub fn page(&self, id: PageId) -> &Page {
        &self.pages[id]
    }

    /// The id of every page.
    pub fn page_ids(&self) -> impl Iterator<Item = PageId> + use<> {
        (0..self.pages.iter().len()).map(PageId::new)
    }

    /// Links to the project's files at its forge.
    pub fn forge(&self) -> Forge<'_> {
        Forge::new(&self.project)
    }

    /// The files that are copied whether or not a page links to them, by their path in the site.
    pub fn static_files(&self) -> &BTreeMap<String, FilePath> {
        self.resolver.static_files()
    }

    /// Where each redirect leads, by the path of its file in the site.
    pub fn redirects(&self) -> impl Iterator<Item = (&String, &Href)> {
        self.resolver.redirects()
    }

    /// The address of the symbol whose whole id is `id`.
    pub fn symbol_href(&self, id: &SymbolId) -> Option<Href> {
        self.symbols.index_of(id).map(|index| self.symbols.at(index).href(&self.pages))
    }

    /// The entry of the feature gate called `name`.
    pub fn gate_href(&self, name: &str) -> Option<Href> {
        gates::position(&self.gates, name).map(|gate| self.gates[gate].href.clone())
    }

    /// The stream of the release on `page`, and the release's index in it.
    pub fn stream_of(&self, page: PageId) -> Option<(&Stream, usize)> {
        let after = self.streams.partition_point(|stream| stream.releases[0].page <= page);
        let stream = &self.streams[after.checked_sub(1)?];
        Some((stream, stream.releases.binary_search_by_key(&page, |listed| listed.page).ok()?))
    }
}

fn called_names(bodies: &[Arc<Body>], of_releases: bool) -> CalledNames {
    let bodies = bodies.par_iter().with_max_len(8).filter(|body| matches!(***body, Body::Release(_)) == of_releases);
    CalledNames::of_all(bodies.flat_map_iter(|body| body.running_text()).map(|(prose, _)| prose))
}
