//! The navigation that an author wrote, in mkdocs.yml, SUMMARY.md or portolan.yaml.

use globset::GlobBuilder;
use portolan_model::{
    Code, Diagnostic, FilePath, Report,
    guide::{NavEntry, NavTarget},
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Placed, folder_nav, paths::is_index, title};
use crate::{draft::Draft, nav::NavItem, page::PageId};

pub(super) fn build(draft: &Draft<'_>, guides: &[Placed], report: &mut Report) -> Vec<NavItem> {
    let by_file: FxHashMap<_, _> = guides.iter().map(|guide| (&guide.file, guide)).collect();
    let mut builder = Builder { guides, by_file, named: FxHashSet::default(), report };
    builder.note_named(&draft.project.layout.nav);
    builder.items(&draft.project.layout.nav)
}

struct Builder<'a> {
    guides: &'a [Placed],
    by_file: FxHashMap<&'a FilePath, &'a Placed>,
    /// The pages that have an entry, and that a glob therefore passes over.
    named: FxHashSet<PageId>,
    report: &'a mut Report,
}

impl Builder<'_> {
    fn note_named(&mut self, entries: &[NavEntry]) {
        for entry in entries {
            if let NavTarget::Source(file) = &entry.target {
                self.named.extend(self.by_file.get(file).map(|guide| guide.page));
            }
            self.note_named(&entry.children);
        }
    }

    fn items(&mut self, entries: &[NavEntry]) -> Vec<NavItem> {
        entries.iter().flat_map(|entry| self.entry(entry)).collect()
    }

    fn entry(&mut self, entry: &NavEntry) -> Vec<NavItem> {
        let children = self.items(&entry.children);
        let title = entry.title.as_deref();
        let link = |url: String, children| NavItem {
            url: Some((url.clone(), entry.span.clone())),
            ..NavItem::section(title.unwrap_or(&url), children)
        };
        match &entry.target {
            NavTarget::None => vec![self.section(entry, children)],
            NavTarget::Url(url) => vec![link(url.clone(), children)],
            NavTarget::Glob(glob) => {
                let items = self.glob(glob, entry);
                if let Some(title) = title { vec![NavItem::section(title, items)] } else { items }
            }
            NavTarget::Source(file) => match self.by_file.get(file) {
                Some(guide) => vec![NavItem { children, ..NavItem::page(title.unwrap_or(&guide.title), guide.page) }],
                None if !children.is_empty() && !file.is_markdown() => {
                    let name = title.map(str::to_owned).or_else(|| title::from_name(file.as_str()));
                    vec![NavItem { title: name.unwrap_or_default(), ..self.section(entry, children) }]
                }
                None => match self.take(file.as_str(), |_| true) {
                    // It may yet be a changelog or another file, and is reported like any link if it is not.
                    items if items.is_empty() => vec![link(file.to_string(), children)],
                    items => vec![NavItem::section(
                        title.unwrap_or(&title::from_name(file.as_str()).unwrap_or_default()),
                        items,
                    )],
                },
            },
        }
    }

    /// A section whose first entry is an index page with no label of its own has that page as its own.
    fn section(&self, entry: &NavEntry, mut children: Vec<NavItem>) -> NavItem {
        let starts_with_index = entry.children.first().is_some_and(|first| {
            first.title.is_none()
                && matches!(&first.target, NavTarget::Source(file) if is_index(file) && self.by_file.contains_key(file))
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
        let inside = self.guides.iter().filter_map(|guide| Some((guide.file.below(folder)?, guide)));
        let taken: Vec<_> = inside.filter(|(_, guide)| matches(&guide.file) && self.named.insert(guide.page)).collect();
        folder_nav::flattened(&taken)
    }
}
