//! Joins what ingest read into one graph. Every URL and anchor of a site is made here, and nothing parsed is changed.
//!
//! Each kind of source first *places* its pages and symbols, which gives the [`Targets`]. Then each page is `linked`
//! alone, as a pure function of those and of itself. The `backlinks` are derived from the results.

pub mod anchors;
mod api;
pub mod backlinks;
mod charts;
pub mod citation;
pub mod content;
pub mod credits;
mod declarations;
mod draft;
mod examples;
mod forge;
pub mod gates;
mod go;
mod guides;
mod kubernetes;
mod linked;
pub mod links;
mod mentions;
pub mod nav;
pub mod page;
pub mod piece;
mod proto;
mod redirects;
mod reference;
pub mod relation;
pub mod releases;
mod replaced;
mod replay;
mod resolve;
mod site;
pub mod symbols;
mod targets;
mod twins;

use std::sync::Arc;

use portolan_model::{
    Corpus,
    corpus::{Files, Project},
};

pub use self::{
    anchors::Slugger,
    examples::Sample,
    forge::Forge,
    page::OWN_FOLDER,
    reference::Memo,
    resolve::{Chrome, own_file},
    site::{Overlay, Site},
    targets::Targets,
};

/// Places the pages of `corpus`. They are linked as the site is asked about them.
pub fn link(corpus: &Corpus, mut project: Arc<Project>, files: Arc<dyn Files>, memo: &mut Memo) -> Site {
    if project.title.is_empty() {
        Arc::make_mut(&mut project).title = title_by_content(&project, corpus);
    }
    let (targets, bodies) = Targets::new(corpus, project, files, memo);
    Site::new(targets, bodies, &corpus.example_files)
}

/// A title for a project that states no name: that of its changelog's repository, or of its one API group.
fn title_by_content(project: &Project, corpus: &Corpus) -> String {
    let group = corpus.kinds.first().map(|kind| &kind.group);
    let only_group = group.filter(|group| !group.is_empty() && corpus.kinds.iter().all(|kind| kind.group == **group));
    let name = releases::repository_name(project, &corpus.changelogs).or_else(|| only_group.cloned());
    name.unwrap_or_else(|| "Documentation".to_owned())
}
