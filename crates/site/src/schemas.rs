//! Reads CRDs, OpenAPI files and bare schemas. A CRD waits unparsed until selection has kept it.

use std::sync::{Arc, OnceLock};

use portolan_ingest::schema::{self, CrdDocument};
use portolan_model::{
    Corpus, FilePath, Report,
    config::{Role, Tags},
};

/// The text of one CRD. A preview keeps it, parsed or not.
#[derive(Debug)]
pub(crate) struct CrdText {
    file: FilePath,
    pub(crate) text: String,
    /// Its group and its Kind's name, if they can be told without parsing it.
    identity: Option<(String, String)>,
    lines_before: usize,
    /// How many its file has. A file of its own is the better source to link to.
    pub(crate) neighbours: usize,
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
        let identity = schema::crd_identity(text).map(|(group, name)| (group.to_owned(), name.to_owned()));
        let (file, text) = (file.clone(), text.trim_end().to_owned() + "\n");
        Arc::new(CrdText { file, text, identity, lines_before, neighbours: documents.len(), parsed: OnceLock::new() })
    }));
    Corpus::default()
}

impl CrdText {
    pub(crate) fn identity(&self) -> Option<(&str, &str)> {
        self.identity.as_ref().map(|(group, name)| (group.as_str(), name.as_str()))
    }

    /// The repository, as `OWNER/NAME`, in which Kubernetes approved a CRD that lies under its own domain.
    pub(crate) fn approved_in(&self) -> Option<&str> {
        self.identity().filter(|(group, _)| group.ends_with(".k8s.io"))?;
        let line = self.text.split_once("api-approved.kubernetes.io")?.1.lines().next()?;
        line.split_once("github.com/")?.1.split_once("/pull/").map(|(repository, _)| repository)
    }

    pub(crate) fn is_flawless(&self, tags: &Tags) -> bool {
        let (read, findings) = self.parse(tags);
        read.template_problems.is_empty() && findings.diagnostics.is_empty()
    }

    pub(crate) fn parse(&self, tags: &Tags) -> &(Corpus, Report) {
        self.parsed.get_or_init(|| {
            let mut report = Report::default();
            let document = CrdDocument { text: &self.text, lines_before: self.lines_before };
            (schema::parse_crd_document(&self.file, document, tags, &mut report), report)
        })
    }
}
