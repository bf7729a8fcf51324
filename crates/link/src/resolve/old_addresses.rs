//! Finds where each old address leads.

use std::sync::Arc;

use portolan_model::{Href, guide::Redirect, source::last_part};

use super::{Findings, Resolver, written::Purpose};
use crate::page::{Area, PageId};

/// What projects call the reference page that they generate when they publish.
const REFERENCE_NAMES: [&str; 6] = ["api", "apis", "api-docs", "api-reference", "crds", "spec"];

impl Resolver {
    pub(super) fn add_redirects(&mut self, old_paths: Vec<(String, PageId)>, findings: &mut Findings) {
        for (path, page) in old_paths {
            self.redirect(&path, self.pages[page].href.clone());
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
                findings.looked_into.extend(own.looked_into);
                findings.sought_label |= own.sought_label;
                href.map(|href| self.redirect(&redirect.from, href)).is_none()
            });
            if waiting.len() == before {
                break;
            }
        }
        waiting.into_iter().for_each(|redirect| self.settle_unresolved(redirect, findings));
    }

    fn redirect(&mut self, from: &str, to: Href) {
        Arc::make_mut(&mut self.redirects).add(from, to, &self.pages);
    }

    /// The old site's redirects may lead to its generated reference, which ours replaces. Others are reported.
    fn settle_unresolved(&mut self, redirect: &Redirect, findings: &mut Findings) {
        let is_of_old_site = redirect.span.file != self.project.config_file.file;
        match self.reference_for(&redirect.to).filter(|_| is_of_old_site) {
            Some(reference) => {
                self.redirect(&redirect.to, reference.clone());
                self.redirect(&redirect.from, reference);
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
