//! Guides written for MkDocs, Jekyll, mdBook and Docusaurus show what those tools show.

use regex::Regex;

use crate::support::{Project, assert_contains, assert_lacks};

/// A project with `config` in the file `name`, and one guide.
fn project(name: &str, config: &str, guide: &str) -> Project {
    Project::of(&[(name, config), ("docs/index.md", &format!("# Home\n\n{guide}"))])
}

fn mkdocs(extensions: &str, guide: &str) -> Project {
    project("mkdocs.yml", &format!("site_name: S\nmarkdown_extensions: [{extensions}]\n"), guide)
}

/// The front page's content after its title, on one line, without colours and without the wrappers of code and tables.
pub(crate) fn body(project: &Project) -> String {
    let article = project.article("/");
    let content = article.split_once("</h1>").unwrap().1.replace("&quot;", "\"");
    let colours = Regex::new(r#"(?s)<span class="hl-\w+">(.*?)</span>"#).unwrap();
    let noise = Regex::new(r#"<a class="permalink".*?</a>| (?:tabindex|role|loading)="\w+""#).unwrap();
    let content = noise.replace_all(&colours.replace_all(&content, "$1"), "").into_owned();
    content.split_whitespace().collect::<Vec<_>>().join(" ").replace("> <", "><").replace(" </", "</")
}

#[track_caller]
fn assert_shows(project: &Project, html: &str) {
    assert_eq!(body(project.build()), html);
    assert_eq!(project.findings(), [""; 0]);
}

const WARNING: &str = r#"<div class="admonition warning"><p class="admonition-title">Warning</p><p>Hot.</p></div>"#;

#[test]
fn lists_are_read_as_python_markdown_reads_them() {
    for (guide, html) in [
        ("- One\ntwo\n\n    !!! warning\n        Hot.\n", format!("<ul><li><p>One two</p>{WARNING}</li></ul>")),
        ("- One\n\n      !!! warning\n          Hot.\n", format!("<ul><li><p>One</p>{WARNING}</li></ul>")),
        ("- !!! warning\n      Hot.\n", format!("<ul><li>{WARNING}</li></ul>")),
        ("- One\n\n      two\n", "<ul><li><p>One</p><p>two</p></li></ul>".into()),
        (
            "- One\n        ```\n        a\n        ```\n",
            r#"<ul><li>One <div class="code"><pre><code>a</code></pre></div></li></ul>"#.into(),
        ),
    ] {
        assert_shows(&mkdocs("admonition", guide), &html);
    }
}

#[test]
fn headings_links_and_tables_are_read_as_python_markdown_reads_them() {
    let project = mkdocs("", "##Two\n##\u{A0}3\n\n[a](my page.md) `[b](c d.md)`\n\nx | y\n- | -\n`p|q` | r\n\n[TOC]\n");
    project.write("docs/my page.md", "# Mine\n");
    assert_shows(
        &project,
        "<h2 id=\"two\">Two</h2><h2 id=\"3\">3</h2><p><a href=\"./my%20page/\">a</a><code>[b](c d.md)</code></p><div class=\"table\"><table>\
         <thead><tr><th>x</th><th>y</th></tr></thead><tr><td><code>p|q</code></td><td>r</td></tr></table></div>",
    );
}

#[test]
fn inline_notations_apply_only_where_they_are_turned_on() {
    let guide = "++ctrl+page-up++, ==a==, ^^b c^^, x^2^, H~2~O, `#!go f()`, a CRD.\n\n*[CRD]: A definition\n";
    assert_shows(
        &mkdocs("abbr, pymdownx.keys, pymdownx.mark, pymdownx.caret, pymdownx.tilde, pymdownx.inlinehilite", guide),
        "<p><kbd>Ctrl</kbd>+<kbd>Page Up</kbd>, <mark>a</mark>, <ins>b c</ins>, x<sup>2</sup>, H<sub>2</sub>O, \
         <code>f()</code>, a <abbr title=\"A definition\">CRD</abbr>.</p>",
    );
    let project = mkdocs("", guide);
    assert_contains(&body(project.build()), &["++ctrl+page-up++, ==a==, ^^b c^^, x^2^, H~2~O, <code>#!go f()</code>"]);
    assert_eq!(project.findings(), ["docs/index.md:5 raw-syntax"]);
}

#[test]
fn an_icon_is_a_sign_or_nothing() {
    let guide =
        ":material-check: :octicons-x-16: :material-clock:{ .lg } Go :fontawesome-brands-x-twitter: `:material-a:`\n";
    assert_shows(&mkdocs("", guide), "<p>✓ ✗ Go <code>:material-a:</code></p>");
}

#[test]
fn attribute_lists_give_ids_classes_and_sizes() {
    let guide = "[Go](#p){ .md-button }\n![a](a.png#only-dark){ width=30 } *b*{: #b } up{job=\"x\"}\n{: #p }\n";
    let project = mkdocs("attr_list", guide);
    project.write("docs/a.png", "");
    assert_shows(
        &project,
        "<span id=\"p\"></span><p><span class=\"md-button\"><a href=\"./#p\">Go</a></span><img alt=\"a\" width=\"30\" \
         class=\"only-dark\" src=\"./a.png#only-dark\"><span id=\"b\"></span><em>b</em> up{job=\"x\"}</p>",
    );
}

#[test]
fn markdown_is_read_inside_html_that_asks_for_it() {
    let guide = "<details markdown=\"1\">\n    <summary>S</summary>\n    **a**\n</details>\n*b*\n";
    assert_shows(
        &mkdocs("md_in_html", guide),
        "<details><summary>S</summary><p><strong>a</strong></p></details><p><em>b</em></p>",
    );
}

#[test]
fn blocks_between_slashes_take_their_options() {
    let guide = "//// details | More\n    open: true\n\n/// admonition | Warning\n    type: warning\nHot.\n///\n////\n";
    let project = mkdocs("pymdownx.blocks.details", guide);
    assert_shows(&project, &format!("<details open><summary>More</summary>{WARNING}</details>"));
}

#[test]
fn a_tab_may_start_shown_or_start_a_group() {
    let project = mkdocs("", "=== \"A\"\n    a\n===+ \"B\"\n    b\n===! \"C\"\n    c\n");
    let tab = |mark, title: &str| {
        format!(
            "<div class=\"tab-panel\"{mark}><p class=\"tab-title\">{title}</p><p>{}</p></div>",
            title.to_lowercase()
        )
    };
    let (a, b, c) = (tab("", "A"), tab(" data-chosen", "B"), tab("", "C"));
    assert_shows(&project, &format!("<div class=\"tab-group\">{a}{b}</div><div class=\"tab-group\">{c}</div>"));
}

#[test]
fn code_keeps_its_first_line_and_numbers_its_annotations() {
    let project = mkdocs("", "```a.org/b: c\n```\n\n```\nd # (1)!\n```\n");
    let code = |text| format!("<div class=\"code\"><pre><code>{text}</code></pre></div>");
    assert_shows(&project, &(code("a.org/b: c") + &code("d # (1)")));
}

#[test]
fn the_marks_of_an_include_may_hold_escapes() {
    let project = mkdocs("", "{% include \"a.txt\" start=\"A\\n\" end=\"\\nB\" %}\n\n;--8<-- \"a.txt\"\n");
    project.write("docs/a.txt", "A\n*mine*\nB\n");
    assert_shows(&project, "<p><em>mine</em></p><p>--8&lt;-- \"a.txt\"</p>");
}

#[test]
fn jekyll_has_its_variables_links_call_outs_and_urls() {
    let guide = "* TOC\n{:toc}\n\n{{ site.v }} {{ site.data.d.e }} [b]({{ site.baseurl }}{% link b.md %}) \
                 [c]({{ '/b.html' | relative_url }}) {{ .Values.x }}{% comment %}no{% endcomment %}\n\n{: .warning }\n> Hot.\n";
    let project = project("docs/_config.yml", "v: 1.30\nbaseurl: /x\n", guide);
    project.write("docs/_data/d.yml", "e: f\n");
    project.write("docs/b.md", "# B\n");
    assert_shows(
        &project,
        &format!("<p>1.30 f <a href=\"./b/\">b</a><a href=\"./b/\">c</a> {{{{ .Values.x }}}}</p>{WARNING}"),
    );
    assert_contains(&project.read("public/b.html"), &["./b/"]);
    project.write("docs/b.md", "{{ site.w }}\n\n{% assign a = 1 %}\n");
    assert_eq!(project.findings(), ["docs/b.md:1 missing-value", "docs/b.md:3 raw-syntax"]);
}

#[test]
fn kramdown_ends_a_block_at_an_attribute_list_or_a_closing_tag() {
    let project = project("_config.yml", "title: T\n", "a <b>b</b>{: .c }\n{: .d }\ne\n\n<div>\n</div>\n*f*\n");
    assert_shows(&project, "<p>a <b>b</b></p><p>e</p><div></div><p><em>f</em></p>");
}

#[test]
fn an_include_tag_in_code_is_a_request_only_with_its_plugin() {
    let project = mkdocs("", "```html\n{% include \"footer.html\" %}\n```\n");
    assert_eq!(project.findings(), [""; 0]);
    project.write("mkdocs.yml", "plugins: [include-markdown]\n");
    assert_eq!(project.findings(), ["docs/index.md:4 missing-include"]);
}

#[test]
fn mdbook_hides_lines_and_shows_an_escaped_include() {
    let config = "[book]\nsrc = \"docs\"\n[output.html.code.hidelines]\ngo = \"~\"\n";
    let project =
        project("book.toml", config, "```go\n~a\nb\n```\n```rust\n# c\n#[d]\n```\n```\n\\{{#include e}}\n```\n");
    project.write("docs/SUMMARY.md", "- [Home](index.md)\n");
    let shown = Regex::new("<[^>]*>").unwrap().replace_all(&body(project.build()), "").into_owned();
    assert_eq!(shown, "b#[d]{{#include e}}");
}

#[test]
fn docusaurus_has_partials_and_ids_in_comments() {
    let guide =
        "import Part from '@site/docs/_part.mdx';\n\n<Part />\n\n## A {/* #a1 */}\n\n{/* no */}\n\n## B <!-- #b1 -->\n";
    let project = project("docusaurus.config.js", "module.exports = {};\n", guide);
    project.write("docs/_part.mdx", "Mine.\n");
    assert_shows(&project, "<p>Mine.</p><h2 id=\"a1\">A</h2><h2 id=\"b1\">B</h2>");
}

#[test]
fn raw_syntax_is_reported_unless_it_is_shown_on_purpose() {
    for raw in [
        "{% if a %}",
        "{{{ a }}}",
        "{{ site.a }}",
        "{{< a",
        "a {: .b }",
        ":material-a:",
        "/// note",
        "$$ a $$",
        "{++a++}",
        "[a](b c.md)",
    ] {
        let found = |guide: &str| Project::of(&[("docs/a.md", guide)]).findings();
        assert_eq!(found(&format!("# A\n\n{raw}\n\n{raw}\n")), ["docs/a.md:3 raw-syntax"], "{raw}");
        let shown = format!("`{raw}`\n\n```\n{raw}\n```\n\n<code>{raw}</code>\n\n{{% raw %}}\n{raw}\n{{% endraw %}}\n");
        assert_eq!(found(&shown), [""; 0], "{raw}");
    }
    let plain = Project::of(&[("docs/a.md", "{{ .Values.x }} {{ name }} \\{% a %} a: b {a: b}!!! \\[a](b.md)\n")]);
    assert_eq!(plain.findings(), [""; 0]);
    assert_eq!(Project::of(&[("docs/a.md", "<div>\nx\n[a](b.md)\n</div>\n")]).findings(), ["docs/a.md:3 raw-syntax"]);
}

#[test]
fn scripts_and_frames_are_left_out_and_a_placeholder_stays() {
    let guide = "<script>if (a<b) c('</p>')</script>\n\n<iframe title=\"Demo\" src=\"https://www.youtube.com/embed/ID\"></iframe>\n\n\
                 A <style> b <svg><text>c</text></svg>\n";
    let project = project("portolan.yaml", "", guide);
    assert_eq!(
        body(project.build()),
        "<span class=\"frame-link\"><a href=\"https://youtu.be/ID\">Demo</a></span><p>A &lt;style&gt; b</p>"
    );
    assert_eq!(project.findings(), [3, 5, 7].map(|line| format!("docs/index.md:{line} untrusted-html")));
}

#[test]
fn the_copyright_is_the_footer_and_dropped_settings_are_one_note() {
    let config =
        "copyright: '&copy; <b>Us</b><script>a()</script>'\nextra: {analytics: {provider: a}}\nextra_css: [a.css]\n";
    let project = project("mkdocs.yml", config, "");
    assert_contains(&project.build().page("/"), &["<div>© <b>Us</b></div>"]);
    let rows = project.run(&["check", "--format", "json"]).assert_status(0).rows();
    let messages: Vec<_> = rows.iter().map(|row| &row["message"]).collect();
    assert_eq!(messages, ["these settings are not carried over: `extra.analytics`, `extra_css`"]);
}

#[test]
fn the_hint_for_an_unknown_shortcode_can_be_pasted() {
    let project = project(
        "hugo.toml",
        "contentDir = 'docs'\n",
        "{{< since 1.2 >}}\n\n{{% big-warning %}}\nHot.\n{{% /big-warning %}}\n",
    );
    let rows = project.run(&["check", "--format", "json"]).rows();
    let pasted = |row: usize| rows[row]["hint"].as_str().unwrap().rsplit('`').nth(1).unwrap().to_owned();
    project.write("templates/components/since.html", pasted(0));
    project.write("portolan.yaml", pasted(1));
    assert_shows(&project, &format!("1.2{WARNING}"));
    assert_lacks(&project.article("/"), &["unknown-shortcode"]);
}

#[test]
fn a_drawing_in_indented_code_opens_no_fence() {
    let project = mkdocs("", "1. Run\n\n        ~~~ {~~ sea ~~~\n\nThen\n\n        # code\n");
    assert_contains(&body(project.build()), &["~~~ {~~ sea ~~~", "<p>Then</p>", "# code"]);
}

#[test]
fn the_directives_of_myst_are_read_with_their_options() {
    let guide = "# A\n\n```{toctree}\n:hidden:\n\nboil\n```\n\n````{admonition} Hot\n:class: warning\n\nMind the *lid*.\n\n\
                 ```sh\nboil\n```\n````\n\n::::{grid} 1 2\n:gutter: 3\n\n:::{grid-item-card} Boiling\n:link: boil\n\nHow.\n:::\n::::\n\n\
                 ```{code-block} text\n:linenos:\n\n*steam*\n```\n\n```{r}\n*plot*\n```\n\n*End*\n";
    let project = Project::of(&[("docs/a.md", guide), ("docs/boil.md", "# Boil")]);
    let article = project.build().article("a");
    let shown =
        ["warning", "Hot", "<em>lid</em>", "<a href=\"../boil/\">Boiling</a>", "*steam*", "language-r", "<em>End</em>"];
    assert_contains(&article, &shown);
    assert_lacks(&article, &["toctree", ":hidden", ":class", "gutter", ":link", "linenos", "```", ":::"]);
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn in_mdx_markdown_may_follow_a_tag_with_no_blank_line() {
    let guide =
        "<details>\n  <summary>More</summary>\n  ```text\nboil\n\nsteam\n```\n</details>\n\n<div>\n*Hot*\n</div>\n";
    let project = Project::of(&[("docusaurus.config.js", ""), ("docs/a.md", guide)]);
    assert_contains(&project.build().article("a"), &["<code class=\"language-text\">boil", "<em>Hot</em>"]);
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn a_component_in_plain_markdown_is_reported_and_a_placeholder_is_not() {
    let project = Project::of(&[("docs/a.md", "Use <Name>.\n\n<Field name=\"lid\">\n\nA\n\n</Field>\n")]);
    assert_eq!(project.findings(), ["docs/a.md:3 raw-syntax"]);
}

#[test]
fn a_name_in_the_attribute_list_of_a_link_is_an_anchor() {
    let project = Project::of(&[("docs/a.md", "[`lid`](#lid-property){: name='lid-property'} is round.")]);
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn under_mkdocs_a_list_goes_on_after_a_line_of_html() {
    let project = Project::of(&[("mkdocs.yml", "site_name: A"), ("docs/a.md", "1. Fill\n  <p>Cold</p>\n2. *Boil*\n")]);
    assert_contains(&project.build().article("a"), &["<li><em>Boil</em>"]);
}

#[test]
fn mdbook_allows_a_space_before_the_name_of_a_directive() {
    let project =
        Project::of(&[("book.toml", ""), ("src/a.md", "{{ #include part.html }}"), ("src/part.html", "<p>Hot</p>")]);
    assert_contains(&project.build().article("a"), &["<p>Hot</p>"]);
}

#[test]
fn text_that_only_looks_like_an_option_of_myst_is_kept() {
    let guide = "```{note}\n:warning: Hot lid\n```\n\n```{note}\n---\nSteam: rises\n\nFast.\n```\n";
    assert_contains(&Project::of(&[("docs/a.md", guide)]).build().article("a"), &["Hot lid", "Steam: rises"]);
}

#[test]
fn bold_text_in_a_block_of_html_is_reported() {
    let project = Project::of(&[("docs/a.md", "<div>\n**Hot** lid\n</div>\n\n<div>\n\n**Hot**\n\n</div>\n")]);
    assert_eq!(project.findings(), ["docs/a.md:2 raw-syntax"]);
}

#[test]
fn a_link_to_an_undefined_reference_is_reported() {
    let guide =
        "[api][fix] and a[i + 1][j] and [the lid][lid].\n\nSee [the spout][spout].\n\n[lid]: https://example.org\n";
    assert_eq!(Project::of(&[("docs/a.md", guide)]).findings(), ["docs/a.md:3 raw-syntax"]);
}

#[test]
fn the_tabs_of_sphinx_are_read_and_code_takes_any_option() {
    let guide = "::::{tabs}\n:::{group-tab} Gas\n```{code-block} text\n:substitutions:\nboil\n```\n:::\n::::\n";
    let project = Project::of(&[("docs/a.md", guide)]);
    assert_contains(&project.build().article("a"), &["Gas", "boil"]);
    assert_lacks(&project.article("a"), &["substitutions", ":::"]);
    assert_eq!(project.findings(), [""; 0]);
}
