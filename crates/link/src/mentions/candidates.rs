//! The fields that a path could mean, and the ways to narrow them down.

use portolan_model::{Language, manifest::Manifest, yaml::Yaml};

use super::{kinds::Kinds, terms::Terms};
use crate::symbols::{HashIndex, Symbol, Symbols};

/// No more fields of one name are looked at. It keeps the work linear in the text.
const MOST_NAMESAKES: usize = 4_000;

/// A field, and the main version of its Kind.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) kind: usize,
    pub(super) field: usize,
}

/// The fields of each Kind, by name. Those of its main version come before those of the others.
pub(super) struct FieldIndex {
    list: Vec<Candidate>,
    by_name: HashIndex,
}

impl FieldIndex {
    pub(super) fn new(kinds: &Kinds, symbols: &Symbols) -> Self {
        let mut families: Vec<_> = kinds.all().collect();
        families.sort_unstable_by_key(|family| family.main());
        let mut list = Vec::new();
        for family in families {
            let versions = family.symbols().filter(|version| symbols.at(*version).id.language() == Language::Api);
            let fields = versions.flat_map(|version| symbols.below(version));
            list.extend(fields.map(|field| Candidate { kind: family.main(), field }));
        }
        let by_name = HashIndex::new(list.iter().map(|each| symbols.at(each.field).name.as_str()).enumerate());
        Self { list, by_name }
    }

    /// The fields whose path is `path` or, unless it `is_whole`, ends in it. Of each Kind, the first version with any counts.
    pub(super) fn at(&self, symbols: &Symbols, path: &[&str], is_whole: bool) -> Vec<Candidate> {
        let tail = path.join(".");
        let fits = |candidate: &Candidate| {
            let head = symbols.at(candidate.field).anchor.strip_suffix(&tail);
            head.is_some_and(|head| head.is_empty() || !is_whole && head.ends_with('.') && !head.contains("metadata."))
        };
        let namesakes = self.by_name.candidates(path[path.len() - 1]).take(MOST_NAMESAKES);
        let mut found: Vec<_> = namesakes.map(|index| self.list[index]).filter(fits).collect();
        found.dedup_by(|next, kept| {
            next.kind == kept.kind && symbols.at(next.field).page != symbols.at(kept.field).page
        });
        found
    }
}

/// The candidates that the evidence so far leaves.
pub(super) struct Choice<'a> {
    pub(super) symbols: &'a Symbols,
    pub(super) left: Vec<Candidate>,
}

impl<'a> Choice<'a> {
    /// Keeps those of which `test` holds, unless it holds of none. Gives whether it held of any.
    pub(super) fn prefer(&mut self, test: impl Fn(Candidate) -> bool) -> bool {
        let preferred: Vec<_> = self.left.iter().copied().filter(|candidate| test(*candidate)).collect();
        let is_evidence = !preferred.is_empty();
        if is_evidence {
            self.left = preferred;
        }
        is_evidence
    }

    pub(super) fn kind_name(&self, candidate: Candidate) -> &'a str {
        &self.symbols.at(candidate.kind).name
    }

    /// The names of the Kinds that are left.
    fn kind_names(&self) -> Vec<&'a str> {
        let mut names: Vec<_> = self.left.iter().map(|candidate| self.kind_name(*candidate)).collect();
        names.dedup();
        names
    }

    /// Prefers the Kinds that a title or a heading spells. "Cluster issuers" spells `ClusterIssuer`, and not `Issuer`.
    pub(super) fn prefer_kinds_in(&mut self, title: &str) -> bool {
        let (symbols, terms) = (self.symbols, Terms::of([title]));
        let spelled: Vec<_> = self.kind_names().into_iter().filter(|name| terms.has(name)).collect();
        let is_whole = |name: &str| !spelled.iter().any(|other| other.len() > name.len() && other.contains(name));
        self.prefer(|candidate| {
            let name = symbols.at(candidate.kind).name.as_str();
            spelled.contains(&name) && is_whole(name)
        })
    }

    /// Prefers the Kind that `page` speaks of at least twice as often as of any other that is left.
    pub(super) fn prefer_main_kind_of(&mut self, page: &Terms) -> bool {
        let mut counts: Vec<_> = self.kind_names().into_iter().map(|name| (page.count(name), name)).collect();
        counts.sort_unstable();
        let (Some((most, name)), symbols) = (counts.pop(), self.symbols) else { return false };
        most > 0
            && counts.last().is_none_or(|(next, _)| most >= 2 * next)
            && self.prefer(|candidate| symbols.at(candidate.kind).name == name)
    }

    /// Prefers the fields with most of their holders in `terms`, as `mon.count` is under "Mon settings".
    pub(super) fn prefer_holders_in(&mut self, terms: &Terms, written: usize) -> bool {
        let symbols = self.symbols;
        let score =
            |candidate: Candidate| holders(symbols.at(candidate.field), written).filter(|it| terms.has(it)).count();
        let best = self.left.iter().map(|candidate| score(*candidate)).max().unwrap_or(0);
        best > 0 && self.prefer(|candidate| score(candidate) == best)
    }

    /// Prefers the fields that one of `examples` sets. A fragment may start at any holder of the field.
    pub(super) fn prefer_set_in(&mut self, examples: &[&Manifest]) -> bool {
        let symbols = self.symbols;
        let is_set = |candidate: Candidate| {
            let path: Vec<_> = symbols.at(candidate.field).anchor.split('.').collect();
            examples.iter().any(|example| match example.tree.text_of("kind") {
                Some(kind) => kind == symbols.at(candidate.kind).name && sets(&example.tree, &path),
                None => (0..path.len() - 1).any(|start| sets(&example.tree, &path[start..])),
            })
        };
        !examples.is_empty() && self.prefer(is_set)
    }

    /// Prefers the fields at the top of a `spec`: "the `replicas` of a Widget" are those, whatever its parts have.
    pub(super) fn prefer_outermost(&mut self) {
        let symbols = self.symbols;
        self.prefer(|candidate| symbols.at(candidate.field).depth <= 2);
    }

    /// Whether all that are left are one declaration, which Kinds or their parts repeat.
    pub(super) fn is_one_declaration(&self) -> bool {
        let symbols = self.symbols;
        self.all_match_first(|first, other| {
            let (one, another) = (symbols.at(first), symbols.at(other));
            let is_described_alike = one.doc.is_some() && one.doc == another.doc;
            one.span == another.span
                || is_described_alike
                || symbols.twins.of(first).iter().any(|twin| symbols.twins.of(other).contains(twin))
        })
    }

    /// Whether all that are left are one setting that is declared several times: at one path, or with the same fields.
    pub(super) fn is_one_setting(&self) -> bool {
        let symbols = self.symbols;
        let names = |field: usize| symbols.children(field).map(|child| &symbols.at(child).name);
        self.all_match_first(|first, other| {
            symbols.at(first).anchor == symbols.at(other).anchor
                || names(first).next().is_some() && names(first).eq(names(other))
        })
    }

    fn all_match_first(&self, test: impl Fn(usize, usize) -> bool) -> bool {
        self.left.first().is_some_and(|first| self.left.iter().all(|other| test(first.field, other.field)))
    }
}

/// The names of the fields above `field`, innermost first, apart from `spec` and the last `written` of its path.
pub(super) fn holders(field: &Symbol, written: usize) -> impl Iterator<Item = &str> {
    field.anchor.rsplit('.').skip(written).filter(|name| *name != "spec")
}

/// Whether `node` has a value at `path`, in any item of the lists on the way.
pub(super) fn sets(node: &Yaml, path: &[&str]) -> bool {
    let Some((first, rest)) = path.split_first() else { return true };
    node.get(first).is_some_and(|inner| sets(inner, rest)) || node.items().iter().any(|item| sets(item, path))
}

/// Whether `node` has a value at `path` from any depth on.
pub(super) fn sets_anywhere(node: &Yaml, path: &[&str]) -> bool {
    let mut inner = node.entries().iter().map(|(_, value)| value).chain(node.items());
    sets(node, path) || inner.any(|inner| sets_anywhere(inner, path))
}

/// Whether a line of the YAML `text` has the key `name`.
pub(super) fn has_key(text: &str, name: &str) -> bool {
    text.match_indices(name)
        .any(|(at, _)| text[at + name.len()..].starts_with(':') && (at == 0 || text[..at].ends_with([' ', '\n'])))
}
