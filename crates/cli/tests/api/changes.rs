//! `portolan diff` and `history`.

use super::*;

/// The exit status, and each change as its summary, after a `!` if it is breaking and a `~` if it may affect clients.
fn changes(old: &str, new: &str) -> (i32, String) {
    let outcome =
        Project::of(&[("old.yaml", old), ("new.yaml", new)]).run(&["diff", "old.yaml", "new.yaml", "--format", "json"]);
    let words = |line: &str| {
        let change: Json = serde_json::from_str(line).unwrap();
        let mark = [("breaking", "!"), ("affects_clients", "~")].into_iter().find(|(key, _)| change[key] == true);
        format!("{}{}", mark.map_or("", |(_, mark)| mark), change["summary"].as_str().unwrap())
    };
    (outcome.status.unwrap(), outcome.stdout.lines().map(words).collect::<Vec<_>>().join(", "))
}

#[test]
fn each_change_to_a_field_is_classed_both_ways() {
    let cases = [
        ("type: object", "{type: object, properties: {a: {}}}", "field added", "!field removed"),
        ("properties: {a: {}}", "{properties: {a: {}}, required: [a]}", "!now required", "~no longer required"),
        ("type: integer", "type: string", "!type changed", "!type changed"),
        ("type: integer", "type: number", "~type widened", "!type changed"),
        ("enum: [a, b]", "enum: [a]", "!allowed values removed", "~allowed values added"),
        ("{}", "enum: [a]", "!list of allowed values added", "~list of allowed values removed"),
        ("minimum: 1", "{minimum: 1, exclusiveMinimum: true}", "!range narrowed", "range widened"),
        ("maximum: 9", "maximum: 5", "!range narrowed", "range widened"),
        ("items: {}", "items: {maxLength: 3}", "!items: length narrowed", "items: length widened"),
        ("default: 1", "default: 2", "!default changed", "!default changed"),
        ("type: object", "{type: object, required: [a]}", "!required key added", "~key no longer required"),
        ("type: string", "{type: string, format: date}", "!format added", "format removed"),
        ("type: string", "{type: string, format: password}", "format added", "format removed"),
        ("type: integer", "{type: integer, format: int32}", "~format added", "~format removed"),
        ("{}", "pattern: a", "!pattern added", "pattern removed"),
        ("{}", "nullable: true", "~now nullable", "!no longer nullable"),
        ("{}", "x-kubernetes-validations: [{rule: self > 0}]", "!rule added", "rule removed"),
        ("{}", "oneOf: [{required: [a]}, {required: [b]}]", "!condition added", "condition removed"),
        (
            "oneOf: [{required: [a]}]",
            "oneOf: [{required: [a]}, {required: [a]}]",
            "!condition changed",
            "!condition changed",
        ),
        ("description: A.", "description: B.", "description changed", "description changed"),
        (
            "{minimum: 1.0, enum: [a, b]}",
            "{minimum: 1, enum: [b, a], minLength: 0, x-kubernetes-list-type: atomic}",
            "",
            "",
        ),
        ("x-kubernetes-validations: [{rule: a>0, message: x}]", "x-kubernetes-validations: [{rule: a > 0}]", "", ""),
    ];
    for (old, new, forward, backward) in cases {
        for (from, to, wanted) in [(old, new, forward), (new, old, backward)] {
            let status = i32::from(wanted.contains('!'));
            assert_eq!(changes(&widget(from), &widget(to)), (status, wanted.to_owned()), "{from} to {to}");
        }
    }
}

#[test]
fn a_new_field_breaks_only_if_old_manifests_need_it() {
    let to = |schema| changes(&widget("type: object"), &widget(schema)).1;
    assert_eq!(to("{required: [a], properties: {a: {}}}"), "!required field added");
    assert_eq!(to("{required: [a], properties: {a: {default: 1}}}"), "field added");
    assert_eq!(to("properties: {a: {required: [b], properties: {b: {}}}}"), "field added, field added");
}

#[test]
fn a_new_field_breaks_what_was_there_before_it() {
    let with = |limit: &str, field: &str| {
        changes(
            &widget(&format!("{{type: object, {limit}}}")),
            &widget(&format!("{{{limit}, properties: {{a: {field}}}}}")),
        )
        .1
    };
    assert_eq!(
        with("x-kubernetes-preserve-unknown-fields: true", "{type: string}"),
        "!field added, where any value was kept"
    );
    assert_eq!(with("maxProperties: 1", "{default: 1}"), "!field added, with a default that a limit counts");
    assert_eq!(with("maxProperties: 1", "{type: string}"), "field added");
}

#[test]
fn changes_to_how_a_kind_is_served_are_classed() {
    let crd = |names: &str, versions: &str| {
        format!(
            "kind: CustomResourceDefinition\nspec: {{group: a.org, names: {{kind: A, {names} }}, versions: [{versions}] }}"
        )
    };
    let (plain, scale) = ("{name: v1}", "{name: v1, subresources: {scale: {specReplicasPath: .spec.a} } }");
    let root = |fields: &str| {
        format!("{{name: v1, schema: {{openAPIV3Schema: {{type: object, properties: {{{fields}}} }} }} }}")
    };
    let cases = [
        (crd("categories: [all]", plain), crd("", plain), "~category removed"),
        (crd("singular: one", plain), crd("listKind: As", plain), "~singular changed, ~list Kind changed"),
        (crd("", scale), crd("", &scale.replace(".a", ".b")), "~paths of scale changed"),
        (crd("", plain), crd("", "{name: v1, subresources: {status: {} } }"), "!subresource added"),
        (crd("", "{name: v0, served: false, storage: true}, {name: v1}"), crd("", plain), "!version removed"),
        (crd("", "{name: v0, served: false}, {name: v1}"), crd("", plain), "version removed"),
        (crd("", &root("")), crd("", &root("metadata: {type: object}")), "field added"),
        (
            crd("", &root("")),
            crd("", &root("metadata: {properties: {name: {maxLength: 3} } }")),
            "field added, field added, !length narrowed",
        ),
    ];
    for (old, new, wanted) in cases {
        assert_eq!(changes(&old, &new), (i32::from(wanted.contains('!')), wanted.to_owned()));
    }
}

#[test]
fn kinds_and_versions_come_and_go() {
    let old = widget("{}");
    let to = |from, to| changes(&old, &old.replace(from, to)).1;
    assert_eq!(to("name: v1", "name: v2"), "version added, field added, !version removed, !field removed");
    assert_eq!(to("Widget", "Gadget"), "Kind added, field added, !Kind removed, !field removed");
    assert_eq!(to("served: true", "served: false"), "!no longer served");
    assert_eq!(to("  group:", "  scope: Cluster\n  group:"), "!scope changed");
}

#[test]
fn reports_fold_nested_fields_and_keep_a_schemas_text_as_text() {
    let old = widget("properties: {gone: {properties: {a: {}, b: {}}}}");
    let new = widget("{type: object, x-kubernetes-validations: [{rule: x, message: \"no `<b>`\\e\"}]}");
    let project = Project::of(&[("old/w.yaml", &old), ("new/w.yaml", &new)]);
    let wanted = "Breaking changes\n\n  Widget (example.org/v1)\n    spec: rule added: no `<b>` \n    \
                  spec.gone: field removed, with 2 fields\n\n2 breaking changes, 0 fields added, 3 fields removed.\n";
    assert_eq!(project.run(&["diff", "old", "new"]).stdout, wanted);
    let markdown = project.run(&["diff", "old", "new", "--format", "markdown"]).stdout;
    assert!(markdown.contains("- `spec`: rule added: `` no `<b>`  ``\n"), "{markdown}");
}

#[test]
fn a_side_that_cannot_be_read_never_passes_for_a_safe_change() {
    let project = Project::of(&[("bad.yaml", &widget("a: b: c")), ("good.yaml", &widget("{}")), ("none.yaml", "a: 1")]);
    let bad = project.run(&["diff", "bad.yaml", "good.yaml"]);
    assert!(bad.status.unwrap() == 1 && bad.stderr.contains("bad.yaml:12"), "{}", bad.stderr);
    assert_eq!(project.run(&["diff", "none.yaml", "good.yaml"]).status.unwrap(), 2);
    assert_eq!(project.run(&["diff", "absent", "good.yaml"]).status.unwrap(), 2);
}

/// A repository whose tags v1.0.0 and v1.1.0, and then its working tree, each add a field.
fn repository() -> Project {
    let project = Project::of(&[("portolan.yaml", "history: [v1.1.0, v1.0.0]\n")]);
    project.git("init -q");
    for (tag, fields) in [("v1.0.0", "a: {}"), ("v1.1.0", "a: {}, b: {}")] {
        project.write("crds/w.yaml", widget(&format!("properties: {{{fields}}}")));
        ["add .", "commit -q -m Change", &format!("tag {tag}")].iter().for_each(|command| _ = project.git(command));
    }
    project.write("crds/w.yaml", widget("properties: {a: {}, b: {}, c: {}}"));
    project
}

#[test]
fn git_refs_are_compared_and_date_the_fields() {
    let project = repository();
    assert!(project.run(&["diff", "v1.0.0", "v1.1.0:crds"]).stdout.contains("spec.b: field added"));
    assert!(project.run(&["diff", "HEAD~1", "."]).stdout.ends_with("2 fields added, 0 fields removed.\n"));
    let since = ["a", "b", "c"]
        .map(|field| project.symbol(&format!("api:example.org/v1/Widget.spec.{field}"))["since"].clone());
    assert_eq!(since, [Json::Null, json!("v1.1.0"), json!("unreleased")]);
}

#[test]
fn a_shallow_clone_is_told_how_to_fetch_a_tag() {
    let project = repository();
    project.git("clone -q --no-local --depth 1 . clone");
    let outcome = project.run(&["build", "clone"]);
    assert!(
        outcome.status.unwrap() == 1 && outcome.stderr.contains("git fetch --depth 1 origin tag v1.0.0"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn a_ref_is_never_an_option_to_git() {
    let project = repository();
    project.write("portolan.yaml", "history:\n- --all\n- ../v1\n");
    assert_eq!(project.findings(), ["portolan.yaml:2 bad-history", "portolan.yaml:3 bad-history"]);
    assert_eq!(project.run(&["diff", "--", "--all", "HEAD"]).status.unwrap(), 2);
}

#[test]
fn folders_of_history_give_pages_of_changes_and_are_no_variants() {
    let site = built(&[
        ("portolan.yaml", "history: [past/v1.0.0, past/v1.1.0, {version: v2.0.0, from: .}]"),
        ("past/v1.0.0/w.yaml", &widget("properties: {back: {}, gone: {}}")),
        ("past/v1.1.0/w.yaml", &widget("properties: {new: {}}")),
        ("w.yaml", &widget("properties: {back: {}, new: {}}")),
        ("other.yaml", &widget("{}").replace("example.org", "other.org")),
        ("CHANGELOG.md", "## v1.1.0\n\n- More.\n\n## v1.0.0\n\n- First.\n"),
    ]);
    assert_reads(&site.page(WIDGET), &["back any since v2.0.0 new any since v1.1.0"]);
    assert_eq!(site.symbol("api:other.org/v1/Widget")["since"], Json::Null, "the folders do not speak for this group");
    let page = site.page("api/changes/v1.1.0");
    assert_reads(&page, &["Breaking changes", "spec.gone field removed", "Safe changes", "spec.new field added"]);
    assert!(page.contains("widget/#spec.new") && !page.contains("#spec.gone"));
    assert!(site.page("releases/v1.1.0").contains("api/changes/v1.1.0/"));
}

#[test]
fn a_field_that_only_one_variant_loses_is_a_breaking_change() {
    let (small, large) = (widget("properties: {a: {}}"), widget("properties: {a: {}, b: {}}"));
    let cases: [(&[&String], &[&String], i32); 5] = [
        (&[&small, &large], &[&small, &small], 1),
        (&[&small, &large], &[&small], 1),
        (&[&large, &large], &[&large, &small], 1),
        (&[&small], &[&small, &large], 0),
        (&[&small, &large], &[&large], 0),
    ];
    for (old, new, status) in cases {
        let project = Project::of(&[]);
        for (side, texts) in [("old", old), ("new", new)] {
            for (folder, text) in ["crd", "experimental"].iter().zip(texts) {
                project.write(&format!("{side}/{folder}/w.yaml"), text);
            }
        }
        let outcome = project.run(&["diff", "old", "new"]).assert_status(status);
        assert_eq!(outcome.stdout.contains("spec.b: field removed"), status == 1, "{}", outcome.stdout);
    }
}

#[test]
fn the_first_kind_is_added_and_the_last_is_removed() {
    let project = Project::of(&[("with/w.yaml", &widget("{}")), ("without/README.md", "")]);
    assert!(project.run(&["diff", "without", "with"]).assert_status(0).stdout.contains("Kind added"));
    assert!(project.run(&["diff", "with", "without"]).assert_status(1).stdout.contains("Kind removed"));
    project.run(&["diff", "without", "without"]).assert_status(2);
    project.run(&["diff", "without/README.md", "with"]).assert_status(2);
}

#[test]
fn a_branch_that_a_clone_has_not_checked_out_is_found_at_its_origin() {
    let project = repository();
    project.git("branch release-1.0 v1.0.0");
    project.git("clone -q --no-local . clone");
    project.write("clone/portolan.yaml", "history: [release-1.0]");
    project.run(&["check", "clone"]).assert_status(0);
}
