//! Writes a Kind as a JSON Schema (draft 7) for editors and validators.
//!
//! It accepts what the API server accepts under strict field validation, as far as the draft can say that. What it cannot
//! say, such as a CEL rule, is left out, so that no valid manifest is refused.

use portolan_model::{
    field::{Constraints, Count},
    schema::{Composition, JsonType, Kind, Origin, Property, STANDARD_FIELDS, Schema},
};
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::Value as Json;

use crate::{Value, builtin};

/// The formats that mean to a validator what they mean to the API server. `duration` and `uri` do not.
const SHARED_FORMATS: [&str; 4] = ["date-time", "date", "ipv4", "ipv6"];
/// What Go's regular expressions have and those of JavaScript lack. `(?:` is tested apart.
const ONLY_IN_GO: [&str; 7] = ["[:", r"\A", r"\z", r"\Q", r"\p", r"\P", r"\x{"];
const OBJECT_META: &str = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta";

/// Gives the description that a field's page shows, if it is not the schema's own.
pub type Describe<'d> = &'d dyn Fn(&Property) -> Option<&'d str>;

/// The JSON Schema of `kind`.
pub fn json_schema<'a>(kind: &'a Kind, describe: Describe<'a>) -> Vec<u8> {
    let mut writer =
        Writer { kind, describe, out: Vec::new(), definitions: Vec::new(), referred_to: FxHashSet::default() };
    let is_crd = !matches!(kind.origin, Origin::OpenApi(_));
    writer.out.push(b'{');
    writer.entry("$schema", "http://json-schema.org/draft-07/schema#");
    writer.entry("title", &kind.name);
    writer.keywords(Value::new(&kind.schema, &kind.definitions), Place { is_root: true, is_crd, ..Place::default() });
    writer.key("definitions").push(b'{');
    while let Some((name, value)) = writer.definitions.pop() {
        writer.key(name);
        // Kubernetes' OpenAPI calls an amount a string, though `cpu: 1` is one too.
        if name.ends_with(".resource.Quantity") {
            writer.out.extend_from_slice(br#"{"type":["string","number","null"]}"#);
        } else {
            writer.schema(value, Place { drops_null: true, ..Place::default() });
        }
    }
    writer.out.extend_from_slice(b"}}\n");
    writer.out
}

/// Where a schema stands.
#[derive(Clone, Copy, Default)]
struct Place<'a> {
    is_root: bool,
    /// In a CRD an object with no fields is empty, and in OpenAPI it is any object.
    is_crd: bool,
    /// A branch of `anyOf` and the like names only some of the fields.
    in_branch: bool,
    /// Whether the API server takes `null` here for no value at all.
    drops_null: bool,
    /// Whether it is an item of a list that keeps unknown fields.
    keeps_unknown: bool,
    description: Option<&'a str>,
}

struct Writer<'a> {
    kind: &'a Kind,
    describe: Describe<'a>,
    out: Vec<u8>,
    /// Those that are still to be written.
    definitions: Vec<(&'a str, Value<'a>)>,
    referred_to: FxHashSet<&'a str>,
}

impl<'a> Writer<'a> {
    fn schema(&mut self, value: Value<'a>, place: Place<'a>) {
        self.out.push(b'{');
        self.keywords(value, place);
        self.out.push(b'}');
    }

    fn keywords(&mut self, value: Value<'a>, place: Place<'a>) {
        let (schema, unconstrained) = (value.own, Constraints::default());
        let constraints = schema.constraints.as_deref().unwrap_or(&unconstrained);
        self.optional("description", place.description.or(schema.doc.as_ref().map(|doc| doc.source.as_str())));
        self.optional("deprecated", schema.deprecated.then_some(true));
        if let Some(definition) = value.definition() {
            return self.reference(&definition.name, value.of(&definition.schema));
        }
        self.types(schema.json_type, place.drops_null || constraints.nullable);
        self.constraints(constraints, schema.json_type, place.drops_null && !constraints.nullable);
        let inner = Place { is_crd: place.is_crd, in_branch: place.in_branch, ..Place::default() };
        let keeps_unknown = place.keeps_unknown || constraints.preserve_unknown_fields;
        if let Some(items) = &schema.items {
            self.key("items");
            self.schema(value.of(items), Place { keeps_unknown, ..inner });
        }
        let is_resource = place.is_root || constraints.embedded_resource;
        self.properties(value, Place { is_root: place.is_root, ..inner }, is_resource);
        if let Some(values) = &schema.values {
            self.key("additionalProperties");
            self.schema(value.of(values), Place { drops_null: !place.in_branch, ..inner });
        } else if schema.closed || !keeps_unknown && self.refuses_unknown(schema, place) {
            self.entry("additionalProperties", &false);
        }
        if let Some(composition) = &schema.composition {
            self.branches(value, composition, Place { in_branch: true, ..inner });
        }
    }

    fn refuses_unknown(&self, schema: &Schema, place: Place<'_>) -> bool {
        let lists_all = if place.is_crd {
            (place.is_root || schema.json_type == Some(JsonType::Object)) && !self.kind.resource.keeps_unknown_fields
        } else {
            !schema.properties.is_empty() && schema.composition.is_none()
        };
        lists_all && !place.in_branch
    }

    fn types(&mut self, json_type: Option<JsonType>, allows_null: bool) {
        let Some(json_type) = json_type else { return };
        let names = if json_type == JsonType::IntOrString { vec!["integer", "string"] } else { vec![json_type.name()] };
        match (&names[..], allows_null) {
            ([only], false) => self.entry("type", only),
            (_, false) => self.entry("type", &names),
            (_, true) => self.entry("type", &[&names[..], &["null"]].concat()),
        }
    }

    fn constraints(&mut self, constraints: &Constraints, json_type: Option<JsonType>, drops_null: bool) {
        self.optional("default", constraints.default.as_ref());
        if !constraints.allowed.is_empty() {
            let null = (drops_null && !constraints.allowed.contains(&Json::Null)).then_some(&Json::Null);
            self.entry("enum", &constraints.allowed.iter().chain(null).collect::<Vec<_>>());
        }
        let format = constraints.format.as_deref();
        self.optional("format", format.filter(|format| SHARED_FORMATS.contains(format)));
        self.optional("pattern", constraints.pattern.as_deref().filter(|pattern| is_portable(pattern)));
        // The API server holds a CRD's field to this format since Kubernetes 1.36.
        let is_int32 = format == Some("int32") && json_type == Some(JsonType::Integer);
        let bounds = [
            (&constraints.minimum, constraints.exclusive_minimum, "minimum", "exclusiveMinimum", i32::MIN),
            (&constraints.maximum, constraints.exclusive_maximum, "maximum", "exclusiveMaximum", i32::MAX),
        ];
        for (bound, is_exclusive, inclusive, exclusive, of_int32) in bounds {
            match bound {
                Some(bound) => self.entry(if is_exclusive { exclusive } else { inclusive }, bound),
                None => self.optional(inclusive, is_int32.then_some(of_int32)),
            }
        }
        self.optional("multipleOf", constraints.multiple_of.as_ref());
        self.count(constraints.length, "minLength", "maxLength");
        self.count(constraints.items, "minItems", "maxItems");
        self.count(constraints.properties, "minProperties", "maxProperties");
        let is_set = constraints.unique_items || constraints.list_type.as_deref() == Some("set");
        self.optional("uniqueItems", is_set.then_some(true));
    }

    fn count(&mut self, count: Count, least: &str, most: &str) {
        self.optional(least, count.min);
        self.optional(most, count.max);
    }

    /// Writes `properties` and `required`. A whole object has `apiVersion`, `kind` and `metadata`, declared or not.
    fn properties(&mut self, value: Value<'a>, place: Place<'a>, is_resource: bool) {
        let schema = value.own;
        let mut required: Vec<&str> = if is_resource { vec!["apiVersion", "kind"] } else { Vec::new() };
        required.extend(schema.composition.iter().flat_map(|composition| &composition.required).map(String::as_str));
        if is_resource || !schema.properties.is_empty() {
            self.key("properties").push(b'{');
            if is_resource {
                self.identity(value, place);
            }
            for property in &schema.properties {
                let field = value.of(&property.schema);
                // The API server fills in defaults before it validates.
                let is_needed = property.required && field.constraints().is_none_or(|it| it.default.is_none());
                required.extend(is_needed.then_some(property.name.as_str()));
                if !is_resource || !STANDARD_FIELDS.contains(&property.name.as_str()) {
                    let (drops_null, description) = (!is_needed && !place.in_branch, (self.describe)(property));
                    self.key(&property.name);
                    self.schema(field, Place { is_root: false, drops_null, description, ..place });
                }
            }
            self.out.push(b'}');
        }
        required.sort_unstable();
        required.dedup();
        self.optional("required", Some(required).filter(|names| !names.is_empty()));
    }

    /// Writes the three fields that every object has.
    fn identity(&mut self, object: Value<'a>, place: Place<'a>) {
        let declared = |name: &str| object.own.properties.iter().find(|property| property.name == name);
        for (name, fixed) in [("apiVersion", self.kind.api_version()), ("kind", self.kind.name.clone())] {
            self.key(name).push(b'{');
            self.entry("type", "string");
            let own = declared(name).and_then(|property| property.schema.constraints.as_deref());
            match own {
                _ if place.is_root => self.entry("enum", &[fixed]),
                Some(own) => self.constraints(own, None, false),
                None => {}
            }
            self.out.push(b'}');
        }
        let own = declared("metadata").map(|property| object.of(&property.schema));
        self.key("metadata");
        if let Some(own) = own.filter(|_| !place.is_crd) {
            return self.schema(own, Place::default());
        }
        self.out.extend_from_slice(br#"{"allOf":[{"#);
        self.reference(OBJECT_META, builtin::object_meta());
        self.out.push(b'}');
        // A CRD can narrow the metadata, but takes no field away.
        if let Some(own) = own.filter(|own| !own.own.properties.is_empty()) {
            self.out.push(b',');
            self.schema(own, Place { is_crd: true, in_branch: true, ..Place::default() });
        }
        self.out.extend_from_slice(b"]}");
    }

    fn branches(&mut self, value: Value<'a>, composition: &'a Composition, place: Place<'a>) {
        let lists = [("allOf", &composition.all_of), ("anyOf", &composition.any_of), ("oneOf", &composition.one_of)];
        for (keyword, branches) in lists.into_iter().filter(|(_, branches)| !branches.is_empty()) {
            self.key(keyword);
            for (index, branch) in branches.iter().enumerate() {
                self.out.push(if index == 0 { b'[' } else { b',' });
                self.schema(value.of(branch), place);
            }
            self.out.push(b']');
        }
        if let Some(branch) = &composition.not {
            self.key("not");
            self.schema(value.of(branch), place);
        }
    }

    fn reference(&mut self, name: &'a str, definition: Value<'a>) {
        let pointer = name.replace('~', "~0").replace('/', "~1");
        self.entry("$ref", &format!("#/definitions/{}", portolan_model::href::encode_path(&pointer)));
        if self.referred_to.insert(name) {
            self.definitions.push((name, definition));
        }
    }

    /// Starts an entry of the open object.
    fn key(&mut self, name: &str) -> &mut Vec<u8> {
        if self.out.last() != Some(&b'{') {
            self.out.push(b',');
        }
        self.json(name);
        self.out.push(b':');
        &mut self.out
    }

    fn entry(&mut self, name: &str, value: &(impl Serialize + ?Sized)) {
        self.key(name);
        self.json(value);
    }

    fn optional(&mut self, name: &str, value: Option<impl Serialize>) {
        if let Some(value) = value {
            self.entry(name, &value);
        }
    }

    fn json(&mut self, value: &(impl Serialize + ?Sized)) {
        serde_json::to_writer(&mut self.out, value).expect("plain data can be written to memory");
    }
}

/// Whether `pattern` means the same in JavaScript, whose syntax JSON Schema prescribes.
fn is_portable(pattern: &str) -> bool {
    let has_flags_or_names = pattern.split("(?").skip(1).any(|rest| !rest.starts_with(':'));
    let has_posix_class = pattern.contains(":]");
    !has_flags_or_names && !ONLY_IN_GO.iter().any(|mark| pattern.contains(mark) && (*mark != "[:" || has_posix_class))
}
