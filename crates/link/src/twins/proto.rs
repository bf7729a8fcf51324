//! Joins proto to Go: types by `go_package` and name, and fields by their `protobuf` tags.

use std::sync::Arc;

use portolan_model::{
    Language, SymbolId,
    go::GoDeclaration,
    proto::{ProtoDeclaration, ProtoFile, ProtoKind},
};
use rustc_hash::FxHashMap;

use super::catalog::Catalog;
use crate::{go::Found, proto::types_of, symbols::Symbols};

/// The index of the proto twin of each Go symbol that has one.
pub(super) fn join(catalog: &Catalog<'_>, files: &[Arc<ProtoFile>], symbols: &Symbols) -> FxHashMap<usize, usize> {
    let types: Vec<_> = files.iter().flat_map(|file| types_of(file)).collect();
    // How many types have each name: in packages, and in snippets.
    let mut counts: FxHashMap<&str, [usize; 2]> = FxHashMap::default();
    types.iter().for_each(|(name, _, file)| counts.entry(name).or_default()[usize::from(file.package.is_none())] += 1);

    let mut proto_of = FxHashMap::default();
    let mut add = |go: &SymbolId, proto: &SymbolId| proto_of.extend(symbols.index_of(go).zip(symbols.index_of(proto)));
    for (name, declared, file) in &types {
        let go_name = name.replace('.', "_");
        let by_unique_name = || match (&file.package, counts[name.as_str()]) {
            (None, [_, 1]) => catalog.in_snippet(&go_name).or_else(|| catalog.unique(&go_name)),
            (Some(_), [1, 0]) => catalog.in_snippet(&go_name),
            _ => None,
        };
        let by_package = file.go_package().and_then(|path| catalog.types.named(path, &go_name));
        let Some(found) = by_package.or_else(by_unique_name) else { continue };
        let (go_id, proto_id) = (found.id(), SymbolId::qualified(Language::Proto, &file.package_name()).member(name));
        add(&go_id, &proto_id);
        let go_fields = Fields::of(found);
        for field in declared.members.iter().flat_map(|member| [member].into_iter().chain(oneof_fields(member))) {
            if let Some(twin) = go_fields.twin_of(field) {
                add(&go_id.member(&twin.name), &proto_id.member(&field.name));
            }
        }
    }
    proto_of
}

fn oneof_fields(member: &ProtoDeclaration) -> &[ProtoDeclaration] {
    if matches!(member.detail.kind, ProtoKind::Oneof) { &member.members } else { &[] }
}

/// The fields of a struct, by what their `protobuf` tags say and by their own names.
#[derive(Default)]
struct Fields<'a> {
    by_tag_name: FxHashMap<&'a str, &'a GoDeclaration>,
    by_number: FxHashMap<&'a str, &'a GoDeclaration>,
    untagged: FxHashMap<String, &'a GoDeclaration>,
}

impl<'a> Fields<'a> {
    fn of(found: Found<'a>) -> Self {
        let mut fields = Self::default();
        for field in &found.declared.members {
            let parts = field.tag("protobuf").unwrap_or_default().split(',');
            let name = parts.clone().find_map(|part| part.strip_prefix("name="));
            fields.by_number.extend(parts.clone().nth(1).map(|number| (number, field)));
            fields.by_tag_name.extend(name.map(|name| (name, field)));
            if name.is_none() {
                let names = [field.name.as_str()].into_iter().chain(field.json_name());
                fields.untagged.extend(names.map(|name| (plain_spelling(name), field)));
            }
        }
        fields
    }

    /// Tags that were copied from a neighbour repeat its name, so the number counts first.
    fn twin_of(&self, field: &ProtoDeclaration) -> Option<&'a GoDeclaration> {
        let by_number = match &field.detail.kind {
            ProtoKind::Field(field) if field.extends.is_none() => self.by_number.get(field.number.as_str()),
            ProtoKind::Oneof => None,
            _ => return None,
        };
        let by_name = || self.by_tag_name.get(field.name.as_str());
        by_number.or_else(by_name).or_else(|| self.untagged.get(&plain_spelling(&field.name))).copied()
    }
}

fn plain_spelling(name: &str) -> String {
    name.replace('_', "").to_ascii_lowercase()
}
