//! Versions from git, folders that mike made, and builds that are cut short.

use std::{collections::BTreeMap, fs};

use serde_json::{Value as Json, json};

use crate::support::{Project, assert_contains, assert_lacks, files_in};

const BASE: &str = "https://example.org/p/";
const CONFIG: &str = "title: Widgets\nrepository: https://forge.example/team/tool\nbranch: main\n";

fn crd(fields: &str) -> String {
    let schema = format!("{{openAPIV3Schema: {{properties: {{spec: {{properties: {{{fields}}}}}}}}}}}");
    let spec = format!("group: example.org, names: {{kind: Widget}}, versions: [{{name: v1, schema: {schema}}}]");
    format!("kind: CustomResourceDefinition\nspec: {{{spec}}}\n")
}

/// v1.0.0 has no configuration and a broken link, the branch release-1.1 has both mended, and main has a further field.
fn released() -> Project {
    let project =
        Project::of(&[("docs/index.md", "# Home"), ("docs/old.md", "[a](gone.md)"), (".gitignore", "public")]);
    project.write("crd.yaml", crd("size: {type: integer}"));
    project.git("init -b main").git("add .").git("commit -m one").git("tag v1.0.0").git("rm docs/old.md");
    project.write("crd.yaml", crd("size: {type: integer}, mode: {type: string}"));
    project.write("portolan.yaml", CONFIG);
    project.git("add .").git("commit -m two").git("tag v1.1.0").git("branch release-1.1");
    project.write("crd.yaml", crd("size: {type: integer}, mode: {type: string}, label: {type: string}"));
    let versions = "- {version: dev, from: .}\n- {version: v1.1, from: release-1.1, aliases: [latest]}\n\
                    - {version: v1.0, from: v1.0.0, title: 1.0 LTS}";
    project
        .write("portolan.yaml", format!("{CONFIG}base_url: {BASE}\nhistory: [v1.0.0, v1.1.0]\nversions:\n{versions}"));
    project
}

fn listed(project: &Project) -> Json {
    serde_json::from_str(&project.read("public/versions.json")).unwrap()
}

fn site(project: &Project, folder: &str) -> BTreeMap<String, Vec<u8>> {
    files_in(&project.path("public").join(folder))
}

fn add(project: &Project, version: &str, aliases: &[&str]) {
    let mut command = project.command(&["build", "--base-url", BASE, "--docs-version", version]);
    crate::support::Run::of(command.args(aliases.iter().flat_map(|alias| ["--alias", alias]))).assert_status(0);
}

#[test]
fn one_build_writes_every_version_with_its_own_ref_and_history() {
    let project = released();
    project.run(&["build", "--strict"]).assert_status(0);
    let entry = |name, title, aliases: &[&str]| json!({"version": name, "title": title, "aliases": aliases});
    let entries = [entry("dev", "dev", &[]), entry("v1.1", "v1.1", &["latest"]), entry("v1.0", "1.0 LTS", &[])];
    assert_eq!(listed(&project), json!(entries));
    assert!(site(&project, "latest") == site(&project, "v1.1"));
    assert_contains(&project.page("v1.0/old"), &["Widgets", "tool/blob/v1.0.0/docs/old.md"]);
    assert_contains(&project.page("v1.1"), &["tool/edit/release-1.1/docs/index.md"]);
    assert_contains(&project.page("dev"), &["tool/edit/main/docs/index.md"]);
    assert!(
        project.path("public/dev/api/changes/v1.1.0").exists() && !project.path("public/v1.0/api/changes").exists()
    );
    assert_lacks(&project.page("v1.0/api/example.org/v1/widget"), &["spec.mode", "/main/"]);
}

#[test]
fn a_version_is_built_again_only_when_its_ref_moves_and_an_alias_moves_without_a_build() {
    let project = released();
    let said = project.build().run(&["build"]).stderr;
    assert_contains(&said, &["v1.0: up to date", "v1.1: up to date", "(0 files written)"]);
    let config = project.read("portolan.yaml").replace(", aliases: [latest]", "");
    project.write("portolan.yaml", config.replace("title: 1.0 LTS", "aliases: [latest]"));
    project.git("commit -am three").git("branch -f release-1.1");
    assert_contains(&project.run(&["build"]).assert_status(0).stderr, &["v1.0: up to date", "from `release-1.1`"]);
    assert_contains(&project.page("v1.1/api/example.org/v1/widget"), &["spec.label"]);
    assert!(site(&project, "latest") == site(&project, "v1.0"));
}

#[test]
fn a_version_that_cannot_be_built_leaves_the_folder_as_it_was() {
    let project = released();
    let config = project.read("portolan.yaml");
    for (wrong, said) in [("from: v9}", "`v9` is no git ref"), ("from: v1.0.0, aliases: [DEV]}", "has `DEV` twice")] {
        project.write("portolan.yaml", config.replace("from: v1.0.0, title: 1.0 LTS}", wrong));
        assert_contains(&project.run(&["build"]).assert_status(1).stderr, &[said]);
        assert!(!project.path("public").exists());
    }
}

#[test]
fn the_present_files_are_judged_only_if_a_version_is_made_of_them() {
    let project = released();
    project.write("docs/new.md", "[a](absent.md)");
    assert_contains(&project.run(&["build", "--strict"]).assert_status(1).stderr, &["absent.md"]);
    project.write("portolan.yaml", "versions: [{version: v1.1, from: v1.1.0}]");
    assert_lacks(&project.run(&["build", "--strict"]).assert_status(0).stderr, &["absent.md", "API group"]);
    let named = project.run(&["build", "--strict", "--docs-version", "dev"]).assert_status(1);
    assert_contains(&named.stderr, &["absent.md"]);
}

#[test]
fn history_stops_at_the_version_that_the_command_line_names() {
    let project = Project::of(&[("portolan.yaml", "history: [v1.0.0, v2.0.0]")]);
    project.write("crd.yaml", crd("size: {type: integer}"));
    project.write("v1.0.0/crd.yaml", crd("size: {type: integer}"));
    project.write("v2.0.0/crd.yaml", crd("size: {type: integer}, mode: {type: string}"));
    add(&project, "v1.0", &[]);
    assert!(!site(&project, "v1.0").values().any(|file| String::from_utf8_lossy(file).contains("spec.mode")));
}

#[test]
fn every_canonical_url_exists_and_is_in_its_versions_sitemap() {
    let project = released();
    let files = site(project.build(), "");
    let text = |path: &str| String::from_utf8_lossy(&files[path]).into_owned();
    let urls = |text: String, start: &str| -> Vec<String> {
        text.split(&format!("{start}{BASE}"))
            .skip(1)
            .map(|rest| rest.split(['"', '<']).next().unwrap().into())
            .collect()
    };
    for folder in ["dev/", "v1.0/", "v1.1/", "latest/"] {
        let pages = files.keys().filter(|path| path.starts_with(folder) && path.ends_with(".html"));
        let mut canonical: Vec<_> = pages.flat_map(|path| urls(text(path), "rel=\"canonical\" href=\"")).collect();
        let mut mapped = urls(text(&format!("{folder}sitemap.xml")), "<loc>");
        [&mut canonical, &mut mapped].into_iter().for_each(|urls| urls.sort());
        assert!(canonical.len() > 2 && canonical.iter().all(|url| files.contains_key(&format!("{url}index.html"))));
        assert_eq!(canonical, mapped);
    }
    assert_eq!(text("sitemap.xml"), text("v1.1/sitemap.xml"));

    let hostless = Project::of(&[("docs/a.md", "")]);
    hostless.run(&["build", "--docs-version", "v1", "--base-url", "/p/"]).assert_status(0);
    assert!(!site(&hostless, "").keys().any(|path| path.contains("sitemap")));
    assert_lacks(&hostless.page("v1/a"), &["canonical"]);
}

/// A branch as mike leaves it, with an alias of each kind, and with files that the project's own scripts added.
#[cfg(unix)]
fn made_by_mike() -> (Project, Json) {
    let project =
        Project::of(&[("docs/index.md", "# New"), ("public/index.html", "mike's"), ("public/stable.txt", "v2")]);
    for folder in ["v1", "v2", "v3", "copy", "unlisted"] {
        project.write(&format!("public/{folder}/index.html"), folder);
    }
    project.write("public/redirect/gone/index.html", "url=../../v2/gone/");
    std::os::unix::fs::symlink("v3", project.path("public/link")).unwrap();
    let list = json!([
        {"version": "v3", "title": "v3", "aliases": ["link"]},
        {"version": "v2", "title": "2 LTS", "aliases": ["redirect"], "properties": {"hidden": true}},
        {"version": "v1", "title": "v1", "aliases": ["copy"]},
    ]);
    project.write("public/versions.json", list.to_string());
    (project, list)
}

#[cfg(unix)]
#[test]
fn a_branch_that_mike_made_takes_a_version_and_keeps_every_byte() {
    let (project, mut list) = made_by_mike();
    let mut before = site(&project, "");
    for refused in [&["build"][..], &["build", "--docs-version", "unlisted"], &["build", "--docs-version", "link"]] {
        project.run(refused).assert_status(2);
        assert!(site(&project, "") == before);
    }
    add(&project, "v4", &[]);
    list.as_array_mut().unwrap().insert(0, json!({"version": "v4", "title": "v4", "aliases": []}));
    assert_eq!(listed(&project), list);
    before.remove("versions.json");
    let after = site(&project, "");
    assert!(before.iter().all(|(path, bytes)| after[path] == *bytes) && project.path("public/link").is_symlink());

    add(&project, "v4", &["link", "redirect", "copy"]);
    assert!(["link", "redirect", "copy"].iter().all(|alias| site(&project, alias) == site(&project, "v4")));
    for version in ["v1", "v2", "v3"] {
        assert_eq!(site(&project, version), BTreeMap::from([("index.html".to_owned(), version.into())]));
    }
}

#[cfg(unix)]
#[test]
fn a_version_of_mikes_is_replaced_only_on_request_and_keeps_its_properties() {
    let (project, list) = made_by_mike();
    project.write("portolan.yaml", "versions: [{version: v2, from: main}]");
    project.git("init -b main").git("add docs").git("commit -m one");
    assert_contains(&project.run(&["build"]).assert_status(0).stderr, &["v2: left as another tool built it"]);
    assert_eq!(project.page("v2"), "v2");
    add(&project, "v2", &[]);
    assert_contains(&project.page("v2"), &["New"]);
    assert!(site(&project, "redirect") == site(&project, "v2") && listed(&project) == list);
}

#[test]
fn a_folder_of_the_first_release_opens_and_its_mixed_alias_is_mended() {
    let project = Project::of(&[("docs/index.md", "# New")]);
    let list = json!([{"version": "v1", "title": "v1", "aliases": ["latest"]}]).to_string();
    let files = [
        ("versions.json", list.as_str()),
        ("index.html", "root"),
        ("v1/_portolan/site.css", ""),
        ("v1/index.html", "one"),
        ("latest/_portolan/site.css", ""),
        ("latest/index.html", "two"),
        ("latest/of-two/index.html", ""),
        ("v2/index.html", "two"),
    ];
    files.iter().for_each(|(path, text)| project.write(&format!("public/{path}"), text));
    let record: String = files.iter().map(|(path, _)| format!("\"{path}\"\n")).collect();
    project.write("public/.portolan-output", format!("portolan output 1\n{record}"));
    add(&project, "dev", &[]);
    assert!(site(&project, "latest") == site(&project, "v1") && !project.path("public/v2").exists());
    assert_eq!(project.page("v1"), "one");
}

#[test]
fn the_next_build_discards_unplanned_work_and_finishes_a_saved_plan() {
    let project = Project::of(&[("docs/index.md", "# Home")]);
    add(&project, "v1", &[]);
    let before = site(&project, "");
    project.write("public/.portolan-work/new/v1/index.html", "half");
    add(&project, "v2", &[]);
    assert!(site(&project, "v1")["index.html"] == before["v1/index.html"]);

    let owned: Vec<_> = site(&project, "").into_keys().collect();
    let plan = json!({"removed": ["v1/llms.txt", "../docs/index.md", "v1/../../docs"], "owned": owned});
    project.write("public/.portolan-work/new/v1/index.html", "whole");
    project.write("public/.portolan-work/removing.json", plan.to_string());
    add(&project, "v2", &[]);
    assert_eq!([project.page("v1"), project.read("docs/index.md")], ["whole", "# Home"]);
    assert!(!project.path("public/v1/llms.txt").exists() && !project.path("public/.portolan-work").exists());
}

/// A cap on the size of a file kills the build at its first write past it, as a full disk would stop it.
#[cfg(unix)]
#[test]
fn a_build_that_is_killed_changes_no_version_and_no_alias() {
    let project = Project::of(&[("docs/index.md", "# One")]);
    add(&project, "v1", &["latest"]);
    let before = site(&project, "v1");
    project.write("docs/index.md", "# Two\n\n[a](big.pdf)");
    project.write("docs/big.pdf", vec![0; 1 << 20]);
    for version in ["v1", "v2"] {
        let script = format!("ulimit -c 0; ulimit -f 500; exec \"$0\" build --docs-version {version} --alias latest");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_portolan")]).current_dir(project.path(""));
        assert!(!shell.output().unwrap().status.success() && project.path("public/.portolan-work").exists());
        add(&project, "dev", &[]);
        assert!(site(&project, "v1") == before && site(&project, "latest") == before);
        assert!(!project.path("public/v2").exists());
    }
}

#[test]
fn a_limit_that_is_raised_to_an_error_leaves_the_folder_as_it_was() {
    let project = Project::of(&[("docs/a.md", "# A"), ("portolan.yaml", "diagnostics: {host-limit: error}")]);
    let before = site(project.build(), "");
    project.write("docs/a.md", "[a](big.pdf)");
    fs::File::create(project.path("docs/big.pdf")).unwrap().set_len(26 << 20).unwrap();
    for command in ["check", "build"] {
        assert_contains(&project.run(&[command]).assert_status(1).stderr, &["host-limit"]);
    }
    assert!(site(&project, "") == before);
}

#[cfg(target_os = "linux")]
#[test]
fn check_finds_what_cannot_be_read_or_written_and_the_build_goes_on_without_it() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let config = format!("static: [static]\nredirects: {{a.txt: /b/, {}: /b/}}", "deep/".repeat(200));
    let project = Project::of(&[("docs/b.md", "# B"), ("static/a.txt", ""), ("portolan.yaml", &config)]);
    fs::write(project.path("static").join(OsStr::from_bytes(b"\xFF.png")), "").unwrap();
    let expected = [":0 unpublished-file", "static/a.txt:0 unpublished-file", "static/\u{FFFD}.png:0 unreadable-file"];
    assert_eq!(project.findings(), expected);
    assert_contains(&project.build().page("b"), &["B"]);
}

#[test]
fn a_ref_whose_configuration_cannot_be_read_is_not_published() {
    let config = "exclude: [docs/plans.md]\ntitel: Widgets";
    let project = Project::of(&[("docs/index.md", "# Home"), ("docs/plans.md", "# Plans"), ("portolan.yaml", config)]);
    project.git("init -b main").git("add .").git("commit -m one").git("tag v1");
    project.write("portolan.yaml", "versions: [{version: v1, from: v1}]");
    let stderr = project.run(&["build"]).assert_status(1).stderr;
    assert_contains(&stderr, &["`v1` cannot be built from `v1`: portolan.yaml:2: unknown key `titel`"]);
    assert!(!project.path("public").exists());
}
