//! Reads a file that is one JSON schema, or an excerpt of one.

use std::sync::Arc;

use portolan_model::{
    Code, Corpus, Diagnostic, FilePath, Report, Severity, Span, SymbolId,
    config::Tags,
    schema::{Definition, JsonType, Schema},
    yaml::{Value, Yaml},
};

use super::{keywords::SchemaReader, openapi};
use crate::yaml;

/// Reads a bare schema, which is named after its file. A mapping of field names to schemas counts as an object.
pub fn parse_bare_schema(file: &FilePath, text: &str, tags: &Tags, report: &mut Report) -> Corpus {
    let (lines_before, rest) = if file.has_extension(&["json"]) { (0, text) } else { without_cut_off_start(text) };
    let parsed = if file.has_extension(&["json"]) { yaml::parse_json(rest) } else { yaml::parse_yaml_or_json(rest) };
    let document = match parsed {
        Ok(document) => document,
        Err(mut error) => {
            error.line += lines_before;
            report.push(error.to_diagnostic(Code::BadSchema, file));
            return Corpus::default();
        }
    };
    let root = document.at(&["schema", "openAPIV3Schema"]).or(document.get("openAPIV3Schema")).unwrap_or(&document);
    let named = openapi::named_schemas(root);
    let mut references = openapi::references(&named);
    references.insert("#".to_owned(), named.len() as u32);
    let mut reader = SchemaReader::new(file, lines_before, tags);
    reader.references = Some(&references);
    let schema = if is_schema(root) || !named.is_empty() {
        reader.schema(root)
    } else if is_list_of_fields(root) {
        Schema { json_type: Some(JsonType::Object), properties: reader.properties(root), ..Schema::default() }
    } else {
        let problem = Diagnostic::new(Code::BadSchema, reader.span(root), "this is not a JSON schema");
        report.push(problem.with_hint("a schema is a mapping with keys such as `type` and `properties`"));
        return Corpus::default();
    };
    if lines_before > 0 {
        let message = "this excerpt starts inside a field whose name is cut off, so that field is left out";
        report.push(Diagnostic {
            severity: Severity::Note,
            ..Diagnostic::new(Code::BadSchema, Span::line(file, 1), message)
        });
    }
    let mut definitions: Vec<_> = named.iter().map(|named| openapi::definition(&mut reader, named)).collect();
    for definition in &mut definitions {
        (definition.id, definition.is_kind) = (SymbolId::definition(&definition.name), false);
    }
    let name = file.stem();
    let (id, span) = (SymbolId::definition(name), reader.span(root));
    definitions.push(Definition {
        name: name.to_owned(),
        id,
        is_kind: false,
        is_imported: false,
        schema: Arc::new(schema),
        span,
    });
    report.merge(reader.report);
    Corpus { definitions: vec![Arc::new(definitions)], ..Corpus::default() }
}

/// If `text` starts deeper than it goes on: how many lines stand before its first outermost one, and the rest.
fn without_cut_off_start(text: &str) -> (usize, &str) {
    let is_content =
        |line: &str| !matches!(line.trim_start().bytes().next(), None | Some(b'#')) && !line.starts_with("---");
    let indents = || {
        let lines = text.split_inclusive('\n').enumerate().filter(|(_, line)| is_content(line));
        lines.map(|(index, line)| (line.len() - line.trim_start_matches(' ').len(), index))
    };
    match indents().min().filter(|outermost| Some(*outermost) != indents().next()) {
        Some((_, lines)) => (lines, &text[text.split_inclusive('\n').take(lines).map(str::len).sum()..]),
        None => (0, text),
    }
}

/// A field may be called `type` or `items`, so it is the shape of the value that tells a keyword.
fn is_schema(node: &Yaml) -> bool {
    node.entries().iter().any(|(key, value)| match key.text().unwrap_or_default() {
        "type" | "$ref" | "$schema" | "description" => value.text().is_some() || !value.items().is_empty(),
        "allOf" | "anyOf" | "oneOf" | "enum" | "required" => !value.items().is_empty(),
        "properties" => is_list_of_fields(value),
        _ => false,
    })
}

fn is_list_of_fields(node: &Yaml) -> bool {
    let values = || node.entries().iter().map(|(_, value)| value);
    values().all(|value| matches!(value.value, Value::Map(_) | Value::Null)) && values().any(is_schema)
}
