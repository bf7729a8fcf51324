//! Writes the search index. The scripts that read it are in js/, and js/search-files.js describes its format.
//!
//! `records` decides what a result is. `postings` lists the records of each term that `tokens` finds and a `dictionary`
//! numbers, and with `subjects` the guides that are about it. `vocabulary` orders the terms, `families` joins the forms
//! of a word, and `equivalents` the words of one meaning. `shards` and `packs` cut terms and records into files.
//! Prefixes and typos are left to the reader.

mod dictionary;
mod equivalents;
mod families;
mod language;
mod packs;
mod postings;
mod records;
mod shards;
mod subjects;
mod tokens;
mod vocabulary;

use portolan_link::{OWN_FOLDER, Site};
use portolan_model::{OutputFile, content_hash};
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use self::{
    equivalents::Table,
    families::Families,
    language::Language,
    records::{Kind, Record},
    shards::Content,
};

/// The scripts that read the index, by name. They are published with the theme's.
pub const SCRIPTS: &[(&str, &str)] = &[
    ("search-excerpt.js", include_str!("../js/search-excerpt.js")),
    ("search-files.js", include_str!("../js/search-files.js")),
    ("search-hits.js", include_str!("../js/search-hits.js")),
    ("search-index.js", include_str!("../js/search-index.js")),
    ("search-phrases.js", include_str!("../js/search-phrases.js")),
    ("search-query.js", include_str!("../js/search-query.js")),
    ("search-rank.js", include_str!("../js/search-rank.js")),
    ("search-results.js", include_str!("../js/search-results.js")),
    ("search-subjects.js", include_str!("../js/search-subjects.js")),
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
    let config = &site.project.config;
    let language = Language::new(config.language.as_deref().unwrap_or_default());
    let ((shards, endings), (results, folds)) = rayon::join(
        || terms(&records, &language, &config.equivalents),
        || (packs::results(&records, &labels), packs::folds(&records, &labels)),
    );
    let mut manifest = layout(&records);
    manifest["weightless"] = language.terms("weightless").into();
    manifest["light"] = language.terms("light").into();
    manifest["endings"] = endings;
    manifest["terms"] = shards.keys.into();
    manifest["results"] = results.keys.into();
    manifest["folds"] = folds.keys.into();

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

/// The shards, and the endings that the stemmer took off their terms.
fn terms(records: &[Record<'_>], language: &Language, own_equivalents: &[Vec<String>]) -> (Series<String>, Json) {
    let (batches, table) =
        rayon::join(|| postings::collect(records, language), || Table::new(own_equivalents, language));
    let samples = language.terms("samples");
    let entries = vocabulary::merge(&batches, table.terms().chain(samples.iter().map(String::as_str)));
    let terms = vocabulary::terms(&entries);

    let mut accented: Vec<&str> = batches.iter().flat_map(|batch| &batch.accented).map(|chunk| &**chunk).collect();
    language.words("samples").for_each(|word| accented.push(word));
    let families = Families::new(&terms, language, accented.into_iter());
    let first_guide = records.partition_point(|record| record.kind < Kind::Package);
    let (equivalents, endings) =
        rayon::join(|| table.apply(&terms, &families, first_guide as u32), || json!(families.endings(&terms)));
    (shards::write(&Content { terms: &terms, families: &families, equivalents: &equivalents }), endings)
}

/// The part of the manifest from which the reader works out the kind of each record.
fn layout(records: &[Record<'_>]) -> Json {
    let listed = records.iter().map(|record| record.kind).filter(|kind| !matches!(kind, Kind::Subject | Kind::Section));
    let listed: Vec<Kind> = listed.collect();
    let kinds: Vec<_> = listed.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
    let pages = || records::groups(records).filter(|group| group[0].kind >= Kind::Package);
    let sections: Vec<_> =
        pages().map(|page| page.iter().filter(|record| record.kind == Kind::Section).count()).collect();
    let prominence: Vec<_> =
        pages().filter(|page| page[0].kind == Kind::Subject).map(|page| page[0].prominence).collect();
    json!({ "kinds": kinds, "sections": sections, "prominence": prominence })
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
