//! A real API server on the loopback, and kubectl to reach it.

use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Output, Stdio},
};

use anyhow::{Context, Result, ensure};

use crate::{corpus::shared, tools};

pub(super) struct Server {
    process: Child,
    /// The command line of kubectl.
    kubectl: String,
}

impl Server {
    /// Starts one. The first start installs its programs.
    pub(super) fn start() -> Result<Self> {
        let mut command = Command::new(shared().join("tools/api-server"));
        let process = command.arg(std::env::temp_dir().join("portolan-api-server")).stdout(Stdio::piped()).spawn()?;
        let mut server = Self { process, kubectl: String::new() };
        BufReader::new(server.process.stdout.take().context("no output")?).read_line(&mut server.kubectl)?;
        ensure!(!server.kubectl.is_empty(), "the API server did not start");
        Ok(server)
    }

    /// Runs kubectl in `folder`.
    pub(super) fn kubectl(&self, folder: &Path, arguments: &str) -> Result<Output> {
        Ok(tools::command(&format!("{} {arguments}", self.kubectl.trim_end())).current_dir(folder).output()?)
    }

    /// What the server says against each file in the `examples` of `project` that it refuses, by the file's path.
    pub(super) fn refusals(&self, project: &Path, count: usize) -> Result<BTreeMap<String, String>> {
        let output = self.kubectl(project, "create --dry-run=server --validate=strict -o name -f examples")?;
        let (accepted, errors) = (String::from_utf8(output.stdout)?.lines().count(), String::from_utf8(output.stderr)?);
        // Errors may share a line, and each has its file before its cause.
        let causes = errors.lines().flat_map(|line| line.split("\"examples/").skip(1));
        let with_file = |cause: &str| Some((format!("examples/{}", cause.split('"').next()?), cause.to_owned()));
        let mut refusals: BTreeMap<_, _> = causes.filter_map(with_file).collect();
        ensure!(accepted + refusals.len() == count, "kubectl did not judge each of {count} files:\n{errors}");
        // An object is validated before its name is looked up.
        refusals.retain(|_, cause| !cause.ends_with("already exists"));
        Ok(refusals)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // `Child::kill` would leave the script no time to stop what it started.
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.process.id())]).status();
        let _ = self.process.wait();
    }
}
