//! Holds checkouts of public repositories, built with no configuration, against `xtask/labels/repositories.yaml`.

use std::{collections::BTreeSet, fs, path::Path};

use anyhow::{Context, Result, ensure};
use regex::Regex;
use serde::Deserialize;
use serde_json::Value as Json;

use super::{Corpus, text};
use crate::tools;

const LABELS: &str = include_str!("../../labels/repositories.yaml");

/// The share of the Markdown in the folder of guides that must be pages. The rest may be drafts, partials and menus.
const PUBLISHED_PERCENT: usize = 80;

/// One entry of the labels, whose header explains the fields.
#[derive(Deserialize)]
struct Repository {
    repository: String,
    commit: String,
    name: String,
    docs: Option<String>,
    #[serde(default)]
    front: Vec<String>,
    groups: BTreeSet<String>,
    #[serde(default)]
    charts: BTreeSet<String>,
    #[serde(default)]
    changelogs: Vec<String>,
    #[serde(default)]
    definitions: Vec<String>,
    go: Option<Vec<String>>,
    #[serde(default)]
    withheld: Vec<String>,
    unread: Option<String>,
    known: Option<String>,
}

/// Checks each repository that has a checkout in `folder`, under its name without the owner.
pub(crate) fn run(binary: &Path, folder: &Path) -> Result<()> {
    let corpus = Corpus { binary: binary.to_owned(), sites: folder.to_owned() };
    let (mut checked, mut right, mut known) = (0, 0, 0);
    for labels in serde_yaml::from_str::<Vec<Repository>>(LABELS)? {
        let Repository { repository, commit, .. } = &labels;
        let checkout = folder.join(repository.rsplit('/').next().unwrap_or_default());
        if git(&checkout, "rev-parse HEAD")?.trim() != commit.as_str() {
            println!("{repository}: passed over, because {} is no checkout of {commit}", checkout.display());
            continue;
        }
        let faults = labels.faults(&corpus, &checkout).with_context(|| repository.clone())?;
        println!("{repository}: {}", if faults.is_empty() { "right".to_owned() } else { faults.join("; ") });
        checked += 1;
        right += usize::from(faults.is_empty() && labels.known.is_none());
        known += usize::from(labels.known.as_ref().is_some_and(|known| faults.join("; ") == *known));
    }
    println!(
        "{right} of {checked} repositories publish what is their own, and nothing else; {known} have a known fault"
    );
    ensure!(checked > 0, "{} holds none of the repositories", folder.display());
    ensure!(right + known == checked, "some repositories differ from their labels");
    Ok(())
}

fn git(checkout: &Path, arguments: &str) -> Result<String> {
    tools::output(tools::command("git -C").arg(checkout).args(arguments.split(' ')))
}

impl Repository {
    /// Each way in which the site of `checkout` differs from the labels.
    fn faults(&self, corpus: &Corpus, checkout: &Path) -> Result<Vec<String>> {
        let out = tempfile::tempdir()?;
        corpus.build(checkout, out.path())?;
        let pages = corpus.rows(&["export", "pages"], checkout)?;
        let mut faults = differences("API group", &self.groups, &groups(&pages)?);
        faults.extend(differences("chart", &self.charts, &charts(&corpus.rows(&["export", "symbols"], checkout)?)));
        faults.extend(self.changelog_faults(&pages));
        faults.extend(foreign("definition", "/api/definitions/", &self.definitions, &pages));
        faults.extend(self.go.as_ref().and_then(|own| foreign("Go package", "/go/", own, &pages)));
        faults.extend(self.withheld_fault(&pages));
        faults.extend(match &self.unread {
            Some(format) => unread_fault(format, corpus, checkout)?,
            None => self.guides_fault(&pages, &git(checkout, "ls-files -z")?),
        });
        faults.extend(self.front_fault(&pages, out.path())?);
        faults.extend(self.name_fault(out.path())?);
        Ok(faults)
    }

    fn changelog_faults(&self, pages: &[Json]) -> Vec<String> {
        let releases = pages.iter().filter(|page| page["area"] == "releases");
        let label_of = |file: &str| {
            let label = self.changelogs.iter().find(|label| Path::new(file).starts_with(label));
            label.map_or(file, String::as_str).to_owned()
        };
        let found = releases.filter_map(|page| page["source"].as_str()).map(label_of).collect();
        differences("changelog", &self.changelogs.iter().cloned().collect(), &found)
    }

    fn is_withheld(&self, file: &str) -> bool {
        self.withheld.iter().any(|withheld| Path::new(file).starts_with(withheld) || file.ends_with(withheld))
    }

    fn withheld_fault(&self, pages: &[Json]) -> Option<String> {
        let file = pages.iter().filter_map(|page| page["source"].as_str()).find(|file| self.is_withheld(file))?;
        Some(format!("{file} is not withheld"))
    }

    fn guides_fault(&self, pages: &[Json], tracked: &str) -> Option<String> {
        let docs = self.docs.as_ref()?;
        let is_guide =
            |file: &&str| Path::new(file).starts_with(docs) && file.ends_with(".md") && !self.is_withheld(file);
        let files: Vec<_> = tracked.split('\0').filter(is_guide).collect();
        let sources: BTreeSet<_> = pages.iter().map(|page| text(&page["source"])).collect();
        let published = files.iter().filter(|file| sources.contains(**file)).count();
        (published * 100 < files.len() * PUBLISHED_PERCENT)
            .then(|| format!("only {published} of the {} Markdown files in {docs} are pages", files.len()))
    }

    /// The front page is the page at the root, or the one that the root redirects to.
    fn front_fault(&self, pages: &[Json], out: &Path) -> Result<Option<String>> {
        let root = fs::read_to_string(out.join("index.html"))?;
        let redirect = Regex::new(r#"http-equiv="refresh" content="0; url=(?:\./)?([^"]*)""#)?.captures(&root);
        let url = format!("/{}", redirect.as_ref().map_or("", |found| &found[1]));
        let source = pages.iter().find(|page| page["url"] == url).and_then(|page| page["source"].as_str());
        let is_own = source.map_or(self.front.is_empty(), |source| self.front.iter().any(|front| front == source));
        Ok((!is_own).then(|| format!("the front page is {}", source.unwrap_or("generated"))))
    }

    fn name_fault(&self, out: &Path) -> Result<Option<String>> {
        let page = fs::read_to_string(out.join("search/index.html"))?;
        let found = Regex::new(r#""og:site_name" content="([^"]*)""#)?.captures(&page).context("no site name")?;
        let letters = |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        Ok((!letters(&found[1]).contains(&letters(&self.name))).then(|| format!("the site is called {}", &found[1])))
    }
}

/// Guides in a `format` that is not read must be reported.
fn unread_fault(format: &str, corpus: &Corpus, checkout: &Path) -> Result<Option<String>> {
    let findings = corpus.rows(&["check", "--format", "json"], checkout)?;
    let is_reported =
        findings.iter().any(|it| it["code"] == "unpublished-file" && text(&it["message"]).contains(format));
    Ok((!is_reported).then(|| format!("nothing warns of its guides in {format}")))
}

/// The generated pages under `area` whose names start with none of `own`.
fn foreign(what: &str, area: &str, own: &[String], pages: &[Json]) -> Option<String> {
    let generated = pages.iter().filter(|page| page["area"] != "guides");
    let names = generated.filter_map(|page| text(&page["url"]).strip_prefix(area));
    let mut others = names.filter(|name| !name.is_empty() && !own.iter().any(|start| name.starts_with(start)));
    let first = others.next()?.trim_end_matches('/');
    Some(format!("the {what} {first} is not its own, nor are {} more", others.count()))
}

/// The API groups whose Kinds have pages.
fn groups(pages: &[Json]) -> Result<BTreeSet<String>> {
    let kind = Regex::new(r"^/api/([^/]+)/v\d[^/]*/[^/]+/$")?;
    let generated = pages.iter().filter(|page| page["area"] != "guides");
    Ok(generated.filter_map(|page| Some(kind.captures(text(&page["url"]))?[1].to_owned())).collect())
}

fn charts(symbols: &[Json]) -> BTreeSet<String> {
    let charts = symbols.iter().filter(|symbol| symbol["type"] == "chart");
    charts.filter_map(|chart| text(&chart["id"]).strip_prefix("helm:")).map(str::to_owned).collect()
}

fn differences(what: &str, own: &BTreeSet<String>, found: &BTreeSet<String>) -> Vec<String> {
    let missing = own.difference(found).map(|name| format!("the {what} {name} is missing"));
    missing.chain(found.difference(own).map(|name| format!("the {what} {name} is not its own"))).collect()
}
