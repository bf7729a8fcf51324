//! Cuts text into terms. js/search-tokens.js does the same, and tokens.json holds both to the same cases.
//!
//! A *word* is letters and digits, with any dot that a digit follows: `v1.11.0`. A *name* is words joined by `-` or `_`,
//! and its *parts* are those words cut at capitals. A *path* is names joined by `.` or `/`. A name's term has no case
//! and no joiners, so `failureThreshold` and `failure_threshold` are one.

use std::ops::Range;

use portolan_model::scan;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// A longer name or path is data, and nobody will type it.
const LONGEST: usize = 100;
/// This many hexadecimal digits are a hash.
const SHORTEST_HASH: usize = 32;
/// How many of a name's parts, after the first, start a term that runs to its end.
const MOST_TAILS: usize = 8;

/// How a term stands in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A part of a name, or the name from that part on.
    Part,
    /// A name, or a pair of characters in a script that has no spaces.
    Whole,
    /// A path.
    Path,
}

/// Cuts `text` at ASCII characters that no term spans. Most chunks repeat, so their terms are worth remembering.
pub(crate) fn chunks(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_inside = |byte: u8| {
        let is_sign = scan::one_of(b"_#@")(byte) | (b'-'..=b'/').contains(&byte);
        !byte.is_ascii() | (byte | 0x20).is_ascii_lowercase() | byte.is_ascii_digit() | is_sign
    };
    scan::runs(text, is_inside).map(|run| run.start..run.end - usize::from(text.as_bytes()[run.end - 1] == b'.'))
}

/// Keeps its buffers between calls, so that it allocates nothing for a term.
#[derive(Default)]
pub(crate) struct Tokeniser {
    letters: Vec<char>,
    /// The term of the current name, after its sigil.
    name: String,
    /// Where its parts lie in `name`.
    parts: Vec<Range<usize>>,
    /// The term of the current path, or the exact name.
    joined: String,
}

impl Tokeniser {
    /// Calls `emit` with each term of `text`.
    pub(crate) fn terms(&mut self, text: &str, mut emit: impl FnMut(&str, Role)) {
        if !text.is_empty() && text.len() < SHORTEST_HASH && text.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return emit(text, Role::Whole);
        }
        self.load(text);
        let mut at = 0;
        while let Some(&letter) = self.letters.get(at) {
            at = match letter {
                _ if is_unspaced(letter) => self.emit_pair(at, &mut emit),
                _ if is_word(letter) => self.emit_path(at, &mut emit),
                _ => at + 1,
            };
        }
    }

    /// All of `text` as one term, by which a title is found whether it is typed with spaces or without.
    pub(crate) fn exact_name(&mut self, text: &str) -> Option<&str> {
        self.load(text);
        self.joined.clear();
        let mut at = 0;
        while let Some(&letter) = self.letters.get(at) {
            if is_word(letter) {
                at = self.read_name(at, self.sigil(at));
                if self.name.starts_with(|first: char| first.is_ascii_digit()) {
                    part_numbers(&mut self.joined);
                }
                self.joined.push_str(&self.name);
            } else {
                self.joined.extend(Some(letter).filter(|letter| is_unspaced(*letter)));
                at += 1;
            }
        }
        Some(self.joined.as_str()).filter(|name| (1..=LONGEST).contains(&name.chars().count()))
    }

    /// Fills `letters` with `text`, without accents and in its plainest forms.
    fn load(&mut self, text: &str) {
        self.letters.clear();
        if text.is_ascii() {
            self.letters.extend(text.bytes().map(char::from));
        } else {
            let is_kept = |letter: &char| !matches!(letter, '\u{AD}' | '\u{300}'..='\u{36F}' | '\u{FE00}'..='\u{FE0F}');
            self.letters.extend(text.nfkd().filter(is_kept).nfc());
        }
    }

    /// The letter at `index`, or a space outside the text.
    fn letter(&self, index: usize) -> char {
        self.letters.get(index).copied().unwrap_or(' ')
    }

    fn emit_pair(&mut self, at: usize, emit: &mut impl FnMut(&str, Role)) -> usize {
        self.name.clear();
        self.name.extend(self.letters[at..].iter().take(2).filter(|letter| is_unspaced(**letter)));
        emit(&self.name, Role::Whole);
        at + 1
    }

    /// Emits the terms of the path at `start`, and gives its end.
    fn emit_path(&mut self, start: usize, emit: &mut impl FnMut(&str, Role)) -> usize {
        self.joined.clear();
        let mut at = start;
        loop {
            let sigil = if at == start { self.sigil(at) } else { "" };
            let end = self.read_name(at, sigil);
            let letters = &self.letters[at..end];
            let is_hash = letters.len() >= SHORTEST_HASH && letters.iter().all(char::is_ascii_hexdigit);
            if letters.len() <= LONGEST && !is_hash {
                self.emit_name(sigil, emit);
            }
            self.joined.push_str(&self.name[sigil.len()..]);
            if !matches!(self.letter(end), '.' | '/') || !is_word(self.letter(end + 1)) {
                if at > start && end - start <= LONGEST {
                    emit(&self.joined, Role::Path);
                }
                return end;
            }
            self.joined.push('.');
            at = end + 1;
        }
    }

    fn emit_name(&self, sigil: &str, emit: &mut impl FnMut(&str, Role)) {
        emit(&self.name, Role::Whole);
        // Most numbers of pull requests occur once. The reader tries a bare number with a `#`, which halves their terms.
        if matches!(sigil, "--" | "@") {
            emit(&self.name[sigil.len()..], Role::Whole);
        }
        if let [_, inner @ .., _] = &self.parts[..] {
            self.parts.iter().for_each(|part| emit(&self.name[part.clone()], Role::Part));
            inner.iter().take(MOST_TAILS).for_each(|part| emit(&self.name[part.start..], Role::Part));
        }
    }

    /// What marks the name at `start` as a flag, a handle or a number of a pull request.
    fn sigil(&self, start: usize) -> &'static str {
        let back = |count| self.letter(start.wrapping_sub(count));
        let is_number = || {
            let end = start + self.letters[start..].iter().take_while(|letter| letter.is_ascii_digit()).count();
            end > start && self.word_end(start) == end && self.next_word(end).is_none()
        };
        match back(1) {
            '-' if back(2) == '-' && !is_word(back(3)) => "--",
            '@' if !is_word(back(2)) => "@",
            '#' if is_number() => "#",
            _ => "",
        }
    }

    /// Reads the name at `start` into `name` and `parts`, and gives its end.
    fn read_name(&mut self, mut start: usize, sigil: &str) -> usize {
        self.name.clear();
        self.name.push_str(sigil);
        self.parts.clear();
        loop {
            let end = self.word_end(start);
            self.push_word(start..end);
            match self.next_word(end) {
                Some(next) => start = next,
                None => return end,
            }
        }
    }

    fn word_end(&self, mut at: usize) -> usize {
        while is_word(self.letter(at)) || self.letter(at) == '.' && self.letter(at + 1).is_ascii_digit() {
            at += 1;
        }
        at
    }

    /// Where the name goes on after the word that ends at `end`.
    fn next_word(&self, end: usize) -> Option<usize> {
        let underscores = self.letters[end..].iter().take_while(|letter| **letter == '_').count();
        let next = end + if self.letter(end) == '-' { 1 } else { underscores };
        (next > end && is_word(self.letter(next))).then_some(next)
    }

    fn push_word(&mut self, range: Range<usize>) {
        let word = without_version_mark(&self.letters[range]);
        if word[0].is_ascii_digit() {
            part_numbers(&mut self.name);
        }
        let mut start = self.name.len();
        for (index, letter) in word.iter().enumerate() {
            if letter.is_uppercase() && starts_part(&word[..index], &word[index + 1..]) {
                self.parts.push(start..self.name.len());
                start = self.name.len();
            }
            push_lower_case(&mut self.name, *letter);
        }
        self.parts.push(start..self.name.len());
    }
}

/// Keeps the number that follows apart from one that ends `term`: `CVE-2019-9512` is not `CVE-20199-512`.
fn part_numbers(term: &mut String) {
    if term.ends_with(|last: char| last.is_ascii_digit()) {
        term.push('-');
    }
}

/// `v1.2` is `1.2`, but `v1` stays.
fn without_version_mark(word: &[char]) -> &[char] {
    let ['v' | 'V', rest @ ..] = word else { return word };
    let digits = rest.iter().take_while(|letter| letter.is_ascii_digit()).count();
    if digits > 0 && rest.get(digits) == Some(&'.') { rest } else { word }
}

/// Whether the capital between `before` and `after` starts a part. It does in `HTTPRoute`, but not in `IPv6` or `URLs`.
fn starts_part(before: &[char], after: &[char]) -> bool {
    match (before, after) {
        ([.., last], _) if last.is_lowercase() || last.is_ascii_digit() => true,
        ([.., a, b], [c, d, ..]) => a.is_uppercase() && b.is_uppercase() && c.is_lowercase() && d.is_lowercase(),
        _ => false,
    }
}

fn push_lower_case(term: &mut String, letter: char) {
    if letter.is_ascii() {
        return term.push(letter.to_ascii_lowercase());
    }
    for lower in letter.to_lowercase() {
        // These have no accent that Unicode could take off.
        match lower {
            'ß' => term.push_str("ss"),
            'æ' => term.push_str("ae"),
            'œ' => term.push_str("oe"),
            'ø' => term.push('o'),
            'ł' => term.push('l'),
            'đ' => term.push('d'),
            'ı' => term.push('i'),
            'ς' => term.push('σ'),
            _ => term.push(lower),
        }
    }
}

fn is_word(letter: char) -> bool {
    if letter.is_ascii() {
        return letter.is_ascii_alphanumeric();
    }
    (letter.is_alphanumeric() || is_combining_mark(letter)) && !is_unspaced(letter)
}

/// Thai, Lao, Burmese, Khmer, kana, Han and Hangul, where spaces do not set words apart.
fn is_unspaced(letter: char) -> bool {
    matches!(
        u32::from(letter),
        0xE01..=0xEFF
            | 0x1000..=0x109F
            | 0x1780..=0x17D3
            | 0x3005
            | 0x3041..=0x30FA
            | 0x30FC..=0x30FF
            | 0x3400..=0x9FFF
            | 0xAC00..=0xD7A3
            | 0x20000..=0x323AF
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(serde::Deserialize)]
    struct Case {
        text: String,
        /// The terms with spaces between them, parts in round brackets and paths in square ones.
        terms: String,
        exact: Option<String>,
    }

    fn terms(text: &str) -> String {
        let mut tokeniser = Tokeniser::default();
        let mut terms = Vec::new();
        for chunk in chunks(text) {
            tokeniser.terms(&text[chunk], |term, role| {
                terms.push(match role {
                    Role::Part => format!("({term})"),
                    Role::Whole => term.to_owned(),
                    Role::Path => format!("[{term}]"),
                });
            });
        }
        terms.join(" ")
    }

    #[test]
    fn the_cases_shared_with_the_script_hold() {
        let cases: Vec<Case> = serde_json::from_str(include_str!("../tokens.json")).unwrap();
        assert!(!cases.is_empty());
        for case in cases {
            assert_eq!(terms(&case.text), case.terms, "{}", case.text);
            if case.exact.is_some() {
                assert_eq!(Tokeniser::default().exact_name(&case.text), case.exact.as_deref(), "{}", case.text);
            }
        }
    }

    #[test]
    fn an_endless_name_gives_no_terms() {
        assert_eq!(terms(&"aB-".repeat(100_000)), "");
    }
}
