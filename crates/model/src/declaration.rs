//! What Go and proto source declare.

use std::sync::Arc;

use crate::{Span, field::Doc};

/// A named thing in source, with the things that it holds.
#[derive(Clone, Debug)]
pub struct Declaration {
    /// What it is.
    pub kind: DeclarationKind,
    /// Its name. A Go method's starts with its receiver's type.
    pub name: String,
    /// Its type or signature, as it is written.
    pub signature: String,
    /// Its comment.
    pub doc: Option<Arc<Doc>>,
    /// Its fields, values, methods and nested declarations.
    pub members: Vec<Declaration>,
    /// Where its name is written.
    pub span: Span,
    /// The first line of its comment and the last line of its body.
    pub lines: (usize, usize),
}

/// The kinds of [`Declaration`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclarationKind {
    /// A Go type, or a proto message, enum or service.
    Type,
    /// A Go function or method, or a proto method.
    Function,
    /// A field.
    Field,
    /// A Go constant or variable, or a value of a proto enum.
    Value,
}
