//! Says what is wrong with a path that leads nowhere, and what to try.

use portolan_model::{
    Code, Diagnostic, FilePath, Severity,
    corpus::Presence,
    folders::{Meaning, is_in},
};

use super::{
    Resolver,
    written::{Purpose, Written},
};

impl Resolver {
    pub(super) fn missing(&self, written: &Written<'_>, purpose: Purpose) -> Diagnostic {
        if let Some(script) = self.script_behind(written).filter(|_| purpose == Purpose::Link) {
            let message = format!("`{}` is not there yet, and `{script}` seems to write it", written.url);
            let problem = Diagnostic::new(Code::UnwrittenPage, written.span.clone(), message);
            return problem.with_hint("run that before Portolan");
        }
        let (code, message) = match purpose {
            Purpose::Link => (Code::BrokenLink, format!("`{}` leads to no page or file", written.url)),
            Purpose::Media => (Code::MissingImage, format!("there is no file `{}`", written.url)),
        };
        let problem = Diagnostic::new(code, written.span.clone(), message);
        match self.suggest_file(written).filter(|_| purpose == Purpose::Link) {
            Some(path) => problem.with_hint(format!("did you mean `{path}`?")),
            None if self.is_copied_guide(written) => Diagnostic { severity: Severity::Note, ..problem },
            None => problem,
        }
    }

    /// Whether a generated schema links to a guide. If the comment is the project's own, its Go gets the warning.
    fn is_copied_guide(&self, written: &Written<'_>) -> bool {
        is_in_schema(written)
            && !written.is_rooted()
            && written.path.ends_with(".md")
            && self.files.probe(&FilePath::new("go.mod")) == Presence::File
    }

    /// A script that names the absent guide, or an absent folder on the way to it.
    fn script_behind(&self, written: &Written<'_>) -> Option<FilePath> {
        let layout = &self.project.layout;
        let by_url = self.url_candidates(written).flat_map(|path| layout.files_at(path));
        self.file_candidates(written).chain(by_url).filter(|file| self.assets.is_in_docs(file)).find_map(|file| {
            let is_absent = |folder: &&str| self.files.probe(&FilePath::new(folder)) == Presence::Absent;
            let with_extension = format!("{file}.md");
            let mut absent = [file.as_str(), &with_extension].into_iter().chain(file.ancestors()).filter(is_absent);
            absent.find_map(|path| self.files.script_naming(path))
        })
    }

    /// A guide that has the name of the missing one in another folder, or a similar name in the same folder.
    fn suggest_file(&self, written: &Written<'_>) -> Option<String> {
        let wanted = self.file_candidates(written).next()?;
        let found = self.guide_names().namesake(&wanted).or_else(|| self.guide_names().similar(&wanted))?;
        let from = &written.span.file;
        // The paths of a configuration start at the docs root.
        if let Some(below) = found.below(self.project.layout.docs_root()).filter(|_| !from.is_markdown()) {
            return Some(below.to_owned());
        }
        let (ups, below) = from.ancestors().enumerate().find_map(|(ups, folder)| Some((ups, found.below(folder)?)))?;
        Some("../".repeat(ups) + below)
    }
}

/// `problem`, or a note in its place if nobody is meant to mend `written`.
pub(super) fn excused(written: &Written<'_>, problem: Diagnostic) -> Diagnostic {
    // protoc-gen-doc links to every type, and describes none of Google's.
    let is_of_google = ["google-protobuf-", "google.protobuf."].iter().any(|start| written.fragment.starts_with(start));
    let is_excused = is_of_google || is_form(&written.span.file) || is_copied_address(written);
    if is_excused { Diagnostic { severity: Severity::Note, ..problem } } else { problem }
}

/// Whether `file` is the template for proposals, whose links are there to be replaced.
fn is_form(file: &FilePath) -> bool {
    let names_template = |name: &str| name.to_ascii_lowercase().trim_end_matches(".md").ends_with("template");
    is_in(file, &[Meaning::Proposals, Meaning::Designs]) && file.as_str().split('/').any(names_template)
}

/// Whether a schema's description links to a Go import path. Generators copy such text from other modules.
fn is_copied_address(written: &Written<'_>) -> bool {
    let names_host = written.path.split_once('/').is_some_and(|(first, _)| first.trim_start_matches('.').contains('.'));
    names_host && is_in_schema(written)
}

fn is_in_schema(written: &Written<'_>) -> bool {
    written.page.is_none() && written.span.file.has_extension(&["yaml", "yml", "json"])
}
