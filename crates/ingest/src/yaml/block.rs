//! Reads the plain block style in which generators write CRDs, several times faster than the parser does.
//!
//! It gives the parser's very tree, or nothing. A scalar that is not simple is handed to the parser alone.

use portolan_model::{
    limits, scan,
    yaml::{Value, Yaml},
};

use super::{documents, scalar};

/// YAML allows no longer key without a `?`.
const LONGEST_KEY: usize = 1000;

/// The one document of `text`, unless it is in another style or is not valid.
pub(super) fn parse(text: &str) -> Option<Yaml> {
    if !text.ends_with('\n') || scan::has_byte(text, scan::one_of(b"\r\0")) {
        return None;
    }
    let mut reader = BlockReader { text, line: Line::default(), depth: 0 };
    reader.line = reader.content_from(reader.line_at(0, 1));
    let root = reader.collection(reader.line.indent)??;
    reader.is_done().then_some(root)
}

#[derive(Clone, Copy, Default)]
struct Line<'t> {
    /// Without its line feed.
    text: &'t str,
    start: usize,
    number: u32,
    indent: usize,
}

impl Line<'_> {
    fn is_blank(self) -> bool {
        self.indent == self.text.len()
    }

    fn node(self, offset: usize, value: Value) -> Yaml {
        Yaml { value, line: self.number, column: offset as u32 + 1 }
    }
}

/// Each method gives `None` to leave the whole text to the parser.
struct BlockReader<'t> {
    text: &'t str,
    /// The first line that is not yet read to its end. It is neither blank nor a comment.
    line: Line<'t>,
    depth: usize,
}

impl<'t> BlockReader<'t> {
    fn line_at(&self, start: usize, number: u32) -> Line<'t> {
        let rest = self.text.get(start..).unwrap_or_default();
        let indent = scan::leading(rest.as_bytes(), |byte| byte == b' ');
        let length = indent + scan::leading(&rest.as_bytes()[indent..], |byte| byte != b'\n');
        Line { text: &rest[..length], start, number, indent }
    }

    fn after(&self, line: Line<'t>) -> Line<'t> {
        self.line_at(line.start + line.text.len() + 1, line.number + 1)
    }

    fn is_past_end(&self, line: Line<'t>) -> bool {
        line.start >= self.text.len()
    }

    fn is_done(&self) -> bool {
        self.is_past_end(self.line)
    }

    fn content_from(&self, mut line: Line<'t>) -> Line<'t> {
        while !self.is_past_end(line) && (line.is_blank() || line.text[line.indent..].starts_with('#')) {
            line = self.after(line);
        }
        line
    }

    /// The list or the mapping at `offset` of the current line, if one starts there.
    fn collection(&mut self, offset: usize) -> Option<Option<Yaml>> {
        let (first, rest) = (self.line, &self.line.text[offset..]);
        self.depth = Some(self.depth + 1).filter(|depth| *depth < limits::NESTING / 2)?;
        let value = match () {
            _ if rest.starts_with("- ") => Some(Value::List(self.items(offset)?)),
            _ if key(rest).is_some() => Some(Value::Map(self.entries(offset)?)),
            _ => None,
        };
        self.depth -= 1;
        Some(value.map(|value| first.node(offset, value)))
    }

    fn items(&mut self, indent: usize) -> Option<Vec<Yaml>> {
        let mut items = Vec::new();
        loop {
            let inner = self.collection(indent + "- ".len())?;
            items.push(inner.or_else(|| self.scalar(indent + "- ".len(), indent))?);
            if self.line.indent != indent || !self.line.text[indent..].starts_with("- ") {
                return Some(items);
            }
        }
    }

    fn entries(&mut self, indent: usize) -> Option<Vec<(Yaml, Yaml)>> {
        let mut entries = Vec::new();
        loop {
            let line = self.line;
            let name = key(&line.text[indent..])?;
            let value = match indent + name.len() + ": ".len() {
                offset if offset < line.text.len() => self.scalar(offset, indent)?,
                _ => self.below_key(indent)?,
            };
            entries.push((line.node(indent, scalar(name.into(), true)), value));
            if self.is_done() || self.line.indent != indent {
                return Some(entries);
            }
        }
    }

    /// The collection under a key at `indent`. The dashes of a list may stand at that depth too.
    fn below_key(&mut self, indent: usize) -> Option<Yaml> {
        self.line = self.content_from(self.after(self.line));
        let first = self.line;
        let is_level = first.indent == indent && first.text[indent..].starts_with("- ");
        let mut inner = (first.indent > indent || is_level).then(|| self.collection(first.indent))???;
        if is_level {
            // The parser places such a list at its first item.
            inner.column += "- ".len() as u32;
            first.text[indent + "- ".len()..].strip_prefix(|letter| !matches!(letter, ' ' | '\t' | '#'))?;
        }
        Some(inner)
    }

    /// The scalar at `offset` of the current line, in a collection at `indent`.
    fn scalar(&mut self, offset: usize, indent: usize) -> Option<Yaml> {
        let (node, next) = match &self.line.text[offset..] {
            header @ ("|" | "|-") => self.literal(header == "|", offset, indent),
            _ => self.plain(offset, indent),
        }
        .or_else(|| self.by_parser(offset, indent))?;
        self.line = self.content_from(next);
        Some(node)
    }

    /// The text under `|`, and the line after it.
    fn literal(&self, keeps_line_feed: bool, offset: usize, indent: usize) -> Option<(Yaml, Line<'t>)> {
        let first = Some(self.after(self.line)).filter(|first| first.indent > indent && !first.is_blank())?;
        let (mut line, mut text) = (first, String::new());
        while !self.is_past_end(line) && (line.is_blank() || line.indent >= first.indent) {
            text.extend([line.text.get(first.indent..).unwrap_or_default(), "\n"]);
            line = self.after(line);
        }
        text.truncate(text.trim_end_matches('\n').len() + usize::from(keeps_line_feed));
        let is_clear = !first.text[first.indent..].starts_with('\t') && line.indent <= indent;
        is_clear.then(|| (self.line.node(offset, Value::Quoted(text)), line))
    }

    /// Words that may go on over further lines, and the line after them.
    fn plain(&self, offset: usize, indent: usize) -> Option<(Yaml, Line<'t>)> {
        let first = &self.line.text[offset..];
        let is_first = |first: char| first.is_ascii_alphanumeric() || matches!(first, '^' | '$' | '.' | '/' | '(');
        let mut text = (first.starts_with(is_first) && are_words(first)).then(|| first.to_owned())?;
        let mut line = self.after(self.line);
        while line.indent > indent && are_words(&line.text[line.indent..]) {
            text.extend([" ", &line.text[line.indent..]]);
            line = self.after(line);
        }
        (self.content_from(line).indent <= indent).then(|| (self.line.node(offset, scalar(text.into(), true)), line))
    }

    /// What the parser makes of the current line and of those under it, and the line after them.
    fn by_parser(&self, offset: usize, indent: usize) -> Option<(Yaml, Line<'t>)> {
        let mut end = self.after(self.line);
        while !self.is_past_end(end) && (end.is_blank() || end.indent > indent) {
            end = self.after(end);
        }
        let mut node = documents(&self.text[self.line.start..end.start]).next()?.ok()?;
        loop {
            node = match node.value {
                Value::List(ref mut items) if items.len() == 1 && (node.line, node.column) <= (1, offset as u32) => {
                    items.pop()?
                }
                Value::Map(ref mut entries) if entries.len() == 1 && (node.line, node.column) <= (1, offset as u32) => {
                    entries.pop()?.1
                }
                _ => break,
            };
        }
        let is_leaf = node.value != Value::Null && node.items().is_empty() && node.entries().is_empty();
        let has_properties = self.line.text[offset..].trim_start().starts_with(['&', '*', '!']);
        node.line += self.line.number - 1;
        (is_leaf && !has_properties).then_some((node, end))
    }
}

/// The key that `text` starts with, if it is a simple name.
fn key(text: &str) -> Option<&str> {
    let is_of_name = |byte: u8| (byte | 0x20).is_ascii_lowercase() | (b'-'..=b'9').contains(&byte) | (byte == b'_');
    let start = usize::from(text.starts_with('$'));
    let length = start + scan::leading(&text.as_bytes()[start..], is_of_name);
    let is_key = matches!(text.as_bytes()[length..], [b':'] | [b':', b' ', ..]) && !text.starts_with(['-', '.']);
    (is_key && (1..=LONGEST_KEY).contains(&length)).then(|| &text[..length])
}

/// Whether `text` is a line of a plain scalar, with no key, comment or white space at its end.
fn are_words(text: &str) -> bool {
    let is_sign = scan::one_of(b":#\t");
    let has_sign = || text.contains(": ") || text.contains(" #") || text.contains('\t');
    let is_whole = !text.is_empty() && !text.ends_with([' ', ':']) && !text.starts_with('#');
    is_whole && !(scan::has_byte(text, is_sign) && has_sign())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_gives_what_the_parser_gives() {
        #[rustfmt::skip]
        let values = [
            "x", "x y", "null", "é:é", "a#b", "x # c", "x: y", "x:", "'it''s'", "'open", "shut'", "\"a\\n\\", "b\"", "|", "|-",
            "|+", ">", "|2", "{}", "[a]", "&a x", "*a", "!!str 1", "- x", "-", "? x", "", " x", "x ", "\tx", "# c", "---", "...",
        ];
        let starts = ["a: ", "b:", "b:", "- ", "- c: ", "- d:", "", "", "$e: ", "null: "];
        let mut random = fastrand::Rng::with_seed(1);
        let mut taken = 0;
        for _ in 0..300_000 {
            let (mut text, mut indent) = (String::new(), 0);
            for _ in 0..random.usize(1..7) {
                let start = starts[random.usize(..starts.len())];
                let count = if random.bool() { 2 } else { values.len() };
                let value = if start.ends_with(':') { "" } else { values[random.usize(..count)] };
                text += &format!("{:indent$}{start}{value}\n", "");
                indent = indent.saturating_add_signed([0, 0, 2, 2, -2, 1, 4][random.usize(..7)]);
            }
            if let Some(tree) = parse(&text) {
                assert_eq!(Some(tree), documents(&text).next().and_then(Result::ok), "{text}");
                taken += 1;
            }
        }
        assert!(taken > 10_000, "{taken}");
    }
}
