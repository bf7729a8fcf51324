//! The `content` of the upgrade guide, and the data from which its script selects: one file for each release.

use portolan_link::{
    Site,
    content::release::Overview,
    releases::{
        Gap, Listed, Stream,
        upgrade::{Class, Item, Move, NamedKinds},
    },
};
use portolan_model::{
    Diagnostic, Href, SafeHtml,
    json::{self, LongText},
    source::join_path,
    version::release_order,
};
use serde::Serialize;

use super::{Summary, USUAL_NOTE_BYTES, html, latest, overview_href, summary};
use crate::{Renderer, prose::Printer};

#[derive(Serialize)]
pub(super) struct UpgradeView<'a> {
    /// [`History`] as JSON.
    history: String,
    /// The releases that need action or may, newest first, for readers without scripts.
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
    classes: [ClassView; Class::IN_ORDER.len()],
    dependencies: Option<&'a Href>,
}

#[derive(Serialize)]
struct ClassView {
    name: Class,
    title: &'static str,
}

#[derive(Serialize)]
struct Step<'a> {
    name: &'a str,
    href: &'a Href,
    /// The address of its [`Notes`].
    notes: Href,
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
            notes: Href::file(&notes_path(site, listed)),
            numbers: listed.numbers(),
            prerelease: listed.version.is_prerelease(),
            unreleased: release.unreleased,
            carried: listed.is_carried,
            since: release.since.as_deref().and_then(release_order).map(|since| [0, 1, 2].map(|at| since.numbers[at])),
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
        classes: Class::IN_ORDER.map(|name| ClassView { name, title: name.title() }),
        dependencies: overview_href(site, stream, Overview::Dependencies),
    };
    let latest = latest(site, stream);
    let summaries = stream.releases.iter().rev().map(|listed| summary(site, listed, latest));
    UpgradeView {
        history: serde_json::to_string(&history).unwrap_or_default(),
        urgent: summaries.filter(|release| release.needs_action || release.may_need_action).collect(),
        index: overview_href(site, stream, Overview::Index),
    }
}

/// What releases-select.js knows of a release. Other releases are named by their index in [`History::releases`].
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Notes<'a> {
    items: Vec<ItemView<'a>>,
    moves: &'a [Move],
    summed_up_in: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ItemView<'a> {
    class: Class,
    anchor: &'a str,
    text: LongText<SafeHtml>,
    #[serde(skip_serializing_if = "Option::is_none")]
    meta: Option<LongText<SafeHtml>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    topic: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    kinds: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    repeated_in: Vec<usize>,
    #[serde(skip_serializing_if = "<[usize]>::is_empty")]
    shipped_in: &'a [usize],
}

/// The path of the data of `listed`. It lies beside the page, so that the same relative addresses hold in both.
pub(crate) fn notes_path(site: &Site, listed: &Listed) -> String {
    join_path(&site.page(listed.page).path, "upgrade.json")
}

/// The JSON of the release at `index` of `stream`.
pub(crate) fn notes(renderer: Renderer<'_>, stream: &Stream, index: usize) -> Result<Vec<u8>, Diagnostic> {
    let (site, listed) = (renderer.site, &stream.releases[index]);
    let (release, account) = (site.release(listed), &site.ledger(stream).0[index]);
    let kinds = NamedKinds::on(site, listed.page);
    let mut printer = Printer::new(renderer, site.overlay(listed.page), false);
    let mut items = Vec::with_capacity(account.items.len());
    for Item { spot, class, repeated_in, shipped_in, .. } in &account.items {
        let placed = release.text(*spot);
        let (note, topic) = (placed.parsed.note(), placed.topic());
        let (mut text, mut meta) = (SafeHtml::default(), SafeHtml::default());
        printer.write(placed.prose, text.reserve(placed.parsed.excerpt().markdown.len() * 2));
        if let Some(note) = note {
            html::labels(note, placed.section, meta.reserve(USUAL_NOTE_BYTES / 4));
            html::credits(note, &release.credits, &mut meta);
        }
        let is_area = |topic: &str| note.is_some_and(|note| note.areas.iter().any(|area| topic.contains(area)));
        items.push(ItemView {
            class: *class,
            anchor: placed.anchor,
            text: LongText(text),
            meta: (!meta.is_empty()).then_some(LongText(meta)),
            kind: note.map(|note| note.kind.as_str()),
            kinds: kinds.of(placed),
            topic: topic.filter(|topic| !is_area(topic)),
            repeated_in: repeated_in.iter().map(|repeat| repeat.release).collect(),
            shipped_in,
        });
    }
    printer.finish()?;
    let notes = Notes { items, moves: &account.moves, summed_up_in: account.summed_up_in };
    Ok(json::to_vec(&notes, account.items.len() * USUAL_NOTE_BYTES))
}
