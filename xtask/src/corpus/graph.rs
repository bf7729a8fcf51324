//! Holds twins, mentions and checked examples against the real projects.

use std::{collections::BTreeSet, path::Path, process::Command};

use anyhow::{Result, ensure};
use serde_json::Value as Json;

use super::{Corpus, copy, shared, symbol, text};

/// Each of Gateway API's invalid manifests is reported, and none of its examples.
pub(super) fn examples(corpus: &Corpus) -> Result<()> {
    let (gateway, project) = (corpus.sites.join("gateway-api"), tempfile::tempdir()?);
    copy(&gateway.join("config/crd/standard"), &project.path().join("crds"))?;
    let invalid = copy(&shared().join("corpus/gateway-api-truth/invalid-examples"), &project.path().join("examples"))?;
    let reported = faulty_examples(corpus, project.path())?.len();
    println!("{reported} of {invalid} invalid manifests are reported");
    ensure!(invalid == 32 && reported == invalid, "some invalid manifests pass");
    let wrongly = faulty_examples(corpus, &gateway)?;
    ensure!(wrongly.is_empty(), "valid examples are reported: {wrongly:?}");
    Ok(())
}

fn faulty_examples(corpus: &Corpus, project: &Path) -> Result<BTreeSet<String>> {
    let output = Command::new(&corpus.binary).args(["check", "--format", "json"]).arg(project).output()?;
    ensure!(matches!(output.status.code(), Some(0 | 1)), "`check` failed");
    let rows: Vec<Json> = serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<_, _>>()?;
    let files = rows.iter().filter(|row| row["severity"] == "warning").map(|row| text(&row["file"]).to_owned());
    Ok(files.filter(|file| file.starts_with("examples/")).collect())
}

fn texts(list: &Json) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().map(text)
}

/// The fields of k8s.io/api's messages have their Go twins, and so have the excerpts.
pub(super) fn twins(corpus: &Corpus) -> Result<()> {
    let symbols = corpus.rows(&["export", "symbols"], &corpus.sites.join("kubernetes"))?;
    let is_field =
        |row: &&Json| text(&row["id"]).starts_with("proto:k8s.io.api.") && text(&row["type"]).contains(" = ");
    let fields: Vec<_> = symbols.iter().filter(is_field).collect();
    let joined = fields.iter().filter(|row| texts(&row["twins"]).any(|id| id.starts_with("go:"))).count();
    println!("{joined} of {} proto fields have a Go twin", fields.len());
    ensure!(!fields.is_empty() && joined * 100 >= fields.len() * 99, "that is less than 99%");
    let pod = ["api:core/v1/Pod.spec", "go:k8s.io/api/core/v1.Pod.Spec", "proto:k8s.io.api.core.v1.Pod.spec"];
    let image = [
        "api:definitions/io.k8s.api.core.v1.ContainerImage.names",
        "go:k8s.io/api/core/v1.ContainerImage.Names",
        "proto:k8s.io.api.core.v1.ContainerImage.names",
    ];
    are_twins(&symbols, &pod).and(are_twins(&symbols, &image))?;
    let excerpts = corpus.rows(&["export", "symbols", "--all"], &shared().join("corpus/excerpts/pieces"))?;
    are_twins(&excerpts, &["go:_/container_image.ContainerImage", "proto:_/container_image.ContainerImage"])
}

fn are_twins(symbols: &[Json], ids: &[&str]) -> Result<()> {
    for id in ids {
        let row = symbol(symbols, id)?;
        let lacking = ids.iter().find(|other| *other != id && !texts(&row["twins"]).any(|twin| twin == **other));
        ensure!(lacking.is_none(), "{id} is not joined to {lacking:?}");
    }
    Ok(())
}

/// The notes that name a Kind of several words link to it, or to a field of it.
pub(super) fn mentions(corpus: &Corpus) -> Result<()> {
    for site in ["kubernetes", "gateway-api"] {
        let project = corpus.sites.join(site);
        let symbols = corpus.rows(&["export", "symbols"], &project)?;
        let ids = symbols
            .iter()
            .map(|row| text(&row["id"]))
            .filter(|id| id.starts_with("api:") && id.matches('/').count() == 2);
        let is_compound =
            |name: &&str| name[1..].contains(char::is_uppercase) && name.chars().all(char::is_alphanumeric);
        let kinds: BTreeSet<_> = ids.filter_map(|id| id.rsplit('/').next()).filter(is_compound).collect();
        let (mut naming, mut linking) = (0, 0);
        for release in corpus.rows(&["export", "releases"], &project)? {
            for note in release["entries"].as_array().into_iter().flatten() {
                let words = text(&note["text"]).split(|letter: char| !letter.is_alphanumeric());
                let named: Vec<_> = words
                    .filter_map(|word| kinds.get(word).or(kinds.get(word.strip_suffix('s').unwrap_or(word))))
                    .collect();
                let is_linked =
                    |kind: &str| texts(&note["mentions"]).any(|id| id.split(['/', '.']).any(|part| part == kind));
                naming += usize::from(!named.is_empty());
                linking += usize::from(!named.is_empty() && named.iter().all(|kind| is_linked(kind)));
            }
        }
        println!("{site}: {linking} of {naming} notes link to each Kind of several words that they name");
        ensure!(naming > 0 && linking * 100 >= naming * 80, "that is less than 80%");
    }
    Ok(())
}
