//! The page of a version of a Kind, or of a named schema.

use std::collections::BTreeSet;

use portolan_link::{
    Sample, Site,
    content::api::{SchemaBody, VariantSummary},
    page::PageId,
    piece::Piece,
    symbols::Symbol,
};
use portolan_model::{
    Diagnostic, Href, Prose, SafeHtml,
    code::CodeBlock,
    prose::Node,
    schema::{Column, Kind, Operation, Origin, Parameter},
};
use serde::Serialize;

use super::{VersionView, href_of, versions};
use crate::{
    Renderer,
    prose::Printer,
    views::{
        Html,
        fields::{self, FieldsView},
    },
};

#[derive(Serialize)]
pub(super) struct SchemaView<'a> {
    /// The whole name of a named schema, or the `apiVersion` of a Kind.
    subtitle: &'a str,
    is_kind: bool,
    /// The type of a named schema.
    type_name: Html,
    badges: Html,
    /// The description, and what holds for the whole object.
    details: Html,
    /// What the API server tells those who use this version.
    warning: Option<&'a str>,
    versions: Vec<VersionView<'a>>,
    facts: Vec<FactView>,
    variants: Vec<VariantView<'a>>,
    manifest: Option<Html>,
    /// Why the API server would still refuse that.
    left_to_fill_in: Vec<Html>,
    sample: Option<SampleView<'a>>,
    json_schema: Option<JsonSchemaView>,
    fields: FieldsView,
    columns: Vec<ColumnView<'a>>,
    operations: Vec<OperationView<'a>>,
    parameters: Vec<&'a Parameter>,
    appears_in: Vec<Html>,
    /// The list of the examples of a Kind.
    examples: Option<Html>,
    /// The lists of the guides and the notes that mention it.
    mentions: Option<Html>,
}

/// A short example of the project's own.
#[derive(Serialize)]
struct SampleView<'a> {
    code: Html,
    /// The guide or the file that has it.
    title: &'a str,
    href: Option<&'a Href>,
}

#[derive(Serialize)]
struct JsonSchemaView {
    href: Href,
    /// As much of its URL as is known.
    url: String,
    /// Whether that has a host.
    is_absolute: bool,
}

#[derive(Serialize)]
struct FactView {
    label: &'static str,
    value: String,
}

#[derive(Serialize)]
struct VariantView<'a> {
    label: &'a str,
    file: &'a str,
    source_href: Option<Href>,
    own_fields: Vec<FieldLink<'a>>,
}

#[derive(Serialize)]
struct FieldLink<'a> {
    path: &'a str,
    href: Href,
}

#[derive(Serialize)]
struct ColumnView<'a> {
    #[serde(flatten)]
    column: &'a Column,
    /// The field that it shows.
    href: Option<Href>,
}

#[derive(Serialize)]
struct OperationView<'a> {
    method: &'a str,
    path: &'a str,
    description: &'a str,
    /// The names of its query parameters, with commas between them.
    parameters: String,
}

pub(super) fn schema<'a>(
    renderer: Renderer<'a>,
    id: PageId,
    body: &'a SchemaBody,
    printer: &mut Printer<'_>,
) -> Result<SchemaView<'a>, Diagnostic> {
    let site = renderer.site;
    let subject = &site.symbols.list[body.symbols.start];
    let resource = body.kind.as_ref().map(|kind| &kind.resource);
    let operations = resource.map_or(&[][..], |resource| &resource.operations);
    let parameters: BTreeSet<_> =
        operations.iter().flat_map(|operation| &operation.parameters).map(|shared| &**shared).collect();
    let print_type = |type_name| {
        let mut html = SafeHtml::default();
        fields::write_type(renderer, type_name, &mut html);
        Html::from(&html)
    };
    let mut print_manifest = |text: &String| {
        let block = CodeBlock { language: "yaml".to_owned(), text: text.clone(), ..CodeBlock::default() };
        printer.print(Piece::whole(&Prose { nodes: vec![Node::Code(Box::new(block))] }))
    };
    let manifest = body.manifest.as_ref().map(|minimal| print_manifest(&minimal.text));
    let sample = site.backlinks().samples.get(&body.symbols.start).map(|Sample { text, citation }| SampleView {
        code: print_manifest(text),
        title: &citation.title,
        href: citation.href.as_ref(),
    });
    printer.needs.fields = true;
    Ok(SchemaView {
        subtitle: if body.kind.is_some() { &subject.type_name } else { &subject.name },
        is_kind: body.kind.is_some(),
        type_name: print_type(&subject.type_name),
        badges: fields::badges(renderer, subject),
        details: fields::details(renderer, body.symbols.start)?,
        warning: resource.and_then(|resource| resource.deprecation_warning.as_deref()),
        versions: versions(site, &body.versions, Some(id)),
        facts: body.kind.as_deref().map(facts).unwrap_or_default(),
        variants: body.variants.iter().map(|summary| variant(site, summary)).collect(),
        manifest,
        left_to_fill_in: body
            .manifest
            .iter()
            .flat_map(|it| &it.left_to_fill_in)
            .map(|it| with_code_spans(it))
            .collect(),
        sample,
        json_schema: json_schema(renderer, id),
        fields: fields::symbols(renderer, body.symbols.start + 1..body.symbols.end)?,
        columns: resource
            .iter()
            .flat_map(|resource| &resource.columns)
            .map(|each| column(site, subject, each))
            .collect(),
        operations: operations.iter().map(operation).collect(),
        parameters: parameters.into_iter().collect(),
        appears_in: body.appears_in.iter().map(print_type).collect(),
        examples: fields::related::examples(site, body.symbols.start),
        mentions: fields::related::mentions(site, body.symbols.start),
    })
}

fn json_schema(renderer: Renderer<'_>, id: PageId) -> Option<JsonSchemaView> {
    let (href, base) = (Href::file(&renderer.site.page(id).json_schema()?), renderer.base());
    Some(JsonSchemaView { url: base.absolute(&href), href, is_absolute: base.origin.is_some() })
}

fn facts(kind: &Kind) -> Vec<FactView> {
    let resource = &kind.resource;
    let is_crd = !matches!(kind.origin, Origin::OpenApi(_));
    let answer = |is_so| is_crd.then(|| if is_so { "yes" } else { "no" }.to_owned());
    let list = |names: &[String]| (!names.is_empty()).then(|| names.join(", "));
    let facts = [
        ("Scope", resource.namespaced.map(|namespaced| if namespaced { "Namespaced" } else { "Cluster" }.to_owned())),
        ("Plural", resource.plural.clone()),
        ("Singular", resource.singular.clone()),
        ("Short names", list(&resource.short_names)),
        ("Categories", list(&resource.categories)),
        ("Served", answer(!resource.unserved)),
        ("Storage version", answer(resource.storage)),
        ("Channel", resource.channel.clone()),
        ("Subresources", list(&resource.subresources)),
        ("Selectable fields", list(&resource.selectable_fields)),
    ];
    facts.into_iter().filter_map(|(label, value)| Some(FactView { label, value: value? })).collect()
}

fn variant<'a>(site: &Site, summary: &'a VariantSummary) -> VariantView<'a> {
    VariantView {
        label: &summary.label,
        file: summary.span.file.as_str(),
        source_href: site.forge().line(&summary.span),
        own_fields: summary.own_fields.iter().map(|path| FieldLink { path, href: Href::fragment(path) }).collect(),
    }
}

fn column<'a>(site: &Site, subject: &Symbol, column: &'a Column) -> ColumnView<'a> {
    // What stands in brackets picks items, and items add nothing to a field's path.
    let path: String = column.path.split('[').map(|part| part.rsplit(']').next().unwrap_or(part)).collect();
    ColumnView { column, href: href_of(site, &subject.id.member(path.strip_prefix('.').unwrap_or(&path)), None) }
}

fn operation(operation: &Operation) -> OperationView<'_> {
    let names: Vec<_> = operation.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    let Operation { method, path, description, .. } = operation;
    OperationView { method, path, description, parameters: names.join(", ") }
}

/// A finding's `message`, with what stands between backticks as code.
fn with_code_spans(message: &str) -> Html {
    let mut html = SafeHtml::default();
    for (index, part) in message.split('`').enumerate() {
        let (open, close) = if index % 2 == 1 { ("<code>", "</code>") } else { ("", "") };
        html.markup(open).text(part).markup(close);
    }
    Html::from(&html)
}
