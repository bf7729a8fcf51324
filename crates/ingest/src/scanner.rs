//! The tokens that Go and proto share, each with the comment that stands right above it.

use std::sync::Arc;

use portolan_model::{FilePath, Report, Span, field::Doc};

/// A word, a string or one sign.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Token<'t> {
    /// Empty at the end of the text.
    pub(crate) text: &'t str,
    pub(crate) start: usize,
    pub(crate) line: usize,
    /// Whether it is the first token of its line.
    pub(crate) starts_line: bool,
    pub(crate) comment: &'t str,
}

/// A cursor over the tokens of a file.
pub(crate) struct Scanner<'t> {
    pub(crate) file: &'t FilePath,
    text: &'t str,
    at: usize,
    line: usize,
    /// The token that `next` gives.
    pub(crate) current: Token<'t>,
    /// The token that `next` gave last.
    pub(crate) previous: Token<'t>,
}

impl<'t> Scanner<'t> {
    pub(crate) fn new(file: &'t FilePath, text: &'t str) -> Self {
        let mut scanner = Self { file, text, at: 0, line: 1, current: Token::default(), previous: Token::default() };
        scanner.next();
        scanner
    }

    pub(crate) fn is_done(&self) -> bool {
        self.current.text.is_empty()
    }

    pub(crate) fn next(&mut self) -> Token<'t> {
        self.previous = self.current;
        let comment = self.skip_trivia();
        let (start, line) = (self.at, self.line);
        let rest = &self.text[start..];
        let length = match rest.chars().next() {
            Some(quote @ ('"' | '\'' | '`')) => string_length(rest, quote),
            Some(first) if is_word(first) => rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()),
            other => other.map_or(0, char::len_utf8),
        };
        self.advance(length);
        self.current = Token { text: &rest[..length], start, line, starts_line: line > self.previous.line, comment };
        self.previous
    }

    pub(crate) fn eat(&mut self, text: &str) -> bool {
        let found = self.current.text == text;
        if found {
            self.next();
        }
        found
    }

    /// Passes one token, or a bracket and all up to its partner.
    pub(crate) fn skip(&mut self) {
        let mut depth = 0_usize;
        loop {
            match self.next().text {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth == 0 || self.is_done() {
                return;
            }
        }
    }

    /// The source from `first` to the last token passed.
    pub(crate) fn text_from(&self, first: Token<'_>) -> &'t str {
        self.text.get(first.start..self.previous.start + self.previous.text.len()).unwrap_or_default()
    }

    /// The comment above `token`, without its markers.
    pub(crate) fn doc(&self, token: Token<'_>, report: &mut Report) -> Option<Arc<Doc>> {
        let lines = token.comment.lines().map(|line| line.trim().trim_start_matches('/'));
        let lines = lines.map(|line| line.strip_prefix(' ').unwrap_or(line)).filter(|line| !line.starts_with('+'));
        let source = lines.collect::<Vec<_>>().join("\n");
        let span = Span::line(self.file, token.line - token.comment.lines().count());
        let prose = crate::markdown::parse_description(&span, &source, report);
        (!source.is_empty()).then(|| Arc::new(Doc { source, prose, badges: Vec::new() }))
    }

    fn advance(&mut self, length: usize) {
        self.line += self.text.as_bytes()[self.at..self.at + length].iter().filter(|byte| **byte == b'\n').count();
        self.at += length;
    }

    /// Passes white space and comments, and gives the line comments that touch the next token.
    fn skip_trivia(&mut self) -> &'t str {
        let (mut group, mut last_line) = (self.at..self.at, 0);
        loop {
            let rest = self.text[self.at..].trim_start();
            self.advance(self.text.len() - self.at - rest.len());
            if rest.starts_with("//") {
                let (start, trails) = (self.at, self.line == self.previous.line);
                self.advance(rest.find('\n').unwrap_or(rest.len()));
                if !trails {
                    group = if last_line > 0 && last_line + 1 == self.line { group.start } else { start }..self.at;
                    last_line = self.line;
                }
            } else if let Some(body) = rest.strip_prefix("/*") {
                self.advance(body.find("*/").map_or(rest.len(), |end| end + 4));
            } else {
                return if last_line + 1 == self.line { &self.text[group] } else { "" };
            }
        }
    }
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn string_length(text: &str, quote: char) -> usize {
    let mut escaped = false;
    let end = text.char_indices().skip(1).find(|(_, letter)| {
        let ends = !escaped && *letter == quote || *letter == '\n' && quote != '`';
        escaped = !escaped && *letter == '\\' && quote != '`';
        ends
    });
    end.map_or(text.len(), |(at, _)| at + 1)
}
