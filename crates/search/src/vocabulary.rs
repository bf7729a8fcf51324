//! Merges the batches of postings into one ordered list of terms.

use crate::postings::{Batch, Posting, WITHIN, sort_key};

/// A term, perhaps marked [`WITHIN`], with its postings in one batch.
pub(crate) type Entry<'a> = (&'a str, &'a [Posting]);

/// A term with all its postings. It has none if only a table names it.
#[derive(Clone, Copy)]
pub(crate) struct Term<'a> {
    pub(crate) text: &'a str,
    entries: &'a [Entry<'a>],
}

impl<'a> Term<'a> {
    /// The records that hold it, in order.
    pub(crate) fn postings(self) -> impl Iterator<Item = Posting> + use<'a> {
        self.marked(false)
    }

    /// The records that lie within something of that name, in order.
    pub(crate) fn within(self) -> impl Iterator<Item = Posting> + use<'a> {
        self.marked(true)
    }

    /// The number of postings of both sorts.
    pub(crate) fn count(self) -> usize {
        self.entries.iter().map(|(_, postings)| postings.len()).sum()
    }

    fn marked(self, is_within: bool) -> impl Iterator<Item = Posting> + use<'a> {
        let entries = self.entries.iter().filter(move |(key, _)| key.ends_with(WITHIN) == is_within);
        entries.flat_map(|(_, postings)| postings.iter().copied())
    }
}

/// The entries of all batches in order, and one with no postings for each of `further`.
pub(crate) fn merge<'a>(batches: &'a [Batch], further: impl Iterator<Item = &'a str>) -> Vec<Entry<'a>> {
    let further = further.map(|term| (term, &[][..]));
    let mut entries: Vec<Entry<'a>> = batches.iter().flat_map(Batch::terms).chain(further).collect();
    // A stable sort merges the batches, which are sorted, and keeps each term's postings in order.
    entries.sort_by(|(a, _), (b, _)| sort_key(a).cmp(&sort_key(b)).then_with(|| a.cmp(b)));
    entries
}

/// The terms of merged entries, in order.
pub(crate) fn terms<'a>(entries: &'a [Entry<'a>]) -> Vec<Term<'a>> {
    let text = |entry: &Entry<'a>| -> &'a str { entry.0.strip_suffix(WITHIN).unwrap_or(entry.0) };
    entries.chunk_by(|a, b| text(a) == text(b)).map(|entries| Term { text: text(&entries[0]), entries }).collect()
}

/// How many bytes of whole characters `a` and `b` start with alike.
pub(crate) fn shared_bytes(a: &str, b: &str) -> usize {
    a.floor_char_boundary(a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count())
}
