//! What the API server does to an object before it validates it: it drops nulls and fills in defaults.

use portolan_model::yaml::{Value as Shape, Yaml};
use serde_json::Value as Json;

use crate::Value;

/// Completes manifests, within a number of steps.
pub(super) struct Defaulter {
    /// How many more fields may be looked at or values added. At zero, no default is filled in.
    pub(super) steps: usize,
}

impl Defaulter {
    pub(super) fn complete(&mut self, node: &mut Yaml, schema: Value<'_>) {
        let place = (node.line, node.column);
        match (&mut node.value, schema.element()) {
            (Shape::List(items), Some(element)) => items.iter_mut().for_each(|item| self.complete(item, element)),
            (Shape::Map(entries), Some(element)) if schema.target.properties.is_empty() => {
                entries.retain(|(_, value)| value.value != Shape::Null || is_nullable(element));
                entries.iter_mut().for_each(|(_, value)| self.complete(value, element));
            }
            (Shape::Map(entries), _) => self.complete_object(entries, schema, place),
            _ => {}
        }
    }

    fn complete_object(&mut self, entries: &mut Vec<(Yaml, Yaml)>, schema: Value<'_>, place: (u32, u32)) {
        for property in &schema.target.properties {
            self.steps = self.steps.saturating_sub(1 + entries.len() / 16);
            if self.steps == 0 {
                return;
            }
            let (field, is_own) = (schema.of(&property.schema), |key: &Yaml| key.text() == Some(&property.name));
            entries.retain(|(key, value)| value.value != Shape::Null || !is_own(key) || is_nullable(field));
            let default = property.schema.constraints.as_ref().and_then(|constraints| constraints.default.as_ref());
            if let Some(default) = default.filter(|_| !entries.iter().any(|(key, _)| is_own(key))) {
                entries.push((self.written(&property.name.as_str().into(), place), self.written(default, place)));
            }
            entries.iter_mut().filter(|(key, _)| is_own(key)).for_each(|(_, value)| self.complete(value, field));
        }
    }

    /// `json` as if it were written at `place`.
    fn written(&mut self, json: &Json, place: (u32, u32)) -> Yaml {
        self.steps = self.steps.saturating_sub(1 + json.as_str().map_or(0, str::len) / 16);
        let value = match json {
            Json::Null => Shape::Null,
            Json::String(text) => Shape::Quoted(text.clone()),
            Json::Array(items) => Shape::List(items.iter().map(|item| self.written(item, place)).collect()),
            Json::Object(entries) => {
                let entry = |(key, value): (&String, _)| {
                    (self.written(&key.as_str().into(), place), self.written(value, place))
                };
                Shape::Map(entries.iter().map(entry).collect())
            }
            scalar => Shape::Plain(scalar.to_string()),
        };
        Yaml { value, line: place.0, column: place.1 }
    }
}

pub(super) fn is_nullable(schema: Value<'_>) -> bool {
    [schema.own, schema.target].iter().flat_map(|schema| &schema.constraints).any(|constraints| constraints.nullable)
}
