//! Checked examples.

use crate::support::{Project, assert_contains, assert_lacks};

const WIDGETS: &str = include_str!("widgets.txt");
const HEAD: &str = "apiVersion: example.org/v1\nkind: BlueWidget\nmetadata: {name: a}\n";

/// Each finding as `file:line:column message (hint)`.
fn findings(project: &Project) -> Vec<String> {
    let rows = project.run(&["check", "--format", "json"]).rows();
    let line = |row: &serde_json::Value| {
        let text = |key: &str| row[key].as_str().unwrap_or_default().to_owned();
        format!("{}:{}:{} {} ({})", text("file"), row["line"], row["column"], text("message"), text("hint"))
    };
    rows.iter().map(line).collect()
}

/// Writes each of `cases` with `write`, and holds what is found there against the part of a message beside it.
fn assert_cases(cases: &[(&str, &str)], write: impl Fn(&str) -> (&'static str, String)) {
    let project = Project::new(WIDGETS);
    let path = |index: usize, pattern: &str| pattern.replace('*', &format!("case{index}"));
    for (index, (pattern, text)) in cases.iter().map(|(spec, _)| write(spec)).enumerate() {
        project.write(&path(index, pattern), text);
    }
    let all = findings(&project);
    for (index, (spec, wanted)) in cases.iter().enumerate() {
        let found: Vec<_> = all.iter().filter(|line| line.starts_with(&path(index, write(spec).0))).collect();
        assert_eq!(found.len(), usize::from(!wanted.is_empty()), "{spec}: {found:?}");
        found.iter().for_each(|line| assert_contains(line, &[wanted]));
    }
}

#[test]
fn a_file_is_checked_as_the_api_server_would() {
    let cases = [
        ("{size: 1, extra: {any: thing}, label: null}", ""),
        ("{size: 1, lable: a}", ":4:17 BlueWidget has no field `spec.lable` (did you mean `label`?)"),
        ("{size: '1'}", ":4:14 `spec.size` must be an integer, not a string (write it without quotes)"),
        ("{size: 1, label: no}", "must be a string, not a boolean"),
        ("{size: 10}", "must be 1 to 9, not `10`"),
        ("{size: 1, mode: fast}", "cannot be `fast` (did you mean `Fast`?)"),
        ("{size: 1, label: A}", "must match `^[a-z]+$`"),
        ("{size: 1, label: abcdef}", "at most 5 characters"),
        ("{size: 1, address: 1.2.3}", "must have the format `ipv4`"),
        ("{}", "lacks the required field `size`"),
        ("{size: 1, source: {}}", "fits none of the forms"),
        ("{size: 1, source: {git: a, image: b}}", "fits several forms"),
        ("{size: 1, tags: [a, b, a]}", "`spec.tags[2]` repeats"),
        ("{size: 1, ports: [{number: 1}, {number: 1, protocol: UDP}]}", ""),
        ("{size: 1, ports: [{number: 1}, {number: 1, protocol: TCP}]}", "`spec.ports[1]` repeats"),
        ("{size: 1, minSize: 2}", "breaks a rule: minSize is above size"),
        ("{size: 1, mode: Slow}", "a slow widget needs minSize"),
        ("{size: 1, label: MY_ID}", "must match"),
        ("{size: 1, label: ''}", "not `\"\"`"),
        ("{size: 1", "invalid YAML"),
        ("{size: {{ .Values.size }}, lable: a}", ""),
        ("{size: 99} # portolan: nocheck", ""),
    ];
    assert_cases(&cases, |spec| ("config/samples/*.yaml", format!("{HEAD}spec: {spec}\n")));
}

#[test]
fn a_fence_may_leave_things_out() {
    let cases = [
        ("label: abc", ""),
        ("mode: Slow\n  source: {}", ""),
        ("size: <size>\n  minSize: 2\n  address: ${ADDRESS}\n  ports: [...]", ""),
        ("...\n  size: 1\n  ports:\n  - ...", ""),
        ("source:\n    git: a\n  ...\n    number: 1", ""),
        ("size: 1\n...\nports: []", ""),
        ("...\n  sise: 1", ":9:3 BlueWidget has no field `spec.sise`"),
        (
            "size: xx\n  label: MY_LABEL\n  address: [ADDRESS]\n  mode: Fast or Slow\n  minSize: '**size goes here**'",
            "",
        ),
        ("mode: VERY_FAST", "cannot be `VERY_FAST`"),
        ("ports: [HTTP]", "must be an object"),
        ("size: 1\n  minSize: 2", "minSize is above size"),
        ("source: {git: a, image: b}", "fits several forms"),
        ("extra: {é: é}\n  tags: [é, 1]", ":9:13 `spec.tags[1]` must be a string"),
    ];
    assert_cases(&cases, |spec| ("docs/*.md", format!("# A\n\n```yaml\n{HEAD}spec:\n  {spec}\n```\n")));
}

#[test]
fn a_finding_is_at_its_line_wherever_the_manifest_stands() {
    let project = Project::new(WIDGETS);
    let wrong = format!("{HEAD}spec: {{size: 0}}\n");
    let indented = wrong.replace('\n', "\n  ");
    project.write("docs/list.md", format!("- Apply:\n\n  ```yaml\n  kind: Other\n  ---\n  {indented}```\n"));
    project.write("docs/shell.md", format!("```sh\nkubectl apply -f - <<EOF\n{wrong}EOF\n```\n"));
    project.write("docs/include.md", "```yaml include=\"../deploy/a.yaml\"\n```\n");
    project.write("deploy/a.yaml", format!("{HEAD}spec: {{}}\n"));
    project.write("deploy/named.yaml", &wrong);
    project.write("portolan.yaml", "sources: {examples: [deploy/named.yaml]}\n");
    project.write("examples/old.yaml", wrong.replace("/v1", "/v0"));
    let places: Vec<_> = findings(&project).iter().map(|line| line.split(' ').next().unwrap().to_owned()).collect();
    let wanted = [
        "deploy/a.yaml:4:1",
        "deploy/named.yaml:4:14",
        "docs/list.md:9:16",
        "docs/shell.md:6:14",
        "examples/old.yaml:1:13",
    ];
    assert_eq!(places, wanted);
}

#[test]
fn history_patches_and_other_files_are_not_held_to_the_schema() {
    let project = Project::new(WIDGETS);
    let fence = |info: &str| format!("```{info}\n{HEAD}spec: {{gone: 1}}\n```\n");
    project.write("docs/proposals/a.md", fence("yaml"));
    project.write("docs/a.md", fence("yaml nocheck"));
    project.write("CHANGELOG.md", format!("## v1.0.0\n\n{}", fence("yaml")));
    project.write("test/a.yaml", format!("{HEAD}spec: {{gone: 1}}\n"));
    project.write("examples/kustomization.yaml", "patches: [{path: small.yaml}]\n");
    project.write("examples/small.yaml", format!("{HEAD}spec: {{minSize: 1}}\n"));
    assert_eq!(findings(&project), [""; 0]);
}

#[test]
fn a_manifest_may_fit_any_variant() {
    let project = Project::new(WIDGETS);
    project.write("examples/a.yaml", format!("{HEAD}spec: {{size: 1, title: a}}\n"));
    assert_eq!(project.findings(), ["examples/a.yaml:4 unknown-field"]);
    project.write("crds/experimental/widget.yaml", project.read("crds/widget.yaml").replace("label:", "title:"));
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn a_costly_rule_is_skipped_with_a_note() {
    let project = Project::new(WIDGETS);
    let costly = "[1,2,3,4,5,6,7,8,9].all(x, ".repeat(9) + "true" + &")".repeat(9);
    project.write("crds/widget.yaml", project.read("crds/widget.yaml").replace("!has(self.minSize)", &costly));
    project.write("examples/a.yaml", format!("{HEAD}spec: {{size: 1}}\n"));
    assert_eq!(project.findings(), ["examples/a.yaml:4 skipped-rule"]);
    project.run(&["check"]).assert_status(0);
}

#[test]
fn keys_link_to_their_fields_and_fields_list_their_examples() {
    let project = Project::new(WIDGETS);
    project.write("docs/a.md", format!("# A\n\n## Ports\n\n```yaml\n{HEAD}spec:\n  ports:\n  - \"number\": 1\n```\n"));
    let guide = project.build().page("/a/");
    assert_contains(&guide, &["bluewidget/#spec.ports\">", "bluewidget/#spec.ports.number\">"]);
    let page = project.page("/api/example.org/v1/bluewidget/");
    let row =
        |id: &str| page.split("<div class=\"field\"").find(|row| row.starts_with(&format!(" id=\"{id}\""))).unwrap();
    assert_contains(row("spec.ports.number"), &["In 1 example", "a/#ports\">A</a>"]);
    assert_lacks(row("spec.size"), &["In 1 example"]);
}

#[test]
fn an_object_that_keeps_unknown_fields_still_checks_those_that_it_declares() {
    let project = Project::new(&WIDGETS.replace("extra: {type: object,", "extra: {properties: {a: {type: boolean}},"));
    project.write("examples/a.yaml", format!("{HEAD}spec:\n  size: 1\n  extra:\n    free: {{b: 1}}\n    a: 1\n"));
    assert_eq!(project.findings(), ["examples/a.yaml:8 invalid-example"]);
}
