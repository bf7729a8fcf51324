//! Finds the field that a path means when it starts with no Kind, such as `spec.replicas` or `hostUsers`.

use super::{
    kinds::Family,
    names::Names,
    passage::{Written, is_compound, words},
    setting::Setting,
};
use crate::symbols::{Symbol, only};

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

impl Names {
    /// The field at `path` of the Kind that the text around it speaks of.
    pub(super) fn field(&self, path: &[&str], written: Written<'_>, setting: Setting<'_>) -> Option<usize> {
        let is_plain_word = path.len() == 1 && !is_compound(path[0]);
        if path[0].eq_ignore_ascii_case("metadata") || is_plain_word {
            None
        } else if is_root(path[0]) {
            self.whole_path(path, written, setting)
        } else {
            self.end_of_path(path, written, setting)
        }
    }

    /// The field at `path` of `kind`. Its Go type may have one that the schema does not.
    pub(super) fn field_of(&self, kind: usize, path: &[&str]) -> Option<usize> {
        [kind].into_iter().chain(self.symbols.twins_of(kind)).find_map(|start| self.symbols.follow(start, path))
    }

    /// The nearest text that names a Kind with such a field decides, if it names just one.
    fn whole_path(&self, path: &[&str], written: Written<'_>, setting: Setting<'_>) -> Option<usize> {
        let paragraph = written.paragraph();
        // A guide moves from Kind to Kind, and any of them has `status.conditions`. A note keeps to one.
        let is_common = !setting.subject.is_empty() && path.iter().all(|name| COMMON_FIELDS.contains(name));
        for text in [paragraph, if is_common { "" } else { written.section() }, setting.subject] {
            if !is_distinctive(path) && words(text).any(|word| self.lacks_everyday_kind(word.trim_end_matches('s'))) {
                return None;
            }
            let named = self.kinds.named_in(text, setting.group);
            let versions = named.iter().map(|family| setting.version(family, text, &self.symbols));
            let found: Vec<_> = versions.filter_map(|kind| self.field_of(kind, path)).collect();
            if !found.is_empty() {
                return only(found);
            }
            // The path is that Kind's, whichever Kind the text around speaks of.
            if words(text).any(|word| self.kinds.is_lookalike(word)) {
                return None;
            }
        }
        let names_other_kind = || {
            words(paragraph).any(|word| self.lacks_everyday_kind(word))
                || !self.kinds.named_in(paragraph, "").is_empty()
        };
        is_distinctive(path).then(|| self.only_field_at(&path.join("."))).flatten().filter(|_| !names_other_kind())
    }

    fn lacks_everyday_kind(&self, word: &str) -> bool {
        EVERYDAY_KINDS.contains(&word) && self.kinds.called(word).is_empty()
    }

    /// The paragraph must name the Kind, and no other Kind of its section may have such a field.
    fn end_of_path(&self, path: &[&str], written: Written<'_>, setting: Setting<'_>) -> Option<usize> {
        let among_kinds_of = |text| {
            let named = self.kinds.named_in(text, setting.group);
            self.one_declaration(named.into_iter().flat_map(|family| self.ending_in(family, path)))
        };
        let found = among_kinds_of(written.paragraph()).filter(|it| among_kinds_of(written.section()) == Some(*it))?;
        let [name] = path else { return Some(found) };
        // "A `parentRef`" is an item of `parentRefs`, whatever other field has that name.
        (!COMMON_FIELDS.contains(name) && !self.has_plural_of(name)).then_some(found)
    }

    /// The fields of `family` whose path ends in `path`.
    fn ending_in<'a>(&'a self, family: &'a Family, path: &[&'a str]) -> impl Iterator<Item = usize> + use<'a> {
        let tail = path.join(".");
        family.fields_called(&self.symbols, path[path.len() - 1]).filter(move |field| {
            let head = self.symbols.at(*field).anchor.strip_suffix(&tail);
            head.is_some_and(|head| (head.is_empty() || head.ends_with('.')) && !head.contains("metadata."))
        })
    }

    /// The first of `fields`, if they are one declaration that a Kind repeats, such as that of its containers.
    fn one_declaration(&self, mut fields: impl Iterator<Item = usize>) -> Option<usize> {
        let first = fields.next()?;
        let declared_at = |symbol: &Symbol| (symbol.page, symbol.span.clone());
        let place = declared_at(self.symbols.at(first));
        fields.all(|other| declared_at(self.symbols.at(other)) == place).then_some(first)
    }
}

/// The names in a path such as `.spec.rules[0].name`.
pub(super) fn segments(code: &str) -> Option<Vec<&str>> {
    let parts = code.trim_start_matches('.').split('.').filter(|part| *part != "*");
    let names = parts.map(|part| part.trim_start_matches("[]").split('[').next().filter(|name| !name.is_empty()));
    names.collect()
}

pub(super) fn is_root(name: &str) -> bool {
    ROOTS.iter().any(|root| root.eq_ignore_ascii_case(name))
}

/// Whether a path is unlikely to be in a Kind that the site lacks.
fn is_distinctive(path: &[&str]) -> bool {
    let telling = || path.iter().filter(|name| !COMMON_FIELDS.contains(name));
    telling().count() > 1 || telling().any(|name| is_compound(name))
}
