//! Twins, mentions and feature gates.

use serde_json::json;

use crate::support::{Project, assert_contains, assert_lacks};

const WIDGETS: &str = include_str!("widgets.txt");
const WIDGET: &str = "api:example.org/v1/BlueWidget";
const SOURCE: &str = r#"
-- go.mod --
module example.org/shop
-- api/v1/types.go --
// +groupName=example.org
package v1

type BlueWidget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec WidgetSpec `json:"spec" protobuf:"bytes,2,opt,name=spec"`
}

type WidgetSpec struct {
	Sizes `json:",inline" protobuf:"bytes,1,opt,name=sizes"`
	Mode Mode `json:"mode" protobuf:"bytes,2,opt,name=speed"`
	// +featureGate=WidgetLabels
	Label   string            `json:"label"`
	Address string            `json:"address"`
	Tags    []string          `json:"tags"`
	Extra   map[string]string `json:"extra"`
	Source  other.Source      `json:"source"`
	Ports   []other.Port      `json:"ports"`
}

type Sizes struct {
	Size    int `json:"size" protobuf:"varint,1,opt,name=size"`
	MinSize int `json:"minSize"`
}

// +enum
type Mode string

// Slow saves power.
const Slow Mode = "Slow"
-- api/v1/generated.proto --
package shop.v1;
option go_package = "example.org/shop/api/v1";
message BlueWidget { optional WidgetSpec spec = 2; }
message WidgetSpec { optional Sizes sizes = 1; optional string speed = 2; }
message Sizes { optional int32 size = 1; }
"#;

#[test]
fn a_field_is_joined_in_three_languages() {
    let project = Project::new(&[WIDGETS, SOURCE].concat());
    let go = "go:example.org/shop/api/v1";
    let twins = |id: &str| project.symbol(id)["twins"].clone();
    assert_eq!(twins(WIDGET), json!([format!("{go}.BlueWidget"), "proto:shop.v1.BlueWidget"]));
    assert_eq!(
        twins("proto:shop.v1.WidgetSpec.speed"),
        json!([format!("{WIDGET}.spec.mode"), format!("{go}.WidgetSpec.Mode")])
    );
    let inlined = json!([format!("{go}.Sizes.Size"), format!("{go}.WidgetSpec.Size"), "proto:shop.v1.Sizes.size"]);
    assert_eq!(twins(&format!("{WIDGET}.spec.size")), inlined);
    assert_eq!(project.findings(), [""; 0]);

    let page = project.build().page("/api/example.org/v1/bluewidget/");
    assert_contains(&page, &[">WidgetSpec.Mode</a> of type", "Slow saves power.", "api/feature-gates/#WidgetLabels"]);
    assert_contains(&project.page("/proto/shop.v1/"), &[">BlueWidget.spec.mode</a>"]);
}

#[test]
fn a_crd_and_its_go_type_must_have_the_same_fields() {
    let project = Project::new(&[WIDGETS, &SOURCE.replace("json:\"address\"", "json:\"host\"")].concat());
    assert_eq!(project.findings(), ["api/v1/types.go:15 stale-schema", "crds/widget.yaml:31 stale-schema"]);
    let in_memory = SOURCE.replace("\tLabel ", "\tIndex string `json:\",omitempty\"`\n\tLabel ");
    assert_eq!(Project::new(&[WIDGETS, &in_memory].concat()).findings(), [""; 0]);
    // A struct that is not in the repository may hold the field, and a gated one may be left out.
    let uncertain = SOURCE.replace("Address string            `json:\"address\"`", "other.Base `json:\",inline\"`");
    assert_eq!(Project::new(&[WIDGETS, &uncertain].concat()).findings(), [""; 0]);
    let gated = SOURCE.replace("\tLabel ", "\tLabel string `json:\"label\"`\n// +featureGate=Colours\nColour ");
    let gated = gated.replace("Colour   string            `json:\"label\"`", "Colour string `json:\"colour\"`");
    assert_eq!(Project::new(&[WIDGETS, &gated].concat()).findings(), [""; 0]);
}

#[test]
fn snippets_are_joined_by_a_unique_name() {
    let project = Project::new(
        "-- a.go --\ntype Image struct {\n\tNames []string `json:\"names\"`\n}\n-- b.proto --\nmessage Image { repeated string names = 1; }\n",
    );
    assert_eq!(project.symbol("go:_/a.Image.Names")["twins"], json!(["proto:_/b.Image.names"]));
    project.write("c.proto", "message Image { repeated string names = 1; }\n");
    assert_eq!(project.symbol("go:_/a.Image.Names")["twins"], json!([]));
}

#[test]
fn a_name_is_linked_only_where_it_is_unambiguous() {
    let cases: [(&str, &[&str]); 20] = [
        ("BlueWidgets start faster.", &["BlueWidget"]),
        ("The `Drawer` is new.", &["Drawer"]),
        ("A Drawer or a drawer.", &[]),
        ("BlueWidgetSet is another word.", &[]),
        ("The `BlueWidget` feature gate is on.", &[]),
        ("Reads spec.BlueWidget now.", &[]),
        ("Added `BlueWidget.spec.ports[0].number`.", &["BlueWidget.spec.ports.number"]),
        ("Added `bluewidget.Spec.MinSize`.", &["BlueWidget.spec.minSize"]),
        ("`Drawer.example.org` moved.", &["Drawer"]),
        ("A Drawer has `.spec.size`.", &["Drawer.spec.size"]),
        ("Now `.spec.size` is checked.", &[]),
        ("Both Drawer and BlueWidget have `spec.size`.", &["BlueWidget"]),
        ("Now `spec.minSize` is checked.", &["BlueWidget.spec.minSize"]),
        ("A Deployment has `spec.minSize`.", &[]),
        ("`WidgetSpec.Mode` and `v1.Sizes`, not `io.Sizes`.", &["v1.Sizes", "v1.WidgetSpec.Mode"]),
        ("The `WidgetSpec` grpc method is new.", &[]),
        ("Features: `BlueWidget`, `Drawer`", &[]),
        ("A CloudDrawer has `spec.minSize`.", &[]),
        ("A `WidgetSpec` is small.", &["v1.WidgetSpec"]),
        ("See [the size](api:Drawer.spec.size).", &["Drawer.spec.size"]),
    ];
    let project = Project::new(&[WIDGETS, SOURCE].concat());
    project.write("CHANGELOG.md", format!("## v1.0.0\n\n{}", cases.map(|(note, _)| format!("- {note}\n")).concat()));
    let releases = project.export("releases");
    let entries = releases[0]["entries"].as_array().unwrap();
    assert_eq!(entries.len(), cases.len());
    for (entry, (note, wanted)) in entries.iter().zip(cases) {
        let ids =
            entry["mentions"].as_array().unwrap().iter().map(|id| id.as_str().unwrap().rsplit('/').next().unwrap());
        assert_eq!(ids.collect::<Vec<_>>(), wanted, "{note}");
    }
}

#[test]
fn a_symbol_lists_its_notes_newest_first_and_then_its_guides() {
    let project = Project::new(&[WIDGETS, SOURCE].concat());
    project.write(
        "CHANGELOG.md",
        "## v1.9.0\n- Fixed `BlueWidget.spec.mode`. (#1)\n## v1.10.0\n- Set `WidgetSpec.Mode`. (#2)\n",
    );
    project.write(
        "docs/a.md",
        "# A\n## Modes\nA BlueWidget is a BlueWidget.\n\nIts `spec.mode` is new, as a BlueWidget is.\n",
    );
    let urls = json!(["/releases/v1.10.0/#pr-2", "/releases/v1.9.0/#pr-1", "/a/#modes"]);
    assert_eq!(project.symbol(&format!("{WIDGET}.spec.mode"))["mentioned_in"], urls);
    assert_eq!(project.build().page("/a/").matches("bluewidget/\">BlueWidget</a>").count(), 2, "once a paragraph");
    let page = project.page("/api/example.org/v1/bluewidget/");
    assert_contains(&page, &["In 2 release notes, 1 guide", "id=\"ui:mentions\""]);
    assert_lacks(&page, &["class=\"mention\""]);
    assert_contains(&project.page("/api/example.org/v1/drawer/"), &["bluewidget/\">BlueWidgets</a>"]);
}

#[test]
fn feature_gates_list_their_fields_and_notes() {
    let notes = "## v1.1.0\n- WidgetLabels is now beta. (#2)\n- The `FastSync` and SlowSync feature gates are gone. (#3)\n\
                 - The KubeThing feature gate `OtherSync` is new. (#4)\n";
    let project = Project::new(&[WIDGETS, SOURCE, "-- CHANGELOG.md --\n", notes].concat());
    let page = project.build().page("/api/feature-gates/");
    let names: Vec<_> = page.split("<h2 id=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(names, ["FastSync", "OtherSync", "SlowSync", "WidgetLabels"]);
    assert_contains(page.split("id=\"WidgetLabels\"").nth(1).unwrap(), &[">BlueWidget.spec.label</a>", "v1.1.0/#pr-2"]);
    assert_contains(&project.page("/releases/v1.1.0/"), &["feature-gates/#WidgetLabels"]);
}

#[test]
fn a_go_helper_is_not_taken_for_the_kind_whose_name_it_has() {
    let helpers = "-- api/hooks/types.go --\npackage hooks\ntype BlueWidgets struct {\n\
                   metav1.TypeMeta `json:\",inline\"`\nmetav1.ObjectMeta `json:\"metadata\"`\n}\n\
                   type FleetProfile struct {\nName string `json:\"name\"`\n}\n";
    let notes = "-- CHANGELOG.md --\n## v1.0.0\n- BlueWidgets start.\n- Reads a `FleetProfile`.\n";
    let project = Project::new(&[WIDGETS, SOURCE, helpers, notes].concat());
    let mentions = |note: usize| project.export("releases")[0]["entries"][note]["mentions"].clone();
    assert_eq!([mentions(0), mentions(1)], [json!([WIDGET]), json!(["go:example.org/shop/api/hooks.FleetProfile"])]);
    project.write("docs/a.md", "Install the `FleetProfile` CRD first.\n");
    assert_eq!(mentions(1), json!([]));
}

#[test]
fn the_manifest_of_the_last_release_may_keep_a_field_that_go_has_lost() {
    let project = Project::new(&[WIDGETS, SOURCE].concat());
    project.write("deploy/all.yaml", project.read("crds/widget.yaml").replace("address:", "host:"));
    assert!(project.ids().contains(&format!("{WIDGET}.spec.host@deploy")));
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn a_short_id_means_a_declaration_before_a_member_and_each_row_links_to_its_line() {
    let guide = "-- docs/a.md --\n[type](go:Mode) [field](go:WidgetSpec.Mode)\n\n[either](go:Size)\n";
    let config = "-- portolan.yaml --\nrepository: https://example.org/shop\n";
    let project = Project::new(&[WIDGETS, SOURCE, guide, config].concat());
    assert_eq!(project.findings(), ["docs/a.md:3 ambiguous-link"]);
    assert_contains(&project.build().page("/a/"), &["v1/#Mode\"", "v1/#WidgetSpec.Mode\""]);
    assert_contains(&project.page("/go/example.org/shop/api/v1/"), &["api/v1/types.go#L12\">Source"]);
    assert_contains(&project.page("/proto/shop.v1/"), &["api/v1/generated.proto#L4\">Source"]);
}

#[test]
fn a_comment_means_the_version_that_its_package_declares() {
    let next = "-- api/v2/types.go --\n// +groupName=example.org\npackage v2\ntype BlueWidget struct {\n\
                metav1.TypeMeta `json:\",inline\"`\nmetav1.ObjectMeta `json:\"metadata\"`\n}\n\
                // Shelf holds a BlueWidget.\ntype Shelf struct {}\n-- docs/a.md --\nA BlueWidget.\n";
    let project = Project::new(&[WIDGETS, SOURCE, next].concat());
    assert_contains(&project.build().page("/go/example.org/shop/api/v2/"), &["v2/#BlueWidget\">BlueWidget</a>."]);
    assert_contains(&project.page("/a/"), &["v1/bluewidget/\">BlueWidget</a>"]);
}

#[test]
fn a_comments_link_to_a_fragment_leads_to_the_type_of_that_name() {
    let proto = "package lamp;\n// See [the bulb](#Bulb).\nmessage Lamp {}\nmessage Bulb {}\n";
    let project = Project::of(&[("lamp.proto", proto)]);
    project.run(&["build", "--strict"]).assert_status(0);
    assert_contains(&project.page("proto/lamp"), &["#Bulb\">the bulb</a>"]);
}
