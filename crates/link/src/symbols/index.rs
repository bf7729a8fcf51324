//! Finds symbols by a key without keeping a copy of any key.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Some indexes, by the hash of a key of each. The caller tells keys with one hash apart.
#[derive(Clone, Debug)]
pub(crate) struct HashIndex {
    /// The first link with each hash.
    first: FxHashMap<u64, u32>,
    /// Each index, with the next link that has the same hash.
    chain: Vec<(u32, Option<u32>)>,
}

impl HashIndex {
    pub(crate) fn new<'a>(keys: impl DoubleEndedIterator<Item = (usize, &'a str)>) -> Self {
        let expected = keys.size_hint().0;
        let mut first = FxHashMap::with_capacity_and_hasher(expected, FxBuildHasher);
        let mut chain = Vec::with_capacity(expected);
        for (index, key) in keys.rev() {
            chain.push((index as u32, first.insert(FxBuildHasher.hash_one(key), chain.len() as u32)));
        }
        Self { first, chain }
    }

    /// In the order in which they were given, the indexes of `key` and of any other key with its hash.
    pub(crate) fn candidates(&self, key: &str) -> impl Iterator<Item = usize> + use<'_> {
        let first = self.first.get(&FxBuildHasher.hash_one(key)).copied();
        let links = std::iter::successors(first, |link| self.chain[*link as usize].1);
        links.map(|link| self.chain[link as usize].0 as usize)
    }
}
