//! A README as the front page, and the links that are written for the forge.

use crate::support::{Project, assert_contains};

#[test]
#[cfg(unix)]
fn the_links_of_a_guide_that_is_a_symbolic_link_start_at_its_target_too() {
    let project =
        Project::of(&[("README.md", "# Kettle\n\n[a](docs/boil.md) [b](boil.md)"), ("docs/boil.md", "# Boil")]);
    std::os::unix::fs::symlink("../README.md", project.path("docs/index.md")).unwrap();
    assert_contains(&project.build().article(""), &["<a href=\"./boil/\">a</a> <a href=\"./boil/\">b</a>"]);
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn a_link_that_climbs_above_the_files_leads_to_a_page_of_the_repository() {
    let project = Project::of(&[
        ("portolan.yaml", "repository: https://github.com/kitchen/kettle"),
        ("README.md", "[a](../../issues/new?labels=lid)\n\n[b](../../nowhere)\n\n[c](../issues)"),
        ("docs/boil.md", "[d](../../../releases)"),
    ]);
    assert_contains(&project.build().article(""), &["https://github.com/kitchen/kettle/issues/new?labels=lid"]);
    assert_contains(&project.article("boil"), &["https://github.com/kitchen/kettle/releases"]);
    assert_eq!(project.findings(), ["README.md:3 broken-link", "README.md:5 broken-link"]);
}

#[test]
fn a_heading_after_the_introduction_of_a_readme_is_not_its_title() {
    let introduction = "It boils water for the whole cluster. ".repeat(3);
    for (heading, title) in [("Documentation", "Kettle"), ("The Kettle", "The Kettle")] {
        let readme = format!("{introduction}\n\n# {heading}");
        let project = Project::of(&[("portolan.yaml", "title: Kettle"), ("README.md", &readme)]);
        assert_eq!(project.guide_titles(), [title]);
    }
}

#[test]
fn guides_of_mkdocs_with_no_index_get_the_readme() {
    let project = Project::of(&[("mkdocs.yml", "site_name: A"), ("README.md", "Boils."), ("docs/boil.md", "# Boil")]);
    assert_contains(&project.build().article(""), &["Boils."]);
}

#[test]
fn a_readme_in_another_format_is_reported() {
    let project = Project::of(&[("README.org", "* Kettle"), ("docs/a.md", "A")]);
    assert_eq!(project.findings(), ["README.org:1 unpublished-file"]);
    project.write("README.md", "# Kettle");
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn a_logo_in_the_title_leaves_no_space_before_it() {
    assert_eq!(Project::of(&[("README.md", "# ![](https://example.org/a.png) Kettle")]).guide_titles(), ["Kettle"]);
}

#[test]
fn an_index_that_the_old_generator_excludes_leaves_the_front_page_to_the_readme() {
    let conf = ("docs/conf.py", "exclude_patterns = ['README.md']");
    let project = Project::of(&[conf, ("README.md", "Boils."), ("docs/README.md", "Run make."), ("docs/a.md", "A")]);
    assert_contains(&project.build().article(""), &["Boils."]);
}
