//! Helm charts: their pages, the checks of guides against them, and their history.

use expect_test::expect;

use crate::support::{Project, assert_contains, assert_lacks};

const CHART: &str = r#"
-- charts/kettle/Chart.yaml --
name: kettle
description: Boils water.
version: 2.1.0
dependencies:
  - {name: redis, alias: cache, version: 1.x, condition: useCache}
-- charts/kettle/values.yaml --
image:
  # -- The image's tag.
  tag: v2
  pullPolicy: Always
replicaCount: 1
podLabels: {}
resources:
  limits:
    cpu: 1
hosts:
  - name: a
-- charts/kettle/templates/all.yaml --
{{ with .Values.image }}{{ .tag }} {{ .pullPolicy }} {{ .digest }}{{ end }}
{{ .Values.replicaCount }} {{ toYaml .Values.resources }} {{ .Values.podLabels }} {{ .Values.hosts }}
"#;

fn with_guide(guide: &str) -> Project {
    let project = Project::new(CHART);
    project.write("docs/index.md", guide);
    project
}

/// Each finding with its line, its column and its hint.
fn findings(project: &Project) -> String {
    let rows = project.run(&["check", "--format", "json"]).rows();
    let text = |value: &serde_json::Value| value.as_str().unwrap_or_default().to_owned();
    let line = |row: &serde_json::Value| {
        format!("{}:{} {}; {}\n", row["line"], row["column"], text(&row["message"]), text(&row["hint"]))
    };
    rows.iter().map(line).collect()
}

#[test]
fn comments_of_every_convention_describe_their_values() {
    let project = Project::new(
        r##"
-- Chart.yaml --
name: pot
-- values.yaml --
# Default values for pot.
# old.style -- Named from afar,
# over two lines.

# Left out.
# -- (int) The size.
# @default -- `as the stove`
# @section -- Shape
size:  # @schema minimum:0
lid: {}
  # colour: red
# Plain words.
# ref: https://example.org
# Note: more words
spout: true # Beside.
labels: []
# - a
# - b
## @param auth.user [string] Who logs in
##
auth:
  user: me

  # The secret's name.
  # secret: mine

  # unread: 1
old:
  style: 1.5
# @ignored
hidden: 1
script: |
  # No comment.
  run
hosts:
  - name: a
    # -- The port.
    port: 80
-- values.schema.json --
{"$ref": "#/$defs/all", "$defs": {"all": {"required": ["size", "spout"], "properties": {
  "size": {"minimum": 1}, "mode": {"type": "string", "enum": ["a"], "description": "From the schema."},
  "again": {"$ref": "#/$defs/all"}}}}}
-- templates/a.yaml --
{{ .Values.auth.secret }}
"##,
    );
    let row = |row: &serde_json::Value| format!("{} {} {} {}\n", row["id"], row["type"], row["required"], row["doc"]);
    expect![[r#"
        "helm:pot" "chart" false ""
        "helm:pot.size" "integer" true "The size."
        "helm:pot.lid" "object" false ""
        "helm:pot.spout" "boolean" false "Plain words.\nref: https://example.org\nNote: more words\n\nBeside."
        "helm:pot.labels" "array" false ""
        "helm:pot.auth" "object" false ""
        "helm:pot.auth.user" "string" false "Who logs in"
        "helm:pot.auth.secret" "string" false "The secret's name."
        "helm:pot.old" "object" false ""
        "helm:pot.old.style" "number" false "Named from afar,\nover two lines."
        "helm:pot.script" "string" false ""
        "helm:pot.hosts" "[]object" false ""
        "helm:pot.hosts.name" "string" false ""
        "helm:pot.hosts.port" "integer" false "The port."
        "helm:pot.mode" "string" false "From the schema."
        "helm:pot.again" "any" false ""
    "#]]
    .assert_eq(&project.export("symbols").iter().map(row).collect::<String>());
    let page = project.build().page("/helm/pot/");
    assert_contains(&page, &["Default <code>as the stove</code>", "Range <code>≥ 1</code>", ">Shape</h3>", "colour"]);
    assert_lacks(&page, &["Left out", "@schema", "id=\"hidden", "unread"]);
}

#[test]
fn only_the_projects_own_charts_have_pages() {
    let project = with_guide("# Home\n");
    project.write("docs/helm.md", "# Install\n");
    for (folder, metadata) in [
        ("charts/kettle/charts/crds", "name: crds"),
        ("charts/common", "name: common\ntype: library"),
        ("test/stub", "name: stub"),
        ("examples/demo", "name: demo"),
        ("releases/v1.0.0/kettle", "name: kettle\nversion: 1.0.0"),
    ] {
        project.write(&format!("{folder}/Chart.yaml"), metadata);
    }
    let charts =
        || project.exported("pages", "url").into_iter().filter(|url| url.starts_with("/helm")).collect::<Vec<_>>();
    assert_eq!(charts(), ["/helm/", "/helm/kettle/"]);
    assert_contains(&project.build().page("/helm/kettle/"), &["2.1.0", "Boils water.", "<code>useCache</code>"]);
    project.write("portolan.yaml", "sources:\n  charts: [examples/demo]\n");
    assert_eq!(charts(), ["/helm/", "/helm/charts/", "/helm/demo/", "/helm/kettle/"]);
    assert_contains(&project.build().article("/helm/"), &["Install"]);
}

#[test]
fn a_guide_at_the_url_of_a_chart_shares_its_page() {
    let project = with_guide("# Home\n\n[Steps](helm/kettle.md#steps), [tag](helm:image.tag)\n");
    project.write("docs/helm/kettle.md", "# The chart\n\n## Steps\n\nWritten by hand.\n");
    assert_eq!(findings(&project), "");
    assert_contains(&project.build().page("/helm/kettle/"), &["id=\"steps\"", "Written by hand.", "id=\"image.tag\""]);
}

#[test]
fn a_heading_on_the_page_of_a_chart_leaves_a_value_its_anchor() {
    let project = with_guide("# Home\n\n[Heading](helm/kettle.md#image-1)\n");
    project.write("docs/helm/kettle.md", "# The chart\n\n## Image\n");
    assert_eq!(findings(&project), "");
    let page = project.build().page("/helm/kettle/");
    assert_eq!(page.matches("id=\"image\"").count(), 1);
    assert_contains(&page, &["<h2 id=\"image-1\">", "href=\"#image-1\">Image</a>"]);
}

#[test]
fn a_chart_that_cannot_be_read_is_reported_and_checks_nothing() {
    let project = with_guide("# Home\n\n```sh\nhelm install k o/kettle --set image.tag=1\n```\n");
    project.write("charts/kettle/values.yaml", "a: 1\nb: [\n");
    assert_eq!(project.findings(), ["charts/kettle/values.yaml:3 bad-chart"]);
}

#[test]
fn wrong_keys_are_reported_at_their_columns() {
    let project = with_guide(
        r#"# Install

1. Run:

   ```sh
   helm install k oci://example.org/kettle:2.1.0 --version 0.0.0-main \
     --set image.tagg=1,replicaCount=2 --set=pullPolicy=Never \
     --set replicaCount.max=2,gone=1
   ```

```yaml title="mine.yaml"
image:
  tag: v3
  pulPolicy: Never
```

```sh
helm upgrade k ./charts/kettle -f mine.yaml
```

Put this in your `values.yaml`:

```yaml
replicaCont: 2
```
"#,
    );
    expect![[r#"
        7:12 the chart `kettle` has no value `image.tagg`; did you mean `image.tag`?
        7:46 the chart `kettle` has no value `pullPolicy`; did you mean `image.pullPolicy`?
        8:12 the chart `kettle` has no value `replicaCount.max`; did you mean `replicaCount`?
        8:31 the chart `kettle` has no value `gone`; neither its values.yaml nor its templates have this key
        14:3 the chart `kettle` has no value `image.pulPolicy`; did you mean `image.pullPolicy`?
        24:1 the chart `kettle` has no value `replicaCont`; did you mean `replicaCount`?
    "#]]
    .assert_eq(&findings(&project));
}

#[test]
fn what_exists_or_is_for_another_chart_is_left_alone() {
    let project = with_guide(
        r#"# Install

```sh
helm install k o/kettle --set image.digest=1,podLabels.a=b,resources.requests.cpu=1,hosts[1].port=2 \
  --set global.x=1,cache.size=1,useCache=true --set image.<key>=1
helm install k o/kettle --version 1.9.0 --set old=1
```

```sh nocheck
helm install k o/kettle --set wrong=1
```

A Pod has:

```yaml
image:
  name: other
```

## Others

```sh
helm install k bitnami/kettle --set a=1
helm install kettle o/kettle-ui --set a=1
helm install k someone/kettle --set a=1,b=2,c=3
```

Its `values.yaml`:

```yaml
image:
  registry: other
```
"#,
    );
    assert_eq!(findings(&project), "");
}

#[test]
fn values_are_linked_to_and_list_what_names_them() {
    let project = with_guide(
        "# Home\n\n## Helm\n\nSet `replicaCount`, not `image`, or [the policy](helm:image.pullPolicy).\n\n\
         ```sh\nhelm install k o/kettle --set 'hosts[0].name=b'\n```\n\n```fields=helm:kettle.image\n```\n",
    );
    project.write("docs/other.md", "# Other\n\nThe `replicaCount` of something else.\n");
    project.write("charts/kettle/CHANGELOG.md", "# Changelog\n\n## 2.1.0\n\n- Raise `image.tag`. (#7)\n");
    let page = project.build().article("/");
    assert_contains(&page, &["helm/kettle/#replicaCount", "helm/kettle/#hosts.name\"", "The image's tag."]);
    let places = |path: &str| project.symbol(&format!("helm:kettle.{path}"))["mentioned_in"].to_string();
    expect![[r#"["/#helm"] [] ["/#helm"] ["/#helm"] ["/releases/kettle/2.1.0/#pr-7"]"#]]
        .assert_eq(&["replicaCount", "image", "image.pullPolicy", "hosts.name", "image.tag"].map(places).join(" "));
    assert_contains(&project.page("/helm/kettle/"), &["Releases of the chart"]);
}

#[test]
fn history_dates_values_and_a_removed_one_breaks() {
    let project = with_guide("# Home\n");
    project.git("init -q").git("add .").git("commit -qm one").git("tag v1.0.0");
    let values = project.read("charts/kettle/values.yaml");
    project.write(
        "charts/kettle/values.yaml",
        values.replace("replicaCount", "replicas").replace("v2", "v3").replace("cpu", "memory"),
    );
    let template = project.read("charts/kettle/templates/all.yaml");
    project.write("charts/kettle/templates/all.yaml", template.replace("replicaCount", "replicas"));
    expect![[r#"
        Breaking changes

          kettle
            replicaCount: value removed: 1

        Safe changes

          kettle
            image.tag: default changed: "v2" → "v3"
            replicas: value added: 1
            resources.limits.memory: value added: 1
            resources.limits.cpu: no longer listed, but can still be set: 1

        1 breaking change, 2 fields added, 2 fields removed.
    "#]]
    .assert_eq(&project.run(&["diff", "v1.0.0", "."]).assert_status(1).stdout);
    project.write("portolan.yaml", "history: [v1.0.0, {version: v2.0.0, from: .}]\n");
    assert_eq!(project.symbol("helm:kettle.replicas")["since"], "v2.0.0");
    assert!(project.symbol("helm:kettle.image.tag")["since"].is_null());
    assert_contains(&project.build().page("/helm/kettle/changes/v2.0.0/"), &["replicaCount", "value removed"]);
}

#[test]
fn comments_near_a_key_are_told_from_its_own() {
    let values = "a:\n  b: 1\n\n  # unread: 1\nc: 1\nmounts: []\n# Of mounts.\n# ---\n# Of d.\nd: 1\n\n\
                  # -- Of e.\n# Ref.: https://example.org\n\n# @schema\n# type: integer\n# @schema\ne: 1\n";
    let project = Project::of(&[("Chart.yaml", "name: pot"), ("values.yaml", values)]);
    let docs = ["", "", "", "", "Of mounts.", "Of d.", "Of e.\nRef.: https://example.org"];
    assert_eq!(project.exported("symbols", "doc"), docs);
    assert_lacks(&project.build().page("/helm/pot/"), &["unread"]);
}

#[test]
fn values_of_the_past_and_keys_in_a_string_of_yaml_are_left_alone() {
    let guide = "# Helm values\n\nThe Helm values have moved from\n\n```yaml\nimage:\n  name: a\n```\n\n\
                 to these Helm values:\n\n```yaml\nimage:\n  tags: a\nsubjects:\n  - kind: Group\n```\n";
    let project = with_guide(guide);
    let values = project.read("charts/kettle/values.yaml");
    project.write("charts/kettle/values.yaml", values + "subjects: |\n  - kind: User\n");
    assert_eq!(project.findings(), ["docs/index.md:14 unknown-value"]);
}

#[test]
fn values_may_stand_under_the_key_that_an_installer_gives_them() {
    let project = with_guide("Set these Helm values:\n\n```yaml\nvalues:\n  image:\n    tags: a\n```\n");
    assert_eq!(project.findings(), ["docs/index.md:6 unknown-value"]);
}

#[test]
fn a_chart_among_the_tools_is_published_if_it_has_the_name_of_the_repository() {
    let project = Project::of(&[
        ("portolan.yaml", "repository: https://github.com/kitchen/kettle"),
        ("hack/charts/kettle/Chart.yaml", "name: kettle"),
        ("hack/charts/stove/Chart.yaml", "name: stove"),
    ]);
    assert_eq!(project.ids(), ["helm:kettle"]);
}

#[test]
fn the_template_of_a_charts_file_may_have_blanks() {
    let project = Project::of(&[("chart/Chart.yaml.tmpl", "name: kettle\nversion: %VERSION%\n")]);
    assert_eq!([project.ids(), project.findings()], [vec!["helm:kettle"], vec![]]);
}
