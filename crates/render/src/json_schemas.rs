//! The JSON Schema of each version of each Kind, in the layout that kubeconform and the catalogues of CRDs use.

use portolan_link::{Site, page::PageId};
use portolan_model::schema::Property;
use portolan_schema::json_schema::json_schema;
use rustc_hash::FxHashMap;

/// The path of each schema that the project's static folders do not bring, with the page of its Kind.
pub(crate) fn files(site: &Site) -> impl Iterator<Item = (String, PageId)> {
    let all = site.page_ids().filter_map(|id| Some((site.page(id).json_schema()?, id)));
    all.filter(|(path, _)| !site.static_files().contains_key(path))
}

/// The schema of the Kind on the page `id`. A field has the description that the page shows, which may be its twin's.
pub(crate) fn render(site: &Site, id: PageId) -> Vec<u8> {
    let Some((body, kind)) = site.body(id).schema().and_then(|body| Some((body, body.kind.as_ref()?))) else {
        return Vec::new();
    };
    // The fields of an OpenAPI file are described where they are defined.
    let fields = if kind.definitions.is_empty() { &site.symbols.list[body.symbols.clone()] } else { &[] };
    let described = fields.iter().filter_map(|field| Some((&field.span, site.symbols.doc(field)?.source.as_str())));
    let descriptions: FxHashMap<_, _> = described.collect();
    json_schema(kind, &|property: &Property| descriptions.get(&property.span).copied())
}
