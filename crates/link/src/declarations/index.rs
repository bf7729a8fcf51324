//! The index of a language's packages, and their navigation: a tree of their names, so that no level is long.

use portolan_model::Language;

use crate::{
    content::{Body, ListingEntry, ListingGroup},
    draft::Draft,
    nav::NavItem,
    page::{Area, Page, PageId},
};

/// The parts of a name past this many are one level of the tree.
const DEEPEST: usize = 32;

/// Adds the index of `pages`.
pub(crate) fn add_index(draft: &mut Draft<'_>, language: Language, pages: &[PageId]) {
    let (area, path, separator) = (Area::Reference(language), language.name(), language.separator());
    let mut names: Vec<(Vec<&str>, PageId)> =
        pages.iter().map(|page| (draft.pages[*page].title.splitn(DEEPEST, separator).collect(), *page)).collect();
    names.sort();
    let mut children = nest(&names, 0, separator);
    if let [only] = &mut children[..]
        && only.page.is_none()
    {
        children = std::mem::take(&mut only.children);
    }
    if children.is_empty() {
        return;
    }
    let mut groups = vec![ListingGroup { title: String::new(), entries: Vec::new() }];
    for item in &children {
        let mut entries = Vec::new();
        list(item, draft, &mut entries);
        match entries.len() {
            1 => groups[0].entries.extend(entries),
            _ => groups.push(ListingGroup { title: item.title.clone(), entries }),
        }
    }
    groups.retain(|group| !group.entries.is_empty());
    let index = draft.add(Page::new(path, &format!("{} packages", area.title()), area), Body::Listing(groups));
    draft.areas.insert(area, NavItem { children, ..NavItem::page(area.title(), index) });
}

/// The tree of the sorted `names`, which share their first `depth` parts. Parts with no fork between them join.
fn nest(names: &[(Vec<&str>, PageId)], depth: usize, separator: &str) -> Vec<NavItem> {
    let item = |branch: &[(Vec<&str>, PageId)]| {
        let ((first, page), (last, _)) = (&branch[0], &branch[branch.len() - 1]);
        let shared = first.iter().zip(last).take_while(|(a, b)| a == b).count();
        let is_package = first.len() == shared;
        let children = nest(&branch[usize::from(is_package)..], shared, separator);
        let title = first[depth..shared].join(separator);
        NavItem { page: is_package.then_some(*page), ..NavItem::section(&title, children) }
    };
    names.chunk_by(|a, b| a.0.get(depth) == b.0.get(depth)).map(item).collect()
}

fn list(item: &NavItem, draft: &Draft<'_>, entries: &mut Vec<ListingEntry>) {
    entries.extend(item.page.map(|page| &draft.pages[page]).map(|page| ListingEntry {
        title: page.title.clone(),
        href: page.href.clone(),
        summary: page.description.clone().unwrap_or_default(),
    }));
    item.children.iter().for_each(|child| list(child, draft, entries));
}
