//! Reads a page that a site generator has built, for comparing two sites.

use html5ever::tokenizer::{Tag, TagKind};

use crate::markdown::{
    html::{attribute, is_block},
    idioms::refresh_target,
    tokens::{Token, tokenize},
};

/// Elements that hold no text of the author's.
const FURNITURE: [&str; 9] = ["script", "style", "nav", "footer", "form", "button", "svg", "noscript", "iframe"];

/// What the usual themes put among the content: line numbers, lists of pages, feedback, dates and default titles.
#[rustfmt::skip]
const FURNITURE_CLASSES: [&str; 26] = [
    "boring", "box-label", "children", "footnote-backref", "footnote-ref", "hash-link", "headerlink", "linenos", "ln",
    "lnt", "md-content__button", "md-post__action", "md-post__header", "md-source-file", "section-index", "taxonomy",
    "td-byline", "td-page-meta", "td-page-meta__lastmod", "theme-doc-toc-mobile", "toc", "twemoji", "visually-hidden",
    "feedback--title", "td-blog-posts", "pagination",
];

const VOID_TAGS: [&str; 10] = ["area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source"];

/// What a reader can find on a page.
#[derive(Debug, Default)]
pub struct BuiltPage {
    /// The text of each block of the content, and of each line of its code.
    pub passages: Vec<String>,
    /// The ids and names of the content's headings and links, each with the index of the passage that follows it.
    pub anchors: Vec<(String, usize)>,
    /// Where the page sends its reader at once.
    pub redirect: Option<String>,
}

/// Reads the content of `html`: its articles, or else its main part, or else all of it.
pub fn read(html: &str) -> BuiltPage {
    let tokens = tokenize(html, |_| true);
    let tags = || tokens.iter().filter_map(|token| if let Token::Tag(tag, _) = token { Some(tag) } else { None });
    let choices: [fn(&Tag) -> bool; 3] = [
        |tag| &*tag.name == "article",
        |tag| &*tag.name == "main" || attribute(tag, "role") == Some("main"),
        |tag| &*tag.name == "body",
    ];
    let is_content = choices.into_iter().find(|is_content| tags().any(is_content));
    let mut reader = PageReader { is_content, page: BuiltPage::default(), open: Vec::new(), passage: String::new() };
    for token in &tokens {
        match token {
            Token::Text(text) => reader.add_text(text),
            Token::Tag(tag, _) => reader.add_tag(tag),
            Token::Comment(_) => {}
        }
    }
    reader.end_passage();
    BuiltPage { redirect: tags().find_map(refresh_target).map(str::to_owned), ..reader.page }
}

/// The address in each `href` and `src` of `html`.
pub fn addresses(html: &str) -> Vec<String> {
    let of_token = |token| match token {
        Token::Tag(tag, _) => attribute(&tag, "href").or(attribute(&tag, "src")).map(str::to_owned),
        _ => None,
    };
    tokenize(html, |_| true).into_iter().filter_map(of_token).collect()
}

/// Whether the link `tag` is the number of a footnote, or leads to the page before or after.
fn is_chrome_link(tag: &Tag) -> bool {
    let label = attribute(tag, "aria-label").unwrap_or_default();
    attribute(tag, "class") == Some("footnote") || ["Previous", "Next"].iter().any(|start| label.starts_with(start))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Outside,
    Content,
    Code,
    Furniture,
}

struct PageReader<'t> {
    /// Tells the elements that hold the content, unless the whole text is content.
    is_content: Option<fn(&Tag) -> bool>,
    page: BuiltPage,
    open: Vec<(&'t str, Zone)>,
    passage: String,
}

impl<'t> PageReader<'t> {
    fn zone(&self) -> Zone {
        let outermost = if self.is_content.is_some() { Zone::Outside } else { Zone::Content };
        self.open.last().map_or(outermost, |(_, zone)| *zone)
    }

    fn add_text(&mut self, text: &str) {
        let zone = self.zone();
        for line in text.split_inclusive('\n').filter(|_| matches!(zone, Zone::Content | Zone::Code)) {
            self.passage.push_str(line);
            if zone == Zone::Code && line.ends_with('\n') {
                self.end_passage();
            }
        }
    }

    fn add_tag(&mut self, tag: &'t Tag) {
        let name = &*tag.name;
        if is_block(name) || ["article", "br", "hr", "label", "main"].contains(&name) {
            self.end_passage();
        }
        if tag.kind == TagKind::EndTag {
            // A minifier leaves out the end tags that it may, so several elements can close here.
            let mut innermost = self.open.iter().enumerate().rev().take(portolan_model::limits::NESTING);
            let at = innermost.find(|(_, (open, _))| *open == name).map(|(at, _)| at);
            return self.open.truncate(at.unwrap_or(self.open.len()));
        }
        let mut classes = attribute(tag, "class").unwrap_or_default().split_whitespace();
        let zone = match self.zone() {
            Zone::Outside if self.is_content.is_some_and(|is_content| is_content(tag)) => Zone::Content,
            zone @ (Zone::Outside | Zone::Furniture) => zone,
            _ if FURNITURE.contains(&name) || classes.any(|class| FURNITURE_CLASSES.contains(&class)) => {
                Zone::Furniture
            }
            _ if name == "a" && is_chrome_link(tag) => Zone::Furniture,
            _ if name == "pre" => Zone::Code,
            zone => zone,
        };
        let is_target = matches!(name.as_bytes(), b"a" | [b'h', b'1'..=b'6']) && zone == Zone::Content;
        // The anchor of the title leads where the page's address does.
        let is_target = is_target && !self.page.passages.is_empty();
        if let Some(id) = attribute(tag, "id").or(attribute(tag, "name")).filter(|id| is_target && !id.is_empty()) {
            self.page.anchors.push((id.to_owned(), self.page.passages.len()));
        }
        if !tag.self_closing && !VOID_TAGS.contains(&name) {
            self.open.push((name, zone));
        }
    }

    fn end_passage(&mut self) {
        let passage = self.passage.split_whitespace().collect::<Vec<_>>().join(" ");
        self.page.passages.extend(Some(passage).filter(|passage| !passage.is_empty()));
        self.passage.clear();
    }
}
