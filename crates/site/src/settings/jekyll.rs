//! Reads Jekyll's _config.yml. Its guides are plain Markdown in their usual folder, with Liquid and other URLs.

use portolan_model::{FilePath, corpus::Presence, guide::Layout, source::join_path, syntax::Extension, yaml::Yaml};

use super::{
    dropped,
    generator::{OldSite, SettingsReader},
};
use crate::tree::Found;

/// The configuration in the folder of guides, or else the nearest one above it.
pub(super) fn config_of<'f>(layout: &Layout, files: &'f [Found]) -> Option<&'f FilePath> {
    let inside = FilePath::new(&join_path(layout.docs_root(), "_config.yml"));
    let configs = files.iter().map(|found| &found.file).filter(|file| file.name() == inside.name());
    configs.filter(|file| inside.below(file.folder()).is_some()).max_by_key(|file| file.as_str().len())
}

/// Adds to `site` what the configuration says.
pub(super) fn read(reader: &mut SettingsReader<'_>, site: &mut OldSite) {
    let home = reader.file.folder();
    let Some(values) = reader.values(reader.file) else { return };
    let text = |key| values.text_of(key).filter(|text| !text.is_empty()).map(str::to_owned);
    let layout = &mut site.layout;
    layout.syntax.extensions = [Extension::Liquid, Extension::MarkdownInHtml].into();
    layout.include_folders = vec![join_path(home, values.text_of("includes_dir").unwrap_or("_includes"))];
    layout.params = values.to_shown_json().as_object().cloned().unwrap_or_default();
    layout.params.insert("data".into(), data(reader).into());
    layout.html_urls = text("permalink").is_none_or(|style| style != "pretty" && !style.ends_with('/'));
    layout.old_prefix =
        FilePath::new(layout.docs_root()).below(home).filter(|below| !below.is_empty()).map(str::to_owned);
    layout.old_url = text("baseurl").map(|path| format!("https://host/{}", path.trim_matches('/')));
    site.title = text("title");
    site.description = text("description");
    site.footer = text("footer_content").or(text("copyright")).map(|html| reader.footer(&html));
    dropped::report(reader, &values, dropped::JEKYLL);
}

/// The files of _data/, which are the tables of `site.data`.
fn data(reader: &mut SettingsReader<'_>) -> serde_json::Map<String, serde_json::Value> {
    let Some(folder) = reader.existing(reader.file.folder(), "_data", Presence::Folder) else {
        return Default::default();
    };
    let files = reader.files.iter().map(|found| &found.file);
    let files = files.filter(|file| file.folder() == folder.as_str() && file.has_extension(&["yml", "yaml", "json"]));
    files.filter_map(|file| Some((file.stem().to_owned(), Yaml::to_shown_json(&reader.values(file)?)))).collect()
}
