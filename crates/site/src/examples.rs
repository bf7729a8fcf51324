//! Chooses the files and the blocks of code that are examples, and reads their manifests once the Kinds are known.

use std::sync::Arc;

use portolan_ingest::manifest::{manifests, patch_paths};
use portolan_model::{
    Code, Corpus, FilePath, Report, Span,
    code::CodeBlock,
    folders::{self, Meaning},
    guide::Guide,
    prose::Node,
    source::last_part,
};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

/// Folders of documents that say how things were, or might have been.
const HISTORY: &[Meaning] = &[Meaning::Proposals, Meaning::Past, Meaning::Releases, Meaning::Changelogs];

/// Whether the YAML or JSON in `file` is an example without being named as one. What a test applies or expects is none.
pub(crate) fn is_in_example_folder(file: &FilePath) -> bool {
    let is_one = |folder: &&str| {
        folders::meaning(last_part(folder)) == Some(Meaning::Examples) || folder.ends_with("config/samples")
    };
    let outermost = file.ancestors().filter(is_one).last();
    outermost.is_some_and(|folder| !folders::is_in(&FilePath::new(folder), &[Meaning::Tests])) && !is_history(file)
}

/// The example `text` of `file`, if it can hold a manifest or name one as a patch.
pub(crate) fn file(file: &FilePath, text: &str) -> Option<Arc<CodeBlock>> {
    (text.contains("apiVersion") || is_kustomization(file)).then(|| {
        Arc::new(CodeBlock {
            text: text.to_owned(),
            span: Span::line(file, 1),
            is_whole_file: true,
            ..CodeBlock::default()
        })
    })
}

/// Reads the manifests of known Kinds. What holds one is copied if it is shared, and so stays as it was parsed.
pub(crate) struct ExampleReader {
    /// The names of the Kinds.
    known: FxHashSet<String>,
    /// The files that a kustomization names as patches.
    patches: FxHashSet<FilePath>,
}

impl ExampleReader {
    pub(crate) fn of(corpus: &Corpus) -> Self {
        let kustomizations = corpus.example_files.iter().filter(|code| is_kustomization(&code.span.file));
        let patches = kustomizations.flat_map(|code| {
            patch_paths(&code.text).into_iter().filter_map(|path| FilePath::join(code.span.file.folder(), &path))
        });
        let known = corpus.kinds.iter().chain(&corpus.sample_kinds).map(|kind| kind.name.clone());
        Self { known: known.collect(), patches: patches.collect() }
    }

    /// Reads the example files and the guides' code. Gives what cannot be read, by the source that holds it.
    pub(crate) fn read_all(&self, corpus: &mut Corpus) -> Vec<(FilePath, Report)> {
        let files = corpus.example_files.par_iter_mut().filter(|code| self.may_hold_manifest(code));
        let files = files.map(|code| (code.span.file.clone(), self.read_block(Arc::make_mut(code))));
        let guides = corpus.guides.par_iter_mut().map(|guide| (guide.file.clone(), self.read_guide(guide)));
        files.chain(guides).filter(|(_, report)| !report.diagnostics.is_empty()).collect()
    }

    pub(crate) fn read_guide(&self, guide: &mut Arc<Guide>) -> Report {
        let (mut has_any, mut report) = (false, Report::default());
        guide.prose.visit(&mut |node| has_any |= matches!(node, Node::Code(code) if self.may_hold_manifest(code)));
        if has_any && !is_history(&guide.file) {
            Arc::make_mut(guide).prose.visit_mut(&mut |node| match node {
                Node::Code(code) if self.may_hold_manifest(code) => report.merge(self.read_block(code)),
                _ => {}
            });
        }
        report
    }

    fn may_hold_manifest(&self, code: &CodeBlock) -> bool {
        !self.known.is_empty() && code.text.contains("kind")
    }

    fn read_block(&self, code: &mut CodeBlock) -> Report {
        code.is_whole_file &= !self.patches.contains(&code.span.file) && !is_named_as_part(&code.span.file);
        let mut errors = Vec::new();
        let all = manifests(&code.language, &code.text, &|name| self.known.contains(name)).into_iter();
        code.manifests = all.filter_map(|manifest| manifest.map_err(|error| errors.push(error)).ok()).collect();
        let errors = errors.iter().filter(|_| code.is_whole_file && !code.unchecked);
        Report { diagnostics: errors.map(|error| error.to_diagnostic(Code::InvalidExample, &code.span.file)).collect() }
    }
}

fn is_kustomization(file: &FilePath) -> bool {
    file.stem().eq_ignore_ascii_case("kustomization")
}

/// Whether the path says that the file is a patch or a template, which need not be a whole object.
fn is_named_as_part(file: &FilePath) -> bool {
    let mut words = file.as_str().split(['/', '-', '_', '.']);
    words.any(|word| ["patch", "patches", "overlay", "overlays", "snippet", "snippets", "partial"].contains(&word))
        || file.folder().split('/').any(|name| name == "templates")
}

/// Whether the file is a proposal, a post or the notes of a release.
fn is_history(file: &FilePath) -> bool {
    let is_numbered = |name: &str| {
        let number = name.split_once('-').filter(|(series, _)| ["kep", "gep", "rfc", "adr"].contains(series));
        number.is_some_and(|(_, number)| number.starts_with(|first: char| first.is_ascii_digit()))
    };
    let path = file.as_str().to_ascii_lowercase();
    folders::is_in(file, HISTORY) || path.split('/').any(is_numbered)
}
