//! The findings that a project has accepted for now, so that `check` fails only on new ones.
//!
//! An entry has no line number, so that it outlasts edits elsewhere in its file. Each entry excuses one finding.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result};
use portolan_model::{Diagnostic, Report, Severity};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Accepted {
    file: String,
    code: String,
    message: String,
}

impl From<&Diagnostic> for Accepted {
    fn from(finding: &Diagnostic) -> Self {
        Self { file: finding.span.file.to_string(), code: finding.code.name().into(), message: finding.message.clone() }
    }
}

/// Records the warnings of `report`.
pub(crate) fn write(file: &Path, report: &Report) -> Result<()> {
    let warnings = report.diagnostics.iter().filter(|finding| finding.severity == Severity::Warning);
    write_entries(file, warnings.map(Accepted::from).collect())
}

/// Writes `entries` in order, as JSON Lines. It replaces only a baseline of their kind.
pub(crate) fn write_entries<E: Ord + Serialize + DeserializeOwned>(file: &Path, mut entries: Vec<E>) -> Result<()> {
    if file.exists() {
        read::<E>(file).with_context(|| format!("will not replace `{}`", file.display()))?;
    }
    entries.sort();
    let text: String = entries.iter().map(|entry| Ok(serde_json::to_string(entry)? + "\n")).collect::<Result<_>>()?;
    fs::write(file, text).with_context(|| format!("cannot write `{}`", file.display()))
}

/// Each entry, with how often it stands there.
pub(crate) fn read<E: Ord + DeserializeOwned>(file: &Path) -> Result<BTreeMap<E, usize>> {
    let name = file.display();
    let bytes = fs::read(file)
        .with_context(|| format!("cannot read the baseline `{name}`, which `--update-baseline` writes"))?;
    let mut excuses: BTreeMap<E, usize> = BTreeMap::new();
    for entry in serde_json::Deserializer::from_str(&encoding_rs::UTF_8.decode(&bytes).0).into_iter() {
        *excuses.entry(entry.with_context(|| format!("`{name}` is no baseline"))?).or_default() += 1;
    }
    Ok(excuses)
}

/// Takes the recorded findings out of `report`, errors aside. Gives their number.
pub(crate) fn apply(file: &Path, report: &mut Report) -> Result<usize> {
    let mut excuses = read::<Accepted>(file)?;
    let is_excused = |finding: &mut Diagnostic| {
        let left = excuses
            .get_mut(&Accepted::from(&*finding))
            .filter(|left| **left > 0 && finding.severity != Severity::Error);
        left.map(|left| *left -= 1).is_some()
    };
    Ok(report.diagnostics.extract_if(.., is_excused).count())
}
