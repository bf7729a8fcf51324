//! A linked site with its theme: the files that a build writes and a preview serves.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use portolan_link::{Site, content::Body, page::PageId};
use portolan_model::{Diagnostic, FilePath, OutputFile, prose::Node};
use portolan_render::{Cache, Edition, Rendered, Renderer, Theme};
use rayon::prelude::*;

use crate::{shortcode_links, tree::SourceTree};

/// The files of a site, each made when it is asked for.
pub struct Publication {
    /// The linked site.
    pub site: Site,
    edition: Edition,
    theme: Arc<Theme>,
    tree: Arc<SourceTree>,
    cache: Cache,
    rendered: OnceLock<BTreeMap<String, Rendered>>,
    search: OnceLock<Vec<OutputFile>>,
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
        let cache = Cache::new(&site);
        Self {
            site,
            edition: Edition::default(),
            theme,
            tree,
            cache,
            rendered: OnceLock::new(),
            search: OnceLock::new(),
        }
    }

    pub(crate) fn project_root(&self) -> &std::path::Path {
        self.tree.root()
    }

    pub(crate) fn set_edition(&mut self, edition: Edition) {
        (self.edition, self.cache) = (edition, Cache::new(&self.site));
    }

    pub(crate) fn renderer(&self) -> Renderer<'_> {
        Renderer { site: &self.site, theme: &self.theme, edition: &self.edition, cache: &self.cache }
    }

    fn rendered(&self) -> &BTreeMap<String, Rendered> {
        self.rendered.get_or_init(|| {
            let is_replaced = |path: &str| path == "404.html" && self.site.static_files().contains_key(path);
            self.renderer().files().into_iter().filter(|(path, _)| !is_replaced(path)).collect()
        })
    }

    /// The path of every file but those of the search index.
    pub fn paths(&self) -> Vec<&str> {
        let copies = self.site.assets().keys().filter(|path| !self.rendered().contains_key(*path));
        self.rendered().keys().chain(copies).map(String::as_str).collect()
    }

    /// The files of the search index.
    pub fn search_index(&self) -> &[OutputFile] {
        self.search.get_or_init(|| portolan_search::index(&self.site))
    }

    /// Whether the site has a file at `path`, the search index aside.
    pub fn has(&self, path: &str) -> bool {
        self.rendered().contains_key(path) || self.site.assets().contains_key(path)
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
        let Some(Rendered::Page(id)) = self.rendered().get(path) else { return Vec::new() };
        let mut sources: Vec<_> = self.site.page(*id).source.iter().cloned().collect();
        if let Body::Guide(guide) = self.site.body(*id) {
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
        if let Some(file) = self.rendered().get(path) {
            return Ok(Some(Content::Made(self.renderer().render(path, file)?.bytes.into())));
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

    /// The failures, and the broken links of components, of the pages that show any of `sources`, or of all files if there is no such list.
    pub(crate) fn template_failures(&self, sources: Option<&[FilePath]>) -> Vec<Diagnostic> {
        if !self.theme.is_customised() {
            return Vec::new();
        }
        let is_asked_for =
            |path: &str| sources.is_none_or(|sources| self.sources_of(path).iter().any(|file| sources.contains(file)));
        let paths = self.rendered().par_iter().map(|(path, _)| path).filter(|path| is_asked_for(path));
        let of_path = |path: &String| {
            let Some(Rendered::Page(id)) = self.rendered().get(path) else {
                return Vec::from_iter(self.content(path).err());
            };
            self.content(path).map_or_else(|failure| vec![failure], |_| shortcode_links::check(self, *id))
        };
        paths.flat_map_iter(of_path).collect()
    }
}
