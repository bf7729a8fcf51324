//! The data of the hover cards: for each page of symbols, the name, the type and the first sentence of each.

use std::ops::Range;

use portolan_link::{
    Site,
    content::{Body, package::Declared},
    page::PageId,
};
use portolan_model::{
    json::{self, LongText},
    source::join_path,
};
use rustc_hash::FxHashMap;

use super::package::says_more;

/// In bytes.
const LONGEST_TYPE: usize = 200;
/// In bytes.
const LONGEST_SENTENCE: usize = 400;

/// The path of each page's cards, with the indexes of its symbols. cards.js looks for the file beside the page.
pub(crate) fn files(site: &Site) -> impl Iterator<Item = (String, Range<usize>)> {
    let mut end = 0;
    site.symbols.list.chunk_by(|a, b| a.page == b.page).map(move |symbols| {
        end += symbols.len();
        (join_path(&site.page(symbols[0].page).path, "cards.json"), end - symbols.len()..end)
    })
}

/// The JSON of the cards of one page's `symbols`, by their anchors.
pub(crate) fn cards(site: &Site, symbols: Range<usize>) -> Vec<u8> {
    let first = &site.symbols.list[symbols.start];
    let declarations = declarations(site, first.page);
    // The fields of a Kind repeat the same few descriptions.
    let mut sentences: FxHashMap<Option<usize>, String> = FxHashMap::default();
    for symbol in &site.symbols.list[symbols.clone()] {
        let sentence = || site.symbols.doc(symbol).map(|doc| doc.prose.first_sentence()).unwrap_or_default();
        sentences.entry(symbol.doc).or_insert_with(sentence);
    }
    let card = |index: usize| {
        let symbol = &site.symbols.list[index];
        let (name, type_name): (&str, &str) = match declarations.get(&index) {
            Some(entry) if says_more(entry, &symbol.type_name) => (&symbol.anchor, &symbol.type_name),
            Some(entry) => (&symbol.anchor, entry.keyword),
            None => (&symbol.name, &symbol.type_name),
        };
        (
            &symbol.anchor,
            [name, cut(type_name, LONGEST_TYPE), cut(&sentences[&symbol.doc], LONGEST_SENTENCE)].map(LongText),
        )
    };
    let shown = symbols.filter(|index| !site.symbols.list[*index].is_copy);
    json::map_to_vec(shown.map(card))
}

fn cut(text: &str, length: usize) -> &str {
    &text[..text.floor_char_boundary(length)]
}

/// Each declaration that has a heading on `page`, by the index of its symbol.
fn declarations(site: &Site, page: PageId) -> FxHashMap<usize, &Declared> {
    let Body::Package(package) = site.body(page) else { return FxHashMap::default() };
    let entries = package.sections.iter().flat_map(|section| &section.entries);
    entries.filter_map(|entry| Some((entry.symbol?, entry))).collect()
}
