//! The `content` of the index of releases, and of the pages on known issues, vulnerabilities and dependencies.

use portolan_link::{
    Site,
    content::release::Overview,
    releases::{Listed, Stream, histories},
};
use portolan_model::{
    Diagnostic, Href, SafeHtml,
    changelog::{Role, vulnerability_url},
    version::minor_of,
};
use serde::Serialize;

use super::{
    Html, LinkView, OwnedLink, Summary,
    html::{self, Writer},
    latest, overview_href, overview_links, summary,
};
use crate::{Renderer, prose::Printer};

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
    let mut views = Vec::new();
    for listed in stream.releases.iter().rev().filter(|listed| site.release(listed).has(Role::KnownIssue)) {
        let (release, page) = (site.release(listed), &site.page(listed.page).href);
        let mut printer = Printer::new(renderer, site.overlay(listed.page), false);
        let mut writer = Writer {
            printer: &mut printer,
            credits: &release.credits,
            elsewhere: Some(page),
            dependencies: None,
            labels: <_>::default(),
        };
        let mut body = SafeHtml::default();
        let sections: Vec<_> = release.sections().filter(|section| section.parsed.role == Role::KnownIssue).collect();
        for (index, section) in sections.iter().enumerate() {
            if index > 0 {
                html::link(Some(&page.with_anchor(section.anchor())), "", &section.parsed.title(), body.markup("<h3>"));
                body.markup("</h3>");
            }
            writer.blocks(*section, &mut body);
        }
        printer.finish()?;
        let href = page.with_anchor(sections[0].anchor());
        views.push(KnownIssuesView { version: &release.version, href, body: Html::from(&body) });
    }
    Ok(views)
}

#[derive(Serialize)]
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
pub(super) fn vulnerabilities<'a>(site: &'a Site, stream: &'a Stream) -> Vec<Vulnerability<'a>> {
    let view = |found: histories::Vulnerability<'a>| Vulnerability {
        id: found.id,
        href: Href::external(&vulnerability_url(found.id)),
        summary: found.summary,
        releases: found.releases.into_iter().map(|(version, href)| OwnedLink { title: version.into(), href }).collect(),
        listed: found.listed,
    };
    histories::vulnerabilities(site.releases(stream)).into_iter().map(view).collect()
}

#[derive(Serialize)]
pub(super) struct DependenciesView {
    /// A table row for each module.
    rows: Html,
}

pub(super) fn dependencies(site: &Site, stream: &Stream) -> DependenciesView {
    let page = site.page(stream.overviews[&Overview::Dependencies]);
    let mut rows = SafeHtml::default();
    for (module, history) in histories::dependencies(site.releases(stream)) {
        rows.markup("<tr");
        if page.anchors.contains(module) {
            rows.attribute("id", module);
        }
        rows.markup("><th scope=\"row\">").text(module).markup("</th><td><ul>");
        for ((page, release), change) in history {
            html::link(Some(&page.href), "", &release.version, rows.markup("<li>"));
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
