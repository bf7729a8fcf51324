//! Checks against the real projects and reference data in ../shared, which the repository does not hold.

mod api;
mod api_server;
mod graph;
mod markdown;
mod real_sites;
mod releases;
pub(crate) mod repositories;
mod source;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value as Json;

use crate::tools;

type Check = fn(&Corpus) -> Result<()>;

const CHECKS: &[(&str, Check)] = &[
    ("real-sites", real_sites::build),
    ("real-links", real_sites::links),
    ("markdown-commonmark", markdown::commonmark),
    ("markdown-anchors", markdown::anchors),
    ("markdown-directives", markdown::directives),
    ("markdown-excerpts", markdown::excerpts),
    ("api-fields", api::fields_and_urls),
    ("api-openapi", api::openapi),
    ("api-history", api::history),
    ("api-excerpts", api::excerpts),
    ("api-server-edges", api_server::edge_cases),
    ("api-server-mutations", api_server::mutations),
    ("source-declarations", source::declarations),
    ("source-routes", source::routes),
    ("source-excerpts", source::excerpts),
    ("graph-examples", graph::examples),
    ("graph-twins", graph::twins),
    ("graph-mentions", graph::mentions),
    ("releases-notes", releases::notes),
    ("releases-words", releases::words_and_urls),
    ("releases-calico", releases::calico),
    ("releases-excerpt", releases::excerpt),
];

/// What a check works with.
pub(crate) struct Corpus {
    pub(crate) binary: PathBuf,
    /// The folder that holds the real sites.
    pub(crate) sites: PathBuf,
}

pub(crate) fn shared() -> PathBuf {
    std::env::var_os("PORTOLAN_SHARED").map_or_else(|| tools::workspace().with_file_name("shared"), PathBuf::from)
}

/// The folder of the real sites, which are laid out if they are not there yet.
pub(crate) fn real_sites() -> Result<PathBuf> {
    // Outside the checkout, so that its git settings do not reach them.
    let sites = std::env::temp_dir().join("portolan-real-sites");
    let done = sites.join(".complete");
    if !done.exists() {
        let _ = fs::remove_dir_all(&sites);
        tools::run(Command::new(shared().join("tools/real-sites")).arg(&sites))?;
        fs::write(done, "")?;
    }
    Ok(sites)
}

pub(crate) fn run(binary: &Path, filter: &str) -> Result<()> {
    let corpus = Corpus { binary: binary.to_owned(), sites: real_sites()? };
    let chosen: Vec<_> = CHECKS.iter().filter(|(name, _)| name.contains(filter)).collect();
    ensure!(!chosen.is_empty(), "no check's name contains `{filter}`");
    let failures: Vec<_> =
        chosen.iter().filter_map(|(name, check)| Some(format!("{name}: {:#}", check(&corpus).err()?))).collect();
    ensure!(failures.is_empty(), "\n{}", failures.join("\n"));
    Ok(())
}

impl Corpus {
    /// Runs `compare WHAT` on one of the real sites.
    pub(crate) fn compare(&self, what: &str, site: &str, further: &[&Path]) -> Result<()> {
        let mut command = Command::new(shared().join("tools/compare"));
        tools::run(command.arg(what).arg(self.sites.join(site)).args(further).env("PORTOLAN", &self.binary))
    }

    /// Builds `project` into `out`, which must succeed.
    pub(crate) fn build(&self, project: &Path, out: &Path) -> Result<()> {
        tools::run(Command::new(&self.binary).args(["build", "--quiet"]).arg(project).arg("--out").arg(out))
    }

    /// The JSON Lines that the binary prints for `arguments` and `project`.
    pub(crate) fn rows(&self, arguments: &[&str], project: &Path) -> Result<Vec<Json>> {
        let text = tools::output(Command::new(&self.binary).args(arguments).arg(project))?;
        text.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
    }
}

/// Copies a folder, and gives how many files it holds.
fn copy(from: &Path, to: &Path) -> Result<usize> {
    fs::create_dir_all(to)?;
    let mut count = 0;
    for entry in fs::read_dir(from)? {
        let (from, to) = entry.map(|entry| (entry.path(), to.join(entry.file_name())))?;
        count += if from.is_dir() { copy(&from, &to)? } else { fs::copy(from, to).map(|_| 1)? };
    }
    Ok(count)
}

fn text(value: &Json) -> &str {
    value.as_str().unwrap_or_default()
}

/// The row of a `symbols` export that has `id`.
fn symbol<'a>(symbols: &'a [Json], id: &str) -> Result<&'a Json> {
    symbols.iter().find(|row| row["id"] == id).with_context(|| format!("there is no {id}"))
}
