//! Finds the types and constants of all published packages by name.

use portolan_model::{
    SymbolId,
    go::{GoDeclaration, GoFile, GoKind, GoPackage, symbol_id},
    limits,
};
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use crate::declarations::Users;

/// An import path and a name in it.
type Key<'a> = (&'a str, &'a str);

/// A declaration, with what its names are resolved against.
#[derive(Clone, Copy)]
pub(crate) struct Found<'a> {
    pub(crate) package: &'a GoPackage,
    pub(crate) file: &'a GoFile,
    pub(crate) declared: &'a GoDeclaration,
}

impl<'a> Found<'a> {
    /// The top-level declarations of `package`.
    pub(crate) fn all(package: &'a GoPackage) -> impl Iterator<Item = Self> {
        package
            .files
            .iter()
            .flat_map(move |file| file.declarations.iter().map(move |declared| Self { package, file, declared }))
    }

    /// The id of a top-level declaration.
    pub(crate) fn id(self) -> SymbolId {
        symbol_id(&self.package.path, &self.declared.name)
    }

    pub(super) fn members(self) -> impl Iterator<Item = Self> {
        self.declared.members.iter().map(move |declared| Self { declared, ..self })
    }

    /// The named type that its type is, or holds.
    pub(super) fn type_key(self) -> Option<Key<'a>> {
        self.file.named_type(&self.package.path, &self.declared.detail.go_type)
    }

    /// Whether its type is a list or a map.
    pub(super) fn is_collection(self) -> bool {
        let go_type = self.declared.detail.go_type.trim_start_matches('*');
        go_type.starts_with('[') || go_type.starts_with("map[")
    }
}

pub(crate) struct Types<'a> {
    pub(crate) packages: Vec<&'a GoPackage>,
    declarations: FxHashMap<Key<'a>, Found<'a>>,
    /// The exported constants of each type.
    constants: FxHashMap<Key<'a>, Vec<Found<'a>>>,
    pub(super) users: Users<'a>,
}

impl<'a> Types<'a> {
    pub(super) fn new(packages: &[&'a GoPackage]) -> Self {
        let mut types = Self {
            packages: packages.to_vec(),
            declarations: <_>::default(),
            constants: <_>::default(),
            users: Users::default(),
        };
        for found in packages.iter().flat_map(|package| Found::all(package)) {
            let (declared, kind) = (found.declared, found.declared.detail.kind);
            if kind.is_type() || kind == GoKind::Const {
                types.declarations.entry((&found.package.path, &declared.name)).or_insert(found);
            }
            if !declared.is_exported() || declared.comment.marks(|markers| markers.hidden) {
                continue;
            }
            match (kind, found.type_key()) {
                (GoKind::Const, Some(key)) => types.constants.entry(key).or_default().push(found),
                (GoKind::Const | GoKind::Var, _) => {}
                // An API type appears in other types; the helpers around it would only be noise.
                (GoKind::Func, _) if found.package.describes_json => {}
                _ => types.note_uses(found, declared),
            }
        }
        types
    }

    fn note_uses(&mut self, user: Found<'a>, part: &GoDeclaration) {
        let (path, name) = (user.package.path.as_str(), user.declared.name.as_str());
        let own = (path, name.split('.').next().unwrap_or_default());
        for reference in &part.detail.listing.references {
            if reference.id.package_and_name() != Some(own) {
                self.users.note(&reference.id, path, name);
            }
        }
        part.members.iter().filter(|member| member.is_exported()).for_each(|member| self.note_uses(user, member));
    }

    /// The type that `found` has or holds, then what that is defined as, and so on.
    pub(super) fn chain(&self, found: Found<'a>) -> impl Iterator<Item = Found<'a>> {
        let next = |found: &Found<'a>| self.declarations.get(&found.type_key()?).copied();
        std::iter::successors(next(&found), next).take(limits::NESTING)
    }

    /// The type called `name` in the package at `path`.
    pub(crate) fn named(&self, path: &str, name: &str) -> Option<Found<'a>> {
        let declarations: &FxHashMap<Key<'_>, Found<'a>> = &self.declarations;
        declarations.get(&(path, name)).copied().filter(|found| found.declared.detail.kind.is_type())
    }

    /// The struct that `found` is, is defined as, or holds.
    pub(crate) fn struct_of(&self, found: Found<'a>) -> Option<Found<'a>> {
        [found].into_iter().chain(self.chain(found)).find(|found| found.declared.detail.kind == GoKind::Struct)
    }

    /// The constants of the type `found`, in any package.
    pub(super) fn constants(&self, found: Found<'a>) -> &[Found<'a>] {
        self.constants.get(&(found.package.path.as_str(), found.declared.name.as_str())).map_or(&[], Vec::as_slice)
    }

    /// The value of `expression`, written beside `near`, if it is a literal or names a constant that is one.
    pub(super) fn value(&self, mut near: Found<'a>, mut expression: &'a str) -> Option<Json> {
        for _ in 0..limits::NESTING {
            if let Some(raw) = expression.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')) {
                return Some(raw.into());
            }
            if let Ok(value) = serde_json::from_str(expression) {
                return Some(value);
            }
            let whole = expression.rsplit_once('.').filter(|(path, _)| path.contains('/'));
            near = *self.declarations.get(&whole.or_else(|| near.file.named_type(&near.package.path, expression))?)?;
            expression = &near.declared.detail.value;
        }
        None
    }
}
