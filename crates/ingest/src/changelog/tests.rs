//! Small changelogs in each dialect, held against a dump of what is read.

use portolan_model::{
    Code,
    changelog::{Block, Note, Release, Role, Text},
};

use super::*;

/// Writes out `PR(1)` and `BY(ada)` as the links that generators make.
fn expand(text: &str) -> String {
    let text = crate::pattern!(r"PR\((\d+)\)").replace_all(text, "[#$1](https://github.com/o/app/pull/$1)");
    crate::pattern!(r"BY\(([a-z]+)\)").replace_all(&text, "[@$1](https://github.com/$1)").into_owned()
}

fn parse(path: &str, text: &str) -> (Option<Changelog>, Report) {
    let mut report = Report::default();
    (parse_changelog(&FilePath::new(path), &expand(text), &mut report), report)
}

fn releases(path: &str, text: &str) -> Vec<Release> {
    parse(path, text).0.map(|changelog| changelog.releases).unwrap_or_default()
}

fn dump(note: &Note) -> String {
    let mut parts = vec![note.prose.plain_text().split_whitespace().collect::<Vec<_>>().join(" ")];
    parts.extend(note.prs.iter().map(|pr| format!("#{}", pr.number)));
    parts.extend(note.authors.iter().map(|author| format!("@{}", author.label)));
    parts.extend(note.references.iter().map(|reference| format!("see {}", reference.label)));
    parts.extend(note.areas.iter().map(|area| format!("in {area}")));
    parts.extend((note.role != Role::Change).then(|| note.role.name().to_owned()));
    parts.join(" | ")
}

fn notes(body: &str) -> Vec<String> {
    releases("CHANGELOG.md", &format!("# v1.0.0\n\n{body}"))[0].notes().map(dump).collect()
}

fn versions(path: &str, text: &str) -> String {
    releases(path, text).iter().map(|release| release.version.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_style_of_trailer_is_read() {
    let cases = [
        (
            "Text. (PR(1), BY(ada)) [SIG API Machinery, Node and CLI]",
            "Text. | #1 | @ada | in API Machinery | in Node | in CLI",
        ),
        ("Text (PR(1), BY(ada)) Courtesy of SIG Apps, and SIG Node", "Text | #1 | @ada | in Apps | in Node"),
        ("Text (PR(1),[ @ada](https://github.com/ada))", "Text | #1 | @ada"),
        (
            "Text ([1](https://github.com/o/app/pull/1) [ada](https://github.com/ada)))[SIG Node]",
            "Text | #1 | @ada | in Node",
        ),
        ("Text (PR(1), PR(2), BY(ada) [SIG Node])", "Text | #1 | #2 | @ada | in Node"),
        ("Text. (#1,\n  @ada)", "Text. | #1 | @ada"),
        ("Text. #1 #2", "Text. | #1 | #2"),
        ("Text (#1,#2).", "Text. | #1 | #2"),
        ("Text. [app 1](https://github.com/o/app/pull/1) (@ada)", "Text. | #1 | @ada"),
        ("Text by @robo[bot] in https://github.com/o/app/pull/1", "Text | #1 | @robo[bot]"),
        ("Text (PR #1, thanks @ada)", "Text | #1 | @ada"),
        ("Text [GH-1]", "Text | #1"),
        ("#1: text", "#1: text | #1"),
        ("[X] #1 text", "#1 text | #1"),
        ("[#1][]: text\n\n[#1]: https://github.com/o/app/pull/1", "#1: text | #1"),
        ("Text [[GH-1](https://github.com/o/app/issues/1)]", "Text | #1"),
        ("Text (#1) [abc1234, def5678]", "Text | #1 | see abc1234 | see def5678"),
        ("Text (#1) [1234567]", "Text | #1 | see 1234567"),
        ("Text. #1/#2", "Text. | #1 | #2"),
        ("Text (PR(1)|PR(2))", "Text | #1 | #2"),
        ("Text (#1) (thanks @ada!)", "Text | #1 | @ada"),
        ("Text. (#1)\n  More.", "Text. (#1) More. | #1"),
        ("Text (#1; fixes #2)", "Text (#1; fixes #2) | #1"),
        ("PR(1) [`abc1234`](https://x.org/commit/abc1234) Thanks BY(ada)! - Text", "Text | #1 | @ada | see abc1234"),
        ("Text @ada (#1)", "Text | #1 | @ada"),
        ("Text ([#1], @ada)\n\n[#1]: https://github.com/o/app/pull/1", "Text | #1 | @ada"),
        (
            "**api:** Text ([#1](https://x.org/o/app/issues/1)) ([abc1234](https://x.org/o/app/commit/abc1234)), closes #20",
            "api: Text, closes #20 | #1 | see abc1234 | in api",
        ),
        ("Fix [a leak in watch](https://github.com/o/app/pull/1).", "Fix a leak in watch. | #1"),
    ];
    for (text, wanted) in cases {
        assert_eq!(notes(&format!("- {text}")), [wanted], "{text}");
    }
}

#[test]
fn a_mention_is_not_the_notes_pull_request() {
    let cases = [
        ("Reverts PR(1) (PR(2), BY(ada))", "Reverts #1 | #2 | @ada"),
        ("Pick (#11) (PR(2), BY(ada))", "Pick (#11) | #2 | @ada"),
        ("Same as #11", "Same as #11"),
        ("Text (see #11)", "Text (see #11)"),
        ("Text ([#1](https://github.com/o/app/issues/1))", "Text | see #1"),
        ("Text (#11 of the plan)", "Text (#11 of the plan)"),
        ("Text [see #11]", "Text [see #11]"),
        ("[Look](https://x.org) BY(ada)! - text", "Look @ada! - text"),
        ("Reported by @ada", "Reported by @ada"),
    ];
    for (text, wanted) in cases {
        assert_eq!(notes(&format!("- {text}")), [wanted], "{text}");
    }
    let tracked = "- A PR(1)\n- B ([#3](https://github.com/o/plans/issues/3)) [BY(ada)]";
    assert_eq!(notes(tracked)[1], "B | @ada | see #3");
    let foreign = "- A PR(1)\n- B PR(2)\n- C. [lib 3](https://github.com/o/lib/pull/3) PR(4) (@ada)";
    assert_eq!(notes(foreign)[2], "C. | #4 | @ada | see lib 3");
}

#[test]
fn a_trailer_is_found_wherever_the_generator_put_it() {
    let cases = [
        "One:\n  - two (PR(1), BY(ada))",
        "One: (PR(1), BY(ada))\n    * two",
        "One:\n\n  two (PR(1), BY(ada))",
        "One:\n\ntwo (PR(1), BY(ada))",
        "One: (PR(1), BY(ada)) two",
        "One: two\n  <!--\n  - hidden\n  --> (PR(1), BY(ada))",
    ];
    for text in cases {
        assert_eq!(notes(&format!("- {text}\n- Next")), ["One: two | #1 | @ada", "Next"], "{text}");
    }
}

#[test]
fn an_unclosed_fence_ends_with_its_note() {
    assert_eq!(notes("- One\n  ```\n  code (PR(1), BY(ada))\n- Next"), ["One | #1 | @ada", "Next"]);
    assert_eq!(versions("CHANGELOG.md", "# 1.1.0\n```\nstray\n# 1.0.0\n"), "1.1.0 1.0.0");
    assert_eq!(versions("CHANGELOG.md", "# 1.1.0\n```\n# 1.0.0\n```\n"), "1.1.0");
}

#[test]
fn shifted_urgent_notes_are_gathered_by_their_trailers() {
    let body =
        "## Urgent Upgrade Notes\n\n - Moved.\n\n  Migrate. (PR(1), BY(ada))\n  - Second:\n  - point (PR(2), BY(bo))";
    assert_eq!(notes(body), ["Moved. Migrate. | #1 | @ada | action", "Second: point | #2 | @bo | action"]);
}

#[test]
fn a_label_above_several_notes_is_their_area() {
    assert_eq!(notes("- kubelet:\n  - One (#1)\n  - Two (#2)"), ["One | #1 | in kubelet", "Two | #2 | in kubelet"]);
    assert_eq!(notes("- CLI\n  - One\n- Proxy\n  - Two\n  - Three (#1, @ada)")[1], "Proxy Two Three | #1 | @ada");
    assert_eq!(
        notes("- CLI\n  - One\n- Proxy\n  - Two\n  - Three"),
        ["One | in CLI", "Two | in Proxy", "Three | in Proxy"]
    );
}

#[test]
fn a_label_that_disagrees_with_its_link_is_reported() {
    let (changelog, report) = parse("CHANGELOG.md", "# 1.0.0\n- Text ([#2](https://github.com/o/app/pull/1), BY(ada))");
    assert_eq!(
        changelog.unwrap().releases[0].notes().map(dump).collect::<Vec<_>>(),
        ["Text | #1 | @ada | see (written #2)"]
    );
    let [found] = &report.diagnostics[..] else { panic!("{report:?}") };
    assert_eq!((found.code, found.span.line), (Code::BadChangelog, 2));
}

#[test]
fn release_headings_are_told_from_other_headings() {
    let releases = [
        "# v1.2.0",
        "## [1.2.0] - 2031-04-05",
        "### [v1.2.0](https://x.org) (2031-04-05)",
        "## 1.2.0 / 2031-04-05",
        "## Version 1.2.0",
        "## Widget 1.2.0 (April 5, 2031)",
        "## v1.2.0 - The big one",
        "1.2.0\n-----",
    ];
    for heading in releases {
        assert_eq!(
            versions("CHANGELOG.md", &format!("{heading}\n- Text")).trim_start_matches('v'),
            "1.2.0",
            "{heading}"
        );
    }
    let others =
        ["# v1.1 Changelog", "## Changes Since v1.1.0", "#### Kubernetes 1.99+", "### 1.25", "## Downloads for v1.2.0"];
    for heading in others {
        assert_eq!(versions("CHANGELOG.md", &format!("# v1.2.0\n{heading}\n- Text")), "v1.2.0", "{heading}");
    }
    assert_eq!(versions("CHANGELOG.md", "# 1.2\n## 1.2.1\n# 1.1\n## 1.1.0"), "1.2.1 1.1.0");
}

#[test]
fn keep_a_changelog_has_unreleased_yanked_and_linked_versions() {
    let text = "# Changelog\n## [Unreleased]\n### Removed\n- Old\n## [1.1.0] - 2031-04-05 [YANKED]\n## 1.0.0 (TBD)\n\n\
                [1.1.0]: https://x.org/o/app/compare/v1.0.0...v1.1.0";
    let [next, yanked, planned] = &releases("CHANGELOG.md", text)[..] else { panic!() };
    assert_eq!((&*next.version, next.unreleased, planned.unreleased), ("Unreleased", true, true));
    assert_eq!(next.notes().map(|note| (&*note.kind, note.role)).collect::<Vec<_>>(), [("Removed", Role::Deprecation)]);
    assert_eq!((yanked.yanked, yanked.unreleased, yanked.since.as_deref()), (true, false, Some("v1.0.0")));
}

#[test]
fn a_file_with_no_release_heading_takes_its_version_from_its_path() {
    let [release] = &releases("notes/v3.1.2-release-notes.md", "05 Apr 2031\n\n#### Bug fixes\n- Text")[..] else {
        panic!()
    };
    assert_eq!((&*release.version, release.date.as_ref().unwrap().iso.as_deref()), ("v3.1.2", Some("2031-04-05")));
    assert_eq!(versions("CHANGELOG/v1.2.0.md", "# Release notes for v1.2.0-rc.0\n# Changelog since v1.1.0"), "v1.2.0");
    assert_eq!(versions("CHANGELOG/v1.2.0.md", "# Widget v1.2 Release Notes"), "v1.2.0");
    assert_eq!(versions("CHANGELOG/CHANGELOG-1.2.md", "This file has moved."), "");
    assert_eq!(versions("CHANGELOG/1.2-TEAM.md", "# v1.2 Release Team\n- Ada"), "");
}

#[test]
fn tags_and_commit_types_give_kinds() {
    let release = &releases("CHANGELOG.md", "## 1.0.0\n* [BUGFIX] One. #1\n* feat(cli)!: two\n* Three")[0];
    assert_eq!(release.notes().map(|note| &*note.kind).collect::<Vec<_>>(), ["BUGFIX", "Feature", "Other"]);
    assert_eq!(
        release.notes().map(dump).collect::<Vec<_>>(),
        ["One. | #1", "feat(cli)!: two | in cli | action", "Three"]
    );
}

#[test]
fn navigation_credits_and_notices_are_not_notes() {
    let body = "<!-- toc -->\n- One\n<!-- /toc -->\n\n## Links\n- [Fixes](#fixes)\n## New Contributors\n* @ada in PR(1)\n\
                ## Urgent Upgrade Notes\nThere are no urgent upgrade notes.\n\
                ## Security\n### CVE-2031-0001: Leak\nText.\n\n**Fixed Versions**:\n  - app 1.0.0\n\nMore.";
    let release = &releases("CHANGELOG.md", &format!("# v1.0.0\n{body}"))[0];
    assert_eq!((release.notes().count(), release.has(Role::Action)), (0, false));
    assert_eq!(release.cves(), ["CVE-2031-0001"]);
    assert_eq!(release.sections.last().unwrap().fixed_in, ["app 1.0.0"]);
}

#[test]
fn dependencies_and_downloads_are_data() {
    let hash = "ab".repeat(32);
    let text = format!(
        "# v1.0.0\n## Downloads for v1.0.0\nfilename | sha256 hash\n--- | ---\n[app.tgz](https://x.org/app.tgz) | `{hash}`\n\
         ## Dependencies\n### Added\n- x.org/a: v1.0.0\n### Changed\n- x.org/b: [abc1234 → v2.0.0+incompatible](https://x.org)\n\
         - Bump `c` from 1.0 to 1.1.\n### Removed\n- x.org/d: [v3.1.0](https://x.org)"
    );
    let release = &releases("CHANGELOG.md", &text)[0];
    let changes: Vec<_> =
        release.dependencies().map(|change| (&*change.module, change.from.as_deref(), change.to.as_deref())).collect();
    let wanted = [
        ("x.org/a", None, Some("v1.0.0")),
        ("x.org/b", Some("abc1234"), Some("v2.0.0+incompatible")),
        ("c", Some("1.0"), Some("1.1")),
        ("x.org/d", Some("v3.1.0"), None),
    ];
    assert_eq!(changes, wanted);
    let Some(Block::Downloads(table)) = release.blocks().next() else { panic!() };
    assert_eq!((&*table.files[0].0.label, &table.files[0].1), ("app.tgz", &hash));
}

#[test]
fn a_kind_that_skips_a_level_is_not_under_the_heading_before_it() {
    assert_eq!(notes("## Upgrade changes\n- One\n#### Bug fixes\n- Two"), ["One | action", "Two"]);
}

#[test]
fn a_label_above_a_list_is_its_heading() {
    let release = &releases(
        "CHANGELOG.md",
        "## 1.0.0\nBREAKING CHANGES:\n\n* One\n\n**Fixed bugs:**\n- Two\n\nSee also:\n- Three",
    )[0];
    let kinds: Vec<_> = release.notes().map(|note| (&*note.kind, note.action_required())).collect();
    assert_eq!(kinds, [("BREAKING CHANGES", true), ("Fixed bugs", false), ("Fixed bugs", false)]);
}

#[test]
fn a_label_ends_at_the_next_label() {
    for first in ["Breaking changes:", "_Breaking changes:_", ":warning: **Breaking changes:**", "⚠️ Breaking changes:"]
    {
        let body = format!("{first}\n- One\n\nTo migrate:\n- Two\n\nLanguages:\n- Three\n\nAll changes:\n- Four");
        assert_eq!(notes(&body), ["One | action", "Two | action", "Three | in Languages", "Four"], "{first}");
    }
}

#[test]
fn a_line_in_another_style_does_not_end_a_label() {
    assert_eq!(notes("DEPRECATIONS:\n- One\n\n**Resources**\n- Two"), ["One | deprecation", "Two | deprecation"]);
}

#[test]
fn lists_of_people_and_of_facts_are_not_notes() {
    let people = "Breaking changes:\n- One\n\nHuge thank you to the people behind this release!\n\n- Ada Byron\n- bo";
    assert_eq!(notes(people), ["One | action"]);
    assert_eq!(notes("Thanks to everyone, here is the list:\n- The cache is now twice as fast").len(), 1);
    assert_eq!(notes("Images:\n- x.org/app:v1\n## Overview\n- 3 commits\n## Fixes\n- One"), ["One"]);
    assert_eq!(notes("## Images\n- Smaller (#1)"), ["Smaller | #1 | in Images"]);
}

#[test]
fn fixes_under_a_deprecation_notice_are_not_deprecated() {
    assert_eq!(notes("## Deprecation notice\n- One\n### Bug fixes\n- Two"), ["One | deprecation", "Two"]);
}

#[test]
fn a_major_change_needs_action_only_beside_patch_changes() {
    assert_eq!(notes("### Major Changes\n- One\n### Patch Changes\n- Two"), ["One | action", "Two"]);
    assert_eq!(notes("### Major Changes\n- One"), ["One"]);
}

#[test]
fn a_title_and_a_file_name_complete_each_other() {
    assert_eq!(versions("CHANGELOG/CHANGELOG-1.2.md", "# Release notes for v1.2.0\n- Text"), "v1.2.0");
    assert_eq!(versions("changelog/agent-1.2.0.md", "# Changelog\n### agent-v1.2.0\n- Text"), "v1.2.0");
    assert_eq!(versions("changelog/agent-plans.md", "# Plans\n### agent-v1.2.0\n- Text"), "");
}

#[test]
fn a_date_line_that_says_more_is_kept() {
    let release = &releases("CHANGELOG.md", "# 1.0.0\n**Release date:** Apr 5, 2031 (minor release)")[0];
    assert_eq!(release.date.as_ref().unwrap().iso.as_deref(), Some("2031-04-05"));
    assert!(
        matches!(release.blocks().next(), Some(Block::Prose(passage)) if passage.prose.plain_text().contains("minor"))
    );
}

#[test]
fn an_emoji_is_shown_anywhere_in_a_note() {
    assert_eq!(notes("- One :tada: two\n- The role system:key:a"), ["One 🎉 two", "The role system:key:a"]);
    assert_eq!(notes("- :tada: One\n- Two :tada: (#1)"), ["🎉 One", "Two 🎉 | #1"]);
}

#[test]
fn a_paragraph_that_calls_for_action_is_a_note() {
    assert_eq!(
        notes("> **Breaking change:** move.\n\n- One\n\nThank you."),
        ["Breaking change: move. | action", "One"]
    );
}

#[test]
fn release_please_links_a_breaking_change_without_its_commit() {
    let link = "([#1](https://x.org/o/app/issues/1))";
    let body = format!(
        "### BREAKING CHANGES\n* One {link}\n### Features\n* One {link} ([abc1234](https://x.org/commit/abc1234))"
    );
    assert_eq!(notes(&body), ["One | #1 | action", "One | #1 | see abc1234"]);
}

#[test]
fn a_no_break_space_counts_as_a_space() {
    let text = "##~1.1.0\n-~One~(PR(1),~BY(ada))\n~~-~Inner\n- Two\n## 1.0.0~-~2031-04-05".replace('~', "\u{a0}");
    let [new, old] = &releases("CHANGELOG.md", &text)[..] else { panic!() };
    assert_eq!(new.notes().map(dump).collect::<Vec<_>>(), ["One Inner | #1 | @ada", "Two"]);
    assert_eq!(old.date.as_ref().unwrap().iso.as_deref(), Some("2031-04-05"));
}

#[test]
fn a_commit_before_a_note_does_not_hide_its_kind() {
    for commit in ["[abc1234](https://x.org/commit/abc1234)", "abc1234", "`abc1234`:", "[`abc1234`](https://x.org) -"] {
        let release = &releases("CHANGELOG.md", &format!("# 1.0.0\n* {commit} feat(cli)!: one (#1)"))[0];
        let kinds: Vec<_> = release.notes().map(|note| (&*note.kind, note.role)).collect();
        assert_eq!(kinds, [("Feature", Role::Action)], "{commit}");
    }
}

/// The first word, the role and the caution of each note and each passage.
fn impacts(body: &str) -> Vec<String> {
    let release = &releases("CHANGELOG.md", &format!("# v1.0.0\n\n{body}"))[0];
    let impact = |text: Text<'_>| {
        let words = text.prose().plain_text();
        let (role, caution) = text.impact();
        format!("{} {} {caution:?}", words.split_whitespace().next().unwrap(), role.name())
    };
    release.blocks().filter_map(Block::text).map(impact).collect()
}

#[test]
fn prose_is_cut_where_its_impact_changes() {
    let body =
        "Hello.\n\nMore.\n\nRun this before upgrading:\n\n```\nmigrate\n\nall\n```\n\nCloses CVE-2031-0001.\n\nBye.";
    let wanted = ["Hello. change Nothing", "Run change Warning", "Closes security Nothing", "Bye. change Nothing"];
    assert_eq!(impacts(body), wanted);
}

#[test]
fn a_list_means_what_the_line_above_it_announces() {
    let labelled = "Action required if you come from 0.7.x:\n\n- One\n\nThanks to all.\n\nNew features:\n- Two";
    assert_eq!(impacts(labelled), ["One action Nothing", "Thanks change Nothing", "Two change Nothing"]);
    let introduced = "These flags of the old server were removed:\n\n- One\n\nAnd there is more.\n\n- Two";
    let wanted = ["These change MayBreak", "One change MayBreak", "And change Nothing", "Two change Nothing"];
    assert_eq!(impacts(introduced), wanted);
}

#[test]
fn headings_and_tags_hint_for_their_notes() {
    let body =
        "## Important changes\n- One\n## Fixes\n- Two\n- [CHANGE] Three\n## Documentation\n- Remove the old flag";
    let wanted = ["One change Warning", "Two change Nothing", "Three change MayBreak", "Remove change Nothing"];
    assert_eq!(impacts(body), wanted);
}

#[test]
fn a_changelog_that_lists_its_actions_is_trusted_about_removals() {
    let changes = "## Other\n- Removed the `--old` flag\n- Back up before upgrading";
    assert_eq!(impacts(changes), ["Removed change MayBreak", "Back change Warning"]);
    let wanted = ["One action Nothing", "Removed deprecation Nothing", "Back change Warning"];
    assert_eq!(impacts(&format!("## Urgent Upgrade Notes\n- One\n{changes}")), wanted);
}

#[test]
fn notes_inside_a_fold_are_read() {
    assert_eq!(notes("<details>\n<summary>More</summary>\n\n- One\n\n</details>"), ["One"]);
}

#[test]
fn every_cut_of_an_awkward_changelog_is_read() {
    let text = expand(
        "---\ndate: 2031-04-05\n---\n<a name=\"é\"></a>\n# [v1.0.0]: é (5 Apr 2031)\n-\n- é\t(PR(1), BY(ada)) [SIG É]\n\t* [@é[bot]]( \n\
         1. ```é\n  - CVE-2031-0001 GHSA-é #12é é.#12\n<!-- toc\n## Added\n- é: [1 → é](\n**Action Required:**é\n é\n===\n",
    );
    let mut with_release = 0;
    for (at, _) in text.char_indices() {
        with_release += releases("CHANGELOG.md", &text[..at]).len();
        assert_eq!(versions("v2.0.0.md", &text[at..]), "v2.0.0");
    }
    assert!(with_release > 0);
}

#[test]
fn the_sign_before_a_date_may_touch_the_version() {
    assert_eq!(versions("CHANGELOG.md", "# v1.1.0/ 2031-7-25\n\n- A\n\n# v1.0.0 / 2031-7-5\n\n- B\n"), "v1.1.0 v1.0.0");
}
