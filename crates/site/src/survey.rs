//! The first stages: what a project is, and which of its files are sources. They read no source.

use std::{collections::BTreeSet, sync::Arc};

use portolan_ingest::markdown::Dialect;
use portolan_model::{FilePath, Report, corpus::Project};
use portolan_render::Theme;

use crate::{
    Options,
    cache::Cache,
    discover::{self, Decision, exclusions::Exclusions},
    findings,
    ingest::Ingester,
    patterns::Patterns,
    settings, theme,
    tree::SourceTree,
};

/// What holds of a project until a setting changes, or a file comes or goes.
pub(crate) struct Survey {
    pub(crate) tree: Arc<SourceTree>,
    pub(crate) project: Arc<Project>,
    pub(crate) theme: Arc<Theme>,
    pub(crate) exclusions: Arc<Exclusions>,
    dialect: Dialect,
    /// Discovery's word on each file that could be a source.
    pub(crate) decisions: Vec<Decision>,
    /// The files whose content went into all this.
    pub(crate) settings: BTreeSet<FilePath>,
    pub(crate) report: Report,
}

/// A project whose configuration or theme cannot be used.
pub(crate) struct Unfit {
    pub(crate) tree: Arc<SourceTree>,
    pub(crate) report: Report,
}

impl Survey {
    pub(crate) fn of(mut tree: SourceTree, options: &Options, cache: Option<&mut Cache>) -> Result<Self, Unfit> {
        let mut report = Report::default();
        let settings = settings::read(&mut tree, options, &mut report);
        let tree = Arc::new(tree);
        let Some((project, files)) = settings else {
            report.tidy();
            return Err(Unfit { tree, report });
        };
        let (theme, decisions) = rayon::join(
            || theme::load(&tree, &project, &options.built_in, cache.map_or(&mut None, |cache| &mut cache.theme)),
            || discover::decide(&tree, &project, &files),
        );
        let theme = match theme {
            Ok(theme) => theme,
            Err(problem) => {
                report.push(problem);
                findings::settle(&mut report, &project.config, &tree);
                return Err(Unfit { tree, report });
            }
        };
        let dialect = Dialect {
            generator: project.layout.generator,
            directives: project.config.directives.clone(),
            components: theme.shortcodes(),
            params: project.layout.params.clone(),
            syntax: project.layout.syntax.clone(),
        };
        let (exclusions, settings) = (Arc::new(Exclusions::of(&project)), tree.inputs().cloned().collect());
        report.diagnostics.extend(discover::unread::findings(&tree, &project, &files, &exclusions));
        Ok(Self { tree, project: Arc::new(project), theme, exclusions, dialect, decisions, settings, report })
    }

    pub(crate) fn ingester(&self) -> Ingester<'_> {
        let Self { tree, project, dialect, exclusions, .. } = self;
        Ingester { tree, project, dialect, exclusions, trusted: Patterns::of(&project.config.trusted) }
    }
}
