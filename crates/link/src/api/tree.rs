//! Makes the symbols of a page: one tree of the fields of all its variants.

use std::sync::Arc;

use portolan_model::{field::Doc, prose::Tone};
use portolan_schema::{
    NamedType, Value,
    catalog::{Subject, Variant},
    diff::{Action, differences},
    logic,
    rows::Row,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::history::Past;
use crate::{
    content::api::VariantSummary,
    page::PageId,
    symbols::{Badge, Element, Extras, Fact, Symbol, SymbolKind, TypeLink, TypeName},
};

/// One Kind can have most of a site's fields, so its rows are shared out too.
const ROWS_PER_TASK: usize = 512;

/// A symbol whose descriptions are not yet in the table, so that pages can be made side by side.
pub(super) struct Pending<'a> {
    pub(super) symbol: Symbol,
    pub(super) doc: Option<&'a Arc<Doc>>,
    /// The description of its first element.
    pub(super) element_doc: Option<&'a Arc<Doc>>,
}

pub(super) struct Tree<'a> {
    /// Those that the page shows, and then the further variants' copies of them.
    pub(super) symbols: Vec<Pending<'a>>,
    pub(super) variants: Vec<VariantSummary>,
}

/// One path, with the index of each variant that has it and its row there.
struct Node<'e, 'a> {
    rows: Vec<(usize, &'e Row<'a>)>,
    parent: usize,
    children: Vec<usize>,
}

pub(super) fn tree<'a>(subject: &Subject<'a>, page: PageId, past: Past<'_>) -> Tree<'a> {
    let summary = |variant: &Variant<'_>| VariantSummary {
        label: variant.label.clone(),
        span: variant.span().clone(),
        own_fields: Vec::new(),
    };
    let mut variants: Vec<_> = subject.variants.iter().map(summary).collect();
    let maker = || Maker { subject, page, past: &past, types: FxHashMap::default(), text: String::new() };
    if let [only] = &subject.variants[..] {
        let rows = only.rows.par_iter().with_min_len(ROWS_PER_TASK);
        let symbols = rows.map_init(maker, |maker, row| maker.symbol(0, row, Extras::default())).collect();
        return Tree { symbols, variants };
    }
    let mut maker = maker();
    let nodes = merge(&subject.variants);
    let (mut symbols, mut copies) = (Vec::new(), Vec::new());
    let mut waiting = vec![0];
    while let Some(node) = waiting.pop().map(|index| &nodes[index]) {
        waiting.extend(node.children.iter().rev());
        let (variant, row) = node.rows[0];
        if node.rows.len() < nodes[node.parent].rows.len() {
            node.rows.iter().for_each(|(variant, _)| variants[*variant].own_fields.push(row.path.clone()));
        }
        symbols.push(maker.symbol(variant, row, contrasts(subject, node)));
        copies.extend(&node.rows[1..]);
    }
    copies.sort_by_key(|(variant, _)| *variant);
    for (variant, row) in copies {
        let mut copy = maker.symbol(variant, row, Extras::default());
        copy.symbol.is_copy = true;
        symbols.push(copy);
    }
    Tree { symbols, variants }
}

fn merge<'e, 'a>(variants: &'e [Variant<'a>]) -> Vec<Node<'e, 'a>> {
    let mut nodes: Vec<Node<'e, 'a>> = Vec::new();
    let mut by_path = FxHashMap::default();
    for (index, variant) in variants.iter().enumerate() {
        for row in &variant.rows {
            let node = *by_path.entry(row.path.as_str()).or_insert(nodes.len());
            if node == nodes.len() {
                let parent = by_path[variant.rows[row.parent].path.as_str()];
                nodes.push(Node { rows: Vec::new(), parent, children: Vec::new() });
                nodes[parent].children.extend((parent != node).then_some(node));
            }
            nodes[node].rows.push((index, row));
        }
    }
    nodes
}

/// Says which variants have a field, unless all do, and how the further ones differ from the one shown.
fn contrasts(subject: &Subject<'_>, node: &Node<'_, '_>) -> Extras {
    let label = |variant: usize| subject.variants[variant].label.as_str();
    let mut extras = Extras::default();
    if node.rows.len() < subject.variants.len() {
        let labels: Vec<_> = node.rows.iter().map(|(variant, _)| label(*variant)).collect();
        extras.badges.push(Badge { label: format!("{} only", labels.join(", ")), tone: Some(Tone::Warning) });
    }
    for (variant, row) in &node.rows[1..] {
        for difference in differences(node.rows[0].1, row).into_iter().filter(|found| found.change != Action::Reworded)
        {
            let values = difference.to.or(difference.from).into_iter().map(TypeName::from).collect();
            extras.facts.push(Fact { label: format!("In {}, {}", label(*variant), difference.summary), values });
        }
    }
    extras
}

struct Maker<'e, 'a> {
    subject: &'e Subject<'a>,
    page: PageId,
    past: &'e Past<'e>,
    /// The types without links, of which there are few.
    types: FxHashMap<String, TypeName>,
    text: String,
}

impl<'a> Maker<'_, 'a> {
    fn symbol(&mut self, index: usize, row: &Row<'a>, mut extras: Extras) -> Pending<'a> {
        let (variant, value) = (&self.subject.variants[index], row.value);
        let id = self.subject.id.member(&row.path);
        let id = if index > 0 { id.in_variant(&variant.label) } else { id };
        let doc = value.levels().find_map(Value::doc);
        let (kind, name, type_name) = match variant.kind {
            _ if row.depth > 0 => (SymbolKind::Field, row.name, self.type_name(value)),
            Some(kind) => (SymbolKind::Kind, variant.name, kind.api_version().into()),
            None => (SymbolKind::Type, variant.name, self.type_name(value)),
        };
        let element_doc = describe_levels(value, doc, &mut extras);
        if row.is_recursive {
            extras.badges.push(Badge { label: "recursive".to_owned(), tone: None });
        }
        let symbol = Symbol {
            anchor: row.path.clone(),
            depth: row.depth,
            type_name,
            required: row.required,
            deprecated: value.own.deprecated
                || row.depth == 0 && variant.kind.is_some_and(|kind| kind.resource.deprecated)
                || value.own.doc.as_ref().is_some_and(|doc| doc.says_deprecated()),
            constraints: value.constraints(),
            since: self.past.since(&row.path, (index > 0).then_some(&variant.label)),
            extras: (extras != Extras::default()).then(|| Arc::new(extras)),
            ..Symbol::new(id, kind, name, self.page, row.span)
        };
        Pending { symbol, doc, element_doc }
    }

    fn type_name(&mut self, value: Value<'_>) -> TypeName {
        let mut links = Vec::new();
        self.text.clear();
        value.write_type(&mut self.text, Some(&mut links));
        if !links.is_empty() {
            let link = |NamedType { range, definition }| TypeLink { range, id: definition.id.clone(), elsewhere: None };
            return TypeName::new(self.text.clone(), links.into_iter().map(link).collect());
        }
        if !self.types.contains_key(&self.text) {
            self.types.insert(self.text.clone(), self.text.clone().into());
        }
        self.types[&self.text].clone()
    }
}

/// Adds what `value` and its elements say beyond its own constraints. Gives the description of its first element.
fn describe_levels<'a>(value: Value<'a>, shown: Option<&Arc<Doc>>, extras: &mut Extras) -> Option<&'a Arc<Doc>> {
    let own_doc = value.element().and_then(|element| element.own.doc.as_ref());
    let element_doc = own_doc.filter(|doc| shown.is_some_and(|shown| !Arc::ptr_eq(shown, doc)));
    let mut label = "";
    for (depth, level) in value.levels().enumerate() {
        let mut facts = Vec::new();
        for (label, texts) in logic::conditions(level) {
            facts.push(Fact { label: label.to_owned(), values: texts.into_iter().map(TypeName::from).collect() });
        }
        // The name of a definition does not tell what to write, if it is no object.
        let is_scalar = |level: Value<'_>| level.target.properties.is_empty() && level.element().is_none();
        if level.definition().is_some() && is_scalar(level) {
            let mut shape = String::new();
            level.write_type(&mut shape, None);
            facts.push(Fact { label: "Written as".to_owned(), values: vec![shape.into()] });
        }
        if depth == 0 {
            extras.facts.splice(..0, facts);
        } else if let constraints = level.constraints()
            && (constraints.is_some() || !facts.is_empty() || depth == 1 && element_doc.is_some())
        {
            extras.elements.push(Element { label, doc: None, constraints, facts });
        }
        label = match (depth, level.is_list()) {
            (0, true) => "Each item",
            (0, false) => "Each value",
            (_, true) => "Each inner item",
            (_, false) => "Each inner value",
        };
    }
    element_doc
}
