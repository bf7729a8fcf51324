//! Turns what each linked page mentions and shows into what mentions and shows each symbol and each gate.

use portolan_model::Language;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    citation::Citation,
    examples::{Sample, Showing},
    mentions::{Meaning, Mentioning},
    relation::Relation,
    symbols::SymbolKind,
    targets::Targets,
};

/// A declaration that more fields repeat is common to all Kinds, and a mention of it is about none of them.
const MOST_TWINS: usize = 64;

/// Who uses what. Symbols, gates and citations are named by their indexes.
#[derive(Debug)]
pub struct Backlinks {
    /// The notes, newest first, then the guides, then the examples.
    pub citations: Vec<Citation>,
    /// For each symbol, the citations that mention it.
    pub mentions: Relation,
    /// For each citation, the symbols that it names.
    pub named: Relation,
    /// For each Kind and field, the citations of the examples that use it.
    pub examples: Relation,
    /// The example to show on a Kind's page, by the Kind's symbol.
    pub samples: FxHashMap<usize, Sample>,
    /// For each gate, the citations that name it.
    pub gate_mentions: Relation,
}

impl Backlinks {
    pub(crate) fn new<'a>(
        targets: &Targets,
        mentioning: impl Iterator<Item = &'a Mentioning>,
        (showing, samples): (impl Iterator<Item = &'a Showing>, FxHashMap<usize, Sample>),
    ) -> Self {
        let main_versions: FxHashMap<_, _> = targets.lexicon.names.main_versions().collect();
        let (mut citations, mut named, mut mentions, mut gates) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (index, (citation, meanings)) in (0..).zip(mentioning) {
            citations.push(citation.clone());
            for meaning in meanings {
                match *meaning {
                    Meaning::Gate(gate) => gates.push((gate as u32, index)),
                    Meaning::Symbol(symbol) => {
                        named.push((index, symbol as u32));
                        // A reader looks for a field's history in the schema, and for a Kind's in its main version.
                        let same = twins_in_schemas(targets, symbol)
                            .chain([symbol])
                            .chain(main_versions.get(&symbol).copied());
                        mentions.extend(same.map(|symbol| (symbol as u32, index)));
                    }
                }
            }
        }
        let mut examples = Vec::new();
        for (citation, symbols) in showing {
            let is_same =
                |last: &Citation| !last.is_note && (&last.href, &last.title) == (&citation.href, &citation.title);
            if !citations.last().is_some_and(is_same) {
                citations.push(citation.clone());
            }
            examples.extend(symbols.iter().map(|symbol| (*symbol as u32, citations.len() as u32 - 1)));
        }
        let [mentions, named, examples, gate_mentions] = [mentions, named, examples, gates].map(Relation::new);
        Self { citations, mentions, named, examples, samples, gate_mentions }
    }
}

fn twins_in_schemas(targets: &Targets, symbol: usize) -> impl Iterator<Item = usize> {
    let symbols = &targets.symbols;
    let is_common = symbols.twins.of(symbol).len() > MOST_TWINS;
    symbols
        .twins_of(symbol)
        .take_while(move |_| !is_common)
        .filter(|twin| symbols.at(*twin).id.language() == Language::Api)
}

/// `described` has each gate that a description names, with its symbol. Twins repeat one, so one stands for all.
pub(crate) fn distinct_descriptions(targets: &Targets, mut described: Vec<(usize, usize)>) -> Relation {
    let symbols = &targets.symbols;
    let with_twins =
        |(gate, symbol): (usize, usize)| symbols.twins_of(symbol).chain([symbol]).map(move |same| (gate, same));
    let gates = targets.gates.iter().enumerate();
    let guards = gates.flat_map(|(index, gate)| gate.guards.iter().map(move |guard| (index, *guard as usize)));
    let mut listed: FxHashSet<_> = guards.flat_map(with_twins).collect();
    described.sort_unstable();
    described.retain(|pair| {
        let is_new = with_twins(*pair).all(|same| !listed.contains(&same));
        listed.extend(with_twins(*pair));
        is_new && symbols.at(pair.1).kind != SymbolKind::Function
    });
    Relation::new(described.into_iter().map(|(gate, symbol)| (gate as u32, symbol as u32)).collect())
}
