//! Numbers the terms of some text, and remembers those of each chunk.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::{
    postings::WITHIN,
    tokens::{Role, Tokeniser},
};

/// A chunk of up to so many bytes is its own key, so that looking it up visits no other text.
const SHORT_BYTES: usize = size_of::<u128>();

/// Each chunk's range of [`Dictionary::chunk_terms`].
#[derive(Default)]
struct Known<'a> {
    short: FxHashMap<(u64, u64), Range<u32>>,
    long: FxHashMap<&'a str, Range<u32>>,
}

#[derive(Default)]
pub(crate) struct Dictionary<'a> {
    tokeniser: Tokeniser,
    /// The number of each term.
    pub(crate) numbers: FxHashMap<Box<str>, u32>,
    /// The chunks as text, and then as what a record lies within.
    known: [Known<'a>; 2],
    chunk_terms: Vec<(u32, Role)>,
    /// The chunks of text that are not ASCII.
    pub(crate) accented: Vec<&'a str>,
}

impl<'a> Dictionary<'a> {
    /// Spares the tables most of their growing. The vocabulary of a text grows more slowly than its length.
    pub(crate) fn with_room_for(text_bytes: usize) -> Self {
        let (mut dictionary, words) = (Self::default(), text_bytes.isqrt() * 12);
        dictionary.numbers.reserve(words);
        dictionary.known[0].short.reserve(words);
        dictionary
    }

    /// The numbers of the terms of a `chunk` of `text`.
    #[inline]
    pub(crate) fn terms(&mut self, text: &'a str, chunk: Range<usize>, is_within: bool) -> &[(u32, Role)] {
        let (known, key) = (&self.known[usize::from(is_within)], short_key(text.as_bytes(), &chunk));
        let found = match key {
            Some(key) => known.short.get(&key),
            None => known.long.get(&text[chunk.clone()]),
        };
        let terms = found.cloned().unwrap_or_else(|| self.learn(&text[chunk], key, is_within));
        &self.chunk_terms[terms.start as usize..terms.end as usize]
    }

    /// The number of all of `name` as one term.
    pub(crate) fn exact_name(&mut self, name: &str) -> Option<u32> {
        self.tokeniser.exact_name(name).map(|name| number(&mut self.numbers, name))
    }

    #[inline(never)]
    fn learn(&mut self, chunk: &'a str, key: Option<(u64, u64)>, is_within: bool) -> Range<u32> {
        let Self { tokeniser, numbers, known, chunk_terms, accented } = self;
        let start = chunk_terms.len() as u32;
        tokeniser.terms(chunk, |term, role| match (is_within, role) {
            (false, _) => chunk_terms.push((number(numbers, term), role)),
            (true, Role::Path) => {}
            (true, _) => chunk_terms.push((number(numbers, &format!("{term}{WITHIN}")), role)),
        });
        accented.extend((!is_within && !chunk.is_ascii()).then_some(chunk));
        let (known, terms) = (&mut known[usize::from(is_within)], start..chunk_terms.len() as u32);
        match key {
            Some(key) => known.short.insert(key, terms.clone()),
            None => known.long.insert(chunk, terms.clone()),
        };
        terms
    }
}

/// The bytes of `chunk`, filled up with zeros, which no chunk has.
#[inline]
fn short_key(text: &[u8], chunk: &Range<usize>) -> Option<(u64, u64)> {
    let spare = SHORT_BYTES.checked_sub(chunk.len()).filter(|spare| *spare < SHORT_BYTES)?;
    let key = match text[chunk.start..].first_chunk() {
        Some(bytes) => u128::from_le_bytes(*bytes) & u128::MAX >> (8 * spare),
        None => text[chunk.clone()].iter().rfold(0, |key, byte| key << 8 | u128::from(*byte)),
    };
    Some((key as u64, (key >> 64) as u64))
}

fn number(numbers: &mut FxHashMap<Box<str>, u32>, term: &str) -> u32 {
    numbers.get(term).copied().unwrap_or_else(|| {
        let next = numbers.len() as u32;
        numbers.insert(term.into(), next);
        next
    })
}
