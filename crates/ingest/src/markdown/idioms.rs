//! Components that are written as neither a directive nor an extension that comrak knows.

use comrak::nodes::NodeValue;
use html5ever::tokenizer::Tag;
use portolan_model::{
    Prose, Span,
    prose::{Component, ComponentKind, Node, Tone},
    syntax::Extension,
};

use super::{
    Converter, Flavour,
    builder::Opener,
    directives::{capitalised, tone_named},
    html::attribute,
};

/// The classes that make a `div` a call-out. Other names of admonitions, such as `summary`, are too common as classes.
const CALL_OUT_CLASSES: [&str; 8] = ["note", "info", "tip", "important", "warning", "caution", "danger", "alert"];

impl Converter<'_> {
    /// Opens an admonition if `tag` is mdBook's `<aside class="note warning">` or Bootstrap's `<div class="alert">`.
    /// Gives whether it is. Such a box brings its own title.
    pub(super) fn open_call_out(&mut self, name: &'static str, tag: &Tag, span: &Span) -> bool {
        let Some(tone) = call_out_tone(name, tag) else { return false };
        self.builder.open_node(Opener::Html(name), component(ComponentKind::Admonition(tone), span));
        true
    }

    /// Takes `[!INFO]` from the start of a quote's `paragraph`, and gives its admonition.
    /// comrak knows only GitHub's five names, and only on a quote's first line.
    pub(super) fn take_alert_marker(&self, paragraph: comrak::Node<'_>) -> Option<Node> {
        let is_quote =
            |parent: &comrak::Node<'_>| matches!(parent.data().value, NodeValue::BlockQuote | NodeValue::Alert(_));
        paragraph.parent().filter(is_quote).filter(|_| matches!(paragraph.data().value, NodeValue::Paragraph))?;
        let mut first = paragraph.first_child()?.data_mut();
        let position = first.sourcepos;
        let NodeValue::Text(text) = &mut first.value else { return None };
        let (name, rest) = text.strip_prefix("[!")?.split_once(']')?;
        let kind = ComponentKind::Admonition(tone_named(name)?);
        let title = capitalised(&name.to_lowercase());
        *text = rest.trim_start_matches(['+', '-', ' ']).to_owned().into();
        Some(titled_component(kind, &title, self.map.span(position)))
    }

    /// Whether `block` is Python-Markdown's `[TOC]`, or kramdown's list with `{:toc}`. The page's outline replaces it.
    pub(super) fn is_table_of_contents(&self, block: comrak::Node<'_>) -> bool {
        let is_text = |node: Option<comrak::Node<'_>>, wanted: &str| {
            node.is_some_and(|node| matches!(&node.data().value, NodeValue::Text(text) if text == wanted))
        };
        let only_child = block.first_child().filter(|child| child.next_sibling().is_none());
        is_text(only_child, "[TOC]") && self.has(Extension::PythonMarkdown)
            || is_text(only_child.and_then(|item| item.first_child()?.last_child()), "{:toc}")
    }

    /// Adds a link to where `<meta http-equiv="refresh">` leads, if `tag` is that. Gives whether it is.
    pub(super) fn add_refresh(&mut self, tag: &Tag, span: &Span) -> bool {
        let Some(url) = refresh_target(tag).filter(|_| self.flavour == Flavour::Guide) else { return false };
        let opener = Opener::Html("meta");
        self.builder.open_node(opener, component(ComponentKind::Moved, span));
        self.builder.prose.push_text("This page has moved to ");
        self.open_anchor_tag(tag, url, span.clone());
        self.builder.prose.push_text(&self.as_written(url));
        self.builder.close(Opener::Html("a"));
        self.builder.prose.push_text(". ");
        self.builder.close(opener)
    }
}

fn component(kind: ComponentKind, span: &Span) -> Node {
    Node::Component(Box::new(Component { kind, title: Prose::default(), body: Prose::default(), span: span.clone() }))
}

pub(super) fn titled_component(kind: ComponentKind, title: &str, span: Span) -> Node {
    Node::Component(Box::new(Component { kind, title: Prose::from_text(title), body: Prose::default(), span }))
}

/// The last class that names a tone refines those before it.
fn call_out_tone(name: &str, tag: &Tag) -> Option<Tone> {
    let classes = || attribute(tag, "class").unwrap_or_default().split_whitespace();
    let is_call_out = name == "aside" || name == "div" && classes().any(|class| CALL_OUT_CLASSES.contains(&class));
    classes().filter(|_| is_call_out).rev().find_map(|class| tone_named(class.trim_start_matches("alert-")))
}

/// The address in `content="0; url=ADDRESS"`.
pub(crate) fn refresh_target(tag: &Tag) -> Option<&str> {
    attribute(tag, "http-equiv").filter(|header| &*tag.name == "meta" && header.eq_ignore_ascii_case("refresh"))?;
    let (_delay, target) = attribute(tag, "content")?.split_once([';', ','])?;
    let labelled = target.split_once('=').filter(|(label, _)| label.trim().eq_ignore_ascii_case("url"));
    Some(labelled.map_or(target, |(_, url)| url).trim_matches([' ', '\'', '"'])).filter(|url| !url.is_empty())
}
