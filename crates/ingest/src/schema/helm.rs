//! Makes plain YAML of a Helm template, line for line, as far as the template is literal.

use portolan_model::yaml::{Value, Yaml};

/// Stands where an action would have printed something.
pub(super) const TEMPLATED: &str = "(templated)";

/// The actions that print nothing themselves.
const CONTROL: [&str; 8] = ["if", "else", "end", "with", "range", "define", "break", "continue"];

/// A template without its actions.
pub(super) struct Literal {
    pub(super) text: String,
    /// The first line, counted from 1, at which an action prints part of a schema.
    pub(super) schema_action: Option<usize>,
}

/// Whether `tree` has an unquoted `{{ action }}`, which YAML reads as a mapping whose key is a mapping.
pub(crate) fn has_action(tree: &Yaml) -> bool {
    let is_or_has = |(key, value): &(Yaml, Yaml)| matches!(key.value, Value::Map(_)) || has_action(value);
    tree.entries().iter().any(is_or_has) || tree.items().iter().any(has_action)
}

/// Takes the actions out of `template`. Both arms of a condition stay.
pub(super) fn literal(template: &str) -> Literal {
    let mut text = String::with_capacity(template.len());
    let mut printing = Vec::new();
    let mut rest = template;
    let mut line_is_blank = true;
    while let Some((before, after)) = rest.split_once("{{") {
        let Some(length) = action_length(after) else { break };
        text.push_str(before);
        let last_line = before.rsplit_once('\n');
        line_is_blank = last_line.map_or(line_is_blank && before.trim().is_empty(), |(_, line)| line.trim().is_empty());
        let action = after[..length].trim_matches('-').trim();
        rest = &after[length + 2..];
        let first_word = action.split([' ', '\n', '(']).next().unwrap_or_default();
        let quoted = ['"', '`'].iter().find_map(|quote| {
            action.strip_prefix(*quote)?.strip_suffix(*quote).filter(|inner| !inner.contains(*quote))
        });
        if let Some(quoted) = quoted {
            text.push_str(quoted);
            line_is_blank = false;
            continue;
        }
        let assigns = action.starts_with('$') && action.contains("= ");
        if !CONTROL.contains(&first_word) && !action.starts_with("/*") && !assigns {
            printing.push(text.len());
            let is_alone = line_is_blank && rest.trim_start_matches(' ').starts_with('\n');
            if !is_alone && !action.contains("indent") {
                text.push_str(TEMPLATED);
                line_is_blank = false;
            }
        }
        text.extend(after[..length].matches('\n'));
    }
    text.push_str(rest);
    Literal { schema_action: first_in_schema(&text, &printing), text }
}

/// How far it is to the `}}` that ends an action. One inside a string does not.
fn action_length(text: &str) -> Option<usize> {
    if text.trim_start_matches(['-', ' ']).starts_with("/*") {
        let comment = text.find("*/")?;
        return Some(comment + text[comment..].find("}}")?);
    }
    let (mut quote, mut escaped) = (None, false);
    text.as_bytes().windows(2).position(|pair| {
        match (quote, pair[0]) {
            _ if escaped => escaped = false,
            (Some(b'"'), b'\\') => escaped = true,
            (Some(open), byte) if open == byte => quote = None,
            (None, byte @ (b'"' | b'`')) => quote = Some(byte),
            _ => {}
        }
        quote.is_none() && pair == b"}}"
    })
}

/// The first line under an `openAPIV3Schema` key that holds one of `offsets`, which ascend.
fn first_in_schema(text: &str, offsets: &[usize]) -> Option<usize> {
    let (mut schema_indent, mut start) = (None, 0);
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let indent = line.len() - line.trim_start_matches(' ').len();
        let next = offsets.get(offsets.partition_point(|offset| *offset < start));
        start += line.len();
        let has_action = next.is_some_and(|offset| *offset < start);
        if line.trim_start().starts_with("openAPIV3Schema:") {
            schema_indent = Some(indent);
        } else if (has_action || !line.trim().is_empty()) && schema_indent.is_some_and(|schema| indent <= schema) {
            schema_indent = None;
        }
        if has_action && schema_indent.is_some() {
            return Some(index + 1);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn actions_leave_the_lines_where_they_were() {
        let template = "{{- /* it's\n}} */}}\na: {{ .A }}-x\nb: {{- toYaml . | nindent 2 }}\nc: x {{ \"{{\" }} .y }}\n";
        assert_eq!(literal(template).text, "\n\na: (templated)-x\nb: \nc: x {{ .y }}\n");
    }

    #[test]
    fn only_an_action_that_prints_into_the_schema_counts() {
        let schema = "a: {{ .A }}\nopenAPIV3Schema:\n  {{- if .B }}\n  type: object\n";
        assert_eq!(literal(&format!("{schema}b: {{{{ .B }}}}\n")).schema_action, None);
        assert_eq!(literal(&format!("{schema}  {{{{ include \"x\" . }}}}\n")).schema_action, Some(5));
    }
}
