//! The pipeline, from a project's folder to a site that is ready to be written or served. The disk is here.

mod cache;
mod charts;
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
mod preview;
mod publication;
pub mod review;
mod run;
mod schemas;
mod select;
mod settings;
mod shortcode_links;
mod survey;
mod tags;
mod theme;
mod tree;
pub mod upgrade;

use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

use anyhow::Context;
use portolan_model::{
    Diagnostic, FilePath, Report,
    corpus::{BaseUrl, DocsVersion, Project},
};
pub use portolan_render::ThemeFile;

pub use self::{
    cache::Cache,
    preview::{Preview, Update},
    publication::{Content, Publication},
    select::Groups,
    settings::base_url,
    theme::BuiltIn,
    tree::{GitFiles, SourceTree, Stamp, resolve_ref},
};
use self::{
    discover::Decision,
    run::Run,
    survey::{Survey, Unfit},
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
    /// The version of the site that is being built, unless that is for portolan.yaml to say.
    pub version: Option<DocsVersion>,
    /// The project as it is now, if the run is of one of its commits.
    pub present: Option<Arc<Project>>,
}

impl Options {
    /// The same for a commit of the project that is now `present`.
    pub(crate) fn for_past_of(&self, present: &Project) -> Self {
        Self { present: Some(Arc::new(present.clone())), ..self.clone() }
    }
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
    /// The files that say how the site is made.
    pub settings: Vec<FilePath>,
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
    Ok(analyse_tree(open(options)?, options, cache, progress))
}

/// Reads and links the project in `tree`, which may be a commit's.
pub fn analyse_tree(
    tree: SourceTree,
    options: &Options,
    mut cache: Option<&mut Cache>,
    progress: &dyn Progress,
) -> Analysis {
    match Survey::of(tree, options, cache.as_deref_mut()) {
        Ok(survey) => Run::new(Arc::new(survey), cache, progress).analysis(),
        Err(unfit) => unfit.into(),
    }
}

fn open(options: &Options) -> anyhow::Result<SourceTree> {
    SourceTree::open(&options.root).with_context(|| format!("cannot read `{}`", options.root.display()))
}

impl From<Unfit> for Analysis {
    fn from(Unfit { tree, report }: Unfit) -> Self {
        let (settings, decisions, groups) = Default::default();
        Self { tree, settings, decisions, groups, report, publication: None }
    }
}

impl Analysis {
    /// The files that were read, and those that the site has copies of.
    pub fn inputs(&self) -> BTreeSet<FilePath> {
        self.publication.iter().for_each(Publication::note_copies);
        self.tree.inputs().cloned().collect()
    }

    /// Reports the files that could not be written. It renders them only if the project's own templates could fail.
    pub fn try_output(&mut self) {
        self.add_findings(
            self.publication.iter().flat_map(|it| output::SiteFiles::of(it).findings).collect::<Vec<_>>(),
        );
        self.add_findings(self.publication.iter().flat_map(|it| it.render_all(drop)).collect::<Vec<_>>());
        self.check_components();
    }

    /// Tries the templates of a site that is about to be written. Each file is kept until it is asked for.
    pub(crate) fn render_ahead(&mut self) {
        self.add_findings(self.publication.iter().flat_map(Publication::render_ahead).collect::<Vec<_>>());
        self.check_components();
    }

    /// Reports the broken links in what the project's own components make.
    pub fn check_components(&mut self) {
        self.add_findings(self.publication.iter().flat_map(Publication::broken_component_links).collect::<Vec<_>>());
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
