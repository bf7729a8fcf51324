//! Raw HTML. Allowed tags and attributes are written again. What `embeds` does not take either shows as text.

use comrak::nodes::{LineColumn, Sourcepos};
use html5ever::tokenizer::{Tag, TagKind};
use portolan_model::{SafeHtml, Span, code::CodeBlock, href::encode_url, prose::Node};
use rustc_hash::FxHashSet;

use super::{
    Converter, Flavour,
    builder::Opener,
    directives::{Piece, pieces},
    embeds::is_embed,
    inline::{Destination, destination, scheme_class},
    tokens::{Token, tokenize},
};

#[rustfmt::skip]
const BLOCK_TAGS: &[&str] = &[
    "aside", "blockquote", "caption", "center", "colgroup", "dd", "details", "div", "dl", "dt", "figcaption", "figure",
    "h1", "h2", "h3", "h4", "h5", "h6", "li", "ol", "p", "pre", "section", "summary", "table", "tbody", "td", "tfoot",
    "th", "thead", "tr", "ul",
];
#[rustfmt::skip]
const INLINE_TAGS: &[&str] = &[
    "a", "abbr", "audio", "b", "big", "cite", "code", "del", "dfn", "em", "font", "i", "ins", "kbd", "mark", "nobr",
    "picture", "q", "s", "samp", "small", "span", "strike", "strong", "sub", "sup", "tt", "u", "var", "video",
];
const VOID_TAGS: &[&str] = &["br", "col", "hr", "img", "source", "wbr"];
/// Tags whose end tag may be left out, each with the tags that keep it open. Another of its group ends it.
const SELF_ENDING_TAGS: [(&[&str], &[&str]); 6] = [
    (&["p"], BLOCK_TAGS),
    (&["li"], &["ul", "ol"]),
    (&["dd", "dt"], &["dl"]),
    (&["td", "th"], &["tr", "table"]),
    (&["tr"], &["table"]),
    (&["tbody", "thead", "tfoot"], &["table"]),
];
#[rustfmt::skip]
const ATTRIBUTES: &[&str] = &[
    "align", "alt", "aria-hidden", "aria-label", "class", "colspan", "controls", "dir", "height", "lang", "loop",
    "muted", "open", "reversed", "rowspan", "scope", "span", "start", "title", "type", "valign", "width",
];

pub(crate) fn is_block(name: &str) -> bool {
    BLOCK_TAGS.contains(&name)
}

fn self_ending(name: &str) -> Option<(&'static [&'static str], &'static [&'static str])> {
    SELF_ENDING_TAGS.into_iter().find(|(group, _)| group.contains(&name))
}

fn allowed(name: &str) -> Option<&'static str> {
    BLOCK_TAGS.iter().chain(INLINE_TAGS).chain(VOID_TAGS).copied().find(|tag| tag.bytes().eq(name.bytes()))
}

pub(crate) fn attribute<'t>(tag: &'t Tag, name: &str) -> Option<&'t str> {
    tag.attrs.iter().find(|attribute| &*attribute.name.local == name).map(|attribute| attribute.value.trim())
}

impl Converter<'_> {
    pub(super) fn add_html_block(&mut self, html: &str, position: Sourcepos) {
        let name = html.trim_start().trim_start_matches(['<', '/']);
        let name =
            name[..name.find(|letter: char| !letter.is_ascii_alphanumeric()).unwrap_or(name.len())].to_lowercase();
        let is_embed = self.flavour == Flavour::Guide && is_embed(&name) && self.has_end_tag(&name);
        if self.trusted || is_embed || html.trim_start().starts_with("<!--") || allowed(&name).is_some() {
            self.add_html(html, position);
        } else if self.flavour == Flavour::Comment && ["script", "style", "iframe"].contains(&name.as_str()) {
            let text = self.as_written(html).into_owned();
            let code = CodeBlock { text, span: self.map.span(position), ..CodeBlock::default() };
            self.builder.push(Node::Code(Box::new(code)));
        } else {
            self.builder.open_paragraph();
            self.add_html(html.trim_end(), position);
            self.builder.close(Opener::Markdown);
        }
    }

    pub(super) fn add_html(&mut self, html: &str, position: Sourcepos) {
        if self.trusted && !is_only_links(html) {
            let html = self.as_written(html);
            self.builder.prose.run().html.trusted(&html);
            return;
        }
        let (mut place, mut placed) = (position.start, 0);
        for token in tokenize(html, |name| self.flavour == Flavour::Guide && self.has_end_tag(name)) {
            match token {
                Token::Text(text) if text.trim().is_empty() => self.add_whitespace(&text),
                Token::Text(text) => {
                    self.report_raw_syntax_in_html(&text, Sourcepos { start: place, ..position });
                    self.add_text(&text);
                }
                Token::Comment(text) => {
                    if let [Piece::Marker(index)] = pieces(&text).collect::<Vec<_>>()[..] {
                        self.apply_directive(index);
                    }
                }
                Token::Tag(tag, written) => {
                    place = advance(place, &html[placed..written.start], position.start.column);
                    placed = written.start;
                    let span = self.map.span_at(place, written.len());
                    if !self.add_tag(&tag, span.clone()) {
                        self.report_jsx(&html[written.clone()], span);
                        let text = self.as_written(&html[written]);
                        self.builder.prose.push_text(&text);
                    }
                }
            }
        }
    }

    /// White space between two tabs must not come between them as a node.
    fn add_whitespace(&mut self, text: &str) {
        if !matches!(self.builder.prose.nodes.last(), Some(Node::Component(_))) {
            self.builder.prose.push_text(text);
        }
    }

    /// Gives whether `tag` is markup. If it is not, nothing was added.
    fn add_tag(&mut self, tag: &Tag, span: Span) -> bool {
        let Some(name) = allowed(&tag.name) else {
            return self.add_embed(tag, &span) || !self.builder.is_full() && self.add_refresh(tag, &span);
        };
        if tag.kind == TagKind::EndTag {
            if name == "br" {
                self.builder.markup("<br>\n");
            }
            self.builder.close(Opener::Html(name));
            return true;
        }
        if self.is_placeholder(name, tag) || !self.has_room(|_| span.clone()) {
            return false;
        }
        if let Some((group, containers)) = self_ending(name) {
            self.builder.close_sibling(group, containers);
        }
        if name == "a" && self.builder.is_open(Opener::Html("a")) {
            self.builder.close(Opener::Html(name));
        }
        self.open_allowed(name, tag, span);
        if tag.self_closing && !VOID_TAGS.contains(&name) {
            self.builder.close(Opener::Html(name));
        }
        true
    }

    /// Whether a tag such as `<code>` or `<source>` stands for a value: it has no attribute and is never closed.
    pub(super) fn is_placeholder(&self, name: &str, tag: &Tag) -> bool {
        let needs_no_end = matches!(name, "br" | "hr" | "wbr") || self_ending(name).is_some();
        let is_bare = tag.attrs.iter().all(|attribute| attribute.value.is_empty()) && !tag.self_closing;
        let may_stay_open = self.flavour == Flavour::Guide && matches!(name, "div" | "details" | "center");
        is_bare && !needs_no_end && !may_stay_open && !self.has_end_tag(name)
    }

    /// Whether the end tag of `name` occurs anywhere in the text.
    pub(super) fn has_end_tag(&self, name: &str) -> bool {
        self.end_tags.get_or_init(|| end_tag_names(self.text).collect()).contains(name)
    }

    fn open_allowed(&mut self, name: &'static str, tag: &Tag, span: Span) {
        let id = attribute(tag, "id").or(attribute(tag, "name").filter(|_| name == "a")).filter(|id| !id.is_empty());
        if let [b'h', level @ b'1'..=b'6'] = name.as_bytes() {
            return self.open_heading(Opener::Html(name), level - b'0', id.map(str::to_owned), span);
        }
        let anchor = id.map(|id| Node::Anchor(id.to_owned()));
        let (before, inside) =
            if matches!(name, "li" | "td" | "th" | "dt" | "dd") { (None, anchor) } else { (anchor, None) };
        self.builder.prose.nodes.extend(before);
        match (name, attribute(tag, "href"), attribute(tag, "src")) {
            ("a", Some(url), _) => self.open_anchor_tag(tag, url, span),
            ("img" | "video" | "audio" | "source", _, Some(url)) => self.open_media_tag(name, tag, url, span),
            _ if self.open_call_out(name, tag, &span) => {}
            _ => {
                self.builder.prose.run().html.html(&start_tag(name, tag));
                self.builder.markup(if name == "br" { ">\n" } else { ">" });
                if !VOID_TAGS.contains(&name) {
                    self.builder.open_tag(name);
                }
            }
        }
        self.builder.prose.nodes.extend(inside);
    }

    pub(super) fn open_anchor_tag(&mut self, tag: &Tag, url: &str, span: Span) {
        let url = self.as_written(url);
        match destination(&url) {
            Destination::Internal(target) => {
                self.open_internal_link(Opener::Html("a"), target, attribute(tag, "title").unwrap_or_default(), span);
            }
            Destination::External => {
                self.note_external(&url, |_| span);
                self.builder
                    .prose
                    .run()
                    .html
                    .html(&start_tag("a", tag))
                    .attribute("href", &encode_url(&url))
                    .markup(">");
                self.builder.open_tag("a");
            }
            Destination::Refused => self.refuse_url(&url, span),
        }
    }

    fn open_media_tag(&mut self, name: &'static str, tag: &Tag, url: &str, span: Span) {
        let mut start = start_tag(name, tag);
        if let Some(class) = scheme_class(url).filter(|_| attribute(tag, "class").is_none()) {
            start.attribute("class", class);
        }
        if name == "img" && attribute(tag, "alt").is_none() {
            start.attribute("alt", "");
        }
        let alt = attribute(tag, "alt").unwrap_or_default().to_owned();
        match (self.start_media(start, &self.as_written(url), alt, span), VOID_TAGS.contains(&name)) {
            (Some(media), true) => self.builder.push(Node::Media(media)),
            (Some(mut media), false) => {
                media.rest.run().html.markup("</").markup(name).markup(">");
                self.builder.open_node(Opener::Html(name), Node::Media(media));
            }
            (None, false) => self.builder.open_tag(name),
            (None, true) => {}
        }
    }
}

/// The start tag with its allowed attributes, and without its closing bracket.
fn start_tag(name: &'static str, tag: &Tag) -> SafeHtml {
    let mut html = SafeHtml::default();
    html.markup("<").markup(name);
    for given in &tag.attrs {
        if let Some(allowed) = ATTRIBUTES.iter().find(|allowed| **allowed == &*given.name.local) {
            html.attribute(allowed, &given.value);
        }
    }
    html
}

/// Whether `html` is only links and images, which are resolved as usual even in a trusted guide.
fn is_only_links(html: &str) -> bool {
    tokenize(html, |_| false)
        .iter()
        .all(|token| !matches!(token, Token::Tag(tag, _) if !matches!(&*tag.name, "a" | "img")))
}

fn end_tag_names(text: &str) -> impl Iterator<Item = String> {
    let name = |at: usize| &text[at..at + text[at..].bytes().take_while(u8::is_ascii_alphanumeric).count()];
    let written: FxHashSet<_> = memchr::memmem::find_iter(text.as_bytes(), "</").map(|at| name(at + 2)).collect();
    written.into_iter().map(str::to_lowercase)
}

/// The place after `text`, whose later lines start at column `margin`.
fn advance(place: LineColumn, text: &str, margin: usize) -> LineColumn {
    text.bytes().fold(place, |LineColumn { line, column }, byte| match byte {
        b'\n' => LineColumn { line: line + 1, column: margin },
        _ => LineColumn { line, column: column + 1 },
    })
}
