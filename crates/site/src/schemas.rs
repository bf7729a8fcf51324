//! Reads CRDs, OpenAPI files and bare schemas. A CRD waits unparsed until selection has kept it.

use std::sync::{Arc, OnceLock};

use portolan_ingest::schema::{self, CrdDocument};
use portolan_model::{
    Corpus, FilePath, Report,
    config::{Role, Tags},
};

use crate::{discover::names_release, tree::SourceTree};

/// The text of one CRD. A preview keeps it, parsed or not.
pub(crate) struct CrdText {
    file: FilePath,
    text: OnceLock<String>,
    /// Where the text is read again, if it was let go.
    tree: Option<Arc<SourceTree>>,
    /// Its group and its Kind's name, if they can be told without parsing it.
    identity: Option<(String, String)>,
    lines_before: usize,
    /// How many its file has. A file of its own is the better source to link to.
    pub(crate) neighbours: usize,
    parsed: OnceLock<(Corpus, Report)>,
}

/// Whether a YAML or JSON file is worth reading.
pub(crate) fn holds_schema(text: &str) -> bool {
    schema::holds_crd(text) || schema::holds_openapi(text)
}

/// Reads a file of the given `role`, in which a CRD may turn out to be OpenAPI. Its CRDs go to `waiting`.
///
/// A project may keep its CRDs of hundreds of releases, which are seldom needed. Those are read again from `tree`.
pub(crate) fn read(
    tree: Option<&Arc<SourceTree>>,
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
        let (file, neighbours) = (file.clone(), documents.len());
        let tree = tree.filter(|_| identity.is_some() && names_release(&file)).cloned();
        let text = if tree.is_some() { OnceLock::new() } else { tidied(text).into() };
        Arc::new(CrdText { file, text, tree, identity, lines_before, neighbours, parsed: OnceLock::new() })
    }));
    Corpus::default()
}

fn tidied(text: &str) -> String {
    [text.trim_end(), "\n"].concat()
}

impl CrdText {
    pub(crate) fn text(&self) -> &str {
        self.text.get_or_init(|| {
            let whole = self.tree.as_ref().and_then(|tree| tree.read_text(&self.file).ok()).unwrap_or_default();
            let own = schema::crd_documents(&whole).into_iter().find(|it| it.lines_before == self.lines_before);
            tidied(own.map_or("", |document| document.text))
        })
    }

    pub(crate) fn identity(&self) -> Option<(&str, &str)> {
        self.identity.as_ref().map(|(group, name)| (group.as_str(), name.as_str()))
    }

    /// The repository, as `OWNER/NAME`, in which Kubernetes approved a CRD that lies under its own domain.
    pub(crate) fn approved_in(&self) -> Option<&str> {
        self.identity().filter(|(group, _)| group.ends_with(".k8s.io"))?;
        let line = self.text().split_once("api-approved.kubernetes.io")?.1.lines().next()?;
        line.split_once("github.com/")?.1.split_once("/pull/").map(|(repository, _)| repository)
    }

    pub(crate) fn is_flawless(&self, tags: &Tags) -> bool {
        let (read, findings) = self.parse(tags);
        read.template_problems.is_empty() && findings.diagnostics.is_empty()
    }

    pub(crate) fn parse(&self, tags: &Tags) -> &(Corpus, Report) {
        self.parsed.get_or_init(|| {
            let mut report = Report::default();
            let document = CrdDocument { text: self.text(), lines_before: self.lines_before };
            (schema::parse_crd_document(&self.file, document, tags, &mut report), report)
        })
    }
}
