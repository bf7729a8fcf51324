//! Lists under a word the best records of the words that mean the same.
//!
//! The reader could look those words up itself, but each would cost it a shard.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::{
    families::Families,
    language::Language,
    postings::{GRADES, Posting},
    tokens::{Role, Tokeniser},
    vocabulary::Term,
};

const BUILT_IN: &str = include_str!("../equivalents.txt");
/// How many of each a word gains: of guides, of their sections, and of all other records.
const MOST_POSTINGS: usize = 32;

/// Phrases that mean the same, each under all its words run together.
pub(crate) struct Table(BTreeMap<String, Phrase>);

#[derive(Default)]
struct Phrase {
    /// Its words, if it has several and each says enough to be looked for apart from the others.
    words: Vec<String>,
    /// The phrases that it stands for.
    others: Vec<String>,
}

/// What a term gains.
#[derive(Clone, Default)]
pub(crate) struct Equivalents<'a> {
    /// In the order of the records.
    pub(crate) postings: Vec<Posting>,
    /// The terms that the postings are of, which the reader marks in an excerpt.
    pub(crate) terms: Vec<&'a str>,
}

impl Table {
    /// The built-in groups, and those of the project.
    pub(crate) fn new(own: &[Vec<String>], language: &Language) -> Self {
        let built_in = BUILT_IN.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(',').collect());
        let own = own.iter().map(|group| group.iter().map(String::as_str).collect::<Vec<_>>());
        let light = language.terms("light");
        let mut tokeniser = Tokeniser::default();
        let mut phrases: BTreeMap<String, Phrase> = BTreeMap::new();
        for group in built_in.chain(own) {
            let key_of = |text| Some((tokeniser.exact_name(text)?.to_owned(), text));
            let keyed: Vec<(String, &str)> = group.into_iter().filter_map(key_of).collect();
            for (key, text) in &keyed {
                let mut words = Vec::new();
                tokeniser.terms(text, |term, role| words.extend((role == Role::Whole).then(|| term.to_owned())));
                let phrase = phrases.entry(key.clone()).or_default();
                if words.len() > 1 && !words.iter().any(|word| language.is_weightless(word) || light.contains(word)) {
                    phrase.words = words;
                }
                // One with words of its own stands for itself too: "air-gapped" finds "air gapped".
                let others =
                    keyed.iter().map(|(other, _)| other).filter(|other| *other != key || !phrase.words.is_empty());
                let others: Vec<String> = others.cloned().collect();
                phrase.others.extend(others);
            }
        }
        Self(phrases)
    }

    /// Every term that it names. The vocabulary must have them, so that they get stems.
    pub(crate) fn terms(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|(key, phrase)| std::iter::once(key).chain(&phrase.words)).map(String::as_str)
    }

    /// What terms gain, by their numbers. The records of guides start at `first_guide`.
    pub(crate) fn apply<'a>(
        &self,
        terms: &[Term<'a>],
        families: &Families<'_>,
        first_guide: u32,
    ) -> BTreeMap<usize, Equivalents<'a>> {
        let number = |text: &str| terms.partition_point(|term| term.text < text);
        let of_word = |text: &str| {
            let forms = families.forms(number(text)).into_iter().map(|form| terms[form]);
            let held = forms.filter(|term| term.postings().next().is_some());
            union(held.map(|term| Equivalents { postings: term.postings().collect(), terms: vec![term.text] }))
        };
        let of_phrase = |(key, phrase): (&String, &Phrase)| {
            let apart = phrase.words.iter().map(|word| of_word(word)).reduce(intersection);
            best(union(apart.into_iter().chain([of_word(key)])), first_guide)
        };
        let found: Vec<Equivalents<'a>> = self.0.par_iter().map(of_phrase).collect();
        let found: BTreeMap<&String, Equivalents<'a>> = self.0.keys().zip(found).collect();
        let gain = |(key, phrase): (&String, &Phrase)| {
            let gained = best(union(phrase.others.iter().map(|other| found[other].clone())), first_guide);
            (!gained.postings.is_empty()).then(|| (number(key), gained))
        };
        self.0.par_iter().filter_map(gain).collect()
    }
}

/// The records of any, each with its best grade.
fn union<'a>(all: impl Iterator<Item = Equivalents<'a>>) -> Equivalents<'a> {
    let mut union = Equivalents::default();
    for one in all {
        union.postings.extend(one.postings);
        union.terms.extend(one.terms);
    }
    union.postings.sort_by_key(|posting| u64::from(posting.record()) << 8 | u64::from(!posting.grade()));
    union.postings.dedup_by_key(|posting| posting.record());
    union.terms.sort_unstable();
    union.terms.dedup();
    union
}

/// The records of both, each with its worse grade.
fn intersection<'a>(mut a: Equivalents<'a>, b: Equivalents<'a>) -> Equivalents<'a> {
    a.postings.retain_mut(|posting| {
        let other = b.postings.binary_search_by_key(&posting.record(), |other| other.record());
        other
            .inspect(|at| *posting = Posting::new(posting.record(), posting.grade().min(b.postings[*at].grade())))
            .is_ok()
    });
    a.terms.extend(b.terms);
    if a.postings.is_empty() { Equivalents::default() } else { a }
}

/// Keeps the postings with the highest grades, and of equal ones the first.
fn best(mut all: Equivalents<'_>, first_guide: u32) -> Equivalents<'_> {
    const SORT: usize = GRADES as usize;
    // Sections have the first run of grades and subjects the second. The other records get a third.
    let slot =
        |posting: &Posting| usize::from(posting.grade()) + if posting.record() < first_guide { 2 * SORT } else { 0 };
    let mut quotas = [0; 3 * SORT];
    all.postings.iter().for_each(|posting| quotas[slot(posting)] += 1);
    for sort in quotas.chunks_mut(SORT) {
        let mut left = MOST_POSTINGS;
        for quota in sort.iter_mut().rev() {
            *quota = left.min(*quota);
            left -= *quota;
        }
    }
    all.postings.retain(|posting| {
        let quota = &mut quotas[slot(posting)];
        std::mem::replace(quota, quota.saturating_sub(1)) > 0
    });
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(postings: impl IntoIterator<Item = (u32, u8)>) -> Equivalents<'static> {
        let postings = postings.into_iter().map(|(record, grade)| Posting::new(record, grade)).collect();
        Equivalents { postings, terms: Vec::new() }
    }

    fn pairs(found: Equivalents<'_>) -> Vec<(u32, u8)> {
        found.postings.iter().map(|posting| (posting.record(), posting.grade())).collect()
    }

    #[test]
    fn any_word_gives_its_best_grade_and_a_phrase_its_worst() {
        let (a, b) = (of([(1, 9), (4, 9)]), of([(2, 3), (4, 20)]));
        assert_eq!(pairs(union([a.clone(), b.clone()].into_iter())), [(1, 9), (2, 3), (4, 20)]);
        assert_eq!(pairs(intersection(b, a)), [(4, 9)]);
    }

    #[test]
    fn many_symbols_crowd_out_no_guide() {
        let symbols = (0..100).map(|record| (record, if record == 99 { 31 } else { 30 }));
        let kept = pairs(best(of(symbols.chain([(100, GRADES), (101, 8)])), 100));
        assert_eq!(kept[MOST_POSTINGS - 2..], [(30, 30), (99, 31), (100, GRADES), (101, 8)]);
    }
}
