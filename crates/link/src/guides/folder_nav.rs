//! The navigation that the folders give: by weight, then by name.

use std::collections::BTreeMap;

use globset::GlobBuilder;
use portolan_model::{
    FilePath,
    guide::Layout,
    source::{natural_order, parent_folder},
};

use super::{Placed, paths::is_index, title};
use crate::nav::NavItem;

/// Where no tool has ordered the guides yet, a reader starts with those of these names.
const OPENING: [&str; 7] =
    ["introduction", "intro", "overview", "getting-started", "quickstart", "installation", "install"];

/// A page or a folder, before it has its place among its siblings.
struct Sibling<'g> {
    name: &'g str,
    item: NavItem,
    weight: Option<f64>,
    /// For a folder with no page and no weight, the lowest weight in it.
    weight_inside: Option<f64>,
    is_hidden: bool,
}

impl<'g> Sibling<'g> {
    fn page(name: &'g str, guide: &Placed, children: Vec<NavItem>) -> Self {
        let item = NavItem { children, ..NavItem::page(&guide.title, guide.page) };
        Self { name, item, weight: guide.front.weight, weight_inside: None, is_hidden: guide.front.hidden }
    }
}

/// The entries of the whole site, with its front page first.
pub(super) fn whole_site(layout: &Layout, guides: &mut [Placed]) -> Vec<NavItem> {
    hide_below_sections(guides);
    let guides: Vec<_> = guides.iter().map(|guide| (guide.mounted.as_str(), guide)).collect();
    flattened(layout, &guides)
}

fn hide_below_sections(guides: &mut [Placed]) {
    let mut rules = Vec::new();
    for section in &*guides {
        let globs = section.front.hidden_below.iter().map(|glob| GlobBuilder::new(glob).case_insensitive(true).build());
        let folder = format!("/{}/", parent_folder(&section.mounted)).replace("//", "/");
        rules.extend(globs.flatten().map(|glob| (section.page, folder.clone(), glob.compile_matcher())));
    }
    for (section, folder, glob) in rules {
        for guide in guides.iter_mut().filter(|guide| guide.page != section) {
            let path = format!("/{}", guide.mounted.trim_end_matches(".md"));
            guide.front.hidden |= path.starts_with(&folder) && glob.is_match(&path);
        }
    }
}

/// The entries of one folder, with its index page first. Each guide comes with its path below that folder.
pub(super) fn flattened(layout: &Layout, guides: &[(&str, &Placed)]) -> Vec<NavItem> {
    let (index, mut items) = folder(layout, guides);
    items.splice(..0, index.map(|index| NavItem::page(&index.title, index.page)));
    items
}

fn folder<'g>(layout: &Layout, guides: &[(&str, &'g Placed)]) -> (Option<&'g Placed>, Vec<NavItem>) {
    let here = || guides.iter().filter(|(path, _)| !path.contains('/')).map(|(_, guide)| *guide);
    let index = here().filter(|guide| is_index(&FilePath::new(&guide.mounted))).min_by_key(|guide| guide.page);
    let mut pages: BTreeMap<&str, &Placed> = BTreeMap::new();
    let mut folders: BTreeMap<&str, Vec<(&str, &Placed)>> = BTreeMap::new();
    for &(path, guide) in guides.iter().filter(|(_, guide)| index.is_none_or(|index| index.page != guide.page)) {
        let stem = guide.file.stem();
        match path.split_once('/') {
            Some((name, below)) => folders.entry(name).or_default().push((below, guide)),
            None => _ = pages.insert(if pages.contains_key(stem) { guide.file.as_str() } else { stem }, guide),
        }
    }
    let mut entries: Vec<_> = folders.iter().map(|(name, inside)| section(layout, name, inside, &mut pages)).collect();
    entries.extend(pages.into_iter().map(|(name, guide)| Sibling::page(name, guide, Vec::new())));
    entries.retain(|entry| !entry.is_hidden);
    sort(&mut entries, layout);
    (index, entries.into_iter().map(|entry| entry.item).collect())
}

/// The entry of the folder `name`. If it has no index page, it takes its namesake from the pages `beside` it.
fn section<'g>(
    layout: &Layout,
    name: &'g str,
    inside: &[(&str, &'g Placed)],
    beside: &mut BTreeMap<&str, &'g Placed>,
) -> Sibling<'g> {
    let (index, children) = folder(layout, inside);
    let mut entry = match index.or_else(|| beside.remove(name)) {
        Some(index) => Sibling::page(name, index, children),
        None => Sibling {
            name,
            item: NavItem::section(&title::from_name(name).unwrap_or_default(), children),
            weight: None,
            weight_inside: inside.iter().filter_map(|(_, guide)| guide.front.weight).min_by(f64::total_cmp),
            is_hidden: false,
        },
    };
    let path = inside.first().and_then(|(below, guide)| guide.file.as_str().strip_suffix(below)?.strip_suffix('/'));
    if let Some(category) = path.and_then(|path| layout.categories.get(path)) {
        entry.item.title = category.title.clone().unwrap_or(entry.item.title);
        entry.weight = category.weight.or(entry.weight);
    }
    entry
}

fn sort(entries: &mut [Sibling<'_>], layout: &Layout) {
    let opening = |name: &str| {
        let name = name.to_lowercase().replace('_', "-");
        OPENING.iter().position(|known| *known == name && layout.customs().read_at_forge).unwrap_or(usize::MAX)
    };
    entries.sort_by_cached_key(|entry| (opening(entry.name), natural_order(entry.name)));
    // Some projects number their pages across folders. Where each folder starts anew, its weights say nothing of it.
    let mut starts: Vec<_> = entries.iter().filter_map(|entry| entry.weight_inside).collect();
    starts.sort_by(f64::total_cmp);
    let run_across = starts.len() > 1 && starts.is_sorted_by(|a, b| a < b);
    let weight = |entry: &Sibling<'_>| entry.weight.or(entry.weight_inside.filter(|_| run_across)).unwrap_or(f64::MAX);
    entries.sort_by(|a, b| weight(a).total_cmp(&weight(b)));
}
