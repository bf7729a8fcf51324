//! Examples that are wrong on purpose, or were right for another version, give notes and no warnings.

use crate::{ownership::crd, support::Project};

const WRONG: &str = "apiVersion: tea.kitchen.io/v1\nkind: Kettle\nmetadata: {name: a}\nsize: big\n";

pub(crate) fn severities(project: &Project) -> Vec<String> {
    let rows = project.run(&["check", "--format", "json"]).rows();
    rows.iter().map(|row| format!("{} {}", row["file"], row["severity"]).replace('"', "")).collect()
}

#[test]
fn a_design_and_a_file_that_calls_itself_invalid_may_be_wrong() {
    let guide = format!("```yaml\n{WRONG}```");
    let project = Project::of(&[
        ("crd.yaml", &crd("tea.kitchen.io", "Kettle")),
        ("docs/boil.md", &guide),
        ("docs/design/boil.md", &guide),
        ("examples/invalid-a.yaml", &format!("# This is invalid.\n{WRONG}")),
        ("examples/invalid-b.yaml", WRONG),
        ("terratest/examples/c.yaml", WRONG),
    ]);
    let wanted = [
        "docs/boil.md warning",
        "docs/design/boil.md note",
        "examples/invalid-a.yaml note",
        "examples/invalid-b.yaml warning",
    ];
    assert_eq!(severities(&project), wanted);
}

#[test]
fn a_guide_to_upgrading_may_set_the_values_of_an_old_chart_but_not_misspell_one() {
    let command = |key| format!("```sh\nhelm upgrade a charts/kettle --set {key}=1\n```");
    let project = Project::of(&[
        ("charts/kettle/Chart.yaml", "name: kettle\nversion: 2.0.0"),
        ("charts/kettle/values.yaml", "replicas: 1"),
        ("charts/kettle/templates/all.yaml", "{{ .Values.replicas }}"),
        ("docs/install.md", &command("whistle")),
        ("docs/upgrade/a.md", &command("whistle")),
        ("docs/upgrade/b.md", &command("replica")),
    ]);
    assert_eq!(
        severities(&project),
        ["docs/install.md warning", "docs/upgrade/a.md note", "docs/upgrade/b.md warning"]
    );
}

#[test]
fn the_links_of_the_template_for_proposals_are_placeholders() {
    let project = Project::of(&[("docs/adr/0000-template.md", "[a](x.md) [b](#y)"), ("docs/template.md", "[a](x.md)")]);
    assert_eq!(
        severities(&project),
        ["docs/adr/0000-template.md note", "docs/adr/0000-template.md note", "docs/template.md warning"]
    );
}

#[test]
fn an_import_path_as_a_link_in_a_description_came_from_another_module() {
    let described =
        crd("tea.kitchen.io", "Kettle").replace("type: integer", "description: '[a](k8s.io/api) [b](gone.md)'");
    let mut found = severities(&Project::of(&[("crd.yaml", &described)]));
    found.sort();
    assert_eq!(found, ["crd.yaml note", "crd.yaml warning"]);
}

#[test]
fn a_block_that_offers_a_choice_may_break_a_rule_that_asks_for_one() {
    let rule = "x-kubernetes-validations: [{rule: 'self < 2', message: exactly one lid}], type: integer";
    let guide = |comment| format!("```yaml\n{}{comment}\n```", WRONG.replace("big", "2"));
    let project = Project::of(&[
        ("crd.yaml", &crd("tea.kitchen.io", "Kettle").replace("type: integer", rule)),
        ("docs/a.md", &guide("# OR")),
        ("docs/b.md", &guide("")),
    ]);
    assert_eq!(severities(&project), ["docs/a.md note", "docs/b.md warning"]);
}

#[test]
fn a_sample_may_have_blanks_in_capitals() {
    let blank = WRONG.replace("name: a", "name: NAME").replace("big", "1");
    let crd = crd("tea.kitchen.io", "Kettle");
    let project = Project::of(&[("crd.yaml", &crd), ("config/samples/a.yaml", &blank), ("examples/a.yaml", &blank)]);
    assert_eq!(severities(&project), ["examples/a.yaml warning"]);
}

#[test]
fn what_is_old_or_incomplete_on_purpose_gives_no_warning() {
    let removed = "apiVersion: policy/v1beta1\nkind: PodSecurityPolicy\nmetadata: {name: a}\n";
    let project = Project::of(&[
        ("portolan.yaml", "imports: [stove.yaml]"),
        ("crd.yaml", &crd("tea.kitchen.io", "Kettle")),
        ("stove.yaml", &crd("example.org", "Stove")),
        ("docs/arrow.md", &format!("```yaml\n{}```", WRONG.replace("big", "2  <== from above"))),
        ("docs/blank.md", &format!("```yaml\n{}```", WRONG.replace("size:", "[field name]:"))),
        ("docs/upgrade/now.md", &format!("```yaml\n{WRONG}```")),
        ("docs/upgrade/v0.1_to_v0.2.md", &format!("```yaml\n{WRONG}```")),
        ("examples/header.yaml", "apiVersion: tea.kitchen.io/v1\nkind: Kettle\n"),
        ("examples/stove.yaml", "apiVersion: example.org/v2\nkind: Stove\nmetadata: {name: a}\n"),
        ("examples/upgrade/policy.yaml", removed),
    ]);
    let notes = ["docs/upgrade/v0.1_to_v0.2.md", "examples/stove.yaml", "examples/upgrade/policy.yaml"];
    assert_eq!(severities(&project)[0], "docs/upgrade/now.md warning");
    assert_eq!(severities(&project)[1..], notes.map(|file| format!("{file} note")));
}

#[test]
fn a_generated_link_to_a_type_of_google_has_no_anchor_to_lead_to() {
    assert_eq!(severities(&Project::of(&[("docs/a.md", "[Empty](#google-protobuf-Empty)")])), ["docs/a.md note"]);
}

#[test]
fn a_generated_file_may_leave_references_to_kubernetes_open() {
    let file =
        r##"{"swagger": "2.0", "definitions": {"A": {"properties": {"b": {"$ref": "#/definitions/v1.Volume"}}}}}"##;
    assert_eq!(severities(&Project::of(&[("swagger.json", file)])), ["swagger.json note"]);
}

#[test]
fn the_output_of_kubectl_may_be_trimmed() {
    let written = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a-x7\n  ownerReferences: [{name: b}]\n";
    let project = Project::of(&[
        ("crd.yaml", &crd("tea.kitchen.io", "Kettle")),
        ("examples/got.yaml", &format!("{written}  generateName: a-\n")),
        ("examples/written.yaml", written),
    ]);
    let mut found = severities(&project);
    found.dedup();
    assert_eq!(found, ["examples/written.yaml warning"]);
}

#[test]
fn a_field_of_raw_json_may_be_an_object() {
    let raw = "{type: string, format: byte, x-kubernetes-preserve-unknown-fields: true}";
    let crd = crd("tea.kitchen.io", "Kettle").replace("{type: integer}", raw);
    let project = Project::of(&[("crd.yaml", &crd), ("examples/a.yaml", &WRONG.replace("big", "{cups: 2}"))]);
    assert_eq!(severities(&project), ["examples/a.yaml note"]);
}

#[test]
fn a_description_may_link_to_a_guide_of_the_module_that_it_was_copied_from() {
    let crd = crd("tea.kitchen.io", "Kettle").replace("integer}", "integer, description: 'See [it](pump.md).'}");
    let project = Project::of(&[("crd.yaml", &crd), ("docs/a.md", "A"), ("go.mod", "module example.org/kettle\n")]);
    assert_eq!(severities(&project), ["crd.yaml note"]);
    project.write("docs/parts/pump.md", "A");
    assert_eq!(severities(&project), ["crd.yaml warning"]);
}

#[test]
fn a_guide_from_one_major_version_to_the_next_may_show_the_old_form() {
    let guide = format!("```yaml\n{WRONG}```");
    let project =
        Project::of(&[("crd.yaml", &crd("tea.kitchen.io", "Kettle")), ("docs/upgrading-v2-to-v3.md", &guide)]);
    assert_eq!(severities(&project), ["docs/upgrading-v2-to-v3.md note"]);
}

#[test]
fn bytes_may_be_a_list_of_numbers() {
    let crd = crd("tea.kitchen.io", "Kettle").replace("{type: integer}", "{type: string, format: byte}");
    let [bytes, words] = ["[0x01, 255]", "[big]"].map(|size| WRONG.replace("big", size));
    let project = Project::of(&[("crd.yaml", &crd), ("examples/a.yaml", &bytes), ("examples/b.yaml", &words)]);
    assert_eq!(severities(&project), ["examples/b.yaml warning"]);
}
