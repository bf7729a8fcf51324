//! The pipeline, from a project's folder to a site that is ready to be written or served. The disk is here.

mod choose;
pub mod discover;
mod disk;
mod examples;
pub mod export;
mod findings;
mod gather;
pub mod history;
mod includes;
mod ingest;
mod old_sitemap;
pub mod output;
pub mod packages;
mod patterns;
mod publication;
mod schemas;
mod settings;
mod theme;

use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

use anyhow::Context;
use portolan_ingest::markdown::Dialect;
use portolan_model::{
    Diagnostic, FilePath, Report,
    corpus::{BaseUrl, Project},
};
pub use portolan_render::ThemeFile;

use self::{discover::Decision, disk::Found, ingest::Ingester, patterns::Patterns};
pub use self::{
    disk::{Disk, Stamp},
    gather::Cache,
    publication::{Content, Publication},
    settings::base_url,
    theme::BuiltIn,
};

/// What the command line says about a run.
#[derive(Clone, Debug)]
pub struct Options {
    /// The project's folder.
    pub root: PathBuf,
    /// Whether to publish every CRD, Go package and proto file found.
    pub all: bool,
    /// Replaces the configured base URL.
    pub base_url: Option<BaseUrl>,
    /// The templates and the theme of the binary.
    pub built_in: BuiltIn,
}

/// Hears how far a run has come.
pub trait Progress: Sync {
    /// A stage starts, which has `steps` steps, or none that can be counted.
    fn begin(&self, _stage: &'static str, _steps: usize) {}
    /// One step is done.
    fn advance(&self) {}
}

impl Progress for () {}

/// The outcome of reading and linking a project.
pub struct Analysis {
    /// The project's files.
    pub disk: Arc<Disk>,
    /// What became of each file that could have been a source, in the order of their paths.
    pub decisions: Vec<Decision>,
    /// The findings.
    pub report: Report,
    /// The site, unless the project is too broken to link. It must not be published if `report` has errors.
    pub publication: Option<Publication>,
}

/// Reads and links a project. Faults of the content are findings; only a failing environment is an `Err`.
pub fn analyse(options: &Options, cache: Option<&mut Cache>, progress: &dyn Progress) -> anyhow::Result<Analysis> {
    progress.begin("discover", 0);
    let mut disk = Disk::open(&options.root).with_context(|| format!("cannot read `{}`", options.root.display()))?;
    let mut report = Report::default();
    let settings = settings::read(&mut disk, options, &mut report);
    let mut analysis = Analysis { disk: Arc::new(disk), decisions: Vec::new(), report, publication: None };
    match settings {
        Some((project, files)) => {
            let project = Arc::new(project);
            analysis.publication = analysis.link(&project, &files, options, cache, progress);
            findings::settle(&mut analysis.report, &project.config, &analysis.disk);
        }
        None => analysis.report.tidy(),
    }
    Ok(analysis)
}

impl Analysis {
    fn link(
        &mut self,
        project: &Arc<Project>,
        files: &[Found],
        options: &Options,
        mut cache: Option<&mut Cache>,
        progress: &dyn Progress,
    ) -> Option<Publication> {
        let Self { disk, decisions, report, .. } = self;
        let mut unused = None;
        let last_theme = cache.as_deref_mut().map_or(&mut unused, |cache| &mut cache.theme);
        let theme;
        (theme, *decisions) = rayon::join(
            || theme::load(disk, project, &options.built_in, last_theme),
            || discover::decide(disk, project, files),
        );
        let theme = theme.map_err(|problem| report.push(problem)).ok()?;
        let dialect = Dialect {
            generator: project.layout.generator,
            directives: project.config.directives.clone(),
            components: theme.shortcodes(),
            params: project.layout.params.clone(),
            syntax: project.layout.syntax.clone(),
        };
        let ingester = Ingester { disk, project, dialect: &dialect, trusted: Patterns::of(&project.config.trusted) };
        let corpus = gather::gather(&ingester, decisions, cache, progress, report);

        progress.begin("link", 0);
        let site = portolan_link::link(corpus, project.clone(), &**disk, report);
        if site.pages.iter().all(|page| page.area == portolan_link::page::Area::Site) && !report.has_errors() {
            report.push(findings::nothing_found());
        }
        Some(Publication::new(site, theme, disk.clone()))
    }

    /// The files that were read, and those that the site has copies of.
    pub fn inputs(&self) -> BTreeSet<FilePath> {
        let copied = self.publication.iter().flat_map(|publication| publication.site.assets.values());
        copied.for_each(|file| _ = self.disk.location(file));
        self.disk.inputs().cloned().collect()
    }

    /// Renders every page, if the project's own templates could make one fail, and reports the failures.
    /// With `sources`, it renders only the pages that show one of those files.
    pub fn try_templates(&mut self, sources: Option<&[FilePath]>) {
        let failures = self.publication.as_ref().map(|publication| publication.template_failures(sources));
        self.add_findings(failures.unwrap_or_default());
    }

    /// A finding for each URL in the `xml` of an old sitemap that the site lacks.
    pub fn lost_urls(&self, xml: &str) -> anyhow::Result<Vec<Diagnostic>> {
        self.publication.as_ref().map_or(Ok(Vec::new()), |publication| old_sitemap::lost_urls(publication, xml))
    }

    /// Adds later findings to the report, at their configured levels.
    pub fn add_findings(&mut self, findings: impl IntoIterator<Item = Diagnostic>) {
        let before = self.report.diagnostics.len();
        self.report.diagnostics.extend(findings);
        if let Some(publication) = self.publication.as_ref().filter(|_| self.report.diagnostics.len() > before) {
            findings::settle(&mut self.report, &publication.site.project.config, &self.disk);
        }
    }
}
