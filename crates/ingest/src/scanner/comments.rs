//! The comments between two tokens, in groups.

use portolan_model::scan;

use super::{Token, count_lines};

/// Comments with no blank line between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group<'t> {
    /// As it is written, comment signs included.
    pub(crate) text: &'t str,
    pub(crate) first_line: usize,
    pub(crate) last_line: usize,
    /// How many lines below the previous token it starts. There is no such token at the start of the text.
    pub(crate) distance: Option<usize>,
}

impl Group<'_> {
    /// Whether it starts on the line of the previous token.
    pub(crate) fn trails(self) -> bool {
        self.distance == Some(0)
    }

    /// Whether it stands right above `token`.
    pub(crate) fn leads(self, token: Token<'_>) -> bool {
        !self.trails() && self.last_line + 1 >= token.line && !token.is_closer() && !token.text.is_empty()
    }

    /// Whether it is a licence header, which says nothing of a package.
    pub(crate) fn is_licence(self) -> bool {
        let mut start = comment_lines(self.text).map(str::trim).filter(|line| !line.is_empty()).take(2);
        start.any(|line| {
            ["Copyright", "SPDX-", "Licensed ", "Code generated "].iter().any(|word| line.starts_with(word))
        })
    }

    pub(super) fn is_unclosed(self) -> bool {
        self.text.starts_with("/*") && !self.text.ends_with("*/")
    }
}

impl<'t> Token<'t> {
    /// The comments before this token. In Go a block comment joins its neighbours; in proto it stands alone.
    pub(crate) fn groups(self, blocks_join: bool) -> Vec<Group<'t>> {
        let mut groups: Vec<Group<'t>> = Vec::new();
        if !scan::has_byte(self.space, |byte| byte == b'/') {
            return groups;
        }
        let previous_line = self.line - count_lines(self.space);
        let (mut at, mut line, mut group_start) = (0, previous_line, 0);
        while let Some(gap) = self.space.as_bytes()[at..].iter().position(|byte| *byte == b'/') {
            let start = at + gap;
            let first_line = line + count_lines(&self.space[at..start]);
            at = start + comment_length(&self.space[start..]).unwrap_or(1);
            let text = &self.space[start..at];
            line = first_line + if text.starts_with("//") { 0 } else { count_lines(text) };
            let joins = |group: &Group<'_>| {
                let are_lines = text.starts_with("//") && group.text.starts_with("//");
                !group.trails() && group.last_line + 1 >= first_line && (blocks_join || are_lines)
            };
            match groups.last_mut() {
                Some(group) if joins(group) => (group.text, group.last_line) = (&self.space[group_start..at], line),
                _ => {
                    let distance = (self.start > self.space.len()).then_some(first_line - previous_line);
                    groups.push(Group { text, first_line, last_line: line, distance });
                    group_start = start;
                }
            }
        }
        groups
    }
}

/// The length of the comment that `text` starts with, if it does.
pub(crate) fn comment_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'/', b'/', ..] => Some(memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len())),
        [b'/', b'*', ..] => Some(text[2..].find("*/").map_or(text.len(), |end| end + 4)),
        _ => None,
    }
}

/// The lines of a group, without comment signs. A directive, such as `//go:generate`, gives no line.
pub(crate) fn comment_lines(mut group: &str) -> impl Iterator<Item = &str> {
    let comments = std::iter::from_fn(move || {
        let rest = group.trim_start();
        let (comment, after) = rest.split_at(comment_length(rest)?);
        group = after;
        Some(comment)
    });
    comments.filter(|comment| !is_directive(comment)).flat_map(|comment| {
        let is_block = comment.starts_with("/*");
        let body = if is_block { comment[2..].strip_suffix("*/").unwrap_or(&comment[2..]) } else { &comment[2..] };
        let is_starred = is_block && has_margin_of_stars(body);
        body.split('\n').map(move |line| {
            let line = if is_starred { line.trim_start().strip_prefix('*').unwrap_or(line) } else { line };
            let line = if is_block && !is_starred { line } else { line.strip_prefix(' ').unwrap_or(line) };
            line.trim_end()
        })
    })
}

fn has_margin_of_stars(body: &str) -> bool {
    let mut lines = body.lines().skip(1).map(str::trim).filter(|line| !line.is_empty()).peekable();
    (lines.peek().is_some() || body.starts_with("* ")) && lines.all(|line| line.starts_with('*'))
}

fn is_directive(comment: &str) -> bool {
    let Some(body) = comment.strip_prefix("//") else { return false };
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    let tool = body.bytes().take_while(|byte| is_plain(*byte)).count();
    let names_tool = matches!(body.as_bytes()[tool..], [b':', next, ..] if tool > 0 && is_plain(next));
    let is_for_linter = ["nolint:", "buf:lint:", "protolint:"].iter().any(|start| body.trim_start().starts_with(start));
    names_tool
        || is_for_linter
        || body.trim() == "nolint"
        || ["line ", "extern ", "export "].iter().any(|start| body.starts_with(start))
}
