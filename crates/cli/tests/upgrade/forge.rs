//! `sources.releases`: the lists of releases that GitHub and GitLab give.

use serde_json::{Value as Json, json};

use super::guide;
use crate::support::{Project, assert_contains, assert_lacks, files_in};

fn with_list(text: &str) -> Project {
    Project::of(&[("portolan.yaml", "sources: {releases: [releases.json]}"), ("releases.json", text)])
}

fn on_github(tag: &str, body: Option<&str>) -> Json {
    json!({
        "html_url": format!("https://github.com/o/app/releases/tag/{tag}"), "tag_name": tag, "name": tag, "body": body,
        "draft": false, "prerelease": false, "created_at": "2031-04-01T08:00:00Z", "published_at": "2031-04-05T08:00:00Z",
    })
}

#[test]
fn every_way_to_write_the_pages_reads_the_same() {
    let body = "## What's Changed\r\n* feat!: a new lid by @ada in https://github.com/o/app/pull/7\r\n";
    let [new, old, nightly] = [on_github("v1.1.0", Some(body)), on_github("v1.0.0", None), on_github("nightly", None)];
    let forms = [
        format!("[{new},{old},{nightly}]"),
        format!("[{new}][{old},{nightly}]"),
        format!("[[{new}],[{old}]]"),
        format!("{new}\n{old}\n"),
    ];
    for form in forms {
        let project = with_list(&form);
        assert_eq!(project.exported("releases", "url"), ["/releases/v1.1.0/", "/releases/v1.0.0/"], "{form}");
        assert_eq!(project.exported("releases", "date"), ["2031-04-05"; 2]);
        assert_eq!(guide(&project, "1.0", "1.1"), ["action v1.1.0: feat!: a new lid"]);
    }
}

#[test]
fn gitlab_has_other_names() {
    let release = |tag: &str, is_upcoming: bool| {
        json!({
            "tag_name": tag, "name": "The hot one", "description": "- Boils. !12", "upcoming_release": is_upcoming,
            "released_at": "2031-04-05T08:00:00.000Z", "commit": {"message": "Release"},
            "_links": {"self": format!("https://gitlab.com/o/app/-/releases/{tag}")},
        })
    };
    let project = with_list(&json!([release("v2.0.0", true), release("v1.0.0", false)]).to_string());
    let states: Vec<_> =
        project.export("releases").iter().map(|row| json!([row["unreleased"], row["entries"][0]["prs"]])).collect();
    assert_eq!(states, [json!([true, [12]]), json!([false, [12]])]);
    assert_contains(
        &project.build().page("/releases/v1.0.0/"),
        &["The hot one", "https://gitlab.com/o/app/-/releases/v1.0.0"],
    );
}

#[test]
fn a_draft_is_never_published() {
    let mut draft = on_github("v2.0.0", Some("- The embargoed fix."));
    draft["draft"] = json!(true);
    let list = json!([draft, on_github("v1.0.0", Some("- One."))]).to_string();
    for path in ["docs/releases.json", "static/releases.json"] {
        let project = Project::of(&[(path, &list), ("docs/index.md", &format!("[The list](../{path})"))]);
        project.write("portolan.yaml", format!("sources: {{releases: [{path}]}}"));
        let site = files_in(&project.build().path("public"));
        assert!(site.contains_key("releases/v1.0.0/index.html"));
        site.values().for_each(|bytes| assert_lacks(&String::from_utf8_lossy(bytes), &["embargoed", "v2.0.0"]));
    }
}

#[test]
fn a_body_adds_only_what_the_changelog_lacks() {
    let body =
        "## 1.1.0\n\nIt boils.\n\n### Fixes\n- The lid, reworded. (#7)\n- No number.\n### Extras\n- Only here. (#8)\n";
    let project =
        with_list(&json!([on_github("v1.1.0", Some(body)), on_github("chart-3.0.0", Some("- Chart."))]).to_string());
    project
        .write("operator/CHANGELOG.md", "## 1.1.0\nIt boils.\n\n### Fixes\n- The lid. (#7)\n- No number.\n## 1.0.0\n");
    assert_eq!(project.exported("releases", "url"), ["/releases/1.1.0/", "/releases/1.0.0/", "/releases/chart/3.0.0/"]);
    let release = &project.export("releases")[0];
    let texts: Vec<_> = release["entries"].as_array().unwrap().iter().map(|entry| &entry["text"]).collect();
    assert_eq!(json!([release["date"], texts]), json!(["2031-04-05", ["The lid.", "No number.", "Only here."]]));
    let article = project.build().article("/releases/1.1.0/");
    assert_eq!(["It boils", ">Fixes<"].map(|text| article.matches(text).count()), [1, 1]);
}

#[test]
fn a_file_that_is_no_list_is_an_error_with_its_cause() {
    let cases = [
        ("{\"message\": \"Bad credentials\"}", "Bad credentials"),
        ("[{\"tag_name\": ", "EOF"),
        ("", "it is empty"),
        ("[{}]", "tag_name"),
    ];
    for (text, cause) in cases {
        assert_contains(&with_list(text).run(&["build"]).assert_status(1).stderr, &["is no list of releases", cause]);
    }
    let project = with_list("[]");
    project.write("README.md", "# No release yet");
    project.run(&["check"]).assert_status(0);
}
