//! What schema fields, Go fields and proto fields have in common.

use serde_json::Value as Json;

use crate::Prose;

/// A description or a comment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Doc {
    /// The source text, without markers.
    pub source: String,
    /// The same, parsed.
    pub prose: Prose,
    /// The labels of the project tags, such as `<gateway:experimental>`, that were taken out of it.
    pub badges: Vec<String>,
}

impl Doc {
    /// Whether a line of it starts with the word "deprecated", as the conventions of Go and Kubernetes ask.
    pub fn says_deprecated(&self) -> bool {
        let has_word = self.source.contains("Deprecated") || self.source.contains("DEPRECATED");
        has_word
            && self.source.lines().any(|line| {
                let line = line.trim_start_matches([' ', '\t', '*']);
                let rest = line.strip_prefix("Deprecated").or_else(|| line.strip_prefix("DEPRECATED"));
                rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([':', '.', '*']) || rest.starts_with(" -"))
            })
    }
}

/// What a value must be like. A schema's keywords and a comment's markers both fill it in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constraints {
    /// The value if none is given.
    pub default: Option<Json>,
    /// A value to show as an example.
    pub example: Option<Json>,
    /// The only values allowed, if there is such a list.
    pub allowed: Vec<Json>,
    /// A named format, such as `date-time`.
    pub format: Option<String>,
    /// A regular expression that a string must match.
    pub pattern: Option<String>,
    /// The least number.
    pub minimum: Option<serde_json::Number>,
    /// Whether the minimum itself is ruled out.
    pub exclusive_minimum: bool,
    /// The greatest number.
    pub maximum: Option<serde_json::Number>,
    /// Whether the maximum itself is ruled out.
    pub exclusive_maximum: bool,
    /// What a number must be a multiple of.
    pub multiple_of: Option<serde_json::Number>,
    /// The length of a string.
    pub length: Count,
    /// The number of a list's items.
    pub items: Count,
    /// Whether a list's items must differ.
    pub unique_items: bool,
    /// The number of a map's entries.
    pub properties: Count,
    /// Whether `null` is allowed.
    pub nullable: bool,
    /// How lists merge: `atomic`, `set` or `map`.
    pub list_type: Option<String>,
    /// The fields that identify an item of a `map` list.
    pub list_map_keys: Vec<String>,
    /// How maps merge: `granular` or `atomic`.
    pub map_type: Option<String>,
    /// How a strategic merge patch treats the value.
    pub patch_strategy: Option<String>,
    /// The field that identifies an item in such a patch.
    pub patch_merge_key: Option<String>,
    /// Whether undeclared fields are kept.
    pub preserve_unknown_fields: bool,
    /// Whether the value is a whole Kubernetes object.
    pub embedded_resource: bool,
    /// The CEL rules.
    pub rules: Vec<Rule>,
    /// The address of further documentation.
    pub see_also: Option<String>,
    /// The feature gates that guard it.
    pub feature_gates: Vec<String>,
}

/// The label of the [`Statement`] that lists the allowed values.
pub const ALLOWED: &str = "Allowed";
/// The label of the [`Statement`] that names the feature gates.
pub const FEATURE_GATE: &str = "Feature gate";

/// One constraint, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// What is constrained, such as "Length".
    pub label: &'static str,
    /// How, such as "1 to 253". Each is shown as code.
    pub values: Vec<String>,
}

impl Constraints {
    /// The constraints in words, apart from `nullable` and the rules.
    pub fn statements(&self) -> Vec<Statement> {
        let mut statements = Vec::new();
        let mut say = |label, values: Vec<String>| {
            if !values.is_empty() {
                statements.push(Statement { label, values });
            }
        };
        say("Default", texts(&self.default));
        say(ALLOWED, texts(&self.allowed));
        say("Format", texts(&self.format));
        say("Range", texts(self.range()));
        say("Multiple of", texts(&self.multiple_of));
        say("Length", texts(self.length.range()));
        say("Items", texts(self.items.range()));
        say("Entries", texts(self.properties.range()));
        say("Pattern", texts(&self.pattern));
        say("List type", texts(&self.list_type));
        say("Keyed by", texts(&self.list_map_keys));
        say("Map type", texts(&self.map_type));
        say("Patch strategy", texts(&self.patch_strategy));
        say("Patch key", texts(&self.patch_merge_key));
        say(FEATURE_GATE, texts(&self.feature_gates));
        say("Example", texts(&self.example));
        let flags = [
            (self.unique_items, "Items are unique"),
            (self.preserve_unknown_fields, "Keeps unknown fields"),
            (self.embedded_resource, "A whole Kubernetes object"),
        ];
        let set = flags.into_iter().filter(|(is_set, _)| *is_set);
        statements.extend(set.map(|(_, label)| Statement { label, values: Vec::new() }));
        statements
    }

    /// These constraints, with those of `base` wherever these say nothing. The rules of both hold.
    pub fn over(&self, base: &Self) -> Self {
        fn or<T: Clone + Default + PartialEq>(own: &T, base: &T) -> T {
            if *own == T::default() { base.clone() } else { own.clone() }
        }
        let count = |own: Count, base: Count| Count { min: own.min.or(base.min), max: own.max.or(base.max) };
        Self {
            default: or(&self.default, &base.default),
            example: or(&self.example, &base.example),
            allowed: or(&self.allowed, &base.allowed),
            format: or(&self.format, &base.format),
            pattern: or(&self.pattern, &base.pattern),
            minimum: or(&self.minimum, &base.minimum),
            exclusive_minimum: if self.minimum.is_some() { self.exclusive_minimum } else { base.exclusive_minimum },
            maximum: or(&self.maximum, &base.maximum),
            exclusive_maximum: if self.maximum.is_some() { self.exclusive_maximum } else { base.exclusive_maximum },
            multiple_of: or(&self.multiple_of, &base.multiple_of),
            length: count(self.length, base.length),
            items: count(self.items, base.items),
            unique_items: self.unique_items || base.unique_items,
            properties: count(self.properties, base.properties),
            nullable: self.nullable || base.nullable,
            list_type: or(&self.list_type, &base.list_type),
            list_map_keys: or(&self.list_map_keys, &base.list_map_keys),
            map_type: or(&self.map_type, &base.map_type),
            patch_strategy: or(&self.patch_strategy, &base.patch_strategy),
            patch_merge_key: or(&self.patch_merge_key, &base.patch_merge_key),
            preserve_unknown_fields: self.preserve_unknown_fields || base.preserve_unknown_fields,
            embedded_resource: self.embedded_resource || base.embedded_resource,
            rules: [&self.rules[..], &base.rules].concat(),
            see_also: or(&self.see_also, &base.see_also),
            feature_gates: or(&self.feature_gates, &base.feature_gates),
        }
    }

    /// The bounds on a number, in words.
    pub fn range(&self) -> Option<String> {
        let above = if self.exclusive_minimum { ">" } else { "≥" };
        let below = if self.exclusive_maximum { "<" } else { "≤" };
        match (&self.minimum, &self.maximum) {
            (Some(min), Some(max)) if self.exclusive_minimum || self.exclusive_maximum => {
                Some(format!("{above} {min} and {below} {max}"))
            }
            (Some(min), Some(max)) => Some(format!("{min} to {max}")),
            (Some(min), None) => Some(format!("{above} {min}")),
            (None, Some(max)) => Some(format!("{below} {max}")),
            (None, None) => None,
        }
    }
}

fn texts<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

/// Bounds on how many of something there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    /// The least.
    pub min: Option<u64>,
    /// The most.
    pub max: Option<u64>,
}

impl Count {
    /// The bounds in words, if there are any.
    pub fn range(self) -> Option<String> {
        match (self.min, self.max) {
            (Some(min), Some(max)) if min == max => Some(min.to_string()),
            (Some(min), Some(max)) => Some(format!("{min} to {max}")),
            (Some(min), None) => Some(format!("≥ {min}")),
            (None, Some(max)) => Some(format!("≤ {max}")),
            (None, None) => None,
        }
    }
}

/// A CEL validation rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rule {
    /// The expression.
    pub rule: String,
    /// What the API server says if it fails.
    pub message: Option<String>,
    /// An expression that gives the message.
    pub message_expression: Option<String>,
    /// The reason that the API server gives, such as `FieldValueForbidden`.
    pub reason: Option<String>,
    /// The field that a failure is reported on, relative to the rule's own.
    pub field_path: Option<String>,
    /// Whether a rule that uses `oldSelf` runs on creation too.
    pub optional_old_self: bool,
}

impl Rule {
    /// Whether the rule says only that the value cannot change.
    pub fn is_immutability(&self) -> bool {
        let letters = || self.rule.bytes().filter(|byte| !byte.is_ascii_whitespace());
        letters().eq(*b"self==oldSelf") || letters().eq(*b"oldSelf==self")
    }
}
