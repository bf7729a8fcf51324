//! Decides which notes and passages are the same change.
//!
//! A release repeats its pre-releases, and a minor repeats the patches of older ones. There, a pull request is enough
//! to know a change again, even if its note was rewritten. Between other releases, the words must be the same too.

use std::hash::BuildHasher;

use portolan_model::{changelog::PullRequest, prose::Node, version::Version};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::{Class, Item, Repeat};
use crate::content::release::{PlacedText, ReleaseBody};

/// An item is compared with so many of the nearest others that share a key. More are boilerplate.
const MOST_COMPARED: usize = 24;
/// In bytes. A shorter text, such as `Update dependencies`, does not tell one change from another.
const SHORTEST_TELLING: usize = 36;

/// What an item is known by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    PullRequest(u64),
    Words(u64),
    /// The heading above a passage, which a release keeps when it rewrites what its pre-releases said there.
    Topic(u64, Class),
}

/// What is compared of an item.
struct Print<'a> {
    prs: &'a [PullRequest],
    words: u64,
    length: usize,
    topic: Option<u64>,
    is_note: bool,
    class: Class,
}

impl<'a> Print<'a> {
    /// `shown` is room for the item's text.
    fn new(text: PlacedText<'a>, class: Class, shown: &mut String) -> Self {
        let is_note = text.parsed.note().is_some();
        let topic = if is_note { None } else { text.topic().map(|topic| FxBuildHasher.hash_one(topic)) };
        shown.clear();
        text.parsed.prose().visit(&mut |node| {
            shown.push_str(if let Node::Code(code) = node { &code.text } else { node.own_text() });
        });
        let shown = shown.trim_end().trim_end_matches('.');
        let words = FxBuildHasher.hash_one((shown, topic));
        Self { prs: text.parsed.prs(), words, length: shown.len(), topic, is_note, class }
    }

    fn keys(&self) -> impl Iterator<Item = Key> {
        let prs = self.prs.iter().map(|pr| Key::PullRequest(pr.number));
        prs.chain([Key::Words(self.words)]).chain(self.topic.map(|topic| Key::Topic(topic, self.class)))
    }

    fn has_same_prs(&self, other: &Self) -> bool {
        self.prs.iter().map(|pr| pr.number).eq(other.prs.iter().map(|pr| pr.number))
    }
}

/// Drops what a release lists twice, and fills in `repeated_in` and `shipped_in` of the `items` of each release.
pub(super) fn mark(history: &[(&Version, &ReleaseBody)], items: &mut [Vec<Item>]) {
    let prints = history.par_iter().zip(&mut *items).map(|((_, release), items)| without_twins(release, items));
    let index = Index::new(history, prints.collect());
    for (release, prints) in index.prints.iter().enumerate() {
        for (item, print) in prints.iter().enumerate() {
            for other in index.repeats_of(Repeat { release, item }) {
                if index.weight(other.release) > index.weight(release) {
                    items[release][item].repeated_in.push(other);
                    raise(&mut items[other.release][other.item], print.class);
                }
                if other.release < release && is_done_with(print, index.print(other)) {
                    items[release][item].shipped_in.push(other.release);
                }
            }
        }
    }
}

/// Whether `new` can be set apart for someone who already runs a release with `old`.
fn is_done_with(new: &Print<'_>, old: &Print<'_>) -> bool {
    match new.class {
        Class::KnownIssue | Class::Themes => false,
        // A warning that each release repeats holds for each upgrade.
        _ if !new.is_note => new.class == Class::Security,
        Class::Action | Class::MayBreak => new.words == old.words,
        _ => true,
    }
}

fn raise(item: &mut Item, class: Class) {
    if class < Class::KnownIssue {
        item.class = item.class.min(class);
    }
}

/// Keeps one of the `items` that `release` lists under several headings. Gives the prints of those that stay.
fn without_twins<'a>(release: &'a ReleaseBody, items: &mut Vec<Item>) -> Vec<Print<'a>> {
    let (mut kept, mut prints): (Vec<Item>, Vec<Print<'a>>) =
        (Vec::with_capacity(items.len()), Vec::with_capacity(items.len()));
    let mut by_words: FxHashMap<(u64, bool), usize> = FxHashMap::with_capacity_and_hasher(items.len(), FxBuildHasher);
    let mut shown = String::new();
    for item in items.drain(..) {
        let print = Print::new(release.text(item.spot), item.class, &mut shown);
        let key = (print.words, item.class == Class::KnownIssue);
        let is_twin = |first: &usize| {
            print.length > 0
                && (prints[*first].has_same_prs(&print) || prints[*first].prs.is_empty() || print.prs.is_empty())
        };
        let Some(first) = by_words.get(&key).copied().filter(is_twin) else {
            by_words.insert(key, kept.len());
            kept.push(item);
            prints.push(print);
            continue;
        };
        let class = kept[first].class.min(item.class);
        let mut twin = item.spot;
        if prints[first].prs.len() < print.prs.len() {
            std::mem::swap(&mut kept[first].spot, &mut twin);
            prints[first] = print;
        }
        kept[first].twins.push(twin);
        (kept[first].class, prints[first].class) = (class, class);
    }
    *items = kept;
    prints
}

struct Index<'a> {
    history: &'a [(&'a Version, &'a ReleaseBody)],
    /// For each release, the print of each item.
    prints: Vec<Vec<Print<'a>>>,
    /// For each key, the first item of each release that has it. A known issue is never the same as a change.
    by_key: FxHashMap<(Key, bool), SmallVec<[Repeat; 2]>>,
}

impl<'a> Index<'a> {
    fn new(history: &'a [(&'a Version, &'a ReleaseBody)], prints: Vec<Vec<Print<'a>>>) -> Self {
        let mut by_key: FxHashMap<_, SmallVec<[Repeat; 2]>> = FxHashMap::default();
        by_key.reserve(prints.iter().map(Vec::len).sum());
        for (release, prints) in prints.iter().enumerate() {
            for (item, print) in prints.iter().enumerate() {
                for key in print.keys() {
                    let holders = by_key.entry((key, print.class == Class::KnownIssue)).or_default();
                    if holders.last().is_none_or(|last| last.release != release) {
                        holders.push(Repeat { release, item });
                    }
                }
            }
        }
        Self { history, prints, by_key }
    }

    fn print(&self, at: Repeat) -> &Print<'a> {
        &self.prints[at.release][at.item]
    }

    /// The text of the heavier release counts. A final one outweighs even a later minor's alpha, which may count its
    /// changes from before that release.
    fn weight(&self, release: usize) -> (bool, usize) {
        (!self.history[release].0.is_prerelease(), release)
    }

    fn holders(&self, key: Key, print: &Print<'_>) -> &[Repeat] {
        self.by_key.get(&(key, print.class == Class::KnownIssue)).map_or(&[], SmallVec::as_slice)
    }

    /// The holders of `key` in the releases nearest to that of `own`.
    fn near(&self, key: Key, own: Repeat) -> impl Iterator<Item = Repeat> {
        let holders = self.holders(key, self.print(own));
        let middle = holders.partition_point(|holder| holder.release < own.release);
        let window = middle.saturating_sub(MOST_COMPARED)..holders.len().min(middle + MOST_COMPARED);
        holders[window].iter().copied().filter(move |holder| holder.release != own.release)
    }

    /// The same change in other releases, once for each.
    fn repeats_of(&self, own: Repeat) -> Vec<Repeat> {
        let print = self.print(own);
        let mut found: Vec<_> =
            self.near(Key::Words(print.words), own).filter(|other| self.agree(own, *other)).collect();
        if let Some(first) = print.prs.first() {
            let cites_all = |release: usize| {
                let cites = |pr: &PullRequest| {
                    let holders = self.holders(Key::PullRequest(pr.number), print);
                    holders.binary_search_by_key(&release, |holder| holder.release).is_ok()
                };
                print.prs.iter().all(cites)
            };
            let others = self.near(Key::PullRequest(first.number), own);
            found.extend(others.filter(|other| self.may_repeat(own, *other) && cites_all(other.release)));
        }
        if let Some(topic) = print.topic {
            found.extend(self.near(Key::Topic(topic, print.class), own).filter(|other| self.is_one_line(own, *other)));
        }
        // The sort is stable, so an item with the same words wins over one with only the same pull request.
        found.sort_by_key(|other| other.release);
        found.dedup_by_key(|other| other.release);
        found
    }

    /// Whether two items with the same words are one change.
    fn agree(&self, own: Repeat, other: Repeat) -> bool {
        let (print, twin) = (self.print(own), self.print(other));
        if !print.is_note {
            return print.length > 0;
        }
        match (print.prs.is_empty(), print.has_same_prs(twin)) {
            (false, true) => true,
            (true, _) if self.is_one_line(own, other) => true,
            // A backport has a pull request of its own.
            _ => self.may_repeat(own, other) && self.is_telling(print),
        }
    }

    /// Whether words are particular to one change: they are not few, and no minor has them in two of its releases.
    fn is_telling(&self, print: &Print<'_>) -> bool {
        let holders = self.holders(Key::Words(print.words), print);
        let versions = holders.iter().map(|holder| self.history[holder.release].0);
        let minors = versions.filter(|version| !version.is_prerelease()).map(Version::minor);
        print.length >= SHORTEST_TELLING && holders.len() <= MOST_COMPARED && minors.is_sorted_by(|a, b| a < b)
    }

    /// Whether both are in one release or its pre-releases.
    fn is_one_line(&self, own: Repeat, other: Repeat) -> bool {
        self.history[own.release].0.numbers == self.history[other.release].0.numbers
    }

    /// Whether one of the two releases is a pre-release, or the older is a patch of an older minor.
    fn may_repeat(&self, own: Repeat, other: Repeat) -> bool {
        let [older, newer] =
            [own.release.min(other.release), own.release.max(other.release)].map(|at| self.history[at].0);
        older.is_prerelease() || newer.is_prerelease() || older.is_patch() && older.minor() != newer.minor()
    }
}
