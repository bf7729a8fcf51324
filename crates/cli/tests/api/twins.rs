//! What a Kind gains from its Go or proto, and the way back from those.

use serde_json::json;

use super::{WIDGET, assert_reads, built, widget};
use crate::support::{Project, assert_contains, assert_lacks};

const ID: &str = "api:example.org/v1/Widget";
const GO: &str = r#"// +groupName=example.org
package v1

// Widget turns.
type Widget struct {
	Spec Spec `json:"spec"`
}

type Spec struct {
	// The size. It can grow.
	Size int `json:"size"`
	// The colour. It fades.
	Colour string `json:"colour"`
	// The weight in Go.
	Weight int `json:"weight"`
	Mode Mode `json:"mode"`
}

// How it runs.
// +enum
type Mode string

const Slow Mode = "Slow"
"#;
const SPEC: &str =
    "properties:\n  size: {}\n  colour: {description: The colour.}\n  weight: {description: Its own.}\n  mode: {}";

fn with_go(crd: &str) -> Project {
    built(&[("crd.yaml", crd), ("go.mod", "module example.org/a"), ("api/v1/types.go", GO)])
}

#[test]
fn a_missing_or_cut_description_is_the_twins() {
    let project = with_go(&widget(SPEC));
    let page = project.page(WIDGET);
    assert_reads(
        &page,
        &["Widget turns.", "The size. It can grow.", "The colour. It fades.", "Its own.", "How it runs."],
    );
    assert_lacks(&page, &["The weight in Go."]);
    assert_contains(&project.page("api"), &["Widget turns."]);
    assert_contains(&project.read("public/api/example.org/widget_v1.json"), &["The size. It can grow."]);
}

#[test]
fn values_that_only_go_knows_say_that_they_are_not_enforced() {
    const NOTE: &str = "the CRD does not enforce them";
    assert_contains(&with_go(&widget(SPEC)).page(WIDGET), &[NOTE]);
    assert_lacks(&with_go(&widget(&SPEC.replace("mode: {}", "mode: {enum: [Slow]}"))).page(WIDGET), &[NOTE]);
}

#[test]
fn a_copy_that_only_drops_the_schema_is_no_variant() {
    let full = widget("properties: {size: {type: integer}}");
    let ids = |copy: &str| built(&[("crds/a/crd.yaml", &widget(copy)), ("crds/b/crd.yaml", &full)]).ids();
    assert_eq!(
        ids("x-kubernetes-preserve-unknown-fields: true"),
        ["", ".spec", ".spec.size"].map(|it| format!("{ID}{it}"))
    );
    assert!(ids("type: object").contains(&format!("{ID}.spec.size@b")), "this one drops the field itself");
}

#[test]
fn a_kind_with_no_go_is_joined_to_its_message() {
    let proto = "syntax = \"proto3\";\npackage shop.v1;\n\
                 // Turns.\nmessage Widget {\n  repeated Part spare_parts = 1;\n  oneof speed { Mode mode = 2; }\n}\n\
                 message Part {\n  // How long. In metres.\n  int32 max_length = 1;\n}\n\
                 enum Mode {\n  // Saves power.\n  SLOW = 0;\n}\nmessage CommonStatus { string phase = 1; }\n";
    let namesake = "syntax = \"proto3\";\npackage other;\nmessage Widget { int32 weight = 1; }\n";
    let crd = widget(
        "properties:\n  spareParts: {items: {properties: {maxLength: {description: How long.}}}}\n  mode: {enum: [SLOW]}",
    ) + "          status: {properties: {phase: {}}}\n";
    let project = built(&[("crd.yaml", &crd), ("api/shop.proto", proto), ("api/other.proto", namesake)]);
    let joined = [
        ("", "Widget"),
        (".spec", "Widget"),
        (".spec.spareParts.maxLength", "Part.max_length"),
        (".spec.mode", "Widget.mode"),
        (".status.phase", "CommonStatus.phase"),
    ];
    for (field, twin) in joined {
        assert_eq!(project.symbol(&format!("{ID}{field}"))["twins"], json!([format!("proto:shop.v1.{twin}")]));
    }
    assert_reads(&project.page(WIDGET), &["How long. In metres.", "Saves power."]);
}

#[test]
fn every_twin_can_be_followed_back_and_versions_are_told_apart() {
    let proto = "package shop;\nmessage Widget { optional int32 size = 1; }\n";
    let project = Project::of(&[("api/shop.proto", proto)]);
    let versions = ["v1", "v2", "v3", "v4", "v5"];
    for version in versions {
        let crd = widget("properties: {size: {}}").replace("name: v1", &format!("name: {version}"));
        project.write(&format!("crds/{version}.yaml"), crd);
    }
    let page = project.build().page("proto/shop");
    assert_reads(&page, &["2 more in the API"]);
    for version in versions {
        assert_contains(
            &page,
            &[&format!("{version}/widget/#spec.size\">Widget.spec.size</a> <small>{version}</small>")],
        );
    }
}
