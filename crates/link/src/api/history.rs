//! Works out from the earlier versions of an API when each field came, and what each version changed.

use std::sync::Arc;

use portolan_model::{
    SymbolId,
    schema::{Snapshot, State},
};
use portolan_schema::{
    catalog::{Subject, catalog},
    diff::{diff_subjects, tally},
};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    content::{
        Body,
        api::{ApiBody, ChangesBody},
    },
    draft::Draft,
    page::{Area, Page, PageId},
    symbols::{Since, UNRELEASED},
};

/// The versions before the present one, oldest first.
#[derive(Default)]
pub(super) struct History<'a> {
    earlier: Vec<Earlier<'a>>,
    /// The name of the present one.
    present: &'a str,
    /// The groups that the earlier versions speak for, unless they speak for all. Named schemas have the empty one.
    groups: Option<FxHashSet<&'a str>>,
    /// The page of each version's changes, newest first.
    pub(super) pages: Vec<(String, PageId)>,
}

struct Earlier<'a> {
    version: &'a str,
    subjects: Vec<Subject<'a>>,
    by_id: FxHashMap<SymbolId, usize>,
    /// The channels of its CRDs, and the names of its variants.
    channels: FxHashSet<String>,
    /// What a field gets that this version lacks and all later ones have.
    next: Option<Arc<Since>>,
}

impl<'a> History<'a> {
    pub(super) fn new(snapshots: &'a [Arc<Snapshot>]) -> Self {
        let earlier = snapshots.par_iter().filter(|snapshot| snapshot.state != State::Present).map(|snapshot| {
            let subjects = catalog(&snapshot.kinds, &snapshot.definitions);
            let by_id = subjects.iter().enumerate().map(|(index, subject)| (subject.id.clone(), index)).collect();
            let labels = subjects.iter().flat_map(|subject| &subject.variants).map(|variant| variant.label.clone());
            let named = snapshot.kinds.iter().filter_map(|kind| kind.resource.channel.clone());
            let channels = labels.chain(named).filter(|name| !name.is_empty()).collect();
            Earlier { version: &snapshot.version, subjects, by_id, channels, next: None }
        });
        let earlier: Vec<_> = earlier.collect();
        let present = snapshots.iter().find(|snapshot| snapshot.state == State::Present);
        let is_whole = snapshots.iter().any(|snapshot| snapshot.state == State::Whole);
        let groups = (!is_whole).then(|| earlier.iter().flat_map(|version| &version.subjects).map(group).collect());
        Self { earlier, present: present.map_or(UNRELEASED, |present| &present.version), groups, pages: Vec::new() }
    }

    /// Places a page of changes for each version but the first. Work that has no version yet gets one if it has any.
    pub(super) fn place(&mut self, draft: &mut Draft<'_>, present: &[Subject<'a>]) {
        let mut states: Vec<(&str, Vec<&Subject<'a>>)> =
            self.earlier.iter().map(|earlier| (earlier.version, earlier.subjects.iter().collect())).collect();
        states.push((self.present, present.iter().filter(|subject| self.covers(subject)).collect()));
        let steps = states.par_windows(2).map(|pair| ChangesBody {
            version: pair[1].0.to_owned(),
            previous: pair[0].0.to_owned(),
            changes: diff_subjects(&pair[0].1, &pair[1].1),
        });
        for (earlier, body) in steps.collect::<Vec<_>>().into_iter().enumerate() {
            let version = body.version.clone();
            let mut href = None;
            if version != UNRELEASED || !body.changes.is_empty() {
                let title = if version == UNRELEASED {
                    "Unreleased API changes".to_owned()
                } else {
                    format!("API changes in {version}")
                };
                let mut page = Page::new(&format!("api/changes/{}", version.replace('/', "-")), &title, Area::API);
                page.description = Some(format!("Since {}: {}.", body.previous, tally(&body.changes)));
                let id = draft.add(page, Body::Api(Box::new(ApiBody::Changes(body))));
                href = Some(draft.pages[id].href.clone());
                self.pages.insert(0, (version.clone(), id));
            }
            self.earlier[earlier].next = Some(Arc::new(Since { version, href }));
        }
    }

    fn covers(&self, subject: &Subject<'_>) -> bool {
        let Some(groups) = &self.groups else { return true };
        let channel = subject.main().kind.and_then(|kind| kind.resource.channel.as_ref());
        let knows = |earlier: &Earlier<'_>| {
            earlier.channels.is_empty() || channel.is_none_or(|name| earlier.channels.contains(name))
        };
        groups.contains(group(subject)) && self.earlier.iter().any(knows)
    }

    /// What the earlier versions had of `subject`.
    pub(super) fn of(&self, subject: &Subject<'_>) -> Past<'_> {
        let paths = |earlier: &'_ Earlier<'a>| earlier.by_id.get(&subject.id).copied();
        let versions = self.earlier.iter().rev().filter(|_| self.covers(subject)).map(|earlier| {
            let variants =
                paths(earlier).map_or(&[][..], |index| &earlier.subjects[index].variants).iter().enumerate().rev();
            let rows =
                variants.flat_map(|(index, variant)| variant.rows.iter().map(move |row| (&*row.path, index == 0)));
            (rows.collect(), earlier)
        });
        Past(versions.collect())
    }
}

fn group<'a>(subject: &Subject<'a>) -> &'a str {
    subject.main().kind.map_or("", |kind| &kind.group)
}

/// Newest first, each earlier version with the paths that it had, and whether its main variant had them.
pub(super) struct Past<'h>(Vec<(FxHashMap<&'h str, bool>, &'h Earlier<'h>)>);

impl Past<'_> {
    /// The version from which on `path` has been there, unless the oldest has it.
    ///
    /// A field of the main variant dates from when it got there. One of a `further` variant has no date if the
    /// version that lacks it was read without that variant.
    pub(super) fn since(&self, path: &str, further: Option<&str>) -> Option<Arc<Since>> {
        let lacks =
            |paths: &FxHashMap<&str, bool>| !paths.get(path).is_some_and(|was_main| *was_main || further.is_some());
        let (_, earlier) = self.0.iter().find(|(paths, _)| lacks(paths))?;
        earlier.next.clone().filter(|_| further.is_none_or(|label| earlier.channels.contains(label)))
    }
}
