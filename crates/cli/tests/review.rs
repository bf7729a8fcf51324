//! `check --since`, the formats for pull requests, accepted breaks, and links into the project's own repository.

use expect_test::{Expect, expect};

use crate::support::{Project, assert_contains, utf16};

const USE: &str = "\
# Use

## Sizes

A BlueWidget's `spec.minSize` is the least. Set `minSize` early.

The size of the label is up to you.

A BlueWidget takes `spec.label` too.

```yaml
apiVersion: example.org/v1
kind: BlueWidget
metadata: {name: a}
spec:
  size: 2
  mode: Fast
  minSize: 1
```

```sh
kubectl get bluewidget a -o jsonpath='{.spec.minSize}'
```

```yaml
apiVersion: other.example/v1
kind: Cupboard
spec:
  minSize: 1
```
";

fn committed() -> Project {
    let project = Project::new(include_str!("widgets.txt"));
    project.write("docs/index.md", "# Home\n\n[a](gone.md)\n");
    project.write("docs/use.md", USE);
    project.write("docs/setup.md", "# Setup\n\nFirst this.\n\n## Then\n\nThat, [a](/lost/).\n");
    project.git("init -b main").git("add .").git("commit -m one");
    project
}

fn edit(project: &Project, file: &str, old: &str, new: &str) {
    project.write(file, project.read(file).replace(old, new));
}

#[track_caller]
fn check_since(project: &Project, expected: Expect) {
    let rows = project.run(&["check", "--since", "main", "--format", "json"]).rows();
    let line = |row: &serde_json::Value| {
        let text = |key: &str| row[key].as_str().unwrap_or_default().to_owned();
        let place = format!("{}:{}:{}", text("file"), row["line"], row["column"]);
        format!("{place} {} {}: {} ({})\n", text("severity"), text("code"), text("message"), text("hint"))
    };
    expected.assert_eq(&rows.iter().map(line).collect::<String>());
}

#[test]
fn only_new_findings_fail_and_of_two_alike_the_new_line_is_named() {
    let project = committed();
    project.run(&["check"]).assert_status(1);
    assert_contains(&project.run(&["check", "--since", "main"]).assert_status(0).stderr, &["2 findings from before"]);
    edit(&project, "docs/index.md", "# Home\n", "# Home\n\nNew: [a](gone.md)\n");
    check_since(
        &project,
        expect![[r#"
        docs/index.md:3:6 warning broken-link: `gone.md` leads to no page or file ()
    "#]],
    );
    assert_contains(&project.run(&["check", "--since", "nowhere"]).assert_status(2).stderr, &["is no git ref"]);
}

#[test]
fn what_the_other_branch_has_gained_meanwhile_is_not_lost() {
    let project = committed();
    project.write("docs/later.md", "# Later");
    project.git("branch change").git("add .").git("commit -m two").git("checkout change");
    project.run(&["check", "--since", "main"]).assert_status(0);
}

#[test]
fn a_moved_page_gets_the_line_to_add_and_that_line_mends_it() {
    let project = committed();
    project.git("mv docs/setup.md docs/install.md").git("rm docs/use.md");
    edit(&project, "docs/install.md", "## Then", "## Next");
    check_since(
        &project,
        expect![[r#"
        docs/install.md:1:1 warning lost-url: `/setup/` would be lost (the page has moved; add `"/setup/": "/install/"` under `redirects` in portolan.yaml)
        docs/install.md:5:1 warning lost-anchor: `/setup/#then` would be lost (write `<a id="then"></a>` above this heading)
        docs/use.md:0:1 warning lost-url: `/use/` would be lost (add `"/use/": "/"` under `redirects` in portolan.yaml, with the page that takes its place)
    "#]],
    );
    project.write("portolan.yaml", "redirects:\n  \"/setup/\": \"/install/\"\n  \"/use/\": \"/\"");
    edit(&project, "docs/install.md", "## Next", "<a id=\"then\"></a>\n\n## Next");
    project.run(&["check", "--since", "main"]).assert_status(0);

    project.git("add .").git("commit -m two").git("rm portolan.yaml");
    check_since(
        &project,
        expect![[r#"
        :0:0 warning lost-url: `/setup/` would be lost (it was a redirect; add `"/setup/": "/install/"` under `redirects` in portolan.yaml)
        :0:0 warning lost-url: `/use/` would be lost (it was a redirect; add `"/use/": "/"` under `redirects` in portolan.yaml)
    "#]],
    );
}

#[test]
fn sentences_examples_and_commands_that_name_a_renamed_or_removed_field_are_stale() {
    let project = committed();
    edit(&project, "crds/widget.yaml", "minSize", "leastSize");
    edit(&project, "crds/widget.yaml", "label: {", "# {");
    project.write("docs/news.md", "# News\n\n`spec.minSize` was renamed.\n\nRaise minSize if need be.\n");
    check_since(
        &project,
        expect![[r#"
        docs/news.md:5:7 warning stale-mention: `minSize` names `BlueWidget.spec.minSize`, which this change removes (it seems to be called `leastSize` now)
        docs/use.md:5:17 warning stale-mention: `spec.minSize` names `BlueWidget.spec.minSize`, which this change removes (it seems to be called `leastSize` now)
        docs/use.md:9:21 warning stale-mention: `spec.label` names `BlueWidget.spec.label`, which this change removes ()
        docs/use.md:18:3 warning stale-mention: `minSize` names `BlueWidget.spec.minSize`, which this change removes (it seems to be called `leastSize` now)
        docs/use.md:22:41 warning stale-mention: `spec.minSize` names `BlueWidget.spec.minSize`, which this change removes (it seems to be called `leastSize` now)
    "#]],
    );
}

#[test]
fn the_summary_has_the_findings_the_api_changes_and_the_pages() {
    let project = committed();
    edit(&project, "crds/widget.yaml", "tags: {", "marks: {");
    project.git("mv docs/setup.md docs/install.md");
    project.write("docs/index.md", "# Home\n\n[a](gone.md) Edited.\n");
    project.write("docs/new.md", "# Ask @all \\<b> \\[a](b)\n\n[a](<`\\<img src=x\\>>)\n");
    let summary = project.run(&["check", "--since", "main", "--format", "markdown"]).assert_status(1).stdout;
    expect![[r###"
        ## Documentation: 2 warnings

        Not listed: 2 findings from before this change.

        ### Findings

        - **warning** `lost-url` at `docs/install.md:1`: `/setup/` would be lost
          - the page has moved; add `"/setup/": "/install/"` under `redirects` in portolan.yaml
        - **warning** `broken-link` at `docs/new.md:3`: ``` ``<img src=x>` leads to no page or file ```

        ### API changes

        1 breaking change, 1 field added, 1 field removed.

        #### Breaking changes

        ##### `BlueWidget` (`example.org/v1`)

        - `spec.tags`: field removed

        #### Safe changes

        ##### `BlueWidget` (`example.org/v1`)

        - `spec.marks`: field added: `[]string`

        ### Pages

        - Moved `/setup/` to `/install/`: Setup
        - Added `/new/`: Ask  `@all`  \<b\> \[a\](b)
        - Changed `/`: Home
        - Changed `/api/example.org/v1/bluewidget/`: BlueWidget
    "###]]
    .assert_eq(&summary);
}

#[test]
fn names_and_values_of_the_api_stay_text_in_the_summary() {
    let project = committed();
    edit(&project, "crds/widget.yaml", "tags: {", "tags: {default: [\"`\\n# <b>@all\"], ");
    edit(&project, "crds/widget.yaml", "  source:", "  \"a`<b>[c](d)\":");
    let summary = project.run(&["check", "--since", "main", "--format", "markdown"]).stdout;
    let changes: Vec<_> = summary.lines().filter(|line| line.contains("<b>")).collect();
    expect![[r#"
        - `spec.tags`: default added: `` ["`\n# <b>@all"] ``
        - `` spec.a`<b>[c](d) ``: field added: `object`, with 2 fields"#]]
    .assert_eq(&changes.join("\n"));
}

#[test]
fn annotations_put_each_kind_among_the_first_ten_and_count_the_rest() {
    let project = Project::of(&[("docs/a.md", &"[a](gone.md)\n\n".repeat(14)), ("docs/z.md", "![a](gone.png)")]);
    let said = project.run(&["check", "--format", "github"]).assert_status(1).stdout;
    let lines: Vec<_> = said.lines().collect();
    assert_eq!((lines.len(), lines.iter().filter(|line| line.starts_with("::warning")).count()), (16, 10));
    assert_contains(lines[1], &["title=missing-image"]);
    assert_contains(lines[10], &["::notice", "5 more findings"]);
}

#[test]
fn an_accepted_break_is_listed_and_only_a_further_one_fails() {
    let project = committed();
    let diff = |more: &[&str]| project.run(&[&["diff", "main", ".", "--baseline", "breaks.jsonl"], more].concat());
    edit(&project, "crds/widget.yaml", "maximum: 9", "maximum: 8");
    edit(&project, "crds/widget.yaml", "  source:", "  origin:");
    assert_contains(&diff(&["--update-baseline"]).assert_status(0).stdout, &["field removed (accepted)"]);
    assert_eq!(project.read("breaks.jsonl").lines().count(), 2);
    project.write("breaks.jsonl", utf16(&project.read("breaks.jsonl").replace('\n', "\r\n")));
    edit(&project, "crds/widget.yaml", "maximum: 8", "maximum: 7");
    expect![[r#"
        ::error file=crds/widget.yaml,line=27,col=1,title=breaking-change::BlueWidget (example.org/v1): spec.size: range narrowed: 1 to 9 → 1 to 7
        2 breaking changes, 3 fields added, 3 fields removed.
    "#]].assert_eq(&diff(&["--format", "github"]).assert_status(1).stdout);
}

#[test]
fn links_into_the_own_repository_are_checked_and_the_others_exported() {
    let guide = "\
[a](https://github.com/Team/Tool/blob/main/deploy/a%20b.yaml#L1) [b](https://github.com/team/tool/tree/master/deploy/)
[c](https://github.com/team/tool/blob/main/deploy/gone.yaml)
<a href=\"https://raw.githubusercontent.com/team/tool/refs/heads/main/gone.yaml\">d</a>
[e](https://github.com/team/tool/blob/v1.0/gone.yaml) ![f](https://github.com/team/tools/raw/main/f.png)
`https://example.org/code` <mailto:a@example.org>

--8<-- \"part.md\"
";
    let project = Project::of(&[
        ("portolan.yaml", "repository: https://github.com/team/tool\nbranch: main\nexclude: [part.md]"),
        ("docs/a.md", guide),
        ("part.md", "See https://example.org/a."),
        ("deploy/a b.yaml", ""),
    ]);
    assert_eq!(project.findings(), ["docs/a.md:2 broken-link", "docs/a.md:3 broken-link"]);
    expect![[r#"
        {"url":"https://github.com/team/tool/blob/v1.0/gone.yaml","file":"docs/a.md","line":4,"page":"/a/"}
        {"url":"https://github.com/team/tools/raw/main/f.png","file":"docs/a.md","line":4,"page":"/a/"}
        {"url":"https://example.org/a","file":"part.md","line":1,"page":"/a/"}
    "#]]
    .assert_eq(&project.run(&["export", "links"]).stdout);
}
