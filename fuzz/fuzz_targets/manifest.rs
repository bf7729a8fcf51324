//! A CRD with manifests after it: their checks, its CEL rules, its least manifest and its JSON Schema.

#![no_main]

use portolan_ingest::{
    manifest::{manifests_and_fragments, patch_paths},
    schema::{crd_documents, parse_crd_document},
};
use portolan_model::{FilePath, Report, code::CodeBlock, config::Tags, prose::Node};
use portolan_schema::{
    check::{Checker, on_deep_stacks},
    json_schema::json_schema,
    minimal,
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (file, tags, mut report) = (FilePath::new("api.yaml"), Tags::default(), Report::default());
    let read = |document| parse_crd_document(&file, document, &tags, &mut report).kinds;
    let kinds: Vec<_> = crd_documents(text).into_iter().flat_map(read).collect();
    for kind in &kinds {
        serde_json::from_slice::<serde::de::IgnoredAny>(&json_schema(kind, &|_| None)).expect("the schema is JSON");
    }
    patch_paths(text);
    let blocks = ["yaml", "sh"].map(|language| {
        let found = manifests_and_fragments(language, text, &|_| true, Some(&|_| true));
        let manifests = found.into_iter().flatten().collect();
        Node::Code(CodeBlock { language: language.into(), text: text.into(), manifests, ..CodeBlock::default() }.into())
    });
    let checker = Checker::new(&kinds, &[], &[]).for_examples();
    let check = || {
        checker.check_guide(&file, kinds.first().map_or("", |kind| &kind.name), &blocks.each_ref());
        kinds.iter().for_each(|kind| drop(minimal::manifest(kind)));
    };
    on_deep_stacks(check).expect("the threads start");
});
