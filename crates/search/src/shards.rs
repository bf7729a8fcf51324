//! Writes the terms and their postings as text, which every host compresses, in files that each hold a range of terms.

use rayon::prelude::*;

use crate::{
    Series,
    postings::{Batch, LEVELS, Posting, sort_key},
};

/// About the size of a shard. A query loads one for each of its words, and a build pays for each file.
const SHARD_BYTES: usize = 12_000;
/// Starts a term that is a word spelled backwards, by which the reader finds a word whose start has a typo.
const BACKWARDS: char = '!';
/// The reader corrects no shorter word.
const SHORTEST_CORRECTION: usize = 4;
/// The character of the lowest grade. Those after the grades are the digits of gaps.
const FIRST_GRADE: u8 = b'!';
const FIRST_DIGIT: u8 = FIRST_GRADE + 4 * LEVELS;
const RADIX: u32 = (b'~' - FIRST_DIGIT + 1) as u32;
/// The longest start that a term can take over from the one before.
const MOST_SHARED: usize = 9;

/// A term with its postings in one batch.
type Term<'a> = (&'a str, &'a [Posting]);

/// The shards, each under the shortest text that sorts after all terms before it and not after its own.
pub(crate) fn write(batches: &[Batch]) -> Series<String> {
    let mut entries: Vec<Term<'_>> = batches.iter().flat_map(Batch::terms).collect();
    // A stable sort merges the batches, which are sorted, and keeps each term's postings in order.
    entries.sort_by(|(a, _), (b, _)| sort_key(a).cmp(&sort_key(b)).then_with(|| a.cmp(b)));
    let backwards = backwards(&entries);
    let backwards: Vec<Term<'_>> = backwards.iter().map(|(_, term)| (term.as_str(), &[][..])).collect();
    let terms: Vec<&[Term<'_>]> = backwards.chunks(1).chain(entries.chunk_by(|a, b| a.0 == b.0)).collect();

    let runs = crate::runs(&terms, SHARD_BYTES, |term| {
        let postings: usize = term.iter().map(|(_, postings)| postings.len()).sum();
        term[0].0.len() / 2 + 4 + postings * 2
    });
    let lasts = std::iter::once("").chain(runs.iter().map(|run| run[run.len() - 1][0].0));
    let keys = lasts.zip(&runs).map(|(last, run)| boundary(last, run[0][0].0).to_owned()).collect();
    Series { keys, files: runs.par_iter().map(|run| shard(run)).collect() }
}

/// The words that a typo may be corrected to, backwards and in order.
fn backwards(entries: &[Term<'_>]) -> Vec<(u64, String)> {
    let is_word = |(term, postings): &&Term<'_>| {
        term.len() >= SHORTEST_CORRECTION
            && term.starts_with(char::is_alphabetic)
            && term.chars().all(char::is_alphanumeric)
            && postings.iter().any(|posting| posting.is_spelled_out())
    };
    let mut words: Vec<&str> = entries.iter().filter(is_word).map(|(term, _)| *term).collect();
    words.dedup();
    let reverse = |word: &&str| {
        let mut term = String::with_capacity(word.len() + 1);
        term.push(BACKWARDS);
        term.extend(word.chars().rev());
        (sort_key(&term), term)
    };
    let mut terms: Vec<_> = words.par_iter().map(reverse).collect();
    terms.par_sort_unstable();
    terms
}

/// The shortest start of `first` that sorts after `last`.
fn boundary<'a>(last: &str, first: &'a str) -> &'a str {
    let shared = last.bytes().zip(first.bytes()).take_while(|(a, b)| a == b).count();
    &first[..first.ceil_char_boundary(shared + 1)]
}

fn shard(terms: &[&[Term<'_>]]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(SHARD_BYTES + SHARD_BYTES / 4);
    let mut previous = "";
    for entries in terms {
        let term = entries[0].0;
        // Only ASCII is shared, because the reader does not count in bytes.
        let pairs = previous.bytes().zip(term.bytes()).take(MOST_SHARED);
        let shared = pairs.take_while(|(a, b)| a == b && a.is_ascii()).count();
        bytes.push(b'0' + shared as u8);
        bytes.extend_from_slice(&term.as_bytes()[shared..]);
        bytes.push(b' ');
        let mut next = 0;
        for posting in entries.iter().flat_map(|(_, postings)| *postings) {
            push_gap(&mut bytes, posting.record - next);
            bytes.push(FIRST_GRADE + posting.grade);
            next = posting.record + 1;
        }
        bytes.push(b'\n');
        previous = term;
    }
    bytes
}

/// Writes `gap` with its highest digit first. Zero has no digits.
fn push_gap(bytes: &mut Vec<u8>, gap: u32) {
    if gap > 0 {
        push_gap(bytes, gap / RADIX);
        bytes.push(FIRST_DIGIT + (gap % RADIX) as u8);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shard_shares_starts_and_counts_gaps() {
        let posting = |record, grade| Posting { record, grade };
        let (early, late) = ([posting(0, 0), posting(1, 31)], [posting(65, 8)]);
        let bytes = shard(&[&[("pod", &early[..]), ("pod", &late[..])], &[("podé", &late[..])], &[("podéa", &[][..])]]);
        assert_eq!(String::from_utf8(bytes).unwrap(), "0pod !@BB)\n3é BD)\n3éa \n");
    }

    #[test]
    fn a_boundary_is_as_short_as_it_can_be() {
        assert_eq!(boundary("pod", "policy"), "pol");
        assert_eq!(boundary("pod", "podcidr"), "podc");
        assert_eq!(boundary("安全", "安装包"), "安装");
    }
}
