//! Kubernetes manifests that a project shows as examples.

use crate::{
    scan,
    yaml::{Value, Yaml},
};

/// One object in a block of code, or a fragment of one if it has no `apiVersion`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest {
    /// The object. Its lines are counted from the start of its own document.
    pub tree: Yaml,
    /// How many lines of the block stand before that document.
    pub lines_before: u32,
    /// How many lines that document has. Zero for an item of a `List`, which has no document of its own.
    pub lines: u32,
    /// The line and the column of each `...` that stands for something left out, in order.
    pub gaps: Vec<(u32, u32)>,
}

impl Manifest {
    /// Whether any key or value of it [`is_placeholder`].
    pub fn has_placeholder(&self) -> bool {
        fn has_any(node: &Yaml) -> bool {
            is_placeholder(node)
                || node.items().iter().any(has_any)
                || node.entries().iter().any(|(key, value)| is_placeholder(key) || has_any(value))
        }
        has_any(&self.tree)
    }
}

/// Whether `node` stands for something that the reader or a tool is to fill in, such as `<name>` or `${PORT}`.
pub fn is_placeholder(node: &Yaml) -> bool {
    let text = match &node.value {
        Value::Plain(text) | Value::Quoted(text) => text.as_str(),
        Value::List(items) => return matches!(&items[..], [only] if only.text().is_some_and(is_ellipsis)),
        Value::Map(entries) => return matches!(&entries[..], [(only, _)] if only.text().is_some_and(is_ellipsis)),
        Value::Null => return false,
    };
    if !scan::has_byte(text, |byte| !byte.is_ascii() | scan::one_of(b"$<|.{")(byte)) {
        return false;
    }
    // Inside a word, as in `pa$s`, a name in lower case is no variable.
    let is_variable = text.match_indices('$').any(|(at, _)| {
        let starts_word = !text[..at].ends_with(char::is_alphanumeric);
        let starts_name =
            |next: char| next.is_ascii_uppercase() || "{(_".contains(next) || starts_word && next.is_ascii_lowercase();
        text[at + 1..].starts_with(starts_name)
    });
    let is_bracketed = text.split_once('<').is_some_and(|(_, rest)| rest.contains('>'));
    let is_choice = matches!(node.value, Value::Plain(_)) && text.contains(" | ");
    is_variable || is_bracketed || is_choice || ["...", "…", "{{", "{%"].iter().any(|mark| text.contains(mark))
}

/// Whether `text` is `...`, or another way to write that.
pub fn is_ellipsis(text: &str) -> bool {
    let inner = text.trim_matches([' ', '(', ')', '[', ']', '<', '>']);
    inner.starts_with("...") || inner.starts_with('…') || ["..", ". . .", "snip", "SNIP"].contains(&inner)
}
