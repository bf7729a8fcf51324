//! Tells a link that is written for a larger site, of which the project's guides are a part, from a broken one.

use std::cell::OnceCell;

use portolan_model::{
    Code, Diagnostic, FilePath,
    corpus::Presence,
    prose::{Link, Node, Target},
};
use rustc_hash::FxHashMap;

use super::Resolver;
use crate::piece::Piece;

/// What the links of one piece of prose say of other sites. It is gathered once a link has led nowhere.
pub(super) struct OuterSite<'a> {
    prose: Piece<'a>,
    /// A host by the first folder of a path that is linked to there.
    hosts: OnceCell<FxHashMap<&'a str, &'a str>>,
}

impl<'a> OuterSite<'a> {
    pub(super) fn around(prose: Piece<'a>) -> Self {
        Self { prose, hosts: OnceCell::new() }
    }

    /// `problem`, or a note in its place if `link` starts with a folder that is on another host and not here.
    pub(super) fn explain(&self, resolver: &Resolver, link: &Link, problem: Diagnostic) -> Diagnostic {
        let Target::Path(url) = &link.target else { return problem };
        // A project with a generator of its own is a whole site.
        let is_part = problem.code == Code::BrokenLink && resolver.project.layout.customs().read_at_forge;
        let is_absent = |folder: &&str| {
            let mut files = resolver.project.layout.files_at(FilePath::new(folder)).chain([FilePath::new(folder)]);
            resolver.pages.at(folder).is_none() && files.all(|file| resolver.files.probe(&file) == Presence::Absent)
        };
        let folder = url.strip_prefix('/').and_then(|path| path.split('/').next()).filter(|_| is_part);
        let Some(host) = folder.filter(is_absent).and_then(|folder| self.hosts().get(folder)) else { return problem };
        let message = format!("`{url}` is no page here, and seems to be one of {host}");
        Diagnostic::new(Code::OutsideLink, problem.span, message).with_hint(format!("write `https://{host}{url}`"))
    }

    fn hosts(&self) -> &FxHashMap<&'a str, &'a str> {
        self.hosts.get_or_init(|| {
            let mut hosts = FxHashMap::default();
            self.prose.visit(&mut |_, node| {
                let Node::Run(run) = node else { return };
                for address in run.html.as_str().split("href=\"https://").skip(1) {
                    let mut parts = address.split('"').next().unwrap_or_default().split('/');
                    if let (Some(host), Some(folder), Some(_)) = (parts.next(), parts.next(), parts.next()) {
                        hosts.entry(folder).or_insert(host);
                    }
                }
            });
            hosts
        })
    }
}
