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
        ("{size: 1, extra: {password: 'p#@ss', line: '{{ a }}'}, lable: a}", "has no field `spec.lable`"),
        ("\n  extra:\n    script: |\n      ...\n", "lacks the required field `size`"),
        ("{size: 1, size: 2}", ":4:17 the key `size` is repeated"),
        ("{size: 1, label: a$b}", "must match"),
        ("{size: 1e19}", "must be an integer, not a number"),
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
        ("size: integer\n  mode: Fast/Slow\n  label: id-xxx\n  address: x.x.x.x", ""),
        ("mode: Fast/Quick", "cannot be `Fast/Quick`"),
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

/// A project whose Kind Thing has a `spec` with `schema`, and a status of its own.
fn thing(schema: &str) -> Project {
    let root = format!(
        "{{type: object, properties: {{spec: {schema}, status: {{properties: {{ready: {{type: boolean}}}}}}}}}}"
    );
    let version = format!(
        "{{name: v1, subresources: {{status: {{}}, scale: {{specReplicasPath: .spec.replicas}}}}, schema: {{openAPIV3Schema: {root}}}}}"
    );
    let spec = format!("{{group: example.org, names: {{kind: Thing}}, versions: [{version}]}}");
    let crd = format!(
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: {}\n",
        spec.replace("}}", "} }")
    );
    Project::of(&[("crds/thing.yaml", &crd)])
}

#[test]
fn the_api_servers_own_ways_are_followed() {
    let rule = |rule: &str| format!("x-kubernetes-validations: [{{rule: \"{rule}\"}}]");
    let numbers = "type: object, properties: {a: {type: integer}, b: {type: integer}}";
    let cases = [
        (
            format!("{numbers}, {}", rule("self.a < self.b")),
            "{a: 1}",
            "makes a rule fail: it reads `b`, which is not set",
        ),
        (format!("type: string, {}", rule("duration(self) > duration('1s')")), "5sec", "`5sec` is no duration"),
        (format!("items: {{type: string}}, x-kubernetes-list-type: set, {}", rule("self == ['a', 'b']")), "[b, a]", ""),
        (format!("items: {{type: string}}, {}", rule("self == ['a', 'b']")), "[b, a]", "breaks a rule"),
        ("type: integer, format: int32".into(), "4200000001\nstatus: {ready: soon}", ""),
        ("type: integer".into(), "1\nstatus: {redy: true}", "has no field `status.redy`"),
        ("properties: {'on': {type: string}}".into(), "{on: push}", "kubectl reads a bare `on` as `true`"),
        ("type: integer".into(), "1\nstatus: {ready: {a: 1}}", "must be a boolean, not an object"),
        ("properties: {replicas: {type: integer}}".into(), "{replicas: -1}", "must be 0 to 2147483647"),
        ("properties: {y: {type: integer}}".into(), "{y: 1}", ""),
        ("items: {type: string, default: a}".into(), "[null]", ""),
        ("type: string, nullable: true, enum: [a]".into(), "null", "has no value"),
        ("additionalProperties: true".into(), "{a: {b: 1}}", "has no field `spec.a.b`"),
        ("type: object, x-kubernetes-embedded-resource: true".into(), "{apiVersion: v1}", "lacks `kind`"),
    ];
    for (schema, spec, wanted) in cases {
        let project = thing(&format!("{{{schema}}}"));
        project.write(
            "examples/a.yaml",
            format!("apiVersion: example.org/v1\nkind: Thing\nmetadata: {{name: a}}\nspec: {spec}\n"),
        );
        let found = findings(&project);
        assert_eq!(found.len(), usize::from(!wanted.is_empty()), "{schema}: {found:?}");
        found.iter().for_each(|line| assert_contains(line, &[wanted]));
    }
}

#[test]
fn metadata_is_checked_though_no_crd_describes_it() {
    let cases = [
        ("{name: a, labels: {example.org/a_b: '', c: null}, annotations: {Example.org/A: any thing}}", ""),
        ("{generateName: a-}", ""),
        ("{name: ABC}", "`metadata.name` must be lower-case"),
        ("{name: a, namespace: a.b}", "`metadata.namespace` must be"),
        ("{name: a, labels: {team: web ops}}", "`metadata.labels.team` must be"),
        ("{name: a, annotations: {a/b/c: x}}", "cannot have the key `a/b/c`"),
        ("{name: a, finalizers: [1]}", "must be a string"),
        ("{name: a, finalizers: [a b]}", "`metadata.finalizers[0]` must be"),
        ("{nam: a}", "did you mean `name`?"),
    ];
    assert_cases(&cases, |metadata| {
        ("examples/*.yaml", format!("{}spec: {{size: 1}}\n", HEAD.replace("{name: a}", metadata)))
    });
}

#[test]
fn a_misspelt_kind_or_keyword_switches_no_check_off_in_silence() {
    let project = Project::new(WIDGETS);
    project.write("examples/a.yaml", HEAD.replace("BlueWidget", "BlueWidgit"));
    project.write("examples/b.yaml", HEAD.replace("BlueWidget", "Settings"));
    assert_eq!(
        findings(&project),
        ["examples/a.yaml:2:7 `example.org/v1` has no Kind BlueWidgit (did you mean `BlueWidget`?)"]
    );
    for (right, wrong) in [("openAPIV3Schema", "openAPIv3Schema"), ("maxLength", "maxLenght")] {
        let found = Project::new(&WIDGETS.replacen(right, wrong, 1)).findings();
        assert!(matches!(&found[..], [only] if only.ends_with("bad-schema")), "{found:?}");
    }
}

#[test]
fn one_mistake_gives_one_finding() {
    let cases = [
        (
            "metadata:\nname: a\nnamespace: b\nspec:\nsize: 1\nlabel: a\n",
            "no field `name` (`metadata` above it is empty",
        ),
        ("metadata: {name: a}\nspec: {sise: 1}\n", "did you mean `size`?"),
        ("metadata: {name: a}\nspec: {mode: Fast}\nsize: 1\nlabel: a\n", "`spec` has a field of that name"),
        ("metadata: {name: a}\nspec:\n  source:\n    git: a\n    size: 1\n    tags: []\n", "one level up"),
        ("metadata: {name: a}\nspec: {foo: bar}\n", "has no field `spec.foo`"),
    ];
    assert_cases(&cases, |rest| ("examples/*.yaml", format!("apiVersion: example.org/v1\nkind: BlueWidget\n{rest}")));
}

#[test]
fn built_in_kinds_are_checked_with_no_configuration() {
    let cases = [
        ("apps/v1 Deployment spec: {replicas: 2}", ""),
        (
            "apps/v1 Deployment spec: {replicaz: two}",
            "Deployment has no field `spec.replicaz` (did you mean `replicas`?)",
        ),
        (
            "apps/v1 Deployment spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: c}} }}",
            "Pod template lacks",
        ),
        ("apps/v1 Deploymnet spec: {}", "did you mean `Deployment`?"),
        ("v1 Deployment spec: {}", "`v1` has no Kind Deployment (write `apps/v1`)"),
        ("v1 Service spec: {ports: [{port: 80, protocol: tcp}]}", "cannot be `tcp` (did you mean `TCP`?)"),
        ("v1 Pod spec: {containers: [{resources: {limits: {cpu: 0.5, memory: 1GB}} }]}", "must be a quantity"),
        ("v1 ConfigMap data: {port: 80}", "must be a string"),
        ("v1 Secret data: {token: put-a-token}", ""),
        ("v1 Config clusters: []", ""),
        (
            "extensions/v1beta1 Ingress spec: {}",
            "Kubernetes 1.22 removed Ingress from `extensions/v1beta1` (write `networking.k8s.io/v1`)",
        ),
        ("policy/v1beta1 PodSecurityPolicy spec: {}", "no other version has it"),
        ("serving.example.org/v1 Service spec: {traffic: []}", ""),
    ];
    assert_cases(&cases, |case| {
        let parts: Vec<_> = case.splitn(3, ' ').collect();
        ("docs/*.md", format!("```yaml\napiVersion: {}\nkind: {}\n{}\n```\n", parts[0], parts[1], parts[2]))
    });
}

#[test]
fn a_guide_about_migrating_may_show_a_removed_version() {
    let fence = "```yaml\napiVersion: batch/v1beta1\nkind: CronJob\n```\n";
    let project = Project::of(&[("docs/a.md", &format!("# Jobs\n\n## Upgrading\n\n### Step 1\n\n{fence}"))]);
    assert_eq!(project.findings(), ["docs/a.md:8 invalid-example"]);
    project.run(&["check"]).assert_status(0);
    project.write("docs/a.md", format!("# Jobs\n\n## Upgrading\n\n## Running\n\n{fence}"));
    project.run(&["check"]).assert_status(1);
}

#[test]
fn an_import_overrules_the_built_in_table() {
    let kind = r#""x-kubernetes-group-version-kind": [{"group": "", "version": "v1", "kind": "Pod"}]"#;
    let openapi = format!(
        r#"{{"swagger": "2.0", "definitions": {{"Pod": {{{kind}, "properties": {{"novel": {{"type": "integer"}}}}}}}}}}"#
    );
    let project = Project::of(&[
        ("portolan.yaml", "imports: [vendor]"),
        ("vendor/swagger.json", &openapi),
        ("docs/a.md", "```yaml\napiVersion: v1\nkind: Pod\nnovel: 1\nspec: {}\n```\n"),
    ]);
    assert_eq!(project.findings(), ["docs/a.md:5 unknown-field"]);
}

#[test]
fn a_fragment_is_checked_where_it_is_plain_what_it_shows() {
    let cases = [
        ("Give the BlueWidget a colour:|spec:\n  colour: red", ":5:3 BlueWidget has no field `spec.colour`"),
        ("Like so:|spec:\n  minSize: 1\n  lable: a", "did you mean `label`?"),
        ("Set `.spec.ports`:|- number: one\n  protocol: TCP", "`spec.ports[0].number` must be an integer"),
        ("In the BlueWidget:|minSize: 1\ntags: a", "`spec.tags` must be a list"),
        ("In the BlueWidget:|spec:\n  mode: Slow", ""),
        ("Like so:|spec:\n  colour: red", ""),
        ("A serverless Service has:|status:\n  url: a", ""),
        ("In the BlueWidget:|spec:\n  size: 1\n\nspec:\n  size: 2", ""),
        ("Like so:|minSize: 1\ntags: a", ""),
        ("Each BlueWidget gets a ShelfClaim:|spec:\n  shelf: top", ""),
        ("Mount the BlueWidget:|spec:\n  containers:\n  - image: a", ""),
        ("The Helm values of the BlueWidget:|minSize: 1\ntags: a", ""),
    ];
    assert_cases(&cases, |case| ("docs/*.md", format!("{}\n```\n", case.replace('|', "\n\n```yaml\n"))));

    let project = Project::new(WIDGETS);
    project.write("docs/a.md", "Set `spec.source` of a BlueWidget:\n\n```yaml\ngit: a\n```\n");
    assert_contains(project.build().page("/a/").split("<pre").nth(1).unwrap(), &["bluewidget/#spec.source.git\">"]);
}

#[test]
fn a_path_in_prose_must_name_a_field() {
    let cases = [
        ("Set `BlueWidget.spec.lable`.", ":1:5 BlueWidget has no field `spec.lable` (did you mean `label`?)"),
        ("Set `bluewidget.spec.git`, and `BlueWidget.spec.git.url`.", "`source` has a field of that name"),
        ("Set `BlueWidget.source.svn`.", "has no field `source.svn`"),
        (
            "`BlueWidget.spec.ports[].number`, `BlueWidget.size`, `BlueWidget.spec.extra.a`, `BlueWidget.metadata.name`",
            "",
        ),
        ("`BlueWidget.yaml`, `BlueWidget.example.org`, `BlueWidget.DeepCopy()`, `drawer.enabled`, `Pod.spec.a`", ""),
        ("We removed `BlueWidget.spec.colour`.", ""),
    ];
    assert_cases(&cases, |text| ("docs/*.md", text.to_owned()));
}

#[test]
fn the_spec_of_a_version_that_is_gone_is_history() {
    let project = Project::new(WIDGETS);
    let text = format!("Set `BlueWidget.spec.old`.\n\n```yaml\n{}```\n", HEAD.replace("/v1", "/v1beta1"));
    ["docs/v1beta1/a.md", "docs/blog/a.md", "docs/v1/a.md"].iter().for_each(|path| project.write(path, &text));
    assert_eq!(project.findings(), ["docs/v1/a.md:1 stale-mention", "docs/v1/a.md:4 invalid-example"]);
}

#[test]
fn links_to_made_pages_and_to_a_larger_site_are_notes() {
    let project = Project::of(&[
        ("docs/Makefile", "cli:\n\tgenerate > cli/index.md\n"),
        ("docs/a.md", "[a](cli/run.md)\n[b](/suite/b/)\n[c](/absent/c/)\n[d](https://example.org/suite/d/)\n"),
    ]);
    assert_eq!(
        project.findings(),
        ["docs/a.md:1 unwritten-page", "docs/a.md:2 outside-link", "docs/a.md:3 broken-link"]
    );
}

#[test]
fn a_minimal_manifest_says_what_it_lacks_and_stands_beside_a_valid_example() {
    let rules = "[{rule: self.a > self.b, message: a must be above <b>}]";
    let fields = "{a: {type: integer}, b: {type: integer}}";
    let project = thing(&format!("{{required: [a, b], properties: {fields}, x-kubernetes-validations: {rules}}}"));
    let example = |name: &str, spec: &str| {
        format!("# Licence\napiVersion: example.org/v1\nkind: Thing\nmetadata: {{name: {name}}}\nspec: {spec}\n")
    };
    project.write("docs/a.md", format!("```yaml\n{}```\n", example("partial", "{a: 2}")));
    project.write("examples/b.yaml", example("wrong", "{a: 1, b: 2}"));
    project.write("examples/c.yaml", example("right", "{a: 2, b: 1}"));
    let page = project.build().page("/api/example.org/v1/thing/");
    let manifests = page.split_once("api-manifests").unwrap().1.split_once("ui:fields").unwrap().0;
    assert_contains(
        manifests,
        &["<code>spec</code> breaks a rule: a must be above &lt;b&gt;", "From examples/c.yaml", "right"],
    );
    assert_lacks(manifests, &["Licence", "partial", "wrong"]);
}

#[test]
fn a_crd_that_is_written_by_hand_may_list_less_than_go() {
    let project = thing("{properties: {open: {properties: {a: {} }, x-kubernetes-preserve-unknown-fields: true} } }");
    let types = "// +groupName=example.org\npackage v1\n\n// +kubebuilder:object:root=true\ntype Thing struct {\n\
                 Spec Spec `json:\"spec\"`\nStatus any `json:\"status\"`\n}\ntype Spec struct {\nOpen Open `json:\"open\"`\n\
                 // Deprecated: use Open.\nOld int `json:\"old\"`\nNew int `json:\"new\"`\n}\n\
                 type Open struct {\nA int `json:\"a\"`\nB int `json:\"b\"`\n}\n";
    project.write("go.mod", "module example.org/m\n");
    project.write("api/v1/types.go", types);
    assert_eq!(project.findings(), ["api/v1/types.go:13 stale-schema"]);
    let annotation = "metadata: {annotations: {controller-gen.kubebuilder.io/version: v1} }\n";
    project.write("crds/thing.yaml", project.read("crds/thing.yaml") + annotation);
    assert_eq!(project.findings().len(), 3);
}

#[test]
fn a_required_field_that_a_webhook_fills_in_may_be_left_out() {
    let findings = |description: &str| {
        let crd = format!(
            "kind: CustomResourceDefinition\nspec:\n  group: example.org\n  names: {{kind: Rule}}\n  versions:\n  \
             - name: v1\n    served: true\n    schema:\n      openAPIV3Schema:\n        type: object\n        \
             required: [label]\n        properties: {{label: {{type: string, description: {description}}}}}\n"
        );
        let example = "apiVersion: example.org/v1\nkind: Rule\nmetadata: {name: a}\n";
        Project::of(&[("crd.yaml", &crd), ("examples/a.yaml", example)]).findings().len()
    };
    assert_eq!(["A label.", "It is defaulted to the index."].map(findings), [1, 0]);
}
