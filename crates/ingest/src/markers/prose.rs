//! Parts a comment into its markers and its prose.

use std::{borrow::Cow, cell::LazyCell, sync::Arc};

use portolan_model::{
    Prose, Report, Span,
    declaration::{Comment, Markers},
    prose::{Node, Target},
};

use super::parse_markers;
use crate::scanner::comment_lines;

/// The conventions that a comment follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Go's own: indented lines are code, whatever they start with.
    Go,
    /// Those of API types and of proto: Markdown, without `TODO` lines and without what follows `---`.
    Markdown,
}

/// The prose of a comment.
pub(crate) struct Taken {
    /// Without comment signs and markers.
    pub(crate) source: String,
    /// The comment above the declaration, as it is written.
    pub(crate) written: String,
}

/// Empties the written parts of `comment`, sets its markers, and gives its prose if it has any.
pub(crate) fn take_comment(comment: &mut Comment, style: Style) -> Option<Taken> {
    let [leading, detached, trailing] =
        [&mut comment.leading, &mut comment.detached, &mut comment.trailing].map(std::mem::take);
    let mut markers: Vec<_> = comment_lines(&detached).filter_map(|line| marker(line, style)).collect();
    let mut source = prose(&leading, style, &mut markers);
    let afterword = prose(&trailing, style, &mut Vec::new());
    if !source.is_empty() && !afterword.is_empty() {
        source.push_str("\n\n");
    }
    source.push_str(&afterword);
    comment.markers = parse_markers(&markers).map(Arc::<Markers>::new);
    (!source.is_empty()).then_some(Taken { source, written: leading })
}

fn prose<'t>(group: &'t str, style: Style, markers: &mut Vec<&'t str>) -> String {
    let (mut lines, mut in_fence, mut is_cut) = (Vec::<Cow<'_, str>>::new(), false, false);
    let mut in_internal = false;
    for line in comment_lines(group) {
        let start = line.trim_start();
        let is_convention = style == Style::Markdown && !in_fence;
        if is_convention && (in_internal || line.contains("(--") && opens_internal(line, group)) {
            let public = without_internal(line, &mut in_internal);
            lines.extend((!is_cut && !public.trim().is_empty()).then_some(public.into()));
            continue;
        }
        in_fence ^= style == Style::Markdown && start.starts_with("```") && !start[3..].contains("```");
        match marker(line, style).filter(|_| !in_fence) {
            Some(marker) => markers.push(marker),
            None if is_convention && start.starts_with("$hide_from_docs") => markers.push("hidefromdoc"),
            None if is_convention
                && (is_rule(line, lines.last().map(|above| &**above)) || start.starts_with("@exclude")) =>
            {
                is_cut = true
            }
            None if is_cut || is_convention && is_aside(start) => {}
            None => lines.push(line.into()),
        }
    }
    unindent(&lines.iter().map(|line| &**line).collect::<Vec<_>>()).join("\n")
}

/// Whether `line` starts one of the internal comments of Google's API guidelines: `(-- like this --)`. A flag in
/// parentheses does not, and neither does a start that nothing in the `comment` ends.
fn opens_internal(line: &str, comment: &str) -> bool {
    split_at_internal(line).is_some() && comment.contains("--)")
}

/// The text before and after the first `(--` of `line` that starts no flag.
fn split_at_internal(line: &str) -> Option<(&str, &str)> {
    let mut splits = line.match_indices("(--").map(|(at, sign)| (&line[..at], &line[at + sign.len()..]));
    splits.find(|(_, after)| after.chars().next().is_none_or(char::is_whitespace))
}

/// What `line` has outside internal comments. One may be open before it, and after it.
fn without_internal(mut line: &str, is_open: &mut bool) -> String {
    let mut public = String::new();
    while let Some((before, after)) = if *is_open { line.split_once("--)") } else { split_at_internal(line) } {
        public.push_str(if *is_open { "" } else { before.trim_end() });
        (line, *is_open) = (after, !*is_open);
    }
    public + if *is_open { "" } else { line }
}

/// Whether `line` ends the part for users. The line under a table's head does not, nor does a heading's underline.
fn is_rule(line: &str, above: Option<&str>) -> bool {
    let underlines = above.is_some_and(|above| line.len() > 3 && line.len() == above.len());
    line.starts_with("---") && !line.contains('|') && !underlines
}

fn is_aside(line: &str) -> bool {
    ["TODO", "$title:", "$description:", "$location:", "$class:", "$schema:", "buf:lint:", "protolint:", "nolint:"]
        .iter()
        .any(|start| line.starts_with(start))
}

/// The marker on `line`, without its `+`. Prose that happens to start with a plus is none.
fn marker(line: &str, style: Style) -> Option<&str> {
    let marker = if style == Style::Go { line } else { line.trim_start() }.strip_prefix('+')?;
    let name = marker.split(['=', ':', '(']).next()?.trim_end();
    let first_word = name.split(' ').next()?;
    let is_name = first_word.len() == name.len() || ["optional", "required", "build"].contains(&first_word);
    let starts_well = |first: char| first.is_ascii_lowercase() || style == Style::Markdown && first.is_alphabetic();
    (is_name && marker.starts_with(starts_well) && !name.starts_with("Inf")).then_some(marker)
}

/// `lines` without the blank ones at either end, and without the indentation that all share.
pub(crate) fn unindent<'t>(lines: &[&'t str]) -> Vec<&'t str> {
    let is_filled = |line: &&str| !line.trim().is_empty();
    let (Some(first), Some(last)) = (lines.iter().position(is_filled), lines.iter().rposition(is_filled)) else {
        return Vec::new();
    };
    let shared_with = |margin: &'t str, line: &str| {
        let shared = margin.bytes().zip(line.bytes()).take_while(|(a, b)| a == b && matches!(a, b' ' | b'\t'));
        &margin[..shared.count()]
    };
    let margin = lines.iter().copied().filter(is_filled).fold(lines[first], shared_with);
    lines[first..=last].iter().map(|line| if is_filled(line) { &line[margin.len()..] } else { "" }).collect()
}

/// Reads `source`, the prose of the comment `written` at `span`, as Markdown in which `[name]` is a link wherever `resolve` gives it a target.
/// `resolve` gets the text before the brackets, in them and after them.
pub(crate) fn markdown(
    span: &Span,
    source: &str,
    written: &str,
    resolve: impl Fn(&str, &str, &str) -> Option<Target>,
    report: &mut Report,
) -> Prose {
    const MADE_UP: &str = "go:#";
    let (mut targets, mut definitions) = (Vec::new(), String::new());
    for (open, _) in source.match_indices('[') {
        let rest = &source[open + 1..];
        let Some((name, after)) = rest.find(['[', ']']).map(|end| rest.split_at(end)) else { break };
        if let Some(target) = after.strip_prefix(']').and_then(|after| resolve(&source[..open], name, after)) {
            definitions.push_str(&format!("\n[{name}]: {MADE_UP}{}", targets.len()));
            targets.push(target);
        }
    }
    // Inside a fence that is never closed, the definitions would be shown.
    let is_plain = targets.is_empty() || source.matches("```").count() % 2 == 1;
    let text = if is_plain { Cow::from(source) } else { format!("{source}\n{definitions}").into() };
    let known = report.diagnostics.len();
    let mut prose = crate::markdown::parse_description(span, &text, report);
    let lines = LazyCell::new(|| written_lines(source, written));
    let correct = |place: &mut Span| {
        let below = lines.get(place.line.saturating_sub(span.line) as usize).copied().unwrap_or_default();
        *place = Span::line(&span.file, span.line as usize + below);
    };
    report.diagnostics[known..].iter_mut().for_each(|found| correct(&mut found.span));
    prose.visit_mut(&mut |node| match node {
        Node::Link(link) => {
            correct(&mut link.span);
            let Target::Symbol(id) = &link.target else { return };
            if let Some(target) = id.strip_prefix(MADE_UP).and_then(|index| targets.get(index.parse::<usize>().ok()?)) {
                link.target = target.clone();
            }
        }
        Node::Media(media) => correct(&mut media.span),
        _ => {}
    });
    prose
}

/// For each line of `source`, how far down it is in `written`, which has markers between them.
fn written_lines(source: &str, written: &str) -> Vec<usize> {
    let mut rest = written.lines().enumerate();
    let place = |line: &str| match line.trim() {
        "" => 0,
        line => rest.find(|(_, whole)| whole.contains(line)).map_or(0, |(below, _)| below),
    };
    source.lines().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_beside_an_internal_comment_opens_none() {
        let mut is_open = false;
        let public = without_internal("Heat (--heat) (-- was Kelvin --) or (--cold) it.", &mut is_open);
        assert_eq!((public.as_str(), is_open), ("Heat (--heat) or (--cold) it.", false));
    }
}
