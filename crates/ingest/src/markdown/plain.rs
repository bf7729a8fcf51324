//! Converts a note or a comment that is only words and code spans. Most are, and the parser costs far more.

use portolan_model::scan;

use super::{Converter, builder::Opener};

impl Converter<'_> {
    /// Appends what comrak's tree would give of a comment that [`is_plain`].
    pub(crate) fn add_plain(&mut self) {
        let mut in_paragraph = false;
        for (line, number) in scan::lines(self.text).zip(1..) {
            match (line.is_empty(), std::mem::replace(&mut in_paragraph, !line.is_empty())) {
                (true, true) => _ = self.builder.close(Opener::Markdown),
                (true, false) => {}
                (false, true) => self.add_soft_break(),
                (false, false) => self.builder.open_paragraph(),
            }
            self.add_plain_line(line, number);
        }
    }

    fn add_plain_line(&mut self, line: &str, number: usize) {
        let mut start = 0;
        for (index, end) in memchr::memchr_iter(b'`', line.as_bytes()).chain([line.len()]).enumerate() {
            if index % 2 == 1 {
                self.add_code_span(&line[start..end], (number, start, number, end + 1).into());
            } else if start < end {
                self.add_words(&line[start..end]);
            }
            start = end + 1;
        }
    }
}

/// Whether a comment has no markup but paragraphs and simple code spans.
pub(crate) fn is_plain(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_in_word = |at: Option<usize>| at.and_then(|at| bytes.get(at)).is_some_and(u8::is_ascii_alphanumeric);
    let starts_text =
        |at: usize| bytes.get(at).is_none_or(|first| first.is_ascii_alphabetic() || b"`\n".contains(first));
    let is_sign = |byte: u8| (byte < b' ') | scan::one_of(b"`*~[<&\\@_:.")(byte);
    let mut in_code = false;
    let is_markup = |at: usize| match bytes[at] {
        b'`' => {
            in_code = !in_code;
            // Two backticks pair up in another way, and a space at the start of a span may be dropped.
            matches!(bytes.get(at + 1), Some(b'`')) || in_code && matches!(bytes.get(at + 1), Some(b' '))
        }
        b'\n' => in_code || !starts_text(at + 1) || bytes[..at].ends_with(b" "),
        ..b' ' => true,
        _ if in_code => false,
        b'_' => !is_in_word(at.checked_sub(1)) || !is_in_word(Some(at + 1)),
        // These are parts of an address.
        b':' => bytes[at..].starts_with(b"://"),
        b'.' => bytes[..at].ends_with(b"www"),
        _ => true,
    };
    !text.trim().is_empty()
        && starts_text(0)
        && !text.ends_with(' ')
        && !scan::positions(bytes, is_sign).any(is_markup)
        && !in_code
}

#[cfg(test)]
mod tests {
    use comrak::Arena;
    use portolan_model::{Report, Span};

    use super::*;
    use crate::markdown::{Flavour, parse_tree};

    #[test]
    fn the_short_cut_gives_what_the_parser_gives() {
        let pieces = [
            "Pod",
            "StatefulSet",
            " ",
            "`",
            "`a.b`",
            "_",
            "a_b",
            "*",
            ":",
            ": ",
            "www.x.org",
            "http://x.org",
            "!",
            "]",
            ">",
            "#",
            "|",
            "-",
            "1.",
            "é",
            "\n",
            "\n\n",
            "\nB",
            "\n`a.b`",
            "mailto:a",
            "$",
            "^",
            "==",
            "\"",
            "(",
            "&amp;",
            "{#id}",
            "\u{a0}",
        ];
        let convert = |text: &str, add: &dyn Fn(&mut Converter<'_>)| {
            let mut report = Report::default();
            let mut converter = Converter::new(&Span::default(), text, Flavour::Comment, &mut report);
            add(&mut converter);
            converter.take()
        };
        let mut taken = 0;
        let count = pieces.len();
        for number in 0..count.pow(3) {
            let middle = [number % count, number / count % count, number / count / count].map(|index| pieces[index]);
            for text in [middle.concat(), format!("A {} z", middle.concat())] {
                if is_plain(&text) {
                    let parsed = convert(&text, &|it| it.add(parse_tree(&Arena::new(), &text, Flavour::Comment)));
                    assert_eq!(convert(&text, &|it| it.add_plain()), parsed, "{text}");
                    taken += 1;
                }
            }
        }
        assert!(taken > 1000, "{taken}");
    }
}
