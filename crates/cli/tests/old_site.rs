//! `check --old-site`.

use crate::support::{Project, assert_contains};

const GUIDE: &str =
    "# Install\n\n## Get it\n\nFirst, fetch the *binary*.\n\n1. Unpack it\n2. Run it\n\n<!-- It needs two cores. -->\n";

/// What is lost of an old site whose page of [`GUIDE`] has `content`, and which has the further `files`.
fn losses(content: &str, files: &[(&str, &str)]) -> Vec<String> {
    let project = Project::of(&[("docs/install.md", GUIDE)]);
    let page = format!(
        "<body><nav>Menu</nav><p>Banner<article><h1 id=top>Install</h1>{content}</article><footer>Made by</footer>"
    );
    project.write("../old/install/index.html", page);
    files.iter().for_each(|(path, text)| project.write(&format!("../old/{path}"), text));
    let rows = project.run(&["check", "--old-site", "../old", "--format", "json"]).rows();
    rows.iter().map(|row| format!("{} {}", row["line"], row["message"].as_str().unwrap())).collect()
}

#[test]
fn other_markup_for_the_same_words_is_no_loss() {
    let content = "<h2 id=get-it>Get it<a class=headerlink>Permalink</a></h2><p>First fetch the bin<b>ary</b>! 1. Unpack it 2. Run it\
                   <script>if (a<b) track()</script>";
    assert_eq!(
        losses(content, &[("404.html", "<p>No<p>page"), ("tags/index.html", "<h1>Tags"), ("a.css", "")]),
        [""; 0]
    );
}

#[test]
fn urls_anchors_and_passages_are_reported_at_their_lines() {
    let content = "<h2 id=get_it>Get it</h2><p>First, fetch the v2 binary.<p>Run it<p>It needs two cores.<p>Run it<p>Generated<p>More";
    assert_eq!(
        losses(content, &[("gone/index.html", "<h1>Gone</h1><p>Text")]),
        [
            "0 `/gone/` would be lost",
            "0 `/install/` would lose: Generated",
            "3 `/install/#get_it` would be lost",
            "5 `/install/` would lose: First, fetch the v2 binary.",
            "10 `/install/` would lose: It needs two cores.",
        ]
    );
}

#[test]
fn only_the_search_page_itself_is_the_generators_own() {
    let pages = ["search.html", "search/index.html", "search/tips/index.html", "searching/index.html"];
    let lost = losses("", &pages.map(|path| (path, "<h1>Title</h1><p>Text")));
    assert_eq!(lost, ["0 `/search/tips/` would be lost", "0 `/searching/` would be lost"]);
}

#[test]
fn a_folder_with_no_site_is_wrong_usage() {
    let run = Project::of(&[("docs/a.md", "A")]).run(&["check", "--old-site", "docs"]).assert_status(2);
    assert_contains(&run.stderr, &["cannot read `docs`", "no HTML page"]);
}
