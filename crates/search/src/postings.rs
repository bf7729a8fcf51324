//! Lists the records that hold each term, and grades how well.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    dictionary::Dictionary,
    language::Language,
    records::{self, Kind, Record},
    subjects::{self, Frequencies},
    tokens::{Role, chunks},
};

/// Ends the terms of what a record lies within, such as a field's Kind. They narrow a query, but find nothing alone.
/// It sorts before any character that a term can go on with, so such a term comes right after the plain one.
pub(crate) const WITHIN: char = '*';
/// How many grades each [`Class`] has.
const LEVELS: u8 = 8;
pub(crate) const GRADES: u8 = 4 * LEVELS;
/// BM25's saturation of repeats, and its weight on length.
const K1: f32 = 1.2;
const B: f32 = 0.75;
/// Of notes that hold a word the newest should come first, not the shortest or the one that repeats it. So a note counts
/// as this many times shorter than it is, and as no shorter than this share of the mean.
const LONG_NOTE: f32 = 3.0;
const SHORTEST_NOTE: f32 = 0.75;
/// How many words of the text a word of the title counts as.
const TITLE_WEIGHT: u32 = 3;
/// Each batch has to learn the vocabulary again, which pays only for this much text.
const SMALLEST_BATCH: usize = 200_000;

const KEY_BYTES: usize = size_of::<u64>();

/// The ways in which a record can hold a term, the best last.
#[derive(Clone, Copy)]
enum Class {
    Part,
    Word,
    Title,
    /// The term is the record's exact name.
    Name,
}

/// A record that holds a term.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Posting(u32);

impl Posting {
    const GRADE_BITS: u32 = (2 * GRADES).ilog2();

    pub(crate) fn new(record: u32, grade: u8) -> Self {
        Self(record << Self::GRADE_BITS | u32::from(grade))
    }

    pub(crate) fn record(self) -> u32 {
        self.0 >> Self::GRADE_BITS
    }

    /// The [`Class`] times [`LEVELS`], plus the level within it. For a subject, [`GRADES`] plus that of its frequency.
    pub(crate) fn grade(self) -> u8 {
        self.0 as u8 % (2 * GRADES)
    }

    /// Whether the term is written so in the record, and not made from a longer one or from several.
    pub(crate) fn is_spelled_out(self) -> bool {
        (LEVELS..GRADES).contains(&self.grade())
    }

    /// Whether it is spelled out in the record's text or title, and is not just the record's name.
    pub(crate) fn is_in_text(self) -> bool {
        (LEVELS..Class::Name as u8 * LEVELS).contains(&self.grade())
    }
}

/// The postings of a run of records.
pub(crate) struct Batch {
    /// The terms in order, each with its range of `postings`.
    terms: Vec<(Box<str>, Range<usize>)>,
    postings: Vec<Posting>,
    /// The chunks that may have accents, if the stemmer needs them.
    pub(crate) accented: Vec<Box<str>>,
}

impl Batch {
    /// The terms in order, each with its postings in the order of the records.
    pub(crate) fn terms(&self) -> impl Iterator<Item = (&str, &[Posting])> {
        self.terms.iter().map(|(term, range)| (&**term, &self.postings[range.clone()]))
    }
}

/// Batches in the order of the records. Where they are cut has no effect on the postings.
pub(crate) fn collect(records: &[Record<'_>], language: &Language) -> Vec<Batch> {
    let groups: Vec<_> = records::groups(records).collect();
    let means = MeanLengths::of(&groups);
    let work = |group: &&[Record<'_>]| -> usize {
        group.iter().map(|record| record.text.len() + 16 * (1 + record.within.len())).sum()
    };
    let share = groups.iter().map(work).sum::<usize>() / rayon::current_num_threads();
    let runs = crate::runs(&groups, SMALLEST_BATCH.max(share + share / 16), work);
    let count = |run: &[&[Record<'_>]]| run.iter().map(|group| group.len()).sum::<usize>();
    let firsts = runs.iter().scan(0, |next, run| Some((std::mem::replace(next, *next + count(run)), *run)));
    let batch = |(mut first, run): (usize, &[&[Record<'_>]])| {
        let mut indexer = Indexer::with_room_for(run.iter().map(|group| length(group)).sum());
        for group in run {
            indexer.add_group(first as u32, group, &means, language);
            first += group.len();
        }
        indexer.finish(language)
    };
    firsts.collect::<Vec<_>>().into_par_iter().map(batch).collect()
}

/// The length of the records' text. It is never zero.
fn length(records: &[Record<'_>]) -> usize {
    records.iter().map(|record| record.text.len() + 1).sum()
}

/// For each kind, the mean length of its texts. That of a subject is its whole guide's.
struct MeanLengths(FxHashMap<Kind, f32>);

impl MeanLengths {
    fn of(groups: &[&[Record<'_>]]) -> Self {
        let mut totals: FxHashMap<Kind, (usize, usize)> = FxHashMap::default();
        for group in groups {
            for record in *group {
                let (bytes, count) = totals.entry(record.kind).or_default();
                *bytes += if record.kind == Kind::Subject { length(group) } else { record.text.len() + 1 };
                *count += 1;
            }
        }
        Self(totals.into_iter().map(|(kind, (bytes, count))| (kind, bytes as f32 / count as f32)).collect())
    }

    /// BM25's divisor for the counts in a text of this kind and length.
    fn norm(&self, kind: Kind, length: usize) -> f32 {
        let multiple = length as f32 / self.0[&kind];
        let multiple = if kind == Kind::Note { (multiple / LONG_NOTE).max(SHORTEST_NOTE) } else { multiple };
        1.0 - B + B * multiple
    }
}

/// Where in a record some text stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Title,
    /// The title of a guide or a section, with the level that says what share of it one word is.
    Heading(u8),
    Text,
    /// The text of another place in the fold.
    OtherText,
    Within {
        is_top: bool,
    },
    /// What tells of a guide's subject, and is in none of its records.
    About,
}

impl Zone {
    /// What one occurrence of a term with `role` is worth here.
    fn tally(self, role: Role) -> Tally {
        let is_part = role == Role::Part;
        let class = if is_part { Class::Part } else { Class::Word };
        let (class, count, share) = match self {
            Self::Title => (if is_part { Class::Word } else { Class::Title }, TITLE_WEIGHT, None),
            Self::Heading(level) => (Class::Title, 0, Some(if is_part { 0 } else { level })),
            Self::Text | Self::Within { is_top: true } => (class, 1, None),
            Self::OtherText | Self::Within { is_top: false } => (class, 0, None),
            Self::About => return Tally::default(),
        };
        Tally { classes: 1 << class as u8, count, shares: share.map_or(0, |level| 1 << level) }
    }
}

/// What the current record has of one term.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// A bit for each [`Class`] in which it holds the term.
    classes: u8,
    count: u32,
    /// A bit for each level that the term has in a [`Zone::Heading`].
    shares: u8,
}

/// What the current record has of all terms.
#[derive(Default)]
struct Tallies {
    /// By the number of the term.
    all: Vec<Tally>,
    held: Vec<u32>,
}

impl Tallies {
    #[inline]
    fn add(&mut self, term: u32, more: Tally) {
        if self.all.len() <= term as usize {
            self.all.resize(2 * term as usize + 1, Tally::default());
        }
        let tally = &mut self.all[term as usize];
        if tally.classes == 0 && more.classes != 0 {
            self.held.push(term);
        }
        tally.classes |= more.classes;
        tally.shares |= more.shares;
        tally.count += more.count;
    }
}

#[derive(Default)]
struct Indexer<'a> {
    dictionary: Dictionary<'a>,
    tallies: Tallies,
    frequencies: Frequencies,
    postings: Vec<(u32, Posting)>,
}

impl<'a> Indexer<'a> {
    fn with_room_for(text_bytes: usize) -> Self {
        let postings = Vec::with_capacity(text_bytes / 4);
        Self { dictionary: Dictionary::with_room_for(text_bytes), postings, ..Self::default() }
    }

    /// Adds one of [`records::groups`], whose first record has the number `first`.
    fn add_group(&mut self, first: u32, group: &'a [Record<'_>], means: &MeanLengths, language: &Language) {
        let start = self.postings.len();
        let is_guide = group[0].kind == Kind::Subject;
        let text_weight = is_guide.then(|| 1.0 / means.norm(Kind::Subject, length(group)));
        for (number, record) in (first..).zip(group) {
            self.add(record, text_weight, language);
            self.post(number, record, means.norm(record.kind, record.text.len() + 1));
        }
        let end = self.postings.len();
        let posting = |(term, grade): (u32, u8)| (term, Posting::new(first, GRADES + grade));
        self.postings.extend(self.frequencies.drain().map(posting));
        // The subject is known last, but its record comes first.
        self.postings[start..].rotate_left(end - start);
    }

    /// In a guide, `text_weight` is what a word of the text adds to the subject.
    fn add(&mut self, record: &'a Record<'_>, text_weight: Option<f32>, language: &Language) {
        self.add_text(&record.text, Zone::Text, text_weight);
        let zone = match record.kind {
            // A note has no title of its own: what stands in for one is its numbers and authors.
            Kind::Note => Zone::Text,
            Kind::Guide | Kind::Section => Zone::Heading(share_level(&record.title, language)),
            _ => Zone::Title,
        };
        let title_weight = if record.kind == Kind::Guide { subjects::TITLE } else { subjects::HEADING };
        self.add_text(&record.title, zone, text_weight.and(Some(title_weight)));
        for text in record.others.iter().flat_map(|other| [&other.text, &other.title]).flatten() {
            self.add_text(text, Zone::OtherText, None);
        }
        for (text, is_top) in &record.within {
            self.add_text(text, Zone::Within { is_top: *is_top }, None);
        }
        for (text, weight) in &record.about {
            self.add_text(text, Zone::About, Some(*weight));
        }
        for name in &record.names {
            if let Some(term) = self.dictionary.exact_name(name) {
                self.tallies.add(term, Tally { classes: 1 << Class::Name as u8, ..Tally::default() });
            }
        }
    }

    fn add_text(&mut self, text: &'a str, zone: Zone, subject_weight: Option<f32>) {
        let worth = [Role::Part, Role::Whole, Role::Path].map(|role| zone.tally(role));
        let is_within = matches!(zone, Zone::Within { .. });
        for chunk in chunks(text) {
            for &(term, role) in self.dictionary.terms(text, chunk, is_within) {
                self.tallies.add(term, worth[role as usize]);
                if let Some(weight) = subject_weight.filter(|_| role != Role::Path) {
                    self.frequencies.add(term, weight);
                }
            }
        }
    }

    /// Turns the tallies into the postings of `record`, which has that `number`.
    fn post(&mut self, number: u32, record: &Record<'_>, norm: f32) {
        let most_counted = if record.kind == Kind::Note { 1 } else { u32::MAX };
        let level_of = |count: u32| (f32::from(LEVELS) * count as f32 / (count as f32 + K1 * norm)) as u8;
        let level_of_one = level_of(1);
        let Tallies { all, held } = &mut self.tallies;
        self.postings.extend(held.drain(..).map(|term| {
            let Tally { classes, count, shares } = std::mem::take(&mut all[term as usize]);
            let class = classes.ilog2() as u8;
            let level = match (shares.checked_ilog2(), count.min(most_counted)) {
                _ if class == Class::Name as u8 => record.prominence,
                (Some(share), _) => share as u8,
                (None, 1) => level_of_one,
                (None, count) => level_of(count),
            };
            (term, Posting::new(number, class * LEVELS + level.min(LEVELS - 1)))
        }));
    }

    /// Orders the postings by term, with a counting sort.
    fn finish(self, language: &Language) -> Batch {
        let Dictionary { numbers, accented, .. } = self.dictionary;
        let accented = accented.into_iter().take_while(|_| language.needs_accents()).map(Box::from).collect();
        let mut sizes = vec![0; numbers.len()];
        self.postings.iter().for_each(|(term, _)| sizes[*term as usize] += 1);
        let mut sorted: Vec<_> = numbers.into_iter().map(|(term, number)| (sort_key(&term), term, number)).collect();
        sorted.sort_unstable();

        let mut next_slots = vec![0; sizes.len()];
        let mut end = 0;
        let place = |(_, term, number): (u64, Box<str>, u32)| {
            let start = end;
            next_slots[number as usize] = start;
            end += sizes[number as usize];
            (term, start..end)
        };
        let terms = sorted.into_iter().map(place).collect();
        let mut postings = vec![Posting::default(); self.postings.len()];
        for (term, posting) in self.postings {
            postings[next_slots[term as usize]] = posting;
            next_slots[term as usize] += 1;
        }
        Batch { terms, postings, accented }
    }
}

/// The level that says what share of `title` each of its words is, in eighths from one up.
fn share_level(title: &str, language: &Language) -> u8 {
    let lower_case = title.to_lowercase();
    let weighs = |word: &&str| word.contains(char::is_alphanumeric) && !language.is_weightless(word);
    let words = lower_case.split_whitespace().filter(weighs).count().max(1);
    ((f32::from(LEVELS) / words as f32).round() as u8).saturating_sub(1)
}

/// Orders as `term` does, as far as its first [`KEY_BYTES`] go. It spares a sort most comparisons of text.
pub(crate) fn sort_key(term: &str) -> u64 {
    let bytes = term.as_bytes();
    let place = |start: usize, value: u64, width: usize| value << (8 * (KEY_BYTES - start - width));
    match (bytes.first_chunk(), bytes.first_chunk(), bytes.last_chunk()) {
        (Some(eight), ..) => u64::from_be_bytes(*eight),
        (_, Some(first), Some(last)) => {
            place(0, u32::from_be_bytes(*first).into(), 4) | place(bytes.len() - 4, u32::from_be_bytes(*last).into(), 4)
        }
        _ => bytes.iter().enumerate().fold(0, |key, (at, byte)| key | place(at, (*byte).into(), 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_that_weigh_share_a_title() {
        let titles = ["Upgrades", "How to upgrade the cluster", "Back up & restore", "", "a1 a2 a3 a4 a5 a6 a7 a8 a9"];
        assert_eq!(titles.map(|title| share_level(title, &Language::new("en"))), [7, 3, 2, 7, 0]);
    }

    #[test]
    fn a_key_is_the_first_bytes_of_a_term() {
        let term = "abcdefghij";
        for length in 0..=term.len() {
            let padded = format!("{:\0<8.8}", &term[..length]);
            assert_eq!(sort_key(&term[..length]).to_be_bytes(), padded.as_bytes());
        }
    }
}
