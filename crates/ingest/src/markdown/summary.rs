//! Reads a SUMMARY.md: nested lists of links, under headings that name the parts of the book.

use comrak::{Arena, Node, Options, nodes::NodeValue};
use portolan_model::limits;

/// A line of a table of contents.
#[derive(Debug, Default, PartialEq)]
pub struct Chapter {
    /// Its text, without markup. A glob has none.
    pub title: Option<String>,
    /// The target of its link, or its glob, or nothing.
    pub target: String,
    /// Where it is written.
    pub line: usize,
    /// The chapters under it.
    pub children: Vec<Chapter>,
}

/// The outermost chapters of `text`.
pub fn parse_summary(text: &str) -> Vec<Chapter> {
    let arena = Arena::new();
    let root = comrak::parse_document(&arena, text, &Options::default());
    let lines: Vec<_> = text.lines().collect();
    let blocks = root.children().filter(|block| !matches!(block.data().value, NodeValue::HtmlBlock(_)));
    let (mut chapters, mut is_in_part) = (Vec::<Chapter>::new(), false);
    for (index, block) in blocks.enumerate() {
        match block.data().value {
            // The first is the title of the summary itself.
            NodeValue::Heading(_) if index > 0 => {
                chapters.push(labelled(block));
                is_in_part = true;
            }
            NodeValue::Paragraph if block.first_child().and_then(link).is_some() => {
                chapters.extend(block.children().filter_map(link));
                is_in_part = false;
            }
            NodeValue::List(_) => match chapters.last_mut().filter(|_| is_in_part) {
                Some(part) => part.children.extend(items(block, &lines, 0)),
                None => chapters.extend(items(block, &lines, 0)),
            },
            _ => {}
        }
    }
    chapters
}

fn items(list: Node<'_>, lines: &[&str], depth: usize) -> Vec<Chapter> {
    let item = |item: Node<'_>| {
        let label = item.first_child().filter(|first| matches!(first.data().value, NodeValue::Paragraph))?;
        let lists = item.children().filter(|inner| matches!(inner.data().value, NodeValue::List(_)));
        let children = lists.filter(|_| depth < limits::NESTING).flat_map(|inner| items(inner, lines, depth + 1));
        let own = label.descendants().find_map(link).or_else(|| glob(label, lines)).unwrap_or_else(|| labelled(label));
        Some(Chapter { children: children.collect(), ..own })
    };
    list.children().filter_map(item).collect()
}

fn link(node: Node<'_>) -> Option<Chapter> {
    let NodeValue::Link(link) = &node.data().value else { return None };
    Some(Chapter { target: link.url.clone(), ..labelled(node) })
}

/// literate-nav takes a bare `*.md` for the files that it matches. Its stars are no emphasis, so it is read as written.
fn glob(label: Node<'_>, lines: &[&str]) -> Option<Chapter> {
    let start = label.data().sourcepos.start;
    let written = lines.get(start.line - 1)?.get(start.column - 1..)?.trim();
    let is_glob = written.contains('*') && !written.contains(' ') && !written.starts_with("**");
    is_glob.then(|| Chapter { target: written.to_owned(), line: start.line, ..Chapter::default() })
}

fn labelled(node: Node<'_>) -> Chapter {
    let mut title = String::new();
    for inner in node.descendants() {
        match &inner.data().value {
            NodeValue::Text(text) => title.push_str(text),
            NodeValue::Code(code) => title.push_str(&code.literal),
            NodeValue::SoftBreak => title.push(' '),
            _ => {}
        }
    }
    Chapter { title: Some(title), line: node.data().sourcepos.start.line, ..Chapter::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(chapters: &[Chapter]) -> String {
        let one =
            |it: &Chapter| format!("{}={}[{}]", it.title.as_deref().unwrap_or("-"), it.target, outline(&it.children));
        chapters.iter().map(one).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_summary_is_read_as_markdown() {
        let text = "<!-- a -->\n# Summary\n\n[Intro](a.md)\n\n# Part\n\n- [The `b`](<b c.md> \"Title\")\n    1. [C][c]\n\n\
                    <!--\n- [Off](off.md)\n-->\n- Label\n  - */*.md\n\n```\n- [Code](code.md)\n```\n\n[End](e.md)\n\n[c]: c.md\n";
        assert_eq!(
            outline(&parse_summary(text)),
            "Intro=a.md[] Part=[The b=b c.md[C=c.md[]] Label=[-=*/*.md[]]] End=e.md[]"
        );
    }
}
