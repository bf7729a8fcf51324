//! Tells whether a text has the words of a passage, whatever the markup and the punctuation between them.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

/// How many words in a row must agree.
const PHRASE: usize = 3;

/// Markdown that the old generator failed to read, and showed: a fence, a list's number, a link's target, or a tick box.
/// Where it is read now, it is no loss.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?:```|~~~)+ ?[\w-]*|(?:^|\s)[0-9]+[.)](?:\s|$)|\]\([^)]*\)|\]\[[^\]]*\]|\[[xX]\]|\[![A-Z]+\]|:[a-z0-9_+-]+:",
    )
    .expect("the pattern is valid")
});

/// The runs of letters and digits of `text`, in lower case.
pub(super) fn words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Every phrase of a text, up to [`PHRASE`] words long, with the index of the first part that it starts in.
pub(super) struct Wording(FxHashMap<String, usize>);

impl Wording {
    pub(super) fn of<'t>(parts: impl Iterator<Item = &'t str>) -> Self {
        let placed = parts.enumerate().flat_map(|(index, part)| words(part).into_iter().map(move |word| (word, index)));
        let (words, places): (Vec<_>, Vec<_>) = placed.unzip();
        let mut phrases = FxHashMap::default();
        for length in 1..=PHRASE {
            for (phrase, place) in words.windows(length).zip(&places) {
                phrases.entry(phrase.join(" ")).or_insert(*place);
            }
        }
        Self(phrases)
    }

    /// Whether each word of `passage` is here, in a phrase with its neighbours.
    pub(super) fn covers(&self, passage: &str) -> bool {
        self.has_all(&words(passage)) || MARKUP.split(passage).all(|part| self.has_all(&words(part)))
    }

    fn has_all(&self, words: &[String]) -> bool {
        let length = words.len().clamp(1, PHRASE);
        let mut covered = 0;
        for (start, phrase) in words.windows(length).enumerate() {
            if start <= covered && self.0.contains_key(&phrase.join(" ")) {
                covered = start + length;
            }
        }
        covered == words.len()
    }

    /// The index of the part at which a passage of `words` most likely starts.
    ///
    /// A phrase's first place may be an earlier passage that shares it, but cannot lie after this one.
    pub(super) fn place_of(&self, words: &[String]) -> Option<usize> {
        let phrases = words.windows(words.len().clamp(1, PHRASE)).take(2 * PHRASE);
        phrases.filter_map(|phrase| self.0.get(&phrase.join(" ")).copied()).max()
    }
}
