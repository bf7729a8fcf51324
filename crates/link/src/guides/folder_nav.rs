//! The navigation that the folders give: by weight, then by name.

use std::collections::BTreeMap;

use super::{Placed, paths::is_index, title};
use crate::nav::NavItem;

/// The entries of the whole site, with its front page first.
pub(super) fn whole_site(guides: &[Placed]) -> Vec<NavItem> {
    let guides: Vec<_> = guides.iter().map(|guide| (guide.mounted.as_str(), guide)).collect();
    flattened(&guides)
}

/// The entries of one folder, with its index page first. Each guide comes with its path below that folder.
pub(super) fn flattened(guides: &[(&str, &Placed)]) -> Vec<NavItem> {
    let (index, mut items) = folder(guides);
    items.splice(..0, index.map(|index| NavItem::page(&index.title, index.page)));
    items
}

fn folder<'g>(guides: &[(&str, &'g Placed)]) -> (Option<&'g Placed>, Vec<NavItem>) {
    let here = || guides.iter().filter(|(path, _)| !path.contains('/')).map(|(_, guide)| *guide);
    let index = here().filter(|guide| is_index(&guide.file)).min_by_key(|guide| guide.page);
    let mut pages: BTreeMap<&str, &Placed> = BTreeMap::new();
    let mut folders: BTreeMap<&str, Vec<(&str, &Placed)>> = BTreeMap::new();
    for &(path, guide) in guides.iter().filter(|(_, guide)| index.is_none_or(|index| index.page != guide.page)) {
        match path.split_once('/') {
            Some((name, below)) => folders.entry(name).or_default().push((below, guide)),
            None => {
                _ = pages.insert(
                    if pages.contains_key(guide.file.stem()) { guide.file.as_str() } else { guide.file.stem() },
                    guide,
                )
            }
        }
    }

    let mut entries = Vec::new();
    for (name, inside) in folders {
        let (index, children) = folder(&inside);
        // `a.md` beside a folder `a` that has no index page is that folder's page.
        let index = index.or_else(|| pages.remove(name));
        let item = match index {
            Some(index) => NavItem { children, ..NavItem::page(&index.title, index.page) },
            None => NavItem::section(&title::from_name(name).unwrap_or_default(), children),
        };
        entries.push((index, name, item));
    }
    entries.extend(pages.into_iter().map(|(name, guide)| (Some(guide), name, NavItem::page(&guide.title, guide.page))));
    entries.retain(|(guide, ..)| guide.is_none_or(|guide| !guide.front.hidden));
    entries.sort_by_cached_key(|(_, name, _)| natural_order(name));
    let weight = |guide: &Option<&Placed>| guide.and_then(|guide| guide.front.weight).unwrap_or(f64::MAX);
    entries.sort_by(|a, b| weight(&a.0).total_cmp(&weight(&b.0)));
    (index, entries.into_iter().map(|(.., item)| item).collect())
}

/// A key under which `step-2` comes before `step-10`, in any case.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}
