//! Reads the keys in the argument of `--set` and its siblings, as Helm does.

use std::ops::Range;

use portolan_model::chart::Key;
use serde_json::{Deserializer, Value as Json};

use super::shell::Word;

/// Helm refuses a key with more parts.
const MOST_PARTS: usize = 31;

/// A name between dots, and the bytes that spell it.
type Part = (String, Range<usize>);

/// How the values of an argument are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    /// Up to a comma that has no backslash, or as a list in braces.
    Plain,
    Json,
    /// One value, up to the end. A backslash is a letter like any other.
    Literal,
}

impl Syntax {
    pub(super) fn of_flag(flag: &str) -> Option<Self> {
        match flag {
            "--set" | "--set-string" | "--set-file" => Some(Self::Plain),
            "--set-json" => Some(Self::Json),
            "--set-literal" => Some(Self::Literal),
            _ => None,
        }
    }
}

/// The keys that `word` sets from the byte `at` on. It stops at what Helm would refuse.
pub(super) fn keys(word: &Word, mut at: usize, syntax: Syntax) -> Vec<Key> {
    let (text, mut keys) = (word.text.as_str(), Vec::new());
    while let Some((parts, value)) = path(text, at, syntax) {
        let start = at;
        // Guides spell out the form of the flag with these.
        let is_form = text[start..].starts_with("key") && text[value..].starts_with("val");
        let nest = |children, (name, part): Part| vec![Key { name, range: word.written(start..part.end), children }];
        keys.extend(parts.into_iter().rev().filter(|_| !is_form).fold(Vec::new(), nest));
        let Some(next) = after_value(text, value, syntax) else { break };
        at = next;
    }
    keys
}

/// The parts of the key at `at`, without their indexes, and where its value starts.
fn path(text: &str, mut at: usize, syntax: Syntax) -> Option<(Vec<Part>, usize)> {
    let mut parts = Vec::new();
    while parts.len() < MOST_PARTS {
        let (name, end) = until(text, at, ".[=,", syntax)?;
        if name.is_empty() {
            return None;
        }
        parts.push((name, at..end));
        at = end;
        while text[at..].starts_with('[') {
            at += text[at..].find(']')? + 1;
        }
        match text[at..].chars().next()? {
            '.' => at += 1,
            '=' => return Some((parts, at + 1)),
            _ => return None,
        }
    }
    None
}

/// Where the key after the value at `at` starts.
fn after_value(text: &str, at: usize, syntax: Syntax) -> Option<usize> {
    let is_blank = || text[at..].starts_with(['$', '<']) && text[at..].split(',').take(1).any(|it| it.contains(' '));
    let end = match syntax {
        Syntax::Literal => return None,
        Syntax::Json if text[at..].starts_with(',') => at,
        Syntax::Json => {
            let mut values = Deserializer::from_str(&text[at..]).into_iter::<Json>();
            values.next()?.ok()?;
            text.len() - text[at + values.byte_offset()..].trim_start().len()
        }
        // What a tool fills in may hold commas of its own.
        Syntax::Plain if is_blank() => return None,
        Syntax::Plain if text[at..].starts_with("{{") => at + text[at..].find("}}")? + 2,
        Syntax::Plain if text[at..].starts_with('{') => until(text, at, "}", syntax)?.1 + 1,
        Syntax::Plain => until(text, at, ",", syntax)?.1,
    };
    text[end..].starts_with(',').then_some(end + 1)
}

/// The text from `at` to the first of `stops` that is not escaped, and the offset of that.
fn until(text: &str, at: usize, stops: &str, syntax: Syntax) -> Option<(String, usize)> {
    let (mut letters, mut passed) = (text[at..].char_indices(), String::new());
    loop {
        match letters.next()? {
            (_, '\\') if syntax != Syntax::Literal => passed.push(letters.next()?.1),
            (offset, letter) if stops.contains(letter) => return Some((passed, at + offset)),
            (_, letter) => passed.push(letter),
        }
    }
}
