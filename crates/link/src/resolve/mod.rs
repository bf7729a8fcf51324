//! Fills in every link, image and embed, once all pages are placed. What does not resolve is reported.

mod assets;
mod chrome;
mod fragment;
mod locate;
mod missing;
mod moved;
mod symbol;

use std::{collections::BTreeMap, sync::Arc};

use portolan_model::{
    Code, Diagnostic, FilePath, Href, Language, Prose, Report, Span,
    corpus::{Files, Project},
    prose::{ComponentKind, Node, Target},
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use self::chrome::Chrome;
use self::{
    assets::Assets,
    locate::{Purpose, Written},
};
use crate::{
    Forge,
    draft::{Draft, Pages},
    nav::NavItem,
    page::{Body, PageId},
    redirects::Redirects,
    replaced::TypeAnchors,
    symbols::Symbols,
};

/// What resolving adds to a site.
pub(crate) struct Resolved {
    pub(crate) chrome: Chrome,
    pub(crate) assets: BTreeMap<String, FilePath>,
    pub(crate) redirects: BTreeMap<String, Href>,
}

/// Everything that a link can lead to.
struct Targets<'a> {
    project: &'a Project,
    files: &'a dyn Files,
    pages: &'a Pages,
    symbols: &'a Symbols,
    type_anchors: &'a TypeAnchors,
    page_of_file: &'a FxHashMap<FilePath, PageId>,
    /// For each page that sends anchors on, where they lead.
    forwards: FxHashMap<PageId, FxHashMap<String, Href>>,
    guide_names: std::sync::OnceLock<missing::GuideNames<'a>>,
    redirects: Redirects,
    assets: Assets,
}

/// What resolving some prose turned up.
#[derive(Default)]
struct Findings {
    report: Report,
    /// The files to copy, by their path in the site.
    assets: Vec<(String, FilePath)>,
}

impl Findings {
    fn merge(mut self, other: Self) -> Self {
        self.report.merge(other.report);
        self.assets.extend(other.assets);
        self
    }

    /// The address, or nothing once the problem is reported.
    fn settle(&mut self, outcome: Result<Option<Href>, Diagnostic>) -> Option<Href> {
        outcome.map_err(|problem| self.report.push(problem)).ok().flatten()
    }
}

pub(crate) fn resolve(
    draft: &mut Draft<'_>,
    files: &dyn Files,
    old_paths: Vec<(String, PageId)>,
    report: &mut Report,
) -> Resolved {
    let mut docs = std::mem::take(&mut draft.symbols.docs);
    let mut targets = Targets {
        project: draft.project,
        files,
        pages: &draft.pages,
        symbols: &draft.symbols,
        type_anchors: &draft.type_anchors,
        page_of_file: &draft.page_of_file,
        forwards: forwards(&draft.bodies),
        guide_names: <_>::default(),
        redirects: Redirects::default(),
        assets: Assets::new(draft.project, files, &draft.pages),
    };
    let mut findings = Findings::default();
    targets.add_redirects(old_paths, &mut findings);
    let chrome = targets.chrome(&mut findings);
    draft.areas.values_mut().for_each(|root| targets.resolve_nav(root, &mut findings));

    let in_bodies = draft.bodies.par_iter_mut().enumerate().fold(Findings::default, |mut found, (index, body)| {
        body.prose_mut()
            .into_iter()
            .for_each(|prose| targets.resolve_prose(prose, Some(PageId::new(index)), &mut found));
        found
    });
    let in_docs = docs.par_iter_mut().filter(|doc| has_links(&doc.prose)).fold(Findings::default, |mut found, doc| {
        targets.resolve_prose(&mut Arc::make_mut(doc).prose, None, &mut found);
        found
    });
    let findings = findings.merge(in_bodies.chain(in_docs).reduce(Findings::default, Findings::merge));
    report.merge(findings.report);

    let mut assets = targets.assets.into_static_files();
    assets.extend(findings.assets);
    let mut redirects = targets.redirects.files;
    redirects.retain(|file, _| !assets.contains_key(file));
    draft.symbols.docs = docs;
    Resolved { chrome, assets, redirects }
}

fn forwards(bodies: &[Body]) -> FxHashMap<PageId, FxHashMap<String, Href>> {
    let forwards = bodies.iter().enumerate().filter_map(|(index, body)| {
        let Body::Forward(forward) = body else { return None };
        Some((
            PageId::new(index),
            forward.entries.iter().map(|entry| (entry.anchor.clone(), entry.href.clone())).collect(),
        ))
    });
    forwards.collect()
}

/// Descriptions are shared with the preview's cache, so only those that will change are copied.
fn has_links(prose: &Prose) -> bool {
    let mut found = false;
    prose.visit(&mut |node| found |= matches!(node, Node::Link(_) | Node::Media(_)));
    found
}

impl Targets<'_> {
    /// Resolves `prose`, which is shown on `page` or, if it is a description, on any number of pages.
    fn resolve_prose(&self, prose: &mut Prose, page: Option<PageId>, findings: &mut Findings) {
        prose.visit_mut(&mut |node| match node {
            Node::Link(link) => {
                let outcome = match &link.target {
                    Target::Path(url) => {
                        self.resolve_path(&Written::new(url, &link.span, page), Purpose::Link, findings)
                    }
                    Target::Symbol(id) => {
                        self.find_symbol(id, &link.span).map(|symbol| Some(symbol.href(self.pages.all())))
                    }
                    Target::Guess { id, elsewhere } => Ok(self.guess_symbol(id).or_else(|| elsewhere.clone())),
                };
                link.href = findings.settle(outcome);
            }
            Node::Media(media) => {
                let outcome =
                    self.resolve_path(&Written::new(&media.path, &media.span, page), Purpose::Media, findings);
                media.href = findings.settle(outcome);
            }
            Node::Code(code) => {
                let forge = Forge::new(self.project);
                let is_part = |file: &FilePath| code.span.line > 1 && code.span.file == *file;
                code.origin_href = code
                    .origin
                    .as_ref()
                    .and_then(|file| if is_part(file) { forge.line(&code.span) } else { forge.file(file) });
            }
            Node::Component(component) => {
                if let ComponentKind::Fields { id } = &mut component.kind {
                    let symbol = self.find_symbol(id, &component.span).map_err(|problem| findings.report.push(problem));
                    *id = symbol.map(|symbol| symbol.id.to_string()).unwrap_or_default();
                }
            }
            _ => {}
        });
    }

    /// Resolves an address of the configuration or the navigation, which may be on another host.
    fn resolve_url(&self, url: &str, span: &Span, purpose: Purpose, findings: &mut Findings) -> Option<Href> {
        let outcome = match (Href::external(url), portolan_model::href::scheme(url)) {
            (Some(href), _) => Ok(Some(href)),
            (None, Some(scheme)) if Language::named(scheme).is_some() => {
                self.find_symbol(url, span).map(|symbol| Some(symbol.href(self.pages.all())))
            }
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

    fn resolve_nav(&self, item: &mut NavItem, findings: &mut Findings) {
        if let Some((url, span)) = &item.url {
            item.href = self.resolve_url(url, span, Purpose::Link, findings);
        }
        item.children.iter_mut().for_each(|child| self.resolve_nav(child, findings));
    }
}
