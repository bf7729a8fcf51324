//! A record for each guide, and one for each of its sections.

use portolan_link::{
    Site,
    page::{Body, PageId},
};
use portolan_model::Prose;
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
    let guides = site.page_ids().filter_map(|id| match site.body(id) {
        Body::Guide(guide) => Some((id, &guide.prose)),
        _ => None,
    });
    let guides: Vec<_> = guides.collect();
    guides
        .into_par_iter()
        .flat_map_iter(|(id, prose)| of_page(site, &labels[id.index()], id, prose, Kind::Guide))
        .collect()
}

/// The records of a page that is `prose`: one of `kind` for the page, then those of its sections.
pub(super) fn of_page<'a>(
    site: &'a Site,
    label: &'a Label,
    id: PageId,
    prose: &'a Prose,
    kind: Kind,
) -> Vec<Record<'a>> {
    let page = site.page(id);
    let mut above: Vec<(u8, String)> = Vec::new();
    let record = |Section { level, anchor, title, mut text }| {
        let mut record = if level == 0 {
            if let Some(description) = page.description.as_deref().filter(|given| !text.contains(given)) {
                text = format!("{description} {text}");
            }
            let depth = page.path.matches('/').count().min(7) as u8;
            Record { prominence: 7 - depth, ..Record::new(kind, id, "", &page.title) }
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
    sections(prose).into_iter().map(record).collect()
}
