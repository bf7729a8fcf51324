//! The `portolan` command.

mod annotations;
mod arguments;
mod baseline;
mod commands;
mod embedded;
mod progress;
mod pull_request;
mod report;
mod summary;

use std::{io, process::ExitCode};

use clap::Parser;

use self::arguments::{Arguments, Command};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Enough for includes that nest documents which are each as deep as the limit on nesting. It is no more, because a cap
/// on address space counts the stack of every thread.
const STACK_BYTES: usize = 8 << 20;

/// How a command ended, if its environment did not fail it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Done,
    FaultyContent,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global();
    match pool.map_err(anyhow::Error::from).and_then(|()| run(&arguments)) {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::FaultyContent) => ExitCode::FAILURE,
        // The reader, such as `head`, has all that it wants.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            report::print_failure(&error);
            ExitCode::from(2)
        }
    }
}

/// Commands run on the pool's threads, for the sake of their large stacks.
fn run(Arguments { command, quiet }: &Arguments) -> anyhow::Result<Outcome> {
    match command {
        Command::Build(build) => rayon::scope(|_| commands::build::run(build, *quiet)),
        Command::Check(check) => rayon::scope(|_| commands::check::run(check, *quiet)),
        Command::Diff(diff) => rayon::scope(|_| commands::diff::run(diff)),
        Command::Upgrade(upgrade) => rayon::scope(|_| commands::upgrade::run(upgrade, *quiet)),
        Command::Export(export) => rayon::scope(|_| commands::export::run(export, *quiet)),
        Command::Serve(serve) => commands::serve::run(serve, *quiet),
        Command::Init(init) => rayon::scope(|_| commands::init::run(init, *quiet)),
        Command::Schema => commands::schema(),
        Command::Completions { shell } => commands::completions(*shell),
    }
}
