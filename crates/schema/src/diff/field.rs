//! Compares two definitions of one field. A change breaks if it refuses or reinterprets a value that was fine.

use std::{cmp::Ordering, hash::Hash, sync::Arc};

use portolan_model::{
    field::{Constraints, Count, Rule},
    schema::JsonType,
};
use rustc_hash::FxHashSet;
use serde_json::{Number, Value as Json};

use super::{
    Action, Difference,
    Impact::{self, Breaking, Clients, Safe},
};
use crate::{check::formats, logic, rows::Row, value::Value};

/// For a setting that is added, removed or changed: the impact of one that restricts.
const RESTRICTS: [Impact; 3] = [Breaking, Safe, Breaking];

/// What differs between two definitions of one field.
pub fn differences(old: &Row<'_>, new: &Row<'_>) -> Vec<Difference> {
    let mut found = Found::default();
    if old.required != new.required {
        let (summary, impact) = if new.required {
            ("now required", breaking_if(!has_default(new)))
        } else {
            ("no longer required", Clients)
        };
        found.add(impact, summary, None, None);
    }
    let (from, to) = (shape(old.value), shape(new.value));
    // A map of anything keeps its keys, but drops those of the objects in it.
    let drops_unknown = || to.ends_with("map[string]any") && old.value.levels().any(Value::keeps_unknown_fields);
    let is_retyped = from != to && (!widens(&from, &to) || drops_unknown());
    if from != to {
        let (summary, impact) = if is_retyped { ("type changed", Breaking) } else { ("type widened", Clients) };
        found.add(impact, summary, Some(from), Some(to));
    }
    if !is_retyped {
        for (old, new) in old.value.levels().zip(new.value.levels()) {
            found.level(old, new);
            found.prefix = if new.is_list() { "items: " } else { "values: " };
        }
    }
    let [old_doc, new_doc] = [old, new].map(|row| row.value.doc());
    let [was, is] = [old_doc, new_doc].map(|doc| doc.map_or("", |doc| &doc.source));
    if was != is && !was.split_whitespace().eq(is.split_whitespace()) {
        let is_deprecation = !was.is_empty()
            && old_doc.zip(new_doc).is_some_and(|(old, new)| new.says_deprecated() && !old.says_deprecated());
        let (action, summary) =
            if is_deprecation { (Action::Changed, "deprecated") } else { (Action::Reworded, "description changed") };
        found.list.push(Difference::new(action, false, summary));
    }
    found.list
}

fn breaking_if(breaks: bool) -> Impact {
    if breaks { Breaking } else { Safe }
}

pub(super) fn has_default(row: &Row<'_>) -> bool {
    row.value.constraints().is_some_and(|constraints| constraints.default.is_some())
}

/// The type, whatever its definitions are called.
pub(super) fn shape(value: Value<'_>) -> String {
    let mut text = String::new();
    value.write_type(&mut text, None);
    text
}

/// Whether every value of the type `from` is one of the type `to`.
fn widens(from: &str, to: &str) -> bool {
    let inside = ["[]", "map[string]"].iter().find_map(|mark| from.strip_prefix(mark).zip(to.strip_prefix(mark)));
    let fits = |from: &str, to: &str| {
        from == to
            || matches!(
                (from, to),
                (_, "any")
                    | ("integer", "number")
                    | ("integer" | "string", "int-or-string")
                    | ("object", "map[string]any")
            )
    };
    inside.map_or_else(
        || from.split(" | ").all(|from| to.split(" | ").any(|to| fits(from, to))),
        |(from, to)| widens(from, to),
    )
}

/// The members that only `old` has, and those that only `new` has.
pub(super) fn gone_and_new<'a, T, K: Eq + Hash>(
    old: &'a [T],
    new: &'a [T],
    key: impl Fn(&T) -> K,
) -> (Vec<&'a T>, Vec<&'a T>) {
    let only_in = |these: &'a [T], others: &[T]| {
        let others: FxHashSet<K> = others.iter().map(&key).collect();
        these.iter().filter(|member| !others.contains(&key(member))).collect()
    };
    (only_in(old, new), only_in(new, old))
}

#[derive(Default)]
struct Found {
    list: Vec<Difference>,
    /// Says that the differences are those of a list's items or a map's values.
    prefix: &'static str,
}

impl Found {
    fn add(&mut self, impact: Impact, summary: &str, from: Option<String>, to: Option<String>) {
        self.list.push(Difference::changed(impact, &[self.prefix, summary].concat(), from, to));
    }

    /// Notes that `noun` was added, removed or changed, if it was. `impacts` has that of each of the three.
    fn setting(&mut self, noun: &str, from: Option<impl ToString>, to: Option<impl ToString>, impacts: [Impact; 3]) {
        let (from, to) = (from.map(|from| from.to_string()), to.map(|to| to.to_string()));
        let (verb, impact) = match (&from, &to) {
            _ if from == to => return,
            (None, _) => ("added", impacts[0]),
            (_, None) => ("removed", impacts[1]),
            _ => ("changed", impacts[2]),
        };
        self.add(impact, &format!("{noun} {verb}"), from, to);
    }

    fn level(&mut self, old: Value<'_>, new: Value<'_>) {
        let (before, after) = (old.constraints(), new.constraints());
        if before != after {
            let [before, after] = [before, after].map(Option::<Arc<Constraints>>::unwrap_or_default);
            self.values(&before, &after);
            self.format(before.format.as_deref(), after.format.as_deref(), new);
            self.bounds(&before, &after);
            self.semantics(&before, &after);
            self.rules(&before.rules, &after.rules);
        }
        if old.target.closed != new.target.closed {
            let summary = if new.target.closed { "refuses unknown fields" } else { "no longer refuses unknown fields" };
            self.add(breaking_if(new.target.closed), summary, None, None);
        }
        if !old.own.deprecated && new.own.deprecated {
            self.add(Safe, "deprecated", None, None);
        }
        self.conditions(&logic::conditions(old), &logic::conditions(new));
        self.undeclared(old, new);
    }

    /// Compares the keys that are required though no field declares them.
    fn undeclared(&mut self, old: Value<'_>, new: Value<'_>) {
        let is_required = |object: Value<'_>, name: &String| {
            object.target.composition.as_ref().is_some_and(|composition| composition.required.contains(name))
                || object.fields().iter().any(|field| field.required && field.property.name == *name)
        };
        for name in new.target.composition.iter().flat_map(|of| &of.required).filter(|name| !is_required(old, name)) {
            self.add(Breaking, "required key added", None, Some(name.clone()));
        }
        for name in old.target.composition.iter().flat_map(|of| &of.required).filter(|name| !is_required(new, name)) {
            self.add(Clients, "key no longer required", Some(name.clone()), None);
        }
    }

    fn values(&mut self, old: &Constraints, new: &Constraints) {
        if !both(&old.default, &new.default, same_json) {
            self.setting("default", old.default.as_ref(), new.default.as_ref(), [Breaking; 3]);
        }
        let list = |values: Vec<&Json>| {
            (!values.is_empty()).then(|| values.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
        };
        let (gone, came) = gone_and_new(&old.allowed, &new.allowed, Json::to_string);
        if old.allowed.is_empty() || new.allowed.is_empty() {
            self.setting("list of allowed values", list(gone), list(came), [Breaking, Clients, Breaking]);
        } else {
            self.setting("allowed values", list(gone), None::<&str>, [Breaking; 3]);
            self.setting("allowed values", None::<&str>, list(came), [Clients; 3]);
        }
        self.setting("pattern", old.pattern.as_ref(), new.pattern.as_ref(), RESTRICTS);
    }

    /// In a CRD the API server checks only some formats of strings. A client's types may follow those of numbers.
    fn format(&mut self, from: Option<&str>, to: Option<&str>, value: Value<'_>) {
        let is_number = matches!(value.json_type(), Some(JsonType::Integer | JsonType::Number));
        let is_checked = match (from, to) {
            (Some("int32") | None, Some("int64")) | (Some("float") | None, Some("double")) => false,
            _ => !value.is_in_crd() || !is_number && to.and_then(formats::test_of).is_some(),
        };
        let otherwise = if is_number { Clients } else { Safe };
        let impact = if is_checked { Breaking } else { otherwise };
        self.setting("format", from, to, [impact, otherwise, impact]);
    }

    fn bounds(&mut self, old: &Constraints, new: &Constraints) {
        let float = |number: &Option<Number>| number.as_ref().and_then(Number::as_f64);
        // Each bound as a pair that grows as the bound tightens.
        let least = |of: &Constraints| float(&of.minimum).map(|bound| (bound, of.exclusive_minimum));
        let most = |of: &Constraints| float(&of.maximum).map(|bound| (-bound, of.exclusive_maximum));
        let moves = [least(new).partial_cmp(&least(old)), most(new).partial_cmp(&most(old))];
        self.range("range", moves, old.range(), new.range());
        let counts = [
            ("length", old.length, new.length),
            ("item count", old.items, new.items),
            ("entry count", old.properties, new.properties),
        ];
        for (noun, old, new) in counts {
            let (least, most) = (|of: Count| of.min.unwrap_or(0), |of: Count| of.max.unwrap_or(u64::MAX));
            self.range(
                noun,
                [least(new).partial_cmp(&least(old)), most(old).partial_cmp(&most(new))],
                old.range(),
                new.range(),
            );
        }
        let divides = float(&old.multiple_of).zip(float(&new.multiple_of)).is_some_and(|(old, new)| old % new == 0.0);
        self.setting(
            "step",
            old.multiple_of.as_ref(),
            new.multiple_of.as_ref(),
            [Breaking, Safe, breaking_if(!divides)],
        );
    }

    /// `moves` says for each end whether it is now tighter, which is `Greater`.
    fn range(&mut self, noun: &str, moves: [Option<Ordering>; 2], from: Option<String>, to: Option<String>) {
        let is_narrower = moves.contains(&Some(Ordering::Greater));
        if is_narrower || moves.contains(&Some(Ordering::Less)) {
            let [from, to] = [from, to].map(|range| range.or_else(|| Some("any".to_owned())));
            self.add(
                breaking_if(is_narrower),
                &format!("{noun} {}", if is_narrower { "narrowed" } else { "widened" }),
                from,
                to,
            );
        }
    }

    fn semantics(&mut self, old: &Constraints, new: &Constraints) {
        // The `apiVersion` and `kind` of what is no longer a whole object are unknown fields.
        let unembedded = ("no longer a whole object", breaking_if(!new.preserve_unknown_fields));
        let flags = [
            (old.nullable, new.nullable, ("now nullable", Clients), ("no longer nullable", Breaking)),
            (
                old.preserve_unknown_fields,
                new.preserve_unknown_fields,
                ("now keeps unknown fields", Safe),
                ("no longer keeps unknown fields", Breaking),
            ),
            (
                old.unique_items,
                new.unique_items,
                ("items must now be unique", Breaking),
                ("items need no longer be unique", Safe),
            ),
            (old.embedded_resource, new.embedded_resource, ("now a whole object", Breaking), unembedded),
        ];
        for (_, is_set, set, cleared) in flags.into_iter().filter(|(was_set, is_set, ..)| was_set != is_set) {
            let (summary, impact) = if is_set { set } else { cleared };
            self.add(impact, summary, None, None);
        }
        let merging = |of: &Constraints| {
            let or = |given: &Option<String>, usual: &str| Some(given.as_deref().unwrap_or(usual).to_owned());
            let keys = (!of.list_map_keys.is_empty()).then(|| of.list_map_keys.join(", "));
            let (list_type, map_type) = (or(&of.list_type, "atomic"), or(&of.map_type, "granular"));
            [list_type, keys, map_type, of.patch_strategy.clone(), of.patch_merge_key.clone()]
        };
        let nouns = ["list type", "list keys", "map type", "patch strategy", "patch key"];
        for ((noun, from), to) in nouns.into_iter().zip(merging(old)).zip(merging(new)) {
            self.setting(noun, from, to, [Breaking; 3]);
        }
    }

    fn rules(&mut self, old: &[Rule], new: &[Rule]) {
        let (gone, came) = gone_and_new(old, new, |rule| (without_layout(&rule.rule), rule.optional_old_self));
        let words = |rule: &Rule| {
            let text = rule.message.as_ref().filter(|message| !message.is_empty()).unwrap_or(&rule.rule);
            Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
        };
        let (gone_words, new_words): (FxHashSet<_>, FxHashSet<_>) =
            (gone.iter().map(|rule| words(rule)).collect(), came.iter().map(|rule| words(rule)).collect());
        for rule in came {
            match words(rule) {
                _ if rule.is_immutability() => self.add(Breaking, "now immutable", None, None),
                words if gone_words.contains(&words) => self.add(Breaking, "rule rewritten", None, words),
                words => self.add(Breaking, "rule added", None, words),
            }
        }
        for rule in gone.into_iter().filter(|rule| !new_words.contains(&words(rule))) {
            self.add(Safe, "rule removed", words(rule), None);
        }
    }

    fn conditions(&mut self, old: &[(&str, Vec<String>)], new: &[(&str, Vec<String>)]) {
        let labels = old.iter().chain(new.iter().filter(|(label, _)| old.iter().all(|(known, _)| known != label)));
        for (label, _) in labels {
            let [from, to] =
                [old, new].map(|side| side.iter().find(|(own, _)| own == label).map_or(&[][..], |(_, texts)| texts));
            let (gone, came) = gone_and_new(from, to, String::clone);
            let is_looser = *label == logic::ALL_OF && came.is_empty() || *label == logic::ANY_OF && gone.is_empty();
            let words = |texts: &[String]| {
                (!texts.is_empty()).then(|| format!("{}: {}", label.to_lowercase(), texts.join("; ")))
            };
            // A value that fits a repeated branch fits more than one.
            if !gone.is_empty() || !came.is_empty() || from.len() != to.len() && !is_looser {
                self.setting("condition", words(from), words(to), [Breaking, Safe, breaking_if(!is_looser)]);
            }
        }
    }
}

fn both<T>(old: &Option<T>, new: &Option<T>, test: impl Fn(&T, &T) -> bool) -> bool {
    old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| test(old, new))
}

/// The order of an object's keys does not matter, nor whether a number has a decimal point.
fn same_json(old: &Json, new: &Json) -> bool {
    old == new || old.is_f64() != new.is_f64() && old.is_number() && old.as_f64() == new.as_f64()
}

/// A CEL expression without the white space outside its strings.
fn without_layout(rule: &str) -> String {
    let (mut quote, mut escaped) = (None, false);
    let keep = |letter: &char| {
        match (quote, *letter) {
            _ if escaped => escaped = false,
            (Some(_), '\\') => escaped = true,
            (Some(open), letter) if open == letter => quote = None,
            (None, letter @ ('"' | '\'')) => quote = Some(letter),
            _ => {}
        }
        quote.is_some() || !letter.is_whitespace()
    };
    rule.chars().filter(keep).collect()
}
