//! What the search knows of the site's language: its stemmer, and the lists of words.txt.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use snowball_stemmers_rs::{Algorithm, Stemmer};

use crate::tokens::Tokeniser;

const WORDS: &str = include_str!("../words.txt");
const ENGLISH: (&str, Algorithm) = ("en", Algorithm::English);
/// Snowball's algorithms, by the first part of a BCP 47 tag.
const ALGORITHMS: &[(&str, Algorithm)] = &[
    ("ar", Algorithm::Arabic),
    ("ca", Algorithm::Catalan),
    ("cs", Algorithm::Czech),
    ("da", Algorithm::Danish),
    ("de", Algorithm::German),
    ("el", Algorithm::Greek),
    ("eo", Algorithm::Esperanto),
    ("es", Algorithm::Spanish),
    ("et", Algorithm::Estonian),
    ("eu", Algorithm::Basque),
    ("fa", Algorithm::Persian),
    ("fi", Algorithm::Finnish),
    ("fr", Algorithm::French),
    ("ga", Algorithm::Irish),
    ("hi", Algorithm::Hindi),
    ("hu", Algorithm::Hungarian),
    ("hy", Algorithm::Armenian),
    ("id", Algorithm::Indonesian),
    ("it", Algorithm::Italian),
    ("lt", Algorithm::Lithuanian),
    ("nb", Algorithm::Norwegian),
    ("ne", Algorithm::Nepali),
    ("nl", Algorithm::Dutch),
    ("nn", Algorithm::Norwegian),
    ("no", Algorithm::Norwegian),
    ("pl", Algorithm::Polish),
    ("pt", Algorithm::Portuguese),
    ("ro", Algorithm::Romanian),
    ("ru", Algorithm::Russian),
    ("sr", Algorithm::Serbian),
    ("st", Algorithm::Sesotho),
    ("sv", Algorithm::Swedish),
    ("ta", Algorithm::Tamil),
    ("tr", Algorithm::Turkish),
    ("uk", Algorithm::Ukrainian),
    ("yi", Algorithm::Yiddish),
];

pub(crate) struct Language {
    code: &'static str,
    stemmer: Stemmer,
    weightless: FxHashSet<String>,
}

impl Language {
    /// A language with no stemmer counts as English, as the Latin words in its technical writing mostly are.
    pub(crate) fn new(tag: &str) -> Self {
        let given = tag.split(['-', '_']).next().unwrap_or_default();
        let known = ALGORITHMS.iter().find(|(code, _)| code.eq_ignore_ascii_case(given));
        let (code, algorithm) = known.copied().unwrap_or(ENGLISH);
        let mut language = Self { code, stemmer: Stemmer::create(algorithm), weightless: FxHashSet::default() };
        language.weightless = language.terms("weightless").into_iter().collect();
        language
    }

    /// The words of a list, as they are spelled.
    pub(crate) fn words(&self, list: &'static str) -> impl Iterator<Item = &'static str> + use<> {
        let code = self.code;
        let lines = WORDS.lines().filter_map(move |line| line.strip_prefix(code)?.trim_start().strip_prefix(list));
        lines.flat_map(str::split_whitespace)
    }

    /// The terms of the words of a list.
    pub(crate) fn terms(&self, list: &'static str) -> Vec<String> {
        let mut tokeniser = Tokeniser::default();
        self.words(list).filter_map(|word| tokeniser.exact_name(word).map(str::to_owned)).collect()
    }

    /// Whether `term` only makes a sentence of a query or a title.
    pub(crate) fn is_weightless(&self, term: &str) -> bool {
        self.weightless.contains(term)
    }

    /// Whether the stemmer needs the accents, which terms lack.
    pub(crate) fn needs_accents(&self) -> bool {
        self.code != ENGLISH.0
    }

    /// The stem of a word in lower case.
    pub(crate) fn stem<'a>(&self, word: &'a str) -> Cow<'a, str> {
        self.stemmer.stem(word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_chooses_by_its_first_part_and_falls_back_on_english() {
        assert_eq!(["pt-BR", "DE_at", "ja", ""].map(|tag| Language::new(tag).code), ["pt", "de", "en", "en"]);
        assert!(Language::new("de").is_weightless("fur") && !Language::new("de").is_weightless("how"));
    }
}
