//! Reads the navigation of the awesome-pages and awesome-nav plugins of MkDocs, which is a file in each folder.

use std::collections::{BTreeMap, BTreeSet};

use globset::GlobBuilder;
use portolan_model::{
    FilePath,
    corpus::Presence,
    guide::{NavEntry, NavTarget},
    source::natural_order,
    yaml::{Value, Yaml},
};
use regex::Regex;

use super::{generator::SettingsReader, nav, syntax::plugin};

const FILE_NAMES: [&str; 4] = [".pages", ".nav.yml", ".pages.yml", ".pages.yaml"];

/// The navigation of the folder `docs`, or none if the `values` of mkdocs.yml have neither plugin.
pub(super) fn read(reader: &mut SettingsReader<'_>, values: &Yaml, docs: &FilePath) -> Vec<NavEntry> {
    let (pages, nav) = (plugin(values, "awesome-pages"), plugin(values, "awesome-nav"));
    let options = pages.or(nav).cloned().unwrap_or_default();
    let names: Vec<_> = options.text_of("filename").map_or(FILE_NAMES.into(), |name| vec![name]);
    let has_file = names.iter().any(|name| reader.existing(docs.as_str(), name, Presence::Hidden).is_some());
    if pages.or(nav).is_none() && !has_file {
        return Vec::new();
    }
    let mut inside = BTreeMap::<FilePath, BTreeSet<FilePath>>::new();
    for file in reader.files.iter().map(|found| &found.file).filter(|file| file.is_markdown()) {
        let paths = [file.as_str()].into_iter().chain(file.ancestors()).map(FilePath::new);
        for path in paths.take_while(|path| path != docs && path.below(docs.as_str()).is_some()) {
            inside.entry(FilePath::new(path.folder())).or_default().insert(path);
        }
    }
    let rules = Rules { is_natural: nav.is_some(), ..Rules::default() }.with(&options);
    Folders { reader, names, inside: &inside }.section(docs, &rules).map(|root| root.children).unwrap_or_default()
}

/// Where a folder's sections stand among its pages.
#[derive(Clone, Copy, Default)]
enum Sections {
    First,
    Mixed,
    #[default]
    Last,
}

/// The settings that a folder hands down to those in it.
#[derive(Clone, Default)]
struct Rules {
    is_descending: bool,
    is_natural: bool,
    is_by_title: bool,
    ignores_case: bool,
    sections: Sections,
    /// Whether a section of one entry gives way to that entry.
    collapses: bool,
    appends_unmatched: bool,
    /// Globs of the names that no pattern takes.
    ignored: Vec<String>,
}

impl Rules {
    /// These rules, changed by those of `values`, in either plugin's spelling.
    fn with(&self, values: &Yaml) -> Self {
        let text = |old, new| values.text_of(old).or_else(|| values.at(&["sort", new])?.text());
        let is = |old, new, wanted, before| text(old, new).map_or(before, |given| given == wanted);
        let flag = |keys: &[&str], before| {
            keys.iter().find(|key| values.get(key).is_some()).map_or(before, |key| values.flag(key))
        };
        let is_ordered = ["order", "sort_type", "order_by"].iter().any(|key| values.get(key).is_some());
        let mut ignored = values.texts_of("ignore");
        if ignored.is_empty() || ignored.iter().any(|glob| glob == "$inherit") {
            ignored.extend(self.ignored.iter().cloned());
        }
        Self {
            is_descending: is("order", "direction", "desc", self.is_descending),
            is_natural: is("sort_type", "type", "natural", self.is_natural),
            is_by_title: is("order_by", "by", "title", self.is_by_title),
            ignores_case: is("ignore_case", "ignore_case", "true", self.ignores_case),
            sections: match text("sections", "sections") {
                Some("first") => Sections::First,
                Some("last") => Sections::Last,
                None if !is_ordered => self.sections,
                _ => Sections::Mixed,
            },
            collapses: flag(&["collapse_single_pages", "flatten_single_child_sections"], self.collapses),
            appends_unmatched: flag(&["append_unmatched"], self.appends_unmatched),
            ignored,
        }
    }
}

struct Folders<'a, 'r> {
    reader: &'a mut SettingsReader<'r>,
    /// What a folder's file may be called.
    names: Vec<&'a str>,
    /// The guides, and the folders of guides, that each folder holds.
    inside: &'a BTreeMap<FilePath, BTreeSet<FilePath>>,
}

/// A folder whose entries are being listed.
struct Listing<'a> {
    folder: &'a FilePath,
    file: FilePath,
    rules: Rules,
    /// What the folders inside start from.
    handed_down: Rules,
    /// What has no entry yet, in order.
    unnamed: Vec<FilePath>,
}

impl Folders<'_, '_> {
    /// The entry of `folder`, unless it is hidden or empty.
    fn section(&mut self, folder: &FilePath, outer: &Rules) -> Option<NavEntry> {
        let file = self.names.iter().find_map(|name| self.reader.existing(folder.as_str(), name, Presence::Hidden));
        let values = file.as_ref().and_then(|file| self.reader.values(file)).unwrap_or_default();
        if values.flag("hide") {
            return None;
        }
        let (file, rules) = (file.unwrap_or_default(), outer.with(&values));
        let listed = values.get("nav").or(values.get("arrange"));
        let named = listed.map(|items| nav::from_yaml(items, &file, folder.as_str())).unwrap_or_default();
        let mut unnamed = self.sorted(folder, &rules);
        unnamed.retain(|path| !names(&named, path) && !rules.ignored.iter().any(|glob| self.matches(glob, path)));
        // awesome-pages orders only the folder that asks for it.
        let is_own_order = values.get("sort").is_none();
        let Rules { collapses, appends_unmatched, ignored, .. } = rules.clone();
        let handed_down =
            Rules { collapses, appends_unmatched, ignored, ..if is_own_order { outer } else { &rules }.clone() };
        let mut listing = Listing { folder, file, rules, handed_down, unnamed };

        let mut children = listed.map(|items| self.entries(items, &mut listing)).unwrap_or_default();
        if values.get("nav").is_none() || listing.rules.appends_unmatched {
            children.extend(self.take(&mut listing, |_, _| true));
        }
        let collapses = values.get("collapse").map_or(listing.rules.collapses, |_| values.flag("collapse"));
        match children.len() {
            0 => None,
            1 if collapses && self.inside.contains_key(folder.folder()) => children.pop(),
            _ => Some(NavEntry {
                title: values.text_of("title").map(str::to_owned),
                target: NavTarget::Source(folder.clone()),
                children,
                ..NavEntry::default()
            }),
        }
    }

    fn entries(&mut self, item: &Yaml, listing: &mut Listing<'_>) -> Vec<NavEntry> {
        let is_shallow = |glob: &&str| glob.contains(['*', '?', '[']) && !glob.trim_end_matches('/').contains('/');
        let ignored = item.texts_of("ignore");
        match &item.value {
            Value::List(items) => items.iter().flat_map(|item| self.entries(item, listing)).collect(),
            _ if let Some(filter) = item.text().and_then(|text| text.strip_prefix("...")) => self.rest(filter, listing),
            _ if let Some(glob) = item.text_of("glob").or(item.text()).filter(is_shallow) => {
                let is_ignored = |own: &Self, path: &FilePath| ignored.iter().any(|glob| own.matches(glob, path));
                self.take(listing, |own, path| own.matches(glob, path) && !is_ignored(own, path))
            }
            _ if let Some(glob) = item.get("glob") => nav::from_yaml(glob, &listing.file, listing.folder.as_str()),
            Value::Map(pairs) if let [(title, items @ Yaml { value: Value::List(_), .. })] = &pairs[..] => {
                let (title, span) = (title.text().map(str::to_owned), items.span(&listing.file));
                vec![NavEntry { title, span, children: self.entries(items, listing), ..NavEntry::default() }]
            }
            _ => {
                let written = nav::from_yaml(item, &listing.file, listing.folder.as_str());
                written.into_iter().filter_map(|entry| self.filled(entry, listing)).collect()
            }
        }
    }

    /// The entries for `...`, which `| GLOB`, `| glob=GLOB` or `| regex=PATTERN` may follow.
    fn rest(&mut self, filter: &str, listing: &mut Listing<'_>) -> Vec<NavEntry> {
        let filter = filter.trim_start_matches([' ', '|']);
        let filter = filter
            .strip_prefix("flat")
            .filter(|rest| rest.is_empty() || rest.starts_with([' ', '|']))
            .unwrap_or(filter);
        let filter = filter.trim_start_matches([' ', '|']);
        match filter.strip_prefix("regex=").map(Regex::new) {
            Some(pattern) => self.take(listing, |_, path| pattern.as_ref().is_ok_and(|it| it.is_match(path.name()))),
            None => self
                .take(listing, |own, path| filter.is_empty() || own.matches(filter.trim_start_matches("glob="), path)),
        }
    }

    /// Gives an entry to each page and folder that has none yet, and is `wanted`.
    fn take(&mut self, listing: &mut Listing<'_>, wanted: impl Fn(&Self, &FilePath) -> bool) -> Vec<NavEntry> {
        let taken: Vec<_> = listing.unnamed.extract_if(.., |path| wanted(self, path)).collect();
        let entries = taken.into_iter().map(|path| NavEntry { target: NavTarget::Source(path), ..NavEntry::default() });
        entries.filter_map(|entry| self.filled(entry, listing)).collect()
    }

    /// `entry`, with the entries of its folder if it names one further down.
    fn filled(&mut self, entry: NavEntry, listing: &Listing<'_>) -> Option<NavEntry> {
        match &entry.target {
            NavTarget::Source(inner)
                if self.inside.contains_key(inner)
                    && inner != listing.folder
                    && inner.below(listing.folder.as_str()).is_some() =>
            {
                let section = self.section(inner, &listing.handed_down)?;
                Some(NavEntry { title: entry.title.or(section.title), ..section })
            }
            _ => Some(entry),
        }
    }

    /// Whether the name of `path` matches `glob`. One that ends in a slash is for folders.
    fn matches(&self, glob: &str, path: &FilePath) -> bool {
        let pattern = GlobBuilder::new(glob.trim_start_matches("**/").trim_matches('/')).build();
        let fits = pattern.is_ok_and(|pattern| pattern.compile_matcher().is_match(path.name()));
        fits && (!glob.ends_with('/') || self.inside.contains_key(path))
    }

    /// What `folder` holds, with its index page first.
    fn sorted(&self, folder: &FilePath, rules: &Rules) -> Vec<FilePath> {
        let mut paths: Vec<_> = self.inside.get(folder).into_iter().flatten().cloned().collect();
        paths.sort_by_cached_key(|path| {
            let title = rules.is_by_title.then(|| self.reader.title_of(path)).flatten();
            let name = title.unwrap_or_else(|| path.name().to_owned());
            let name = if rules.ignores_case { name.to_lowercase() } else { name };
            (rules.is_natural.then(|| natural_order(&name)), name)
        });
        if rules.is_descending {
            paths.reverse();
        }
        paths.sort_by_key(|path| {
            let is_late = match rules.sections {
                Sections::First => !self.inside.contains_key(path),
                Sections::Mixed => false,
                Sections::Last => self.inside.contains_key(path),
            };
            (!["index.md", "README.md"].contains(&path.name()), is_late)
        });
        paths
    }
}

/// Whether any of `entries` leads to `path`.
fn names(entries: &[NavEntry], path: &FilePath) -> bool {
    entries
        .iter()
        .any(|entry| matches!(&entry.target, NavTarget::Source(own) if own == path) || names(&entry.children, path))
}
