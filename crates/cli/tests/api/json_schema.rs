//! The JSON Schema of a Kind.

use serde_json::{Value as Json, json};

use super::{WIDGET, assert_reads, built, widget};
use crate::support::{Project, assert_contains};

fn schema_in(project: &Project, path: &str) -> Json {
    serde_json::from_str(&project.read(&format!("public/api/{path}"))).unwrap()
}

/// What becomes of a required field with the schema `field`.
fn converted(field: &str) -> Json {
    let project = built(&[("crd.yaml", &widget(&format!("type: object\nrequired: [a]\nproperties:\n  a: {field}")))]);
    schema_in(&project, "example.org/widget_v1.json")["properties"]["spec"]["properties"]["a"].take()
}

#[test]
fn each_keyword_means_to_a_validator_what_it_means_to_the_api_server() {
    let cases = [
        ("{type: string, description: Hot.}", json!({"type": "string", "description": "Hot."})),
        ("{x-kubernetes-int-or-string: true}", json!({"type": ["integer", "string"]})),
        ("{type: string, nullable: true}", json!({"type": ["string", "null"]})),
        (
            "{type: string, enum: [a], default: a}",
            json!({"type": ["string", "null"], "enum": ["a", null], "default": "a"}),
        ),
        ("{type: object}", json!({"type": "object", "additionalProperties": false})),
        ("{type: object, x-kubernetes-preserve-unknown-fields: true}", json!({"type": "object"})),
        ("{type: number, minimum: 0, exclusiveMinimum: true}", json!({"type": "number", "exclusiveMinimum": 0})),
        ("{type: integer, format: int32, minimum: 1}", json!({"type": "integer", "minimum": 1, "maximum": i32::MAX})),
        ("{type: string, format: duration, pattern: '(?i)^a'}", json!({"type": "string"})),
        (
            "{type: string, format: date, pattern: '^(?:2)'}",
            json!({"type": "string", "format": "date", "pattern": "^(?:2)"}),
        ),
        (
            "{type: array, x-kubernetes-list-type: set, items: {type: string}}",
            json!({"type": "array", "uniqueItems": true, "items": {"type": "string"}}),
        ),
        (
            "{type: object, properties: {b: {}}, oneOf: [{required: [b]}]}",
            json!({"type": "object", "properties": {"b": {}}, "additionalProperties": false, "oneOf": [{"required": ["b"]}]}),
        ),
    ];
    for (field, wanted) in cases {
        assert_eq!(converted(field), wanted, "{field}");
    }
}

#[test]
fn the_whole_object_has_its_identity_and_kubernetes_metadata() {
    let project = Project::of(&[("crd.yaml", &widget("type: object"))]);
    project.run(&["build", "--base-url", "https://example.org/docs/"]).assert_status(0);
    let schema = schema_in(&project, "example.org/widget_v1.json");
    assert_eq!((&schema["required"], &schema["additionalProperties"]), (&json!(["apiVersion", "kind"]), &json!(false)));
    assert_eq!(schema["properties"]["apiVersion"]["enum"], json!(["example.org/v1"]));
    let reference = schema["properties"]["metadata"]["allOf"][0]["$ref"].as_str().unwrap();
    let metadata = schema.pointer(&reference[1..]).unwrap();
    assert_eq!(metadata["properties"]["labels"]["additionalProperties"], json!({"type": ["string", "null"]}));
    let line = "# yaml-language-server: $schema= https://example.org/docs/api/example.org/widget_v1.json";
    assert_reads(&project.page(WIDGET), &[line]);
}

#[test]
fn a_guide_can_link_to_a_schema_that_is_there() {
    let links =
        ["/api/example.org/widget_v1.json", "/api/example.org/widget_v2.json", "/api/example.org/Widget_v1.json"];
    let guide = links.map(|url| format!("[a]({url})\n")).concat();
    let project = Project::of(&[("crd.yaml", &widget("type: object")), ("docs/a.md", &guide)]);
    project.build();
    assert_contains(&project.read("public/a/index.html"), &[r#"href="../api/example.org/widget_v1.json""#]);
    let lines: Vec<_> =
        project.run(&["check", "--format", "json"]).rows().iter().map(|row| row["line"].clone()).collect();
    assert_eq!(lines, [2, 3]);
}

#[test]
fn a_kind_of_an_openapi_file_brings_the_definitions_that_it_needs() {
    let file = json!({"swagger": "2.0", "definitions": {
        "a.v1.Widget": {
            "x-kubernetes-group-version-kind": [{"group": "example.org", "version": "v1", "kind": "Widget"}],
            "properties": {"root": {"$ref": "#/definitions/a.v1.Node"}},
        },
        "a.v1.Node": {"type": "object", "properties": {"next": {"$ref": "#/definitions/a.v1.Node"}}},
        "a.v1.Unused": {"type": "object"},
    }});
    let schema = schema_in(&built(&[("api/swagger.json", &file.to_string())]), "example.org/widget_v1.json");
    let next = json!({"next": {"$ref": "#/definitions/a.v1.Node"}});
    let node = json!({"type": ["object", "null"], "properties": next, "additionalProperties": false});
    assert_eq!((&schema["definitions"]["a.v1.Node"], schema["definitions"].get("a.v1.Unused")), (&node, None));
}
