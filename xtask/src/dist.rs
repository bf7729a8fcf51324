//! Packs the binary, and proves each way of installing it.

use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::tools::{self, command};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Writes an archive of `binary`, its licence and its completions under target/dist, with its checksum, and gives its path.
pub(crate) fn archive(binary: &Path) -> Result<PathBuf> {
    let name = format!("portolan-{VERSION}-{ARCH}-{OS}");
    let dist = tools::target_folder().join("dist");
    let folder = dist.join(&name);
    for shell in ["bash", "fish", "powershell", "zsh"] {
        let script = tools::output(Command::new(binary).args(["completions", shell]))?;
        tools::write(&folder.join(format!("completions/portolan.{shell}")), script)?;
    }
    fs::copy(binary, folder.join(format!("portolan{EXE_SUFFIX}")))?;
    for file in ["README.md", "LICENSE", "portolan.schema.json"] {
        fs::copy(file, folder.join(file))?;
    }
    let archive = dist.join(format!("{name}.tar.gz"));
    tools::run(command("tar -czf").arg(&archive).arg(&name).current_dir(&dist))?;
    // macOS has only the second.
    let sum = |tool: &str| tools::output(command(tool).arg(format!("{name}.tar.gz")).current_dir(&dist));
    tools::write(&dist.join(format!("{name}.tar.gz.sha256")), sum("sha256sum").or_else(|_| sum("shasum -a 256"))?)?;
    Ok(archive)
}

/// Installs from git, from the packaged crates and from the archive, and builds a site with each.
///
/// What is proven is that each holds every file, so the first two build without optimising.
pub(crate) fn prove_installs(binary: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let place = |name: &str| scratch.path().join(name);
    let install = |root: &str| {
        let mut cargo = command("cargo install --debug --target-dir");
        cargo.arg(tools::target_folder().join("installs")).arg("--root").arg(place(root)).current_dir(scratch.path());
        cargo
    };

    let url = format!("file://{}", tools::workspace().display());
    let commit = tools::output(&mut command("git rev-parse HEAD"))?;
    tools::run(install("git").args(["portolan", "--locked", "--git", &url, "--rev", commit.trim()]))?;
    builds_a_site(&place("git/bin"))?;

    tools::run(&mut command("cargo package --workspace --exclude xtask --no-verify --allow-dirty"))?;
    let mut from_crates = install("crates");
    for name in ["", "-model", "-ingest", "-schema", "-link", "-render", "-search", "-site", "-serve"]
        .map(|part| format!("portolan{part}"))
    {
        unpack(&tools::target_folder().join(format!("package/{name}-{VERSION}.crate")), scratch.path())?;
        let folder = place(&format!("{name}-{VERSION}"));
        match name.as_str() {
            "portolan" => from_crates.arg("--path").arg(folder),
            _ => from_crates.arg("--config").arg(format!("patch.crates-io.{name}.path='{}'", folder.display())),
        };
    }
    tools::run(&mut from_crates)?;
    builds_a_site(&place("crates/bin"))?;

    unpack(&archive(binary)?, scratch.path())?;
    builds_a_site(&place(&format!("portolan-{VERSION}-{ARCH}-{OS}")))
}

fn unpack(archive: &Path, into: &Path) -> Result<()> {
    tools::run(command("tar -xzf").arg(archive).current_dir(into))
}

fn builds_a_site(folder: &Path) -> Result<()> {
    let project = tempfile::tempdir()?;
    tools::write(&project.path().join("docs/index.md"), "# Installed\n\n```sql\nSELECT 1\n```\n")?;
    tools::run(Command::new(folder.join("portolan")).args(["build", "--strict"]).current_dir(&project))?;
    let files = tools::files_in(&project.path().join("public"))?;
    let page = String::from_utf8_lossy(files.get("index.html").context("there is no home page")?);
    let styles = files.keys().find(|path| path.starts_with("_portolan/site.") && path.ends_with(".css"));
    ensure!(
        styles.is_some_and(|styles| page.contains(styles)) && page.contains("hl-keyword"),
        "the site lacks its theme"
    );
    Ok(())
}
