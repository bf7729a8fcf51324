//! Boils a list of changes down for a reader.

use portolan_model::counted;

use super::{Action, Change, Impact};

/// Such as "2 breaking changes, 14 fields added, 0 fields removed".
pub fn tally(changes: &[Change]) -> String {
    let fields =
        |action| changes.iter().filter(|change| change.field.is_some() && change.difference.change == action).count();
    let breaking = changes.iter().filter(|change| change.difference.breaking && !change.nested).count();
    let (added, removed) = (counted(fields(Action::Added), "field"), counted(fields(Action::Removed), "field"));
    format!("{}, {added} added, {removed} removed", counted(breaking, "breaking change"))
}

/// The changes that have `impact`, in one list for each version of a Kind.
///
/// Each comes with how many fields came or went with it, and those are left out. So are changed descriptions.
pub fn outline(changes: &[Change], impact: Impact) -> Vec<Vec<(&Change, usize)>> {
    let with_nested = changes.chunk_by(|_, next| next.nested).map(|chunk| (&chunk[0], chunk.len() - 1));
    let is_listed =
        |change: &Change| change.difference.impact() == impact && change.difference.change != Action::Reworded;
    let listed: Vec<_> = with_nested.filter(|(change, _)| is_listed(change)).collect();
    let by_kind = listed.chunk_by(|(one, _), (next, _)| one.kind == next.kind && one.api_version == next.api_version);
    by_kind.map(<[_]>::to_vec).collect()
}
