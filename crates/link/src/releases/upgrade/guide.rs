//! Selects from the ledger what lies on a way. The theme's releases-select.js does the same.

use std::collections::BTreeMap;

use super::{Class, Item, Ledger, Move, Way};

/// What changes on a way.
#[derive(Debug)]
pub struct Guide<'a> {
    /// Each change once, oldest first.
    pub entries: Vec<Entry<'a>>,
    /// The net change of each dependency, by name.
    pub moves: Vec<Move>,
}

/// One change on a way. Releases are named by their index in the stream.
#[derive(Debug)]
pub struct Entry<'a> {
    /// The release whose text counts.
    pub release: usize,
    /// The change.
    pub item: &'a Item,
    /// The release from which the reader has it already, if there is one.
    pub already_in: Option<usize>,
}

impl<'a> Guide<'a> {
    /// The guide for `way`, by the `ledger` of its stream.
    pub fn new(ledger: &'a Ledger, way: &Way<'_>) -> Self {
        let mut entries = Vec::new();
        for &release in &way.steps {
            for item in &ledger.0[release].items {
                let counts = |release| match item.class {
                    Class::KnownIssue => way.ends_with_issues_of(release),
                    _ => way.has(release),
                };
                if counts(release) && !item.repeated_in.iter().any(|repeat| counts(repeat.release)) {
                    let already_in = item.shipped_in.iter().copied().rfind(|earlier| way.starts_with(*earlier));
                    entries.push(Entry { release, item, already_in });
                }
            }
        }
        Self { entries, moves: moves(ledger, way) }
    }
}

fn moves(ledger: &Ledger, way: &Way<'_>) -> Vec<Move> {
    // Someone who runs a pre-release has a part of what its final release sums up.
    let is_summary = |release: usize| way.has(release) && way.from.numbers < way.stream.releases[release].numbers();
    let accounts =
        way.steps.iter().filter(|step| way.backports.binary_search(step).is_err()).map(|step| &ledger.0[*step]);
    let mut net: BTreeMap<&str, Move> = BTreeMap::new();
    for step in
        accounts.filter(|account| !account.summed_up_in.is_some_and(is_summary)).flat_map(|account| &account.moves)
    {
        net.entry(&step.module).or_insert_with(|| step.clone()).to.clone_from(&step.to);
    }
    net.into_values().filter(|net| net.from != net.to).collect()
}
