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
    assert_eq!(project.guide_titles(), ["Start", "Globbed", "Orphan", "Zed"]);
    assert_in_order(&project.page("more/a"), &["Zed", "Start", "More", "Globbed"]);
    assert_contains(
        &project.page(""),
        &["Beacon", "included", "https://forge.example/a/beacon/blob/HEAD/site/src/index.md"],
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

#[test]
fn docusaurus_sidebars_name_guides_by_their_ids() {
    let project = Project::new(
        "-- docusaurus.config.ts --
export default {
  routeBasePath:
    'manual',
};
-- sidebars.ts --
import type {SidebarsConfig} from '@docusaurus/plugin-content-docs';
/** It's a { comment */
const sidebars: SidebarsConfig = {
  main: [
    'start/hello', // 'hidden'
    {type:'category', label: 'What\\'s next', link: {type: 'doc', id: 'z'}, items: [
      {type: 'link', label: `Chat`, href: 'https://example.org/chat'},
      {type: 'autogenerated', dirName: 'more'},
    ]},
    {Short: [{type: 'doc', id: 'start/next', label: 'Relabelled'}]},
    'gone',
  ],
};
export default sidebars;
-- docs/01-start/01-intro.md --
---
id: hello
---
# Greeting
[a](./next)
-- docs/01-start/2. next.md --
-- docs/more/a.md --
# Found
-- docs/z.md --
-- versioned_docs/version-1.0/z.md --
-- i18n/de/z.md --
",
    );
    assert_eq!(project.findings(), ["sidebars.ts:11 broken-link"]);
    assert_eq!(project.guide_urls(), ["/more/a/", "/start/hello/", "/start/next/", "/z/"]);
    assert_contains(&project.run(&["build"]).stderr, &["1 translated guide, 1 old version's guide"]);
    assert_in_order(&project.page("more/a"), &["Greeting", "Chat", "Found", "Short"]);
    assert_contains(&project.page("start/next"), &["Relabelled", "s next<"]);
    assert_redirects(&project, "manual/start/hello/index.html", "start/hello/");

    project.write("sidebars.ts", "export default {main: ['z', ...computed]};");
    assert_in_order(&project.build().page("z"), &["Start", "More", "Z"]);
}

#[test]
fn a_category_file_labels_and_orders_its_folder() {
    let project = Project::of(&[
        ("docs/a.md", "---\nsidebar_position: 2\n---\n"),
        ("docs/b/c.md", ""),
        ("docs/b/_category_.json", r#"{"label": "Labelled", "position": 1}"#),
    ]);
    assert_in_order(&project.build().page("a"), &["Labelled", "A"]);
}

#[test]
fn folders_are_ordered_by_weights_that_run_across_them_and_else_open_with_the_introduction() {
    let weighing = |weight: u32| format!("---\nweight: {weight}\n---\n");
    let project = Project::of(&[("docs/faq.md", ""), ("docs/overview.md", "")]);
    project.write("docs/api-use/a.md", weighing(201));
    project.write("docs/basics/a.md", weighing(101));
    assert_in_order(&project.build().page("faq"), &["Basics", "API use", "Overview", "FAQ"]);
    project.write("docs/basics/a.md", weighing(201));
    assert_in_order(&project.build().page("faq"), &["Overview", "API use", "Basics", "FAQ"]);
}

#[test]
fn what_only_hugos_layouts_fill_is_left_out() {
    let project = Project::of(&[
        ("hugo.toml", "title = 'Lamp'"),
        ("assets/icons/logo.svg", "<svg><image href=\"/far.png\"/></svg>"),
        ("static/logo.svg", "<svg/>"),
        ("content/_index.md", "<meta http-equiv=\"refresh\" content=\"0; url=/a/\">\n<a href=\"/a\">On</a>"),
        ("content/search.md", "---\nlayout: search\n---\n"),
        ("content/people/index.md", "---\nheadless: true\n---\n"),
        ("content/people/one.md", "[a](gone)"),
        ("content/a.md", "[home](/)"),
    ]);
    project.run(&["build", "--strict"]).assert_status(0);
    assert_eq!(project.guide_urls(), ["/a/"]);
    assert_contains(&project.page(""), &["<h1>Lamp</h1>", "src=\"./logo.svg\""]);
    project.write("content/_index.md", "---\nhero: blue\n---\n");
    assert_eq!(project.guide_urls(), ["/a/"]);
    project.write("content/_index.md", "Welcome");
    assert_eq!(project.guide_urls(), ["/", "/a/"]);
}

#[test]
fn hugos_settings_decide_the_case_of_urls_and_where_a_link_may_start() {
    let project = Project::of(&[
        ("hugo.toml", "contentDir = 'content/en'"),
        ("content/en/docs/a.md", "[a](docs/Big/) [b](/docs/part.md)"),
        ("content/en/docs/part/_index.md", ""),
        ("content/en/docs/Big.md", ""),
        ("content/zh-CN/docs/a.md", ""),
    ]);
    assert_eq!(project.findings(), ["content/en/docs/a.md:1 broken-link"]);
    project.write("hugo.toml", "disablePathToLower = true\n[languages.en]\ncontentDir = 'content/en'");
    assert_contains(&project.run(&["build", "--strict"]).assert_status(0).stderr, &["1 translated guide"]);
    assert_contains(&project.article("docs/a"), &["docs/Big/"]);
}

#[test]
fn an_old_redirect_to_a_generated_reference_leads_to_ours() {
    let project = Project::of(&[
        ("crd.yaml", WIDGET),
        ("docs/a.md", ""),
        ("_redirects", "/types /reference/main/spec/\n/table /gone/\n"),
    ]);
    assert_eq!(project.findings(), ["_redirects:2 broken-link"]);
    assert_redirects(project.build(), "types/index.html", "api/");
    assert_redirects(&project, "reference/main/spec/index.html", "api/");
}

#[test]
fn a_link_to_a_page_that_a_script_writes_is_only_noted() {
    let project = Project::of(&[
        ("docs/a.md", "[a](/tables/v1/)\n[b](cli.md)\n[c](real/gone.md)\n[d](old.md)"),
        ("docs/real/b.md", ""),
        ("hack/write.py", "out = Path('docs/tables')\nread('docs/real/b.md')\n# docs/old.md"),
        ("Makefile", "docs:\n\ttool > $(ROOT)/docs/cli.md"),
    ]);
    assert_eq!(
        project.findings(),
        [
            "docs/a.md:1 unwritten-page",
            "docs/a.md:2 unwritten-page",
            "docs/a.md:3 broken-link",
            "docs/a.md:4 broken-link"
        ]
    );
}

#[test]
fn a_modules_vanity_address_gives_way_to_the_repository_that_the_readme_links_to() {
    let project = Project::of(&[
        ("go.mod", "module go.example.org/lamp/v2"),
        (
            "README.md",
            "<h1>Welcome to the great LAMP project!</h1>\n\n[a](https://github.com/team/lamp/issues) https://github.com/b/lamp-ui",
        ),
        ("book.toml", "[output.html]\ngit-repository-url = 'https://go.example.org/lamp'"),
        ("src/a.md", ""),
    ]);
    assert_contains(&project.build().page("a"), &["https://github.com/team/lamp/blob/HEAD/src/a.md", "· LAMP</title>"]);
    project.write("README.md", "https://github.com/team/lamp https://github.com/fork/lamp");
    assert_contains(&project.build().page("a"), &["https://go.example.org/lamp/blob/"]);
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

#[test]
fn a_section_hides_the_pages_that_its_cascade_names() {
    let cascade = "cascade:\n- type: docs\n- target: { path: /plans/plan-* }\n  toc_hide: true";
    let project = Project::of(&[
        ("hugo.toml", "[params]\ngithub_repo = 'https://github.com/team/lamp'\ngithub_branch = 'trunk'"),
        ("content/plans/_index.md", &format!("---\ntitle: Plans\n{cascade}\n---\n")),
        ("content/plans/Plan-1/index.md", "# First plan"),
        ("content/plans/plan-2.md", "# Second plan"),
        ("content/plans/process.md", "# The process"),
    ]);
    let page = project.build().page("plans/process");
    assert_contains(&page, &["The process</a>", "/edit/trunk/content/plans/process.md"]);
    assert!(!page.contains("First plan") && !page.contains("Second plan"));
    assert_eq!(project.guide_urls().len(), 4);
}

#[test]
fn the_root_of_a_book_leads_to_its_first_chapter() {
    let summary = "# Summary\n\n# Part\n\n- [B](b.md)\n- [A](a.md)\n";
    let project = Project::of(&[("book.toml", ""), ("src/SUMMARY.md", summary), ("src/a.md", "a"), ("src/b.md", "b")]);
    project.run(&["build", "--strict"]).assert_status(0);
    assert_redirects(&project, "index.html", "b/");
}

#[test]
fn an_index_that_only_a_template_fills_gives_way_to_the_generated_front_page() {
    let project = Project::of(&[
        ("mkdocs.yml", "site_name: Kettle\nnav: [index.md, a.md]"),
        ("docs/index.md", "---\ntemplate: home.html\n---\n"),
        ("docs/a.md", "# A"),
    ]);
    assert_eq!(project.guide_urls(), ["/a/"]);
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn a_description_shows_no_markdown() {
    let page = "---\ndescription: A **fast** [kettle](https://example.org)&reg; for tea\n---\ntext";
    let project = Project::of(&[("docs/a.md", page)]);
    assert_contains(&project.build().page("a"), &["content=\"A fast kettle® for tea\""]);
}

#[test]
fn a_book_whose_summary_is_generated_starts_at_its_first_file() {
    let project =
        Project::of(&[("book.toml", ""), ("src/SUMMARY.md", ""), ("src/0_start.md", "A"), ("src/1_end.md", "B")]);
    assert_contains(&project.build().page(""), &["0_start/"]);
    assert_lacks(&project.page(""), &["1_end/"]);
    ["src/SUMMARY_PREFIX.md", "src/introduction.md"].iter().for_each(|file| project.write(file, "C"));
    assert_contains(&project.build().page(""), &["url=./introduction/"]);
}

#[test]
fn hugos_anchor_of_a_heading_with_an_emoji_is_kept() {
    let guide = "[a](#-hot)\n\n## ⚠\u{FE0F} Hot\n";
    assert_eq!(Project::of(&[("hugo.toml", "title = 'A'"), ("content/a.md", guide)]).findings(), [""; 0]);
}

#[test]
fn a_projects_own_tabs_and_includes_are_known_by_their_names() {
    let config = "module: {mounts: [{source: ../examples, target: assets/more}]}";
    let guide = "{{% include-file file=\"more/boil.md\" %}}\n\n{{< blocks/tabs >}}\n\
                 {{< blocks/tab name=\"A\" codelang=\"text\" >}}\n# steam\n{{< /blocks/tab >}}\n{{< /blocks/tabs >}}\n";
    let project =
        Project::of(&[("site/hugo.yaml", config), ("site/content/a.md", guide), ("examples/boil.md", "*Hot*")]);
    assert_contains(&project.build().article("a"), &["<em>Hot</em>", "# steam</code>"]);
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn the_blocks_of_a_docsy_landing_page_keep_their_titles() {
    let front = "---\ntitle: Kettle\n---\n{{< blocks/cover title=\"Kettle\" subtitle=\"It <boils>\" >}}\nA\n\
                 {{< blocks/link-down >}}\n{{< /blocks/cover >}}\n\n\
                 {{% blocks/feature title=\"Fast\" url=\"/a/\" %}}\n*Very*\n{{% /blocks/feature %}}\n";
    let project = Project::of(&[("hugo.toml", ""), ("content/_index.md", front), ("content/a.md", "A")]);
    let article = project.build().article("");
    assert_contains(
        &article,
        &["<p>It &lt;boils&gt;</p>", "<strong><a href=\"./a/\">Fast</a></strong>", "<em>Very</em>"],
    );
    assert_eq!(article.matches("Kettle").count(), 1);
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn a_page_of_react_is_no_changelog_and_a_generated_reference_is_no_lost_guide() {
    let project = Project::of(&[
        ("docs/a.md", "A"),
        ("docs/api.adoc", "// Generated documentation. Please do not edit.\n"),
        ("site/src/pages/release-notes/v1.0.0.mdx", "# v1.0.0\n\n- {notes}\n"),
    ]);
    assert_eq!([project.exported("releases", "version"), project.findings()], [[""; 0]; 2]);
}

#[test]
fn sphinx_gives_its_name_exclusions_labels_and_figures() {
    let project = Project::of(&[
        ("docs/conf.py", "project = 'Kettle'\nexclude_patterns = [\n  '_old',  # it's gone\n  \"x.md\",\n]\n"),
        ("docs/index.md", "[a](SlowBoil)\n\n```{figure} /_old/lid.png\n---\nalt: Lid\n---\nThe *lid*\n```\n"),
        ("docs/boil.md", "# Boil\n\n(SlowBoil)=\n## Slowly\n"),
        ("docs/_old/lid.png", ""),
        ("docs/_old/a.md", "A"),
        ("docs/x.md", "A"),
    ]);
    assert_eq!(project.guide_titles(), ["Kettle", "Boil"]);
    assert_contains(&project.build().article(""), &["boil/#SlowBoil", "alt=\"Lid\"", "<p>The <em>lid</em></p>"]);
    assert_lacks(&project.article("boil"), &[")="]);
    assert_eq!(project.findings(), [""; 0]);
}
