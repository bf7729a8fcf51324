//! The navigation: one tree an area, and each page's place in it.

use std::collections::BTreeMap;

use portolan_model::Href;

use crate::page::{Area, PageId, Pages};

/// An entry of an area's navigation, as that area describes it.
#[derive(Clone, Debug, Default)]
pub(crate) struct NavItem {
    pub(crate) title: String,
    pub(crate) page: Option<PageId>,
    /// An address as the author wrote it, for an entry that is no page.
    pub(crate) url: Option<(String, portolan_model::Span)>,
    /// That address, once it is resolved.
    pub(crate) href: Option<Href>,
    pub(crate) children: Vec<NavItem>,
}

impl NavItem {
    pub(crate) fn page(title: &str, page: PageId) -> Self {
        Self { title: title.to_owned(), page: Some(page), ..Self::default() }
    }

    pub(crate) fn section(title: &str, children: Vec<NavItem>) -> Self {
        Self { title: title.to_owned(), children, ..Self::default() }
    }
}

/// An entry of the navigation.
#[derive(Debug)]
pub struct NavNode {
    /// The label.
    pub title: String,
    /// Where it leads. A section with no page of its own leads to its first entry.
    pub href: Href,
    /// Its page.
    pub page: Option<PageId>,
    /// The index of the entry above it. An area's root has none.
    pub parent: Option<usize>,
    /// The indexes of the entries under it, in ascending order.
    pub children: Vec<usize>,
}

/// The navigation of a site.
#[derive(Debug, Default)]
pub struct Nav {
    /// All entries, each before those under it.
    pub nodes: Vec<NavNode>,
    /// The index of the root of each area that has pages.
    pub roots: BTreeMap<Area, usize>,
    node_of_page: Vec<Option<usize>>,
}

impl Nav {
    pub(crate) fn new(areas: BTreeMap<Area, NavItem>, pages: &Pages) -> Self {
        let mut nav = Self { node_of_page: vec![None; pages.iter().len()], ..Self::default() };
        for (area, root) in areas {
            if let Some(root) = nav.add(root, None, pages) {
                nav.roots.insert(area, root);
            }
        }
        nav
    }

    /// Adds `item` and all under it, unless none of that leads anywhere.
    fn add(&mut self, item: NavItem, parent: Option<usize>, pages: &Pages) -> Option<usize> {
        let index = self.nodes.len();
        let own = item.page.map(|page| pages[page].href.clone()).or(item.href);
        self.nodes.push(NavNode {
            title: item.title,
            href: Href::fragment(""),
            page: item.page,
            parent,
            children: Vec::new(),
        });
        if let Some(page) = item.page {
            self.node_of_page[page.index()].get_or_insert(index);
        }
        let children: Vec<_> =
            item.children.into_iter().filter_map(|child| self.add(child, Some(index), pages)).collect();
        let hrefs = || children.iter().map(|child| &self.nodes[*child].href);
        let Some(href) = own.or_else(|| hrefs().find(|href| href.is_internal()).or(hrefs().next()).cloned()) else {
            self.nodes.truncate(index);
            return None;
        };
        (self.nodes[index].href, self.nodes[index].children) = (href, children);
        Some(index)
    }

    /// The indexes of the entries from the area's root down to that of `page`. Empty if the page has no entry.
    pub fn trail(&self, page: PageId) -> Vec<usize> {
        let mut trail: Vec<_> =
            std::iter::successors(self.node_of_page[page.index()], |node| self.nodes[*node].parent).collect();
        trail.reverse();
        trail
    }

    /// The entries of the pages before and after `page`, in the reading order of its area.
    pub fn neighbours(&self, page: PageId) -> (Option<&NavNode>, Option<&NavNode>) {
        let Some(index) = self.node_of_page[page.index()] else { return (None, None) };
        let root = self.trail(page)[0];
        let is_other_page = |node: &&NavNode| node.page.is_some_and(|other| other != page);
        let previous = self.nodes[root..index].iter().rfind(is_other_page);
        (previous, self.nodes[index + 1..].iter().take_while(|node| node.parent.is_some()).find(is_other_page))
    }
}
