//! The symbol table: every Kind, field, type and function, under the id that the contract gives it.

mod index;
mod tree;

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use portolan_model::{
    Href, Span, SymbolId,
    field::{Constraints, Doc},
    prose::Tone,
    symbol::without_variant,
};
use rustc_hash::FxHashMap;

pub(crate) use self::{index::HashIndex, tree::only};
use crate::{
    page::{PageId, Pages},
    relation::Relation,
};

/// What a symbol is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SymbolKind {
    /// A version of a Kind.
    Kind,
    /// A Go type, a proto message, enum or service, a named schema, or a chart.
    Type,
    /// A function or a method.
    Function,
    /// A field of a schema, of Go or of proto, or a value of a chart.
    Field,
    /// A constant, a variable or a value of an enum.
    Value,
}

/// Something that has an id, an anchor and perhaps a description.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// Such as `api:apps/v1/Deployment.spec.replicas`.
    pub id: SymbolId,
    /// What it is.
    pub kind: SymbolKind,
    /// The last part of its id.
    pub name: String,
    /// The page that shows it.
    pub page: PageId,
    /// Its anchor there. Empty if it is the subject of the whole page.
    pub anchor: String,
    /// How many symbols of its page lie above it.
    pub depth: usize,
    /// Its type or signature.
    pub type_name: TypeName,
    /// Whether it must be given.
    pub required: bool,
    /// Whether it should no longer be used.
    pub deprecated: bool,
    /// Whether it is a further variant's copy of a symbol with the same anchor. Pages and search leave it out.
    pub is_copy: bool,
    /// Whether it lies inside a type of Kubernetes that a project's Kind embeds, and is as Kubernetes has it.
    pub is_stock: bool,
    /// The index of its description in [`Symbols::docs`].
    pub doc: Option<usize>,
    /// What its value must be like.
    pub constraints: Option<Arc<Constraints>>,
    /// The version that added it, if that is known.
    pub since: Option<Arc<Since>>,
    /// What few symbols have.
    pub extras: Option<Arc<Extras>>,
    /// Where it is declared.
    pub span: Span,
}

impl Symbol {
    /// A symbol at the top of `page`, with no anchor, type or description. Meant for `..Symbol::new(…)`.
    pub fn new(id: SymbolId, kind: SymbolKind, name: &str, page: PageId, span: &Span) -> Self {
        Self {
            id,
            kind,
            name: name.to_owned(),
            page,
            anchor: String::new(),
            depth: 0,
            type_name: TypeName::default(),
            required: false,
            deprecated: false,
            is_copy: false,
            is_stock: false,
            doc: None,
            constraints: None,
            since: None,
            extras: None,
            span: span.clone(),
        }
    }

    /// The type of Kubernetes that it embeds.
    pub fn kubernetes_type(&self) -> Option<&KubernetesType> {
        self.extras.as_ref()?.kubernetes_type.as_deref()
    }

    /// Its address.
    pub fn href(&self, pages: &Pages) -> Href {
        pages[self.page].href.with_anchor(&self.anchor)
    }
}

/// A type or a signature: text whose parts may link to other symbols. It is cheap to clone, and serialises as text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypeName(Option<Arc<(String, Vec<TypeLink>)>>);

/// A part of a [`TypeName`] that names a symbol.
#[derive(Clone, Debug, PartialEq)]
pub struct TypeLink {
    /// The bytes of the text that it covers.
    pub range: Range<usize>,
    /// The whole id of the symbol, which need not be placed yet, or ever.
    pub id: SymbolId,
    /// Where the symbol is documented if the site lacks it. With neither, the part is plain text.
    pub elsewhere: Option<Href>,
}

impl TypeName {
    /// `text` with `links`, which are in order and do not overlap.
    pub fn new(text: String, links: Vec<TypeLink>) -> Self {
        Self(Some(Arc::new((text, links))))
    }

    /// The plain text.
    pub fn as_str(&self) -> &str {
        self.0.as_ref().map_or("", |parts| &parts.0)
    }

    /// The parts that name symbols.
    pub fn links(&self) -> &[TypeLink] {
        self.0.as_ref().map_or(&[], |parts| &parts.1)
    }
}

impl From<String> for TypeName {
    fn from(text: String) -> Self {
        Self::new(text, Vec::new())
    }
}

impl std::ops::Deref for TypeName {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl serde::Serialize for TypeName {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// Stands for the version of what has changed since the last one.
pub const UNRELEASED: &str = "unreleased";

/// The version that added a symbol.
#[derive(Clone, Debug, PartialEq)]
pub struct Since {
    /// The version's name.
    pub version: String,
    /// The page of its changes.
    pub href: Option<Href>,
}

/// What few symbols have, kept apart so that the others stay small.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    /// A second name to show beside the first, such as the JSON name of a Go field.
    pub other_name: Option<String>,
    /// Short labels beside the name.
    pub badges: Vec<Badge>,
    /// Allowed values that have a name or a description. They are shown in place of the constraints' list.
    pub values: Vec<AllowedValue>,
    /// Whether only Go knows those values, so that the API server accepts others too.
    pub values_are_unenforced: bool,
    /// The type of Kubernetes that a field has or holds.
    pub kubernetes_type: Option<Box<KubernetesType>>,
    /// Further lines under the description.
    pub facts: Vec<Fact>,
    /// What holds for the items of a list or the values of a map, from the outside in.
    pub elements: Vec<Element>,
}

/// A type of Kubernetes, where a project's Kind embeds it.
#[derive(Clone, Debug, PartialEq)]
pub struct KubernetesType {
    /// Such as `Container`.
    pub name: &'static str,
    /// Where Kubernetes documents it.
    pub docs: Option<Href>,
    /// The indexes of the fields in it that the project has added or narrowed.
    pub changed: Vec<usize>,
}

/// What holds for each item of a list, or each value of a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    /// Such as "Each item".
    pub label: &'static str,
    /// The index of its description in [`Symbols::docs`].
    pub doc: Option<usize>,
    /// What it must be like.
    pub constraints: Option<Arc<Constraints>>,
    /// Further lines.
    pub facts: Vec<Fact>,
}

/// A short label.
#[derive(Clone, Debug, PartialEq)]
pub struct Badge {
    /// The text.
    pub label: String,
    /// The colour, or none for grey.
    pub tone: Option<Tone>,
}

/// One of the values that a field allows.
#[derive(Clone, Debug, PartialEq)]
pub struct AllowedValue {
    /// The value.
    pub value: serde_json::Value,
    /// The name of its constant.
    pub name: Option<String>,
    /// The index of its description in [`Symbols::docs`].
    pub doc: Option<usize>,
}

/// A labelled line about a symbol.
#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    /// The label, such as "Embedded from".
    pub label: String,
    /// The values, each shown as code.
    pub values: Vec<TypeName>,
}

/// What a shortened id stands for.
#[derive(Debug, PartialEq, Eq)]
pub enum Lookup {
    /// The symbol at this index.
    Found(usize),
    /// Any of the symbols at these indexes.
    Ambiguous(Vec<usize>),
    /// No symbol.
    Missing,
}

/// All symbols of a site.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// The symbols. Those of one page are neighbours, each parent before its children.
    pub list: Vec<Symbol>,
    /// The descriptions. Symbols share them, so that each is linked, rendered and indexed once.
    pub docs: Vec<Arc<Doc>>,
    /// For each symbol, the same thing in the other languages.
    pub twins: Relation,
    /// The index in `docs` of each description, by its address.
    doc_indexes: FxHashMap<usize, usize>,
    by_id: OnceLock<HashIndex>,
    by_name: OnceLock<HashIndex>,
    /// For each symbol, the index after the last one under it.
    ends: OnceLock<Vec<u32>>,
}

impl Symbols {
    /// The index of `doc`, which is added if it is new.
    pub(crate) fn intern(&mut self, doc: Option<&Arc<Doc>>) -> Option<usize> {
        let doc = doc?;
        Some(*self.doc_indexes.entry(Arc::as_ptr(doc).addr()).or_insert_with(|| {
            self.docs.push(doc.clone());
            self.docs.len() - 1
        }))
    }

    /// The description of `symbol`.
    pub fn doc(&self, symbol: &Symbol) -> Option<&Doc> {
        Some(&self.docs[symbol.doc?])
    }

    /// `index`, or if that is a further variant's copy, the symbol that its page shows.
    pub fn shown(&self, index: usize) -> usize {
        let copy = Some(&self.list[index]).filter(|symbol| symbol.is_copy);
        copy.and_then(|copy| self.spelled(without_variant(copy.id.as_str()))).unwrap_or(index)
    }

    /// The index of the symbol whose whole id is `id`. Like [`Symbols::find`], it is for when all are placed.
    pub fn index_of(&self, id: &SymbolId) -> Option<usize> {
        self.spelled(id.as_str())
    }

    fn spelled(&self, id: &str) -> Option<usize> {
        self.by_id().candidates(id).find(|index| self.list[*index].id.as_str() == id)
    }

    /// The first call makes the index, so one who will need it can have that done beside other work.
    pub(crate) fn by_id(&self) -> &HashIndex {
        self.by_id.get_or_init(|| HashIndex::new(self.list.iter().map(|symbol| symbol.id.as_str()).enumerate()))
    }

    /// Finds a whole id, or one that lacks some of its leading parts or its `@VARIANT`.
    pub fn find(&self, id: &str) -> Lookup {
        if let Some(index) = self.spelled(id) {
            return Lookup::Found(index);
        }
        let Some((language, path)) = id.split_once(':') else { return Lookup::Missing };
        let last_names = || self.list.iter().map(|symbol| last_name(symbol.id.as_str()));
        let by_name = self.by_name.get_or_init(|| HashIndex::new(last_names().enumerate()));
        let names_variant = without_variant(id) != id;
        let fits = |index: &usize| {
            let (symbol, own) = (&self.list[*index], self.list[*index].id.as_str());
            let whole = if names_variant || symbol.is_copy { own } else { without_variant(own) };
            whole.starts_with(language) && whole.strip_suffix(path).is_some_and(|head| head.ends_with([':', '/', '.']))
        };
        let mut found: Vec<usize> = by_name.candidates(last_name(id)).filter(fits).collect();
        // Most API types have a field of their own name, so the whole name of a declaration counts before a member's.
        let is_whole = |index: &usize| self.list[*index].anchor.len() <= path.len();
        if found.iter().any(is_whole) {
            found.retain(is_whole);
        }
        match found[..] {
            [] => Lookup::Missing,
            [index] => Lookup::Found(index),
            _ => Lookup::Ambiguous(found),
        }
    }
}

fn last_name(id: &str) -> &str {
    without_variant(id).rsplit([':', '/', '.']).next().unwrap_or(id)
}
