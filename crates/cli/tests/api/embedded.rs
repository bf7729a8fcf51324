//! The types of Kubernetes that a Kind embeds, and the line of the fields that every object has.

use super::{WIDGET, assert_reads, built, widget, widget_page};
use crate::support::{assert_contains, assert_lacks};

const TOLERATION: &str = "{key: {type: string}, operator: {type: string}, value: {type: string}, \
                          effect: {type: string}, tolerationSeconds: {type: integer}}";

fn stock_fields(page: &str) -> Vec<&str> {
    page.split("class=\"field stock\" id=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn a_type_is_recognised_by_its_shape() {
    let page = widget_page(&format!(
        "properties:\n  tolerations: {{type: array, items: {{properties: {TOLERATION}}}}}\n  \
         pair: {{properties: {{name: {{type: string}}, value: {{type: string}}}}}}\n  \
         counts: {{properties: {}}}",
        TOLERATION.replace("key: {type: string}", "key: {type: integer}")
    ));
    assert_reads(&page, &["tolerations [] Toleration Kubernetes 5 fields", "pair object", "counts object"]);
    assert_contains(&page, &["kubernetes-api/latest/#toleration-v1-core", "Filter 11 fields"]);
    let names = ["key", "operator", "value", "effect", "tolerationSeconds"];
    assert_eq!(stock_fields(&page), names.map(|name| format!("spec.tolerations.{name}")));
}

#[test]
fn go_names_a_type_however_small_and_knows_a_lookalike_for_the_projects_own() {
    let go = "// +groupName=example.org\npackage v1\nimport corev1 \"k8s.io/api/core/v1\"\n\
              type Widget struct {\nSpec Spec `json:\"spec\"`\n}\n\
              type Spec struct {\nSecret *corev1.LocalObjectReference `json:\"secret\"`\nOwn Own `json:\"own\"`\n}\n\
              type Own struct {\nA string `json:\"key\"`\nB string `json:\"operator\"`\nC string `json:\"value\"`\n\
              D string `json:\"effect\"`\nE int `json:\"tolerationSeconds\"`\n}\n";
    let crd =
        widget(&format!("properties:\n  secret: {{properties: {{name: {{}}}}}}\n  own: {{properties: {TOLERATION}}}"));
    let project = built(&[("crd.yaml", &crd), ("go.mod", "module example.org/a"), ("api/v1/types.go", go)]);
    let page = project.page(WIDGET);
    assert_reads(&page, &["secret LocalObjectReference Kubernetes", "own object"]);
    assert_eq!(stock_fields(&page), ["spec.secret.name"]);
    assert_eq!(project.symbol("api:example.org/v1/Widget.spec.secret")["type"], "object");
}

#[test]
fn what_the_project_changed_in_a_type_is_not_stock() {
    let page = widget_page(
        "properties:\n  security:\n    properties:\n      shield: {type: string}\n      \
         runAsUser: {x-kubernetes-validations: [{rule: self > 0}]}\n      \
         capabilities: {properties: {add: {}, drop: {}}}\n      seccompProfile: {properties: {type: {}, localhostProfile: {}}}\n      \
         privileged: {}\n      procMount: {}\n      runAsGroup: {}\n      runAsNonRoot: {}",
    );
    assert_reads(&page, &["security SecurityContext Kubernetes Differs from Kubernetes’ type in shield runAsUser"]);
    assert_contains(&page, &["\"field\" id=\"spec.security.shield\"", "\"field\" id=\"spec.security.runAsUser\""]);
    assert_eq!(stock_fields(&page).len(), 10);
}

#[test]
fn the_standard_fields_share_a_line_unless_the_project_narrows_them() {
    let crd = |metadata: &str| {
        let standard = format!("          apiVersion: {{}}\n          kind: {{}}\n          metadata: {metadata}\n");
        widget("properties: {size: {type: integer}}") + &standard
    };
    let page = built(&[("crd.yaml", &crd("{type: object}"))]).page(WIDGET);
    assert_reads(
        &page,
        &["apiVersion: example.org/v1 kind: Widget metadata apiVersion", "Fields spec size Minimal manifest"],
    );
    let narrowed = built(&[("crd.yaml", &crd("{properties: {name: {maxLength: 9}}}"))]).page(WIDGET);
    assert_lacks(&narrowed, &["<code>metadata</code>"]);
    assert_contains(&narrowed, &["id=\"metadata.name\""]);
}
