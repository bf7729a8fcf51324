//! Gathers the files of each Helm chart, and reads what the guides set in the charts.

use std::sync::Arc;

use portolan_ingest::helm::{self, Parts};
use portolan_model::{
    FilePath, Report,
    corpus::{Files, Presence},
    guide::Guide,
    prose::Node,
    source::{join_path, last_part},
};
use portolan_schema::check::is_history;

use crate::{
    discover::{Rule, reasons::leave},
    ingest::Parsed,
    tree::SourceTree,
};

/// Some projects keep a template of a chart's file, and fill in a version when they release.
const METADATA: [&str; 4] = ["Chart.yaml", "Chart.template.yaml", "Chart.tmpl.yaml", "Chart.yaml.tmpl"];
const VALUES: [&str; 3] = ["values.yaml", "values.template.yaml", "values.tmpl.yaml"];
/// The folders of a chart whose files may be rendered.
const RENDERED: [&str; 2] = ["templates", "files"];

const LIBRARY: Rule = leave("a library chart, which has no values");

/// Whether `file` makes its folder a chart.
pub(crate) fn is_metadata(file: &FilePath) -> bool {
    METADATA.contains(&file.name())
}

/// Reads the chart whose Chart.yaml is `file`, with the `text`.
pub(crate) fn read(tree: &SourceTree, file: &FilePath, text: &str, into: &mut Parsed) -> Result<(), Rule> {
    let (folder, mut reader) =
        (file.folder(), ChartReader { tree, looked_at: &mut into.looked_at, report: Report::default() });
    // A blank such as `%VERSION%` is no YAML, so it becomes a comment.
    let text = &if file.name() == METADATA[0] { text.to_owned() } else { text.replace(": %", ": #") };
    let requirements = reader.first_of(folder, &["requirements.yaml"]).map(|(_, text)| text);
    let Some(metadata) = helm::parse_metadata((file, text), requirements.as_deref(), &mut into.report) else {
        return Ok(());
    };
    if metadata.is_library {
        return Err(LIBRARY);
    }
    let (values, schema) = (reader.first_of(folder, &VALUES), reader.first_of(folder, &["values.schema.json"]));
    if !reader.report.diagnostics.is_empty() {
        into.report.merge(reader.report);
        return Ok(());
    }
    let inner = reader.files_under(&join_path(folder, "charts"));
    let subcharts: Vec<_> = inner.iter().filter(|file| is_metadata(file)).map(FilePath::folder).collect();
    let repositories = metadata.chart.dependencies.iter().filter_map(|dependency| dependency.repository.as_deref());
    let local: Vec<_> = repositories.filter_map(|url| FilePath::join(folder, url.strip_prefix("file://")?)).collect();
    let mut templates = reader.templates(folder);
    for other in subcharts.iter().copied().chain(local.iter().map(FilePath::as_str)) {
        if reader.is_library(other) {
            templates.extend(reader.templates(other));
        }
    }
    let parts = Parts {
        values: values.as_ref().map(|(file, text)| (file, text.as_str())),
        schema: schema.as_ref().map(|(file, text)| (file, text.as_str())),
        templates: templates.iter().map(String::as_str).collect(),
        subcharts: subcharts.iter().map(|folder| last_part(folder)).collect(),
    };
    into.corpus.charts.extend(helm::with_values(metadata.chart, &parts, &mut into.report).map(Arc::new));
    Ok(())
}

struct ChartReader<'a> {
    tree: &'a SourceTree,
    looked_at: &'a mut Vec<FilePath>,
    /// Why files that are there cannot be read.
    report: Report,
}

impl ChartReader<'_> {
    /// The first file in `folder` that has one of `names`, with its text.
    fn first_of(&mut self, folder: &str, names: &[&str]) -> Option<(FilePath, String)> {
        let files = names.iter().map(|name| FilePath::new(&join_path(folder, name)));
        self.looked_at.extend(files.clone());
        let file = files.into_iter().find(|file| self.tree.probe(file) == Presence::File)?;
        let text = self.tree.read_text(&file).map_err(|problem| self.report.push(problem)).ok()?;
        Some((file, text))
    }

    /// The folders count as looked at, so that a preview notices a new file in them.
    fn files_under(&mut self, folder: &str) -> Vec<FilePath> {
        let files: Vec<_> =
            self.tree.walk(folder, |name| name.starts_with('.')).into_iter().map(|it| it.file).collect();
        let mut folders: Vec<_> = files.iter().map(FilePath::folder).chain([folder]).map(FilePath::new).collect();
        folders.dedup();
        self.looked_at.extend(folders);
        files
    }

    fn templates(&mut self, chart: &str) -> Vec<String> {
        let files: Vec<_> = RENDERED.iter().flat_map(|name| self.files_under(&join_path(chart, name))).collect();
        // What is no text reads no value.
        let texts = files.iter().filter_map(|file| self.tree.read_text(file).ok()).collect();
        self.looked_at.extend(files);
        texts
    }

    fn is_library(&mut self, folder: &str) -> bool {
        let read =
            |(file, text): (FilePath, String)| helm::parse_metadata((&file, &text), None, &mut Report::default());
        self.first_of(folder, &METADATA).and_then(read).is_some_and(|metadata| metadata.is_library)
    }
}

/// Reads the Helm commands and values in the code of `guide`, which is copied if it has any and is shared.
pub(crate) fn read_uses(guide: &mut Arc<Guide>) {
    if is_history(&guide.file) {
        return;
    }
    let mut of_blocks = Vec::new();
    guide.prose.visit(&mut |node| {
        if let Node::Code(code) = node {
            of_blocks.push(helm::uses(code));
        }
    });
    if of_blocks.iter().all(Vec::is_empty) {
        return;
    }
    let mut of_blocks = of_blocks.into_iter();
    Arc::make_mut(guide).prose.visit_mut(&mut |node| {
        if let Node::Code(code) = node {
            code.helm_uses = of_blocks.next().unwrap_or_default();
        }
    });
}
