//! Builds the versions that portolan.yaml takes from git refs.

use anyhow::Result;
use portolan_model::{
    Code, Diagnostic, Severity, config::PublishedVersion, content_hash, corpus::DocsVersion, corpus::Project,
};

use super::{
    Fate, as_version,
    files::SiteFiles,
    shelf::{Holding, Shelf},
};
use crate::{Cache, Options, Progress, SourceTree, analyse_tree, resolve_ref, settings};

/// Reads one ref after another. A file that several have alike is parsed once.
pub(super) struct Refs<'a> {
    /// The project as it is on the disk.
    present: &'a Project,
    options: &'a Options,
    cache: Cache,
}

impl<'a> Refs<'a> {
    pub(super) fn new(present: &'a Project, options: &'a Options) -> Self {
        Self { present, options, cache: Cache::default() }
    }

    /// Puts the version of `entry` on `shelf`, unless it is there. The inner error says why its content cannot be built.
    pub(super) fn build(
        &mut self,
        entry: &PublishedVersion,
        shelf: &mut Shelf,
        progress: &dyn Progress,
    ) -> Result<Result<Fate, Diagnostic>> {
        let (name, span) = (&entry.version, self.present.config_file.span_of(&entry.from));
        let commit = match resolve_ref(&self.options.root, &entry.from) {
            Ok(commit) => commit,
            Err(advice) => {
                let message = format!("`{}` is no git ref", entry.from);
                return Ok(Err(Diagnostic::new(Code::BadConfig, span, message).with_hint(advice)));
            }
        };
        progress.begin("discover", 0);
        let tree = SourceTree::at_commit(&self.options.root, &commit)?;
        let options = self.options_for(entry, &commit);
        let stamp = self.stamp(&tree, &commit, &options);
        match shelf.holding(name, &stamp) {
            Holding::Current => return Ok(Ok(Fate::Current)),
            Holding::Foreign => return Ok(Ok(Fate::Foreign)),
            Holding::Outdated => {}
        }
        let failure = |error: Option<&Diagnostic>| {
            let (code, cause) = error.map_or((Code::BadConfig, String::new()), |error| (error.code, describe(error)));
            let message = format!("`{name}` cannot be built from `{}`{cause}", entry.from);
            Ok(Err(Diagnostic { severity: Severity::Error, ..Diagnostic::new(code, span.clone(), message) }))
        };
        if let Some(flaw) = settings::flaw(&tree) {
            return failure(Some(&flaw));
        }
        let mut analysis = analyse_tree(tree, &options, Some(&mut self.cache), progress);
        analysis.publication.iter_mut().for_each(|publication| as_version(publication, name));
        analysis.render_ahead();
        let error = analysis.report.diagnostics.iter().find(|finding| finding.severity == Severity::Error);
        let Some(publication) = analysis.publication.as_ref().filter(|_| error.is_none()) else {
            return failure(error);
        };
        shelf.build(name, &SiteFiles::of(publication), Some(&stamp), progress)?;
        Ok(Ok(Fate::Built { pages: publication.site.pages.iter().len() }))
    }

    fn options_for(&self, entry: &PublishedVersion, commit: &str) -> Options {
        let prefixes = ["refs/tags/", "refs/heads/", "refs/remotes/origin/", "origin/"];
        let short = prefixes.iter().find_map(|prefix| entry.from.strip_prefix(prefix)).unwrap_or(&entry.from);
        // A forge knows nothing by `HEAD~2`.
        let reference = if short == "HEAD" || short.contains(['~', '^', '@', ':']) { commit } else { short };
        Options {
            version: Some(DocsVersion { name: entry.version.clone(), reference: Some(reference.to_owned()) }),
            base_url: Some(self.present.base.clone()),
            ..self.options.for_past_of(self.present)
        }
    }

    /// All that decides what is built of `tree`, apart from Portolan itself.
    fn stamp(&self, tree: &SourceTree, commit: &str, options: &Options) -> String {
        let Options { all, params, version, .. } = options;
        let reference = version.as_ref().and_then(|version| version.reference.as_deref());
        let (base, inherited) = (&self.present.base, settings::inherited(tree, &self.present.config_file));
        let inputs = serde_json::json!([reference, base.origin, base.path, all, params, inherited]);
        format!("{commit} {}\n", content_hash(inputs.to_string().as_bytes()))
    }
}

fn describe(Diagnostic { span, message, .. }: &Diagnostic) -> String {
    if span.file.as_str().is_empty() {
        format!(": {message}")
    } else {
        format!(": {}:{}: {message}", span.file, span.line)
    }
}
