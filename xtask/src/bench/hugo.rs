//! Gives Hugo the Markdown of a project, and a lean theme: a branch sidebar, a table of contents, highlighting by class.

use std::{path::Path, process::Command};

use anyhow::Result;
use tempfile::TempDir;

use crate::tools;

const SETTINGS: &str = r#"baseURL = "http://localhost/"
disableKinds = ["taxonomy", "term", "rss"]
[markup.highlight]
noClasses = false
[markup.goldmark.renderer]
unsafe = true
"#;

const LAYOUT: &str = r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{{ .Title }}</title></head><body>
<nav>{{ with .CurrentSection }}{{ partialCached "branch.html" . .Path }}{{ end }}</nav>
<main data-pagefind-body>{{ .Content }}</main><aside>{{ .TableOfContents }}</aside>
</body></html>
"#;

const BRANCH: &str = r#"{{ range .Ancestors.Reverse }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}
<ul>{{ range .Pages }}<li><a href="{{ .RelPermalink }}">{{ .Title }}</a></li>{{ end }}</ul>
"#;

pub(super) fn site(project: &Path) -> Result<TempDir> {
    let site = tempfile::tempdir()?;
    let write = |path: &str, text: &str| tools::write(&site.path().join(path), text);
    write("hugo.toml", SETTINGS)?;
    write("layouts/all.html", LAYOUT)?;
    write("layouts/_partials/branch.html", BRANCH)?;
    for (path, bytes) in tools::files_in(project)?.iter().filter(|(path, _)| path.ends_with(".md")) {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let index = format!("content/{folder}/_index.md");
        // Front matter of its own and text that looks like a shortcode would stop Hugo.
        let text = String::from_utf8_lossy(bytes).replace("{{<", "{ {<").replace("{{%", "{ {%");
        let page = format!("---\ntitle: \"{name}\"\n---\n{text}");
        write(&if name == "index.md" { index.clone() } else { format!("content/{path}") }, &page)?;
        if !site.path().join(&index).exists() {
            write(&index, &format!("---\ntitle: \"{folder}\"\n---\n"))?;
        }
    }
    Ok(site)
}

pub(super) fn build(site: &Path, out: &Path) -> Command {
    let mut hugo = tools::command("hugo --quiet --source");
    hugo.arg(site).arg("--destination").arg(out);
    hugo
}
