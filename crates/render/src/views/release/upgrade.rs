//! The `content` of the upgrade guide. Its script picks the releases in range, and reads the notes from their pages.

use portolan_link::{
    Site,
    content::release::Overview,
    releases::{Gap, Listed, Stream},
};
use portolan_model::{Href, version::release_order};
use serde::Serialize;

use super::{Summary, latest, numbers, overview_href, summary};

#[derive(Serialize)]
pub(super) struct UpgradeView<'a> {
    /// [`History`] as JSON.
    history: String,
    /// The releases that need action, newest first, for readers without scripts.
    urgent: Vec<Summary<'a>>,
    index: Option<&'a Href>,
}

/// What releases-path.js knows of a stream.
#[derive(Serialize)]
struct History<'a> {
    /// Oldest first.
    releases: Vec<Step<'a>>,
    gaps: &'a [Gap],
    guides: Vec<GuideView<'a>>,
    dependencies: Option<&'a Href>,
}

#[derive(Serialize)]
struct Step<'a> {
    name: &'a str,
    href: &'a Href,
    numbers: [u64; 3],
    prerelease: bool,
    unreleased: bool,
    carried: bool,
    /// The numbers of the version that its changes are counted from.
    since: Option<[u64; 3]>,
    /// The page of its API changes.
    api: Option<&'a Href>,
}

#[derive(Serialize)]
struct GuideView<'a> {
    title: &'a str,
    href: &'a Href,
    to: [u64; 3],
}

pub(super) fn upgrade<'a>(site: &'a Site, stream: &'a Stream) -> UpgradeView<'a> {
    let step = |listed: &Listed| {
        let release = site.release(listed);
        Step {
            name: &release.version,
            href: &site.page(listed.page).href,
            numbers: numbers(&listed.version),
            prerelease: listed.version.is_prerelease(),
            unreleased: release.unreleased,
            carried: listed.is_carried,
            since: release.since.as_deref().and_then(release_order).as_ref().map(numbers),
            api: listed.api_changes.map(|page| &site.page(page).href),
        }
    };
    let guides = stream.guides.iter().map(|guide| {
        let page = site.page(guide.page);
        GuideView { title: &page.title, href: &page.href, to: guide.to }
    });
    let history = History {
        releases: stream.releases.iter().map(step).collect(),
        gaps: &stream.gaps,
        guides: guides.collect(),
        dependencies: overview_href(site, stream, Overview::Dependencies),
    };
    let latest = latest(site, stream);
    let summaries = stream.releases.iter().rev().map(|listed| summary(site, listed, latest));
    UpgradeView {
        history: serde_json::to_string(&history).unwrap_or_default(),
        urgent: summaries.filter(|release| release.needs_action).collect(),
        index: overview_href(site, stream, Overview::Index),
    }
}
