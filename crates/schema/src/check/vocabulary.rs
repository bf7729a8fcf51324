//! The names that make a block of code worth parsing.

use std::sync::Arc;

use portolan_model::schema::{Kind, Schema};
use rustc_hash::FxHashSet;

use crate::builtin;

/// What a project's manifests can name.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Vocabulary {
    /// Of Kinds and of API groups.
    names: FxHashSet<String>,
    /// Of the fields of the project's own Kinds, down to [`DEPTH`].
    fields: FxHashSet<String>,
}

/// How deep in a Kind a fragment may start.
const DEPTH: usize = 4;

impl Vocabulary {
    /// That of the project's `own` Kinds, of the `imported` ones, and of Kubernetes'.
    pub fn new(own: &[Arc<Kind>], imported: &[Arc<Kind>]) -> Self {
        let names = own.iter().chain(imported).flat_map(|kind| [kind.name.clone(), kind.group.clone()]).collect();
        let (mut fields, mut seen) = (FxHashSet::default(), FxHashSet::default());
        for kind in own {
            add_fields(&kind.schema, DEPTH, &mut fields);
            if seen.insert(Arc::as_ptr(&kind.definitions)) {
                kind.definitions.iter().for_each(|definition| add_fields(&definition.schema, 1, &mut fields));
            }
        }
        Self { names, fields: fields.into_iter().map(str::to_owned).collect() }
    }

    /// Whether `name` is that of a Kind or of an API group.
    pub fn knows(&self, name: &str) -> bool {
        self.names.contains(name)
            || builtin::kinds().iter().any(|kind| kind.name == name || kind.group == name)
            || builtin::was_kind(name)
    }

    /// Whether a fragment of one of the project's Kinds may have `name` among its outermost keys.
    pub fn has_field(&self, name: &str) -> bool {
        self.fields.contains(name)
    }

    /// Whether no fragment can be placed, because the project has no Kind.
    pub fn has_no_fields(&self) -> bool {
        self.fields.is_empty()
    }
}

fn add_fields<'a>(schema: &'a Schema, depth: usize, fields: &mut FxHashSet<&'a str>) {
    schema.items.iter().for_each(|items| add_fields(items, depth, fields));
    for property in schema.properties.iter().filter(|_| depth > 0) {
        fields.insert(&property.name);
        add_fields(&property.schema, depth - 1, fields);
    }
}
