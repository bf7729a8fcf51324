//! The targets with the content of each page. A page is linked when it is first needed, and only once.

use std::{
    collections::BTreeMap,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use portolan_model::{Diagnostic, FilePath, Href, Report, code::CodeBlock, guide::Guide, made_once};
use portolan_schema::check::on_deep_stacks;
use rayon::prelude::*;

use crate::{
    anchors::Placement,
    backlinks::{Backlinks, distinct_descriptions},
    content::{Body, release::ReleaseBody},
    examples::{self, Examples},
    guides,
    linked::{LinkedDescription, LinkedPage, link_description, link_page},
    links::Links,
    mentions::{CalledNames, Meaning},
    page::{OutlineEntry, PageId},
    relation::Relation,
    releases::{Listed, Stream, histories::Released, release_at, upgrade::Ledger},
    resolve::Findings,
    targets::Targets,
};

/// A site. Each of its files is a pure function of it. It gives access to its [`Targets`] as to its own fields.
pub struct Site {
    targets: Arc<Targets>,
    /// By [`PageId`].
    bodies: Vec<Arc<Body>>,
    linked: Vec<Arc<OnceLock<LinkedPage>>>,
    pageless: Arc<Pageless>,
    backlinks: OnceLock<Backlinks>,
    assets: OnceLock<BTreeMap<String, FilePath>>,
}

/// What is linked without being a page.
struct Pageless {
    descriptions: Vec<OnceLock<LinkedDescription>>,
    example_files: Vec<(Arc<CodeBlock>, OnceLock<Examples>)>,
    /// Why examples could not be checked.
    failure: OnceLock<Diagnostic>,
}

impl Pageless {
    fn new<'a>(targets: &Targets, example_files: impl Iterator<Item = &'a Arc<CodeBlock>>) -> Self {
        Self {
            descriptions: targets.symbols.docs.iter().map(|_| OnceLock::new()).collect(),
            example_files: example_files.map(|code| (code.clone(), OnceLock::new())).collect(),
            failure: OnceLock::new(),
        }
    }
}

/// What the linker has decided about the prose of one page or description, by the positions of its nodes.
#[derive(Clone, Copy)]
pub struct Overlay<'a> {
    /// Its anchors.
    pub placement: &'a Placement,
    /// Its links.
    pub links: &'a Links,
}

impl<'a> Overlay<'a> {
    /// That of prose with no page of its own.
    pub fn of(links: &'a Links) -> Self {
        Self { placement: Placement::NONE, links }
    }
}

impl Deref for Site {
    type Target = Targets;

    fn deref(&self) -> &Targets {
        &self.targets
    }
}

impl Site {
    pub(crate) fn new(targets: Targets, bodies: Vec<Arc<Body>>, example_files: &[Arc<CodeBlock>]) -> Self {
        let example_files = example_files.iter().filter(|code| !code.manifests.is_empty());
        let pageless = Pageless::new(&targets, example_files);
        let linked = bodies.iter().map(|_| Arc::default()).collect();
        let (backlinks, assets) = Default::default();
        Self { targets: Arc::new(targets), bodies, linked, pageless: Arc::new(pageless), backlinks, assets }
    }

    /// The site with `guide` in place of its earlier state, if other pages can tell the difference only by its anchors.
    /// All that is linked of them stays so, unless it leads to one of those.
    pub fn with_guide(&self, guide: &Arc<Guide>) -> Option<Self> {
        let id = self.resolver.page_of(&guide.file)?;
        let Body::Guide(old) = self.body(id) else { return None };
        let (page, new) = guides::revised(&self.project, self.page(id), old, guide)?;
        if CalledNames::of(old.text()) != CalledNames::of(new.text()) {
            return None;
        }
        let (targets, pageless) = (self.targets.clone(), self.pageless.clone());
        let (bodies, linked, (backlinks, assets)) = (self.bodies.clone(), self.linked.clone(), Default::default());
        let mut site = Self { targets, bodies, linked, pageless, backlinks, assets };
        (site.bodies[id.index()], site.linked[id.index()]) = (Arc::new(Body::Guide(new)), Arc::default());
        if page != *self.page(id) {
            site.targets = Arc::new(self.with_anchors(id, page)?);
            site.unlink_from(id);
        }
        Some(site)
    }

    /// Forgets what was linked by the anchors of `id`. What is not linked yet, the earlier site might still link so.
    fn unlink_from(&mut self, id: PageId) {
        let holds = |findings: Option<&Findings>| findings.is_some_and(|findings| !findings.depend_on(id));
        for cell in self.linked.iter_mut().filter(|cell| !holds(cell.get().map(|page| &page.findings))) {
            *cell = Arc::default();
        }
        if !self.pageless.descriptions.iter().all(|cell| holds(cell.get().map(|doc| &doc.findings))) {
            self.pageless = Arc::new(Pageless::new(self, self.pageless.example_files.iter().map(|(code, _)| code)));
        }
    }

    /// The content of the page with `id`.
    pub fn body(&self, id: PageId) -> &Body {
        &self.bodies[id.index()]
    }

    /// The content of every page, in the order of their ids.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().map(|body| &**body)
    }

    /// The release that `listed` stands for.
    pub fn release(&self, listed: &Listed) -> &ReleaseBody {
        release_at(&self.bodies, listed)
    }

    /// The releases of `stream`, oldest first.
    pub fn releases<'a>(&'a self, stream: &'a Stream) -> impl DoubleEndedIterator<Item = Released<'a>> {
        stream.releases.iter().map(|listed| (self.page(listed.page), self.release(listed)))
    }

    /// What the upgrade guide knows of `stream`.
    pub fn ledger<'s>(&self, stream: &'s Stream) -> &'s Ledger {
        made_once(&stream.ledger, || {
            let history: Vec<_> =
                stream.releases.iter().map(|listed| (&listed.version, self.release(listed))).collect();
            Ledger::new(&history)
        })
    }

    /// Works out what many files need. A build does that first, so that no two threads both do it.
    pub fn prepare_shared(&self) {
        rayon::join(|| self.backlinks(), || self.streams.par_iter().for_each(|stream| _ = self.ledger(stream)));
    }

    /// The address of each place on the page with `id` that names a Kind or a field of one, with that Kind's name.
    pub(crate) fn kinds_named(&self, id: PageId) -> impl Iterator<Item = (&Href, &str)> {
        let kind_of = move |meaning: &Meaning| {
            let Meaning::Symbol(symbol) = meaning else { return None };
            let schema = self.body(self.symbols.list[*symbol].page).schema()?;
            Some(schema.kind.as_ref()?.name.as_str())
        };
        self.linked(id).mentioning.iter().flat_map(move |(citation, meanings)| {
            meanings.iter().filter_map(move |meaning| citation.href.as_ref().zip(kind_of(meaning)))
        })
    }

    /// The anchors and links of the page with `id`.
    pub fn overlay(&self, id: PageId) -> Overlay<'_> {
        Overlay { placement: self.body(id).placement(), links: &self.linked(id).links }
    }

    /// Where the names and links of `body`, which is another site's, would lead if it were this one's page `like`.
    pub fn links_for(&self, like: PageId, body: &Body) -> Links {
        self.checking(true, |on_deep_stack| link_page(self, like, body, on_deep_stack)).links
    }

    /// The links of the description at `doc` of the symbol table.
    pub fn description_overlay(&self, doc: usize) -> Overlay<'_> {
        Overlay::of(&self.description(doc).links)
    }

    /// The table of contents of the page with `id`. That of a schema ends with the lists of its uses.
    pub fn outline(&self, id: PageId) -> Vec<OutlineEntry> {
        let mut outline = self.page(id).outline.clone();
        if let Some(schema) = self.body(id).schema() {
            let Backlinks { examples, mentions, .. } = self.backlinks();
            let lists = [(examples, "Examples", "ui:examples"), (mentions, "Mentioned in", "ui:mentions")];
            let filled = lists.into_iter().filter(|(uses, ..)| !uses.of(schema.symbols.start).is_empty());
            outline.extend(filled.map(|(_, title, anchor)| OutlineEntry {
                level: 2,
                title: title.into(),
                href: Href::fragment(anchor),
            }));
        }
        outline
    }

    /// Who uses each symbol and each gate. It links every page.
    pub fn backlinks(&self) -> &Backlinks {
        made_once(&self.backlinks, || {
            self.link_pages();
            let releases =
                self.streams.iter().flat_map(|stream| stream.releases.iter().rev()).map(|listed| listed.page);
            let guides = self.page_ids().filter(|id| matches!(self.body(*id), Body::Guide(_)));
            let mentioning = releases.chain(guides).flat_map(|id| &self.linked(id).mentioning);
            let showing = self.examples().flat_map(|examples| &examples.showing);
            let samples = examples::best_samples(self.examples());
            Backlinks::new(&self.targets, mentioning, (showing, samples))
        })
    }

    /// For each gate, the symbols that it does not guard and whose descriptions name it.
    pub fn gate_descriptions(&self) -> Relation {
        self.link_descriptions();
        distinct_descriptions(self, self.descriptions().flat_map(|description| &description.gates).copied().collect())
    }

    /// The project files to copy, by their path in the site. It links the whole site.
    pub fn assets(&self) -> &BTreeMap<String, FilePath> {
        made_once(&self.assets, || {
            self.link_all();
            let mut assets = self.static_files().clone();
            assets.extend(self.resolved().flat_map(|findings| &findings.assets).cloned());
            assets
        })
    }

    /// What is wrong with the site's links and examples. It links the whole site.
    pub fn report(&self) -> Report {
        self.link_all();
        let of_links = self.resolved().flat_map(|findings| &findings.report.diagnostics);
        let of_examples = self.examples().flat_map(|examples| &examples.findings).chain(self.pageless.failure.get());
        Report { diagnostics: of_links.chain(of_examples).cloned().collect() }
    }

    fn resolved(&self) -> impl Iterator<Item = &Findings> {
        let of_pages = self.page_ids().map(|id| &self.linked(id).findings);
        [&*self.findings].into_iter().chain(of_pages).chain(self.descriptions().map(|linked| &linked.findings))
    }

    fn examples(&self) -> impl Iterator<Item = &Examples> {
        let of_files = self.pageless.example_files.iter().filter_map(|(_, checked)| checked.get());
        self.page_ids().map(|id| &self.linked(id).examples).chain(of_files)
    }

    fn descriptions(&self) -> impl Iterator<Item = &LinkedDescription> {
        (0..self.pageless.descriptions.len()).map(|doc| self.description(doc))
    }

    fn description(&self, doc: usize) -> &LinkedDescription {
        self.pageless.descriptions[doc].get_or_init(|| link_description(self, doc))
    }

    fn linked(&self, id: PageId) -> &LinkedPage {
        made_once(&self.linked[id.index()], || {
            self.checking(self.has_examples(id), |on_deep_stack| link_page(self, id, self.body(id), on_deep_stack))
        })
    }

    /// Links in parallel whatever is not linked yet.
    fn link_all(&self) {
        self.link_pages();
        self.link_descriptions();
    }

    fn link_descriptions(&self) {
        let all = (0..self.pageless.descriptions.len()).into_par_iter();
        all.with_min_len(256).for_each(|doc| _ = self.description(doc));
    }

    fn link_pages(&self) {
        let pages: Vec<_> = self.page_ids().filter(|id| self.linked[id.index()].get().is_none()).collect();
        let files: Vec<_> = self.pageless.example_files.iter().filter(|(_, checked)| checked.get().is_none()).collect();
        let (with_examples, plain): (Vec<_>, Vec<_>) = pages.into_par_iter().partition(|id| self.has_examples(*id));
        let link = |id: PageId, on_deep_stack| {
            self.linked[id.index()].get_or_init(|| link_page(self, id, self.body(id), on_deep_stack));
        };
        plain.into_par_iter().with_max_len(4).for_each(|id| link(id, false));
        self.checking(!with_examples.is_empty() || !files.is_empty(), |on_deep_stack| {
            with_examples.par_iter().with_max_len(1).for_each(|id| link(*id, on_deep_stack));
            let checkable = files.par_iter().filter(|_| on_deep_stack);
            checkable.for_each(|(code, checked)| _ = checked.get_or_init(|| Examples::of_file(self, code)));
        });
    }

    fn has_examples(&self, id: PageId) -> bool {
        matches!(self.body(id), Body::Guide(guide) if examples::has_any(self, guide))
    }

    /// Does `work` on stacks that are deep enough for examples, if it `has_examples`. Tells it whether it is.
    fn checking<T: Send>(&self, has_examples: bool, work: impl Fn(bool) -> T + Sync) -> T {
        let deep =
            has_examples.then(|| on_deep_stacks(|| work(true)).map_err(|problem| self.pageless.failure.set(problem)));
        deep.and_then(Result::ok).unwrap_or_else(|| work(false))
    }
}
