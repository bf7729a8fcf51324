//! Kinds and their schemas, whether a CRD or an OpenAPI file defines them.

use std::sync::Arc;

use crate::{
    Diagnostic, FilePath, Span, SymbolId,
    chart::Chart,
    field::{Constraints, Doc},
    folders::{self, Meaning},
};

/// How the core group, whose name is empty, is spelled.
pub const CORE_GROUP: &str = "core";
/// The fields that every object has.
pub const STANDARD_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// One version of a Kind, as one file defines it.
#[derive(Clone, Debug, Default)]
pub struct Kind {
    /// The API group. The core group is `core`.
    pub group: String,
    /// The API version.
    pub version: String,
    /// The name, such as `HTTPRoute`.
    pub name: String,
    /// The schema of the whole object.
    pub schema: Arc<Schema>,
    /// What the references in `schema` lead to. A CRD has none.
    pub definitions: Arc<Definitions>,
    /// What defines it.
    pub origin: Origin,
    /// How the API server offers it.
    pub resource: Resource,
    /// Where it is defined.
    pub span: Span,
}

impl Kind {
    /// Its symbol id.
    pub fn id(&self) -> SymbolId {
        SymbolId::kind(&self.group, &self.version, &self.name)
    }

    /// The `apiVersion` of its manifests.
    pub fn api_version(&self) -> String {
        if self.group == CORE_GROUP { self.version.clone() } else { format!("{}/{}", self.group, self.version) }
    }
}

/// What defines a [`Kind`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// A CRD.
    #[default]
    Crd,
    /// A CRD in a Helm template, read as far as it is literal.
    Template,
    /// The OpenAPI definition of this name.
    OpenApi(String),
}

/// How the API server offers a version of a Kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Resource {
    /// Whether its objects live in a namespace, if that is known.
    pub namespaced: Option<bool>,
    /// Its name in URLs.
    pub plural: Option<String>,
    /// Its name in the singular.
    pub singular: Option<String>,
    /// The Kind of a list of its objects.
    pub list_kind: Option<String>,
    /// The abbreviations that kubectl accepts.
    pub short_names: Vec<String>,
    /// The sets of resources that it belongs to, such as `all`.
    pub categories: Vec<String>,
    /// The release channel that an annotation of its CRD names.
    pub channel: Option<String>,
    /// Whether the version is switched off.
    pub unserved: bool,
    /// Whether objects are stored in this version.
    pub storage: bool,
    /// Whether the version is deprecated.
    pub deprecated: bool,
    /// What the API server tells those who use a deprecated version.
    pub deprecation_warning: Option<String>,
    /// Such as `status` and `scale`.
    pub subresources: Vec<String>,
    /// The fields that the `scale` subresource reads and writes, the wanted number of replicas first.
    pub scale_paths: Vec<String>,
    /// Whether unknown fields are kept at any depth, as under `preserveUnknownFields`.
    pub keeps_unknown_fields: bool,
    /// Whether its CRD says that controller-gen wrote it.
    pub is_generated: bool,
    /// The columns of `kubectl get`.
    pub columns: Vec<Column>,
    /// The paths that a field selector may name.
    pub selectable_fields: Vec<String>,
    /// The HTTP operations.
    pub operations: Vec<Operation>,
}

/// A column of `kubectl get`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Column {
    /// The heading.
    pub name: String,
    /// The type of its values.
    pub value_type: String,
    /// The JSON path of its value.
    pub path: String,
    /// What it shows, or nothing.
    pub description: String,
    /// Whether only `-o wide` shows it.
    pub wide: bool,
}

/// An HTTP operation on a Kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Operation {
    /// In upper case.
    pub method: String,
    /// With `{name}` for each variable part.
    pub path: String,
    /// What it does.
    pub description: String,
    /// Its query parameters.
    pub parameters: Vec<Arc<Parameter>>,
}

/// A query parameter.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Parameter {
    /// The name.
    pub name: String,
    /// The type of its value.
    pub value_type: String,
    /// What it does.
    pub description: String,
}

/// The named schemas of one file. A reference is an index into them.
pub type Definitions = Vec<Definition>;

/// A named schema of an OpenAPI file, or a bare schema.
#[derive(Clone, Debug)]
pub struct Definition {
    /// Such as `io.k8s.api.core.v1.Container`.
    pub name: String,
    /// Its symbol id, which is that of a Kind if it defines one.
    pub id: SymbolId,
    /// Whether it defines a Kind.
    pub is_kind: bool,
    /// Whether it is another project's, so that it has no page and only gives its fields to those that refer to it.
    pub is_imported: bool,
    /// The schema.
    pub schema: Arc<Schema>,
    /// Where its name is written.
    pub span: Span,
}

/// A flaw in a Helm template. It matters only if no other file defines the Kind.
#[derive(Clone, Debug, PartialEq)]
pub struct TemplateProblem {
    /// The Kind's name, as far as it could be made out.
    pub kind: String,
    /// The flaw.
    pub diagnostic: Diagnostic,
}

/// The API as it was at an earlier version of the project.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// The version's name, such as `v1.2.0`.
    pub version: String,
    /// How much of the API it holds.
    pub state: State,
    /// Each version of each Kind.
    pub kinds: Vec<Arc<Kind>>,
    /// The named schemas of each file.
    pub definitions: Vec<Arc<Definitions>>,
    /// The Helm charts.
    pub charts: Vec<Arc<Chart>>,
}

/// How much of the API a [`Snapshot`] holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    /// Some groups, as a folder does. It says nothing of the others.
    #[default]
    Part,
    /// All of it, as a git tag does.
    Whole,
    /// Nothing: it only gives the project's present state a version's name.
    Present,
}

/// The types of JSON Schema, and Kubernetes' own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonType {
    /// Text.
    String,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// `true` or `false`.
    Boolean,
    /// An object or a map.
    Object,
    /// A list.
    Array,
    /// A whole number or text.
    IntOrString,
}

impl JsonType {
    /// The name that pages show.
    pub fn name(self) -> &'static str {
        match self {
            Self::String => "string",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::Boolean => "boolean",
            Self::Object => "object",
            Self::Array => "array",
            Self::IntOrString => "int-or-string",
        }
    }
}

/// The schema of a value.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    /// The type, if one is given.
    pub json_type: Option<JsonType>,
    /// The definition that the value must fit as well, by its index in the file's [`Definitions`].
    pub reference: Option<u32>,
    /// Whether the schema says `deprecated: true`.
    pub deprecated: bool,
    /// Whether the schema says `additionalProperties: false`.
    pub closed: bool,
    /// The description.
    pub doc: Option<Arc<Doc>>,
    /// What the value must be like.
    pub constraints: Option<Arc<Constraints>>,
    /// An object's fields, in source order.
    pub properties: Vec<Property>,
    /// The schema of a list's items.
    pub items: Option<Box<Schema>>,
    /// The schema of a map's values. For `additionalProperties: true` it is the empty one.
    pub values: Option<Box<Schema>>,
    /// Further schemas that the value is held against.
    pub composition: Option<Box<Composition>>,
}

/// The logical keywords of a [`Schema`].
#[derive(Clone, Debug, Default)]
pub struct Composition {
    /// The value must fit each.
    pub all_of: Vec<Schema>,
    /// It must fit at least one.
    pub any_of: Vec<Schema>,
    /// It must fit exactly one.
    pub one_of: Vec<Schema>,
    /// It must not fit this.
    pub not: Option<Schema>,
    /// The names in `required` that the schema does not itself declare, as is usual in a branch.
    pub required: Vec<String>,
}

/// A field of an object.
#[derive(Clone, Debug)]
pub struct Property {
    /// The JSON name.
    pub name: String,
    /// Whether the object's `required` list has it.
    pub required: bool,
    /// Whether a CRD spells the name as a bare `on` or `y`, which kubectl sends as `true` or `false`.
    pub is_read_as_boolean: bool,
    /// The schema of its value.
    pub schema: Schema,
    /// Where its name is written.
    pub span: Span,
}

/// Whether `word` is named as the versions of an API are: `v1`, `v2beta1`.
pub fn is_api_version(word: &str) -> bool {
    word.strip_prefix('v').is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
}

/// A key that orders API versions as Kubernetes prefers them: GA, beta, alpha, each highest first, then the rest.
pub fn version_priority(version: &str) -> impl Ord + use<'_> {
    let parsed = || {
        let rest = version.strip_prefix('v')?;
        let (major, rest) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(rest.len()));
        let (stage, minor) = match (rest.strip_prefix("beta"), rest.strip_prefix("alpha")) {
            (Some(minor), _) => (1, minor),
            (_, Some(minor)) => (2, minor),
            _ => rest.is_empty().then_some((0, "0"))?,
        };
        Some((stage, major.parse::<u64>().ok()?, minor.parse::<u64>().ok()?))
    };
    let (stage, major, minor) = parsed().unwrap_or((3, 0, 0));
    (stage, std::cmp::Reverse((major, minor)), version)
}

/// A key that orders the files that define one Kind: the stable channel first, and an original before its copies.
pub fn file_preference(file: &FilePath, channel: Option<&str>) -> impl Ord + use<> {
    const EARLY: [&str; 4] = ["experimental", "alpha", "unstable", "preview"];
    let path = file.as_str().to_lowercase();
    let words = || path.split(|letter: char| !letter.is_alphanumeric());
    let has = |wanted: &[&str]| words().any(|word| wanted.contains(&word));
    // Generators write CRDs as YAML, so one in JSON is converted from that.
    let is_copy = file.has_extension(&["json"])
        || words().filter_map(folders::meaning).any(|meaning| {
            matches!(
                meaning,
                Meaning::Tests | Meaning::Tools | Meaning::Examples | Meaning::Packaging | Meaning::Legacy
            )
        });
    (channel.map_or_else(|| has(&EARLY), |channel| EARLY.contains(&channel)), is_copy, !has(&["crd", "crds"]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_ordered_as_kubernetes_prefers_them() {
        let versions = ["v10", "v2", "v1", "v11beta2", "v3beta10", "v3beta1", "v12alpha1", "foo1", "v1beta"];
        assert!(versions.is_sorted_by_key(|version| version_priority(version)));
    }
}
