//! Finds the manifests in a block of code or an example file. Most are of unknown Kinds, and those are not parsed.

use std::borrow::Cow;

use memchr::memmem;
use portolan_model::{
    manifest::{Manifest, is_ellipsis},
    yaml::Yaml,
};

use crate::{
    schema::{has_action, holds_crd},
    yaml::{self, SyntaxError},
};

const DATA: [&str; 6] = ["yaml", "yml", "json", "", "text", "kubernetes"];
const SHELLS: [&str; 7] = ["sh", "bash", "shell", "zsh", "console", "shell-session", "shellsession"];
/// A comment that keeps a document from being checked.
const OPT_OUT: &str = "portolan: nocheck";

/// The manifests in `text`, or why one that is no template cannot be read. `is_known` tells a Kind by its name.
pub fn manifests(language: &str, text: &str, is_known: &dyn Fn(&str) -> bool) -> Vec<Result<Manifest, SyntaxError>> {
    let is_shell = SHELLS.contains(&language);
    if !is_shell && !DATA.contains(&language) || !names_kind(text, is_known) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for (lines_before, document) in documents(text, is_shell) {
        // `#@` starts a line of a ytt template.
        if !names_kind(document, is_known)
            || holds_crd(document)
            || [OPT_OUT, "#@"].iter().any(|mark| document.contains(mark))
        {
            continue;
        }
        let (literal, gaps) = without_gaps(document);
        match yaml::parse_yaml_or_json(&literal) {
            Ok(tree) if has_action(&tree) => {}
            Ok(tree) => found.extend(
                objects(tree)
                    .into_iter()
                    .map(|tree| Ok(Manifest { tree, lines_before: lines_before as u32, gaps: gaps.clone() })),
            ),
            Err(_) if !gaps.is_empty() || ["{{", "{%", "$", "<", "%"].iter().any(|mark| document.contains(mark)) => {}
            Err(error) => found.push(Err(SyntaxError { line: error.line + lines_before, ..error })),
        }
    }
    found
}

fn names_kind(text: &str, is_known: &dyn Fn(&str) -> bool) -> bool {
    memmem::find_iter(text.as_bytes(), "kind").any(|at| {
        let value = text[at + "kind".len()..].trim_start_matches(['"', '\'', ' ']).strip_prefix(':');
        let value = value.unwrap_or_default().trim_start_matches(['"', '\'', ' ']);
        value.split(|letter: char| !letter.is_ascii_alphanumeric()).next().is_some_and(is_known)
    })
}

/// The documents of `text`, each with how many lines stand before it. In a shell script they are in here-documents.
fn documents(text: &str, is_shell: bool) -> Vec<(usize, &str)> {
    let mut documents = Vec::new();
    let (mut start, mut at, mut terminator) = ((!is_shell).then_some((0, 0)), 0, None);
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        let is_separator =
            line.strip_prefix("---").is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace));
        let is_end = terminator == Some(line.trim());
        let opened = if terminator.is_none() { here_document(line) } else { None };
        if is_end || opened.is_some() || is_separator && start.is_some() {
            documents.extend(start.map(|(lines_before, start)| (lines_before, &text[start..at])));
            start = (!is_end).then_some((number, at + line.len()));
            terminator = opened.or(terminator).filter(|_| !is_end);
        }
        at += line.len();
    }
    documents.extend(start.map(|(lines_before, start)| (lines_before, &text[start..])));
    documents
}

/// The word that ends the here-document that `line` starts. An indented line is part of a script in a manifest.
fn here_document(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once("<<").filter(|_| !line.starts_with([' ', '#', '-']))?;
    let rest = rest.trim_start_matches(['-', ' ', '"', '\'', '\\']);
    rest.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').next().filter(|word| !word.is_empty())
}

/// `text` with each line of `...` emptied, and the places of those and of comments that say the same.
fn without_gaps(text: &str) -> (Cow<'_, str>, Vec<(u32, u32)>) {
    if !["..", "…", ". .", "snip", "SNIP", "omitted"].iter().any(|mark| text.contains(mark)) {
        return (text.into(), Vec::new());
    }
    let (mut literal, mut gaps) = (String::with_capacity(text.len()), Vec::new());
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        let content = line.trim().trim_start_matches("- ").trim_end_matches(',');
        let is_gap = match content.strip_prefix('#').or_else(|| content.strip_prefix("//")) {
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

/// The object, or the items of a `List`.
fn objects(tree: Yaml) -> Vec<Yaml> {
    let is_list = tree.text_of("kind").is_some_and(|kind| kind.ends_with("List")) && tree.get("items").is_some();
    if is_list { tree.items_of("items").to_vec() } else { vec![tree] }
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
    fn templates_are_passed_over() {
        assert_eq!(read("yaml", "kind: Widget\nspec:\n  size: {{ .Values.size }}\n"), []);
        assert_eq!(read("yaml", "{{- if .Values.on }}\nkind: Widget\n{{- end }}\n"), []);
    }
}
