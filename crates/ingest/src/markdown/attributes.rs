//! Attribute lists, such as `{: #id .class width=300 }`, of Python-Markdown, kramdown and Hugo.

use comrak::nodes::NodeValue;
use portolan_model::{
    Span,
    guide::Generator,
    prose::{ComponentKind, Node, Tone},
    syntax::Extension,
};

use super::{
    Converter, Flavour, arguments::Arguments, builder::Opener, directives::tone_named, idioms::titled_component,
};

#[derive(Default)]
pub(super) struct Attributes(pub(super) Arguments);

impl Attributes {
    /// Reads the list that `text` starts with, and gives its length.
    pub(super) fn read(text: &str) -> Option<(Self, usize)> {
        let (inner, _) = text.strip_prefix('{')?.split_once('}')?;
        let items = inner.trim_start_matches([':', ' ']);
        let first = items.split(' ').next()?;
        let is_word = |word: &str| !word.is_empty() && !word.contains(['{', '"', '(', '[']);
        let name = first.strip_prefix(['.', '#']).or(first.split_once('=').map(|(key, _)| key));
        name.is_some_and(is_word).then(|| (Self(Arguments::parse(items)), inner.len() + 2))
    }

    /// Reads a `text` that is a list and nothing else.
    fn whole(text: &str) -> Option<Self> {
        Self::read(text).filter(|(_, length)| *length == text.trim_end().len()).map(|(list, _)| list)
    }

    fn id(&self) -> Option<String> {
        let id = self.0.bare().find_map(|item| item.strip_prefix('#')).or(self.0.any(&["id", "name"]));
        id.filter(|id| !id.is_empty()).map(str::to_owned)
    }

    /// kramdown lets classes run together, as in `.a.b`.
    pub(super) fn classes(&self) -> impl Iterator<Item = &str> {
        let dotted = self.0.bare().filter_map(|item| item.strip_prefix('.')).flat_map(|names| names.split('.'));
        dotted.chain(self.0.any(&["class"]).unwrap_or_default().split_whitespace())
    }
}

impl Converter<'_> {
    /// Takes the list that follows the inline element `node`, and places its id.
    pub(super) fn take_inline_attributes(&mut self, node: comrak::Node<'_>) -> Attributes {
        let is_usual = matches!(node.data().value, NodeValue::Link(_) | NodeValue::Image(_));
        let take = || {
            let mut next = node.next_sibling().filter(|_| self.flavour == Flavour::Guide)?.data_mut();
            let NodeValue::Text(text) = &mut next.value else { return None };
            let (list, length) = Attributes::read(text).filter(|_| is_usual || self.is_surely_list(text))?;
            *text = text[length..].to_owned().into();
            Some(list)
        };
        let list = take().unwrap_or_default();
        self.builder.prose.nodes.extend(list.id().map(Node::Anchor));
        list
    }

    /// Puts an element with the classes of `list` around the one that is opened next.
    pub(super) fn wrap_in_classes(&mut self, list: &Attributes) {
        if list.classes().next().is_some() {
            let classes = list.classes().collect::<Vec<_>>().join(" ");
            self.builder.prose.run().html.markup("<span").attribute("class", &classes);
            self.builder.open(">", "</span>");
            self.builder.end_with_next();
        }
    }

    /// Takes the list on the first or the last line of `paragraph`, and applies it to what is opened next.
    pub(super) fn apply_block_attributes(&mut self, paragraph: comrak::Node<'_>, span: impl FnOnce(&Self) -> Span) {
        let is_break =
            |node: Option<comrak::Node<'_>>| node.is_some_and(|node| matches!(node.data().value, NodeValue::SoftBreak));
        let take = |line: Option<comrak::Node<'_>>| {
            let line = line.filter(|_| self.flavour == Flavour::Guide)?;
            let list = match &line.data().value {
                NodeValue::Text(text) if text.starts_with('{') => {
                    let (before, after) = (line.previous_sibling(), line.next_sibling());
                    let is_alone = (before.is_none() || is_break(before)) && (after.is_none() || is_break(after));
                    Attributes::whole(text).filter(|_| is_alone && (before.is_some() || self.is_surely_list(text)))?
                }
                _ => return None,
            };
            line.data_mut().value = NodeValue::Text("".into());
            Some(list)
        };
        let Some(list) = take(paragraph.last_child()).or_else(|| take(paragraph.first_child())) else { return };
        self.builder.prose.nodes.extend(list.id().map(Node::Anchor));
        // Jekyll's themes make a call-out of a block whose class names a tone.
        let tone = list.classes().find_map(tone_named).filter(|_| self.has(Extension::Liquid));
        if paragraph.children().nth(1).is_some() { self.wrap_in_call_out(tone, span) } else { self.next_tone = tone }
    }

    /// Puts an admonition of `tone` around the element that is opened next.
    pub(super) fn wrap_in_call_out(&mut self, tone: Option<Tone>, span: impl FnOnce(&Self) -> Span) {
        if let Some(tone) = tone {
            let call_out = titled_component(ComponentKind::Admonition(tone), &format!("{tone:?}"), span(self));
            self.builder.open_node(Opener::Markdown, call_out);
            self.builder.end_with_next();
        }
    }

    /// Takes the list at the end of a table's `cell`, and places its id.
    pub(super) fn take_cell_attributes(&mut self, cell: comrak::Node<'_>) {
        let list = take_final_list(cell, |_, text| self.is_surely_list(text));
        self.builder.prose.nodes.extend(list.and_then(|list| list.id()).map(Node::Anchor));
    }

    /// Takes a final `{#id}`, `{: #id .class}` or `<!-- #id -->` from a heading, and gives the id.
    pub(super) fn take_heading_id(&self, heading: comrak::Node<'_>) -> Option<String> {
        let last = heading.last_child()?;
        if let NodeValue::HtmlInline(html) = &last.data().value {
            let id = html.strip_prefix("<!--")?.strip_suffix("-->")?.trim().strip_prefix('#')?;
            return Some(id.to_owned()).filter(|id| self.is_mdx() && !id.is_empty() && !id.contains(' '));
        }
        // Only Hugo takes the pairs in `up{job="node"}` for a list.
        let is_hugo = self.dialect.is_some_and(|dialect| dialect.generator == Generator::Hugo);
        let is_part_of_word = |before: &str, list: &str| {
            before.ends_with(char::is_alphanumeric) && list[1..].starts_with(char::is_alphabetic)
        };
        take_final_list(heading, |before, list| is_hugo || !is_part_of_word(before, list))?.id()
    }

    /// Whether the list that `text` starts with could not be ordinary text, as `{job="node"}` could.
    fn is_surely_list(&self, text: &str) -> bool {
        let has_name = text.trim_start_matches(['{', ' ']).starts_with(['.', '#']);
        text.starts_with("{:") || has_name && self.has(Extension::PythonMarkdown)
    }
}

/// Takes the list that ends `parent`, if `accepts` says so of the text before the list and of the list itself.
fn take_final_list(parent: comrak::Node<'_>, accepts: impl FnOnce(&str, &str) -> bool) -> Option<Attributes> {
    let mut last = parent.last_child()?.data_mut();
    let NodeValue::Text(text) = &mut last.value else { return None };
    let start = text.ends_with('}').then(|| text.rfind('{')).flatten()?;
    let list = Attributes::whole(&text[start..]).filter(|_| accepts(&text[..start], &text[start..]))?;
    *text = text[..start].trim_end().to_owned().into();
    Some(list)
}

#[cfg(test)]
mod tests {
    use portolan_model::{Report, Span};

    use crate::markdown::parse_description;

    #[test]
    fn pairs_that_are_part_of_a_word_stay_in_a_heading() {
        let shown = |text: &str| parse_description(&Span::default(), text, &mut Report::default()).plain_text();
        assert_eq!(shown("## Query up{job=node}").trim(), "Query up{job=node}");
        assert_eq!(shown("## Query up {id=node}").trim(), "Query up");
        assert_eq!(shown("## Query up{#node}").trim(), "Query up");
    }
}
