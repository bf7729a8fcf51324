//! Arranges one Go package: each type with its constants, its constructors and its methods.

use std::collections::BTreeMap;

use portolan_model::{
    Language,
    go::{self, GoDeclaration, GoKind, GoPackage, element_type},
    prose::Tone,
};
use rustc_hash::FxHashSet;

use super::{
    json,
    types::{Found, Types},
};
use crate::{
    content::package::{Declared, Example},
    declarations::{PackageDraft, add_badge, add_fact, fact, linked},
    symbols::SymbolKind,
};

/// What goes with one type, or with the package as a whole.
#[derive(Default)]
struct Family<'a> {
    /// Groups of constants and of variables, in source order.
    values: Vec<&'a [GoDeclaration]>,
    functions: Vec<&'a GoDeclaration>,
}

struct Placer<'a, 'd> {
    page: PackageDraft,
    types: &'d Types<'a>,
    /// The examples with their suffixes, by the name of their declaration.
    examples: BTreeMap<String, Vec<(&'a str, &'a go::Example)>>,
}

/// Makes the page of `package`, if there is anything to show.
pub(super) fn page<'a>(package: &'a GoPackage, types: &Types<'a>, with_declarations: bool) -> Option<PackageDraft> {
    let page = PackageDraft::new(Language::Go, &package.path);
    let mut placer = Placer { page, types, examples: examples(package) };
    placer.page.body.label = match &package.name {
        None => "Go snippet",
        Some(_) if package.is_command() => "Go command",
        Some(_) => "Go package",
    };
    let import = (package.name.is_some() && !package.is_command()).then(|| format!("\"{}\"", package.path));
    placer.page.body.facts.extend(fact("Import", import).into_iter().chain(fact("API version", package.api_version())));
    placer.page.body.examples = placer.examples_of("");
    if with_declarations {
        placer.sections(package);
    }
    placer.page.finish(&package.comment)
}

impl<'a> Placer<'a, '_> {
    fn sections(&mut self, package: &'a GoPackage) {
        let is_shown =
            |found: &Found<'_>| found.declared.is_exported() && !found.declared.comment.marks(|markers| markers.hidden);
        let mut types: Vec<_> =
            Found::all(package).filter(|found| found.declared.detail.kind.is_type()).filter(is_shown).collect();
        types.sort_by_key(|found| &found.declared.name);
        let mut families = families(package, &types.iter().map(|found| found.declared.name.as_str()).collect());
        let loose = families.remove("").unwrap_or_default();
        let (kinds, others): (Vec<_>, Vec<_>) =
            types.into_iter().partition(|found| package.describes_json && is_resource(found.declared));
        let mut type_section = |placer: &mut Self, title, types: Vec<Found<'a>>| {
            let family = |found: Found<'a>| {
                placer.family(found, families.remove(found.declared.name.as_str()).unwrap_or_default())
            };
            let entries = types.into_iter().flat_map(family).collect();
            placer.page.section(title, entries);
        };
        type_section(self, "Kinds", kinds);
        // The reader of an API package came for its types. Any other is in the order of Go's own documentation.
        if package.describes_json {
            type_section(self, "Types", others);
            self.loose_sections(&loose);
        } else {
            self.loose_sections(&loose);
            type_section(self, "Types", others);
        }
        let start = self.page.next_symbol();
        Found::all(package)
            .filter(|found| found.declared.detail.kind == GoKind::Field)
            .for_each(|field| self.member(field.declared, "", 0));
        let rows = start..self.page.next_symbol();
        self.page.section(
            "Fields of a type that is cut off",
            Vec::from_iter((!rows.is_empty()).then(|| Declared { rows, ..Declared::default() })),
        );
    }

    fn loose_sections(&mut self, loose: &Family<'a>) {
        for (title, kind) in [("Constants", GoKind::Const), ("Variables", GoKind::Var)] {
            let entries = loose
                .values
                .iter()
                .filter(|group| group[0].detail.kind == kind)
                .map(|group| self.values(group))
                .collect();
            self.page.section(title, entries);
        }
        let entries = loose.functions.iter().filter_map(|function| self.entry(function, "func")).collect();
        self.page.section("Functions", entries);
    }

    fn family(&mut self, found: Found<'a>, family: Family<'a>) -> Vec<Declared> {
        let (declared, package) = (found.declared, found.package);
        let Some(mut entry) = self.entry(declared, "type") else { return Vec::new() };
        let start = self.page.next_symbol();
        let symbol = &mut self.page.symbols.list[start - 1];
        entry.used_by = self.types.users.of(&symbol.id, &package.path);
        if let Some(api_version) = package.api_version().filter(|_| declared.is_kind()) {
            add_fact(symbol, "apiVersion", api_version.into());
            add_fact(symbol, "kind", declared.name.clone().into());
        }
        if declared.comment.marks(|markers| markers.is_enum) {
            add_badge(symbol, "enum", Some(Tone::Note));
        }
        let is_json = declared.has_json_tags()
            || package.name.is_none()
            || declared.members.iter().all(GoDeclaration::is_inlined);
        if package.describes_json && declared.detail.kind != GoKind::Interface && is_json {
            json::place_fields(&mut self.page, self.types, found, &declared.name, 1);
        } else {
            declared.members.iter().for_each(|member| self.member(member, &format!("{}.", declared.name), 1));
        }
        entry.rows = start..self.page.next_symbol();
        let mut entries = vec![entry];
        entries.extend(family.values.iter().map(|group| self.values(group)));
        entries.extend(family.functions.iter().filter_map(|function| self.entry(function, "func")));
        entries[1..].iter_mut().for_each(|entry| entry.is_nested = true);
        entries
    }

    fn entry(&mut self, declared: &GoDeclaration, keyword: &'static str) -> Option<Declared> {
        let kind = if declared.detail.kind.is_type() { SymbolKind::Type } else { SymbolKind::Function };
        let mut symbol = self.page.symbol(declared, kind, declared.name.clone())?;
        symbol.type_name = linked(&declared.detail.listing);
        let (colours, examples) = (declared.detail.listing.colours.clone(), self.examples_of(&declared.name));
        Some(Declared { symbol: Some(self.page.push(symbol)), keyword, colours, examples, ..Declared::default() })
    }

    /// Places a row that shows Go as it is written: a field, a method of an interface, or a value.
    fn member(&mut self, declared: &GoDeclaration, prefix: &str, depth: usize) {
        let kind = match declared.detail.kind {
            GoKind::Func => SymbolKind::Function,
            GoKind::Const | GoKind::Var => SymbolKind::Value,
            _ => SymbolKind::Field,
        };
        let anchor = [prefix, &declared.name].concat();
        let Some(mut symbol) =
            declared.is_exported().then(|| self.page.symbol(declared, kind, anchor.clone())).flatten()
        else {
            return;
        };
        (symbol.depth, symbol.type_name) = (depth, linked(&declared.detail.listing));
        if declared.detail.kind == GoKind::Embedded {
            add_badge(&mut symbol, "embedded", None);
        }
        if !declared.detail.tag.is_empty() {
            add_fact(&mut symbol, "Tag", declared.detail.tag.clone().into());
        }
        self.page.push(symbol);
        declared.members.iter().for_each(|member| self.member(member, &format!("{anchor}."), depth + 1));
    }

    fn values(&mut self, group: &[GoDeclaration]) -> Declared {
        let start = self.page.next_symbol();
        group.iter().for_each(|value| self.member(value, "", 0));
        let comment = group[0].detail.group_comment.as_deref();
        if comment.is_some_and(|comment| comment.says_deprecated()) {
            self.page.symbols.list[start..].iter_mut().for_each(|symbol| symbol.deprecated = true);
        }
        let keyword = if group[0].detail.kind == GoKind::Const { "const" } else { "var" };
        let doc = comment.and_then(|comment| self.page.doc(comment));
        Declared { keyword, doc, rows: start..self.page.next_symbol(), ..Declared::default() }
    }

    fn examples_of(&mut self, name: &str) -> Vec<Example> {
        let mut placed = Vec::new();
        for (suffix, example) in self.examples.remove(name).unwrap_or_default() {
            let owner = if name.is_empty() { "package" } else { name };
            let anchor = ["example-", owner, if suffix.is_empty() { "" } else { "-" }, suffix].concat();
            if self.page.claim(&anchor) {
                let (code, colours, output) =
                    (linked(&example.code), example.code.colours.clone(), example.output.clone());
                placed.push(Example {
                    anchor,
                    suffix: suffix.to_owned(),
                    doc: self.page.doc(&example.comment),
                    code,
                    colours,
                    output,
                });
            }
        }
        placed
    }
}

/// Whether `declared` is a Kind that users write, rather than a list or a set of options.
pub(crate) fn is_resource(declared: &GoDeclaration) -> bool {
    declared.is_kind()
        && declared.members.iter().any(|field| element_type(&field.detail.go_type).ends_with("ObjectMeta"))
}

/// The values and functions of `package`, by the one of `types` that they go with. The rest are under no name.
fn families<'a>(package: &'a GoPackage, types: &FxHashSet<&'a str>) -> BTreeMap<&'a str, Family<'a>> {
    let mut families: BTreeMap<&str, Family<'_>> = BTreeMap::new();
    let owner = |name: &str| types.get(name).copied().unwrap_or_default();
    let in_one_group = |a: &GoDeclaration, b: &GoDeclaration| a.detail.group > 0 && a.detail.group == b.detail.group;
    for group in package.files.iter().flat_map(|file| file.declarations.chunk_by(in_one_group)) {
        let (first, go_type) = (&group[0], group[0].detail.go_type.as_str());
        match first.detail.kind {
            GoKind::Func if first.is_exported() => {
                let name = first
                    .name
                    .split_once('.')
                    .map_or(go_type.trim_start_matches(['*', '[', ']']), |(receiver, _)| receiver);
                families.entry(owner(name.split('[').next().unwrap_or_default())).or_default().functions.push(first);
            }
            GoKind::Const | GoKind::Var => {
                let of_that_type = group.iter().filter(|value| value.detail.go_type == go_type).count();
                let name = if of_that_type * 2 > group.len() { owner(go_type.trim_start_matches('*')) } else { "" };
                families.entry(name).or_default().values.push(group);
            }
            _ => {}
        }
    }
    for family in families.values_mut() {
        family.functions.sort_by_key(|function| (function.name.contains('.'), &function.name));
    }
    families
}

/// The examples of `package` by what they show. `T_M_suffix` is of the method `T.M`, and one of nothing is the package's.
fn examples(package: &GoPackage) -> BTreeMap<String, Vec<(&str, &go::Example)>> {
    let mut examples: BTreeMap<String, Vec<_>> = BTreeMap::new();
    let mut all = package.files.iter().flat_map(|file| &file.examples).peekable();
    if all.peek().is_none() {
        return examples;
    }
    let headed = Found::all(package).filter(|found| found.declared.detail.group == 0 && found.declared.is_exported());
    let names: BTreeMap<_, _> =
        headed.map(|found| (found.declared.name.replace('.', "_"), &found.declared.name)).collect();
    for example in all {
        let name = example.name.as_str();
        let mut splits =
            [(name, "")].into_iter().chain(name.rmatch_indices('_').map(|(at, _)| (&name[..at], &name[at + 1..])));
        let found = splits.find_map(|(head, suffix)| Some(((*names.get(head)?).clone(), suffix)));
        let (owner, suffix) = found.unwrap_or((String::new(), name.trim_start_matches('_')));
        examples.entry(owner).or_default().push((suffix, example));
    }
    examples
}
