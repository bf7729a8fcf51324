//! Reads the keywords of a JSON schema, in the dialects of CRDs and of OpenAPI 2 and 3.

use std::sync::Arc;

use portolan_model::{
    Code, Diagnostic, FilePath, Report, Span,
    config::Tags,
    diagnostic::nearest,
    field::{Constraints, Doc, Rule},
    schema::{Composition, JsonType, Property, Schema},
    yaml::{Value, Yaml},
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Number, Value as Json};

use super::description;

/// How the finding on a reference that leads nowhere ends.
pub(super) const DANGLING: &str = "is not a named schema of this file, so its fields are not shown";

/// The keywords that the API server does not accept in a CRD.
const NOT_IN_CRDS: [&str; 6] = ["$ref", "definitions", "dependencies", "patternProperties", "additionalItems", "id"];

/// The keywords whose value is a number.
#[rustfmt::skip]
const NUMERIC: [&str; 9] = [
    "minimum", "maximum", "multipleOf", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties",
];

/// The other keywords that people write by hand.
#[rustfmt::skip]
const COMMON: [&str; 15] = [
    "type", "description", "properties", "required", "items", "additionalProperties", "default", "enum", "format", "pattern",
    "nullable", "x-kubernetes-validations", "x-kubernetes-preserve-unknown-fields", "x-kubernetes-int-or-string",
    "x-kubernetes-list-type",
];

/// Reads the schemas of one document.
pub(super) struct SchemaReader<'a> {
    file: &'a FilePath,
    /// How many lines of the file stand before the document.
    lines_before: u32,
    tags: &'a Tags,
    /// The index of each definition, by the reference that names it. A CRD has none.
    pub(super) references: Option<&'a FxHashMap<String, u32>>,
    /// Whether a default that is its type's zero was written by a generator, and says nothing.
    pub(super) drops_zero_defaults: bool,
    /// Generated schemas repeat their descriptions many times, so each is parsed once.
    docs: FxHashMap<&'a str, Arc<Doc>>,
    pub(super) report: Report,
}

impl<'a> SchemaReader<'a> {
    pub(super) fn new(file: &'a FilePath, lines_before: usize, tags: &'a Tags) -> Self {
        Self {
            file,
            lines_before: lines_before as u32,
            tags,
            references: None,
            drops_zero_defaults: false,
            docs: FxHashMap::default(),
            report: Report::default(),
        }
    }

    pub(super) fn span(&self, node: &Yaml) -> Span {
        let span = node.span(self.file);
        Span { line: span.line + self.lines_before, ..span }
    }

    pub(super) fn warn(&mut self, node: &Yaml, message: impl Into<String>) {
        self.report.push(Diagnostic::new(Code::BadSchema, self.span(node), message));
    }

    pub(super) fn schema(&mut self, node: &'a Yaml) -> Schema {
        if !matches!(node.value, Value::Map(_) | Value::Null) && !node.to_json().is_boolean() {
            self.warn(node, "a schema must be a mapping");
        }
        let mut schema = Schema::default();
        let mut constraints: Option<Constraints> = None;
        let (mut required, mut int_or_string) = (&[][..], false);
        for (key, value) in node.entries() {
            let keyword = key.text().unwrap_or_default();
            if self.references.is_none() && NOT_IN_CRDS.contains(&keyword) {
                self.warn(key, format!("the API server refuses `{keyword}` in a CRD"));
                continue;
            }
            match keyword {
                "type" => self.types(value, &mut schema, &mut constraints),
                "description" => schema.doc = self.doc(value).or(schema.doc),
                "title" if node.get("description").is_none() => schema.doc = self.doc(value),
                "title" => {}
                "properties" => schema.properties = self.properties(value),
                "required" => required = value.items(),
                "items" => schema.items = Some(Box::new(self.items(value))),
                "additionalProperties" if value.text().is_some() && !is_true(value) => schema.closed = true,
                "additionalProperties" => schema.values = Some(Box::new(self.schema(value))),
                "$ref" => schema.reference = self.reference(value),
                "deprecated" => schema.deprecated = is_true(value),
                "x-kubernetes-int-or-string" => int_or_string |= is_true(value),
                "format" if value.text() == Some("int-or-string") && self.references.is_some() => int_or_string = true,
                "default" if self.drops_zero_defaults && is_zero(&value.to_json()) => {}
                "allOf" | "anyOf" | "oneOf" | "not" => self.branches(keyword, value, &mut schema),
                _ if NUMERIC.contains(&keyword) && value.text().is_some() && number(value).is_none() => {
                    self.warn(value, format!("`{keyword}` must be a number, without quotes"));
                }
                _ if read_constraint(keyword, value, &mut constraints) || self.references.is_some() => {}
                _ => self.unknown_keyword(key),
            }
        }
        if self.references.is_none() && constraints.as_ref().is_some_and(|constraints| constraints.unique_items) {
            self.warn(node.get("uniqueItems").unwrap_or(node), "the API server refuses `uniqueItems: true` in a CRD");
        }
        schema.constraints = constraints.filter(|found| *found != Constraints::default()).map(Arc::new);
        mark_required(&mut schema, required);
        simplify(&mut schema, int_or_string);
        schema
    }

    /// Reports a key of a CRD's schema that is nearly a keyword. What it was meant to say does not hold.
    fn unknown_keyword(&mut self, key: &Yaml) {
        let keyword = key.text().unwrap_or_default();
        if let Some(meant) = nearest(keyword, COMMON.into_iter().chain(NUMERIC)).filter(|meant| *meant != keyword) {
            let problem =
                Diagnostic::new(Code::BadSchema, self.span(key), format!("a schema has no keyword `{keyword}`"));
            self.report.push(problem.with_hint(format!("did you mean `{meant}`?")));
        }
    }

    /// Reads a mapping of names to schemas. Of two with one name the later counts, as it does for Kubernetes.
    pub(super) fn properties(&mut self, node: &'a Yaml) -> Vec<Property> {
        if !matches!(node.value, Value::Map(_) | Value::Null) {
            self.warn(node, "`properties` must be a mapping");
        }
        let entries = node.entries();
        let mut properties = Vec::with_capacity(entries.len());
        for (key, value) in entries {
            let name = key.text().unwrap_or("null").to_owned();
            let (schema, span) = (self.schema(value), self.span(key));
            let is_read_as_boolean = self.references.is_none() && key.is_boolean();
            properties.push(Property { name, required: false, is_read_as_boolean, schema, span });
        }
        // Generators sort the names, which proves at little cost that none repeats.
        if !properties.is_sorted_by(|first, second| first.name < second.name) {
            let mut seen = FxHashSet::default();
            properties.reverse();
            properties.retain(|property| seen.insert(property.name.clone()));
            properties.reverse();
        }
        properties
    }

    fn types(&mut self, node: &Yaml, schema: &mut Schema, constraints: &mut Option<Constraints>) {
        let mut types = Vec::new();
        for name in if let Value::List(names) = &node.value { names } else { std::slice::from_ref(node) } {
            let json_type = match name.text().unwrap_or("null") {
                "string" | "file" => JsonType::String,
                "integer" => JsonType::Integer,
                "number" => JsonType::Number,
                "boolean" => JsonType::Boolean,
                "object" => JsonType::Object,
                "array" => JsonType::Array,
                "null" if self.references.is_some() => {
                    constraints.get_or_insert_default().nullable = true;
                    continue;
                }
                "" => continue,
                other => return self.warn(name, format!("`{other}` is not a type that this schema can have")),
            };
            types.extend(schema.json_type.replace(json_type));
        }
        if !types.is_empty() {
            let types = types.into_iter().chain(schema.json_type.take());
            let branches = types.map(|json_type| Schema { json_type: Some(json_type), ..Schema::default() });
            schema.composition.get_or_insert_default().any_of.extend(branches);
        }
    }

    /// A list of schemas, one for each place, is read as a choice among them.
    fn items(&mut self, node: &'a Yaml) -> Schema {
        let Value::List(_) = node.value else { return self.schema(node) };
        if self.references.is_none() {
            self.warn(node, "the API server refuses a list under `items` in a CRD");
        }
        let mut schema = Schema::default();
        self.branches("anyOf", node, &mut schema);
        schema
    }

    fn branches(&mut self, keyword: &str, node: &'a Yaml, schema: &mut Schema) {
        let composition = schema.composition.get_or_insert_default();
        let list = match keyword {
            "allOf" => &mut composition.all_of,
            "anyOf" => &mut composition.any_of,
            "oneOf" => &mut composition.one_of,
            _ => return composition.not = Some(self.schema(node)),
        };
        list.extend(node.items().iter().map(|branch| self.schema(branch)));
    }

    fn reference(&mut self, node: &Yaml) -> Option<u32> {
        let reference = node.text()?;
        let index = self.references?.get(reference).copied();
        if index.is_none() {
            self.warn(node, format!("`{reference}` {DANGLING}"));
        }
        index
    }

    fn doc(&mut self, node: &'a Yaml) -> Option<Arc<Doc>> {
        let text = node.text().filter(|text| !text.is_empty())?;
        if let Some(doc) = self.docs.get(text) {
            return Some(doc.clone());
        }
        let doc = Arc::new(description::parse(&self.span(node), text, self.tags, &mut self.report));
        self.docs.insert(text, doc.clone());
        Some(doc)
    }
}

fn mark_required(schema: &mut Schema, names: &[Yaml]) {
    if names.is_empty() {
        return;
    }
    let mut undeclared: FxHashSet<&str> = names.iter().filter_map(Yaml::text).collect();
    for property in &mut schema.properties {
        property.required = undeclared.remove(property.name.as_str());
    }
    for name in names.iter().filter_map(Yaml::text).filter(|name| undeclared.remove(name)) {
        schema.composition.get_or_insert_default().required.push(name.to_owned());
    }
}

/// Undoes the two idioms that use logic to say something plain: a described reference, and int-or-string.
fn simplify(schema: &mut Schema, int_or_string: bool) {
    if int_or_string {
        schema.json_type = Some(JsonType::IntOrString);
    }
    let Some(composition) = &mut schema.composition else { return };
    let is_bare = |branch: &Schema| branch.constraints.is_none() && branch.properties.is_empty();
    let is_pair = |branches: &[Schema]| {
        let has = |wanted| branches.iter().any(|branch| branch.json_type == Some(wanted) && is_bare(branch));
        branches.len() == 2 && has(JsonType::Integer) && has(JsonType::String)
    };
    for choice in [&mut composition.any_of, &mut composition.one_of] {
        if is_pair(choice) {
            choice.clear();
            schema.json_type = Some(JsonType::IntOrString);
        }
    }
    if schema.json_type == Some(JsonType::IntOrString) {
        composition.all_of.retain(|branch| branch.json_type != Some(JsonType::IntOrString) || !is_bare(branch));
    }
    if let [only] = &composition.all_of[..]
        && only.reference.is_some()
        && is_bare(only)
        && schema.reference.is_none()
    {
        schema.reference = composition.all_of.pop().and_then(|only| only.reference);
    }
    let Composition { all_of, any_of, one_of, not, required } = &**composition;
    if all_of.is_empty() && any_of.is_empty() && one_of.is_empty() && not.is_none() && required.is_empty() {
        schema.composition = None;
    }
}

/// Gives whether `keyword` is one of a constraint.
fn read_constraint(keyword: &str, value: &Yaml, constraints: &mut Option<Constraints>) -> bool {
    let found = constraints.get_or_insert_default();
    let text = || value.text().map(str::to_owned);
    let count = || number(value)?.as_f64().filter(|count| *count >= 0.0).map(|count| count as u64);
    match keyword {
        "default" => found.default = Some(value.to_json()),
        "example" => found.example = Some(value.to_json()),
        "examples" => found.example = value.items().first().map(Yaml::to_json),
        "enum" => found.allowed = value.items().iter().map(Yaml::to_json).collect(),
        "const" => found.allowed = vec![value.to_json()],
        "format" => found.format = text(),
        "pattern" => found.pattern = text(),
        "minimum" => found.minimum = number(value),
        "maximum" => found.maximum = number(value),
        // Draft 4 has a flag here, and later drafts have the bound itself.
        "exclusiveMinimum" => {
            found.exclusive_minimum = is_true(value) || number(value).is_some();
            found.minimum = number(value).or(found.minimum.take());
        }
        "exclusiveMaximum" => {
            found.exclusive_maximum = is_true(value) || number(value).is_some();
            found.maximum = number(value).or(found.maximum.take());
        }
        "multipleOf" => found.multiple_of = number(value),
        "minLength" => found.length.min = count(),
        "maxLength" => found.length.max = count(),
        "minItems" => found.items.min = count(),
        "maxItems" => found.items.max = count(),
        "minProperties" => found.properties.min = count(),
        "maxProperties" => found.properties.max = count(),
        "uniqueItems" => found.unique_items = is_true(value),
        "nullable" | "x-nullable" => found.nullable = is_true(value),
        "externalDocs" => found.see_also = value.text_of("url").map(str::to_owned),
        "x-kubernetes-list-type" => found.list_type = text(),
        "x-kubernetes-list-map-keys" => {
            found.list_map_keys = value.items().iter().filter_map(Yaml::text).map(str::to_owned).collect();
        }
        "x-kubernetes-map-type" => found.map_type = text(),
        "x-kubernetes-patch-strategy" => found.patch_strategy = text(),
        "x-kubernetes-patch-merge-key" => found.patch_merge_key = text(),
        "x-kubernetes-preserve-unknown-fields" => found.preserve_unknown_fields = is_true(value),
        "x-kubernetes-embedded-resource" => found.embedded_resource = is_true(value),
        "x-kubernetes-validations" => found.rules = value.items().iter().filter_map(rule).collect(),
        _ => return false,
    }
    true
}

fn rule(node: &Yaml) -> Option<Rule> {
    let text = |key| node.text_of(key).map(str::to_owned);
    Some(Rule {
        rule: text("rule")?,
        message: text("message"),
        message_expression: text("messageExpression"),
        reason: text("reason"),
        field_path: text("fieldPath"),
        optional_old_self: node.flag("optionalOldSelf"),
    })
}

/// A whole number is one however it is written, so that `1.0` in one file equals `1` in another.
fn number(node: &Yaml) -> Option<Number> {
    let Json::Number(number) = node.to_json() else { return None };
    let whole = number.as_f64().filter(|float| number.is_f64() && float.fract() == 0.0 && float.abs() < 9e15);
    Some(whole.map_or(number, |float| (float as i64).into()))
}

fn is_true(node: &Yaml) -> bool {
    node.to_json() == Json::Bool(true)
}

fn is_zero(value: &Json) -> bool {
    value == 0 || value == "" || value == false || value.as_object().is_some_and(serde_json::Map::is_empty)
}
