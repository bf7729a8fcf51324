//! The rows of a proto type's table: fields, oneofs, values and methods.

use std::sync::Arc;

use portolan_model::{
    Language, SymbolId,
    prose::Tone,
    proto::{ProtoDeclaration, ProtoField, ProtoFile, ProtoKind, ProtoMethod, Route, option, public_docs},
};

use super::names::Names;
use crate::{
    declarations::{PackageDraft, add_badge, add_fact, extras},
    symbols::{Symbol, SymbolKind, TypeLink, TypeName},
};

const PRESENCE: &str = "features.field_presence";
const BEHAVIOUR: &str = "(google.api.field_behavior)";

pub(super) struct Rows<'r> {
    pub(super) page: &'r mut PackageDraft,
    pub(super) names: &'r Names<'r>,
    pub(super) package: &'r str,
    pub(super) file: &'r ProtoFile,
    /// The name of the type in its package, or nothing at the top level.
    pub(super) owner: &'r str,
}

impl Rows<'_> {
    pub(super) fn place(&mut self, members: &[ProtoDeclaration], depth: usize) {
        for member in members {
            let kind = match member.detail.kind {
                ProtoKind::Field(_) | ProtoKind::Oneof => SymbolKind::Field,
                ProtoKind::Value(_) => SymbolKind::Value,
                ProtoKind::Method(_) => SymbolKind::Function,
                ProtoKind::Message | ProtoKind::Enum | ProtoKind::Service => continue,
            };
            let anchor = [self.owner, if self.owner.is_empty() { "" } else { "." }, &member.name].concat();
            let Some(mut symbol) = self.symbol(member, kind, anchor) else { continue };
            symbol.depth = depth;
            match &member.detail.kind {
                ProtoKind::Field(field) => self.field(&mut symbol, member, field),
                ProtoKind::Method(method) => self.method(&mut symbol, method),
                ProtoKind::Value(number) => symbol.type_name = format!("= {number}").into(),
                _ => add_badge(&mut symbol, "one of", Some(Tone::Note)),
            }
            self.page.push(symbol);
            self.place(&member.members, depth + 1);
        }
    }

    /// The symbol of `declared`, with what its options say.
    pub(super) fn symbol(&mut self, declared: &ProtoDeclaration, kind: SymbolKind, anchor: String) -> Option<Symbol> {
        let mut symbol = self.page.symbol(declared, kind, anchor)?;
        for option in &declared.detail.options {
            let value = option.value.as_str();
            match option.name.as_str() {
                "deprecated" => symbol.deprecated |= value == "true",
                "json_name" | PRESENCE => {}
                "default" => {
                    let default = serde_json::from_str(value).unwrap_or_else(|_| value.trim_matches('\'').into());
                    Arc::make_mut(symbol.constraints.get_or_insert_default()).default = Some(default);
                }
                BEHAVIOUR if value == "REQUIRED" => symbol.required = true,
                BEHAVIOUR | "idempotency_level" => {
                    add_badge(&mut symbol, &value.to_lowercase().replace('_', " "), None)
                }
                name => {
                    symbol.required |= name.contains("validate.") && name.ends_with(".required") && value == "true";
                    add_fact(&mut symbol, "Options", format!("{name} = {value}").into());
                }
            }
        }
        Some(symbol)
    }

    fn field(&self, symbol: &mut Symbol, declared: &ProtoDeclaration, field: &ProtoField) {
        let presence = declared.option(PRESENCE).or_else(|| option(&self.file.options, PRESENCE));
        let is_singular = field.label.is_empty() && field.key.is_none();
        symbol.required |= field.label == "required" || is_singular && presence == Some("LEGACY_REQUIRED");
        let mut text = Linked::default();
        match &field.key {
            Some(key) => text.0.extend(["map<", key, ", "]),
            // In proto2 every singular field is written as optional, so the word tells nothing.
            None if field.label == "repeated" || field.label == "optional" && self.file.syntax == "proto3" => {
                text.0.extend([&field.label, " "]);
            }
            None => {}
        }
        self.write_type(&mut text, &field.type_name);
        text.0.extend([if field.key.is_some() { ">" } else { "" }, " = ", &field.number]);
        symbol.type_name = text.finish();
        if declared.option(PRESENCE).is_some_and(|presence| presence != "LEGACY_REQUIRED") {
            add_badge(symbol, &format!("{} presence", presence.unwrap_or_default().to_lowercase()), None);
        }
        if let Some(extended) = &field.extends {
            let mut text = Linked::default();
            self.write_type(&mut text, extended);
            add_fact(symbol, "Extends", text.finish());
        } else if let Some(json_name) = Some(declared.json_name()).filter(|name| *name != declared.name) {
            extras(symbol).other_name = Some(json_name);
        }
    }

    fn method(&self, symbol: &mut Symbol, method: &ProtoMethod) {
        let mut text = Linked::default();
        for (start, payload) in [("(", &method.request), (") returns (", &method.response)] {
            text.0.extend([start, if payload.streams { "stream " } else { "" }]);
            self.write_type(&mut text, &payload.type_name);
        }
        text.0.push(')');
        symbol.type_name = text.finish();
        match (method.request.streams, method.response.streams) {
            (true, true) => add_badge(symbol, "streams both ways", Some(Tone::Note)),
            (true, false) => add_badge(symbol, "client streams", Some(Tone::Note)),
            (false, true) => add_badge(symbol, "server streams", Some(Tone::Note)),
            (false, false) => {}
        }
        let request = self.resolve(&method.request.type_name).and_then(|name| self.names.get(&name));
        for route in &method.routes {
            add_fact(symbol, "HTTP", format!("{} {}", route.verb, route.path).into());
            route.body.iter().for_each(|body| add_fact(symbol, "Body", body.clone().into()));
            query(route, request).for_each(|name| add_fact(symbol, "Query", name.to_owned().into()));
            route.response_body.iter().for_each(|body| add_fact(symbol, "Response body", body.clone().into()));
        }
    }

    fn resolve(&self, written: &str) -> Option<String> {
        self.names.resolve([self.package, ".", self.owner].concat().trim_end_matches('.'), written)
    }

    /// Appends the type `written`, without the name of this package.
    fn write_type(&self, text: &mut Linked, written: &str) {
        let start = text.0.len();
        let shown = written.trim_start_matches('.');
        text.0.push_str(shown.strip_prefix(self.package).and_then(|rest| rest.strip_prefix('.')).unwrap_or(shown));
        if let Some(name) = self.resolve(written) {
            text.1.push(TypeLink {
                range: start..text.0.len(),
                id: SymbolId::qualified(Language::Proto, &name),
                elsewhere: public_docs(&name),
            });
        }
    }
}

/// A [`TypeName`] that is being written.
#[derive(Default)]
struct Linked(String, Vec<TypeLink>);

impl Linked {
    fn finish(self) -> TypeName {
        TypeName::new(self.0, self.1)
    }
}

/// The fields of `request` that are in neither the path nor the body of `route`.
fn query<'a>(route: &'a Route, request: Option<&'a ProtoDeclaration>) -> impl Iterator<Item = &'a str> {
    let members =
        request.filter(|_| route.body.as_deref() != Some("*")).into_iter().flat_map(|request| &request.members);
    let fields = members.flat_map(|member| match member.detail.kind {
        ProtoKind::Oneof => member.members.as_slice(),
        _ => std::slice::from_ref(member),
    });
    let in_path = |name: &str| route.path.split('{').skip(1).any(|part| part.split(['=', '}']).next() == Some(name));
    let names =
        fields.filter(|field| matches!(field.detail.kind, ProtoKind::Field(_))).map(|field| field.name.as_str());
    names.filter(move |name| route.body.as_deref() != Some(name) && !in_path(name))
}
