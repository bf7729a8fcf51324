//! Recognises a line that does the work of a heading for the list under it, as `BUG FIXES:` does.

use portolan_model::changelog::Role;

use super::{
    lines::{Line, Shape},
    markers,
    vocabulary::{self, Meaning},
};

/// In words.
const LONGEST_LABEL: usize = 3;
/// In words, with room for a handle or a count beside it.
const LONGEST_NAME: usize = 4;
/// In words: a call for action may say whom it is for, as in `Action required if you run 1.x:`.
const LONGEST_CALL: usize = 10;
/// A line that starts with one of these goes on from the text before it, as `To migrate:` does.
#[rustfmt::skip]
const CONTINUING_WORDS: &[&str] = &[
    "after", "also", "and", "before", "example", "examples", "for", "if", "it", "or", "see", "steps", "that", "the",
    "these", "this", "to", "we", "with", "workaround", "you",
];

/// What the first of `lines` says, if it is a label.
///
/// After a `previous` label it need not name a known kind of change, unless it lacks the colon that that one has.
pub(super) fn read<'t>(lines: &[Line<'t>], previous: Option<&Line<'_>>) -> Option<&'t str> {
    let (first, rest) = lines.split_first().filter(|(first, _)| !first.in_list)?;
    let list = || rest.iter().filter(|line| line.shape != Shape::Blank).take_while(|line| line.shape == Shape::Bullet);
    list().next()?;
    let text = without_emoji(first.text);
    let name = text.trim_matches(['*', '_', ':', ' ']);
    if !name.starts_with(char::is_alphanumeric) || name.contains(['*', '[', '`', '<', '/']) {
        return None;
    }
    let meaning = vocabulary::meaning(name);
    let words = name.split(' ').count();
    let is_label = if words > LONGEST_LABEL || name.contains(['.', '!']) {
        let is_call = words <= LONGEST_CALL && has_colon(text) && markers::calls_for_action(name);
        let is_kind = has_colon(text) && words <= LONGEST_CALL && meaning == Meaning::Kind;
        is_call || is_kind || meaning == Meaning::Role(Role::Aside) && list().take(3).all(is_name)
    } else if name.len() == text.trim_start_matches(['*', '_']).len() {
        meaning == Meaning::Kind || words == 1 && matches!(meaning, Meaning::Role(_))
    } else if matches!(meaning, Meaning::Topic | Meaning::Frame | Meaning::ListOfKinds) {
        let continues = CONTINUING_WORDS
            .iter()
            .any(|word| name.split(' ').next().is_some_and(|first| first.eq_ignore_ascii_case(word)));
        let is_alike = previous.is_some_and(|previous| has_colon(text) || !has_colon(previous.text));
        is_alike && !continues || vocabulary::heads_facts(name)
    } else {
        true
    };
    is_label.then_some(name)
}

fn has_colon(text: &str) -> bool {
    text.trim_end_matches(['*', '_']).ends_with(':')
}

/// `text` without the emoji that it starts with, written as a sign or as `:warning:`.
fn without_emoji(text: &str) -> &str {
    let named = text.strip_prefix(':').and_then(|rest| rest.split_once(": ")).filter(|(name, _)| !name.contains(' '));
    named.map_or(text, |(_, rest)| rest).trim_start_matches(|sign: char| !sign.is_ascii() && !sign.is_alphanumeric())
}

/// Whether a bullet may be someone's name.
fn is_name(line: &Line<'_>) -> bool {
    line.after_marker().split(' ').count() <= LONGEST_NAME && !line.text.contains('#')
}
