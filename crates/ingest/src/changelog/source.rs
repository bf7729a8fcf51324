//! What all pieces of one changelog file share, and the way from a piece's Markdown to prose.

use std::borrow::Cow;

use comrak::{
    Arena,
    nodes::{NodeLink, NodeValue},
};
use portolan_model::{
    FilePath, Prose, Report, Span,
    changelog::{Excerpt, vulnerability_url},
    prose::{Heading, Node},
};

use super::{
    forge,
    lines::{Definitions, Line, Shape, trimmed},
    markers,
};
use crate::markdown::{Converter, Dialect, Flavour, GuideOptions, is_plain, parse_guide, parse_tree};

/// CommonMark's limit on the label of a link definition.
const LONGEST_LABEL: usize = 999;

pub(super) struct Source<'t> {
    pub(super) file: &'t FilePath,
    pub(super) definitions: Definitions<'t>,
    /// The address of the repository that most of the file's pull requests are in.
    pub(super) repository: Option<&'t str>,
    /// Whether it was generated from commits, by a tool that cannot tell a pull request from an issue.
    pub(super) links_pulls_as_issues: bool,
    /// Whether it sorts notes by the part of the version that they raise, so that a major change is a breaking one.
    pub(super) sorts_by_bump: bool,
    /// Whether it has a heading for what needs action. Its authors then chose what to leave out of that.
    pub(super) lists_actions: bool,
}

impl<'t> Source<'t> {
    /// The source with `text`, which has `lines` and `definitions`.
    pub(super) fn new(file: &'t FilePath, text: &'t str, lines: &[Line<'t>], definitions: Definitions<'t>) -> Self {
        let repository = forge::own_repository(text, lines);
        let headings = || lines.iter().filter(|line| matches!(line.shape, Shape::Heading(_))).map(|line| line.text);
        let is_for_actions = |heading: &str| {
            let lower = heading.to_ascii_lowercase();
            ["urgent upgrade notes", "action required", "actions required"].iter().any(|title| lower.contains(title))
        };
        Self {
            file,
            definitions,
            repository,
            links_pulls_as_issues: repository.is_none() && text.contains("/commit/"),
            sorts_by_bump: headings().any(|heading| heading == "### Patch Changes"),
            lists_actions: headings().any(is_for_actions),
        }
    }

    /// The excerpt with the Markdown in `text`, which stands on the lines from `line` to `last_line`.
    pub(super) fn excerpt(&self, text: &str, line: usize, last_line: usize) -> Excerpt {
        Excerpt { markdown: self.with_definitions(text.trim_end()).into(), line, last_line }
    }

    /// The target of the link definition with `label`.
    pub(super) fn target(&self, label: &str) -> Option<&'t str> {
        let may_be_defined = !self.definitions.is_empty() && label.len() <= LONGEST_LABEL;
        may_be_defined.then(|| self.definitions.get(&label.to_lowercase()).copied()).flatten()
    }

    /// The heading on `line`.
    pub(super) fn heading(&self, line: &Line<'_>, report: &mut Report) -> Option<Heading> {
        let mut text = String::new();
        write_line(line, &mut text);
        let prose = self.convert(&text, &Span::line(self.file, line.number), Flavour::Guide, report);
        prose.nodes.into_iter().find_map(|node| if let Node::Heading(heading) = node { Some(*heading) } else { None })
    }

    /// The prose of `lines`.
    pub(super) fn prose(&self, lines: &[Line<'_>], report: &mut Report) -> Prose {
        let lines = trimmed(lines);
        let Some(first) = lines.first() else { return Prose::default() };
        let text = join(lines);
        // Release notes among a project's guides use their generator's admonitions.
        if lines.iter().any(|line| ["!!! ", "??? ", ":::"].iter().any(|sign| line.raw.starts_with(sign))) {
            let dialect = Dialect::default();
            let options = GuideOptions { dialect: &dialect, trusted: false, inline: false, first_line: first.number };
            return parse_guide(self.file, &self.with_definitions(&text), options, report).prose;
        }
        let flavour = if lines.iter().any(|line| has_emoji(line.text)) { Flavour::Guide } else { Flavour::Comment };
        self.convert(&text, &Span::line(self.file, first.number), flavour, report)
    }

    /// The prose of `text`, which starts at `origin`.
    pub(super) fn markdown(&self, text: &str, origin: &Span, report: &mut Report) -> Prose {
        self.convert(text, origin, if has_emoji(text) { Flavour::Guide } else { Flavour::Comment }, report)
    }

    fn convert(&self, text: &str, origin: &Span, flavour: Flavour, report: &mut Report) -> Prose {
        let text = self.with_definitions(text);
        let has_identifiers = markers::linkable(&text).next().is_some() && !text.contains("<a ");
        let mut converter = Converter::new(origin, &text, flavour, report);
        if flavour == Flavour::Comment && !has_identifiers && is_plain(&text) {
            converter.add_plain();
        } else {
            let arena = Arena::new();
            let root = parse_tree(&arena, &text, flavour);
            if has_identifiers {
                link_identifiers(&arena, root);
            }
            converter.add(root);
        }
        converter.take()
    }

    /// `text`, followed by the file's definitions of the labels that it uses.
    fn with_definitions<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut whole = Cow::Borrowed(text);
        if !self.definitions.is_empty() {
            for (label, _) in text.split('[').skip(1).filter_map(|rest| rest.split_once(']')) {
                if let Some(target) = self.target(label) {
                    whole.to_mut().extend(["\n\n[", label, "]: <", target, ">\n"]);
                }
            }
        }
        whole
    }
}

/// Whether `text` has an `:emoji:`, which only guides have. One inside a name, as in `system:node:a`, is none.
fn has_emoji(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_of_name = |byte: &&u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"_+-".contains(byte);
    memchr::memchr_iter(b':', bytes).any(|at| {
        let length = bytes[at + 1..].iter().take_while(is_of_name).count();
        let stands_apart = at == 0 || b" \n*_([".contains(&bytes[at - 1]);
        stands_apart && length > 0 && bytes.get(at + 1 + length) == Some(&b':')
    })
}

/// The Markdown of `lines`.
pub(super) fn join(lines: &[Line<'_>]) -> String {
    let mut text = String::with_capacity(lines.iter().map(|line| line.raw.len() + 1).sum());
    for line in lines {
        write_line(line, &mut text);
        text.push('\n');
    }
    text
}

/// An underlined heading has lost its underline, so it is written with hashes.
fn write_line(line: &Line<'_>, text: &mut String) {
    match line.shape {
        Shape::Heading(level) if !line.text.starts_with('#') => text.push_str(if level == 1 { "# " } else { "## " }),
        _ => {}
    }
    text.push_str(line.raw);
}

/// Makes links of the vulnerability ids and the bare numbers in the text under `root`.
///
/// `#901` leads to `#901` until the linker, which knows the repository, points it at the forge.
fn link_identifiers<'a>(arena: &'a Arena<'a>, root: comrak::Node<'a>) {
    let new = |value: NodeValue| -> comrak::Node<'a> { arena.alloc(value.into()) };
    let new_text = |text: &str| new(NodeValue::Text(text.to_owned().into()));
    let mut waiting = vec![root];
    while let Some(node) = waiting.pop() {
        let text = match &node.data().value {
            NodeValue::Text(text) => text.to_string(),
            NodeValue::Link(_) | NodeValue::Image(_) => continue,
            _ => {
                waiting.extend(node.children());
                continue;
            }
        };
        let mut copied = 0;
        for found in markers::linkable(&text) {
            let name = &text[found.clone()];
            let url = if name.starts_with('#') { name.to_owned() } else { vulnerability_url(&markers::spelled(name)) };
            let link = new(NodeValue::Link(Box::new(NodeLink::new(url, ""))));
            link.append(new_text(name));
            node.insert_before(new_text(&text[copied..found.start]));
            node.insert_before(link);
            copied = found.end;
        }
        node.data_mut().value = NodeValue::Text(text[copied..].to_owned().into());
    }
}
