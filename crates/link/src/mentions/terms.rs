//! What a text speaks of, whatever the case, number and spacing: "Git repositories" speaks of `GitRepository`.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::passage::words;

/// How many words in a row may spell one name.
const LONGEST_RUN: usize = 3;

/// How often each word and each short run of words occurs, by the hash of its singular.
pub(super) struct Terms(FxHashMap<u64, usize>);

impl Terms {
    pub(super) fn of<'t>(texts: impl IntoIterator<Item = &'t str>) -> Self {
        let (mut counts, mut run) = (FxHashMap::default(), String::new());
        for text in texts {
            let lowered = text.to_ascii_lowercase();
            let words: Vec<_> = words(&lowered).collect();
            for start in 0..words.len() {
                run.clear();
                for word in words[start..].iter().take(LONGEST_RUN) {
                    run.push_str(word);
                    *counts.entry(key(&run)).or_default() += 1;
                }
            }
        }
        Self(counts)
    }

    pub(super) fn count(&self, name: &str) -> usize {
        self.0.get(&key(&name.to_ascii_lowercase())).copied().unwrap_or(0)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.count(name) > 0
    }
}

/// The same for the singular and the plural of a word in lower case.
fn key(word: &str) -> u64 {
    let stem = ["ies", "y", "es", "e", "s"].iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
    FxBuildHasher.hash_one(stem.trim_end_matches('s'))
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
