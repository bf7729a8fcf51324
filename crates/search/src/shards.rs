//! Writes the terms and their postings as text, which every host compresses, in files that each hold a range of terms.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::{
    Series,
    equivalents::Equivalents,
    families::{Families, LONGEST_WORD},
    postings::{GRADES, Posting, WITHIN, sort_key},
    vocabulary::{Term, shared_bytes},
};

/// About the most that a shard holds. A query loads one for each of its words, and a build pays for each file.
const SHARD_BYTES: usize = 12_000;
/// Numbers, flags and words spelled backwards are asked for one at a time, so their shards are this many times larger.
const SPARE_FACTOR: usize = 2;
/// Starts a term that is a word spelled backwards, by which the reader finds a word whose start has a typo.
const BACKWARDS: char = '!';
/// Ends the term of a line that lists the records of its equivalents.
const EQUIVALENT: char = '+';
/// The reader corrects no shorter word.
const SHORTEST_CORRECTION: usize = 4;
/// The character of the lowest grade. Those after the grades are the digits of gaps.
const FIRST_GRADE: u8 = b'!';
const FIRST_DIGIT: u8 = FIRST_GRADE + GRADES;
const RADIX: u32 = (b'~' - FIRST_DIGIT + 1) as u32;
/// The longest start that a term can take over from the one before.
const MOST_SHARED: usize = 9;

/// The digits that count what a term has after the root of its family.
const COUNTS: &str = "0123456789abcdefghijklmnopqrstuvwxyz";
const _: () = assert!(LONGEST_WORD < COUNTS.len());

/// All that the shards say.
pub(crate) struct Content<'a> {
    pub(crate) terms: &'a [Term<'a>],
    pub(crate) families: &'a Families<'a>,
    pub(crate) equivalents: &'a BTreeMap<usize, Equivalents<'a>>,
}

/// What goes into a shard as a whole: the lines of one term.
struct Item<'a> {
    text: &'a str,
    /// The number of the term. None for a word spelled backwards.
    number: Option<usize>,
    bytes: usize,
}

/// The shards, each under the shortest text that sorts after all terms before it and not after its own.
pub(crate) fn write(content: &Content<'_>) -> Series<String> {
    let backwards = backwards(content.terms);
    let mut items: Vec<_> = backwards.iter().map(|(_, text)| Item::new(text, None, 0)).collect();
    for (number, term) in content.terms.iter().enumerate() {
        let postings = term.count() + content.equivalents.get(&number).map_or(0, |gained| gained.postings.len());
        items.extend((postings > 0).then(|| Item::new(term.text, Some(number), postings)));
    }
    let runs = cut(&items);
    let lasts = std::iter::once("").chain(runs.iter().map(|run| run[run.len() - 1].text));
    let keys = lasts.zip(&runs).map(|(last, run)| boundary(last, run[0].text).to_owned()).collect();
    Series { keys, files: runs.par_iter().map(|run| shard(run, content)).collect() }
}

impl<'a> Item<'a> {
    fn new(text: &'a str, number: Option<usize>, postings: usize) -> Self {
        let factor = if text.starts_with(char::is_alphabetic) { 1 } else { SPARE_FACTOR };
        Self { text, number, bytes: (text.len() / 2 + 4 + postings * 2) / factor }
    }
}

/// Ends each run in its second half, where two terms have least in common. The forms and the completions of a word then
/// mostly lie in one shard.
fn cut<'a, 'b>(mut items: &'a [Item<'b>]) -> Vec<&'a [Item<'b>]> {
    let mut runs = Vec::new();
    while !items.is_empty() {
        let (mut filled, mut end, mut least_shared) = (0, items.len(), usize::MAX);
        for (at, item) in items.iter().enumerate() {
            let is_full = at > 0 && filled + item.bytes > SHARD_BYTES;
            if is_full || filled >= SHARD_BYTES / 2 {
                let shared = shared_bytes(items[at - 1].text, item.text);
                if shared <= least_shared {
                    (end, least_shared) = (at, shared);
                }
            }
            if is_full {
                break;
            }
            filled += item.bytes;
            if at + 1 == items.len() {
                end = items.len();
            }
        }
        let (run, rest) = items.split_at(end);
        runs.push(run);
        items = rest;
    }
    runs
}

/// The words that a typo may be corrected to, backwards and in order.
fn backwards(terms: &[Term<'_>]) -> Vec<(u64, String)> {
    let is_word = |term: &&Term<'_>| {
        term.text.len() >= SHORTEST_CORRECTION
            && term.text.starts_with(char::is_alphabetic)
            && term.text.chars().all(char::is_alphanumeric)
            && term.postings().any(Posting::is_spelled_out)
    };
    let reverse = |word: &Term<'_>| {
        let mut term = String::with_capacity(word.text.len() + 1);
        term.push(BACKWARDS);
        term.extend(word.text.chars().rev());
        (sort_key(&term), term)
    };
    let mut words: Vec<_> = terms.par_iter().filter(is_word).map(reverse).collect();
    words.par_sort_unstable();
    words
}

/// The shortest start of `first` that sorts after `last`.
fn boundary<'a>(last: &str, first: &'a str) -> &'a str {
    &first[..first.ceil_char_boundary(shared_bytes(last, first) + 1)]
}

fn shard(items: &[Item<'_>], content: &Content<'_>) -> Vec<u8> {
    let mut lines = Lines { bytes: Vec::with_capacity(SPARE_FACTOR * SHARD_BYTES), previous: "" };
    for item in items {
        let Some(number) = item.number else {
            lines.push(item.text, None, std::iter::empty(), &[]);
            continue;
        };
        let term = content.terms[number];
        let family = content.families.of(number).map_or(["", ""], |family| {
            let after_root = term.text[family.root..].encode_utf16().count();
            [&COUNTS[after_root..=after_root], &family.stem[family.root..]]
        });
        if term.postings().next().is_some() {
            lines.push(term.text, None, term.postings(), &family);
        }
        if term.within().next().is_some() {
            lines.push(term.text, Some(WITHIN), term.within(), &family);
        }
        if let Some(Equivalents { postings, terms }) = content.equivalents.get(&number) {
            lines.push(
                term.text,
                Some(EQUIVALENT),
                postings.iter().copied(),
                &[family[0], family[1], " ", &terms.join(",")],
            );
        }
    }
    lines.bytes.shrink_to_fit();
    lines.bytes
}

/// The text of a shard.
struct Lines<'a> {
    bytes: Vec<u8>,
    previous: &'a str,
}

impl<'a> Lines<'a> {
    fn push(&mut self, term: &'a str, mark: Option<char>, postings: impl Iterator<Item = Posting>, rest: &[&str]) {
        let Self { bytes, previous } = self;
        // Only ASCII is shared, because the reader does not count in bytes.
        let pairs = previous.bytes().zip(term.bytes()).take(MOST_SHARED);
        let shared = pairs.take_while(|(a, b)| a == b && a.is_ascii()).count();
        bytes.push(b'0' + shared as u8);
        bytes.extend_from_slice(&term.as_bytes()[shared..]);
        bytes.extend(mark.map(|mark| mark as u8));
        bytes.push(b' ');
        let mut next = 0;
        postings.for_each(|posting| {
            push_gap(bytes, posting.record() - next);
            bytes.push(FIRST_GRADE + posting.grade() % GRADES);
            next = posting.record() + 1;
        });
        bytes.extend(rest.iter().any(|text| !text.is_empty()).then_some(b' '));
        rest.iter().for_each(|text| bytes.extend_from_slice(text.as_bytes()));
        bytes.push(b'\n');
        *previous = term;
    }
}

/// Writes `gap` with its highest digit first. Zero has no digits.
#[inline]
fn push_gap(bytes: &mut Vec<u8>, gap: u32) {
    if gap >= RADIX {
        push_gap(bytes, gap / RADIX);
    }
    if gap > 0 {
        bytes.push(FIRST_DIGIT + (gap % RADIX) as u8);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{language::Language, vocabulary};

    #[test]
    fn a_shard_shares_starts_counts_gaps_and_names_families() {
        let posting = |record, grade| Posting::new(record, grade);
        let (early, late) = ([posting(0, 0), posting(1, GRADES + 31)], [posting(65, 0)]);
        let entries = [
            ("pod", &early[..]),
            ("pod", &late[..]),
            ("pod*", &late[..]),
            ("podé", &late[..]),
            ("podéa", &[][..]),
            ("policies", &late[..]),
            ("policy", &[][..]),
        ];
        let terms = vocabulary::terms(&entries);
        let families = Families::new(&terms, &Language::new("en"), std::iter::empty());
        let equivalents = BTreeMap::from([(4, Equivalents { postings: late.to_vec(), terms: vec!["rule", "rules"] })]);
        let Series { keys, files } = write(&Content { terms: &terms, families: &families, equivalents: &equivalents });
        assert_eq!(keys, ["p"]);
        let lines = "0pod !@BB!\n3* BD!\n3é BD!\n2licies BD! 3i\n5y+ BD! 1i rule,rules\n";
        assert_eq!(String::from_utf8_lossy(&files[0]), lines);
    }

    #[test]
    fn a_shard_ends_between_words_that_have_little_in_common() {
        let item = |text| Item { text, number: None, bytes: SHARD_BYTES / 4 };
        let items = ["aa", "ab", "ac", "ba", "bb", "bc", "bd"].map(item);
        assert_eq!(cut(&items).iter().map(|run| run.len()).collect::<Vec<_>>(), [3, 4]);
    }

    #[test]
    fn a_boundary_is_as_short_as_it_can_be() {
        assert_eq!(boundary("pod", "policy"), "pol");
        assert_eq!(boundary("pod", "podcidr"), "podc");
        assert_eq!(boundary("安全", "安装包"), "安装");
    }
}
