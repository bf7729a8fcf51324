//! Joins a Kind that has no Go type straight to the proto message that it was made from, by JSON name.

use std::rc::Rc;

use portolan_model::{Language, schema::STANDARD_FIELDS};
use rustc_hash::FxHashMap;

use crate::{
    content::api::SchemaBody,
    symbols::{SymbolKind, Symbols, only},
};

/// The fields of a message, by their names in JSON and in proto.
type Fields<'a> = FxHashMap<&'a str, usize>;

pub(super) struct MessageJoiner<'a> {
    symbols: &'a Symbols,
    /// The top-level types of every proto package.
    by_name: FxHashMap<&'a str, Vec<usize>>,
    /// Those that are named as a status is.
    statuses: Vec<usize>,
    fields: FxHashMap<usize, Rc<Fields<'a>>>,
    /// Each symbol of a schema that has a twin in proto, with that twin.
    pub(super) joined: Vec<(usize, usize)>,
}

impl<'a> MessageJoiner<'a> {
    pub(super) fn new(symbols: &'a Symbols) -> Self {
        let mut joiner =
            Self { symbols, by_name: <_>::default(), statuses: Vec::new(), fields: <_>::default(), joined: Vec::new() };
        for (index, symbol) in symbols.list.iter().enumerate() {
            if symbol.id.language() == Language::Proto && symbol.kind == SymbolKind::Type {
                joiner.by_name.entry(&symbol.anchor).or_default().push(index);
                joiner.statuses.extend(symbol.anchor.ends_with("Status").then_some(index));
            }
        }
        joiner
    }

    /// A message of the Kind's name is the whole object or, where a generator wraps it, the `spec`.
    pub(super) fn join_page(&mut self, body: &SchemaBody) {
        let Some(kind) = &body.kind else { return };
        let (subject, version) = (body.symbols.start, kind.version.as_str());
        let namesakes = self.called(&kind.name);
        if let Some(message) = self.best(subject, &namesakes, version) {
            return self.join(subject, message, message);
        }
        let Some(spec) = self.symbols.child(subject, "spec") else { return };
        let named_for_spec = self.called(&format!("{}Spec", kind.name));
        let Some(message) = self.best(spec, &[namesakes, named_for_spec].concat(), version) else { return };
        self.joined.push((subject, message));
        self.join(spec, message, message);

        let Some(status) = self.symbols.child(subject, "status") else { return };
        let (own, shared) = (self.called(&format!("{}Status", kind.name)), self.statuses.clone());
        if let Some(message) = self.best(status, &own, version).or_else(|| self.best(status, &shared, version)) {
            self.join(status, message, message);
        }
    }

    fn called(&self, name: &str) -> Vec<usize> {
        self.by_name.get(name).cloned().unwrap_or_default()
    }

    /// Of `messages`, the one with most of the fields under `parent`, then with fewest others, then of `version`.
    /// A CRD has the fields that a message hides from its documentation too, so two thirds are enough.
    fn best(&mut self, parent: usize, messages: &[usize], version: &str) -> Option<usize> {
        let symbols = self.symbols;
        let names = symbols.children(parent).map(|child| symbols.at(child).name.as_str());
        let names: Vec<_> =
            names.filter(|name| symbols.at(parent).depth > 0 || !STANDARD_FIELDS.contains(name)).collect();
        let mut fitting = Vec::new();
        for message in messages {
            let fields = self.fields_of(*message);
            let shared = names.iter().filter(|name| fields.contains_key(**name)).count();
            let is_of_version = symbols.at(*message).id.path().split('.').any(|part| part == version);
            if shared > 0 && shared * 3 >= names.len() * 2 {
                fitting.push(((shared, std::cmp::Reverse(symbols.below(*message).len()), is_of_version), *message));
            }
        }
        let best = fitting.iter().map(|(merit, _)| *merit).max()?;
        only(fitting.into_iter().filter(|(merit, _)| *merit == best)).map(|(_, message)| message)
    }

    /// Joins `field` to `twin`, and the fields under it to those of `message`, which is the twin's type.
    fn join(&mut self, field: usize, twin: usize, message: usize) {
        self.joined.push((field, twin));
        let (symbols, fields) = (self.symbols, self.fields_of(message));
        for child in symbols.children(field) {
            let Some(twin) = fields.get(symbols.at(child).name.as_str()).copied() else { continue };
            match symbols.type_of(twin) {
                Some(inner) => self.join(child, twin, inner),
                None => self.joined.push((child, twin)),
            }
        }
    }

    fn fields_of(&mut self, message: usize) -> Rc<Fields<'a>> {
        let symbols = self.symbols;
        let make = || {
            let mut fields = Fields::default();
            // A oneof has its fields under it, and is none itself.
            for index in symbols.below(message).filter(|index| symbols.below(*index).is_empty()) {
                let field = symbols.at(index);
                let json_name = field.extras.as_ref().and_then(|extras| extras.other_name.as_deref());
                fields.extend(json_name.into_iter().chain([field.name.as_str()]).map(|name| (name, index)));
            }
            Rc::new(fields)
        };
        self.fields.entry(message).or_insert_with(make).clone()
    }
}
