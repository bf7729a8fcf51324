//! Lists the records that hold each term, and grades how well.

use std::{
    hash::{Hash, Hasher},
    ops::Range,
};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    records::{Kind, Record},
    tokens::{Role, Tokeniser, chunks},
};

/// Ends the terms of what a record lies within, such as a field's Kind. They narrow a query, but find nothing alone.
const WITHIN: char = '/';
/// How many grades each [`Class`] has.
pub(crate) const LEVELS: u8 = 8;
/// BM25's saturation of repeats, and its weight on length.
const K1: f32 = 1.2;
const B: f32 = 0.75;
/// How many words of the text a word of the title counts as.
const TITLE_WEIGHT: u32 = 3;
/// Each batch has to learn the vocabulary again, which pays only for this much text.
const SMALLEST_BATCH: usize = 200_000;

const KEY_BYTES: usize = size_of::<u64>();

/// The best way in which a record holds a term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    #[default]
    Part,
    Word,
    Title,
    /// The term is the record's exact name.
    Name,
}

/// A record that holds a term.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Posting {
    pub(crate) record: u32,
    /// The [`Class`] times [`LEVELS`], plus the level within it.
    pub(crate) grade: u8,
}

impl Posting {
    /// Whether the term is written so in the record, and not made from a longer one or from several.
    pub(crate) fn is_spelled_out(self) -> bool {
        self.grade / LEVELS != Class::Part as u8
    }
}

/// The postings of a run of records.
pub(crate) struct Batch {
    /// The terms in order, each with its range of `postings`.
    terms: Vec<(Box<str>, Range<usize>)>,
    postings: Vec<Posting>,
}

impl Batch {
    /// The terms in order, each with its postings in the order of the records.
    pub(crate) fn terms(&self) -> impl Iterator<Item = (&str, &[Posting])> {
        self.terms.iter().map(|(term, range)| (&**term, &self.postings[range.clone()]))
    }
}

/// Batches in the order of the records. Where they are cut has no effect on the postings.
pub(crate) fn collect(records: &[Record<'_>]) -> Vec<Batch> {
    let mut mean_lengths = FxHashMap::default();
    for run in records.chunk_by(|a, b| a.kind == b.kind) {
        let total: usize = run.iter().map(|record| record.text.len() + 1).sum();
        mean_lengths.insert(run[0].kind, total as f32 / run.len() as f32);
    }
    let work = |record: &Record<'_>| record.text.len() + 16 * (1 + record.within.len());
    let share = records.iter().map(work).sum::<usize>() / rayon::current_num_threads();
    let runs = crate::runs(records, SMALLEST_BATCH.max(share + share / 16), work);
    let firsts = runs.iter().scan(0, |next, run| Some((std::mem::replace(next, *next + run.len()), *run)));
    let batch = |(first, run): (usize, &[Record<'_>])| {
        let mut indexer = Indexer::with_room_for(run.iter().map(|record| record.text.len()).sum());
        for (offset, record) in run.iter().enumerate() {
            indexer.add(record);
            let length = (record.text.len() + 1) as f32 / mean_lengths[&record.kind];
            indexer.post((first + offset) as u32, length, record.prominence);
        }
        indexer.finish()
    };
    firsts.collect::<Vec<_>>().into_par_iter().map(batch).collect()
}

/// Where in a record some text stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Title,
    Text,
    /// The text of another place in the fold.
    OtherText,
    Within {
        is_top: bool,
    },
}

/// What the current record has of one term.
#[derive(Clone, Copy, Default)]
struct Tally {
    is_held: bool,
    class: Class,
    count: u32,
}

/// A chunk with its [`sort_key`]. Most chunks fit into that, so looking one up need not visit the text of another.
#[derive(Eq)]
struct Chunk<'a>(u64, &'a str);

impl PartialEq for Chunk<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 && self.1.len() == other.1.len() && (self.1.len() <= KEY_BYTES || self.1 == other.1)
    }
}

impl Hash for Chunk<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if self.1.len() <= KEY_BYTES { hasher.write_u64(self.0.swap_bytes()) } else { hasher.write(self.1.as_bytes()) }
    }
}

#[derive(Default)]
struct Indexer<'a> {
    tokeniser: Tokeniser,
    /// The number of each term.
    numbers: FxHashMap<Box<str>, u32>,
    /// Each chunk's range of `chunk_terms`: first as text, then as what a record lies within.
    known_chunks: [FxHashMap<Chunk<'a>, Range<u32>>; 2],
    chunk_terms: Vec<(u32, Role)>,
    /// By the number of the term.
    tallies: Vec<Tally>,
    /// The terms of the current record.
    held: Vec<u32>,
    postings: Vec<(u32, Posting)>,
}

impl<'a> Indexer<'a> {
    /// Spares the tables most of their growing. The vocabulary of a text grows more slowly than its length.
    fn with_room_for(text_bytes: usize) -> Self {
        let mut indexer = Self::default();
        let words = text_bytes.isqrt() * 24;
        indexer.numbers.reserve(words);
        indexer.known_chunks[0].reserve(words);
        indexer.postings.reserve(text_bytes / 4);
        indexer
    }

    fn add(&mut self, record: &'a Record<'_>) {
        self.add_text(&record.text, Zone::Text);
        // A note has no title of its own: what stands in for one is its numbers and authors.
        self.add_text(&record.title, if record.kind == Kind::Note { Zone::Text } else { Zone::Title });
        for text in record.others.iter().filter_map(|other| other.text.as_deref()) {
            self.add_text(text, Zone::OtherText);
        }
        for (text, is_top) in &record.within {
            self.add_text(text, Zone::Within { is_top: *is_top });
        }
        for name in &record.names {
            if let Some(name) = self.tokeniser.exact_name(name) {
                let term = number(&mut self.numbers, name);
                self.tally(term, Class::Name, 0);
            }
        }
    }

    fn add_text(&mut self, text: &'a str, zone: Zone) {
        for chunk in chunks(text) {
            for index in self.terms_of(chunk, matches!(zone, Zone::Within { .. })) {
                let (term, role) = self.chunk_terms[index as usize];
                let class = if role == Role::Part { Class::Part } else { Class::Word };
                match zone {
                    Zone::Title if role == Role::Part => self.tally(term, Class::Word, TITLE_WEIGHT),
                    Zone::Title => self.tally(term, Class::Title, TITLE_WEIGHT),
                    Zone::Text | Zone::Within { is_top: true } => self.tally(term, class, 1),
                    Zone::OtherText | Zone::Within { is_top: false } => self.tally(term, class, 0),
                }
            }
        }
    }

    fn terms_of(&mut self, chunk: &'a str, is_within: bool) -> Range<u32> {
        let Self { tokeniser, numbers, known_chunks, chunk_terms, .. } = self;
        let learn = || {
            let start = chunk_terms.len() as u32;
            tokeniser.terms(chunk, |term, role| match (is_within, role) {
                (false, _) => chunk_terms.push((number(numbers, term), role)),
                (true, Role::Path) => {}
                (true, _) => chunk_terms.push((number(numbers, &format!("{term}{WITHIN}")), role)),
            });
            start..chunk_terms.len() as u32
        };
        known_chunks[usize::from(is_within)].entry(Chunk(sort_key(chunk), chunk)).or_insert_with(learn).clone()
    }

    fn tally(&mut self, term: u32, class: Class, count: u32) {
        if self.tallies.len() <= term as usize {
            self.tallies.resize(self.numbers.len(), Tally::default());
        }
        let tally = &mut self.tallies[term as usize];
        if !tally.is_held {
            self.held.push(term);
        }
        *tally = Tally { is_held: true, class: tally.class.max(class), count: tally.count + count };
    }

    /// Turns the tallies into postings. `length` is that of the record's text, as a multiple of the mean.
    fn post(&mut self, record: u32, length: f32, prominence: u8) {
        let saturation = K1 * (1.0 - B + B * length);
        for term in self.held.drain(..) {
            let Tally { class, count, .. } = std::mem::take(&mut self.tallies[term as usize]);
            let level = match class {
                Class::Name => prominence,
                _ => (f32::from(LEVELS) * count as f32 / (count as f32 + saturation)) as u8,
            };
            self.postings.push((term, Posting { record, grade: class as u8 * LEVELS + level.min(LEVELS - 1) }));
        }
    }

    /// Orders the postings by term, with a counting sort.
    fn finish(self) -> Batch {
        let mut sizes = vec![0; self.numbers.len()];
        self.postings.iter().for_each(|(term, _)| sizes[*term as usize] += 1);
        let mut sorted: Vec<_> =
            self.numbers.into_iter().map(|(term, number)| (sort_key(&term), term, number)).collect();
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
        Batch { terms, postings }
    }
}

fn number(numbers: &mut FxHashMap<Box<str>, u32>, term: &str) -> u32 {
    numbers.get(term).copied().unwrap_or_else(|| {
        let next = numbers.len() as u32;
        numbers.insert(term.into(), next);
        next
    })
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
    fn a_key_is_the_first_bytes_of_a_term() {
        let term = "abcdefghij";
        for length in 0..=term.len() {
            let padded = format!("{:\0<8.8}", &term[..length]);
            assert_eq!(sort_key(&term[..length]).to_be_bytes(), padded.as_bytes());
        }
    }
}
