//! Turns what each page mentions into what mentions each symbol and each gate.

use portolan_model::Language;

use rustc_hash::{FxHashMap, FxHashSet};

use super::meaning::Meaning;
use crate::{
    graph::{Graph, Place, Relation, Tree},
    releases::Stream,
    symbols::SymbolKind,
};

/// A declaration that more fields repeat is common to all Kinds, and a mention of it is about none of them.
const MOST_TWINS: usize = 64;

/// A place, and what it mentions.
pub(super) struct Cited {
    pub(super) place: Place,
    pub(super) meanings: Vec<Meaning>,
}

/// The places of all pages: those of the releases, newest first, and then the others.
pub(super) fn in_order(mut on_pages: Vec<Vec<Cited>>, streams: &[Stream]) -> Vec<Cited> {
    let releases = streams.iter().flat_map(|stream| stream.releases.iter().rev()).map(|listed| listed.page.index());
    releases.chain(0..on_pages.len()).flat_map(|page| std::mem::take(&mut on_pages[page])).collect()
}

/// `main_versions` has the symbol of each further version of a Kind, with that of the main one.
pub(super) fn add_places(
    graph: &mut Graph,
    tree: &Tree<'_>,
    main_versions: &FxHashMap<usize, usize>,
    cited: Vec<Cited>,
) {
    let (mut named, mut mentions) = (Vec::new(), Vec::new());
    for Cited { place, meanings } in cited {
        let index = graph.places.len() as u32;
        graph.places.push(place);
        for meaning in meanings {
            match meaning {
                Meaning::Gate(gate) if graph.gates[gate].places.last() == Some(&index) => {}
                Meaning::Gate(gate) => graph.gates[gate].places.push(index),
                Meaning::Symbol(symbol) => {
                    named.push((index, symbol as u32));
                    // A reader looks for a field's history in the schema, and for a Kind's in its main version.
                    let twins = Some(graph.twins.of(symbol)).filter(|twins| twins.len() <= MOST_TWINS);
                    let twins = twins.into_iter().flatten().map(|twin| *twin as usize);
                    let in_schemas = twins.filter(|twin| tree.at(*twin).id.language() == Language::Api);
                    let same = in_schemas.chain([symbol]).chain(main_versions.get(&symbol).copied());
                    mentions.extend(same.map(|symbol| (symbol as u32, index)));
                }
            }
        }
    }
    (graph.named, graph.mentions) = (Relation::new(named), Relation::new(mentions));
}

/// Lists each symbol with the gate that its description names. Twins repeat a description, so one stands for all.
pub(super) fn add_described(graph: &mut Graph, tree: &Tree<'_>, mut described: Vec<(usize, usize)>) {
    let guards =
        graph.gates.iter().enumerate().flat_map(|(gate, found)| found.guards.iter().map(move |at| (gate, *at)));
    let with_twins = |(gate, symbol): (usize, u32)| {
        graph.twins.of(symbol as usize).iter().copied().chain([symbol]).map(move |same| (gate, same))
    };
    let mut listed: FxHashSet<_> = guards.flat_map(with_twins).collect();
    described.sort_unstable();
    described.retain(|(gate, symbol)| {
        let is_new = with_twins((*gate, *symbol as u32)).all(|same| !listed.contains(&same));
        listed.extend(with_twins((*gate, *symbol as u32)));
        is_new && tree.at(*symbol).kind != SymbolKind::Function
    });
    described.into_iter().for_each(|(gate, symbol)| graph.gates[gate].described.push(symbol as u32));
}
