//! Times the commands that hold a project against another state of it.

use std::{fs, path::Path, process::Command};

use anyhow::Result;

use super::{
    build,
    inputs::Inputs,
    measure::{Job, medians},
};
use crate::tools;

const GIT: &str = "git -c user.name=Benchmark -c user.email=benchmark@example.org -c commit.gpgsign=false";
const VERSIONS: &str = "versions: [{version: v1, from: HEAD}, {version: dev, from: .}]\n";

pub(super) fn run(binary: &Path, inputs: &Inputs, runs: usize) -> Result<()> {
    println!("\n| Input | check --since | check --old-site | build of two versions | upgrade |\n|---|---|---|---|---|");
    for project in [inputs.three_pages()?, inputs.copy("argo-cd")?, inputs.copy("kubernetes")?] {
        for step in ["init --quiet", "add --all", "commit --quiet --message=Start"] {
            tools::output(tools::command(&format!("{GIT} {step}")).current_dir(&project))?;
        }
        let old_site = tempfile::tempdir()?;
        tools::output(build(binary, &project, old_site.path()).arg("--quiet"))?;
        let reading = |arguments: &[&str]| {
            let mut command = Command::new(binary);
            command.args(arguments).current_dir(&project);
            vec![command]
        };
        let old_site_name = old_site.path().to_string_lossy();
        let mut jobs = vec![
            Job::new(|_| reading(&["check", "--since", "HEAD"])),
            Job::new(|_| reading(&["check", "--old-site", &old_site_name])),
        ];
        let has_releases = project.join("CHANGELOG").is_dir();
        jobs.extend(has_releases.then(|| Job::new(|_| reading(&["upgrade", "v1.18.0", "v1.28.0"]))));
        let costs = medians(&jobs, runs)?;

        let settings = project.join("portolan.yaml");
        fs::write(&settings, VERSIONS)?;
        let versions = medians(&[Job::new(|out| vec![build(binary, &project, out)])], runs)?[0];
        let upgrade = costs.get(2).map_or("no releases".to_owned(), ToString::to_string);
        let name = project.file_name().unwrap_or_default().display();
        println!("| {name} | {} | {} | {versions} | {upgrade} |", costs[0], costs[1]);
        // Later suites use the same folders.
        fs::remove_dir_all(&project)?;
    }
    Ok(())
}
