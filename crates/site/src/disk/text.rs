//! Reads a project's files.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::PathBuf,
    sync::atomic::Ordering,
    time::SystemTime,
};

use portolan_model::{Code, Diagnostic, FilePath, Span, limits};

use super::{Disk, Place, Secrecy};

/// How much of a file that is past the limit is read to see whether it matters.
const SAMPLE_BYTES: u64 = 64 << 10;
/// The noncharacters that later stages use as markers, as they start in UTF-8.
const MARKER_START: &[u8] = b"\xEF\xB7";

/// Tells one state of a file from another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp(PathBuf, u64, Option<SystemTime>);

/// A file that cannot be used, and as much of its text as could be made out.
pub(crate) struct Unusable {
    pub(crate) problem: Box<Diagnostic>,
    pub(crate) sample: String,
}

impl Disk {
    /// The text of a public file, with a line feed at the end of each line.
    pub fn read_text(&self, file: &FilePath) -> Result<String, Diagnostic> {
        self.read_source(file).map_err(|unusable| *unusable.problem)
    }

    pub(crate) fn read_source(&self, file: &FilePath) -> Result<String, Unusable> {
        read_text(file, self.locate(file, Secrecy::Public))
    }

    /// The text of a file of settings, which may be a dotfile or ignored because it is not published.
    pub(crate) fn read_settings(&self, file: &FilePath) -> Result<String, Diagnostic> {
        read_text(file, self.locate(file, Secrecy::Ignored)).map_err(|unusable| *unusable.problem)
    }

    /// The text of any file that a diagnostic may be about.
    pub fn quote(&self, file: &FilePath) -> Option<String> {
        self.read_settings(file).ok()
    }

    /// Where a public file lies.
    pub fn location(&self, file: &FilePath) -> io::Result<PathBuf> {
        self.locate(file, Secrecy::Public)
    }

    /// The state of a public file.
    pub fn stamp(&self, file: &FilePath) -> Option<Stamp> {
        let location = self.location(file).ok()?;
        let metadata = fs::metadata(&location).ok()?;
        Some(Stamp(location, metadata.len(), metadata.modified().ok()))
    }

    fn locate(&self, file: &FilePath, most: Secrecy) -> io::Result<PathBuf> {
        match self.find(file.as_str()) {
            Some((secrecy, Place::File(entry))) if secrecy <= most => {
                entry.is_input.store(true, Ordering::Relaxed);
                Ok(self.root.join(entry.path.as_str()))
            }
            Some((Secrecy::Forbidden, _)) => Err(io::Error::other("it leads out of the project")),
            Some((_, Place::Folder(_))) => Err(io::Error::other("it is a folder")),
            Some(_) => Err(io::Error::other("it is a dotfile or ignored by git, and `allow` does not name it")),
            None => Err(io::Error::other("there is no such file")),
        }
    }
}

fn unusable(file: &FilePath, code: Code, line: usize, cause: &str, sample: String) -> Unusable {
    let problem = Diagnostic::new(code, Span::line(file, line), format!("cannot read `{file}`: {cause}"));
    Unusable { problem: Box::new(problem), sample }
}

pub(crate) fn read_text(file: &FilePath, location: io::Result<PathBuf>) -> Result<String, Unusable> {
    match location.and_then(read_bytes) {
        Ok((bytes, is_whole)) => decode(file, &bytes, is_whole),
        Err(error) => Err(unusable(file, Code::UnreadableFile, 1, &error.to_string(), String::new())),
    }
}

/// `bytes` are all of `file`, or the start of one that is past the limit.
pub(crate) fn decode(file: &FilePath, bytes: &[u8], is_whole: bool) -> Result<String, Unusable> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if !is_whole {
        let cause = format!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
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

fn read_bytes(location: PathBuf) -> io::Result<(Vec<u8>, bool)> {
    let file = File::open(location)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        let mut bytes = Vec::new();
        let size = file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
        return Ok((bytes, size as u64 <= limits::FILE_BYTES));
    }
    let size = metadata.len();
    let wanted = if size > limits::FILE_BYTES { SAMPLE_BYTES } else { size };
    let mut bytes = Vec::with_capacity(wanted as usize);
    file.take(wanted).read_to_end(&mut bytes)?;
    Ok((bytes, wanted == size))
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
