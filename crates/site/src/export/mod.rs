//! The exports of the contract, as JSON Lines.

mod links;
mod releases;
mod symbols;

use std::io::{self, Write};

use portolan_link::{Site, page::Area};
use portolan_model::{FilePath, log::disarmed_json};
use rayon::prelude::*;
use serde::Serialize;

pub use self::{links::links, releases::releases, symbols::symbols};

/// How many rows are held in memory at once, and how many one thread takes.
const BATCH: usize = 16_384;
const SHARE: usize = 256;

#[derive(Serialize)]
struct PageRow<'a> {
    url: String,
    title: &'a str,
    source: Option<&'a FilePath>,
    area: Area,
}

/// Writes a row for each page.
pub fn pages(site: &Site, out: &mut dyn Write) -> io::Result<()> {
    let mut pages: Vec<_> = site.pages.iter().filter(|page| !page.is_not_found()).collect();
    pages.sort_by_key(|page| &page.path);
    write_rows(&pages, out, |page| PageRow {
        url: page.href.to_url(),
        title: &page.title,
        source: page.source.as_ref(),
        area: page.area,
    })
}

/// Writes the `row` of each of `items`, in order.
fn write_rows<'a, Item: Sync, Row: Serialize>(
    items: &'a [Item],
    out: &mut dyn Write,
    row: impl Fn(&'a Item) -> Row + Sync,
) -> io::Result<()> {
    let lines = |items: &'a [Item]| {
        let mut bytes = Vec::new();
        for item in items {
            serde_json::to_writer(&mut bytes, &row(item))?;
            bytes.push(b'\n');
        }
        String::from_utf8(bytes).map(disarmed_json).map_err(io::Error::other)
    };
    for batch in items.chunks(BATCH) {
        let parts: Vec<_> = batch.par_chunks(SHARE).map(lines).collect::<io::Result<_>>()?;
        parts.iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
    }
    Ok(())
}
