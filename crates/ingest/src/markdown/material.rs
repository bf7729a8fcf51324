//! What MkDocs' extensions add inside a line: icons, keys, abbreviations, and the marks of annotations in code.

use std::{borrow::Cow, ops::Range};

use portolan_model::syntax::Extension;

use super::{Converter, attributes::Attributes, directives::capitalised};
use crate::pattern;

/// What the names of the bundled icons start with.
pub(super) const ICON_SETS: [&str; 5] = [":material-", ":octicons-", ":fontawesome-", ":simple-", ":lucide-"];

/// An icon that has one of these words in its name says something, as in a table of features. Any other is ornament.
const ICON_SIGNS: [(&str, &str); 17] = [
    ("blank", "☐"),
    ("check", "✓"),
    ("checkbox", "☑"),
    ("close", "✗"),
    ("xmark", "✗"),
    ("x", "✗"),
    ("cancel", "✗"),
    ("minus", "−"),
    ("plus", "+"),
    ("alert", "⚠"),
    ("exclamation", "⚠"),
    ("right", "→"),
    ("left", "←"),
    ("up", "↑"),
    ("down", "↓"),
    ("star", "★"),
    ("heart", "♥"),
];

/// The keys whose labels are not just their names.
const KEY_LABELS: [(&str, &str); 10] = [
    ("control", "Ctrl"),
    ("command", "Cmd"),
    ("escape", "Esc"),
    ("delete", "Del"),
    ("plus", "+"),
    ("minus", "-"),
    ("slash", "/"),
    ("period", "."),
    ("comma", ","),
    ("question", "?"),
];

/// No name of an icon, and no list of keys, is longer.
const LONGEST_NOTATION: usize = 100;

impl Converter<'_> {
    /// Adds `text`, with its icons and keys drawn.
    pub(super) fn add_material_text(&mut self, text: &str) {
        let mut added = 0;
        for at in memchr::memchr2_iter(b':', b'+', text.as_bytes()) {
            let near = &text[at..text.floor_char_boundary(at + LONGEST_NOTATION)];
            if at < added {
                continue;
            }
            if let Some((sign, length)) = icon(near).filter(|_| !self.builder.in_code()) {
                self.add_abbreviated(&text[added..at]);
                self.builder.prose.push_text(sign);
                added = at + length;
            } else if let Some(keys) = keys(near).filter(|_| self.has(Extension::Keys) && !self.builder.in_code()) {
                self.add_abbreviated(&text[added..at]);
                self.add_keys(keys);
                added = at + keys.len() + "++++".len();
            }
        }
        self.add_abbreviated(&text[added..]);
    }

    fn add_keys(&mut self, keys: &str) {
        for (index, key) in keys.split('+').enumerate() {
            let known = KEY_LABELS.iter().find(|(name, _)| *name == key).map(|(_, label)| (*label).to_owned());
            let words = || key.split('-').map(capitalised).collect::<Vec<_>>().join(" ");
            let label = if key.starts_with('"') { key.replace('"', "") } else { known.unwrap_or_else(words) };
            self.builder.prose.push_text(if index == 0 { "" } else { "+" });
            self.builder.markup("<kbd>");
            self.builder.prose.push_text(&label);
            self.builder.markup("</kbd>");
        }
    }

    fn add_abbreviated(&mut self, mut text: &str) {
        while let Some((found, meaning)) = self.next_abbreviation(text) {
            self.add_words(&text[..found.start]);
            self.builder.prose.run().html.markup("<abbr").attribute("title", &meaning).markup(">");
            self.builder.prose.push_text(&text[found.clone()]);
            self.builder.markup("</abbr>");
            text = &text[found.end..];
        }
        self.add_words(text);
    }

    /// The first abbreviation in `text`, and what it stands for. Of two at one place, the longer counts.
    fn next_abbreviation(&self, text: &str) -> Option<(Range<usize>, String)> {
        if self.abbreviations.is_empty() || self.builder.in_code() {
            return None;
        }
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).find_map(|word| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            let fits = |short: &str| {
                text[start..].strip_prefix(short).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
            };
            let alike = self.abbreviations.range(word..).take_while(|(short, _)| short.starts_with(word));
            let (short, meaning) = alike.filter(|(short, _)| fits(short)).last()?;
            Some((start..start + short.len(), (*meaning).to_owned()))
        })
    }
}

/// The sign for the icon that `text` starts with, and the length of its name and its attributes.
fn icon(text: &str) -> Option<(&'static str, usize)> {
    let rest = ICON_SETS.iter().find_map(|set| text.strip_prefix(set))?;
    let (name, rest) = rest.split_once(':').filter(|(name, _)| is_name(name))?;
    let rest = &rest[Attributes::read(rest).map_or(0, |(_, length)| length)..];
    // In `cloud-check` or `format-align-left`, the word only qualifies a picture.
    let mut words = name.split('-').filter(|word| !["solid", "regular", "circle", "square", "arrow"].contains(word));
    let first = words.next().filter(|_| !text.starts_with(":simple-"));
    let word = words.find(|word| *word == "blank").or(first);
    match ICON_SIGNS.iter().find(|(known, _)| Some(*known) == word) {
        Some((_, sign)) => Some((sign, text.len() - rest.len())),
        None => Some(("", text.len() - rest.trim_start_matches(' ').len())),
    }
}

/// What stands between the signs of the `++ctrl+c++` that `text` starts with.
fn keys(text: &str) -> Option<&str> {
    let (keys, _) = text.strip_prefix("++")?.split_once("++")?;
    keys.split('+')
        .all(|key| is_name(key) || key.len() > 2 && key.starts_with('"') && key.ends_with('"'))
        .then_some(keys)
}

fn is_name(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// Reads a line that is `*[CRD]: Custom resource definition`.
pub fn abbreviation(line: &str) -> Option<(&str, &str)> {
    let (short, meaning) = line.strip_prefix("*[")?.split_once(']')?;
    Some((short.trim(), meaning.trim_start().strip_prefix(':')?.trim())).filter(|(short, _)| !short.is_empty())
}

/// `code` with `# (1)` for each `# (1)!`. The list after the block then explains the numbers.
pub(super) fn with_plain_annotations(code: &str) -> Cow<'_, str> {
    if code.contains(")!") {
        pattern!(r"(?-u)((?:#|//|--|/\*|;) *\([0-9]+\))!").replace_all(code, "$1")
    } else {
        code.into()
    }
}

/// A code span without the `#!go` or `:::go` that names its language.
pub(super) fn without_language(code: &str) -> &str {
    let named = code.strip_prefix("#!").or(code.strip_prefix(":::")).and_then(|rest| rest.split_once(' '));
    named.filter(|(language, _)| is_name(language)).map_or(code, |(_, code)| code)
}
