//! The checks of lists.

use portolan_model::{field::Count, manifest::is_placeholder, yaml::Yaml};
use rustc_hash::FxHashMap;

use super::{
    fault::Cause,
    scalars::brief,
    walk::{Mode, Walk},
};
use crate::Value;

impl Walk<'_> {
    pub(super) fn list(&mut self, label: &Yaml, items: &[Yaml], schema: Value<'_>, mode: Mode) {
        let constraints = schema.constraints().unwrap_or_default();
        if let Some(element) = schema.element() {
            let mode = Mode { keeps_unknown: mode.keeps_unknown || constraints.preserve_unknown_fields, ..mode };
            for (index, item) in items.iter().enumerate() {
                self.inside(format_args!("[{index}]"), |walk| walk.value(item, item, element, mode));
            }
        }
        self.count(label, items.len(), (constraints.items, "item"), mode);
        // The built-in Kinds have list types too, but accept repeats.
        let list_type = constraints.list_type.as_deref().filter(|_| self.is_crd);
        if list_type == Some("map") && !constraints.list_map_keys.is_empty() {
            self.repeats(items, &constraints.list_map_keys);
        } else if list_type == Some("set") || constraints.unique_items {
            self.repeats(items, &[]);
        }
    }

    /// Reports each item that has the `keys` of an earlier one, or that equals it if there are none.
    fn repeats(&mut self, items: &[Yaml], keys: &[String]) {
        let shown = |node: &Yaml| {
            let mut json = node.to_json();
            json.sort_all_objects();
            // `1.0` is sent as `1`.
            let as_sent = json.as_f64().filter(|_| json.is_f64()).map(|number| number.to_string());
            (!is_placeholder(node)).then(|| as_sent.unwrap_or_else(|| json.to_string()))
        };
        let mut firsts = FxHashMap::default();
        for (index, item) in items.iter().enumerate() {
            let parts = keys.iter().map(|key| Some(format!("{key}: {}", shown(item.get(key)?)?)));
            let identity = if keys.is_empty() {
                shown(item)
            } else {
                parts.collect::<Option<Vec<_>>>().map(|parts| parts.join(", "))
            };
            let Some(identity) = identity else { continue };
            let first = *firsts.entry(identity.clone()).or_insert(index);
            if first != index {
                let predicate = format!("repeats `{}`, which item {first} has", brief(&identity));
                self.inside(format_args!("[{index}]"), |walk| walk.invalid(item, &predicate).cause = Cause::Choice);
            }
        }
    }

    /// Checks how many items or keys there are.
    pub(super) fn count(&mut self, label: &Yaml, count: usize, (bounds, noun): (Count, &str), mode: Mode) {
        let counted = |bound: u64| portolan_model::counted(bound as usize, noun);
        if let Some(most) = bounds.max.filter(|most| count as u64 > *most) {
            self.invalid(label, &format!("must have at most {}, not {count}", counted(most))).cause = Cause::Choice;
        }
        if let Some(least) = bounds.min.filter(|least| (count as u64) < *least) {
            let message = |subject: &str| format!("{subject} must have at least {}, not {count}", counted(least));
            self.absent(label, mode, Cause::Value, message);
        }
    }
}
