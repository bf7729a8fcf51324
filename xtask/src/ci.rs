//! The checks that a change must pass.

use std::{path::Path, process::Command};

use anyhow::Result;

use crate::{
    corpus,
    tools::{self, command},
};

pub(crate) fn run() -> Result<()> {
    tools::run(&mut command("cargo fmt --all --check"))?;
    tools::run(&mut command("cargo clippy --workspace --all-targets --locked -- --deny warnings"))?;
    tools::run(&mut command("cargo test --workspace"))?;
    let binary = tools::binary("dev")?;
    tools::run(Command::new(&binary).args(["build", "--strict", "--out"]).arg(tempfile::tempdir()?.path()))?;
    browser(&binary)?;
    tools::run(&mut command("npm run lint"))?;
    eprintln!("Passed over `cargo xtask corpus --repositories`, which needs checkouts of public repositories");
    if !corpus::shared().is_dir() {
        eprintln!("Passed over the real sites, because {} is absent", corpus::shared().display());
        return Ok(());
    }
    corpus::run(&binary, "real-sites")
}

pub(crate) fn browser(binary: &Path) -> Result<()> {
    if !Path::new("node_modules").is_dir() {
        tools::run(&mut command("npm ci --no-audit --no-fund"))?;
    }
    tools::run(command("npm test").env("PORTOLAN", binary))
}
