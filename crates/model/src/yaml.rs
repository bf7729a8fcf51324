//! YAML and JSON values that know where they are written.

use serde_json::Value as Json;

use crate::{FilePath, Span};

/// A value and its place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Yaml {
    /// The value.
    pub value: Value,
    /// Counted from 1.
    pub line: u32,
    /// In bytes, counted from 1.
    pub column: u32,
}

/// The shapes of a [`Yaml`]. Aliases and merge keys are already expanded.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// Nothing, `~` or `null`.
    #[default]
    Null,
    /// An unquoted scalar, as it is written. Its reader decides whether it is a number or a boolean.
    Plain(String),
    /// A quoted or block scalar, which is always a string.
    Quoted(String),
    /// A sequence.
    List(Vec<Yaml>),
    /// A mapping's keys and values in source order, repeated keys included.
    Map(Vec<(Yaml, Yaml)>),
}

impl Yaml {
    /// The value of `key`. The last one counts if the key is repeated.
    pub fn get(&self, key: &str) -> Option<&Yaml> {
        self.entries().iter().rev().find(|(name, _)| name.text() == Some(key)).map(|(_, value)| value)
    }

    /// The value at a path of keys.
    pub fn at(&self, path: &[&str]) -> Option<&Yaml> {
        path.iter().try_fold(self, |value, key| value.get(key))
    }

    /// A scalar's text.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Plain(text) | Value::Quoted(text) => Some(text),
            _ => None,
        }
    }

    /// The text of the scalar at `key`.
    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }

    /// Whether the scalar at `key` says yes.
    pub fn flag(&self, key: &str) -> bool {
        self.text_of(key).and_then(boolean).unwrap_or(false)
    }

    /// Whether it is a bare word that Kubernetes reads as a boolean, other than `true` and `false` themselves.
    pub fn is_boolean(&self) -> bool {
        matches!(&self.value, Value::Plain(text) if boolean(text).is_some() && text != "true" && text != "false")
    }

    /// The texts of the list at `key`. A lone scalar counts as a list of one.
    pub fn texts_of(&self, key: &str) -> Vec<String> {
        let Some(value) = self.get(key) else { return Vec::new() };
        value.items().iter().chain([value]).filter_map(Yaml::text).map(str::to_owned).collect()
    }

    /// A sequence's items, or none.
    pub fn items(&self) -> &[Yaml] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// The items of the sequence at `key`, or none.
    pub fn items_of(&self, key: &str) -> &[Yaml] {
        self.get(key).map_or(&[], Yaml::items)
    }

    /// A mapping's keys and values, or none.
    pub fn entries(&self) -> &[(Yaml, Yaml)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// The place of the value in `file`.
    pub fn span(&self, file: &FilePath) -> Span {
        let length = if let Value::Plain(text) = &self.value { text.len() } else { 0 };
        Span::new(file, self.line as usize, self.column as usize, length)
    }

    /// The value as Kubernetes reads it, which is by YAML 1.1: a bare `yes` is a boolean.
    pub fn to_json(&self) -> Json {
        self.to_json_with(&typed)
    }

    /// The value for showing. What would print otherwise than it is written, as `1.30` would, stays text.
    pub fn to_shown_json(&self) -> Json {
        self.to_json_with(&|text| {
            Some(typed(text)).filter(|json| *json.to_string() == *text).unwrap_or_else(|| text.into())
        })
    }

    fn to_json_with(&self, type_plain: &dyn Fn(&str) -> Json) -> Json {
        match &self.value {
            Value::Null => Json::Null,
            Value::Plain(text) => type_plain(text),
            Value::Quoted(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(|item| item.to_json_with(type_plain)).collect(),
            Value::Map(entries) => entries
                .iter()
                .map(|(key, value)| (key.text().unwrap_or_default(), value.to_json_with(type_plain)))
                .collect(),
        }
    }
}

fn typed(text: &str) -> Json {
    boolean(text).map(Json::Bool).or_else(|| number(text)).unwrap_or_else(|| text.into())
}

fn boolean(text: &str) -> Option<bool> {
    match text {
        "true" | "True" | "TRUE" | "yes" | "Yes" | "YES" | "y" | "Y" | "on" | "On" | "ON" => Some(true),
        "false" | "False" | "FALSE" | "no" | "No" | "NO" | "n" | "N" | "off" | "Off" | "OFF" => Some(false),
        _ => None,
    }
}

fn number(text: &str) -> Option<Json> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return None;
    }
    let digits =
        if text.starts_with('.') { unsigned.to_owned() } else { unsigned.replace('_', "").to_ascii_lowercase() };
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2), ("0", 8), ("", 10)];
    let integer =
        prefixed.iter().find_map(|(mark, radix)| i64::from_str_radix(digits.strip_prefix(mark)?, *radix).ok());
    let sign = if text.starts_with('-') { -1 } else { 1 };
    match integer {
        Some(integer) if digits.bytes().all(|byte| byte.is_ascii_alphanumeric()) => Some((integer * sign).into()),
        _ => serde_json::Number::from_f64(digits.parse::<f64>().ok()? * sign as f64).map(Json::Number),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn plain_scalars_are_typed_as_kubernetes_types_them() {
        let typed = |text: &str| Yaml { value: Value::Plain(text.into()), ..Yaml::default() }.to_json();
        let written = ["0", "-12", "0644", "1.5", "1e3", "no", "=", "1.2.3", "0-1", "10s", "0X1F", "._1"];
        let wanted = json!([0, -12, 420, 1.5, 1000.0, false, "=", "1.2.3", "0-1", "10s", 31, "._1"]);
        assert_eq!(written.into_iter().map(typed).collect::<Json>(), wanted);
    }
}
