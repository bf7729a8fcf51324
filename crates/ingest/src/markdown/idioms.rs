//! Components that are written as neither a directive nor an extension that comrak knows.

use comrak::nodes::NodeValue;
use html5ever::tokenizer::Tag;
use portolan_model::{
    Prose, Span,
    prose::{Component, ComponentKind, Node, Tone},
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
        let title = Prose::from_text(&capitalised(&name.to_lowercase()));
        *text = rest.trim_start_matches(['+', '-', ' ']).to_owned().into();
        Some(Node::Component(Box::new(Component {
            kind,
            title,
            body: Prose::default(),
            span: self.map.span(position),
        })))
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

/// The last class that names a tone refines those before it.
fn call_out_tone(name: &str, tag: &Tag) -> Option<Tone> {
    let classes = || attribute(tag, "class").unwrap_or_default().split_whitespace();
    let is_call_out = name == "aside" || name == "div" && classes().any(|class| CALL_OUT_CLASSES.contains(&class));
    classes().filter(|_| is_call_out).rev().find_map(|class| tone_named(class.trim_start_matches("alert-")))
}

/// The address in `content="0; url=ADDRESS"`.
fn refresh_target(tag: &Tag) -> Option<&str> {
    attribute(tag, "http-equiv").filter(|header| &*tag.name == "meta" && header.eq_ignore_ascii_case("refresh"))?;
    let (_delay, target) = attribute(tag, "content")?.split_once([';', ','])?;
    let labelled = target.split_once('=').filter(|(label, _)| label.trim().eq_ignore_ascii_case("url"));
    Some(labelled.map_or(target, |(_, url)| url).trim_matches([' ', '\'', '"'])).filter(|url| !url.is_empty())
}
