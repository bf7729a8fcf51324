//! The `symbols` export.

use std::io::{self, Write};

use portolan_link::Site;
use portolan_model::FilePath;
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
}

#[derive(Serialize)]
struct Source<'a> {
    file: &'a FilePath,
    line: u32,
}

/// Writes a row for each symbol.
pub fn symbols(site: &Site, out: &mut dyn Write) -> io::Result<()> {
    super::write_rows(&site.symbols.list, out, |symbol| SymbolRow {
        id: &symbol.id,
        url: symbol.href(&site.pages).to_url(),
        r#type: &symbol.type_name,
        required: symbol.required,
        doc: site.symbols.doc(symbol).map_or("", |doc| &doc.source),
        source: Source { file: &symbol.span.file, line: symbol.span.line },
        since: symbol.since.as_ref().map(|since| since.version.as_str()),
    })
}
