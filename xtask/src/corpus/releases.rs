//! Holds the reader of changelogs against real ones.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::{Value as Json, json};
use tempfile::TempDir;

use super::{Corpus, shared};

/// Pull requests, authors and SIGs, against the Kubernetes release team's own records.
pub(super) fn notes(corpus: &Corpus) -> Result<()> {
    corpus.compare("notes", "changelogs", &[&shared().join("corpus/kubernetes-truth")])
}

/// No word is lost, and every permalink leads somewhere.
pub(super) fn words_and_urls(corpus: &Corpus) -> Result<()> {
    let mut sites = ["changelogs", "etcd", "gateway-api", "prometheus-operator"].into_iter();
    sites.try_for_each(|site| ["words", "urls"].into_iter().try_for_each(|what| corpus.compare(what, site, &[])))
}

/// Each of Calico's files is one dated release, and each of its signed bullets a note with that pull request.
pub(super) fn calico(corpus: &Corpus) -> Result<()> {
    let project = shared().join("corpus/calico");
    let releases = corpus.rows(&["export", "releases"], &project)?;
    let files: Vec<_> = fs::read_dir(project.join("release-notes"))?.collect::<Result<_, _>>()?;
    ensure!(!files.is_empty() && releases.len() == files.len(), "{} releases of {} files", releases.len(), files.len());
    for file in files {
        let name = file.file_name().to_string_lossy().replace("-release-notes.md", "");
        let release = releases.iter().find(|release| release["url"] == format!("/releases/{name}/"));
        let release = release.with_context(|| format!("{name} is missing"))?;
        ensure!(release["date"].as_str().is_some_and(|date| date.len() == "2031-04-05".len()), "{name} has no date");
        for line in fs::read_to_string(file.path())?.lines().filter(|line| line.starts_with("- ")) {
            let Some((number, author)) = calico_credits(line) else { continue };
            let fits = |entry: &Json| {
                list(entry, "prs").contains(&json!(number)) && list(entry, "authors").contains(&json!(author))
            };
            ensure!(list(release, "entries").iter().any(fits), "{name} has no note #{number} by {author}");
        }
    }
    Ok(())
}

fn calico_credits(line: &str) -> Option<(u64, &str)> {
    let (number, rest) = line.rsplit_once("/calico/pull/")?.1.split_once(") (@")?;
    Some((number.parse().ok()?, rest.split([')', ',']).next()?))
}

/// The excerpt mixes sections of several Kubernetes releases under one heading.
pub(super) fn excerpt(corpus: &Corpus) -> Result<()> {
    let project = TempDir::new()?;
    fs::copy(shared().join("corpus/excerpts/pieces/CHANGELOG.md"), project.path().join("CHANGELOG.md"))?;
    let releases = corpus.rows(&["export", "releases"], project.path())?;
    let [release] = &releases[..] else { anyhow::bail!("the excerpt gives {} releases", releases.len()) };
    let prs: Vec<_> = list(release, "entries").iter().map(|entry| &entry["prs"]).collect();
    let found = json!([release["url"], prs, release["cves"], list(release, "dependencies").len()]);
    let wanted =
        json!(["/releases/v1.8.3/", [[115899], [122719], [81546], [64272]], ["CVE-2019-9512", "CVE-2019-9514"], 3]);
    ensure!(found == wanted, "the excerpt gives {found}, not {wanted}");
    Ok(())
}

fn list<'a>(row: &'a Json, key: &str) -> &'a [Json] {
    row[key].as_array().map_or(&[], Vec::as_slice)
}
