//! Reads the manifests that the command line names. They are the operator's, and need not lie in the project.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow};
use portolan_ingest::manifest::{manifests, patch_paths};
use portolan_model::{FilePath, Span, code::CodeBlock};
use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::{Audit, Concern, Verdict};
use crate::{examples::is_kustomization, tree::read_loose_file};

/// Each file under `paths` that has objects of a Kind that `is_known`. One that does not parse is refused in `audit`.
pub(super) fn read(
    paths: &[PathBuf],
    is_known: &dyn Fn(&str) -> bool,
    audit: &mut Audit,
) -> anyhow::Result<Vec<CodeBlock>> {
    let mut blocks = Vec::new();
    for path in paths {
        for (file, text) in texts(path)? {
            blocks.push(CodeBlock { text, span: Span::line(&file, 1), is_whole_file: true, ..CodeBlock::default() });
        }
    }
    let patches = patches(&blocks);
    for block in &mut blocks {
        let file = &block.span.file;
        let mut found = Vec::new();
        for manifest in manifests("yaml", &block.text, is_known) {
            match manifest {
                Ok(manifest) => found.push(manifest),
                Err(error) => audit.concerns.push(Concern {
                    verdict: Verdict::Refused,
                    span: Span::line(file, error.line),
                    object: None,
                    message: error.message,
                }),
            }
        }
        if block.text.contains("{{") && count_objects(&block.text, is_known) > found.len() {
            let message = "a template is not checked; pipe `helm template` into `--manifests -`".to_owned();
            audit.concerns.push(Concern {
                verdict: Verdict::Unchecked,
                span: block.span.clone(),
                object: None,
                message,
            });
        }
        block.is_whole_file = !Path::new(file.as_str()).canonicalize().is_ok_and(|path| patches.contains(&path));
        block.manifests = found.into();
    }
    blocks.retain(|block| !block.manifests.is_empty());
    Ok(blocks)
}

/// The files that the kustomizations among `blocks` apply as patches. Those need not be whole objects.
fn patches(blocks: &[CodeBlock]) -> FxHashSet<PathBuf> {
    let kustomizations = blocks.iter().filter(|block| is_kustomization(&block.span.file));
    let paths = kustomizations.flat_map(|block| {
        let beside = |path: String| Path::new(block.span.file.as_str()).with_file_name(path);
        patch_paths(&block.text).into_iter().map(beside)
    });
    paths.filter_map(|path| path.canonicalize().ok()).collect()
}

fn count_objects(text: &str, is_known: &dyn Fn(&str) -> bool) -> usize {
    text.lines().filter_map(|line| line.strip_prefix("kind:")).filter(|name| is_known(name.trim())).count()
}

/// The name and the text of the file at `path`, or of each YAML and JSON file under it.
fn texts(path: &Path) -> anyhow::Result<Vec<(FilePath, String)>> {
    if path == Path::new("-") {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).context("cannot read standard input")?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        anyhow::ensure!(!is_malformed, "cannot read standard input: it is not UTF-8 text");
        return Ok(vec![(FilePath::new("-"), text.replace("\r\n", "\n"))]);
    }
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let mut texts = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible) {
        let entry = entry.with_context(|| format!("cannot read `{}`", path.display()))?;
        let name = entry.path().to_string_lossy().replace('\\', "/");
        let file = FilePath::new(name.trim_start_matches("./"));
        if !entry.file_type().is_dir() && (entry.depth() == 0 || file.has_extension(&["yaml", "yml", "json"])) {
            let text = read_loose_file(&file, entry.path()).map_err(|unusable| anyhow!(unusable.problem.message))?;
            texts.push((file, text));
        }
    }
    Ok(texts)
}
