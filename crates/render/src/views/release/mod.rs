//! The `content` of a release's page, and of the pages about all releases of a stream.

mod feed;
mod html;
mod overviews;
mod upgrade;

use std::collections::BTreeMap;

use portolan_link::{
    Site,
    content::release::{Overview, PlacedBlock, PlacedSection, Region, ReleaseBody},
    page::PageId,
    releases::{Listed, Stream},
};
use portolan_model::{
    Diagnostic, Href, SafeHtml,
    changelog::{Caution, Date, Role, Text, facet_label},
    counted,
    version::release_order,
};
use serde::Serialize;
use tera::Value;

use self::html::{Writer, kinds};
pub(crate) use self::{
    feed::feed,
    upgrade::{notes, notes_path},
};
use super::{Html, frame::LinkView, value};
use crate::{Renderer, prose::Printer};

/// What a release's page and the lists of releases say of it.
#[derive(Serialize)]
struct Summary<'a> {
    version: &'a str,
    href: &'a Href,
    date: Option<&'a Date>,
    unreleased: bool,
    prerelease: bool,
    yanked: bool,
    /// Whether it is the newest release that is ready for use.
    latest: bool,
    /// Whether a note or a passage is marked as needing action.
    needs_action: bool,
    /// Whether one is worded as if it did.
    may_need_action: bool,
    has_known_issues: bool,
    /// Such as "2 CVEs", or nothing.
    security: String,
    /// Such as "12 changes", or nothing.
    changes: String,
}

#[derive(Serialize)]
pub(super) struct ReleaseView<'a> {
    release: Summary<'a>,
    /// The release's heading, if that says more than the page's title.
    title: Option<&'a str>,
    /// The ids of the top of the page.
    anchors: &'a [String],
    since: Option<&'a str>,
    since_href: Option<&'a Href>,
    /// The upgrade guide, the API changes and the like.
    links: Vec<OwnedLink>,
    feed: Option<Href>,
    /// Whether it has notes and passages enough to filter.
    has_filter: bool,
    kinds: Vec<Facet<'a>>,
    areas: Vec<Facet<'a>>,
    parts: Vec<Part>,
}

#[derive(Serialize)]
struct OwnedLink {
    title: String,
    href: Href,
}

/// A kind or an area to filter by.
#[derive(Serialize)]
struct Facet<'a> {
    label: String,
    name: &'a str,
    count: usize,
}

/// Sections that stand together on the page.
#[derive(Serialize)]
struct Part {
    place: Region,
    /// If it is folded: the heading above the fold, and what the fold says of its content.
    heading: Option<Html>,
    summary: Option<String>,
    body: Html,
}

/// The template and the `content` of the page of `overview`.
pub(super) fn overview(
    renderer: Renderer<'_>,
    stream: usize,
    overview: Overview,
) -> Result<(&'static str, Value), Diagnostic> {
    let (site, stream) = (renderer.site, &renderer.site.streams[stream]);
    Ok(match overview {
        Overview::Index => ("releases.html", value(overviews::index(site, stream))),
        Overview::Upgrade => ("releases-upgrade.html", value(upgrade::upgrade(site, stream))),
        Overview::KnownIssues => ("releases-known-issues.html", value(overviews::known_issues(renderer, stream)?)),
        Overview::Security => ("releases-security.html", value(overviews::vulnerabilities(site, stream))),
        Overview::Dependencies => ("releases-dependencies.html", value(overviews::dependencies(site, stream))),
    })
}

pub(super) fn release<'a>(site: &'a Site, id: PageId, printer: &mut Printer<'_>) -> Option<ReleaseView<'a>> {
    let (stream, index) = site.stream_of(id)?;
    let release = site.release(&stream.releases[index]);
    let base = release.since.as_deref().and_then(release_order).and_then(|base| stream.position(&base));
    let mut writer = Writer {
        printer,
        credits: &release.credits,
        elsewhere: None,
        dependencies: overview_href(site, stream, Overview::Dependencies),
        labels: <_>::default(),
    };
    let sections: Vec<_> = release.sections().collect();
    let continues = |a: &PlacedSection<'_>, b: &PlacedSection<'_>| {
        a.region() == b.region() && (b.region() < Region::Dependencies || b.heading().is_none() || b.level() > 2)
    };
    Some(ReleaseView {
        release: summary(site, &stream.releases[index], latest(site, stream)),
        title: release.title.as_deref(),
        anchors: &release.anchors,
        since: release.since.as_deref(),
        since_href: base.map(|base| &site.page(stream.releases[base].page).href),
        links: links(site, stream, index),
        feed: stream.feed.as_deref().map(Href::file),
        has_filter: release.texts().nth(1).is_some(),
        kinds: facets(release.notes().flat_map(|note| kinds(&note.parsed.kind))),
        areas: facets(release.notes().flat_map(|note| &note.parsed.areas).map(String::as_str)),
        parts: sections.chunk_by(continues).map(|sections| part(sections, &mut writer)).collect(),
    })
}

fn overview_href<'a>(site: &'a Site, stream: &Stream, overview: Overview) -> Option<&'a Href> {
    stream.overviews.get(&overview).map(|page| &site.page(*page).href)
}

fn overview_links<'a>(site: &'a Site, stream: &Stream) -> Vec<LinkView<'a>> {
    let others = stream.overviews.iter().filter(|(overview, _)| **overview != Overview::Index);
    others.map(|(overview, page)| LinkView { title: overview.title(), href: &site.page(*page).href }).collect()
}

/// The page of the newest release that is ready for use.
fn latest(site: &Site, stream: &Stream) -> Option<PageId> {
    let is_ready = |release: &ReleaseBody| !release.unreleased && !release.yanked;
    stream
        .releases
        .iter()
        .rfind(|listed| !listed.version.is_prerelease() && is_ready(site.release(listed)))
        .map(|listed| listed.page)
}

fn summary<'a>(site: &'a Site, listed: &Listed, latest: Option<PageId>) -> Summary<'a> {
    let release = site.release(listed);
    let ids = release.cves();
    let security = match ids.iter().filter(|id| id.starts_with("CVE")).count() {
        0 if ids.is_empty() && !release.has(Role::Security) => String::new(),
        0 => "Security".to_owned(),
        count => counted(count, "CVE"),
    };
    let notes = release.notes().count();
    Summary {
        version: &release.version,
        href: &site.page(listed.page).href,
        date: release.date.as_ref(),
        unreleased: release.unreleased,
        prerelease: listed.version.is_prerelease(),
        yanked: release.yanked,
        latest: latest == Some(listed.page),
        needs_action: release.texts().any(Text::is_marked),
        may_need_action: release.texts().any(|text| text.impact().1 != Caution::Nothing),
        has_known_issues: release.has(Role::KnownIssue),
        security,
        changes: if notes == 0 { String::new() } else { counted(notes, "change") },
    }
}

fn links(site: &Site, stream: &Stream, index: usize) -> Vec<OwnedLink> {
    let listed = &stream.releases[index];
    let release = site.release(listed);
    let link = |title: &str, href: &Href| OwnedLink { title: title.to_owned(), href: href.clone() };
    let upgrade = overview_href(site, stream, Overview::Upgrade).filter(|_| index > 0);
    let query = format!("to={}", release.version.replace('+', "%2B"));
    let guides = stream.guides.iter().filter(|guide| guide.to == listed.numbers());
    let pages = listed.api_changes.map(|page| link("API changes", &site.page(page).href)).into_iter();
    let upgrade = upgrade.map(|href| link("Upgrade to this release", &href.with_query(&query))).into_iter();
    let guides =
        guides.map(|guide| link(&format!("Guide: {}", site.page(guide.page).title), &site.page(guide.page).href));
    let source = release
        .link
        .as_ref()
        .map(|href| link(if href.in_html().contains("/compare/") { "Commits" } else { "Release page" }, href));
    upgrade.chain(guides).chain(pages).chain(source).collect()
}

/// The distinct labels among `names`, the commonest first.
fn facets<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Facet<'a>> {
    let mut counts: rustc_hash::FxHashMap<&str, usize> = <_>::default();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    let counts = BTreeMap::from_iter(counts);
    let mut by_label: BTreeMap<String, (&str, usize)> = BTreeMap::new();
    counts.into_iter().for_each(|(name, count)| by_label.entry(facet_label(name)).or_insert((name, 0)).1 += count);
    let facets = by_label.into_iter().map(|(label, (name, count))| Facet { label, name, count });
    let mut facets: Vec<_> = facets.filter(|facet| !facet.label.is_empty()).collect();
    facets.sort_by_key(|facet| std::cmp::Reverse(facet.count));
    facets
}

const USUAL_NOTE_BYTES: usize = 800;

fn part(sections: &[PlacedSection<'_>], writer: &mut Writer<'_, '_>) -> Part {
    let place = sections[0].region();
    let is_folded = place >= Region::Dependencies;
    let mut body = SafeHtml::default();
    let blocks: usize = sections.iter().map(|section| section.blocks().len()).sum();
    writer.sections(sections, is_folded, body.reserve(blocks * USUAL_NOTE_BYTES));
    let heading = sections[0].heading().filter(|_| is_folded).map(|(text, heading)| {
        let mut html = SafeHtml::default();
        writer.printer.heading(text, heading, &mut html);
        Html::from(&html)
    });
    Part { place, heading, summary: is_folded.then(|| fold_summary(sections)), body: Html::from(&body) }
}

/// Such as "3 added, 12 changed" or "34 files".
fn fold_summary(sections: &[PlacedSection<'_>]) -> String {
    let (mut added, mut changed, mut removed, mut files) = (0, 0, 0, 0);
    for block in sections.iter().flat_map(|section| section.blocks()) {
        match block {
            PlacedBlock::Dependencies(changes) => changes.iter().for_each(|change| match (&change.from, &change.to) {
                (None, _) => added += 1,
                (_, None) => removed += 1,
                _ => changed += 1,
            }),
            PlacedBlock::Downloads(table) => files += table.files.len(),
            _ => {}
        }
    }
    let counts = [(added, "added"), (changed, "changed"), (removed, "removed")];
    let mut parts: Vec<_> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, verb)| format!("{count} {verb}")).collect();
    parts.extend((files > 0).then(|| format!("{} with hashes", counted(files, "file"))));
    if parts.is_empty() { "Details".to_owned() } else { parts.join(", ") }
}
