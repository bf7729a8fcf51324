//! `--manifests`: what an upgrade means for an operator's own objects.

use std::fs::File;

use super::tag;
use crate::support::{Project, Run, assert_contains, assert_lacks, utf16};

const CHANGELOG: &str =
    "## v2.0.0\n- A Kettle boils sooner.\n- `spec.heatLevel` is read again.\n- A Teapot pours.\n## v1.0.0\n";
const OLD_FIELDS: &str = "size: {type: integer}, whistle: {type: boolean}, lid: {type: string}, \
                          heatLevel: {type: integer, default: 1}";
const NEW_FIELDS: &str = "size: {type: integer, maximum: 3}, lid: {type: string, description: 'Deprecated: it is fixed.'}, \
                          heatLevel: {type: integer, default: 2}";
const MINE: &str = "\
apiVersion: example.org/v1
kind: Kettle
metadata: {name: big}
spec:
  size: 5
  whistle: true
---
apiVersion: example.org/v1
kind: Kettle
metadata: {name: small}
spec:
  lid: glass
  heatLevel: 1
---
apiVersion: example.org/v1
kind: Urn
metadata: {name: old}
---
apiVersion: other.org/v1
kind: Kettle
metadata: {name: foreign}
spec: {colour: red}
";

fn crd(kind: &str, fields: &str) -> String {
    format!(
        "---\napiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  group: example.org\n  \
         names: {{kind: {kind}}}\n  versions:\n  - name: v1\n    served: true\n    storage: true\n    schema:\n      \
         openAPIV3Schema: {{type: object, properties: {{spec: {{type: object, properties: {{{fields}}}}}}}}}\n"
    )
}

fn old_api() -> String {
    crd("Kettle", OLD_FIELDS) + &crd("Urn", "")
}

/// A project whose two versions are tags, with the operator's manifests beside it.
fn tagged() -> Project {
    let project = Project::of(&[("CHANGELOG.md", CHANGELOG), ("../mine/kettles.yaml", MINE)]);
    project.write("crds/all.yaml", old_api());
    tag(&project, "v1.0.0", "2031-01-01");
    project.write("crds/all.yaml", crd("Kettle", NEW_FIELDS));
    tag(&project, "v2.0.0", "2031-02-01");
    project.write("crds/all.yaml", crd("Kettle", ""));
    project
}

fn audit(project: &Project, path: &str) -> Run {
    project.run(&["upgrade", "1.0", "2.0", "--format", "json", "--manifests", path])
}

fn concerns(run: &Run) -> Vec<String> {
    let rows = run.rows().into_iter().filter(|row| row["section"] == "manifest");
    rows.map(|row| format!("{} {} {}", row["line"], row["verdict"], row["object"]).replace('"', "")).collect()
}

const CONCERNS: [&str; 6] = [
    "4 new-default Kettle/big",
    "5 refused Kettle/big",
    "6 refused Kettle/big",
    "12 deprecated Kettle/small",
    "13 new-default Kettle/small",
    "15 refused Urn/old",
];

#[test]
fn objects_are_held_against_the_two_tags() {
    let run = audit(&tagged(), "../mine").assert_status(1);
    assert_eq!(concerns(&run), CONCERNS);
    let wanted = [
        "\"file\":\"../mine/kettles.yaml\"",
        "`spec.whistle` is removed in v2.0.0",
        "the default of `spec.heatLevel` changes from `1` to `2`, and the object relies on it",
        "v2.0.0 serves no Urn of `example.org/v1`",
    ];
    assert_contains(&run.stdout, &wanted);
}

#[test]
fn the_tag_that_is_spelled_like_the_release_comes_first() {
    let project = tagged();
    project.git("tag 2.0.0 v1.0.0");
    assert_eq!(concerns(&audit(&project, "../mine").assert_status(1)), CONCERNS);
}

#[test]
fn an_empty_list_relies_on_no_default_of_its_items() {
    let project = Project::of(&[("CHANGELOG.md", CHANGELOG)]);
    let rules = "rules: {type: array, items: {type: object, properties: {age: {type: integer, default: AGE}}}}";
    for (version, age) in [("v1.0.0", "1"), ("v2.0.0", "2")] {
        project.write("crds/all.yaml", crd("Kettle", &rules.replace("AGE", age)));
        tag(&project, version, "2031-01-01");
    }
    let head = "apiVersion: example.org/v1\nkind: Kettle\nmetadata: {name: a}\n";
    project.write("../mine.yaml", format!("{head}spec: {{rules: []}}\n---\n{head}spec: {{rules: [{{}}]}}\n"));
    assert_eq!(concerns(&audit(&project, "../mine.yaml").assert_status(0)), ["9 new-default Kettle/a"]);
}

#[test]
fn history_gives_the_versions_where_there_is_no_git() {
    let project =
        Project::of(&[("CHANGELOG.md", CHANGELOG), ("../mine.yaml", MINE), ("portolan.yaml", "history: [old/v1.0.0]")]);
    project.write("old/v1.0.0/all.yaml", old_api());
    project.write("crds/all.yaml", crd("Kettle", NEW_FIELDS));
    let run = audit(&project, "../mine.yaml").assert_status(1);
    assert_eq!(concerns(&run), CONCERNS);
    assert_contains(&run.stderr, &["the project’s present API stands for it"]);
    let unknown = project.run(&["upgrade", "1.0", "1.5", "--manifests", "../mine.yaml"]).assert_status(2);
    assert_contains(&unknown.stderr, &["the API of 1.5 is in no tag"]);
}

#[test]
fn the_guide_leads_with_what_concerns_the_operator() {
    let output = tagged().run(&["upgrade", "1.0", "2.0", "--manifests", "../mine"]).assert_status(1).stdout;
    let (own, rest) = output.split_once("## Required actions").unwrap();
    let wanted =
        ["3 objects held against v2.0.0", "`../mine/kettles.yaml:5` `Kettle/big`", "A Kettle boils", "is read again"];
    assert_contains(own, &wanted);
    assert_lacks(own, &["Teapot"]);
    assert_contains(rest, &["Teapot"]);
}

#[test]
fn objects_that_still_fit_pass_and_may_come_from_a_pipe() {
    let project = tagged();
    let list = "apiVersion: v1\r\nkind: List\r\nitems:\r\n- apiVersion: example.org/v1\r\n  kind: Kettle\r\n  \
                metadata: {name: a}\r\n  spec: {heatLevel: 3}\r\n- apiVersion: example.org/v1\r\n  kind: Kettle\r\n  \
                metadata: {name: b}\r\n  spec: {lid: tin, heatLevel: 3}\r\n";
    for bytes in [list.into(), format!("\u{FEFF}{list}").into(), utf16(list)] {
        project.write("../list.yaml", bytes);
        let mut command = project.command(&["upgrade", "1.0", "2.0", "--format", "json", "--manifests", "-"]);
        let run = Run::of(command.stdin(File::open(project.path("../list.yaml")).unwrap())).assert_status(0);
        assert_eq!(concerns(&run), ["7 new-default Kettle/a", "11 deprecated Kettle/b", "11 new-default Kettle/b"]);
    }
}

#[test]
fn what_cannot_be_checked_does_not_pass_in_silence() {
    let project = tagged();
    project.write("../broken/a.yaml", "apiVersion: example.org/v1\nkind: Kettle\nspec: [\n");
    project.write("../broken/b.yaml", "{{- if .Values.on }}\napiVersion: example.org/v1\nkind: Kettle\n{{- end }}\n");
    let run = audit(&project, "../broken").assert_status(1);
    assert_eq!(
        run.rows().iter().filter_map(|row| row["verdict"].as_str()).collect::<Vec<_>>(),
        ["refused", "unchecked"]
    );
    assert_contains(&audit(&project, "../absent").assert_status(2).stderr, &["cannot read `../absent`"]);
}
