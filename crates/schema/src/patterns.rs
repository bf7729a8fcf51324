//! The regular expressions of schemas, which are written for Go. Each is compiled once, when it is first needed.

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;

/// How large a compiled expression may be, in bytes.
const LARGEST: usize = 1 << 21;

/// What was made of each text so far. It outlives a build, so that a preview does not make it again.
pub(crate) struct Memo<T>(LazyLock<Mutex<FxHashMap<String, Arc<OnceLock<T>>>>>);

impl<T: Clone> Memo<T> {
    pub(crate) const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    pub(crate) fn get(&self, text: &str, make: impl FnOnce() -> T) -> T {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let cell = known.get(text).cloned().unwrap_or_else(|| known.entry(text.to_owned()).or_default().clone());
        drop(known);
        cell.get_or_init(make).clone()
    }
}

/// Whether `pattern` matches somewhere in `text`. Gives `None` if the pattern cannot be used.
pub(crate) fn matches(pattern: &str, text: &str) -> Option<bool> {
    static ASCII: Memo<Option<Arc<Regex>>> = Memo::new();
    static UNICODE: Memo<Option<Arc<Regex>>> = Memo::new();
    let compile =
        |unicode| RegexBuilder::new(&from_go(pattern)).unicode(unicode).size_limit(LARGEST).build().ok().map(Arc::new);
    // Go's classes are ASCII's, and those compile many times faster.
    let ascii = text.is_ascii().then(|| ASCII.get(pattern, || compile(false))).flatten();
    Some(ascii.or_else(|| UNICODE.get(pattern, || compile(true)))?.is_match(text.as_bytes()))
}

/// Escapes what is literal to Go and an operator to Rust: `[`, `&&` and `~~` in a class, and `\<` and `\>`.
fn from_go(pattern: &str) -> String {
    let (mut out, mut rest) = (String::with_capacity(pattern.len()), pattern);
    // How long `out` was at the start of the open class's members.
    let mut class = None;
    while let Some(letter) = rest.chars().next() {
        let mut length = letter.len_utf8();
        match (letter, class) {
            ('\\', _) if rest[1..].starts_with(['<', '>']) => {
                rest = &rest[1..];
                continue;
            }
            ('\\', _) => length += rest[1..].chars().next().map_or(0, char::len_utf8),
            ('[', None) => {
                length += usize::from(rest.starts_with("[^"));
                class = Some(out.len() + length);
            }
            ('[', Some(_)) if rest.starts_with("[:") => length = rest.find(":]").map_or(1, |end| end + 2),
            ('[' | '&' | '~', Some(_)) => out.push('\\'),
            (']', Some(start)) if out.len() > start => class = None,
            _ => {}
        }
        out.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_mean_what_they_mean_to_go() {
        let fitting = [("^[a&&b[]+$", "a&["), (r"^\<\w+\>$", "<a>"), ("^[[:alpha:]~~]+$", "a~"), (r"^\pL.$", "éé")];
        for (pattern, text) in fitting {
            assert_eq!(matches(pattern, text), Some(true), "{pattern}");
        }
        assert_eq!(matches("^[^]a]$", "]"), Some(false));
        assert_eq!(matches("(?=a)", "a"), None);
    }
}
