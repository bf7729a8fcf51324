//! Tells which Kind a CRD defines without parsing it, so that a copy that is left out costs almost nothing.

/// The group and the Kind's name, if `document` is one CRD in YAML's block style that spells both out.
pub fn crd_identity(document: &str) -> Option<(&str, &str)> {
    let is_content = |line: &&str| !line.trim_start().starts_with(['#', '{']) && !line.trim().is_empty();
    let mut lines =
        document.lines().skip_while(|line| line.trim_end() != "spec:").skip(1).filter(is_content).peekable();
    let indent_of = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let depth = indent_of(lines.peek()?);
    let (mut group, mut kind, mut in_names) = (None, None, false);
    for line in lines.take_while(|line| indent_of(line) > 0) {
        if indent_of(line) == depth {
            in_names = line.trim() == "names:";
            group = group.or(value_of("group:", line));
        } else if in_names {
            kind = kind.or(value_of("kind:", line));
        }
        if group.is_some() && kind.is_some() {
            break;
        }
    }
    group.zip(kind)
}

fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let value = line.trim().strip_prefix(key)?.trim_matches([' ', '"', '\'']);
    let is_plain = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
    (is_plain && !value.is_empty()).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_keys_of_the_spec_itself_count() {
        let late =
            "spec:\n  versions:\n  - schema:\n      group: a\n      kind: B\n  names:\n    kind: C\n  group: 'd.io'\n";
        assert_eq!(crd_identity(late), Some(("d.io", "C")));
        assert_eq!(crd_identity("spec:\n  group: {{ .Values.group }}\n  names:\n    kind: C\n"), None);
        assert_eq!(crd_identity("items:\n- spec:\n    group: d.io\n    names:\n      kind: C\n"), None);
    }
}
