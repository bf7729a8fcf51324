//! The `content` of guides, of the home page, and of pages that send anchors on.

use portolan_link::{
    Site,
    content::{ForwardBody, ForwardEntry, GuideBody},
    links::Links,
    page::{Area, PageId},
    piece::Piece,
};
use portolan_model::{
    Href, SafeHtml,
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
    /// The description, where the old site showed it under the title.
    lead: Option<&'a str>,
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
    let layout = &site.project.layout;
    let lists_children = layout.customs().sections_are_pages
        || layout.listing_pages.contains(&guide.parsed.file)
        || says_nothing(guide.text());
    let node = site.nav.trail(id).pop().filter(|_| lists_children);
    let children = node.iter().flat_map(|node| &site.nav.nodes[*node].children).map(|child| {
        let child = &site.nav.nodes[*child];
        CardView {
            title: &child.title,
            href: &child.href,
            summary: child.page.and_then(|page| site.page(page).description.as_deref()),
        }
    });
    let heading =
        guide.title().filter(|(heading, ..)| !heading.content.plain_text().is_empty()).map(|(_, text, placed)| {
            let mut html = SafeHtml::default();
            printer.heading_text(text, placed, &mut html);
            Html::from(&html)
        });
    GuideView {
        heading,
        anchor: guide.title().map(|(.., placed)| placed.anchor.as_str()),
        lead: guide.parsed.front.description.as_deref().filter(|_| layout.customs().shows_description),
        body: printer.print(guide.text()),
        moved_to: moved_to(guide.text(), site.overlay(id).links).filter(|href| href.is_other_page(&site.page(id).href)),
        children: children.collect(),
    }
}

/// Whether `prose` is no more than an anchor or an empty block.
fn says_nothing(prose: Piece<'_>) -> bool {
    let mut has_text = prose.nodes().nth(2).is_some();
    if !has_text {
        prose.visit(&mut |_, node| has_text |= !node.own_text().trim().is_empty());
    }
    !has_text
}

/// The place in the site to which `prose` says that its page has moved.
fn moved_to<'a>(prose: Piece<'_>, links: &'a Links) -> Option<&'a Href> {
    let notice = prose.nodes().find_map(|(at, node)| match node {
        Node::Component(notice) if notice.kind == ComponentKind::Moved => {
            Some(at.inside(&notice.title).then(&notice.body))
        }
        _ => None,
    });
    notice?.nodes().filter(|(_, node)| matches!(node, Node::Link(_))).find_map(|(at, _)| links.address(at))
}

#[derive(Serialize)]
pub(super) struct ForwardView<'a> {
    body: Html,
    entries: &'a [ForwardEntry],
}

pub(super) fn forward<'a>(forward: &'a ForwardBody, printer: &mut Printer<'_>) -> ForwardView<'a> {
    ForwardView { body: printer.print(Piece::whole(&forward.prose)), entries: &forward.entries }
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
