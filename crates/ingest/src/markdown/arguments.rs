//! The arguments of shortcodes and of code fences: `name="value"`, `name=value` and bare values.

use std::ops::RangeInclusive;

/// Arguments in source order. Those without a name have an empty one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Arguments(pub(super) Vec<(String, String)>);

impl Arguments {
    pub(super) fn parse(text: &str) -> Self {
        let mut arguments = Vec::new();
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let name_length = rest.find(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter));
            let (name, after) = rest.split_at(name_length.unwrap_or(rest.len()));
            let assigned = after.trim_start().strip_prefix('=').map(str::trim_start);
            // mdBook's preprocessors write `name:"value"`.
            let assigned = assigned.or(after.strip_prefix(':').filter(|value| value.starts_with('"')));
            let (name, written) = assigned.filter(|_| !name.is_empty()).map_or(("", rest), |value| (name, value));
            let (value, after) = take_value(written);
            arguments.push((name.to_owned(), value));
            rest = after.trim_start_matches([',', ' ', '\t', '\n']);
        }
        Self(arguments)
    }

    /// The value of the first of `names` that is given. The empty name is the first bare value.
    pub(super) fn any(&self, names: &[&str]) -> Option<&str> {
        names.iter().find_map(|name| self.0.iter().find(|(given, _)| given == name)).map(|(_, value)| value.as_str())
    }

    pub(super) fn bare(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(name, _)| name.is_empty()).map(|(_, value)| value.as_str())
    }

    /// Whether `name` is given bare, or with a value other than `false`.
    pub(super) fn flag(&self, name: &str) -> bool {
        self.any(&[name]).map_or_else(|| self.bare().any(|value| value == name), |value| value != "false")
    }
}

fn take_value(text: &str) -> (String, &str) {
    let closer = match text.chars().next() {
        Some(quote @ ('"' | '\'' | '`')) => quote,
        Some('[') => ']',
        _ => {
            let first = text.chars().next().map_or(0, char::len_utf8);
            let end = text[first..].find(char::is_whitespace).map_or(text.len(), |at| at + first);
            return (text[..end].trim_end_matches(',').to_owned(), &text[end..]);
        }
    };
    let mut value = String::new();
    let mut letters = text[1..].chars();
    while let Some(letter) = letters.next() {
        if letter == closer {
            break;
        }
        let escapes = letter == '\\' && letters.as_str().starts_with(closer);
        value.extend(if escapes { letters.next() } else { Some(letter) });
    }
    (value, letters.as_str())
}

/// Reads `1,3-5`, `1 3-5` or `2-`. Gives `None` if the text is anything else.
pub(super) fn line_ranges(text: &str) -> Option<Vec<RangeInclusive<usize>>> {
    let bound = |text: &str, open: usize| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let parts = text.split([',', ' ', '"']).filter(|part| !part.is_empty());
    let range = |part: &str| {
        let (first, last) = part.split_once(['-', ':']).unwrap_or((part, part));
        Some(bound(first, 1)?..=bound(last, usize::MAX)?)
    };
    parts.map(range).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_read() {
        let arguments = Arguments::parse(r#""a b" title = "say \"hi\"" open tabs:"x,y" lines=1,3, hl=[1, 2] a.rs:2"#);
        assert_eq!(arguments.bare().collect::<Vec<_>>(), ["a b", "open", "a.rs:2"]);
        let named = ["title", "tabs", "lines", "hl"].map(|name| arguments.any(&[name]).unwrap());
        assert_eq!(named, [r#"say "hi""#, "x,y", "1,3", "1, 2"]);
    }
}
