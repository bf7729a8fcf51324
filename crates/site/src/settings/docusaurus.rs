//! Reads what can be read of docusaurus.config.js without running it.

use portolan_model::{
    corpus::Presence,
    guide::{Generator, Layout, Mount},
    source::join_path,
};

use super::{
    generator::{OldSite, Reader},
    mkdocs::branch_of_edit_url,
};

pub(super) fn read(reader: &mut Reader<'_>) -> Option<OldSite> {
    let home = reader.file.folder();
    let script = reader.disk.read_text(reader.file).ok()?;
    let first = |key| literals(&script, key).next().map(str::to_owned);
    let mut folders = ["docs"].into_iter().chain(literals(&script, "path")).chain(["../docs"]);
    let docs = folders.find_map(|folder| reader.existing(home, folder, Presence::Folder))?;
    let statics = join_path(home, "static");
    let image = |key| literals(&script, key).find_map(|path| reader.existing(&statics, path, Presence::File));
    let edit_url = first("editUrl");
    let by_edit_url = edit_url.as_ref().map(|url| url.split('/').take(5).collect::<Vec<_>>().join("/"));
    let layout = Layout {
        generator: Generator::Docusaurus,
        mounts: vec![Mount::at_root(docs.as_str())],
        static_mounts: vec![Mount::at_root(&statics)],
        include_folders: vec![home.to_owned()],
        old_url: first("baseUrl").map(|path| format!("https://host{path}")),
        ..Layout::default()
    };
    Some(OldSite {
        layout,
        title: first("title"),
        description: first("tagline"),
        language: first("defaultLocale"),
        repository: by_edit_url,
        branch: edit_url.and_then(|url| branch_of_edit_url(&url)),
        logo: image("src"),
        favicon: image("favicon"),
    })
}

/// The strings that follow `key:` at the start of a line.
fn literals<'s>(script: &'s str, key: &'s str) -> impl Iterator<Item = &'s str> {
    script.lines().filter_map(move |line| {
        let value = line.trim().strip_prefix(key)?.strip_prefix(':')?.trim_start();
        let quote = value.chars().next().filter(|quote| "'\"`".contains(*quote))?;
        Some(value[1..].split_once(quote)?.0).filter(|text| !text.contains("${"))
    })
}
