//! Which releases lie on the way, and what the guide makes of their notes.

use serde_json::json;

use super::{changelog, guide, rows, tag};
use crate::support::{Project, assert_contains, assert_lacks};

const UNDATED: &str = "
## Version 0.14.0
- Four.
## Version 0.13.3
- Three again.
## Version 0.13.2
Changes in behavior:
- Settings live in objects of their own.
## Version 0.12.2
- Closed CVE-2031-0001.
## Version 0.12.1
- Two.
";

#[test]
fn without_dates_every_patch_is_on_the_way() {
    let wanted = [
        "action 0.13.2: Settings live in objects of their own.",
        "security 0.12.2: Closed CVE-2031-0001.",
        "other 0.13.3: Three again.",
        "other 0.14.0: Four.",
    ];
    assert_eq!(guide(&changelog(UNDATED), "0.12.1", "0.14.0"), wanted);
}

#[test]
fn the_dates_of_tags_tell_a_backport_and_it_is_named() {
    let project = changelog(UNDATED);
    tag(&project, "v0.13.2", "2031-01-01");
    tag(&project, "v0.14.0", "2031-02-01");
    tag(&project, "v0.13.3", "2031-03-01");
    assert_eq!(project.exported("releases", "date"), ["2031-02-01", "2031-03-01", "2031-01-01"]);
    assert_eq!(guide(&project, "0.13.2", "0.14.0"), ["other 0.14.0: Four."]);
    assert_contains(&project.run(&["upgrade", "0.13.2", "0.14.0"]).stdout, &["as backports to older minors: 0.13.3."]);
    assert_contains(&project.run(&["upgrade", "0.13.2", "0.14.0", "--backports"]).stdout, &["Three again."]);
    // The tag of 0.12.2 is missing, as most are in a shallow clone.
    assert_eq!(guide(&project, "0.12.1", "0.13.2").len(), 2);
}

#[test]
fn prose_alerts_and_headings_can_call_for_action() {
    let project = changelog(
        "## 1.1.0\nThe `v1beta1` API is gone. Before upgrading, run `kettle migrate`.\n\nThis release boils faster.\n\n\
         > [!IMPORTANT]\n> Kettles hold two litres unless you say otherwise.\n\n\
         ### Important Changes\n- Lids come apart.\n### The spout\nWe made a breaking change to its angle.\n\n\
         ### Commits\n* [abc1234](https://example.org/commit/abc1234) feat: sidecars [Breaking on old clusters] (#7)\n\
         * [def5678](https://example.org/commit/def5678) feat: a whistle (#8)\n## 1.0.0\n",
    );
    let wanted = [
        "action 1.1.0: The v1beta1 API is gone. Before upgrading, run kettle migrate.",
        "action 1.1.0: Important: Kettles hold two litres unless you say otherwise.",
        "action 1.1.0: Lids come apart.",
        "action 1.1.0: We made a breaking change to its angle.",
        "action 1.1.0: abc1234 feat: sidecars [Breaking on old clusters]",
        "other 1.1.0: This release boils faster.",
        "other 1.1.0: def5678 feat: a whistle",
    ];
    assert_eq!(guide(&project, "1.0.0", "1.1.0"), wanted);
}

#[test]
fn the_bullets_under_a_call_for_action_need_action() {
    let project = changelog(
        "## 0.8.0\nAction required if updating from 0.7.x:\n\n- One.\n- Two.\n\nNew features:\n\n- Three.\n## 0.7.3\n",
    );
    assert_eq!(guide(&project, "0.7.3", "0.8.0"), ["action 0.8.0: One.", "action 0.8.0: Two.", "other 0.8.0: Three."]);
}

#[test]
fn the_order_of_bumps_on_the_page_does_not_matter() {
    let project = changelog(
        "## 1.8.0\n* bump steam from 1.2.1 to 1.3.0\n* bump lid from 4.1 to 4.2\n* bump steam from 1.2.0 to 1.2.1\n\
         * bump lid from 4.0 to 4.1\n* bump steam from 1.1.1 to 1.2.0\n## 1.7.5\n",
    );
    assert_eq!(
        guide(&project, "1.7.5", "1.8.0")[5..],
        ["dependency lid: 4.0 to 4.2", "dependency steam: 1.1.1 to 1.3.0"]
    );
}

#[test]
fn what_the_operator_already_runs_is_set_apart() {
    let project = changelog(
        "## 1.30.0\n- A whistle. (#30)\n- The lid closes, said anew. (#21)\n- The handle stays cool for as long as it boils. (#31)\n\
         - Update dependencies. (#32)\n- ACTION REQUIRED: descale. (#23)\n\
         ## 1.29.2\n- The lid closes. (#21)\n- The handle stays cool for as long as it boils. (#22)\n\
         - Update dependencies. (#24)\n- Scale is measured. (#23)\n## 1.29.1\n",
    );
    let wanted = [
        "action 1.30.0: ACTION REQUIRED: descale.",
        "other 1.30.0: A whistle.",
        "other 1.30.0: Update dependencies.",
        "already in 1.29.2: The lid closes, said anew.",
        "already in 1.29.2: The handle stays cool for as long as it boils.",
    ];
    assert_eq!(guide(&project, "1.29.2", "1.30.0"), wanted);
    let from_earlier = guide(&project, "1.29.1", "1.30.0");
    assert_eq!(
        from_earlier.iter().filter(|line| line.contains("1.29.2")).collect::<Vec<_>>(),
        ["other 1.29.2: Update dependencies."]
    );
}

#[test]
fn a_paragraph_can_fix_a_vulnerability_and_a_comparison_does_not() {
    let project = changelog(
        "## 1.8.5\nThis patch updates steam, which fixes CVE-2031-0002.\n\n\
         - `CVE-2031-0003`: a leak of the same class as `CVE-2018-0001` is closed.\n## 1.8.4\n",
    );
    let found: Vec<_> =
        rows(&project, "1.8.4", "1.8.5").iter().map(|row| json!([row["section"], row["cves"]])).collect();
    assert_eq!(found, [json!(["security", ["CVE-2031-0002"]]), json!(["security", ["CVE-2031-0003"]])]);
    let page = project.build().page("/releases/security/");
    assert_contains(&page, &["id=\"CVE-2031-0002\"", "id=\"CVE-2031-0003\""]);
    assert_lacks(&page, &["id=\"CVE-2018-0001\""]);
}

#[test]
fn the_guide_is_markdown_by_default() {
    let project = Project::new(
        "-- portolan.yaml --\nbase_url: https://example.org/docs/\nrepository: https://github.com/o/app\n\
         -- CHANGELOG.md --\n## 1.3.0\nIt is \u{1b}[31mhot.\n\n- Removed the `--whistle` flag. (#7)\n- Steps:\n  ```\n  ::boil\n  ```\n\
         ### Dependencies\n- example.org/a: v1.0.0 → v1.1.0\n## 1.1.0\n",
    );
    let output = project.run(&["upgrade", "v1.1", "1.3.0"]).assert_status(0).stdout;
    let (_, hash) = output.split_once("#note-").unwrap();
    let wanted = "\
# Upgrading from 1.1.0 to 1.3.0

> The changelog has a gap in this range: it has no notes for 1.2.

## Required actions

No note was found that is marked as needing action. One of the others still may.

## Changes that may break

- Removed the `--whistle` flag. ([1.3.0](https://example.org/docs/releases/1.3.0/#pr-7), [#7](https://github.com/o/app/pull/7))

## What the releases say of themselves

- It is  [31mhot. ([1.3.0](https://example.org/docs/releases/1.3.0/))

## Other changes

- Steps:
  ```
  \\::boil
  ```

  ([1.3.0](https://example.org/docs/releases/1.3.0/#note-HASH))

## Dependencies

| Module | From | To |
|---|---|---|
| `example.org/a` | v1.0.0 | v1.1.0 |
";
    assert_eq!(output.replace(hash.split(')').next().unwrap(), "HASH"), wanted);
}

#[test]
fn a_wrong_request_is_refused_with_its_cause() {
    let project = changelog(UNDATED);
    assert_contains(&project.run(&["upgrade", "old", "0.14.0"]).assert_status(2).stderr, &["`old` is no version"]);
    assert_contains(
        &project.run(&["upgrade", "0.14", "0.13.3"]).assert_status(0).stdout,
        &["Going back undoes", "Four."],
    );
    let bare = Project::of(&[("README.md", "# Kettle")]);
    assert_contains(&bare.run(&["upgrade", "1.0", "1.1"]).assert_status(2).stderr, &["`sources.releases`"]);
}

#[test]
fn a_components_guide_is_asked_for_by_name() {
    let project = changelog(UNDATED);
    project.write("charts/kettle/CHANGELOG.md", "## 2.1.0\n- Chart.\n## 2.0.0\n");
    assert_contains(&project.run(&["upgrade", "2.0", "2.1", "--component", "kettle"]).stdout, &["- Chart."]);
    assert_contains(
        &project.run(&["upgrade", "2.0", "2.1", "--component", "pot"]).assert_status(2).stderr,
        &["one of kettle"],
    );
}

#[test]
fn the_pager_of_a_release_goes_back_to_the_older_one() {
    let page = changelog(UNDATED).build().page("/releases/0.13.3/");
    assert_contains(&page, &["<small>Previous</small> 0.13.2", "<small>Next</small> 0.14.0"]);
}

#[test]
fn a_change_that_only_bumps_a_part_needs_no_action() {
    let notes = "## 1.1.0\n\n* [CHANGE] [#12](https://x.org/12) Bump pump to v2.1\n* [CHANGE] Update pump to 2.2\n\
                 * [CHANGE] Boil sooner\n* [CHANGE] Update default heat to 90\n\n## 1.0.0\n\n* [FEATURE] Boil\n";
    let project = Project::of(&[("CHANGELOG.md", notes)]);
    let rows = project.run(&["upgrade", "1.0.0", "1.1.0", "--format", "json"]).rows();
    let actions: Vec<_> = rows.iter().filter(|row| row["section"] == "action").map(|row| &row["text"]).collect();
    assert_eq!(actions, ["Boil sooner", "Update default heat to 90"]);
}

#[test]
fn a_long_label_of_kinds_ends_the_breaking_changes() {
    let notes =
        "## 1.1.0\n\nBreaking changes:\n* Lids\n\nNew Features and Bug Fixing:\n* Spouts\n\n## 1.0.0\n\n* Boil\n";
    let rows = Project::of(&[("CHANGELOG.md", notes)]).run(&["upgrade", "1.0.0", "1.1.0", "--format", "json"]).rows();
    let actions: Vec<_> = rows.iter().filter(|row| row["section"] == "action").map(|row| &row["text"]).collect();
    assert_eq!(actions, ["Lids"]);
}

#[test]
fn the_tag_of_a_breaking_change_may_be_one_word() {
    let notes = "## 1.1.0\n\n- [BREAKINGCHANGE] Round lids\n- [FEATURE] Spouts\n\n## 1.0.0\n\n- [FEATURE] Boil\n";
    let entries = &Project::of(&[("CHANGELOG.md", notes)]).export("releases")[0]["entries"];
    assert_eq!([&entries[0]["action_required"], &entries[1]["action_required"]], [true, false]);
}
