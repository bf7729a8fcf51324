//! The preview: the build's own pipeline, kept in memory and served as a static host would serve it.

mod http;
mod rebuild;
mod state;
mod watch;

use std::{
    io,
    net::{IpAddr, SocketAddr, TcpListener},
    time::Duration,
};

use anyhow::{Context, Result};
use portolan_site::{Analysis, Options};

use self::rebuild::Rebuilder;
pub use self::watch::Watch;

const DEFAULT_PORT: u16 = 1313;
/// How many ports are tried if the default one is busy.
const PORTS_TRIED: u16 = 100;

/// What to serve, and how.
pub struct Settings {
    /// The project.
    pub options: Options,
    /// The address to listen on.
    pub host: IpAddr,
    /// The port. With none, it is the first free one from 1313.
    pub port: Option<u16>,
    /// How to notice changes, if at all.
    pub watch: Option<Watch>,
}

/// What a preview has to tell.
pub enum Event<'a> {
    /// The project was read, for the first time or after a change, which took this long.
    Analysed(&'a Analysis, Duration),
    /// Changes have come to rest, and the site from before them is gone.
    Rested,
    /// The site can be opened at this URL.
    Listening(&'a str),
    /// The project's folder could not be read. The preview goes on.
    Failed(&'a anyhow::Error),
}

/// Serves until the process ends or the environment fails.
pub fn serve(settings: &Settings, tell: &(dyn Fn(Event<'_>) + Sync)) -> Result<()> {
    let listener = listen(settings)?;
    let address = listener.local_addr()?;
    let (mut rebuilder, states) = Rebuilder::start(settings, tell)?;
    let shown =
        if address.ip().is_unspecified() { format!("localhost:{}", address.port()) } else { address.to_string() };
    tell(Event::Listening(&format!("http://{shown}{}", states.borrow().root())));

    let server = http::Server::new(states, settings);
    let serving = std::thread::spawn(move || server.run(listener));
    rebuilder.follow_changes()?;
    serving.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn listen(settings: &Settings) -> Result<TcpListener> {
    let (first, count) = settings.port.map_or((DEFAULT_PORT, PORTS_TRIED), |port| (port, 1));
    let bind = |port| TcpListener::bind(SocketAddr::new(settings.host, port));
    let is_busy =
        |outcome: &io::Result<_>| outcome.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AddrInUse);
    let outcome = (0..count).map(|step| bind(first + step)).find(|outcome| !is_busy(outcome));
    let outcome = outcome.with_context(|| format!("port {first} is in use; choose another with `--port`"))?;
    outcome.with_context(|| format!("cannot listen on {}, port {first}", settings.host))
}
