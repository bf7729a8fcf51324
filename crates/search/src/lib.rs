//! Writes the search index. The script that reads it is in js/.

use std::collections::BTreeMap;

use portolan_link::{OWN_FOLDER, Site, page::Body};
use portolan_model::{Href, OutputFile, content_hash};
use serde_json::json;

/// The scripts that read the index, by name. They are published with the theme's.
pub const SCRIPTS: &[(&str, &str)] = &[("search-index.js", include_str!("../js/search-index.js"))];

const TERMS_PER_SHARD: usize = 400;
const RECORDS_PER_PACK: usize = 64;
const EXCERPT_BYTES: usize = 200;

/// The folder of the site that holds the index, with a final slash.
pub fn folder() -> String {
    format!("{OWN_FOLDER}/search/")
}

/// One possible result.
struct Record {
    href: Href,
    title: String,
    text: String,
}

/// The files of the index: a manifest, the shards of terms, and the packs of results.
pub fn index(site: &Site) -> Vec<OutputFile> {
    let records = records(site);
    let mut postings: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (number, record) in records.iter().enumerate() {
        let words = [&record.title, &record.text]
            .into_iter()
            .flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric()));
        for word in words.filter(|word| !word.is_empty()) {
            let list = postings.entry(word.to_lowercase()).or_default();
            if list.last() != Some(&number) {
                list.push(number);
            }
        }
    }
    let mut files = Vec::new();
    let mut add = |content: serde_json::Value| {
        let bytes = content.to_string().into_bytes();
        let name = format!("{}.json", content_hash(&bytes));
        files.push(OutputFile { path: folder() + &name, bytes });
        name
    };
    let postings: Vec<_> = postings.into_iter().collect();
    let shards: Vec<_> = postings.chunks(TERMS_PER_SHARD).map(|terms| json!([terms[0].0, add(json!(terms))])).collect();
    let result = |record: &Record| {
        json!([
            record.href.relative_to_root(),
            record.title,
            record.text[..record.text.floor_char_boundary(EXCERPT_BYTES)]
        ])
    };
    let packs: Vec<_> = records.chunks(RECORDS_PER_PACK).map(|pack| add(pack.iter().map(result).collect())).collect();
    let manifest = json!({ "shards": shards, "packs": packs, "packSize": RECORDS_PER_PACK });
    files.push(OutputFile { path: folder() + "manifest.json", bytes: manifest.to_string().into_bytes() });
    files
}

fn records(site: &Site) -> Vec<Record> {
    let mut records = Vec::new();
    for (page, body) in site.pages.iter().zip(&site.bodies) {
        let record = |anchor: &str, title: String, text| Record { href: page.href.with_anchor(anchor), title, text };
        match body {
            Body::Guide(guide) => records.push(record("", page.title.clone(), guide.prose.plain_text())),
            Body::Release(release) => records
                .extend(release.notes().map(|note| record(&note.anchor, page.title.clone(), note.prose.plain_text()))),
            Body::Symbols(range) => records.extend(site.symbols.list[range.clone()].iter().map(|symbol| {
                let text = site.symbols.doc(symbol).map(|doc| doc.prose.plain_text()).unwrap_or_default();
                record(&symbol.anchor, format!("{} {}", page.title, symbol.anchor), text)
            })),
            _ => {}
        }
    }
    records
}
