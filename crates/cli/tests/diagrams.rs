//! Diagrams, drawn while the site is built.

use regex::Regex;

use crate::support::{Project, assert_contains, assert_lacks, files_in};

fn project(diagram: &str) -> Project {
    Project::of(&[("docs/index.md", &format!("# Home\n\n```mermaid\n{diagram}\n```\n"))])
}

/// The front page's one drawing, and its text alternative.
fn drawing(project: &Project) -> (String, String) {
    let article = project.build().article("/");
    let image = Regex::new(r#"<img src="\./([^"]+\.svg)" alt="([^"]+)" width="\d+" height="\d+""#).unwrap();
    let image = image.captures(&article).unwrap_or_else(|| panic!("no drawing in {article}"));
    (project.read(&format!("public/{}", &image[1])), image[2].to_owned())
}

#[test]
fn each_family_is_drawn_with_its_labels_and_keeps_its_source() {
    for diagram in [
        "flowchart LR\n  Kiln --> Shelf",
        "sequenceDiagram\n  Kiln->>Shelf: heat",
        "classDiagram\n  Kiln <|-- Shelf",
        "stateDiagram-v2\n  Kiln --> Shelf",
        "erDiagram\n  Kiln ||--o{ Shelf : holds",
        "gantt\n  dateFormat YYYY-MM-DD\n  section Kiln\n  Shelf : 2024-01-01, 3d",
        "pie\n  \"Kiln\" : 1\n  \"Shelf\" : 2",
    ] {
        let project = project(diagram);
        assert_contains(&drawing(&project).0, &[">Kiln", ">Shelf"]);
        assert_contains(&project.article("/"), &[&format!("<code>{}", diagram.lines().next().unwrap())]);
        let first = files_in(&project.path("public"));
        assert!(first == files_in(&project.build().path("public")), "{diagram}");
    }
}

#[test]
fn its_title_and_description_are_the_text_alternative() {
    let (_, alt) = drawing(&project("graph TD\n  accTitle: Heat & time\n  accDescr: A leads to B\n  A --> B"));
    assert_eq!(alt, "Heat &amp; time. A leads to B");
}

#[test]
fn a_diagram_cannot_ask_for_scripts_or_another_theme() {
    let body = "graph TD\n  A[\"<img src=x onerror=alert(1)>a\"] --> B\n  click A \"javascript:alert(1)\"";
    let settings = "---\nconfig: {securityLevel: loose, theme: dark}\n---\n";
    let (svg, _) = drawing(&project(&format!("{settings}{body}")));
    assert_lacks(&svg, &["onerror", "javascript"]);
    assert!(svg == drawing(&project(body)).0);
}

#[test]
fn one_that_cannot_be_drawn_is_reported_at_its_line_and_stays_code() {
    for (diagram, finding) in [
        ("graph TD\n  A --> B\n  B --> ]", "docs/index.md:6 bad-diagram"),
        ("mindmap\n  root", "docs/index.md:4 bad-diagram"),
        (&"%% long\n".repeat(7000), "docs/index.md:4 limit-exceeded"),
    ] {
        let project = project(diagram);
        assert_eq!(project.findings(), [finding]);
        assert_contains(&project.build().article("/"), &["<code class=\"language-mermaid\">"]);
    }
}

#[test]
fn a_project_that_names_the_script_leaves_the_drawing_to_it() {
    let project = project("mindmap\n  root");
    project.write("portolan.yaml", "mermaid: https://example.org/mermaid.js\n");
    assert_contains(&project.build().article("/"), &["<pre class=\"mermaid\">mindmap"]);
    assert_eq!(project.findings(), [""; 0]);
}
