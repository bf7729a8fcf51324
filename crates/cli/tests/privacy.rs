//! Nothing private is published.

use crate::support::{EVERY_KIND, Project, assert_contains, assert_lacks, everything_built, files_in};

fn guide_that_uses(paths: &[&str]) -> String {
    paths
        .iter()
        .map(|path| format!("[a]({path}) ![b]({path})\n\n```text include={path}\n```\n\n{{{{#include {path}}}}}\n\n"))
        .collect()
}

#[test]
fn no_link_image_or_include_publishes_a_private_file() {
    let project =
        Project::of(&[(".gitignore", "*.key\n/build/\n"), ("portolan.yaml", "static: [static]\nallow: [.git/config]")]);
    let private =
        [".env", "docs/a.key", "build/a.png", ".git/config", "../outside.png", "static/.hidden", "static/b.key"];
    private.iter().for_each(|path| project.write(path, "SECRET"));
    let absolute = project.path("../outside.png").canonicalize().unwrap();
    let paths = [
        "../.env",
        "a.key",
        "../build/a.png",
        "../.git/config",
        "../../outside.png",
        "%2E%2E/.env",
        absolute.to_str().unwrap(),
    ];
    project.write("docs/a.md", guide_that_uses(&paths));
    assert_lacks(&everything_built(&project), &["SECRET"]);
    assert!(project.findings().contains(&"docs/a.md:1 unsafe-link".to_owned()));

    project.write("portolan.yaml", "allow: [.env]");
    assert_contains(&everything_built(&project), &["SECRET"]);
}

#[test]
fn allow_is_suggested_only_where_it_would_help() {
    let project = Project::of(&[(".gitignore", "*.key"), (".env", ""), ("a.key", ""), (".git/config", "")]);
    project.write("docs/a.md", "![a](../.env)\n![a](../a.key)\n![a](../.git/config)\n\n{!.git/config!}");
    let findings = project.run(&["check", "--format", "json"]).rows();
    let suggests: Vec<_> = findings.iter().map(|row| row["hint"].as_str().unwrap().contains("`allow`")).collect();
    assert_eq!(suggests, [true, true, false, false]);
}

#[test]
fn no_name_puts_a_file_outside_the_output_folder() {
    let up = "../../../../escaped";
    let project = Project::new(EVERY_KIND);
    for path in files_in(&project.path("")).keys() {
        let names = ["example.org", "name: v1", "kind: Widget", "Node", "v1.0.0"];
        let escape = |text: String, name: &str| text.replace(name, &format!("{name}/../{up}"));
        project.write(path, names.into_iter().fold(project.read(path), escape));
    }
    for (number, key) in ["slug", "url", "aliases"].into_iter().enumerate() {
        project.write(&format!("docs/{number}.md"), format!("---\n{key}: {up}\n---\n"));
        project.write(&format!("docs/w{number}.md"), format!("---\n{key}: {}\n---\n", up.replace('/', "\\")));
    }
    let (before, out) = (files_in(&project.path("..")), "a/b/c/d/e/f/g/h/public");
    project.run(&["build", "--out", &format!("../{out}")]).assert_status(0);
    let (inside, outside): (Vec<_>, Vec<_>) =
        files_in(&project.path("..")).into_keys().partition(|path| path.starts_with(out));
    assert_eq!(outside, before.into_keys().collect::<Vec<_>>());
    assert!(inside.iter().any(|path| path.contains("escaped")) && !inside.iter().any(|path| path.contains('\\')));
}

#[test]
fn the_configuration_cannot_name_a_path_outside_the_project() {
    let project = Project::of(&[("docs/a.md", ""), ("../outside/a.md", "SECRET")]);
    for line in
        ["docs: ../outside", "static: [../outside]", "sources: {guides: [../outside/*.md]}", "theme: ../../outside"]
    {
        project.write("portolan.yaml", line);
        assert_eq!(project.findings(), ["portolan.yaml:1 bad-config"], "{line}");
    }
}

#[cfg(unix)]
#[test]
fn no_symbolic_link_leads_out_to_a_private_file_or_round_in_circles() {
    let project = Project::of(&[
        ("../outside/a.md", "SECRET"),
        (".env", "SECRET"),
        ("NOTES.md", "# Inside"),
        ("docs/x/a.md", ""),
        ("docs/y/a.md", ""),
    ]);
    project.write("portolan.yaml", "static: [docs]");
    let links = [
        ("out.md", "../../outside/a.md"),
        ("folder", "../../outside"),
        ("env.png", "../.env"),
        ("notes.md", "../NOTES.md"),
    ];
    let loops = [("self.md", "self.md"), ("up", ".."), ("x/y", "../y"), ("y/x", "../x")];
    for (link, target) in links.into_iter().chain(loops) {
        std::os::unix::fs::symlink(target, project.path("docs").join(link)).unwrap();
    }
    project.write("docs/a.md", guide_that_uses(&["out.md", "folder/a.md", "env.png", "up/.env"]));
    assert_lacks(&everything_built(&project), &["SECRET"]);
    assert_contains(&project.article("notes"), &["Inside"]);
    assert!(project.findings().contains(&"docs/out.md:1 unreadable-file".to_owned()));
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_in_the_output_folder_is_not_written_through() {
    let project = Project::of(&[("docs/a.md", "# A"), ("../outside/index.html", "mine")]);
    std::fs::remove_dir_all(project.build().path("public/a")).unwrap();
    std::os::unix::fs::symlink("../../outside", project.path("public/a")).unwrap();
    project.run(&["build"]).assert_status(2);
    assert_eq!(project.read("../outside/index.html"), "mine");
}

#[cfg(unix)]
#[test]
fn a_default_output_folder_that_is_a_link_out_of_the_project_is_refused() {
    let project = Project::of(&[("docs/a.md", "# A"), ("../outside/.keep", "")]);
    std::os::unix::fs::symlink("../outside", project.path("public")).unwrap();
    project.run(&["build"]).assert_status(2);
    assert_eq!(files_in(&project.path("../outside")).len(), 1);
}

#[test]
fn no_credential_and_no_absolute_path_is_published() {
    let project = Project::new(EVERY_KIND);
    project.write(".git/config", "[remote \"origin\"]\n\turl = https://user:SECRET@forge.example/a/b.git\n");
    let built = everything_built(&project);
    assert_contains(&built, &["https://forge.example/a/b/blob/"]);
    assert_lacks(&built, &["SECRET", project.path("..").canonicalize().unwrap().to_str().unwrap()]);
}

#[test]
fn raw_html_is_text_unless_the_guide_is_trusted_and_a_linked_html_file_is_not_a_page() {
    let project = Project::of(&[
        ("docs/a.md", "<script>a()</script>\n\n<iframe src=\"https://example.org\"></iframe>\n\n[b](b.html)"),
        ("docs/b.html", ""),
    ]);
    assert_lacks(&project.build().article("a"), &["<script", "<iframe", "b.html\""]);
    project.write("portolan.yaml", "trusted: [docs/a.md]");
    assert_contains(&project.build().article("a"), &["<script>a()</script>", "<iframe"]);
}
