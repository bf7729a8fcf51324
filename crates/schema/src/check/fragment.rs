//! Decides which Kind, and which part of it, a block with no `apiVersion` shows. It may as well be Helm values, another
//! tool's configuration or a Kind that nobody here knows, so it counts only on evidence from its keys and from the text.

use portolan_model::{
    code::CodeBlock,
    manifest::{Manifest, is_placeholder},
    schema::Kind,
    yaml::{Value as Shape, Yaml},
};
use rustc_hash::FxHashSet;

use super::{
    Checker, best_fit,
    fault::Fault,
    guide::{Surroundings, has_word, segments, words},
    is_misspelling,
    walk::{self, Extent, Showing},
};
use crate::Value;

const ROOTS: [&str; 2] = ["spec", "status"];
/// Keys that say nothing of which Kind they are in.
#[rustfmt::skip]
const COMMON: [&str; 16] = [
    "spec", "status", "template", "name", "namespace", "labels", "annotations", "type", "selector", "matchLabels",
    "replicas", "enabled", "key", "value", "observedGeneration", "conditions",
];
/// Words that say that a block is some other file.
const OTHER_FILES: [&str; 4] = ["helm", "chart", "kustomize", "kustomization"];
const MOST_NAMED_PATHS: usize = 4;
/// In bytes. Each key is tried on each Kind, and a larger block is a whole file of something else.
const LARGEST_BLOCK: usize = 16 << 10;

/// How plainly the text says that a block is of a Kind, in points of evidence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cue {
    None = 0,
    /// The section, the title or the last manifest names it.
    Around = 1,
    /// The block's own `kind` does, though another project's Kind may have that name.
    Declared = 2,
    /// The paragraph before the block names it or one of its paths, and no other Kind.
    Lead = 3,
}

/// A place that a fragment may show.
struct Candidate<'k, 't> {
    kind: &'k Kind,
    /// The keys above it. There are none if it starts with `spec` or `status`.
    path: &'t [&'t str],
    cue: Cue,
    /// How many of its keys are fields there, and not [`COMMON`] ones.
    known: usize,
    /// How many are nearly fields.
    misspelt: usize,
    /// How many are not even that.
    foreign: usize,
}

impl Candidate<'_, '_> {
    fn fit(&self) -> isize {
        self.known as isize - self.misspelt as isize - 2 * self.foreign as isize
    }

    fn is_plain(&self) -> bool {
        let is_exact = self.misspelt + self.foreign == 0;
        let points = self.cue as usize + self.known.min(4) + 2 * self.misspelt.min(1) + usize::from(is_exact);
        if self.path.is_empty() {
            points >= 3 && (self.cue == Cue::Lead || self.known >= 2 * self.foreign)
        } else {
            points >= 5 && self.cue > Cue::None && self.known >= (2 * self.foreign).max(1)
        }
    }
}

impl Checker {
    /// `fragment` as part of a whole object, with its Kind and its faults, if it is plain what it shows.
    pub(super) fn judge_fragment(
        &self,
        code: &CodeBlock,
        fragment: &Manifest,
        around: &Surroundings<'_>,
    ) -> Option<(Manifest, &Kind, Vec<Fault>)> {
        let (tree, declared) = (&fragment.tree, fragment.tree.text_of("kind"));
        let is_top = |(key, _): &(Yaml, Yaml)| {
            is_placeholder(key) || key.text().is_some_and(|name| ROOTS.contains(&name) || name == "metadata")
        };
        let is_rooted = ROOTS.iter().any(|key| tree.get(key).is_some())
            && (declared.is_some() || tree.entries().iter().all(is_top));
        if code.text.len() > LARGEST_BLOCK || is_other_file(code, around, is_rooted) {
            return None;
        }
        let named_paths = named_paths(around.lead);
        let mut paths: Vec<&[&str]> = vec![if is_rooted { &[] } else { &ROOTS[..1] }];
        for path in named_paths.iter().filter(|_| !is_rooted) {
            paths.extend((2..=path.len()).map(|depth| &path[..depth]));
        }
        let own = self.own.iter().map(|kind| &**kind);
        let mut others: Vec<_> = self.kinds.values().flatten().map(|kind| &**kind).filter(|_| is_rooted).collect();
        others.sort_by(|one, other| one.name.cmp(&other.name));
        others.extend(is_rooted.then(|| self.built_in()).into_iter().flatten());
        let cues = Cues::new(self, around, &named_paths);
        let mut places = Vec::new();
        for kind in own.chain(others).filter(|kind| !is_rooted || declared.is_none_or(|name| name == kind.name)) {
            let cue = cues.of(kind).max(if is_rooted && declared.is_some() { Cue::Declared } else { Cue::None });
            let possible = paths.iter().filter_map(|path| place(kind, path, cue, tree));
            // A name alone is evidence only for the project's own Kind: a "Service" may be any project's.
            let is_own = || self.own.iter().any(|own| std::ptr::eq(&**own, kind));
            places.extend(
                possible.filter(|place| place.known > 0 || cue > Cue::None && (place.foreign == 0 || is_own())),
            );
        }
        let best_fit_of_keys = places.iter().map(Candidate::fit).max()?;
        places.retain(|place| place.fit() == best_fit_of_keys);
        places.sort_by_key(|place| std::cmp::Reverse(place.cue));
        let is_ambiguous =
            |first: &Candidate<'_, '_>| places.iter().any(|it| it.cue == first.cue && it.kind.name != first.kind.name);
        let first = places.first().filter(|first| first.is_plain() && !is_ambiguous(first))?;
        // What is right for a Kind whose keys fit as well is no fault, unless the text leaves no doubt.
        let rivals = places.iter().filter(|place| place.kind.name == first.kind.name || first.cue < Cue::Lead);
        let ((whole, kind), faults) = best_fit(rivals.map(|place| {
            let whole = Manifest { tree: wrapped(place, tree), ..fragment.clone() };
            let faults = walk::faults(place.kind, &whole, Showing { extent: Extent::Fragment, in_guide: true });
            ((whole, place.kind), faults)
        }))?;
        (kind.name == first.kind.name).then_some((whole, kind, faults))
    }
}

/// Whether the text says that `code` is not a manifest. Values of a chart often mirror a Kind's `spec`.
fn is_other_file(code: &CodeBlock, around: &Surroundings<'_>, is_rooted: bool) -> bool {
    let comment = code.text.lines().next().filter(|line| line.starts_with('#')).unwrap_or_default();
    let near = [around.lead, comment, code.title.as_deref().unwrap_or_default()];
    let wider = [around.heading, around.page].into_iter().filter(|_| !is_rooted);
    near.into_iter().chain(wider).any(|text| has_word(text, &OTHER_FILES) || text.contains("values.y"))
        || !is_rooted && near.iter().any(|text| has_word(text, &["ConfigMap", "file"]))
}

/// The paths from `spec` or `status` that `text` spells out.
fn named_paths(text: &str) -> Vec<Vec<&str>> {
    let tokens = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"._[]*".contains(letter));
    let paths = tokens
        .filter(|token| token.contains('.'))
        .map(|token| segments(token).into_iter().skip_while(|name| !ROOTS.contains(name)).collect::<Vec<_>>());
    paths.filter(|path| path.len() > 1).take(MOST_NAMED_PATHS).collect()
}

/// The names that the text around a block has.
struct Cues<'t> {
    /// The words of the lead that are, or look like, names of Kinds.
    leading: FxHashSet<&'t str>,
    around: FxHashSet<&'t str>,
    page: &'t str,
    paths: &'t [Vec<&'t str>],
}

impl<'t> Cues<'t> {
    fn new(checker: &Checker, around: &Surroundings<'t>, paths: &'t [Vec<&'t str>]) -> Self {
        let is_kind = |word: &str| checker.kinds.contains_key(word) || checker.built_in().any(|kind| kind.name == word);
        let singular = |word: &'t str| word.strip_suffix('s').filter(|stem| is_kind(stem)).unwrap_or(word);
        let is_compound = |word: &str| {
            word[1..].contains(char::is_uppercase) && word.trim_end_matches('s').contains(char::is_lowercase)
        };
        let capitalised = |text: &'t str| words(text).filter(|word| word.starts_with(char::is_uppercase));
        Self {
            leading: capitalised(around.lead).map(singular).filter(|word| is_kind(word) || is_compound(word)).collect(),
            around: capitalised(around.section).map(singular).chain([around.last_kind]).collect(),
            page: around.page,
            paths,
        }
    }

    fn of(&self, kind: &Kind) -> Cue {
        let name = kind.name.as_str();
        let root = Value::new(&kind.schema, &kind.definitions);
        let has_path = |path: &Vec<&str>| {
            !path.iter().all(|name| COMMON.contains(name))
                && path.iter().try_fold(root, |value, name| value.field(name)).is_some()
        };
        let is_named = self.leading.contains(name) || self.paths.iter().any(has_path);
        if is_named && self.leading.iter().all(|word| *word == name) {
            Cue::Lead
        } else if is_named || self.around.contains(name) || has_word(self.page, &[name]) {
            Cue::Around
        } else {
            Cue::None
        }
    }
}

fn place<'k, 't>(kind: &'k Kind, path: &'t [&'t str], cue: Cue, tree: &Yaml) -> Option<Candidate<'k, 't>> {
    let schema = path.iter().try_fold(Value::new(&kind.schema, &kind.definitions), |value, name| value.field(name))?;
    if !tree.items().is_empty() && !schema.is_list() {
        return None;
    }
    let mut keys = Keys::default();
    keys.sort(tree, schema, true);
    Some(Candidate {
        kind,
        path,
        cue,
        known: keys.known.len(),
        misspelt: keys.misspelt.len(),
        foreign: keys.foreign.len(),
    })
}

/// The keys of a fragment, by what a schema makes of them. See [`Candidate`].
#[derive(Default)]
struct Keys<'y> {
    known: FxHashSet<&'y str>,
    misspelt: FxHashSet<&'y str>,
    foreign: FxHashSet<&'y str>,
}

impl<'y> Keys<'y> {
    fn sort(&mut self, node: &'y Yaml, schema: Value<'_>, is_telling: bool) {
        node.items().iter().for_each(|item| self.sort(item, schema, is_telling));
        let Some(object) = schema.levels().find(|level| !level.is_list()) else { return };
        let names = || object.target.properties.iter().map(|property| property.name.as_str());
        for (key, value) in node.entries().iter().filter(|(key, _)| !is_placeholder(key)) {
            let name = key.text().unwrap_or_default();
            match (object.field(name), object.element()) {
                _ if ["kind", "metadata"].contains(&name) => {}
                (Some(field), _) => {
                    self.known.extend((is_telling && !COMMON.contains(&name)).then_some(name));
                    self.sort(value, field, is_telling && name != "conditions");
                }
                (None, Some(element)) => self.sort(value, element, is_telling),
                _ if names().next().is_none() || object.keeps_unknown_fields() => {}
                _ if names().any(|field| is_misspelling(name, field)) => _ = self.misspelt.insert(name),
                _ => _ = self.foreign.insert(name),
            }
        }
    }
}

/// `tree` under the keys of its place. Those are written nowhere, and so are on line 0.
fn wrapped(place: &Candidate<'_, '_>, tree: &Yaml) -> Yaml {
    let unwritten = |value| Yaml { value, line: 0, column: 0 };
    let root = Value::new(&place.kind.schema, &place.kind.definitions);
    let schemas = place.path.iter().scan(root, |value, name| {
        *value = value.field(name)?;
        Some((*name, *value))
    });
    schemas.collect::<Vec<_>>().into_iter().rev().fold(tree.clone(), |inner, (name, schema)| {
        let is_item = schema.is_list() && !matches!(inner.value, Shape::List(_));
        let inner = if is_item { unwritten(Shape::List(vec![inner])) } else { inner };
        unwritten(Shape::Map(vec![(unwritten(Shape::Quoted(name.to_owned())), inner)]))
    })
}
