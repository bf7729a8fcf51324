//! Input past a limit is refused by name, in little memory.

use std::process::Command;

use serde_json::{Value as Json, json};

use crate::support::{EVERY_KIND, Project, Run, assert_contains};

/// Builds `project` as on a machine with many cores, in 1 GiB of address space where the system can cap that.
fn build_capped(project: &Project) -> Run {
    let cap = if cfg!(target_os = "linux") { "ulimit -v 1048576" } else { return project.run(&["build"]) };
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{cap} && exec \"$0\" build"), env!("CARGO_BIN_EXE_portolan")]);
    Run::of(shell.current_dir(project.path("")).env("RAYON_NUM_THREADS", "32").env("NO_COLOR", "1"))
}

#[track_caller]
fn assert_refused(files: &[(&str, &str)], limit: &str) {
    let run = build_capped(&Project::of(&[&[("docs/index.md", "")], files].concat()));
    assert!(matches!(run.status, Some(0 | 1)), "{}: {}", files[0].0, run.stderr);
    assert_contains(&run.stderr, &[&format!("limit of {limit}")]);
}

fn crd(yaml: &str) -> String {
    format!("kind: CustomResourceDefinition\n{yaml}\nspec: {{names: {{kind: A}}}}")
}

#[test]
fn an_ordinary_site_builds_under_the_cap() {
    assert_contains(&build_capped(&Project::new(EVERY_KIND)).assert_status(0).stderr, &["no warnings"]);
}

#[test]
fn aliases_are_bounded_wherever_yaml_is_read() {
    let wide = format!("a: &a [{}]\nb: [{}]", "x,".repeat(3000), "*a,".repeat(3000));
    let long = format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a,".repeat(30_000));
    let level = |level: usize| format!("\na{}: &a{0} [{}]", level + 1, format!("*a{level},").repeat(9));
    let deep = format!("a0: &a0 x{}", (0..12).map(level).collect::<String>());
    for yaml in [wide, long, deep] {
        let (guide, crd) = (format!("---\n{yaml}\n---\n"), crd(&yaml));
        for file in [("docs/a.md", &*guide), ("crd.yaml", &crd), ("portolan.yaml", &yaml), ("mkdocs.yml", &yaml)] {
            assert_refused(&[file], "1,000,000 values or 64 MiB");
        }
    }
}

#[test]
fn nesting_is_bounded_in_every_language() {
    let many = |opener: &str| opener.repeat(20_000);
    for (path, text) in [
        ("docs/a.md", many(">")),
        ("docs/a.md", many("<div>")),
        ("docs/a.md", many(":::note\n")),
        ("docs/a.md", format!("{}b{}", many("*a "), many(" a*"))),
        ("CHANGELOG.md", format!("## v1.0.0\n\n{}", many(">"))),
        ("crd.yaml", crd(&format!("a: {}", many("[")))),
        ("crd.yaml", crd(&format!("a:\n{}", many("- ")))),
        ("openapi.json", format!("{{\"openapi\": \"3.0.0\", \"a\": {}", many("["))),
        ("api/v1/types.go", format!("// +groupName=a.org\npackage v1\ntype A {}", many("struct { B "))),
        ("a.proto", many("message A {")),
    ] {
        assert_refused(&[(path, &text)], "128 levels");
    }
    assert_refused(&[("docs/a.md", &format!("+++\na = {}\n+++\n", many("[")))], "80 levels");
}

/// A guide, and `count` parts that each include the next as `text` says.
fn chain_of_includes(count: usize, text: impl Fn(String) -> String) -> Project {
    let project = Project::of(&[("docs/a.md", "{!p1.md!}"), (&format!("p{}.md", count + 1), "The end")]);
    (1..=count).for_each(|part| project.write(&format!("p{part}.md"), text(format!("{{!p{}.md!}}\n\n", part + 1))));
    project
}

#[test]
fn includes_are_bounded() {
    assert_contains(&build_capped(&chain_of_includes(20, |next| next)).stderr, &["limit of 16 levels"]);
    assert_contains(&build_capped(&chain_of_includes(12, |next| next.repeat(9))).stderr, &["limit of 2000 files"]);
    let lines = "x\n".repeat(100_000);
    assert_refused(&[("docs/a.md", &"```text include=a.txt lines=1\n```\n".repeat(200)), ("a.txt", &lines)], "32 MiB");
    let indented = format!("```\na\n{}{{!a.txt!}}\n```", " ".repeat(100_000));
    assert_refused(&[("docs/a.md", &indented), ("a.txt", &lines)], "32 MiB");
}

#[test]
fn the_deepest_page_within_the_limits_fits_the_stack() {
    let project = chain_of_includes(15, |next| ":::tab\n:::note\n".repeat(62) + &next);
    build_capped(&project).assert_status(0);
    assert_contains(&project.page("a"), &["The end"]);
}

#[test]
fn directives_cannot_multiply_a_text() {
    let long = "y".repeat(100_000);
    for guide in [
        format!("---\na: {long}\n---\n{}", "{{< param a >}} ".repeat(30_000)),
        format!("> {}{}", " ".repeat(100_000), "{{< note />}}".repeat(30_000)),
    ] {
        assert_refused(&[("docs/a.md", &guide)], "4 times its size");
    }
}

#[test]
fn references_that_multiply_or_go_round_are_bounded() {
    let to = |number: usize| json!({"$ref": format!("#/definitions/D{number}")});
    let openapi = |define: &dyn Fn(usize) -> Json| {
        let mut definitions: Json = (0..40).map(|number| (format!("D{number}"), define((number + 1) % 40))).collect();
        let kind = json!([{"group": "example.org", "version": "v1", "kind": "K"}]);
        definitions["K"] = json!({"x-kubernetes-group-version-kind": kind, "properties": {"spec": to(0)}});
        json!({"swagger": "2.0", "definitions": definitions}).to_string()
    };
    let fields = openapi(&|next| json!({"properties": {"a": to(next), "b": to(next)}}));
    assert_refused(&[("openapi.json", &fields)], "100,000 fields");

    let example = "```yaml\napiVersion: example.org/v1\nkind: K\nspec: {a: 1}\n```";
    for keyword in ["allOf", "anyOf", "oneOf"] {
        let branches = openapi(&|next| json!({keyword: [to(next), to(next)]}));
        build_capped(&Project::of(&[("openapi.json", &branches), ("docs/a.md", example)])).assert_status(0);
    }
}

#[test]
fn a_huge_file_is_refused_if_it_is_documentation_and_else_passed_over() {
    let project = Project::of(&[("docs/index.md", "")]);
    for path in ["docs/huge.md", "dump.json"] {
        std::fs::File::create(project.path(path)).unwrap().set_len(4 << 30).unwrap();
    }
    assert_contains(&build_capped(&project).stderr, &["limit of 16 MiB"]);
    assert_eq!(project.findings(), ["docs/huge.md:1 limit-exceeded"]);
}

#[test]
fn markdown_is_bounded_in_size_and_in_signs() {
    let table = |rows: usize| format!("|a|b|\n|-|-|\n{}", "|c|d|\n".repeat(rows));
    assert_refused(&[("docs/a.md", &table(260_000))], "1,000,000 signs of markup");
    assert_refused(&[("CHANGELOG.md", &"word ".repeat(4 << 20))], "16 MiB");
}

#[test]
fn html_that_leaves_out_end_tags_does_not_nest() {
    let rows = "<tr><th><b>a<td><p>b<p>c<td><ul><li>d<li>e</ul>".repeat(200);
    let project = Project::of(&[("docs/index.md", &format!("<table><thead><tr><th>h<tbody>{rows}</table></b>"))]);
    assert_eq!(project.findings(), [""; 0]);
    let row = "<tr><th><b>a</b></th><td><p>b</p><p>c</p></td><td><ul><li>d</li><li>e</li></ul></td></tr>";
    assert_contains(
        &project.build().article("/"),
        &[&format!("<th>h</th></tr></thead><tbody>{}</tbody>", row.repeat(200))],
    );
}

/// An OpenAPI file in which each of `kinds` has a `spec` that expands to two to the power of its number of fields.
fn kinds_of_sizes(kinds: impl Iterator<Item = usize>) -> String {
    let to = |number: usize| json!({"$ref": format!("#/definitions/D{number}")});
    let define =
        |number: usize| (format!("D{number}"), json!({"properties": {"a": to(number - 1), "b": to(number - 1)}}));
    let mut definitions: Json = (1..16).map(define).collect();
    definitions["D0"] = json!({"type": "string"});
    for (number, size) in kinds.enumerate() {
        let kind = json!([{"group": "example.org", "version": "v1", "kind": format!("K{number}")}]);
        definitions[format!("K{number}")] =
            json!({"x-kubernetes-group-version-kind": kind, "properties": {"spec": to(size - 1)}});
    }
    json!({"swagger": "2.0", "definitions": definitions}).to_string()
}

#[test]
fn many_large_kinds_are_bounded_and_many_small_ones_cost_a_large_one_nothing() {
    assert_refused(&[("openapi.json", &kinds_of_sizes([16; 27].into_iter()))], "500,000 fields for all Kinds");
    let project = Project::of(&[("openapi.json", &kinds_of_sizes([11].into_iter().chain([1; 2000])))]);
    assert_eq!(project.findings(), [""; 0]);
    assert_eq!(project.ids().iter().filter(|id| id.starts_with("api:example.org/v1/K0.")).count(), (1 << 11) - 1);
}

#[test]
fn inheritance_past_the_limit_is_reported() {
    let define = |number: usize| {
        let base = json!({"$ref": format!("#/definitions/D{}", number + 1)});
        (format!("D{number}"), json!({"allOf": [base, {"properties": {format!("f{number}"): {"type": "string"}}}]}))
    };
    let mut definitions: Json = (0..140).map(define).collect();
    definitions["D140"] = json!({"type": "object"});
    assert_refused(
        &[("openapi.json", &json!({"swagger": "2.0", "definitions": definitions}).to_string())],
        "128 levels",
    );
}
