//! Finds phrases in a run of words. The tables of `vocabulary` and `wording` are written as such phrases.
//!
//! | In a phrase | Stands for |
//! |---|---|
//! | `known issue\|issues` | These words in a row, with a choice at each `\|` |
//! | `$reader` | Any word of the set with that name |
//! | `^fix` | That word, where it opens a clause |
//! | `_` | Any one word |
//! | `~` | Up to three words |
//! | `…` | Up to twelve words |
//! | `.` | The end |
//!
//! Tables have small letters. Words in capitals, such as `CODE`, stand for what a reader of text puts in their place.

use rustc_hash::FxHashMap;

/// A word, packed into a number so that it is compared and looked up at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Word {
    letters: u128,
    opens_clause: bool,
}

impl Word {
    /// A word of a text. Its case and its apostrophes do not count.
    pub(super) fn new(text: &str, opens_clause: bool) -> Self {
        let letters = text.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase());
        Self { letters: pack(letters), opens_clause }
    }

    /// The word that is the first `length` bytes of `text`, which are all letters and digits.
    pub(super) fn at_start(text: &str, length: usize, opens_clause: bool) -> Self {
        const SMALL: u128 = u128::from_ne_bytes([b' '; 16]);
        match text.as_bytes().first_chunk().filter(|bytes| (1..=bytes.len()).contains(&length)) {
            Some(bytes) => Self { letters: (u128::from_be_bytes(*bytes) | SMALL) >> (128 - 8 * length), opens_clause },
            None => Self::new(&text[..length], opens_clause),
        }
    }

    /// The word that the tables write as `name`, in capitals.
    pub(super) fn stand_in(name: &str, opens_clause: bool) -> Self {
        Self { letters: pack(name.bytes()), opens_clause }
    }
}

/// Keeps the last 16 letters, which tell apart all words of the tables.
fn pack(letters: impl Iterator<Item = u8>) -> u128 {
    letters.fold(0, |packed, letter| packed << 8 | u128::from(letter))
}

enum Step {
    /// `choices` says of each word of the tables, by its number, whether it fits.
    OneOf {
        choices: Vec<bool>,
        opens_clause: bool,
    },
    Skip {
        fewest: usize,
        most: usize,
    },
    End,
}

/// A word as a number of [`Phrases::numbers`], and whether it opens a clause.
type Numbered = (usize, bool);

/// Up to 32 lists of phrases.
#[derive(Default)]
pub(super) struct Phrases {
    /// The words of the tables, counted from 1. Any other word is 0.
    numbers: FxHashMap<u128, usize>,
    /// The steps of each phrase, and the index of its list.
    all: Vec<(Vec<Step>, usize)>,
    /// By the number of a word, the indices of the phrases that start with it.
    by_first_word: Vec<Vec<usize>>,
}

/// The lists that have a phrase in some text.
#[derive(Clone, Copy)]
pub(super) struct Found(u32);

impl Found {
    /// Whether the list with this index has one.
    pub(super) fn has(self, list: usize) -> bool {
        self.0 & 1 << list != 0
    }
}

impl Phrases {
    /// `sets` gives the choices that each `$name` stands for. A phrase must start with a word.
    pub(super) fn new<'p>(lists: impl IntoIterator<Item = &'p [&'p str]>, sets: &[(&str, &str)]) -> Self {
        let mut phrases = Self::default();
        for (list, written) in lists.into_iter().enumerate() {
            for phrase in written {
                let steps = phrase.split(' ').map(|part| phrases.step(part, sets)).collect();
                phrases.all.push((steps, list));
            }
        }
        phrases.by_first_word.resize(phrases.numbers.len() + 1, Vec::new());
        for (index, (steps, _)) in phrases.all.iter().enumerate() {
            let Some(Step::OneOf { choices, .. }) = steps.first() else { panic!("phrase {index} starts with no word") };
            let firsts = phrases.by_first_word.iter_mut().zip(choices).filter(|(_, fits)| **fits);
            firsts.for_each(|(starting, _)| starting.push(index));
        }
        phrases
    }

    pub(super) fn find(&self, words: &[Word]) -> Found {
        let numbered = |word: &Word| (self.numbers.get(&word.letters).copied().unwrap_or(0), word.opens_clause);
        let words: Vec<Numbered> = words.iter().map(numbered).collect();
        let mut found = Found(0);
        for (at, (number, _)) in words.iter().enumerate() {
            for (steps, list) in self.by_first_word[*number].iter().map(|index| &self.all[*index]) {
                if start_with(&words[at..], steps) {
                    found.0 |= 1 << list;
                }
            }
        }
        found
    }

    fn step(&mut self, written: &str, sets: &[(&str, &str)]) -> Step {
        match written {
            "_" => return Step::Skip { fewest: 1, most: 1 },
            "~" => return Step::Skip { fewest: 0, most: 3 },
            "…" => return Step::Skip { fewest: 0, most: 12 },
            "." => return Step::End,
            _ => {}
        }
        let words = written.trim_start_matches('^').split('|').flat_map(|choice| {
            let words = sets.iter().find(|(name, _)| *name == choice).map_or(choice, |(_, set)| *set);
            debug_assert!(!words.starts_with('$'), "there is no set `{words}`");
            words.split('|')
        });
        let mut choices = Vec::new();
        for word in words {
            let next = self.numbers.len() + 1;
            let number = *self.numbers.entry(pack(word.bytes())).or_insert(next);
            choices.resize(choices.len().max(number + 1), false);
            choices[number] = true;
        }
        Step::OneOf { choices, opens_clause: written.starts_with('^') }
    }
}

fn start_with(mut words: &[Numbered], steps: &[Step]) -> bool {
    for (index, step) in steps.iter().enumerate() {
        match (step, words) {
            (Step::OneOf { choices, opens_clause }, [(number, opens), rest @ ..])
                if choices.get(*number) == Some(&true) && (*opens || !opens_clause) =>
            {
                words = rest;
            }
            (Step::Skip { fewest, most }, _) => {
                let mut counts = *fewest..words.len().min(*most) + 1;
                return counts.any(|count| start_with(&words[count..], &steps[index + 1..]));
            }
            (Step::End, []) => {}
            _ => return false,
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sign_of_a_phrase_has_its_meaning() {
        let cases = [
            ("known issue|issues", "Some Known Issues", true),
            ("known issue|issues", "known bad issues", false),
            ("$pet sleeps", "the cat sleeps", true),
            ("^fix", "Fix it", true),
            ("^fix", "a fix", false),
            ("a _ c", "a c", false),
            ("a ~ e", "a b c d e", true),
            ("a ~ f", "a b c d e f", false),
            ("a … f", "a b c d e f", true),
            ("dont .", "Don’t", true),
            ("dont .", "don't go", false),
            ("CODE", "code", false),
        ];
        for (phrase, text, is_found) in cases {
            let words: Vec<_> = text.split(' ').enumerate().map(|(at, word)| Word::new(word, at == 0)).collect();
            let phrases = Phrases::new([&[phrase][..]], &[("$pet", "cat|dog")]);
            assert_eq!(phrases.find(&words).has(0), is_found, "{phrase} in {text}");
        }
    }
}
