//! The views of the API reference.

mod changes;
mod index;
mod schema;

use portolan_link::{
    Site,
    content::api::{ApiBody, Version},
    page::PageId,
};
use portolan_model::{Diagnostic, Href, SymbolId};
use serde::Serialize;
use tera::Value;

use super::value;
use crate::{Renderer, prose::Printer};

/// The template and the `content` of a page.
pub(super) fn content(
    renderer: Renderer<'_>,
    id: PageId,
    body: &ApiBody,
    printer: &mut Printer<'_>,
) -> Result<(&'static str, Value), Diagnostic> {
    Ok(match body {
        ApiBody::Index(body) => ("api-index.html", value(index::index(renderer.site, body))),
        ApiBody::Schema(body) => ("api-schema.html", value(schema::schema(renderer, id, body, printer)?)),
        ApiBody::Changes(body) => ("api-changes.html", value(changes::changes(renderer.site, body))),
    })
}

#[derive(Serialize)]
struct VersionView<'a> {
    name: &'a str,
    href: &'a Href,
    current: bool,
    /// "not served" or "deprecated", if it is either.
    caution: Option<&'static str>,
}

fn versions<'a>(site: &'a Site, versions: &'a [Version], current: Option<PageId>) -> Vec<VersionView<'a>> {
    let view = |Version { kind, page }: &'a Version| VersionView {
        name: &kind.version,
        href: &site.page(*page).href,
        current: current == Some(*page),
        caution: if kind.resource.unserved {
            Some("not served")
        } else {
            kind.resource.deprecated.then_some("deprecated")
        },
    };
    versions.iter().map(view).collect()
}

/// The address of the symbol with `id`, or of the one that only a further variant has.
fn href_of(site: &Site, id: &SymbolId, variant: Option<&str>) -> Option<Href> {
    site.symbol_href(id).or_else(|| site.symbol_href(&id.in_variant(variant?)))
}
