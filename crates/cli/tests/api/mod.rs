//! The API reference, `portolan diff` and `history`.

mod changes;
mod crds;
mod embedded;
mod json_schema;
mod openapi;
mod twins;

use serde_json::{Value as Json, json};

use crate::support::Project;

const WIDGET: &str = "api/example.org/v1/widget";

/// A CRD whose `spec` has `schema`, which starts on line 12.
fn widget(schema: &str) -> String {
    let head = "kind: CustomResourceDefinition\nspec:\n  group: example.org\n  names: {kind: Widget}\n  versions:\n  \
                - name: v1\n    served: true\n    schema:\n      openAPIV3Schema:\n        properties:\n";
    let lines: String = schema.trim().lines().map(|line| format!("            {line}\n")).collect();
    format!("{head}          spec:\n{lines}")
}

/// A project that builds with no finding.
#[track_caller]
fn built(files: &[(&str, &str)]) -> Project {
    let project = Project::of(files);
    project.run(&["build", "--strict"]).assert_status(0);
    project
}

fn widget_page(schema: &str) -> String {
    built(&[("crd.yaml", &widget(schema))]).page(WIDGET)
}

fn without_tags(html: &str, separator: &str) -> String {
    let texts: Vec<_> = html.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text)).collect();
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
    entities.iter().fold(texts.join(separator), |text, (entity, letter)| text.replace(entity, letter))
}

/// Checks that a reader finds each of `phrases` on the page.
#[track_caller]
fn assert_reads(html: &str, phrases: &[&str]) {
    let text = without_tags(html, " ").split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(text.contains(phrase), "`{phrase}` is not in: {text}");
    }
}
