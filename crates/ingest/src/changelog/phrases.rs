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

    /// The word that the tables write as `name`, in capitals.
    pub(super) fn stand_in(name: &str, opens_clause: bool) -> Self {
        Self { letters: pack(name.bytes()), opens_clause }
    }
}

/// Keeps the last 16 letters, which tell apart all words of the tables.
fn pack(letters: impl Iterator<Item = u8>) -> u128 {
    letters.fold(0, |packed, letter| packed << 8 | u128::from(letter))
}

#[derive(Clone)]
enum Step {
    OneOf { choices: Vec<u128>, opens_clause: bool },
    Skip { fewest: usize, most: usize },
    End,
}

/// Up to 32 lists of phrases.
pub(super) struct Phrases {
    /// The steps of each phrase, and the index of its list.
    all: Vec<(Vec<Step>, usize)>,
    /// The indices of the phrases that start with a word. Most words start none, and cost only this look-up.
    by_first_word: FxHashMap<u128, Vec<usize>>,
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
        let mut phrases = Self { all: Vec::new(), by_first_word: FxHashMap::default() };
        for (list, written) in lists.into_iter().enumerate() {
            for phrase in written {
                let steps: Vec<_> = phrase.split(' ').map(|part| step(part, sets)).collect();
                let Some(Step::OneOf { choices, .. }) = steps.first() else { panic!("`{phrase}` starts with no word") };
                choices.iter().for_each(|word| phrases.by_first_word.entry(*word).or_default().push(phrases.all.len()));
                phrases.all.push((steps, list));
            }
        }
        phrases
    }

    pub(super) fn find(&self, words: &[Word]) -> Found {
        let mut found = Found(0);
        for (at, word) in words.iter().enumerate() {
            for (steps, list) in self.by_first_word.get(&word.letters).into_iter().flatten().map(|i| &self.all[*i]) {
                if !found.has(*list) && start_with(&words[at..], steps) {
                    found.0 |= 1 << list;
                }
            }
        }
        found
    }
}

fn step(written: &str, sets: &[(&str, &str)]) -> Step {
    match written {
        "_" => Step::Skip { fewest: 1, most: 1 },
        "~" => Step::Skip { fewest: 0, most: 3 },
        "…" => Step::Skip { fewest: 0, most: 12 },
        "." => Step::End,
        _ => {
            let choices = written.trim_start_matches('^').split('|').flat_map(|choice| {
                let words = sets.iter().find(|(name, _)| *name == choice).map_or(choice, |(_, set)| *set);
                debug_assert!(!words.starts_with('$'), "there is no set `{words}`");
                words.split('|')
            });
            let choices = choices.map(|word| pack(word.bytes())).collect();
            Step::OneOf { choices, opens_clause: written.starts_with('^') }
        }
    }
}

fn start_with(words: &[Word], steps: &[Step]) -> bool {
    let [step, later @ ..] = steps else { return true };
    match step {
        Step::OneOf { choices, opens_clause } => words.split_first().is_some_and(|(word, rest)| {
            (word.opens_clause || !opens_clause) && choices.contains(&word.letters) && start_with(rest, later)
        }),
        Step::Skip { fewest, most } => {
            (*fewest..=words.len().min(*most)).any(|count| start_with(&words[count..], later))
        }
        Step::End => words.is_empty(),
    }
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
