//! A record for each guide and each package's overview, and one for each of their sections.

use portolan_link::{Site, content::Body, page::PageId, piece::Piece};
use rayon::prelude::*;

use super::{
    Kind, Label, Record,
    text::{Section, sections},
};

const SEPARATOR: &str = " › ";

/// The way to a page through the navigation, and its title.
pub(super) fn location(site: &Site, id: PageId) -> String {
    let trail = site.nav.trail(id);
    // The trail starts at the area and ends at the page.
    let folders = trail.get(1..trail.len().saturating_sub(1)).unwrap_or_default();
    let titles = folders.iter().map(|node| site.nav.nodes[*node].title.as_str());
    titles.chain([site.page(id).title.as_str()]).collect::<Vec<_>>().join(SEPARATOR)
}

pub(super) fn records<'a>(site: &'a Site, labels: &'a [Label]) -> Vec<Record<'a>> {
    let of_page = |id: PageId| match site.body(id) {
        Body::Guide(guide) => of_prose(site, &labels[id.index()], id, guide.text(), Kind::Guide),
        Body::Package(package) => of_prose(site, &labels[id.index()], id, package.overview(), Kind::Package),
        _ => Vec::new(),
    };
    site.page_ids().collect::<Vec<_>>().into_par_iter().flat_map_iter(of_page).collect()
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
            let within = vec![(detail.clone().into(), true)];
            let prominence = 7u8.saturating_sub(level);
            Record { detail: detail.into(), within, prominence, ..Record::new(Kind::Section, id, anchor, title) }
        };
        record.text = text.into();
        record.names.push(record.title.clone());
        record.within.push((label.location.as_str().into(), true));
        record
    };
    sections(prose, site.body(id).placement()).into_iter().map(record).collect()
}
