//! Reads CRDs, OpenAPI files and bare schemas. Install manifests repeat whole CRDs, so each text is parsed once.

use std::sync::{Arc, OnceLock};

use portolan_ingest::schema::{self, CrdDocument};
use portolan_model::{
    Corpus, FilePath, Report,
    config::{Role, Tags},
    schema::file_preference,
};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::discover::{may_be_sample, names_release};

/// A CRD that is not parsed until it is known to be no copy of another. A preview keeps it, parsed or not.
#[derive(Debug)]
pub(crate) struct CrdText {
    file: FilePath,
    text: String,
    lines_before: usize,
    /// How many its file has. A file of its own is the better source to link to.
    neighbours: usize,
    parsed: OnceLock<(Corpus, Report)>,
}

/// Whether a YAML or JSON file is worth reading.
pub(crate) fn holds_schema(text: &str) -> bool {
    schema::holds_openapi(text) || schema::holds_crd(text)
}

/// Reads a file of the given `role`, in which a CRD may turn out to be OpenAPI. Its CRDs go to `waiting`.
pub(crate) fn read(
    file: &FilePath,
    role: Role,
    text: &str,
    tags: &Tags,
    waiting: &mut Vec<Arc<CrdText>>,
    report: &mut Report,
) -> Corpus {
    if role == Role::Schema {
        return schema::parse_bare_schema(file, text, tags, report);
    }
    if role == Role::OpenApi || schema::holds_openapi(text) {
        let corpus = schema::parse_openapi(file, text, tags, report);
        if role == Role::OpenApi || !corpus.definitions.is_empty() {
            return corpus;
        }
    }
    let documents = schema::crd_documents(text);
    waiting.extend(documents.iter().map(|&CrdDocument { text, lines_before }| {
        let (file, text) = (file.clone(), text.trim_end().to_owned() + "\n");
        Arc::new(CrdText { file, text, lines_before, neighbours: documents.len(), parsed: OnceLock::new() })
    }));
    Corpus::default()
}

impl CrdText {
    pub(crate) fn parse(&self, tags: &Tags) -> &(Corpus, Report) {
        self.parsed.get_or_init(|| {
            let mut report = Report::default();
            let document = CrdDocument { text: &self.text, lines_before: self.lines_before };
            (schema::parse_crd_document(&self.file, document, tags, &mut report), report)
        })
    }
}

/// Parses one of each set of equal texts, and gives what they hold in the order of their files.
pub(crate) fn parse_distinct<'t>(texts: &'t [Arc<CrdText>], tags: &Tags) -> Vec<&'t (Corpus, Report)> {
    let mut distinct: Vec<_> = texts.iter().collect();
    distinct.sort_by_cached_key(|crd| {
        (may_be_sample(&crd.file), names_release(&crd.file), file_preference(&crd.file, None), crd.neighbours)
    });
    let mut seen = FxHashSet::default();
    distinct.retain(|crd| seen.insert(crd.text.as_str()));
    // The longest starts first, so that no thread is left with it at the end.
    distinct.sort_by_key(|crd| std::cmp::Reverse(crd.text.len()));
    distinct.iter().par_bridge().for_each(|crd| _ = crd.parse(tags));
    distinct.sort_by_key(|crd| (&crd.file, crd.lines_before));
    distinct.into_iter().map(|crd| crd.parse(tags)).collect()
}
