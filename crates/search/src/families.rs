//! Gathers the terms that have one stem. The reader has no stemmer: it is told each term's family, and the common
//! endings by which to find the family of a word that the site lacks.

use std::{borrow::Cow, cmp::Reverse, ops::Range};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::{
    language::Language,
    postings::Posting,
    tokens::Tokeniser,
    vocabulary::{Term, shared_bytes},
};

/// No longer term is stemmed. It counts UTF-16 units, as the reader does.
pub(crate) const LONGEST_WORD: usize = 35;
/// A longer term that no text spells out is several words run together, such as a heading, and is not worth a stem.
const LONGEST_PART: usize = 12;
/// The reader loads all terms that start with a family's root, so it cannot be shorter.
const SHORTEST_ROOT: usize = 2;
const MOST_ENDINGS: usize = 64;

/// The terms with one stem.
pub(crate) struct Family<'a> {
    pub(crate) stem: Cow<'a, str>,
    /// How many bytes the stem and all the terms start with alike.
    pub(crate) root: usize,
    /// Its range of [`Families::members`].
    members: Range<usize>,
}

pub(crate) struct Families<'a> {
    list: Vec<Family<'a>>,
    /// The numbers of the terms, family by family.
    members: Vec<usize>,
    /// For each term, the number of its family. None if it is its own stem, and no other term's.
    numbers: Vec<Option<u32>>,
}

impl<'a> Families<'a> {
    /// `accented` is text of the site that shows how its terms are spelled.
    pub(crate) fn new<'b>(terms: &[Term<'a>], language: &Language, accented: impl Iterator<Item = &'b str>) -> Self {
        let spellings = spellings(accented);
        let stem_of = |tokeniser: &mut Tokeniser, (number, term): (usize, &Term<'a>)| {
            let spelling = spellings.get(term.text).map(String::as_str);
            is_word(*term).then(|| (stem(term.text, spelling, language, tokeniser), number))
        };
        let mut stems: Vec<(Cow<'a, str>, usize)> =
            terms.par_iter().enumerate().map_init(Tokeniser::default, stem_of).flatten_iter().collect();
        // They are nearly in order already, which a stable sort makes use of.
        stems.sort();

        let mut families = Self { list: Vec::new(), members: Vec::new(), numbers: vec![None; terms.len()] };
        for run in stems.chunk_by_mut(|a, b| a.0 == b.0) {
            let stem = std::mem::take(&mut run[0].0);
            if run.len() == 1 && stem == terms[run[0].1].text {
                continue;
            }
            let (start, mut root) = (families.members.len(), stem.len());
            for (_, number) in &*run {
                root = root.min(shared_bytes(&stem, terms[*number].text));
                families.members.push(*number);
                families.numbers[*number] = Some(families.list.len() as u32);
            }
            families.list.push(Family { stem, root, members: start..families.members.len() });
        }
        families
    }

    /// The family of the term with this number, unless it stands alone.
    pub(crate) fn of(&self, term: usize) -> Option<&Family<'a>> {
        self.numbers[term].map(|number| &self.list[number as usize])
    }

    /// The numbers of the terms that have the stem of `term`, its own among them.
    pub(crate) fn forms(&self, term: usize) -> Vec<usize> {
        self.of(term).map_or_else(|| vec![term], |family| self.members[family.members.clone()].to_vec())
    }

    /// What the stemmer took off most often, each with what it put in its place. The short ones come first.
    pub(crate) fn endings<'b>(&'b self, terms: &[Term<'b>]) -> Vec<(&'b str, &'b str)> {
        let mut counts: FxHashMap<(&str, &str), usize> = FxHashMap::default();
        for family in &self.list {
            for text in self.members[family.members.clone()].iter().map(|number| terms[*number].text) {
                let shared = shared_bytes(&family.stem, text);
                if shared < text.len() {
                    *counts.entry((&text[shared..], &family.stem[shared..])).or_default() += 1;
                }
            }
        }
        let mut counted: Vec<_> = counts.into_iter().map(|(ending, count)| (Reverse(count), ending)).collect();
        counted.sort_unstable();
        let mut endings: Vec<_> = counted.into_iter().take(MOST_ENDINGS).map(|(_, ending)| ending).collect();
        endings.sort_by_key(|(ending, _)| ending.len());
        endings
    }
}

fn is_word(term: Term<'_>) -> bool {
    let text = term.text;
    let is_spelled = || text.len() <= LONGEST_PART || term.count() == 0 || term.postings().any(Posting::is_in_text);
    text.starts_with(char::is_alphabetic)
        && !text.contains(['.', '-'])
        && text.encode_utf16().count() <= LONGEST_WORD
        && is_spelled()
}

/// The stem of a term, in a term's own form: without accents.
fn stem<'a>(term: &'a str, spelling: Option<&str>, language: &Language, tokeniser: &mut Tokeniser) -> Cow<'a, str> {
    let mut stem = match spelling {
        Some(spelling) => language.stem(spelling).into_owned().into(),
        None => language.stem(term),
    };
    if !stem.is_ascii() && stem != term {
        stem = tokeniser.exact_name(&stem).unwrap_or(term).to_owned().into();
    }
    let has_root = term[..shared_bytes(term, &stem)].chars().count() >= SHORTEST_ROOT;
    if has_root { stem } else { term.into() }
}

/// For the terms that have lost an accent, the word in lower case.
fn spellings<'a>(texts: impl Iterator<Item = &'a str>) -> FxHashMap<String, String> {
    let mut tokeniser = Tokeniser::default();
    let mut spellings: FxHashMap<String, String> = FxHashMap::default();
    for text in texts {
        let text: String = text.to_lowercase().nfc().collect();
        for word in text.split(|letter: char| !letter.is_alphabetic()) {
            let Some(term) = tokeniser.exact_name(word).filter(|term| *term != word) else { continue };
            // Of two spellings the least counts, so that the order of the texts has no effect.
            if spellings.get(term).is_none_or(|known| word < known.as_str()) {
                spellings.insert(term.to_owned(), word.to_owned());
            }
        }
    }
    spellings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vocabulary;

    #[derive(serde::Deserialize)]
    struct Case {
        language: String,
        /// Each is the forms of one word, with spaces between them.
        families: Vec<String>,
    }

    #[test]
    fn the_families_shared_with_the_script_hold() {
        let cases: Vec<Case> = serde_json::from_str(include_str!("../stems.json")).unwrap();
        assert!(!cases.is_empty());
        let term = |word: &str| Tokeniser::default().exact_name(word).unwrap().to_owned();
        for case in cases {
            let words: Vec<&str> = case.families.iter().flat_map(|family| family.split(' ')).collect();
            let texts: Vec<String> = words.iter().copied().map(term).collect();
            let entries = vocabulary::merge(&[], texts.iter().map(String::as_str));
            let terms = vocabulary::terms(&entries);
            let families = Families::new(&terms, &Language::new(&case.language), words.iter().copied());
            for family in &case.families {
                let mut wanted: Vec<String> = family.split(' ').map(term).collect();
                wanted.sort();
                let first = terms.iter().position(|term| term.text == wanted[0]).unwrap();
                let found: Vec<&str> = families.forms(first).into_iter().map(|number| terms[number].text).collect();
                assert_eq!(found, wanted, "{}", case.language);
            }
        }
    }

    #[test]
    fn an_ending_says_what_takes_its_place() {
        let entries = vocabulary::merge(&[], ["policies", "policy", "pod", "pods", "dying"].into_iter());
        let terms = vocabulary::terms(&entries);
        let families = Families::new(&terms, &Language::new("en"), std::iter::empty());
        assert_eq!(families.endings(&terms), [("s", ""), ("y", "i"), ("es", "")]);
    }
}
