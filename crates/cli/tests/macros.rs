//! The Jinja of MkDocs' macros plugin.

use crate::{dialects::body, support::Project};

/// A project whose plugin has `options`, with `more` in its mkdocs.yml.
fn project(options: &str, more: &str, guide: &str) -> Project {
    let config = format!("site_name: S\nplugins: [{{macros: {{{options}}}}}]\n{more}");
    Project::of(&[("mkdocs.yml", &config), ("docs/index.md", guide)])
}

fn shown(project: &Project, arguments: &[&str]) -> String {
    project.run(&[&["build"], arguments].concat()).assert_status(0);
    body(project)
}

#[test]
fn values_come_from_the_page_the_command_line_params_files_and_extra() {
    let guide =
        "---\na: page\n---\n{{ a }} {{ b }} {{ c }} {{ d }} {{ e }} {{ t.e }} {{ config.site_name }} {{ f('g') }}\n";
    let project = project("include_yaml: [v.yml, {t: w.yml}]", "extra: {a: x, b: x, c: x, d: x, e: 1.30}", guide);
    project.write("v.yml", "d: file\n");
    project.write("w.yml", "e: table\n");
    project.write("portolan.yaml", "params: {b: x, c: params}\n");
    let arguments = ["--param", "b=line=1", "--param", "f.g=called"];
    assert_eq!(shown(&project, &arguments), "<p>page line=1 params file 1.30 table S called</p>");
}

#[test]
fn statements_run_with_the_projects_delimiters() {
    let guide = "{% set p = v.split('.', maxsplit=1) -%}\n{% for x in p %}`{{{ x | ljust(2) }}}|` {% endfor %}{{ .Values.x }}\n\
                 {% raw %}{{{ v }}} {% include 'a' %}{% endraw %}\n";
    let project = project("j2_variable_start_string: '{{{', j2_variable_end_string: '}}}'", "extra: {v: 1.2.3}", guide);
    let html = "<p><code>1 |</code><code>2.3|</code> {{ .Values.x }} {{{ v }}} {% include 'a' %}</p>";
    assert_eq!(shown(&project, &[]), html);
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn a_variable_with_no_value_is_reported_once_and_stays_as_written() {
    let guide =
        "{% set m = r[:4] %}\n{{ m }} {{ r }} {{ r + 'x' }} {{ s | default('d') }} {{ k }}\n\n{{ secret }} {{ t.u }}\n";
    let project = project("", "extra:\n  k: !ENV [K, known]\n  secret: !ENV HOME\n  t: {}\n", guide);
    project.write("docs/z.md", "{{ r }}\n");
    let html = "<p>{{ m }} {{ r }} {{ r + 'x' }} d known</p><p>{{ secret }} {{ t.u }}</p>";
    assert_eq!(shown(&project, &[]), html);
    assert_eq!(project.findings(), [1, 4, 4].map(|line| format!("docs/index.md:{line} missing-value")));
}

#[test]
fn a_test_of_a_name_that_python_may_define_is_reported() {
    let project = project("", "", "{% if beta %}a{% else %}b{% endif %}\n");
    assert_eq!(project.findings(), [""; 0]);
    project.write("main.py", "");
    assert_eq!(project.findings(), ["docs/index.md:1 missing-value"]);
}

#[test]
fn a_tag_that_fails_does_not_stop_the_others() {
    let project =
        project("", "extra: {v: 1}", "{{ .Values.x }}\n{% for a in v | odd_filter %}b{% endfor %}\n{{ v }}\n");
    assert_eq!(shown(&project, &[]), "<p>{{ .Values.x }} {% for a in v | odd_filter %}b{% endfor %} 1</p>");
    assert_eq!(project.findings(), ["docs/index.md:1 bad-macro", "docs/index.md:2 bad-macro"]);
}

#[test]
fn findings_keep_the_lines_of_the_source() {
    let guide = "{% for n in range(5) %}\nline {{ n }}\n{% endfor %}\n\n!!! note\n    {{ 'a\\n\\n' }}[b](absent.md)\n";
    assert_eq!(project("", "", guide).findings(), ["docs/index.md:6 broken-link"]);
}

#[test]
fn imports_and_includes_see_the_variables_and_only_the_projects_files() {
    let guide = "{% from 'm.j2' import twice %}{% set w = 'own' %}{{ twice(v) }} {% include 'part.j2' %}\n\n\
                 ```\n{% include 'a.yaml' %}\n```\n";
    let project = project("", "extra: {v: 1}", guide);
    project.write("docs/m.j2", "{% macro twice(x) %}{{ x }}{{ x }}{% endmacro %}");
    project.write("docs/part.j2", "{{ w }}");
    project.write("docs/a.yaml", "v: {{ v }}\n");
    assert_eq!(shown(&project, &[]), "<p>11 own</p><div class=\"code\"><pre><code>v: 1</code></pre></div>");

    project.write("../outside.j2", "{{ 'SECRET' }}");
    project.write(
        "docs/index.md",
        "{% set a = 1 %}{% include '../../outside.j2' %} {% include '../../outside' ~ '.j2' %}\n",
    );
    assert!(!shown(&project, &[]).contains("SECRET"));
    assert_eq!(
        project.findings(),
        ["docs/index.md:1 missing-include", "docs/index.md:1 bad-macro", "docs/index.md:1 missing-include"]
    );
}

#[test]
fn endless_work_is_refused() {
    let endless = "{% for a in range(9999) %}{% for b in range(9999) %}text{% endfor %}{% endfor %}\n";
    let doubling = format!("{{% set a = 'aaaaaaaa' %}}{}", "{% set a = a ~ a %}".repeat(40));
    for guide in [endless, &doubling] {
        assert_eq!(project("", "", guide).findings(), ["docs/index.md:1 limit-exceeded"]);
    }
}

#[test]
fn a_page_may_opt_out() {
    let project = project("", "", "---\nrender_macros: false\n---\n{{ 1 + 1 }}\n");
    assert_eq!(shown(&project, &[]), "<p>{{ 1 + 1 }}</p>");
}
