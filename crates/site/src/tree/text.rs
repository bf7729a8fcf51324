//! Reads a project's files.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::atomic::Ordering,
    time::SystemTime,
};

use portolan_model::{Code, Diagnostic, FilePath, Span, counted, limits, scan};

use super::{Reached, Secrecy, SourceTree, Store};
use crate::Content;

/// How much of a file that is past the limit is read to see whether it matters.
const SAMPLE_BYTES: u64 = 64 << 10;
/// The noncharacters that later stages use as markers, as they start in UTF-8.
const MARKER_START: &[u8] = b"\xEF\xB7";

/// Tells one state of a file from another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stamp {
    /// Its real path, its size and when it was written.
    OnDisk(FilePath, u64, Option<SystemTime>),
    /// The hash of its content.
    InCommit(String),
}

/// A file that cannot be used, and as much of its text as could be made out.
pub(crate) struct Unusable {
    pub(crate) problem: Box<Diagnostic>,
    pub(crate) sample: String,
}

impl SourceTree {
    /// The text of a public file, with a line feed at the end of each line.
    pub fn read_text(&self, file: &FilePath) -> Result<String, Diagnostic> {
        self.read_source(file).map_err(|unusable| *unusable.problem)
    }

    pub(crate) fn read_source(&self, file: &FilePath) -> Result<String, Unusable> {
        as_text(file, self.read(file, Secrecy::Public, within_limit))
    }

    /// The text of a file of settings, which may be a dotfile or ignored because it is not published.
    pub(crate) fn read_settings(&self, file: &FilePath) -> Result<String, Diagnostic> {
        as_text(file, self.read(file, Secrecy::Ignored, within_limit)).map_err(|unusable| *unusable.problem)
    }

    /// The text of any file that a diagnostic may be about.
    pub fn quote(&self, file: &FilePath) -> Option<String> {
        self.read_settings(file).ok()
    }

    /// All bytes of a public file.
    pub(crate) fn read_bytes(&self, file: &FilePath) -> io::Result<Vec<u8>> {
        Ok(self.read(file, Secrecy::Public, |size| size)?.0)
    }

    /// What a copy of a public file holds. One on the disk is not read yet.
    pub(crate) fn copy(&self, file: &FilePath) -> io::Result<Content<'static>> {
        Ok(match self.location(file)? {
            Some(location) => Content::Copy(location),
            None => Content::Made(self.read_bytes(file)?.into()),
        })
    }

    /// Where a public file is on the disk, unless it is a commit's.
    pub(crate) fn location(&self, file: &FilePath) -> io::Result<Option<PathBuf>> {
        let real = self.locate(file, Secrecy::Public)?;
        Ok(matches!(self.store, Store::Disk).then(|| self.on_disk(real)))
    }

    /// Counts a public file among the inputs, without reading it.
    pub(crate) fn note_input(&self, file: &FilePath) {
        let _ = self.locate(file, Secrecy::Public);
    }

    /// The state of a public file.
    pub fn stamp(&self, file: &FilePath) -> Option<Stamp> {
        let real = self.locate(file, Secrecy::Public).ok()?;
        Some(match &self.store {
            Store::Disk => {
                let metadata = fs::metadata(self.on_disk(real)).ok()?;
                Stamp::OnDisk(real.clone(), metadata.len(), metadata.modified().ok())
            }
            Store::Commit(commit) => Stamp::InCommit(commit.hash_of(real).ok()?.to_owned()),
        })
    }

    fn on_disk(&self, file: &FilePath) -> PathBuf {
        self.root.join(file.as_str())
    }

    /// As many bytes of `file` as are `wanted` of one of its size, and that size.
    fn read(&self, file: &FilePath, most: Secrecy, wanted: fn(u64) -> u64) -> io::Result<(Vec<u8>, u64)> {
        let real = self.locate(file, most)?;
        match &self.store {
            Store::Disk => read_from_disk(&self.on_disk(real), wanted),
            Store::Commit(commit) => commit.read(real, wanted),
        }
    }

    /// The path of `file` with no link in it.
    fn locate(&self, file: &FilePath, most: Secrecy) -> io::Result<&FilePath> {
        match self.find(file.as_str()) {
            Some((secrecy, Reached::File(entry))) if secrecy <= most => {
                entry.is_input.store(true, Ordering::Relaxed);
                Ok(&entry.path)
            }
            Some((Secrecy::Forbidden, _)) => Err(io::Error::other("it leads out of the project")),
            Some((_, Reached::Folder(_))) => Err(io::Error::other("it is a folder")),
            Some(_) => Err(io::Error::other("it is a dotfile or ignored by git, and `allow` does not name it")),
            None => Err(io::Error::other("there is no such file")),
        }
    }
}

fn unusable(file: &FilePath, code: Code, line: usize, cause: &str, sample: String) -> Unusable {
    let problem = Diagnostic::new(code, Span::line(file, line), format!("cannot read `{file}`: {cause}"));
    Unusable { problem: Box::new(problem), sample }
}

/// The text of a file that the command line names, which need not be in a project. Findings call it `name`.
pub(crate) fn read_loose_file(name: &FilePath, location: &Path) -> Result<String, Unusable> {
    as_text(name, read_from_disk(location, within_limit))
}

fn within_limit(size: u64) -> u64 {
    if size > limits::FILE_BYTES { SAMPLE_BYTES } else { size }
}

fn as_text(file: &FilePath, content: io::Result<(Vec<u8>, u64)>) -> Result<String, Unusable> {
    let (bytes, size) =
        content.map_err(|error| unusable(file, Code::UnreadableFile, 1, &error.to_string(), String::new()))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if let Some(cause) = past_limit(file, &text, size) {
        return Err(unusable(file, Code::LimitExceeded, 1, &cause, text.into_owned()));
    }
    if let Some(at) = if is_malformed { text.find('\u{FFFD}') } else { memchr::memchr(0, text.as_bytes()) } {
        let line = text[..at].matches('\n').count() + 1;
        let mut failure = unusable(file, Code::UnreadableFile, line, "it is not UTF-8 text", text.into_owned());
        failure.problem.hint = Some("save it with the encoding UTF-8".into());
        return Err(failure);
    }
    Ok(normalised(text.into_owned()))
}

/// Why a file of `size` bytes, which starts with `text`, is too much.
fn past_limit(file: &FilePath, text: &str, size: u64) -> Option<String> {
    let most = if file.is_markdown() { limits::MARKDOWN_BYTES } else { limits::FILE_BYTES };
    if size > most {
        return Some(format!("it is larger than the limit of {} MiB", most >> 20));
    }
    let signs = || scan::positions(text.as_bytes(), scan::one_of(b"\n|*_[`<>&\\~")).count();
    let is_dense = file.is_markdown() && text.len() > limits::MARKDOWN_SIGNS && signs() > limits::MARKDOWN_SIGNS;
    is_dense.then(|| format!("it is past the limit of {} of markup", counted(limits::MARKDOWN_SIGNS, "sign")))
}

fn read_from_disk(location: &Path, wanted: fn(u64) -> u64) -> io::Result<(Vec<u8>, u64)> {
    let file = File::open(location)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        let mut bytes = Vec::new();
        let size = file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
        return Ok((bytes, size as u64));
    }
    let wanted = wanted(metadata.len());
    let mut bytes = Vec::with_capacity(wanted as usize);
    file.take(wanted).read_to_end(&mut bytes)?;
    Ok((bytes, metadata.len()))
}

fn normalised(mut text: String) -> String {
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if memchr::memmem::find(text.as_bytes(), MARKER_START).is_some() {
        text = text.replace(|letter| ('\u{FDD0}'..='\u{FDEF}').contains(&letter), "\u{FFFD}");
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}
