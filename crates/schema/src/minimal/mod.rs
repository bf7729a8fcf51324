//! Writes the least manifest that a Kind's schema accepts, and has it checked like any other.

mod sample;

use std::sync::LazyLock;

use portolan_model::{
    field::{Constraints, Rule},
    schema::{JsonType, Kind, Origin},
};
use serde_json::{Map, Value as Json, json};

use crate::{Value, builtin, check::Trial, short_name};

/// The most values that a manifest has. A schema can require itself, or a million items.
const MOST_VALUES: usize = 400;
const MOST_DEPTH: usize = 24;
/// How many rules of one object are looked at.
const MOST_RULES: usize = 50;

/// What the API server asks of built-in types beyond their schemas, by the type's name. A `null` asks for the usual value.
static SEEDS: LazyLock<Json> = LazyLock::new(|| include_str!("seeds.json").parse().expect("the seeds are JSON"));

/// The least manifest of a Kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Minimal {
    /// As YAML.
    pub text: String,
    /// Why the API server would still refuse it, with names between backticks.
    pub left_to_fill_in: Vec<String>,
}

/// The least manifest of `kind`. Call it within [`crate::check::on_deep_stacks`].
pub fn manifest(kind: &Kind) -> Minimal {
    let root = Value::new(&kind.schema, &kind.definitions);
    let is_kubernetes = builtin::is_kubernetes(kind);
    let mut writer = Writer { values: 0, is_kubernetes, trial: Trial::new(), blanks: Vec::new() };
    let name = root.field("metadata").and_then(|metadata| metadata.field("name")).map(|name| writer.value(name, 0, 0));
    let seed = if let Origin::OpenApi(name) = &kind.origin { writer.seed(name) } else { &Json::Null };
    let metadata = json!({ "name": name.filter(Json::is_string).unwrap_or("example".into()) });
    let mut manifest = Map::new();
    manifest.insert("apiVersion".into(), kind.api_version().into());
    manifest.insert("kind".into(), kind.name.as_str().into());
    manifest.insert("metadata".into(), seed.get("metadata").cloned().unwrap_or(metadata));
    for (name, value) in writer.object(root, (&["spec"], seed), 0, 0) {
        manifest.entry(name).or_insert(value);
    }
    let (manifest, mut text) = (Json::Object(manifest), String::new());
    write_yaml(&manifest, 0, &mut text);
    writer.blanks.extend(writer.trial.refusals(kind, &manifest));
    Minimal { text, left_to_fill_in: writer.blanks }
}

struct Writer {
    values: usize,
    is_kubernetes: bool,
    trial: Trial,
    /// What is said of each value that only the reader can give.
    blanks: Vec<String>,
}

impl Writer {
    fn seed(&self, type_name: &str) -> &'static Json {
        if self.is_kubernetes { &SEEDS[short_name(type_name)] } else { &Json::Null }
    }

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
            Some(JsonType::String) => {
                let mut fitting = sample::strings(constraints, nth).into_iter().map(Json::from).peekable();
                let first = fitting.peek().cloned().unwrap_or_default();
                fitting.find(|text| self.trial.refusing(&constraints.rules, text, value).is_empty()).unwrap_or(first)
            }
            Some(JsonType::Integer | JsonType::IntOrString) => sample::number(constraints, true, nth),
            Some(JsonType::Number) => sample::number(constraints, false, nth),
            Some(JsonType::Boolean) => Json::Bool(nth > 0),
            Some(JsonType::Array) => self.list(value, constraints, depth),
            Some(JsonType::Object) | None => {
                let seed = value.definition().map_or(&Json::Null, |definition| self.seed(&definition.name));
                Json::Object(self.object(value, (&[], seed), nth, depth))
            }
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

    /// It has the fields that are required, those that `also` names, and those of `seed`.
    fn object(
        &mut self,
        object: Value<'_>,
        (also, seed): (&[&str], &Json),
        nth: usize,
        depth: usize,
    ) -> Map<String, Json> {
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
            if !field.required && !wanted.contains(&name.as_str()) && seed.get(name).is_none() {
                let Some(fewer) = spare.checked_sub(1) else { continue };
                spare = fewer;
            }
            // A branch may pin the field to the one value that selects it.
            let mut checks = branches.iter().filter(|check| check.property.name == *name);
            let pinned = checks.find_map(|check| check.property.schema.constraints.as_ref()?.allowed.first());
            let pinned = seed.get(name).filter(|value| !value.is_null()).or(pinned);
            if let Some(blank) = seed[name].as_str().and_then(|text| text.strip_prefix('<')?.strip_suffix('>')) {
                self.blanks.push(format!("`{name}` must be {blank}"));
            }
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
        let rules = &rules[..rules.len().min(MOST_RULES)];
        if rules.is_empty() {
            return;
        }
        let mut left = self.trial.refusing(rules, &Json::Object(map.clone()), object);
        for rule in left.clone() {
            let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
            for name in rule.rule.split("self.").skip(1).filter_map(|rest| rest.split(|letter| !is_name(letter)).next())
            {
                let field = object.field(name).filter(|_| !map.contains_key(name) && name != "status");
                let Some(field) = field.filter(|_| self.has_room(depth) && left.contains(&rule)) else { continue };
                map.insert(name.to_owned(), self.value(field, 0, depth + 1));
                match self.trial.refusing(rules, &Json::Object(map.clone()), object) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manifests_of_everyday_kinds_pass_the_checks() {
        let of = |name: &str| manifest(builtin::kinds().iter().find(|kind| kind.name == name).unwrap());
        for name in ["Pod", "Deployment", "StatefulSet", "Service", "Job", "CronJob", "PersistentVolumeClaim"] {
            assert_eq!(of(name).left_to_fill_in, [""; 0], "{name}");
        }
        let wanted = "apiVersion: v1\nkind: Service\nmetadata:\n  name: example\nspec:\n  ports:\n    - port: 80\n";
        assert_eq!(of("Service").text, wanted);
        assert_eq!(of("TokenReview").left_to_fill_in, ["`token` must be the token to review"]);
    }
}
