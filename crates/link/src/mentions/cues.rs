//! What the words beside a name say against its being a symbol's.

use portolan_model::schema::is_api_version;

use super::passage::{Written, is_compound, is_one_of, words};

/// After a name, these say what it is instead: "the Job plugin".
const OTHER_THINGS: [&str; 8] = ["field", "plugin", "plugins", "option", "method", "grpc", "rpc", "authorization"];
/// Before a plain word, these say that it is a value: "defaults to Cluster".
const BEFORE_VALUES: [&str; 11] = [
    "set to",
    "defaults to",
    "Defaults to",
    "default is",
    "Default is",
    "value",
    "value of",
    "type:",
    "type=",
    "scope",
    "mode",
];
/// Conformance features are named after Kinds, and are listed after one of these and a colon.
const FEATURE_LABELS: [&str; 4] = ["Feature Name", "Feature name", "feature Name", "feature name"];

/// Whether the name is the end of a selector or a part of a file's path, as in `spec.StorageClass`.
pub(super) fn is_part_of_longer_name(written: Written<'_>) -> bool {
    let head = written.before().rsplit(' ').next().unwrap_or_default();
    let is_selector =
        head.strip_suffix('.').is_some_and(|head| words(head).next_back().is_some_and(|last| !is_api_version(last)));
    !written.in_code && (is_selector || head.starts_with(['/', '$']) || head.ends_with("--"))
}

/// Whether the name is said to be no type, but a field, a plugin, a feature or the value of something.
pub(super) fn is_something_else(written: Written<'_>) -> bool {
    let before = written.before().trim_end_matches([' ', '"', '\'']);
    let is_value = !is_compound(written.name) && BEFORE_VALUES.iter().any(|cue| before.ends_with(cue));
    is_value || is_called_other_thing(written) || is_in_list_of_features(before)
}

fn is_called_other_thing(written: Written<'_>) -> bool {
    let mut after = written.after().strip_prefix(' ').into_iter().flat_map(words);
    // In "the Widget field `maxSize`", the name is the field's owner.
    after.next().is_some_and(|next| is_one_of(next, &OTHER_THINGS)) && !after.next().is_some_and(is_compound)
}

fn is_in_list_of_features(before: &str) -> bool {
    let label = before.split_once(':').map_or("", |(label, _)| label);
    label.eq_ignore_ascii_case("features") || FEATURE_LABELS.iter().any(|known| label.contains(known))
}

/// Whether the name of a gate is used as a setting or as an adjective, and so is no Kind's either.
pub(super) fn is_used_as_feature(written: Written<'_>) -> bool {
    written.after().starts_with('=') || words(written.after()).next() == Some("feature")
}
