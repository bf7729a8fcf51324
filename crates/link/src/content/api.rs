//! The content of the API reference's pages.

use std::{ops::Range, sync::Arc};

use portolan_model::{Span, schema::Kind};
use portolan_schema::diff::Change;

use crate::{page::PageId, symbols::TypeName};

/// The content of a page of the API reference.
#[derive(Debug)]
pub enum ApiBody {
    /// The Kinds of all groups, or of one.
    Index(IndexBody),
    /// A version of a Kind, or a named schema.
    Schema(SchemaBody),
    /// What one version of the project changed.
    Changes(ChangesBody),
}

/// A list of Kinds.
#[derive(Debug, Default)]
pub struct IndexBody {
    /// The groups, by name.
    pub groups: Vec<Group>,
    /// The list of named schemas, if there is one.
    pub definitions: Option<PageId>,
    /// Each version of the project with the page of its changes, newest first.
    pub changes: Vec<(String, PageId)>,
}

/// An API group.
#[derive(Clone, Debug)]
pub struct Group {
    /// The name.
    pub name: String,
    /// For each Kind, its versions.
    pub kinds: Vec<Arc<[Version]>>,
}

/// A version of a Kind. In a list, the one that users should pick is first.
#[derive(Clone, Debug)]
pub struct Version {
    /// Its main definition.
    pub kind: Arc<Kind>,
    /// Its page.
    pub page: PageId,
}

/// The page of a version of a Kind, or of a named schema.
#[derive(Debug)]
pub struct SchemaBody {
    /// The symbols that it shows: its subject, and then the fields of all variants.
    pub symbols: Range<usize>,
    /// The main definition, if the subject is a Kind.
    pub kind: Option<Arc<Kind>>,
    /// All versions of that Kind.
    pub versions: Arc<[Version]>,
    /// The least manifest that the schema accepts.
    pub manifest: Option<portolan_schema::minimal::Minimal>,
    /// Its definitions, the main one first.
    pub variants: Vec<VariantSummary>,
    /// The fields that have it as their type.
    pub appears_in: Vec<TypeName>,
}

/// One definition of a page's subject.
#[derive(Debug)]
pub struct VariantSummary {
    /// Such as `experimental`. Empty if there is no other.
    pub label: String,
    /// Where it is defined.
    pub span: Span,
    /// The paths of the outermost fields that it has and some other lacks.
    pub own_fields: Vec<String>,
}

/// The changes of one version of the project.
#[derive(Debug)]
pub struct ChangesBody {
    /// The version's name.
    pub version: String,
    /// The version that it is compared with.
    pub previous: String,
    /// The changes.
    pub changes: Vec<Change>,
}
