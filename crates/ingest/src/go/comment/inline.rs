//! The text of a doc comment's paragraph: links in brackets, bare URLs and doubled quotes.

use portolan_model::{
    Href, Prose, Span,
    prose::{Link, Node},
};
use url::Url;

use super::{Scope, blocks::Definitions};

/// The schemes that Go takes for a link's.
pub(super) const SCHEMES: [&str; 7] = ["file", "ftp", "gopher", "http", "https", "mailto", "nntp"];

/// Signs that may stand in a URL, but end a sentence if they are its last.
const SENTENCE_SIGNS: [char; 6] = ['.', ',', ':', ';', '?', '!'];

pub(super) struct Writer<'a> {
    pub(super) prose: Prose,
    pub(super) span: &'a Span,
    pub(super) scope: &'a Scope<'a>,
    pub(super) definitions: Definitions<'a>,
}

impl Writer<'_> {
    pub(super) fn text(&mut self, text: &str) {
        let (mut written, mut opened) = (0, None);
        for (at, sign) in text.match_indices(['[', ']']) {
            let Some(open) = std::mem::replace(&mut opened, (sign == "[").then_some(at)).filter(|_| sign == "]") else {
                continue;
            };
            let label = &text[open + 1..at];
            if let Some(url) = self.definitions.get(label.replace(['\n', '\t'], " ").as_str()).copied() {
                self.text_with_urls(&text[written..open]);
                self.external_link(url, &curled(label));
            } else if let Some(target) = self.scope.link(&text[..open], label, &text[at + 1..]) {
                self.text_with_urls(&text[written..open]);
                let (content, span) = (Prose::from_text(label), self.span.clone());
                self.prose.nodes.push(Node::Link(Box::new(Link { target, title: String::new(), content, span })));
            } else {
                continue;
            }
            written = at + 1;
        }
        self.text_with_urls(&text[written..]);
    }

    fn text_with_urls(&mut self, text: &str) {
        let mut written = 0;
        for (at, _) in text.match_indices("://") {
            let Some(before) = text.get(written..at) else { continue };
            let start =
                written + before.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_').len();
            if SCHEMES.contains(&&text[start..at])
                && let Some(length) = url_length(&text[at + 3..])
                // `http://host:port` shows the form of an address, and leads nowhere.
                && Url::parse(&text[start..at + 3 + length]).is_ok()
            {
                self.plain(&curled(&text[written..start]));
                written = at + 3 + length;
                self.external_link(&text[start..written], &text[start..written]);
            }
        }
        self.plain(&curled(&text[written..]));
    }

    /// A URL whose scheme is not a harmless one stays text.
    fn external_link(&mut self, url: &str, label: &str) {
        let Some(href) = Href::external(url) else { return self.plain(label) };
        self.prose.run().html.markup("<a").attribute("href", href.in_html()).markup(">");
        self.plain(label);
        self.prose.run().html.markup("</a>");
    }

    fn plain(&mut self, text: &str) {
        self.prose.push_text(&text.replace('\n', " "));
    }
}

/// The length of the host and the path that `text` starts with.
fn url_length(text: &str) -> Option<usize> {
    let is_host = |letter: char| letter.is_ascii_alphanumeric() || "_@-.[]:".contains(letter);
    let host = text[..text.find(|letter| !is_host(letter)).unwrap_or(text.len())].trim_end_matches(SENTENCE_SIGNS);
    if host.is_empty() || host.starts_with(SENTENCE_SIGNS) {
        return None;
    }
    const DEEPEST_BRACKETS: usize = 16;
    let (mut end, mut closers) = (host.len(), Vec::new());
    for (at, letter) in text[host.len()..].char_indices().filter(|(_, letter)| !SENTENCE_SIGNS.contains(letter)) {
        match letter {
            _ if closers.len() > DEEPEST_BRACKETS => break,
            '(' => closers.push(')'),
            '[' => closers.push(']'),
            '{' => closers.push('}'),
            _ if closers.last() == Some(&letter) => _ = closers.pop(),
            _ if letter.is_ascii_alphanumeric() || "$'*+&#=@~_/-%".contains(letter) => {}
            _ => break,
        }
        if closers.is_empty() {
            end = host.len() + at + 1;
        }
    }
    Some(end)
}

/// `text` with doubled single quotes as curly double ones. A longer run of backticks is a stray Markdown fence.
fn curled(text: &str) -> std::borrow::Cow<'_, str> {
    if !text.contains("``") && !text.contains("''") {
        return text.into();
    }
    let parts: Vec<_> = text.split("```").map(|part| part.replace("``", "“").replace("''", "”")).collect();
    parts.join("```").into()
}
