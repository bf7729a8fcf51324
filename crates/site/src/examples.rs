//! Chooses the files and the blocks of code that are examples, and reads their manifests once the Kinds are known.

use std::sync::Arc;

use portolan_ingest::manifest::{Names, is_fragment, manifests_and_fragments, patch_paths};
use portolan_model::{
    Code, Corpus, FilePath, Report, Span,
    code::CodeBlock,
    folders::{self, Meaning},
    guide::Guide,
    prose::Node,
    source::last_part,
};
use portolan_schema::check::{Vocabulary, is_history};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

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

/// Reads the manifests of known Kinds, and what may be fragments of the project's own.
/// What holds one is copied if it is shared, and so stays as it was parsed.
pub(crate) struct ExampleReader {
    has_charts: bool,
    known: Vocabulary,
    /// The files that a kustomization names as patches.
    patches: FxHashSet<FilePath>,
}

impl ExampleReader {
    pub(crate) fn of(corpus: &Corpus) -> Self {
        let kustomizations = corpus.example_files.iter().filter(|code| is_kustomization(&code.span.file));
        let patches = kustomizations.flat_map(|code| {
            patch_paths(&code.text).into_iter().filter_map(|path| FilePath::join(code.span.file.folder(), &path))
        });
        Self {
            known: Vocabulary::new(&corpus.kinds, &corpus.sample_kinds),
            patches: patches.collect(),
            has_charts: !corpus.charts.is_empty(),
        }
    }

    /// Reads the example files and the guides' code. Gives what cannot be read, by the source that holds it.
    pub(crate) fn read_all(&self, corpus: &mut Corpus) -> Vec<(FilePath, Report)> {
        let files = corpus.example_files.par_iter_mut().filter(|code| self.may_hold_manifest(code));
        let files = files.map(|code| (code.span.file.clone(), self.read_block(Arc::make_mut(code))));
        let guides = corpus.guides.par_iter_mut().map(|guide| (guide.file.clone(), self.read_guide(guide)));
        files.chain(guides).filter(|(_, report)| !report.diagnostics.is_empty()).collect()
    }

    pub(crate) fn read_guide(&self, guide: &mut Arc<Guide>) -> Report {
        if self.has_charts {
            crate::charts::read_uses(guide);
        }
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
        let may_be_fragment = !self.known.has_no_fields() && code.language.starts_with('y');
        code.text.contains("kind") || may_be_fragment && is_fragment(&code.text, &|name| self.known.has_field(name))
    }

    fn read_block(&self, code: &mut CodeBlock) -> Report {
        code.is_whole_file &= !self.patches.contains(&code.span.file) && !is_named_as_part(&code.span.file);
        let mut errors = Vec::new();
        let has_field: Names<'_> = &|name| self.known.has_field(name);
        let all = manifests_and_fragments(&code.language, &code.text, &|name| self.known.knows(name), Some(has_field));
        code.manifests =
            all.into_iter().filter_map(|manifest| manifest.map_err(|error| errors.push(error)).ok()).collect();
        let errors = errors.iter().filter(|_| code.is_whole_file && !code.unchecked);
        Report { diagnostics: errors.map(|error| error.to_diagnostic(Code::InvalidExample, &code.span.file)).collect() }
    }
}

pub(crate) fn is_kustomization(file: &FilePath) -> bool {
    file.stem().eq_ignore_ascii_case("kustomization")
}

/// Whether the path says that the file is a patch or a template, which need not be a whole object.
fn is_named_as_part(file: &FilePath) -> bool {
    let mut words = file.as_str().split(['/', '-', '_', '.']);
    words.any(|word| ["patch", "patches", "overlay", "overlays", "snippet", "snippets", "partial"].contains(&word))
        || file.folder().split('/').any(|name| name == "templates")
}
