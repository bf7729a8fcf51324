//! The Kinds by name, whether a schema or only Go declares them, and which of its namesakes a text means.

use portolan_model::{Language, schema::version_priority};
use rustc_hash::FxHashMap;

use super::passage::{is_capitalised, is_compound, word_count, words};
use crate::{
    content::api::SchemaBody,
    go::{Found, Types, is_resource},
    symbols::{Symbols, only},
};

/// Past this many Kinds a text is a list of them, and says nothing of which one a field belongs to.
const MOST_NAMED: usize = 16;

/// One Kind of one group.
pub(super) struct Family {
    group: String,
    /// Each version's name and symbol, the one that users should pick first.
    versions: Vec<(String, usize)>,
    /// Whether the project declares it in Go, so that it is no other project's.
    is_own: bool,
}

impl Family {
    pub(super) fn main(&self) -> usize {
        self.versions[0].1
    }

    /// The symbol of each further version, with that of the first.
    pub(super) fn with_main(&self) -> impl Iterator<Item = (usize, usize)> {
        self.versions[1..].iter().map(|(_, symbol)| (*symbol, self.main()))
    }

    pub(super) fn is_in(&self, group: &str) -> bool {
        self.group == group
    }

    /// The symbol of each version.
    pub(super) fn symbols(&self) -> impl Iterator<Item = usize> {
        self.versions.iter().map(|(_, symbol)| *symbol)
    }

    /// The symbol of the one version that `text` names with its group, if there is a choice.
    pub(super) fn version_in(&self, text: &str) -> Option<usize> {
        let short_group = self.group.split('.').next().unwrap_or_default();
        let is_named = |(version, _): &&(String, usize)| {
            let mut pairs = text.match_indices('/').map(|(at, _)| (&text[..at], &text[at + 1..]));
            pairs.any(|(head, tail)| {
                (head.ends_with(&self.group) || head.ends_with(short_group)) && words(tail).next() == Some(version)
            })
        };
        let others = Some(&self.versions).filter(|versions| versions.len() > 1);
        only(others.into_iter().flatten().filter(is_named)).map(|(_, symbol)| *symbol)
    }

    fn instability(&self) -> u8 {
        let version = &self.versions[0].0;
        u8::from(version.contains("beta")) + 2 * u8::from(version.contains("alpha"))
    }
}

#[derive(Default)]
pub(super) struct Kinds {
    by_name: FxHashMap<String, Vec<Family>>,
    /// Each name by its spelling in lower case.
    lowered: FxHashMap<String, String>,
    /// The names of three words or more by their initials, such as `PVC`. Empty where two names have the same.
    by_initials: FxHashMap<String, String>,
}

impl Kinds {
    pub(super) fn new(schemas: &[&SchemaBody], go: &Types<'_>, symbols: &Symbols) -> Self {
        let mut kinds = Self::default();
        let subjects = schemas.iter().map(|body| body.symbols.start);
        let subject_on: FxHashMap<_, _> = subjects.map(|subject| (symbols.at(subject).page, subject)).collect();
        for body in schemas {
            let subject = symbols.at(body.symbols.start);
            let Some(first) = body.versions.first().filter(|first| first.page == subject.page) else { continue };
            let versions = body.versions.iter().map(|each| (each.kind.version.clone(), subject_on[&each.page]));
            let versions: Vec<_> = versions.collect();
            let is_own = versions.iter().any(|(_, symbol)| !symbols.twins.of(*symbol).is_empty());
            let family = Family { group: first.kind.group.clone(), versions, is_own };
            kinds.by_name.entry(subject.name.clone()).or_default().push(family);
        }
        kinds.add_from_go(go, symbols);
        let mut names: Vec<_> = kinds.by_name.keys().cloned().collect();
        names.sort_unstable();
        for name in &names {
            let initials: String = name.chars().filter(char::is_ascii_uppercase).collect();
            if word_count(name) >= 3 {
                kinds.by_initials.entry(initials).and_modify(String::clear).or_insert_with(|| name.clone());
            }
        }
        kinds.lowered = names.into_iter().map(|name| (name.to_ascii_lowercase(), name)).collect();
        kinds
    }

    fn add_from_go(&mut self, go: &Types<'_>, symbols: &Symbols) {
        let packages = go.packages.iter().filter(|package| package.describes_json);
        for found in packages.flat_map(|package| Found::all(package)).filter(|found| is_resource(found.declared)) {
            let Some(symbol) = symbols.index_of(&found.id()) else { continue };
            let (folder, last) = found.package.path.rsplit_once('/').unwrap_or_default();
            let known = found.package.group_version.as_ref();
            let (group, version) = known.map_or((folder, last), |(group, version)| (group, version));
            let group = if group.is_empty() { portolan_model::schema::CORE_GROUP } else { group };
            let has_schema = |family: &Family| symbols.at(family.main()).id.language() == Language::Api;
            // A helper in no API group does not take a Kind's name, nor its plural.
            if known.is_none() && self.called(&symbols.at(symbol).name).iter().any(has_schema) {
                continue;
            }
            let families = self.by_name.entry(symbols.at(symbol).name.clone()).or_default();
            match families.iter_mut().find(|family| family.group == group) {
                Some(family) if family.versions.iter().any(|(known, _)| known == version) => {}
                // Go may be ahead of the schema, whose pages say more and so stay first.
                Some(family) if has_schema(family) => family.versions.push((version.to_owned(), symbol)),
                Some(family) => {
                    family.versions.push((version.to_owned(), symbol));
                    family.versions.sort_by(|a, b| version_priority(&a.0).cmp(&version_priority(&b.0)));
                }
                None => families.push(Family {
                    group: group.to_owned(),
                    versions: vec![(version.to_owned(), symbol)],
                    is_own: true,
                }),
            }
        }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Family> {
        self.by_name.values().flatten()
    }

    /// The Kinds that `word` names, in the singular or the plural.
    pub(super) fn called(&self, word: &str) -> &[Family] {
        let singular = || {
            let stem = word.strip_suffix('s')?;
            let from_y = || self.by_name.get(&*format!("{}y", stem.strip_suffix("ie")?));
            self.by_name.get(stem).or_else(|| self.by_name.get(stem.strip_suffix('e')?)).or_else(from_y)
        };
        self.by_name.get(word).or_else(singular).map_or(&[], Vec::as_slice)
    }

    /// Whether `word` is no Kind of the site but ends in one, as other projects' Kinds do: `AWSCluster`, `Cluster`.
    pub(super) fn is_lookalike(&self, word: &str) -> bool {
        const LONGEST_KIND: usize = 63;
        let mut tails = (1..word.len()).map(|at| &word[at..]).filter(|tail| is_capitalised(tail));
        word.len() <= LONGEST_KIND
            && is_capitalised(word)
            && tails.any(|tail| !self.called(tail).is_empty())
            && self.called(word).is_empty()
    }

    /// The Kinds whose name is `word` in any case.
    pub(super) fn spelled(&self, word: &str) -> &[Family] {
        self.lowered.get(&word.to_ascii_lowercase()).map_or(&[], |name| self.called(name))
    }

    /// The Kinds that `text` names, each once. `group` is that of the page, if it has one.
    pub(super) fn named_in(&self, text: &str, group: &str) -> Vec<&Family> {
        let mut named: Vec<&Family> = Vec::new();
        // "Gateway API" is the name of a project, not of its Kind.
        let after = |word: &str| &text[word.as_ptr().addr() - text.as_ptr().addr() + word.len()..];
        let is_project = |word: &str| !is_compound(word) && after(word).starts_with(" API");
        for word in words(text).filter(|word| is_capitalised(word) && !is_project(word)) {
            let name = self.by_initials.get(word.trim_end_matches('s')).map_or(word, String::as_str);
            let family = choose(self.called(name), text, group);
            named.extend(family.filter(|family| !named.iter().any(|known| std::ptr::eq(*known, *family))));
            if named.len() > MOST_NAMED {
                return Vec::new();
            }
        }
        named
    }
}

/// Of Kinds with one name: the one whose group `text` names, that of `group`, the project's own, or the most stable.
pub(super) fn choose<'f>(families: &'f [Family], text: &str, group: &str) -> Option<&'f Family> {
    if families.len() < 2 {
        return families.first();
    }
    let is_named = |family: &Family| {
        let mut places = text.match_indices(&family.group).map(|(at, found)| &text[at + found.len()..]);
        places.any(|rest| family.group.contains('.') || rest.starts_with("/v"))
    };
    let merit = |family: &Family| {
        (is_named(family), family.group == group, family.is_own, std::cmp::Reverse(family.instability()))
    };
    let best = families.iter().map(merit).max()?;
    only(families.iter().filter(|family| merit(family) == best))
}
