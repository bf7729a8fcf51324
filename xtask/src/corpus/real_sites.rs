//! Every real site builds with no configuration, and has no dead link.

use anyhow::{Result, ensure};

use super::Corpus;
use crate::tools;

const SITES: [&str; 7] =
    ["kubernetes", "changelogs", "argo-cd", "gateway-api", "prometheus-operator", "etcd", "go-std"];

pub(super) fn build(corpus: &Corpus) -> Result<()> {
    for site in SITES {
        let project = corpus.sites.join(site);
        corpus.build(&project, tempfile::tempdir()?.path())?;
        ensure!(corpus.rows(&["export", "pages"], &project)?.len() > 10, "{site} has hardly any page");
    }
    Ok(())
}

pub(super) fn links(corpus: &Corpus) -> Result<()> {
    ensure!(tools::find_on_path("lychee").is_some(), "lychee is not installed");
    for site in SITES {
        let out = tempfile::tempdir()?;
        corpus.build(&corpus.sites.join(site), out.path())?;
        let mut lychee =
            tools::command("lychee --offline --include-fragments --no-progress --index-files index.html --root-dir");
        tools::run(lychee.arg(out.path()).arg(out.path().join("**/*.html")))?;
        corpus.compare("urls", site, &[])?;
    }
    Ok(())
}
