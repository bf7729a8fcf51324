//! CRDs, also in Helm templates, OpenAPI files and bare schemas.

#![no_main]

use portolan_ingest::schema::{crd_documents, holds_openapi, parse_bare_schema, parse_crd_document, parse_openapi};
use portolan_model::{FilePath, Report, config::Tags};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (file, tags, mut report) = (FilePath::new("api.yaml"), Tags::default(), Report::default());
    let documents = crd_documents(text);
    if holds_openapi(text) {
        parse_openapi(&file, text, &tags, &mut report);
    } else if documents.is_empty() {
        parse_bare_schema(&file, text, &tags, &mut report);
    }
    for document in documents {
        parse_crd_document(&file, document, &tags, &mut report);
    }
});
