//! Finds the manifests in a block of code or an example file. What names nothing known is not parsed.

use std::borrow::Cow;

use memchr::memmem;
use portolan_model::{
    manifest::{Manifest, is_ellipsis},
    scan,
    schema::CORE_GROUP,
    yaml::Yaml,
};

use crate::{
    schema::{has_action, holds_crd},
    yaml::{
        self, SyntaxError,
        lines::{Line, lines},
    },
};

const DATA: [&str; 6] = ["yaml", "yml", "json", "", "text", "kubernetes"];
const SHELLS: [&str; 7] = ["sh", "bash", "shell", "zsh", "console", "shell-session", "shellsession"];
/// A comment that keeps a document from being checked.
const OPT_OUT: &str = "portolan: nocheck";
/// The start of a comment that is a line of a ytt template.
const YTT: &str = "#@";
/// In bytes. A larger CRD is generated, and no example of writing one.
const LARGEST_CRD: usize = 8 << 10;

/// Says whether a name is among those that matter.
pub type Names<'a> = &'a dyn Fn(&str) -> bool;

/// The manifests in `text`, or why one that is no template cannot be read. `is_known` tells a Kind or an API group by
/// its name.
pub fn manifests(language: &str, text: &str, is_known: Names<'_>) -> Vec<Result<Manifest, SyntaxError>> {
    manifests_and_fragments(language, text, is_known, None)
}

/// Like [`manifests`], and also each YAML document without an `apiVersion` that has an outermost key that `is_field`.
pub fn manifests_and_fragments(
    language: &str,
    text: &str,
    is_known: Names<'_>,
    is_field: Option<Names<'_>>,
) -> Vec<Result<Manifest, SyntaxError>> {
    let is_shell = SHELLS.contains(&language);
    if !is_shell && !DATA.contains(&language) {
        return Vec::new();
    }
    let is_field = is_field.filter(|_| ["yaml", "yml"].contains(&language));
    if is_field.is_none() && !names_kind(text, is_known) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for (lines_before, document) in documents(text, is_shell) {
        let is_wanted =
            || names_kind(document, is_known) || is_field.is_some_and(|is_field| is_fragment(document, is_field));
        if document.len() > LARGEST_CRD && holds_crd(document) || !is_wanted() || is_switched_off(document) {
            continue;
        }
        let (literal, gaps) = without_gaps(document);
        let manifest = |tree, lines: usize| {
            Ok(Manifest { tree, lines_before: lines_before as u32, lines: lines as u32, gaps: gaps.clone() })
        };
        let may_be_template = || ["{{", "{%", "$", "<", "%"].iter().any(|mark| document.contains(mark));
        match yaml::parse_yaml_or_json(&literal) {
            Ok(tree) if has_action(&tree) => {}
            Ok(tree) if is_list(&tree) => {
                found.extend(tree.items_of("items").iter().map(|item| manifest(item.clone(), 0)))
            }
            Ok(tree) => found.push(manifest(tree, document.lines().count())),
            Err(_) if !gaps.is_empty() || !document.contains("apiVersion") || may_be_template() => {}
            Err(error) => found.push(Err(SyntaxError { line: error.line + lines_before, ..error })),
        }
    }
    found
}

/// Whether `text` has a `kind` or an `apiVersion` that `is_known`.
fn names_kind(text: &str, is_known: Names<'_>) -> bool {
    let values = |key: &'static str| {
        memmem::find_iter(text.as_bytes(), key).filter_map(move |at| {
            let value = text[at + key.len()..].trim_start_matches(['"', '\'', ' ']).strip_prefix(':')?;
            let value = value.trim_start_matches(['"', '\'', ' ']);
            value.split(|letter: char| !letter.is_ascii_alphanumeric() && !"./-".contains(letter)).next()
        })
    };
    let mut groups = values("apiVersion").map(|version| version.split_once('/').map_or(CORE_GROUP, |(group, _)| group));
    values("kind").any(is_known) || groups.any(is_known)
}

/// Whether the YAML `document` has no `apiVersion`, and an outermost key that `is_field`.
pub fn is_fragment(document: &str, is_field: Names<'_>) -> bool {
    let mut keys = document.lines().filter(|line| !line.trim_start().starts_with('#')).filter_map(|line| {
        let key = line.split_once(':')?.0;
        let name = key.trim_start_matches([' ', '-']);
        Some((key.len() - name.len(), name))
    });
    let Some((margin, first)) = keys.next() else { return false };
    let outermost: Vec<_> = keys.filter(|(indent, _)| *indent <= margin).map(|(_, name)| name).chain([first]).collect();
    !outermost.contains(&"apiVersion") && outermost.into_iter().any(is_field)
}

/// Whether a comment, and not just a string, says that `document` is a ytt template or is not to be checked.
fn is_switched_off(document: &str) -> bool {
    let says_so = |(_, line): (&str, Line<'_>)| matches!(line, Line::Syntax(Some(comment)) if comment.starts_with(YTT) || comment.contains(OPT_OUT));
    (document.contains(YTT) || document.contains(OPT_OUT)) && lines(document).any(says_so)
}

/// The documents of `text`, each with how many lines stand before it. In a shell script they are in here-documents.
fn documents(text: &str, is_shell: bool) -> Vec<(usize, &str)> {
    let mut documents = Vec::new();
    let (mut start, mut at, mut terminator) = ((!is_shell).then_some((0, 0)), 0, None);
    for (line, number) in scan::lines(text).zip(1..) {
        let next = text.len().min(at + line.len() + 1);
        let is_separator =
            line.strip_prefix("---").is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace));
        let is_end = terminator.is_some_and(|word| word == line.trim());
        let opened = if terminator.is_none() { here_document(line) } else { None };
        if is_end || opened.is_some() || is_separator && start.is_some() {
            documents.extend(start.map(|(lines_before, start)| (lines_before, &text[start..at])));
            start = (!is_end).then_some((number, next));
            terminator = opened.or(terminator).filter(|_| !is_end);
        }
        at = next;
    }
    documents.extend(start.map(|(lines_before, start)| (lines_before, &text[start..])));
    documents
}

/// The word that ends the here-document that `line` starts. An indented line is part of a script in a manifest.
fn here_document(line: &str) -> Option<&str> {
    let (_, rest) = (!line.starts_with([' ', '#', '-']) && line.contains("<<")).then(|| line.split_once("<<"))??;
    let rest = rest.trim_start_matches(['-', ' ', '"', '\'', '\\']);
    rest.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').next().filter(|word| !word.is_empty())
}

/// `text` with each line of `...` emptied, and the places of those and of comments that say the same.
fn without_gaps(text: &str) -> (Cow<'_, str>, Vec<(u32, u32)>) {
    if !["..", "…", ". .", "snip", "SNIP", "omitted"].iter().any(|mark| text.contains(mark)) {
        return (text.into(), Vec::new());
    }
    let (mut literal, mut gaps) = (String::with_capacity(text.len()), Vec::new());
    for ((line, role), number) in lines(text).zip(1..) {
        let content = line.trim().trim_start_matches("- ").trim_end_matches(',');
        let is_gap = match content.strip_prefix('#').or_else(|| content.strip_prefix("//")) {
            _ if !matches!(role, Line::Syntax(_)) => false,
            Some(comment) => is_ellipsis(comment) || comment.contains("omitted"),
            None => is_ellipsis(content.split(" #").next().unwrap_or_default()),
        };
        if is_gap {
            gaps.push((number, (line.len() - line.trim_start().len()) as u32 + 1));
        }
        literal.push_str(if is_gap { "\n" } else { line });
    }
    // As the last line and at the margin, `...` is YAML's own end of a document.
    if text.trim_end().ends_with("\n...") && gaps.len() == 1 {
        gaps.clear();
    }
    (literal.into(), gaps)
}

fn is_list(tree: &Yaml) -> bool {
    tree.text_of("kind").is_some_and(|kind| kind.ends_with("List")) && tree.get("items").is_some()
}

/// The files that the kustomization `text` applies as patches, relative to its folder.
pub fn patch_paths(text: &str) -> Vec<String> {
    let tree = yaml::parse(text).unwrap_or_default();
    let entries = ["patches", "patchesStrategicMerge"].into_iter().flat_map(|key| tree.items_of(key));
    entries.filter_map(|entry| entry.text().or_else(|| entry.text_of("path"))).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The line of each manifest's `kind`, and those of its gaps.
    fn read(language: &str, text: &str) -> Vec<(u32, Vec<u32>)> {
        let found = manifests(language, text, &|kind| kind == "Widget").into_iter().map(Result::unwrap);
        let lines = |manifest: Manifest| {
            let gaps = manifest.gaps.iter().map(|(line, _)| line + manifest.lines_before).collect();
            (manifest.tree.get("kind").unwrap().line + manifest.lines_before, gaps)
        };
        found.map(lines).collect()
    }

    #[test]
    fn only_documents_of_known_kinds_are_read() {
        let text = "kind: Other\n---\nkind: Widget\nspec:\n  ...\n  a: 1\n--- # next\n{\"kind\": \"Widget\"}\n";
        assert_eq!(read("yaml", text), [(3, vec![5]), (8, vec![])]);
        assert_eq!(read("go", text), []);
    }

    #[test]
    fn here_documents_are_read() {
        let text = "echo kind: Widget\nkubectl apply -f - <<'EOF'\nkind: Widget\n---\nkind: Widget\nEOF\nls\n";
        assert_eq!(read("bash", text), [(3, vec![]), (5, vec![])]);
    }

    #[test]
    fn marks_inside_strings_mean_nothing() {
        assert_eq!(read("yaml", "kind: Widget\na: 'p#@ss # portolan: nocheck'\nb: |\n  ...\n  #@ x\n"), [(1, vec![])]);
        assert_eq!(read("yaml", "kind: Widget\na: #@ data.values.a\n"), []);
    }

    #[test]
    fn templates_are_passed_over() {
        assert_eq!(read("yaml", "kind: Widget\nspec:\n  size: {{ .Values.size }}\n"), []);
        assert_eq!(read("yaml", "{{- if .Values.on }}\nkind: Widget\n{{- end }}\n"), []);
    }
}
