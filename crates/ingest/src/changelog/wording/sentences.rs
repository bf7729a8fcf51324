//! Cuts Markdown into sentences of words. Addresses and comments are skipped.
//!
//! A code span is the word `CODE`, a number, a version or a commit is `NUMBER`, and `a.b`, `a/b` or `a_b` is `NAME`.

use portolan_model::scan;

use crate::changelog::phrases::Word;

/// Calls `take` on each sentence of `text`.
pub(super) fn read(text: &str, mut take: impl FnMut(&[Word])) {
    let bytes = text.as_bytes();
    let mut words = Vec::with_capacity(64);
    let (mut at, mut opens_clause) = (0, true);
    while let Some(&byte) = bytes.get(at) {
        let rest = &bytes[at..];
        at += match byte {
            b' ' => 1,
            b'h' if rest.starts_with(b"https://") || rest.starts_with(b"http://") => address_length(rest),
            _ if byte.is_ascii_alphanumeric() => {
                let first_part = alphanumeric_length(rest);
                let (length, is_name) = word_length(rest, first_part);
                let is_number = matches!(rest, [b'0'..=b'9', ..] | [b'v', b'0'..=b'9', ..]);
                words.push(match (is_number, is_name) {
                    (true, _) => Word::stand_in("NUMBER", opens_clause),
                    (_, true) => Word::stand_in("NAME", opens_clause),
                    _ if length == first_part => Word::at_start(&text[at..], length, opens_clause),
                    _ => Word::new(&text[at..at + length], opens_clause),
                });
                // A pull request's number often stands before the text.
                opens_clause &= is_number;
                length + usize::from(rest.get(length) == Some(&b' '))
            }
            b'`' => {
                words.push(Word::stand_in("CODE", std::mem::take(&mut opens_clause)));
                code_length(&text[at..])
            }
            b']' if rest.starts_with(b"](") => address_length(rest),
            b'<' if rest.starts_with(b"<!--") => text[at..].find("-->").unwrap_or(rest.len()),
            b':' | b']' => {
                opens_clause |= is_pause(rest.get(1));
                1
            }
            _ if ends_sentence(rest) && !words.is_empty() => {
                take(&words);
                words.clear();
                opens_clause = true;
                1
            }
            _ => 1,
        };
    }
    take(&words);
}

fn is_pause(next: Option<&u8>) -> bool {
    matches!(next, None | Some(b' ' | b'\n' | b'*' | b'_'))
}

/// Whether `rest` starts with a full stop or the like, or with the end of a paragraph or a list item.
fn ends_sentence(rest: &[u8]) -> bool {
    match rest {
        [b'.' | b'!' | b'?' | b';', after @ ..] => is_pause(after.first()),
        [b'\n', after @ ..] => {
            let indent = after.iter().take_while(|byte| **byte == b' ').count();
            matches!(after[indent..], [b'\n', ..] | [b'-' | b'*', b' ', ..])
        }
        _ => false,
    }
}

/// The length of the word that `rest` starts with, and whether it is several joined into a name. Its first `length`
/// bytes are letters and digits.
fn word_length(rest: &[u8], mut length: usize) -> (usize, bool) {
    let mut is_name = false;
    loop {
        match rest[length..] {
            [b'.' | b'/' | b'_', next, ..] if next.is_ascii_alphanumeric() => (length, is_name) = (length + 1, true),
            [b'\'', next, ..] if next.is_ascii_alphabetic() => length += 1,
            [0x80..=0xFF, ..] if rest[length..].starts_with("’".as_bytes()) => length += "’".len(),
            _ => return (length, is_name),
        }
        length += alphanumeric_length(&rest[length..]);
    }
}

fn alphanumeric_length(rest: &[u8]) -> usize {
    scan::leading(rest, |byte| (byte | 0x20).is_ascii_lowercase() | byte.is_ascii_digit())
}

fn address_length(rest: &[u8]) -> usize {
    memchr::memchr3(b')', b' ', b'\n', rest).unwrap_or(rest.len())
}

/// The length of the code span or the fenced block that `rest` starts with. Backticks that never close are alone.
fn code_length(rest: &str) -> usize {
    let ticks = rest.bytes().take_while(|byte| *byte == b'`').count();
    let fence = &rest[..ticks.min(3)];
    rest[ticks..].find(fence).map_or(ticks, |inner| ticks + inner + fence.len())
}
