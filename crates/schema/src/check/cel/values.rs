//! Turns a manifest's values into CEL's, typed by their schema as the API server types them.

use std::{collections::HashMap, sync::Arc};

use kube_cel::cel::{
    Value as Cel, functions,
    objects::{Key, Map},
};
use portolan_model::{
    manifest::is_placeholder,
    schema::JsonType,
    yaml::{Value as Shape, Yaml},
};
use serde_json::Value as Json;

use super::library::duration_of;
use crate::{
    Value,
    check::{duration, formats::decoded},
};

/// What converting a value found in it.
#[derive(Default)]
pub(super) struct Noted {
    /// Whether a field is not known, and so is left out.
    pub(super) has_unknown: bool,
    /// The sets and list maps, in which the order of the items does not matter.
    pub(super) unordered: Vec<Cel>,
}

/// Gives `None` for what is not known, such as a placeholder.
pub(super) fn convert(node: &Yaml, schema: Option<Value<'_>>, noted: &mut Noted) -> Option<Cel> {
    if is_placeholder(node) {
        return None;
    }
    let element = schema.and_then(Value::element);
    match &node.value {
        Shape::List(items) => {
            let items: Option<Vec<_>> = items.iter().map(|item| convert(item, element, noted)).collect();
            let list = Cel::List(Arc::new(items?));
            let constraints = schema.and_then(Value::constraints);
            if constraints.is_some_and(|of| matches!(of.list_type.as_deref(), Some("set" | "map"))) {
                noted.unordered.push(list.clone());
            }
            Some(list)
        }
        Shape::Map(entries) => {
            let mut map = HashMap::with_capacity(entries.len());
            // To a rule, a field that is null is absent.
            for (key, value) in entries.iter().filter(|(_, value)| value.value != Shape::Null) {
                let name = key.text().unwrap_or_default();
                let field = schema.and_then(|schema| {
                    Some(schema.of(&schema.target.properties.iter().find(|field| field.name == name)?.schema))
                });
                match convert(value, field.or(element), noted).filter(|_| !is_placeholder(key)) {
                    Some(value) => _ = map.insert(Key::String(Arc::new(name.to_owned())), value),
                    None => noted.has_unknown = true,
                }
            }
            Some(Cel::Map(Map { map: Arc::new(map) }))
        }
        _ => scalar(node.to_json(), schema),
    }
}

fn scalar(value: Json, schema: Option<Value<'_>>) -> Option<Cel> {
    let json_type = schema.and_then(Value::json_type);
    let constraints = schema.and_then(Value::constraints);
    match (value, constraints.as_ref().and_then(|constraints| constraints.format.as_deref())) {
        (Json::Bool(value), _) => Some(Cel::Bool(value)),
        (Json::Number(number), _) => match (json_type, number.as_i64()) {
            (Some(JsonType::Number), _) | (None, None) => number.as_f64().map(Cel::Float),
            (_, whole) => whole.or_else(|| Some(number.as_f64()? as i64)).map(Cel::Int),
        },
        (Json::String(text), Some("duration")) => duration_of(duration::of_format(&text)?).ok(),
        (Json::String(text), Some("date-time")) => functions::timestamp(Arc::new(text)).ok(),
        (Json::String(text), Some("date")) => functions::timestamp(Arc::new(text + "T00:00:00Z")).ok(),
        (Json::String(text), Some("byte")) => Some(Cel::Bytes(Arc::new(decoded(&text)?))),
        (Json::String(text), _) => Some(Cel::String(Arc::new(text))),
        _ => None,
    }
}
