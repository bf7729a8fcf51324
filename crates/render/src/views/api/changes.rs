//! What one version of the project changed in its API.

use portolan_link::{Site, content::api::ChangesBody};
use portolan_model::Href;
use portolan_schema::diff::{Action, Change, Difference, Impact, outline};
use serde::Serialize;

use super::href_of;

#[derive(Serialize)]
pub(super) struct ChangesView<'a> {
    version: &'a str,
    previous: &'a str,
    /// The changes of each impact that any has, the gravest first.
    sections: Vec<Section<'a>>,
    /// How many descriptions changed.
    reworded: usize,
}

#[derive(Serialize)]
struct Section<'a> {
    impact: Impact,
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
    let section = |impact| {
        let kinds = outline(&body.changes, impact).into_iter().map(|changes| {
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
        Section { impact, breaking: impact == Impact::Breaking, kinds: kinds.collect() }
    };
    ChangesView {
        version: &body.version,
        previous: &body.previous,
        sections: Impact::ALL.into_iter().map(section).filter(|section| !section.kinds.is_empty()).collect(),
        reworded: body.changes.iter().filter(|change| change.difference.change == Action::Reworded).count(),
    }
}
