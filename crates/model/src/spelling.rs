//! Finds the name that a wrong one is likely a misspelling of, among very many names.

use crate::diagnostic::nearest;

/// How many names on each side of a wrong one's place are compared with it, in each order.
const REACH: usize = 32;

/// Names in two orders. A slip leaves the start or the end of a name as it was, so in one order it stays close by.
#[derive(Debug, Default)]
pub struct Spellings {
    /// Each in lower case and as it is.
    by_start: Vec<(String, String)>,
    /// Each in lower case and backwards, with its index in the other list.
    by_end: Vec<(String, usize)>,
}

impl Spellings {
    /// Orders `names`.
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut by_start: Vec<_> = names.into_iter().map(|name| (name.to_lowercase(), name.to_owned())).collect();
        by_start.sort_unstable();
        by_start.dedup();
        let mut by_end: Vec<_> = by_start.iter().map(|(lower, _)| backwards(lower)).zip(0..).collect();
        by_end.sort_unstable();
        Self { by_start, by_end }
    }

    /// Whether `name` is one of them.
    pub fn contains(&self, name: &str) -> bool {
        let lower = name.to_lowercase();
        self.by_start.binary_search_by(|(low, own)| (low.as_str(), own.as_str()).cmp(&(&lower, name))).is_ok()
    }

    /// Like [`nearest`], in a time that does not grow with the number of names.
    pub fn nearest(&self, wrong: &str) -> Option<&str> {
        if self.by_start.len() <= 4 * REACH {
            return nearest(wrong, self.by_start.iter().map(|(_, name)| name.as_str()));
        }
        let lower = wrong.to_lowercase();
        let with_same_end = around(&self.by_end, &backwards(&lower)).iter().map(|(_, index)| &self.by_start[*index]);
        nearest(wrong, around(&self.by_start, &lower).iter().chain(with_same_end).map(|(_, name)| name.as_str()))
    }
}

/// How many slips lie between `a` and `b`, case aside, if those are no more than `allowed`.
pub fn distance_within(a: &str, b: &str, allowed: usize) -> Option<usize> {
    // Each letter that only one of them has takes a slip, and that is far quicker to count.
    let letters = |text: &str| text.bytes().fold(0_u128, |set, byte| set | 1 << (byte.to_ascii_lowercase() & 127));
    let only_first = |a, b| (letters(a) & !letters(b)).count_ones() as usize;
    if a.is_ascii() && b.is_ascii() && only_first(a, b).max(only_first(b, a)) > allowed {
        return None;
    }
    Some(strsim::osa_distance(&a.to_lowercase(), &b.to_lowercase())).filter(|distance| *distance <= allowed)
}

fn backwards(text: &str) -> String {
    text.chars().rev().collect()
}

fn around<'a, T>(sorted: &'a [(String, T)], key: &str) -> &'a [(String, T)] {
    let at = sorted.partition_point(|(other, _)| other.as_str() < key);
    &sorted[at.saturating_sub(REACH)..sorted.len().min(at + REACH)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_at_either_end_is_mended_among_thousands() {
        let names: Vec<_> = (1000..6000).map(|number| format!("Chapter-{number}-notes")).collect();
        let spellings = Spellings::new(names.iter().map(String::as_str));
        for wrong in ["hcapter-4321-notes", "chapter-4321-noets", "chapter-4321notes"] {
            assert_eq!(spellings.nearest(wrong), Some("Chapter-4321-notes"), "{wrong}");
        }
        assert_eq!(spellings.nearest("something else"), None);
        assert!(spellings.contains("Chapter-1000-notes") && !spellings.contains("chapter-1000-notes"));
    }
}
