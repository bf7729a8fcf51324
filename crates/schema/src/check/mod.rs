//! Checks manifests as the API server would.
//!
//! `defaults` completes a manifest, and `walk` holds it against a schema with the help of `scalars`, `metadata` and `cel`.

mod cel;
mod defaults;
mod formats;
mod metadata;
mod objects;
mod scalars;
mod text;
mod walk;

use std::sync::Arc;

use portolan_model::{
    Code, Diagnostic, Span,
    code::CodeBlock,
    manifest::{Manifest, is_placeholder},
    schema::{Kind, Origin, TemplateProblem, version_priority},
};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::text::BlockText;
use self::walk::{Fault, Showing};
use crate::catalog::preference;

/// The CEL library recurses over a rule, and this is enough for the longest that is accepted.
const STACK_BYTES: usize = 128 << 20;
/// So many of those stacks fit under a cap of 1 GiB on address space.
const MOST_THREADS: usize = 4;

/// Runs `checks`, which may work in parallel, on threads whose stacks are large enough for a [`Checker`].
pub fn on_deep_stacks<T: Send>(checks: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    let threads = rayon::current_num_threads().min(MOST_THREADS);
    match rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build() {
        Ok(pool) => Ok(pool.install(checks)),
        Err(cause) => {
            let message = format!("the examples are not checked, because no thread could be started: {cause}");
            Err(Diagnostic::new(Code::LimitExceeded, Span::default(), message))
        }
    }
}

/// The definitions that manifests are held against.
#[derive(Debug, Default)]
pub struct Checker {
    /// By the Kind's name, the best first.
    kinds: FxHashMap<String, Vec<Arc<Kind>>>,
}

/// What checking a block of code gave.
#[derive(Default)]
pub struct Checked<'a> {
    /// What is wrong with its manifests.
    pub findings: Vec<Diagnostic>,
    /// Each manifest of a known Kind, with the definition that it fits best.
    pub objects: Vec<(&'a Manifest, &'a Kind)>,
}

impl Checker {
    /// Takes the best definitions of each Kind. The `imported` count where none of the project's `own` does.
    pub fn new(own: &[Arc<Kind>], imported: &[Arc<Kind>], template_problems: &[TemplateProblem]) -> Self {
        let standing = |kind: &Kind, is_imported: bool| (is_imported, kind.origin == Origin::Template);
        let all = own.iter().map(|kind| (kind, false)).chain(imported.iter().map(|kind| (kind, true)));
        // Only a part is known of a schema that a template action writes.
        let flawed: FxHashSet<_> = template_problems.iter().map(|problem| &problem.kind).collect();
        let mut all: Vec<_> =
            all.filter(|(kind, _)| kind.origin != Origin::Template || !flawed.contains(&kind.name)).collect();
        all.sort_by_cached_key(|(kind, is_imported)| {
            (standing(kind, *is_imported), version_priority(&kind.version), preference(kind))
        });
        let (mut checker, mut best) = (Self::default(), FxHashMap::default());
        for (kind, is_imported) in all {
            let standing = standing(kind, is_imported);
            if *best.entry((&kind.group, &kind.name)).or_insert(standing) == standing {
                checker.kinds.entry(kind.name.clone()).or_default().push(kind.clone());
            }
        }
        checker
    }

    /// Whether it knows no Kind.
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// Checks the manifests of `code`, which a guide shows or else is a file. Call it within [`on_deep_stacks`].
    pub fn check<'a>(&'a self, code: &'a CodeBlock, in_guide: bool) -> Checked<'a> {
        let text = BlockText::new(code);
        let showing = Showing { is_whole: code.is_whole_file, in_guide };
        let mut checked = Checked::default();
        for manifest in &*code.manifests {
            let (kind, faults) = self.judge(manifest, showing);
            if !code.unchecked {
                checked.findings.extend(faults.into_iter().map(|fault| text.finding(manifest, fault)));
            }
            checked.objects.extend(kind.map(|kind| (manifest, kind)));
        }
        checked
    }

    /// The definition that `manifest` fits best, and its faults by that one.
    fn judge(&self, manifest: &Manifest, showing: Showing) -> (Option<&Kind>, Vec<Fault>) {
        let tree = &manifest.tree;
        let namesakes = tree.text_of("kind").and_then(|name| self.kinds.get(name)).map_or(&[][..], Vec::as_slice);
        let written = tree.text_of("apiVersion");
        // Without `apiVersion` it may be another project's Kind, so it counts only if it fits.
        let is_candidate =
            |kind: &&Arc<Kind>| written.map_or(tree.get("spec").is_some(), |it| it == kind.api_version());
        let mut best: Option<(&Kind, Vec<Fault>)> = None;
        let weight = |faults: &[Fault]| faults.iter().filter(|fault| fault.code != Code::SkippedRule).count();
        for kind in namesakes.iter().filter(is_candidate) {
            let faults =
                walk::faults(kind, manifest, Showing { is_whole: showing.is_whole && written.is_some(), ..showing });
            if weight(&faults) == 0 {
                return (Some(kind), faults);
            }
            if written.is_some() && best.as_ref().is_none_or(|(_, known)| weight(&faults) < weight(known)) {
                best = Some((kind, faults));
            }
        }
        match best {
            Some((kind, faults)) => (Some(kind), faults),
            None => (None, Vec::from_iter(unknown_version(manifest, namesakes, showing.is_whole))),
        }
    }
}

/// The fault of a manifest whose group has its Kind, but not in its version.
fn unknown_version(manifest: &Manifest, namesakes: &[Arc<Kind>], is_whole: bool) -> Option<Fault> {
    let node = manifest.tree.get("apiVersion").filter(|node| !is_placeholder(node))?;
    let (group, version) = node.text()?.rsplit_once('/')?;
    let mut known: Vec<_> = namesakes.iter().filter(|kind| kind.group == group && kind.origin == Origin::Crd).collect();
    known.dedup_by(|a, b| a.version == b.version);
    let mut fault =
        Fault::at(node, Code::InvalidExample, format!("{} has no version `{version}`", known.first()?.name));
    let mut served = known.iter().filter(|kind| !kind.resource.unserved).map(|kind| kind.version.as_str());
    fault.hint = served.next().map(|version| format!("write `{group}/{version}`"));
    // A guide may show an old version on purpose, to say how to leave it.
    fault.is_doubtful = !is_whole;
    Some(fault)
}
