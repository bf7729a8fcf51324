//! What surrounds the content of every page: `site` and `page`.

use std::collections::BTreeMap;

use portolan_link::{
    Overlay,
    content::Body,
    nav::NavNode,
    page::{Area, OutlineEntry, PageId},
    piece::Piece,
};
use portolan_model::{FilePath, Href, SafeHtml};
use serde::Serialize;
use tera::Value;

use super::{Html, value};
use crate::{
    Renderer,
    prose::{Needs, Printer},
};

/// A longer list of siblings is cut down to those around the current page, so that a page's size has a bound.
const MOST_SIBLINGS: usize = 80;
/// How many are left of such a list if the current page lies deeper.
const SIBLINGS_ON_THE_WAY: usize = 20;

#[derive(Serialize)]
struct SiteView<'a> {
    title: &'a str,
    description: Option<&'a str>,
    language: &'a str,
    root: Href,
    search_href: Href,
    repository: Option<Href>,
    logo: Option<&'a Href>,
    favicon: Option<&'a Href>,
    areas: Vec<AreaView<'a>>,
    links: Vec<LinkView<'a>>,
    footer: Html,
    assets: &'a BTreeMap<String, Href>,
    styles: &'a [Href],
    scripts: &'a [Href],
    mermaid: Option<&'a Href>,
    version: Option<&'a str>,
    params: &'a serde_json::Map<String, serde_json::Value>,
}

#[derive(Serialize)]
struct AreaView<'a> {
    name: Area,
    title: &'a str,
    href: &'a Href,
}

#[derive(Serialize)]
pub(super) struct LinkView<'a> {
    pub(super) title: &'a str,
    pub(super) href: &'a Href,
}

#[derive(Serialize)]
pub(super) struct PageView<'a> {
    title: &'a str,
    description: Option<&'a str>,
    href: &'a Href,
    path: &'a str,
    area: Area,
    canonical: Option<String>,
    /// Whether search engines should list it.
    indexed: bool,
    source: Option<&'a FilePath>,
    edit_href: Option<Href>,
    outline: Vec<OutlineView<'a>>,
    sidebar: Vec<Value>,
    breadcrumbs: Vec<LinkView<'a>>,
    previous: Option<LinkView<'a>>,
    next: Option<LinkView<'a>>,
    needs: Needs,
}

#[derive(Serialize)]
struct OutlineView<'a> {
    title: &'a str,
    href: &'a Href,
    nested: bool,
}

/// A row of the sidebar. The rows are flat, because Tera limits recursion and is faster without it.
#[derive(Serialize)]
struct NavRow<'a> {
    title: &'a str,
    href: &'a Href,
    depth: usize,
    /// `page`, `current`, `closed`, `open`, `external`, or `more` for a row that stands for others.
    state: &'static str,
    has_children: bool,
    /// All of that as a list item. The rows would otherwise be most of a template's work.
    html: Html,
}

/// The `site` variable.
pub(crate) fn site(renderer: Renderer<'_>) -> &Value {
    renderer.cache.shared.site.get_or_init(|| {
        let site = renderer.site;
        let (config, chrome) = (&site.project.config, &site.chrome);
        let area = |(area, root): (&Area, &usize)| AreaView {
            name: *area,
            title: area.title(),
            href: &site.nav.nodes[*root].href,
        };
        value(SiteView {
            title: &site.project.title,
            description: config.description.as_deref(),
            language: config.language.as_deref().unwrap_or("en"),
            root: Href::page(""),
            search_href: Href::page("search"),
            repository: site.forge().home(),
            logo: chrome.logo.as_ref(),
            favicon: chrome.favicon.as_ref(),
            areas: site.nav.roots.iter().map(area).collect(),
            links: chrome.links.iter().map(|(title, href)| LinkView { title, href }).collect(),
            footer: Printer::new(renderer, Overlay::of(&chrome.footer), false)
                .print(Piece::whole(&site.project.footer)),
            assets: renderer.theme.asset_hrefs(),
            styles: &chrome.styles,
            scripts: &chrome.scripts,
            mermaid: chrome.mermaid.as_ref(),
            version: renderer.edition.version.as_deref(),
            params: &site.project.layout.params,
        })
    })
}

/// The `page` variable.
pub(super) fn page<'a>(renderer: Renderer<'a>, id: PageId, headings: &'a [OutlineEntry], needs: Needs) -> PageView<'a> {
    let site = renderer.site;
    let page = site.page(id);
    let trail = site.nav.trail(id);
    let (mut previous, mut next) = site.nav.neighbours(id);
    if matches!(site.body(id), Body::Release(_)) {
        // The navigation lists the newest release first, but the previous release is the older one.
        let stream = |page| site.stream_of(page).map(|(stream, _)| &stream.name);
        let is_sibling = |node: &&NavNode| node.page.and_then(stream) == stream(id);
        (previous, next) = (next.filter(is_sibling), previous.filter(is_sibling));
    }
    let mut sidebar = Vec::new();
    if let Some(root) = trail.first().or(site.nav.roots.get(&page.area)) {
        add_rows(renderer, *root, trail.get(1..).unwrap_or_default(), 0, &mut sidebar);
    }
    let indexed = site.body(id).is_indexed();
    PageView {
        title: &page.title,
        description: page.description.as_deref(),
        href: &page.href,
        path: &page.path,
        area: page.area,
        canonical: canonical(renderer, &page.href).filter(|_| indexed),
        indexed,
        source: page.source.as_ref(),
        edit_href: page.source.as_ref().filter(|file| file.is_markdown()).and_then(|file| site.forge().edit(file)),
        outline: outline(headings),
        sidebar,
        breadcrumbs: trail
            .iter()
            .take(trail.len().saturating_sub(1))
            .map(|node| link(&site.nav.nodes[*node]))
            .collect(),
        previous: previous.map(link),
        next: next.map(link),
        needs,
    }
}

/// The absolute URL that search engines should prefer for `href`, if the site's host is known.
pub(super) fn canonical(renderer: Renderer<'_>, href: &Href) -> Option<String> {
    let base = renderer.base();
    base.origin.as_ref().map(|_| base.absolute(href))
}

fn link(node: &NavNode) -> LinkView<'_> {
    LinkView { title: &node.title, href: &node.href }
}

/// The two highest levels of headings.
fn outline(entries: &[OutlineEntry]) -> Vec<OutlineView<'_>> {
    let top = entries.iter().map(|entry| entry.level).min().unwrap_or_default();
    let second = entries.iter().map(|entry| entry.level).filter(|level| *level > top).min().unwrap_or(top);
    let shown = entries.iter().filter(|entry| entry.level <= second);
    shown.map(|entry| OutlineView { title: &entry.title, href: &entry.href, nested: entry.level > top }).collect()
}

/// Adds the rows under `parent`. Only the entries on the `trail` to the current page are open.
fn add_rows(renderer: Renderer<'_>, parent: usize, trail: &[usize], depth: usize, rows: &mut Vec<Value>) {
    let nodes = &renderer.site.nav.nodes;
    let row = |node: &NavNode, title: &str, state| {
        let (href, has_children) = (&node.href, !node.children.is_empty());
        let mut html = SafeHtml::default();
        html.markup("<li").attribute("class", &format!("{state} depth-{depth}"));
        html.markup("><a").attribute("href", href.in_html());
        if state == "current" {
            html.markup(" aria-current=\"page\"").markup(if has_children { " class=\"parent\"" } else { "" });
        }
        html.markup(">").text(title).markup("</a></li>\n");
        value(NavRow { title, href, depth, state, has_children, html: Html::from(&html) })
    };
    let children = &nodes[parent].children;
    let current = trail.first().and_then(|node| children.binary_search(node).ok()).unwrap_or(0);
    let shown = if children.len() > MOST_SIBLINGS && trail.len() > 1 { SIBLINGS_ON_THE_WAY } else { MOST_SIBLINGS };
    let first = current.saturating_sub(shown / 2).min(children.len().saturating_sub(shown));
    let end = children.len().min(first + shown);
    if first > 0 {
        rows.push(row(&nodes[children[first - 1]], &format!("{first} earlier"), "more"));
    }
    for &index in &children[first..end] {
        let node = &nodes[index];
        if trail.first() == Some(&index) {
            rows.push(row(node, &node.title, if trail.len() == 1 { "current" } else { "open" }));
            add_rows(renderer, index, &trail[1..], depth + 1, rows);
        } else {
            let state = match (node.href.is_internal(), node.children.is_empty()) {
                (false, _) => "external",
                (true, true) => "page",
                (true, false) => "closed",
            };
            rows.push(renderer.cache.shared.nav[index].get_or_init(|| row(node, &node.title, state)).clone());
        }
    }
    if let Some(next) = children.get(end) {
        rows.push(row(&nodes[*next], &format!("{} more", children.len() - end), "more"));
    }
}
