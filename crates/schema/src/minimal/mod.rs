//! Writes the least manifest that a Kind's schema accepts. CEL rules are followed only where they ask for a field.

mod presence;
mod sample;

use portolan_model::{
    field::{Constraints, Rule},
    schema::{JsonType, Kind},
};
use serde_json::{Map, Value as Json, json};

use super::value::{Field, Value};

/// The most values that a manifest has. A schema can require itself, or a million items.
const MOST_VALUES: usize = 400;
const MOST_DEPTH: usize = 24;
/// How many rules of one object are looked at.
const MOST_RULES: usize = 50;

/// The manifest as YAML.
pub fn manifest(kind: &Kind) -> String {
    let root = Value::new(&kind.schema, &kind.definitions);
    let mut writer = Writer { values: 0 };
    let fields = root.fields();
    let field = |name: &str| {
        fields.iter().find(|field| field.property.name == name).map(|field| root.of(&field.property.schema))
    };
    let name = field("metadata").and_then(|metadata| {
        let name = metadata.fields().into_iter().find(|field| field.property.name == "name")?;
        Some(writer.value(root.of(&name.property.schema), 0, 0))
    });
    let mut manifest = Map::new();
    manifest.insert("apiVersion".into(), kind.api_version().into());
    manifest.insert("kind".into(), kind.name.as_str().into());
    manifest.insert("metadata".into(), json!({ "name": name.filter(Json::is_string).unwrap_or("example".into()) }));
    for (name, value) in writer.object(root, &["spec"], 0, 0) {
        manifest.entry(name).or_insert(value);
    }
    let mut text = String::new();
    write_yaml(&Json::Object(manifest), 0, &mut text);
    text
}

struct Writer {
    values: usize,
}

impl Writer {
    /// `nth` tells the items of one list apart.
    fn value(&mut self, value: Value<'_>, nth: usize, depth: usize) -> Json {
        self.values += 1;
        let value = value.alternatives().first().map_or(value, |first| value.of(first));
        let own = value.constraints().unwrap_or_default();
        let constraints = match chosen_branches(value).find_map(|branch| branch.constraints()) {
            Some(branch) => &own.over(&branch),
            None => &*own,
        };
        let allowed: Vec<_> = constraints.allowed.iter().filter(|value| !value.is_null() && *value != "").collect();
        let given = constraints
            .default
            .as_ref()
            .or(constraints.example.as_ref())
            .filter(|_| nth == 0)
            .or_else(|| allowed.get(nth).copied());
        if let Some(given) = given.or(constraints.allowed.first()) {
            return given.clone();
        }
        match value.json_type() {
            Some(JsonType::String) => sample::string(constraints, nth).into(),
            Some(JsonType::Integer | JsonType::IntOrString) => sample::number(constraints, true, nth),
            Some(JsonType::Number) => sample::number(constraints, false, nth),
            Some(JsonType::Boolean) => Json::Bool(nth > 0),
            Some(JsonType::Array) => self.list(value, constraints, depth),
            Some(JsonType::Object) | None => Json::Object(self.object(value, &[], nth, depth)),
        }
    }

    fn has_room(&self, depth: usize) -> bool {
        self.values < MOST_VALUES && depth < MOST_DEPTH
    }

    /// An empty list would be less, but teaches nothing, and Go's types often refuse it.
    fn list(&mut self, list: Value<'_>, constraints: &Constraints, depth: usize) -> Json {
        let is_short_of_room = depth > MOST_DEPTH / 2 || constraints.items.max == Some(0);
        let count = constraints.items.min.unwrap_or(0).max(u64::from(!is_short_of_room));
        let Some(item) = list.element() else { return json!([]) };
        (0..count as usize).map_while(|nth| self.has_room(depth).then(|| self.value(item, nth, depth + 1))).collect()
    }

    fn object(&mut self, object: Value<'_>, also: &[&str], nth: usize, depth: usize) -> Map<String, Json> {
        let constraints = object.constraints().unwrap_or_default();
        let (fields, branches): (_, Vec<_>) =
            (object.fields(), chosen_branches(object).flat_map(Value::fields).collect());
        let mut wanted = also.to_vec();
        let named_by_branches = chosen_branches(object).filter_map(|branch| branch.target.composition.as_deref());
        wanted.extend(named_by_branches.flat_map(|composition| &composition.required).map(String::as_str));
        wanted.extend(branches.iter().filter(|field| field.required).map(|field| field.property.name.as_str()));
        let least = constraints.properties.min.unwrap_or(0) as usize;
        let mut spare = least.saturating_sub(fields.iter().filter(|field| field.required).count());
        let mut map = Map::new();
        if constraints.embedded_resource {
            map.extend([("apiVersion".into(), "v1".into()), ("kind".into(), "ConfigMap".into())]);
        }
        for field in fields.iter().take(MOST_VALUES * 10) {
            let name = &field.property.name;
            if !field.required && !wanted.contains(&name.as_str()) {
                let Some(fewer) = spare.checked_sub(1) else { continue };
                spare = fewer;
            }
            // A branch may pin the field to the one value that selects it.
            let mut checks = branches.iter().filter(|check| check.property.name == *name);
            let pinned = checks.find_map(|check| check.property.schema.constraints.as_ref()?.allowed.first());
            if self.has_room(depth) && !map.contains_key(name) {
                let value =
                    pinned.cloned().unwrap_or_else(|| self.value(object.of(&field.property.schema), nth, depth + 1));
                map.insert(name.clone(), value);
            }
        }
        while let Some(element) = object.element().filter(|_| map.len() < least && self.has_room(depth)) {
            map.insert(format!("key{}", map.len() + 1), self.value(element, 0, depth + 1));
        }
        self.satisfy_rules(object, &constraints.rules, &mut map, depth);
        map
    }

    /// For each rule that refuses `map`, adds the first field that it names and that leaves fewer rules refusing.
    fn satisfy_rules(&mut self, object: Value<'_>, rules: &[Rule], map: &mut Map<String, Json>, depth: usize) {
        if rules.is_empty() {
            return;
        }
        let (fields, rules) = (object.fields(), &rules[..rules.len().min(MOST_RULES)]);
        let default = |field: &Field<'_>| {
            Some((field.property.name.clone(), object.of(&field.property.schema).constraints()?.default.clone()?))
        };
        let defaults: Vec<_> = fields.iter().filter_map(default).collect();
        let refusing = |map: &Map<String, Json>| {
            let stored = Json::Object(defaults.iter().cloned().chain(map.clone()).collect());
            rules.iter().filter(|rule| presence::refuses(&rule.rule, &stored)).collect::<Vec<_>>()
        };
        let mut left = refusing(map);
        for rule in left.clone() {
            for name in rule.rule.split("has(self.").skip(1).filter_map(|rest| rest.split(')').next()) {
                let field = fields.iter().find(|field| field.property.name == name && !map.contains_key(name));
                let Some(field) = field.filter(|_| self.has_room(depth) && left.contains(&rule)) else { continue };
                map.insert(name.to_owned(), self.value(object.of(&field.property.schema), 0, depth + 1));
                match refusing(map) {
                    fewer if fewer.len() < left.len() => left = fewer,
                    _ => _ = map.shift_remove(name),
                }
            }
        }
    }
}

/// The branches that the manifest sets out to satisfy: all that must hold, and the first of each choice.
fn chosen_branches(value: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    let compositions = value.target.composition.iter();
    let chosen = compositions.flat_map(|of| of.all_of.iter().chain(of.one_of.first()).chain(of.any_of.first()));
    chosen.map(move |branch| value.of(branch))
}

/// Writes a mapping or a list that has entries. Its first line is already indented.
fn write_yaml(value: &Json, indent: usize, text: &mut String) {
    let entries: Vec<(Option<&String>, &Json)> = match value {
        Json::Object(map) => map.iter().map(|(key, value)| (Some(key), value)).collect(),
        Json::Array(items) => items.iter().map(|item| (None, item)).collect(),
        _ => Vec::new(),
    };
    for (index, (key, value)) in entries.into_iter().enumerate() {
        text.push_str(&" ".repeat(if index == 0 { 0 } else { indent }));
        text.push_str(&key.map_or("-".to_owned(), |key| scalar(&key.as_str().into()) + ":"));
        let has_entries = value.as_object().is_some_and(|map| !map.is_empty()) || value.get(0).is_some();
        if has_entries {
            text.push_str(&if key.is_some() { format!("\n{}", " ".repeat(indent + 2)) } else { " ".to_owned() });
            write_yaml(value, indent + 2, text);
        } else {
            text.push_str(&format!(" {}\n", scalar(value)));
        }
    }
}

/// JSON is YAML too, so whatever could be misread without quotes is written as JSON.
fn scalar(value: &Json) -> String {
    let is_plain = |text: &&str| {
        let is_keyword = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"].contains(&&*text.to_lowercase());
        text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '/')
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte))
            && !is_keyword
    };
    value.as_str().filter(is_plain).map_or_else(|| value.to_string(), str::to_owned)
}
