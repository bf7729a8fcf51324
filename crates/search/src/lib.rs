//! Writes the search index. The scripts that read it are in js/, and js/search-files.js describes its format.
//!
//! `records` decides what a result is, `postings` lists the records of each term that `tokens` finds, and `shards` and
//! `packs` cut terms and records into files. Endings, prefixes and typos are left to the reader.

mod packs;
mod postings;
mod records;
mod shards;
mod tokens;

use portolan_link::{OWN_FOLDER, Site};
use portolan_model::{OutputFile, content_hash};
use rayon::prelude::*;
use serde_json::json;

/// The scripts that read the index, by name. They are published with the theme's.
pub const SCRIPTS: &[(&str, &str)] = &[
    ("search-excerpt.js", include_str!("../js/search-excerpt.js")),
    ("search-files.js", include_str!("../js/search-files.js")),
    ("search-index.js", include_str!("../js/search-index.js")),
    ("search-rank.js", include_str!("../js/search-rank.js")),
    ("search-tokens.js", include_str!("../js/search-tokens.js")),
    ("search-words.js", include_str!("../js/search-words.js")),
];

/// The folder of the site that holds the index, with a final slash.
pub fn folder() -> String {
    format!("{OWN_FOLDER}/search/")
}

/// The files of the index: a manifest, the shards of terms, and the packs of results.
pub fn index(site: &Site) -> Vec<OutputFile> {
    let labels = records::labels(site);
    let records = records::collect(site, &labels);
    let (shards, (results, folds)) = rayon::join(
        || shards::write(&postings::collect(&records)),
        || (packs::results(&records, &labels), packs::folds(&records, &labels)),
    );
    let kinds: Vec<_> = records.chunk_by(|a, b| a.kind == b.kind).map(|run| (run[0].kind, run.len())).collect();
    let mut manifest = json!({ "kinds": kinds, "terms": shards.keys, "results": results.keys, "folds": folds.keys });

    // The files refer to each other by number, so they are valid only together and share one hash. A hash for each
    // would also make the manifest larger than all else that a query loads.
    let series = [("terms", "txt", shards.files), ("results", "json", results.files), ("folds", "json", folds.files)];
    let hashes: String = series.par_iter().flat_map(|(_, _, files)| files).map(|bytes| content_hash(bytes)).collect();
    let hash = content_hash(hashes.as_bytes());
    manifest["hash"] = hash.as_str().into();

    let folder = folder();
    let mut output = vec![OutputFile { path: format!("{folder}manifest.json"), bytes: manifest.to_string().into() }];
    for (name, extension, files) in series {
        let file = |(number, bytes)| OutputFile { path: format!("{folder}{name}-{number}.{hash}.{extension}"), bytes };
        output.extend(files.into_iter().enumerate().map(file));
    }
    output
}

/// Numbered files, and for each what the manifest must say so that a reader can pick the right one.
struct Series<Key> {
    keys: Vec<Key>,
    files: Vec<Vec<u8>>,
}

/// Cuts `items` into runs of at most `limit` in size. An item that is larger still has a run to itself.
fn runs<T>(items: &[T], limit: usize, size: impl Fn(&T) -> usize) -> Vec<&[T]> {
    let mut runs = Vec::new();
    let (mut start, mut filled) = (0, 0);
    for (index, item) in items.iter().enumerate() {
        let size = size(item);
        if filled > 0 && filled + size > limit {
            runs.push(&items[start..index]);
            (start, filled) = (index, 0);
        }
        filled += size;
    }
    runs.extend(Some(&items[start..]).filter(|rest| !rest.is_empty()));
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_item_has_a_run_to_itself() {
        assert_eq!(runs(&[2, 3, 1, 9, 1], 5, |size| *size), [&[2, 3][..], &[1], &[9], &[1]]);
        assert!(runs(&[], 5, |size: &usize| *size).is_empty());
    }
}
