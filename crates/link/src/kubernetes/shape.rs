//! Tells which of Kubernetes' types a field has, from the names and types of the fields under it.

use std::cmp::Reverse;

use portolan_model::schema::{Definition, JsonType};
use portolan_schema::{Value, short_name};

use super::table::{TABLE, value_of};
use crate::symbols::{Symbols, only};

/// Fewer fields, at all depths together, are alike by chance.
const FEWEST_FIELDS: usize = 5;
/// From this many on, a type is still itself with a few fields more or less, as in another release of Kubernetes.
const MANY_FIELDS: usize = 10;

/// How the fields under a symbol compare with those of a type, at all depths.
#[derive(Clone, Copy, Default)]
struct Fit {
    shared: usize,
    added: usize,
}

/// The type that the field at `index` is shaped like, if one fits better than all others.
pub(super) fn recognise(symbols: &Symbols, index: usize) -> Option<&'static Definition> {
    if symbols.below(index).len() < FEWEST_FIELDS {
        return None;
    }
    let count = symbols.children(index).count();
    let foreign = symbols.children(index).filter(|child| !is_declared_by_project(symbols, *child));
    let field_name = symbols.at(index).name.to_lowercase();
    let mut fitting = Vec::new();
    for (definition, shared) in TABLE.sharing(foreign.map(|child| symbols.at(child).name.as_str())) {
        let lacking = definition.schema.properties.len() - shared;
        if shared * 4 < count * 3 || lacking >= shared || !is_ever_embedded(definition) {
            continue;
        }
        let fit = fit(symbols, index, value_of(definition));
        let is_close = if fit.shared < MANY_FIELDS { fit.added + lacking == 0 } else { fit.added * 4 <= fit.shared };
        // Only the field's name tells `PodAffinity` from `PodAntiAffinity`.
        let is_named = field_name.contains(&short_name(&definition.name).to_lowercase());
        if is_close && fit.shared >= FEWEST_FIELDS {
            fitting.push(((fit.shared, Reverse(lacking), is_named), definition));
        }
    }
    let best = fitting.iter().map(|(merit, _)| *merit).max()?;
    only(fitting.into_iter().filter(|(merit, _)| *merit == best)).map(|(_, definition)| definition)
}

/// Projects embed stable types. They model their own conditions on those of a Pod or a Job, but embed only `Condition`.
fn is_ever_embedded(definition: &Definition) -> bool {
    let name = short_name(&definition.name);
    let is_stable = !definition.name.contains("alpha") && !definition.name.contains("beta");
    is_stable && (name == "Condition" || !name.ends_with("Condition"))
}

fn fit(symbols: &Symbols, parent: usize, value: Value<'_>) -> Fit {
    let mut total = Fit::default();
    for child in symbols.children(parent) {
        let Some(same) = counterpart(symbols, child, value) else {
            total.added += 1;
            continue;
        };
        let inner = fit(symbols, child, same);
        total.shared += 1 + inner.shared;
        total.added += inner.added;
    }
    total
}

/// The field of `holder` that the symbol at `index` repeats, if it repeats one.
pub(super) fn counterpart<'a>(symbols: &Symbols, index: usize, holder: Value<'a>) -> Option<Value<'a>> {
    let symbol = symbols.at(index);
    let same = holder.field(&symbol.name).filter(|_| !is_declared_by_project(symbols, index))?;
    let is_other_scalar = [JsonType::String, JsonType::Integer, JsonType::Boolean].into_iter().any(|scalar| {
        symbol.type_name.as_str() == scalar.name()
            && same.json_type().is_some_and(|wanted| wanted != scalar && wanted != JsonType::IntOrString)
    });
    (!is_other_scalar).then_some(same)
}

fn is_declared_by_project(symbols: &Symbols, index: usize) -> bool {
    symbols.twins_of(index).any(|twin| !symbols.at(twin).id.path().starts_with("k8s.io"))
}
