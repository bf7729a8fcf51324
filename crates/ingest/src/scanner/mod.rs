//! The tokens that Go and proto share. Comments stay in the space before each token until a parser asks for them.

mod comments;

use portolan_model::{Code, Diagnostic, FilePath, Report, Span};

pub(crate) use self::comments::{Group, comment_length, comment_lines};

/// A word, a string or one sign.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Token<'t> {
    /// Empty at the end of the text.
    pub(crate) text: &'t str,
    pub(crate) start: usize,
    pub(crate) line: usize,
    /// Whether it is the first token of its line.
    pub(crate) starts_line: bool,
    /// The white space and the comments before it.
    pub(crate) space: &'t str,
}

impl Token<'_> {
    pub(crate) fn end(self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it is a name or a keyword.
    pub(crate) fn is_name(self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
    }

    pub(crate) fn is_string(self) -> bool {
        self.text.starts_with(['"', '\'', '`'])
    }

    pub(crate) fn is_number(self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_digit())
    }

    pub(crate) fn is_closer(self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }
}

/// A cursor over the tokens of a text. A clone looks ahead.
#[derive(Clone)]
pub(crate) struct Scanner<'t> {
    pub(crate) text: &'t str,
    at: usize,
    line: usize,
    /// The token that `next` gives.
    pub(crate) current: Token<'t>,
    /// The token that `next` gave last.
    pub(crate) previous: Token<'t>,
    /// The line of the outermost bracket that the text ends inside.
    unclosed: Option<usize>,
}

impl<'t> Scanner<'t> {
    pub(crate) fn new(text: &'t str) -> Self {
        Self::starting_at(text, 0)
    }

    /// A scanner for a file, which may start in the middle of a comment or of a Go tag.
    pub(crate) fn for_excerpt(text: &'t str) -> Self {
        let first_line = text.lines().next().unwrap_or_default();
        let in_tag = first_line.ends_with("\"`") && first_line.matches('`').count() == 1 && !first_line.contains("//");
        let before_comment = &text[..text.find("/*").into_iter().chain(text.find("//")).min().unwrap_or(text.len())];
        let comment_end = before_comment.find("*/").filter(|end| !text[..*end].contains("package "));
        let start = comment_end.map(|end| end + 2).or(in_tag.then_some(first_line.len()));
        Self::starting_at(text, start.unwrap_or(0))
    }

    fn starting_at(text: &'t str, at: usize) -> Self {
        let (line, nothing) = (1 + count_lines(&text[..at]), Token::default());
        let mut scanner = Self { text, at, line, current: nothing, previous: nothing, unclosed: None };
        scanner.next();
        scanner.current.starts_line = true;
        scanner
    }

    pub(crate) fn is_done(&self) -> bool {
        self.current.text.is_empty()
    }

    pub(crate) fn next(&mut self) -> Token<'t> {
        self.previous = self.current;
        let (after, line_before) = (self.at, self.line);
        self.skip_space();
        let (start, line) = (self.at, self.line);
        let rest = &self.text[start..];
        let length = match rest.chars().next() {
            Some('"' | '\'' | '`') => {
                let length = string_length(rest.as_bytes());
                self.line += count_lines(&rest[..length]);
                length
            }
            Some(first) if is_word(first) => rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()),
            other => other.map_or(0, char::len_utf8),
        };
        self.at += length;
        let space = &self.text[after..start];
        self.current = Token { text: &rest[..length], start, line, starts_line: line > line_before, space };
        self.previous
    }

    /// The token after the current one.
    pub(crate) fn peek(&self) -> Token<'t> {
        let mut ahead = self.clone();
        ahead.next();
        ahead.current
    }

    pub(crate) fn eat(&mut self, text: &str) -> bool {
        let found = self.current.text == text;
        if found {
            self.next();
        }
        found
    }

    /// Passes one token, or a bracket and all up to its partner. Most of a Go file is passed here, byte by byte.
    pub(crate) fn skip(&mut self) {
        if matches!(self.current.text, "(" | "[" | "{") {
            let (opened, end) = (self.current.line, partner(self.text, self.at));
            let start = end.unwrap_or(self.text.len());
            self.line += count_lines(&self.text[self.at..start]);
            self.at = end.map_or(start, |end| end + 1);
            self.current = Token { text: &self.text[start..self.at], start, line: self.line, ..Token::default() };
            if end.is_none() {
                self.unclosed = Some(opened);
            }
        }
        self.next();
    }

    /// Passes the `closer` of `opener` and gives true, or does so for the end of the text, which is noted as a cut.
    pub(crate) fn closes(&mut self, opener: Token<'_>, closer: &str) -> bool {
        if self.is_done() {
            self.unclosed = Some(opener.line);
        }
        self.is_done() || self.eat(closer)
    }

    /// The source from `first` to the last token passed.
    pub(crate) fn text_from(&self, first: Token<'_>) -> &'t str {
        self.text.get(first.start..self.previous.end()).unwrap_or_default()
    }

    /// The line on which the last token passed ends.
    pub(crate) fn last_line(&self) -> usize {
        self.previous.line + count_lines(self.previous.text)
    }

    /// Where `token` is in `file`.
    pub(crate) fn span(&self, file: &FilePath, token: Token<'_>) -> Span {
        const WIDEST_LINE: usize = 4096;
        let before = &self.text.as_bytes()[token.start.saturating_sub(WIDEST_LINE)..token.start];
        let column = before.len() - memchr::memrchr(b'\n', before).map_or(0, |at| at + 1) + 1;
        Span::new(file, token.line, column, token.text.len())
    }

    /// Reports where the text, which is passed to its end, was cut. `stray` is a closer with no opener.
    pub(crate) fn report_cuts(&self, file: &FilePath, stray: Option<Token<'_>>, report: &mut Report) {
        let mut warn = |span, message: String| {
            let hint = "what the file holds is shown; give the whole file to show the rest";
            report.push(Diagnostic::new(Code::BadSource, span, message).with_hint(hint));
        };
        if let Some(closer) = stray {
            let message = format!("the source is cut off at its start: nothing opens this `{}`", closer.text);
            warn(self.span(file, closer), message);
        }
        let last_line = Span::line(file, 1 + count_lines(self.text.trim_end()));
        if let Some(opened) = self.unclosed {
            warn(last_line, format!("the source is cut off at its end, inside what line {opened} opens"));
        } else if self.current.groups(false).last().is_some_and(|group| group.is_unclosed()) {
            warn(last_line, "the source is cut off at its end, inside a comment".to_owned());
        }
    }

    fn skip_space(&mut self) {
        let bytes = self.text.as_bytes();
        loop {
            match bytes.get(self.at) {
                Some(b'\n') => (self.at, self.line) = (self.at + 1, self.line + 1),
                Some(b' ' | b'\t' | b'\r' | 0x0b | 0x0c) => self.at += 1,
                Some(b'/') => {
                    let rest = &self.text[self.at..];
                    let Some(length) = comment_length(rest) else { return };
                    if rest.starts_with("/*") {
                        self.line += count_lines(&rest[..length]);
                    }
                    self.at += length;
                }
                _ => return,
            }
        }
    }
}

/// The offset of the bracket that closes the one before `at`.
fn partner(text: &str, mut at: usize) -> Option<usize> {
    let (bytes, mut depth) = (text.as_bytes(), 1_usize);
    loop {
        at += match bytes.get(at)? {
            b'"' | b'\'' | b'`' => string_length(&bytes[at..]),
            b'/' => comment_length(&text[at..]).unwrap_or(1),
            b'(' | b'[' | b'{' => {
                depth += 1;
                1
            }
            b')' | b']' | b'}' if depth == 1 => return Some(at),
            b')' | b']' | b'}' => {
                depth -= 1;
                1
            }
            _ => 1,
        };
    }
}

fn count_lines(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The length of the string that `text` starts with. One that is not closed ends with its line, unless it is raw.
fn string_length(text: &[u8]) -> usize {
    let quote = text[0];
    if quote == b'`' {
        return memchr::memchr(quote, &text[1..]).map_or(text.len(), |at| at + 2);
    }
    let mut at = 1;
    while let Some(&byte) = text.get(at) {
        match byte {
            b'\n' => return at,
            b'\\' if text.get(at + 1) != Some(&b'\n') => at += 2,
            _ if byte == quote => return at + 1,
            _ => at += 1,
        }
    }
    text.len()
}
