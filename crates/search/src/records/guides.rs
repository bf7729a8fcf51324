//! A record for each guide and each package's overview, one for each of their sections, and each guide's subject.

use std::borrow::Cow;

use portolan_link::{Site, content::Body, page::PageId, piece::Piece};
use rayon::prelude::*;

use super::{
    Kind, Label, Record,
    links::{self, Inbound},
    text::{Section, sections},
};
use crate::subjects;

const SEPARATOR: &str = " › ";
const OPENING_BYTES: usize = 250;
/// Folders whose pages tell what was once planned or announced, and not how things are.
const ASIDE_FOLDERS: &[&str] = &[
    "adr",
    "adrs",
    "archive",
    "blog",
    "changelog",
    "enhancements",
    "geps",
    "keps",
    "old",
    "proposal",
    "proposals",
    "release-notes",
    "release_notes",
    "rfc",
    "rfcs",
];

/// The way to a page through the navigation, and its title.
pub(super) fn location(site: &Site, id: PageId) -> String {
    let trail = site.nav.trail(id);
    // The trail starts at the area and ends at the page.
    let folders = trail.get(1..trail.len().saturating_sub(1)).unwrap_or_default();
    let titles = folders.iter().map(|node| site.nav.nodes[*node].title.as_str());
    titles.chain([site.page(id).title.as_str()]).collect::<Vec<_>>().join(SEPARATOR)
}

/// Those of the packages, and then those of the guides.
pub(super) fn records<'a>(site: &'a Site, labels: &'a [Label]) -> Vec<Record<'a>> {
    let inbound = links::inbound(site, labels);
    let of_page = |id: PageId| match site.body(id) {
        Body::Guide(guide) => {
            let mut records = of_prose(site, &labels[id.index()], id, guide.text(), Kind::Guide);
            let subject = subject(site, id, &records, &inbound[id.index()]);
            records.iter_mut().for_each(|record| record.is_remote = subject.is_remote);
            records.insert(0, subject);
            records
        }
        Body::Package(package) => of_prose(site, &labels[id.index()], id, package.overview(), Kind::Package),
        _ => Vec::new(),
    };
    let mut pages: Vec<_> = site.page_ids().collect();
    pages.sort_by_key(|id| matches!(site.body(*id), Body::Guide(_)));
    pages.into_par_iter().flat_map_iter(of_page).collect()
}

/// The subject of the guide that has `records`.
fn subject<'a>(site: &'a Site, id: PageId, records: &[Record<'a>], inbound: &Inbound) -> Record<'a> {
    let page = site.page(id);
    let trail = site.nav.trail(id);
    let (folders, name) = page.path.rsplit_once('/').unwrap_or(("", &page.path));
    let labels = trail.iter().skip(1).map(|node| &site.nav.nodes[*node].title).filter(|label| **label != page.title);
    let names = labels.map(|label| Cow::from(label.as_str())).chain([name.replace(['-', '_'], " ").into()]);

    let mut about = vec![(Cow::from(opening(records)), subjects::OPENING)];
    about.extend(names.map(|name| (name, subjects::NAVIGATION)));
    about.extend(inbound.texts.iter().map(|text| (text.clone().into(), subjects::LINK)));
    let is_aside = |folder: &str| ASIDE_FOLDERS.iter().any(|aside| aside.eq_ignore_ascii_case(folder));
    let is_remote = trail.is_empty() || folders.split('/').any(is_aside);
    // Half of it is for being part of the manual proper, and half for the links to it.
    let prominence = if is_remote { 0 } else { 5 } + (1 + inbound.pages).ilog2().min(5) as u8;
    Record { about, is_remote, prominence, ..Record::new(Kind::Subject, id, "", "") }
}

/// The first words of a guide, which say what it is for. Its description comes first.
fn opening(records: &[Record<'_>]) -> String {
    let mut opening = String::with_capacity(OPENING_BYTES);
    let words = records.iter().flat_map(|record| record.text.split_whitespace());
    for word in words {
        if opening.len() + word.len() >= OPENING_BYTES {
            break;
        }
        opening.extend([word, " "]);
    }
    opening
}

/// A record of `kind` for the page, then those of its sections.
fn of_prose<'a>(site: &'a Site, label: &'a Label, id: PageId, prose: Piece<'a>, kind: Kind) -> Vec<Record<'a>> {
    let page = site.page(id);
    let mut above: Vec<(u8, String)> = Vec::new();
    let record = |Section { level, anchor, title, mut text }| {
        let mut record = if level == 0 {
            if let Some(description) = page.description.as_deref().filter(|given| !text.contains(given)) {
                text = format!("{description} {text}");
            }
            let depth = page.path.matches('/').count().min(7) as u8;
            let last_part = page.title.rsplit(['/', '.']).take(usize::from(kind == Kind::Package));
            Record {
                names: last_part.map(Into::into).collect(),
                prominence: 7 - depth,
                ..Record::new(kind, id, "", &page.title)
            }
        } else {
            above.retain(|(outer, _)| *outer < level);
            let detail = above.iter().map(|(_, title)| title.as_str()).collect::<Vec<_>>().join(SEPARATOR);
            above.push((level, title.clone()));
            let prominence = 7u8.saturating_sub(level);
            Record { detail: detail.into(), prominence, ..Record::new(Kind::Section, id, anchor, title) }
        };
        record.text = text.into();
        record.names.push(record.title.clone());
        // What a guide's section lies within is told by the guide's subject.
        if kind == Kind::Package {
            record.within = vec![(record.detail.clone(), true), (label.location.as_str().into(), true)];
        }
        record
    };
    sections(prose, site.body(id).placement()).into_iter().map(record).collect()
}
