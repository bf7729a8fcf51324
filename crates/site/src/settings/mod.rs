//! Works out what is known of a project: from portolan.yaml, else from its old generator, else from git and its folders.

mod awesome;
mod blog;
mod categories;
mod config;
mod docusaurus;
mod dropped;
mod generator;
mod git;
mod hugo;
mod hugo_content;
mod identity;
mod jekyll;
mod mdbook;
mod mkdocs;
mod nav;
mod past;
mod redirects;
mod script;
mod sphinx;
mod syntax;

use portolan_ingest::markdown::parse_inline;
use portolan_model::{
    FilePath, Report,
    config::{Config, ConfigFile},
    corpus::Project,
    guide::{Layout, Mount, Redirect},
    yaml::{Value, Yaml},
};

pub use self::config::base_url;
pub(crate) use self::past::{flaw, history, inherited};
use crate::{
    Options,
    discover::is_skipped_folder,
    tree::{Found, SourceTree},
};

/// The project, and the files that discovery may choose from. Gives `None` if the configuration is unusable.
pub(crate) fn read(tree: &mut SourceTree, options: &Options, report: &mut Report) -> Option<(Project, Vec<Found>)> {
    let (config, config_file) = match &options.present {
        Some(present) => past::config(tree, present),
        None => usable_config(tree, report)?,
    };
    let (mut project, files) = with_config(tree, config, config_file, report);
    past::name_version(&mut project, tree, options);
    for (name, value) in &options.params {
        set_param(&mut project.layout.params, name, value);
    }
    let base = options.base_url.clone().unwrap_or(project.base);
    Some((Project { base, all: options.all, ..project }, files))
}

fn usable_config(tree: &mut SourceTree, report: &mut Report) -> Option<(Config, ConfigFile)> {
    let (config, config_file) = config::read(tree).map_err(|problem| report.push(problem)).ok()?;
    tree.allow(config::allowed(&config));
    config::validate(&config, &config_file, tree, report);
    (!report.has_errors()).then_some((config, config_file))
}

/// The configuration in `tree`. One that does not parse, as an old version's may not, counts as none.
pub(crate) fn config_if_usable(tree: &SourceTree) -> Config {
    config::read(tree).unwrap_or_default().0
}

/// The project in `tree` as `config` describes it, and the files that discovery may choose from.
pub(crate) fn with_config(
    tree: &mut SourceTree,
    mut config: Config,
    config_file: ConfigFile,
    report: &mut Report,
) -> (Project, Vec<Found>) {
    tree.allow(config::allowed(&config));
    let files = tree.walk("", is_skipped_folder);
    tree.note_scripts(&files);
    let old = generator::detect(tree, &files, &config, report);
    let repository = identity::repository(tree, &config, &old);
    let (named, generic): (Vec<_>, Vec<_>) = old.title.into_iter().partition(|title| !identity::is_generic(title));
    let found = || identity::title(tree, repository.as_ref(), &old.layout);
    let title = config.title.iter().cloned().chain(named).next().or_else(found).or(generic.into_iter().next());
    config.description = config.description.or(old.description);
    config.language = config.language.or(old.language);
    config.logo = config.logo.or(old.logo.map(|file| file.to_string()));
    config.favicon = config.favicon.or(old.favicon.map(|file| file.to_string()));
    let footer = config.footer.as_ref().map(|line| parse_inline(&config_file.span_of(line), line, report));
    let footer = footer.or(old.footer);
    let project = Project {
        title: title.unwrap_or_default(),
        base: config.base_url.as_ref().and_then(|url| base_url(url).ok()).unwrap_or_default(),
        repository,
        layout: overridden(old.layout, &config, &config_file),
        footer: footer.unwrap_or_default(),
        all: false,
        version: None,
        config,
        config_file,
    };
    (project, files)
}

/// Sets the value of a dotted `name`. It is typed as it would be in portolan.yaml.
fn set_param(table: &mut serde_json::Map<String, serde_json::Value>, name: &str, value: &str) {
    let Some((outer, inner)) = name.split_once('.') else {
        table
            .insert(name.to_owned(), Yaml { value: Value::Plain(value.to_owned()), ..Yaml::default() }.to_shown_json());
        return;
    };
    let mut nested = table.get(outer).and_then(|nested| nested.as_object().cloned()).unwrap_or_default();
    set_param(&mut nested, inner, value);
    table.insert(outer.to_owned(), nested.into());
}

fn overridden(mut layout: Layout, config: &Config, source: &ConfigFile) -> Layout {
    if let Some(entries) = source.values.get("nav") {
        layout.nav = nav::from_yaml(entries, &source.file, layout.docs_root());
        layout.building.only_navigation = false;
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
