//! After any change, the preview serves what a build would write.

use std::fs;

use super::{Preview, eventually, save_by_rename};
use crate::support::{EVERY_KIND, Project, Random, assert_lacks, files_in};

/// Edits of whichever file holds the first text, by what they change.
const REPLACEMENTS: [(&str, &str); 18] = [
    // Text
    ("large", "larger"),
    ("admonition", "box"),
    ("included text", "other text"),
    // Headings
    ("## Set up", "## Install"),
    ("## Install", "## Set up"),
    ("# Guide", "# Manual"),
    // Links and images
    ("guide.md#set-up", "guide.md#install"),
    ("A footnote", "A [file](parts/part.txt) and a footnote"),
    // Mentions, and what they mean elsewhere
    ("`Widget.spec.size` matters", "`WidgetSpec` matters"),
    ("matters", "counts, as the `BigWidgets` feature gate does"),
    ("An <b>", "The WidgetSpec CRD is an <b>"),
    ("First release.", "First release, with BigWidgets in alpha."),
    // Front matter
    ("title: Home", "title: Start"),
    ("aliases: [/start]", "draft: true"),
    // Includes and examples
    ("{!docs/parts/part.txt!}", "{!docs/parts/more.md!}"),
    ("size: 2", "sise: 2"),
    // The API
    ("size", "bulk"),
    ("Size int32", "Size int64"),
];

#[test]
fn after_random_edits_every_served_file_equals_a_fresh_builds() {
    std::thread::scope(|scope| (1..=4).for_each(|seed| drop(scope.spawn(move || edit_at_random(seed)))));
}

fn edit_at_random(seed: u64) {
    let project = Project::new(EVERY_KIND);
    project.write("docs/parts/more.md", "## Install\n\nSee `Widget.spec.size` in [the guide](../guide.md#set-up).");
    let originals = files_in(&project.path(""));
    let preview = Preview::watching(&project);
    let (mut random, mut earlier) = (Random::new(seed), Vec::new());
    for round in 0..12 {
        for _ in 0..=random.below(2) {
            let present: Vec<_> = files_in(&project.path("")).into_keys().filter(|it| it != "portolan.yaml").collect();
            let path = &present[random.below(present.len())];
            match random.below(12) {
                0 => fs::remove_file(project.path(path)).unwrap(),
                1 => {
                    let folder = ["docs/", "docs/new/", "docs/C#/", "api/v1/", ""][random.below(5)];
                    fs::create_dir_all(project.path(folder)).unwrap();
                    fs::rename(project.path(path), project.path(folder).join(path.rsplit('/').next().unwrap()))
                        .unwrap();
                }
                2 => originals.iter().for_each(|(path, bytes)| project.write(path, bytes)),
                way => {
                    let (old, new) = REPLACEMENTS[random.below(REPLACEMENTS.len())];
                    let holders: Vec<_> = present.iter().filter(|path| project.read(path).contains(old)).collect();
                    let path = holders.get(random.below(holders.len().max(1))).unwrap_or(&path);
                    let text = project.read(path).replace(old, new);
                    if way % 2 == 0 { save_by_rename(&project, path, &text) } else { project.write(path, text) }
                }
            }
        }
        earlier = assert_fresh(&project, &preview, &earlier, &format!("seed {seed}, round {round}"));
    }
}

#[test]
fn each_kind_of_edit_alone_leaves_nothing_stale() {
    let project = Project::new(EVERY_KIND);
    let preview = Preview::watching(&project);
    let mut earlier = assert_fresh(&project, &preview, &[], "at first");
    for (old, new) in REPLACEMENTS {
        let path = files_in(&project.path("")).into_keys().rfind(|path| project.read(path).contains(old));
        let path = path.unwrap_or_else(|| panic!("no file holds `{old}`"));
        project.write(&path, project.read(&path).replace(old, new));
        earlier = assert_fresh(&project, &preview, &earlier, new);
    }
}

/// Gives the paths of the fresh build. Those of the `earlier` one that it lacks must be gone.
fn assert_fresh(project: &Project, preview: &Preview, earlier: &[String], occasion: &str) -> Vec<String> {
    project.run(&["build", "--out", "../fresh"]).assert_status(0);
    let mut fresh = files_in(&project.path("../fresh"));
    fresh.remove(".portolan-output");
    let url = |path: &str| format!("/{}", path.replace('#', "%23"));
    for (path, bytes) in &fresh {
        let is_same = || {
            let served = preview.request(&url(path), "localhost").1;
            served.split("<script type=\"module\" src=\"_portolan-preview/").next()
                == Some(&*String::from_utf8_lossy(bytes))
        };
        assert!(eventually(is_same), "{occasion}: {path} differs");
    }
    for gone in earlier.iter().filter(|path| !fresh.contains_key(*path)) {
        preview.wait_for(&url(gone), "404 Not Found");
    }
    fresh.into_keys().collect()
}

#[test]
fn a_linked_file_that_becomes_a_draft_is_no_longer_served() {
    let project = Project::of(&[("docs/index.md", "[Plans](../notes/plans.md)"), ("notes/plans.md", "# Plans")]);
    let preview = Preview::watching(&project);
    let earlier = assert_fresh(&project, &preview, &[], "at first");
    assert!(earlier.iter().any(|path| path.ends_with("plans.md")));
    project.write("notes/plans.md", "---\ndraft: true\n---\n# Plans");
    assert_fresh(&project, &preview, &earlier, "as a draft");
}

#[test]
fn it_follows_what_git_keeps() {
    let project = Project::new(EVERY_KIND);
    project.write("portolan.yaml", "history: [v1.0.0]");
    let crd = project.read("crds/widget.yaml");
    project.write("crds/widget.yaml", crd.replace("size", "bulk"));
    project.git("init --quiet").git("add .").git("commit --quiet -m first").git("tag v1.0.0");
    project.write("crds/widget.yaml", crd);
    project.git("commit --quiet -am second");
    project.write("docs/private.md", "# Private");
    let preview = Preview::watching(&project);
    preview.wait_for("/api/changes/unreleased/", "200 OK");

    project.git("tag --force v1.0.0");
    preview.wait_for("/api/changes/unreleased/", "404 Not Found");
    project.git("remote add origin https://forge.example/team/beacon");
    preview.wait_for("/guide/", "https://forge.example/team/beacon");
    project.write(".git/info/exclude", "private.md");
    preview.wait_for("/private/", "404 Not Found");
    project.git("add --force docs/private.md");
    preview.wait_for("/private/", "200 OK");
}

#[test]
fn it_follows_a_new_folder_with_a_name_like_an_editors_file() {
    let project = Project::of(&[("docs/a.md", "")]);
    let preview = Preview::watching(&project);
    project.write("docs/C#/b.md", "sharp");
    preview.wait_for("/C%23/b/", "sharp");
}

#[test]
fn it_follows_a_new_template_of_a_chart() {
    let project = Project::of(&[
        ("chart/Chart.yaml", "name: pot"),
        ("chart/values.yaml", "size: 1\n\n# The colour of the lid.\n# lid: red\n"),
        ("chart/templates/a.yaml", "{{ .Values.size }}"),
    ]);
    let preview = Preview::watching(&project);
    assert!(!preview.get("/helm/pot/").contains("The colour of the lid."));
    project.write("chart/templates/b.yaml", "{{ .Values.lid }}");
    preview.wait_for("/helm/pot/", "The colour of the lid.");
}

#[test]
fn it_follows_a_project_folder_that_is_replaced() {
    let project = Project::of(&[("docs/a.md", "first")]);
    let preview = Preview::watching(&project);
    fs::rename(project.path(""), project.path("").with_file_name("old")).unwrap();
    // Time for the preview to find nothing there.
    std::thread::sleep(std::time::Duration::from_millis(100));
    project.write("docs/a.md", "second");
    preview.wait_for("/a/", "second");
    project.write("docs/a.md", "third");
    preview.wait_for("/a/", "third");
    assert_lacks(&preview.get("/a/"), &["first"]);
}
