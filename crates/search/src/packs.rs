//! Writes what results show, in files that each hold a run of records.

use portolan_link::page::PageId;
use portolan_model::json::{self, LongText};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    Series,
    records::{Kind, Label, Record},
};

/// About the size of a pack of the other places of folds, which few queries need and which compress very well.
const FOLD_BYTES: usize = 96_000;
/// How much of a text can be shown. The rest is still found.
const LONGEST_TEXT: usize = 24_000;
/// About what a row takes beside its texts.
const ROW_BYTES: usize = 16;

/// About the size of a pack of such records. A query pays for each byte, and a build for each file.
///
/// Ten notes or guides often lie in ten packs, while symbols that match together lie together.
fn pack_bytes(record: &Record<'_>) -> usize {
    match (record.kind, record.is_remote) {
        (Kind::Note, false) => 6_000,
        (Kind::Note, true) => 10_000,
        (Kind::Subject | Kind::Guide | Kind::Section, false) => 12_000,
        (Kind::Subject | Kind::Guide | Kind::Section, true) => 19_000,
        _ => 15_000,
    }
}

/// For each record its page, anchor, title, detail and text, and how many other places it stands for.
pub(crate) fn results(records: &[Record<'_>], labels: &[Label]) -> Series<usize> {
    const FULL: usize = 1 << 20;
    let share = |record: &Record<'_>| {
        let bytes = record.anchor.len() + record.title.len() + record.detail.len() + shown(&record.text).0.len();
        (ROW_BYTES + bytes) * (FULL / pack_bytes(record))
    };
    write(crate::runs(records, FULL, share), labels, |record, pages| {
        let Record { page, anchor, title, detail, text, others, .. } = record;
        (pages.number(*page), anchor, title, detail, shown(text), others.len())
    })
}

/// For each record its other places: their page, their anchor, and their text and title if those differ.
pub(crate) fn folds(records: &[Record<'_>], labels: &[Label]) -> Series<usize> {
    let size = |record: &Record<'_>| {
        let texts = record.others.iter().map(|other| other.anchor.len() + other.text.as_deref().map_or(0, str::len));
        1 + texts.map(|bytes| ROW_BYTES + bytes).sum::<usize>()
    };
    write(crate::runs(records, FOLD_BYTES, size), labels, |record, pages| {
        let others = record.others.iter();
        others
            .map(|other| (pages.number(other.page), other.anchor, other.text.as_deref().map(shown), &other.title))
            .collect::<Vec<_>>()
    })
}

fn shown(text: &str) -> LongText<&str> {
    LongText(&text[..text.floor_char_boundary(LONGEST_TEXT)])
}

/// A pack is the labels of its pages, and a row for each record. Its key is the number of its rows.
fn write<'a, 'site, Row: Serialize>(
    runs: Vec<&'a [Record<'site>]>,
    labels: &[Label],
    row: impl Fn(&'a Record<'site>, &mut Pages) -> Row + Sync,
) -> Series<usize> {
    let pack = |run: &&'a [Record<'site>]| {
        let mut pages = Pages::default();
        let rows: Vec<Row> = run.iter().map(|record| row(record, &mut pages)).collect();
        let labels = pages.list.iter().map(|page| &labels[page.index()]);
        let labels: Vec<_> = labels.map(|label| (&label.url, &label.owner, &label.location)).collect();
        let mut pack = json::to_vec(&(labels, rows), 2 * pack_bytes(&run[0]));
        pack.shrink_to_fit();
        pack
    };
    Series { keys: runs.iter().map(|run| run.len()).collect(), files: runs.par_iter().map(pack).collect() }
}

/// The pages of one pack.
#[derive(Default)]
struct Pages {
    list: Vec<PageId>,
    numbers: rustc_hash::FxHashMap<PageId, usize>,
}

impl Pages {
    fn number(&mut self, page: PageId) -> usize {
        *self.numbers.entry(page).or_insert_with(|| {
            self.list.push(page);
            self.list.len() - 1
        })
    }
}
