//! Walks comrak's tree, and turns its blocks into prose. `inline`, `html` and `code` do the rest.

use std::{cell::OnceCell, collections::BTreeMap, ops::Range};

use comrak::{
    arena_tree::NodeEdge,
    nodes::{AlertType, Ast, ListType, NodeList, NodeValue, TableAlignment},
};
use portolan_model::{
    Code, Diagnostic, Prose, Report, Span,
    guide::ExternalLink,
    limits,
    prose::{ComponentKind, Heading, Node, Tone},
    syntax::Extension,
};
use rustc_hash::FxHashSet;

use super::{
    Dialect, Flavour,
    builder::{Builder, Opener},
    directives::Directive,
    idioms::titled_component,
    source_map::SourceMap,
};

/// Turns parts of one parsed text into prose.
pub(crate) struct Converter<'a> {
    pub(super) builder: Builder,
    pub(super) map: SourceMap<'a>,
    /// The text that comrak parsed.
    pub(super) text: &'a str,
    pub(super) flavour: Flavour,
    /// The project's dialect, if the text is a guide's.
    pub(super) dialect: Option<&'a Dialect>,
    pub(super) directives: Vec<Directive>,
    /// The parts of the text in which the author shows syntax on purpose, in order.
    pub(super) verbatim: Vec<Range<usize>>,
    /// What each abbreviation stands for.
    pub(super) abbreviations: BTreeMap<&'a str, &'a str>,
    /// The kinds of raw syntax that have been reported.
    pub(super) raw_kinds: Vec<&'static str>,
    /// The tone that an attribute list on a line of its own gives to the quote under it.
    pub(super) next_tone: Option<Tone>,
    /// The addresses on the web, if the text is a guide's.
    pub(super) external_links: Vec<ExternalLink>,
    pub(super) trusted: bool,
    pub(super) inline: bool,
    /// The names of the end tags that occur anywhere in the text.
    pub(super) end_tags: OnceCell<FxHashSet<String>>,
    pub(super) report: &'a mut Report,
    reported_depth: bool,
}

/// What entering a node did.
#[derive(PartialEq, Eq)]
pub(super) enum Entered {
    /// It opened an element, which its end closes.
    Element,
    /// It dealt with the node and all its children.
    Leaf,
}

impl<'a> Converter<'a> {
    /// A converter for the tree of `text`, which starts at `origin`.
    pub(crate) fn new(origin: &Span, text: &'a str, flavour: Flavour, report: &'a mut Report) -> Self {
        Self::with_map(SourceMap::new(origin.clone(), text), flavour, report)
    }

    pub(super) fn with_map(map: SourceMap<'a>, flavour: Flavour, report: &'a mut Report) -> Self {
        Self {
            builder: Builder::default(),
            text: map.text(),
            map,
            flavour,
            dialect: None,
            directives: Vec::new(),
            verbatim: Vec::new(),
            abbreviations: BTreeMap::new(),
            raw_kinds: Vec::new(),
            next_tone: None,
            external_links: Vec::new(),
            trusted: false,
            inline: false,
            end_tags: OnceCell::new(),
            report,
            reported_depth: false,
        }
    }

    /// Appends `root` and all under it. It does not recurse, because the tree may be very deep.
    pub(crate) fn add(&mut self, root: comrak::Node<'_>) {
        let mut leaf: Option<comrak::Node<'_>> = None;
        for edge in root.traverse() {
            match (edge, leaf) {
                (NodeEdge::End(node), Some(skipped)) if node.same_node(skipped) => leaf = None,
                (_, Some(_)) => {}
                (NodeEdge::Start(node), None) => leaf = (self.enter(node) == Entered::Leaf).then_some(node),
                (NodeEdge::End(_), None) => _ = self.builder.close(Opener::Markdown),
            }
        }
    }

    /// Closes whatever is open, and gives the prose that was added since the last call.
    pub(crate) fn take(&mut self) -> Prose {
        self.builder.take()
    }

    /// Whether the project has turned on `extension`.
    pub(super) fn has(&self, extension: Extension) -> bool {
        self.dialect.is_some_and(|dialect| dialect.syntax.has(extension))
    }

    /// Whether another element fits on the stack. The first that does not is reported.
    pub(super) fn has_room(&mut self, span: impl FnOnce(&Self) -> Span) -> bool {
        if self.builder.is_full() && !std::mem::replace(&mut self.reported_depth, true) {
            let message = format!("markup nests deeper than the limit of {} levels", limits::NESTING);
            let finding = Diagnostic::new(Code::LimitExceeded, span(self), message);
            self.report.push(finding.with_hint("what lies deeper is shown without its markup"));
        }
        !self.builder.is_full()
    }

    fn enter(&mut self, node: comrak::Node<'_>) -> Entered {
        let ast = node.data();
        if node.first_child().is_some() && !self.has_room(|converter| converter.map.span(ast.sourcepos)) {
            self.builder.skip_markdown();
            return Entered::Element;
        }
        if ast.value.block() { self.enter_block(node, &ast) } else { self.enter_inline(node, &ast) }
    }

    fn enter_block(&mut self, node: comrak::Node<'_>, ast: &Ast) -> Entered {
        let tone = self.next_tone.take();
        match &ast.value {
            NodeValue::Paragraph if self.inline => self.builder.open("", ""),
            NodeValue::Paragraph | NodeValue::List(_) if self.is_table_of_contents(node) => return Entered::Leaf,
            NodeValue::Paragraph => self.open_paragraph(node, ast),
            NodeValue::BlockQuote => self.open_quote(node, ast, tone),
            NodeValue::List(list) => self.open_list(list),
            NodeValue::Item(_) => self.builder.open("<li>", "</li>"),
            NodeValue::TaskItem(task) => self.open_task(task.symbol.is_some()),
            NodeValue::DescriptionList => self.builder.open("<dl>", "</dl>\n"),
            NodeValue::DescriptionTerm => self.builder.open("<dt>", "</dt>"),
            NodeValue::DescriptionDetails => self.builder.open("<dd>", "</dd>"),
            NodeValue::Table(_) => self.builder.open("<div class=\"table\" tabindex=\"0\"><table>", "</table></div>\n"),
            NodeValue::TableRow(row) if row.header => self.builder.open("<thead><tr>", "</tr></thead>\n"),
            NodeValue::TableRow(_) => self.builder.open("<tr>", "</tr>\n"),
            NodeValue::TableCell => {
                self.open_cell(node);
                self.take_cell_attributes(node);
            }
            NodeValue::Heading(heading) => {
                let anchor = self.take_heading_id(node);
                self.open_heading(Opener::Markdown, heading.level, anchor, self.map.span(ast.sourcepos));
            }
            NodeValue::Alert(alert) => {
                let title = alert.title.as_deref().unwrap_or(alert.alert_type.default_title());
                let kind = ComponentKind::Admonition(tone_of(alert.alert_type));
                self.builder.open_node(Opener::Markdown, titled_component(kind, title, self.map.span(ast.sourcepos)));
            }
            NodeValue::FootnoteDefinition(footnote) => self.open_footnote(node, &footnote.name),
            NodeValue::ThematicBreak(_) => {
                self.builder.markup("<hr>\n");
                return Entered::Leaf;
            }
            NodeValue::CodeBlock(code) => {
                self.add_code_block(code, ast.sourcepos);
                return Entered::Leaf;
            }
            NodeValue::HtmlBlock(html) => {
                self.add_html_block(&html.literal, ast.sourcepos);
                return Entered::Leaf;
            }
            _ => self.builder.open("", ""),
        }
        Entered::Element
    }

    fn open_paragraph(&mut self, node: comrak::Node<'_>, ast: &Ast) {
        // A further alert in the same quote takes the place of the element that is open.
        if let Some(alert) = self.take_alert_marker(node) {
            self.builder.close(Opener::Markdown);
            self.builder.open_node(Opener::Markdown, alert);
        }
        self.apply_block_attributes(node, |converter| converter.map.span(ast.sourcepos));
        if is_tight(node) { self.builder.open("", "\n") } else { self.builder.open_paragraph() }
    }

    fn open_quote(&mut self, node: comrak::Node<'_>, ast: &Ast, tone: Option<Tone>) {
        match node.first_child().and_then(|first| self.take_alert_marker(first)) {
            Some(alert) => self.builder.open_node(Opener::Markdown, alert),
            None if tone.is_some() => {
                self.wrap_in_call_out(tone, |converter| converter.map.span(ast.sourcepos));
                self.builder.open("", "");
            }
            None => self.builder.open("<blockquote>", "</blockquote>\n"),
        }
    }

    pub(super) fn open_heading(&mut self, opener: Opener, level: u8, anchor: Option<String>, span: Span) {
        let heading =
            Heading { anchor, in_outline: !self.builder.in_box(), ..Heading::new(level, Prose::default(), span) };
        self.builder.open_node(opener, Node::Heading(Box::new(heading)));
    }

    fn open_list(&mut self, list: &NodeList) {
        match list.list_type {
            ListType::Bullet => self.builder.open("<ul>", "</ul>\n"),
            ListType::Ordered if list.start == 1 => self.builder.open("<ol>", "</ol>\n"),
            ListType::Ordered => {
                self.builder.prose.run().html.markup("<ol").attribute("start", &list.start.to_string());
                self.builder.open(">", "</ol>\n");
            }
        }
    }

    fn open_task(&mut self, done: bool) {
        self.builder.markup("<li class=\"task\"><input type=\"checkbox\" disabled");
        self.builder.open(if done { " checked aria-label=\"Done\"> " } else { " aria-label=\"To do\"> " }, "</li>");
    }

    fn open_cell(&mut self, cell: comrak::Node<'_>) {
        let is_header =
            cell.parent().is_some_and(|row| matches!(&row.data().value, NodeValue::TableRow(row) if row.header));
        let alignment = cell.ancestors().nth(2).and_then(|table| match &table.data().value {
            NodeValue::Table(table) if table.num_columns <= limits::NESTING => {
                table.alignments.get(cell.preceding_siblings().count() - 1).copied()
            }
            _ => None,
        });
        self.builder.markup(if is_header { "<th" } else { "<td" });
        let start = match alignment {
            Some(TableAlignment::Center) => " align=\"center\">",
            Some(TableAlignment::Right) => " align=\"right\">",
            _ => ">",
        };
        self.builder.open(start, if is_header { "</th>\n" } else { "</td>\n" });
    }

    fn open_footnote(&mut self, node: comrak::Node<'_>, name: &str) {
        let is_footnote = |other: comrak::Node<'_>| matches!(other.data().value, NodeValue::FootnoteDefinition(_));
        if !node.previous_sibling().is_some_and(is_footnote) {
            self.builder.markup("<ol class=\"footnotes\">");
        }
        self.builder.markup("<li>");
        self.builder.push(Node::Anchor(format!("fn:{name}")));
        self.add_fragment_link(
            &format!("fnref:{name}"),
            "class=\"footnote-back\" aria-label=\"Back to the text\"",
            "↩",
        );
        self.builder.open("", if node.next_sibling().is_some_and(is_footnote) { "</li>" } else { "</li></ol>\n" });
    }
}

fn is_tight(paragraph: comrak::Node<'_>) -> bool {
    let Some(parent) = paragraph.parent() else { return false };
    match &parent.data().value {
        NodeValue::DescriptionTerm => true,
        NodeValue::Item(_) | NodeValue::TaskItem(_) => {
            parent.parent().is_some_and(|list| matches!(&list.data().value, NodeValue::List(list) if list.tight))
        }
        _ => false,
    }
}

fn tone_of(alert: AlertType) -> Tone {
    match alert {
        AlertType::Tip => Tone::Tip,
        AlertType::Important => Tone::Important,
        AlertType::Warning => Tone::Warning,
        AlertType::Caution => Tone::Caution,
        _ => Tone::Note,
    }
}
