//! Decides what a name means where it stands. A wrong link is worse than none, so in doubt it means nothing.

use std::sync::OnceLock;

use portolan_model::{Href, schema::is_api_version};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    declared::{Declared, is_qualified_by},
    gates::{is_called_gate, speaks_of_features},
    kinds::{Family, Kinds, choose},
    passage::{Passage, Written, is_capitalised, is_compound, is_one_of, words},
};
use crate::{
    graph::{Relation, Tree, tree::only},
    symbols::{Symbol, SymbolKind},
};

/// The fields that most Kinds have at their top.
const ROOTS: [&str; 3] = ["spec", "status", "metadata"];
/// Names that say nothing of which Kind a path is in.
const COMMON_FIELDS: [&str; 14] = [
    "spec",
    "status",
    "metadata",
    "template",
    "selector",
    "matchLabels",
    "conditions",
    "observedGeneration",
    "name",
    "namespace",
    "labels",
    "annotations",
    "type",
    "replicas",
];
/// Kinds that any project's prose speaks of, whether or not its site has them.
const EVERYDAY_KINDS: [&str; 10] =
    ["Pod", "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Job", "CronJob", "Service", "Ingress", "Node"];

/// What a mention stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Meaning {
    Symbol(usize),
    Gate(usize),
}

/// What is known of a passage apart from its text.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting<'s> {
    /// The title of its guide, or the Kind that it describes a part of.
    pub(super) subject: &'s str,
    /// The API group of what it describes.
    pub(super) group: &'s str,
    /// The index of its page, if that is a package's.
    pub(super) package: Option<usize>,
}

pub(super) struct Lexicon<'a> {
    pub(super) tree: &'a Tree<'a>,
    twins: &'a Relation,
    pub(super) kinds: Kinds<'a>,
    /// The index and the address of each feature gate.
    pub(super) gates: FxHashMap<String, (usize, Href)>,
    /// All the prose of the site.
    passages: &'a [&'a Passage],
    declared: OnceLock<Declared<'a>>,
    /// The field with each path, unless several Kinds have one.
    paths: OnceLock<FxHashMap<&'a str, Option<usize>>>,
    /// The singular of each name that is a plural.
    lists: OnceLock<FxHashSet<&'a str>>,
    /// The names that some passage calls a CRD.
    called_crd: OnceLock<FxHashSet<&'a str>>,
}

impl<'a> Lexicon<'a> {
    pub(super) fn new(
        (tree, twins): (&'a Tree<'a>, &'a Relation),
        kinds: Kinds<'a>,
        gates: FxHashMap<String, (usize, Href)>,
        passages: &'a [&'a Passage],
    ) -> Self {
        let (declared, paths, lists, called_crd) = Default::default();
        Self { tree, twins, kinds, gates, passages, declared, paths, lists, called_crd }
    }

    pub(super) fn meaning(&self, written: Written<'_>, setting: Setting<'_>) -> Option<Meaning> {
        if let Some((gate, _)) = self.gates.get(written.name) {
            let has_namesake =
                || !self.kinds.called(written.name).is_empty() || self.declared().has_type(self.tree, written.name);
            let is_meant = || is_compound(written.name) && !has_namesake() && speaks_of_features(written.paragraph());
            if is_called_gate(written) || is_meant() {
                return Some(Meaning::Gate(*gate));
            }
            if written.after().starts_with('=') || words(written.after()).next() == Some("feature") {
                return None;
            }
        }
        if self.tree.symbols.list.is_empty() {
            return None;
        }
        let symbol = if written.in_code { self.in_code(written, setting) } else { self.kind(written, setting) };
        symbol.map(Meaning::Symbol)
    }

    fn declared(&self) -> &Declared<'a> {
        self.declared.get_or_init(|| Declared::new(self.tree))
    }

    /// Whether some text calls `name` a CRD, so that a Go type of that name only refers to another project's.
    fn is_foreign_kind(&self, name: &str) -> bool {
        let collect = || {
            let is_called_crd = |written: &Written<'_>| {
                let mut cues = [" CRD", " custom resource"].into_iter();
                cues.any(|cue| written.is_followed_by(cue))
            };
            let mentions = self.passages.iter().flat_map(|passage| passage.mentions());
            mentions.filter(is_called_crd).map(|written| written.name).collect()
        };
        self.called_crd.get_or_init(collect).contains(name)
    }

    fn kind(&self, written: Written<'_>, setting: Setting<'_>) -> Option<usize> {
        let families = Some(self.kinds.called(written.name)).filter(|families| !families.is_empty())?;
        if is_part_of_longer_name(written) || is_something_else(written) || is_called_gate(written) {
            return None;
        }
        let paragraph = written.paragraph();
        Some(self.version(choose(families, paragraph, setting.group)?, paragraph, setting))
    }

    /// The version of `family` that `text` names, or else the one that its package declares, or else the main one.
    fn version(&self, family: &Family<'_>, text: &str, setting: Setting<'_>) -> usize {
        let is_declared_here = |version: &usize| {
            let mut spellings = self.twins.of(*version).iter().map(|twin| *twin as usize).chain([*version]);
            spellings.any(|symbol| Some(self.tree.at(symbol).page.index()) == setting.package)
        };
        family.version_in(text).or_else(|| family.symbols().find(is_declared_here)).unwrap_or(family.main())
    }

    fn in_code(&self, written: Written<'_>, setting: Setting<'_>) -> Option<usize> {
        let (code, is_call) = written.name.strip_suffix("()").map_or((written.name, false), |code| (code, true));
        let path = segments(code)?;
        let (first, rest) = path.split_first()?;
        match rest {
            _ if code.starts_with('.') => self.field(&path, written, setting),
            [] if is_call => {
                self.declaration(first, |symbol| symbol.kind == SymbolKind::Function && is_compound(first))
            }
            [] if !self.kinds.called(first).is_empty() => self.kind(written, setting),
            [] if !is_compound(first) || self.is_foreign_kind(first) => None,
            [] if is_capitalised(first) => {
                self.declaration(first, |symbol| symbol.kind == SymbolKind::Type && !is_something_else(written))
            }
            [] => self.field(&path, written, setting),
            _ => self.rooted(&path, written, setting).or_else(|| self.field(&path, written, setting)),
        }
    }

    /// A path that starts with a Kind, a type or a package.
    fn rooted(&self, path: &[&str], written: Written<'_>, setting: Setting<'_>) -> Option<usize> {
        let families = self.kinds.spelled(path[0]);
        if !families.is_empty() && (is_capitalised(path[0]) || is_root(path[1])) {
            let paragraph = written.paragraph();
            // `Widget.example.com` is a Kind with its group.
            if let Some(family) = families.iter().find(|family| family.is_in(&path[1..].join("."))) {
                return Some(family.main());
            }
            let family = choose(families, paragraph, setting.group)?;
            return self.field_of(self.version(family, paragraph, setting), &path[1..]);
        }
        let (qualifier, rest) = path.split_at(path.iter().position(|part| is_capitalised(part))?);
        let fits = |symbol: &Symbol| match qualifier {
            [] => symbol.kind == SymbolKind::Type && !is_root(rest[0]),
            _ => is_qualified_by(symbol, qualifier),
        };
        let start = self.declaration(rest[0], fits)?;
        let is_kind = |twin: &usize| self.tree.at(*twin).kind == SymbolKind::Kind;
        let as_kind = self.twins.of(start).iter().map(|twin| *twin as usize).find(is_kind);
        as_kind.and_then(|kind| self.tree.follow(kind, &rest[1..])).or_else(|| self.tree.follow(start, &rest[1..]))
    }

    fn declaration(&self, name: &str, fits: impl Fn(&Symbol) -> bool) -> Option<usize> {
        self.declared().find((self.tree, self.twins), name, fits)
    }

    /// The field at `path` of a Kind. Its Go type may have one that the schema does not.
    fn field_of(&self, kind: usize, path: &[&str]) -> Option<usize> {
        let mut starts = [kind].into_iter().chain(self.twins.of(kind).iter().map(|twin| *twin as usize));
        starts.find_map(|start| self.tree.follow(start, path))
    }

    /// A path with no Kind. The nearest text that names a Kind with such a field decides, if it names just one.
    fn field(&self, path: &[&str], written: Written<'_>, setting: Setting<'_>) -> Option<usize> {
        let paragraph = written.paragraph();
        if path[0].eq_ignore_ascii_case("metadata") || path.len() == 1 && !is_compound(path[0]) {
            return None;
        }
        if !is_root(path[0]) {
            return self.inner_field(path, written, setting);
        }
        let is_absent = |word: &str| EVERYDAY_KINDS.contains(&word) && self.kinds.called(word).is_empty();
        // A guide moves from Kind to Kind, and any of them has `status.conditions`. A note keeps to one.
        let is_common = !setting.subject.is_empty() && path.iter().all(|name| COMMON_FIELDS.contains(name));
        for text in [paragraph, if is_common { "" } else { written.section() }, setting.subject] {
            let named = self.kinds.named_in(text, setting.group);
            let found: Vec<_> =
                named.iter().filter_map(|family| self.field_of(self.version(family, text, setting), path)).collect();
            if !is_distinctive(path) && words(text).any(|word| is_absent(word.trim_end_matches('s'))) {
                return None;
            }
            if !found.is_empty() {
                return only(found);
            }
            // The path is that Kind's, whichever Kind the text around speaks of.
            if words(text).any(|word| self.kinds.is_lookalike(word)) {
                return None;
            }
        }
        if !is_distinctive(path) {
            return None;
        }
        let paths = self.paths.get_or_init(|| {
            let mut paths = FxHashMap::default();
            paths.reserve(self.kinds.all().map(|family| self.tree.below(family.main()).len()).sum());
            for field in self.kinds.all().flat_map(|family| self.tree.below(family.main())) {
                paths.entry(&*self.tree.at(field).anchor).and_modify(|known| *known = None).or_insert(Some(field));
            }
            paths
        });
        let names_other = || words(paragraph).any(is_absent) || !self.kinds.named_in(paragraph, "").is_empty();
        paths.get(&*path.join(".")).copied()?.filter(|_| !names_other())
    }

    /// The end of a path, in a Kind that the paragraph names. No other Kind of its section may have such a field.
    fn inner_field(&self, path: &[&str], written: Written<'_>, setting: Setting<'_>) -> Option<usize> {
        let among = |text| {
            let named = self.kinds.named_in(text, setting.group);
            self.one_declaration(named.into_iter().flat_map(|family| self.ending_in(family, path)))
        };
        let found = among(written.paragraph()).filter(|found| among(written.section()) == Some(*found))?;
        let [name] = path else { return Some(found) };
        // "A `parentRef`" is an item of `parentRefs`, whatever other field has that name.
        let names = || self.tree.symbols.list.iter().map(|symbol| symbol.name.as_str());
        let lists = self.lists.get_or_init(|| names().filter_map(|name| name.strip_suffix('s')).collect());
        (!COMMON_FIELDS.contains(name) && !lists.contains(name)).then_some(found)
    }

    /// The fields of `family` whose path ends in `path`.
    fn ending_in<'f>(&'f self, family: &'f Family<'a>, path: &[&str]) -> impl Iterator<Item = usize> + use<'f, 'a> {
        let tail = path.join(".");
        let fields = family.fields_called(self.tree, path[path.len() - 1]).iter().copied();
        fields.filter(move |field| {
            let head = self.tree.at(*field).anchor.strip_suffix(&tail);
            head.is_some_and(|head| (head.is_empty() || head.ends_with('.')) && !head.contains("metadata."))
        })
    }

    /// The first of `fields`, if they are one declaration that a Kind repeats, such as that of its containers.
    fn one_declaration(&self, mut fields: impl Iterator<Item = usize>) -> Option<usize> {
        let first = fields.next()?;
        let is_same = |other: &Symbol| other.page == self.tree.at(first).page && other.span == self.tree.at(first).span;
        fields.all(|other| is_same(self.tree.at(other))).then_some(first)
    }
}

/// The names in a path such as `.spec.rules[0].name`.
fn segments(code: &str) -> Option<Vec<&str>> {
    let parts = code.trim_start_matches('.').split('.').filter(|part| *part != "*");
    let names = parts.map(|part| part.trim_start_matches("[]").split('[').next().filter(|name| !name.is_empty()));
    names.collect()
}

fn is_root(name: &str) -> bool {
    ROOTS.iter().any(|root| root.eq_ignore_ascii_case(name))
}

/// Whether a path is unlikely to be in a Kind that the site lacks.
fn is_distinctive(path: &[&str]) -> bool {
    let telling = || path.iter().filter(|name| !COMMON_FIELDS.contains(name));
    telling().count() > 1 || telling().any(|name| is_compound(name))
}

/// Whether the name is the end of a selector or a part of a file's path, as in `spec.StorageClass`.
fn is_part_of_longer_name(written: Written<'_>) -> bool {
    let head = written.before().rsplit(' ').next().unwrap_or_default();
    let is_selector =
        head.strip_suffix('.').is_some_and(|head| words(head).next_back().is_some_and(|last| !is_api_version(last)));
    !written.in_code && (is_selector || head.starts_with(['/', '$']) || head.ends_with("--"))
}

/// Whether the words beside a name say that it is no type: a field, a plugin, a feature, or the value of something.
fn is_something_else(written: Written<'_>) -> bool {
    const AFTER: [&str; 8] = ["field", "plugin", "plugins", "option", "method", "grpc", "rpc", "authorization"];
    const BEFORE: [&str; 9] =
        ["set to", "efaults to", "efault is", "value", "value of", "type:", "type=", "scope", "mode"];
    let mut after = written.after().strip_prefix(' ').into_iter().flat_map(words);
    // In "the Widget field `size`", the name is the field's owner.
    let is_named_so =
        after.next().is_some_and(|next| is_one_of(next, &AFTER)) && !after.next().is_some_and(is_compound);
    let before = written.before().trim_end_matches([' ', '"', '\'']);
    // Conformance features are named after Kinds.
    let label = before.split_once(':').map_or("", |(label, _)| label);
    let is_feature =
        label.eq_ignore_ascii_case("features") || label.contains("eature Name") || label.contains("eature name");
    is_named_so || is_feature || !is_compound(written.name) && BEFORE.iter().any(|cue| before.ends_with(cue))
}
