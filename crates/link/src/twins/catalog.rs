//! Finds the Go type behind a Kind, a named schema or a proto message.

use portolan_model::schema::{CORE_GROUP, Kind, Origin};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    go::{Found, Types},
    symbols::only,
};

pub(super) struct Catalog<'a> {
    pub(super) types: &'a Types<'a>,
    by_name: FxHashMap<&'a str, Vec<Found<'a>>>,
    /// The import path and the name of each type that writes its own JSON.
    marshalers: FxHashSet<(&'a str, &'a str)>,
}

impl<'a> Catalog<'a> {
    pub(super) fn new(types: &'a Types<'a>) -> Self {
        let mut catalog = Self { types, by_name: <_>::default(), marshalers: <_>::default() };
        for found in types.packages.iter().flat_map(|package| Found::all(package)) {
            let name = found.declared.name.as_str();
            if found.declared.detail.kind.is_type() {
                catalog.by_name.entry(name).or_default().push(found);
            } else if let Some(receiver) = name.strip_suffix(".MarshalJSON") {
                catalog.marshalers.insert((found.package.path.as_str(), receiver));
            }
        }
        catalog
    }

    fn named(&self, name: &str) -> impl Iterator<Item = Found<'a>> + Clone + use<'_, 'a> {
        self.by_name.get(name).into_iter().flatten().copied()
    }

    pub(super) fn writes_own_json(&self, found: Found<'a>) -> bool {
        self.marshalers.contains(&(found.package.path.as_str(), found.declared.name.as_str()))
    }

    /// The type of `kind`: by its definition's name, by group and version, or by version where Go names no group.
    pub(super) fn of_kind(&self, kind: &Kind) -> Option<Found<'a>> {
        let by_definition = || if let Origin::OpenApi(name) = &kind.origin { self.of_definition(name) } else { None };
        let group = if kind.group == CORE_GROUP { "" } else { &kind.group };
        let is_kind = |found: &Found<'a>| self.types.struct_of(*found).is_some_and(|shape| shape.declared.is_kind());
        let declaring = self.named(&kind.name).filter(|found| {
            found.package.group_version.as_ref().is_some_and(|own| own.0 == group && own.1 == kind.version)
        });
        let groupless = self.named(&kind.name).filter(|found| {
            found.package.group_version.is_none() && found.package.name.as_ref() == Some(&kind.version)
        });
        by_definition()
            .or_else(|| only(declaring))
            .or_else(|| only(groupless.filter(is_kind)))
            .or_else(|| self.in_snippet(&kind.name))
    }

    /// The type of the definition `name`, which OpenAPI generators make of an import path and a type's name.
    pub(super) fn of_definition(&self, name: &str) -> Option<Found<'a>> {
        let (package, name) = name.rsplit_once('.').unwrap_or(("", name));
        let spells_path = |found: &Found<'a>| {
            let mut parts = found.package.path.split('/');
            let host = parts.next().unwrap_or_default();
            let written = || package.split(['.', '/']);
            let rest = parts.flat_map(|part| part.split('.'));
            written().eq(host.rsplit('.').chain(rest.clone())) || written().eq(host.split('.').chain(rest))
        };
        only(self.named(name).filter(spells_path))
            .or_else(|| only(self.named(name).filter(|found| found.package.name.as_deref() == Some(package))))
            .or_else(|| self.in_snippet(name))
    }

    /// The one type called `name` among the snippets.
    pub(super) fn in_snippet(&self, name: &str) -> Option<Found<'a>> {
        only(self.named(name).filter(|found| found.package.name.is_none()))
    }

    /// The one type called `name` anywhere.
    pub(super) fn unique(&self, name: &str) -> Option<Found<'a>> {
        only(self.named(name))
    }
}
