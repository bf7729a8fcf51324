//! The symbol table: every Kind, field, type and function, under the id that the contract gives it.

use std::sync::{Arc, OnceLock};

use portolan_model::{
    Href, Span,
    field::{Constraints, Doc},
};
use rustc_hash::FxHashMap;

use crate::page::{Page, PageId};

/// What a symbol is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SymbolKind {
    /// A version of a Kind.
    Kind,
    /// A Go type, or a proto message, enum or service.
    Type,
    /// A function or a method.
    Function,
    /// A field, in any of the three languages.
    Field,
    /// A constant, a variable or a value of an enum.
    Value,
}

/// Something that has an id, an anchor and perhaps a description.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// Such as `api:apps/v1/Deployment.spec.replicas`.
    pub id: String,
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
    pub type_name: String,
    /// Whether it must be given.
    pub required: bool,
    /// The index of its description in [`Symbols::docs`].
    pub doc: Option<usize>,
    /// What its value must be like.
    pub constraints: Option<Arc<Constraints>>,
    /// Where it is declared.
    pub span: Span,
}

impl Symbol {
    /// Its address.
    pub fn href(&self, pages: &[Page]) -> Href {
        pages[self.page.index()].href.with_anchor(&self.anchor)
    }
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
#[derive(Debug, Default)]
pub struct Symbols {
    /// The symbols. Those of one page are neighbours, each parent before its children.
    pub list: Vec<Symbol>,
    /// The descriptions. Symbols share them, so that each is linked, rendered and indexed once.
    pub docs: Vec<Arc<Doc>>,
    /// The index in `docs` of each description, by its address.
    doc_indexes: FxHashMap<usize, usize>,
    by_name: OnceLock<FxHashMap<String, Vec<usize>>>,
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

    /// The range that holds the symbol at `index` and all under it.
    pub fn subtree(&self, index: usize) -> std::ops::Range<usize> {
        let root = &self.list[index];
        let inside = self.list[index + 1..].iter().take_while(|next| next.page == root.page && next.depth > root.depth);
        index..index + 1 + inside.count()
    }

    /// Finds a whole id, or one that lacks some of its leading parts.
    pub fn find(&self, id: &str) -> Lookup {
        let Some((language, path)) = id.split_once(':') else { return Lookup::Missing };
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
            for (index, symbol) in self.list.iter().enumerate() {
                by_name.entry(last_name(&symbol.id).to_owned()).or_default().push(index);
            }
            by_name
        });
        let named = by_name.get(last_name(id)).map_or(&[][..], Vec::as_slice).iter().copied();
        let fits = |index: &usize| {
            let whole = &self.list[*index].id;
            whole.starts_with(language) && whole.strip_suffix(path).is_some_and(|head| head.ends_with([':', '/', '.']))
        };
        let found: Vec<usize> = named.filter(fits).collect();
        match (found.iter().find(|index| self.list[**index].id == id), found.as_slice()) {
            (Some(index), _) | (None, [index]) => Lookup::Found(*index),
            (None, []) => Lookup::Missing,
            _ => Lookup::Ambiguous(found),
        }
    }
}

fn last_name(id: &str) -> &str {
    id.rsplit([':', '/', '.']).next().unwrap_or(id)
}
