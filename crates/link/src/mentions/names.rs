//! The symbols by the names that prose calls them. Each index is made when it is first needed.

use std::sync::{Arc, OnceLock};

use super::{
    declared::Declarations,
    kinds::Kinds,
    owners::{Owner, owners},
};
use crate::{
    content::api::SchemaBody,
    go::Types,
    symbols::{HashIndex, Symbol, Symbols, only},
};

pub(crate) struct Names {
    pub(super) symbols: Arc<Symbols>,
    pub(super) kinds: Kinds,
    declarations: OnceLock<Declarations>,
    /// The fields of each Kind's main version, by their paths.
    paths: OnceLock<HashIndex>,
    /// The symbols whose names end in `s`, by the rest.
    plurals: OnceLock<HashIndex>,
    owners: OnceLock<Vec<Option<Owner>>>,
}

impl Names {
    pub(crate) fn new(symbols: Arc<Symbols>, schemas: &[&SchemaBody], go: &Types<'_>) -> Self {
        let (declarations, paths, plurals, owners) = Default::default();
        Self { kinds: Kinds::new(schemas, go, &symbols), symbols, declarations, paths, plurals, owners }
    }

    /// The symbol of each further version of a Kind, with that of its main one.
    pub(crate) fn main_versions(&self) -> impl Iterator<Item = (usize, usize)> {
        self.kinds.all().flat_map(|family| family.with_main())
    }

    /// Whether a Kind or a type is called `name`.
    pub(super) fn has_kind_or_type(&self, name: &str) -> bool {
        !self.kinds.called(name).is_empty() || self.declarations().has_type(&self.symbols, name)
    }

    /// The one declaration called `name` of which `fits` holds.
    pub(super) fn declaration(&self, name: &str, fits: impl Fn(&Symbol) -> bool) -> Option<usize> {
        self.declarations().find(&self.symbols, name, fits)
    }

    fn declarations(&self) -> &Declarations {
        self.declarations.get_or_init(|| Declarations::new(&self.symbols))
    }

    /// The field at `path`, if just one Kind has one there.
    pub(super) fn only_field_at(&self, path: &str) -> Option<usize> {
        let index = self.paths.get_or_init(|| {
            let of_kinds: Vec<_> = self.kinds.all().map(|family| self.symbols.below(family.main())).collect();
            HashIndex::new(of_kinds.into_iter().flatten().map(|field| (field, self.symbols.at(field).anchor.as_str())))
        });
        only(index.candidates(path).filter(|field| self.symbols.at(*field).anchor == path))
    }

    /// Whether some symbol is called by the plural of `name`.
    pub(super) fn has_plural_of(&self, name: &str) -> bool {
        let singular = |index: usize| self.symbols.at(index).name.strip_suffix('s');
        let all = || (0..self.symbols.list.len()).filter_map(|index| Some((index, singular(index)?)));
        self.plurals.get_or_init(|| HashIndex::new(all())).candidates(name).any(|index| singular(index) == Some(name))
    }

    /// Who has the description at `doc`.
    pub(super) fn owner(&self, doc: usize) -> Option<Owner> {
        self.owners.get_or_init(|| owners(&self.symbols))[doc]
    }
}
