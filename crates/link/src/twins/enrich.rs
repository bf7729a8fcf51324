//! Adds to a schema's field what generators drop on the way from Go or proto.

use std::sync::Arc;

use crate::{
    declarations::extras,
    symbols::{AllowedValue, Symbol, SymbolKind, Symbols},
};

/// Gives the symbol at `field` the description of `twin`, if it has none or only the start of that.
pub(super) fn add_description(symbols: &mut Symbols, field: usize, twin: usize) {
    let (own, source) = (symbols.at(field), symbols.at(twin));
    if own.depth == 1 && own.name == "metadata" {
        return;
    }
    let doc = match symbols.doc(own).filter(|doc| !doc.source.trim().is_empty()) {
        Some(cut) => source.doc.filter(|whole| is_cut_from(&cut.source, &symbols.docs[*whole].source)),
        // A generator falls back on the comment of the field's type, too.
        None => source.doc.or_else(|| symbols.at(symbols.type_of(twin).filter(|_| source.depth > 0)?).doc),
    };
    if doc.is_some() {
        let is_deprecated = source.deprecated;
        symbols.list[field].doc = doc;
        symbols.list[field].deprecated |= is_deprecated;
    }
}

/// Generators cut a description after its first sentence, or at a length. Whole paragraphs are left out on purpose.
fn is_cut_from(start: &str, whole: &str) -> bool {
    let is_cut_short = !start.contains("\n\n") || !start.trim_end().ends_with('.');
    if start.len() >= whole.len() || !is_cut_short {
        return false;
    }
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(u8::is_ascii_alphanumeric)
    }
    let mut rest = letters(whole);
    letters(start).all(|letter| rest.next() == Some(letter)) && rest.next().is_some()
}

/// Gives the symbol at `field` the feature gates of the one at `go`, and the names and comments of its values.
/// `is_in_crd` says that the schema is all that the API server checks.
pub(super) fn add_from_go(symbols: &mut [Symbol], field: usize, go: usize, is_in_crd: bool) {
    let Ok([field, go]) = symbols.get_disjoint_mut([field, go]) else { return };
    if let Some(marked) = go.constraints.as_ref().filter(|marked| !marked.feature_gates.is_empty()) {
        Arc::make_mut(field.constraints.get_or_insert_default()).feature_gates.clone_from(&marked.feature_gates);
    }
    let Some(constants) = go.extras.as_ref().map(|extras| &extras.values).filter(|values| !values.is_empty()) else {
        return;
    };
    // Where the schema has a list of its own, that is what the API server enforces.
    let enforced = described_values(field, constants);
    let extras = extras(field);
    extras.values_are_unenforced = is_in_crd && enforced.is_none();
    extras.values = enforced.unwrap_or_else(|| constants.clone());
}

/// Gives the allowed values of the symbol at `field` the comments of the enum that is the type of `proto`.
pub(super) fn add_from_proto(symbols: &mut Symbols, field: usize, proto: usize) {
    let members = symbols.type_of(proto).into_iter().flat_map(|of_type| symbols.children(of_type));
    let constants: Vec<_> = members
        .map(|member| symbols.at(member))
        .take_while(|member| member.kind == SymbolKind::Value)
        .filter(|member| member.doc.is_some())
        .map(|member| AllowedValue { value: member.name.as_str().into(), name: None, doc: member.doc })
        .collect();
    if let Some(values) = described_values(symbols.at(field), &constants).filter(|_| !constants.is_empty()) {
        extras(&mut symbols.list[field]).values = values;
    }
}

/// The values that `field` or its items allow, if they have such a list, each with what `constants` know of it.
fn described_values(field: &Symbol, constants: &[AllowedValue]) -> Option<Vec<AllowedValue>> {
    let elements = field.extras.iter().flat_map(|extras| &extras.elements);
    let levels = field.constraints.iter().chain(elements.flat_map(|element| &element.constraints));
    let allowed = levels.map(|level| &level.allowed).find(|allowed| !allowed.is_empty())?;
    let described = |value: &serde_json::Value| {
        let constant = constants.iter().find(|constant| constant.value == *value);
        constant.cloned().unwrap_or_else(|| AllowedValue { value: value.clone(), name: None, doc: None })
    };
    Some(allowed.iter().map(described).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_description_is_cut_if_its_twin_goes_on() {
        let whole = "The size,\nin bytes. It can grow.\n\nIt cannot shrink.\n\nOnly in the next channel.";
        assert!(is_cut_from("The size, in bytes.", whole) && is_cut_from("The size, in by...", whole));
        assert!(!is_cut_from("The size, in bytes. It can grow.\n\nIt cannot shrink.", whole));
        assert!(!is_cut_from("The size in all.", whole) && !is_cut_from("The size", "The  size."));
    }
}
