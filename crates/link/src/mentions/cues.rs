//! What the words beside a name say against its being a symbol's.

use portolan_model::schema::is_api_version;

use super::passage::{Written, is_compound, is_one_of, words};

/// After a name, these say what it is instead: "the Job plugin".
const OTHER_THINGS: [&str; 8] = ["field", "plugin", "plugins", "option", "method", "grpc", "rpc", "authorization"];
/// Before a plain word, these say that it is a value: "defaults to Cluster".
const BEFORE_VALUES: [&str; 13] = [
    "set to",
    "defaults to",
    "Defaults to",
    "default is",
    "Default is",
    "default:",
    "Default:",
    "value",
    "value of",
    "type:",
    "type=",
    "scope",
    "mode",
];
/// After a name that a field has too, these say what it is instead: "the `logLevel` annotation".
const NO_FIELDS: [&str; 8] = ["annotation", "label", "metric", "variable", "command", "function", "method", "header"];
/// In a heading, these say that the names under it are settings of some other sort.
const OTHER_SETTINGS: [&str; 8] = ["helm", "chart", "charts", "annotations", "flags", "cli", "variables", "parameters"];
/// What `tls.key` and `config.json` end in. They are files, or the keys of a Secret.
const EXTENSIONS: [&str; 8] = ["key", "crt", "pem", "json", "yaml", "yml", "conf", "log"];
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
    let is_value = !is_compound(written.name) && follows_word_for_value(written);
    is_value || is_called_other_thing(written) || is_in_list_of_features(before)
}

pub(super) fn follows_word_for_value(written: Written<'_>) -> bool {
    let before = written.before().trim_end_matches([' ', '"', '\'']);
    BEFORE_VALUES.iter().any(|cue| before.ends_with(cue))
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

/// Whether `path` is said to be no field, or is written as a file's name is.
pub(super) fn is_no_field(written: Written<'_>, path: &[&str]) -> bool {
    let is_file =
        matches!(path, [stem, extension] if !is_compound(stem) && *stem != "spec" && EXTENSIONS.contains(extension));
    let mut after = written
        .after()
        .strip_prefix(' ')
        .filter(|rest| rest.starts_with(char::is_alphabetic))
        .into_iter()
        .flat_map(words);
    // "The `podSelector` label selector" is a field all the same.
    is_file || after.next().is_some_and(|next| NO_FIELDS.contains(&next)) && after.next() != Some("selector")
}

/// A flag is a command's, unless the field is a boolean.
pub(super) fn is_called_flag(written: Written<'_>) -> bool {
    written.is_followed_by(" flag")
}

pub(super) fn has_indefinite_article(written: Written<'_>) -> bool {
    words(written.before()).next_back().is_some_and(|last| is_one_of(last, &["a", "an", "each", "every", "one"]))
}

pub(super) fn speaks_of_status(text: &str) -> bool {
    words(text).any(|word| is_one_of(word, &["status", "condition", "conditions"]))
}

pub(super) fn is_about_settings(heading: &str) -> bool {
    words(heading).any(|word| is_one_of(word, &OTHER_SETTINGS))
}

/// The words that its sentence gives as the name's owner: "In the X, set `a`", "the X's `a`", "X has `a`",
/// "the `a` field of the X".
pub(super) fn owners_in_sentence(written: Written<'_>) -> impl Iterator<Item = &str> {
    fn place<'t>(mut words: impl Iterator<Item = &'t str>) -> Option<&'t str> {
        words.next().filter(|first| is_one_of(first, &["in", "of", "on"]))?;
        words.find(|word| !is_one_of(word, &["the", "a", "an", "your", "kubernetes"]))
    }
    let before = written.sentence_before();
    let after = written.after().split(['.', ',', ':', ';']).next().unwrap_or_default();
    let possessive = ["'s ", "’s ", " has "].iter().find_map(|mark| words(before.strip_suffix(mark)?).next_back());
    let following = place(words(after).skip_while(|word| is_one_of(word, &["field", "parameter", "value"])));
    [place(words(before)), possessive, following].into_iter().flatten()
}
