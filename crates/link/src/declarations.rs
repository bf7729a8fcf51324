//! Places the page of a Go or proto package, and a symbol for each declaration.

use portolan_model::{
    Href,
    declaration::{Declaration, DeclarationKind},
};
use rustc_hash::FxHashSet;

use crate::{
    draft::Draft,
    nav::NavItem,
    page::{Area, Body, OutlineEntry, Page},
    symbols::{Symbol, SymbolKind},
};

/// Places the package `name`, whose URLs and ids start with `language`.
pub(crate) fn place_package(
    draft: &mut Draft<'_>,
    area: Area,
    language: &str,
    name: &str,
    declarations: &[&Declaration],
) -> NavItem {
    let first = draft.symbols.list.len();
    let mut page = Page::new(&format!("{language}/{name}"), name, area);
    let mut taken = FxHashSet::default();
    for declaration in declarations {
        add(draft, &format!("{language}:{name}"), "", 0, declaration, &mut taken);
    }
    let types = draft.symbols.list[first..].iter().filter(|symbol| symbol.kind == SymbolKind::Type);
    page.outline = types
        .map(|symbol| OutlineEntry { level: 2, title: symbol.anchor.clone(), href: Href::fragment(&symbol.anchor) })
        .collect();
    NavItem::page(name, draft.add(page, Body::Symbols(first..draft.symbols.list.len())))
}

fn add(
    draft: &mut Draft<'_>,
    package: &str,
    prefix: &str,
    depth: usize,
    declaration: &Declaration,
    taken: &mut FxHashSet<String>,
) {
    let anchor = format!("{prefix}{}", declaration.name);
    if !taken.insert(anchor.clone()) {
        return;
    }
    let kind = match declaration.kind {
        DeclarationKind::Type => SymbolKind::Type,
        DeclarationKind::Function => SymbolKind::Function,
        DeclarationKind::Field => SymbolKind::Field,
        DeclarationKind::Value => SymbolKind::Value,
    };
    let symbol = Symbol {
        anchor: anchor.clone(),
        depth,
        type_name: declaration.signature.clone().into(),
        doc: draft.symbols.intern(declaration.doc.as_ref()),
        ..Symbol::new(format!("{package}.{anchor}"), kind, &declaration.name, draft.next_page(), &declaration.span)
    };
    draft.symbols.list.push(symbol);
    for member in &declaration.members {
        add(draft, package, &format!("{anchor}."), depth + 1, member, taken);
    }
}
