//! Takes a project's own tags, such as `<gateway:experimental>`, out of a description.

use std::borrow::Cow;

use portolan_model::config::{TagUse, Tags};

/// The longest tag. It bounds the search for a tag's end.
const LONGEST_TAG: usize = 2_000;

/// `text` without the tags that `tags` or the defaults name, and the labels of the badges that they stand for.
pub fn take_tags<'t>(text: &'t str, tags: &Tags) -> (Cow<'t, str>, Vec<String>) {
    let (mut kept, mut badges) = (String::new(), Vec::new());
    let mut copied = 0;
    let mut unclosed = Vec::new();
    for start in memchr::memchr_iter(b'<', text.as_bytes()) {
        if start < copied || text[..start].ends_with('`') {
            continue;
        }
        let inside = &text[start + 1..text.floor_char_boundary(start + LONGEST_TAG)];
        let is_closing = inside.starts_with('/');
        let name = inside[usize::from(is_closing)..].split([' ', '>', '<', '=', '\n']).next().unwrap_or_default();
        let Some((label, length)) = label_of(name, tags).and_then(|label| Some((label, tag_length(inside)?))) else {
            continue;
        };
        kept.push_str(&text[copied..start]);
        copied = start + 1 + length;
        match label {
            _ if is_closing => {}
            Some(label) if !label.is_empty() && !badges.iter().any(|badge| badge == label) => badges.push(label.into()),
            None if unclosed.len() < 16 && !unclosed.contains(&name) => {
                match text[copied..].find(&format!("</{name}>")) {
                    Some(enclosed) => copied += enclosed,
                    None => unclosed.push(name),
                }
            }
            _ => {}
        }
    }
    if copied == 0 {
        return (text.into(), badges);
    }
    kept.push_str(&text[copied..]);
    (kept.trim().to_owned().into(), badges)
}

/// `None` for a name that is no tag. Otherwise its label, or none if it hides what it encloses.
fn label_of<'a>(name: &str, tags: &'a Tags) -> Option<Option<&'a str>> {
    let by_prefix =
        || tags.iter().rev().find(|(key, _)| key.strip_suffix('*').is_some_and(|key| name.starts_with(key)));
    match tags.get(name).or_else(|| Some(by_prefix()?.1)) {
        Some(TagUse::Badge(label)) => Some(Some(label)),
        Some(TagUse::Shown(shown)) => Some(shown.then_some("")),
        None if name == "gateway:experimental" => Some(Some("experimental")),
        None => name.strip_prefix("gateway:").filter(|rest| *rest != "port").map(|_| Some("")),
    }
}

/// The length up to and with the `>` that ends a tag. One inside quotes, as in a CEL rule, does not.
fn tag_length(inside: &str) -> Option<usize> {
    let mut quoted = false;
    let end = inside.bytes().take_while(|byte| *byte != b'\n').position(|byte| {
        quoted ^= byte == b'"';
        byte == b'>' && !quoted
    });
    end.map(|end| end + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gateway_tags_are_known_and_placeholders_stay() {
        let text = "Use <host:port>.\n<gateway:experimental>\n<gateway:validation:XValidation:rule=\"a > 1\">";
        assert_eq!(take_tags(text, &Tags::new()), ("Use <host:port>.".into(), vec!["experimental".to_owned()]));
    }

    #[test]
    fn a_hidden_tag_takes_what_it_encloses() {
        let tags = Tags::from([("x:*".into(), TagUse::Shown(false)), ("x:beta".into(), TagUse::Badge("Beta".into()))]);
        let taken = take_tags("A<x:note> secret</x:note> b<x:lone> c <x:beta>", &tags);
        assert_eq!(taken, ("A b c".into(), vec!["Beta".to_owned()]));
    }
}
