//! Works out what is known of a project: from portolan.yaml, else from its old generator, else from git and its folders.

mod config;
mod docusaurus;
mod generator;
pub(crate) mod git;
mod hugo;
mod mdbook;
mod mkdocs;
mod nav;
mod redirects;

use portolan_ingest::{go::parse_go_module, markdown::parse_inline};
use portolan_model::{
    FilePath, Report,
    config::{Config, ConfigFile},
    corpus::{Project, Repository},
    guide::{Layout, Mount, Redirect},
    source::last_part,
};

pub(crate) use self::config::allowed;
pub use self::config::base_url;
use self::generator::OldSite;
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
    let old = generator::detect(disk, &files, &config, report);
    let repository = repository(disk, &config, &old);
    let title = config.title.clone().or(old.title).or_else(|| title(disk, repository.as_ref(), &old.layout));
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
    layout.params.extend(config.params.clone());
    layout
}

fn repository(disk: &Disk, config: &Config, old: &OldSite) -> Option<Repository> {
    let checkout = git::checkout(disk.root()).unwrap_or_default();
    let by_module = || {
        let path = module_path(disk).filter(|path| path.starts_with("github.com/"))?;
        Some(format!("https://{}", path.split('/').take(3).collect::<Vec<_>>().join("/")))
    };
    let named = config.repository.iter().chain(&old.repository).find_map(|url| git::web_address(url));
    let branch = config.branch.clone().or(old.branch.clone()).or(checkout.default_branch);
    let url = named.or(checkout.url).or_else(by_module)?;
    Some(Repository { url, branch: branch.unwrap_or_else(|| "HEAD".into()), folder: disk.folder_in_checkout() })
}

fn module_path(disk: &Disk) -> Option<String> {
    let file = FilePath::new("go.mod");
    Some(parse_go_module(&file, &disk.read_text(&file).ok()?)?.path)
}

/// The name of the project's folder is no candidate, because a site must not depend on where it is built.
fn title(disk: &Disk, repository: Option<&Repository>, layout: &Layout) -> Option<String> {
    let by_heading = |file: FilePath| {
        let text = disk.read_text(&file).ok()?;
        let line = text.lines().take_while(|line| !line.starts_with("```")).find_map(|line| line.strip_prefix("# "))?;
        let heading = parse_inline(&Default::default(), line, &mut Report::default()).plain_text();
        let name = heading.split([':', '|', '—']).next()?.split(" - ").next()?.trim();
        (1..=4).contains(&name.split_whitespace().count()).then(|| name.to_owned())
    };
    let by_repository = repository.map(|repository| last_part(&repository.url).to_owned());
    let letters = |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    // A README's heading has the name's proper spelling, unless it says something else, such as "Overview".
    let is_name =
        |heading: &String| by_repository.as_ref().is_none_or(|name| letters(heading).contains(&letters(name)));
    let by_module = || Some(module_path(disk)?.rsplit('/').find(|part| !is_major_version(part))?.to_owned());
    let by_index = || by_heading(FilePath::join(layout.docs_root(), "index.md")?);
    by_heading(FilePath::new("README.md")).filter(is_name).or(by_repository).or_else(by_module).or_else(by_index)
}

fn is_major_version(part: &str) -> bool {
    part.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok())
}
