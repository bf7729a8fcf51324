//! Nets the changes of a release's dependencies.

use std::collections::BTreeMap;

use portolan_model::{
    changelog::DependencyChange,
    version::{Version, release_order},
};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::Account;
use crate::content::release::ReleaseBody;

/// The net change of one module.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Move {
    /// The module.
    pub module: String,
    /// Its version before, unless it was added.
    pub from: Option<String>,
    /// Its version after, unless it was removed.
    pub to: Option<String>,
}

/// The net change of each module in `release`, by name.
pub(super) fn net(release: &ReleaseBody) -> Vec<Move> {
    let mut by_module: BTreeMap<&str, Vec<&DependencyChange>> = BTreeMap::new();
    release.dependencies().for_each(|change| by_module.entry(&change.module).or_default().push(change));
    let net = |(module, changes): (&str, Vec<_>)| {
        let (from, to) = ends(&changes)?;
        Some(Move { module: module.to_owned(), from: from.map(str::to_owned), to: to.map(str::to_owned) })
    };
    by_module.into_iter().filter_map(net).collect()
}

/// Where a chain of `changes` starts and ends, unless it is a circle.
///
/// Their order on the page says nothing: generators list the newest first, or sort by text. So the start is the version
/// that nothing moves to, and the end is the one that nothing moves from. Of several, the lowest and the highest count.
fn ends<'a>(changes: &[&'a DependencyChange]) -> Option<(Option<&'a str>, Option<&'a str>)> {
    if let [only] = changes {
        return Some((only.from.as_deref(), only.to.as_deref()));
    }
    let starts = || changes.iter().map(|change| change.from.as_deref());
    let ends = || changes.iter().map(|change| change.to.as_deref());
    // A module that is listed as removed and as added has moved, so no version is not a link of the chain.
    let (left, reached): (FxHashSet<_>, FxHashSet<_>) = (starts().flatten().collect(), ends().flatten().collect());
    let from = starts().flatten().filter(|from| !reached.contains(from)).min_by_key(|from| release_order(from));
    let to = ends().flatten().filter(|to| !left.contains(to)).max_by_key(|to| release_order(to));
    (from.is_some() || to.is_some()).then_some((from, to))
}

/// A release that counts from an older version sums up its pre-releases, of which a changelog may have only some.
pub(super) fn mark_summaries(history: &[(&Version, &ReleaseBody)], accounts: &mut [Account]) {
    for (index, (version, release)) in history.iter().enumerate() {
        let since = release.since.as_deref().and_then(release_order);
        let is_whole = since.is_some_and(|since| since.numbers < version.numbers);
        if is_whole && !version.is_prerelease() && !accounts[index].moves.is_empty() {
            let leads_to_it = |early: &usize| history[*early].0.numbers == version.numbers;
            let early = (0..index).rev().take_while(leads_to_it).filter(|early| history[*early].0.is_prerelease());
            early.for_each(|early| accounts[early].summed_up_in = Some(index));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_changes_has_the_same_ends_in_any_order() {
        let cases = [
            ("1.2.1>1.3.0 1.2.0>1.2.1 1.1.1>1.2.0", "1.1.1>1.3.0"),
            ("1.2.0>1.2.1 1.1.1>1.2.0 1.2.1>1.3.0", "1.1.1>1.3.0"),
            ("4.10>4.11 4.2>4.9", "4.2>4.11"),
            ("2.0>1.9 2.1>2.0", "2.1>1.9"),
            ("1.0>1.1 >1.0", ">1.1"),
            (">2.0 1.0>", "1.0>2.0"),
            ("1.0>1.1 1.1>1.0", ""),
        ];
        for (chain, wanted) in cases {
            let change = |step: &str| {
                let (from, to) = step.split_once('>').unwrap();
                let [from, to] = [from, to].map(|version| (!version.is_empty()).then(|| version.to_owned()));
                DependencyChange { module: String::new(), from, to, href: None }
            };
            let changes: Vec<_> = chain.split(' ').map(change).collect();
            let net = ends(&changes.iter().collect::<Vec<_>>());
            let net = net.map(|(from, to)| format!("{}>{}", from.unwrap_or_default(), to.unwrap_or_default()));
            assert_eq!(net.unwrap_or_default(), wanted, "{chain}");
        }
    }
}
