//! Adds to a schema's field what generators drop on the way from Go.

use std::sync::Arc;

use crate::{
    declarations::extras,
    symbols::{AllowedValue, Symbol},
};

/// Gives the symbol at `field` the feature gates of the one at `go`, and the names and comments of its values.
pub(super) fn add_from_go(symbols: &mut [Symbol], field: usize, go: usize) {
    let Ok([field, go]) = symbols.get_disjoint_mut([field, go]) else { return };
    if let Some(marked) = go.constraints.as_ref().filter(|marked| !marked.feature_gates.is_empty()) {
        Arc::make_mut(field.constraints.get_or_insert_default()).feature_gates.clone_from(&marked.feature_gates);
    }
    let Some(constants) = go.extras.as_ref().map(|extras| &extras.values).filter(|values| !values.is_empty()) else {
        return;
    };
    let elements = field.extras.iter().flat_map(|extras| &extras.elements);
    let levels = field.constraints.iter().chain(elements.flat_map(|element| &element.constraints));
    let described = |value: &serde_json::Value| {
        let constant = constants.iter().find(|constant| constant.value == *value);
        constant.cloned().unwrap_or_else(|| AllowedValue { value: value.clone(), name: None, doc: None })
    };
    // Where the schema has a list of its own, that is what the API server enforces.
    let values = match levels.map(|level| &level.allowed).find(|allowed| !allowed.is_empty()) {
        Some(allowed) => allowed.iter().map(described).collect(),
        None => constants.clone(),
    };
    extras(field).values = values;
}
