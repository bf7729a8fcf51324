//! The HTML of a guide that is neither kept nor a placeholder: what would run or load something, and mere structure.

use html5ever::tokenizer::{Tag, TagKind};
use portolan_model::{Code, Diagnostic, Span};
use url::Url;

use super::{Converter, Flavour, builder::Opener, html::attribute};

/// Elements that are left out with all that they hold, and what a message calls each.
const LEFT_OUT: [(&str, &str); 7] = [
    ("script", "a script"),
    ("style", "a style sheet"),
    ("link", "a style sheet"),
    ("iframe", "a frame"),
    ("object", "an embedded object"),
    ("embed", "an embedded object"),
    ("svg", "inline SVG"),
];

/// Elements whose tags are dropped, and whose content is kept.
const UNWRAPPED: [&str; 10] =
    ["article", "body", "button", "footer", "header", "html", "label", "main", "nav", "noscript"];

/// Whether [`Converter::add_embed`] may take the tags of `name`.
pub(super) fn is_embed(name: &str) -> bool {
    LEFT_OUT.iter().any(|(known, _)| *known == name) || UNWRAPPED.contains(&name)
}

impl Converter<'_> {
    /// Deals with `tag` if it is one of these. Gives whether it is.
    pub(super) fn add_embed(&mut self, tag: &Tag, span: &Span) -> bool {
        let is_start = tag.kind == TagKind::StartTag;
        if self.flavour != Flavour::Guide || !is_embed(&tag.name) || is_start && self.is_placeholder(&tag.name, tag) {
            return false;
        }
        let Some(&(name, what)) = LEFT_OUT.iter().find(|(name, _)| *name == &*tag.name) else { return true };
        if !is_start {
            return self.builder.close(Opener::Html(name));
        }
        let address = attribute(tag, "src").or(attribute(tag, "data")).filter(|url| !url.is_empty());
        let address = address.filter(|_| name != "script");
        if let Some(url) = address {
            self.add_link_to_frame(tag, url, span);
        }
        let message =
            format!("{what} is left out{}", if address.is_some() { ", and a link takes its place" } else { "" });
        let hint = format!("to keep it, write `trusted: [{}]` in portolan.yaml", span.file);
        self.report.push(Diagnostic::new(Code::UntrustedHtml, span.clone(), message).with_hint(hint));
        if !tag.self_closing && !self.builder.is_full() && self.has_end_tag(name) {
            self.builder.open_hidden(Opener::Html(name));
        }
        true
    }

    fn add_link_to_frame(&mut self, tag: &Tag, url: &str, span: &Span) {
        let url = &watch_page(url).unwrap_or_else(|| url.to_owned());
        self.builder.markup("<span class=\"frame-link\">");
        self.open_anchor_tag(&Tag { attrs: Vec::new(), ..tag.clone() }, url, span.clone());
        let title = attribute(tag, "title").filter(|title| !title.is_empty());
        self.builder.prose.push_text(&self.as_written(title.unwrap_or(url)));
        self.builder.close(Opener::Html("a"));
        self.builder.markup("</span>\n");
    }

    /// Reports a component of MDX, whose tag is `written`.
    pub(super) fn report_jsx(&mut self, written: &str, span: Span) {
        const KIND: &str = "a component of MDX";
        // In plain Markdown `<NAME>` is a placeholder, which has no values.
        let has_values = self.flavour == Flavour::Guide && (written.contains("=\"") || written.contains("={"));
        let is_component = written[1..].starts_with(char::is_uppercase) && (has_values || self.is_mdx());
        if is_component && !self.raw_kinds.contains(&KIND) && !self.builder.in_code() {
            self.raw_kinds.push(KIND);
            let finding = Diagnostic::new(Code::RawSyntax, span, format!("{KIND} shows as text"));
            self.report.push(finding.with_hint("JavaScript is not run; write its content as Markdown"));
        }
    }
}

/// YouTube refuses to play the address of an embedded player on its own.
fn watch_page(url: &str) -> Option<String> {
    let url = Url::parse("https://localhost/").ok()?.join(url).ok()?;
    let is_youtube = ["youtube.com", "youtube-nocookie.com"].contains(&url.host_str()?.trim_start_matches("www."));
    let video = url.path().strip_prefix("/embed/").filter(|video| is_youtube && *video != "videoseries")?;
    Some(format!("https://youtu.be/{video}"))
}
