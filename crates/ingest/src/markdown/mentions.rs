//! Finds the names that may be symbols'. The linker decides which are.

use std::ops::Range;

use portolan_model::scan;

const LONGEST_NAME: usize = 160;

/// The words of `text` that are several words run together, such as `StatefulSet` and `HTTPRoute`.
pub(super) fn in_prose(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let is_of_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let capitals = scan::positions(bytes, |byte| byte.is_ascii_uppercase());
    capitals.filter(move |start| !bytes[..*start].last().is_some_and(is_of_word)).filter_map(move |start| {
        let end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let word = &bytes[start..end];
        let is_compound = word[1..].iter().any(u8::is_ascii_uppercase) && word.iter().any(u8::is_ascii_lowercase);
        (is_compound && bytes.get(end) != Some(&b'_')).then_some(start..end)
    })
}

/// Whether a code span has the shape of a name or a field path, such as `Pod`, `.spec.rules[].timeouts` or `Run()`.
pub(super) fn is_name(code: &str) -> bool {
    let code = code.strip_suffix("()").unwrap_or(code);
    code.len() <= LONGEST_NAME
        && code.starts_with(|first: char| first.is_ascii_alphabetic() || first == '.')
        && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._[]*".contains(&byte))
}
