//! Places a page for each version of each Kind, and a symbol for each field.

use std::{collections::BTreeMap, sync::Arc};

use portolan_model::schema::{Kind, Schema};

use crate::{
    draft::Draft,
    nav::NavItem,
    page::{Area, Body, Page, PageId},
    symbols::{Symbol, SymbolKind, Symbols},
};

pub(crate) fn place(draft: &mut Draft<'_>, kinds: &[Arc<Kind>]) {
    let mut groups: BTreeMap<&str, BTreeMap<_, &Kind>> = BTreeMap::new();
    for kind in kinds {
        groups.entry(&kind.group).or_default().entry((&kind.name, &kind.version)).or_insert(kind);
    }
    let sections = groups.into_iter().map(|(group, kinds)| {
        let item = |kind: &Kind| NavItem::page(&format!("{} {}", kind.name, kind.version), place_kind(draft, kind));
        NavItem::section(group, kinds.into_values().map(item).collect())
    });
    let sections = sections.collect();
    draft.add_area(Area::Api, "api", "API reference", sections);
}

fn place_kind(draft: &mut Draft<'_>, kind: &Kind) -> PageId {
    let Kind { group, version, name, schema, span } = kind;
    let first = draft.symbols.list.len();
    let root = Symbol {
        type_name: format!("{group}/{version}").into(),
        doc: draft.symbols.intern(schema.doc.as_ref()),
        constraints: schema.constraints.clone(),
        ..Symbol::new(format!("api:{group}/{version}/{name}"), SymbolKind::Kind, name, draft.next_page(), span)
    };
    draft.symbols.list.push(root.clone());
    add_fields(&mut draft.symbols, &root, schema);
    let mut page = Page::new(&format!("api/{group}/{version}/{}", name.to_lowercase()), name, Area::Api);
    page.description = schema.doc.as_ref().map(|doc| doc.prose.first_sentence());
    page.source = Some(span.file.clone());
    draft.add(page, Body::Symbols(first..draft.symbols.list.len()))
}

fn add_fields(symbols: &mut Symbols, parent: &Symbol, schema: &Schema) {
    for nested in schema.items.iter().chain(&schema.values) {
        add_fields(symbols, parent, nested);
    }
    for property in &schema.properties {
        let name = &property.name;
        let field = Symbol {
            anchor: if parent.anchor.is_empty() { name.clone() } else { format!("{}.{name}", parent.anchor) },
            depth: parent.depth + 1,
            type_name: type_name(&property.schema).into(),
            required: property.required,
            doc: symbols.intern(property.schema.doc.as_ref()),
            constraints: property.schema.constraints.clone(),
            ..Symbol::new(format!("{}.{name}", parent.id), SymbolKind::Field, name, parent.page, &property.span)
        };
        symbols.list.push(field.clone());
        add_fields(symbols, &field, &property.schema);
    }
}

fn type_name(schema: &Schema) -> String {
    match (&schema.items, &schema.values) {
        (Some(items), _) => format!("[]{}", type_name(items)),
        (_, Some(values)) => format!("map[string]{}", type_name(values)),
        _ => schema.json_type.clone().unwrap_or_else(|| "any".into()),
    }
}
