//! The types, functions and values of Go and proto, and the named schemas, by name.

use portolan_model::{
    Language,
    schema::{is_api_version, version_priority},
};
use portolan_schema::short_name;
use rustc_hash::FxHashMap;

use super::passage::words;
use crate::{
    graph::{Relation, Tree},
    symbols::{Symbol, SymbolKind},
};

/// A name that more declarations have is never narrowed down to one.
const MOST_NAMESAKES: usize = 200;

pub(super) struct Declared<'a>(FxHashMap<&'a str, Vec<usize>>);

impl<'a> Declared<'a> {
    pub(super) fn new(tree: &Tree<'a>) -> Self {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, symbol) in tree.symbols.list.iter().enumerate() {
            if symbol.depth == 0 && symbol.kind != SymbolKind::Kind && !symbol.is_copy && !symbol.anchor.contains('.') {
                by_name.entry(short_name(&symbol.name)).or_default().push(index);
            }
        }
        Self(by_name)
    }

    pub(super) fn has_type(&self, tree: &Tree<'_>, name: &str) -> bool {
        self.0.get(name).is_some_and(|found| found.iter().any(|index| tree.at(*index).kind == SymbolKind::Type))
    }

    /// The declaration called `name` of which `fits` holds, if all such are twins or versions of each other.
    pub(super) fn find(
        &self,
        (tree, twins): (&Tree<'a>, &Relation),
        name: &str,
        fits: impl Fn(&Symbol) -> bool,
    ) -> Option<usize> {
        let named = self.0.get(name).filter(|named| named.len() <= MOST_NAMESAKES)?;
        let fitting: Vec<_> = named.iter().copied().filter(|index| fits(tree.at(*index))).collect();
        let stands_for_itself = |index: &usize| {
            let is_go = |index: usize| tree.at(index).id.language() == Language::Go;
            is_go(*index)
                || !twins.of(*index).iter().any(|twin| is_go(*twin as usize) && fitting.contains(&(*twin as usize)))
        };
        let distinct = || fitting.iter().copied().filter(stands_for_itself);
        let parts = |index: usize| words(package_of(tree.at(index)));
        let best =
            distinct().min_by_key(|index| parts(*index).rfind(|part| is_api_version(part)).map(version_priority))?;
        let unversioned = |index: usize| parts(index).filter(|part| !is_api_version(part));
        distinct().all(|other| unversioned(other).eq(unversioned(best))).then_some(best)
    }
}

/// The import path, the proto package, or the start of a named schema's name.
fn package_of(symbol: &Symbol) -> &str {
    symbol.id.package_and_name().map_or("", |(package, _)| package)
}

/// Whether code could write `qualifier` before the name of `symbol`, as in `io.Reader`, `corev1.Pod` or `a.v1.Pod`.
pub(super) fn is_qualified_by(symbol: &Symbol, qualifier: &[&str]) -> bool {
    let mut parts = package_of(symbol).rsplit(['/', '.']);
    if qualifier.iter().rev().copied().eq(parts.clone().take(qualifier.len())) {
        return true;
    }
    match (qualifier, parts.next(), parts.next()) {
        ([alias], Some(last), Some(parent)) if is_api_version(last) => {
            alias.strip_suffix(last).unwrap_or(alias) == parent
        }
        _ => false,
    }
}
