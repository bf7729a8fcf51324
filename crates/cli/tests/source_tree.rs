//! The project's files are what git says that they are, on the disk and in a commit.

use std::{collections::BTreeMap, path::Path};

use portolan_site::{Analysis, BuiltIn, Content, Options, SourceTree, ThemeFile, analyse_tree, resolve_ref};

use crate::{
    ownership::{crd, go_kind},
    support::{EVERY_KIND, Project, Random, Run, assert_contains, files_in},
};

fn guides(project: &Project, environment: &[(&str, &str)]) -> Vec<String> {
    let rows = Run::of(project.command(&["export", "pages"]).envs(environment.iter().copied())).assert_status(0).rows();
    rows.iter().filter_map(|row| Some(row["source"].as_str()?.to_owned())).collect()
}

#[test]
fn a_tracked_file_is_never_ignored_and_its_untracked_neighbour_is() {
    let project =
        Project::of(&[(".gitignore", "build/\n*.tmp.md\n"), ("docs/build/images.md", ""), ("docs/a.tmp.md", "")]);
    project.write("docs/index.md", "");
    assert_eq!(guides(&project, &[]), ["docs/index.md"]);
    project.git("init -q").git("add -f .");
    ["docs/build/local.md", "docs/b.tmp.md"].iter().for_each(|file| project.write(file, ""));
    assert_eq!(guides(&project, &[]), ["docs/index.md", "docs/a.tmp.md", "docs/build/images.md"]);
}

#[test]
fn every_list_of_gits_counts_in_a_further_worktree_too() {
    let project =
        Project::of(&[("docs/index.md", ""), ("../home/git/ignore", "by-default.md"), ("../own", "by-setting.md")]);
    project.git("init -q").git("add .").git("commit -qm first").git("worktree add -q ../further");
    project.write(".git/info/exclude", "by-info.md");
    ["default", "setting", "info"].iter().for_each(|name| project.write(&format!("../further/docs/by-{name}.md"), ""));
    let published = || {
        let mut command = project.command(&["export", "pages", "../further"]);
        command.env("XDG_CONFIG_HOME", project.path("../home")).env("HOME", project.path("../home"));
        Run::of(&mut command)
            .rows()
            .iter()
            .filter_map(|row| Some(row["source"].as_str()?.to_owned()))
            .collect::<Vec<_>>()
    };
    assert_eq!(published(), ["docs/index.md", "docs/by-setting.md"]);
    project.git("config core.excludesFile ../own");
    assert_eq!(published(), ["docs/index.md", "docs/by-default.md"]);
}

#[test]
fn where_git_cannot_be_asked_nothing_leaks_and_the_doubt_is_reported() {
    let project = Project::of(&[("docs/index.md", ""), ("docs/tracked.md", ""), ("../own", "tracked.md\nlocal.md")]);
    project.git("init -q").git("add .").git("config core.excludesFile ../own");
    project.write("docs/local.md", "");
    assert_eq!(guides(&project, &[]), ["docs/index.md", "docs/tracked.md"]);
    let distrust = [("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1"), ("GIT_CONFIG_NOSYSTEM", "1"), ("GIT_CONFIG_GLOBAL", "")];
    for environment in [&[("PATH", "")][..], &distrust] {
        assert_eq!(guides(&project, environment), ["docs/index.md"]);
        let run = Run::of(project.command(&["check"]).envs(environment.iter().copied())).assert_status(1);
        assert_contains(&run.stderr, &["git cannot say which files it tracks"]);
    }
}

#[test]
fn diff_compares_the_projects_own_api_and_no_other() {
    let (own, other) = (crd("tea.kitchen.io", "Kettle"), crd("light.example", "Lamp"));
    let project =
        Project::of(&[("v1/a.go", &go_kind("tea.kitchen.io", "Kettle")), ("_crds/a.yaml", &own), ("b.yaml", &other)]);
    project.git("init -q").git("add .").git("commit -qm first");
    project.write("b.yaml", other.replace("size", "watts"));
    assert_eq!(project.run(&["diff", "HEAD", "."]).assert_status(0).stdout, "No changes.\n");
    project.write("_crds/a.yaml", own.replace("size", "litres"));
    assert_contains(&project.run(&["diff", "HEAD", "."]).assert_status(1).stdout, &["size: field removed"]);
}

/// Files of every role, in folders that mean something, each of which a random project has or lacks.
fn random_project(random: &mut Random) -> Project {
    const FOLDERS: [&str; 10] =
        ["docs", "docs/build", "docs/a b", "crds", "_crds", "test/e2e", "examples", "vendor/x", "v1.2.0", "charts/a"];
    let project = Project::new(EVERY_KIND);
    let files = [
        ("index.md", "# Page\r\n\r\n![a](a.png) [b](link.md)\r\n\r\n{!part.txt!}".to_owned()),
        ("draft.md", "---\ndraft: true\n---\n".to_owned()),
        ("part.txt", "A part".to_owned()),
        ("a.png", "\0image".to_owned()),
        ("CHANGELOG.md", "## 2.0.0\n\n- A change\n".to_owned()),
        ("kettle.yaml", crd("tea.kitchen.io", "Kettle")),
        ("lamp.yaml", crd("light.example", "Lamp")),
        ("broken.yaml", crd("light.example", "Broken") + "  }{"),
        ("types.go", go_kind("tea.kitchen.io", "Kettle")),
        (".gitignore", "build/\n*.png\n".to_owned()),
        ("mkdocs.yml", "site_name: T\ndocs_dir: .\nexclude_docs: index.md".to_owned()),
    ];
    for _ in 0..24 {
        let (name, text) = &files[random.below(files.len())];
        project.write(&format!("{}/{name}", FOLDERS[random.below(FOLDERS.len())]), text);
    }
    #[cfg(unix)]
    for name in ["link.md", "folder"] {
        let targets = ["../CHANGELOG.md", "../crds", "guide.md", "link.md", "folder/index.md", "../examples", "gone"];
        std::os::unix::fs::symlink(targets[random.below(targets.len())], project.path("docs").join(name)).unwrap();
    }
    project
}

fn built_in() -> BuiltIn {
    let files = |folder| {
        let all = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).into_iter();
        all.map(|(name, bytes)| ThemeFile { name, bytes: bytes.into(), source: None }).collect()
    };
    BuiltIn { templates: files("templates"), assets: files("themes/default") }
}

/// Every file of the site.
fn site_of(analysis: &Analysis) -> BTreeMap<String, Vec<u8>> {
    let publication = analysis.publication.as_ref().unwrap();
    let bytes = |path: &str| match publication.content(path).unwrap().unwrap() {
        Content::Made(bytes) => bytes.into_owned(),
        Content::Copy(source) => std::fs::read(source).unwrap(),
    };
    let index = publication.search_index().iter().map(|file| file.path.as_str());
    publication.paths().into_iter().chain(index).map(|path| (path.to_owned(), bytes(path))).collect()
}

#[test]
fn a_tag_and_the_same_tree_on_the_disk_give_the_same_site() {
    for seed in 0..24 {
        let project = random_project(&mut Random::new(seed));
        project.git("init -q").git("-c core.autocrlf=false add -f .").git("commit -qm first").git("tag v1");
        let root = project.path("");
        let options = Options {
            version: None,
            present: None,
            root: root.clone(),
            all: seed % 6 == 0,
            base_url: None,
            params: Vec::new(),
            built_in: built_in(),
        };
        let on_disk = analyse_tree(SourceTree::open(&root).unwrap(), &options, None, &());
        let site = site_of(&on_disk);
        assert!(project.run(&["diff", "v1", ".", "--format", "json"]).stdout.is_empty(), "seed {seed}");

        project.git("rm -rqf .");
        let tree = SourceTree::at_commit(&root, &resolve_ref(&root, "v1").unwrap()).unwrap();
        let at_tag = analyse_tree(tree, &options, None, &());
        assert_eq!(format!("{:#?}", at_tag.decisions), format!("{:#?}", on_disk.decisions), "seed {seed}");
        assert_eq!(at_tag.report, on_disk.report, "seed {seed}");
        assert!(site_of(&at_tag) == site, "seed {seed}");
    }
}

#[test]
fn a_project_may_be_one_folder_of_its_repository() {
    let own = crd("tea.kitchen.io", "Kettle");
    let project =
        Project::of(&[(".gitignore", "out/\n"), ("out/inner/a.yaml", &own), ("b.yaml", &crd("b.example", "B"))]);
    project.git("init -q").git("add -f .").git("commit -qm first");
    project.write("out/inner/a.yaml", own.replace("size", "litres"));
    project.write("out/inner/untracked.yaml", crd("c.example", "C"));
    let run = Run::of(project.command(&["diff", "HEAD", "."]).current_dir(project.path("out/inner"))).assert_status(1);
    assert!(run.stdout.ends_with("1 breaking change, 1 field added, 1 field removed.\n"), "{}", run.stdout);
    assert!(!run.stdout.contains(".example"), "{}", run.stdout);
}
