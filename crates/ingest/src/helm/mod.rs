//! Reads a Helm chart from the texts of its files, and finds what a block of code sets in one.
//!
//! `values` builds a tree from values.yaml, its `comments` and the `schema`. The `templates` tell which other keys exist.

mod comments;
mod description;
mod schema;
mod set;
mod shell;
mod templates;
mod uses;
mod values;

use std::sync::Arc;

use portolan_model::{
    Code, Diagnostic, FilePath, Report, Span,
    chart::{Chart, Dependency, Keys},
    field::Doc,
    yaml::{Value, Yaml},
};

pub use self::uses::uses;
use crate::{markdown::parse_description, yaml};

/// A file and its text.
pub type Text<'a> = (&'a FilePath, &'a str);

/// What Chart.yaml says.
#[derive(Debug)]
pub struct Metadata {
    /// The chart, as yet without values.
    pub chart: Chart,
    /// Whether it only lends templates to other charts.
    pub is_library: bool,
}

/// The other files of a chart.
#[derive(Debug, Default)]
pub struct Parts<'a> {
    /// values.yaml.
    pub values: Option<Text<'a>>,
    /// values.schema.json.
    pub schema: Option<Text<'a>>,
    /// Whatever may read values: its templates, the files that those render, and the templates of its libraries.
    pub templates: Vec<&'a str>,
    /// The names of the charts in its `charts` folder.
    pub subcharts: Vec<&'a str>,
}

/// Reads Chart.yaml. A chart for Helm 2 lists its dependencies in `requirements`.
pub fn parse_metadata((file, text): Text<'_>, requirements: Option<&str>, report: &mut Report) -> Option<Metadata> {
    let tree = mapping((file, text), report)?;
    let Some((name, written)) = tree.get("name").and_then(|node| Some((node.text()?.trim(), node))) else {
        report.push(Diagnostic::new(Code::BadChart, Span::line(file, 1), "this chart has no `name`"));
        return None;
    };
    let requirements = requirements.and_then(|text| yaml::parse(text).ok()).unwrap_or_default();
    let listed = [&tree, &requirements].into_iter().flat_map(|tree| tree.items_of("dependencies"));
    let doc = tree.get("description").and_then(|node| {
        let source = node.text()?.trim().to_owned();
        Some(Arc::new(Doc { prose: parse_description(&node.span(file), &source, report), source, badges: Vec::new() }))
    });
    let chart = Chart {
        name: name.to_owned(),
        version: owned(&tree, "version"),
        app_version: owned(&tree, "appVersion"),
        kube_version: owned(&tree, "kubeVersion"),
        deprecated: tree.flag("deprecated"),
        doc,
        addresses: [tree.texts_of("home"), tree.texts_of("sources")].concat(),
        dependencies: listed.filter_map(dependency).collect(),
        span: written.span(file),
        ..Chart::default()
    };
    Some(Metadata { chart, is_library: tree.text_of("type") == Some("library") })
}

/// Gives `chart` its values. It fails if they cannot be read, since every key would then seem to be gone.
pub fn with_values(mut chart: Chart, parts: &Parts<'_>, report: &mut Report) -> Option<Chart> {
    let mut read = Keys::default();
    // A default may itself be a template.
    let texts = parts.templates.iter().copied().chain(parts.values.map(|(_, text)| text));
    texts.for_each(|text| templates::scan(text, &mut read));

    let mut root = match parts.values {
        Some((file, text)) => values::read(file, text, &mapping((file, text), report)?, &read),
        None => values::Node::default(),
    };
    if let Some(text) = parts.schema {
        schema::apply(text, &mut root, report);
    }
    let dependencies = chart.dependencies.iter().map(|dependency| dependency.key.as_str());
    let others: Vec<_> = dependencies.chain(parts.subcharts.iter().copied()).chain(["global"]).collect();
    let mut keys = read;
    // The templates that count are then out of sight, as those of a library that is yet to be fetched are.
    let own = root.children.iter().filter(|child| !others.contains(&child.name.as_str()));
    let unread = own.clone().filter(|child| !keys.children.contains_key(&child.name)).count();
    keys.is_open |= unread * 2 > own.count() || parts.values.is_none() && keys.children.is_empty();
    root.add_keys_to(&mut keys);
    others.iter().for_each(|name| keys.add(&[name]).is_open = true);
    for dependency in &chart.dependencies {
        dependency.conditions.iter().for_each(|path| _ = keys.add(&path.split('.').collect::<Vec<_>>()));
        keys.add(&["tags"]).is_open = true;
    }
    (chart.values, chart.keys) = (root.into_values(report), keys);
    Some(chart)
}

fn mapping((file, text): Text<'_>, report: &mut Report) -> Option<Yaml> {
    let problem = match yaml::parse(text) {
        Ok(tree) if matches!(tree.value, Value::Map(_) | Value::Null) => return Some(tree),
        Ok(tree) => Diagnostic::new(Code::BadChart, tree.span(file), format!("`{}` must be a mapping", file.name())),
        Err(error) => error.to_diagnostic(Code::BadChart, file),
    };
    report.push(problem);
    None
}

fn owned(node: &Yaml, key: &str) -> Option<String> {
    node.text_of(key).map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
}

fn dependency(node: &Yaml) -> Option<Dependency> {
    let name = owned(node, "name")?;
    let conditions = node.text_of("condition").unwrap_or_default().split(',').map(str::trim);
    Some(Dependency {
        key: owned(node, "alias").unwrap_or_else(|| name.clone()),
        name,
        version: owned(node, "version"),
        repository: owned(node, "repository"),
        conditions: conditions.filter(|path| !path.is_empty()).map(str::to_owned).collect(),
    })
}
