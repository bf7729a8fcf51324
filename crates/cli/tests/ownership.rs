//! Whose API and whose changelog a site shows.

use crate::{
    meant_faults::severities,
    support::{Project, assert_contains, assert_lacks},
};

pub(crate) fn crd(group: &str, kind: &str) -> String {
    format!(
        "kind: CustomResourceDefinition\nspec:\n  group: {group}\n  names:\n    kind: {kind}\n  versions:\n  \
         - name: v1\n    served: true\n    schema:\n      openAPIV3Schema:\n        type: object\n        \
         properties: {{size: {{type: integer}}}}\n"
    )
}

pub(crate) fn go_kind(group: &str, kind: &str) -> String {
    format!(
        "// +groupName={group}\npackage v1\n\ntype {kind} struct {{\n\tmetav1.TypeMeta `json:\",inline\"`\n\t\
         Size int `json:\"size,omitempty\"`\n}}\n"
    )
}

/// A project whose Go declares the Kettle, with a CRD for it in `folder`.
fn kettles(folder: &str) -> Project {
    Project::of(&[
        ("README.md", "# Kettle"),
        ("go.mod", "module github.com/kitchen/kettle\n"),
        ("api/v1/types.go", &go_kind("tea.kitchen.io", "Kettle")),
        (&format!("{folder}/kettle.yaml"), &crd("tea.kitchen.io", "Kettle")),
    ])
}

fn kinds(project: &Project) -> Vec<String> {
    let is_kind = |id: &String| id.starts_with("api:") && !id.rsplit('/').next().unwrap().contains('.');
    project.ids().into_iter().filter(is_kind).map(|id| id.rsplit('/').next().unwrap().to_owned()).collect()
}

const SWAGGER: &str = r##"{"swagger": "2.0", "definitions": {
  "io.k8s.api.core.v1.Pod": {"x-kubernetes-group-version-kind": [{"group": "", "version": "v1", "kind": "Pod"}]},
  "io.k8s.api.core.v1.Volume": {"properties": {"name": {"type": "string"}}},
  "io.kitchen.Shelf": {"properties": {"volume": {"$ref": "#/definitions/io.k8s.api.core.v1.Volume"}}}}}"##;

#[test]
fn a_kind_that_go_declares_is_published_wherever_its_crd_lies() {
    for folder in ["static/_crds", "hack", "test/e2e", "examples", "charts/a/charts/b"] {
        let project = kettles(folder);
        ["charts/a/Chart.yaml", "charts/a/charts/b/Chart.yaml"].iter().for_each(|chart| project.write(chart, ""));
        project.write("inttest/dummy.yaml", crd("tea.kitchen.io", "Dummy"));
        assert_eq!(kinds(&project), ["Kettle"], "{folder}");
    }
}

#[test]
fn a_kind_that_proto_declares_is_the_projects_too() {
    let project = Project::of(&[
        ("tea.proto", "package kitchen.tea.v1;\nmessage Kettle {}\n"),
        ("hack/all.yaml", &crd("tea.kitchen.io", "Kettle")),
        ("common/lamp.yaml", &crd("light.example", "Lamp")),
    ]);
    assert_eq!(kinds(&project), ["Kettle"]);
}

#[test]
fn anothers_kinds_check_examples_and_have_no_page_and_the_summary_says_so() {
    let project = kettles("crds");
    project.write(
        "go.mod",
        "module github.com/kitchen/kettle\n\nrequire (\n\tgithub.com/kitchen/oven-operator v1.0.0\n)\n",
    );
    project.write("crds/oven.yaml", crd("oven.kitchen.io", "Oven"));
    project.write("crds/cup.yaml", crd("china.kitchen.io", "Cup"));
    project.write("crds/lamp.yaml", crd("light.example", "Lamp") + "        x-kubernetes-validations: 7\n");
    project
        .write("README.md", "```yaml\napiVersion: light.example/v1\nkind: Lamp\nmetadata: {name: a}\nsise: 1\n```\n");
    assert_eq!(kinds(&project), ["Cup", "Kettle"]);
    assert_eq!(project.findings(), ["README.md:5 unknown-field"]);
    let lines =
        ["2 API groups: china.kitchen.io, tea.kitchen.io", "only to check examples: light.example, oven.kitchen.io"];
    assert_contains(&project.run(&["build"]).stderr, &lines);
    let explained = project.run(&["check", "--explain", "crds/oven.yaml"]).stdout;
    assert_contains(&explained, &["imported 1 file: the API of a module that go.mod requires"]);
}

#[test]
fn a_copy_of_a_modules_types_does_not_make_its_kind_the_projects() {
    let project = kettles("crds");
    project.write("old/v1/types.go", go_kind("lamp.light.example", "Lamp"));
    project.write("crds/lamp.yaml", crd("lamp.light.example", "Lamp"));
    assert_eq!(kinds(&project), ["Lamp", "Kettle"]);
    project.write("go.mod", "module github.com/kitchen/kettle\nrequire light.example/lamp v1.0.0\n");
    assert_eq!(kinds(&project), ["Kettle"]);
}

#[test]
fn with_no_evidence_a_kind_is_published_and_the_configuration_overrules_all() {
    let project = Project::of(&[("a/a.yaml", &crd("a.example", "A")), ("_b/b.yaml", &crd("b.other", "B"))]);
    assert_eq!(kinds(&project), ["A", "B"]);

    let project = kettles("crds");
    project.write("lamp.yaml", crd("light.example", "Lamp"));
    project.write("third_party/pot.yaml", crd("clay.example", "Pot"));
    project.write("portolan.yaml", "sources: {crds: [lamp.yaml]}\nimports: [crds, third_party]");
    assert_eq!(kinds(&project), ["Lamp"]);
    assert_contains(&project.run(&["build"]).stderr, &["only to check examples: clay.example, tea.kitchen.io"]);
    project.write("portolan.yaml", "imports: [README.md]");
    assert_eq!(project.findings(), ["README.md:1 bad-config"]);
}

#[test]
fn kubernetes_own_api_is_published_only_with_its_source_or_alone() {
    let urls = |project: &Project| project.exported("pages", "url").join(" ");
    let (pod, volume) = ("/api/core/v1/pod/", "/api/definitions/io.k8s.api.core.v1.Volume/");
    assert_contains(&urls(&Project::of(&[("swagger.json", SWAGGER)])), &[pod, volume]);

    let project = kettles("crds");
    project.write("swagger.json", SWAGGER);
    assert_lacks(&urls(&project), &[pod, volume]);
    assert_lacks(&project.build().page("api/definitions/io.kitchen.Shelf"), &["core.v1.Volume/"]);
    project.write("staging/api/go.mod", "module k8s.io/api\n");
    assert_contains(&urls(&project), &[pod, volume, "/kettle/"]);
}

#[test]
fn what_is_left_out_has_no_findings() {
    let project = kettles("crds");
    project.write("controller/cut.go", "package controller\nfunc Cut() {\n");
    project.write("test/broken.yaml", crd("tea.kitchen.io", "Broken") + "  }{\n");
    project.write("releases/v1_0_0_all.yaml", crd("tea.kitchen.io", "Kettle") + "  }{\n");
    project.write("releases/kettle-0.1.0.yaml", crd("tea.kitchen.io", "Dropped"));
    project.write("test/examples/expected.yaml", "apiVersion: tea.kitchen.io/v1\nkind: Kettle\n(size > 1): true\n");
    assert_eq!((kinds(&project), project.findings()), (vec!["Kettle".to_owned()], Vec::new()));
}

#[test]
fn export_reports_the_input_that_it_could_not_read() {
    let project = kettles("crds");
    project.write("crds/broken.yaml", crd("tea.kitchen.io", "Broken") + "  }{\n");
    project.write("README.md", "[a](missing.md)");
    let stderr = project.run(&["export", "symbols"]).assert_status(0).stderr;
    assert_contains(&stderr, &["bad-schema", "crds/broken.yaml"]);
    assert_lacks(&stderr, &["broken-link"]);
}

fn notes(version: &str) -> String {
    format!("## {version}\n\n- A change\n\n## 0.0.1\n\n- The first\n")
}

#[test]
fn the_projects_changelog_is_found_however_it_is_spelled() {
    for (file, url) in [
        ("docs/07-release-notes/01-first.md", "/07-release-notes/01-first/"),
        ("docs/Release Notes.md", "/Release%20Notes/"),
        ("docs/change-log.md", "/change-log/"),
        ("docs/release-notes/_index.md", "/release-notes/"),
        ("docs/about/releases/index.md", "/about/releases/"),
    ] {
        let project = Project::of(&[(file, &notes("1.2.0"))]);
        assert_eq!(project.exported("releases", "version"), ["1.2.0", "0.0.1"], "{file}");
        assert!(project.exported("pages", "url").iter().any(|own| own == url), "{file}");
    }
}

#[test]
fn a_page_that_is_only_named_like_a_changelog_stays_a_guide() {
    let project = Project::of(&[("docs/releases.md", "# Releases\n\nWe release each month.")]);
    assert_eq!(project.guide_urls(), ["/releases/"]);
    assert_contains(&project.run(&["check", "--explain"]).stdout, &["guides: took 1 file"]);
}

#[test]
fn a_themes_or_a_dependencys_changelog_and_api_are_not_the_projects() {
    let project = Project::of(&[
        ("site/hugo.toml", "theme = 'plain'"),
        ("site/content/_index.md", "Home"),
        ("site/themes/plain/CHANGELOG.md", &notes("9.0.0")),
        ("site/themes/plain/demo.json", SWAGGER),
        ("chart/Chart.yaml", ""),
        ("chart/CHANGELOG.md", &notes("1.0.0")),
        ("chart/charts/db/Chart.yaml", ""),
        ("chart/charts/db/CHANGELOG.md", &notes("8.0.0")),
        ("chart/charts/db/crds/db.yaml", &crd("db.example", "Db")),
        (".gitmodules", "[submodule \"lib\"]\n\tpath = lib\n"),
        ("lib/CHANGELOG.md", &notes("7.0.0")),
        ("PendingReleaseNotes.md", "Nothing yet."),
    ]);
    assert_eq!(project.exported("releases", "version"), ["1.0.0", "0.0.1"]);
    assert_eq!((project.ids(), project.guide_urls()), (Vec::new(), vec!["/".to_owned()]));
}

#[test]
fn a_proto_comments_internal_parts_are_not_published() {
    let comment = "// Heat (-- was Kelvin --) in use.\n// buf:lint:ignore A\n// (-- api-linter: b\n//   c --)\n";
    let project = Project::of(&[("a.proto", &format!("package a;\n\n{comment}message M {{}}\n"))]);
    assert_eq!(project.symbol("proto:a.M")["doc"], "Heat in use.");
    project.write("a.proto", "package a;\n\n// Heat (--heat sets it).\nmessage M {}\n");
    assert_eq!(project.symbol("proto:a.M")["doc"], "Heat (--heat sets it).");
}

#[test]
fn the_feature_gates_of_kubernetes_are_not_those_of_a_project_that_builds_on_it() {
    let project = kettles("crds");
    project.write("README.md", "Turn on the `QuickBoil` feature gate. It needs the `PodResize` feature gate.");
    project.write("CHANGELOG.md", "## 1.0.0\n\n- The `SlowBoil` feature gate is gone.\n");
    project.write("features/a.go", "package features\n\nconst Quick = \"QuickBoil\"\n");
    assert_contains(&project.build().page("api/feature-gates"), &["QuickBoil", "SlowBoil", "PodResize"]);
    project.write("go.mod", "module github.com/kitchen/kettle\nrequire k8s.io/api v0.30.0\n");
    assert_contains(&project.build().page("api/feature-gates"), &["QuickBoil", "SlowBoil"]);
    assert_lacks(&project.page("api/feature-gates"), &["PodResize"]);
}

#[test]
fn what_is_written_above_a_generated_reference_is_kept() {
    let project = kettles("crds");
    project.write("docs/a.md", "[limits](spec.md#limits)");
    let generated =
        "<p>Packages:</p>\n<h3 id=\"tea.kitchen.io/v1.Kettle\">Kettle</h3>\n<h3>KettleSize</h3>\n<p>Table</p>";
    project.write("docs/spec.md", format!("# Spec\n\n## Limits\n\nBy [hand](a.md).\n\n{generated}"));
    project.write("portolan.yaml", "replaces: {docs/spec.md: tea.kitchen.io}");
    assert_contains(&project.build().page("spec"), &["By <a href=\"../a/\">hand</a>.", "id=\"limits\"", "v1/kettle/"]);
    assert_lacks(&project.page("spec"), &["Packages:", "Table"]);
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn a_kind_that_a_required_module_is_named_after_is_imported_though_its_group_has_a_word_of_the_project() {
    let project = kettles("config/crd");
    project.write("deploy/meter.yaml", crd("meters.kettle.k8s.io", "SteamMeter"));
    assert_eq!(kinds(&project).len(), 2);
    project.write("go.mod", "module github.com/kitchen/kettle\n\nrequire example.org/steammeter-api v1.0.0\n");
    assert_eq!(kinds(&project), ["Kettle"]);
}

#[test]
fn the_changelog_of_a_copied_repository_is_left_out() {
    let project = kettles("config/crd");
    project.write("mover/pump/CHANGELOG.md", "## v9.0.0\n\n- Pumps.\n");
    project.write("mover/pump/LICENSE", "");
    project.write("mover/pump/go.mod", "module github.com/kitchen/pump\n");
    assert_eq!(project.exported("releases", "version"), ["v9.0.0"]);
    project.write("mover/pump/go.mod", "module github.com/garden/pump\n");
    assert_eq!(project.exported("releases", "version"), [""; 0]);
}

#[test]
fn a_definition_that_is_named_after_a_type_of_another_module_is_imported() {
    let project = kettles("config/crd");
    project.write(
        "api/v1/lid.go",
        "package v1\n\nimport core \"k8s.io/api/core/v1\"\n\ntype Lid struct{ Of core.Volume }\n",
    );
    let names = [
        "v1.Lid",
        "v1.Volume",
        "k8s_io_api_core_v1.Probe",
        "k8s.io.api.core.v1.Port",
        "protobufAny",
        "intstr.Type",
        "core.v1.Pod",
        "shop.Order",
    ];
    let definitions = names.map(|name| format!(r#""{name}": {{"type": "object"}}"#)).join(",");
    project.write("web/swagger.json", format!(r#"{{"swagger": "2.0", "definitions": {{{definitions}}}}}"#));
    let mut ids = project.ids();
    ids.retain(|id| id.starts_with("api:definitions/"));
    assert_eq!(ids, ["api:definitions/shop.Order", "api:definitions/v1.Lid"]);
}

#[test]
fn a_stray_go_package_with_no_group_is_left_out_beside_an_api_that_names_one() {
    let project = kettles("config/crd");
    let ungrouped = |kind| go_kind("", kind).replace("// +groupName=\n", "");
    project.write("api/config/v1/types.go", ungrouped("Settings"));
    project.write("pkg/stove/v1/types.go", ungrouped("Stove"));
    let ids = project.ids().join(" ");
    assert_contains(&ids, &["api/config/v1.Settings"]);
    assert_lacks(&ids, &["Stove"]);
}

#[test]
fn the_anchor_of_a_group_in_a_replaced_reference_leads_to_that_group() {
    let project = kettles("crds");
    project.write("docs/a.md", "[group](spec.md#tea.kitchen.io/v1)");
    let group = "<h2 id=\"tea.kitchen.io/v1\">tea.kitchen.io/v1</h2>";
    project.write("docs/spec.md", format!("{group}\n<h3 id=\"tea.kitchen.io/v1.Kettle\">Kettle</h3>"));
    project.write("portolan.yaml", "replaces: {docs/spec.md: tea.kitchen.io}");
    assert_contains(&project.build().article("a"), &["href=\"../api/tea.kitchen.io/\""]);
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn the_crds_of_others_are_imported_where_the_project_has_its_own_only_in_go() {
    let project = kettles("crds");
    project.write("crds/kettle.yaml", crd("stove.example.org", "Stove"));
    // Kubernetes itself has its Kinds in Go alone, and any CRDs beside them are there to be shown.
    assert_eq!(kinds(&project), ["Stove"]);
    project.write("go.mod", "module github.com/kitchen/kettle\nrequire k8s.io/api v0.30.0\n");
    assert_eq!(kinds(&project), [""; 0]);
}

#[test]
fn a_word_in_the_name_of_the_owner_does_not_claim_the_group_of_a_required_module() {
    let project = kettles("crds");
    project.write("data/stove.yaml", crd("hot.stoves.io", "Stove"));
    project.write("go.mod", "module github.com/kitchen-stoves/kettle\n");
    assert_eq!(kinds(&project).len(), 2);
    project.write("go.mod", "module github.com/kitchen-stoves/kettle\nrequire github.com/stoves/pkg v1.0.0\n");
    assert_eq!(kinds(&project), ["Kettle"]);
}

#[test]
fn of_two_copies_of_a_crd_the_one_that_is_named_after_its_kind_comes_first() {
    let project = kettles("deploy/crds");
    project.write("deploy/crd.yaml", crd("tea.kitchen.io", "Kettle").replace("size", "volume"));
    assert_eq!(project.symbol("api:tea.kitchen.io/v1/Kettle")["source"]["file"], "deploy/crds/kettle.yaml");
}

#[test]
fn an_internal_group_under_a_domain_for_examples_is_a_fixture() {
    let project = kettles("crds");
    project.write("internal/dummy/v1/types.go", go_kind("dummy.example.com", "Thing"));
    project.write("internal/crd/thing.yaml", crd("dummy.example.com", "Thing"));
    assert_eq!(kinds(&project), ["Kettle"]);
}

#[test]
fn a_file_of_notes_that_is_named_after_a_release_is_one() {
    let project = Project::of(&[("docs/notes/v2.0.0.md", "# Kettle v2.0.0\n\n- Boils."), ("docs/notes/lids.md", "A")]);
    assert_eq!(project.exported("releases", "version"), ["v2.0.0"]);
}

#[test]
fn in_a_group_that_is_borrowed_from_a_required_module_only_the_declared_kinds_are_own() {
    let project = kettles("crds");
    project.write("crds/stove.yaml", crd("tea.kitchen.io", "Stove"));
    for (owner, count) in [("kitchen", 2), ("kitchen-labs", 1)] {
        project.write("go.mod", format!("module github.com/{owner}/kettle\nrequire github.com/kitchen/hob v1.0.0\n"));
        assert_eq!(kinds(&project).len(), count);
    }
}

#[test]
fn a_crd_that_was_approved_in_a_required_repository_is_imported() {
    let approval = "metadata:\n  annotations:\n    api-approved.kubernetes.io: https://github.com/sigs/hob/pull/1\n";
    let project = Project::of(&[("README.md", "A"), ("crd.yaml", &(crd("heat.k8s.io", "Stove") + approval))]);
    assert_eq!(kinds(&project), ["Stove"]);
    project.write("go.mod", "module example.org/kettle\nrequire github.com/sigs/hob/client v1.0.0\n");
    assert_eq!(kinds(&project), [""; 0]);
}

#[test]
fn the_template_of_a_guide_is_no_page() {
    assert_eq!(Project::of(&[("docs/a.md", "A"), ("docs/a.gotmpl.md", "{{ .A }}")]).guide_urls(), ["/a/"]);
}

#[test]
fn a_group_of_fakes_that_the_source_does_not_declare_is_imported() {
    let project = kettles("crds");
    project.write("crds/fake.yaml", crd("fakes.tea.kitchen.io", "Stove"));
    assert_eq!(kinds(&project), ["Kettle"]);
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_does_not_bring_in_the_changelog_of_a_vendored_module() {
    let project = Project::of(&[("README.md", "A"), ("third_party/pump/CHANGELOG.md", "## v9.0.0\n\n- Pumps.\n")]);
    std::os::unix::fs::symlink("third_party", project.path("licences")).unwrap();
    assert_eq!(project.exported("releases", "version"), [""; 0]);
}

#[test]
fn a_group_that_only_an_old_release_had_is_left_out() {
    let project = kettles("crds");
    project.write("releases/v0.1.0.yaml", crd("old.kitchen.io", "Stove"));
    assert_eq!(kinds(&project), ["Kettle"]);
}

#[test]
fn feature_gates_are_no_part_of_a_chart() {
    let project = Project::of(&[
        ("README.md", "Turn on the `QuickBoil` feature gate."),
        ("charts/kettle/Chart.yaml", "apiVersion: v2\nname: kettle\nversion: 1.0.0\n"),
        ("charts/kettle/values.yaml", "size: 1\n"),
    ]);
    assert_contains(&project.build().page("api/feature-gates"), &["QuickBoil"]);
    assert_lacks(&project.page("helm/kettle"), &["Feature gates"]);
}

#[test]
fn a_fake_kind_of_the_tests_is_imported() {
    let project = kettles("crds");
    project.write("pkg/heat/types.go", go_kind("heat.kitchen.io", "FakeStove"));
    project.write("test/crd/stove.yaml", crd("heat.kitchen.io", "FakeStove"));
    assert_eq!(kinds(&project), ["Kettle"]);
}

#[test]
fn a_site_that_only_forwards_to_one_site_a_language_is_passed_over() {
    let project = Project::of(&[
        ("docs/mkdocs.yml", "site_name: Kettle\ndocs_dir: .\n"),
        ("docs/mkdocs.en.yml", "site_name: Kettle\ndocs_dir: en\ntheme: {custom_dir: theme}\n"),
        ("docs/en/boil.md", "![Lid](/assets/images/lid.png)"),
        ("docs/theme/notes.md", "A"),
        ("docs/theme/assets/images/lid.png", ""),
    ]);
    assert_eq!(project.guide_urls(), ["/boil/"]);
    assert_eq!(severities(&project), ["docs/mkdocs.en.yml note"]);
}

#[test]
fn the_plugin_i18n_names_a_guide_without_its_language() {
    let project = Project::of(&[
        ("README.md", "# Other"),
        ("mkdocs.yml", "site_name: Kettle\nplugins: [i18n]\nnav: [README.md, boil.md]\n"),
        ("docs/README.en.md", "[Boil](boil.md)"),
        ("docs/boil.en.md", "# Boil"),
        ("docs/boil.zh.md", "# 煮"),
    ]);
    assert_eq!(project.guide_urls(), ["/", "/boil/"]);
    assert_contains(&project.build().article(""), &["href=\"./boil/\""]);
    assert_eq!(project.findings(), ["mkdocs.yml:2 dropped-setting"]);
}

#[test]
fn guides_lie_below_the_readmes_for_their_authors() {
    for folder in ["en_US", "source"] {
        let [index, boil] = ["index", "boil"].map(|name| format!("docs/{folder}/{name}.md"));
        let project = Project::of(&[("docs/README.md", "A"), ("docs/README-dev.md", "A"), (&index, "A"), (&boil, "A")]);
        assert_eq!(project.guide_urls(), ["/", "/boil/"]);
    }
}

#[test]
fn a_forked_or_copied_package_is_not_published() {
    let project = Project::of(&[
        ("go.mod", "module example.org/kettle\n"),
        ("lid/a.go", "package lid\n\ntype Lid int\n"),
        ("external/pumps.io/sets/a.go", "package sets\n\ntype Set int\n"),
        ("lid/forked/sets/a.go", "package sets\n\ntype Set int\n"),
    ]);
    let urls = project.exported("pages", "url").join(" ");
    assert_contains(&urls, &["kettle/lid/"]);
    assert_lacks(&urls, &["sets"]);
}

#[test]
fn a_configuration_may_lie_in_the_folder_that_it_names() {
    let config = "site_name: Kettle\ndocs_dir: docs\nnav: [{Boiling: boil.md}]\n";
    let project = Project::of(&[("docs/mkdocs.yml", config), ("docs/boil.md", "# Boil")]);
    assert_contains(&project.build().page("boil"), &["Boiling"]);
}
