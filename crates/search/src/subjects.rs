//! Works out how far a guide, as a whole, is about each of its terms. js/search-subjects.js turns that into a score.
//!
//! It is BM25F: a term's frequency is the sum of its occurrences, each weighted by where it stands.

use crate::postings::GRADES;

/// What an occurrence counts in each place. One in the text of a guide of the mean length counts 1.
pub(crate) const TITLE: f32 = 8.0;
pub(crate) const OPENING: f32 = 4.0;
pub(crate) const HEADING: f32 = 3.0;
pub(crate) const NAVIGATION: f32 = 2.0;
pub(crate) const LINK: f32 = 1.0;

/// A grade is the logarithm of a frequency: this many grades double it, and the lowest is this power of two.
const GRADES_A_DOUBLING: f32 = 3.0;
const LOWEST_POWER: f32 = -4.0;

/// The frequencies in the current guide.
#[derive(Default)]
pub(crate) struct Frequencies {
    /// By the number of the term.
    sums: Vec<f32>,
    held: Vec<u32>,
}

impl Frequencies {
    /// `weight` is above zero.
    #[inline]
    pub(crate) fn add(&mut self, term: u32, weight: f32) {
        let at = term as usize;
        if self.sums.len() <= at {
            self.sums.resize(2 * at + 1, 0.0);
        }
        if self.sums[at] == 0.0 {
            self.held.push(term);
        }
        self.sums[at] += weight;
    }

    /// Takes out each term with its grade.
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = (u32, u8)> {
        let Self { sums, held } = self;
        held.drain(..).map(|term| (term, grade(std::mem::take(&mut sums[term as usize]))))
    }
}

fn grade(frequency: f32) -> u8 {
    ((GRADES_A_DOUBLING * (frequency.log2() - LOWEST_POWER)).round() as u8).min(GRADES - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn occurrences_add_up_within_one_guide_and_grades_stay_in_range() {
        let mut frequencies = Frequencies::default();
        for (term, weight) in [(7, 1.0), (2, 0.001), (7, 1.0), (0, 1e6)] {
            frequencies.add(term, weight);
        }
        assert_eq!(frequencies.drain().collect::<Vec<_>>(), [(7, 15), (2, 0), (0, 31)]);
        frequencies.add(7, 1.0);
        assert_eq!(frequencies.drain().collect::<Vec<_>>(), [(7, 12)]);
    }
}
