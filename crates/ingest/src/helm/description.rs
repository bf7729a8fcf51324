//! Reads the comments of one value: its prose, its examples, and the directives of the tools that write tables of values.

use portolan_model::{
    Prose, Report, Span,
    code::CodeBlock,
    field::Doc,
    prose::{Component, ComponentKind, Node},
    yaml::Value,
};

use super::comments::Around;
use crate::{markdown::parse_description, pattern, yaml};

/// Words that stand before a colon in prose, and are unlikely to be keys.
const LABELS: [&str; 14] = [
    "ref",
    "refs",
    "reference",
    "see",
    "note",
    "e.g",
    "e.g.",
    "eg",
    "i.e.",
    "ex",
    "example",
    "examples",
    "default",
    "todo",
];
/// How the lines start that are meant for a tool, or that `helm create` wrote.
const NOISE: [&str; 6] = [
    "yamllint ",
    "yaml-language-server:",
    "renovate:",
    "Default values for ",
    "This is a YAML-formatted file",
    "Declare variables to be passed",
];

#[derive(Debug, PartialEq)]
pub(super) enum Part {
    Text(String),
    Example(String),
}

#[derive(Debug, Default)]
pub(super) struct Description {
    pub(super) parts: Vec<Part>,
    /// The text that counts as the description itself.
    source: String,
    pub(super) type_name: Option<String>,
    pub(super) default: Option<String>,
    pub(super) section: Option<String>,
    pub(super) is_hidden: bool,
}

/// What follows the `--` that starts a description for helm-docs.
pub(super) fn marked(text: &str) -> Option<&str> {
    text.strip_prefix("--").filter(|rest| !rest.starts_with('-') && !is_flag(rest)).map(str::trim_start)
}

/// Whether what follows `--` reads as the name of an option.
fn is_flag(rest: &str) -> bool {
    rest.starts_with(|first: char| first.is_ascii_lowercase())
}

pub(super) fn is_directive(text: &str) -> bool {
    text.starts_with('@') || text.starts_with("+docs:")
}

/// How many of the first `lines` are YAML that is commented out.
pub(super) fn leading_yaml(lines: &[&str]) -> usize {
    let Some(first) = lines.first().filter(|first| starts_yaml(first)) else { return 0 };
    let goes_on = |line: &&&str| starts_yaml(line) || indent(line) > indent(first) || ["]", "}"].contains(&line.trim());
    1 + lines[1..].iter().take_while(goes_on).count()
}

fn starts_yaml(line: &str) -> bool {
    let Some(entry) = pattern!(r#"^\s*(- +)?["']?([[:word:]./-]+)["']?:(?: +(.*))?$"#).captures(line) else {
        return pattern!(r#"^\s*- +(?:[^\s`*\[]+|"[^"]*"|'[^']*'|\{.*\})(?: +#.*)?$"#).is_match(line);
    };
    let (key, value) = (&entry[2], entry.get(3).map_or("", |value| value.as_str()));
    let word = key.trim_end_matches('.');
    let is_capitalised = word.chars().all(char::is_alphabetic) && word.starts_with(char::is_uppercase);
    let is_label = is_capitalised || LABELS.iter().any(|label| label.trim_end_matches('.').eq_ignore_ascii_case(word));
    let words = value.split(" #").next().unwrap_or_default().split_whitespace().count();
    !is_label && !value.starts_with('`') && (words <= 2 || value.starts_with(['"', '\'', '[', '{', '#']))
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

impl Description {
    /// `named` are the lines that name the value, wherever they stand. `name` is its last key.
    pub(super) fn of(name: &str, named: &[&str], around: &Around<'_>) -> Self {
        let mut lines: Vec<_> = named.iter().chain(&around.above).copied().collect();
        let own_mark = |line: &'_ str| {
            let (path, text) = line.split_once(" -- ")?;
            (path.rsplit('.').next() == Some(name)).then(|| line.len() - text.len())
        };
        let mut is_marked = !named.is_empty();
        for line in &mut lines {
            if let Some(text) = marked(line).or_else(|| own_mark(line).map(|at| &line[at..])) {
                (*line, is_marked) = (text, true);
            }
        }
        let mut description = Self::default();
        let first = lines.iter_mut().find(|line| !is_directive(line)).filter(|_| is_marked);
        if let Some(first) = first
            && let Some(found) = pattern!(r"^\(([[:word:]/\[\]|, ]{1,24})\) *").captures(first)
        {
            description.type_name = Some(found[1].to_owned());
            *first = &first[found[0].len()..];
        }
        description.add(&lines, is_marked);
        let described = description.text();
        description.add(&Vec::from_iter(around.beside.map(|text| marked(text).unwrap_or(text))), true);
        description.add(&around.below, false);
        description.source = if is_marked && !described.is_empty() { described } else { description.text() };
        description
    }

    fn text(&self) -> String {
        let texts = self.parts.iter().filter_map(|part| if let Part::Text(text) = part { Some(&**text) } else { None });
        texts.collect::<Vec<_>>().join("\n\n")
    }

    /// Adds `lines`. If they `start_as_prose`, the first is no YAML whatever it looks like.
    fn add(&mut self, lines: &[&str], start_as_prose: bool) {
        let lines = self.without_directives(lines);
        let (mut at, mut text, mut in_fence) = (0, Vec::new(), false);
        while let Some(line) = lines.get(at) {
            in_fence ^= line.trim_start().starts_with("```");
            let length = if in_fence || at == 0 && start_as_prose { 0 } else { leading_yaml(&lines[at..]) };
            let run = &lines[at..at + length.max(1)];
            match (length > 0).then(|| example(run)).flatten() {
                Some(example) => {
                    self.add_text(&std::mem::take(&mut text));
                    self.parts.push(Part::Example(example));
                }
                None => text.extend(run),
            }
            at += run.len();
        }
        self.add_text(&text);
    }

    fn add_text(&mut self, lines: &[&str]) {
        let text = lines.join("\n");
        self.parts.extend((!text.trim().is_empty()).then(|| Part::Text(text.trim().to_owned())));
    }

    fn without_directives<'t>(&mut self, lines: &[&'t str]) -> Vec<&'t str> {
        let (mut kept, mut in_schema) = (Vec::new(), false);
        for line in lines.iter().copied() {
            let argument = |name: &str| Some(line.strip_prefix(name)?.trim().to_owned());
            self.default = argument("@default --").or_else(|| argument("+docs:default=")).or(self.default.take());
            self.section = argument("@section --").or(self.section.take());
            self.is_hidden |= ["@ignore", "+docs:hidden", "+docs:ignore"].iter().any(|mark| line.starts_with(mark));
            in_schema ^= line == "@schema";
            let is_rule = line.len() > 2 && line.chars().all(|letter| "-=*#_ ".contains(letter));
            if !in_schema && !is_rule && !is_directive(line) && !NOISE.iter().any(|start| line.starts_with(start)) {
                kept.push(line);
            }
        }
        kept
    }

    /// Whether it has prose.
    pub(super) fn has_text(&self) -> bool {
        !self.source.is_empty()
    }

    /// The parsed description, after that of the `schema` if it has no text itself. `long_default` goes into a fold.
    pub(super) fn to_doc(
        &self,
        schema: Option<&Doc>,
        long_default: Option<CodeBlock>,
        span: &Span,
        report: &mut Report,
    ) -> Doc {
        let own = || Doc { source: self.source.clone(), ..Doc::default() };
        let mut doc = schema.filter(|_| !self.has_text()).cloned().unwrap_or_else(own);
        for part in &self.parts {
            match part {
                Part::Text(text) => doc.prose.nodes.extend(parse_description(span, text, report).nodes),
                Part::Example(text) => doc.prose.nodes.push(Node::Code(Box::new(CodeBlock {
                    language: "yaml".to_owned(),
                    title: Some("Example".to_owned()),
                    text: text.clone(),
                    span: span.clone(),
                    ..CodeBlock::default()
                }))),
            }
        }
        doc.prose.nodes.extend(long_default.map(|code| {
            let (title, body) = (Prose::from_text("Default"), Prose { nodes: vec![Node::Code(Box::new(code))] });
            let kind = ComponentKind::Details { open: false };
            Node::Component(Box::new(Component { kind, title, body, span: span.clone() }))
        }));
        doc
    }
}

/// The text of `lines` without their common indentation, if it is a mapping or a list.
fn example(lines: &[&str]) -> Option<String> {
    let least = lines.iter().map(|line| indent(line)).min()?;
    let text: String = lines.iter().flat_map(|line| [&line[least..], "\n"]).collect();
    matches!(yaml::parse(&text).ok()?.value, Value::Map(_) | Value::List(_)).then_some(text)
}
