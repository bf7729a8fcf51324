//! Joins the placed pages to each other: `twins` across languages, `mentions` in prose, and checked `examples`.

mod examples;
mod mentions;
mod relation;
mod tree;
mod twins;

use std::sync::Arc;

use portolan_model::{Href, Report, code::CodeBlock, proto::ProtoFile};
use portolan_schema::check::Checker;

pub use self::relation::Relation;
use self::tree::Tree;
use crate::{
    Site,
    api::{ApiBody, SchemaBody},
    draft::Draft,
    go::Types,
    page::{Body, OutlineEntry, PageId},
    releases::Stream,
};

/// What joins a site's symbols to each other and to its prose. Symbols are named by their index in the table.
#[derive(Debug, Default)]
pub struct Graph {
    /// For each symbol, the same thing in the other languages.
    pub twins: Relation,
    /// The notes, newest first, then the guides, then the examples.
    pub places: Vec<Place>,
    /// For each symbol, the places that mention it.
    pub mentions: Relation,
    /// For each place, the symbols that it names.
    pub named: Relation,
    /// For each Kind and field, the examples that use it.
    pub examples: Relation,
    /// The feature gates, by name.
    pub gates: Vec<Gate>,
    /// The page that lists them.
    pub gates_page: Option<PageId>,
}

/// A note, a part of a guide, or an example.
#[derive(Debug)]
pub struct Place {
    /// Whether it is a release note.
    pub is_note: bool,
    /// Its address. An example file has one only if the repository is known.
    pub href: Option<Href>,
    /// A version, a guide's title or a file's path.
    pub title: String,
    /// The start of a note, or the heading above a part of a guide.
    pub detail: String,
}

/// A feature gate.
#[derive(Debug, Default)]
pub struct Gate {
    /// Its name, which is its anchor too.
    pub name: String,
    /// The symbols that a marker says it guards. One stands for all that share a declaration.
    pub guards: Vec<u32>,
    /// The other symbols whose descriptions name it.
    pub described: Vec<u32>,
    /// The places that name it.
    pub places: Vec<u32>,
}

impl Site {
    /// The entry of the feature gate called `name`.
    pub fn gate_href(&self, name: &str) -> Option<Href> {
        self.graph.gates.binary_search_by(|gate| gate.name.as_str().cmp(name)).ok()?;
        Some(self.page(self.graph.gates_page?).href.with_anchor(name))
    }
}

/// What the graph is made from, beside the pages.
pub(crate) struct Sources<'a> {
    pub(crate) go: &'a Types<'a>,
    pub(crate) proto_files: &'a [Arc<ProtoFile>],
    pub(crate) checker: Checker,
    pub(crate) example_files: &'a [CodeBlock],
    pub(crate) streams: &'a [Stream],
}

/// Builds the graph, and links the mentions and the keys of manifests. All symbols must be placed.
pub(crate) fn connect(draft: &mut Draft<'_>, sources: &Sources<'_>, report: &mut Report) -> Graph {
    let mut graph = Graph { twins: twins::join(draft, sources, report), ..Graph::default() };
    mentions::link(draft, sources, &mut graph);
    examples::check(draft, sources, &mut graph, report);
    list_in_outlines(draft, &graph);
    graph
}

fn schema_body(body: &Body) -> Option<&SchemaBody> {
    let Body::Api(api) = body else { return None };
    if let ApiBody::Schema(schema) = &**api { Some(schema) } else { None }
}

fn list_in_outlines(draft: &mut Draft<'_>, graph: &Graph) {
    for subject in draft.bodies.iter().filter_map(schema_body).map(|body| body.symbols.start) {
        let page = &mut draft.pages[draft.symbols.list[subject].page];
        let sections = [(&graph.examples, "Examples", "ui:examples"), (&graph.mentions, "Mentioned in", "ui:mentions")];
        for (_, title, anchor) in sections.into_iter().filter(|(relation, ..)| !relation.of(subject).is_empty()) {
            page.outline.push(OutlineEntry { level: 2, title: title.to_owned(), href: Href::fragment(anchor) });
            page.anchors.insert(anchor.to_owned());
        }
    }
}
