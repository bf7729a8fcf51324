//! Resolves what the configuration adds to every page.

use portolan_model::{Code, Diagnostic, Href, Prose};

use super::{Findings, Targets, locate::Purpose};

/// What the configuration adds to every page.
#[derive(Debug, Default)]
pub struct Chrome {
    /// The image in the header.
    pub logo: Option<Href>,
    /// The image in the browser's tab.
    pub favicon: Option<Href>,
    /// Further links in the header, each with its label.
    pub links: Vec<(String, Href)>,
    /// The line at the foot.
    pub footer: Prose,
    /// Further style sheets.
    pub styles: Vec<Href>,
    /// Further scripts.
    pub scripts: Vec<Href>,
    /// The script that draws diagrams.
    pub mermaid: Option<Href>,
}

impl Targets<'_> {
    pub(super) fn chrome(&self, findings: &mut Findings) -> Chrome {
        let config = &self.project.config;
        let span = |url: &str| self.project.config_file.span_of(url);
        let mut footer = self.project.footer.clone();
        self.resolve_prose(&mut footer, None, findings);
        let links = config.links.iter().filter_map(|link| {
            Some((link.title.clone(), self.resolve_url(&link.url, &span(&link.url), Purpose::Link, findings)?))
        });
        let links = links.collect();
        let first_of_files = findings.report.diagnostics.len();
        let mut load = |url: &String| self.resolve_url(url, &span(url), Purpose::Media, findings);
        let chrome = Chrome {
            logo: config.logo.as_ref().and_then(&mut load),
            favicon: config.favicon.as_ref().and_then(&mut load),
            links,
            footer,
            styles: config.extra_css.iter().filter_map(&mut load).collect(),
            scripts: config.extra_js.iter().filter_map(&mut load).collect(),
            mermaid: config.mermaid.as_ref().and_then(&mut load),
        };
        // A file that the configuration names must be usable.
        for problem in &mut findings.report.diagnostics[first_of_files..] {
            if !self.project.config_file.is_absent() && problem.span.file == self.project.config_file.file {
                let error = Diagnostic::new(Code::BadConfig, problem.span.clone(), problem.message.clone());
                *problem = Diagnostic { hint: problem.hint.take(), ..error };
            }
        }
        chrome
    }
}
