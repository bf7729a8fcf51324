//! The list of what builds have written into an output folder.
//!
//! After a line with the format's version, each line is one path as a JSON string. A path is appended before its file is
//! written, so the list is complete however a build ends.

use std::{
    collections::BTreeSet,
    fs::{File, OpenOptions},
    io::{self, Read, Seek, Write},
    path::Path,
};

use anyhow::{Result, ensure};

/// The name of the record in an output folder.
pub(crate) const RECORD: &str = ".portolan-output";
const HEADER: &str = "portolan output 1\n";

/// An open record. No other build can hold it at the same time.
pub(super) struct Record {
    file: File,
    pub(super) paths: BTreeSet<String>,
    /// Whether the file holds exactly what [`Record::finish`] would write for `paths`.
    is_tidy: bool,
}

impl Record {
    /// Waits for any other build to finish.
    pub(super) fn open(folder: &Path) -> Result<Self> {
        let mut file =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(folder.join(RECORD))?;
        file.lock()?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        if HEADER.starts_with(&*text) {
            file.write_all(&HEADER.as_bytes()[bytes.len()..])?;
        } else {
            let is_known = text.lines().next() == HEADER.lines().next();
            ensure!(is_known, "its `{RECORD}` is damaged or comes from a newer Portolan; upgrade, or empty the folder");
        }
        let paths: BTreeSet<String> = text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let is_tidy = text == HEADER.to_owned() + &lines(paths.iter().map(String::as_str));
        Ok(Self { file, paths, is_tidy })
    }

    pub(super) fn add(&mut self, paths: &[String]) -> io::Result<()> {
        let new = paths.iter().filter(|path| self.paths.insert((*path).clone()));
        let text = lines(new.map(String::as_str));
        if text.is_empty() {
            return Ok(());
        }
        self.is_tidy = false;
        // A build that was cut short may have left half a line.
        self.file.write_all(format!("\n{text}").as_bytes())
    }

    /// Rewrites the record to hold only the paths that it `keeps`.
    pub(super) fn finish(mut self, keeps: impl Fn(&str) -> bool) -> io::Result<()> {
        if self.is_tidy && self.paths.iter().all(|path| keeps(path)) {
            return Ok(());
        }
        let text = HEADER.to_owned() + &lines(self.paths.iter().map(String::as_str).filter(|path| keeps(path)));
        self.file.rewind()?;
        self.file.write_all(text.as_bytes())?;
        self.file.set_len(text.len() as u64)
    }
}

fn lines<'a>(paths: impl Iterator<Item = &'a str>) -> String {
    paths.map(|path| format!("{}\n", serde_json::Value::from(path))).collect()
}
