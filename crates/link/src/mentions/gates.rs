//! Tells from the words around a name whether it is a feature gate.

use super::passage::{Written, is_capitalised, is_compound, is_one_of, words};

/// "Feature" and "feature" both hold this, which is quick to look for.
pub(super) const FEATURE: &str = "eature";
/// How many words a list of gates may have between a name and the words "feature gates".
const LONGEST_LIST: usize = 24;
/// Words that may stand between a name and "feature gate".
const QUALIFIERS: [&str; 10] =
    ["alpha", "beta", "ga", "gaed", "stable", "experimental", "kubelet", "kubeadm", "client", "go"];

/// Whether the words beside `written` say that it is a feature gate, alone or in a list.
pub(super) fn is_called_gate(written: Written<'_>) -> bool {
    let name = written.name;
    let is_name = is_compound(name) || name.len() > 3 && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    if !is_name || !is_capitalised(name) || name.starts_with("FeatureGate") || is_one_of(name, &QUALIFIERS) {
        return false;
    }
    let ends_clause = ['.', ';', '(', ')', '=', '/'];
    let after = written.after().split(ends_clause).next().unwrap_or_default();
    let before = written.before().trim_end_matches('=').rsplit(ends_clause).next().unwrap_or_default();
    after.contains(FEATURE) && phrase_follows(after) || before.contains(FEATURE) && phrase_precedes(before)
}

fn is_list_word(word: &str) -> bool {
    ["and", "or"].contains(&word) || is_capitalised(word) && is_compound(word) && !word.starts_with("FeatureGate")
}

/// Whether `first` and `second` are "feature gate" or the like, and if so whether in the plural.
fn phrase(first: &str, second: &str) -> Option<bool> {
    let is_phrase = first.eq_ignore_ascii_case("feature") && is_one_of(second, &["gate", "gates", "flag", "flags"]);
    is_phrase.then(|| second.ends_with('s'))
}

fn joined_phrase(word: &str) -> Option<bool> {
    is_one_of(word, &["featuregate", "featuregates"]).then(|| word.ends_with('s'))
}

fn phrase_follows(after: &str) -> bool {
    let listed = words(after).take(LONGEST_LIST).take_while(|word| is_list_word(word)).count();
    let mut rest = words(after).skip(listed).skip_while(|word| is_one_of(word, &QUALIFIERS));
    let Some(first) = rest.next() else { return false };
    let Some(is_plural) = joined_phrase(first).or_else(|| phrase(first, rest.next()?)) else { return false };
    // In "the StatefulSet feature gate MaxUnavailable", the gate is what comes after.
    let names_another = rest.next().is_some_and(|next| is_capitalised(next) && is_compound(next));
    let is_apart = after.trim_start_matches(['"', '\'']).starts_with([',', ':']);
    !names_another && if listed > 0 { is_plural } else { !is_apart }
}

fn phrase_precedes(before: &str) -> bool {
    let listed = words(before).rev().take(LONGEST_LIST).take_while(|word| is_list_word(word)).count();
    let mut rest = words(before).rev().skip(listed).skip_while(|word| ["named", "called"].contains(word));
    let Some(last) = rest.next() else { return false };
    let Some(is_plural) = joined_phrase(last).or_else(|| phrase(rest.next()?, last)) else { return false };
    let is_apart = before.trim_end_matches([' ', '"', '\'']).ends_with(',');
    if listed > 0 { is_plural && words(before).next_back() != Some(last) } else { !is_apart }
}

/// Whether a paragraph is about features, so that the name of a gate in it means that gate.
pub(super) fn speaks_of_features(paragraph: &str) -> bool {
    const WORDS: [&str; 12] = [
        "feature",
        "features",
        "gate",
        "gates",
        "featuregate",
        "alpha",
        "beta",
        "ga",
        "stable",
        "enabled",
        "disabled",
        "graduated",
    ];
    words(paragraph).any(|word| is_one_of(word, &WORDS))
}
