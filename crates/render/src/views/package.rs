//! The page of a Go or proto package.

use portolan_link::{
    content::package::{Declared, Example, PackageBody},
    symbols::TypeName,
};
use portolan_model::{Diagnostic, Href, SafeHtml, code::Colours};
use serde::Serialize;

use super::{Html, doc, fields};
use crate::{Renderer, highlight::write_code, prose::Printer};

#[derive(Serialize)]
pub(super) struct PackageView<'a> {
    /// Such as "Go package".
    label: &'a str,
    facts: Vec<FactView<'a>>,
    overview: Html,
    examples: Vec<ExampleView<'a>>,
    sections: Vec<SectionView<'a>>,
}

#[derive(Serialize)]
struct FactView<'a> {
    label: &'a str,
    values: &'a [TypeName],
}

#[derive(Serialize)]
struct SectionView<'a> {
    title: &'a str,
    anchor: &'a str,
    entries: Vec<EntryView<'a>>,
}

#[derive(Serialize)]
struct EntryView<'a> {
    /// Its name and its anchor. Empty for a group of values.
    name: &'a str,
    keyword: &'a str,
    nested: bool,
    badges: Option<Html>,
    source_href: Option<Href>,
    code: Option<Html>,
    /// The description and the constraints.
    details: Option<Html>,
    /// The description of a group of values.
    doc: Option<Html>,
    rows: Option<Html>,
    used_by: Option<Html>,
    user_count: usize,
    examples: Vec<ExampleView<'a>>,
}

#[derive(Serialize)]
struct ExampleView<'a> {
    anchor: &'a str,
    suffix: &'a str,
    doc: Option<Html>,
    code: Html,
    output: Option<&'a str>,
}

pub(super) fn package<'a>(
    renderer: Renderer<'a>,
    body: &'a PackageBody,
    printer: &mut Printer<'_>,
) -> Result<PackageView<'a>, Diagnostic> {
    printer.needs.fields = true;
    let mut sections = Vec::new();
    for section in &body.sections {
        let entries = section.entries.iter().map(|each| entry(renderer, each)).collect::<Result<_, _>>()?;
        sections.push(SectionView { title: section.title, anchor: &section.anchor, entries });
    }
    Ok(PackageView {
        label: body.label,
        facts: body.facts.iter().map(|fact| FactView { label: &fact.label, values: &fact.values }).collect(),
        overview: printer.print(body.overview()),
        examples: examples(renderer, &body.examples)?,
        sections,
    })
}

fn entry<'a>(renderer: Renderer<'a>, entry: &'a Declared) -> Result<EntryView<'a>, Diagnostic> {
    let symbols = &renderer.site.symbols.list;
    let symbol = entry.symbol.map(|index| &symbols[index]);
    let mut users = SafeHtml::default();
    for user in &entry.used_by {
        fields::write_type(renderer, user, users.markup("<li>"));
        users.markup("</li>");
    }
    Ok(EntryView {
        name: symbol.map_or("", |symbol| &symbol.anchor),
        keyword: entry.keyword,
        nested: entry.is_nested,
        badges: symbol.map(|symbol| fields::badges(renderer, symbol)),
        source_href: symbol
            .or(symbols[entry.rows.clone()].first())
            .and_then(|first| renderer.site.forge().line(&first.span)),
        code: symbol
            .filter(|symbol| says_more(entry, &symbol.type_name))
            .map(|symbol| code(renderer, &symbol.type_name, &entry.colours)),
        details: entry.symbol.map(|index| fields::details(renderer, index)).transpose()?,
        doc: entry.doc.map(|index| doc(renderer, index)).transpose()?,
        rows: (!entry.rows.is_empty())
            .then(|| fields::symbols(renderer, entry.rows.clone()))
            .transpose()?
            .map(|rows| rows.tree),
        used_by: (!users.is_empty()).then(|| Html::from(&users)),
        user_count: entry.used_by.len(),
        examples: examples(renderer, &entry.examples)?,
    })
}

/// Whether the `code` of `entry` is worth showing. The heading and the table say all that `type Name struct` would.
pub(super) fn says_more(entry: &Declared, code: &str) -> bool {
    !code.is_empty() && (entry.rows.is_empty() || code.split(' ').skip(2).ne(["struct"]))
}

fn examples<'a>(renderer: Renderer<'a>, examples: &'a [Example]) -> Result<Vec<ExampleView<'a>>, Diagnostic> {
    let view = |example: &'a Example| {
        Ok(ExampleView {
            anchor: &example.anchor,
            suffix: &example.suffix,
            doc: example.doc.map(|index| doc(renderer, index)).transpose()?,
            code: code(renderer, &example.code, &example.colours),
            output: example.output.as_deref(),
        })
    };
    examples.iter().map(view).collect()
}

fn code(renderer: Renderer<'_>, code: &TypeName, colours: &Colours) -> Html {
    let site = renderer.site;
    let links = code.links().iter().filter_map(|link| {
        let href = site.symbol_href(&link.id).or_else(|| link.elsewhere.clone())?;
        Some((link.range.clone(), href))
    });
    Html::from(&write_code(code, colours, &links.collect::<Vec<_>>(), &[]))
}
