//! Finds the paths in a guide's text, and the place at which each is written. Running text has no spans of its own.

use std::sync::LazyLock;

use portolan_model::{FilePath, Span, source::LineIndex};
use regex::{Match, Regex};
use rustc_hash::FxHashMap;

use crate::SourceTree;

/// A name, and any indexes after it.
const STEP: &str = r"([A-Za-z_][A-Za-z0-9_-]*)(?:\[[^\]\s]*\])*";

/// The names in `text`, with those that dots join as one, such as `spec.rules[0].port`.
pub(super) fn paths_in(text: &str) -> impl Iterator<Item = Match<'_>> {
    static PATH: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r"{STEP}(?:\.{STEP})*")).expect("the pattern is valid"));
    PATH.find_iter(text)
}

/// The names of a path, without its indexes.
pub(super) fn names_of(path: &str) -> Vec<&str> {
    let outside_brackets = path.split(']').filter_map(|part| part.split('[').next());
    outside_brackets.flat_map(|part| part.split('.')).filter(|name| !name.is_empty()).collect()
}

/// Reads a guide's files in step with its prose, so that a path is found where it is next written.
pub(super) struct Places<'a> {
    tree: &'a SourceTree,
    guide: &'a FilePath,
    /// That of the latest node that has one.
    latest: Span,
    files: FxHashMap<FilePath, Source>,
}

struct Source {
    text: String,
    lines: LineIndex,
    /// Where each path is written, in order.
    offsets: FxHashMap<String, Vec<usize>>,
    /// How far it has been read.
    read: usize,
}

impl<'a> Places<'a> {
    pub(super) fn new(tree: &'a SourceTree, guide: &'a FilePath) -> Self {
        Self { tree, guide, latest: Span::line(guide, 1), files: FxHashMap::default() }
    }

    fn source(&mut self, file: &FilePath) -> &mut Source {
        self.files.entry(file.clone()).or_insert_with(|| {
            let text = self.tree.quote(file).unwrap_or_default();
            let mut offsets: FxHashMap<_, Vec<_>> = FxHashMap::default();
            paths_in(&text).for_each(|path| offsets.entry(path.as_str().to_owned()).or_default().push(path.start()));
            Source { lines: LineIndex::new(&text), text, offsets, read: 0 }
        })
    }

    /// Moves on to the line of a node.
    pub(super) fn pass(&mut self, span: &Span) {
        let source = self.source(&span.file);
        source.read = source.read.max(source.lines.line_start(span.line as usize).unwrap_or(0));
        self.latest = span.clone();
    }

    /// Where `path` is next written, and the text of that line. One that a macro made gets the latest known place.
    pub(super) fn next(&mut self, path: &str) -> (Span, String) {
        let found = [self.latest.file.clone(), self.guide.clone()].into_iter().find_map(|file| {
            let source = self.source(&file);
            let offsets = source.offsets.get(path)?;
            let at = *offsets.get(offsets.partition_point(|at| *at < source.read))?;
            source.read = at + path.len();
            let (line, column) = source.lines.position(at);
            let text = source.text[at + 1 - column..].lines().next().unwrap_or_default();
            Some((Span::new(&file, line, column, path.len()), text.to_owned()))
        });
        found.unwrap_or_else(|| (self.latest.clone(), String::new()))
    }
}
