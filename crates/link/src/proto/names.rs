//! Resolves the names of types by protobuf's scoping, over all files, with no include path.

use std::collections::BTreeMap;

use portolan_model::{
    Language, SymbolId, limits,
    proto::{ProtoDeclaration, ProtoFile, ProtoKind},
};
use rustc_hash::FxHashMap;

use crate::declarations::Users;

const SCALARS: [&str; 15] = [
    "bool", "bytes", "double", "fixed32", "fixed64", "float", "int32", "int64", "sfixed32", "sfixed64", "sint32",
    "sint64", "string", "uint32", "uint64",
];

/// Each message and enum by its whole name. A package, or the start of one, is there with no declaration.
pub(super) struct Names<'a>(FxHashMap<String, Option<&'a ProtoDeclaration>>);

impl<'a> Names<'a> {
    pub(super) fn new(files: impl Iterator<Item = &'a ProtoFile>) -> Self {
        let mut names = Self(FxHashMap::default());
        for file in files {
            let package = file.package_name();
            scopes(&package).for_each(|scope| _ = names.0.entry(scope.to_owned()).or_default());
            names.add(&package, &file.declarations);
        }
        names
    }

    fn add(&mut self, scope: &str, declarations: &'a [ProtoDeclaration]) {
        for declared in declarations {
            match declared.detail.kind {
                ProtoKind::Message | ProtoKind::Enum => {
                    let name = format!("{scope}.{}", declared.name);
                    self.add(&name, &declared.members);
                    self.0.entry(name).or_default().get_or_insert(declared);
                }
                ProtoKind::Oneof => self.add(scope, &declared.members),
                _ => {}
            }
        }
    }

    pub(super) fn get(&self, whole_name: &str) -> Option<&'a ProtoDeclaration> {
        *self.0.get(whole_name)?
    }

    /// The whole name that `written` stands for in `scope`. A scalar has none, and an unknown name is taken as whole.
    pub(super) fn resolve(&self, scope: &str, written: &str) -> Option<String> {
        if SCALARS.contains(&written) {
            return None;
        }
        // A dotted name commits to the innermost scope that has its first part. A leading dot leaves that part empty.
        let first = written.split('.').next().unwrap_or_default();
        let has_first = |scope: &&str| {
            self.0.get(&[scope, ".", first].concat()).is_some_and(|found| found.is_some() || first != written)
        };
        let home = scopes(scope).find(has_first);
        Some(home.map_or_else(|| written.trim_start_matches('.').to_owned(), |scope| [scope, ".", written].concat()))
    }

    /// The messages and the methods of `packages` that use each type.
    pub(super) fn users<'p>(&self, packages: &'p BTreeMap<String, Vec<&ProtoFile>>) -> Users<'p> {
        let mut users = Users::default();
        for (package, files) in packages {
            files.iter().for_each(|file| self.note_uses(package, package, &file.declarations, &mut users));
        }
        users
    }

    fn note_uses<'p>(&self, package: &'p str, scope: &str, declarations: &[ProtoDeclaration], users: &mut Users<'p>) {
        let owner = scope[package.len()..].trim_start_matches('.');
        for declared in declarations {
            let mut note = |written: &str, user: &str| {
                let used = self.resolve(scope, written).filter(|used| used != scope && !user.is_empty());
                used.into_iter()
                    .for_each(|used| users.note(&SymbolId::qualified(Language::Proto, &used), package, user));
            };
            match &declared.detail.kind {
                _ if declared.comment.marks(|markers| markers.hidden) => {}
                ProtoKind::Field(field) => note(&field.type_name, owner),
                ProtoKind::Method(method) => {
                    let user = format!("{owner}.{}", declared.name);
                    [&method.request, &method.response].iter().for_each(|payload| note(&payload.type_name, &user));
                }
                ProtoKind::Oneof => self.note_uses(package, scope, &declared.members, users),
                ProtoKind::Value(_) => {}
                _ => self.note_uses(package, &format!("{scope}.{}", declared.name), &declared.members, users),
            }
        }
    }
}

/// `scope`, then each scope around it.
fn scopes(scope: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(scope), |scope| Some(scope.rsplit_once('.')?.0)).take(2 * limits::NESTING)
}
