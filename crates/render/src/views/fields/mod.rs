//! The one view of fields, whether a schema, Go or proto declares them.
//!
//! A site can have tens of thousands of rows, so they are printed here and templates get the tree ready made.

mod facts;
pub(super) mod related;
mod row;
mod twins;

use std::{collections::BTreeMap, ops::Range};

use portolan_link::symbols::{Symbol, SymbolKind, TypeName};
use portolan_model::{Diagnostic, SafeHtml};
use serde::Serialize;

use self::row::RowPrinter;
use super::Html;
use crate::Renderer;

const USUAL_ROW_BYTES: usize = 800;

/// A tree of fields. Pages that show one load `fields.css` and `fields.js`.
#[derive(Serialize)]
pub(super) struct FieldsView {
    /// The rows, with the children of each in a fold.
    pub(super) tree: Html,
    /// How many rows there are.
    pub(super) count: usize,
    /// How many of them lie inside the types of Kubernetes that a Kind embeds.
    pub(super) stock: usize,
}

/// The symbols of `range` as a tree, each row with its anchor as id. The first symbol's depth is the top level.
pub(super) fn symbols(renderer: Renderer<'_>, range: Range<usize>) -> Result<FieldsView, Diagnostic> {
    tree(renderer, range, true)
}

/// What a row says under its name: the description, the constraints and the rules. For a symbol that heads a section.
pub(super) fn details(renderer: Renderer<'_>, index: usize) -> Result<Html, Diagnostic> {
    let mut printer = RowPrinter::new(renderer, false);
    printer.details(index)?;
    Ok(Html::from(&printer.html))
}

/// What a row says after its type: required, deprecated, since and the other badges.
pub(super) fn badges(renderer: Renderer<'_>, symbol: &Symbol) -> Html {
    let mut printer = RowPrinter::new(renderer, false);
    printer.badges(symbol);
    Html::from(&printer.html)
}

/// Appends a type or a signature, with a link on each part whose symbol is known.
pub(super) fn write_type(renderer: Renderer<'_>, type_name: &TypeName, html: &mut SafeHtml) {
    let (site, text) = (renderer.site, type_name.as_str());
    let mut written = 0;
    for link in type_name.links() {
        let here = site.symbol_href(&link.id);
        let parts = text.get(written..link.range.start).zip(text.get(link.range.clone()));
        if let (Some(href), Some((before, name))) = (here.as_ref().or(link.elsewhere.as_ref()), parts) {
            html.text(before).markup("<a").attribute("href", href.in_html()).markup(">").text(name).markup("</a>");
            written = link.range.end;
        }
    }
    html.text(&text[written..]);
}

/// The field table of the symbol at `index`, for a guide. It may stand there twice, so its rows have no ids.
pub(crate) fn embedded_fields(renderer: Renderer<'_>, index: usize) -> Result<String, Diagnostic> {
    let content = tree(renderer, renderer.site.symbols.subtree(index), false)?;
    renderer.theme.render("components/fields.html", &BTreeMap::from([("content", content)]))
}

fn tree(renderer: Renderer<'_>, range: Range<usize>, with_ids: bool) -> Result<FieldsView, Diagnostic> {
    let (before, symbols) = renderer.site.symbols.list[..range.end].split_at(range.start);
    let mut printer = RowPrinter::new(renderer, with_ids);
    printer.html.reserve(symbols.len() * USUAL_ROW_BYTES);
    let subject =
        before.last().filter(|above| with_ids && symbols.first().is_some_and(|first| first.depth > above.depth));
    printer.implied_since = subject.and_then(|subject| subject.since.as_deref());
    match subject.filter(|subject| subject.kind == SymbolKind::Kind) {
        Some(kind) => printer.rows_of_kind(kind, range)?,
        None => printer.rows(range, true)?,
    }
    let stock = symbols.iter().filter(|symbol| symbol.is_stock).count();
    Ok(FieldsView { tree: Html::from(&printer.html), count: symbols.len(), stock })
}
