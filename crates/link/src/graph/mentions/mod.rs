//! Links the names of Kinds, fields, declarations and feature gates in prose, and notes who mentions what.
//!
//! Each piece of prose becomes a `passage`. Those give the `gates`, and then `meaning` decides on each name.

mod declared;
mod gates;
mod kinds;
mod meaning;
mod passage;
mod record;

use std::sync::Arc;

use portolan_model::{Href, Language, Prose, changelog::Block, field::Doc};
use portolan_schema::short_name;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::{
    kinds::Kinds,
    meaning::{Lexicon, Meaning, Setting},
    passage::{Passage, set_links},
    record::Cited,
};
use super::{Graph, Place, Sources, Tree};
use crate::{
    draft::Draft,
    page::{Body, Page},
    symbols::{Lookup, SymbolKind},
};

/// How much of a note is shown where it is listed, in bytes.
const LONGEST_EXCERPT: usize = 200;

pub(super) fn link(draft: &mut Draft<'_>, sources: &Sources<'_>, graph: &mut Graph) {
    if draft.symbols.list.is_empty() && sources.streams.is_empty() {
        return;
    }
    let read = |body: &mut Body| pieces(body).iter().map(|(prose, _)| Passage::of(prose)).collect::<Vec<_>>();
    let on_pages: Vec<_> = draft.bodies.par_iter_mut().map(read).collect();
    let in_docs: Vec<_> = draft.symbols.docs.par_iter().map(|doc| Passage::of(&doc.prose)).collect();
    let all: Vec<_> = on_pages.iter().flatten().chain(&in_docs).flatten().collect();
    graph.gates = gates::discover(&draft.symbols, &all);
    gates::place(draft, graph);
    if draft.symbols.list.is_empty() && graph.gates.is_empty() {
        return;
    }

    let mut docs = std::mem::take(&mut draft.symbols.docs);
    let tree = Tree::new(&draft.symbols);
    let kinds = Kinds::new(&draft.bodies, sources.go, &tree, &graph.twins);
    let lexicon = Lexicon::new((&tree, &graph.twins), kinds, gates::by_name(draft, graph), &all);
    let linker = Linker { lexicon, pages: draft.pages.all() };
    let pages = draft.bodies.par_iter_mut().zip(&on_pages).enumerate();
    let cited: Vec<_> = pages.map(|(index, (body, passages))| linker.link_page(body, index, passages)).collect();
    let described = linker.link_docs(&mut docs, &in_docs);
    let main_versions = linker.lexicon.kinds.all().flat_map(|family| family.with_main()).collect();
    record::add_places(graph, &tree, &main_versions, record::in_order(cited, sources.streams));
    record::add_described(graph, &tree, described);
    draft.symbols.docs = docs;
}

/// The prose of `body` in which names are linked. In a release, each piece comes with its anchor.
fn pieces(body: &mut Body) -> Vec<(&mut Prose, &str)> {
    match body {
        Body::Guide(guide) => vec![(&mut guide.prose, "")],
        Body::Package(package) => vec![(&mut package.overview, "")],
        Body::Release(release) => {
            let sections = release.sections.iter_mut().flat_map(|section| {
                let anchor = section.heading.as_ref().and_then(|heading| heading.anchor.as_deref()).unwrap_or_default();
                section.blocks.iter_mut().filter_map(move |block| match block {
                    Block::Note(note) => Some((&mut note.prose, note.anchor.as_str())),
                    Block::Prose(prose) => Some((prose, anchor)),
                    _ => None,
                })
            });
            sections.collect()
        }
        _ => Vec::new(),
    }
}

/// What a passage mentions.
#[derive(Default)]
struct Reading {
    /// The mentions to link, each by its number.
    links: Vec<(usize, Href)>,
    /// All that it means, each with where it stands.
    meanings: Vec<(usize, Meaning)>,
}

struct Linker<'a> {
    lexicon: Lexicon<'a>,
    pages: &'a [Page],
}

impl Linker<'_> {
    /// Each thing is linked once a paragraph. A name for which `is_own` holds is not linked.
    fn read(&self, passage: &Passage, setting: Setting<'_>, is_own: impl Fn(&str) -> bool) -> Reading {
        let symbols = self.lexicon.tree.symbols;
        let (mut reading, mut linked) = (Reading::default(), FxHashSet::default());
        for (number, written) in passage.mentions().enumerate() {
            let Some(meaning) = self.lexicon.meaning(written, setting) else { continue };
            let href = match meaning {
                _ if !linked.insert((written.block, meaning)) => continue,
                Meaning::Symbol(_) if is_own(written.name) => continue,
                Meaning::Symbol(index) => symbols.list[index].href(self.pages),
                Meaning::Gate(_) => self.lexicon.gates[written.name].1.clone(),
            };
            reading.links.push((number, href));
            reading.meanings.push((written.at, meaning));
        }
        for (at, id) in &passage.links {
            if let Lookup::Found(index) = symbols.find(&percent_encoding::percent_decode_str(id).decode_utf8_lossy()) {
                reading.meanings.push((*at, Meaning::Symbol(symbols.shown(index))));
            }
        }
        reading.meanings.sort_by_key(|(at, _)| *at);
        reading
    }

    fn link_page(&self, body: &mut Body, index: usize, passages: &[Option<Passage>]) -> Vec<Cited> {
        let (page, package) = (&self.pages[index], matches!(body, Body::Package(_)).then_some(index));
        let (is_release, is_guide) = (matches!(body, Body::Release(_)), matches!(body, Body::Guide(_)));
        let setting = Setting { subject: if is_guide { &page.title } else { "" }, group: "", package };
        let mut cited = Vec::new();
        for ((prose, anchor), passage) in pieces(body).into_iter().zip(passages) {
            let Some(passage) = passage else { continue };
            let Reading { links, meanings } = self.read(passage, setting, |_| false);
            if !links.is_empty() {
                set_links(prose, links);
            }
            if is_guide {
                cited.extend(cite_guide(page, passage, meanings));
            } else if is_release && !meanings.is_empty() {
                let href = Some(page.href.with_anchor(anchor));
                let place = Place { is_note: true, href, title: page.title.clone(), detail: excerpt(&passage.text) };
                cited.push(Cited { place, meanings: meanings.into_iter().map(|(_, meaning)| meaning).collect() });
            }
        }
        cited
    }

    /// Links the descriptions. Gives each gate that one names, with the shallowest symbol that has that description.
    fn link_docs(&self, docs: &mut [Arc<Doc>], passages: &[Option<Passage>]) -> Vec<(usize, usize)> {
        let tree = self.lexicon.tree;
        let owners = owners(tree, docs.len());
        let link = |((doc, passage), owner): ((&mut Arc<Doc>, &Option<Passage>), Option<Owner>)| {
            let passage = passage.as_ref()?;
            let (symbol, top) = owner.map(|owner| (tree.at(owner.symbol), tree.at(owner.top))).unzip();
            let kind = top.filter(|top| top.kind == SymbolKind::Kind && owner.is_some_and(|owner| !owner.is_shared));
            let group = top.and_then(|top| top.id.group()).unwrap_or_default();
            let package = top.filter(|top| top.id.language() != Language::Api).map(|top| top.page.index());
            let setting = Setting { subject: kind.map_or("", |kind| &kind.name), group, package };
            // A description starts with the name of what it describes, and a link to its own page leads nowhere.
            let own = [symbol, top.filter(|_| owner.is_some_and(|owner| !owner.is_shared))];
            let is_own = |name: &str| {
                let is_it =
                    |own: &str| [name, name.trim_end_matches('s')].iter().any(|name| own.eq_ignore_ascii_case(name));
                own.iter().flatten().any(|own| is_it(short_name(&own.name)))
            };
            let Reading { links, meanings } = self.read(passage, setting, is_own);
            if !links.is_empty() {
                set_links(&mut Arc::make_mut(doc).prose, links);
            }
            let symbol = owner?.symbol;
            let gate = move |(_, meaning)| if let Meaning::Gate(gate) = meaning { Some((gate, symbol)) } else { None };
            Some(meanings.into_iter().filter_map(gate))
        };
        docs.par_iter_mut().zip(passages).zip(owners).filter_map(link).flatten_iter().collect()
    }
}

/// Who has a description.
#[derive(Clone, Copy)]
struct Owner {
    /// The shallowest symbol that has it.
    symbol: usize,
    /// The Kind or the type that this symbol is in.
    top: usize,
    /// Whether a Kind or a type of another name has it too.
    is_shared: bool,
}

fn owners(tree: &Tree<'_>, count: usize) -> Vec<Option<Owner>> {
    let (mut owners, mut top) = (vec![None; count], 0);
    for (index, symbol) in tree.symbols.list.iter().enumerate() {
        top = if symbol.depth == 0 { index } else { top };
        let Some(doc) = symbol.doc else { continue };
        let owner: &mut Owner = owners[doc].get_or_insert(Owner { symbol: index, top, is_shared: false });
        owner.is_shared |= owner.top != top && tree.at(owner.top).name != tree.at(top).name;
        if symbol.depth < tree.at(owner.symbol).depth && !symbol.is_copy {
            (owner.symbol, owner.top) = (index, top);
        }
    }
    owners
}

/// A guide is listed once with each thing that it mentions, by the section that first does.
fn cite_guide(page: &Page, passage: &Passage, mut meanings: Vec<(usize, Meaning)>) -> Vec<Cited> {
    let mut seen = FxHashSet::default();
    meanings.retain(|(_, meaning)| seen.insert(*meaning));
    let start_of = |at: usize| passage.section_at(at).map(|section| section.start);
    let cite = |in_section: &[(usize, Meaning)]| {
        let section = passage.section_at(in_section[0].0);
        let place = Place {
            is_note: false,
            href: Some(page.href.with_anchor(section.map_or("", |section| &section.anchor))),
            title: page.title.clone(),
            detail: section.map(|section| excerpt(passage.line_from(section.start))).unwrap_or_default(),
        };
        Cited { place, meanings: in_section.iter().map(|(_, meaning)| *meaning).collect() }
    };
    meanings.chunk_by(|a, b| start_of(a.0) == start_of(b.0)).map(cite).collect()
}

/// The start of `text`, on one line.
fn excerpt(text: &str) -> String {
    let text = text.trim();
    if text.len() <= LONGEST_EXCERPT {
        return text.replace('\n', " ");
    }
    let start = &text[..text.floor_char_boundary(LONGEST_EXCERPT)];
    start.rsplit_once(' ').map_or(start, |(whole_words, _)| whole_words).replace('\n', " ") + " …"
}
