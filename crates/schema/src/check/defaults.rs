//! What happens to an object before it is validated: kubectl drops repeated keys, and the API server drops nulls and
//! fills in defaults.

use portolan_model::{
    Code,
    manifest::is_placeholder,
    yaml::{Value as Shape, Yaml},
};
use rustc_hash::FxHashSet;
use serde_json::Value as Json;

use super::{
    fault::{Cause, Fault},
    scalars::brief,
};
use crate::Value;

/// Keeps the last value of each key, and reports each key that has lost one.
pub(super) fn drop_repeated_keys(node: &mut Yaml, faults: &mut Vec<Fault>) {
    match &mut node.value {
        Shape::List(items) => items.iter_mut().for_each(|item| drop_repeated_keys(item, faults)),
        Shape::Map(entries) => {
            let (mut seen, mut lost) = (FxHashSet::default(), FxHashSet::default());
            for (index, (key, _)) in entries.iter().enumerate().rev().filter(|_| entries.len() > 1) {
                if key.text().is_some_and(|name| !seen.insert(name)) && !is_placeholder(key) {
                    lost.insert(index);
                }
            }
            if let Some(name) = lost.iter().min().and_then(|first| entries[*first].0.text()) {
                let again = entries.iter().filter(|(key, _)| key.text() == Some(name)).nth(1).map(|(key, _)| key);
                faults.extend(again.map(|key| repeated(key, name)));
            }
            let mut indexes = 0..;
            entries.retain(|_| indexes.next().is_some_and(|index| !lost.contains(&index)));
            entries.iter_mut().for_each(|(_, value)| drop_repeated_keys(value, faults));
        }
        _ => {}
    }
}

fn repeated(key: &Yaml, name: &str) -> Fault {
    let message = format!("the key `{}` is repeated, and only its last value counts", brief(name));
    let hint = ["apiVersion", "kind"].contains(&name).then(|| "put a line of `---` between two objects".to_owned());
    Fault { hint, cause: Cause::RepeatedKey, ..Fault::at(key, Code::InvalidExample, message) }
}

/// Completes manifests, within a number of steps.
pub(super) struct Defaulter {
    /// How many more fields may be looked at or values added. At zero, no default is filled in.
    pub(super) steps: usize,
}

impl Defaulter {
    pub(super) fn complete(&mut self, node: &mut Yaml, schema: Value<'_>) {
        let place = (node.line, node.column);
        if node.value == Shape::Null && !is_nullable(schema) && self.steps > 0 {
            *node = self.default_of(schema, place).unwrap_or_else(|| node.clone());
        }
        match (&mut node.value, schema.element()) {
            (Shape::List(items), Some(element)) => items.iter_mut().for_each(|item| self.complete(item, element)),
            (Shape::Map(entries), Some(element)) if schema.target.properties.is_empty() => {
                entries.iter_mut().for_each(|(_, value)| self.complete(value, element));
                entries.retain(|(_, value)| value.value != Shape::Null || is_nullable(element));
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
            if !entries.iter().any(|(key, _)| is_own(key))
                && let Some(default) = self.default_of(field, place)
            {
                let name = property.name.clone();
                let value = if property.is_read_as_boolean { Shape::Plain(name) } else { Shape::Quoted(name) };
                entries.push((Yaml { value, line: place.0, column: place.1 }, default));
            }
            entries.iter_mut().filter(|(key, _)| is_own(key)).for_each(|(_, value)| self.complete(value, field));
        }
    }

    fn default_of(&mut self, schema: Value<'_>, place: (u32, u32)) -> Option<Yaml> {
        Some(self.written(schema.own.constraints.as_ref()?.default.as_ref()?, place))
    }

    /// `json` as if it were written at `place`.
    pub(super) fn written(&mut self, json: &Json, place: (u32, u32)) -> Yaml {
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
