//! Tells a CRD that was stripped of its schema, to fit a limit on size, from one that differs.

use rustc_hash::FxHashSet;

use crate::catalog::Variant;

/// Whether `copy` has no field that `full` lacks, and keeps unknown fields in place of all that it lacks itself.
pub(crate) fn only_drops_schema(full: &Variant<'_>, copy: &Variant<'_>) -> bool {
    // One that lacks only a few fields is another channel or release.
    if copy.rows.len() * 3 > full.rows.len() * 2 {
        return false;
    }
    let paths: FxHashSet<_> = copy.rows.iter().map(|row| row.path.as_str()).collect();
    let keeps_all = copy.kind.is_some_and(|kind| kind.resource.keeps_unknown_fields);
    let open = copy.rows.iter().filter(|row| keeps_all || row.value.levels().any(|level| level.keeps_unknown_fields()));
    let open: FxHashSet<_> = open.map(|row| row.path.as_str()).collect();
    let (shared, dropped): (Vec<_>, Vec<_>) = full.rows.iter().partition(|row| paths.contains(row.path.as_str()));
    let mut holders = dropped.iter().map(|row| full.rows[row.parent].path.as_str());
    shared.len() == copy.rows.len() && holders.all(|holder| !paths.contains(holder) || open.contains(holder))
}
