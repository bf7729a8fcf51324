//! A linked site with its theme: the files that a build writes and a preview serves.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use portolan_link::{
    Site,
    content::Body,
    page::{Area, Page, PageId},
};
use portolan_model::{Diagnostic, FilePath, OutputFile, made_once, prose::Node, source::parent_folder};
use portolan_render::{Edition, RenderCache, Rendered, Renderer, Theme};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{shortcode_links, tree::SourceTree};

/// The files of a site, each made when it is asked for.
#[derive(Clone)]
pub struct Publication {
    /// The linked site.
    pub site: Arc<Site>,
    edition: Edition,
    theme: Arc<Theme>,
    tree: Arc<SourceTree>,
    made: Arc<Made>,
}

/// What has been worked out for one site and edition.
struct Made {
    parts: RenderCache,
    rendered: OnceLock<BTreeMap<String, Rendered>>,
    search: OnceLock<Vec<OutputFile>>,
    /// The files that were rendered before they were asked for.
    ahead: Mutex<FxHashMap<String, Vec<u8>>>,
}

impl Made {
    fn with(parts: RenderCache) -> Arc<Self> {
        Arc::new(Self { parts, rendered: OnceLock::new(), search: OnceLock::new(), ahead: Mutex::default() })
    }

    fn ahead(&self) -> MutexGuard<'_, FxHashMap<String, Vec<u8>>> {
        self.ahead.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a file of the site holds.
pub enum Content<'a> {
    /// These bytes.
    Made(Cow<'a, [u8]>),
    /// The same as this file of the project.
    Copy(PathBuf),
}

impl Publication {
    pub(crate) fn new(site: Site, theme: Arc<Theme>, tree: Arc<SourceTree>) -> Self {
        let made = Made::with(RenderCache::new(&site));
        Self { site: Arc::new(site), edition: Edition::default(), theme, tree, made }
    }

    /// The same with a later state of its `site`.
    pub(crate) fn with_site(&self, site: Site) -> Self {
        Self { made: Made::with(self.made.parts.for_later(&site)), site: Arc::new(site), ..self.clone() }
    }

    /// Whether the settings and the API's earlier versions are those that `other` was made of.
    pub fn has_settings_of(&self, other: &Self) -> bool {
        self.site.project == other.site.project
            && (self.site.api_changes.is_empty() && other.site.api_changes.is_empty()
                || Arc::ptr_eq(&self.site.symbols, &other.site.symbols))
    }

    /// Counts the files that the site has copies of among the inputs of its tree.
    pub(crate) fn note_copies(&self) {
        self.site.assets().values().for_each(|file| self.tree.note_input(file));
    }

    pub(crate) fn tree(&self) -> &SourceTree {
        &self.tree
    }

    pub(crate) fn set_edition(&mut self, edition: Edition) {
        if edition != self.edition {
            (self.edition, self.made) = (edition, Made::with(RenderCache::new(&self.site)));
        }
    }

    pub(crate) fn renderer(&self) -> Renderer<'_> {
        Renderer { site: &self.site, theme: &self.theme, edition: &self.edition, cache: &self.made.parts }
    }

    fn rendered(&self) -> &BTreeMap<String, Rendered> {
        self.made.rendered.get_or_init(|| {
            let is_replaced = |path: &str| path == "404.html" && self.site.static_files().contains_key(path);
            self.renderer().files().into_iter().filter(|(path, _)| !is_replaced(path)).collect()
        })
    }

    /// What is rendered at `path`. Nothing replaces a page of an area, so that is found without listing all files.
    fn file(&self, path: &str) -> Option<Rendered> {
        let is_there = |page: &Page| page.area != Area::Site && page.file() == path;
        let page = self.site.pages.at(parent_folder(path)).filter(|id| is_there(self.site.page(*id)));
        page.map(Rendered::Page).or_else(|| self.rendered().get(path).cloned())
    }

    /// The path of every file but those of the search index.
    pub fn paths(&self) -> Vec<&str> {
        let copies = self.site.assets().keys().filter(|path| !self.rendered().contains_key(*path));
        self.rendered().keys().chain(copies).map(String::as_str).collect()
    }

    /// The files of the search index.
    pub fn search_index(&self) -> &[OutputFile] {
        made_once(&self.made.search, || portolan_search::index(&self.site)).as_slice()
    }

    /// Whether the site has a file at `path`, the search index aside.
    pub fn has(&self, path: &str) -> bool {
        self.file(path).is_some() || self.site.assets().contains_key(path)
    }

    /// The page at `path`, or the one that a redirect there leads to.
    pub(crate) fn page_at(&self, path: &str) -> Option<PageId> {
        match self.rendered().get(path)? {
            Rendered::Page(id) => Some(*id),
            Rendered::Redirect(to) => self.site.page_ids().find(|id| self.site.page(*id).href == *to),
            _ => None,
        }
    }

    /// Whether the page `id` shows a guide as its author wrote it.
    pub(crate) fn is_guide(&self, id: PageId) -> bool {
        matches!(self.site.body(id), Body::Guide(_))
    }

    /// Whether `path` is in the folder of the search index.
    pub fn is_of_search(&self, path: &str) -> bool {
        path.starts_with(&portolan_search::folder())
    }

    /// The project files that the page at `path` shows: its own, and those that it includes.
    pub fn sources_of(&self, path: &str) -> Vec<FilePath> {
        let Some(Rendered::Page(id)) = self.file(path) else { return Vec::new() };
        let mut sources: Vec<_> = self.site.page(id).source.iter().cloned().collect();
        if let Body::Guide(guide) = self.site.body(id) {
            guide.parsed.prose.visit(&mut |node| match node {
                Node::Link(link) => sources.push(link.span.file.clone()),
                Node::Media(media) => sources.push(media.span.file.clone()),
                Node::Component(component) => sources.push(component.span.file.clone()),
                Node::Code(code) => sources.push(code.span.file.clone()),
                _ => {}
            });
        }
        sources
    }

    /// The file at `path`, if the site has one. Only a project's own template can fail.
    pub fn content(&self, path: &str) -> Result<Option<Content<'_>>, Diagnostic> {
        if let Some(bytes) = self.made.ahead().remove(path) {
            return Ok(Some(Content::Made(bytes.into())));
        }
        if let Some(file) = self.file(path) {
            return Ok(Some(Content::Made(self.renderer().render(path, &file)?.bytes.into())));
        }
        if self.is_of_search(path) {
            let file = self.search_index().iter().find(|file| file.path == path);
            return Ok(file.map(|file| Content::Made(Cow::from(&file.bytes))));
        }
        Ok(self.site.assets().get(path).and_then(|file| self.copy_of(file)))
    }

    /// Anyone who can add a guide can add an image, so only those of the static folders may run a script.
    fn copy_of(&self, file: &FilePath) -> Option<Content<'_>> {
        let is_static = || {
            self.site
                .project
                .layout
                .static_mounts
                .iter()
                .any(|mount| file.as_str() == mount.folder || file.below(&mount.folder).is_some())
        };
        let untrusted_svg =
            (file.has_extension(&["svg"]) && !is_static()).then(|| self.tree.read_bytes(file).ok()).flatten();
        let disarmed = untrusted_svg.and_then(|bytes| portolan_ingest::svg::disarmed(&bytes));
        disarmed.map(|svg| Content::Made(svg.into_bytes().into())).or_else(|| self.tree.copy(file).ok())
    }

    /// Hands each rendered file to `take`, if the project's own templates could make one fail. Gives the failures.
    pub(crate) fn render_all(&self, take: impl Fn(OutputFile) + Sync) -> Vec<Diagnostic> {
        if !self.theme.is_customised() {
            return Vec::new();
        }
        self.rendered()
            .par_iter()
            .filter_map(|(path, file)| self.renderer().render(path, file).map(&take).err())
            .collect()
    }

    pub(crate) fn render_ahead(&self) -> Vec<Diagnostic> {
        self.render_all(|file| _ = self.made.ahead().insert(file.path, file.bytes))
    }

    /// Whether no template fails on the pages that are made from `sources`.
    pub(crate) fn renders(&self, sources: &[FilePath]) -> bool {
        let is_made_of = |page: &&Page| page.source.as_ref().is_some_and(|file| sources.contains(file));
        !self.theme.is_customised()
            || self.site.pages.iter().filter(is_made_of).all(|page| self.content(&page.file()).is_ok())
    }

    pub(crate) fn broken_component_links(&self) -> Vec<Diagnostic> {
        let pages: Vec<_> = self.site.page_ids().take_while(|_| self.theme.is_customised()).collect();
        pages.into_par_iter().flat_map_iter(|id| shortcode_links::check(self, id)).collect()
    }
}
