//! Turns a linked site into files. A page is a pure function of the site and the theme.

mod assets;
mod highlight;
mod hosting;
mod json_schemas;
mod prose;
mod rooted;
mod theme;
mod views;

use std::sync::Arc;

use portolan_link::{Site, content::Body, page::PageId, releases::Stream};
use portolan_model::{
    Diagnostic, OutputFile, Span,
    code::Drawing,
    corpus::BaseUrl,
    prose::{ComponentKind, Node},
};

pub use self::theme::{Theme, ThemeFile};
use self::{highlight::Highlighter, rooted::Rooted, views::Shared};

/// How a site is published, beyond what its project says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edition {
    /// The name of this version of the docs, if the site has several.
    pub version: Option<String>,
    /// Where this version is published, in place of the project's base URL.
    pub base: Option<BaseUrl>,
    /// Whether pages link to each other relatively even if the site's path is known.
    pub relative_links: bool,
}

/// What rendering one site has worked out so far. It spares the pages from repeating each other's work.
pub struct RenderCache {
    highlighter: Arc<Highlighter>,
    shared: Shared,
}

impl RenderCache {
    /// An empty cache for `site`, and for no other.
    pub fn new(site: &Site) -> Self {
        Self { highlighter: Arc::default(), shared: Shared::new(site) }
    }

    /// A cache for a later state of the site. It keeps the colours of code, which depend on the code alone.
    pub fn for_later(&self, site: &Site) -> Self {
        Self { highlighter: self.highlighter.clone(), shared: Shared::new(site) }
    }
}

/// Renders the files of one site. It may be shared between threads.
#[derive(Clone, Copy)]
pub struct Renderer<'a> {
    /// The site.
    pub site: &'a Site,
    /// The theme.
    pub theme: &'a Theme,
    /// How the site is published.
    pub edition: &'a Edition,
    /// The cache of this site.
    pub cache: &'a RenderCache,
}

/// A file that can be rendered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rendered {
    /// A page.
    Page(PageId),
    /// A redirect to this address.
    Redirect(portolan_model::Href),
    /// A file for hosts and crawlers.
    Hosting(hosting::HostingFile),
    /// The JSON Schema of the Kind on this page.
    JsonSchema(PageId),
    /// The Atom feed of a stream of releases, by the stream's index.
    Feed(usize),
    /// What the upgrade guide knows of a release, by the index of its stream and its own in that.
    Notes(usize, usize),
    /// The hover cards of the symbols at these indexes, which share a page.
    Cards(std::ops::Range<usize>),
    /// A style sheet, script or image of the theme, by its index.
    Asset(usize),
    /// The image of a diagram.
    Drawing(Arc<Drawing>),
}

/// What one of a project's own components makes of a call, without the call's body.
pub struct ShortcodeOutput<'a> {
    /// The component's name.
    pub name: &'a str,
    /// Where it is called.
    pub span: &'a Span,
    /// The output.
    pub html: String,
}

impl<'a> Renderer<'a> {
    /// Where the files are published.
    fn base(self) -> &'a BaseUrl {
        self.edition.base.as_ref().unwrap_or(&self.site.project.base)
    }

    /// Every file that can be rendered, with its path in the site.
    pub fn files(self) -> Vec<(String, Rendered)> {
        let site = self.site;
        let pages = site.page_ids().map(|id| (site.page(id).file(), Rendered::Page(id)));
        let redirects = site.redirects().map(|(path, to)| (path.clone(), Rendered::Redirect(to.clone())));
        let hosting = hosting::files(site).map(|file| (file.path(), Rendered::Hosting(file)));
        let assets =
            self.theme.assets().iter().enumerate().map(|(index, asset)| (asset.path.clone(), Rendered::Asset(index)));
        let feeds = site.streams.iter().enumerate();
        let feeds = feeds.filter_map(|(index, stream)| Some((stream.feed.clone()?, Rendered::Feed(index))));
        let drawings = site.bodies().flat_map(drawings);
        let drawings = drawings.map(|drawing| (drawing.path.clone(), Rendered::Drawing(drawing)));
        let guided = site.streams.iter().enumerate().filter(|(_, stream)| stream.releases.len() > 1);
        let notes = guided.flat_map(|(stream, Stream { releases, .. })| {
            let file = move |(index, listed)| (views::notes_path(site, listed), Rendered::Notes(stream, index));
            releases.iter().enumerate().map(file)
        });
        let cards = views::cards::files(site).map(|(path, symbols)| (path, Rendered::Cards(symbols)));
        let data = feeds.chain(notes).chain(cards);
        let schemas = json_schemas::files(site).map(|(path, id)| (path, Rendered::JsonSchema(id)));
        pages.chain(schemas).chain(redirects).chain(hosting).chain(data).chain(assets).chain(drawings).collect()
    }

    /// The output of each call of a project's own component on the page `id`.
    pub fn shortcode_outputs(self, id: PageId) -> Vec<ShortcodeOutput<'a>> {
        let mut outputs = Vec::new();
        let Body::Guide(guide) = self.site.body(id) else { return outputs };
        guide.parsed.prose.visit(&mut |node| {
            if let Node::Component(call) = node
                && let ComponentKind::Shortcode { name, arguments } = &call.kind
                && let Some(Ok(html)) = self.theme.render_shortcode(name, arguments, "", views::site(self))
            {
                outputs.push(ShortcodeOutput { name, span: &call.span, html });
            }
        });
        outputs
    }

    /// Renders the file at `path`. Only a project's own template can fail.
    pub fn render(self, path: &str, file: &Rendered) -> Result<OutputFile, Diagnostic> {
        let bytes = match file {
            Rendered::Page(id) => views::page(self, *id, self.rooted(path, self.site.page(*id).is_not_found()))?,
            Rendered::Redirect(to) => views::redirect(self, to, self.rooted(path, false))?,
            Rendered::Hosting(file) => file.render(self).into_bytes(),
            Rendered::JsonSchema(id) => json_schemas::render(self.site, *id),
            Rendered::Feed(index) => views::feed(self, *index)?.into_bytes(),
            Rendered::Notes(stream, index) => {
                let mut file = self.rooted(path, false);
                file.push(&views::notes(self, &self.site.streams[*stream], *index)?);
                file.bytes
            }
            Rendered::Cards(symbols) => views::cards::cards(self.site, symbols.clone()),
            Rendered::Drawing(drawing) => drawing.svg.clone().into_bytes(),
            Rendered::Asset(index) => self.theme.assets()[*index].bytes.clone(),
        };
        Ok(OutputFile { path: path.to_owned(), bytes })
    }

    /// The empty file at `path`.
    fn rooted(self, path: &str, at_any_depth: bool) -> Rooted {
        let base = self.base();
        Rooted::new(match path.matches('/').count() {
            _ if at_any_depth || base.path.is_some() && !self.edition.relative_links => base.root().to_owned(),
            0 => "./".to_owned(),
            depth => "../".repeat(depth),
        })
    }
}

/// The drawings that a page shows.
fn drawings(body: &Body) -> Vec<Arc<Drawing>> {
    let mut found = Vec::new();
    match body {
        Body::Guide(guide) => found.clone_from(&guide.parsed.drawings),
        Body::Forward(forward) => forward.prose.visit(&mut |node| {
            if let Node::Code(code) = node {
                found.extend(code.drawing.clone());
            }
        }),
        _ => {}
    }
    found
}
