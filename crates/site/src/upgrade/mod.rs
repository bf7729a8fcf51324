//! Holds an operator's own manifests against the two ends of an upgrade.
//!
//! `files` reads the manifests, `states` finds the API of each version, and `objects` says what the upgrade means for
//! each object. `interests` then picks the notes that name what the manifests use.

mod files;
mod interests;
mod objects;
mod states;

use std::path::PathBuf;

use anyhow::anyhow;
use portolan_model::{Span, corpus::Project, schema::Snapshot};
use portolan_schema::check::on_deep_stacks;
use rustc_hash::FxHashSet;
use serde::Serialize;

pub use self::{interests::Interests, states::End};
use crate::SourceTree;

/// What an upgrade means for some manifests.
#[derive(Debug, Default)]
pub struct Audit {
    /// In the order of the files and their lines.
    pub concerns: Vec<Concern>,
    /// How many objects of the project's Kinds the manifests have.
    pub objects: usize,
    /// The Kinds and the fields that they use.
    pub interests: Interests,
    /// What the reader should know about how far the audit goes.
    pub caveats: Vec<String>,
}

impl Audit {
    /// Whether the target version would refuse an object.
    pub fn has_refusal(&self) -> bool {
        self.concerns.iter().any(|concern| concern.verdict == Verdict::Refused)
    }
}

/// One thing that an upgrade means for one object.
#[derive(Debug)]
pub struct Concern {
    /// How grave it is.
    pub verdict: Verdict,
    /// The place in the manifest.
    pub span: Span,
    /// The object's Kind and name, as in `Widget/first`. A file that cannot be read has none.
    pub object: Option<String>,
    /// What happens.
    pub message: String,
}

/// The sorts of [`Concern`], the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The target version's schema refuses the object.
    Refused,
    /// A field that it sets is gone, though the object is still accepted.
    Removed,
    /// Its version, or a field that it sets, is deprecated.
    Deprecated,
    /// One of its fields has another default.
    NewDefault,
    /// A part of it could not be checked.
    Unchecked,
}

/// Audits the manifests in the files and folders at `paths`, where `-` is standard input.
///
/// Fails if a path cannot be read, or if the API of `to` cannot be found.
pub fn audit(
    tree: &SourceTree,
    project: &Project,
    [from, to]: [End<'_>; 2],
    paths: &[PathBuf],
) -> anyhow::Result<Audit> {
    let mut audit = Audit::default();
    let after = states::read(tree, project, to, &mut audit.caveats)?;
    let before = states::read(tree, project, from, &mut audit.caveats).unwrap_or_else(|error| {
        audit.caveats.push(format!("Removed fields and new defaults are not looked for: {error:#}."));
        Snapshot::default().into()
    });
    let known: FxHashSet<_> = before.kinds.iter().chain(&after.kinds).map(|kind| kind.name.as_str()).collect();
    let blocks = files::read(paths, &|name| known.contains(name), &mut audit)?;
    on_deep_stacks(|| objects::judge(&blocks, [&before, &after], &mut audit))
        .map_err(|problem| anyhow!(problem.message))?;
    if audit.objects == 0 {
        audit.caveats.push("The manifests have no object of this project’s Kinds.".to_owned());
    }
    audit.concerns.sort_by(|a, b| (&a.span, a.verdict).cmp(&(&b.span, b.verdict)));
    Ok(audit)
}
