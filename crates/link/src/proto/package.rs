//! Arranges one proto package: its services, messages, enums and extensions.

use std::collections::BTreeSet;

use portolan_model::{
    Language,
    declaration::Comment,
    proto::{ProtoDeclaration, ProtoFile, ProtoKind},
};

use super::{names::Names, rows::Rows};
use crate::{
    content::package::Declared,
    declarations::{PackageDraft, Users, add_fact, fact},
    symbols::SymbolKind,
};

/// A message, an enum or a service, under its name in the package.
type Type<'a> = (String, &'a ProtoDeclaration, &'a ProtoFile);

/// Makes the page of the package `name`, if there is anything to show.
pub(super) fn page(name: &str, files: &[&ProtoFile], names: &Names<'_>, users: &Users<'_>) -> Option<PackageDraft> {
    let mut page = PackageDraft::new(Language::Proto, name);
    page.body.label = if files[0].package.is_some() { "Proto package" } else { "Proto snippet" };
    let distinct = |value: fn(&ProtoFile) -> Option<&str>| -> BTreeSet<_> {
        files.iter().filter_map(|file| value(file)).map(str::to_owned).collect()
    };
    let facts = [
        fact("Syntax", distinct(|file| Some(file.syntax.as_str()).filter(|syntax| !syntax.is_empty()))),
        fact("Go package", distinct(ProtoFile::go_package)),
        fact("Source", distinct(|file| Some(file.file.as_str()))),
    ];
    page.body.facts.extend(facts.into_iter().flatten());

    let mut types: Vec<_> = files.iter().flat_map(|file| types_of(file)).collect();
    types.sort_by(|a, b| a.0.cmp(&b.0));
    for (title, wanted) in [("Services", "service"), ("Messages", "message"), ("Enums", "enum")] {
        let of_kind = types.iter().filter(|(_, declared, _)| keyword(declared) == Some(wanted));
        let entries = of_kind.filter_map(|found| entry(&mut page, name, found, names, users)).collect();
        page.section(title, entries);
    }
    let start = page.next_symbol();
    for file in files {
        Rows { page: &mut page, names, package: name, file, owner: "" }.place(&file.declarations, 0);
    }
    let rows = start..page.next_symbol();
    let title = if files[0].package.is_some() { "Extensions" } else { "Members of a type that is cut off" };
    page.section(title, Vec::from_iter((!rows.is_empty()).then(|| Declared { rows, ..Declared::default() })));
    page.finish(
        files.iter().map(|file| &file.comment).find(|comment| comment.doc.is_some()).unwrap_or(&Comment::default()),
    )
}

fn keyword(declared: &ProtoDeclaration) -> Option<&'static str> {
    match declared.detail.kind {
        ProtoKind::Service => Some("service"),
        ProtoKind::Message => Some("message"),
        ProtoKind::Enum => Some("enum"),
        _ => None,
    }
}

/// The types of `file` that are not hidden, nested ones too.
pub(crate) fn types_of(file: &ProtoFile) -> Vec<Type<'_>> {
    let mut types = Vec::new();
    collect("", &file.declarations, file, &mut types);
    types
}

fn collect<'a>(prefix: &str, declarations: &'a [ProtoDeclaration], file: &'a ProtoFile, types: &mut Vec<Type<'a>>) {
    for declared in declarations.iter().filter(|declared| !declared.comment.marks(|markers| markers.hidden)) {
        if keyword(declared).is_some() {
            types.push(([prefix, &declared.name].concat(), declared, file));
            collect(&[prefix, &declared.name, "."].concat(), &declared.members, file, types);
        } else {
            collect(prefix, &declared.members, file, types);
        }
    }
}

fn entry(
    page: &mut PackageDraft,
    package: &str,
    (name, declared, file): &Type<'_>,
    names: &Names<'_>,
    users: &Users<'_>,
) -> Option<Declared> {
    let mut rows = Rows { page, names, package, file, owner: name };
    let mut symbol = rows.symbol(declared, SymbolKind::Type, name.clone())?;
    for (label, ranges) in [("Reserved", &declared.detail.reserved), ("Extensions", &declared.detail.extension_ranges)]
    {
        ranges.iter().for_each(|range| add_fact(&mut symbol, label, range.clone().into()));
    }
    let used_by = users.of(&symbol.id, package);
    let index = rows.page.push(symbol);
    rows.place(&declared.members, 1);
    let rows = index + 1..page.next_symbol();
    Some(Declared { symbol: Some(index), keyword: keyword(declared)?, rows, used_by, ..Declared::default() })
}
