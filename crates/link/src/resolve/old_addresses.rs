//! Finds where each old address leads.

use portolan_model::{Href, guide::Redirect, source::last_part};

use super::{Findings, Resolver, locate::Purpose};
use crate::page::{Area, PageId};

/// What projects call the reference page that they generate when they publish.
const REFERENCE_NAMES: [&str; 6] = ["api", "apis", "api-docs", "api-reference", "crds", "spec"];

impl Resolver {
    pub(super) fn add_redirects(&mut self, old_paths: Vec<(String, PageId)>, findings: &mut Findings) {
        for (path, page) in old_paths {
            self.redirects.add(&path, self.pages[page].href.clone(), &self.pages);
        }
        // A redirect may lead to another, in any order, so each round adds those whose targets are known by then.
        let project = self.project.clone();
        let mut waiting: Vec<_> = project.layout.redirects.iter().collect();
        loop {
            let before = waiting.len();
            waiting.retain(|redirect| {
                let mut own = Findings::default();
                let href = self.resolve_url(&redirect.to, &redirect.span, Purpose::Link, &mut own);
                findings.assets.extend(own.assets);
                href.map(|href| self.redirects.add(&redirect.from, href, &self.pages)).is_none()
            });
            if waiting.len() == before {
                break;
            }
        }
        waiting.into_iter().for_each(|redirect| self.settle_unresolved(redirect, findings));
    }

    /// The old site's redirects may lead to its generated reference, which ours replaces. Others are reported.
    fn settle_unresolved(&mut self, redirect: &Redirect, findings: &mut Findings) {
        let is_of_old_site = redirect.span.file != self.project.config_file.file;
        match self.reference_for(&redirect.to).filter(|_| is_of_old_site) {
            Some(reference) => {
                self.redirects.add(&redirect.to, reference.clone(), &self.pages);
                self.redirects.add(&redirect.from, reference, &self.pages);
            }
            None => _ = self.resolve_url(&redirect.to, &redirect.span, Purpose::Link, findings),
        }
    }

    /// The site's own API reference, if `path` is named as a generated one is.
    fn reference_for(&self, path: &str) -> Option<Href> {
        let name = last_part(path.trim_end_matches('/')).trim_end_matches(".html");
        let index = &self.pages[self.pages.at("api")?];
        (index.area == Area::API && REFERENCE_NAMES.contains(&name)).then(|| index.href.clone())
    }
}
