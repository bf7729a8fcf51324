//! The types, functions and values of Go and proto, and the named schemas, by name.

use portolan_model::{
    Language,
    schema::{is_api_version, version_priority},
};
use portolan_schema::short_name;

use super::passage::words;
use crate::symbols::{HashIndex, Symbol, SymbolKind, Symbols};

/// A name that more declarations have is never narrowed down to one.
const MOST_NAMESAKES: usize = 200;

pub(super) struct Declarations(HashIndex);

impl Declarations {
    pub(super) fn new(symbols: &Symbols) -> Self {
        let is_declaration = |symbol: &Symbol| {
            symbol.depth == 0 && symbol.kind != SymbolKind::Kind && !symbol.is_copy && !symbol.anchor.contains('.')
        };
        let declarations = symbols.list.iter().enumerate().filter(|(_, symbol)| is_declaration(symbol));
        Self(HashIndex::new(declarations.map(|(index, symbol)| (index, short_name(&symbol.name)))))
    }

    fn called<'a>(&'a self, symbols: &'a Symbols, name: &'a str) -> impl Iterator<Item = usize> {
        self.0.candidates(name).filter(move |index| short_name(&symbols.at(*index).name) == name)
    }

    pub(super) fn has_type(&self, symbols: &Symbols, name: &str) -> bool {
        self.called(symbols, name).any(|index| symbols.at(index).kind == SymbolKind::Type)
    }

    /// The declaration called `name` of which `fits` holds, if all such are twins or versions of each other.
    pub(super) fn find(&self, symbols: &Symbols, name: &str, fits: impl Fn(&Symbol) -> bool) -> Option<usize> {
        if self.called(symbols, name).nth(MOST_NAMESAKES).is_some() {
            return None;
        }
        let fitting: Vec<_> = self.called(symbols, name).filter(|index| fits(symbols.at(*index))).collect();
        let stands_for_itself = |index: &usize| {
            let is_go = |index: usize| symbols.at(index).id.language() == Language::Go;
            is_go(*index) || !symbols.twins_of(*index).any(|twin| is_go(twin) && fitting.contains(&twin))
        };
        let distinct = || fitting.iter().copied().filter(stands_for_itself);
        let parts = |index: usize| words(package_of(symbols.at(index)));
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
