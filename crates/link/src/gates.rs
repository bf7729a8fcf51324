//! The feature gates of a site, and the page that lists them.

use std::collections::BTreeSet;

use portolan_model::{Href, Language, counted};
use rustc_hash::FxHashSet;

use crate::{
    content::Body,
    draft::Draft,
    nav::NavItem,
    page::{Area, Page},
    symbols::{Symbol, Symbols},
};

const TITLE: &str = "Feature gates";

/// A feature gate.
#[derive(Debug)]
pub struct Gate {
    /// Its name, which is its anchor too.
    pub name: String,
    /// Its entry in the list.
    pub href: Href,
    /// The symbols that a marker says it guards. One stands for all that share a declaration.
    pub guards: Vec<u32>,
}

/// Places the list of the gates that prose has `called` so and of those that markers declare. Gives them by name.
///
/// A site of guides alone has no such list, and so no gates.
/// A gate is listed only if it `is_own`, or if a marker in the project's own source declares it.
pub(crate) fn place(
    draft: &mut Draft<'_>,
    symbols: &Symbols,
    called: &BTreeSet<String>,
    is_own: impl Fn(&str) -> bool,
) -> Vec<Gate> {
    let mut marked: Vec<_> = (0..).zip(&symbols.list).filter(|(_, symbol)| !gates_of(symbol).is_empty()).collect();
    let by_marker = marked.iter().flat_map(|(_, symbol)| gates_of(symbol).iter().map(move |name| (name, symbol)));
    let by_marker = by_marker
        .filter(|(name, symbol)| is_gate_like(name) && (symbol.id.language() != Language::Api || is_own(name)));
    let names: BTreeSet<_> = called.iter().filter(|name| is_own(name)).chain(by_marker.map(|(name, _)| name)).collect();
    let Some(href) = add_page(draft, &names) else { return Vec::new() };
    let gate = |name: &String| Gate { name: name.clone(), href: href.with_anchor(name), guards: Vec::new() };
    let mut gates: Vec<_> = names.into_iter().map(gate).collect();

    marked.sort_by_key(|(index, symbol)| (symbol.id.language(), symbol.depth, *index));
    let mut listed = FxHashSet::default();
    for (index, symbol) in marked {
        let mut twins = symbols.twins.among(index as usize, &symbols.list);
        let declaration = twins.find(|twin| twin.id.language() == Language::Go).unwrap_or(symbol);
        for name in gates_of(symbol).iter().filter(|name| listed.insert((*name, &declaration.span))) {
            if let Some(gate) = position(&gates, name) {
                gates[gate].guards.push(index);
            }
        }
    }
    gates
}

/// The index of the gate called `name`.
pub(crate) fn position(gates: &[Gate], name: &str) -> Option<usize> {
    gates.binary_search_by(|gate| gate.name.as_str().cmp(name)).ok()
}

fn add_page(draft: &mut Draft<'_>, names: &BTreeSet<&String>) -> Option<Href> {
    let first_generated = draft.areas.keys().copied().find(|area| *area != Area::Guides)?;
    let preferred = [Area::API, Area::Releases, Area::Guides].into_iter().find(|area| draft.areas.contains_key(area));
    let area = Some(preferred.unwrap_or(first_generated)).filter(|_| !names.is_empty())?;
    // A gate belongs to no chart and no package, so the list is never in their folder.
    let folder = if area == Area::Releases { area } else { Area::API }.name();
    let mut page = Page::new(&format!("{folder}/feature-gates"), TITLE, area);
    page.description = Some(format!("{}.", counted(names.len(), "feature gate")));
    page.anchors = names.iter().map(|name| (*name).clone()).collect();
    let page = draft.add(page, Body::Gates);
    let root = draft.areas.get_mut(&area)?;
    let at = if area == Area::Releases { 0 } else { root.children.len() };
    root.children.insert(at, NavItem::page(TITLE, page));
    Some(draft.pages[page].href.clone())
}

fn gates_of(symbol: &Symbol) -> &[String] {
    symbol.constraints.as_ref().map_or(&[], |constraints| &constraints.feature_gates)
}

fn is_gate_like(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}
