//! Assembles [`Prose`] over one stack of open elements, so that whatever is opened is closed in order.

use portolan_model::{
    Prose, limits,
    prose::{Component, ComponentKind, Node},
};

/// Room that spares a run of a few words from growing.
const SHORT_RUN_BYTES: usize = 32;

/// What opened an element, and so what may close it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opener {
    Markdown,
    Html(&'static str),
    Directive(usize),
}

enum Ending {
    Markup(&'static str),
    /// The end of a paragraph, which is dropped if it shows nothing.
    Paragraph,
    /// A delimiter that turned out to be text.
    Text(&'static str),
    /// The end tag of its [`Opener::Html`].
    Tag,
    /// The node takes the prose built so far as its content, and joins the outer prose.
    Node(Node, Prose),
    /// The prose built so far is dropped.
    Discard(Prose),
}

struct Open {
    opener: Opener,
    ending: Ending,
    /// Its end was seen inside a Markdown element, so it closes as soon as that does.
    ended: bool,
    /// Whether it is, or is inside, a link, a heading or code.
    literal: bool,
}

#[derive(Default)]
pub(super) struct Builder {
    pub(super) prose: Prose,
    open: Vec<Open>,
    /// Markdown elements that were not opened, because they lie too deep.
    skipped: usize,
}

impl Builder {
    pub(super) fn is_full(&self) -> bool {
        self.open.len() >= limits::NESTING
    }

    /// Whether text here must stay as it is, with no link added.
    pub(super) fn in_literal(&self) -> bool {
        self.open.last().is_some_and(|open| open.literal)
    }

    /// Whether a heading here is the title of a box, not a part of the page's outline.
    pub(super) fn in_box(&self) -> bool {
        self.open.iter().any(|open| match &open.ending {
            Ending::Node(Node::Component(component), _) => !matches!(component.kind, ComponentKind::Shortcode { .. }),
            _ => matches!(open.opener, Opener::Html("aside" | "summary" | "table" | "blockquote")),
        })
    }

    /// Whether text here is code that was written as HTML, or is not shown.
    pub(super) fn in_code(&self) -> bool {
        let is_code = |open: &Open| matches!(open.opener, Opener::Html("code" | "pre"));
        self.open.iter().any(|open| is_code(open) || matches!(open.ending, Ending::Discard(_)))
    }

    /// Makes the innermost element close with the next one that is opened.
    pub(super) fn end_with_next(&mut self) {
        self.open.last_mut().into_iter().for_each(|open| open.ended = true);
    }

    pub(super) fn is_open(&self, opener: Opener) -> bool {
        self.open.iter().any(|open| open.opener == opener)
    }

    pub(super) fn markup(&mut self, markup: &'static str) {
        let run = self.prose.run();
        run.html.markup(markup);
        if markup.ends_with('\n') {
            run.text.push('\n');
        }
    }

    pub(super) fn push(&mut self, node: Node) {
        self.prose.nodes.push(node);
    }

    /// Adds an emoji. A heading around it keeps its `name`, for the anchor.
    pub(super) fn push_emoji(&mut self, emoji: &str, name: &str) {
        self.prose.push_text(emoji);
        for open in &mut self.open {
            if let Ending::Node(Node::Heading(heading), _) = &mut open.ending {
                heading.emoji.push((emoji.to_owned(), name.to_owned()));
            }
        }
    }

    /// Stands in for a Markdown element that is not opened, so that its end closes nothing.
    pub(super) fn skip_markdown(&mut self) {
        self.skipped += 1;
    }

    /// Opens a Markdown element. Markup that ends in a line feed ends a block of the plain text too.
    pub(super) fn open(&mut self, start: &'static str, end: &'static str) {
        self.markup(start);
        self.enter(Opener::Markdown, Ending::Markup(end), end == "</a>");
    }

    pub(super) fn open_paragraph(&mut self) {
        self.prose.run().html.reserve(SHORT_RUN_BYTES).markup("<p>");
        self.enter(Opener::Markdown, Ending::Paragraph, false);
    }

    /// Opens a Markdown element whose delimiters are shown as text.
    pub(super) fn open_delimited(&mut self, delimiter: &'static str) {
        self.prose.push_text(delimiter);
        self.enter(Opener::Markdown, Ending::Text(delimiter), false);
    }

    /// Notes that the start tag of `name` has been written.
    pub(super) fn open_tag(&mut self, name: &'static str) {
        self.enter(Opener::Html(name), Ending::Tag, matches!(name, "a" | "code" | "pre" | "summary"));
    }

    /// Opens `node`, whose content is whatever is added until it closes.
    pub(super) fn open_node(&mut self, opener: Opener, node: Node) {
        let literal = !matches!(node, Node::Component(_));
        let outer = std::mem::take(&mut self.prose);
        self.enter(opener, Ending::Node(node, outer), literal);
    }

    /// Opens an element whose content is not shown.
    pub(super) fn open_hidden(&mut self, opener: Opener) {
        let outer = std::mem::take(&mut self.prose);
        self.enter(opener, Ending::Discard(outer), false);
    }

    fn enter(&mut self, opener: Opener, ending: Ending, literal: bool) {
        self.open.push(Open { opener, ending, ended: false, literal: literal || self.in_literal() });
    }

    /// Closes the innermost element of `opener`, and whatever was left open inside it. Gives whether there is one.
    pub(super) fn close(&mut self, opener: Opener) -> bool {
        if opener == Opener::Markdown && self.skipped > 0 {
            self.skipped -= 1;
            return true;
        }
        let Some(at) = self.open.iter().rposition(|open| open.opener == opener && !open.ended) else { return false };
        let holds_open = |inner: &Open| {
            !matches!(
                (opener, inner.opener),
                (Opener::Markdown, _) | (_, Opener::Html(_)) | (Opener::Directive(_), Opener::Directive(_))
            )
        };
        if self.open[at + 1..].iter().any(holds_open) {
            self.open[at].ended = true;
            return true;
        }
        while self.open.len() > at || self.open.last().is_some_and(|open| open.ended) {
            self.pop();
        }
        true
    }

    /// Closes the innermost tag of `group`, unless one of `containers` or any Markdown is open inside it.
    pub(super) fn close_sibling(&mut self, group: &[&str], containers: &[&str]) {
        let mut tags = self.open.iter().rev().map_while(|open| match open.opener {
            Opener::Html(name) => Some(name),
            _ => None,
        });
        let nearest = tags.find(|name| group.contains(name) || containers.contains(name));
        if let Some(name) = nearest.filter(|name| group.contains(name)) {
            self.close(Opener::Html(name));
        }
    }

    /// Closes everything, and gives what was built.
    pub(super) fn take(&mut self) -> Prose {
        while !self.open.is_empty() {
            self.pop();
        }
        std::mem::take(&mut self.prose)
    }

    fn pop(&mut self) {
        let Some(open) = self.open.pop() else { return };
        match (open.ending, open.opener) {
            (Ending::Markup(markup), _) => self.markup(markup),
            (Ending::Paragraph, _) if self.prose.run().html.retract("<p>") => {}
            (Ending::Paragraph, _) => self.markup("</p>\n"),
            (Ending::Text(text), _) => self.prose.push_text(text),
            (Ending::Tag, Opener::Html(name)) => {
                let run = self.prose.run();
                run.html.markup("</").markup(name).markup(">");
                run.text.extend(super::html::is_block(name).then_some('\n'));
            }
            (Ending::Tag, _) => {}
            (Ending::Discard(outer), _) => self.prose = outer,
            (Ending::Node(node, outer), _) => {
                let content = std::mem::replace(&mut self.prose, outer);
                self.finish_node(node, content);
            }
        }
    }

    fn finish_node(&mut self, mut node: Node, content: Prose) {
        match &mut node {
            Node::Link(link) => link.content = content,
            Node::Heading(heading) => heading.content = content,
            Node::Media(media) => media.rest.nodes.splice(..0, content.nodes).for_each(drop),
            Node::Component(component) => component.body = content,
            _ => {}
        }
        match node {
            Node::Component(tab) if matches!(tab.kind, ComponentKind::Tab { .. }) && !self.in_tab_group() => {
                self.add_lone_tab(tab)
            }
            Node::Heading(_) => {
                self.push(node);
                self.markup("\n");
            }
            _ => self.push(node),
        }
    }

    fn in_tab_group(&self) -> bool {
        let innermost = self.open.last().map(|open| &open.ending);
        matches!(innermost, Some(Ending::Node(Node::Component(group), _)) if group.kind == ComponentKind::Tabs)
    }

    /// MkDocs writes no group around its tabs: neighbours form one.
    fn add_lone_tab(&mut self, tab: Box<Component>) {
        let span = tab.span.clone();
        let tab = Node::Component(tab);
        match self.prose.nodes.last_mut() {
            Some(Node::Component(group)) if group.kind == ComponentKind::Tabs => group.body.nodes.push(tab),
            _ => {
                let body = Prose { nodes: vec![tab] };
                let group = Component { kind: ComponentKind::Tabs, title: Prose::default(), body, span };
                self.push(Node::Component(Box::new(group)));
            }
        }
    }
}
