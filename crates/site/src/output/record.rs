//! The list of what builds have written into an output folder. It is also the lock on that folder.
//!
//! After a line with the format's version, each line is one path as a JSON string.

use std::{
    collections::BTreeSet,
    fs::{self, File, OpenOptions},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};

/// The name of the record in an output folder.
pub(crate) const RECORD: &str = ".portolan-output";
const HEADER: &str = "portolan output 1\n";
/// Tells a build that waited for a record that the record has been removed meanwhile.
const WITHDRAWN: &str = "withdrawn\n";

/// An open record. No other build can hold it at the same time.
pub(super) struct Record {
    location: PathBuf,
    file: File,
    /// What the file holds. It is empty for a record that this build has started.
    text: String,
    pub(super) paths: BTreeSet<String>,
}

impl Record {
    /// Waits for any other build to finish.
    pub(super) fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        let location = folder.join(RECORD);
        let mut file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&location)?;
        file.lock()?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        if text.strip_prefix(HEADER) == Some(WITHDRAWN) && fs::read(&location).ok() != Some(bytes) {
            drop(file);
            return Self::open(folder);
        }
        match HEADER.strip_prefix(&text) {
            Some(rest) => file.write_all(rest.as_bytes())?,
            None => ensure!(
                text.lines().next() == HEADER.lines().next(),
                "its `{RECORD}` is damaged or comes from a newer Portolan; upgrade, or empty the folder"
            ),
        }
        let paths = text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        Ok(Self { location, file, text, paths })
    }

    /// Makes the record hold exactly `paths`.
    pub(super) fn replace(&mut self, paths: BTreeSet<String>) -> io::Result<()> {
        let lines = paths.iter().map(|path| format!("{}\n", serde_json::Value::from(path.as_str())));
        let text: String = [HEADER.to_owned()].into_iter().chain(lines).collect();
        if text != self.text {
            self.file.rewind()?;
            self.file.write_all(text.as_bytes())?;
            self.file.set_len(text.len() as u64)?;
        }
        (self.text, self.paths) = (text, paths);
        Ok(())
    }

    /// Removes the record, if this build started it and has put nothing in it.
    pub(super) fn withdraw(&mut self) -> io::Result<()> {
        if self.text.is_empty() {
            fs::remove_file(&self.location)?;
            self.file.write_all(WITHDRAWN.as_bytes())?;
        }
        Ok(())
    }
}
