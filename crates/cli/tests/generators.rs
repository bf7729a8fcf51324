//! Projects that were written for another generator keep their settings, navigation and URLs.

use crate::support::{Project, assert_contains, assert_lacks};

/// Checks that the old `path` of the built site sends its reader to `to`.
#[track_caller]
fn assert_redirects(project: &Project, path: &str, to: &str) {
    let page = project.read(&format!("public/{path}"));
    let target = page.split("url=").nth(1).and_then(|rest| rest.split('"').next()).unwrap_or_default();
    assert_eq!(target.trim_start_matches(['.', '/']), to, "{page}");
}

#[track_caller]
fn assert_in_order(page: &str, labels: &[&str]) {
    let sidebar = page.split_once("sidebar").unwrap().1;
    let places: Vec<_> = labels.iter().map(|label| sidebar.find(&format!(">{label}<")).expect(label)).collect();
    assert!(places.is_sorted(), "{labels:?} are at {places:?}");
}

#[test]
fn mkdocs() {
    let project = Project::new(
        "-- site/mkdocs.yml --
site_name: Beacon
site_url: !ENV URL
docs_dir: src
repo_url: https://forge.example/a/beacon
markdown_extensions:
  - emoji: {index: !!python/name:a.b.c }
  - pymdownx.snippets: {base_path: [parts]}
plugins:
  - redirects: {redirect_maps: {old/name.md: z.md}}
exclude_docs: |
  private/
nav:
  - z.md
  - Start: index.md
  - More: [more/*.md]
-- site/parts/p.md --
included
-- site/src/index.md --
--8<-- \"p.md\"

[a](z.md#a-b)
-- site/src/z.md --
# Zed
## A & B
-- site/src/more/a.md --
# Globbed
-- site/src/orphan.md --
-- site/src/private/a.md --
",
    );
    project.run(&["build", "--strict"]).assert_status(0);
    assert_eq!(project.guide_urls(), ["/", "/more/a/", "/orphan/", "/z/"]);
    assert_in_order(&project.page("more/a"), &["Zed", "Start", "More", "Globbed"]);
    assert_contains(
        &project.page(""),
        &["Beacon", "included", "https://forge.example/a/beacon/edit/HEAD/site/src/index.md"],
    );
    assert_redirects(&project, "old/name/index.html", "z/");

    project.write("portolan.yaml", "title: Other\nnav: [orphan.md]");
    assert_lacks(&project.build().page("orphan"), &["Beacon", "Zed"]);
}

#[test]
fn mkdocs_with_a_navigation_file_a_folder() {
    let project = Project::of(&[
        ("mkdocs.yml", "site_name: A"),
        ("docs/.pages", "nav: [last.md, ...]"),
        ("docs/last.md", "# Listed"),
        ("docs/a/.pages", "title: Named\nnav: [y.md, x.md]"),
        ("docs/a/x.md", "# X"),
        ("docs/a/y.md", "# Y"),
    ]);
    assert_in_order(&project.build().page("a/x"), &["Listed", "Named", "Y", "X"]);
}

#[test]
fn mdbook() {
    let project = Project::new(
        "-- docs/book/book.toml --
[book]
title = \"The Book\"
[output.html.redirect]
\"/gone/page.html\" = \"../two.html\"
-- docs/book/src/SUMMARY.md --
# Summary

[Intro](README.md)

# Part

- [Second](./two.md)
  - [Inner](sub/one.md)
- [Draft]()
-- docs/book/src/README.md --
[a](sub/one.html#x)
-- docs/book/src/two.md --
-- docs/book/src/sub/one.md --
## X
",
    );
    project.run(&["build", "--strict"]).assert_status(0);
    assert_eq!(project.guide_urls(), ["/", "/sub/one/", "/two/"]);
    assert_in_order(&project.page("sub/one"), &["Intro", "Part", "Second", "Inner"]);
    assert_redirects(&project, "sub/one.html", "sub/one/");
    assert_redirects(&project, "gone/page.html", "two/");
}

#[test]
fn hugo() {
    let project = Project::new(
        "-- web/config.toml --
baseURL = \"https://old.example/root/\"
title = \"Hugo site\"
[languages.en]
contentDir = \"content/en\"
[params]
version = \"v9\"
[permalinks]
blog = \"/:section/:year/:slug/\"
[[module.mounts]]
source = \"../designs\"
target = \"content/designs\"
-- web/static/_redirects --
/was /B-page 301
/any/* /b-page
-- web/static/logo.txt --
copied
-- web/content/en/_index.md --
{{< param version >}} [a]({{< relref \"a.md#x\" >}}) [b](/root/designs/one/) [c](/logo.txt)
-- web/content/en/a.md --
---
title: Heavy
weight: 9
slug: slugged
aliases: [/former]
---
## X
-- web/content/en/B Page.md --
---
title: Light
weight: 1
---
-- web/content/en/blog/post.md --
---
title: Hello, world
date: 2020-03-04
---
-- web/content/fr/a.md --
-- designs/one.md --
",
    );
    project.run(&["build", "--strict"]).assert_status(0);
    assert_eq!(project.guide_urls(), ["/", "/b-page/", "/blog/post/", "/designs/one/", "/slugged/"]);
    assert_contains(&project.article(""), &["v9", "slugged/#x", "designs/one/"]);
    assert_in_order(&project.page(""), &["Light", "Heavy"]);
    assert_eq!(project.read("public/logo.txt"), "copied\n");
    assert_redirects(&project, "former/index.html", "slugged/");
    assert_redirects(&project, "was/index.html", "b-page/");
    assert_redirects(&project, "blog/2020/hello-world/index.html", "blog/post/");
}

#[test]
fn docusaurus() {
    let project = Project::of(&[
        ("website/docusaurus.config.js", "module.exports = {\n  title: 'Dino',\n};"),
        (
            "website/docs/a.mdx",
            "---\nsidebar_position: 2\n---\nimport Tabs from '@theme/Tabs';\n\n# Later\n![a](/img/a.png) [b](/docs/b)",
        ),
        ("website/docs/b.md", "---\nsidebar_position: 1\n---\n# Sooner"),
        ("website/docs/_part.md", ""),
        ("website/versioned_docs/version-1.0/b.md", ""),
        ("website/static/img/a.png", ""),
    ]);
    assert_eq!(project.build().guide_urls(), ["/a/", "/b/"]);
    assert_in_order(&project.page("a"), &["Sooner", "Later"]);
    assert_contains(&project.page("a"), &["Dino", "src=\"../img/a.png\""]);
    assert_redirects(&project, "docs/b/index.html", "b/");
}

const WIDGET: &str = "kind: CustomResourceDefinition\nspec:\n  group: example.org\n  names: {kind: Widget}\n  versions:\n  \
                      - name: v1\n    schema: {openAPIV3Schema: {properties: {spec: {properties: {size: {}}}}}}\n";

#[test]
fn a_generated_reference_page_is_replaced_and_its_anchors_lead_on() {
    let generated = "# API Reference\n\n## Packages\n\n#### Widget\n\nstale words\n\n#### WidgetSpec\n";
    let project =
        Project::of(&[("crd.yaml", WIDGET), ("docs/ref.md", generated), ("docs/a.md", "[a](ref.md#widgetspec)")]);
    project.run(&["build", "--strict"]).assert_status(0);
    assert_contains(&project.article("a"), &["api/example.org/v1/widget/#spec"]);
    assert_contains(&project.page("ref"), &["id=\"widgetspec\""]);
    assert_lacks(&project.page("ref"), &["stale words"]);

    project.write("docs/ref.md", generated.replace("Widget", "Other"));
    assert_contains(&project.build().page("ref"), &["stale words"]);
}

#[test]
fn replaces_gives_an_absent_page_its_url_back() {
    let project = Project::of(&[
        ("crd.yaml", WIDGET),
        ("portolan.yaml", "replaces: {docs/types.md: example.org}"),
        ("docs/a.md", "[a](types.md#example.org/v1.Widget) [b](/reference/spec/#widget) [c](/reference/spec/#gadget)"),
    ]);
    assert_eq!(project.findings(), ["docs/a.md:1 broken-link"]);
    assert_eq!(project.build().article("a").matches("api/example.org/v1/widget/").count(), 2);
    assert_contains(&project.page("types"), &["id=\"widget\""]);
}

#[test]
fn an_old_sitemap_shows_the_urls_that_would_be_lost() {
    let urls =
        ["", "a/", "former/", "gone/"].map(|path| format!("<url><loc>https://old.example/en/{path}</loc></url>"));
    let project = Project::of(&[
        ("docs/a.md", "---\naliases: [/former]\n---\n"),
        ("old.xml", &format!("<urlset>{}</urlset>", urls.concat())),
    ]);
    let rows = project.run(&["check", "--old-sitemap", "old.xml", "--format", "json"]).assert_status(1).rows();
    assert_eq!(
        rows.iter().map(|row| &row["message"]).collect::<Vec<_>>(),
        ["`https://old.example/en/gone/` would be lost"]
    );
}
