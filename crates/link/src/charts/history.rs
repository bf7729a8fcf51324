//! Works out from the earlier versions of a chart when each value came, and what each version changed.

use std::sync::Arc;

use portolan_model::{
    chart::{Chart, ChartValue},
    schema::{Snapshot, State},
};
use portolan_schema::diff::{diff_chart, tally};
use rustc_hash::FxHashSet;

use super::AREA;
use crate::{
    content::{
        Body,
        api::{ApiBody, ChangesBody},
    },
    draft::Draft,
    page::{Page, PageId},
    symbols::{Since, UNRELEASED},
};

/// What the earlier versions had of one chart.
#[derive(Default)]
pub(super) struct Past {
    /// Newest first.
    earlier: Vec<Earlier>,
    /// Each version that changed the chart, with the page of its changes, newest first.
    pub(super) pages: Vec<(String, PageId)>,
}

struct Earlier {
    /// The paths of the chart's values, if the version had the chart.
    paths: Option<FxHashSet<String>>,
    /// What a value gets that this version lacks and all later ones have.
    next: Arc<Since>,
}

impl Past {
    /// Places a page for each version that changed `chart`. A folder that lacks the chart says nothing of it.
    pub(super) fn place(draft: &mut Draft<'_>, chart: &Arc<Chart>, snapshots: &[Arc<Snapshot>]) -> Self {
        let states = snapshots.iter().filter_map(|snapshot| {
            let then = snapshot.charts.iter().find(|other| other.name == chart.name);
            (then.is_some() || snapshot.state == State::Whole).then_some((snapshot.version.as_str(), then))
        });
        let present = snapshots.iter().find(|snapshot| snapshot.state == State::Present);
        let states: Vec<_> = states.chain([(present.map_or(UNRELEASED, |it| &it.version), Some(chart))]).collect();
        let mut past = Self::default();
        for pair in states.windows(2).rev() {
            let ((previous, old), (version, new)) = (pair[0], pair[1]);
            let changes = old.zip(new).map(|(old, new)| diff_chart(old, new)).filter(|changes| !changes.is_empty());
            let page = changes.map(|changes| {
                let body = ChangesBody { version: version.to_owned(), previous: previous.to_owned(), changes };
                place_changes(draft, &chart.name, body)
            });
            past.pages.extend(page.map(|page| (version.to_owned(), page)));
            let since = Since { version: version.to_owned(), href: page.map(|page| draft.pages[page].href.clone()) };
            let paths = old.map(|old| old.values.iter().map(|value| value.path.clone()).collect());
            past.earlier.push(Earlier { paths, next: Arc::new(since) });
        }
        past
    }

    pub(super) fn since_of_chart(&self) -> Option<Arc<Since>> {
        self.earlier.iter().find(|earlier| earlier.paths.is_none()).map(|earlier| earlier.next.clone())
    }

    /// The version from which on `value` has been there, unless the chart has had it from the first.
    pub(super) fn since(&self, value: &ChartValue) -> Option<Arc<Since>> {
        let mut with_chart = self.earlier.iter().map_while(|earlier| Some((earlier.paths.as_ref()?, &earlier.next)));
        with_chart.find(|(paths, _)| !value.is_in_list && !paths.contains(&value.path)).map(|(_, next)| next.clone())
    }
}

fn place_changes(draft: &mut Draft<'_>, chart: &str, body: ChangesBody) -> PageId {
    let title = match body.version.as_str() {
        UNRELEASED => format!("Unreleased changes to the values of {chart}"),
        version => format!("Changes to the values of {chart} in {version}"),
    };
    let path = format!("{}/{chart}/changes/{}", AREA.name(), body.version.replace('/', "-"));
    let mut page = Page::new(&path, &title, AREA);
    page.description = Some(format!("Since {}: {}.", body.previous, tally(&body.changes)));
    draft.add(page, Body::Api(Box::new(ApiBody::Changes(body))))
}
