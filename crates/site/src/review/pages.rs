//! Which pages a change has added, moved, changed and removed.

use portolan_link::{
    Site,
    content::Body,
    page::{Page, PageId},
    symbols::Symbol,
};
use portolan_model::FilePath;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Publication;

/// The page of the new site for each page of the old one that has another URL now.
pub(super) type Moves = FxHashMap<PageId, PageId>;

/// What a change did to a page.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PageFate {
    /// It is gone.
    Removed,
    /// It was at this URL.
    Moved(String),
    /// It is new.
    Added,
    /// It says something else.
    Changed,
}

/// A page that a change has touched.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PageChange {
    /// What became of it.
    pub fate: PageFate,
    /// Its path from the site's root.
    pub url: String,
    /// Its title.
    pub title: String,
}

/// The guides of `site` whose URLs `other` has no page at, each with its distinct lines.
fn only_in(site: &Publication, other: &Site) -> Vec<(PageId, FxHashSet<String>)> {
    let ids =
        site.site.page_ids().filter(|id| site.is_guide(*id) && other.pages.at(&site.site.page(*id).path).is_none());
    let with_lines = |id| {
        let text = site.tree().read_text(site.site.page(id).source.as_ref()?).ok()?;
        Some((id, text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()))
    };
    ids.filter_map(with_lines).collect()
}

/// A guide has moved to the new page that has most of its lines, or else to the only one with its title.
pub(super) fn moves(old: &Publication, new: &Publication) -> Moves {
    /// A line that more new pages have, such as a fence, tells nothing of any.
    const MOST_HOLDERS: usize = 8;
    let added = only_in(new, &old.site);
    let mut holders: FxHashMap<&str, Vec<PageId>> = FxHashMap::default();
    let mut titled: FxHashMap<&str, Vec<PageId>> = FxHashMap::default();
    for (id, lines) in &added {
        lines.iter().for_each(|line| holders.entry(line).or_default().push(*id));
        titled.entry(&new.site.page(*id).title).or_default().push(*id);
    }
    let heir = |(id, lines): (PageId, FxHashSet<String>)| {
        let (mut shared, mut telling) = (FxHashMap::<PageId, usize>::default(), 0);
        let of_lines = lines.iter().map(|line| holders.get(line.as_str()).map_or(&[][..], Vec::as_slice));
        for pages in of_lines.filter(|pages| pages.len() <= MOST_HOLDERS) {
            pages.iter().for_each(|page| *shared.entry(*page).or_default() += 1);
            telling += 1;
        }
        let best =
            shared.into_iter().max_by_key(|(page, count)| (*count, *page)).filter(|(_, count)| count * 2 > telling);
        let namesake = || titled.get(old.site.page(id).title.as_str()).filter(|pages| pages.len() == 1).map(|it| it[0]);
        Some((id, best.map(|(page, _)| page).or_else(namesake)?))
    };
    only_in(old, &new.site).into_iter().filter_map(heir).collect()
}

/// Indexes follow from the other pages, and are left out. So are the pages that are made from `fetched` files.
pub(super) fn changes(
    old: &Publication,
    new: &Publication,
    moves: &Moves,
    fetched: &FxHashSet<FilePath>,
) -> Vec<PageChange> {
    let (old, new) = (&*old.site, &*new.site);
    let is_listed = |site: &Site, id: PageId| {
        let has_content =
            matches!(site.body(id), Body::Guide(_) | Body::Release(_)) || !symbols_on(site, id).is_empty();
        has_content && !site.page(id).source.as_ref().is_some_and(|file| fetched.contains(file))
    };
    let change = |fate, page: &Page| PageChange { fate, url: page.href.to_url(), title: page.title.clone() };
    let heirs: FxHashSet<_> = moves.values().collect();
    let of_old = old.page_ids().filter(|id| is_listed(old, *id)).filter_map(|id| {
        let page = old.page(id);
        match (new.pages.at(&page.path), moves.get(&id)) {
            (Some(same), _) => {
                (!reads_alike((old, id), (new, same))).then(|| change(PageFate::Changed, new.page(same)))
            }
            (None, Some(heir)) => Some(change(PageFate::Moved(page.href.to_url()), new.page(*heir))),
            (None, None) => Some(change(PageFate::Removed, page)),
        }
    });
    let is_added =
        |id: &PageId| old.pages.at(&new.page(*id).path).is_none() && !heirs.contains(id) && is_listed(new, *id);
    let added = new.page_ids().filter(is_added).map(|id| change(PageFate::Added, new.page(id)));
    let mut changes: Vec<_> = of_old.chain(added).collect();
    changes.sort();
    changes
}

fn reads_alike((old, before): (&Site, PageId), (new, after): (&Site, PageId)) -> bool {
    let has_same_prose = match (old.body(before), new.body(after)) {
        (Body::Guide(old), Body::Guide(new)) => old.parsed.prose == new.parsed.prose,
        (old, new) => old.plain_text() == new.plain_text(),
    };
    let is_alike = |(one, other): (&Symbol, &Symbol)| {
        (&one.id, one.type_name.as_str(), one.required) == (&other.id, other.type_name.as_str(), other.required)
            && one.constraints == other.constraints
            && old.symbols.doc(one).map(|doc| &doc.source) == new.symbols.doc(other).map(|doc| &doc.source)
    };
    let (old_symbols, new_symbols) = (symbols_on(old, before), symbols_on(new, after));
    has_same_prose
        && old.page(before).title == new.page(after).title
        && old_symbols.len() == new_symbols.len()
        && old_symbols.iter().zip(new_symbols).all(is_alike)
}

fn symbols_on(site: &Site, page: PageId) -> &[Symbol] {
    let list = &site.symbols.list;
    &list[list.partition_point(|symbol| symbol.page < page)..list.partition_point(|symbol| symbol.page <= page)]
}
