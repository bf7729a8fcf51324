//! Lists what differs between two states of an API, and says of each change whether it can break a user.

mod chart;
mod field;
mod presence;
mod resource;
mod summary;

use portolan_model::{Span, SymbolId, schema::Snapshot};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

pub use self::{
    chart::diff_chart,
    field::differences,
    summary::{outline, tally},
};
use super::{
    catalog::{Subject, Variant, catalog},
    rows::Row,
};

/// One change to a Kind, to one of its versions or to a field.
#[derive(Clone, Debug, Serialize)]
pub struct Change {
    /// The symbol id of what changed, without a variant.
    pub id: SymbolId,
    /// The name of the Kind or of the schema.
    pub kind: String,
    /// The Kind's `apiVersion`. A schema that is no Kind has none.
    pub api_version: Option<String>,
    /// The field's path. A change to the whole has none.
    pub field: Option<String>,
    /// The variant, if the change is only to a further one.
    pub variant: Option<String>,
    /// What happened.
    #[serde(flatten)]
    pub difference: Difference,
    /// Whether it only follows from the addition or removal of what holds the field.
    pub nested: bool,
    /// Where it is defined: in the new state, unless it was removed.
    #[serde(skip)]
    pub span: Span,
}

/// What happened to one thing.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Difference {
    /// Whether the thing came, went or changed.
    pub change: Action,
    /// Whether a manifest or a client that worked before can fail now, or mean something else.
    pub breaking: bool,
    /// Whether stored objects survive it, but a client that reads them or names the resource may not.
    pub affects_clients: bool,
    /// In a few words, such as "default changed".
    pub summary: String,
    /// The old value, if there is one to show.
    pub from: Option<String>,
    /// The new value, if there is one to show.
    pub to: Option<String>,
}

/// The sorts of [`Difference`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// It is new.
    Added,
    /// It is gone.
    Removed,
    /// Its type, its constraints or its standing changed.
    Changed,
    /// Only its description changed.
    Reworded,
}

/// How much a change matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Impact {
    /// A manifest that worked can fail, or mean something else.
    Breaking,
    /// Only a client can.
    Clients,
    /// Nothing can.
    Safe,
}

impl Impact {
    /// All of them, the gravest first.
    pub const ALL: [Self; 3] = [Self::Breaking, Self::Clients, Self::Safe];
}

impl Difference {
    /// How much it matters.
    pub fn impact(&self) -> Impact {
        match (self.breaking, self.affects_clients) {
            (true, _) => Impact::Breaking,
            (_, true) => Impact::Clients,
            _ => Impact::Safe,
        }
    }

    fn new(change: Action, breaking: bool, summary: &str) -> Self {
        Self { change, breaking, affects_clients: false, summary: summary.to_owned(), from: None, to: None }
    }

    fn changed(impact: Impact, summary: &str, from: Option<String>, to: Option<String>) -> Self {
        let affects_clients = impact == Impact::Clients;
        Self { from, to, affects_clients, ..Self::new(Action::Changed, impact == Impact::Breaking, summary) }
    }
}

/// The changes from `old` to `new`, by Kind and version, each parent before its children.
pub fn diff(old: &Snapshot, new: &Snapshot) -> Vec<Change> {
    let of_charts = chart::diff_charts(&old.charts, &new.charts);
    let (old, new) = rayon::join(|| catalog(&old.kinds, &old.definitions), || catalog(&new.kinds, &new.definitions));
    let mut changes = diff_subjects(&old.iter().collect::<Vec<_>>(), &new.iter().collect::<Vec<_>>());
    changes.extend(of_charts);
    changes
}

/// Like [`diff`], for states that are already flattened.
pub fn diff_subjects(old: &[&Subject<'_>], new: &[&Subject<'_>]) -> Vec<Change> {
    let (old, new) = (Side::new(old), Side::new(new));
    let of_new = new.subjects.par_iter().flat_map_iter(|subject| match old.by_id.get(subject.id.as_str()) {
        Some(before) => diff_subject(before, subject),
        None => whole(subject, Action::Added, &old),
    });
    let mut changes: Vec<_> = of_new.collect();
    let gone = old.subjects.iter().filter(|subject| !new.by_id.contains_key(subject.id.as_str()));
    changes.extend(gone.flat_map(|subject| whole(subject, Action::Removed, &new)));
    changes
}

/// One state of the API. The named schemas that are parts of Kinds are compared as those Kinds' fields.
struct Side<'e, 'a> {
    subjects: Vec<&'e Subject<'a>>,
    by_id: FxHashMap<&'e str, &'e Subject<'a>>,
    /// The group and name of each Kind.
    kinds: FxHashSet<(&'a str, &'a str)>,
}

impl<'e, 'a> Side<'e, 'a> {
    fn new(subjects: &[&'e Subject<'a>]) -> Self {
        let subjects: Vec<_> = subjects.iter().copied().filter(|subject| !subject.main().is_part).collect();
        let kinds = subjects.iter().filter_map(|subject| subject.main().kind).map(|kind| (&*kind.group, &*kind.name));
        Self {
            by_id: subjects.iter().map(|subject| (subject.id.as_str(), *subject)).collect(),
            kinds: kinds.collect(),
            subjects,
        }
    }
}

/// The coming or going of `subject`, which the `other` side lacks, and of each of its fields.
fn whole(subject: &Subject<'_>, action: Action, other: &Side<'_, '_>) -> Vec<Change> {
    let main = subject.main();
    let noun = match main.kind {
        Some(kind) if other.kinds.contains(&(&*kind.group, &*kind.name)) => "version",
        Some(_) => "Kind",
        None => "schema",
    };
    let verb = if action == Action::Added { "added" } else { "removed" };
    // The API server refuses a CRD that drops the version in which its objects are stored.
    let is_stored = noun == "version" && main.kind.is_some_and(|kind| kind.resource.storage);
    let breaking = action == Action::Removed && (is_served(main) || is_stored);
    let of_row = |row: &Row<'_>| {
        let summary = format!("{} {verb}", if row.depth == 0 { noun } else { "field" });
        Change { nested: row.depth > 0, ..change(subject, main, row, Difference::new(action, breaking, &summary)) }
    };
    main.rows.iter().map(of_row).collect()
}

/// Compares the main variants, and each further one with the one of its name, or else with one that lacks a partner too.
///
/// A variant that is left over has split from the main one, or has gone or become like it. Only what breaks counts there.
fn diff_subject(old: &Subject<'_>, new: &Subject<'_>) -> Vec<Change> {
    let mut earlier: Vec<_> = old.variants.iter().collect();
    let mut namesake = |wanted: &Variant<'_>| earlier.extract_if(.., |variant| variant.label == wanted.label).next();
    let namesakes: Vec<_> = new.variants.iter().map(&mut namesake).collect();
    let mut earlier = earlier.into_iter();
    let partners: Vec<_> = namesakes.into_iter().map(|namesake| namesake.or_else(|| earlier.next())).collect();

    let mut changes = diff_variant(new, partners[0].unwrap_or(old.main()), new.main());
    let key = |change: &Change| (change.id.clone(), change.difference.clone());
    let mut known: FxHashSet<_> =
        changes.iter().filter(|_| old.variants.len() + new.variants.len() > 2).map(key).collect();
    let mut add = |found: Vec<Change>, variant: &Variant<'_>| {
        let own = found.into_iter().filter(|change| known.insert(key(change)));
        changes.extend(own.map(|change| Change { variant: Some(variant.label.clone()), ..change }));
    };
    let channel = |variant: &Variant<'_>| variant.kind.and_then(|kind| kind.resource.channel.clone());
    for (variant, partner) in new.variants.iter().zip(partners).skip(1) {
        let mut found = diff_variant(new, partner.unwrap_or(old.main()), variant);
        // Nobody uses a new channel yet.
        found.retain(|change| {
            partner.is_some() || change.difference.breaking && channel(variant) == channel(old.main())
        });
        add(found, variant);
    }
    for gone in earlier {
        let mut found = diff_variant(new, gone, new.main());
        found.retain(|change| change.difference.change == Action::Removed);
        add(found, gone);
    }
    changes
}

fn diff_variant<'a>(subject: &Subject<'_>, old: &Variant<'a>, new: &Variant<'a>) -> Vec<Change> {
    let (old_rows, new_rows) = (by_path(old), by_path(new));
    let of_resource = resource::differences(old.kind, new.kind).into_iter();
    let mut changes: Vec<_> = of_resource.map(|difference| change(subject, new, &new.rows[0], difference)).collect();
    for (index, row) in new.rows.iter().enumerate() {
        if let Some(before) = old_rows.get(row.path.as_str()) {
            changes
                .extend(differences(before, row).into_iter().map(|difference| change(subject, new, row, difference)));
        } else {
            let old_parent = old_rows.get(new.rows[row.parent].path.as_str()).copied();
            for difference in presence::addition(&new.rows, index, old_parent) {
                let nested = old_parent.is_none() && difference.change == Action::Added;
                changes.push(Change { nested, ..change(subject, new, row, difference) });
            }
        }
    }
    for row in old.rows.iter().filter(|row| !new_rows.contains_key(row.path.as_str())) {
        let nested = !new_rows.contains_key(old.rows[row.parent].path.as_str());
        changes.push(Change { nested, ..change(subject, old, row, presence::removal(&old.rows, row)) });
    }
    if !is_served(old) {
        for Change { difference, .. } in &mut changes {
            (difference.breaking, difference.affects_clients) = (false, false);
        }
    }
    changes
}

/// Whether `copy` says nothing that `full` does not: it is the same, but for descriptions that it lacks.
pub(crate) fn covers(full: &Variant<'_>, copy: &Variant<'_>) -> bool {
    if full.rows.len() != copy.rows.len() || !resource::differences(full.kind, copy.kind).is_empty() {
        return false;
    }
    let rows = by_path(full);
    copy.rows.iter().all(|row| {
        let is_lack = |difference: &Difference| difference.change == Action::Reworded && row.value.doc().is_none();
        rows.get(row.path.as_str()).is_some_and(|same| differences(same, row).iter().all(is_lack))
    })
}

fn by_path<'v, 'a>(variant: &'v Variant<'a>) -> FxHashMap<&'v str, &'v Row<'a>> {
    variant.rows.iter().map(|row| (row.path.as_str(), row)).collect()
}

/// Nobody can depend on a version that is switched off.
fn is_served(variant: &Variant<'_>) -> bool {
    variant.kind.is_none_or(|kind| !kind.resource.unserved)
}

fn change(subject: &Subject<'_>, variant: &Variant<'_>, row: &Row<'_>, difference: Difference) -> Change {
    let field = (row.depth > 0).then(|| row.path.clone());
    Change {
        id: subject.id.member(field.as_deref().unwrap_or_default()),
        kind: variant.name.to_owned(),
        api_version: variant.kind.map(|kind| kind.api_version()),
        field,
        variant: None,
        difference,
        nested: false,
        span: row.span.clone(),
    }
}
