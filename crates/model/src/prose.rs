//! The one tree for every piece of prose: a guide, a note, a description or a comment.
//!
//! Ingest builds it and render prints it. The linker keeps addresses and anchors beside it, and never changes it.

use crate::{Href, SafeHtml, Span, SymbolId, code::CodeBlock, include::Include, scan};

/// A piece of prose. Most of it is finished HTML; the other nodes mean something to a later stage.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose {
    /// The nodes, in reading order.
    pub nodes: Vec<Node>,
}

/// A part of [`Prose`].
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// Finished HTML.
    Run(Run),
    /// A link that may lead inside the site. Links to other hosts are part of a run.
    Link(Box<Link>),
    /// An image, or other media, whose file is in the project.
    Media(Box<Media>),
    /// A heading.
    Heading(Box<Heading>),
    /// A place that links can lead to, from an HTML `id` or a footnote.
    Anchor(String),
    /// A block of code.
    Code(Box<CodeBlock>),
    /// A name that may be a symbol's.
    Mention(Box<Mention>),
    /// Something that a template draws.
    Component(Box<Component>),
    /// A request for another Markdown file. `site` replaces it with that file's nodes.
    Include(Box<Include>),
}

/// Finished HTML and its plain text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    /// Balanced only together with its siblings.
    pub html: SafeHtml,
    /// What a reader sees. A line feed ends each block.
    pub text: String,
}

/// What a link names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// A path, a fragment or both, as the author wrote them.
    Path(String),
    /// A whole or shortened symbol id, such as `api:HTTPRoute.spec`.
    Symbol(String),
    /// A name in a comment that is a link only if it resolves, such as Go's `[io.Reader]`.
    Guess {
        /// The symbol.
        id: SymbolId,
        /// Where the symbol is documented if the site lacks it.
        elsewhere: Option<Href>,
    },
}

/// A link that the linker resolves.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// What it names.
    pub target: Target,
    /// The tooltip.
    pub title: String,
    /// The link's text.
    pub content: Prose,
    /// Where it is written.
    pub span: Span,
}

/// An element with a `src` in the project.
#[derive(Clone, Debug, PartialEq)]
pub struct Media {
    /// The start tag, without its `src` and its closing bracket.
    pub tag: SafeHtml,
    /// What follows the start tag: nothing for a void element.
    pub rest: Prose,
    /// The path as the author wrote it.
    pub path: String,
    /// Shown if the file is absent.
    pub alt: String,
    /// Where it is written.
    pub span: Span,
}

/// A heading.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    /// From 1 to 6.
    pub level: u8,
    /// The heading's text.
    pub content: Prose,
    /// The id that the author gave.
    pub anchor: Option<String>,
    /// Whether it belongs in the page's table of contents; the title of an aside does not.
    pub in_outline: bool,
    /// Each emoji that is written as `:name:`, with that name.
    pub emoji: Vec<(String, String)>,
    /// Where it is written.
    pub span: Span,
}

impl Heading {
    /// A heading of the outline, with no anchor yet.
    pub fn new(level: u8, content: Prose, span: Span) -> Self {
        Self { level, content, anchor: None, in_outline: true, emoji: Vec::new(), span }
    }

    /// The text that GitHub makes the anchor from. It keeps its outer spaces, and has each emoji's name.
    pub fn anchor_text(&self) -> String {
        let mut shown = String::new();
        self.content.visit(&mut |node| shown.push_str(node.own_text()));
        let (mut text, mut rest) = (String::new(), shown.as_str());
        for (emoji, name) in &self.emoji {
            let Some((before, after)) = rest.split_once(emoji) else { break };
            text.extend([before, name]);
            rest = after;
        }
        text + rest
    }
}

/// A code span or a capitalised word that may name a symbol.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    /// The name as it is written.
    pub text: String,
    /// Whether it is a code span.
    pub in_code: bool,
    /// Where it is written, if it is a path such as `Widget.spec.size`.
    pub span: Option<Span>,
}

/// Something that a template draws.
#[derive(Clone, Debug, PartialEq)]
pub struct Component {
    /// Which thing.
    pub kind: ComponentKind,
    /// The title of an admonition, a tab or a fold.
    pub title: Prose,
    /// The content.
    pub body: Prose,
    /// Where it is written.
    pub span: Span,
}

/// The kinds of [`Component`].
#[derive(Clone, Debug, PartialEq)]
pub enum ComponentKind {
    /// A call-out box.
    Admonition(Tone),
    /// A fold.
    Details {
        /// Whether it starts open.
        open: bool,
    },
    /// A group whose body holds tabs.
    Tabs,
    /// One tab.
    Tab {
        /// Whether its group starts with it shown, in place of the first.
        chosen: bool,
    },
    /// A notice that the page has moved, whose body links to where.
    Moved,
    /// The field table of a symbol.
    Fields {
        /// The symbol's id, whole or shortened.
        id: String,
    },
    /// A shortcode that is not built in. A project's Tera component of that name draws it.
    Shortcode {
        /// The name.
        name: String,
        /// The arguments. Those without a name have an empty one.
        arguments: Vec<(String, String)>,
    },
}

/// How strongly an admonition speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    /// Background.
    Note,
    /// Advice.
    Tip,
    /// Not to be missed.
    Important,
    /// A risk.
    Warning,
    /// A risk of harm.
    Caution,
}

impl Prose {
    /// Prose that is just `text`, with no paragraph around it.
    pub fn from_text(text: &str) -> Self {
        let mut prose = Self::default();
        prose.push_text(text);
        prose
    }

    /// Whether there is nothing to show.
    pub fn is_empty(&self) -> bool {
        self.nodes.iter().all(|node| matches!(node, Node::Run(run) if run.html.is_empty()))
    }

    /// The run at the end, which is started if need be.
    pub fn run(&mut self) -> &mut Run {
        if !matches!(self.nodes.last(), Some(Node::Run(_))) {
            self.nodes.push(Node::Run(Run::default()));
        }
        match self.nodes.last_mut() {
            Some(Node::Run(run)) => run,
            _ => unreachable!("a run was just added"),
        }
    }

    /// Appends text.
    pub fn push_text(&mut self, text: &str) {
        // An end tag often follows, and would double the room that the run takes.
        const END_TAG: usize = 8;
        let run = self.run();
        run.html.reserve(text.len() + END_TAG).text(text);
        run.text.reserve(text.len() + 1);
        run.text.push_str(text);
    }

    /// What a reader sees, without markup and without code blocks.
    pub fn plain_text(&self) -> String {
        let mut text = String::with_capacity(self.nodes.iter().map(|node| node.own_text().len()).sum());
        self.push_plain_text(&mut text);
        text.truncate(text.trim_end().len());
        text
    }

    fn push_plain_text(&self, text: &mut String) {
        for node in &self.nodes {
            match node {
                Node::Component(component) if !component.title.is_empty() && !component.body.is_empty() => {
                    component.title.push_plain_text(text);
                    text.push_str(": ");
                    component.body.push_plain_text(text);
                }
                _ => node.visit(&mut |node| text.push_str(node.own_text())),
            }
        }
    }

    /// The first sentence, for summaries.
    pub fn first_sentence(&self) -> String {
        let text = self.plain_text();
        let block = scan::lines(&text).find(|line| !line.trim().is_empty()).unwrap_or_default();
        let ends_sentence = |at: &usize| !["e.g", "i.e", "etc", "vs"].iter().any(|short| block[..*at].ends_with(short));
        let end = memchr::memchr_iter(b'.', block.as_bytes())
            .filter(|at| block[at + 1..].starts_with(' '))
            .find(ends_sentence);
        block[..end.map_or(block.len(), |at| at + 1)].trim().to_owned()
    }

    /// Calls `visitor` on every node in reading order, each parent before its children.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Node)) {
        self.nodes.iter().for_each(|node| node.visit(visitor));
    }

    /// Like [`Prose::visit`], for prose that is still being built.
    pub fn visit_mut(&mut self, visitor: &mut impl FnMut(&mut Node)) {
        for node in &mut self.nodes {
            visitor(node);
            match node {
                Node::Link(link) => link.content.visit_mut(visitor),
                Node::Media(media) => media.rest.visit_mut(visitor),
                Node::Heading(heading) => heading.content.visit_mut(visitor),
                Node::Component(component) => {
                    component.title.visit_mut(visitor);
                    component.body.visit_mut(visitor);
                }
                _ => {}
            }
        }
    }
}

impl Node {
    /// Calls `visitor` on this node, and then on every one in it.
    #[inline]
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Node)) {
        visitor(self);
        if !matches!(self, Node::Run(_) | Node::Mention(_)) {
            self.visit_children(visitor);
        }
    }

    #[inline(never)]
    fn visit_children<'a>(&'a self, visitor: &mut impl FnMut(&'a Node)) {
        match self {
            Node::Link(link) => link.content.visit(visitor),
            Node::Media(media) => media.rest.visit(visitor),
            Node::Heading(heading) => heading.content.visit(visitor),
            Node::Component(component) => {
                component.title.visit(visitor);
                component.body.visit(visitor);
            }
            _ => {}
        }
    }

    /// The plain text that this node adds, not counting its children's.
    pub fn own_text(&self) -> &str {
        match self {
            Node::Run(run) => &run.text,
            Node::Mention(mention) => &mention.text,
            _ => "",
        }
    }
}
