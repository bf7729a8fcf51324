//! Reads CRDs, OpenAPI files and bare JSON schemas into one model.

mod bare;
mod crd;
mod description;
mod helm;
mod identity;
mod keywords;
mod openapi;
mod operations;

pub(crate) use self::helm::has_action;
pub use self::{
    bare::parse_bare_schema,
    crd::{CrdDocument, crd_documents, holds_crd, parse_crd_document},
    identity::crd_identity,
    openapi::{holds_openapi, parse_openapi},
};
