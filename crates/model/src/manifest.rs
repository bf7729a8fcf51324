//! Kubernetes manifests that a project shows as examples.

use crate::yaml::{Value, Yaml};

/// One object in a block of code.
#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    /// The object. Its lines are counted from the start of its own document.
    pub tree: Yaml,
    /// How many lines of the block stand before that document.
    pub lines_before: u32,
    /// The line and the column of each `...` that stands for something left out, in order.
    pub gaps: Vec<(u32, u32)>,
}

/// Whether `node` stands for something that the reader or a tool is to fill in, such as `<name>` or `${PORT}`.
pub fn is_placeholder(node: &Yaml) -> bool {
    let text = match &node.value {
        Value::Plain(text) | Value::Quoted(text) => text.as_str(),
        Value::List(items) => return matches!(&items[..], [only] if only.text().is_some_and(is_ellipsis)),
        Value::Map(entries) => return matches!(&entries[..], [(only, _)] if only.text().is_some_and(is_ellipsis)),
        Value::Null => return false,
    };
    let starts_name = |rest: &str| rest.starts_with(|next: char| next.is_ascii_alphabetic() || "{(_".contains(next));
    let is_variable = text.split('$').skip(1).any(starts_name);
    let is_bracketed = text.split_once('<').is_some_and(|(_, rest)| rest.contains('>'));
    let is_choice = matches!(node.value, Value::Plain(_)) && text.contains(" | ");
    is_variable || is_bracketed || is_choice || ["...", "…", "{{", "{%"].iter().any(|mark| text.contains(mark))
}

/// Whether `text` is `...`, or another way to write that.
pub fn is_ellipsis(text: &str) -> bool {
    let inner = text.trim_matches([' ', '(', ')', '[', ']', '<', '>']);
    inner.starts_with("...") || inner.starts_with('…') || ["..", ". . .", "snip", "SNIP"].contains(&inner)
}
