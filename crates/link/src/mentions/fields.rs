//! Finds the field that a path means when it starts with no Kind, such as `spec.replicas` or `hostUsers`.
//!
//! The fields that have the path are the `candidates`. The text narrows them down, from the nearest evidence to the
//! farthest, and what is left is linked if it is one thing and nothing speaks against it.

use std::cell::OnceCell;

use super::{
    candidates::{Candidate, Choice, has_key, holders, sets, sets_anywhere},
    cues::{
        has_indefinite_article, is_about_settings, is_called_flag, is_no_field, owners_in_sentence, speaks_of_status,
    },
    kinds::Family,
    names::Names,
    passage::{Written, is_compound, word_count, words},
    setting::Setting,
    terms::Terms,
};
use crate::{kubernetes::TABLE, symbols::Symbol};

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

/// A name of so many letters at most may well be used for several things.
const SHORT_NAME: usize = 12;

/// What ties a path to its Kind, from the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// Nothing but the path itself.
    Name,
    /// The page speaks of the Kind more than of the others that have the path.
    Page,
    /// A heading, the title or the section names the Kind.
    Section,
    /// The paragraph does.
    Paragraph,
    /// An example of the section sets the field.
    Example,
}

/// A path where it is written.
struct Reading<'r> {
    names: &'r Names,
    path: &'r [&'r str],
    /// Whether the path starts at the top of a Kind.
    is_whole: bool,
    written: Written<'r>,
    setting: Setting<'r>,
    /// The Kinds that its paragraph names, in order.
    named: Vec<&'r Family>,
    near: OnceCell<Terms>,
}

impl Names {
    /// The field at `path` of the Kind that the text around it speaks of.
    pub(super) fn field(&self, path: &[&str], written: Written<'_>, setting: Setting<'_>) -> Option<usize> {
        let is_plain_word = path.len() == 1 && !is_compound(path[0]);
        if path[0].eq_ignore_ascii_case("metadata") || is_plain_word {
            return None;
        }
        let is_whole = is_root(path[0]);
        let mut choice = Choice { symbols: &self.symbols, left: self.fields().at(&self.symbols, path, is_whole) };
        if choice.left.is_empty() && !is_whole || is_no_field(written, path) {
            return None;
        }
        let named = self.kinds.named_in(written.paragraph(), setting.group);
        let reading = Reading { names: self, path, is_whole, written, setting, named, near: OnceCell::new() };
        reading.add_other_versions(&mut choice);
        reading.decide(choice)
    }

    /// The field at `path` of `kind`. Its Go type may have one that the schema does not.
    pub(super) fn field_of(&self, kind: usize, path: &[&str]) -> Option<usize> {
        [kind].into_iter().chain(self.symbols.twins_of(kind)).find_map(|start| self.symbols.follow(start, path))
    }
}

impl Reading<'_> {
    /// A Kind that the text names may have the path in another version, in Go alone, or in Go's spelling.
    fn add_other_versions(&self, choice: &mut Choice<'_>) {
        if !self.is_whole {
            return;
        }
        let (names, paragraph) = (self.names, self.written.paragraph());
        let section = if choice.left.is_empty() { self.written.section() } else { "" };
        let around = [section, self.setting.subject].map(|text| names.kinds.named_in(text, self.setting.group));
        for family in self.named.iter().chain(around.iter().flatten()) {
            let kind = family.main();
            if let Some(field) = names.field_of(self.setting.version(family, paragraph, &names.symbols), self.path) {
                choice.left.retain(|candidate| candidate.kind != kind);
                choice.left.push(Candidate { kind, field });
            }
        }
    }

    fn decide(&self, mut choice: Choice<'_>) -> Option<usize> {
        if choice.left.is_empty() || self.sentence_names_other_owner() {
            return None;
        }
        let evidence = self.narrow(&mut choice)?;
        if evidence >= Evidence::Section {
            choice.prefer_outermost();
        }
        let rank = |candidate: &Candidate| {
            let place = self.named.iter().position(|family| family.main() == candidate.kind);
            (choice.symbols.at(candidate.field).depth, place, candidate.field)
        };
        let best = choice.left.iter().copied().min_by_key(rank)?;
        // Two Kinds mean the same by `spec.warmUpSeconds`, but need not by `spec.size`.
        let may_repeat = || is_distinctive(self.path) && (evidence == Evidence::Paragraph || self.is_peculiar(best));
        let is_one = choice.is_one_declaration() || may_repeat() && choice.is_one_setting();
        (is_one && self.is_likely(best, evidence)).then_some(best.field)
    }

    /// Whether its sentence gives the path to a Kind that the site lacks. The last one before a common path owns it.
    fn sentence_names_other_owner(&self) -> bool {
        let is_kind = |word: &&str| self.is_everyday_kind(word) || !self.names.kinds.called(word).is_empty();
        let last_kind = || words(self.written.sentence_before()).rfind(is_kind);
        owners_in_sentence(self.written).any(|word| self.is_other_kind(word))
            || self.is_common() && last_kind().is_some_and(|kind| self.is_everyday_kind(kind))
    }

    /// Narrows `choice` by all that the text says, and gives the best evidence. `None` if that is against all of them.
    fn narrow(&self, choice: &mut Choice<'_>) -> Option<Evidence> {
        let (written, symbols) = (self.written, choice.symbols);
        let is_in_paragraph = choice.prefer(|candidate| self.named.iter().any(|kind| kind.main() == candidate.kind));
        if !is_in_paragraph && self.paragraph_speaks_against() {
            return None;
        }
        let examples = written.examples();
        let mut evidence = if choice.prefer_set_in(&examples) {
            Evidence::Example
        } else if is_in_paragraph {
            Evidence::Paragraph
        } else {
            let mut of_others = examples.iter().filter(|example| {
                example.tree.text_of("kind").is_some_and(|kind| self.names.kinds.called(kind).is_empty())
            });
            let has_path = if self.is_whole { sets } else { sets_anywhere };
            if of_others.any(|example| has_path(&example.tree, self.path)) {
                return None;
            }
            Evidence::Name
        };
        if self.prefer_kinds_around(choice) {
            evidence = evidence.max(Evidence::Section);
        }
        if choice.left.len() > 1 && !self.is_whole {
            let is_about_status = self.titles().into_iter().any(speaks_of_status);
            choice.prefer(|candidate| is_about_status || !is_in_status(symbols.at(candidate.field)));
            choice.prefer_holders_in(self.near(), self.path.len());
            for text in [written.paragraph(), written.section()] {
                if choice.left.len() > 1 {
                    choice.prefer_holders_in(&Terms::of([text]), self.path.len());
                }
            }
            choice.prefer(|candidate| !symbols.at(candidate.field).is_stock);
        }
        let needs_page = evidence == Evidence::Name || choice.left.len() > 1 && evidence != Evidence::Paragraph;
        if needs_page && !self.is_common() && !self.setting.is_comment() && choice.prefer_main_kind_of(written.page()) {
            evidence = evidence.max(Evidence::Page);
        }
        Some(evidence)
    }

    /// Prefers the Kinds of the headings, of the title and of the section. Gives whether any of those names one.
    fn prefer_kinds_around(&self, choice: &mut Choice<'_>) -> bool {
        let mut is_named = false;
        for title in self.titles() {
            is_named |= choice.prefer_kinds_in(title);
        }
        // A guide moves from Kind to Kind, and any of them has `status.conditions`. A note keeps to one.
        if !self.is_common() || self.setting.subject.is_empty() {
            let named = self.names.kinds.named_in(self.written.section(), self.setting.group);
            is_named |= choice.prefer(|candidate| named.iter().any(|kind| kind.main() == candidate.kind));
        }
        is_named
    }

    /// Whether the paragraph, which names no Kind that has the path, speaks of one that may.
    fn paragraph_speaks_against(&self) -> bool {
        if !self.is_whole {
            // A comment names its neighbours, and the fields of other projects' types.
            return self.setting.is_comment();
        }
        let is_vague = !is_distinctive(self.path);
        words(self.written.paragraph())
            .any(|word| self.names.kinds.is_lookalike(word) || is_vague && self.is_everyday_kind(word))
    }

    /// Whether `evidence` is enough for `best`.
    fn is_likely(&self, best: Candidate, evidence: Evidence) -> bool {
        let (written, field) = (self.written, self.names.symbols.at(best.field));
        // "A `parentRef`" is an item of `parentRefs`, whatever other field has that name.
        if matches!(self.path, [name] if has_indefinite_article(written) && self.names.has_plural_of(name)) {
            return false;
        }
        if is_called_flag(written) && field.type_name.as_str() != "boolean" {
            return false;
        }
        if evidence == Evidence::Example {
            return true;
        }
        if !self.is_whole {
            return !self.is_likely_another_thing(field, evidence) && self.is_placed(best, evidence);
        }
        let (is_distinctive, is_peculiar) = (is_distinctive(self.path), self.is_peculiar(best));
        let names_other = !self.named.is_empty() || words(written.paragraph()).any(|it| self.is_everyday_kind(it));
        evidence >= Evidence::Section
            || is_distinctive && is_peculiar && !self.setting.is_comment()
            || !names_other && (evidence == Evidence::Page || is_distinctive || is_peculiar)
    }

    /// Whether a name without its whole path is rather a chart's value, a key of some file, or a field that is gone.
    fn is_likely_another_thing(&self, field: &Symbol, evidence: Evidence) -> bool {
        let written = self.written;
        let around = || self.titles().into_iter().chain([written.sentence_before()]);
        // A status often repeats what a spec has, or once had.
        if is_in_status(field) && field.depth > 2 && !around().chain([written.section()]).any(speaks_of_status) {
            return true;
        }
        let holder = field.anchor.rsplit('.').nth(self.path.len()).unwrap_or_default();
        let has_it_elsewhere = |yaml: &str| has_key(yaml, self.path[0]) && !has_key(yaml, holder);
        evidence < Evidence::Section && (around().any(is_about_settings) || written.other_yaml().any(has_it_elsewhere))
    }

    /// Whether the text says enough of where a name without its whole path is. The more usual the name, the more it takes.
    fn is_placed(&self, best: Candidate, evidence: Evidence) -> bool {
        let field = self.names.symbols.at(best.field);
        let holder = holders(field, self.path.len()).next();
        let is_holder_near = || holder.is_some_and(|holder| self.near().has(holder));
        if field.is_stock || self.is_common() {
            return evidence == Evidence::Paragraph && is_holder_near();
        }
        if evidence < Evidence::Section && !self.is_peculiar(best) {
            return is_holder_near();
        }
        // A short name far down in a Kind may be anything, unless the page speaks of what holds it.
        let is_short = self.path.iter().map(|name| word_count(name)).sum::<usize>() < 3
            && self.path.iter().map(|name| name.len()).sum::<usize>() <= SHORT_NAME;
        !is_short || holder.is_none_or(|holder| self.written.page().has(holder))
    }

    /// Whether the path has a name that Kubernetes does not use. In Kubernetes' own Kinds, whether it has a long one.
    fn is_peculiar(&self, candidate: Candidate) -> bool {
        if self.names.is_built_in(candidate.kind) {
            self.path.iter().any(|name| word_count(name) >= 3)
        } else {
            self.path.iter().any(|name| !TABLE.has_field(name))
        }
    }

    fn is_common(&self) -> bool {
        self.path.iter().all(|name| COMMON_FIELDS.contains(name))
    }

    /// What its paragraph, its headings and its title speak of.
    fn near(&self) -> &Terms {
        self.near.get_or_init(|| Terms::of(self.titles().into_iter().chain([self.written.paragraph()])))
    }

    /// The headings above it, nearest first, and then the title.
    fn titles(&self) -> Vec<&str> {
        self.written.headings().chain([self.setting.subject]).filter(|title| !title.is_empty()).collect()
    }

    fn is_everyday_kind(&self, word: &str) -> bool {
        EVERYDAY_KINDS.contains(&word.trim_end_matches('s')) && self.names.kinds.called(word).is_empty()
    }

    /// Whether `word` is the name of a Kind that the site lacks. Many add-ons have a class of their own.
    fn is_other_kind(&self, word: &str) -> bool {
        !self.names.has_kind_or_type(word)
            && (TABLE.has_kind(word)
                || is_compound(word) && word.ends_with("Class")
                || self.names.kinds.is_lookalike(word))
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

fn is_in_status(field: &Symbol) -> bool {
    field.anchor.starts_with("status.")
}

/// Whether a path is unlikely to be in a Kind that the site lacks.
fn is_distinctive(path: &[&str]) -> bool {
    let telling = || path.iter().filter(|name| !COMMON_FIELDS.contains(name));
    telling().count() > 1 || telling().any(|name| is_compound(name))
}
