//! The findings that a project has accepted for now, so that `check` fails only on new ones.
//!
//! An entry has no line number, so that it outlasts edits elsewhere in its file. Each entry excuses one finding.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result};
use portolan_model::{Diagnostic, Report, Severity};
use serde::{Deserialize, Serialize};

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Entry {
    file: String,
    code: String,
    message: String,
}

impl From<&Diagnostic> for Entry {
    fn from(finding: &Diagnostic) -> Self {
        Self { file: finding.span.file.to_string(), code: finding.code.name().into(), message: finding.message.clone() }
    }
}

/// Records the warnings of `report`. It replaces only a baseline.
pub(crate) fn write(file: &Path, report: &Report) -> Result<()> {
    if file.exists() {
        read(file).with_context(|| format!("will not replace `{}`", file.display()))?;
    }
    fs::write(file, text(report)?).with_context(|| format!("cannot write `{}`", file.display()))
}

/// The warnings of `report`, as JSON Lines.
pub(crate) fn text(report: &Report) -> Result<String> {
    let mut entries: Vec<_> =
        report.diagnostics.iter().filter(|finding| finding.severity == Severity::Warning).map(Entry::from).collect();
    entries.sort();
    entries.iter().map(|entry| Ok(serde_json::to_string(entry)? + "\n")).collect()
}

/// Each entry, with how often it stands there.
fn read(file: &Path) -> Result<BTreeMap<Entry, usize>> {
    let name = file.display();
    let bytes = fs::read(file)
        .with_context(|| format!("cannot read the baseline `{name}`, which `--update-baseline` writes"))?;
    let mut excuses: BTreeMap<Entry, usize> = BTreeMap::new();
    for entry in serde_json::Deserializer::from_str(&encoding_rs::UTF_8.decode(&bytes).0).into_iter() {
        *excuses.entry(entry.with_context(|| format!("`{name}` is no baseline"))?).or_default() += 1;
    }
    Ok(excuses)
}

/// Takes the recorded findings out of `report`, errors aside. Gives their number.
pub(crate) fn apply(file: &Path, report: &mut Report) -> Result<usize> {
    let mut excuses = read(file)?;
    let is_excused = |finding: &mut Diagnostic| {
        let left =
            excuses.get_mut(&Entry::from(&*finding)).filter(|left| **left > 0 && finding.severity != Severity::Error);
        left.map(|left| *left -= 1).is_some()
    };
    Ok(report.diagnostics.extract_if(.., is_excused).count())
}
