//! The `releases` export.

use std::io::{self, Write};

use portolan_link::{
    Site,
    content::release::{PlacedBlock, PlacedNote, ReleaseBody},
    releases::{Listed, Stream, upgrade::Class},
};
use portolan_model::{Href, changelog::facet_label};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value as Json, json};

/// The ids of the symbols that each note names, by the note's address.
type Mentions<'a> = FxHashMap<&'a Href, Vec<&'a str>>;

/// Writes a row for each release: stream by stream, the newest first.
pub fn releases(site: &Site, out: &mut dyn Write) -> io::Result<()> {
    let all = site.streams.iter().flat_map(|stream| stream.releases.iter().rev().map(move |listed| (stream, listed)));
    let mut mentions = Mentions::default();
    let backlinks = site.backlinks();
    for (index, place) in backlinks.citations.iter().enumerate().filter(|(_, place)| place.is_note) {
        let ids = backlinks.named.among(index, &site.symbols.list).map(|symbol| symbol.id.as_str());
        mentions.extend(place.href.as_ref().map(|href| (href, ids.collect())));
    }
    super::write_rows(&all.collect::<Vec<_>>(), out, |(stream, listed)| row(site, stream, listed, &mentions))
}

fn row(site: &Site, stream: &Stream, listed: &Listed, mentions: &Mentions<'_>) -> Json {
    let (release, page) = (site.release(listed), &site.page(listed.page).href);
    let mut seen = FxHashSet::default();
    json!({
        "version": release.version,
        "date": release.date.as_ref().map(|date| date.iso.as_ref().unwrap_or(&date.written)),
        "url": page.to_url(),
        "stream": Some(&stream.name).filter(|name| !name.is_empty()),
        "since": release.since,
        "unreleased": release.unreleased,
        "prerelease": listed.version.is_prerelease(),
        "yanked": release.yanked,
        "cves": release.cves().into_iter().filter(|id| is_cve(id)).collect::<Vec<_>>(),
        "entries": release.notes().map(|note| entry(note, page, mentions)).collect::<Vec<_>>(),
        "actions": actions(release, page),
        "dependencies": release.dependencies().filter(|change| seen.insert(*change)).collect::<Vec<_>>(),
        "downloads": downloads(release),
    })
}

fn entry(placed: PlacedNote<'_>, page: &Href, mentions: &Mentions<'_>) -> Json {
    let (note, href) = (placed.parsed, page.with_anchor(placed.anchor));
    let (cves, advisories): (Vec<_>, Vec<_>) = note.cves.iter().partition(|id| is_cve(id));
    json!({
        "url": href.to_url(),
        "text": note.prose.plain_text(),
        "kind": note.kind,
        "role": note.role.name(),
        "prs": note.prs.iter().map(|pr| pr.number).collect::<Vec<_>>(),
        "authors": note.authors.iter().map(|author| &author.label).collect::<Vec<_>>(),
        "areas": note.areas.iter().map(|area| facet_label(area)).collect::<Vec<_>>(),
        "action_required": note.action_required(),
        "cves": cves,
        "advisories": advisories,
        "mentions": mentions.get(&href).map_or(&[][..], Vec::as_slice),
    })
}

/// The notes and the passages that the upgrade guide shows as actions.
fn actions(release: &ReleaseBody, page: &Href) -> Vec<Json> {
    let action = |spot| {
        let text = release.text(spot);
        let class = Class::of(text.parsed).filter(|class| class.may_need_action())?;
        let source = text.parsed.excerpt();
        Some(json!({
            "url": page.with_anchor(text.anchor).to_url(),
            "text": text.parsed.prose().plain_text(),
            "class": class,
            "marked": text.parsed.is_marked(),
            "source": { "line": source.line, "last_line": source.last_line },
        }))
    };
    release.spots().into_iter().filter_map(action).collect()
}

fn downloads(release: &ReleaseBody) -> Vec<Json> {
    let files = release
        .blocks()
        .flat_map(|block| if let PlacedBlock::Downloads(table) = block { &table.files[..] } else { &[] });
    files.map(|(file, hash)| json!({ "name": file.label, "url": file.href, "hash": hash })).collect()
}

fn is_cve(id: &str) -> bool {
    id.starts_with("CVE")
}
