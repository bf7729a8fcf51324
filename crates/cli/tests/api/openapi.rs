//! OpenAPI documents and bare schemas.

use super::*;

/// A small API as Kubernetes would publish it, in which `refer` writes a described reference.
fn kubernetes(refer: fn(&str) -> Json) -> (Json, Json) {
    let claim = |kind| json!({"group": "", "version": "v1", "kind": kind});
    let definitions = json!({
        "io.k8s.api.core.v1.Tree": {
            "x-kubernetes-group-version-kind": [claim("Tree")],
            "properties": {"root": refer("io.k8s.api.core.v1.Node")},
        },
        "io.k8s.api.core.v1.TreeList": {
            "x-kubernetes-group-version-kind": [claim("TreeList")],
            "properties": {"items": {"type": "array", "items": refer("io.k8s.api.core.v1.Tree")}},
        },
        "io.k8s.api.core.v1.Node": {"description": "A node.", "required": ["name"], "properties": {
            "name": {"type": "string", "default": ""},
            "children": {"type": "array", "items": refer("io.k8s.api.core.v1.Node"), "x-kubernetes-patch-merge-key": "name"},
        }},
        "io.k8s.api.meta.Options": {"x-kubernetes-group-version-kind": [claim("A"), claim("B")]},
    });
    let operation = |kind, text| json!({"description": text, "x-kubernetes-group-version-kind": claim(kind)});
    let paths = json!({
        "/api/v1/namespaces/{namespace}/trees/{name}": {
            "get": operation("Tree", "read it"),
            "parameters": [{"name": "pretty", "in": "query", "type": "string"}],
        },
        "/api/v1/namespaces/{namespace}/trees/{name}/scale": {"put": operation("Scale", "resize it")},
    });
    (definitions, paths)
}

#[test]
fn both_versions_give_kinds_definitions_and_operations() {
    let (definitions, paths) = kubernetes(|name| json!({"$ref": format!("#/definitions/{name}")}));
    let two = json!({"swagger": "2.0", "definitions": definitions, "paths": paths});
    let (schemas, paths) =
        kubernetes(|name| json!({"allOf": [{"$ref": format!("#/components/schemas/{name}")}], "default": {}}));
    let three = json!({"openapi": "3.0.0", "components": {"schemas": schemas}, "paths": paths});
    for document in [two, three] {
        let site = built(&[("api/spec.json", &format!("{document:#}"))]);
        let tree = site.page("api/core/v1/tree");
        let wanted = [
            "Scope Namespaced Plural trees Subresources scale",
            "apiVersion : v1",
            "root Node A node. 2 fields name string required children [] Node recursive",
            "GET /api/v1/namespaces/{namespace}/trees/{name} read it Query: pretty",
            "/scale resize it",
            "Appears in v1.TreeList.items",
        ];
        assert_reads(&tree, &wanted);
        assert!(!tree.contains("Default"), "a generator's zero values are no defaults");
        assert_reads(
            &site.page("api/definitions/io.k8s.api.core.v1.Node"),
            &["Appears in v1.Tree.root v1.Node.children"],
        );
        assert_reads(&site.page("api/definitions"), &["TreeList", "io.k8s.api.meta Options"]);
    }
}

#[test]
fn another_api_gives_its_schemas_with_what_they_inherit() {
    let text = "openapi: 3.1.0
components:
  schemas:
    Pet: {required: [name], properties: {name: {type: [string, 'null'], default: ''}}}
    Dog: {allOf: [{$ref: '#/components/schemas/Pet'}, {properties: {age: {type: integer, exclusiveMinimum: 0}}}]}
    Any: {oneOf: [{$ref: '#/components/schemas/Dog'}, {$ref: '#/components/schemas/Any'}]}
    Loop: {$ref: '#/components/schemas/Loop'}
    Nest: {type: array, items: {$ref: '#/components/schemas/Nest'}}
";
    let site = built(&[("openapi.yaml", text)]);
    assert_reads(
        &site.page("api/definitions/Dog"),
        &[r#"name string required nullable Default """#, "age integer Range > 0"],
    );
    assert_eq!(site.symbol("api:definitions/Any")["type"], "Dog | Any");
}

#[test]
fn references_that_multiply_are_not_expanded() {
    let level = |depth: usize| {
        let next = json!({"$ref": format!("#/definitions/L{}", (depth + 1) % 40)});
        (format!("L{depth}"), json!({"properties": {"a": next, "b": next}}))
    };
    let mut definitions: Json = (0..40).map(level).collect();
    definitions["L0"]["x-kubernetes-group-version-kind"] = json!({"version": "v1", "kind": "Bomb"});
    let site = Project::of(&[("swagger.json", &json!({"swagger": "2.0", "definitions": definitions}).to_string())]);
    assert_eq!(site.findings(), ["swagger.json:1 limit-exceeded"]);
    assert_eq!(site.ids().len(), 40 * 3);
}

#[test]
fn a_named_excerpt_gives_the_fields_that_it_holds() {
    let excerpt = "      type: string\n    ready:\n      type: boolean\n    type:\n      enum: [a]\n    cut:\n";
    let site = Project::of(&[("part.yaml", excerpt), ("portolan.yaml", "sources: {schemas: [part.yaml]}")]);
    let ids = ["", ".ready", ".type", ".cut"].map(|field| format!("api:definitions/part{field}"));
    assert_eq!(site.ids(), ids);
    assert_eq!(site.symbol(&ids[1])["source"]["line"], 2);
}

#[test]
fn a_named_schema_that_cannot_be_read_is_an_error_at_its_line() {
    let site =
        Project::of(&[("s.json", "{\n\"type\": \"object\",\n]\n"), ("portolan.yaml", "sources: {schemas: [s.json]}")]);
    assert_eq!(site.findings(), ["s.json:3 bad-schema"]);
    assert_eq!(site.run(&["build"]).status.unwrap(), 1);
}

#[test]
fn the_references_that_a_file_leaves_open_are_one_finding() {
    let properties = json!({ "a": { "$ref": "#/definitions/A" }, "b": { "$ref": "#/definitions/B" } });
    let document = json!({ "swagger": "2.0", "definitions": { "Lamp": { "properties": properties } } });
    let project = Project::of(&[("swagger.json", &document.to_string())]);
    assert_eq!(project.findings(), ["swagger.json:1 bad-schema"]);
    assert!(project.run(&["check"]).stderr.contains("the file has 2 such references"));
}
