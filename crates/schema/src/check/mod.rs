//! Checks manifests as the API server would.
//!
//! `walk` holds a manifest against a schema, once `defaults` has completed it. `identity` reports a manifest that has no
//! schema but should. In a `guide`, the text around a block says which Kind a `fragment` shows and which faults are
//! meant, and `mentions` checks the paths in that text.

mod cel;
mod defaults;
mod duration;
mod fault;
pub(crate) mod formats;
mod fragment;
mod guide;
mod identity;
mod kubernetes;
mod lists;
mod mentions;
mod metadata;
mod objects;
mod scalars;
mod stand_ins;
mod text;
mod trial;
mod url;
mod vocabulary;
mod walk;

use std::sync::{Arc, LazyLock};

use portolan_model::{
    Code, Diagnostic, Span,
    code::CodeBlock,
    folders::{self, Meaning},
    manifest::Manifest,
    schema::{Kind, Origin, TemplateProblem, version_priority},
    spelling::distance_within,
};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::trial::Trial;
use self::{
    fault::{Cause, Fault, weight},
    guide::Surroundings,
    walk::{Extent, Showing},
};
pub use self::{
    guide::{CheckedGuide, is_history},
    text::BlockText,
    vocabulary::Vocabulary,
};
use crate::{builtin, catalog::preference};

/// The CEL library recurses over a rule, and this is enough for the longest that is accepted.
const STACK_BYTES: usize = 128 << 20;
/// So many of those stacks fit under a cap of 1 GiB on address space.
const MOST_THREADS: usize = 4;

/// Runs `checks`, which may work in parallel, on threads whose stacks are large enough for a [`Checker`].
pub fn on_deep_stacks<T: Send>(checks: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    // The threads of a dropped pool end some time later, so the stacks of two pools could be there at once.
    static POOL: LazyLock<Result<ThreadPool, ThreadPoolBuildError>> = LazyLock::new(|| {
        let threads = rayon::current_num_threads().min(MOST_THREADS);
        ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()
    });
    match &*POOL {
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
    /// The project's own, each Kind's best first.
    own: Vec<Arc<Kind>>,
    /// Those and the imported ones by the Kind's name, the best first.
    kinds: FxHashMap<String, Vec<Arc<Kind>>>,
    /// See [`Self::for_examples`].
    is_for_examples: bool,
}

/// What checking a block of code gave.
#[derive(Default)]
pub struct Checked<'a> {
    /// What is wrong with its manifests.
    pub findings: Vec<Diagnostic>,
    /// Each manifest of a known Kind, with the definition that it fits best.
    pub objects: Vec<(&'a Manifest, &'a Kind)>,
    /// Each fragment whose Kind is plain, with the keys above it added.
    pub fragments: Vec<(Manifest, &'a Kind)>,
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
                checker.own.extend((!is_imported).then(|| kind.clone()));
            }
        }
        checker
    }

    /// Checks Kubernetes' own Kinds too, wherever no other definition has their version. And it reports a repeated key,
    /// which kubectl lets pass but which misleads a reader.
    pub fn for_examples(self) -> Self {
        Self { is_for_examples: true, ..self }
    }

    /// Whether it knows no Kind.
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty() && !self.is_for_examples
    }

    /// Checks the manifests of `code`, which a guide shows or else is a file. Call it within [`on_deep_stacks`].
    pub fn check<'a>(&'a self, code: &'a CodeBlock, in_guide: bool) -> Checked<'a> {
        self.check_in(code, in_guide.then(Surroundings::default).as_ref())
    }

    /// Whether the API server would take `manifest` as it stands for an object of `kind`. Call it within
    /// [`on_deep_stacks`].
    pub fn accepts(kind: &Kind, manifest: &Manifest) -> bool {
        let is_whole = manifest.tree.get("apiVersion").is_some() && manifest.gaps.is_empty();
        is_whole
            && !manifest.has_placeholder()
            && walk::faults(kind, manifest, Showing { extent: Extent::Whole, in_guide: false }).is_empty()
    }

    fn check_in<'a>(&'a self, code: &'a CodeBlock, around: Option<&Surroundings<'_>>) -> Checked<'a> {
        let text = BlockText::new(code);
        let is_sample = self.is_for_examples && folders::is_in(&code.span.file, &[Meaning::Samples]);
        let mut checked = Checked::default();
        for manifest in &*code.manifests {
            let mut faults = Vec::new();
            // An `apiVersion` and a `kind` alone are a header for something else to complete.
            let is_header = self.is_for_examples && manifest.tree.entries().len() <= 2;
            let is_output = self.is_for_examples && is_from_server(manifest);
            let extent = if code.is_whole_file && !is_header && !is_output { Extent::Whole } else { Extent::Part };
            if manifest.tree.get("apiVersion").is_some() {
                // A sample whose very name is a blank is there to be filled in, as the block of a guide is.
                let name = manifest.tree.get("metadata").and_then(|metadata| metadata.text_of("name"));
                let is_form = is_sample && name.is_some_and(stand_ins::is_shouted);
                let kind;
                let may_be_old = || {
                    around.is_some_and(|it| it.is_about_migrating)
                        || guide::is_of_a_release(&code.span.file)
                        || guide::is_for_migrating(&code.span.file)
                };
                (kind, faults) =
                    self.judge(manifest, Showing { extent, in_guide: around.is_some() || is_form }, may_be_old);
                checked.objects.extend(kind.map(|kind| (manifest, kind)));
            } else if let Some((whole, kind, found)) =
                around.and_then(|around| self.judge_fragment(code, manifest, around))
            {
                checked.fragments.push((whole, kind));
                faults = found;
                // A block that starts again with the same key shows several fragments.
                faults.retain(|fault| fault.cause != Cause::RepeatedKey || fault.column > manifest.tree.column);
            }
            faults.retain(|fault| !code.unchecked && (self.is_for_examples || fault.cause != Cause::RepeatedKey));
            for mut fault in faults {
                let is_choice = || fault.is_of_choice() && guide::offers_choices(code);
                fault.is_doubtful |= around.is_some_and(|around| around.shows_a_wrong_way() || is_choice())
                    || guide::is_wrong_on_purpose(code);
                checked.findings.push(text.finding(manifest, fault));
            }
        }
        checked
    }

    /// The definition that `manifest` fits best, and its faults by that one.
    fn judge(
        &self,
        manifest: &Manifest,
        showing: Showing,
        may_be_old: impl Fn() -> bool,
    ) -> (Option<&Kind>, Vec<Fault>) {
        let [name, written] = ["kind", "apiVersion"].map(|key| manifest.tree.text_of(key).unwrap_or_default());
        let is_it = |kind: &&Kind| kind.name == name && kind.api_version() == written;
        let mut candidates: Vec<_> = self.called(name).filter(is_it).collect();
        if candidates.is_empty() {
            candidates.extend(self.built_in().filter(is_it));
        }
        match best_fit(candidates.into_iter().map(|kind| (kind, walk::faults(kind, manifest, showing)))) {
            Some((kind, faults)) => (Some(kind), faults),
            None => (None, Vec::from_iter(self.misnamed(&manifest.tree, showing.extent, may_be_old()))),
        }
    }

    /// The project's and the imported definitions of the Kinds called `name`.
    fn called<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Kind> + use<'a> {
        self.kinds.get(name).into_iter().flatten().map(|kind| &**kind)
    }

    fn built_in(&self) -> impl Iterator<Item = &Kind> {
        self.is_for_examples.then(builtin::kinds).into_iter().flatten().map(|kind| &**kind)
    }
}

/// The first of `judged` that has no fault, or else the first with the fewest.
fn best_fit<T>(judged: impl Iterator<Item = (T, Vec<Fault>)>) -> Option<(T, Vec<Fault>)> {
    let mut best: Option<(T, Vec<Fault>)> = None;
    for (subject, faults) in judged {
        if weight(&faults) == 0 {
            return Some((subject, faults));
        }
        if best.as_ref().is_none_or(|(_, known)| weight(&faults) < weight(known)) {
            best = Some((subject, faults));
        }
    }
    best
}

/// Whether `wrong` is so close to `right` that it can hardly be another name.
fn is_misspelling(wrong: &str, right: &str) -> bool {
    const LENGTHS: std::ops::Range<usize> = 4..100;
    let allowed = 1 + right.len() / 12;
    LENGTHS.contains(&right.len())
        && wrong.len().abs_diff(right.len()) <= allowed
        && distance_within(wrong, right, allowed).is_some()
}

/// Whether `manifest` has what only the API server writes. Authors trim such output, and nobody applies it.
fn is_from_server(manifest: &Manifest) -> bool {
    let text = |key| manifest.tree.get("metadata")?.text_of(key).filter(|text| !text.is_empty());
    let has_made_name = text("name").zip(text("generateName")).is_some_and(|(name, start)| name.starts_with(start));
    has_made_name || text("uid").or(text("resourceVersion")).is_some()
}
