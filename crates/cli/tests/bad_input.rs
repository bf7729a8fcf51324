//! Files as people save them.

use std::collections::BTreeMap;

use crate::support::{EVERY_KIND, Project, assert_contains, files_in, utf16};

/// The inputs that [`EVERY_KIND`] lacks.
const CHART_MACROS_AND_FORGE: &str = r#"-- portolan.yaml --
sources: {releases: [releases.json]}
-- mkdocs.yml --
site_name: Kettles
plugins:
  - macros: {include_yaml: [versions.yml]}
-- versions.yml --
release: v1.1.0
-- docs/index.md --
# Home

{% if release %}
```sh
helm install kettle ./chart \
  --set image.tag={{ release }}
```
{% endif %}

```mermaid
flowchart LR
  Fill --> Boil
```
-- chart/Chart.yaml --
name: kettle
version: 1.1.0
-- chart/values.yaml --
# -- How many.
# Two are safer.
replicas: 1
image:
  # The tag.
  tag: latest
-- chart/values.schema.json --
{"properties": {"replicas": {"type": "integer", "minimum": 1}}}
-- chart/templates/pod.yaml --
replicas: {{ .Values.replicas }}
image: {{ .Values.image.tag }}
-- releases.json --
[{"tag_name": "v1.1.0", "published_at": "2031-04-05T08:00:00Z", "body": "- A lid. #7"}]
"#;

fn built_with(archive: &str, change: impl Fn(&str) -> Vec<u8>) -> BTreeMap<String, Vec<u8>> {
    let project = Project::new(archive);
    for path in files_in(&project.path("")).keys() {
        project.write(path, change(&project.read(path)));
    }
    project.run(&["build", "--strict"]).assert_status(0);
    files_in(&project.path("public"))
}

#[test]
fn ordinary_variants_give_the_same_site() {
    assert_variants_agree(EVERY_KIND);
}

#[test]
fn ordinary_variants_give_the_same_chart_macros_diagram_and_releases() {
    assert_variants_agree(CHART_MACROS_AND_FORGE);
}

#[track_caller]
fn assert_variants_agree(archive: &str) {
    type Variant = fn(&str) -> Vec<u8>;
    let variants: [(&str, Variant); 6] = [
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("BOM", |text| format!("\u{FEFF}{text}").into()),
        ("UTF-16", utf16),
        ("no final newline", |text| text.trim_end().into()),
        ("final blank lines", |text| format!("{text}\n\n").into()),
        ("trailing spaces", |text| {
            text.lines()
                .map(|line| {
                    format!("{line}{}\n", if line.starts_with("  ") || line.ends_with('\\') { "" } else { " " })
                })
                .collect::<String>()
                .into()
        }),
    ];
    let clean = built_with(archive, |text| text.into());
    for (name, variant) in variants {
        let built = built_with(archive, variant);
        // Code is shown as it is written, with the spaces at the ends of its lines.
        let is_kept = |byte: &&u8| **byte != b' ' || name != "trailing spaces";
        let is_same = |path| {
            built.get(path).is_some_and(|bytes| bytes.iter().filter(is_kept).eq(clean[path].iter().filter(is_kept)))
        };
        let different: Vec<_> = clean.keys().filter(|path| !is_same(*path)).collect();
        assert!(different.is_empty(), "{name}: {different:?}");
    }
}

#[test]
fn names_may_have_spaces_other_letters_and_any_case_of_extension() {
    let project = Project::of(&[
        ("portolan.yml", "title: Short"),
        ("docs/Déjà vu.MD", "# A"),
        ("docs/index.md", "[a](<Déjà vu.MD>)"),
    ]);
    project.run(&["build", "--strict"]).assert_status(0);
    assert_contains(&project.page(""), &["Short", "D%C3%A9j%C3%A0%20vu/"]);
}

#[test]
fn a_file_that_cannot_be_decoded_is_named_with_the_cause_unless_it_is_no_documentation() {
    let project = Project::of(&[("docs/empty.md", ""), ("empty.go", ""), ("empty.proto", ""), ("CHANGELOG.md", "")]);
    project.write("docs/a.md", b"# A\n\ncaf\xE9\n");
    project.write("data.json", b"\xFF\x00\xFE");
    assert_eq!(project.findings(), ["docs/a.md:3 unreadable-file"]);
    assert_contains(&project.run(&["build"]).assert_status(0).stderr, &["`docs/a.md`: it is not UTF-8 text"]);
}

#[test]
fn tabs_indent_markdown_as_spaces_do() {
    let markdown = "!!! note\n    A\n\n    - b\n        - c\n\n=== \"D\"\n\n    ```\n    e\n    ```\n\n1. f\n\n    !!! tip\n        g\n";
    let notes = "## v1.0.0\n\n- a (#1)\n    - b\n";
    let built = |indent| {
        let project = Project::new("");
        project.write("docs/a.md", markdown.replace("    ", indent));
        project.write("CHANGELOG.md", notes.replace("    ", indent));
        (project.build().article("a"), project.export("releases"))
    };
    assert_eq!(built("\t"), built("    "));
}

#[test]
fn another_locale_and_time_zone_give_the_same_site() {
    let project = Project::new(EVERY_KIND);
    let settings = [("LC_ALL", "tr_TR.ISO-8859-9"), ("LANG", "tr_TR"), ("TZ", "Pacific/Kiritimati")];
    assert!(project.command(&["build"]).envs(settings).output().unwrap().status.success());
    assert!(files_in(&project.path("public")) == built_with(EVERY_KIND, |text| text.into()));
}

#[test]
fn a_schema_with_a_slip_is_never_misread_in_silence() {
    for (path, right, wrong, said) in [
        ("crds/widget.yaml", "minimum: 1", "minimum: \"1\"", "`minimum` must be a number"),
        ("crds/widget.yaml", "apiVersion: ", "apiVersion:\u{A0}", "a no-break space"),
        ("openapi.json", "{\"openapi", "// exported\n{\"openapi", "openapi.json:"),
        ("portolan.yaml", "title: ", "title:\u{A0}", "a no-break space"),
    ] {
        let project = Project::new(EVERY_KIND);
        project.write(path, project.read(path).replace(right, wrong));
        assert_contains(&project.run(&["check"]).assert_status(1).stderr, &[said]);
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_is_passed_over_and_a_file_that_may_not_be_read_is_named() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let project = Project::of(&[("docs/a.md", "{!docs/pipe.md!}"), ("docs/locked.md", "")]);
    assert!(std::process::Command::new("mkfifo").arg(project.path("docs/pipe.md")).status().unwrap().success());
    fs::set_permissions(project.path("docs/locked.md"), fs::Permissions::from_mode(0o000)).unwrap();
    let mut wanted = vec!["docs/a.md:1 missing-include"];
    // The superuser may read any file.
    wanted.extend(fs::read(project.path("docs/locked.md")).err().map(|_| "docs/locked.md:1 unreadable-file"));
    assert_eq!(project.findings(), wanted);
}
