//! What the old generator would not build, or `exclude` names, reaches the site by no road; nothing else is lost in silence.

use crate::support::{Project, Run, assert_contains, assert_lacks, everything_built};

fn page(front: &str) -> String {
    format!("---\n{front}\n---\nSECRET\n")
}

#[test]
fn only_the_pages_that_hugo_builds_are_published() {
    let project = Project::of(&[
        ("hugo.toml", "ignoreFiles = ['private']\n[[cascade]]\ndraft = true\n[cascade.target]\npath = '/lab/**'"),
        ("content/a.md", "[a](plan/map.png) [b](bundle/part.md)"),
        ("content/capital.md", &page("Draft: true")),
        ("content/typo.md", &page("# note\ntitle: Plan: next\ndraft: true")),
        ("content/json.md", "{\n  \"draft\": true\n}\nSECRET"),
        ("content/jekyll.md", &page("published: false")),
        ("content/due.md", &page("publishDate: 2999-01-01")),
        ("content/dated.md", &page("date: 2999-01-01T10:00:00+02:00")),
        ("content/expired.md", &page("expiryDate: 2001-01-01")),
        ("content/never.md", &page("build: {render: never}")),
        ("content/private.md", "SECRET"),
        ("content/lab/a.md", "SECRET"),
        ("content/bundle/index.md", "Public"),
        ("content/bundle/part.md", "SECRET"),
        ("content/plan/index.md", &page("draft: true")),
        ("content/plan/map.png", "SECRET"),
        ("content/next/_index.md", &page("cascade: {draft: true}")),
        ("content/next/deep/child.md", "SECRET"),
        ("content/next/ready.md", "---\ndraft: false\n---\nPublic"),
        ("content/release-notes/v2.0.0.md", "---\ndate: 2999-01-01\n---\n## v2.0.0\n\n- SECRET\n"),
    ]);
    assert_eq!(project.guide_urls(), ["/a/", "/bundle/", "/next/ready/"]);
    assert_lacks(&everything_built(&project), &["SECRET"]);
    assert_eq!(project.findings(), ["content/a.md:1 unsafe-link"; 2]);
}

#[test]
fn source_date_epoch_replaces_the_clock() {
    let project =
        Project::of(&[("docs/a.md", &page("publishDate: 1970-01-02\nexpiryDate: 1970-01-03")), ("docs/b.md", "")]);
    let is_published = |seconds| {
        Run::of(project.command(&["export", "pages"]).env("SOURCE_DATE_EPOCH", seconds)).stdout.contains("docs/a.md")
    };
    assert_eq!(["86399", "86400", "172801"].map(is_published), [false, true, false]);
}

#[test]
fn only_the_pages_that_mkdocs_builds_are_published_at_its_urls() {
    let config = "site_name: T\nexclude_docs: |\n  inner/*\n  !inner/keep.md\ndraft_docs: '*_wip.md'\n\
                  plugins:\n- exclude: {glob: ['*.tmpl.md'], regex: ['old-\\d']}\n\
                  nav:\n- index.md\n- SECRET: gas_wip.md\n";
    let project = Project::of(&[("mkdocs.yml", config), ("docs/index.md", "Home"), ("docs/install.yaml", "a: 1")]);
    for file in
        ["README.md", "gas_wip.md", "inner/a.md", "inner/a.txt", "chart/a.tmpl.md", "old-1.md", "templates/a.md"]
    {
        project.write(&format!("docs/{file}"), "SECRET");
    }
    project.write("docs/inner/keep.md", "---\nslug: kept\n---\n");
    project.write("docs/third_party/acme.md", "---\nurl: https://acme.example/a\n---\n");
    assert_eq!(project.guide_urls(), ["/", "/inner/kept/", "/third_party/acme/"]);
    assert_lacks(&everything_built(&project), &["SECRET"]);
    assert_contains(&project.page("inner/keep"), &["url=../../inner/kept/"]);
    assert_eq!(project.read("public/install.yaml"), "a: 1");
    assert_eq!(project.findings(), ["mkdocs.yml:10 unpublished-file"]);
}

#[test]
fn mdbook_builds_only_what_its_summary_names() {
    let summary = "# Summary\n\n- [A](a.md)\n- [B](vendor/b.md)\n<!-- - [C](c.md) -->\n";
    let project =
        Project::of(&[("book.toml", ""), ("src/SUMMARY.md", summary), ("src/a.md", ""), ("src/vendor/b.md", "")]);
    project.write("src/c.md", "SECRET");
    assert_eq!(project.guide_urls(), ["/a/", "/vendor/b/"]);
}

#[test]
fn an_excluded_file_may_be_included_but_is_neither_copied_nor_named() {
    let project = Project::of(&[
        (
            "portolan.yaml",
            "exclude: [docs/inner, tools, static/a.txt]\nstatic: [static]\nrepository: https://forge.example/a/b",
        ),
        ("docs/a.md", "{!inner/part.md!}\n\n```yaml include=inner/hidden-name.yaml\n```\n\n[tool](../tools/run.sh)"),
        ("docs/b.md", "[a](inner/hosts.txt)\n![b](inner/map.png)\n[c](draft.md)"),
        ("docs/inner/part.md", "A shared part"),
        ("docs/inner/hidden-name.yaml", "shown"),
        ("docs/draft.md", &page("draft: true")),
    ]);
    ["docs/inner/hosts.txt", "docs/inner/map.png", "static/a.txt", "tools/run.sh"]
        .iter()
        .for_each(|file| project.write(file, "SECRET"));
    assert_lacks(&everything_built(&project), &["SECRET", "hidden-name", "hosts.txt", "draft.md"]);
    assert_contains(
        &project.article("a"),
        &["A shared part", "shown", "https://forge.example/a/b/blob/HEAD/tools/run.sh"],
    );
    assert_eq!(project.findings(), [1, 2, 3].map(|line| format!("docs/b.md:{line} unsafe-link")));
}

#[test]
fn hugos_mounts_of_one_file_languages_and_html_pages_are_followed() {
    let config = "languages: {en: {}, de: {}}\nmodule:\n  mounts:\n  - {source: ../docs, target: content}\n  \
                  - {source: ../chart/README.md, target: content/helm.md}\n  - {source: ../gone, target: content/gone}\n  \
                  - {source: ../install.sh, target: static/get.sh}\n";
    let project = Project::of(&[
        ("site/hugo.yaml", config),
        ("chart/README.md", "Helm"),
        ("install.sh", "script"),
        ("docs/README.md", "For contributors"),
        ("docs/_index.html", "<meta http-equiv=\"refresh\" content=\"0; url=a\" />"),
        ("docs/about/_index.html", "---\ntitle: About\n---\n<p>Us</p>"),
        ("docs/a.en.md", "[helm](helm.md) [b](b.md)"),
        ("docs/b.en.md", ""),
        ("docs/c.de.md", ""),
    ]);
    assert_eq!(project.guide_urls(), ["/a/", "/about/", "/b/", "/helm/", "/readme/"]);
    assert_eq!(project.findings(), ["site/hugo.yaml:6 unpublished-file"]);
    assert_eq!(project.build().read("public/get.sh"), "script");
    assert_contains(&project.page(""), &["url=./a/"]);
}

#[test]
fn a_static_folder_is_copied_whole_or_what_is_not_is_reported() {
    let project = Project::of(&[("portolan.yaml", "static: [static]"), ("docs/a.md", "")]);
    for file in [".well-known/security.txt", "404.html", ".htaccess", ".gitkeep", "a/index.html"] {
        project.write(&format!("static/{file}"), "mine");
    }
    project.build();
    assert_eq!(["public/.well-known/security.txt", "public/404.html"].map(|file| project.read(file)), ["mine"; 2]);
    assert_eq!(project.findings(), ["static/.htaccess:0 unpublished-file", "static/a/index.html:0 unpublished-file"]);
}

#[test]
fn the_sites_name_is_the_projects_and_a_redirect_of_the_root_is_kept() {
    let config = "site_name: Documentation\nrepo_url: https://forge.example/a/kiln\n\
                  plugins:\n- redirects: {redirect_maps: {index.md: start.md}}\n";
    let project = Project::of(&[("mkdocs.yml", config), ("docs/start.md", "# Start")]);
    assert_contains(&project.build().page("start"), &["<title>Start · kiln</title>"]);
    assert_contains(&project.page(""), &["url=./start/"]);
}

#[test]
fn a_link_copies_no_draft_from_outside_the_guides_either() {
    let project = Project::of(&[("docs/a.md", "[a](../notes/plan.md)"), ("notes/plan.md", &page("draft: true"))]);
    assert_lacks(&everything_built(&project), &["SECRET"]);
    assert_eq!(project.findings(), ["docs/a.md:1 unsafe-link"]);
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_does_not_publish_an_excluded_file() {
    let project = Project::of(&[
        ("portolan.yaml", "exclude: [private]"),
        ("docs/index.md", "![plan](plan.png)"),
        ("private/plan.md", "SECRET"),
        ("private/plan.png", "SECRET"),
    ]);
    for name in ["plan.md", "plan.png"] {
        std::os::unix::fs::symlink(format!("../private/{name}"), project.path("docs").join(name)).unwrap();
    }
    assert_lacks(&everything_built(&project), &["SECRET"]);
}
