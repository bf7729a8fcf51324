//! `portolan init`, and the other commands that help to set a project up.

use crate::support::{Project, assert_contains, files_in};

#[test]
fn the_written_configuration_gives_the_same_site_and_is_never_overwritten() {
    let project = Project::of(&[
        ("mkdocs.yml", "site_name: 'A: \"b\"'\nnav: [b.md, a.md]"),
        ("docs/a.md", "# A"),
        ("docs/b.md", "# B"),
        ("api/a.proto", "package a;\nmessage M {}"),
    ]);
    let before = files_in(&project.build().path("public"));
    project.run(&["init"]).assert_status(0);
    assert_contains(&project.read("portolan.yaml"), &["docs: \"docs\"", "#   proto: [\"api\"]"]);
    assert!(files_in(&project.build().path("public")) == before);

    project.write("portolan.yaml", "title: Mine");
    project.run(&["init"]).assert_status(2);
    project.run(&["init", "--ci", "github"]).assert_status(0);
    assert_contains(&project.read(".github/workflows/docs.yml"), &["branches: [\"main\"]", "portolan check"]);
    project.run(&["init", "--ci", "github"]).assert_status(2);
    assert_eq!(project.read("portolan.yaml"), "title: Mine");
}

#[test]
fn a_job_goes_beside_the_projects_own_and_says_what_is_left_to_do() {
    let project = Project::of(&[("docs/a.md", ""), (".github/workflows/docs.yml", "mine"), (".gitlab-ci.yml", "mine")]);
    project.run(&["init", "--ci", "github", "--install-from", "https://forge.example/p.git"]).assert_status(0);
    assert_contains(
        &project.read(".github/workflows/portolan.yml"),
        &["GIT: \"https://forge.example/p.git\"", "--git"],
    );
    let said = project.run(&["init", "--ci", "gitlab"]).assert_status(0).stderr;
    assert_contains(&said, &["set PORTOLAN_GIT", "include: .gitlab/portolan.yml"]);
    assert_eq!([".github/workflows/docs.yml", ".gitlab-ci.yml"].map(|file| project.read(file)), ["mine", "mine"]);
}

#[test]
fn completions_and_help_know_the_commands() {
    let project = Project::new("");
    assert_contains(&project.run(&["completions", "bash"]).assert_status(0).stdout, &["--docs-version"]);
    assert_contains(&project.run(&["serve", "--help"]).assert_status(0).stdout, &["Examples:"]);
}
