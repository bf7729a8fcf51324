//! The `releases` export.

use std::io::{self, Write};

use portolan_link::{Site, page::Body};
use portolan_model::changelog::Block;
use serde_json::json;

/// Writes a row for each release.
pub fn releases(site: &Site, out: &mut dyn Write) -> io::Result<()> {
    let releases = site.pages.iter().zip(&site.bodies).filter_map(|(page, body)| match body {
        Body::Release(release) => Some((page, release)),
        _ => None,
    });
    super::write_rows(&releases.collect::<Vec<_>>(), out, |(page, release)| {
        let entries = release.blocks.iter().filter_map(|block| {
            let Block::Note(note) = block else { return None };
            let (url, text) = (page.href.with_anchor(&note.anchor).to_url(), note.prose.plain_text());
            Some(json!({"url": url, "text": text, "kind": note.kind, "prs": note.prs, "authors": note.authors, "areas": note.areas}))
        });
        json!({"version": release.version, "url": page.href.to_url(), "entries": entries.collect::<Vec<_>>()})
    })
}
