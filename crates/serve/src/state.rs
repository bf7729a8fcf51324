//! What the server shows at one moment. A rebuild replaces it whole, so no request sees half of one.

use std::sync::Arc;

use portolan_model::{Diagnostic, FilePath, Severity};
use portolan_site::Publication;

#[derive(Clone, Default)]
pub(crate) struct State {
    /// The last site that had no error.
    pub(crate) site: Option<Arc<Publication>>,
    /// Changes whenever a page of `site` may have.
    pub(crate) site_version: u64,
    /// The findings of the latest run, which may be later than `site`.
    pub(crate) findings: Arc<[Diagnostic]>,
    /// The files of settings, whose findings concern every page.
    pub(crate) settings: Arc<[FilePath]>,
    /// Changes when browsers should look again: once changes have come to rest.
    pub(crate) announced: u64,
    /// How many rebuilds have begun, and how many of them have ended.
    pub(crate) begun: u64,
    pub(crate) ended: u64,
}

impl State {
    /// The path under which the site is served, with a slash at each end.
    pub(crate) fn root(&self) -> &str {
        self.site.as_ref().map_or("/", |publication| publication.site.project.base.root())
    }

    /// Every error, and the warnings about the settings and about the page whose file in the site is `path`.
    pub(crate) fn findings_for(&self, path: &str) -> Vec<&Diagnostic> {
        let sources: Vec<FilePath> = self.site.iter().flat_map(|publication| publication.sources_of(path)).collect();
        let is_shown = |finding: &&Diagnostic| match finding.severity {
            Severity::Error => true,
            Severity::Warning => sources.contains(&finding.span.file) || self.settings.contains(&finding.span.file),
            _ => false,
        };
        self.findings.iter().filter(is_shown).collect()
    }
}
