//! The navigation that an author wrote, in mkdocs.yml, SUMMARY.md or portolan.yaml.

use std::{collections::BTreeMap, ops::Bound};

use globset::GlobBuilder;
use portolan_model::{
    Code, Diagnostic, FilePath, Report,
    guide::{Layout, NavEntry, NavTarget},
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Placed, folder_nav,
    paths::{docusaurus_id, is_index},
    title,
};
use crate::{draft::Draft, nav::NavItem, page::PageId};

pub(super) fn build(draft: &Draft<'_>, guides: &[Placed], report: &mut Report) -> Vec<NavItem> {
    let by_file: BTreeMap<_, _> = guides.iter().map(|guide| (guide.file.as_str(), guide)).collect();
    let layout = &draft.project.layout;
    let by_id = guides.iter().map(|guide| (docusaurus_id(layout, &guide.file, &guide.front), guide)).collect();
    let mut builder = Builder { layout, by_file, by_id, named: FxHashSet::default(), report };
    builder.note_named(&layout.nav);
    builder.items(&layout.nav)
}

/// The label that `entries` give each file.
pub(super) fn labels(entries: &[NavEntry]) -> FxHashMap<&FilePath, &str> {
    let mut labels = FxHashMap::default();
    for entry in entries {
        if let (NavTarget::Source(file), Some(title)) = (&entry.target, &entry.title) {
            labels.insert(file, title.as_str());
        }
        labels.extend(self::labels(&entry.children));
    }
    labels
}

struct Builder<'a> {
    layout: &'a Layout,
    by_file: BTreeMap<&'a str, &'a Placed>,
    by_id: FxHashMap<String, &'a Placed>,
    /// The pages that have an entry, and that a glob therefore passes over.
    named: FxHashSet<PageId>,
    report: &'a mut Report,
}

impl<'a> Builder<'a> {
    fn guide(&self, target: &NavTarget) -> Option<&'a Placed> {
        match target {
            NavTarget::Source(file) => self.by_file.get(file.as_str()).copied(),
            NavTarget::Id(id) => self.by_id.get(id).copied(),
            _ => None,
        }
    }

    fn note_named(&mut self, entries: &[NavEntry]) {
        for entry in entries {
            self.named.extend(self.guide(&entry.target).map(|guide| guide.page));
            self.note_named(&entry.children);
        }
    }

    fn items(&mut self, entries: &[NavEntry]) -> Vec<NavItem> {
        entries.iter().flat_map(|entry| self.entry(entry)).collect()
    }

    fn entry(&mut self, entry: &NavEntry) -> Vec<NavItem> {
        let children = self.items(&entry.children);
        let title = entry.title.as_deref();
        if let Some(guide) = self.guide(&entry.target) {
            return vec![NavItem { children, ..NavItem::page(title.unwrap_or(&guide.title), guide.page) }];
        }
        let link = |url: String, children| NavItem {
            url: Some((url.clone(), entry.span.clone())),
            ..NavItem::section(title.unwrap_or(&url), children)
        };
        match &entry.target {
            NavTarget::None => vec![self.section(entry, children)],
            NavTarget::Url(url) | NavTarget::Id(url) => vec![link(url.clone(), children)],
            NavTarget::Glob(glob) => {
                let items = self.glob(glob, entry);
                if let Some(title) = title { vec![NavItem::section(title, items)] } else { items }
            }
            NavTarget::Source(file) if !children.is_empty() && !file.is_markdown() => {
                let name = title.map(str::to_owned).or_else(|| title::from_name(file.as_str()));
                vec![NavItem { title: name.unwrap_or_default(), ..self.section(entry, children) }]
            }
            NavTarget::Source(file) => match self.take(file.as_str(), |_| true) {
                // It may yet be a changelog or another file, and is reported like any link if it is not.
                items if items.is_empty() => vec![link(file.to_string(), children)],
                items => {
                    vec![NavItem::section(title.unwrap_or(&title::from_name(file.as_str()).unwrap_or_default()), items)]
                }
            },
        }
    }

    /// A section whose first entry is an index page with no label of its own has that page as its own.
    fn section(&self, entry: &NavEntry, mut children: Vec<NavItem>) -> NavItem {
        let starts_with_index = entry.children.first().is_some_and(|first| {
            first.title.is_none()
                && matches!(&first.target, NavTarget::Source(file) if is_index(file) && self.by_file.contains_key(file.as_str()))
        });
        let page = starts_with_index.then(|| children.remove(0).page).flatten();
        NavItem { page, ..NavItem::section(entry.title.as_deref().unwrap_or_default(), children) }
    }

    fn glob(&mut self, glob: &str, entry: &NavEntry) -> Vec<NavItem> {
        let Ok(matcher) = GlobBuilder::new(glob).literal_separator(true).build().map(|glob| glob.compile_matcher())
        else {
            self.report.push(Diagnostic::new(
                Code::BrokenLink,
                entry.span.clone(),
                format!("`{glob}` is no valid glob"),
            ));
            return Vec::new();
        };
        let fixed =
            portolan_model::source::parent_folder(&glob[..glob.find(['*', '?', '[', '{']).unwrap_or(glob.len())]);
        self.take(fixed, |file| {
            matcher.is_match(file.as_str())
                || file.ancestors().any(|folder| folder.len() > fixed.len() && matcher.is_match(folder))
        })
    }

    /// The entries of those guides under `folder` that `matches` and that have no entry yet.
    fn take(&mut self, folder: &str, matches: impl Fn(&FilePath) -> bool) -> Vec<NavItem> {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let from_start = self.by_file.range::<str, _>((Bound::Included(start.as_str()), Bound::Unbounded));
        let inside = from_start.map_while(|(_, guide)| Some((guide.file.below(folder)?, *guide)));
        let taken: Vec<_> = inside.filter(|(_, guide)| matches(&guide.file) && self.named.insert(guide.page)).collect();
        folder_nav::flattened(self.layout, &taken)
    }
}
