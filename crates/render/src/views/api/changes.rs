//! What one version of the project changed in its API.

use portolan_link::{Site, content::api::ChangesBody};
use portolan_model::Href;
use portolan_schema::diff::{Action, Change, Difference, outline};
use serde::Serialize;

use super::href_of;

#[derive(Serialize)]
pub(super) struct ChangesView<'a> {
    version: &'a str,
    previous: &'a str,
    /// The breaking changes and then the safe ones, each if there are any.
    sections: Vec<Section<'a>>,
    /// How many descriptions changed.
    reworded: usize,
}

#[derive(Serialize)]
struct Section<'a> {
    breaking: bool,
    kinds: Vec<KindChanges<'a>>,
}

#[derive(Serialize)]
struct KindChanges<'a> {
    name: &'a str,
    api_version: Option<&'a str>,
    changes: Vec<ChangeView<'a>>,
}

#[derive(Serialize)]
struct ChangeView<'a> {
    field: Option<&'a str>,
    /// None if the site no longer has it.
    href: Option<Href>,
    variant: Option<&'a str>,
    #[serde(flatten)]
    difference: &'a Difference,
    /// How many fields came or went with it.
    inside: usize,
}

pub(super) fn changes<'a>(site: &Site, body: &'a ChangesBody) -> ChangesView<'a> {
    let section = |breaking| {
        let kinds = outline(&body.changes, breaking).into_iter().map(|changes| {
            let view = |&(change, inside): &(&'a Change, usize)| ChangeView {
                field: change.field.as_deref(),
                href: href_of(site, &change.id, change.variant.as_deref()),
                variant: change.variant.as_deref(),
                difference: &change.difference,
                inside,
            };
            let first = changes[0].0;
            KindChanges {
                name: &first.kind,
                api_version: first.api_version.as_deref(),
                changes: changes.iter().map(view).collect(),
            }
        });
        Section { breaking, kinds: kinds.collect() }
    };
    ChangesView {
        version: &body.version,
        previous: &body.previous,
        sections: [true, false].into_iter().map(section).filter(|section| !section.kinds.is_empty()).collect(),
        reworded: body.changes.iter().filter(|change| change.difference.change == Action::Reworded).count(),
    }
}
