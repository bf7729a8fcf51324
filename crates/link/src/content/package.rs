//! The content of a Go or proto package's page.

use std::{ops::Range, sync::Arc};

use portolan_model::{code::Colours, field::Doc};

use crate::{
    anchors::Placement,
    piece::Piece,
    symbols::{Fact, TypeName},
};

/// The content of a package's page.
#[derive(Debug, Default)]
pub struct PackageBody {
    /// Such as "Go package".
    pub label: &'static str,
    /// How to import it, its API group and the like.
    pub facts: Vec<Fact>,
    /// The package's comment.
    pub(crate) doc: Arc<Doc>,
    pub(crate) placement: Placement,
    /// The examples of the package as a whole.
    pub examples: Vec<Example>,
    /// The declarations.
    pub sections: Vec<Section>,
}

impl PackageBody {
    /// The package's comment.
    pub fn overview(&self) -> Piece<'_> {
        Piece::whole(&self.doc.prose)
    }
}

/// Declarations of one kind.
#[derive(Debug)]
pub struct Section {
    /// The heading.
    pub title: &'static str,
    /// The heading's anchor.
    pub anchor: String,
    /// The declarations.
    pub entries: Vec<Declared>,
}

/// A declaration with a heading, or a group of values with none.
#[derive(Debug, Default)]
pub struct Declared {
    /// The index of the symbol that heads it. That symbol's type is the code to show.
    pub symbol: Option<usize>,
    /// The keyword that declares it.
    pub keyword: &'static str,
    /// Whether it belongs to the type above it, as a method does.
    pub is_nested: bool,
    /// The colours of the code.
    pub colours: Colours,
    /// The index of a group's description.
    pub doc: Option<usize>,
    /// The symbols of its table: fields, values or methods.
    pub rows: Range<usize>,
    /// The declarations that name it.
    pub used_by: Vec<TypeName>,
    /// Its examples.
    pub examples: Vec<Example>,
}

/// A Go example.
#[derive(Debug)]
pub struct Example {
    /// Its anchor.
    pub anchor: String,
    /// What tells it from the other examples of its declaration, or nothing.
    pub suffix: String,
    /// The index of its description.
    pub doc: Option<usize>,
    /// The code.
    pub code: TypeName,
    /// The colours of the code.
    pub colours: Colours,
    /// What it prints.
    pub output: Option<String>,
}
