//! The symbols that a change removes, and what they seem to be called now.

use portolan_link::{Site, symbols::Symbol};
use portolan_model::{Href, Language, diagnostic::nearest, source::last_part, symbol::without_variant};
use rustc_hash::FxHashMap;

/// A symbol apart from its group and version, such as `Widget.spec.size`. One that any version still has is not gone.
type Key<'a> = (Language, &'a str);

/// A symbol that the new site lacks.
#[derive(Clone, Copy)]
pub(super) struct Gone<'a> {
    pub(super) path: &'a str,
    /// The path of the outermost symbol that went, which is this one or holds it.
    pub(super) root: &'a str,
    /// What that seems to be called now.
    pub(super) successor: Option<&'a str>,
}

/// Who answers to one name. Go is left out, because its names are those of any program.
#[derive(Default)]
struct Namesakes<'a> {
    gone: Vec<Gone<'a>>,
    present: Vec<&'a str>,
    /// Those of the present that are new, Go's too.
    added: Vec<&'a str>,
}

pub(super) struct Removals<'a> {
    by_href: FxHashMap<Href, Gone<'a>>,
    /// Only for the names of what is gone.
    by_name: FxHashMap<&'a str, Namesakes<'a>>,
}

impl<'a> Removals<'a> {
    pub(super) fn between(old: &'a Site, new: &'a Site) -> Self {
        let (before, after) = (by_key(old), by_key(new));
        let is_gone = |key: &Key<'a>| before.contains_key(key) && !after.contains_key(key);
        let mut newcomers: FxHashMap<Key<'a>, Vec<&'a Symbol>> = FxHashMap::default();
        for (key, symbol) in after.iter().filter(|(key, _)| !before.contains_key(*key)) {
            newcomers.entry(parent(*key)).or_default().push(symbol);
        }
        let mut removals = Self { by_href: FxHashMap::default(), by_name: FxHashMap::default() };
        for symbol in old.symbols.list.iter().filter(|symbol| is_gone(&key(symbol))) {
            let (language, path) = key(symbol);
            let outer = path.match_indices('.').map(|(at, _)| (language, &path[..at])).find(is_gone);
            let root = outer.unwrap_or((language, path));
            let siblings = newcomers.get(&parent(root)).map_or(&[][..], Vec::as_slice);
            let gone = Gone { path, root: root.1, successor: successor(before[&root], siblings) };
            removals.by_href.insert(symbol.href(&old.pages), gone);
            removals.by_name.entry(name(path)).or_default().gone.extend((language != Language::Go).then_some(gone));
        }
        for key @ (language, path) in after.keys() {
            let Some(namesakes) = removals.by_name.get_mut(name(path)) else { continue };
            namesakes.present.extend((*language != Language::Go).then_some(*path));
            namesakes.added.extend((!before.contains_key(key)).then_some(*path));
        }
        removals
    }

    pub(super) fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    /// Whether something called `name` is gone.
    pub(super) fn has_name(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// What was at `href` of the old site, if it is gone.
    pub(super) fn at(&self, href: &Href) -> Option<Gone<'a>> {
        self.by_href.get(href).copied()
    }

    /// What is gone of what `names` or their start spell, and whether the new site has a symbol of that spelling too.
    pub(super) fn spelled(&self, names: &[&str]) -> Option<(Gone<'a>, bool)> {
        let starts = (1..=names.len()).map(|length| &names[..length]);
        starts.filter(|start| is_distinctive(start)).find_map(|start| self.ending_with(start))
    }

    fn ending_with(&self, names: &[&str]) -> Option<(Gone<'a>, bool)> {
        let namesakes = self.by_name.get(names.last()?)?;
        let gone = namesakes.gone.iter().find(|gone| ends_with(gone.path, names))?;
        Some((*gone, namesakes.present.iter().any(|path| ends_with(path, names))))
    }

    /// Whether the change adds a symbol whose path ends with `names`.
    pub(super) fn adds(&self, names: &[&str]) -> bool {
        let namesakes = names.last().and_then(|name| self.by_name.get(name));
        namesakes.is_some_and(|namesakes| namesakes.added.iter().any(|path| ends_with(path, names)))
    }
}

fn key(symbol: &Symbol) -> Key<'_> {
    (symbol.id.language(), last_part(without_variant(symbol.id.path())))
}

fn by_key(site: &Site) -> FxHashMap<Key<'_>, &Symbol> {
    site.symbols.list.iter().map(|symbol| (key(symbol), symbol)).collect()
}

fn parent((language, path): Key<'_>) -> Key<'_> {
    (language, path.rsplit_once('.').map_or("", |(parent, _)| parent))
}

fn name(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

/// Whether `names` could hardly be plain words: they are several, or one that runs words together.
fn is_distinctive(names: &[&str]) -> bool {
    let is_compound =
        |name: &str| name.contains(char::is_lowercase) && name[1..].contains(|it: char| it.is_uppercase() || it == '_');
    names.len() > 1 || names.iter().all(|name| is_compound(name))
}

fn ends_with(path: &str, names: &[&str]) -> bool {
    let mut own = path.rsplit('.');
    names.iter().rev().all(|name| own.next().is_some_and(|own| own.eq_ignore_ascii_case(name)))
}

/// Of the `siblings` that came as `gone` went, the only one of its type, or else the one with a name like its own.
fn successor<'a>(gone: &Symbol, siblings: &[&'a Symbol]) -> Option<&'a str> {
    let alike = siblings.iter().filter(|sibling| sibling.type_name.as_str() == gone.type_name.as_str());
    match alike.map(|sibling| name(key(sibling).1)).collect::<Vec<_>>()[..] {
        [only] => Some(only),
        _ => nearest(&gone.name, siblings.iter().map(|sibling| name(key(sibling).1))),
    }
}
