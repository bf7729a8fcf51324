//! The breaking changes of `portolan diff`: which of them are accepted, and their annotations.

use std::path::Path;

use anyhow::Result;
use portolan_model::{Severity, source::join_path};
use portolan_schema::diff::{Action, Change, Impact, outline};
use portolan_site::SourceTree;
use serde::{Deserialize, Serialize};

use crate::{annotations::Annotation, baseline};

/// A break in a baseline. It has the values, so that a further change to the same field is a new one.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Break {
    id: String,
    summary: String,
    from: Option<String>,
    to: Option<String>,
}

/// For each of `changes`, the break that it is, or is a part of.
fn breaks(changes: &[Change]) -> impl Iterator<Item = Option<Break>> {
    changes.chunk_by(|_, next| next.nested).flat_map(|whole| {
        whole.iter().map(move |part| {
            let Change { id, difference, .. } = if whole[0].difference.breaking { &whole[0] } else { part };
            let (summary, from, to) = (difference.summary.clone(), difference.from.clone(), difference.to.clone());
            part.difference.breaking.then(|| Break { id: id.to_string(), summary, from, to })
        })
    })
}

/// Makes the baseline in `file` accept every break of `changes`.
pub(super) fn accept_all(file: &Path, changes: &[Change]) -> Result<()> {
    let mut entries: Vec<_> = breaks(changes).flatten().collect();
    entries.sort();
    entries.dedup();
    baseline::write_entries(file, entries)
}

/// For each of `changes`, whether it is a break that the baseline in `file` accepts.
pub(super) fn accepted(file: &Path, changes: &[Change]) -> Result<Vec<bool>> {
    let entries = baseline::read::<Break>(file)?;
    Ok(breaks(changes).map(|entry| entry.is_some_and(|entry| entries.contains_key(&entry))).collect())
}

/// An error for each break that is not `accepted`, and a warning for each change that may affect clients.
/// `new` is the later side, and `describe` words a change with the number of fields that went with it.
pub(super) fn annotations(
    changes: &[Change],
    accepted: &[bool],
    new: &Path,
    describe: impl Fn(&Change, usize) -> String,
) -> Vec<Annotation> {
    let open = changes.iter().zip(accepted).filter(|(_, is_accepted)| !**is_accepted);
    let open: Vec<_> = open.map(|(change, _)| change.clone()).collect();
    let folder = if new.is_file() { new.parent().unwrap_or(new) } else { new };
    let tree = SourceTree::open(&Path::new(".").join(folder)).ok();
    let in_checkout = tree.as_ref().map(SourceTree::folder_in_checkout).unwrap_or_default();
    let annotate = |(change, inside): (&Change, usize), severity, title| {
        let file = if new.is_file() { new.file_name().and_then(|name| name.to_str()) } else { None };
        let file = file.unwrap_or(change.span.file.as_str());
        let is_there = tree.as_ref().is_some_and(|tree| tree.root().join(file).is_file());
        let version = change.api_version.as_ref().map(|version| format!(" ({version})")).unwrap_or_default();
        Annotation {
            severity,
            title,
            message: format!("{}{version}: {}", change.kind, describe(change, inside)),
            file: if is_there { join_path(&in_checkout, file) } else { String::new() },
            // What was removed has a line only in the earlier side.
            line: if change.difference.change == Action::Removed { 0 } else { change.span.line },
            column: 1,
        }
    };
    let levels = [
        (Impact::Breaking, Severity::Error, "breaking-change"),
        (Impact::Clients, Severity::Warning, "affects-clients"),
    ];
    let mut annotations = Vec::new();
    for (impact, severity, title) in levels {
        annotations.extend(outline(&open, impact).concat().into_iter().map(|change| annotate(change, severity, title)));
    }
    annotations
}
