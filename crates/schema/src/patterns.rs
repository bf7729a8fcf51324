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

/// Says in Rust's syntax what `pattern` means to Go.
pub(crate) fn from_go(pattern: &str) -> String {
    let (mut out, mut rest) = (String::with_capacity(pattern.len()), pattern);
    while let Some(letter) = rest.chars().next() {
        rest = if let Some(quoted) = rest.strip_prefix(r"\Q") {
            let (literal, rest) = quoted.split_once(r"\E").unwrap_or((quoted, ""));
            out.push_str(&regex_syntax::escape(literal));
            rest
        } else if letter == '\\' {
            escape(rest, &mut out)
        } else if letter == '[' {
            class(rest, &mut out)
        } else {
            out.extend((letter == '{' && !starts_repeat(&rest[1..])).then_some('\\').into_iter().chain([letter]));
            &rest[letter.len_utf8()..]
        };
    }
    out
}

/// Whether `text`, which follows a `{`, says how often to repeat. If not, Go takes the brace literally.
fn starts_repeat(text: &str) -> bool {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let end = rest.strip_prefix(',').unwrap_or(rest).trim_start_matches(|letter: char| letter.is_ascii_digit());
    rest.len() < text.len() && end.starts_with('}')
}

/// Translates the escape that `text` starts with, and gives what follows it. Go's short classes are all ASCII.
fn escape<'t>(text: &'t str, out: &mut String) -> &'t str {
    let Some(letter) = text[1..].chars().next() else {
        out.push('\\');
        return "";
    };
    let mut end = 1 + letter.len_utf8();
    match letter {
        'd' => out.push_str("[0-9]"),
        'D' => out.push_str("[^0-9]"),
        'w' => out.push_str("[0-9A-Za-z_]"),
        'W' => out.push_str("[^0-9A-Za-z_]"),
        's' => out.push_str(r"[\t\n\f\r ]"),
        'S' => out.push_str(r"[^\t\n\f\r ]"),
        'b' | 'B' => out.extend(["(?-u:", &text[..end], ")"]),
        '0'..='7' => {
            end = 1 + text[1..].bytes().take(3).take_while(|byte| (b'0'..=b'7').contains(byte)).count();
            out.push_str(&format!(r"\x{{{:x}}}", u32::from_str_radix(&text[1..end], 8).unwrap_or_default()));
        }
        'p' | 'P' | 'x' => {
            let digits = text[end..].chars().take(if letter == 'x' { 2 } else { 1 }).map(char::len_utf8).sum();
            let braced = text[end..].strip_prefix('{').and_then(|name| name.find('}'));
            end += braced.map_or(digits, |length| length + 2);
            out.push_str(&text[..end]);
        }
        _ if letter.is_alphanumeric() => out.push_str(&text[..end]),
        _ => out.push_str(&regex_syntax::escape(&text[1..end])),
    }
    &text[end..]
}

/// Translates the class that `text` starts with, and gives what follows it. To Go, nothing in one is an operator but a
/// `-` between two single characters.
fn class<'t>(text: &'t str, out: &mut String) -> &'t str {
    let (start, mut rest) = text.split_at(if text.starts_with("[^") { 2 } else { 1 });
    out.push_str(start);
    let mut is_first = true;
    while !rest.is_empty() && (is_first || !rest.starts_with(']')) {
        is_first = false;
        let name =
            rest.strip_prefix("[:").map(|name| name.trim_start_matches(|it: char| it.is_alphabetic() || it == '^'));
        if let Some(after) = name.and_then(|after| after.strip_prefix(":]")) {
            out.push_str(&rest[..rest.len() - after.len()]);
            rest = after;
            continue;
        }
        let is_class =
            rest.strip_prefix('\\').is_some_and(|name| name.starts_with(['d', 'D', 's', 'S', 'w', 'W', 'p', 'P']));
        rest = member(rest, out);
        if let Some(last) =
            rest.strip_prefix('-').filter(|last| !is_class && !last.is_empty() && !last.starts_with(']'))
        {
            out.push('-');
            rest = member(last, out);
        }
    }
    let Some(after) = rest.strip_prefix(']') else { return rest };
    out.push(']');
    after
}

/// Translates the one character or escape that `text` starts with, and gives what follows it.
fn member<'t>(text: &'t str, out: &mut String) -> &'t str {
    if text.starts_with('\\') {
        return escape(text, out);
    }
    let (letter, rest) = text.split_at(text.ceil_char_boundary(1));
    out.push_str(&regex_syntax::escape(letter));
    rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_mean_what_they_mean_to_go() {
        let cases = [
            ("^[a&&b[]+$", "a&[", "c"),
            (r"^\<\w+\>$", "<a>", "<é>"),
            ("^[[:alpha:]~~]+$", "a~", "1"),
            (r"^\pL\p{Greek}.$", "éλé", "1λé"),
            ("^[^]a]$", "b", "]"),
            (r"^[\w-.]+$", "a-b.c", "a!"),
            (r"^[\s-_]+$", " -_", "A"),
            ("^[a-z+--]+$", "a,-", "A"),
            ("^[0-9--]+$", "1-", "a"),
            ("^{[a-z]{1,2}}a{,2}$", "{ab}a{,2}", "{ab}aa"),
            (r"^\Qa.b\E\x2d\055$", "a.b--", "axb--"),
            (r"^\S\d$", "\u{A0}1", "a٣"),
        ];
        for (pattern, right, wrong) in cases {
            assert_eq!((matches(pattern, right), matches(pattern, wrong)), (Some(true), Some(false)), "{pattern}");
        }
        assert_eq!(matches("(?=a)", "a"), None);
    }
}
