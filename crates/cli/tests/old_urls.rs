//! The URLs, anchors and navigation that plugins and generators work out for themselves.

use regex::Regex;

use crate::support::{Project, assert_contains};

/// The labels of the sidebar on the page at `url`.
fn sidebar(project: &Project, url: &str) -> String {
    let page = project.page(url);
    let sidebar = page.split_once("id=\"ui:sidebar\"").unwrap().1.split_once("<main").unwrap().0;
    let labels = Regex::new(r#"<(?:a|summary|span)[^>]*>([^<]+)<"#).unwrap();
    let labels = labels.captures_iter(sidebar).map(|found| found[1].to_owned());
    labels.filter(|label| !label.trim().is_empty() && label != "Guides").collect::<Vec<_>>().join(" ")
}

/// The sidebar of a project with `plugin` and the `settings` of its folders, seen from inside its one subfolder.
fn awesome(plugin: &str, settings: &[(&str, &str)]) -> String {
    let project = Project::of(&[("mkdocs.yml", &format!("plugins: [{plugin}]\n"))]);
    for (path, title) in [("index", "I"), ("a2", "Z2"), ("a10", "Y10"), ("c", "X"), ("b/p", "P"), ("b/q", "Q")] {
        project.write(&format!("docs/{path}.md"), format!("# {title}\n"));
    }
    settings.iter().for_each(|(path, text)| project.write(&format!("docs/{path}"), text));
    assert_eq!(project.findings(), [""; 0]);
    sidebar(project.build(), "/b/p/")
}

#[test]
fn awesome_pages_orders_filters_and_hides() {
    let shown = |settings| awesome("awesome-pages", settings);
    assert_eq!(shown(&[("b/.pages", "title: Own\nnav: [q.md, ...]")]), "I Y10 Z2 X Own Q P");
    assert_eq!(shown(&[(".pages", "order: desc")]), "I X B P Q Z2 Y10");
    assert_eq!(shown(&[(".pages", "order_by: title"), ("b/.pages", "hide: true")]), "I X Y10 Z2");
    assert_eq!(shown(&[(".pages", "nav: [b, '... | regex=^a', a10.md]")]), "B P Q Z2 Y10");
    assert_eq!(shown(&[("b/.pages", "nav: [p.md]\ncollapse: true")]), "I Y10 Z2 X P");
}

#[test]
fn awesome_nav_has_globs_and_hands_its_order_down() {
    let shown = |settings| awesome("awesome-nav", settings);
    assert_eq!(shown(&[]), "I Z2 Y10 X B P Q");
    assert_eq!(shown(&[(".nav.yml", "nav: ['*/', {glob: '*', ignore: 'a*'}]")]), "B P Q I X");
    assert_eq!(shown(&[(".nav.yml", "sort: {direction: desc, sections: first}")]), "I B Q P X Y10 Z2");
}

#[test]
fn a_post_has_its_dated_url_and_the_blog_lists_the_newest_first() {
    let project = Project::of(&[
        ("mkdocs.yml", "plugins: [blog]\nnav: [index.md, {News: [blog/index.md]}]\n"),
        ("docs/index.md", "[a](blog/posts/a.md)\n"),
        ("docs/blog/index.md", "# News\n\nWhat is new.\n"),
        ("docs/blog/posts/a.md", "---\ndate: 2024-03-05\ncategories: [Big News]\n---\n# A *new* door!\n\n[b](b.md)\n"),
        ("docs/blog/posts/b.md", "---\ndate: {created: 2025-01-02}\nslug: own\n---\n# B\n"),
        ("docs/blog/posts/c.md", "---\ndate: 2026-01-01\ndraft: true\n---\n# C\n"),
    ]);
    assert_eq!(project.guide_urls(), ["/", "/blog/", "/blog/2024/03/05/a-new-door/", "/blog/2025/01/02/own/"]);
    let list = "<li><a href=\"../blog/2025/01/02/own/\">B</a></li>\n<li><a href=\"../blog/2024/03/05/a-new-door/\">";
    assert_contains(project.build().page("/blog/").split_once("page-entries").unwrap().1, &[list]);
    for redirect in ["/blog/posts/a/", "/blog/archive/2024/", "/blog/category/big-news/"] {
        assert_contains(&project.page(redirect), &["http-equiv=\"refresh\""]);
    }
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn hugo_spells_urls_and_finds_refs_in_its_own_way() {
    let refs = "[a]({{< ref \".\" >}}) [b]({{< ref \"/D/V.md#a--b\" >}}) [c]({{< ref \"../s\" >}})\n";
    let project = Project::of(&[
        ("hugo.toml", ""),
        ("content/d/_index.md", "D"),
        ("content/d/a&b (c).md", refs),
        ("content/d/s.md", "---\nslug: /x/y\nAliases: [/was/]\ndescription: In short.\n---\n"),
        ("content/d/v.md", "## A -- b\n"),
        ("content/s/_index.md", "---\nslug: other\n---\nS"),
        ("content/s/kid.md", "K"),
    ]);
    assert_eq!(project.guide_urls(), ["/d/", "/d/ab-c/", "/d/v/", "/d/x/y/", "/other/", "/other/kid/"]);
    let links = "<a href=\"../../d/\">a</a> <a href=\"../../d/v/#a--b\">b</a> <a href=\"../../other/\">c</a>";
    assert_contains(&project.build().article("/d/ab-c/"), &[links]);
    assert_contains(&project.article("/d/x/y/"), &["<p class=\"lead\">In short.</p>"]);
    for redirect in ["/was/", "/s/kid/", "/x/y/"] {
        assert_contains(&project.page(redirect), &["http-equiv=\"refresh\""]);
    }
}

#[test]
fn the_slug_of_a_folders_page_starts_inside_it_for_docusaurus() {
    let project = Project::of(&[("docusaurus.config.js", ""), ("docs/g/index.md", "---\nslug: start\n---\nG")]);
    assert_eq!(project.guide_urls(), ["/g/start/"]);
}

#[test]
fn an_anchor_of_mkdocs_has_no_accents() {
    let project =
        Project::of(&[("mkdocs.yml", ""), ("docs/index.md", "## Über uns\n\n[a](#uber-uns) [b](#über-uns)\n")]);
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn the_addresses_in_the_output_of_a_component_are_checked() {
    let calls = ["../b/", "/b/#there", "https://example.org/", "#own", "../c/", "/b/#gone"];
    let project = Project::of(&[
        ("templates/components/go.html", "{% component go(to) %}<a href=\"{{ to }}\">Go</a>{% endcomponent %}"),
        ("docs/a.md", &calls.map(|to| format!("{{{{< go \"{to}\" >}}}}\n")).concat()),
        ("docs/b.md", "## There\n"),
    ]);
    assert_eq!(project.findings(), ["docs/a.md:5 broken-link", "docs/a.md:6 broken-anchor"]);
}

#[test]
fn hugo_publishes_the_files_beside_a_published_page() {
    let project = Project::of(&[
        ("hugo.toml", ""),
        ("content/open/index.md", "A"),
        ("content/draft/_index.md", "---\ndraft: true\n---\n"),
        ("content/kept/index.md", "---\nbuild: {publishResources: false}\n---\n"),
    ]);
    let files = ["open", "draft", "kept"].map(|folder| format!("{folder}/a.yaml"));
    files.iter().for_each(|file| project.write(&format!("content/{file}"), "a: 1"));
    project.build();
    assert_eq!(files.map(|file| project.path(&format!("public/{file}")).exists()), [true, false, false]);
}
