//! Chooses the files and the blocks of code that are examples, and reads their manifests once the Kinds are known.

use std::sync::Arc;

use portolan_ingest::manifest::{manifests, patch_paths};
use portolan_model::{
    Code, Corpus, FilePath, Report, Span,
    code::CodeBlock,
    folders::{self, Meaning},
    manifest::Manifest,
    prose::Node,
    source::last_part,
};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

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

/// The manifests that the last run found.
#[derive(Default)]
pub(crate) struct Cache {
    /// The names of the Kinds that it knew.
    known: FxHashSet<String>,
    /// By the language and the text of a block that has no fault.
    blocks: FxHashMap<(String, String), Arc<[Manifest]>>,
}

/// Reads the manifests of known Kinds in the example files and in the guides' code.
pub(crate) fn read(corpus: &mut Corpus, mut cache: Option<&mut Cache>, report: &mut Report) {
    let known: FxHashSet<_> = corpus.kinds.iter().chain(&corpus.sample_kinds).map(|kind| kind.name.clone()).collect();
    if known.is_empty() {
        return corpus.example_files.clear();
    }
    let earlier = cache.as_deref_mut().map(std::mem::take).filter(|earlier| earlier.known == known).unwrap_or_default();
    let earlier: FxHashMap<_, _> =
        earlier.blocks.iter().map(|((language, text), found)| ((language.as_str(), text.as_str()), found)).collect();
    let kustomizations = corpus.example_files.iter().filter(|code| is_kustomization(&code.span.file));
    let patches: FxHashSet<_> = kustomizations
        .flat_map(|code| {
            patch_paths(&code.text).into_iter().filter_map(|path| FilePath::join(code.span.file.folder(), &path))
        })
        .collect();
    let read_block = |code: &mut CodeBlock| {
        code.is_whole_file &= !patches.contains(&code.span.file) && !is_named_as_part(&code.span.file);
        if !code.text.contains("kind") {
            return (None, Vec::new());
        }
        let mut errors = Vec::new();
        code.manifests = match earlier.get(&(code.language.as_str(), code.text.as_str())) {
            Some(found) => Arc::clone(found),
            None => {
                let all = manifests(&code.language, &code.text, &|name| known.contains(name)).into_iter();
                all.filter_map(|manifest| manifest.map_err(|error| errors.push(error)).ok()).collect()
            }
        };
        let is_kept = cache.is_some() && errors.is_empty();
        let kept = is_kept.then(|| ((code.language.clone(), code.text.clone()), code.manifests.clone()));
        let errors = errors.iter().filter(|_| code.is_whole_file && !code.unchecked);
        (kept, errors.map(|error| error.to_diagnostic(Code::InvalidExample, &code.span.file)).collect::<Vec<_>>())
    };
    let guides = corpus.guides.par_iter_mut().filter(|guide| !is_history(&guide.file));
    let in_guides = guides.flat_map_iter(|guide| {
        let mut outcomes = Vec::new();
        Arc::make_mut(guide).prose.visit_mut(&mut |node| {
            if let Node::Code(code) = node {
                outcomes.push(read_block(code));
            }
        });
        outcomes
    });
    let (kept, findings): (Vec<_>, Vec<_>) =
        corpus.example_files.par_iter_mut().map(Arc::make_mut).map(read_block).chain(in_guides).unzip();
    report.diagnostics.extend(findings.into_iter().flatten());
    if let Some(cache) = cache {
        *cache = Cache { known, blocks: kept.into_iter().flatten().collect() };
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
