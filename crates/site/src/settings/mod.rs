//! Works out what is known of a project: from portolan.yaml, else from its old generator, else from git and its folders.

mod categories;
mod config;
mod docusaurus;
mod generator;
pub(crate) mod git;
mod hugo;
mod identity;
mod mdbook;
mod mkdocs;
mod nav;
mod redirects;
mod script;

use portolan_ingest::markdown::parse_inline;
use portolan_model::{
    FilePath, Report,
    config::{Config, ConfigFile},
    corpus::Project,
    guide::{Layout, Mount, Redirect},
};

pub(crate) use self::config::allowed;
pub use self::config::base_url;
use crate::{
    Options,
    discover::is_skipped_folder,
    disk::{Disk, Found},
};

/// The project, and the files that discovery may choose from. Gives `None` if the configuration is unusable.
pub(crate) fn read(disk: &mut Disk, options: &Options, report: &mut Report) -> Option<(Project, Vec<Found>)> {
    let (mut config, config_file) = config::read(disk).map_err(|problem| report.push(problem)).ok()?;
    disk.allow(config::allowed(&config));
    config::validate(&config, &config_file, disk, report);
    if report.has_errors() {
        return None;
    }
    let files = disk.walk("", is_skipped_folder);
    disk.note_scripts(&files);
    let old = generator::detect(disk, &files, &config, report);
    let repository = identity::repository(disk, &config, &old);
    let title = config.title.clone().or(old.title).or_else(|| identity::title(disk, repository.as_ref(), &old.layout));
    config.description = config.description.or(old.description);
    config.language = config.language.or(old.language);
    config.logo = config.logo.or(old.logo.map(|file| file.to_string()));
    config.favicon = config.favicon.or(old.favicon.map(|file| file.to_string()));
    let configured_base = || base_url(config.base_url.as_ref()?).ok();
    let footer = config.footer.as_ref().map(|line| parse_inline(&config_file.span_of(line), line, report));
    let project = Project {
        title: title.unwrap_or_default(),
        base: options.base_url.clone().or_else(configured_base).unwrap_or_default(),
        repository,
        layout: overridden(old.layout, &config, &config_file),
        footer: footer.unwrap_or_default(),
        all: options.all,
        config,
        config_file,
    };
    Some((project, files))
}

fn overridden(mut layout: Layout, config: &Config, source: &ConfigFile) -> Layout {
    if let Some(entries) = source.values.get("nav") {
        layout.nav = nav::from_yaml(entries, &source.file, layout.docs_root());
    }
    let folders = config.static_folders.iter().filter_map(|folder| FilePath::join("", folder));
    layout.static_mounts.splice(..0, folders.map(|folder| Mount::at_root(folder.as_str())));
    let redirect =
        |(from, to): (&String, &String)| Redirect { from: from.clone(), to: to.clone(), span: source.span_of(to) };
    layout.redirects.splice(..0, config.redirects.iter().map(redirect));
    if let Some(serde_json::Value::Object(params)) = source.values.get("params").map(|params| params.to_shown_json()) {
        layout.params.extend(params);
    }
    layout
}
