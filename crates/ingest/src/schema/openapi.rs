//! Reads the named schemas of an OpenAPI 2 or 3 document, and the Kinds among them.

use std::sync::Arc;

use memchr::memmem;
use portolan_model::{
    Code, Corpus, Diagnostic, FilePath, Report, Severity, Span, SymbolId,
    config::Tags,
    schema::{CORE_GROUP, Definition, Kind, Origin},
    yaml::Yaml,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    keywords::{DANGLING, SchemaReader},
    operations,
};
use crate::yaml;

/// A group, a version and a Kind's name.
pub(super) type KindName<'a> = (&'a str, &'a str, &'a str);

/// How many definitions one thread reads at a time. It is fixed, because those read together share descriptions.
const BATCH: usize = 128;

/// Whether `text` gives an OpenAPI version at its top level. Cheap enough to ask of every YAML and JSON file.
pub fn holds_openapi(text: &str) -> bool {
    // JSON under a comment or inside a fence is not valid, but is meant to be read, and so gets a message.
    let start = text.lines().map(str::trim_start).find(|line| !line.is_empty() && !line.starts_with(['/', '*', '`']));
    let is_json = start.is_some_and(|line| line.starts_with('{'));
    [("swagger", "2"), ("openapi", "3")].into_iter().any(|(key, major)| {
        memmem::find_iter(text.as_bytes(), key).any(|at| {
            let before = text[..at].strip_suffix(['"', '\'']).unwrap_or(&text[..at]);
            let is_key = if is_json { before.len() < at } else { before.is_empty() || before.ends_with('\n') };
            let value = text[at + key.len()..].trim_start_matches(['"', '\'', ' ']).strip_prefix(':');
            let minor = value.and_then(|value| value.trim_start_matches(['"', '\'', ' ']).strip_prefix(major));
            is_key && minor.is_some_and(|minor| minor.starts_with('.'))
        })
    })
}

/// Reads an OpenAPI document.
pub fn parse_openapi(file: &FilePath, text: &str, tags: &Tags, report: &mut Report) -> Corpus {
    let document = match yaml::parse_yaml_or_json(text) {
        Ok(document) => document,
        Err(error) => {
            report.push(error.to_diagnostic(Code::BadSchema, file));
            return Corpus::default();
        }
    };
    if ["swagger", "openapi", "definitions", "components"].iter().all(|key| document.get(key).is_none()) {
        let message = "this is not an OpenAPI document: it has no `swagger` or `openapi` key";
        report.push(Diagnostic::new(Code::BadSchema, Span::line(file, 1), message));
    }
    let named = named_schemas(&document);
    let references = references(&named);
    let read_batch = |batch: &[Named<'_>]| {
        let mut reader = SchemaReader::new(file, 0, tags);
        reader.references = Some(&references);
        (batch.iter().map(|named| definition(&mut reader, named)).collect(), reader.report)
    };
    let (batches, mut resources): (Vec<(Vec<Definition>, Report)>, _) =
        rayon::join(|| named.par_chunks(BATCH).map(read_batch).collect(), || operations::resources(&document));
    let mut definitions = Vec::with_capacity(named.len());
    let mut dangling = Vec::new();
    for (batch, mut found) in batches {
        definitions.extend(batch);
        dangling.extend(found.diagnostics.extract_if(.., |finding| finding.message.ends_with(DANGLING)));
        report.merge(found);
    }
    // A generator that leaves out other packages' schemas does so everywhere, and that is one fault.
    let hint = (dangling.len() > 1).then(|| format!("the file has {} such references", dangling.len()));
    // Kubernetes' generator leaves out Kubernetes' own types by design.
    let is_by_design =
        |it: &Diagnostic| ["/v1.", "/io.k8s.", "/k8s.io."].iter().any(|start| it.message.contains(start));
    let severity = if dangling.iter().any(is_by_design) { Severity::Note } else { Severity::Warning };
    report.diagnostics.extend(dangling.into_iter().next().map(|first| Diagnostic { hint, severity, ..first }));
    let definitions = Arc::new(definitions);
    let kinds = named.iter().zip(definitions.iter()).filter_map(|(named, definition)| {
        let (group, version, name) = defined_kind(named.node)?;
        Some(Arc::new(Kind {
            group: group.to_owned(),
            version: version.to_owned(),
            name: name.to_owned(),
            schema: definition.schema.clone(),
            definitions: definitions.clone(),
            origin: Origin::OpenApi(definition.name.clone()),
            resource: resources.remove(&(group, version, name)).unwrap_or_default(),
            span: definition.span.clone(),
        }))
    });
    Corpus { kinds: kinds.collect(), definitions: vec![definitions.clone()], ..Corpus::default() }
}

/// A schema that references can name.
pub(super) struct Named<'a> {
    /// What a reference has before the name.
    prefix: &'static str,
    key: &'a Yaml,
    node: &'a Yaml,
}

pub(super) fn named_schemas(document: &Yaml) -> Vec<Named<'_>> {
    let mut named = Vec::new();
    for prefix in ["#/definitions/", "#/components/schemas/", "#/$defs/"] {
        let path: Vec<_> = prefix.trim_matches(['#', '/']).split('/').collect();
        let entries = document.at(&path).map_or(&[][..], Yaml::entries);
        named.extend(entries.iter().map(|(key, node)| Named { prefix, key, node }));
    }
    named
}

/// The index of each schema, by the JSON pointer to it, both as it is and as a URL.
pub(super) fn references(named: &[Named<'_>]) -> FxHashMap<String, u32> {
    let mut references = FxHashMap::default();
    for (index, Named { prefix, key, .. }) in (0..).zip(named) {
        let name = key.text().unwrap_or_default().replace('~', "~0").replace('/', "~1");
        references.insert(format!("{prefix}{}", portolan_model::href::encode_url(&name)), index);
        references.insert(format!("{prefix}{name}"), index);
    }
    references
}

pub(super) fn definition<'a>(reader: &mut SchemaReader<'a>, named: &Named<'a>) -> Definition {
    let name = named.key.text().unwrap_or_default();
    let kind = defined_kind(named.node);
    // These names are those of Go packages, so openapi-gen wrote the schema.
    reader.drops_zero_defaults = name.starts_with("io.k8s.api.") || name.contains(".pkg.");
    Definition {
        is_imported: false,
        name: name.to_owned(),
        id: match kind {
            Some((group, version, name)) => SymbolId::kind(group, version, name),
            None => SymbolId::definition(name),
        },
        is_kind: kind.is_some(),
        schema: Arc::new(reader.schema(named.node)),
        span: reader.span(named.key),
    }
}

/// The Kind that a definition stands for, unless it is a list of objects or claims several Kinds.
fn defined_kind(definition: &Yaml) -> Option<KindName<'_>> {
    let kind = claimed_kind(definition)?;
    let has = |field| definition.at(&["properties", field]).is_some();
    (!kind.2.ends_with("List") || has("metadata") && !has("items")).then_some(kind)
}

/// The one Kind that a definition or an operation names.
pub(super) fn claimed_kind(node: &Yaml) -> Option<KindName<'_>> {
    let claim = node.get("x-kubernetes-group-version-kind")?;
    let claim = if let [only] = claim.items() { only } else { claim };
    let group = claim.text_of("group").filter(|group| !group.is_empty()).unwrap_or(CORE_GROUP);
    Some((group, claim.text_of("version")?, claim.text_of("kind")?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_version_at_the_top_level_marks_an_openapi_file() {
        for text in ["openapi: 3.1.0\n", "info: {}\nswagger: '2.0'\n", "{\"a\":1,\"swagger\" : \"2.0\"}"] {
            assert!(holds_openapi(text), "{text}");
        }
        for text in ["data:\n  spec: |\n    openapi: 3.0.0\n", "{\"swagger\": \"^2.0\"}", "openapi:\n  path: x\n"] {
            assert!(!holds_openapi(text), "{text}");
        }
    }
}
