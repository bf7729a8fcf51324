//! The page of a Go or proto package: its sections, and a symbol for each declaration.

mod index;
mod users;

use std::sync::Arc;

use portolan_model::{
    Href, Language, Prose, SymbolId,
    declaration::{Comment, Declaration, Listing},
    field::Constraints,
    prose::{Heading, Node, Tone},
};
use rustc_hash::FxHashSet;

use self::index::add_index;
pub(crate) use self::users::Users;
use crate::{
    anchors::{Placement, Slugger},
    content::{
        Body,
        package::{Declared, PackageBody, Section},
    },
    draft::Draft,
    page::{Area, OutlineEntry, Page, PageId},
    piece::Piece,
    symbols::{Badge, Extras, Fact, Symbol, SymbolKind, Symbols, TypeLink, TypeName},
};

/// The page of a package, which is made apart from the site so that packages can be made side by side.
pub(crate) struct PackageDraft {
    /// Its own symbols and descriptions. Until it is placed, its indexes are into these.
    pub(crate) symbols: Symbols,
    pub(crate) body: PackageBody,
    page: Page,
    id: SymbolId,
    taken: FxHashSet<String>,
}

impl PackageDraft {
    /// Starts the package `name`.
    pub(crate) fn new(language: Language, name: &str) -> Self {
        let page = Page::new(&format!("{}/{name}", language.name()), name, Area::Reference(language));
        let id = SymbolId::qualified(language, name);
        Self { symbols: Symbols::default(), body: PackageBody::default(), page, id, taken: <_>::default() }
    }

    /// The index that the next symbol will get.
    pub(crate) fn next_symbol(&self) -> usize {
        self.symbols.list.len()
    }

    /// How many symbols it has so far.
    pub(crate) fn symbol_count(&self) -> usize {
        self.taken.len()
    }

    /// The symbol of `declared` with what its comment says, unless it is hidden or `anchor` is taken.
    pub(crate) fn symbol<D>(&mut self, declared: &Declaration<D>, kind: SymbolKind, anchor: String) -> Option<Symbol> {
        let comment = &declared.comment;
        if comment.marks(|markers| markers.hidden) || !self.taken.insert(anchor.clone()) {
            return None;
        }
        let name = declared.name.rsplit('.').next().unwrap_or_default();
        let mut symbol = Symbol::new(self.id.member(&anchor), kind, name, PageId::new(0), &declared.span);
        symbol.anchor = anchor;
        symbol.doc = self.doc(comment);
        symbol.deprecated = comment.says_deprecated();
        if let Some(markers) = &comment.markers {
            symbol.required = markers.required == Some(true) && kind == SymbolKind::Field;
            symbol.constraints =
                (markers.constraints != Constraints::default()).then(|| markers.constraints.clone().into());
            markers.badges.iter().for_each(|label| add_badge(&mut symbol, label, Some(Tone::Note)));
            markers.facts.iter().for_each(|(label, value)| add_fact(&mut symbol, label, value.clone().into()));
            markers.items.iter().for_each(|items| add_item_facts(&mut symbol, items));
        }
        Some(symbol)
    }

    /// The index of the description in `comment`.
    pub(crate) fn doc(&mut self, comment: &Comment) -> Option<usize> {
        self.symbols.intern(comment.doc.as_ref())
    }

    /// Adds `symbol`, and gives its index.
    pub(crate) fn push(&mut self, symbol: Symbol) -> usize {
        self.symbols.list.push(symbol);
        self.next_symbol() - 1
    }

    /// Makes `anchor`, which is no symbol's, a target of links. Gives whether it was free.
    pub(crate) fn claim(&mut self, anchor: &str) -> bool {
        self.page.anchors.insert(anchor.to_owned())
    }

    /// Adds a section, unless it is empty. No name in Go or proto has a hyphen, so its anchor is no symbol's.
    pub(crate) fn section(&mut self, title: &'static str, entries: Vec<Declared>) {
        if !entries.is_empty() {
            let anchor = format!("pkg-{}", title.to_lowercase().replace(' ', "-"));
            self.claim(&anchor);
            self.body.sections.push(Section { title, anchor, entries });
        }
    }

    /// Completes the page with `comment` as its overview. Gives `None` if there is nothing to show.
    pub(crate) fn finish(mut self, comment: &Comment) -> Option<Self> {
        if let Some(doc) = &comment.doc {
            self.page.description = Some(doc.prose.first_sentence());
            (self.body.doc, self.body.placement) = (doc.clone(), place_headings(&doc.prose, &mut self.page));
        } else if self.body.sections.is_empty() {
            return None;
        }
        for section in &self.body.sections {
            let line =
                |level, title: &str, anchor| OutlineEntry { level, title: title.into(), href: Href::fragment(anchor) };
            self.page.outline.push(line(2, section.title, &section.anchor));
            let heads = section.entries.iter().filter(|entry| !entry.is_nested).filter_map(|entry| entry.symbol);
            let anchors = heads.map(|index| self.symbols.list[index].anchor.as_str());
            self.page.outline.extend(anchors.map(|anchor| line(3, anchor, anchor)));
        }
        Some(Self { taken: <_>::default(), ..self })
    }

    /// Adds the page and its symbols to the site.
    fn place(mut self, draft: &mut Draft<'_>, table: &mut Symbols) -> PageId {
        let (first, page) = (table.list.len(), draft.next_page());
        let docs: Vec<_> = self.symbols.docs.iter().map(|doc| table.intern(Some(doc))).collect();
        let renumber = |doc: &mut Option<usize>| *doc = doc.and_then(|own| docs[own]);
        for symbol in &mut self.symbols.list {
            symbol.page = page;
            renumber(&mut symbol.doc);
            if let Some(extras) = symbol.extras.as_mut().filter(|extras| !extras.values.is_empty()) {
                Arc::make_mut(extras).values.iter_mut().for_each(|value| renumber(&mut value.doc));
            }
        }
        for entry in self.body.sections.iter_mut().flat_map(|section| &mut section.entries) {
            entry.symbol = entry.symbol.map(|own| first + own);
            entry.rows = first + entry.rows.start..first + entry.rows.end;
            renumber(&mut entry.doc);
            entry.examples.iter_mut().for_each(|example| renumber(&mut example.doc));
        }
        self.body.examples.iter_mut().for_each(|example| renumber(&mut example.doc));
        table.list.append(&mut self.symbols.list);
        draft.add(self.page, Body::Package(Box::new(self.body)))
    }
}

/// Gives the headings of an overview the anchors that pkg.go.dev gives them, and lifts the highest to level 2.
fn place_headings(overview: &Prose, page: &mut Page) -> Placement {
    let (mut headings, mut ids) = (Vec::new(), Vec::new());
    Piece::whole(overview).visit(&mut |position, node| match node {
        Node::Heading(heading) => headings.push((position, heading)),
        // Any other could be the anchor of a symbol or a section.
        Node::Anchor(id) if id.contains('-') && !id.starts_with("pkg-") => ids.push((position, id)),
        _ => {}
    });
    let (mut slugger, mut placement) = (Slugger::default(), Placement::default());
    let highest = headings.iter().map(|(_, heading)| heading.level).min().unwrap_or_default();
    for (position, heading) in headings {
        let words = heading.content.plain_text().replace(|letter: char| !letter.is_alphanumeric(), "_");
        let wanted =
            Heading { level: heading.level - highest + 2, anchor: Some(format!("hdr-{words}")), ..*heading.clone() };
        placement.headings.insert(position, slugger.place_heading(&wanted, page));
    }
    for (position, _) in ids.into_iter().filter(|(_, id)| slugger.place_id(id, page)) {
        placement.ids.insert(position, ());
    }
    placement
}

/// The text of `listing` with its links.
pub(crate) fn linked(listing: &Listing) -> TypeName {
    let links = listing.references.iter().cloned();
    let links = links.map(|name| TypeLink { range: name.range, id: name.id, elsewhere: name.elsewhere });
    TypeName::new(listing.text.clone(), links.collect())
}

/// The extras of `symbol`, which are added if it has none.
pub(crate) fn extras(symbol: &mut Symbol) -> &mut Extras {
    Arc::make_mut(symbol.extras.get_or_insert_default())
}

pub(crate) fn add_badge(symbol: &mut Symbol, label: &str, tone: Option<Tone>) {
    extras(symbol).badges.push(Badge { label: label.to_owned(), tone });
}

/// Adds `value` to the last fact if that has `label`, and else to a new one.
pub(crate) fn add_fact(symbol: &mut Symbol, label: &str, value: TypeName) {
    let facts = &mut extras(symbol).facts;
    match facts.last_mut().filter(|fact| fact.label == label) {
        Some(fact) => fact.values.push(value),
        None => facts.push(Fact { label: label.to_owned(), values: vec![value] }),
    }
}

/// Says what each item of a list, or each value of a map, must be like.
pub(crate) fn add_item_facts(symbol: &mut Symbol, items: &Constraints) {
    for statement in items.statements() {
        let values = statement.values.into_iter().map(TypeName::from).collect();
        extras(symbol).facts.push(Fact { label: format!("Each item: {}", statement.label.to_lowercase()), values });
    }
    items.rules.iter().for_each(|rule| add_fact(symbol, "Each item: rule", rule.rule.clone().into()));
}

/// A fact of plain values.
pub(crate) fn fact(label: &str, values: impl IntoIterator<Item = String>) -> Option<Fact> {
    let values: Vec<_> = values.into_iter().map(TypeName::from).collect();
    (!values.is_empty()).then(|| Fact { label: label.to_owned(), values })
}

/// Places `packages` and the index of their language.
pub(crate) fn place_all(draft: &mut Draft<'_>, table: &mut Symbols, packages: Vec<PackageDraft>, language: Language) {
    let pages: Vec<_> = packages.into_iter().map(|package| package.place(draft, table)).collect();
    add_index(draft, language, &pages);
}
