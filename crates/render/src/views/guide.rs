//! The `content` of guides, of the home page, and of pages that send anchors on.

use portolan_link::{
    Site,
    page::{Area, ForwardBody, ForwardEntry, GuideBody, PageId},
};
use portolan_model::{
    Href, Prose,
    guide::Generator,
    prose::{ComponentKind, Node},
};
use serde::Serialize;

use super::{Html, frame::LinkView};
use crate::{Renderer, prose::Printer};

/// How many entries of each area the home page shows.
const HOME_ENTRIES: usize = 6;

#[derive(Serialize)]
pub(super) struct GuideView<'a> {
    /// The author's own heading for the title, with its markup.
    heading: Option<Html>,
    /// The anchor of that heading.
    anchor: Option<&'a str>,
    body: Html,
    /// Where the browser is sent at once.
    moved_to: Option<&'a Href>,
    /// The pages under this one, if it is the front of a section and leaves listing them to the generator.
    children: Vec<CardView<'a>>,
}

#[derive(Serialize)]
struct CardView<'a> {
    title: &'a str,
    href: &'a Href,
    summary: Option<&'a str>,
}

pub(super) fn guide<'a>(
    renderer: Renderer<'a>,
    id: PageId,
    guide: &'a GuideBody,
    printer: &mut Printer<'_>,
) -> GuideView<'a> {
    let site = renderer.site;
    let lists_children = site.project.layout.generator == Generator::Hugo
        || guide.prose.nodes.len() < 3 && guide.prose.plain_text().is_empty();
    let node = site.nav.trail(id).pop().filter(|_| lists_children);
    let children = node.iter().flat_map(|node| &site.nav.nodes[*node].children).map(|child| {
        let child = &site.nav.nodes[*child];
        CardView {
            title: &child.title,
            href: &child.href,
            summary: child.page.and_then(|page| site.page(page).description.as_deref()),
        }
    });
    GuideView {
        heading: guide
            .heading
            .as_ref()
            .filter(|heading| !heading.content.plain_text().is_empty())
            .map(|heading| printer.print(&heading.content)),
        anchor: guide.heading.as_ref().and_then(|heading| heading.anchor.as_deref()),
        body: printer.print(&guide.prose),
        moved_to: moved_to(&guide.prose).filter(|href| href.is_other_page(&site.page(id).href)),
        children: children.collect(),
    }
}

/// The place in the site to which `prose` says that its page has moved.
fn moved_to(prose: &Prose) -> Option<&Href> {
    let notice = prose.nodes.iter().find_map(|node| match node {
        Node::Component(component) if component.kind == ComponentKind::Moved => Some(&component.body),
        _ => None,
    });
    notice?.nodes.iter().find_map(|node| if let Node::Link(link) = node { link.href.as_ref() } else { None })
}

#[derive(Serialize)]
pub(super) struct ForwardView<'a> {
    body: Html,
    entries: &'a [ForwardEntry],
}

pub(super) fn forward<'a>(forward: &'a ForwardBody, printer: &mut Printer<'_>) -> ForwardView<'a> {
    ForwardView { body: printer.print(&forward.prose), entries: &forward.entries }
}

/// What one area holds.
#[derive(Serialize)]
pub(super) struct AreaSummary<'a> {
    name: Area,
    title: &'a str,
    href: &'a Href,
    pages: usize,
    /// Its first entries.
    entries: Vec<LinkView<'a>>,
}

pub(super) fn home(site: &Site) -> Vec<AreaSummary<'_>> {
    let summary = |(area, root): (&Area, &usize)| {
        let root = &site.nav.nodes[*root];
        // The newest versions say more than the name of the section that holds them.
        let shown = root.children.iter().flat_map(|child| match &site.nav.nodes[*child] {
            section if *area == Area::Releases && section.page.is_none() => &section.children[..],
            _ => std::slice::from_ref(child),
        });
        let entries = shown.take(HOME_ENTRIES).map(|child| &site.nav.nodes[*child]);
        AreaSummary {
            name: *area,
            title: area.title(),
            href: &root.href,
            pages: site.pages.iter().filter(|page| page.area == *area).count(),
            entries: entries.map(|entry| LinkView { title: &entry.title, href: &entry.href }).collect(),
        }
    };
    site.nav.roots.iter().map(summary).collect()
}
