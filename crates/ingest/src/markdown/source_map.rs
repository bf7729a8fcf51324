//! Leads from a place in the text that comrak parsed back to the author's file.

use std::cell::OnceCell;

use comrak::nodes::{LineColumn, Sourcepos};
use portolan_model::{FilePath, Span, source::LineIndex};

/// From this offset on, a rewritten text is a copy of the text before it from that one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub(super) parsed: usize,
    pub(super) source: usize,
}

pub(super) struct SourceMap<'t> {
    /// Where the source text starts in its file.
    origin: Span,
    source: &'t str,
    parsed: &'t str,
    /// The segments of each rewriting that led from the one text to the other, in order.
    rewritings: Vec<Vec<Segment>>,
    source_lines: OnceCell<LineIndex>,
    parsed_lines: OnceCell<LineIndex>,
}

impl<'t> SourceMap<'t> {
    /// The map of `text`, as its author wrote it at `origin`.
    pub(super) fn new(origin: Span, text: &'t str) -> Self {
        let (source_lines, parsed_lines) = Default::default();
        Self { origin, source: text, parsed: text, rewritings: Vec::new(), source_lines, parsed_lines }
    }

    /// The map of `parsed`, which was made from this map's text. With no `segments`, the two are the same.
    pub(super) fn rewritten(mut self, parsed: &'t str, segments: Vec<Segment>) -> Self {
        if !segments.is_empty() {
            self.rewritings.push(segments);
        }
        Self { parsed, parsed_lines: OnceCell::new(), ..self }
    }

    pub(super) fn text(&self) -> &'t str {
        self.parsed
    }

    pub(super) fn file(&self) -> &FilePath {
        &self.origin.file
    }

    pub(super) fn span(&self, position: Sourcepos) -> Span {
        let Sourcepos { start, end } = position;
        let length = if start.line == end.line { (end.column + 1).saturating_sub(start.column) } else { 0 };
        self.span_at(start, length)
    }

    pub(super) fn span_at(&self, start: LineColumn, length: usize) -> Span {
        if self.rewritings.is_empty() {
            self.in_file((start.line, start.column), length)
        } else {
            self.span_from(self.offset(start), length)
        }
    }

    /// Where the `length` bytes at `offset` of the parsed text are written.
    pub(super) fn span_from(&self, offset: usize, length: usize) -> Span {
        let before = |offset: usize, segments: &Vec<Segment>| {
            let next = segments.partition_point(|segment| segment.parsed <= offset);
            let segment = segments[next.saturating_sub(1)];
            segment.source + offset.saturating_sub(segment.parsed)
        };
        let offset = self.rewritings.iter().rev().fold(offset, before).min(self.source.len());
        self.in_file(self.source_lines.get_or_init(|| LineIndex::new(self.source)).position(offset), length)
    }

    /// The offset of `place` in the parsed text.
    pub(super) fn offset(&self, place: LineColumn) -> usize {
        let lines = self.parsed_lines.get_or_init(|| LineIndex::new(self.parsed));
        let start = lines.line_start(place.line).unwrap_or(self.parsed.len());
        (start + place.column.saturating_sub(1)).min(self.parsed.len())
    }

    fn in_file(&self, (line, column): (usize, usize), length: usize) -> Span {
        let indent = self.origin.column.saturating_sub(1) as usize;
        Span::new(&self.origin.file, (self.origin.line as usize + line).saturating_sub(1), indent + column, length)
    }
}
