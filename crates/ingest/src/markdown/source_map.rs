//! Leads from a place in the text that comrak parsed back to the author's file.

use std::cell::OnceCell;

use comrak::nodes::{LineColumn, Sourcepos};
use portolan_model::{Span, source::LineIndex};

/// From this offset on, the parsed text is a copy of the source from that one.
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
    /// Empty if the two texts are the same.
    segments: Vec<Segment>,
    source_lines: OnceCell<LineIndex>,
    parsed_lines: OnceCell<LineIndex>,
}

impl<'t> SourceMap<'t> {
    pub(super) fn rewritten(origin: Span, source: &'t str, parsed: &'t str, segments: Vec<Segment>) -> Self {
        Self { origin, source, parsed, segments, source_lines: OnceCell::new(), parsed_lines: OnceCell::new() }
    }

    pub(super) fn span(&self, position: Sourcepos) -> Span {
        let Sourcepos { start, end } = position;
        let length = if start.line == end.line { (end.column + 1).saturating_sub(start.column) } else { 0 };
        self.span_at(start, length)
    }

    pub(super) fn span_at(&self, start: LineColumn, length: usize) -> Span {
        let (line, column) =
            if self.segments.is_empty() { (start.line, start.column) } else { self.in_source(self.offset(start)) };
        let indent = self.origin.column.saturating_sub(1) as usize;
        Span::new(&self.origin.file, (self.origin.line as usize + line).saturating_sub(1), indent + column, length)
    }

    /// The offset of `place` in the parsed text.
    pub(super) fn offset(&self, place: LineColumn) -> usize {
        let lines = self.parsed_lines.get_or_init(|| LineIndex::new(self.parsed));
        let start = lines.line_start(place.line).unwrap_or(self.parsed.len());
        (start + place.column.saturating_sub(1)).min(self.parsed.len())
    }

    fn in_source(&self, offset: usize) -> (usize, usize) {
        let next = self.segments.partition_point(|segment| segment.parsed <= offset);
        let segment = self.segments[next.saturating_sub(1)];
        let source = (segment.source + offset.saturating_sub(segment.parsed)).min(self.source.len());
        self.source_lines.get_or_init(|| LineIndex::new(self.source)).position(source)
    }
}
