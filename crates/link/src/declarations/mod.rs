//! The page of a Go or proto package: its sections, and a symbol for each declaration.

mod index;
mod users;

use std::{ops::Range, sync::Arc};

use portolan_model::{
    Href, Language, Prose, SymbolId,
    code::Colours,
    declaration::{Comment, Declaration, Listing},
    field::Constraints,
    prose::{Node, Tone},
};
use rustc_hash::FxHashSet;

use self::index::add_index;
pub(crate) use self::users::Users;
use crate::{
    Slugger,
    draft::Draft,
    page::{Area, Body, OutlineEntry, Page, PageId},
    symbols::{Badge, Extras, Fact, Symbol, SymbolKind, Symbols, TypeLink, TypeName},
};

/// The content of a package's page.
#[derive(Debug, Default)]
pub struct PackageBody {
    /// Such as "Go package".
    pub label: &'static str,
    /// How to import it, its API group and the like.
    pub facts: Vec<Fact>,
    /// The package's comment.
    pub overview: Prose,
    /// The examples of the package as a whole.
    pub examples: Vec<Example>,
    /// The declarations.
    pub sections: Vec<Section>,
}

/// Declarations of one kind.
#[derive(Debug)]
pub struct Section {
    /// The heading.
    pub title: &'static str,
    /// The heading's anchor.
    pub anchor: String,
    /// The declarations.
    pub entries: Vec<Entry>,
}

/// A declaration with a heading, or a group of values with none.
#[derive(Debug, Default)]
pub struct Entry {
    /// The index of the symbol that heads it. That symbol's type is the code to show.
    pub symbol: Option<usize>,
    /// The keyword that declares it.
    pub keyword: &'static str,
    /// Whether it belongs to the type above it, as a method does.
    pub is_nested: bool,
    /// The colours of the code.
    pub colours: Colours,
    /// The index of a group's description.
    pub doc: Option<usize>,
    /// The symbols of its table: fields, values or methods.
    pub rows: Range<usize>,
    /// The declarations that name it.
    pub used_by: Vec<TypeName>,
    /// Its examples.
    pub examples: Vec<Example>,
}

/// A Go example.
#[derive(Debug)]
pub struct Example {
    /// Its anchor.
    pub anchor: String,
    /// What tells it from the other examples of its declaration, or nothing.
    pub suffix: String,
    /// The index of its description.
    pub doc: Option<usize>,
    /// The code.
    pub code: TypeName,
    /// The colours of the code.
    pub colours: Colours,
    /// What it prints.
    pub output: Option<String>,
}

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
    pub(crate) fn section(&mut self, title: &'static str, entries: Vec<Entry>) {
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
            self.body.overview = doc.prose.clone();
            place_headings(&mut self.body.overview, &mut self.page);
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
    fn place(mut self, draft: &mut Draft<'_>) -> PageId {
        let (first, page) = (draft.symbols.list.len(), draft.next_page());
        let docs: Vec<_> = self.symbols.docs.iter().map(|doc| draft.symbols.intern(Some(doc))).collect();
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
        draft.symbols.list.append(&mut self.symbols.list);
        draft.add(self.page, Body::Package(Box::new(self.body)))
    }
}

/// Gives the headings of an overview the anchors that pkg.go.dev gives them, and lifts the highest to level 2.
fn place_headings(overview: &mut Prose, page: &mut Page) {
    let mut highest = u8::MAX;
    overview.visit(&mut |node| {
        if let Node::Heading(heading) = node {
            highest = highest.min(heading.level);
        }
    });
    overview.visit_mut(&mut |node| match node {
        Node::Heading(heading) => {
            let words = heading.content.plain_text().replace(|letter: char| !letter.is_alphanumeric(), "_");
            (heading.level, heading.anchor) = (heading.level - highest + 2, Some(format!("hdr-{words}")));
        }
        Node::Anchor(anchor) if !anchor.contains('-') || anchor.starts_with("pkg-") => anchor.clear(),
        _ => {}
    });
    Slugger::default().place(overview, page);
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
pub(crate) fn place_all(draft: &mut Draft<'_>, packages: Vec<PackageDraft>, language: Language) {
    let pages: Vec<_> = packages.into_iter().map(|package| package.place(draft)).collect();
    add_index(draft, language, &pages);
}
