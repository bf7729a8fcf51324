//! Compares two states of a Helm chart. Helm ignores a key that is gone without a word, so that breaks.

use std::sync::Arc;

use portolan_model::chart::{Chart, ChartValue};
use rustc_hash::FxHashMap;

use super::{Action, Change, Difference, Impact};

/// The changes from the charts of `old` to those of `new`.
pub(super) fn diff_charts(old: &[Arc<Chart>], new: &[Arc<Chart>]) -> Vec<Change> {
    let namesake = |chart: &Chart, among: &[Arc<Chart>]| among.iter().find(|other| other.name == chart.name).cloned();
    let mut changes = Vec::new();
    for chart in new {
        match namesake(chart, old) {
            Some(before) => changes.extend(diff_chart(&before, chart)),
            None => changes.push(change(chart, None, Difference::new(Action::Added, false, "chart added"))),
        }
    }
    let gone = old.iter().filter(|chart| namesake(chart, new).is_none());
    changes.extend(gone.map(|chart| change(chart, None, Difference::new(Action::Removed, true, "chart removed"))));
    changes
}

/// The changes from `old` to `new`, each parent before its children. The keys of a list's items are part of its default.
pub fn diff_chart(old: &Chart, new: &Chart) -> Vec<Change> {
    let (old_values, new_values) = (by_keys(old), by_keys(new));
    let is_nested = |value: &ChartValue, others: &FxHashMap<&[String], _>| {
        value.keys.len() > 1 && !others.contains_key(&value.keys[..value.keys.len() - 1])
    };
    let mut changes = Vec::new();
    for value in new.values.iter().filter(|value| !value.is_in_list) {
        if let Some(before) = old_values.get(&value.keys[..]) {
            changes.extend(differences(before, value).map(|difference| change(new, Some(value), difference)));
        } else {
            let difference =
                Difference { to: default(value), ..Difference::new(Action::Added, value.required, added(value)) };
            let nested = is_nested(value, &old_values) && !value.required;
            changes.push(Change { nested, ..change(new, Some(value), difference) });
        }
    }
    for value in old.values.iter().filter(|value| !value.is_in_list && !new_values.contains_key(&value.keys[..])) {
        let is_gone = !new.keys.has(&value.keys);
        let summary = if is_gone { "value removed" } else { "no longer listed, but can still be set" };
        let difference = Difference { from: default(value), ..Difference::new(Action::Removed, is_gone, summary) };
        let nested = is_nested(value, &new_values) && is_gone != new.keys.has(&value.keys[..value.keys.len() - 1]);
        changes.push(Change { nested, ..change(old, Some(value), difference) });
    }
    changes
}

fn by_keys(chart: &Chart) -> FxHashMap<&[String], &ChartValue> {
    chart.values.iter().filter(|value| !value.is_in_list).map(|value| (&value.keys[..], value)).collect()
}

fn added(value: &ChartValue) -> &'static str {
    if value.required { "required value added" } else { "value added" }
}

fn differences(old: &ChartValue, new: &ChartValue) -> impl Iterator<Item = Difference> {
    let is_scalar = |value: &ChartValue| value.default.as_ref().is_some_and(|it| it.is_boolean() || it.is_number());
    let is_map = |value: &ChartValue| value.default.is_none() && value.type_name == "object";
    let is_reshaped = is_scalar(old) && is_map(new) || is_map(old) && is_scalar(new);
    let allowed = |value: &ChartValue| value.constraints.as_ref().map(|it| it.allowed.clone()).unwrap_or_default();
    let (before, after) = (allowed(old), allowed(new));
    let refused: Vec<_> =
        before.iter().filter(|it| !after.is_empty() && !after.contains(it)).map(|it| it.to_string()).collect();
    let words = |value: &ChartValue| value.doc.as_ref().map(|doc| doc.source.split_whitespace().collect::<String>());
    let types = || (Some(old.type_name.clone()), Some(new.type_name.clone()));
    let found = [
        is_reshaped.then(|| Difference::changed(Impact::Breaking, "type changed", types().0, types().1)),
        (!is_reshaped && old.default != new.default && default(old).or(default(new)).is_some()).then(|| {
            let [from, to] = [old, new].map(|value| default(value).or_else(|| Some("none".to_owned())));
            Difference::changed(Impact::Safe, "default changed", from, to)
        }),
        (new.required && !old.required).then(|| Difference::changed(Impact::Breaking, "now required", None, None)),
        (!refused.is_empty())
            .then(|| Difference::changed(Impact::Breaking, "allowed values removed", Some(refused.join(", ")), None)),
        (words(old).unwrap_or_default() != words(new).unwrap_or_default())
            .then(|| Difference::new(Action::Reworded, false, "description changed")),
    ];
    found.into_iter().flatten()
}

/// The default of `value`, cut to the length of a line. An empty map is none, since its keys have their own.
fn default(value: &ChartValue) -> Option<String> {
    const LONGEST: usize = 120;
    let text = value.default.as_ref().map(ToString::to_string).filter(|text| text != "null" && text != "{}")?;
    Some(if text.len() > LONGEST { format!("{}…", &text[..text.floor_char_boundary(LONGEST)]) } else { text })
}

fn change(chart: &Chart, value: Option<&ChartValue>, difference: Difference) -> Change {
    Change {
        id: chart.id().member(value.map_or("", |value| &value.path)),
        kind: chart.name.clone(),
        api_version: None,
        field: value.map(|value| value.path.clone()),
        variant: None,
        difference,
        nested: false,
        span: value.map_or(&chart.span, |value| &value.span).clone(),
    }
}
