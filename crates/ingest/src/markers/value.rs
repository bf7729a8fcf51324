//! The arguments of markers, in controller-gen's syntax.

use portolan_model::limits;
use serde_json::{Number, Value as Json};

/// A string that may be quoted, raw or bare.
pub(crate) fn string(text: &str) -> String {
    let text = text.trim();
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    match (inside('"'), inside('`')) {
        (Some(inner), _) => unquoted(inner).unwrap_or_else(|| inner.replace("\\\"", "\"")),
        (_, Some(inner)) => inner.to_owned(),
        _ => text.to_owned(),
    }
}

/// The content of a Go string literal, unless it has an escape that Go does not.
fn unquoted(mut rest: &str) -> Option<String> {
    let mut bytes = Vec::with_capacity(rest.len());
    while let Some((before, escape)) = rest.split_once('\\') {
        bytes.extend(before.bytes());
        let letter = escape.chars().next()?;
        let (digits, radix) = match letter {
            'x' => (1..3, 16),
            'u' => (1..5, 16),
            'U' => (1..9, 16),
            '0'..='7' => (0..3, 8),
            _ => {
                bytes.push(b"\x07\x08\x0c\n\r\t\x0b\\\""["abfnrtv\\\"".find(letter)?]);
                rest = &escape[1..];
                continue;
            }
        };
        rest = escape.get(digits.end..)?;
        let code = u32::from_str_radix(escape.get(digits)?, radix).ok()?;
        match letter {
            'u' | 'U' => bytes.extend(char::from_u32(code)?.to_string().bytes()),
            _ => bytes.push(code.try_into().ok()?),
        }
    }
    bytes.extend(rest.bytes());
    String::from_utf8(bytes).ok()
}

/// A number. controller-gen reads one with leading zeros as decimal.
pub(super) fn number(text: &str) -> Option<Number> {
    let text = string(text);
    text.parse::<i64>()
        .map(Number::from)
        .ok()
        .or_else(|| text.parse().ok())
        .or_else(|| Number::from_f64(text.parse().ok()?))
}

/// Any value: JSON, a string, a list as `a;b` or `{a,b}`, or a map as `{a: 1}`.
pub(super) fn any(text: &str) -> Json {
    nested(text, 0)
}

/// A list. One value alone is a list of one.
pub(super) fn list(text: &str) -> Vec<Json> {
    match any(text) {
        Json::Array(values) => values,
        value => vec![value],
    }
}

/// The pairs of `a=1,b=2`.
pub(super) fn arguments(text: &str) -> impl Iterator<Item = (&str, &str)> {
    split(text, b',').into_iter().map(|pair| pair.split_once('=').unwrap_or((pair, "true"))).map(trim_pair)
}

fn trim_pair<'t>((name, value): (&'t str, &'t str)) -> (&'t str, &'t str) {
    (name.trim(), value.trim())
}

fn nested(text: &str, depth: usize) -> Json {
    let text = text.trim();
    if let Ok(value) = serde_json::from_str(text) {
        return value;
    }
    if depth >= limits::NESTING {
        return text.into();
    }
    let values = |parts: Vec<&str>| Json::Array(parts.into_iter().map(|part| nested(part, depth + 1)).collect());
    let parts = split(text, b';');
    if parts.len() > 1 {
        return values(parts);
    }
    let Some(inner) = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else {
        return string(text).into();
    };
    let parts = split(inner, b',');
    let entry = |part: &&str| {
        let key = *split(part, b':').first()?;
        Some((string(key), nested(part.strip_prefix(key)?.strip_prefix(':')?, depth + 1)))
    };
    // The first part decides, so that no part is read twice.
    match parts.first().is_some_and(|first| split(first, b':').len() > 1) {
        true => Json::Object(parts.iter().filter_map(entry).collect()),
        false => values(parts),
    }
}

/// The parts of `text` between those `separator`s that are outside quotes and brackets. None is empty.
pub(super) fn split(text: &str, separator: u8) -> Vec<&str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    let (mut quote, mut escaped) = (None, false);
    for (at, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            _ if escaped => escaped = false,
            (Some(b'"'), b'\\') => escaped = true,
            (Some(open), _) if open == byte => quote = None,
            (Some(_), _) => {}
            (None, b'"' | b'`') => quote = Some(byte),
            (None, b'{' | b'[' | b'(') => depth += 1,
            (None, b'}' | b']' | b')') => depth = depth.saturating_sub(1),
            (None, _) if byte == separator && depth == 0 => {
                parts.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts.retain(|part| !part.trim().is_empty());
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_and_numbers_are_read_as_controller_gen_reads_them() {
        assert_eq!(string(r#""^\\d\x2d\055\u00e9\t$""#), "^\\d--é\t$");
        assert_eq!(string(r#""^\d\"$""#), r#"^\d"$"#);
        assert_eq!(
            ["010", "-1.5", "1e3", "a"].map(|text| number(text)?.as_f64()),
            [Some(10.0), Some(-1.5), Some(1000.0), None]
        );
    }
}
