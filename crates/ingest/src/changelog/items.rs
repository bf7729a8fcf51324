//! Cuts a list into its items, as its author meant them and not always as CommonMark would.

use portolan_model::{FilePath, Span};

use super::lines::{Line, Shape, trimmed};

/// The lines of one list item, its nested lists included.
#[derive(Clone, Copy)]
pub(super) struct Item<'l, 't>(pub(super) &'l [Line<'t>]);

/// The items of the list in `lines`, which start with a bullet.
///
/// Kubernetes' generator indents the bullets of its urgent notes by one column more than their text assumes. There,
/// a bullet two columns in starts an item only after a line that `closes` the one before.
pub(super) fn split<'l, 't>(lines: &'l [Line<'t>], closes: impl Fn(&Line<'t>) -> bool) -> Vec<Item<'l, 't>> {
    let Some(first) = lines.first() else { return Vec::new() };
    let is_shifted = first.indent == 1 && trimmed(lines).last().is_some_and(&closes);
    let (mut margin, mut start) = (first.indent, 0);
    let mut previous = first;
    let mut items = Vec::new();
    for (at, line) in lines.iter().enumerate().skip(1).filter(|(_, line)| line.shape != Shape::Blank) {
        let is_sibling = || line.indent <= margin + 1 && (line.indent < 2 || !is_shifted || closes(previous));
        if line.shape == Shape::Bullet && is_sibling() {
            items.push(Item(trimmed(&lines[start..at])));
            (margin, start) = (margin.min(line.indent), at);
        }
        previous = line;
    }
    items.push(Item(trimmed(&lines[start..])));
    items
}

impl<'l, 't> Item<'l, 't> {
    /// The first line, without its bullet.
    pub(super) fn first_line(self) -> &'t str {
        self.0[0].after_marker()
    }

    /// Where its text starts.
    pub(super) fn origin(self, file: &FilePath) -> Span {
        let first = &self.0[0];
        Span::new(file, first.number, first.raw.trim_ascii_end().len() - self.first_line().len() + 1, 0)
    }

    /// Its Markdown, as a document of its own.
    pub(super) fn text(self) -> std::borrow::Cow<'t, str> {
        let [first, rest @ ..] = self.0 else { return "".into() };
        if rest.is_empty() {
            return self.first_line().into();
        }
        let content = first.indent + first.text.len() - self.first_line().len();
        let indents = rest.iter().filter(|line| line.indent >= 2 && !line.text.is_empty()).map(|line| line.indent);
        let margin = indents.fold(content.max(2), usize::min);
        // Blanks at the end of a line are a line break.
        let mut text = [self.first_line(), &first.raw[first.raw.trim_ascii_end().len()..]].concat();
        for line in rest {
            text.push('\n');
            line.write_dedented(margin, &mut text);
        }
        text.into()
    }

    /// Its label and the lines under it, if it is only a few words above a list, as `kubelet:` is.
    pub(super) fn as_group(self) -> Option<(&'t str, &'l [Line<'t>])> {
        const LONGEST_LABEL: usize = 4;
        let inner = trimmed(&self.0[1..]);
        if inner.first()?.shape != Shape::Bullet {
            return None;
        }
        let label = self.first_line().trim_matches([':', '*', '`']);
        let is_name = !label.is_empty() && !label.ends_with('.') && !label.contains(['[', '#', '`', '*', '<']);
        let is_group = is_name && label.split(' ').count() <= LONGEST_LABEL;
        is_group.then_some((label, inner))
    }

    /// Whether it is only a link to a heading of the same file.
    pub(super) fn is_navigation(self) -> bool {
        let link = self.first_line().strip_prefix('[').and_then(|link| link.strip_suffix(')')?.split_once("]("));
        link.is_some_and(|(_, target)| target.starts_with('#') && !target.contains([')', ' ']))
    }
}
