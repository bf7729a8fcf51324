//! Where Python-Markdown reads a line otherwise than CommonMark does, rewrites it so that the two agree.

use std::ops::Range;

use memchr::memmem::find_iter;
use portolan_model::scan;

use super::{
    lines::{self, CodeSpans, Fence},
    scan::Scanner,
    spellings,
};

/// The longest destination of a link that is searched for spaces.
const LONGEST_DESTINATION: usize = 300;

/// Whether `text` may have such a line.
pub(super) fn may_differ(text: &str) -> bool {
    let bytes = text.as_bytes();
    let has = |sign: &str| memchr::memmem::find(bytes, sign.as_bytes()).is_some();
    let has_pipe_in_code = || {
        let mut rows = scan::lines(text).filter(|line| scan::has_byte(line, |byte| byte == b'|'));
        memchr::memchr(b'|', bytes).is_some()
            && rows.any(|row| row.starts_with("- |") || !pipes_in_code(row).is_empty())
    };
    ["\n\n      ", "    ```"].into_iter().any(has)
        || unspaced_heading(text).is_some()
        || find_iter(bytes, "\n#").any(|at| unspaced_heading(&text[at + 1..]).is_some())
        || find_iter(bytes, "](").any(|at| spaced_destination(&text[at + 2..]).is_some())
        || find_iter(bytes, ">\n").any(|at| bytes.get(at + 2).is_some_and(|next| !b"< \n".contains(next)))
        || has_pipe_in_code()
}

impl<'t> Scanner<'t, '_> {
    /// How many columns `content` must lose at `indent`, so as not to be indented code.
    ///
    /// To Python-Markdown, each level of a list is four columns wide, and a fence may stand at any depth.
    pub(super) fn excess_indent(&self, content: &str, indent: usize) -> usize {
        let excess = indent.saturating_sub(self.items.last().copied().unwrap_or(0));
        let is_fence = || Fence::opened_by(content).is_some() && !lines::is_waves(content);
        let is_opener = || is_fence() || spellings::indented_opener(content).is_some();
        let is_text = indent < 4 * self.items.len() + 4 && lines::list_marker(content).is_none();
        let stands_free = !self.items.is_empty() || self.in_paragraph;
        if excess >= 4 && (is_text || stands_free && is_opener()) { excess } else { 0 }
    }

    /// Notes the edits that `content`, a line outside code, needs.
    pub(super) fn edit_python_line(&mut self, content: &'t str, indent: usize) {
        let start = self.output.offset_of(content);
        let mut edits: Vec<_> = unspaced_heading(content)
            .filter(|_| indent == 0)
            .map(|gap| (gap.start, gap.len(), " "))
            .into_iter()
            .collect();
        self.in_table |= content.contains('|') && self.text[self.at..].lines().next().is_some_and(is_delimiter_row);
        if self.in_table {
            edits.extend((content.starts_with("- ") && is_delimiter_row(content)).then_some((0, 0, "|")));
            edits.extend(pipes_in_code(content).into_iter().map(|at| (at, 0, "\\")));
        }
        let (mut spans, mut passed) = (CodeSpans::default(), 0);
        for at in
            memchr::memchr_iter(b'(', content.as_bytes()).filter(|at| content[..*at].ends_with(']')).map(|at| at + 1)
        {
            let in_span = spans.pass(&content[std::mem::replace(&mut passed, at)..at]);
            let destination = spaced_destination(&content[at..]).filter(|_| !in_span).unwrap_or_default();
            edits.extend(destination.match_indices(' ').map(|(space, _)| (at + space, 1, "%20")));
        }
        edits.sort_unstable();
        self.output.edit(edits.into_iter().map(|(at, length, text)| (start + at..start + at + length, text)));
    }
}

/// Where `#Title` lacks its space, or has a no-break space in its place.
fn unspaced_heading(text: &str) -> Option<Range<usize>> {
    let rest = text.trim_start_matches('#');
    let (level, title) = (text.len() - rest.len(), rest.trim_start_matches('\u{A0}'));
    let is_heading = (1..=6).contains(&level) && (title.len() < rest.len() || title.starts_with(char::is_alphabetic));
    is_heading.then_some(level..text.len() - title.len())
}

/// The path that `text` starts with, up to its closing bracket, if it holds a space and has no title.
fn spaced_destination(text: &str) -> Option<&str> {
    let ends = |byte: &u8| b")(\"'<{\n".contains(byte);
    let length = text.as_bytes().iter().take(LONGEST_DESTINATION).position(ends)?;
    let path = text[..length].trim_end();
    let is_path = text.as_bytes()[length] == b')' && !path.starts_with(' ') && path.contains(' ');
    (is_path && path.contains(['.', '/', '#'])).then_some(path)
}

fn is_delimiter_row(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.bytes().all(|byte| b"|-: \t\n".contains(&byte))
}

/// The offsets of the pipes that stand unescaped inside the code spans of `row`.
fn pipes_in_code(row: &str) -> Vec<usize> {
    let (mut spans, mut passed) = (CodeSpans::default(), 0);
    let (mut closed, mut open) = (Vec::new(), Vec::new());
    for at in memchr::memchr_iter(b'|', row.as_bytes()).chain([row.len()]) {
        if !spans.pass(&row[std::mem::replace(&mut passed, at)..at]) {
            closed.append(&mut open);
        } else if !row[..at].ends_with('\\') {
            open.push(at);
        }
    }
    closed
}
