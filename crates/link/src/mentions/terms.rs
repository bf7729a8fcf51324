//! What a text speaks of, whatever the case, number and spacing: "Git repositories" speaks of `GitRepository`.

use std::cell::RefCell;

use memchr::memmem;
use rustc_hash::FxHashMap;

/// How many words in a row may spell one name.
const LONGEST_RUN: usize = 3;

/// The words of some texts, in which a name is looked for when it is first asked for.
#[derive(Default)]
pub(super) struct Terms {
    /// In lower case and run together, with a line break after each text.
    letters: Vec<u8>,
    /// Where each word of `letters` starts or ends, in order.
    bounds: Vec<usize>,
    counts: RefCell<FxHashMap<String, usize>>,
}

impl Terms {
    pub(super) fn of<'t>(texts: impl IntoIterator<Item = &'t str>) -> Self {
        let mut terms = Self::default();
        for text in texts {
            terms.bounds.push(terms.letters.len());
            for word in text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
                terms.letters.extend_from_slice(word);
                terms.bounds.push(terms.letters.len());
            }
            terms.letters.push(b'\n');
        }
        terms.letters.make_ascii_lowercase();
        terms
    }

    /// How often a word, or a short run of words, spells `name`.
    pub(super) fn count(&self, name: &str) -> usize {
        if let Some(count) = self.counts.borrow().get(name) {
            return *count;
        }
        let lowered = name.to_ascii_lowercase();
        let wanted = stem(lowered.as_bytes());
        let is_spelled_at = |start: &usize| {
            let ends = self.bounds.binary_search(start).map_or(&[][..], |index| &self.bounds[index + 1..]);
            ends.iter().take(LONGEST_RUN).any(|end| stem(&self.letters[*start..*end]) == wanted)
        };
        let count = memmem::find_iter(&self.letters, wanted).filter(is_spelled_at).count();
        self.counts.borrow_mut().insert(name.to_owned(), count);
        count
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.count(name) > 0
    }
}

/// The same for the singular and the plural of a word in lower case.
fn stem(word: &[u8]) -> &[u8] {
    let endings = ["ies", "y", "es", "e", "s"];
    let stem = endings.iter().find_map(|ending| word.strip_suffix(ending.as_bytes())).unwrap_or(word);
    &stem[..stem.iter().rposition(|letter| *letter != b's').map_or(0, |last| last + 1)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_in_any_case_number_and_spacing() {
        let terms = Terms::of(["Git repositories, blue-green stores", "a GitRepository has classes"]);
        assert_eq!(
            ["GitRepository", "blueGreen", "Store", "class", "Bucket"].map(|name| terms.count(name)),
            [2, 1, 1, 1, 0]
        );
    }
}
