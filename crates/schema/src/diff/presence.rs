//! Judges a field that comes or goes.

use portolan_model::schema::{Composition, Schema};

use super::{
    Action, Difference,
    field::{differences, has_default, shape},
};
use crate::{Value, rows::Row};

/// The field `rows[index]` is new. `old_parent` is what held its place before, unless that is new too.
pub(super) fn addition(rows: &[Row<'_>], index: usize, old_parent: Option<&Row<'_>>) -> Vec<Difference> {
    let row = &rows[index];
    let added = |breaking, summary: &str| Difference {
        to: Some(shape(row.value)),
        ..Difference::new(Action::Added, breaking, summary)
    };
    if is_implied(rows, row) {
        return [added(false, "field added")].into_iter().chain(limits(row)).collect();
    }
    let Some(old_parent) = old_parent else { return vec![added(false, "field added")] };
    let was_kept = old_parent.value.levels().any(Value::keeps_unknown_fields);
    let takes_anything = row.value.json_type().is_none() && row.value.own.composition.is_none();
    vec![match has_default(row) {
        false if row.required => added(true, "required field added"),
        true if is_counted(rows, row) => added(true, "field added, with a default that a limit counts"),
        _ if was_kept && !takes_anything => added(true, "field added, where any value was kept"),
        _ => added(false, "field added"),
    }]
}

/// The field `row` of the old `rows` is gone.
pub(super) fn removal(rows: &[Row<'_>], row: &Row<'_>) -> Difference {
    Difference::new(Action::Removed, !is_implied(rows, row), "field removed")
}

/// Whether every object of a CRD has the field, listed or not.
fn is_implied(rows: &[Row<'_>], row: &Row<'_>) -> bool {
    let implied = ["apiVersion", "kind", "metadata", "metadata.name", "metadata.generateName"];
    rows[0].value.is_in_crd() && implied.contains(&row.path.as_str())
}

/// What `row` asks of a field that was there all along.
fn limits(row: &Row<'_>) -> Vec<Difference> {
    let bare = Schema { json_type: row.value.json_type(), ..Schema::default() };
    let before = Row { path: String::new(), required: row.required, value: row.value.of(&bare), ..*row };
    differences(&before, row).into_iter().filter(|difference| difference.breaking).collect()
}

/// Whether being set where it was not can make a check of the objects around `row` fail.
fn is_counted(rows: &[Row<'_>], row: &Row<'_>) -> bool {
    let is_limited = |holder: Value<'_>| holder.constraints().is_some_and(|of| of.properties.max.is_some());
    let mut above = std::iter::successors(Some(row), |inner| (inner.depth > 0).then(|| &rows[inner.parent])).skip(1);
    let depends = |level: Value<'_>| {
        let of_whole = level.constraints().is_some_and(|constraints| !constraints.allowed.is_empty());
        of_whole || level.target.composition.as_deref().is_some_and(|composition| tests(composition, row.name))
    };
    rows[row.parent].value.levels().any(is_limited) || above.any(|holder| holder.value.levels().any(depends))
}

/// Whether a branch of `composition` looks at a field called `name`, or at how many there are.
fn tests(composition: &Composition, name: &str) -> bool {
    fn looks(branch: &Schema, name: &str) -> bool {
        branch.constraints.as_ref().is_some_and(|of| of.properties != Default::default())
            || branch.properties.iter().any(|field| field.name == name || looks(&field.schema, name))
            || branch.items.iter().any(|items| looks(items, name))
            || branch.composition.iter().any(|inner| inner.required.iter().any(|it| it == name) || tests(inner, name))
    }
    let Composition { all_of, any_of, one_of, not, .. } = composition;
    all_of.iter().chain(any_of).chain(one_of).chain(not).any(|branch| looks(branch, name))
}
