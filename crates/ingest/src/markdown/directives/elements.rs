//! Markdown inside and right after HTML. CommonMark reads it only after a blank line, so one is put there.

use portolan_model::{limits, syntax::Extension};

use super::{lines, scan::Scanner};
use crate::markdown::{arguments::Arguments, html::is_block};

/// After one of these on a line of its own, Python-Markdown and kramdown go on with Markdown.
const CLOSING_LINES: [&str; 8] = ["</div>", "</details>", "</table>", "</figure>", "</center>", "</p>", "<br", "<img "];

/// An HTML element that is open, inside or with the attribute `markdown`.
pub(super) struct Element<'t> {
    name: &'t str,
    /// How many columns its lines lose, those of the blocks around it included.
    pub(super) outdent: usize,
}

impl<'t> Scanner<'t, '_> {
    /// Deals with `content` if it starts with a tag that Markdown follows. Gives whether it does.
    pub(super) fn scan_element(&mut self, content: &'t str, indent: usize) -> bool {
        let Some((tag, rest)) = content.strip_prefix('<').and_then(|inner| inner.split_once('>')) else { return false };
        let (name, attributes) = tag.split_once(' ').unwrap_or((tag, ""));
        let holds_markdown = self.dialect.syntax.has(Extension::MarkdownInHtml)
            && attributes.contains("markdown")
            && has_markdown_attribute(attributes);
        let starts_html = is_block(name.trim_start_matches('/')) || rest.trim().is_empty() && !self.in_paragraph;
        let is_inside = !self.elements.is_empty() && starts_html && !["pre", "script", "style"].contains(&name);
        if !holds_markdown && !is_inside && !self.precedes_markdown(content) && !self.precedes_mdx(content) {
            return false;
        }
        let stays_open = !rest.contains(&format!("</{name}>"));
        let outer = self.outdent();
        match (name.strip_prefix('/'), self.elements.last()) {
            (Some(closed), Some(element)) if element.name == closed => _ = self.elements.pop(),
            _ if !stays_open || self.elements.len() >= limits::NESTING => {}
            _ if holds_markdown => {
                let inset = self.first_body_indent(content).map_or(0, |body| body.saturating_sub(outer + indent));
                self.elements.push(Element { name, outdent: outer + inset });
            }
            (None, Some(element)) if element.name == name => self.elements.push(Element { name, outdent: outer }),
            _ => {}
        }
        let margin = self.item_margin();
        self.output.insert(&margin);
        if holds_markdown && !rest.trim().is_empty() {
            self.output.copy(&content[..content.len() - rest.len()]);
            self.output.insert(&format!("\n\n{margin}"));
            self.scan_tags(rest.trim_start_matches(' '), indent);
        } else {
            self.scan_tags(content, indent);
        }
        self.output.insert("\n");
        true
    }

    /// Whether `content` is a tag or a summary, and the next line is Markdown, as all is inside the tags of MDX.
    fn precedes_mdx(&self, content: &str) -> bool {
        let (tag, next) = (content.trim_end(), self.text[self.at..].lines().next().unwrap_or_default());
        let is_lone_block = || is_block(tag.trim_matches(['<', '/', '>']).split(' ').next().unwrap_or_default());
        self.is_mdx
            && (tag.ends_with("</summary>")
                || tag.find('>') == Some(tag.len() - 1) && is_lone_block() && !tag.starts_with("<p"))
            && !next.trim().is_empty()
            && !next.trim_start().starts_with('<')
            && !self.is_indented_code(lines::indent(next).saturating_sub(self.outdent()))
    }

    /// Whether `content` ends a piece of HTML, and the next line is text.
    fn precedes_markdown(&self, content: &str) -> bool {
        let next = self.text[self.at..].lines().next().unwrap_or_default();
        let is_lone_tag = || {
            !self.in_paragraph
                && CLOSING_LINES.iter().any(|start| content.starts_with(start))
                && content.trim_end().find('>') == Some(content.trim_end().len() - 1)
        };
        let is_between_items = || {
            self.items.is_empty()
                && self.in_paragraph
                && lines::list_marker(next).is_some()
                && CLOSING_LINES.iter().any(|end| content.trim_end().ends_with(end))
        };
        [Extension::PythonMarkdown, Extension::Liquid].into_iter().any(|extension| self.dialect.syntax.has(extension))
            && (is_lone_tag() || is_between_items())
            && lines::indent(next) == 0
            && !next.is_empty()
            && !next.starts_with('<')
    }
}

fn has_markdown_attribute(attributes: &str) -> bool {
    let attributes = Arguments::parse(attributes);
    attributes.flag("markdown") && attributes.any(&["markdown"]) != Some("0")
}
