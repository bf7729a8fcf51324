//! Reads CustomResourceDefinitions into Kinds.

use std::sync::Arc;

use portolan_model::{
    Code, Corpus, FilePath, Report,
    field::{Constraints, Doc},
    schema::{Kind, Property, Schema},
    yaml::Yaml,
};
use rustc_hash::FxHashMap;

use crate::{markdown::parse_description, yaml};

/// Whether `text` has a line that says it is a CRD. Cheap enough to ask of every YAML and JSON file.
pub fn holds_crd(text: &str) -> bool {
    memchr::memmem::find_iter(text.as_bytes(), "CustomResourceDefinition")
        .any(|at| text[..at].trim_end_matches([' ', '"', '\'', ':']).ends_with("kind"))
}

/// Reads every CRD of a YAML or JSON file.
pub fn parse_crds(file: &FilePath, text: &str, report: &mut Report) -> Corpus {
    let mut reader = Reader { file, docs: FxHashMap::default(), report };
    let mut kinds = Vec::new();
    for document in yaml::documents(text) {
        match document {
            Ok(document) => kinds.extend(reader.crd(&document).into_iter().flatten().map(Arc::new)),
            Err(error) => reader.report.push(error.to_diagnostic(Code::BadSchema, file)),
        }
    }
    Corpus { kinds, ..Corpus::default() }
}

struct Reader<'a> {
    file: &'a FilePath,
    /// Generated CRDs repeat their descriptions many times, so each is parsed once.
    docs: FxHashMap<String, Arc<Doc>>,
    report: &'a mut Report,
}

impl Reader<'_> {
    fn crd(&mut self, document: &Yaml) -> Option<Vec<Kind>> {
        let spec = document.get("spec").filter(|_| document.text_of("kind") == Some("CustomResourceDefinition"))?;
        let (group, name) = (spec.text_of("group")?, spec.at(&["names", "kind"])?.text()?);
        let versions = spec.items_of("versions").iter().filter_map(|version| {
            let schema = version.get("schema").or(spec.get("validation")).and_then(|at| at.get("openAPIV3Schema"));
            Some(Kind {
                group: group.to_owned(),
                version: version.text_of("name")?.to_owned(),
                name: name.to_owned(),
                schema: schema.map(|schema| self.schema(schema)).unwrap_or_default(),
                span: version.span(self.file),
            })
        });
        Some(versions.collect())
    }

    fn schema(&mut self, node: &Yaml) -> Schema {
        let required = node.texts_of("required");
        let properties = node.get("properties").map_or(&[][..], Yaml::entries).iter().filter_map(|(key, value)| {
            let name = key.text()?.to_owned();
            Some(Property {
                required: required.contains(&name),
                name,
                schema: self.schema(value),
                span: key.span(self.file),
            })
        });
        let properties = properties.collect();
        let constraints = Constraints {
            default: node.get("default").map(Yaml::to_json),
            allowed: node.items_of("enum").iter().map(Yaml::to_json).collect(),
            ..Constraints::default()
        };
        Schema {
            json_type: node.text_of("type").map(str::to_owned),
            doc: node.get("description").and_then(|description| self.doc(description)),
            constraints: (constraints != Constraints::default()).then(|| Arc::new(constraints)),
            properties,
            items: node.get("items").map(|items| Box::new(self.schema(items))),
            values: node.get("additionalProperties").map(|values| Box::new(self.schema(values))),
        }
    }

    fn doc(&mut self, description: &Yaml) -> Option<Arc<Doc>> {
        let source = description.text()?;
        if !self.docs.contains_key(source) {
            let prose = parse_description(&description.span(self.file), source, self.report);
            self.docs.insert(source.to_owned(), Arc::new(Doc { source: source.to_owned(), prose, badges: Vec::new() }));
        }
        self.docs.get(source).cloned()
    }
}
