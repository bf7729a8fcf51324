//! Resolves what the configuration adds to every page.

use portolan_model::{Code, Diagnostic, Href};

use super::{Findings, Origin, Resolver, written::Purpose};
use crate::{links::Links, piece::Piece};

/// What the configuration adds to every page.
#[derive(Debug, Default)]
pub struct Chrome {
    /// The image in the header.
    pub logo: Option<Href>,
    /// The image in the browser's tab.
    pub favicon: Option<Href>,
    /// Further links in the header, each with its label.
    pub links: Vec<(String, Href)>,
    /// The links of the line at the foot.
    pub footer: Links,
    /// Further style sheets.
    pub styles: Vec<Href>,
    /// Further scripts.
    pub scripts: Vec<Href>,
    /// The script that draws diagrams.
    pub mermaid: Option<Href>,
}

impl Resolver {
    pub(crate) fn chrome(&self, findings: &mut Findings) -> Chrome {
        let config = &self.project.config;
        let span = |url: &str| self.project.config_file.span_of(url);
        let mut footer = Links::default();
        self.resolve_prose(Piece::whole(&self.project.footer), Origin::default(), &mut footer, findings);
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
