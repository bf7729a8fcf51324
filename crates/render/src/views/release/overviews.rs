//! The `content` of the index of releases, and of the pages on known issues, vulnerabilities and dependencies.

use std::collections::BTreeMap;

use portolan_link::{
    Site,
    releases::{Listed, Overview, Stream},
};
use portolan_model::{
    Diagnostic, Href, SafeHtml,
    changelog::{DependencyChange, Role, vulnerability_url},
    version::minor_of,
};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{
    Html, LinkView, OwnedLink, Summary,
    html::{self, Writer},
    latest, overview_href, overview_links, summary,
};
use crate::{Renderer, prose::Printer};

/// What a note says of a vulnerability is cut at this many bytes.
const LONGEST_SUMMARY: usize = 200;

#[derive(Serialize)]
pub(super) struct IndexView<'a> {
    /// The stream's other pages.
    links: Vec<LinkView<'a>>,
    feed: Option<Href>,
    /// Newest first.
    minors: Vec<MinorView<'a>>,
    /// The changelogs of components, on the project's own index.
    components: Vec<ComponentView<'a>>,
}

#[derive(Serialize)]
struct MinorView<'a> {
    title: &'a str,
    releases: Vec<Summary<'a>>,
    prereleases: Vec<Summary<'a>>,
}

#[derive(Serialize)]
struct ComponentView<'a> {
    title: &'a str,
    href: Option<&'a Href>,
    summary: Option<&'a str>,
}

pub(super) fn index<'a>(site: &'a Site, stream: &Stream) -> IndexView<'a> {
    let latest = latest(site, stream);
    let minor = |minor: &[Listed]| {
        let summaries = minor.iter().rev().map(|listed| summary(site, listed, latest));
        let (prereleases, releases) = summaries.partition(|release| release.prerelease);
        MinorView { title: minor_of(&site.release(&minor[minor.len() - 1]).version), releases, prereleases }
    };
    let component = |other: &'a Stream| ComponentView {
        title: &other.name,
        href: overview_href(site, other, Overview::Index),
        summary: site.page(other.overviews[&Overview::Index]).description.as_deref(),
    };
    IndexView {
        links: overview_links(site, stream),
        feed: stream.feed.as_deref().map(Href::file),
        minors: stream.releases.chunk_by(|a, b| a.version.minor() == b.version.minor()).rev().map(minor).collect(),
        components: site.streams[1..].iter().take_while(|_| stream.name.is_empty()).map(component).collect(),
    }
}

#[derive(Serialize)]
pub(super) struct KnownIssuesView<'a> {
    version: &'a str,
    href: Href,
    body: Html,
}

pub(super) fn known_issues<'a>(
    renderer: Renderer<'a>,
    stream: &Stream,
) -> Result<Vec<KnownIssuesView<'a>>, Diagnostic> {
    let site = renderer.site;
    let mut printer = Printer::new(renderer, false);
    let mut views = Vec::new();
    for listed in stream.releases.iter().rev().filter(|listed| site.release(listed).has(Role::KnownIssue)) {
        let (release, page) = (site.release(listed), &site.page(listed.page).href);
        let mut writer =
            Writer { printer: &mut printer, elsewhere: Some(page), dependencies: None, labels: <_>::default() };
        let mut body = SafeHtml::default();
        let sections: Vec<_> = release.sections.iter().filter(|section| section.role == Role::KnownIssue).collect();
        for (index, section) in sections.iter().enumerate() {
            if index > 0 {
                html::link(Some(&page.with_anchor(section.anchor())), "", &section.title(), body.markup("<h3>"));
                body.markup("</h3>");
            }
            writer.blocks(section, &mut body);
        }
        let href = page.with_anchor(sections[0].anchor());
        views.push(KnownIssuesView { version: &release.version, href, body: Html::from(&body) });
    }
    printer.finish().map(|_| views)
}

#[derive(Default, Serialize)]
pub(super) struct Vulnerability<'a> {
    id: &'a str,
    /// Its public record.
    href: Option<Href>,
    summary: String,
    /// The releases that deal with it, newest first, each leading to the place that says so.
    releases: Vec<OwnedLink>,
    /// The fixed versions that its notice lists.
    listed: &'a [String],
}

/// The vulnerabilities, those of the newest release first.
pub(super) fn vulnerabilities<'a>(site: &'a Site, stream: &Stream) -> Vec<Vulnerability<'a>> {
    let mut found: BTreeMap<&str, (usize, Vulnerability<'a>)> = BTreeMap::new();
    for (age, listed) in stream.releases.iter().rev().enumerate() {
        let (release, page) = (site.release(listed), &site.page(listed.page).href);
        let mut add = |id: &'a str, anchor: &str, summary: &str, listed: &'a [String]| {
            let new = || Vulnerability { id, href: Href::external(&vulnerability_url(id)), ..Vulnerability::default() };
            let (_, entry) = found.entry(id).or_insert_with(|| (age, new()));
            if entry.releases.last().is_none_or(|last| last.title != release.version) {
                entry.releases.push(OwnedLink { title: release.version.clone(), href: page.with_anchor(anchor) });
            }
            if entry.summary.is_empty() || entry.listed.is_empty() && !listed.is_empty() {
                (entry.summary, entry.listed) = (sentence_about(id, summary), listed);
            }
        };
        for section in release.sections.iter().filter(|section| section.role != Role::KnownIssue) {
            let title = if section.is_topic && !section.cves.is_empty() { section.title() } else { String::new() };
            section.cves.iter().for_each(|id| add(id, section.anchor(), &title, &section.fixed_in));
            for note in section.notes().filter(|note| !note.cves.is_empty()) {
                let text = note.prose.plain_text();
                let text = &text[..text.floor_char_boundary(LONGEST_SUMMARY * 20)];
                note.cves.iter().for_each(|id| add(id, &note.anchor, text, &[]));
            }
        }
    }
    let mut found: Vec<_> = found.into_values().rev().collect();
    found.sort_by_key(|(age, _)| *age);
    found.into_iter().map(|(_, vulnerability)| vulnerability).collect()
}

/// The line of `text` that names `id`, or else its first, without a leading `id`.
fn sentence_about(id: &str, text: &str) -> String {
    let line = text.lines().find(|line| line.contains(id)).or(text.lines().next()).unwrap_or_default();
    let line = line.strip_prefix(id).and_then(|rest| rest.strip_prefix(':')).unwrap_or(line).trim();
    match line.len() > LONGEST_SUMMARY {
        true => format!("{}…", line[..line.floor_char_boundary(LONGEST_SUMMARY)].trim_end()),
        false => line.to_owned(),
    }
}

#[derive(Serialize)]
pub(super) struct DependenciesView {
    /// A table row for each module.
    rows: Html,
}

pub(super) fn dependencies(site: &Site, stream: &Stream) -> DependenciesView {
    let mut modules: BTreeMap<&str, Vec<(&Listed, &DependencyChange)>> = BTreeMap::new();
    // A release repeats the changes of its pre-releases, and comes first.
    let mut seen = FxHashSet::default();
    for listed in stream.releases.iter().rev() {
        let release = site.release(listed);
        let line = release.order().numbers;
        for change in release.dependencies() {
            if seen.insert((line, &change.module, &change.from, &change.to)) {
                modules.entry(&change.module).or_default().push((listed, change));
            }
        }
    }
    let page = site.page(stream.overviews[&Overview::Dependencies]);
    let mut rows = SafeHtml::default();
    for (module, history) in modules {
        rows.markup("<tr");
        if page.anchors.contains(module) {
            rows.attribute("id", module);
        }
        rows.markup("><th scope=\"row\">").text(module).markup("</th><td><ul>");
        for (listed, change) in history {
            html::link(Some(&site.page(listed.page).href), "", &site.release(listed).version, rows.markup("<li>"));
            rows.markup(match (&change.from, &change.to) {
                (None, _) => " <span>added ",
                (_, None) => " <span>removed ",
                _ => " <span>",
            });
            html::versions(change, &mut rows);
            rows.markup("</span></li>");
        }
        rows.markup("</ul></td></tr>\n");
    }
    DependenciesView { rows: Html::from(&rows) }
}
