//! The `symbols` export.

use std::io::{self, Write};

use portolan_link::Site;
use portolan_model::{FilePath, Href};
use serde::Serialize;

#[derive(Serialize)]
struct SymbolRow<'a> {
    id: &'a str,
    url: String,
    r#type: &'a str,
    required: bool,
    doc: &'a str,
    source: Source<'a>,
    since: Option<&'a str>,
    twins: Vec<&'a str>,
    mentioned_in: Vec<String>,
}

#[derive(Serialize)]
struct Source<'a> {
    file: &'a FilePath,
    line: u32,
}

/// Writes a row for each symbol.
pub fn symbols(site: &Site, out: &mut dyn Write) -> io::Result<()> {
    let (backlinks, symbols) = (site.backlinks(), &site.symbols);
    let all: Vec<_> = symbols.list.iter().enumerate().collect();
    let mentions =
        |index| backlinks.mentions.among(index, &backlinks.citations).filter_map(|place| place.href.as_ref());
    super::write_rows(&all, out, |&(index, symbol)| SymbolRow {
        id: symbol.id.as_str(),
        url: symbol.href(&site.pages).to_url(),
        r#type: &symbol.type_name,
        required: symbol.required,
        doc: site.symbols.doc(symbol).map_or("", |doc| &doc.source),
        source: Source { file: &symbol.span.file, line: symbol.span.line },
        since: symbol.since.as_ref().map(|since| since.version.as_str()),
        twins: symbols.twins.among(symbols.shown(index), &symbols.list).map(|twin| twin.id.as_str()).collect(),
        mentioned_in: mentions(symbols.shown(index)).map(Href::to_url).collect(),
    })
}
