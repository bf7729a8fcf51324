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

use crate::{Value, check::formats::decoded_length};

/// Gives `None` for what is not known, such as a placeholder. An object leaves such a field out, and `is_partial`.
pub(super) fn convert(node: &Yaml, schema: Option<Value<'_>>, is_partial: &mut bool) -> Option<Cel> {
    if is_placeholder(node) {
        return None;
    }
    let element = schema.and_then(Value::element);
    match &node.value {
        Shape::List(items) => {
            let items: Option<Vec<_>> = items.iter().map(|item| convert(item, element, is_partial)).collect();
            Some(Cel::List(Arc::new(items?)))
        }
        Shape::Map(entries) => {
            let mut map = HashMap::with_capacity(entries.len());
            // To a rule, a field that is null is absent.
            for (key, value) in entries.iter().filter(|(_, value)| value.value != Shape::Null) {
                let name = key.text().unwrap_or_default();
                let field = schema.and_then(|schema| {
                    Some(schema.of(&schema.target.properties.iter().find(|field| field.name == name)?.schema))
                });
                match convert(value, field.or(element), is_partial).filter(|_| !is_placeholder(key)) {
                    Some(value) => _ = map.insert(Key::String(Arc::new(name.to_owned())), value),
                    None => *is_partial = true,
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
        (Json::String(text), Some("duration")) => functions::duration(Arc::new(text)).ok(),
        (Json::String(text), Some("date-time")) => functions::timestamp(Arc::new(text)).ok(),
        (Json::String(text), Some("date")) => functions::timestamp(Arc::new(text + "T00:00:00Z")).ok(),
        // Rules ask how many bytes there are, and nothing else of them.
        (Json::String(text), Some("byte")) => Some(Cel::Bytes(Arc::new(vec![0; decoded_length(&text)?]))),
        (Json::String(text), _) => Some(Cel::String(Arc::new(text))),
        _ => None,
    }
}
