//! A site whose pages are being placed. It sees to it that each has a path of its own, on any file system.

use std::{collections::BTreeMap, sync::Arc};

use portolan_model::{FilePath, Href, content_hash, corpus::Project};
use rustc_hash::FxHashMap;

use crate::{
    content::{Body, ListingEntry, ListingGroup},
    nav::NavItem,
    page::{Area, Page, PageId, Pages, is_reserved},
};

const LONGEST_NAME: usize = 200;

pub(crate) struct Draft<'p> {
    pub(crate) project: &'p Project,
    pub(crate) pages: Pages,
    pub(crate) bodies: Vec<Arc<Body>>,
    /// The navigation of each area that has pages.
    pub(crate) areas: BTreeMap<Area, NavItem>,
    /// The page that a link to a source file leads to.
    pub(crate) page_of_file: FxHashMap<FilePath, PageId>,
    /// How many pages have wanted each path, in lower case.
    repeats: FxHashMap<String, usize>,
}

impl<'p> Draft<'p> {
    pub(crate) fn new(project: &'p Project) -> Self {
        Self {
            project,
            pages: Pages::default(),
            bodies: Vec::new(),
            areas: BTreeMap::new(),
            page_of_file: FxHashMap::default(),
            repeats: FxHashMap::default(),
        }
    }

    /// The id that the next page will get.
    pub(crate) fn next_page(&self) -> PageId {
        PageId::new(self.bodies.len())
    }

    /// Adds a page, at the path that it wants if that is free and can be stored, and else at one like it.
    pub(crate) fn add(&mut self, mut page: Page, body: Body) -> PageId {
        let wanted = storable(&page.path);
        let mut path = wanted.clone();
        while !matches!(body, Body::NotFound) && !self.pages.is_free(&path) {
            let count = self.repeats.entry(wanted.to_lowercase()).or_insert(1);
            *count += 1;
            path = match wanted.split_once('/').filter(|(first, _)| is_reserved(first)) {
                Some((first, rest)) => format!("{first}-{count}/{rest}"),
                None => format!("{}-{count}", if wanted.is_empty() { "index" } else { &wanted }),
            };
        }
        if path != page.path {
            (page.href, page.path) = (Href::page(&path), path);
        }
        self.add_placed(Arc::new(page), Arc::new(body))
    }

    /// Adds a page whose path is settled.
    pub(crate) fn add_placed(&mut self, page: Arc<Page>, body: Arc<Body>) -> PageId {
        self.bodies.push(body);
        self.pages.push(page)
    }

    /// Adds the index page of `area` at `path`, which lists `items` and is the root of the area's navigation.
    pub(crate) fn add_area(&mut self, area: Area, path: &str, title: &str, items: Vec<NavItem>) {
        if items.is_empty() {
            return;
        }
        let entries = |items: &[NavItem]| -> Vec<ListingEntry> {
            let entry = |item: &NavItem| {
                let page = &self.pages[item.page?];
                let summary = page.description.clone().unwrap_or_default();
                Some(ListingEntry { title: item.title.clone(), href: page.href.clone(), summary })
            };
            items.iter().filter_map(entry).collect()
        };
        let sections =
            items.iter().map(|item| ListingGroup { title: item.title.clone(), entries: entries(&item.children) });
        let groups = [ListingGroup { title: String::new(), entries: entries(&items) }].into_iter().chain(sections);
        let groups = groups.filter(|group| !group.entries.is_empty()).collect();
        let index = self.add(Page::new(path, title, area), Body::Listing(groups));
        self.areas.insert(area, NavItem { children: items, ..NavItem::page(area.title(), index) });
    }
}

/// `path` as a folder that every common file system can store, and that cannot lead out of the site.
pub(crate) fn storable(path: &str) -> String {
    let parts = path.split('/').filter(|part| !part.is_empty()).map(|part| {
        let name = storable_name(part);
        if name.eq_ignore_ascii_case("index.html") { format!("{name}_") } else { name }
    });
    parts.collect::<Vec<_>>().join("/")
}

/// `name` as every common file system can store it. It is never hidden, and never `..`.
pub(crate) fn storable_name(name: &str) -> String {
    let is_forbidden = |letter: char| letter.is_control() || "<>:\"\\|?*".contains(letter);
    let mut stored = name.replace(is_forbidden, "_");
    if stored.len() > LONGEST_NAME {
        stored.truncate(stored.floor_char_boundary(LONGEST_NAME / 2));
        stored.push_str(&content_hash(name.as_bytes()));
    }
    let stem = stored.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_port = stem.len() == 4
        && (stem.starts_with("com") || stem.starts_with("lpt"))
        && stem.ends_with(|last: char| last.is_ascii_digit());
    if stem.is_empty() || is_port || ["con", "prn", "aux", "nul"].contains(&stem.as_str()) {
        stored.insert(stem.len(), '_');
    }
    if stored.ends_with(['.', ' ']) {
        stored.push('_');
    }
    stored
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_stored_inside_the_site_on_any_system() {
        assert_eq!(storable("/../a:b/.git/AUX/con.x/index.html/v1."), "_.._/a_b/_.git/AUX_/con_.x/index.html_/v1._");
        assert_eq!(storable("k8s.io/api/core/v1"), "k8s.io/api/core/v1");
    }

    #[test]
    fn paths_that_differ_only_in_case_are_made_distinct() {
        let project = Project::default();
        let mut draft = Draft::new(&project);
        let ids =
            ["a/B", "a/b", "a/b-2", "robots.txt/x"].map(|path| draft.add(Page::new(path, "", Area::Site), Body::Home));
        assert_eq!(ids.map(|id| draft.pages[id].path.clone()), ["a/B", "a/b-2", "a/b-2-2", "robots.txt-2/x"]);
    }
}
