//! Finds the tool that a project's guides were written for, and with it their folder.

use portolan_ingest::{
    markdown::{parse_inline, read_front_matter},
    yaml,
};
use portolan_model::{
    Code, Diagnostic, FilePath, Prose, Report, Span,
    config::Config,
    corpus::{Files, Presence},
    folders::{Meaning, TOOLING, is_in},
    guide::{Layout, Mount},
    source::join_path,
    yaml::Yaml,
};

use super::{categories, docusaurus, hugo, jekyll, mdbook, mkdocs, redirects, sphinx};
use crate::{
    discover::exclusions,
    tree::{Found, SourceTree},
};

/// Where guides are kept when no generator says, in order of preference.
const USUAL_FOLDERS: [&str; 10] = [
    "docs",
    "doc",
    "documentation",
    "site-src",
    "site/content",
    "site/docs",
    "website/content",
    "website/docs",
    "content",
    "book/src",
];

/// What another generator's configuration says.
#[derive(Debug, Default)]
pub(super) struct OldSite {
    pub(super) layout: Layout,
    pub(super) title: Option<String>,
    pub(super) description: Option<String>,
    pub(super) language: Option<String>,
    pub(super) repository: Option<String>,
    pub(super) branch: Option<String>,
    pub(super) logo: Option<FilePath>,
    pub(super) favicon: Option<FilePath>,
    pub(super) footer: Option<Prose>,
}

/// What the reader of one generator's configuration works with.
pub(super) struct SettingsReader<'a> {
    pub(super) tree: &'a SourceTree,
    pub(super) files: &'a [Found],
    /// The configuration's file.
    pub(super) file: &'a FilePath,
    pub(super) report: Report,
}

impl SettingsReader<'_> {
    /// The values of a YAML, JSON or TOML file.
    pub(super) fn values(&mut self, file: &FilePath) -> Option<Yaml> {
        let text = self.tree.read_settings(file).map_err(|problem| self.report.push(problem)).ok()?;
        let values = if file.has_extension(&["toml"]) { yaml::parse_toml(&text) } else { yaml::parse(&text) };
        values.map_err(|error| self.report.push(error.to_diagnostic(Code::BadGeneratorConfig, file))).ok()
    }

    /// The footer for a line of copyright, which is `html`.
    pub(super) fn footer(&self, html: &str) -> Prose {
        let line = html.split_whitespace().collect::<Vec<_>>().join(" ");
        parse_inline(&Span::line(self.file, 0), &line, &mut Report::default())
    }

    /// The title in the front matter of the guide `file`, or else its first heading.
    pub(super) fn title_of(&self, file: &FilePath) -> Option<String> {
        let text = self.tree.read_text(file).ok()?;
        let heading = || text.lines().find_map(|line| line.strip_prefix("# "));
        let plain = |line| parse_inline(&Span::default(), line, &mut Report::default()).plain_text();
        read_front_matter(file, &text).title.or_else(|| heading().map(plain))
    }

    /// `path` under `folder`, if it is present as `wanted`.
    pub(super) fn existing(&self, folder: &str, path: &str, wanted: Presence) -> Option<FilePath> {
        FilePath::join(folder, path).filter(|path| self.tree.probe(path) == wanted)
    }
}

/// The old site with the most guides, or else the usual folder of guides.
pub(super) fn detect(tree: &SourceTree, files: &[Found], config: &Config, report: &mut Report) -> OldSite {
    let chosen = config.docs.as_ref().and_then(|docs| FilePath::join("", docs));
    let language = config.language.as_deref().unwrap_or("en");
    let count = |folder: &str| {
        files.iter().filter(|found| found.file.below(folder).is_some() && found.file.is_markdown()).count()
    };
    let candidates = files.iter().filter_map(|found| {
        let read = reader_of(&found.file, language)?;
        let mut reader = SettingsReader { tree, files, file: &found.file, report: Report::default() };
        let site = read(&mut reader)?;
        let guides = count(site.layout.docs_root());
        let fits = chosen.as_ref().map_or(guides > 0, |docs| site.layout.docs_root() == docs.as_str());
        fits.then_some((guides, site, reader))
    });
    let mut candidates: Vec<_> = candidates.collect();
    // A site around one site a language only forwards to those.
    let roots: Vec<_> = candidates.iter().map(|(_, site, _)| site.layout.docs_root().to_owned()).collect();
    candidates.retain(|(_, site, _)| !roots.contains(&join_path(site.layout.docs_root(), language)));
    let best =
        candidates.into_iter().min_by_key(|(guides, _, reader)| (usize::MAX - guides, reader.file.as_str().len()));
    let (mut site, home) = match best {
        Some((_, site, reader)) => {
            report.merge(reader.report);
            let unusable = site.layout.building.exclusions.iter().filter_map(|it| exclusions::check(it).err());
            let finding = |message| Diagnostic::new(Code::BadGeneratorConfig, Span::line(reader.file, 1), message);
            report.diagnostics.extend(unusable.map(finding));
            (site, reader.file.folder())
        }
        None => {
            let folder = chosen.map(|docs| docs.to_string()).or_else(|| usual_folder(tree, files, config));
            let mounts = folder.iter().map(|folder| Mount::at_root(folder)).collect();
            let mut site = OldSite { layout: Layout { mounts, ..Layout::default() }, ..OldSite::default() };
            sphinx::read(tree, &mut site);
            if let Some(file) = jekyll::config_of(&site.layout, files) {
                let mut reader = SettingsReader { tree, files, file, report: Report::default() };
                jekyll::read(&mut reader, &mut site);
                report.merge(reader.report);
            }
            (site, "")
        }
    };
    let redirects = redirects::for_hosts(tree, home, &site.layout);
    site.layout.redirects.extend(redirects);
    site.layout.categories = categories::read(tree, files, &site.layout);
    site
}

fn reader_of(file: &FilePath, language: &str) -> Option<fn(&mut SettingsReader<'_>) -> Option<OldSite>> {
    let reader = match (file.stem(), file.extension()) {
        ("mkdocs" | "properdocs", "yml" | "yaml") | ("zensical", "toml") => mkdocs::read,
        ("hugo" | "config", "toml" | "yaml" | "yml" | "json") => hugo::read,
        (stem, "yml" | "yaml") if stem.strip_prefix("mkdocs.") == Some(language) => mkdocs::read,
        ("book", "toml") => mdbook::read,
        ("docusaurus.config", _) => docusaurus::read,
        _ => return None,
    };
    let is_of_theme = file.folder().split('/').any(|name| name == "themes");
    let is_beside_guides =
        || ["mkdocs", "book"].contains(&file.stem()) && !is_in(file, &[Meaning::Examples, Meaning::Samples]);
    (!is_of_theme && (!is_in(file, TOOLING) || is_beside_guides())).then_some(reader)
}

fn usual_folder(tree: &SourceTree, files: &[Found], config: &Config) -> Option<String> {
    let guides = || files.iter().map(|found| &found.file).filter(|file| file.is_markdown());
    // A README that is alone in the folder only says where the guides went, so the project's own is the better start.
    let has_readme = guides().any(FilePath::is_root_readme);
    let folder = USUAL_FOLDERS.iter().find_map(|usual| {
        let is_signpost = |file: &FilePath| has_readme && file.is_readme() && file.folder().eq_ignore_ascii_case(usual);
        let mut pages = guides().filter(|file| !is_signpost(file));
        pages.find_map(|file| file.ancestors().find(|folder| folder.eq_ignore_ascii_case(usual)))
    })?;
    // A folder that holds only a folder a language has its guides one level down.
    let language = config.language.as_deref().unwrap_or("en");
    let is_readme = |file: &FilePath| file.is_readme() || file.stem().starts_with("README-");
    let has_own = guides().any(|file| file.folder() == folder && !is_readme(file));
    let spellings = [language, "en_US", "en-US", "en-us"].into_iter().filter(|name| name.starts_with(language));
    let is_split = |inner: &String| !has_own && tree.probe(&FilePath::new(inner)) == Presence::Folder;
    let in_language = spellings.map(|name| join_path(folder, name)).find(is_split);
    // So has one that keeps their source beside the tools that build them.
    let holds_all = |inner: &String| {
        let mut inside = guides().filter(|file| file.below(folder).is_some_and(|below| below.contains('/'))).peekable();
        !has_own && inside.peek().is_some() && inside.all(|file| file.below(inner).is_some())
    };
    let source = || ["src", "source", "content"].map(|name| join_path(folder, name)).into_iter().find(holds_all);
    Some(in_language.or_else(source).unwrap_or_else(|| folder.to_owned()))
}
