//! `portolan serve`.

use std::{
    collections::BTreeSet,
    net::{IpAddr, Ipv4Addr},
    sync::{Mutex, PoisonError},
};

use clap::Args;
use portolan_model::{Diagnostic, Severity, corpus::BaseUrl};
use portolan_serve::{Event, Settings, Watch};
use portolan_site::Analysis;

use crate::{Outcome, arguments::Project, report, summary};

const EXAMPLES: &str = "\
Examples:
  portolan serve --watch --open
  portolan serve --poll --host 0.0.0.0    In a container";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Serve {
    #[command(flatten)]
    project: Project,
    /// Rebuild and reload when a file changes
    #[arg(short, long)]
    watch: bool,
    /// Watch by looking at the files, for containers and network mounts
    #[arg(long)]
    poll: bool,
    /// The port [default: the first free one from 1313]
    #[arg(short, long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    /// Open the site in a browser
    #[arg(long)]
    open: bool,
    /// The URL or path at which browsers reach the site
    #[arg(long, value_name = "URL", value_parser = portolan_site::base_url)]
    base_url: Option<BaseUrl>,
}

fn address(text: &str) -> Result<IpAddr, std::net::AddrParseError> {
    if text == "localhost" { Ok(Ipv4Addr::LOCALHOST.into()) } else { text.parse() }
}

pub(crate) fn run(serve: &Serve, quiet: bool) -> anyhow::Result<Outcome> {
    let watch = if serve.poll { Some(Watch::Poll) } else { serve.watch.then_some(Watch::Events) };
    let settings =
        Settings { options: serve.project.options(serve.base_url.as_ref()), host: serve.host, port: serve.port, watch };
    let printed = Mutex::default();
    portolan_serve::serve(&settings, &|event| match event {
        Event::Analysed(analysis, time) => {
            print_new_findings(analysis, quiet, &mut printed.lock().unwrap_or_else(PoisonError::into_inner));
            if !quiet {
                summary::print_checked(analysis, time);
            }
        }
        // Each thread takes back what the old site had of it now, and not during the next rebuild.
        Event::Rested => rayon::spawn_broadcast(|_| mimalloc::collect(false)),
        Event::Listening(url) => {
            report::print_status("Serving", &format!("{url} (Ctrl-C stops it)"));
            if let Some(Err(error)) = serve.open.then(|| open::that_detached(url)) {
                report::print_failure(&anyhow::Error::new(error).context("cannot open a browser"));
            }
        }
        Event::Failed(error) => report::print_failure(error),
    })?;
    Ok(Outcome::Done)
}

/// A finding that has only moved to another line is not new.
fn print_new_findings(analysis: &Analysis, quiet: bool, printed: &mut BTreeSet<Diagnostic>) {
    let least = if quiet { Severity::Error } else { Severity::Note };
    let findings = || analysis.report.diagnostics.iter().filter(|finding| finding.severity >= least);
    let unplaced = |finding: &Diagnostic| Diagnostic {
        span: portolan_model::Span::line(&finding.span.file, 0),
        ..finding.clone()
    };
    report::print_findings(findings().filter(|finding| !printed.contains(&unplaced(finding))), &analysis.tree);
    *printed = findings().map(unplaced).collect();
}
