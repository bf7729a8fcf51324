//! The checks of one value by itself: its type, and the constraints on strings and numbers.

use portolan_model::{
    counted,
    diagnostic::nearest,
    field::Constraints,
    schema::JsonType,
    yaml::{Value as Shape, Yaml},
};
use serde_json::Value as Json;

use super::formats;
use crate::{Value, patterns};

/// What is wrong with a value, to follow its name in a message, and what to try.
pub(super) type Complaint = (String, Option<String>);

pub(super) fn wrong_type(node: &Yaml, schema: Value<'_>, is_crd: bool) -> Option<Complaint> {
    let wanted = schema.json_type()?;
    let is_whole = |number: f64| number.fract() == 0.0 && number.abs() < i64::MAX as f64;
    let is_infinite = |text: &str| [".inf", ".Inf", ".INF", ".nan", ".NaN", ".NAN"].contains(&text);
    if matches!(&node.value, Shape::Plain(text) if is_infinite(text.trim_start_matches(['+', '-']))) {
        return Some(("is a number that JSON does not have".to_owned(), None));
    }
    let found = match &node.value {
        Shape::Map(_) => JsonType::Object,
        Shape::List(_) => JsonType::Array,
        Shape::Plain(_) => match node.to_json() {
            Json::Bool(_) => JsonType::Boolean,
            Json::Number(number) if number.is_i64() || number.as_f64().is_some_and(is_whole) => JsonType::Integer,
            Json::Number(_) => JsonType::Number,
            _ => JsonType::String,
        },
        _ => JsonType::String,
    };
    let fits = match (wanted, found) {
        (JsonType::Number, JsonType::Integer) | (JsonType::IntOrString, JsonType::Integer | JsonType::String) => true,
        // Kubernetes' OpenAPI calls a quantity a string, and takes a number too.
        (_, JsonType::Integer | JsonType::Number) if !is_crd && is_quantity(schema) => true,
        // The API server lets a list pass for bytes, and Go reads it as them.
        (JsonType::String, JsonType::Array) if is_bytes(schema) => node.items().iter().all(is_byte),
        _ => wanted == found,
    };
    let hint = match (wanted, &node.value) {
        _ if fits => return None,
        (JsonType::String | JsonType::IntOrString, Shape::Plain(text)) => {
            Some(format!("write it in quotes: `\"{text}\"`"))
        }
        (JsonType::Array, _) => Some("each item of a list starts with `- `".to_owned()),
        (JsonType::Integer | JsonType::Number | JsonType::Boolean, Shape::Quoted(text)) => {
            let unquoted = Yaml { value: Shape::Plain(text.clone()), ..*node };
            wrong_type(&unquoted, schema, is_crd).is_none().then(|| "write it without quotes".to_owned())
        }
        _ => None,
    };
    Some((format!("must be {}, not {}", in_words(wanted), in_words(found)), hint))
}

/// Whether `schema` is what controller-gen makes of a `json.RawMessage`. Projects patch that type out when they install.
pub(super) fn is_raw_json(schema: Value<'_>) -> bool {
    schema.keeps_unknown_fields() && is_bytes(schema)
}

fn is_bytes(schema: Value<'_>) -> bool {
    schema.constraints().is_some_and(|it| it.format.as_deref() == Some("byte"))
}

fn is_byte(node: &Yaml) -> bool {
    node.to_json().as_u64().is_some_and(|number| number < 256)
}

fn is_quantity(schema: Value<'_>) -> bool {
    schema.definition().is_some_and(|definition| definition.name.ends_with(".Quantity"))
}

fn in_words(json_type: JsonType) -> &'static str {
    match json_type {
        JsonType::String => "a string",
        JsonType::Integer => "an integer",
        JsonType::Number => "a number",
        JsonType::Boolean => "a boolean",
        JsonType::Object => "an object",
        JsonType::Array => "a list",
        JsonType::IntOrString => "an integer or a string",
    }
}

/// The first of the constraints of `schema` that `node` breaks.
pub(super) fn broken_constraint(node: &Yaml, schema: Value<'_>, is_crd: bool) -> Option<Complaint> {
    if let Some(text) = node.text().filter(|text| is_quantity(schema) && !formats::is_quantity(text))
        && node.to_json().is_string()
    {
        return Some((format!("must be a quantity such as `500m` or `2Gi`, not `{}`", brief(text)), None));
    }
    let constraints = &*schema.constraints()?;
    if node.text().is_none() && constraints.allowed.is_empty() {
        return None;
    }
    let value = node.to_json();
    not_allowed(&value, &constraints.allowed).or_else(|| {
        let predicate = match &value {
            // Go's decoder passes over line breaks in base64.
            Json::String(text) if !is_crd && constraints.format.as_deref() == Some("byte") => {
                of_string(&text.replace(['\n', '\r'], ""), constraints)
            }
            Json::String(text) => of_string(text, constraints),
            Json::Number(number) => of_number(number.as_f64()?, constraints, is_crd),
            _ => None,
        };
        let written = node.text().map(|text| if text.is_empty() { "\"\"" } else { text })?;
        Some((format!("{}, not `{}`", predicate?, brief(written)), None))
    })
}

fn not_allowed(value: &Json, allowed: &[Json]) -> Option<Complaint> {
    const MOST_LISTED: usize = 12;
    let is_it = |known: &Json| known == value || known.is_number() && known.as_f64() == value.as_f64();
    if allowed.is_empty() || allowed.iter().any(is_it) {
        return None;
    }
    let shown = |value: &Json| format!("`{}`", brief(&value.as_str().map_or_else(|| value.to_string(), str::to_owned)));
    let near = value.as_str().and_then(|text| nearest(text, allowed.iter().filter_map(Json::as_str)));
    let listed: Vec<_> = allowed.iter().take(MOST_LISTED).map(shown).collect();
    let hint = match near {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("it may be {}{}", listed.join(", "), if allowed.len() > MOST_LISTED { ", …" } else { "" }),
    };
    Some((format!("cannot be {}", shown(value)), Some(hint)))
}

fn of_string(text: &str, constraints: &Constraints) -> Option<String> {
    let length = text.chars().count() as u64;
    let characters = |bound: u64| counted(bound as usize, "character");
    let too_short = constraints.length.min.filter(|least| length < *least);
    let too_long = constraints.length.max.filter(|most| length > *most);
    let unmatched = || constraints.pattern.as_ref().filter(|pattern| patterns::matches(pattern, text) == Some(false));
    let misshapen =
        || constraints.format.as_ref().filter(|format| formats::test_of(format).is_some_and(|fits| !fits(text)));
    (too_short.map(|least| format!("must have at least {}", characters(least))))
        .or_else(|| too_long.map(|most| format!("must have at most {}", characters(most))))
        .or_else(|| unmatched().map(|pattern| format!("must match `{}`", brief(pattern))))
        .or_else(|| misshapen().map(|format| format!("must have the format `{format}`")))
}

fn of_number(number: f64, constraints: &Constraints, is_crd: bool) -> Option<String> {
    let bound = |bound: &Option<serde_json::Number>| bound.as_ref()?.as_f64();
    let is_low =
        bound(&constraints.minimum).is_some_and(|it| number < it || constraints.exclusive_minimum && number == it);
    let is_high =
        bound(&constraints.maximum).is_some_and(|it| number > it || constraints.exclusive_maximum && number == it);
    if is_low || is_high {
        return Some(format!("must be {}", constraints.range()?));
    }
    let is_off = |step: &f64| *step > 0.0 && (number / step - (number / step).round()).abs() > 1e-9;
    if let Some(step) = bound(&constraints.multiple_of).filter(is_off) {
        return Some(format!("must be a multiple of {step}"));
    }
    // Before Kubernetes 1.36 the API server ignores this format in a CRD, but a built-in Kind's must fit its Go type.
    let overflows = !is_crd && constraints.format.as_deref() == Some("int32") && i32::try_from(number as i64).is_err();
    overflows.then(|| "must fit in 32 bits".to_owned())
}

/// `text` on one line, and cut if it is long.
pub(super) fn brief(text: &str) -> String {
    const LONGEST: usize = 200;
    let start = &text[..text.floor_char_boundary(LONGEST)];
    start.split_whitespace().collect::<Vec<_>>().join(" ") + if start.len() < text.len() { "…" } else { "" }
}
