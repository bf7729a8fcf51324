//! Colours code by a short list of patterns. It is many times faster than a stock grammar, to start and to run.

use memchr::{memchr, memmem};
use portolan_model::code::{Colour, Colours};

use super::{LONGEST_LINE, paint};

/// Where several patterns fit, the first counts.
pub(super) type Grammar = &'static [(Pattern, Colour)];

/// What a coloured part looks like. It starts with a word or a sign, and never inside a word.
pub(super) enum Pattern {
    /// From this sign to the end of the line.
    ToLineEnd(&'static str),
    /// The same, if no text touches the sign from the left.
    Remark(&'static str),
    /// A whole line that starts so.
    Line(&'static str),
    /// From one sign to another, on one line.
    Between(&'static str, &'static str),
    /// From one sign to another, over any number of lines.
    Block(&'static str, &'static str),
    /// A string on one line, in which a backslash escapes. Its quote follows no word, so `it's` starts none.
    Quoted(u8),
    /// One of these words.
    Word(&'static [&'static str]),
    /// One of these words, as the first of its line.
    FirstWord(&'static [&'static str]),
    /// As many bytes as the function says, if that is any.
    Other(fn(Cursor<'_>) -> Option<usize>),
}

/// A place in a line, at which a word or a sign starts.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    pub(super) before: &'t [u8],
    /// Without the line feed.
    pub(super) rest: &'t [u8],
    /// The word that `rest` starts with, or nothing.
    pub(super) word: &'t [u8],
}

impl Cursor<'_> {
    pub(super) fn follows_space(self) -> bool {
        self.before.last().is_none_or(u8::is_ascii_whitespace)
    }

    pub(super) fn opens_line(self) -> bool {
        self.before.iter().rev().all(u8::is_ascii_whitespace)
    }

    /// The end of the bytes from `start` on that are `wanted`.
    pub(super) fn end_of(self, start: usize, wanted: impl Fn(u8) -> bool) -> usize {
        start + self.rest.iter().skip(start).take_while(|byte| wanted(**byte)).count()
    }

    /// The length of the string that starts here with `quote`.
    pub(super) fn string(self, quote: u8) -> Option<usize> {
        let mut at = (self.rest[0] == quote).then_some(1)?;
        loop {
            at += memchr::memchr2(quote, b'\\', self.rest.get(at..)?)?;
            if self.rest[at] == quote {
                return Some(at + 1);
            }
            at += 2;
        }
    }
}

pub(super) fn is_of_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

impl Pattern {
    /// How many bytes fit at `cursor`. `ahead` is all text from there on.
    fn length(&self, cursor: Cursor<'_>, ahead: &[u8]) -> Option<usize> {
        let Cursor { before, rest, word } = cursor;
        let opens = |sign: &str| rest[0] == sign.as_bytes()[0] && rest.starts_with(sign.as_bytes());
        let closed = |text: &[u8], start: &str, end: &str| {
            memmem::find(&text[start.len()..], end.as_bytes()).map(|inner| start.len() + inner + end.len())
        };
        let is_one_of = |words: &[&str]| words.iter().any(|known| known.as_bytes() == word);
        match *self {
            Self::ToLineEnd(sign) => opens(sign).then_some(rest.len()),
            Self::Remark(sign) => (opens(sign) && cursor.follows_space()).then_some(rest.len()),
            Self::Line(sign) => (before.is_empty() && opens(sign)).then_some(rest.len()),
            Self::Between(start, end) => opens(start).then(|| closed(rest, start, end))?,
            Self::Block(start, end) => opens(start).then(|| closed(ahead, start, end).unwrap_or(ahead.len())),
            Self::Quoted(_) if before.last().is_some_and(|last| is_of_word(*last)) => None,
            Self::Quoted(quote) => cursor.string(quote),
            Self::Word(words) => is_one_of(words).then_some(word.len()),
            Self::FirstWord(words) => (cursor.opens_line() && is_one_of(words)).then_some(word.len()),
            Self::Other(length) => length(cursor).filter(|length| *length > 0),
        }
    }
}

pub(super) fn colours(grammar: Grammar, text: &str) -> Colours {
    let (text, mut colours) = (text.as_bytes(), Colours::new());
    let mut at = 0;
    while at < text.len() {
        let start = at;
        let end = memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length);
        while at < end && end - start <= LONGEST_LINE {
            if text[at].is_ascii_whitespace() {
                at += 1;
                continue;
            }
            let rest = &text[at..end];
            let word = &rest[..rest.iter().take_while(|byte| is_of_word(**byte)).count()];
            let cursor = Cursor { before: &text[start..at], rest, word };
            let found =
                grammar.iter().find_map(|(pattern, colour)| Some((pattern.length(cursor, &text[at..])?, *colour)));
            let length = found.map_or(word.len().max(1), |(length, _)| length);
            if let Some((_, colour)) = found {
                paint(&mut colours, at..at + length, colour);
            }
            at += length;
        }
        at = at.max(end + 1);
    }
    colours
}
