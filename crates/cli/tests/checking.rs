//! `portolan check` as a gate: levels, formats and the baseline.

use crate::support::{EVERY_KIND, Project, assert_contains, assert_lacks};

#[test]
fn a_codes_level_can_be_changed_also_by_path() {
    let project = Project::of(&[("docs/a.md", "[a](x.md)"), ("docs/old/b.md", "[a](x.md)")]);
    project.write(
        "portolan.yaml",
        "diagnostics: {broken-link: error}\noverrides: [{paths: [docs/old], diagnostics: {broken-link: off}}]",
    );
    assert_eq!(project.findings(), ["docs/a.md:1 broken-link"]);
    project.run(&["build"]).assert_status(1);
    project.write("portolan.yaml", "diagnostics: {broken-link: note}");
    project.run(&["check"]).assert_status(0);
    project.write("portolan.yaml", "diagnostics: {broken-lnk: note}");
    assert_contains(&project.run(&["check"]).assert_status(1).stderr, &["did you mean `broken-link`?"]);
}

#[test]
fn a_flood_of_one_code_is_summed_up() {
    let project = Project::of(&[("docs/a.md", &"[a](x.md)\n".repeat(25))]);
    let said = project.run(&["check"]).stderr;
    assert_eq!(said.matches("leads to no page").count(), 10);
    assert_contains(&said, &["15 further findings", "25 warnings"]);
}

#[test]
fn a_baseline_excuses_old_findings_wherever_they_move_and_no_new_one() {
    let project = Project::of(&[("docs/a.md", "[a](x.md)")]);
    project.run(&["check", "--baseline", "old.jsonl"]).assert_status(2);
    project.run(&["check", "--baseline", "old.jsonl", "--update-baseline"]).assert_status(0);
    project.write("docs/a.md", "# Moved\n\n[a](x.md)");
    project.run(&["check", "--baseline", "old.jsonl"]).assert_status(0);
    project.write("docs/a.md", "[a](x.md) [again](x.md)");
    assert_eq!(project.run(&["check", "--baseline", "old.jsonl", "--format", "json"]).assert_status(1).rows().len(), 1);
}

#[test]
fn annotations_have_the_exact_place_and_cannot_be_forged() {
    let project = Project::of(&[("docs/a,b.md", "x [a](#%0A::error::forged%25) [b](<##[error]forged>)")]);
    let said = project.run(&["check", "--format", "github"]).assert_status(1).stdout;
    assert!(said.starts_with("::warning file=docs/a%2Cb.md,line=1,col=3,title=broken-anchor::"), "{said}");
    assert_eq!(said.lines().count(), 2);
    for said in [said, project.run(&["check"]).stderr, project.run(&["check", "--format", "json"]).stdout] {
        assert!(!said.contains("##[") && !said.lines().any(|line| line.trim_start().starts_with("::error")), "{said}");
    }
}

#[cfg(unix)]
#[test]
fn no_command_prints_a_name_or_a_line_that_a_runner_would_obey() {
    let name = "::error::forged ##vso[a] ##[b]\u{1b}[2J\n::error::again";
    let project = Project::of(&[(&format!("{name}.md"), "::error::forged [a](x.md) ##vso[a]\u{1b}[2J")]);
    let crd = Project::new(EVERY_KIND).read("crds/widget.yaml");
    project.write("old.yaml", &crd);
    project.write("new.yaml", crd.replace(" size:", &format!(" {}:", serde_json::json!(name))));
    for command in [
        "check",
        "check --format github",
        "check --format json",
        "check --explain",
        "build",
        "export pages",
        "diff old.yaml new.yaml",
        "diff old.yaml new.yaml --format json",
        "diff old.yaml new.yaml --format markdown",
    ] {
        let run = project.run(&command.split(' ').collect::<Vec<_>>());
        let said = run.stdout + &run.stderr;
        assert_contains(&said, &["forged"]);
        assert_lacks(&said, &["##vso[", "##[", "\u{1b}"]);
        assert!(!said.lines().any(|line| line.trim_start().starts_with("::error::")), "{command}: {said}");
    }
}

#[test]
fn quiet_prints_only_what_fails_and_check_writes_nothing() {
    let project = Project::of(&[("docs/a.md", "[a](x.md)")]);
    assert_contains(&project.run(&["check", "--quiet"]).assert_status(1).stderr, &["broken-link"]);
    assert!(!project.path("public").exists());
    assert_eq!(project.run(&["build", "--quiet"]).assert_status(0).stderr, "");
}

#[test]
fn a_template_that_fails_on_one_page_fails_check_at_its_line() {
    let project = Project::of(&[("docs/a.md", "# A"), ("templates/guide.html", "fine\n{{ page.absent.deeper }}")]);
    assert_eq!(project.findings(), ["templates/guide.html:2 bad-template"]);
    project.run(&["build"]).assert_status(1);
    assert!(!project.path("public").exists());
}

#[test]
fn updating_a_baseline_replaces_no_other_file() {
    let project = Project::of(&[("docs/index.md", "[a](gone.md)")]);
    project.run(&["check", "--baseline", "docs/index.md", "--update-baseline"]).assert_status(2);
    assert_eq!(project.read("docs/index.md"), "[a](gone.md)");
}

#[test]
fn a_missing_file_that_the_configuration_names_is_an_error() {
    for setting in ["logo: gone.svg", "extra_css: [gone.css]", "extra_js: [gone.js]"] {
        let project = Project::of(&[("docs/index.md", "Text"), ("portolan.yaml", setting)]);
        assert_eq!(project.findings(), ["portolan.yaml:1 bad-config"]);
        project.run(&["build"]).assert_status(1);
    }
}

#[test]
fn a_mistyped_include_is_reported() {
    for arguments in ["regoin=r", "line=1", "lines=0", "lines=2-1"] {
        let guide = format!("```yaml include=a.yaml {arguments}\n```\n");
        let project = Project::of(&[("docs/index.md", &guide), ("docs/a.yaml", "a: 1\nb: 2\n")]);
        assert_eq!(project.findings(), ["docs/index.md:1 missing-include"], "{arguments}");
    }
}

#[test]
fn a_column_in_yaml_counts_characters_once() {
    let project =
        Project::of(&[("docs/a.md", ""), ("mkdocs.yml", "site_name: K\nnav: [{Été à Zürich: a.md}, gone.md]")]);
    let finding = &project.run(&["check", "--format", "json"]).rows()[0];
    assert_eq!((&finding["line"], &finding["column"]), (&2.into(), &29.into()));
}

#[test]
fn each_of_several_findings_on_a_line_has_its_own_column() {
    let project =
        Project::of(&[("docs/a.md", "é [a](b.md) é [c](d.md)\n\n[e](f.md)"), ("docs/g.md", "\n\né [h](i.md)")]);
    let rows = project.run(&["check", "--format", "json"]).rows();
    assert_eq!(rows.iter().map(|row| row["column"].clone()).collect::<Vec<_>>(), [3, 15, 1, 3]);
}

#[test]
fn a_long_list_of_sections_is_cut_short_on_the_pages_inside_them() {
    let project = Project::of(&[]);
    (100..200).for_each(|number| project.write(&format!("docs/part{number}/page.md"), "# Page"));
    let page = project.build().page("/part150/page/");
    assert_eq!(page.matches("depth-0").count(), 22);
    assert!(page.contains(">40 earlier<") && page.contains(">40 more<"));
}

#[test]
fn a_slip_is_mended_among_very_many_fields_and_headings() {
    let fields: serde_json::Value =
        (100..400).map(|n| (format!("field{n}"), serde_json::json!({"type": "string"}))).collect();
    let schema = serde_json::json!({"swagger": "2.0", "definitions": {"K": {"properties": fields}}}).to_string();
    let headings: String = (100..400).map(|number| format!("## Step {number}\n")).collect();
    let guide = format!("[a](api:K.feild321) [b](#setp-234)\n{headings}");
    let project = Project::of(&[("openapi.json", &schema), ("docs/a.md", &guide)]);
    let hints: Vec<_> =
        project.run(&["check", "--format", "json"]).rows().iter().map(|row| row["hint"].clone()).collect();
    assert_eq!(hints, ["did you mean `field321`?", "did you mean `#step-234`?"]);
}
