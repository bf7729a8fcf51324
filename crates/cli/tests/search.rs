//! The files of the search index. The browser tests ask it questions.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::support::{Project, assert_contains, assert_lacks, files_in};

/// The page, anchor, title, detail and text of a result, and the number of its other places.
type Row = (usize, String, Json, Json, Json, usize);

fn index(project: &Project) -> BTreeMap<String, Vec<u8>> {
    files_in(&project.path("public/_portolan/search"))
}

/// Each result as its address and, after `+`, the number of other places that are folded into it.
fn results(project: &Project) -> Vec<String> {
    let packs = index(project.build()).into_iter().filter(|(name, _)| name.starts_with("results-"));
    let rows = packs.flat_map(|(_, bytes)| {
        let (pages, rows): (Vec<Vec<String>>, Vec<Row>) = serde_json::from_slice(&bytes).unwrap();
        rows.into_iter().map(move |(page, anchor, .., others)| format!("/{}#{anchor} +{others}", pages[page][0]))
    });
    rows.collect()
}

fn crd(kind: &str, versions: &[&str], spec: &str) -> String {
    let version = |name| {
        format!("  - {{name: {name}, served: true, schema: {{openAPIV3Schema: {{properties: {{spec: {spec}}}}}}}}}\n")
    };
    format!(
        "-- crds/{kind}.yaml --\napiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n\
         metadata: {{name: {kind}}}\nspec:\n  group: a.io\n  names: {{kind: {kind}}}\n  versions:\n{}",
        versions.iter().map(version).collect::<String>()
    )
}

#[test]
fn a_guide_has_a_record_for_its_subject_and_for_each_section() {
    let project = Project::new("-- docs/index.md --\n# Home\nHello.\n## First\nOne.\n### Inner\nTwo.\n");
    assert_eq!(results(&project), ["/# +0", "/# +0", "/#first +0", "/#inner +0"]);
}

#[test]
fn a_guide_is_prominent_by_its_links_and_its_place_in_the_navigation() {
    let project = Project::new(
        "-- portolan.yaml --\nnav: [a.md, b.md, blog/c.md]\n\
         -- docs/a.md --\n# A\n[One](b.md), [two](b.md#x) and [itself](a.md).\n\
         -- docs/b.md --\n# B\n## X\n-- docs/blog/c.md --\n# C\n-- docs/d.md --\n# D\n",
    );
    let manifest: Json = serde_json::from_slice(&index(project.build())["manifest.json"]).unwrap();
    assert_eq!(manifest["prominence"], json!([5, 6, 0, 0]));
    assert_eq!(manifest["sections"], json!([0, 1, 0, 0]));
}

#[test]
fn a_backport_names_its_first_release_on_each_branch_and_a_routine_text_does_not_fold() {
    let (fix, routine) =
        ("Stopped the spout from dripping after a long pour.", "Updated all dependencies to their newest versions.");
    let project = Project::new(&format!(
        "-- CHANGELOG.md --\n# Unreleased\n- {fix} #1\n# v1.2.0\n- {fix} #1\n- {routine} #4\n# v1.2.0-rc.1\n- {fix} #1\n\
         # v1.1.2\n- {routine} #5\n# v1.1.1\n- {fix} #2\n- {routine} #6\n# v1.0.9\n- {fix} #3\n"
    ));
    let notes: Vec<_> = results(&project).into_iter().filter(|result| result.contains("#pr-")).collect();
    assert_eq!(notes.iter().map(|note| &note[note.len() - 4..]).collect::<Vec<_>>(), ["1 +4", "4 +0", "5 +0", "6 +0"]);
    let packs: Vec<u8> = index(&project).into_values().flatten().collect();
    assert_contains(&String::from_utf8_lossy(&packs), &["First in v1.0.9, v1.1.1, v1.2.0\""]);
}

#[test]
fn versions_and_repeated_subtrees_fold_under_the_stable_shallow_one() {
    let port = "{properties: {port: {type: integer, description: Where to listen.}}}";
    let deep = crd("Deep", &["v1"], &format!("{{properties: {{inner: {port}}}}}"));
    let other = crd("Other", &["v1"], "{properties: {port: {type: string, description: A harbour.}}}");
    let found = results(&Project::new(&[deep, other, crd("Flat", &["v1alpha1", "v1", "v2beta1"], port)].concat()));
    let with = |part| found.iter().filter(|result| result.contains(part)).collect::<Vec<_>>();
    assert_eq!(with("port"), ["/api/a.io/v1/flat/#spec.port +3", "/api/a.io/v1/other/#spec.port +0"]);
    assert_eq!(with("flat/# "), ["/api/a.io/v1/flat/# +2"]);
}

#[test]
fn a_note_folds_with_its_pre_releases_but_not_with_a_later_namesake() {
    let project = Project::new(
        "-- CHANGELOG.md --\n# v1.1.0\n- Tidied.\n# v1.0.0\n- Added cats. #7\n- Tidied.\n\
         # v1.0.0-rc.1\n- Add cats. #7\n- Tidied.\n",
    );
    let notes: Vec<_> = results(&project).into_iter().filter(|result| !result.contains("# ")).collect();
    let outline: Vec<_> = notes.iter().map(|note| (note.split('-').next().unwrap(), &note[note.len() - 2..])).collect();
    let wanted = [("/releases/v1.1.0/#note", "+0"), ("/releases/v1.0.0/#pr", "+1"), ("/releases/v1.0.0/#note", "+1")];
    assert_eq!(outline, wanted);
}

#[test]
fn download_tables_are_left_out() {
    let hash = "c0ffee".repeat(11);
    let project = Project::new(&format!(
        "-- CHANGELOG.md --\n# v1.0.0\n## Downloads for v1.0.0\nfilename | sha512 hash\n--- | ---\n\
         [a.tar.gz](https://example.org/a.tar.gz) | `{hash}`\n\n## Changes\n- Added cats.\n"
    ));
    let text = String::from_utf8(index(project.build()).into_values().flatten().collect()).unwrap();
    assert_contains(&text, &["Added cats."]);
    assert_lacks(&text, &["c0ffee"]);
}

#[test]
fn the_index_is_the_same_on_any_number_of_threads_and_is_renamed_by_an_edit() {
    let sections = (0..6000).map(|number| format!("## Part {number}\nShared words, and gadget{} too.\n", number % 977));
    let project = Project::new(&format!("-- docs/index.md --\n# Home\n{}", sections.collect::<String>()));
    let build = |threads| {
        assert!(project.command(&["build"]).env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
        index(&project)
    };
    let first = build("1");
    assert!(first == build("3"));

    project.write("docs/more.md", "More.");
    let kept: Vec<_> = build("1").into_keys().filter(|name| first.contains_key(name)).collect();
    assert_eq!(kept, ["manifest.json"]);
}
