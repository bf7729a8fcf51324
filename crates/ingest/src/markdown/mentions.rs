//! Finds the names that may be symbols'. The linker decides which are.

use std::ops::Range;

const LONGEST_NAME: usize = 160;

/// The words of `text` that are several words run together, such as `StatefulSet` and `HTTPRoute`.
pub(super) fn in_prose(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + bytes[at..].iter().position(u8::is_ascii_uppercase)?;
            at = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            let word = &bytes[start..at];
            let follows_word = start > 0 && (bytes[start - 1].is_ascii_alphanumeric() || bytes[start - 1] == b'_');
            let is_compound = word[1..].iter().any(u8::is_ascii_uppercase) && word.iter().any(u8::is_ascii_lowercase);
            if is_compound && !follows_word && bytes.get(at) != Some(&b'_') {
                return Some(start..at);
            }
        }
    })
}

/// Whether a code span has the shape of a name or a field path, such as `Pod`, `.spec.rules[].timeouts` or `Run()`.
pub(super) fn is_name(code: &str) -> bool {
    let code = code.strip_suffix("()").unwrap_or(code);
    code.len() <= LONGEST_NAME
        && code.starts_with(|first: char| first.is_ascii_alphabetic() || first == '.')
        && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._[]*".contains(&byte))
}
