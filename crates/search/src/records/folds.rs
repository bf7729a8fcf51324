//! Gathers things that are the same for any of several reasons.

use std::hash::Hash;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Disjoint sets of the numbers below a count.
pub(super) struct Folds {
    /// Each leads towards the least number of its set.
    parents: Vec<usize>,
}

impl Folds {
    pub(super) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// Puts `a` and `b`, and all that is with them, in one fold.
    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
    }

    /// Joins the numbers that have the same key.
    pub(super) fn join_by<Key: Hash + Eq>(&mut self, mut key: impl FnMut(usize) -> Option<Key>) {
        let mut firsts = FxHashMap::with_capacity_and_hasher(self.parents.len(), FxBuildHasher);
        for number in 0..self.parents.len() {
            if let Some(key) = key(number) {
                self.join(*firsts.entry(key).or_insert(number), number);
            }
        }
    }

    /// The folds, in the order of their least numbers.
    pub(super) fn into_lists(mut self) -> Vec<Vec<usize>> {
        let mut lists: Vec<Vec<usize>> = Vec::new();
        let mut list_of_root = vec![0; self.parents.len()];
        for number in 0..self.parents.len() {
            let root = self.root(number);
            if root == number {
                list_of_root[root] = lists.len();
                lists.push(Vec::new());
            }
            lists[list_of_root[root]].push(number);
        }
        lists
    }

    fn root(&mut self, mut number: usize) -> usize {
        while self.parents[number] != number {
            self.parents[number] = self.parents[self.parents[number]];
            number = self.parents[number];
        }
        number
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reasons_to_join_add_up() {
        let mut folds = Folds::new(5);
        folds.join_by(|number| [Some('a'), None, Some('b'), None, Some('a')][number]);
        folds.join(2, 4);
        assert_eq!(folds.into_lists(), [vec![0, 2, 4], vec![1], vec![3]]);
    }
}
