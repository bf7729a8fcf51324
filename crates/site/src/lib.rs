//! The pipeline, from a project's folder to a site that is ready to be written or served. The disk is here.

mod cache;
mod diagrams;
pub mod discover;

mod examples;
pub mod export;
mod findings;
mod gather;
pub mod history;
mod includes;
mod ingest;
mod old_site;
pub mod output;
pub mod packages;
mod patterns;
mod publication;
mod schemas;
mod select;
mod settings;
mod shortcode_links;
mod theme;
mod tree;

use std::{collections::BTreeSet, env, path::PathBuf, sync::Arc, time::UNIX_EPOCH};

use anyhow::Context;
use portolan_ingest::markdown::Dialect;
use portolan_model::{
    Diagnostic, FilePath, Report,
    corpus::{BaseUrl, Project},
    withholding::Moment,
};
pub use portolan_render::ThemeFile;

pub use self::{
    cache::Cache,
    publication::{Content, Publication},
    select::Groups,
    settings::base_url,
    theme::BuiltIn,
    tree::{SourceTree, Stamp, resolve_ref},
};
use self::{
    discover::Decision,
    ingest::Ingester,
    select::{PublicFiles, Selection},
    tree::Found,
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
    /// Values for the variables of guides, each under a dotted name. They win over the configured ones.
    pub params: Vec<(String, String)>,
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
    pub tree: Arc<SourceTree>,
    /// What became of each file that could have been a source, in the order of their paths.
    pub decisions: Vec<Decision>,
    /// The API groups that are published, and those that only check examples.
    pub groups: Groups,
    /// The findings.
    pub report: Report,
    /// The site, unless the project is too broken to link. It must not be published if `report` has errors.
    pub publication: Option<Publication>,
}

/// Reads and links the project on the disk. Faults of the content are findings; only a failing environment is an `Err`.
pub fn analyse(options: &Options, cache: Option<&mut Cache>, progress: &dyn Progress) -> anyhow::Result<Analysis> {
    progress.begin("discover", 0);
    let tree = SourceTree::open(&options.root).with_context(|| format!("cannot read `{}`", options.root.display()))?;
    Ok(analyse_tree(tree, options, cache, progress))
}

/// Reads and links the project in `tree`, which may be a commit's.
pub fn analyse_tree(
    mut tree: SourceTree,
    options: &Options,
    cache: Option<&mut Cache>,
    progress: &dyn Progress,
) -> Analysis {
    let mut report = Report::default();
    let settings = settings::read(&mut tree, options, &mut report);
    let mut analysis =
        Analysis { tree: Arc::new(tree), decisions: Vec::new(), groups: Groups::default(), report, publication: None };
    match settings {
        Some((project, files)) => {
            let project = Arc::new(project);
            analysis.publication = analysis.link(&project, &files, options, cache, progress);
            findings::settle(&mut analysis.report, &project.config, &analysis.tree);
        }
        None => analysis.report.tidy(),
    }
    analysis
}

/// The moment that decides which pages are due. `SOURCE_DATE_EPOCH` replaces the clock.
fn now() -> Moment {
    let given = env::var("SOURCE_DATE_EPOCH").ok().and_then(|seconds| seconds.trim().parse().ok());
    given.unwrap_or_else(|| UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as Moment))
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
        let Self { tree, report, .. } = self;
        let mut unused = None;
        let last_theme = cache.as_deref_mut().map_or(&mut unused, |cache| &mut cache.theme);
        let (theme, decisions) = rayon::join(
            || theme::load(tree, project, &options.built_in, last_theme),
            || discover::decide(tree, project, files),
        );
        let theme = theme.map_err(|problem| report.push(problem)).ok()?;
        let dialect = Dialect {
            generator: project.layout.generator,
            directives: project.config.directives.clone(),
            components: theme.shortcodes(),
            params: project.layout.params.clone(),
            syntax: project.layout.syntax.clone(),
        };
        let ingester = Ingester::new(tree, project, &dialect);
        let candidates = gather::gather(&ingester, decisions, cache.as_deref_mut(), progress);
        let Selection { decisions, mut corpus, report: findings, withheld, .. } =
            select::select(project, candidates, now());
        report.merge(findings);
        (self.decisions, self.groups) = (decisions, Groups::of(&corpus));

        examples::read(&mut corpus, cache.as_deref_mut().map(|cache| &mut cache.examples), report);
        let mut unused = Cache::default();
        let cache = cache.unwrap_or(&mut unused);
        packages::read(&mut corpus, project, &mut cache.packages, report);
        corpus.history = history::read(tree, project, &cache.history, report);

        progress.begin("link", 0);
        let (exclusions, named) = (ingester.exclusions, corpus.named.clone());
        let files = Arc::new(PublicFiles { tree: tree.clone(), exclusions, withheld, named });
        let site = portolan_link::link(
            &corpus,
            select::without_withheld(project, &files, report),
            files.clone(),
            &mut cache.link,
        );
        report.merge(site.report());
        findings::unpublished(&site, &files, report);
        if site.pages.iter().all(|page| page.area == portolan_link::page::Area::Site) && !report.has_errors() {
            report.push(findings::nothing_found());
        }
        Some(Publication::new(site, theme, tree.clone()))
    }

    /// The files that were read, and those that the site has copies of.
    pub fn inputs(&self) -> BTreeSet<FilePath> {
        let copied = self.publication.iter().flat_map(|publication| publication.site.assets().values());
        copied.for_each(|file| self.tree.note_input(file));
        self.tree.inputs().cloned().collect()
    }

    /// Renders every page, if the project's own templates could make one fail, and reports the failures.
    /// With `sources`, it renders only the pages that show one of those files.
    pub fn try_templates(&mut self, sources: Option<&[FilePath]>) {
        let failures = self.publication.as_ref().map(|publication| publication.template_failures(sources));
        self.add_findings(failures.unwrap_or_default());
    }

    /// A finding for each URL in the `xml` of an old sitemap that the site lacks.
    pub fn lost_urls(&self, xml: &str) -> anyhow::Result<Vec<Diagnostic>> {
        self.publication.as_ref().map_or(Ok(Vec::new()), |publication| old_site::lost_urls(publication, xml))
    }

    /// A finding for each URL, anchor and passage that the site lacks of the old one, which is built in `folder`.
    pub fn losses(&self, folder: &std::path::Path) -> anyhow::Result<Vec<Diagnostic>> {
        self.publication.as_ref().map_or(Ok(Vec::new()), |site| old_site::losses(site, &self.tree, folder))
    }

    /// Adds later findings to the report, at their configured levels.
    pub fn add_findings(&mut self, findings: impl IntoIterator<Item = Diagnostic>) {
        let before = self.report.diagnostics.len();
        self.report.diagnostics.extend(findings);
        if let Some(publication) = self.publication.as_ref().filter(|_| self.report.diagnostics.len() > before) {
            findings::settle(&mut self.report, &publication.site.project.config, &self.tree);
        }
    }
}
