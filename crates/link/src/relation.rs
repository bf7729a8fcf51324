//! A many-to-many relation between indexes, in two flat lists.

/// For each index on the left, some indexes on the right.
#[derive(Clone, Debug, Default)]
pub struct Relation {
    /// Where the targets of each index start, and then where the last one's end.
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Relation {
    /// The relation of `pairs`, which may repeat and be in any order.
    pub(crate) fn new(mut pairs: Vec<(u32, u32)>) -> Self {
        pairs.sort_unstable_by_key(|(left, right)| u64::from(*left) << 32 | u64::from(*right));
        pairs.dedup();
        let mut starts = Vec::new();
        for (at, (left, _)) in (0..).zip(&pairs) {
            starts.resize(*left as usize + 1, at);
        }
        starts.push(pairs.len() as u32);
        Self { starts, targets: pairs.into_iter().map(|(_, right)| right).collect() }
    }

    /// What `index` is related to, in ascending order.
    pub fn of(&self, index: usize) -> &[u32] {
        match self.starts.get(index..index + 2) {
            Some(&[start, end]) => &self.targets[start as usize..end as usize],
            _ => &[],
        }
    }

    /// The items of `list` that `index` is related to.
    pub fn among<'a, T>(&'a self, index: usize, list: &'a [T]) -> impl Iterator<Item = &'a T> + Clone {
        self.of(index).iter().map(|target| &list[*target as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_are_grouped_and_ordered() {
        let relation = Relation::new(vec![(3, 9), (1, 5), (3, 2), (1, 5)]);
        let rows: Vec<_> = (0..5).map(|index| relation.of(index)).collect();
        assert_eq!(rows, [&[][..], &[5], &[], &[2, 9], &[]]);
    }
}
