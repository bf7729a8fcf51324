//! Colours code, and writes it with its colours, links and marked lines.

mod languages;
mod lean;
mod stock;

use std::{
    ops::{Range, RangeInclusive},
    sync::{Arc, Mutex, PoisonError},
};

use portolan_model::{
    Href, SafeHtml,
    code::{CodeBlock, Colour, Colours},
};
use rustc_hash::FxHashMap;

/// Longer lines are data, such as certificates, and can make a grammar take quadratic time.
const LONGEST_LINE: usize = 1000;
/// Longer blocks are not read for their colours.
const LONGEST_BLOCK: usize = 256 << 10;
/// About what the markup of one colour takes.
const SPAN_BYTES: usize = 40;

/// Remembers the colours that a stock grammar gave each block, because guides repeat their examples.
#[derive(Default)]
pub(crate) struct Highlighter {
    known: Mutex<FxHashMap<(String, String), Arc<Colours>>>,
}

impl Highlighter {
    /// The content of the `<code>` element for `block`, parts of which are `links`.
    pub(crate) fn html(&self, block: &CodeBlock, links: &[(Range<usize>, Href)]) -> SafeHtml {
        let text = block.text.strip_suffix('\n').unwrap_or(&block.text);
        write_code(text, &self.colours(block), links, &block.marked_lines)
    }

    fn colours(&self, block: &CodeBlock) -> Arc<Colours> {
        if block.text.len() > LONGEST_BLOCK {
            return Arc::default();
        }
        if let Some(grammar) = languages::grammar(&block.language) {
            return Arc::new(lean::colours(grammar, &block.text));
        }
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (block.language.clone(), block.text.clone());
        let found = known().get(&key).cloned();
        found.unwrap_or_else(|| {
            let colours = Arc::new(stock::colours(&block.language, &block.text));
            known().insert(key, colours.clone());
            colours
        })
    }
}

/// Adds `range`, which lies after all of `colours`.
fn paint(colours: &mut Colours, range: Range<usize>, colour: Colour) {
    match colours.last_mut() {
        Some((last, same)) if last.end == range.start && *same == colour => last.end = range.end,
        _ => colours.push((range, colour)),
    }
}

/// Writes `text` with `colours` and `links`, each in order and apart, and with the `marked` lines emphasised.
pub(crate) fn write_code(
    text: &str,
    colours: &[(Range<usize>, Colour)],
    links: &[(Range<usize>, Href)],
    marked: &[RangeInclusive<usize>],
) -> SafeHtml {
    let mut html = SafeHtml::default();
    html.reserve(text.len() + colours.len() * SPAN_BYTES);
    let (mut colours, mut links) = (Overlay(colours), Overlay(links));
    let mut at = 0;
    let lines: Vec<&str> = if marked.is_empty() { vec![text] } else { text.split_inclusive('\n').collect() };
    for (line, number) in lines.into_iter().zip(1..) {
        let is_marked = marked.iter().any(|range| range.contains(&number));
        html.markup(if is_marked { "<mark>" } else { "" });
        let line_end = at + line.len();
        while at < line_end {
            let (link, link_end) = links.at(at, line_end);
            if let Some(href) = link {
                html.markup("<a").attribute("href", href.in_html()).markup(">");
            }
            while at < link_end {
                let (colour, end) = colours.at(at, link_end);
                let part = text.get(at..end).unwrap_or_default();
                match colour {
                    Some(colour) => html.markup(start_tag(*colour)).text(part).markup("</span>"),
                    None => html.text(part),
                };
                at = end;
            }
            html.markup(if link.is_some() { "</a>" } else { "" });
        }
        html.markup(if is_marked { "</mark>" } else { "" });
    }
    html
}

/// Ranges of a text that are read from left to right.
struct Overlay<'a, T>(&'a [(Range<usize>, T)]);

impl<'a, T> Overlay<'a, T> {
    /// What covers `offset`, and where that stops being so, but no later than `limit`.
    fn at(&mut self, offset: usize, limit: usize) -> (Option<&'a T>, usize) {
        while self.0.first().is_some_and(|(range, _)| range.end <= offset) {
            self.0 = &self.0[1..];
        }
        match self.0.first() {
            Some((range, value)) if range.start <= offset => (Some(value), range.end.min(limit)),
            Some((range, _)) => (None, range.start.min(limit)),
            None => (None, limit),
        }
    }
}

fn start_tag(colour: Colour) -> &'static str {
    match colour {
        Colour::Comment => "<span class=\"hl-comment\">",
        Colour::Keyword => "<span class=\"hl-keyword\">",
        Colour::String => "<span class=\"hl-string\">",
        Colour::Constant => "<span class=\"hl-constant\">",
        Colour::Key => "<span class=\"hl-key\">",
        Colour::Function => "<span class=\"hl-function\">",
        Colour::Type => "<span class=\"hl-type\">",
        Colour::Variable => "<span class=\"hl-variable\">",
        Colour::Inserted => "<span class=\"hl-inserted\">",
        Colour::Deleted => "<span class=\"hl-deleted\">",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_links_and_marks_nest() {
        let html = write_code("a<b\ncd", &[(0..5, Colour::Key)], &[(4..6, Href::fragment("x"))], &[2..=2]);
        let wanted = r##"<span class="hl-key">a&lt;b
</span><mark><a href="#x"><span class="hl-key">c</span>d</a></mark>"##;
        assert_eq!(html.as_str(), wanted);
    }
}
