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
}

/// What a value must be like. A schema's keywords and a comment's markers both fill it in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constraints {
    /// The value if none is given.
    pub default: Option<Json>,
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
    /// The feature gates that guard it.
    pub feature_gates: Vec<String>,
}

/// Bounds on how many of something there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    /// The least.
    pub min: Option<u64>,
    /// The most.
    pub max: Option<u64>,
}

/// A CEL validation rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rule {
    /// The expression.
    pub rule: String,
    /// What the API server says if it fails.
    pub message: Option<String>,
}
