//! Changelogs, from the files of a project to its pages and exports.

use serde_json::json;

use crate::support::{Project, assert_contains, assert_lacks};

const GENERATED: &str = "
-- CHANGELOG/CHANGELOG-1.9.md --
<!-- BEGIN MUNGE: GENERATED_TOC -->
- [v1.9.1](#v191)
  - [Known Issues](#known-isues)
<!-- END MUNGE: GENERATED_TOC -->

# v1.9.1
## Known Issues
- The newer issue.

# v1.9.0
## Downloads for v1.9.0
filename | sha512 hash
--- | ---
[app.tgz](https://example.org/app.tgz) | 0123456789abcdef0123456789abcdef
## Changes by Kind
### Bug or Regression
- Closed CVE-2031-0001. ([#7](https://github.com/o/app/pull/7), [@ada](https://github.com/ada)) [SIG API Machinery]
- ACTION REQUIRED: move the data. (#7, #8)
- No pull request.
## Known Issues
- The older issue.
## Dependencies
### Changed
- example.org/a: v1.0.0 → v1.1.0
-- CHANGELOG/TEAM.md --
# The team
-- docs/index.md --
[Older](../CHANGELOG/CHANGELOG-1.9.md#known-issues-1)
";

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    assert_contains(text, parts);
    assert!(parts.iter().map(|part| text.find(part)).is_sorted(), "{parts:?} are out of order in:\n{text}");
}

#[test]
fn a_release_is_exported_as_data() {
    let releases = Project::new(GENERATED).export("releases");
    let release = releases.iter().find(|release| release["version"] == "v1.9.0").unwrap();
    assert_eq!(release["dependencies"], json!([{ "module": "example.org/a", "from": "v1.0.0", "to": "v1.1.0" }]));
    assert_eq!(release["downloads"][0]["hash"], "0123456789abcdef0123456789abcdef");
    let entry = |url: &str| release["entries"].as_array().unwrap().iter().find(|entry| entry["url"] == url).unwrap();
    let wanted = json!({
        "text": "Closed CVE-2031-0001.", "kind": "Bug or Regression", "prs": [7], "authors": ["ada"],
        "areas": ["api-machinery"], "action_required": false, "cves": ["CVE-2031-0001"],
    });
    for (key, value) in wanted.as_object().unwrap() {
        assert_eq!(&entry("/releases/v1.9.0/#pr-7")[key], value, "{key}");
    }
    assert_eq!(entry("/releases/v1.9.0/#pr-7-2")["action_required"], true);
}

#[test]
fn what_needs_action_comes_first_and_tables_are_folded() {
    let page = Project::new(GENERATED).build().page("/releases/v1.9.0/");
    let parts =
        ["move the data", "The older issue", "Closed ", "<summary>1 changed", "<summary>1 file with", "app.tgz"];
    assert_in_order(&page, &parts);
    assert_contains(&page, &["id=\"pr-8\"", "https://www.cve.org/CVERecord?id=CVE-2031-0001"]);
}

#[test]
fn permalinks_outlast_a_newer_release() {
    let project = Project::new(GENERATED);
    let urls = || {
        let releases = project.export("releases");
        let release = releases.iter().find(|release| release["version"] == "v1.9.0").unwrap();
        release["entries"].as_array().unwrap().iter().map(|entry| entry["url"].clone()).collect::<Vec<_>>()
    };
    let before = urls();
    let path = "CHANGELOG/CHANGELOG-1.9.md";
    project.write(path, project.read(path).replace("# v1.9.1", "# v1.9.2\n- No pull request.\n- Again (#7)\n# v1.9.1"));
    assert_eq!((urls(), before.len()), (before, 4));
}

#[test]
fn the_files_own_anchors_still_work() {
    let project = Project::new(GENERATED);
    assert_contains(&project.build().page("/"), &["releases/v1.9.0/#known-issues\""]);
    assert_eq!(project.findings(), ["CHANGELOG/CHANGELOG-1.9.md:3 broken-anchor"]);
    assert_contains(&project.run(&["check", "--format", "json"]).stdout, &["did you mean `#known-issues`?"]);
    assert_contains(&project.page("/CHANGELOG/TEAM/"), &["The team"]);
}

#[test]
fn a_link_to_a_file_that_is_one_release_leads_to_that_release() {
    let project = Project::new(
        "-- release-notes/v1.0.0.md --\n## Fixes\n- One\n-- docs/index.md --\n[Notes](../release-notes/v1.0.0.md#fixes)\n",
    );
    assert_contains(&project.build().page("/"), &["releases/v1.0.0/#fixes\""]);
    assert_contains(&project.page("/release-notes/v1.0.0/"), &["url=../../releases/v1.0.0/"]);
}

#[test]
fn pages_cut_across_releases() {
    let project = Project::new(GENERATED);
    assert_in_order(&project.build().page("/releases/known-issues/"), &["The newer issue", "The older issue"]);
    assert_contains(&project.page("/releases/security/"), &["id=\"CVE-2031-0001\"", "releases/v1.9.0/#pr-7\""]);
    assert_contains(&project.page("/releases/dependencies/"), &["id=\"example.org/a\"", "v1.0.0 → v1.1.0"]);
    assert!(!project.path("public/releases/feed.xml").exists());
}

#[test]
fn the_index_is_in_version_order_and_repeats_share_a_page() {
    let project =
        Project::new("-- CHANGELOG.md --\n# 1.9.0\n- One\n# 1.10.0-rc.1\n# 1.10.0\n# Unreleased\n# v1.9.0\n- Two\n");
    let index = project.build().page("/releases/");
    let main = index.split_once("<main").unwrap().1;
    assert_in_order(main, &["Unreleased/", "1.10.0/", "<summary>1 pre-release", "1.10.0-rc.1/", "1.9.0/"]);
    assert_in_order(&project.page("/releases/1.9.0/"), &["<p>One", "<p>Two"]);
}

#[test]
fn a_bare_number_is_a_link_only_when_the_repository_is_known() {
    let project = Project::new("-- CHANGELOG.md --\nSee #899.\n## 1.0.0\n* [BUGFIX] Undo #900 again. #901\n");
    assert_lacks(&project.build().page("/releases/1.0.0/"), &["/900", "/901", "href=\"#900"]);
    assert!(project.findings().is_empty());
    project.write("portolan.yaml", "repository: https://github.com/o/app\n");
    let links = ["https://github.com/o/app/issues/900", "https://github.com/o/app/pull/901"];
    assert_contains(&project.build().page("/releases/1.0.0/"), &links);
}

#[test]
fn a_components_changelog_never_poses_as_the_projects() {
    let project = Project::new("-- charts/app/CHANGELOG.md --\n## 2.0.0\n- Chart\n");
    assert_eq!(project.exported("releases", "url"), ["/releases/app/2.0.0/"]);
    assert_contains(&project.build().page("/releases/"), &["releases/app/\""]);
    project.write("CHANGELOG.md", "## 2.0.0\n- Project\n## cli@0.1.0\n- Tool\n");
    assert_eq!(
        project.exported("releases", "url"),
        ["/releases/2.0.0/", "/releases/app/2.0.0/", "/releases/cli/0.1.0/"]
    );
}

#[test]
fn a_lone_changelog_that_no_component_claims_is_the_projects() {
    let project = Project::new("-- operator/CHANGELOG.md --\n## 1.0.0\n- One\n");
    assert_eq!(project.exported("releases", "url"), ["/releases/1.0.0/"]);
    project.write("operator/package.json", "{}");
    assert_eq!(project.exported("releases", "url"), ["/releases/operator/1.0.0/"]);
    for configuration in ["sources: {changelogs: [operator/CHANGELOG.md]}", "title: Operator"] {
        project.write("portolan.yaml", configuration);
        assert_eq!(project.exported("releases", "url"), ["/releases/1.0.0/"], "{configuration}");
    }
}

#[test]
fn the_manifest_of_the_docs_site_makes_no_component() {
    let project = Project::new(
        "-- docs/package.json --\n{}\n-- docs/index.md --\n# Home\n-- docs/using/changelog.md --\n## 1.0.0\n- One\n",
    );
    assert_eq!(project.exported("releases", "url"), ["/releases/1.0.0/"]);
}

#[test]
fn the_feed_has_the_dated_releases_newest_first() {
    let project = Project::new(
        "-- portolan.yaml --\nbase_url: https://example.org/docs/\n-- CHANGELOG.md --\n## 3.0.0 (TBD)\n\
         ## 2.0.0 - 2031-04\n- A <name> \u{1}& more\n## 1.0.1 - 2031-05-06\n## 1.0.0\n",
    );
    let feed = project.build().read("public/releases/feed.xml");
    let entries = ["<id>https://example.org/docs/releases/1.0.1/</id>", "<updated>2031-04-01T00:00:00Z</updated>"];
    assert_in_order(&feed, &[entries[0], entries[1], "A &amp;lt;name&amp;gt; &amp;amp; more"]);
    assert_eq!(feed.matches("<entry>").count(), 2);
}

#[test]
fn a_notes_text_stays_text() {
    let project = Project::new(
        "-- CHANGELOG.md --\n## 1.0.0\n### \"><i x=1>\n- A <script>b</script> ([#1](javascript:c), [@\"><u>](javascript:d)) [SIG <s>]\n- B\n",
    );
    assert_lacks(&project.build().page("/releases/1.0.0/"), &["<script>b", "javascript:", "<u>", "<s>"]);
}

#[test]
fn a_release_and_the_upgrade_guide_link_the_api_changes() {
    let crd = |fields: &str| {
        format!(
            "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: {{group: x.org, names: {{kind: Widget}}, \
             versions: [{{name: v1, served: true, schema: {{openAPIV3Schema: {{type: object, properties: {{{fields}}}}}}}}}]}}\n"
        )
    };
    let project = Project::new(
        "-- CHANGELOG.md --\n## 1.1.0\n- Two\n## 1.0.0\n- One\n-- portolan.yaml --\nhistory: [old/v1.0.0, old/v1.1.0]\n",
    );
    project.write("old/v1.0.0/widget.yaml", crd(""));
    ["old/v1.1.0/widget.yaml", "crds/widget.yaml"]
        .iter()
        .for_each(|path| project.write(path, crd("size: {type: integer}")));
    assert_contains(&project.build().page("/releases/1.1.0/"), &["changes/v1.1.0/\">API changes"]);
    assert_contains(&project.page("/releases/upgrade/"), &["changes/v1.1.0/"]);
}

#[test]
fn a_note_uses_the_link_definitions_of_its_file() {
    let text = "# Changes\n\n## v1.0.0\n\n- Added routes ([GEP-7])\n\n[GEP-7]: https://example.org/7\n";
    let project = Project::of(&[("CHANGELOG.md", text)]);
    let page = project.build().page("/releases/v1.0.0/");
    assert_contains(&page, &[r#"Added routes (<a href="https://example.org/7">GEP-7</a>)"#]);
    assert_lacks(&page, &["[GEP-7]"]);
    assert_eq!(project.page("/CHANGELOG/").matches("<h1").count(), 1);
}

#[test]
fn a_dependency_moves_once_in_a_release_and_its_candidates() {
    let release = |version| format!("# {version}\n## Dependencies\n### Changed\n- example.org/a: v3.0.0 → v3.1.0\n");
    let project = Project::of(&[("CHANGELOG.md", &["v1.1.0", "v1.1.0-rc.1", "v1.0.9"].map(release).concat())]);
    let page = project.build().page("/releases/dependencies/");
    assert_eq!(page.matches("v3.0.0 → v3.1.0").count(), 2);
}

#[test]
fn a_site_with_no_name_takes_that_of_the_repository_in_its_changelog() {
    let note = |number| format!("- A fix. ([#{number}](https://github.com/o/gadget/pull/{number}))\n");
    let project = Project::of(&[("CHANGELOG.md", &format!("# v1.0.0\n{}", [1, 2, 3, 4, 5].map(note).concat()))]);
    assert_contains(&project.build().page("/"), &["<title>gadget</title>"]);
}

#[test]
fn the_sidebar_keeps_versions_apart_and_groups_every_minor() {
    let project = Project::of(&[("CHANGELOG.md", "# Unreleased\n# v1.1.1\n# v1.1.0\n# v1.0.0\n")]);
    let page = project.build().page("/releases/v1.0.0/");
    let (_, sidebar) = page.split_once("id=\"ui:sidebar\"").unwrap();
    assert_in_order(sidebar, &[">Upgrade guide<", ">Versions<", ">Unreleased<", ">v1.1<", ">v1.0<", ">v1.0.0<"]);
}

#[test]
fn a_list_of_sigs_counts_without_a_pull_request() {
    let project = Project::of(&[("CHANGELOG.md", "# v1.0.0\n- It moved. [SIG Node]\n- Ask [SIG Node]\n")]);
    let notes = &project.export("releases")[0]["entries"];
    assert_eq!([&notes[0]["areas"], &notes[1]["areas"]], [&json!(["node"]), &json!([])]);
}

#[test]
fn files_that_go_on_where_the_main_changelog_stops_continue_it() {
    let project = Project::of(&[
        ("CHANGELOG.md", "# v1.5.1\n- Old.\n"),
        ("changelog/server-1.6.0.md", "# v1.6.0\n- New.\n"),
        ("changelog/agent-4.0.0.md", "# v4.0.0\n- Other.\n"),
    ]);
    let mut urls = project.exported("releases", "url");
    urls.sort();
    assert_eq!(urls, ["/releases/agent/v4.0.0/", "/releases/v1.5.1/", "/releases/v1.6.0/"]);
}
