//! One module a command.

mod breaks;
pub(crate) mod build;
pub(crate) mod check;
pub(crate) mod diff;
mod explain;
pub(crate) mod export;
pub(crate) mod init;
pub(crate) mod serve;
pub(crate) mod upgrade;

use std::io::{self, Write};

use clap::CommandFactory;

use crate::{Outcome, arguments::Arguments};

pub(crate) fn completions(shell: clap_complete::Shell) -> anyhow::Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "portolan", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Outcome::Done)
}

pub(crate) fn schema() -> anyhow::Result<Outcome> {
    let schema = schemars::schema_for!(portolan_model::config::Config);
    writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&schema)?)?;
    Ok(Outcome::Done)
}

/// A reader that stops early, such as `head`, does not change a command's verdict.
fn allow_closed_pipe(printed: io::Result<()>) -> io::Result<()> {
    match printed {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Freeing a large site takes longer than the system needs to reclaim it when the process ends.
fn leave_to_exit(analysis: portolan_site::Analysis) {
    std::mem::forget(analysis);
}
