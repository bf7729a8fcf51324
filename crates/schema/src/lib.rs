//! What can be told from schemas alone. Knows no URL, no page and no disk.
//!
//! A [`Value`] is a schema with its references followed, and `catalog` flattens those of each Kind into `rows`. On these
//! stand the three jobs: `check` holds manifests against schemas, `diff` compares two states of an API, and `minimal`
//! writes the least manifest of a Kind. `json_schema` writes a Kind for editors, and `builtin` has the schemas of Kubernetes' own Kinds.

pub mod builtin;
pub mod catalog;
pub mod check;
pub mod diff;
pub mod json_schema;
pub mod logic;
pub mod minimal;
mod patterns;
pub mod rows;
mod stripped;
mod value;

pub use self::value::{Field, NamedType, Value, short_name};
