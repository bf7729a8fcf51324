//! Kinds and their schemas.

use std::sync::Arc;

use crate::{
    Span,
    field::{Constraints, Doc},
};

/// One version of a Kind.
#[derive(Clone, Debug)]
pub struct Kind {
    /// The API group. The core group is `core`.
    pub group: String,
    /// The API version.
    pub version: String,
    /// The name, such as `HTTPRoute`.
    pub name: String,
    /// The schema of the whole object.
    pub schema: Schema,
    /// Where it is defined.
    pub span: Span,
}

/// The schema of a value.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    /// The JSON type, if one is given.
    pub json_type: Option<String>,
    /// The description.
    pub doc: Option<Arc<Doc>>,
    /// What the value must be like.
    pub constraints: Option<Arc<Constraints>>,
    /// An object's fields, in source order.
    pub properties: Vec<Property>,
    /// The schema of a list's items.
    pub items: Option<Box<Schema>>,
    /// The schema of a map's values.
    pub values: Option<Box<Schema>>,
}

/// A field of an object.
#[derive(Clone, Debug)]
pub struct Property {
    /// The JSON name.
    pub name: String,
    /// Whether the object's `required` list has it.
    pub required: bool,
    /// The schema of its value.
    pub schema: Schema,
    /// Where its name is written.
    pub span: Span,
}
