//! Reads the navigation that an author wrote, in YAML or as a Markdown list.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;
use portolan_ingest::markdown::{Chapter, parse_summary};
use portolan_model::{
    FilePath, Span,
    corpus::{Files, Presence},
    guide::{NavEntry, NavTarget},
    href::scheme,
    source::join_path,
    yaml::{Value, Yaml},
};

use super::generator::Reader;

/// Reads a navigation in the form of mkdocs.yml, whose paths start from `folder`.
pub(super) fn from_yaml(entries: &Yaml, file: &FilePath, folder: &str) -> Vec<NavEntry> {
    match &entries.value {
        Value::List(items) => items.iter().flat_map(|item| from_yaml(item, file, folder)).collect(),
        Value::Map(pairs) => {
            let titled = |(title, value): &(Yaml, Yaml)| NavEntry {
                title: title.text().map(str::to_owned),
                target: value.text().map_or(NavTarget::None, |path| target(path, folder)),
                children: if value.text().is_some() { Vec::new() } else { from_yaml(value, file, folder) },
                span: value.span(file),
            };
            pairs.iter().map(titled).collect()
        }
        Value::Plain(path) | Value::Quoted(path) => {
            vec![NavEntry { target: target(path, folder), span: entries.span(file), ..NavEntry::default() }]
        }
        Value::Null => Vec::new(),
    }
}

fn target(written: &str, folder: &str) -> NavTarget {
    // awesome-pages writes "all the rest" as `...`, and narrows it with `| glob`.
    if let Some(filters) = written.strip_prefix("...") {
        let glob = filters.split('|').map(str::trim).rfind(|filter| !["", "flat"].contains(filter));
        return NavTarget::Glob(join_path(folder, glob.unwrap_or("*").trim_start_matches("glob=")));
    }
    match FilePath::join(folder, written) {
        _ if written.is_empty() => NavTarget::None,
        Some(path) if scheme(written).is_none() && !written.starts_with('/') => match written {
            _ if written.contains('*') => NavTarget::Glob(path.to_string()),
            _ if written.contains('#') => NavTarget::Url(format!("/{path}")),
            _ => NavTarget::Source(path),
        },
        _ => NavTarget::Url(written.to_owned()),
    }
}

/// Reads a SUMMARY.md.
pub(super) fn from_summary(file: &FilePath, text: &str) -> Vec<NavEntry> {
    parse_summary(text).into_iter().map(|chapter| summary_entry(chapter, file)).collect()
}

fn summary_entry(Chapter { title, target: path, line, children }: Chapter, file: &FilePath) -> NavEntry {
    let path =
        if scheme(&path).is_some() { path.as_str().into() } else { percent_decode_str(&path).decode_utf8_lossy() };
    let children = children.into_iter().map(|chapter| summary_entry(chapter, file)).collect();
    NavEntry { title, target: target(&path, file.folder()), children, span: Span::line(file, line) }
}

/// The navigation that MkDocs' plugins keep beside the guides: a SUMMARY.md, or a `.pages` file a folder.
pub(super) fn from_plugins(reader: &mut Reader<'_>, docs: &str) -> Vec<NavEntry> {
    let summary = reader.existing(docs, "SUMMARY.md", Presence::File);
    if let Some((text, file)) = summary.and_then(|file| Some((reader.tree.read_text(&file).ok()?, file))) {
        return from_summary(&file, &text);
    }
    if pages_file(reader, docs).is_some() { from_pages_files(reader, docs).1 } else { Vec::new() }
}

fn pages_file(reader: &Reader<'_>, folder: &str) -> Option<FilePath> {
    [".pages", ".nav.yml", ".pages.yml"].iter().find_map(|name| reader.existing(folder, name, Presence::Hidden))
}

/// The title and the entries of `folder`.
fn from_pages_files(reader: &mut Reader<'_>, folder: &str) -> (Option<String>, Vec<NavEntry>) {
    let file = pages_file(reader, folder).unwrap_or_default();
    let values = (!file.as_str().is_empty()).then(|| reader.values(&file)).flatten().unwrap_or_default();
    let rest = NavEntry { target: target("...", folder), ..NavEntry::default() };
    let listed = values.get("nav").or(values.get("arrange"));
    let mut entries = listed.map_or_else(|| vec![rest.clone()], |entries| from_yaml(entries, &file, folder));

    if let Some(at) = entries.iter().position(|entry| entry.target == rest.target) {
        let guides = reader.files.iter().filter(|found| found.file.is_markdown());
        let names = guides.filter_map(|found| found.file.below(folder)?.split('/').next());
        let names: BTreeSet<_> = names.map(|name| (!["index.md", "README.md"].contains(&name), name)).collect();
        let unnamed = names.into_iter().map(|(_, name)| NavTarget::Source(FilePath::new(&join_path(folder, name))));
        let unnamed = unnamed.filter(|target| entries.iter().all(|entry| entry.target != *target));
        let unnamed: Vec<_> = unnamed.map(|target| NavEntry { target, ..NavEntry::default() }).collect();
        entries.splice(at..=at, unnamed);
    }
    for entry in &mut entries {
        if let NavTarget::Source(inner) = &entry.target
            && inner.below(folder).is_some_and(|name| !name.is_empty())
            && reader.files.iter().any(|found| found.file.below(inner.as_str()).is_some())
            && reader.tree.probe(inner) == Presence::Folder
        {
            let (title, children) = from_pages_files(reader, inner.as_str());
            (entry.title, entry.children) = (entry.title.take().or(title), children);
        }
    }
    (values.text_of("title").map(str::to_owned), entries)
}
