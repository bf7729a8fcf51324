//! Markdown, directives, includes and links.

use crate::support::{Project, assert_contains, assert_lacks};

/// The content of the page that `markdown` gives, which must raise no finding.
#[track_caller]
fn article(markdown: &str, others: &[(&str, &str)]) -> String {
    let project = Project::of(&[&[("docs/page.md", markdown)], others].concat());
    project.run(&["build", "--strict"]).assert_status(0);
    project.article("page").replace("\n\n", "\n")
}

#[test]
fn headings_have_githubs_anchors() {
    let headings =
        "# T\n## Downloads for v1.17.0\n## 下载\n## Test (~10 min.)\n## a < b\n## Fixed\n## Fixed\n## Own {#mine}\n";
    let links =
        "[a](#downloads-for-v1170) [b](#下载) [c](#test-10-min) [d](#a--b) [e](#fixed-1) [f](#mine) [g](#:~:text=a)";
    assert_contains(&article(&format!("{headings}\n{links}"), &[]), &["id=\"a--b\"", "id=\"fixed-1\"", "id=\"mine\""]);
}

#[test]
fn an_anchor_has_an_emojis_name_and_the_space_before_a_final_tag() {
    let markdown = "# T\n## :bug: Fixes\n## Setup <a name=\"old\"></a>\n\n[a](#setup)";
    assert_contains(
        &article(markdown, &[]),
        &["id=\"bug-fixes\">🐛 Fixes", "id=\"setup-\"", "<a href=\"../page/#setup-\">a"],
    );
    assert_contains(&article(markdown, &[("mkdocs.yml", "site_name: A")]), &["id=\"bug-fixes\"", "id=\"fixes\""]);
}

#[test]
fn a_title_comes_from_front_matter_then_heading_then_name_and_is_shown_once() {
    let project = Project::of(&[
        ("docs/a.md", "\u{FEFF}---\ntitle: Given\n---\n# Given\ntext"),
        ("docs/b.md", "+++\nweight = 1\n+++\n<aside><h1>Aside</h1></aside>\n\n# From `code`"),
        ("docs/02-by_name.md", "text"),
        ("docs/draft.md", "---\ndraft: true\n---\n"),
    ]);
    assert_eq!(project.guide_titles(), ["By name", "Given", "From code"]);
    assert_eq!(project.build().article("a").matches("Given").count(), 1);
}

#[test]
fn every_spelling_of_an_admonition_gives_the_same_html() {
    let wanted = article("> [!WARNING]\n> Mind *this*.\n", &[]);
    assert_contains(&wanted, &["warning", "<em>this</em>"]);
    for spelling in [
        "!!! warning\n    Mind *this*.\n",
        "!!!warning\n\n    Mind *this*.\n",
        ":::warning\nMind *this*.\n:::\n",
        "{{% alert color=\"warning\" %}}\nMind *this*.\n{{% /alert %}}\n",
    ] {
        assert_eq!(article(spelling, &[]), wanted, "{spelling}");
    }
}

#[test]
fn a_quote_may_hold_several_alerts_and_name_any_usual_tone() {
    let words = |markdown| article(markdown, &[]).replace('\n', "");
    let wanted = words("!!! note\n    A\n\n!!! danger\n    B\n\n> [!unknown] C");
    assert_eq!(words("> [!NOTE]\n> A\n>\n> [!DANGER]\n> B\n\n> [!unknown] C"), wanted);
    assert_eq!(words("> [!NOTE]\n> A\n\n> [!danger]\n>\n> B\n\n> [!unknown] C"), wanted);
}

#[test]
fn an_html_box_whose_class_names_a_tone_is_an_admonition() {
    for (start, end, tone) in [
        ("<aside class=\"note warning\">", "</aside>", "warning"),
        ("<div class=\"tip\">", "</div>", "tip"),
        ("<div class=\"alert alert-danger\">", "</div>", "caution"),
    ] {
        let page = article(&format!("{start}\n\n<h1>Mind</h1>\n\nInside.\n\n{end}\n\nOutside."), &[]);
        let (inside, outside) = page.split_once("</div>").unwrap();
        assert_contains(inside, &[&format!("admonition {tone}"), ">Mind<", "<p>Inside.</p>"]);
        assert_contains(outside, &["<p>Outside.</p>"]);
    }
    assert_lacks(&article("<div class=\"summary\">a</div>\n\n<aside>b</aside>", &[]), &["admonition"]);
}

#[test]
fn a_comment_leaves_nothing_behind() {
    for comment in [
        "{{< comment >}}hidden{{< /comment >}}",
        "{{< comment >}}\nhidden\n{{< /comment >}}",
        "{{< comment >}}hidden\n\n- hidden{{< /comment >}}",
    ] {
        assert_eq!(article(&format!("A\n\n{comment}\n\nB"), &[]), article("A\n\nB", &[]), "{comment}");
    }
}

#[test]
fn a_refresh_redirects_only_to_another_page_of_the_site() {
    let refresh = |url| format!("<meta http-equiv=\"Refresh\" content=\"0; URL='{url}'\">");
    let project = Project::of(&[
        ("portolan.yaml", "base_url: /p"),
        ("docs/index.md", &refresh("/start/")),
        ("docs/start.md", "# Start"),
        ("docs/away.md", &refresh("https://example.org/")),
        ("docs/itself.md", &refresh("itself.md")),
        ("docs/script.md", &refresh("javascript:a()")),
    ]);
    assert_eq!(project.findings(), ["docs/script.md:1 unsafe-link"]);
    assert_contains(&project.build().page(""), &["content=\"0; url=/p/start/\">", "moved to <a href=\"/p/start/\">"]);
    assert_contains(&project.article("away"), &["moved to <a href=\"https://example.org/\">"]);
    for page in ["away", "itself", "script"] {
        assert_lacks(&project.page(page), &["http-equiv"]);
    }
}

#[test]
fn every_spelling_of_tabs_gives_the_same_html() {
    let wanted = article("=== \"One\"\n\n    First\n\n=== \"Two\"\n\n    Second\n", &[]);
    assert_contains(&wanted, &["tab-group", "One", "<p>Second</p>"]);
    for spelling in [
        "{{< tabpane text=true >}}\n{{% tab header=\"One\" %}}\nFirst\n{{% /tab %}}\n{{% tab \"Two\" %}}\nSecond\n{{% /tab %}}\n{{< /tabpane >}}\n",
        "{{#tabs name:\"a\" tabs:\"One,Two\"}}\n{{#tab One}}\nFirst\n{{#/tab }}\n{{#tab Two}}\nSecond\n{{#/tab }}\n{{#/tabs }}\n",
        "<Tabs>\n<TabItem label=\"One\">\n\nFirst\n\n</TabItem>\n<TabItem label=\"Two\">\n\nSecond\n\n</TabItem>\n</Tabs>\n",
    ] {
        assert_eq!(article(spelling, &[]), wanted, "{spelling}");
    }
}

#[test]
fn every_spelling_of_an_include_brings_the_file() {
    let files = [("parts/a.md", "Shared [link](../docs/page.md)."), ("parts/a.txt", "from a file\n")];
    for spelling in [
        "{!parts/a.X!}",
        "--8<-- \"parts/a.X\"",
        "{{#include ../parts/a.X}}",
        "{{< readfile file=\"/parts/a.X\" >}}",
        "{% include \"parts/a.X\" %}",
    ] {
        assert_contains(&article(&spelling.replace('X', "md"), &files), &["<p>Shared <a href="]);
        let fenced = article(&format!("```text\n{}\n```", spelling.replace('X', "txt")), &files);
        assert_contains(&fenced, &["from a file", "parts/a.txt"]);
    }
}

#[test]
fn only_jinjas_include_drops_the_raw_wrappers_of_its_file() {
    let files = [("a.txt", "{% raw %}\na: {{ .x }}\nb: {%- endraw %}{% raw %}{% if %}\n{% endraw %}\n")];
    for markdown in ["```text\n{% include 'a.txt' %}\n```", "{% include 'a.txt' %}"] {
        assert_contains(&article(markdown, &files), &[">a: {{ .x }}\nb: {% if %}</code>"]);
    }
    assert_contains(&article("```text include=a.txt\n```", &files), &["{% raw %}"]);
}

#[test]
fn template_syntax_and_placeholders_stay_text() {
    let page = article(
        "{% raw %}{{ .Values.x }}{% endraw %} and <operator>\n\n```yaml\na: {{ .Values.y }}\n{{- include \"z\" . }}\n```\n",
        &[],
    );
    assert_contains(&page, &["<p>{{ .Values.x }} and &lt;operator&gt;", "{{ .Values.y }}", "include"]);
}

#[test]
fn the_form_of_an_address_is_no_link() {
    let html = article("Use http://example.org:port/x, such as http://example.org:80/x\n", &[]);
    assert_contains(&html, &["Use http://example.org:port/x, such as <a href=\"http://example.org:80/x\">"]);
}

#[test]
fn a_snippet_follows_its_symbol_and_warns_at_the_fence_when_it_is_gone() {
    let project = Project::of(&[
        ("portolan.yaml", "repository: https://forge.example/a/b\nbranch: main"),
        ("docs/page.md", "# T\n\n```go include=api/a.go symbol=Probe\n```\n"),
        ("api/a.go", "package api\n\ntype Other int\n\n// Probe checks.\ntype Probe struct{}\n"),
    ]);
    let page = project.build().article("page");
    assert_contains(&page, &["Probe checks.", "https://forge.example/a/b/blob/main/api/a.go#L5"]);
    assert_lacks(&page, &["Other"]);
    project.write("api/a.go", "package api\n\ntype Other int\n");
    assert_eq!(project.findings(), ["docs/page.md:3 missing-include"]);
}

#[test]
fn an_include_cycle_is_reported_where_it_closes() {
    let project = Project::of(&[("docs/a.md", "A\n\n{!parts/b.md!}"), ("parts/b.md", "B\n\n{!docs/a.md!}")]);
    assert_eq!(project.findings(), ["parts/b.md:3 include-cycle"]);
    assert_contains(&project.build().article("a"), &["<p>B</p>"]);
}

#[test]
fn an_unknown_directive_keeps_its_text_warns_once_and_can_be_mapped_or_defined() {
    let project = Project::of(&[(
        "docs/a.md",
        "{{% aside %}}\nkept\n{{% /aside %}}\n\n{{< state level=\"<b>\" >}}\n\n{{< state >}}",
    )]);
    assert_eq!(project.findings(), ["docs/a.md:1 unknown-directive", "docs/a.md:5 unknown-directive"]);
    assert_contains(&project.build().article("a"), &["kept", "state · level: <b>&lt;b&gt;</b>"]);

    project.write("portolan.yaml", "directives: {aside: tip}");
    project
        .write("templates/own.html", "{% component state(level=\"none\") %}<mark>{{ level }}</mark>{% endcomponent %}");
    project.run(&["build", "--strict"]).assert_status(0);
    assert_contains(&project.article("a"), &["tip", "<mark>&lt;b&gt;</mark>", "<mark>none</mark>"]);
}

#[test]
fn links_that_work_on_the_forge_or_the_old_site_work_under_a_base_path() {
    let links =
        ["./b.md#x", "sub/README.md", "sub", "../b/", "/b/", "/docs/b/", "/docs/b.md", "b.md#old", "../Makefile"];
    let markdown: String = links.iter().map(|link| format!("[a]({link})\n")).collect();
    let project = Project::of(&[
        ("portolan.yaml", "repository: git@forge.example:a/b.git\nbase_url: /p"),
        ("docs/a.md", &format!("{markdown}<a href=\"b.md\"><img src=\"i%20j.png\"></a>")),
        ("docs/b.md", "## X\n<a name=\"old\"></a>"),
        ("docs/sub/README.md", "# Sub"),
        ("docs/i j.png", "image"),
        ("Makefile", ""),
    ]);
    project.run(&["build", "--strict"]).assert_status(0);
    let page = project.article("a");
    let found: Vec<_> = page.split("<a href=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    let forge = "https://forge.example/a/b/blob/HEAD/Makefile";
    assert_eq!(
        found[..10],
        ["/p/b/#x", "/p/sub/", "/p/sub/", "/p/b/", "/p/b/", "/p/b/", "/p/b/", "/p/b/#old", forge, "/p/b/"]
    );
    assert_contains(&page, &["src=\"/p/i%20j.png\""]);
    assert_eq!(project.read("public/i j.png"), "image");
}

#[test]
fn a_link_to_the_repositorys_readme_does_not_lead_to_that_of_the_guides() {
    let files =
        [("portolan.yaml", "repository: https://forge.example/a/b"), ("README.md", "## X"), ("docs/README.md", "")];
    assert_contains(&article("[a](/README.md#x)", &files), &["blob/HEAD/README.md#x"]);
}

#[test]
fn an_unknown_directive_as_a_links_target_is_reported_once() {
    let project = Project::of(&[("book.toml", ""), ("src/a.md", "[a]({{#download asset:\"a.yaml\"}})")]);
    assert_eq!(project.findings(), ["src/a.md:1 unknown-directive"]);
}

#[test]
fn a_link_card_is_a_link_with_its_description() {
    let page = article("{{< link-card title=\"Next\" href=\"b.md\" description=\"Read on\" >}}", &[("docs/b.md", "")]);
    assert_contains(&page, &["<a href=\"../b/\">Next</a>", "Read on"]);
}

#[test]
fn a_ref_finds_a_page_by_its_name_even_if_hugos_configuration_is_elsewhere() {
    assert_contains(&article("[a]({{<ref \"far\">}})", &[("docs/deep/far.md", "")]), &["href=\"../deep/far/\""]);
}

#[test]
fn guides_that_want_one_url_each_get_a_page() {
    let project =
        Project::of(&[("docs/a.md", "# File"), ("docs/a/README.md", "# Readme"), ("docs/search.md", "# Mine")]);
    assert_eq!(project.guide_urls(), ["/a/", "/a/README/", "/search-guide/"]);
    project.run(&["check"]).assert_status(0);
}

#[test]
fn mermaid_is_code_until_the_script_is_named() {
    let fence = "```mermaid\ngraph TD; A-->B\n```";
    assert_lacks(&article(fence, &[]), &["<pre class=\"mermaid\">"]);
    assert_contains(
        &article(fence, &[("portolan.yaml", "mermaid: m.js"), ("m.js", "")]),
        &["<pre class=\"mermaid\">graph TD; A--&gt;B"],
    );
}

#[test]
fn a_fence_can_have_a_title_marked_lines_and_an_alias() {
    let page = article("```golang title=\"main.go\" hl_lines=\"2\"\npackage main\nfunc a() {}\n```", &[]);
    assert_contains(&page, &["main.go", "<mark>", "hl-keyword"]);
}

#[test]
fn a_parameter_is_shown_as_it_is_written() {
    let guide = "{{< param version >}} {{< param answer >}} {{< param port >}}";
    let project =
        Project::of(&[("docs/index.md", guide), ("portolan.yaml", "params: {version: 1.30, answer: no, port: 80}")]);
    assert_contains(&project.build().article("/"), &["1.30 no 80"]);
}

#[test]
fn front_matter_counts_inside_a_comment() {
    let project = Project::of(&[("docs/a.md", "<!--\n---\nslug: b\n---\n-->\n\n# Title\n\n[x](gone.md)")]);
    assert_eq!(project.guide_urls(), ["/b/"]);
    assert_eq!(project.findings(), ["docs/a.md:9 broken-link"]);
}

#[test]
fn videos_are_links_and_a_shortcode_with_a_language_holds_code() {
    let guide = "{{< youtube id=\"abc\" >}}\n\n{{< codeBox lang=\"bash\" >}}\n# For Linux\n{{< /codeBox >}}\n";
    let project = Project::of(&[("docs/index.md", guide)]);
    project.run(&["build", "--strict"]).assert_status(0);
    assert_contains(&project.article("/"), &["href=\"https://youtu.be/abc\"", "hl-comment\"># For Linux"]);
}

#[test]
fn front_matter_may_follow_a_licence() {
    let project = Project::of(&[
        ("docs/a.md", "<!--\nMIT\n-->\n\n---\ntitle: Boil\n---\n\n[a](gone.md)\n"),
        ("docs/b.md", "<!-- MIT -->\n\n---\n\nNote: hot\n\n---\n"),
    ]);
    assert_eq!(project.guide_titles(), ["Boil", "B"]);
    assert_contains(&project.build().article("b"), &["Note: hot"]);
    assert_eq!(project.findings(), ["docs/a.md:9 broken-link"]);
}
