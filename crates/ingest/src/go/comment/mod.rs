//! Go's own syntax of doc comments, as go.dev/doc/comment gives it, to [`Prose`].

mod blocks;
mod inline;
mod scope;

use portolan_model::{
    Prose, Span,
    code::CodeBlock,
    prose::{Heading, Node},
};

pub use self::scope::Scope;
use self::{
    blocks::{Block, Item},
    inline::Writer,
};

/// Reads the text of a doc comment, whose first line is at `span`.
pub fn parse_doc_comment(span: &Span, text: &str, scope: &Scope<'_>) -> Prose {
    let lines = crate::markers::unindent(&text.lines().collect::<Vec<_>>());
    let (blocks, definitions) = blocks::parse(&lines);
    let mut writer = Writer { prose: Prose::default(), span, scope, definitions };
    for block in blocks {
        match block {
            Block::Paragraph(text) => writer.paragraph(&text),
            Block::Heading(title) => {
                let content = Prose::from_text(title);
                let heading = Heading::new(4, content, span.clone());
                writer.prose.nodes.push(Node::Heading(Box::new(heading)));
                writer.end_block("\n");
            }
            Block::Code(text) => {
                let code = CodeBlock { text, span: span.clone(), unchecked: true, ..CodeBlock::default() };
                writer.prose.nodes.push(Node::Code(Box::new(code)));
            }
            Block::List { items, is_loose } => writer.list(&items, is_loose),
        }
    }
    writer.prose
}

impl Writer<'_> {
    fn paragraph(&mut self, text: &str) {
        self.prose.run().html.markup("<p>");
        self.text(text);
        self.end_block("</p>\n");
    }

    fn list(&mut self, items: &[Item<'_>], is_loose: bool) {
        let is_numbered = items.first().is_some_and(|item| !item.number.is_empty());
        self.prose.run().html.markup(if is_numbered { "<ol>\n" } else { "<ul>\n" });
        for item in items {
            let html = self.prose.run().html.markup("<li");
            if is_numbered {
                html.attribute("value", item.number);
            }
            html.markup(">");
            for text in &item.paragraphs {
                if is_loose { self.paragraph(text) } else { self.text(text) }
            }
            self.end_block("</li>\n");
        }
        self.prose.run().html.markup(if is_numbered { "</ol>\n" } else { "</ul>\n" });
    }

    fn end_block(&mut self, markup: &'static str) {
        let run = self.prose.run();
        run.html.markup(markup);
        run.text.push('\n');
    }
}
