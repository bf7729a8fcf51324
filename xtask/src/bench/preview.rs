//! Times a preview from the saving of a file to the first response that has its new text.

use std::{
    fs,
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    path::Path,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};

use super::{hugo, inputs::Inputs, measure::median};
use crate::tools;

const EDITS: usize = 15;
/// The start of a paragraph of the guide that is edited.
const TEXT: &str = "\n\nArgo CD ";
const PATIENCE: Duration = Duration::from_secs(60);
/// Hugo gathers changes at a fixed beat, so the pauses between edits vary over more than one beat.
const PAUSE_MS: std::ops::Range<u64> = 300..900;

pub(super) fn run(binary: &Path, inputs: &Inputs) -> Result<()> {
    let (argo, kubernetes) = (inputs.copy("argo-cd")?, inputs.copy("kubernetes")?);
    let portolan = |project: &Path| Server::start(Command::new(binary).args(["serve", "--watch"]).arg(project));
    println!("\n| Edit | Until it is served |\n|---|---|");
    let guide = Edit { file: &argo.join("docs/faq.md"), after: TEXT, url: "/faq/" };
    let server = portolan(&argo)?;
    let own = server.latency(&guide)?;
    println!("| The text of a guide of Argo CD | {own:.1} ms |");
    if tools::is_native_on_path("hugo") {
        let site = hugo::site(&argo)?;
        let guide = Edit { file: &site.path().join("content/docs/faq.md"), after: TEXT, url: "/docs/faq/" };
        let hugo = Server::start(tools::command("hugo server --renderToMemory --source").arg(site.path()))?;
        let theirs = hugo.latency(&guide)?;
        println!("| The same in Hugo's server | {theirs:.0} ms, {:.0} times as long |", theirs / own);
    }
    for (name, after) in [("A heading of that guide", "\n## "), ("Its title, which the navigation shows", "# ")] {
        println!("| {name} | {:.1} ms |", server.latency(&Edit { after, ..guide })?);
    }
    let copies = inputs.guides(10)?;
    let among_copies = Edit { file: &copies.join("docs/part0/faq.md"), after: TEXT, url: "/part0/faq/" };
    println!("| Its text, among ten times the guides | {:.1} ms |", portolan(&copies)?.latency(&among_copies)?);
    let large = portolan(&kubernetes)?;
    let note = Edit { file: &kubernetes.join("CHANGELOG/v1.28.0.md"), after: "\n- ", url: "/releases/v1.28.0/" };
    println!("| A changelog of Kubernetes | {:.0} ms |", large.latency(&note)?);
    let file = kubernetes.join("staging/api/core/v1/types.go");
    let comment = Edit { file: &file, after: "\n// Volume represents ", url: "/go/k8s.io/api/core/v1/" };
    println!("| Its core/v1/types.go | {:.0} ms |", large.latency(&comment)?);

    let text = fs::read_to_string(guide.file)?;
    for edit in 1..=1000 {
        server.edit(&guide, &text, edit)?;
        if let Some(memory) = [100, 500, 1000].contains(&edit).then(|| server.memory()).flatten() {
            println!("\nMemory after {edit} edits of the guide: {memory}");
        }
    }
    Ok(())
}

struct Edit<'a> {
    file: &'a Path,
    /// The new word goes after the first occurrence of this.
    after: &'a str,
    url: &'a str,
}

struct Server {
    child: Child,
    port: u16,
}

impl Server {
    fn start(command: &mut Command) -> Result<Self> {
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let child = command.args(["--port", &port.to_string()]).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let server = Self { child, port };
        server.wait_for("/", "200 OK")?;
        Ok(server)
    }

    fn get(&self, url: &str) -> std::io::Result<String> {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port))?;
        stream.write_all(format!("GET {url} HTTP/1.0\r\nHost: localhost\r\n\r\n").as_bytes())?;
        let mut response = String::new();
        stream.read_to_string(&mut response).map(|_| response)
    }

    fn wait_for(&self, url: &str, text: &str) -> Result<()> {
        let start = Instant::now();
        while !self.get(url).is_ok_and(|response| response.contains(text)) {
            ensure!(start.elapsed() < PATIENCE, "{url} never had `{text}`");
            sleep(Duration::from_micros(500));
        }
        Ok(())
    }

    /// Gives the milliseconds until the edit is served.
    fn edit(&self, edit: &Edit<'_>, text: &str, number: usize) -> Result<f64> {
        let word = format!("edit{number}x");
        fs::write(edit.file, text.replacen(edit.after, &format!("{}{word} ", edit.after), 1))?;
        let start = Instant::now();
        self.wait_for(edit.url, &word)?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    }

    fn latency(&self, edit: &Edit<'_>) -> Result<f64> {
        let text = fs::read_to_string(edit.file)?;
        ensure!(text.contains(edit.after), "{} lacks the text to edit", edit.file.display());
        self.wait_for(edit.url, "200 OK")?;
        let time = |(number, pause)| {
            sleep(Duration::from_millis(pause));
            self.edit(edit, &text, 10_000 + number)
        };
        let pauses = PAUSE_MS.step_by(PAUSE_MS.count() / EDITS);
        let latency = median(pauses.enumerate().map(time).collect::<Result<_>>()?);
        fs::write(edit.file, &text)?;
        Ok(latency)
    }

    /// Only Linux tells.
    fn memory(&self) -> Option<String> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        Some(status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().to_owned())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
