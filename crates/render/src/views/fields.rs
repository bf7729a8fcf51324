//! The one view of fields, whether a schema, Go or proto declares them.

use std::ops::Range;

use portolan_link::symbols::SymbolKind;
use portolan_model::Diagnostic;
use serde::Serialize;

use super::{Html, doc};
use crate::Renderer;

#[derive(Serialize)]
pub(super) struct FieldsView<'a> {
    rows: Vec<FieldRow<'a>>,
}

#[derive(Serialize)]
struct FieldRow<'a> {
    name: &'a str,
    kind: SymbolKind,
    /// Empty in a guide, where the same table may stand twice.
    anchor: &'a str,
    depth: usize,
    type_name: &'a str,
    required: bool,
    default: Option<String>,
    doc: Option<Html>,
}

pub(super) fn symbols(renderer: Renderer<'_>, range: Range<usize>) -> Result<FieldsView<'_>, Diagnostic> {
    let rows = renderer.site.symbols.list[range].iter().map(|symbol| {
        Ok(FieldRow {
            name: &symbol.name,
            kind: symbol.kind,
            anchor: &symbol.anchor,
            depth: symbol.depth,
            type_name: &symbol.type_name,
            required: symbol.required,
            default: symbol
                .constraints
                .as_ref()
                .and_then(|constraints| Some(constraints.default.as_ref()?.to_string())),
            doc: symbol.doc.map(|index| doc(renderer, index)).transpose()?,
        })
    });
    Ok(FieldsView { rows: rows.collect::<Result<_, Diagnostic>>()? })
}

/// The field table of the symbol at `index`, for a guide.
pub(crate) fn embedded_fields(renderer: Renderer<'_>, index: usize) -> Result<String, Diagnostic> {
    let mut content = symbols(renderer, renderer.site.symbols.subtree(index))?;
    content.rows.iter_mut().for_each(|row| row.anchor = "");
    renderer.theme.render("components/fields.html", &std::collections::BTreeMap::from([("content", content)]))
}
