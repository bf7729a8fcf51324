//! The benchmark: the release binary on given folders, or against its peers and its targets.

mod hugo;
mod inputs;
mod measure;
mod preview;
mod releasing;

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;
use clap::{Args, ValueEnum};

use self::{
    inputs::Inputs,
    measure::{Job, medians},
};
use crate::tools::{self, command};

/// The input that takes too long for many runs.
const TENFOLD: &str = "those, ten times";

#[derive(Args)]
pub(crate) struct Bench {
    /// Time each command and each stage on these folders, in place of the suites. With `--only peers`, time the peers on them
    folders: Vec<PathBuf>,
    /// Run only these suites
    #[arg(long, value_enum)]
    only: Vec<Suite>,
    /// How often to run each job
    #[arg(long, default_value_t = 7)]
    runs: usize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Suite {
    /// Against Hugo, Pagefind and lychee, if they are on PATH
    Peers,
    /// Each command on small and large projects
    Commands,
    /// `check --since`, `check --old-site`, `upgrade` and a build of two versions
    Releasing,
    /// Ten times the input, for each kind of source
    Scaling,
    /// From saving a file to being served its new text
    Preview,
}

impl Bench {
    pub(crate) fn run(&self, binary: &Path) -> Result<()> {
        if !self.folders.is_empty() && self.only.contains(&Suite::Peers) {
            return self
                .peers(binary, self.folders.iter().map(|folder| (folder.display().to_string(), folder.clone())));
        }
        if !self.folders.is_empty() {
            self.commands(binary, &self.folders)?;
            return self.folders.iter().try_for_each(|folder| {
                tools::run(build(binary, folder, tempfile::tempdir()?.path()).arg("--timings"))
            });
        }
        let inputs = Inputs::new()?;
        for suite in Suite::value_variants().iter().filter(|suite| self.only.is_empty() || self.only.contains(suite)) {
            match suite {
                Suite::Peers => {
                    let projects = [
                        ("changelogs".to_owned(), inputs.real("changelogs")),
                        ("Argo CD's docs".to_owned(), inputs.guides(1)?),
                        (TENFOLD.to_owned(), inputs.guides(10)?),
                    ];
                    self.peers(binary, projects)?;
                }
                Suite::Commands => {
                    let real = ["changelogs", "argo-cd", "kubernetes", "go-std"].map(|site| inputs.real(site));
                    self.commands(binary, &[&[inputs.three_pages()?], &real[..]].concat())?;
                }
                Suite::Releasing => releasing::run(binary, &inputs, self.runs)?,
                Suite::Scaling => self.scaling(binary, &inputs)?,
                Suite::Preview => preview::run(binary, &inputs)?,
            }
        }
        Ok(())
    }

    fn peers(&self, binary: &Path, projects: impl IntoIterator<Item = (String, PathBuf)>) -> Result<()> {
        let has_hugo = tools::is_native_on_path("hugo");
        let has_chain = has_hugo && ["pagefind", "lychee"].into_iter().all(tools::is_native_on_path);
        println!("\n| Input | Portolan | Hugo | Hugo, Pagefind and lychee | Times faster |\n|---|---|---|---|---|");
        for (name, project) in projects {
            let site = hugo::site(&project)?;
            let hugo = |out: &Path| hugo::build(site.path(), out);
            let mut jobs = vec![Job::new(|out| vec![build(binary, &project, out)])];
            jobs.extend(has_hugo.then(|| Job::new(|out| vec![hugo(out)])));
            jobs.extend(has_chain.then(|| Job::new(|out| vec![hugo(out), pagefind(out), lychee(out)])));
            let costs = medians(&jobs, if name == TENFOLD { self.runs.min(3) } else { self.runs })?;
            let cell = |index: usize| costs.get(index).map_or("not found".to_owned(), ToString::to_string);
            let ratios: Vec<_> = costs[1..].iter().map(|peer| format!("{:.1}", peer.wall / costs[0].wall)).collect();
            println!("| {name} | {} | {} | {} | {} |", cell(0), cell(1), cell(2), ratios.join(" and "));
        }
        Ok(())
    }

    fn commands(&self, binary: &Path, folders: &[PathBuf]) -> Result<()> {
        println!("\n| Input | build | check | export symbols | diff |\n|---|---|---|---|---|");
        for folder in folders {
            let reading = |arguments: &[&str]| {
                let mut command = Command::new(binary);
                command.args(arguments).arg(folder);
                command
            };
            let diff = || {
                let mut command = reading(&["diff"]);
                command.arg(folder);
                command
            };
            let mut jobs = vec![
                Job::new(|out| vec![build(binary, folder, out)]),
                Job::new(|_| vec![reading(&["check"])]),
                Job::new(|_| vec![reading(&["export", "symbols"])]),
            ];
            let has_api = diff().output()?.status.success();
            jobs.extend(has_api.then(|| Job::new(|_| vec![diff()])));
            let cells: Vec<_> = medians(&jobs, self.runs)?.iter().map(ToString::to_string).collect();
            let name = folder.file_name().unwrap_or_default().display();
            println!("| {name} | {} |{}", cells.join(" | "), if has_api { "" } else { " no API |" });
        }
        Ok(())
    }

    fn scaling(&self, binary: &Path, inputs: &Inputs) -> Result<()> {
        type Make = fn(&Inputs, usize) -> Result<PathBuf>;
        let kinds: [(&str, Make); 5] = [
            ("Guides", Inputs::guides),
            ("One changelog", Inputs::changelog),
            ("CRDs", Inputs::crds),
            ("Go", Inputs::go),
            ("Proto", Inputs::proto),
        ];
        println!("\n| Kind | Once | Ten times | Time | Memory |\n|---|---|---|---|---|");
        for (name, make) in kinds {
            let projects = [make(inputs, 1)?, make(inputs, 10)?];
            let jobs: Vec<_> =
                projects.iter().map(|project| Job::new(|out| vec![build(binary, project, out)])).collect();
            if let [once, tenfold] = &medians(&jobs, self.runs)?[..] {
                println!(
                    "| {name} | {once} | {tenfold} | ×{:.1} | ×{:.1} |",
                    tenfold.wall / once.wall,
                    tenfold.memory / once.memory
                );
            }
        }
        Ok(())
    }
}

fn build(binary: &Path, project: &Path, out: &Path) -> Command {
    let mut command = Command::new(binary);
    command.arg("build").arg(project).arg("--out").arg(out);
    command
}

fn pagefind(site: &Path) -> Command {
    let mut pagefind = command("pagefind --quiet --site");
    pagefind.arg(site);
    pagefind
}

fn lychee(site: &Path) -> Command {
    let mut lychee = command("lychee --offline --include-fragments --no-progress --index-files index.html --root-dir");
    lychee.arg(site).arg(site.join("**/*.html"));
    lychee
}
