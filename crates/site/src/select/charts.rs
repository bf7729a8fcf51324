//! Chooses among the charts that have one name.

use std::{cmp::Reverse, collections::BTreeSet};

use portolan_model::{
    folders::{TOOLING, is_in},
    version::release_order,
};

use super::Candidate;
use crate::discover::{Fate, Rule, names_release, reasons::leave};

/// Keeps the one that the configuration names, or else the present one and no tool's or release's copy, or else the latest.
pub(super) fn choose(candidates: &[Candidate], rules: &mut [Rule]) {
    let published = candidates.iter().enumerate().filter(|(index, _)| rules[*index].fate == Fate::Published);
    let mut charts: Vec<_> =
        published.filter_map(|(index, it)| Some((index, it.parsed.as_ref()?.corpus.charts.first()?))).collect();
    charts.sort_by_cached_key(|(index, chart)| {
        let (file, version) = (&chart.span.file, chart.version.as_deref().and_then(release_order));
        (
            rules[*index] != Rule::NAMED,
            is_in(file, TOOLING),
            names_release(file),
            Reverse(version),
            file.ancestors().count(),
        )
    });
    let mut names = BTreeSet::new();
    for (index, _) in charts.into_iter().filter(|(_, chart)| !names.insert(&chart.name)) {
        rules[index] = leave("another chart has its name");
    }
}
