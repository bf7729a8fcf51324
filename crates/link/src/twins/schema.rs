//! Walks a schema and its Go type side by side. Joins their fields by JSON name, and reports those that one lacks.

use std::rc::Rc;

use portolan_model::{Code, Diagnostic, Report, Span, SymbolId, go::GoDeclaration, limits, schema::Origin};
use rustc_hash::{FxHashMap, FxHashSet};

use super::catalog::Catalog;
use crate::{
    content::api::SchemaBody,
    go::{Found, inlines_unknown, json_fields},
    symbols::Symbols,
};

/// The symbols of a Go field: its row in the struct, and its declaration if that is in an inlined one.
pub(super) type Rows = [Option<usize>; 2];

/// A struct as JSON has it.
struct Shape<'a> {
    name: &'a str,
    fields: FxHashMap<&'a str, Member<'a>>,
    /// Whether those are exactly the fields that a generator would write.
    is_certain: bool,
}

struct Member<'a> {
    field: Found<'a>,
    rows: Rows,
    /// The struct that it is or holds, with that one's id.
    inner: Option<(Found<'a>, SymbolId)>,
}

pub(super) struct Joiner<'j, 'a> {
    catalog: &'j Catalog<'a>,
    symbols: &'j Symbols,
    report: &'j mut Report,
    /// By the address of the declaration.
    shapes: FxHashMap<usize, Rc<Shape<'a>>>,
    /// The address of each shape with a field that is reported. Many Kinds may share the struct.
    reported: FxHashSet<(usize, String)>,
    /// The Go package of the Kind at hand, unless its CRD says that a generator wrote it.
    by_hand_for: Option<&'a str>,
    /// Each symbol of a schema that has a twin in Go.
    pub(super) joined: Vec<(usize, Rows)>,
}

impl<'j, 'a> Joiner<'j, 'a> {
    pub(super) fn new(catalog: &'j Catalog<'a>, symbols: &'j Symbols, report: &'j mut Report) -> Self {
        Self {
            catalog,
            symbols,
            report,
            shapes: <_>::default(),
            reported: <_>::default(),
            by_hand_for: None,
            joined: Vec::new(),
        }
    }

    pub(super) fn join_page(&mut self, body: &SchemaBody) {
        let subject = body.symbols.start;
        let found = match &body.kind {
            Some(kind) => self.catalog.of_kind(kind),
            None => self.catalog.of_definition(&self.symbols.at(subject).name),
        };
        let Some(found) = found else { return };
        self.joined.push((subject, [self.symbols.index_of(&found.id()), None]));
        // A snippet may be cut off, and an OpenAPI file is often that of a released version.
        let compares =
            found.package.name.is_some() && body.kind.as_ref().is_some_and(|kind| kind.origin == Origin::Crd);
        self.by_hand_for = body.kind.as_ref().filter(|kind| !kind.resource.is_generated).map(|_| &*found.package.path);
        if let Some(fields) = self.catalog.types.struct_of(found) {
            self.join_fields(subject, fields, &fields.id(), compares);
        }
    }

    fn join_fields(&mut self, parent: usize, owner: Found<'a>, id: &SymbolId, compares: bool) {
        let symbols = self.symbols;
        // A schema with no fields here was told to leave them out.
        if symbols.below(parent).is_empty() {
            return;
        }
        let shape = self.shape(owner, id);
        for child in symbols.children(parent) {
            let Some(member) = shape.fields.get(symbols.at(child).name.as_str()) else { continue };
            self.joined.push((child, member.rows));
            if let Some((inner, id)) = &member.inner {
                self.join_fields(child, *inner, id, compares);
            }
        }
        if compares && shape.is_certain {
            self.compare(parent, &shape);
        }
    }

    fn shape(&mut self, owner: Found<'a>, id: &SymbolId) -> Rc<Shape<'a>> {
        let (catalog, symbols) = (self.catalog, self.symbols);
        let make = || {
            let name = owner.declared.name.as_str();
            let is_certain = name != "ObjectMeta"
                && !catalog.writes_own_json(owner)
                && !inlines_unknown(catalog.types, owner, limits::NESTING);
            let mut shape = Shape { name, fields: FxHashMap::default(), is_certain };
            for json in json_fields(catalog.types, owner, limits::NESTING) {
                let (field, declared) = (json.field, json.field.declared);
                let inner = catalog.types.struct_of(field);
                let Some(json_name) = declared.json_name() else { continue };
                let row_id = id.member(&declared.name);
                let declaration = || symbols.index_of(&json.holder.id().member(&declared.name));
                let rows = [symbols.index_of(&row_id), (json.level > 0).then(declaration).flatten()];
                let inner = if declared.members.is_empty() {
                    inner.map(|inner| (inner, inner.id()))
                } else {
                    Some((field, row_id))
                };
                shape.fields.insert(json_name, Member { field, rows, inner });
            }
            Rc::new(shape)
        };
        self.shapes.entry(std::ptr::from_ref(owner.declared).addr()).or_insert_with(make).clone()
    }

    fn compare(&mut self, parent: usize, shape: &Shape<'a>) {
        let above = self.symbols.at(parent);
        let in_schema: FxHashMap<_, _> = self
            .symbols
            .children(parent)
            .map(|child| self.symbols.at(child))
            .map(|field| (&*field.name, field))
            .collect();
        let mut report = |name: &str, span: &Span, has: &str, lacks: &str| {
            let is_implied = ["apiVersion", "kind"].contains(&name) || name == "metadata" && above.depth == 0;
            if !is_implied && self.reported.insert((std::ptr::from_ref(shape).addr(), name.to_owned())) {
                let place = above.id.path().rsplit('/').next().unwrap_or_default();
                let message = format!("`{place}.{name}` is in {has} but not in {lacks}, so one of them is stale");
                let finding = Diagnostic::new(Code::StaleSchema, span.clone(), message);
                let hint = if self.by_hand_for.is_none() {
                    "generate the CRD again"
                } else {
                    "change one, or generate the CRD again"
                };
                self.report.push(finding.with_hint(hint));
            }
        };
        let go_type = format!("the Go type `{}`", shape.name);
        for (name, field) in in_schema.iter().filter(|(name, _)| !shape.fields.contains_key(*name)) {
            // A further variant may be the manifest of the last release, which is meant to lag behind.
            if !field.id.has_variant() {
                report(name, &field.span, "the CRD", &go_type);
            }
        }
        let of_items = above.extras.iter().flat_map(|extras| &extras.elements).flat_map(|items| &items.constraints);
        let keeps_unknown = above.constraints.iter().chain(of_items).any(|of| of.preserve_unknown_fields);
        // A CRD that is written by hand may let fields pass unlisted, offer only a part of a type that mirrors another
        // API, and leave out what is deprecated, what has no name for JSON and a status that nothing sets.
        let may_be_left_out = |name: &str, field: Found<'_>| {
            let is_deprecated = field.declared.comment.doc.as_ref().is_some_and(|doc| doc.says_deprecated());
            let is_unnamed = field.declared.tag("json").is_some_and(|tag| tag.starts_with(','));
            let is_optional = keeps_unknown || is_deprecated || is_unnamed || name == "status" && above.depth == 0;
            self.by_hand_for.is_some_and(|package| is_optional || field.package.path != package)
        };
        for (name, member) in shape.fields.iter().filter(|(name, _)| !in_schema.contains_key(*name)) {
            if is_always_generated(member.field.declared) && !may_be_left_out(name, member.field) {
                report(name, &member.field.declared.span, &go_type, "the CRD");
            }
        }
    }
}

/// A field with no `json` tag, or one that is marked for a channel or a feature gate, may be left out of a CRD.
fn is_always_generated(field: &GoDeclaration) -> bool {
    let is_conditional = field.comment.marks(|markers| {
        let speaks_of = |word| markers.facts.iter().any(|(_, marker)| marker.contains(word));
        !markers.constraints.feature_gates.is_empty() || ["Feature", "skip"].into_iter().any(speaks_of)
    });
    field.tag("json").is_some() && !is_conditional && field.comment.doc.as_ref().is_none_or(|doc| doc.badges.is_empty())
}
