//! Finds where each link, image and embed leads, once all pages are placed. What does not resolve is reported.

mod assets;
mod chrome;
mod fragment;
mod guide_names;
mod locate;
mod missing;
mod old_addresses;
mod outer_site;
mod own_repository;
mod symbol;
mod written;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use portolan_model::{
    Code, Diagnostic, FilePath, Href, Language, Report, Span,
    code::CodeBlock,
    corpus::{Files, Project},
    prose::{ComponentKind, Link, Node, Target},
    spelling::Spellings,
};
use rustc_hash::FxHashMap;

use self::{
    assets::Assets,
    written::{Purpose, Written},
};
pub use self::{chrome::Chrome, own_repository::own_file};
use crate::{
    content::Body,
    credits::{Credits, bare_number},
    forge::Forge,
    links::Links,
    nav::NavItem,
    page::{PageId, Pages},
    piece::Piece,
    redirects::Redirects,
    replaced::TypeAnchors,
    symbols::Symbols,
};

/// Knows every page, file and symbol that a link can lead to.
#[derive(Clone)]
pub(crate) struct Resolver {
    project: Arc<Project>,
    files: Arc<dyn Files>,
    pages: Arc<Pages>,
    symbols: Arc<Symbols>,
    type_anchors: Arc<TypeAnchors>,
    page_of_file: Arc<FxHashMap<FilePath, PageId>>,
    /// For each page that sends anchors on, where they lead.
    forwards: Arc<FxHashMap<PageId, FxHashMap<String, Href>>>,
    guide_names: Arc<OnceLock<guide_names::GuideNames>>,
    /// By [`PageId`], each made when it is first needed.
    anchors: Arc<[OnceLock<Box<Spellings>>]>,
    /// The page of each label, made when a link first needs it.
    labels: Arc<OnceLock<FxHashMap<String, PageId>>>,
    redirects: Arc<Redirects>,
    assets: Arc<Assets>,
}

/// The pages of a finished draft, and what the draft knew of them.
pub(crate) struct Placed<'a> {
    pub(crate) pages: Arc<Pages>,
    pub(crate) bodies: &'a [Arc<Body>],
    pub(crate) page_of_file: FxHashMap<FilePath, PageId>,
    /// The paths that pages had on the old site, or claim as aliases.
    pub(crate) old_paths: Vec<(String, PageId)>,
    pub(crate) symbols: Arc<Symbols>,
    pub(crate) type_anchors: TypeAnchors,
}

/// Where some prose is shown.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin<'a> {
    /// None for a description, which any number of pages may show.
    pub(crate) page: Option<PageId>,
    /// Where a bare `#901` leads, if the prose is a changelog's.
    pub(crate) credits: Option<&'a Credits>,
}

/// What resolving some prose turned up.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(crate) report: Report,
    /// The files to copy, by their path in the site.
    pub(crate) assets: Vec<(String, FilePath)>,
    /// The pages whose anchors decided where a link leads.
    looked_into: Vec<PageId>,
    /// Whether a link was looked up as a label, which any page may gain or lose.
    sought_label: bool,
}

impl Findings {
    /// Whether other anchors on `page` could change where a link leads.
    pub(crate) fn depend_on(&self, page: PageId) -> bool {
        self.sought_label || self.looked_into.contains(&page)
    }

    /// The result, or nothing once the problem is reported.
    fn settle<T>(&mut self, outcome: Result<Option<T>, Diagnostic>) -> Option<T> {
        outcome.map_err(|problem| self.report.push(problem)).ok().flatten()
    }
}

impl Resolver {
    pub(crate) fn new(
        project: Arc<Project>,
        files: Arc<dyn Files>,
        placed: Placed<'_>,
        findings: &mut Findings,
    ) -> Self {
        let Placed { pages, bodies, page_of_file, old_paths, symbols, type_anchors } = placed;
        let (assets, forwards) = (Assets::new(&project, &*files, &pages).into(), forwards(bodies).into());
        let (type_anchors, page_of_file) = (type_anchors.into(), page_of_file.into());
        let (anchors, (guide_names, labels, redirects)) = (no_anchors_yet(&pages), Default::default());
        let mut resolver = Self {
            project,
            files,
            pages,
            symbols,
            type_anchors,
            page_of_file,
            forwards,
            guide_names,
            anchors,
            labels,
            redirects,
            assets,
        };
        resolver.add_redirects(old_paths, findings);
        resolver
    }

    /// The same for `pages` that differ only in their anchors.
    pub(crate) fn with_pages(&self, pages: Arc<Pages>) -> Self {
        Self { anchors: no_anchors_yet(&pages), labels: Arc::default(), pages, ..self.clone() }
    }

    /// The files that are copied whether or not a page links to them, by their path in the site.
    pub(crate) fn static_files(&self) -> &BTreeMap<String, FilePath> {
        self.assets.static_files()
    }

    /// Where each redirect leads, by the path of its file in the site.
    pub(crate) fn redirects(&self) -> impl Iterator<Item = (&String, &Href)> {
        self.redirects.files.iter().filter(|(file, _)| !self.static_files().contains_key(*file))
    }

    /// The page that a link to `file` leads to.
    pub(crate) fn page_of(&self, file: &FilePath) -> Option<PageId> {
        self.page_of_file.get(file).copied()
    }

    /// Adds to `links` where the nodes of `prose` lead.
    pub(crate) fn resolve_prose(
        &self,
        prose: Piece<'_>,
        origin: Origin<'_>,
        links: &mut Links,
        findings: &mut Findings,
    ) {
        let outer_site = outer_site::OuterSite::around(prose);
        prose.visit(&mut |position, node| {
            let outcome = match node {
                Node::Link(link) => {
                    self.resolve_link(link, origin, findings).map_err(|problem| outer_site.explain(self, link, problem))
                }
                Node::Media(media) => {
                    self.resolve_path(&Written::new(&media.path, &media.span, origin.page), Purpose::Media, findings)
                }
                Node::Code(code) => Ok(self.origin_of(code)),
                Node::Component(component) => {
                    if let ComponentKind::Fields { id } = &component.kind
                        && let Some(symbol) = findings.settle(self.find_symbol(id, &component.span).map(Some))
                    {
                        links.field_tables.insert(position, symbol);
                    }
                    return;
                }
                _ => return,
            };
            if let Some(href) = findings.settle(outcome) {
                links.addresses.insert(position, href);
            }
        });
    }

    fn resolve_link(
        &self,
        link: &Link,
        origin: Origin<'_>,
        findings: &mut Findings,
    ) -> Result<Option<Href>, Diagnostic> {
        if let Some(credits) = origin.credits
            && let Some(number) = bare_number(link)
        {
            return Ok(credits.number(number));
        }
        match &link.target {
            Target::Path(url) => {
                self.resolve_path(&Written::new(url, &link.span, origin.page), Purpose::Link, findings)
            }
            Target::Symbol(id) => self.symbol_href(id, &link.span),
            Target::Guess { id, elsewhere } => Ok(self.guess_symbol(id).or_else(|| elsewhere.clone())),
        }
    }

    /// The file that `code` was included from, at the forge.
    fn origin_of(&self, code: &CodeBlock) -> Option<Href> {
        let (forge, file) = (Forge::new(&self.project), code.origin.as_ref()?);
        let is_part = code.span.line > 1 && code.span.file == *file;
        if is_part { forge.line(&code.span) } else { forge.file(file) }
    }

    /// Resolves an address of the configuration or the navigation, which may be on another host.
    fn resolve_url(&self, url: &str, span: &Span, purpose: Purpose, findings: &mut Findings) -> Option<Href> {
        let outcome = match (Href::external(url), portolan_model::href::scheme(url)) {
            (Some(href), _) => Ok(Some(href)),
            (None, Some(scheme)) if Language::named(scheme).is_some() => self.symbol_href(url, span),
            (None, Some(scheme)) => Err(Diagnostic::new(
                Code::UnsafeLink,
                span.clone(),
                format!("the scheme `{scheme}:` is not allowed in a link"),
            )),
            (None, None) => {
                let from_root = format!("/{}", url.trim_start_matches('/'));
                let mut written = Written::new(&from_root, span, None);
                written.url = url;
                self.resolve_path(&written, purpose, findings)
            }
        };
        findings.settle(outcome)
    }

    pub(crate) fn resolve_nav(&self, item: &mut NavItem, findings: &mut Findings) {
        if let Some((url, span)) = &item.url {
            item.href = self.resolve_url(url, span, Purpose::Link, findings);
        }
        item.children.iter_mut().for_each(|child| self.resolve_nav(child, findings));
    }
}

fn no_anchors_yet(pages: &Pages) -> Arc<[OnceLock<Box<Spellings>>]> {
    pages.iter().map(|_| OnceLock::new()).collect()
}

fn forwards(bodies: &[Arc<Body>]) -> FxHashMap<PageId, FxHashMap<String, Href>> {
    let forwards = bodies.iter().enumerate().filter_map(|(index, body)| {
        let Body::Forward(forward) = &**body else { return None };
        Some((
            PageId::new(index),
            forward.entries.iter().map(|entry| (entry.anchor.clone(), entry.href.clone())).collect(),
        ))
    });
    forwards.collect()
}
