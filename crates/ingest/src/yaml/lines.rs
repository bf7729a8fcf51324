//! Tells the lines of YAML that are a string's content from those that are syntax, in a text that need not parse.

/// What a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line<'t> {
    /// It starts outside any string, and may end in this comment, which includes its `#`.
    Syntax(Option<&'t str>),
    /// It is part of a `|` or `>` scalar.
    InBlock,
    /// It goes on with a quoted string, whose key is indented by so much.
    InQuotes(usize),
}

/// Each line of `text`, with its line feed, and what it is.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (&str, Line<'_>)> {
    let mut scanner = Scanner::default();
    text.split_inclusive('\n').map(move |line| (line, scanner.take(line)))
}

#[derive(Default)]
struct Scanner {
    /// The indentation of the key, or the dash, of the last value that began.
    parent: usize,
    in_block: bool,
    quote: Option<u8>,
    brackets: usize,
}

impl Scanner {
    fn take<'t>(&mut self, line: &'t str) -> Line<'t> {
        let indent = line.len() - line.trim_start_matches(' ').len();
        self.in_block &= indent > self.parent || line.trim().is_empty();
        if self.in_block {
            return Line::InBlock;
        }
        if self.quote.is_some() {
            self.scan(line);
            return Line::InQuotes(self.parent);
        }
        let content = line[indent..].trim_start_matches("- ");
        self.parent = if content.starts_with(['|', '>']) { indent } else { line.len() - content.len() };
        Line::Syntax(self.scan(line))
    }

    /// Follows the quotes and brackets of `line`, and gives its comment.
    fn scan<'t>(&mut self, line: &'t str) -> Option<&'t str> {
        let (bytes, mut starts_value, mut at) = (line.as_bytes(), self.quote.is_none(), 0);
        while let Some(&byte) = bytes.get(at) {
            let ends_word = bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace);
            match (self.quote, byte) {
                (Some(b'"'), b'\\') => at += 1,
                (Some(b'\''), b'\'') if bytes.get(at + 1) == Some(&b'\'') => at += 1,
                (Some(open), _) => self.quote = Some(open).filter(|open| *open != byte),
                (_, b'#') if at == 0 || bytes[at - 1].is_ascii_whitespace() => return Some(&line[at..]),
                (_, b'"' | b'\'') if starts_value => (self.quote, starts_value) = (Some(byte), false),
                (_, b'|' | b'>') if starts_value => (self.in_block, starts_value) = (true, false),
                (_, b'[' | b'{') if starts_value => self.brackets += 1,
                (_, b']' | b'}') => (self.brackets, starts_value) = (self.brackets.saturating_sub(1), false),
                (_, b',') => starts_value = self.brackets > 0,
                (_, b':') => starts_value = ends_word || self.brackets > 0,
                (_, b'-') => starts_value &= ends_word,
                _ => starts_value &= byte.is_ascii_whitespace(),
            }
            at += 1;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_hide_comments_and_dots() {
        let text = "a: \"p#@ #x\" # one\nb: it's [1, 'x #two\n- c: |\n    # text\n\n  d: 'x''\n  y' \n#@ three\n";
        let found: Vec<_> = lines(text).map(|(_, line)| line).collect();
        let wanted = [
            Line::Syntax(Some("# one\n")),
            Line::Syntax(Some("#two\n")),
            Line::Syntax(None),
            Line::InBlock,
            Line::InBlock,
            Line::Syntax(None),
            Line::InQuotes(2),
            Line::Syntax(Some("#@ three\n")),
        ];
        assert_eq!(found, wanted);
    }
}
