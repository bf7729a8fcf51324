//! Reads the navigation that an author wrote, in YAML or as a Markdown list.

use percent_encoding::percent_decode_str;
use portolan_ingest::markdown::{Chapter, parse_summary};
use portolan_model::{
    FilePath, Span,
    corpus::Presence,
    guide::{NavEntry, NavTarget},
    href::scheme,
    source::join_path,
    yaml::{Value, Yaml},
};

use super::generator::SettingsReader;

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

/// The navigation of a SUMMARY.md in the folder `docs`, as MkDocs' literate-nav plugin has it.
pub(super) fn from_summary_in(reader: &SettingsReader<'_>, docs: &str) -> Option<Vec<NavEntry>> {
    let file = reader.existing(docs, "SUMMARY.md", Presence::File)?;
    Some(from_summary(&file, &reader.tree.read_text(&file).ok()?))
}
