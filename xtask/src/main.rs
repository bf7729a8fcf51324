//! Development tasks: `cargo xtask --help`.

mod actions;
mod bench;
mod ci;
mod corpus;
mod dist;
mod kinds;
mod labels;
mod mentions;
mod tools;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every check that a change must pass
    Ci,
    /// Run the browser tests in headless Chromium
    Browser,
    /// Time the release binary
    Bench(bench::Bench),
    /// Write the table of Kubernetes' own Kinds
    Kinds(kinds::Kinds),
    /// Measure how well the upgrade guide finds what needs action
    Actions(labels::Sample),
    /// Measure how well the names of fields in guides and notes are linked
    Mentions(labels::Sample),
    /// Pack the release binary into an archive
    Dist,
    /// Prove that installing from git, from the crates and from the archive each work
    Installs,
    /// Hold the binary against the real projects and reference data in ../shared
    Corpus {
        /// Run only the checks whose names contain this
        filter: Option<String>,
        /// Instead, hold the checkouts in this folder against xtask/labels/repositories.yaml
        #[arg(long, value_name = "FOLDER", conflicts_with = "filter")]
        repositories: Option<PathBuf>,
    },
}

fn main() -> Result<()> {
    std::env::set_current_dir(tools::workspace())?;
    match Task::parse() {
        Task::Ci => ci::run(),
        Task::Browser => ci::browser(&tools::binary("dev")?),
        Task::Bench(bench) => bench.run(&tools::binary("release")?),
        Task::Kinds(kinds) => kinds.write(),
        Task::Actions(sample) => actions::run(&sample, &tools::binary("dev")?),
        Task::Mentions(sample) => mentions::run(&sample, &tools::binary("dev")?),
        Task::Dist => dist::archive(&tools::binary("release")?).map(|archive| println!("{}", archive.display())),
        Task::Installs => dist::prove_installs(&tools::binary("release")?),
        Task::Corpus { repositories: Some(folder), .. } => corpus::repositories::run(&tools::binary("dev")?, &folder),
        Task::Corpus { filter, .. } => corpus::run(&tools::binary("release")?, filter.as_deref().unwrap_or_default()),
    }
}
