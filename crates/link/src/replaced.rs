//! Reference pages that another tool generated. Ours replace them, and their anchors lead on to ours.

use std::sync::{Arc, OnceLock};

use portolan_model::{
    Href, Language, Prose,
    prose::Node,
    schema::{is_api_version, version_priority},
    source::parent_folder,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    content::{ForwardBody, ForwardEntry, GuideBody},
    page::Pages,
    symbols::{Symbol, SymbolKind, Symbols},
};

/// Finds the symbol that a generator's anchor stands for. The index is made when it is first needed.
pub(crate) struct TypeAnchors {
    symbols: Arc<Symbols>,
    by_name: OnceLock<FxHashMap<String, Vec<usize>>>,
}

impl TypeAnchors {
    pub(crate) fn new(symbols: Arc<Symbols>) -> Self {
        Self { symbols, by_name: OnceLock::new() }
    }

    /// Reads `httproutespec` (crd-ref-docs, crdoc), `example.org/v1.WidgetSpec` (gen-crd-api-reference-docs),
    /// `example-org-v1-WidgetSpec` (genref) and `pkg-PutRequest` (protoc-gen-doc), among the symbols in `scope`.
    pub(crate) fn find(&self, anchor: &str, scope: &str) -> Option<&Symbol> {
        let words: Vec<_> = anchor.split(|letter: char| !letter.is_alphanumeric()).collect();
        let name = words.iter().rfind(|word| !word.is_empty() && word.parse::<u32>().is_err())?.to_lowercase();
        let index = self.by_name.get_or_init(|| index(&self.symbols));
        let named = index.get(&name).or_else(|| index.get(&name.replace("index", "")))?;
        let candidates = named.iter().map(|at| self.symbols.at(*at)).filter(|symbol| is_in(symbol, scope));
        candidates.min_by_key(|symbol| {
            let version = version_of(symbol);
            (
                !words.contains(&version),
                symbol.kind != SymbolKind::Kind,
                symbol.id.language() == Language::Proto,
                version_priority(version),
            )
        })
    }

    /// The page that stands for a generated guide, if it is in `scope` or if most of its headings name our symbols.
    pub(crate) fn for_guide(&self, guide: &GuideBody, scope: Option<&str>, pages: &Pages) -> Option<ForwardBody> {
        let (mut entries, mut headings, mut found) = (Vec::new(), 0, 0);
        // The anchors of a group's heading, which wait for the first type under it.
        let mut waiting: Vec<(&str, String)> = Vec::new();
        let mut add = |anchor: &str, waiting: &mut Vec<(&str, String)>| {
            let Some(symbol) = self.find(anchor, scope.unwrap_or_default()) else { return false };
            entries.extend(waiting.drain(..).map(|(anchor, title)| group_entry(anchor, title, symbol, pages)));
            entries.push(entry(anchor, symbol, pages));
            true
        };
        guide.text().visit(&mut |position, node| {
            if let Some(placed) = guide.placement.heading(position) {
                headings += 1;
                let anchors = [&placed.anchor].into_iter().chain(&placed.old_anchor);
                if let Some(title) = group_version(node) {
                    waiting = anchors.map(|anchor| (anchor.as_str(), title.clone())).collect();
                } else {
                    found += usize::from(anchors.filter(|anchor| add(anchor, &mut waiting)).count() > 0);
                }
            } else if let Node::Anchor(id) = node
                && guide.placement.has_id(position)
            {
                add(id, &mut waiting);
            }
        });
        (scope.is_some() || found * 2 > headings).then(|| forward(entries))
    }

    /// The page that stands for one that is generated only when the old site is built.
    pub(crate) fn for_scope(&self, scope: &str, pages: &Pages) -> ForwardBody {
        let types = self.symbols.list.iter().filter(|symbol| is_type(symbol) && is_in(symbol, scope));
        let mut entries = Vec::new();
        for symbol in types {
            let qualified = format!("{scope}/{}.{}", version_of(symbol), symbol.name);
            for anchor in [symbol.name.to_lowercase(), qualified.replace(['.', '/'], "-"), qualified] {
                entries.extend(self.find(&anchor, scope).map(|symbol| entry(&anchor, symbol, pages)));
            }
        }
        entries.sort_by(|a, b| (&a.title, &a.href).cmp(&(&b.title, &b.href)));
        forward(entries)
    }
}

/// Types are known by their names, and objects in a Kind by their whole paths, as crdoc names them.
fn index(symbols: &Symbols) -> FxHashMap<String, Vec<usize>> {
    let mut index: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    let mut kind = "";
    for (at, symbol) in symbols.list.iter().enumerate().filter(|(_, symbol)| !symbol.is_copy) {
        if symbol.depth == 0 {
            kind = if symbol.kind == SymbolKind::Kind { &symbol.name } else { "" };
        }
        let has_fields = symbols.list.get(at + 1).is_some_and(|next| next.depth > symbol.depth);
        if is_type(symbol) {
            index.entry(symbol.name.to_lowercase()).or_default().push(at);
        } else if has_fields && !kind.is_empty() {
            index.entry(format!("{kind}{}", symbol.anchor.replace('.', "")).to_lowercase()).or_default().push(at);
        }
    }
    index
}

fn is_type(symbol: &Symbol) -> bool {
    matches!(symbol.kind, SymbolKind::Kind | SymbolKind::Type)
}

/// An API group's scope takes in the Go types too, which is where its nested types have names.
fn is_in(symbol: &Symbol, scope: &str) -> bool {
    let id = &symbol.id;
    let is_group = !scope.contains(['/', ':']) && scope.contains('.');
    id.as_str().starts_with(scope) || id.path().starts_with(scope) || is_group && id.language() == Language::Go
}

fn version_of(symbol: &Symbol) -> &str {
    symbol.id.path().split(['/', '.']).rfind(|part| is_api_version(part)).unwrap_or("-")
}

fn entry(anchor: &str, symbol: &Symbol, pages: &Pages) -> ForwardEntry {
    let page = &pages[symbol.page];
    let title = if is_type(symbol) { symbol.name.clone() } else { format!("{}.{}", page.title, symbol.anchor) };
    ForwardEntry { anchor: anchor.to_owned(), title, level: 1, href: symbol.href(pages) }
}

/// The text of `node`, if that is a heading such as `example.org/v1`.
fn group_version(node: &Node) -> Option<String> {
    let Node::Heading(heading) = node else { return None };
    let text = heading.content.plain_text();
    let (group, version) = text.trim().split_once('/')?;
    (is_api_version(version) && !group.contains(' ')).then(|| text.trim().to_owned())
}

/// Leads to the page of the group in `title`. One with no CRD has only the page that holds its `first` type.
fn group_entry(anchor: &str, title: String, first: &Symbol, pages: &Pages) -> ForwardEntry {
    let page = pages.at(&format!("api/{}", parent_folder(&title))).unwrap_or(first.page);
    ForwardEntry { anchor: anchor.to_owned(), title, level: 0, href: pages[page].href.clone() }
}

/// Further anchors of one target have no line of their own.
fn forward(mut entries: Vec<ForwardEntry>) -> ForwardBody {
    let mut anchors = FxHashSet::default();
    entries.retain(|entry| anchors.insert(entry.anchor.clone()));
    let mut targets: FxHashSet<Href> = FxHashSet::default();
    entries
        .iter_mut()
        .filter(|entry| entry.level > 0 && !targets.insert(entry.href.clone()))
        .for_each(|entry| entry.level = 0);
    let mut prose = Prose::default();
    prose.run().html.markup("<p>Each of these types has its place in the reference:</p>");
    ForwardBody { prose, entries, ..ForwardBody::default() }
}
