//! The structure of Kubernetes' own Kinds, from a table that `cargo xtask kinds` writes. It is read on first use.
//!
//! A line at the margin starts a type: its name, its shape, and for a Kind its `apiVersion` and scope. An indented line
//! is a field: its name, with `!` if it is required, its shape, and its allowed values. A shape is the name of a scalar,
//! the last three parts of a type's name, or a shape after `[]` for a list or `{}` for a map.

mod removed;

use std::sync::{Arc, LazyLock};

use portolan_model::{
    Span, SymbolId,
    field::Constraints,
    schema::{CORE_GROUP, Definition, Definitions, JsonType, Kind, Origin, Property, Resource, Schema},
};
use rustc_hash::FxHashMap;

pub(crate) use self::removed::{removal, was_kind};
use crate::{Value, short_name};

const TEXT: &str = include_str!("kinds.txt");

struct Table {
    definitions: Arc<Definitions>,
    kinds: Vec<Arc<Kind>>,
    object_meta: usize,
}

static TABLE: LazyLock<Table> = LazyLock::new(read_table);

/// Each version of each built-in Kind.
pub fn kinds() -> &'static [Arc<Kind>] {
    &TABLE.kinds
}

/// Every type, under its OpenAPI name such as `io.k8s.api.core.v1.PodSpec`.
pub fn definitions() -> &'static Definitions {
    &TABLE.definitions
}

/// The schema of every object's `metadata`.
pub(crate) fn object_meta() -> Value<'static> {
    Value::new(&TABLE.definitions[TABLE.object_meta].schema, &TABLE.definitions)
}

/// Whether Kubernetes itself defines `kind`, in this table or in a project's copy of its OpenAPI.
pub fn is_kubernetes(kind: &Kind) -> bool {
    matches!(&kind.origin, Origin::OpenApi(name) if name.starts_with("io.k8s."))
}

fn read_table() -> Table {
    let mut types: Vec<(Vec<&str>, Vec<&str>)> = Vec::new();
    for line in TEXT.lines().filter(|line| !line.starts_with('#')) {
        match (line.strip_prefix(' '), types.last_mut()) {
            (Some(field), Some((_, fields))) => fields.push(field),
            _ => types.push((line.split(' ').collect(), Vec::new())),
        }
    }
    let reference_to = |name: &'static str| name.rmatch_indices('.').nth(2).map_or(name, |(at, _)| &name[at + 1..]);
    let indexes: Indexes = types.iter().zip(0..).map(|((head, _), index)| (reference_to(head[0]), index)).collect();
    let nowhere = Span::default();
    let definition = |(head, fields): &(Vec<&str>, Vec<&str>)| {
        let properties = fields.iter().map(|field| property(field, &indexes, &nowhere)).collect();
        Definition {
            name: head[0].to_owned(),
            id: SymbolId::definition(head[0]),
            is_kind: head.len() > 2,
            is_imported: true,
            schema: Arc::new(Schema { properties, ..schema(head[1], &[], &indexes) }),
            span: nowhere.clone(),
        }
    };
    let definitions: Arc<Definitions> = Arc::new(types.iter().map(definition).collect());
    let kinds = types.iter().zip(definitions.iter()).filter_map(|((head, _), definition)| {
        let api_version = *head.get(2)?;
        let (group, version) = api_version.split_once('/').unwrap_or((CORE_GROUP, api_version));
        Some(Arc::new(Kind {
            group: group.to_owned(),
            version: version.to_owned(),
            name: short_name(&definition.name).to_owned(),
            schema: definition.schema.clone(),
            definitions: definitions.clone(),
            origin: Origin::OpenApi(definition.name.clone()),
            resource: Resource { namespaced: head.get(3).map(|scope| *scope == "Namespaced"), ..Resource::default() },
            span: nowhere.clone(),
        }))
    });
    let kinds = kinds.collect();
    Table { object_meta: indexes["meta.v1.ObjectMeta"] as usize, kinds, definitions }
}

/// The index of each type, by the name that shapes use.
type Indexes = FxHashMap<&'static str, u32>;

fn property(line: &str, indexes: &Indexes, span: &Span) -> Property {
    let words: Vec<_> = line.split(' ').collect();
    Property {
        name: words[0].trim_end_matches('!').to_owned(),
        required: words[0].ends_with('!'),
        is_read_as_boolean: false,
        schema: schema(words[1], &words[2..], indexes),
        span: span.clone(),
    }
}

fn schema(shape: &str, allowed: &[&str], indexes: &Indexes) -> Schema {
    let element = |mark: &str| shape.strip_prefix(mark).map(|inner| Box::new(schema(inner, allowed, indexes)));
    let (items, values) = (element("[]"), element("{}"));
    let (json_type, format) = match shape {
        _ if items.is_some() => return Schema { json_type: Some(JsonType::Array), items, ..Schema::default() },
        _ if values.is_some() => return Schema { json_type: Some(JsonType::Object), values, ..Schema::default() },
        "any" => return Schema::default(),
        "object" => (JsonType::Object, None),
        "string" => (JsonType::String, None),
        "byte" | "date-time" => (JsonType::String, Some(shape)),
        "int32" => (JsonType::Integer, Some(shape)),
        "int64" => (JsonType::Integer, None),
        "double" => (JsonType::Number, None),
        "boolean" => (JsonType::Boolean, None),
        "int-or-string" => (JsonType::IntOrString, None),
        name => return Schema { reference: Some(indexes[name]), ..Schema::default() },
    };
    let constraints = (format.is_some() || !allowed.is_empty()).then(|| {
        let allowed = allowed.iter().map(|value| (*value).into()).collect();
        Arc::new(Constraints { format: format.map(str::to_owned), allowed, ..Constraints::default() })
    });
    Schema { json_type: Some(json_type), constraints, ..Schema::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_leads_from_a_kind_to_its_named_types() {
        let deployment = kinds().iter().find(|kind| kind.name == "Deployment").unwrap();
        assert_eq!((deployment.api_version().as_str(), deployment.resource.namespaced), ("apps/v1", Some(true)));
        let root = Value::new(&deployment.schema, definitions());
        let pod = ["spec", "template", "spec"].iter().try_fold(root, |value, name| value.field(name)).unwrap();
        assert_eq!(pod.definition().unwrap().name, "io.k8s.api.core.v1.PodSpec");
        assert_eq!(
            pod.field("restartPolicy").unwrap().constraints().unwrap().allowed,
            ["Always", "OnFailure", "Never"]
        );
    }
}
