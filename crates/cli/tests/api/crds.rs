//! What is read from CRDs, and what their pages show.

use super::*;

#[test]
fn each_version_has_its_own_page_and_says_how_it_is_served() {
    let text = "kind: CustomResourceDefinition
spec:
  group: example.org
  scope: Cluster
  names: {kind: Widget, plural: widgets, shortNames: [wd]}
  versions:
  - name: v1
    storage: true
    deprecated: true
    deprecationWarning: use v2
    schema: {openAPIV3Schema: {properties: {old: {type: string}}}}
  - name: v2
    subresources: {status: {}}
    additionalPrinterColumns: [{name: Size, type: integer, jsonPath: '.parts[0].size'}]
    schema: {openAPIV3Schema: {properties: {parts: {items: {properties: {size: {type: integer}}}}}}}
";
    let site = built(&[("crd.yaml", text), ("docs/index.md", "[size](api:v2/Widget.parts.size)")]);
    assert_reads(&site.page(WIDGET), &["deprecated", "use v2", "Storage version yes", "old string"]);
    let v2 = site.page("api/example.org/v2/widget");
    assert_reads(&v2, &["Scope Cluster", "Short names wd", "Storage version no", "Subresources status"]);
    assert!(v2.contains("v2/widget/#parts.size\"><code>.parts[0].size"), "a column links to its field");
    assert_reads(&site.page("api"), &["example.org Widget v2 v1, deprecated"]);
    assert!(site.page("").contains("api/example.org/v2/widget/#parts.size"));
}

#[test]
fn a_field_shows_every_constraint_and_those_of_its_items() {
    let page = widget_page(
        r#"
required: [mode]
properties:
  mode: {type: string, default: "", enum: ["", =, "on"], nullable: true, pattern: '^(a|b){1,2}$', maxLength: 9}
  size: {type: integer, default: 0, minimum: 0, exclusiveMinimum: true, maximum: 5, format: int32}
  port: {x-kubernetes-int-or-string: true, allOf: [{anyOf: [{type: integer}, {type: string}]}]}
  free: {type: object, additionalProperties: true, default: {}}
  open: {type: object, properties: {a: {type: boolean, default: false}}, x-kubernetes-preserve-unknown-fields: true}
  tags: {type: array, x-kubernetes-list-type: set, items: {type: string, enum: [a, b], pattern: ^x}}
  byName: {additionalProperties: {type: object, properties: {weight: {type: number}}}}
  either: {properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}
  id: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}, {rule: size(self) < 3, message: too long}]}
"#,
    );
    let wanted = [
        r#"mode string required nullable Default "" Allowed "" "=" "on" Length ≤ 9 Pattern ^(a|b){1,2}$"#,
        "size integer Default 0 Format int32 Range > 0 and ≤ 5",
        "port int-or-string free map[string]any Default {}",
        "open object Keeps unknown fields 1 field a boolean Default false",
        r#"tags []string List type set Each item Allowed "a" "b" Pattern ^x"#,
        "either object Exactly one of a b",
        "id string immutable",
        "too long size(self) < 3",
    ];
    assert_reads(&page, &wanted);
    assert!(page.contains(r#"id="spec.byName.weight""#));
}

#[test]
fn descriptions_are_markdown_with_placeholders_intact() {
    let page = widget_page(
        "properties:
  a:
    description: |-
      Use `code` on <operator>, */* or text/* with <script>alert(1)</script>.
      ---
      +optional
      Still the same document.
      <gateway:experimental>",
    );
    assert_reads(&page, &["a any experimental", "<operator>, */* or text/* with <script>", "Still the same document."]);
    assert!(page.contains("<code>code</code>"));
    assert!(!page.contains("<script>alert") && !page.contains("+optional") && !page.contains("gateway:"));
    assert!(!page.contains("<h2>Use"), "the dashes make no heading");
}

#[test]
fn the_configuration_names_a_projects_own_tags() {
    let crd = widget("description: 'Shown.<acme:secret> Hidden.</acme:secret> <acme:beta>'");
    let site = built(&[("crd.yaml", &crd), ("portolan.yaml", "tags: {acme:beta: Beta, acme:secret: false}")]);
    assert_reads(&site.page(WIDGET), &["spec any Beta Shown."]);
    assert!(!site.page(WIDGET).contains("Hidden"));
}

#[test]
fn v1beta1_json_and_lists_are_read() {
    let old = "apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
spec:
  group: example.org
  version: v1
  names: {kind: Widget}
  additionalPrinterColumns: [{name: Size, type: integer, JSONPath: .size}]
  validation: {openAPIV3Schema: {properties: {size: {type: integer}}}}
";
    let list = r#"{"kind": "List", "items": [{"kind": "CustomResourceDefinition", "spec": {
	"group": "example.org", "names": {"kind": "Gadget"}, "versions": [{"name": "v1", "schema": {"openAPIV3Schema": {
	"properties": {"face": {"description": "\ud83d\ude00"}}}}}]}}]}"#;
    let site = built(&[("old.yaml", old), ("list.json", list)]);
    assert_reads(
        &site.page(WIDGET),
        &["Keeps unknown fields", "Scope Namespaced", "Storage version yes", "Size integer .size"],
    );
    let face = site.symbol("api:example.org/v1/Gadget.face");
    assert_eq!((&face["doc"], &face["source"]["line"]), (&json!("😀"), &json!(3)));
}

#[test]
fn a_bad_document_is_reported_at_its_line_and_hides_no_other() {
    let bad = "kind: CustomResourceDefinition\nspec:\n  names: {kind: Bad}\n  group: a: b\n";
    let patch = "kind: CustomResourceDefinition\nspec:\n  conversion: {strategy: Webhook}\n";
    let text = format!("a: 1\n---\n{bad}---\n{patch}---\n{}", widget("properties: {a: {$ref: '#/x'}}"));
    let site = Project::of(&[("all.yaml", &text)]);
    assert_eq!(site.findings(), ["all.yaml:6 bad-schema", "all.yaml:23 bad-schema"]);
    assert_eq!(site.symbol("api:example.org/v1/Widget.spec.a")["source"]["line"], 23);
}

#[test]
fn a_helm_template_is_read_unless_it_copies_a_plain_crd() {
    let crd = widget("properties:\n  a: {type: string}\n  {{- include \"more\" . | nindent 14 }}");
    let template =
        format!("{{{{- if .Values.crds }}}}\nmetadata:\n  name: {{{{ .Values.name }}}}\n{crd}{{{{- end }}}}\n");
    let alone = Project::of(&[("chart/templates/crd.yaml", &template)]);
    assert_eq!(alone.findings(), ["chart/templates/crd.yaml:17 bad-schema"]);
    assert_eq!(alone.symbol("api:example.org/v1/Widget.spec.a")["type"], "string");

    let plain = widget("description: '{{ literal }}'");
    let broken = "kind: CustomResourceDefinition\nspec:\n  names:\n    kind: Widget\n {{ .X }}: ]\n";
    let site =
        built(&[("chart/templates/crd.yaml", &template), ("chart/templates/b.yaml", broken), ("crd.yaml", &plain)]);
    assert_eq!(site.ids(), ["api:example.org/v1/Widget", "api:example.org/v1/Widget.spec"]);
    assert_reads(&site.page(WIDGET), &["{{ literal }}"]);
}

#[test]
fn copies_are_one_kind_and_the_fullest_original_is_its_source() {
    let (full, stripped) = (widget("description: Told."), widget("{}"));
    let bundle = format!("{}---\n{full}", full.replace("Widget", "Gadget"));
    let site = built(&[("a/crds/small.yaml", &stripped), ("all.yaml", &bundle), ("widget.yaml", &full)]);
    assert_eq!(site.ids().len(), 4);
    assert_eq!(site.symbol("api:example.org/v1/Widget.spec")["source"]["file"], "widget.yaml");
}

#[test]
fn variants_share_a_page_that_says_how_they_differ() {
    let standard = widget("properties: {mode: {enum: [a]}}");
    let experimental = widget("properties: {mode: {enum: [a, b]}, retry: {properties: {count: {}}}}");
    let guide = "[a](api:Widget.spec.retry) [b](api:Widget.spec.mode)";
    let site = built(&[
        ("crd/experimental/w.yaml", &experimental),
        ("crd/standard/w.yaml", &standard),
        ("docs/index.md", guide),
    ]);
    let page = site.page(WIDGET);
    assert_reads(
        &page,
        &[
            "1 field that only it has spec.retry",
            "retry object experimental only",
            r#"In experimental, allowed values added "b""#,
        ],
    );
    assert_eq!(page.matches(r#"id="spec.mode""#).count(), 1);
    for id in ["spec.mode", "spec.mode@experimental", "spec.retry.count@experimental"] {
        let url = format!("/{WIDGET}/#{}", id.trim_end_matches("@experimental"));
        assert_eq!(site.symbol(&format!("api:example.org/v1/Widget.{id}"))["url"], url);
    }
}

#[test]
fn fields_that_want_one_anchor_each_get_their_own() {
    let page = widget_page("properties: {a: {properties: {b: {}}}, a.b: {}, '\"><x': {}}");
    for id in ["spec.a.b", "spec.a.b-2", "spec.&quot;&gt;&lt;x"] {
        assert_eq!(page.matches(&format!("id=\"{id}\"")).count(), 1, "{id}");
    }
}

#[test]
fn the_manifest_has_what_is_required_with_values_that_fit() {
    let page = widget_page(
        r#"
required: [mode, hosts, size]
oneOf: [{required: [secret]}, {required: [note]}]
x-kubernetes-validations: [{rule: "self.mode == 'on' ? has(self.port) : true"}]
properties:
  mode: {type: string, enum: ["on", "off"]}
  hosts: {type: array, minItems: 2, items: {required: [name], properties: {name: {type: string, pattern: '^[a-z]+\.\w+$'}}}}
  size: {type: integer, minimum: 7, multipleOf: 5}
  secret: {type: string, format: byte}
  port: {type: integer}
  note: {type: string}
"#,
    );
    let manifest = page.split_once("language-yaml\">").and_then(|(_, rest)| rest.split_once("</code>")).unwrap().0;
    let wanted = r#"apiVersion: example.org/v1
kind: Widget
metadata:
  name: example
spec:
  mode: "on"
  hosts:
    - name: example.com
    - name: example.com2
  size: 10
  secret: "ZXhhbXBsZQ=="
  port: 1"#;
    assert_eq!(without_tags(manifest, "").trim_end(), wanted);
}

#[test]
fn a_regular_expression_in_a_description_is_no_link() {
    for pattern in [r"[a-z]([-a-z0-9]*[a-z0-9])?", r"[0-9](\.[0-9]+)?", "[ab](c|d)", "[a-z](?:x)"] {
        let project = built(&[("w.yaml", &widget(&format!("description: 'Like {pattern} or so.'")))]);
        assert_eq!(project.findings(), [""; 0], "{pattern}");
        assert!(project.page(WIDGET).contains(&format!("Like {pattern} or so.")), "{pattern}");
    }
}
