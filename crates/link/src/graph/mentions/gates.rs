//! Feature gates: which names are such, and the page that lists them.

use std::collections::BTreeSet;

use portolan_model::{Href, Language};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::passage::{Passage, Written, is_capitalised, is_compound, is_one_of, words};
use crate::{
    draft::Draft,
    graph::{Gate, Graph},
    nav::NavItem,
    page::{Area, Body, Page},
    symbols::{Symbol, Symbols},
};

const TITLE: &str = "Feature gates";
/// How many words a list of gates may have between a name and the words "feature gates".
const LONGEST_LIST: usize = 24;
/// Words that may stand between a name and "feature gate".
const QUALIFIERS: [&str; 10] =
    ["alpha", "beta", "ga", "gaed", "stable", "experimental", "kubelet", "kubeadm", "client", "go"];

/// The gates that markers declare, and those that `passages` call so.
pub(super) fn discover(symbols: &Symbols, passages: &[&Passage]) -> Vec<Gate> {
    let passages = passages.par_iter().filter(|passage| may_name_gate(&passage.text));
    let called = passages.flat_map_iter(|passage| passage.mentions().filter(|written| is_called_gate(*written)));
    let called: Vec<_> = called.map(|written| written.name).collect();
    let marked = symbols.list.iter().flat_map(gates_of).map(String::as_str).filter(|name| is_gate_like(name));
    let names: BTreeSet<_> = called.into_iter().chain(marked).collect();
    names.into_iter().map(|name| Gate { name: name.to_owned(), ..Gate::default() }).collect()
}

fn gates_of(symbol: &Symbol) -> &[String] {
    symbol.constraints.as_ref().map_or(&[], |constraints| &constraints.feature_gates)
}

fn may_name_gate(text: &str) -> bool {
    text.contains("eature")
}

fn is_gate_like(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

/// Whether the words beside `written` say that it is a feature gate, alone or in a list.
pub(super) fn is_called_gate(written: Written<'_>) -> bool {
    let name = written.name;
    let is_name = is_compound(name) || name.len() > 3 && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    if !is_name || !is_capitalised(name) || name.starts_with("FeatureGate") || is_one_of(name, &QUALIFIERS) {
        return false;
    }
    let ends_clause = ['.', ';', '(', ')', '=', '/'];
    let after = written.after().split(ends_clause).next().unwrap_or_default();
    let before = written.before().trim_end_matches('=').rsplit(ends_clause).next().unwrap_or_default();
    may_name_gate(after) && phrase_follows(after) || may_name_gate(before) && phrase_precedes(before)
}

fn is_list_word(word: &str) -> bool {
    ["and", "or"].contains(&word) || is_capitalised(word) && is_compound(word) && !word.starts_with("FeatureGate")
}

/// Whether `first` and `second` are "feature gate" or the like, and if so whether in the plural.
fn phrase(first: &str, second: &str) -> Option<bool> {
    let is_phrase = first.eq_ignore_ascii_case("feature") && is_one_of(second, &["gate", "gates", "flag", "flags"]);
    is_phrase.then(|| second.ends_with('s'))
}

fn joined_phrase(word: &str) -> Option<bool> {
    is_one_of(word, &["featuregate", "featuregates"]).then(|| word.ends_with('s'))
}

fn phrase_follows(after: &str) -> bool {
    let listed = words(after).take(LONGEST_LIST).take_while(|word| is_list_word(word)).count();
    let mut rest = words(after).skip(listed).skip_while(|word| is_one_of(word, &QUALIFIERS));
    let Some(first) = rest.next() else { return false };
    let Some(is_plural) = joined_phrase(first).or_else(|| phrase(first, rest.next()?)) else { return false };
    // In "the StatefulSet feature gate MaxUnavailable", the gate is what comes after.
    let names_another = rest.next().is_some_and(|next| is_capitalised(next) && is_compound(next));
    let is_apart = after.trim_start_matches(['"', '\'']).starts_with([',', ':']);
    !names_another && if listed > 0 { is_plural } else { !is_apart }
}

fn phrase_precedes(before: &str) -> bool {
    let listed = words(before).rev().take(LONGEST_LIST).take_while(|word| is_list_word(word)).count();
    let mut rest = words(before).rev().skip(listed).skip_while(|word| ["named", "called"].contains(word));
    let Some(last) = rest.next() else { return false };
    let Some(is_plural) = joined_phrase(last).or_else(|| phrase(rest.next()?, last)) else { return false };
    let is_apart = before.trim_end_matches([' ', '"', '\'']).ends_with(',');
    if listed > 0 { is_plural && words(before).next_back() != Some(last) } else { !is_apart }
}

/// Whether a paragraph is about features, so that the name of a gate in it means that gate.
pub(super) fn speaks_of_features(paragraph: &str) -> bool {
    const WORDS: [&str; 12] = [
        "feature",
        "features",
        "gate",
        "gates",
        "featuregate",
        "alpha",
        "beta",
        "ga",
        "stable",
        "enabled",
        "disabled",
        "graduated",
    ];
    words(paragraph).any(|word| is_one_of(word, &WORDS))
}

/// Places the page of the gates in the first area that the site has, and lists what each guards.
pub(super) fn place(draft: &mut Draft<'_>, graph: &mut Graph) {
    let others = draft.areas.keys().copied().filter(|area| *area != Area::Guides);
    let home = [Area::API, Area::Releases].into_iter().find(|area| draft.areas.contains_key(area)).or(others.min());
    let Some(area) = home.filter(|_| !graph.gates.is_empty()) else { return graph.gates.clear() };
    let mut page = Page::new(&format!("{}/feature-gates", area.name()), TITLE, area);
    page.description = Some(format!("{}.", portolan_model::counted(graph.gates.len(), "feature gate")));
    page.anchors = graph.gates.iter().map(|gate| gate.name.clone()).collect();
    let page = draft.add(page, Body::Gates);
    if let Some(root) = draft.areas.get_mut(&area) {
        let at = if area == Area::Releases { 0 } else { root.children.len() };
        root.children.insert(at, NavItem::page(TITLE, page));
    }
    graph.gates_page = Some(page);

    let mut marked: Vec<_> =
        (0..).zip(&draft.symbols.list).filter(|(_, symbol)| !gates_of(symbol).is_empty()).collect();
    marked.sort_by_key(|(index, symbol)| (draft.pages[symbol.page].area, symbol.depth, *index));
    let mut listed = FxHashSet::default();
    for (index, symbol) in marked {
        let twins = graph.twins.among(index as usize, &draft.symbols.list);
        let declaration = twins.chain([symbol]).find(|twin| twin.id.language() == Language::Go).unwrap_or(symbol);
        for name in gates_of(symbol).iter().filter(|name| listed.insert((*name, &declaration.span))) {
            if let Ok(gate) = graph.gates.binary_search_by(|gate| gate.name.cmp(name)) {
                graph.gates[gate].guards.push(index);
            }
        }
    }
}

/// The index and the address of each gate, by its name.
pub(super) fn by_name(draft: &Draft<'_>, graph: &Graph) -> FxHashMap<String, (usize, Href)> {
    let Some(page) = graph.gates_page else { return FxHashMap::default() };
    let entry =
        |(index, gate): (usize, &Gate)| (gate.name.clone(), (index, draft.pages[page].href.with_anchor(&gate.name)));
    graph.gates.iter().enumerate().map(entry).collect()
}
