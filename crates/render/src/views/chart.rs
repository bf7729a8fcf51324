//! The page of a Helm chart.

use portolan_link::{
    Site,
    content::{chart::ChartBody, release::Overview},
};
use portolan_model::{
    Diagnostic, Href,
    chart::{Chart, Dependency},
};
use serde::Serialize;

use super::{
    Html,
    fields::{self, FieldsView},
    frame::LinkView,
    guide::GuideView,
};
use crate::{Renderer, prose::Printer};

#[derive(Serialize)]
pub(super) struct ChartView<'a> {
    /// The guide that has the same URL, and stands above the chart.
    guide: Option<GuideView<'a>>,
    name: &'a str,
    version: Option<&'a str>,
    app_version: Option<&'a str>,
    kube_version: Option<&'a str>,
    badges: Html,
    /// The description.
    details: Html,
    folder: &'a str,
    source_href: Option<Href>,
    /// The releases in the chart's own changelog.
    releases_href: Option<&'a Href>,
    /// Each version that changed the values, newest first.
    changes: Vec<LinkView<'a>>,
    dependencies: Vec<DependencyView<'a>>,
    /// How many values there are.
    count: usize,
    sections: Vec<SectionView<'a>>,
    /// The lists of the guides and the notes that link to the chart.
    mentions: Option<Html>,
}

#[derive(Serialize)]
struct DependencyView<'a> {
    #[serde(flatten)]
    dependency: &'a Dependency,
    /// Its page, if it is a chart of the site.
    href: Option<Href>,
}

#[derive(Serialize)]
struct SectionView<'a> {
    title: &'a str,
    anchor: &'a str,
    fields: FieldsView,
}

pub(super) fn chart<'a>(
    renderer: Renderer<'a>,
    body: &'a ChartBody,
    guide: Option<GuideView<'a>>,
    printer: &mut Printer<'_>,
) -> Result<ChartView<'a>, Diagnostic> {
    let (site, chart) = (renderer.site, &*body.chart);
    let mut sections = Vec::new();
    for section in &body.sections {
        let fields = fields::symbols(renderer, section.symbols.clone())?;
        sections.push(SectionView { title: &section.title, anchor: &section.anchor, fields });
    }
    let dependency = |dependency: &'a Dependency| DependencyView {
        dependency,
        href: site.symbol_href(&Chart::id_of(&dependency.name)),
    };
    let changes = body.changes.iter().map(|(version, page)| LinkView { title: version, href: &site.page(*page).href });
    printer.needs.fields = true;
    Ok(ChartView {
        guide,
        name: &chart.name,
        version: chart.version.as_deref(),
        app_version: chart.app_version.as_deref(),
        kube_version: chart.kube_version.as_deref(),
        badges: fields::badges(renderer, &site.symbols.list[body.symbol]),
        details: fields::details(renderer, body.symbol)?,
        folder: chart.folder(),
        source_href: site.forge().file(&chart.span.file),
        releases_href: releases(site, chart),
        changes: changes.collect(),
        dependencies: chart.dependencies.iter().map(dependency).collect(),
        count: chart.values.len(),
        sections,
        mentions: fields::related::mentions(site, body.symbol),
    })
}

/// The list of the releases whose changelog lies beside the chart's own files.
fn releases<'a>(site: &'a Site, chart: &Chart) -> Option<&'a Href> {
    let is_beside = |page| site.page(page).source.as_ref().is_some_and(|file| file.folder() == chart.folder());
    let stream = site.streams.iter().find(|stream| stream.releases.iter().any(|listed| is_beside(listed.page)))?;
    Some(&site.page(*stream.overviews.get(&Overview::Index)?).href)
}
