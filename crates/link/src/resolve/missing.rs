//! Says what is wrong with a path that leads nowhere, and what to try.

use portolan_model::{Code, Diagnostic, FilePath, corpus::Presence, diagnostic::nearest};
use rustc_hash::FxHashMap;

use super::{
    Resolver,
    locate::{Purpose, Written},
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
            None => problem,
        }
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
        let guides = self.guide_names.get_or_init(|| GuideNames::of(self.page_of_file.keys()));
        let shared_start =
            |file: &&FilePath| file.as_str().bytes().zip(wanted.as_str().bytes()).take_while(|(a, b)| a == b).count();
        let namesakes = guides.by_stem.get(&wanted.stem().to_ascii_lowercase()).into_iter().flatten();
        let found = namesakes.max_by_key(|file| (shared_start(file), *file)).or_else(|| {
            let siblings = || guides.by_folder.get(wanted.folder()).into_iter().flatten();
            let stem = nearest(wanted.stem(), siblings().map(FilePath::stem))?;
            siblings().filter(|file| file.stem() == stem).min()
        })?;
        let from = &written.span.file;
        // The paths of a configuration start at the docs root.
        if let Some(below) = found.below(self.project.layout.docs_root()).filter(|_| !from.is_markdown()) {
            return Some(below.to_owned());
        }
        let (ups, below) = from.ancestors().enumerate().find_map(|(ups, folder)| Some((ups, found.below(folder)?)))?;
        Some("../".repeat(ups) + below)
    }
}

/// The files of the guides, for suggesting one in place of a file that is not there.
#[derive(Default)]
pub(super) struct GuideNames {
    /// By the stem in lower case.
    by_stem: FxHashMap<String, Vec<FilePath>>,
    by_folder: FxHashMap<String, Vec<FilePath>>,
}

impl GuideNames {
    fn of<'a>(files: impl Iterator<Item = &'a FilePath>) -> Self {
        let mut names = Self::default();
        for file in files {
            names.by_stem.entry(file.stem().to_ascii_lowercase()).or_default().push(file.clone());
            names.by_folder.entry(file.folder().to_owned()).or_default().push(file.clone());
        }
        names
    }
}
