//! Turns text, emphasis, code spans, links and images into prose.

use comrak::nodes::{Ast, NodeLink, NodeValue, Sourcepos};
use portolan_model::{
    Code, Diagnostic, Href, Prose, SafeHtml, Span,
    guide::ExternalLink,
    href::{encode_url, is_harmless_url, scheme},
    prose::{Link, Media, Mention, Node, Target},
    syntax::Extension,
};
use url::Url;

use super::{
    Converter, Flavour,
    builder::Opener,
    convert::Entered,
    directives::{Piece, pieces},
    material, mentions,
};

/// Where a link leads, as far as its text alone tells.
pub(super) enum Destination {
    External,
    Internal(Target),
    /// Its scheme could run code, or is no scheme at all, as in `<gateway:experimental>`.
    Refused,
}

pub(super) fn destination(url: &str) -> Destination {
    match scheme(url) {
        _ if is_harmless_url(url) => Destination::External,
        Some(scheme) if portolan_model::Language::named(scheme).is_some() => {
            Destination::Internal(Target::Symbol(url.to_owned()))
        }
        Some(_) => Destination::Refused,
        None => Destination::Internal(Target::Path(url.to_owned())),
    }
}

fn is_pattern(url: &str) -> bool {
    url.starts_with("?:") || url.contains(['[', '*', '|', '^', '\\']) || url.ends_with(['+', '$'])
}

impl Converter<'_> {
    pub(super) fn enter_inline(&mut self, node: comrak::Node<'_>, ast: &Ast) -> Entered {
        match &ast.value {
            NodeValue::Emph(_) | NodeValue::Strong(_) | NodeValue::Strikethrough(_) => {
                self.open_with_attributes(node);
                self.open_emphasis(ast);
                return Entered::Element;
            }
            NodeValue::Highlight => {
                self.builder.open("<mark>", "</mark>");
                return Entered::Element;
            }
            NodeValue::Superscript => {
                self.open_carets(node, ast);
                return Entered::Element;
            }
            NodeValue::Link(link) => {
                self.open_with_attributes(node);
                return self.open_link(link, ast.sourcepos);
            }
            NodeValue::Escaped => {
                // In a comment, `\.` and `\\` are parts of a pattern or a path, not escapes.
                let next = self.text.as_bytes().get(self.map.offset(ast.sourcepos.end));
                if !next.is_some_and(|byte| b"*_`<>[]#|".contains(byte)) {
                    self.builder.prose.push_text("\\");
                }
                self.builder.open("", "");
                return Entered::Element;
            }
            NodeValue::Text(text) => {
                let is_break =
                    |node: comrak::Node<'_>| matches!(node.data().value, NodeValue::SoftBreak | NodeValue::LineBreak);
                self.report_raw_syntax(text, node.previous_sibling().is_none_or(is_break), ast.sourcepos);
                self.add_text(text);
            }
            NodeValue::SoftBreak => self.add_soft_break(),
            NodeValue::LineBreak => self.builder.markup("<br>\n"),
            NodeValue::Code(code) => {
                self.take_inline_attributes(node);
                self.add_code_span(&self.as_written(&code.literal), ast.sourcepos);
            }
            NodeValue::HtmlInline(html) => {
                self.take_inline_attributes(node);
                self.add_html(html, ast.sourcepos);
            }
            NodeValue::Image(image) => self.add_image(node, image, ast.sourcepos),
            NodeValue::ShortCode(emoji) => {
                self.take_inline_attributes(node);
                self.builder.push_emoji(&emoji.emoji, &emoji.code);
            }
            NodeValue::FootnoteReference(footnote) => {
                self.builder.push(Node::Anchor(format!("fnref:{}", footnote.name)));
                self.add_fragment_link(
                    &format!("fn:{}", footnote.name),
                    "class=\"footnote\"",
                    &footnote.ix.to_string(),
                );
            }
            _ => {}
        }
        Entered::Leaf
    }

    /// Adds text that may hold the markers of directives, and names that may be symbols'.
    pub(super) fn add_text(&mut self, text: &str) {
        let add = if self.has(Extension::PythonMarkdown) { Self::add_material_text } else { Self::add_words };
        if self.directives.is_empty() {
            return add(self, text);
        }
        for piece in pieces(text) {
            match piece {
                Piece::Text(text) => add(self, text),
                Piece::Marker(index) => self.apply_directive(index),
            }
        }
    }

    pub(super) fn add_words(&mut self, text: &str) {
        let mut added = 0;
        if !self.builder.in_literal() {
            for name in mentions::in_prose(text) {
                self.builder.prose.push_text(&text[added..name.start]);
                added = name.end;
                self.add_mention(Mention { text: text[name].to_owned(), in_code: false, span: None });
            }
        }
        self.builder.prose.push_text(&text[added..]);
    }

    pub(super) fn add_soft_break(&mut self) {
        let run = self.builder.prose.run();
        run.html.markup("\n");
        run.text.push(' ');
    }

    pub(super) fn add_code_span(&mut self, code: &str, position: Sourcepos) {
        let code = if self.has(Extension::InlineLanguages) { material::without_language(code) } else { code };
        if !self.builder.in_literal() && mentions::is_name(code) {
            let span = code.contains('.').then(|| self.map.span(position));
            return self.add_mention(Mention { text: code.to_owned(), in_code: true, span });
        }
        self.builder.markup("<code>");
        self.builder.prose.push_text(code);
        self.builder.markup("</code>");
    }

    fn add_mention(&mut self, mention: Mention) {
        self.builder.push(Node::Mention(Box::new(mention)));
    }

    pub(super) fn add_fragment_link(&mut self, anchor: &str, attributes: &'static str, label: &str) {
        let html = &mut self.builder.prose.run().html;
        html.markup("<a ").markup(attributes).attribute("href", Href::fragment(anchor).in_html());
        html.markup(">").text(label).markup("</a>");
    }

    fn open_emphasis(&mut self, ast: &Ast) {
        let (start, end) = (self.map.offset(ast.sourcepos.start), self.map.offset(ast.sourcepos.end) + 1);
        let bytes = self.text.as_bytes();
        let (tags, delimiter) = match (&ast.value, bytes.get(start), bytes.get(start + 1)) {
            (NodeValue::Emph(_), Some(b'_'), _) => (("<em>", "</em>"), "_"),
            (NodeValue::Emph(_), ..) => (("<em>", "</em>"), "*"),
            (NodeValue::Strong(_), Some(b'_'), _) => (("<strong>", "</strong>"), "__"),
            (NodeValue::Strong(_), ..) => (("<strong>", "</strong>"), "**"),
            (_, _, Some(b'~')) => (("<del>", "</del>"), "~~"),
            _ if self.has(Extension::Subscripts) => (("<sub>", "</sub>"), "~"),
            _ => (("<del>", "</del>"), "~"),
        };
        // To Python-Markdown, one tilde never strikes through, and a subscript has no spaces.
        let is_tilde_text = delimiter == "~"
            && self.has(Extension::PythonMarkdown)
            && (!self.has(Extension::Subscripts) || has_space(bytes, start, end));
        if is_tilde_text || self.flavour == Flavour::Comment && is_accidental(bytes, start, end, delimiter) {
            self.builder.open_delimited(delimiter);
        } else {
            self.builder.open(tags.0, tags.1);
        }
    }

    fn open_with_attributes(&mut self, node: comrak::Node<'_>) {
        let attributes = self.take_inline_attributes(node);
        self.wrap_in_classes(&attributes);
    }

    /// Opens `^superscript^` or `^^inserted^^`, which comrak reads as one superscript inside another.
    fn open_carets(&mut self, node: comrak::Node<'_>, ast: &Ast) {
        let (start, end) = (self.map.offset(ast.sourcepos.start), self.map.offset(ast.sourcepos.end) + 1);
        let bytes = self.text.as_bytes();
        if node.parent().is_some_and(|parent| matches!(parent.data().value, NodeValue::Superscript)) {
            self.builder.open("", "");
        } else if bytes.get(start + 1) == Some(&b'^') {
            self.builder.open("<ins>", "</ins>");
        } else if has_space(bytes, start, end) {
            self.builder.open_delimited("^");
        } else {
            self.builder.open("<sup>", "</sup>");
        }
    }

    fn open_link(&mut self, link: &NodeLink, position: Sourcepos) -> Entered {
        let url = self.as_written(&link.url);
        let opener = self.text.as_bytes().get(self.map.offset(position.start)).copied();
        match destination(&url) {
            // Bare text such as `http://host:port` shows the form of an address, and leads nowhere.
            Destination::External if !matches!(opener, Some(b'[' | b'<')) && Url::parse(&url).is_err() => {
                self.builder.open("", "");
            }
            Destination::External => {
                self.note_external(&url, |converter| converter.map.span(position));
                let html = self.builder.prose.run().html.markup("<a").attribute("href", &encode_url(&url));
                if !link.title.is_empty() {
                    html.attribute("title", &link.title);
                }
                self.builder.open(">", "</a>");
            }
            // `[a-z]([-a-z0-9]*)` is a regular expression that only looks like a link.
            Destination::Internal(Target::Path(_)) | Destination::Refused
                if self.flavour == Flavour::Comment && opener == Some(b'[') && is_pattern(&url) =>
            {
                let written = self.text.get(self.map.offset(position.start)..=self.map.offset(position.end));
                self.builder.prose.push_text(written.unwrap_or(&url));
                return Entered::Leaf;
            }
            Destination::Refused if opener == Some(b'<') => {
                self.builder.prose.push_text(&format!("<{url}>"));
                return Entered::Leaf;
            }
            Destination::Refused => {
                self.refuse_url(&url, self.map.span(position));
                self.builder.open("", "");
            }
            Destination::Internal(target) => {
                self.open_internal_link(Opener::Markdown, target, &link.title, self.map.span(position));
            }
        }
        Entered::Element
    }

    /// Keeps the place of a guide's address on the web. An example in code is no link.
    pub(super) fn note_external(&mut self, url: &str, span: impl FnOnce(&Self) -> Span) {
        let is_on_web =
            || url.starts_with("//") || scheme(url).is_some_and(|name| name.to_lowercase().starts_with("http"));
        if self.flavour == Flavour::Guide && is_on_web() && !self.builder.in_code() {
            let span = span(self);
            self.external_links.push(ExternalLink { url: url.to_owned(), span });
        }
    }

    pub(super) fn open_internal_link(&mut self, opener: Opener, target: Target, title: &str, span: Span) {
        let link = Link { target, title: title.to_owned(), content: Prose::default(), span };
        self.builder.open_node(opener, Node::Link(Box::new(link)));
    }

    pub(super) fn refuse_url(&mut self, url: &str, span: Span) {
        let message = format!("the scheme `{}:` is not allowed in a link", scheme(url).unwrap_or_default());
        let hint = "write the whole address, starting with `https://`, or a path";
        self.report.push(Diagnostic::new(Code::UnsafeLink, span, message).with_hint(hint));
    }

    fn add_image(&mut self, node: comrak::Node<'_>, image: &NodeLink, position: Sourcepos) {
        let mut alt = String::new();
        for inner in node.descendants() {
            match &inner.data().value {
                NodeValue::Text(text) => alt.push_str(text),
                NodeValue::Code(code) => alt.push_str(&code.literal),
                NodeValue::SoftBreak | NodeValue::LineBreak => alt.push(' '),
                _ => {}
            }
        }
        let mut tag = SafeHtml::default();
        tag.markup("<img loading=\"lazy\"").attribute("alt", &alt);
        if !image.title.is_empty() {
            tag.attribute("title", &image.title);
        }
        let attributes = self.take_inline_attributes(node);
        for name in ["width", "height", "align"] {
            attributes.0.any(&[name]).map(|value| tag.attribute(name, value));
        }
        let classes: Vec<_> = attributes.classes().chain(scheme_class(&image.url)).collect();
        if !classes.is_empty() {
            tag.attribute("class", &classes.join(" "));
        }
        if let Some(media) = self.start_media(tag, &self.as_written(&image.url), alt, self.map.span(position)) {
            self.builder.push(Node::Media(media));
        }
    }

    /// Writes `tag` with its `src` if that is on another host, and otherwise gives the node for the linker.
    pub(super) fn start_media(&mut self, tag: SafeHtml, url: &str, alt: String, span: Span) -> Option<Box<Media>> {
        let is_raster =
            ["png", "gif", "jpeg", "webp"].iter().any(|kind| url.starts_with(&format!("data:image/{kind};")));
        if is_harmless_url(url) || is_raster {
            self.note_external(url, |_| span);
            self.builder.prose.run().html.html(&tag).attribute("src", &encode_url(url)).markup(">");
            return None;
        }
        Some(Box::new(Media { tag, rest: Prose::default(), path: url.to_owned(), alt, span }))
    }
}

/// The class of an image that Material or GitHub shows in one colour scheme only.
pub(super) fn scheme_class(url: &str) -> Option<&'static str> {
    match url.rsplit_once('#')?.1 {
        "only-light" | "gh-light-mode-only" => Some("only-light"),
        "only-dark" | "gh-dark-mode-only" => Some("only-dark"),
        _ => None,
    }
}

fn has_space(text: &[u8], start: usize, end: usize) -> bool {
    text.get(start..end).is_some_and(|inner| inner.iter().any(u8::is_ascii_whitespace))
}

/// Whether the delimiters around `start..end` are wildcards or parts of names, as in `*/*`, `a*b*c` or `__meta__`.
fn is_accidental(text: &[u8], start: usize, end: usize, delimiter: &str) -> bool {
    let Some(inner) = text.get(start + delimiter.len()..end.saturating_sub(delimiter.len())) else { return false };
    let joins = |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || b"/-=".contains(byte));
    let starts_word = inner.first().is_some_and(|byte| !byte.is_ascii_punctuation() || b"`[(*_<".contains(byte));
    match delimiter {
        "**" | "~~" => !starts_word && inner.first() != Some(&b'"'),
        "__" => !inner.contains(&b' ') && !inner.iter().any(u8::is_ascii_uppercase),
        "~" => true,
        _ => !starts_word || joins(start.checked_sub(1).and_then(|at| text.get(at))) || joins(text.get(end)),
    }
}
