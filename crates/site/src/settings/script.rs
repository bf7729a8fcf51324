//! Reads the plain values of a JavaScript file without running it.

use portolan_ingest::yaml;
use portolan_model::yaml::Yaml;

/// The strings that follow `key:` at the start of a line.
pub(super) fn literals<'s>(script: &'s str, key: &'s str) -> impl Iterator<Item = &'s str> {
    let starts_line = |at: usize| script[..at].trim_end_matches([' ', '\t']).ends_with('\n');
    script.match_indices(key).filter(move |(at, _)| starts_line(*at)).filter_map(move |(at, _)| {
        let (text, _) = string(script[at + key.len()..].strip_prefix(':')?.trim_start())?;
        Some(text).filter(|text| !text.contains("${"))
    })
}

/// The objects that the script assigns or exports. Strings are quoted values, and whatever is computed is a plain one.
///
/// An object literal is a YAML flow mapping, once its comments are gone and its strings are quoted as JSON's are.
pub(super) fn objects(script: &str) -> Vec<Yaml> {
    let (mut objects, mut flow, mut depth) = (Vec::new(), String::new(), 0_usize);
    let (mut rest, mut lines_before) = (script, 0);
    while let Some(first) = rest.chars().next() {
        let (written, length) = token(rest, first);
        if depth == 0 && first == '{' {
            let before = script[..script.len() - rest.len()].trim_end();
            // YAML's lines are then the script's. An object that is no value, such as an import's, stays empty.
            flow = if before.ends_with('=') || before.ends_with("default") {
                "\n".repeat(lines_before) + " "
            } else {
                String::new()
            };
        }
        depth += usize::from(first == '{');
        if depth > 0 && !flow.is_empty() {
            flow += &written;
        }
        if first == '}' && depth == 1 {
            objects.extend(yaml::parse(&flow).ok().filter(|object| !object.entries().is_empty()));
        }
        depth = depth.saturating_sub(usize::from(first == '}'));
        lines_before += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    objects
}

/// The token that `text` starts with, as YAML would have it, and its length in `text`.
fn token(text: &str, first: char) -> (String, usize) {
    if let Some((content, length)) = string(text) {
        return (serde_json::Value::from(content.replace('\\', "")).to_string(), length);
    }
    let length = match text.get(..2) {
        Some("//") => text.find('\n').unwrap_or(text.len()),
        Some("/*") => text.find("*/").map_or(text.len(), |end| end + 2),
        _ if first == ':' => return (": ".into(), 1),
        _ if first == '\t' => return (" ".into(), 1),
        _ => return (first.into(), first.len_utf8()),
    };
    ("\n".repeat(text[..length].matches('\n').count()), length)
}

/// The content of the string that `text` starts with, and the length of that with its quotes.
fn string(text: &str) -> Option<(&str, usize)> {
    let quote = text.chars().next().filter(|quote| "'\"`".contains(*quote))?;
    let mut is_escaped = false;
    let end = text[1..].find(|letter| {
        let ends = letter == quote && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        ends
    })?;
    Some((&text[1..=end], end + 2))
}
