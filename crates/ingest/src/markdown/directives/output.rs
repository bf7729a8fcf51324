//! The rewritten text, and where each part of it came from.

use std::{collections::VecDeque, ops::Range};

use portolan_model::limits;

use super::{Action, Directive, Expanded, MARKER_END, MARKER_START};
use crate::markdown::source_map::Segment;

pub(super) struct Output<'t> {
    source: &'t str,
    text: String,
    segments: Vec<Segment>,
    directives: Vec<Directive>,
    /// Parts of the source, in order, that are replaced when they are copied.
    edits: VecDeque<(Range<usize>, &'static str)>,
    verbatim: Vec<Range<usize>>,
    pub(super) abbreviations: Vec<(&'t str, &'t str)>,
    pub(super) has_refs: bool,
}

impl<'t> Output<'t> {
    pub(super) fn new(source: &'t str) -> Self {
        Self {
            source,
            text: String::with_capacity(source.len()),
            segments: Vec::new(),
            directives: Vec::new(),
            edits: VecDeque::new(),
            verbatim: Vec::new(),
            abbreviations: Vec::new(),
            has_refs: false,
        }
    }

    /// The offset of `part`, which is a slice of the source.
    pub(super) fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr().saturating_sub(self.source.as_ptr().addr()).min(self.source.len())
    }

    /// Whether directives, such as a long `param` that is used very often, have made the text too long.
    pub(super) fn is_past_limit(&self) -> bool {
        self.text.len() > self.source.len() * limits::DIRECTIVE_GROWTH + limits::DIRECTIVE_BYTES
    }

    /// Notes parts of the source that lie ahead, each with the text that is to be copied in its place.
    pub(super) fn edit(&mut self, edits: impl Iterator<Item = (Range<usize>, &'static str)>) {
        self.edits.extend(edits);
    }

    /// Copies `part`, which is a slice of the source.
    pub(super) fn copy(&mut self, mut part: &str) {
        let end = self.offset_of(part) + part.len();
        while let Some((range, text)) = self.edits.pop_front_if(|(range, _)| range.start < end) {
            // An edit inside a tag that was replaced has lapsed.
            if let Some(before) = range.start.checked_sub(self.offset_of(part)) {
                self.copy_unedited(&part[..before]);
                self.insert(text);
                part = &part[before + range.len()..];
            }
        }
        self.copy_unedited(part);
    }

    /// Copies `parts`, which show syntax on purpose.
    pub(super) fn copy_verbatim(&mut self, parts: &[&str]) {
        self.set_verbatim(true);
        parts.iter().for_each(|part| self.copy(part));
        self.set_verbatim(false);
    }

    /// Starts or ends a part of the text that shows syntax on purpose.
    pub(super) fn set_verbatim(&mut self, starts: bool) {
        match self.verbatim.last_mut() {
            Some(open) if !starts => open.end = self.text.len(),
            _ => self.verbatim.push(self.text.len()..usize::MAX),
        }
    }

    fn copy_unedited(&mut self, part: &str) {
        let segment = Segment { parsed: self.text.len(), source: self.offset_of(part) };
        let continues = |last: &Segment| last.source + (segment.parsed - last.parsed) == segment.source;
        if !part.is_empty() && !self.segments.last().is_some_and(continues) {
            self.segments.push(segment);
        }
        self.text.push_str(part);
    }

    /// Adds text that the source does not have.
    pub(super) fn insert(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Adds `text` in place of `written`, a slice of the source.
    pub(super) fn replace(&mut self, written: &str, text: &str) {
        self.segments.push(Segment { parsed: self.text.len(), source: self.offset_of(written) });
        self.text.push_str(text);
    }

    /// Adds a marker inside a line, and gives its index.
    pub(super) fn mark(&mut self, written: &str, action: Action) -> usize {
        let index = self.directives.len();
        self.directives.push(Directive { written: written.to_owned(), action });
        self.text.push_str(&format!("{MARKER_START}{index}{MARKER_END}"));
        index
    }

    /// Adds a marker as a block of its own, whose lines start with `margin`, and gives its index.
    pub(super) fn mark_block(&mut self, margin: &str, written: &str, action: Action) -> usize {
        self.start_block(margin);
        self.text.push_str("<!--");
        let index = self.mark(written, action);
        self.text.push_str("-->\n");
        self.text.push_str(margin.trim_end());
        self.text.push('\n');
        index
    }

    /// Ends the current line, or drops it if it is empty, and starts one with `margin`.
    pub(super) fn start_block(&mut self, margin: &str) {
        self.drop_empty_line();
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.text.push_str(margin);
    }

    /// Removes the current line if it holds only a margin.
    pub(super) fn drop_empty_line(&mut self) {
        let kept = self.text.trim_end_matches([' ', '\t', '>']);
        if kept.is_empty() || kept.ends_with('\n') {
            let length = kept.len();
            self.text.truncate(length);
            self.segments.truncate(self.segments.partition_point(|segment| segment.parsed < length));
        }
    }

    pub(super) fn finish(mut self) -> Expanded<'t> {
        if self.segments.is_empty() {
            self.segments.push(Segment { parsed: 0, source: 0 });
        }
        Expanded {
            text: self.text.into(),
            segments: self.segments,
            directives: self.directives,
            verbatim: self.verbatim,
            abbreviations: self.abbreviations,
            has_refs: self.has_refs,
        }
    }
}
