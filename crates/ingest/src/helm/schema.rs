//! Lays values.schema.json over the tree of values. A key that only the schema has is a value too.

use std::sync::Arc;

use portolan_model::{
    Report,
    config::Tags,
    limits,
    schema::{Definitions, Schema},
};
use rustc_hash::FxHashMap;

use super::{Text, values::Node};
use crate::schema::parse_bare_schema;

pub(super) fn apply((file, text): Text<'_>, root: &mut Node, report: &mut Report) {
    let mut flaws = Report::default();
    let corpus = parse_bare_schema(file, text, &Tags::default(), &mut flaws);
    // Helm follows references to other files and hosts, so only a schema that gives nothing is at fault.
    let Some((definitions, whole)) = corpus.definitions.first().and_then(|all| Some((all, all.last()?))) else {
        return report.merge(flaws);
    };
    Overlay { definitions, open: Vec::new(), budget: limits::FIELDS_PER_KIND }.apply(&whole.schema, root);
}

struct Overlay<'a> {
    definitions: &'a Definitions,
    /// The schemas that are being applied, against cycles.
    open: Vec<&'a Schema>,
    /// How many more may be.
    budget: usize,
}

impl<'a> Overlay<'a> {
    /// Gives `node` whatever `schema` says and it lacks so far.
    fn apply(&mut self, schema: &'a Schema, node: &mut Node) {
        if self.budget == 0 || self.open.len() > limits::NESTING || self.open.iter().any(|it| std::ptr::eq(*it, schema))
        {
            return;
        }
        self.budget -= 1;
        self.open.push(schema);
        let known = &mut node.schema;
        known.type_name = known.type_name.take().or_else(|| type_name(schema));
        known.doc = known.doc.take().or_else(|| schema.doc.clone());
        known.is_map |= schema.values.is_some();
        known.constraints = match (known.constraints.take(), &schema.constraints) {
            (Some(own), Some(base)) => Some(Arc::new(own.over(base))),
            (own, base) => own.or_else(|| base.clone()),
        };
        self.add_properties(schema, node);
        let definitions = self.definitions;
        let target = schema.reference.and_then(|index| definitions.get(index as usize)).map(|named| &*named.schema);
        let parts = schema.composition.iter().flat_map(|composition| &composition.all_of);
        target.into_iter().chain(parts).for_each(|part| self.apply(part, node));
        let choices = schema.composition.iter().flat_map(|of| of.any_of.iter().chain(&of.one_of));
        choices.for_each(|choice| self.add_properties(choice, node));
        self.open.pop();
    }

    fn add_properties(&mut self, schema: &'a Schema, node: &mut Node) {
        if schema.properties.is_empty() {
            return;
        }
        let places: FxHashMap<_, _> = node.children.iter().map(|child| child.name.clone()).zip(0..).collect();
        for property in &schema.properties {
            let index = places.get(&property.name).copied().unwrap_or(node.children.len());
            if index == node.children.len() {
                node.children.push(Node {
                    name: property.name.clone(),
                    span: property.span.clone(),
                    ..Node::default()
                });
            }
            node.children[index].schema.required |= property.required;
            self.budget = self.budget.saturating_sub(1);
            self.apply(&property.schema, &mut node.children[index]);
        }
    }
}

fn type_name(schema: &Schema) -> Option<String> {
    if let Some(item) = schema.items.as_deref().and_then(type_name) {
        return Some(format!("[]{item}"));
    }
    let choices = schema.composition.iter().flat_map(|of| of.any_of.iter().chain(&of.one_of));
    let types =
        schema.json_type.map_or_else(|| choices.filter_map(|choice| choice.json_type).collect(), |own| vec![own]);
    let mut names: Vec<_> = types.into_iter().map(|json_type| json_type.name()).collect();
    names.dedup();
    (!names.is_empty()).then(|| names.join(" | "))
}
