//! The symbols by the names that prose calls them. Each index is made when it is first needed.

use std::sync::{Arc, OnceLock};

use portolan_schema::builtin::is_kubernetes;
use rustc_hash::FxHashSet;

use super::{
    candidates::FieldIndex,
    declared::Declarations,
    kinds::Kinds,
    owners::{Owner, owners},
};
use crate::{
    content::api::SchemaBody,
    go::Types,
    symbols::{HashIndex, Symbol, Symbols},
};

pub(crate) struct Names {
    pub(super) symbols: Arc<Symbols>,
    pub(super) kinds: Kinds,
    declarations: OnceLock<Declarations>,
    /// The symbols of the Kinds that are Kubernetes' own.
    built_in: FxHashSet<usize>,
    fields: OnceLock<FieldIndex>,
    /// The texts that some field allows or has as its default.
    values: OnceLock<FxHashSet<String>>,
    /// The symbols whose names end in `s`, by the rest.
    plurals: OnceLock<HashIndex>,
    owners: OnceLock<Vec<Option<Owner>>>,
}

impl Names {
    pub(crate) fn new(symbols: Arc<Symbols>, schemas: &[&SchemaBody], go: &Types<'_>) -> Self {
        let (declarations, fields, values, plurals, owners) = Default::default();
        let built_in = schemas.iter().filter(|body| body.kind.as_deref().is_some_and(is_kubernetes));
        let (kinds, built_in) = (Kinds::new(schemas, go, &symbols), built_in.map(|body| body.symbols.start).collect());
        Self { symbols, kinds, declarations, built_in, fields, values, plurals, owners }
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

    pub(super) fn fields(&self) -> &FieldIndex {
        self.fields.get_or_init(|| FieldIndex::new(&self.kinds, &self.symbols))
    }

    /// Whether the Kind whose symbol is at `kind` is Kubernetes' own.
    pub(super) fn is_built_in(&self, kind: usize) -> bool {
        self.built_in.contains(&kind)
    }

    /// Whether some field allows `text` as its value, or has it as its default.
    pub(super) fn is_value(&self, text: &str) -> bool {
        let gather = || {
            let constraints = self.symbols.list.iter().filter_map(|symbol| symbol.constraints.as_deref());
            let values = constraints.flat_map(|constraints| constraints.allowed.iter().chain(&constraints.default));
            values.filter_map(|value| value.as_str()).map(str::to_owned).collect()
        };
        self.values.get_or_init(gather).contains(text)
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
