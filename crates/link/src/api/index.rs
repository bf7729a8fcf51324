//! Places the pages that list Kinds and named schemas, and the navigation of the API reference.

use std::sync::Arc;

use portolan_schema::short_name;

use crate::{
    content::{
        Body, ListingEntry, ListingGroup,
        api::{ApiBody, Group, IndexBody, Version},
    },
    draft::Draft,
    nav::NavItem,
    page::{Area, Page, PageId},
};

/// `kinds` has the versions of each Kind, by group and name. `schemas` has each named schema's name and page.
pub(super) fn place(
    draft: &mut Draft<'_>,
    kinds: &[Arc<[Version]>],
    schemas: &[(&str, PageId)],
    changes: Vec<(String, PageId)>,
) {
    let by_group = kinds.chunk_by(|first, second| first[0].kind.group == second[0].kind.group);
    let mut groups: Vec<_> =
        by_group.map(|kinds| Group { name: kinds[0][0].kind.group.clone(), kinds: kinds.to_vec() }).collect();
    groups.iter_mut().for_each(|group| group.kinds.sort_by_cached_key(|versions| versions[0].kind.name.to_lowercase()));
    let mut items: Vec<_> = groups.iter().map(|group| place_group(draft, group)).collect();
    let definitions = (!schemas.is_empty()).then(|| place_schemas(draft, schemas));
    if let Some(page) = definitions {
        // Beside Kinds they are only parts, and hundreds: too many for the sidebar of each.
        let listed =
            schemas.iter().filter(|_| kinds.is_empty()).map(|(name, page)| NavItem::page(short_name(name), *page));
        items.push(NavItem { children: listed.collect(), ..NavItem::page("Definitions", page) });
    }
    if !changes.is_empty() {
        let versions = changes.iter().map(|(version, page)| NavItem::page(version, *page));
        items.push(NavItem::section("API changes", versions.collect()));
    }
    let mut page = Page::new("api", "API reference", Area::API);
    for Group { name, .. } in &groups {
        page.add_section(2, name, name);
    }
    let index = draft.add(page, Body::Api(Box::new(ApiBody::Index(IndexBody { groups, definitions, changes }))));
    draft.areas.insert(Area::API, NavItem { children: items, ..NavItem::page(Area::API.title(), index) });
}

fn place_group(draft: &mut Draft<'_>, group: &Group) -> NavItem {
    let kind = |versions: &Arc<[Version]>| {
        let others = versions[1..]
            .iter()
            .map(|other| NavItem::page(&format!("{} {}", other.kind.name, other.kind.version), other.page));
        NavItem { children: others.collect(), ..NavItem::page(&versions[0].kind.name, versions[0].page) }
    };
    let mut page = Page::new(&format!("api/{}", group.name), &group.name, Area::API);
    page.description = Some(format!("An API group of {}.", portolan_model::counted(group.kinds.len(), "Kind")));
    let body = IndexBody { groups: vec![group.clone()], ..IndexBody::default() };
    let page = draft.add(page, Body::Api(Box::new(ApiBody::Index(body))));
    NavItem { children: group.kinds.iter().map(kind).collect(), ..NavItem::page(&group.name, page) }
}

/// Lists the named schemas under what their names start with, which for Kubernetes is a Go package.
fn place_schemas(draft: &mut Draft<'_>, schemas: &[(&str, PageId)]) -> PageId {
    let mut packages: std::collections::BTreeMap<&str, Vec<ListingEntry>> = std::collections::BTreeMap::new();
    for (name, page) in schemas {
        let (title, page) = (short_name(name), &draft.pages[*page]);
        let summary = page.description.clone().unwrap_or_default();
        let entry = ListingEntry { title: title.to_owned(), href: page.href.clone(), summary };
        packages.entry(name[..name.len() - title.len()].trim_end_matches('.')).or_default().push(entry);
    }
    let groups = packages.into_iter().map(|(title, entries)| ListingGroup { title: title.to_owned(), entries });
    draft.add(Page::new("api/definitions", "Definitions", Area::API), Body::Listing(groups.collect()))
}
