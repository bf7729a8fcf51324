//! The command line. Each command's own arguments are beside its code.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use portolan_model::corpus::BaseUrl;
use portolan_site::Options;

use crate::{
    commands::{build::Build, check::Check, diff::Diff, export::Export, init::Init, serve::Serve, upgrade::Upgrade},
    embedded,
};

const EXAMPLES: &str = "\
Examples:
  portolan serve --watch                              Preview this repository while you write
  portolan build --base-url https://example.org/docs  Build it into public/
  portolan check --since origin/main                  Report what a change has made wrong
  portolan diff v1.2.0 .                              List the API changes since a tag";

/// Turns a Kubernetes-style repository into one searchable documentation site.
#[derive(Parser)]
#[command(name = "portolan", version, after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Print only what makes the command fail
    #[arg(short, long, global = true)]
    pub(crate) quiet: bool,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Build the site into a folder
    Build(Build),
    /// Preview the site, and write nothing
    Serve(Serve),
    /// Report broken links, includes and examples, and write nothing
    Check(Check),
    /// List the API changes between two files, folders or git refs
    Diff(Diff),
    /// Print the upgrade guide between two versions, and check your manifests against it
    Upgrade(Upgrade),
    /// Print the site's pages, releases, symbols or links as JSON Lines
    Export(Export),
    /// Write a portolan.yaml from what is discovered
    Init(Init),
    /// Print the JSON Schema of portolan.yaml, for editors
    Schema,
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The project that a command reads.
#[derive(Args)]
pub(crate) struct Project {
    /// The project's folder
    #[arg(default_value = ".")]
    pub(crate) dir: PathBuf,
    /// Take every CRD, Go package and proto file, not only those meant to be published
    #[arg(long)]
    pub(crate) all: bool,
    /// Give a variable of the guides a value, such as one that CI computes
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = param)]
    params: Vec<(String, String)>,
}

fn param(written: &str) -> Result<(String, String), &'static str> {
    let (name, value) = written.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("write it as NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl Project {
    pub(crate) fn options(&self, base_url: Option<&BaseUrl>) -> Options {
        Options {
            root: self.dir.clone(),
            all: self.all,
            params: self.params.clone(),
            base_url: base_url.cloned(),
            built_in: embedded::built_in(),
            version: None,
            present: None,
        }
    }
}
