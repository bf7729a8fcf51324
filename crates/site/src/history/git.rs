//! Reads files as they were at a git ref. Git sees a user's text only after `--end-of-options`, and then only hashes.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
    process::{Command, Stdio},
};

use portolan_model::{FilePath, limits};

/// A file of a commit.
pub(super) struct Blob {
    /// Relative to the folder that git was run in.
    pub(super) file: FilePath,
    hash: String,
    size: u64,
}

impl Blob {
    pub(super) fn is_past_limit(&self) -> bool {
        self.size > limits::FILE_BYTES
    }
}

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder).stdin(Stdio::null()).stderr(Stdio::null());
    command
}

/// What the command prints, or `None` if it fails.
fn output(folder: &Path, arguments: &[&str]) -> io::Result<Option<String>> {
    let cannot_run = |error: io::Error| io::Error::other(format!("cannot run git: {error}"));
    let output = git(folder).args(arguments).output().map_err(cannot_run)?;
    Ok(output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned()))
}

/// The hash of the commit that `reference` names, if there is one.
pub(super) fn resolve(folder: &Path, reference: &str) -> io::Result<Option<String>> {
    if reference.is_empty() || reference.starts_with('-') || reference.contains(char::is_control) {
        return Ok(None);
    }
    // A clone has the branches that it never checked out only under the name of their remote.
    for remote in ["", "origin/"] {
        let commit = format!("{remote}{reference}^{{commit}}");
        if let Some(hash) = output(folder, &["rev-parse", "--verify", "--quiet", "--end-of-options", &commit])? {
            return Ok(Some(hash.trim().to_owned()).filter(|hash| hash.bytes().all(|digit| digit.is_ascii_hexdigit())));
        }
    }
    Ok(None)
}

/// What to try when `reference` does not resolve.
pub(super) fn advice(folder: &Path, reference: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"._/+-".contains(&byte);
    let is_tag = reference.bytes().all(is_plain) && !reference.starts_with('-');
    match output(folder, &["rev-parse", "--is-shallow-repository"]).ok().flatten().as_deref().map(str::trim) {
        Some("true") => {
            let fetch =
                if is_tag { format!("--depth 1 origin tag {reference}") } else { "--unshallow --tags".to_owned() };
            format!("this is a shallow clone: run `git fetch {fetch}`, or give actions/checkout `fetch-depth: 0`")
        }
        Some(_) => "check its spelling, or run `git fetch --tags`".to_owned(),
        None => {
            let said = git(folder).arg("rev-parse").stderr(Stdio::piped()).output().map(|output| output.stderr);
            let said = String::from_utf8_lossy(said.as_deref().unwrap_or_default()).into_owned();
            format!("check its spelling; git cannot use this folder: {}", said.lines().next().unwrap_or_default())
        }
    }
}

/// The regular files of `commit` that lie under `folder`.
pub(super) fn list(folder: &Path, commit: &str) -> io::Result<Vec<Blob>> {
    let listing = output(folder, &["ls-tree", "-r", "-z", "--long", commit])?;
    let listing = listing.ok_or_else(|| io::Error::other(format!("git cannot list the files of {commit}")))?;
    let blob = |record: &str| {
        let (facts, path) = record.split_once('\t')?;
        let [mode, "blob", hash, size] = facts.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        let blob = Blob { file: FilePath::join("", path)?, hash: hash.to_owned(), size: size.parse().ok()? };
        mode.starts_with("100").then_some(blob)
    };
    Ok(listing.split('\0').filter_map(blob).collect())
}

/// Hands the content of each of `blobs` to `take`, in order.
pub(super) fn read(folder: &Path, blobs: &[Blob], mut take: impl FnMut(&Blob, Vec<u8>)) -> io::Result<()> {
    let mut child = git(folder).args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let pipes = child.stdin.take().zip(child.stdout.take().map(BufReader::new));
    let outcome = pipes.ok_or_else(|| io::Error::other("git has no pipes")).and_then(|(mut requests, mut answers)| {
        for blob in blobs {
            requests.write_all(format!("{}\n", blob.hash).as_bytes())?;
            let mut header = String::new();
            answers.read_line(&mut header)?;
            if !header.contains(" blob ") {
                return Err(io::Error::other(format!("git does not have the content of `{}`", blob.file)));
            }
            let mut bytes = vec![0; blob.size as usize + 1];
            answers.read_exact(&mut bytes)?;
            bytes.pop();
            take(blob, bytes);
        }
        Ok(())
    });
    child.wait()?;
    outcome
}
