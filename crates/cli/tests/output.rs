//! The output folder, its versions, and what hosts need.

use std::{collections::BTreeMap, fs};

use crate::support::{EVERY_KIND, Project, assert_contains, assert_lacks, files_in};

fn small() -> Project {
    Project::of(&[("docs/index.md", "# Home"), ("docs/a/b.md", "# B")])
}

/// What a build into an empty folder gives.
fn fresh(project: &Project) -> BTreeMap<String, Vec<u8>> {
    let out = tempfile::tempdir().unwrap();
    project.run(&["build", "--out", out.path().to_str().unwrap()]).assert_status(0);
    files_in(out.path())
}

#[test]
fn a_rebuild_writes_only_what_changed_and_removes_what_it_no_longer_makes() {
    let project = small();
    assert_contains(&project.build().run(&["build"]).stderr, &["(0 files written)"]);
    fs::remove_file(project.path("docs/a/b.md")).unwrap();
    project.build();
    assert!(!project.path("public/a").exists());
    assert!(files_in(&project.path("public")) == fresh(&project));
}

#[test]
fn a_folder_with_sources_or_anyone_elses_files_is_refused_untouched() {
    let project = small();
    project.build().write("public/a/mine.txt", "mine");
    project.write("other/notes.txt", "mine");
    project.write("docs/index.md", "# Changed");
    let before = files_in(&project.path(".."));
    for out in [".", "..", "docs", "other", "public", "docs/index.md"] {
        assert_contains(&project.run(&["build", "--out", out]).assert_status(2).stderr, &["cannot build into"]);
    }
    assert!(files_in(&project.path("..")) == before);
}

#[test]
fn a_pages_worktree_keeps_its_own_files() {
    for git in ["public/.git", "public/.git/HEAD"] {
        let project = small();
        [git, "public/CNAME", "public/.nojekyll"].iter().for_each(|path| project.write(path, "mine"));
        project.build().build();
        assert_eq!([git, "public/CNAME", "public/.nojekyll"].map(|path| project.read(path)), ["mine"; 3]);
    }
}

#[test]
fn the_record_cannot_direct_a_delete_outside_the_folder_and_a_newer_one_is_refused() {
    let project = small();
    project.build().write("public/.git/HEAD", "mine");
    let record = project.read("public/.portolan-output");
    let outside = serde_json::json!(project.path("docs/a/b.md"));
    project.write(
        "public/.portolan-output",
        format!("{record}\"../docs/index.md\"\n{outside}\n\".git/HEAD\"\n\".git\"\n"),
    );
    project.build();
    assert_eq!(
        ["docs/index.md", "docs/a/b.md", "public/.git/HEAD"].map(|path| project.read(path)),
        ["# Home", "# B", "mine"]
    );
    project.write("public/.portolan-output", record.replace("output 1", "output 2"));
    assert_contains(&project.run(&["build"]).assert_status(2).stderr, &["newer Portolan"]);
}

#[test]
fn the_next_build_repairs_what_a_killed_one_left() {
    let project = small();
    let record = project.build().read("public/.portolan-output");
    project.write("public/.portolan-output", format!("{record}\n\"half/index.html\"\n\"cut o"));
    project.write("public/half/index.html", "");
    project.write("public/index.html", "<!doc");
    fs::remove_file(project.path("public/404.html")).unwrap();
    assert!(files_in(&project.build().path("public")) == fresh(&project));
}

#[test]
fn builds_into_one_folder_do_not_interleave() {
    let projects = [small(), Project::new(EVERY_KIND)];
    let out = tempfile::tempdir().unwrap();
    let start = |project: &Project| project.command(&["build", "--quiet", "--out"]).arg(out.path()).spawn().unwrap();
    let children: Vec<_> = projects.iter().cycle().take(6).map(start).collect();
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    assert!(projects.iter().any(|project| fresh(project) == files_in(out.path())));
}

#[test]
fn the_bytes_do_not_depend_on_threads_path_or_locale() {
    let build = |threads, locale, zone| {
        let project = Project::new(EVERY_KIND);
        let environment = [("RAYON_NUM_THREADS", threads), ("LC_ALL", locale), ("TZ", zone)];
        assert!(project.command(&["build", "--quiet"]).envs(environment).status().unwrap().success());
        files_in(&project.path("public"))
    };
    assert!(build("1", "C", "UTC") == build("8", "tr_TR.UTF-8", "Asia/Tokyo"));
}

#[test]
fn a_page_carries_its_own_branch_of_the_navigation_only() {
    let size_among = |sections: usize| {
        let project = small();
        (0..sections * 40).for_each(|page| project.write(&format!("docs/z/{}/{page}.md", page / 40), "text"));
        project.build().page("a/b").len()
    };
    assert_eq!(size_among(1), size_among(8));
}

#[test]
fn hosts_and_crawlers_get_their_files_under_a_base_url() {
    let project = small();
    project.run(&["build", "--base-url", "https://example.org/p"]).assert_status(0);
    assert_contains(&project.read("public/sitemap.xml"), &["<loc>https://example.org/p/a/b/</loc>"]);
    assert_contains(&project.read("public/robots.txt"), &["Sitemap: https://example.org/p/sitemap.xml"]);
    assert_contains(&project.read("public/llms.txt"), &["- [B](https://example.org/p/a/b/)"]);
    assert_contains(&project.page("a/b"), &["rel=\"canonical\" href=\"https://example.org/p/a/b/\"", "og:title"]);
    assert_contains(&project.read("public/404.html"), &["href=\"/p/_portolan/site."]);
    assert_lacks(&project.read("public/404.html"), &["href=\".", "src=\"."]);
    assert!(project.path("public/.nojekyll").exists());
}

#[test]
fn a_file_that_hosts_refuse_gets_a_warning() {
    let project = Project::of(&[("docs/a.md", "[a](big.pdf)")]);
    fs::File::create(project.path("docs/big.pdf")).unwrap().set_len(26 << 20).unwrap();
    assert_contains(&project.run(&["build"]).assert_status(0).stderr, &["host-limit", "big.pdf"]);
}

#[test]
fn a_version_leaves_the_others_byte_for_byte_and_takes_over_its_alias() {
    let project = small();
    let build = |version| {
        let arguments =
            ["build", "--base-url", "https://example.org/p/", "--docs-version", version, "--alias", "latest"];
        project.run(&arguments).assert_status(0);
    };
    build("v1.9");
    let old = files_in(&project.path("public/v1.9"));
    fs::rename(project.path("docs/a"), project.path("docs/c")).unwrap();
    build("v1.10");

    assert!(files_in(&project.path("public/v1.9")) == old);
    assert!(files_in(&project.path("public/latest")) == files_in(&project.path("public/v1.10")));
    let listed: serde_json::Value = serde_json::from_str(&project.read("public/versions.json")).unwrap();
    let entry = |name, aliases: &[&str]| serde_json::json!({"version": name, "title": name, "aliases": aliases});
    assert_eq!(listed, serde_json::json!([entry("v1.10", &["latest"]), entry("v1.9", &[])]));
    assert_contains(&project.page(""), &["url=./latest/"]);
    assert_contains(&project.page("v1.9"), &["rel=\"canonical\" href=\"https://example.org/p/v1.9/\""]);

    let before = files_in(&project.path("public"));
    for arguments in [&["build"][..], &["build", "--docs-version", "latest"], &["build", "--docs-version", "../x"]] {
        project.run(arguments).assert_status(2);
    }
    assert!(files_in(&project.path("public")) == before);
}

#[test]
fn scripts_of_one_name_in_two_folders_of_a_theme_stay_apart() {
    let project = Project::of(&[
        ("docs/index.md", ""),
        ("themes/default/js/a/index.js", "import \"../b/index.js\";"),
        ("themes/default/js/b/index.js", "import \"./only.js\";"),
        ("themes/default/js/b/only.js", ""),
        ("templates/guide.html", "{{ site.assets[\"js/a/index.js\"] }} {{ site.assets[\"only.js\"] }}"),
    ]);
    let page = project.build().page("/");
    let (a, only) = page.split_once(' ').unwrap();
    let imported_by =
        |path: &str| project.read(&format!("public/{path}")).split('"').nth(1).unwrap().replace("./", "./_portolan/");
    assert_eq!(imported_by(&imported_by(a)), only.trim());
}
