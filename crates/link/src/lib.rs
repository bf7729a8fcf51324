//! Joins what ingest read into one graph. Every URL and anchor of a site is made here.
//!
//! Each kind of source first *places* its pages and symbols in a `Draft`. Then, now that all targets are known,
//! `graph` joins them to each other and `resolve` fills in every link.

mod anchors;
pub mod api;
pub mod declarations;
mod draft;
mod forge;
pub mod go;
pub mod graph;
mod guides;
pub mod nav;
pub mod page;
pub mod proto;
mod redirects;
pub mod releases;
mod replaced;
mod resolve;
pub mod symbols;

use std::{collections::BTreeMap, sync::Arc};

use portolan_model::{
    Corpus, FilePath, Href, Language, Report,
    corpus::{Files, Project},
};
use portolan_schema::check::Checker;

pub use self::{anchors::Slugger, forge::Forge, resolve::Chrome};
use self::{
    draft::Draft,
    nav::Nav,
    page::{Area, Body, Page, PageId},
    symbols::Symbols,
};

/// The folder of the site that holds the theme, the search index and files from outside the docs root.
pub const OWN_FOLDER: &str = "_portolan";

/// A linked site. Each page is a pure function of it.
#[derive(Debug)]
pub struct Site {
    /// What is known of the project.
    pub project: Arc<Project>,
    /// The pages, by [`PageId`].
    pub pages: Vec<Page>,
    /// The content of each page, by [`PageId`].
    pub bodies: Vec<Body>,
    /// The fields, types and other symbols.
    pub symbols: Symbols,
    /// The navigation.
    pub nav: Nav,
    /// What the configuration adds to every page.
    pub chrome: Chrome,
    /// The project files to copy, by their path in the site.
    pub assets: BTreeMap<String, FilePath>,
    /// Where each redirect leads, by the path of its file in the site.
    pub redirects: BTreeMap<String, Href>,
    /// Each version of the project with the page of its API changes, newest first.
    pub api_changes: Vec<(String, PageId)>,
    /// The releases of the project, and then those of its components.
    pub streams: Vec<releases::Stream>,
    /// Twins, mentions, examples and feature gates.
    pub graph: graph::Graph,
}

impl Site {
    /// The page with `id`.
    pub fn page(&self, id: PageId) -> &Page {
        &self.pages[id.index()]
    }

    /// The content of the page with `id`.
    pub fn body(&self, id: PageId) -> &Body {
        &self.bodies[id.index()]
    }

    /// The id of every page.
    pub fn page_ids(&self) -> impl Iterator<Item = PageId> + use<> {
        (0..self.pages.len()).map(PageId::new)
    }

    /// Links to the project's files at its forge.
    pub fn forge(&self) -> Forge<'_> {
        Forge::new(&self.project)
    }
}

/// Links `corpus`.
pub fn link(corpus: Corpus, mut project: Arc<Project>, files: &dyn Files, report: &mut Report) -> Site {
    if project.title.is_empty() {
        Arc::make_mut(&mut project).title = title_by_content(&project, &corpus);
    }
    let mut draft = Draft::new(&project);
    let api = api::Sources::of(&corpus);
    // The contract fixes the generated URLs, so they are claimed before the guides'.
    draft.add(Page::new("search", "Search", Area::Site), Body::Search);
    draft.add(Page::not_found(), Body::NotFound);
    let ((releases, api_changes), (guides, ((go_pages, go), proto_pages))) = rayon::join(
        || (releases::place(&mut draft, corpus.changelogs, &corpus.named, files), api::place(&mut draft, &api, report)),
        || {
            let go = || go::prepare(&project, &corpus.go_packages, &corpus.named);
            let proto = || proto::prepare(&corpus.proto_files, &corpus.proto_imports);
            rayon::join(|| guides::prepare(&project, corpus.guides), || rayon::join(go, proto))
        },
    );
    declarations::place_all(&mut draft, go_pages, Language::Go);
    declarations::place_all(&mut draft, proto_pages, Language::Proto);
    let mut old_paths = guides::place(&mut draft, guides, report);
    let streams = releases.finish(&mut draft, &api_changes, &mut old_paths);
    if draft.pages.at("").is_none() {
        draft.add(Page::new("", &project.title, Area::Site), Body::Home);
    }

    let checker = Checker::new(&corpus.kinds, &corpus.sample_kinds, &corpus.template_problems);
    let (proto_files, example_files) = (&corpus.proto_files, &corpus.example_files);
    let sources = graph::Sources { go: &go, proto_files, checker, example_files, streams: &streams };
    let graph = graph::connect(&mut draft, &sources, report);

    let resolved = resolve::resolve(&mut draft, files, old_paths, report);
    let Draft { pages, bodies, symbols, areas, .. } = draft;
    let pages = pages.into_vec();
    let nav = Nav::new(areas, &pages);
    let resolve::Resolved { chrome, assets, redirects } = resolved;
    Site {
        project: project.clone(),
        pages,
        bodies,
        symbols,
        nav,
        chrome,
        assets,
        redirects,
        api_changes,
        streams,
        graph,
    }
}

/// A title for a project that states no name: that of its changelog's repository, or of its one API group.
fn title_by_content(project: &Project, corpus: &Corpus) -> String {
    let group = corpus.kinds.first().map(|kind| &kind.group);
    let only_group = group.filter(|group| !group.is_empty() && corpus.kinds.iter().all(|kind| kind.group == **group));
    let name = releases::repository_name(project, &corpus.changelogs).or_else(|| only_group.cloned());
    name.unwrap_or_else(|| "Documentation".to_owned())
}
