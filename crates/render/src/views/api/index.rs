//! The list of Kinds by group.

use portolan_link::{
    Site,
    content::api::{Group, IndexBody, Version},
};
use portolan_model::Href;
use serde::Serialize;

use super::{VersionView, versions};
use crate::views::frame::LinkView;

#[derive(Serialize)]
pub(super) struct IndexView<'a> {
    groups: Vec<GroupView<'a>>,
    definitions_href: Option<&'a Href>,
    /// The page of each version's changes, newest first.
    changes: Vec<LinkView<'a>>,
}

#[derive(Serialize)]
struct GroupView<'a> {
    name: &'a str,
    kinds: Vec<KindView<'a>>,
}

#[derive(Serialize)]
struct KindView<'a> {
    name: &'a str,
    href: &'a Href,
    summary: Option<&'a str>,
    versions: Vec<VersionView<'a>>,
}

pub(super) fn index<'a>(site: &'a Site, body: &'a IndexBody) -> IndexView<'a> {
    let kind = |all: &'a [Version]| {
        let page = site.page(all[0].page);
        KindView {
            name: &page.title,
            href: &page.href,
            summary: page.description.as_deref(),
            versions: versions(site, all, None),
        }
    };
    let group =
        |group: &'a Group| GroupView { name: &group.name, kinds: group.kinds.iter().map(|all| kind(all)).collect() };
    IndexView {
        groups: body.groups.iter().map(group).collect(),
        definitions_href: body.definitions.map(|page| &site.page(page).href),
        changes: body.changes.iter().map(|(title, page)| LinkView { title, href: &site.page(*page).href }).collect(),
    }
}
