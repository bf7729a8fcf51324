//! Builds the tree of a note that is only words and code spans. Most notes are, and the parser costs far more.

use comrak::{
    Arena,
    nodes::{NodeCode, NodeValue},
};

/// The tree that comrak would give for `text`, if that has no markup but simple code spans.
pub(super) fn tree<'a>(arena: &'a Arena<'a>, text: &str) -> Option<comrak::Node<'a>> {
    if !is_plain(text) {
        return None;
    }
    let new = |value: NodeValue| -> comrak::Node<'a> { arena.alloc(value.into()) };
    let paragraph = new(NodeValue::Paragraph);
    let mut column = 0;
    for (index, part) in text.split('`').enumerate() {
        let end = column + part.len() + 1;
        if index % 2 == 1 {
            let code = new(NodeValue::Code(NodeCode::new(part)));
            code.data_mut().sourcepos = (1, column, 1, end).into();
            paragraph.append(code);
        } else if !part.is_empty() {
            paragraph.append(new(NodeValue::Text(part.to_owned().into())));
        }
        column = end;
    }
    let root = new(NodeValue::Document);
    root.append(paragraph);
    Some(root)
}

fn is_plain(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_in_word = |at: Option<usize>| at.and_then(|at| bytes.get(at)).is_some_and(u8::is_ascii_alphanumeric);
    let mut in_code = false;
    for (at, byte) in bytes.iter().enumerate() {
        let is_markup = match byte {
            b'a'..=b'v' | b'x'..=b'z' | b' ' => false,
            b'`' => {
                in_code = !in_code;
                // Two backticks pair up in another way, and a space at the start of a span may be dropped.
                matches!(bytes.get(at + 1), Some(b'`')) || in_code && matches!(bytes.get(at + 1), Some(b' '))
            }
            _ if byte.is_ascii_control() => true,
            _ if in_code => false,
            b'*' | b'~' | b'[' | b'<' | b'&' | b'\\' | b'@' => true,
            b'_' => !is_in_word(at.checked_sub(1)) || !is_in_word(Some(at + 1)),
            // These start an address or an emoji.
            b':' => !matches!(bytes.get(at + 1), None | Some(b' ')),
            b'w' => bytes[at..].starts_with(b"www."),
            _ => false,
        };
        if is_markup {
            return false;
        }
    }
    !in_code && text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '`') && !text.ends_with(' ')
}

#[cfg(test)]
mod tests {
    use portolan_model::{Report, Span};

    use super::*;
    use crate::markdown::{Converter, Flavour, parse_tree};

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
            "$",
            "^",
            "==",
            "\"",
            "(",
            "&amp;",
            "{#id}",
            "\u{a0}",
        ];
        let convert = |text: &str, root: comrak::Node<'_>| {
            let mut report = Report::default();
            let mut converter = Converter::new(&Span::default(), text, Flavour::Comment, &mut report);
            converter.add(root);
            converter.take()
        };
        let mut taken = 0;
        let count = pieces.len();
        for number in 0..count.pow(3) {
            let middle = [number % count, number / count % count, number / count / count].map(|index| pieces[index]);
            for text in [middle.concat(), format!("A {} z", middle.concat())] {
                let arena = Arena::new();
                let Some(root) = tree(&arena, &text) else { continue };
                assert_eq!(convert(&text, root), convert(&text, parse_tree(&arena, &text, Flavour::Comment)), "{text}");
                taken += 1;
            }
        }
        assert!(taken > 1000, "{taken}");
    }
}
