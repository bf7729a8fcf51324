//! What Go and proto source have in common: declarations, their comments and the markers in those.

use std::{ops::Range, sync::Arc};

use crate::{
    Href, Span, SymbolId,
    code::Colours,
    field::{Constraints, Doc},
};

/// A named thing in source, with the things that it holds. `D` is what only its language knows.
#[derive(Clone, Debug)]
pub struct Declaration<D> {
    /// Its name. A Go method's starts with its receiver's type and a dot.
    pub name: String,
    /// Its comment.
    pub comment: Comment,
    /// Its fields, values, methods and nested declarations, in source order.
    pub members: Vec<Declaration<D>>,
    /// Where its name is written.
    pub span: Span,
    /// The first line of its comment and the last line of its body.
    pub lines: (usize, usize),
    /// The rest.
    pub detail: D,
}

/// The comments around a declaration. They are read only once it is known to be published.
#[derive(Clone, Debug, Default)]
pub struct Comment {
    /// The comment right above it, as it is written. Empty once it is read.
    pub leading: String,
    /// The nearest comment above that one, if it may hold markers. Empty once it is read.
    pub detached: String,
    /// The comment that follows it. Empty once it is read.
    pub trailing: String,
    /// The line at which the comment starts.
    pub line: usize,
    /// Its prose, once it is read.
    pub doc: Option<Arc<Doc>>,
    /// Its markers, once it is read.
    pub markers: Option<Arc<Markers>>,
}

impl Comment {
    /// Whether it has markers of which `test` holds.
    pub fn marks(&self, test: impl FnOnce(&Markers) -> bool) -> bool {
        self.markers.as_deref().is_some_and(test)
    }

    /// Whether its prose or a marker says that the declaration should no longer be used.
    pub fn says_deprecated(&self) -> bool {
        self.doc.as_ref().is_some_and(|doc| doc.says_deprecated()) || self.marks(|markers| markers.deprecated)
    }
}

/// What the `+marker` lines of a comment say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Markers {
    /// Whether a field must be given, if they say. On a package, what holds where a field does not say.
    pub required: Option<bool>,
    /// What a value must be like.
    pub constraints: Constraints,
    /// What each item of a list must be like.
    pub items: Option<Box<Constraints>>,
    /// The constant that `+default=ref(…)` names.
    pub default_constant: Option<String>,
    /// The JSON type, if it is not what the Go type suggests.
    pub wire_type: Option<String>,
    /// Whether a type's constants are its only values.
    pub is_enum: bool,
    /// Whether the declaration is to stay out of the documentation.
    pub hidden: bool,
    /// Whether the declaration should no longer be used.
    pub deprecated: bool,
    /// Properties that a word or two state, such as "immutable".
    pub badges: Vec<&'static str>,
    /// Further facts, each a label and a value. Markers with no meaning here are among them, as they are written.
    pub facts: Vec<(&'static str, String)>,
}

/// A piece of source, coloured and linked from the parser's own tokens.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The source.
    pub text: String,
    /// Its colours.
    pub colours: Colours,
    /// The names in it that stand for declarations, in order.
    pub references: Vec<Reference>,
}

impl From<String> for Listing {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

/// A name in a [`Listing`].
#[derive(Clone, Debug)]
pub struct Reference {
    /// The bytes that it covers.
    pub range: Range<usize>,
    /// The whole id of the symbol that it stands for.
    pub id: SymbolId,
    /// Where the symbol is documented if the site lacks it.
    pub elsewhere: Option<Href>,
}

/// The name of the package that stands in for the one that a snippet lacks.
pub fn snippet_package(file: &crate::FilePath) -> String {
    format!("_/{}", file.stem())
}
