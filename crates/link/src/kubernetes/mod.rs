//! Finds the types of Kubernetes that a project's Kinds embed, so that pages and search can lead with the project's own.
//!
//! A field's Go twin names its type. Without one, `shape` compares the fields under it with the `table`.

mod shape;
mod table;

use std::ops::Range;

use portolan_model::{Language, schema::Definition};
use portolan_schema::{Value, builtin::is_kubernetes, short_name};
use rayon::prelude::*;

pub(crate) use self::table::TABLE;
use crate::{
    content::api::SchemaBody,
    declarations::extras,
    symbols::{KubernetesType, Symbol, Symbols},
};

/// What was found on one page.
#[derive(Default)]
struct Embedded {
    types: Vec<(usize, KubernetesType)>,
    /// The fields that are as Kubernetes has them.
    stock: Vec<Range<usize>>,
}

/// Names the type of each field that embeds one, and marks the fields inside it as stock. Twins must be joined.
pub(crate) fn mark_embedded(symbols: &mut Symbols, schemas: &[&SchemaBody]) {
    let of_project = schemas.par_iter().filter(|body| body.kind.as_ref().is_some_and(|kind| !is_kubernetes(kind)));
    let table = &*symbols;
    let pages: Vec<_> = of_project
        .map(|body| {
            let mut found = Embedded::default();
            table.children(body.symbols.start).for_each(|field| found.search(table, field));
            found
        })
        .collect();
    for Embedded { types, stock } in pages {
        stock.into_iter().flatten().for_each(|index| symbols.list[index].is_stock = true);
        for (index, embedded) in types {
            extras(&mut symbols.list[index]).kubernetes_type = Some(Box::new(embedded));
        }
    }
}

impl Embedded {
    /// Looks at the project's own field at `index`, and at those under it.
    fn search(&mut self, symbols: &Symbols, index: usize) {
        if symbols.below(index).is_empty() {
            return;
        }
        let declared = declared_type(symbols, index);
        let Some(definition) = declared.or_else(|| shape::recognise(symbols, index)) else {
            return symbols.children(index).for_each(|child| self.search(symbols, child));
        };
        let mut changed = Vec::new();
        self.compare(symbols, index, (table::value_of(definition), declared.is_some()), &mut changed);
        let (name, docs) = (short_name(&definition.name), table::public_docs(definition));
        self.types.push((index, KubernetesType { name, docs, changed }));
    }

    /// Sorts the fields under `parent`, which has the type `value`, into stock ones and `changed` ones.
    fn compare(
        &mut self,
        symbols: &Symbols,
        parent: usize,
        (value, is_declared): (Value<'_>, bool),
        changed: &mut Vec<usize>,
    ) {
        for child in symbols.children(parent) {
            match shape::counterpart(symbols, child, value) {
                Some(same) => {
                    if is_narrowed(symbols.at(child), same) {
                        changed.push(child);
                    } else {
                        self.stock.push(child..child + 1);
                    }
                    self.compare(symbols, child, (same, is_declared), changed);
                }
                // Go cannot add a field to another module's type, so this one is of another release of Kubernetes.
                None if is_declared => self.stock.push(child..symbols.below(child).end),
                None => {
                    changed.push(child);
                    self.search(symbols, child);
                }
            }
        }
    }
}

/// The type of Kubernetes that the Go twin of the field at `index` has or holds.
fn declared_type(symbols: &Symbols, index: usize) -> Option<&'static Definition> {
    let twin = symbols.twins.among(index, &symbols.list).find(|twin| twin.id.language() == Language::Go)?;
    let name = twin.type_name.links().last()?.id.path();
    name.starts_with("k8s.io/").then(|| TABLE.of_go_type(name)).flatten()
}

/// Whether `field` has a CEL rule, of which Kubernetes' types have none, or allows only some of the values of `stock`.
fn is_narrowed(field: &Symbol, stock: Value<'_>) -> bool {
    let Some(own) = &field.constraints else { return false };
    let allows_fewer = || stock.constraints().is_some_and(|stock| own.allowed.len() < stock.allowed.len());
    !own.rules.is_empty() || !own.allowed.is_empty() && allows_fewer()
}
