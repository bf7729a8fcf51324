//! Reads YAML, JSON and TOML into one tree, within the limits on nesting and on aliases.

mod block;
mod json;
pub(crate) mod lines;

use std::borrow::Cow;

use portolan_model::{
    Code, Diagnostic, FilePath, Span, limits,
    source::LineIndex,
    yaml::{Value, Yaml},
};
use rustc_hash::FxHashMap;
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError};

pub use self::json::parse_json;
use self::lines::{Line, lines};

/// The limit that the TOML library sets.
const TOML_NESTING: usize = 80;

/// Why a text cannot be read, and where.
#[derive(Debug)]
pub struct SyntaxError {
    /// The cause.
    pub message: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1.
    pub column: usize,
    /// Whether the text is well-formed but past a limit.
    pub past_limit: bool,
}

impl SyntaxError {
    /// The error of a library that reads `format`. It may have refused deep nesting before our own count could.
    fn of_library(format: &str, cause: &str, line: usize, column: usize) -> Self {
        let past_limit = cause.contains("recursion");
        let levels = if format == "TOML" { TOML_NESTING } else { limits::NESTING };
        let message = if past_limit { too_deep(levels) } else { format!("invalid {format}: {cause}") };
        Self { message, line, column, past_limit }
    }

    /// The error as a finding in `file`, under `code` unless a limit is the cause.
    pub fn to_diagnostic(&self, code: Code, file: &FilePath) -> Diagnostic {
        let code = if self.past_limit { Code::LimitExceeded } else { code };
        Diagnostic::new(code, Span::new(file, self.line, self.column, 0), &self.message)
    }
}

fn too_deep(levels: usize) -> String {
    format!("values nest deeper than the limit of {levels} levels")
}

/// The first document of `text`, which is null if there is none.
pub fn parse(text: &str) -> Result<Yaml, SyntaxError> {
    let first = |text: &str| documents(text).next().unwrap_or_else(|| Ok(Yaml::default()));
    block::parse(text).map_or_else(|| first(text), Ok).or_else(|error| {
        if error.message.ends_with("in quoted scalar") { first(&with_strings_indented(text)) } else { Err(error) }
    })
}

/// YAML wants each line of a quoted string further in than its key, but Kubernetes' parser does not, so real CRDs have others.
fn with_strings_indented(text: &str) -> String {
    const DEEPEST: usize = 4 * limits::NESTING;
    let mut indented = String::with_capacity(text.len());
    for (written, line) in lines(text) {
        if let Line::InQuotes(parent) = line
            && indented.len() < 2 * text.len() + DEEPEST
        {
            indented.push_str(&" ".repeat(parent.min(DEEPEST) + 1));
        }
        indented.push_str(written);
    }
    indented
}

/// Like [`parse`], for a text that may be JSON. It is held to be JSON if it starts as only JSON would.
pub fn parse_yaml_or_json(text: &str) -> Result<Yaml, SyntaxError> {
    let inside = text.trim_start().strip_prefix(['{', '[']).map(|rest| rest.trim_start_matches(['{', ' ', '\t', '\n']));
    if !inside.is_some_and(|rest| rest.starts_with('"')) {
        return parse(text);
    }
    parse_json(text).or_else(|error| if error.past_limit { Err(error) } else { parse(text).map_err(|_| error) })
}

/// The documents of `text`. An error ends them.
pub fn documents(text: &str) -> impl Iterator<Item = Result<Yaml, SyntaxError>> {
    let mut events = Parser::new_from_str(text);
    let mut tree = TreeBuilder::default();
    let (mut failed, mut columns) = (false, ByteColumns::new(text));
    std::iter::from_fn(move || {
        while !failed {
            let step = match events.next()? {
                Ok((event, span)) => {
                    let (line, column) = (span.start.line(), columns.at(span.start));
                    let past_limit = |message| SyntaxError { message, line, column, past_limit: true };
                    tree.take(event, line as u32, column as u32).map_err(past_limit)
                }
                Err(error) => Err(invalid_yaml(text, &error)),
            };
            failed = step.is_err();
            if let Some(outcome) = step.transpose() {
                return Some(outcome);
            }
        }
        None
    })
}

/// Turns the parser's columns, which count characters, into those of a [`Span`].
struct ByteColumns<'t> {
    text: &'t str,
    /// None if each character is one byte.
    lines: Option<LineIndex>,
    /// The line, the column and the offset in that line of the last place. The next is mostly a little further on.
    last: (usize, usize, usize),
}

impl<'t> ByteColumns<'t> {
    fn new(text: &'t str) -> Self {
        Self { text, lines: (!text.is_ascii()).then(|| LineIndex::new(text)), last: (0, 0, 0) }
    }

    fn at(&mut self, place: Marker) -> usize {
        let Some(start) = self.lines.as_ref().and_then(|lines| lines.line_start(place.line())) else {
            return place.col() + 1;
        };
        let (line, column, offset) = self.last;
        let (column, offset) = if line == place.line() && column <= place.col() { (column, offset) } else { (0, 0) };
        let between: usize = self.text[start + offset..].chars().take(place.col() - column).map(char::len_utf8).sum();
        self.last = (place.line(), place.col(), offset + between);
        offset + between + 1
    }
}

/// A no-break space looks like a space, and the parser stumbles only at the next key, so that cause is spelled out.
fn invalid_yaml(text: &str, error: &ScanError) -> SyntaxError {
    let (line, column) = (error.marker().line(), ByteColumns::new(text).at(*error.marker()));
    let is_misleading = |written: &str| written.contains(":\u{A0}") || written.trim_ascii_start().starts_with('\u{A0}');
    match text.lines().zip(1..=line).skip(line.saturating_sub(2)).find(|(written, _)| is_misleading(written)) {
        Some((_, line)) => SyntaxError::of_library("YAML", "a no-break space stands in place of a space", line, 1),
        None => SyntaxError::of_library("YAML", error.info(), line, column),
    }
}

/// Reads TOML. Its values all claim to be on the first line.
pub fn parse_toml(text: &str) -> Result<Yaml, SyntaxError> {
    fn convert(value: toml::Value) -> Yaml {
        let value = match value {
            toml::Value::String(text) => Value::Quoted(text),
            toml::Value::Array(items) => Value::List(items.into_iter().map(convert).collect()),
            toml::Value::Table(table) => {
                Value::Map(table.into_iter().map(|(key, value)| (convert(key.into()), convert(value))).collect())
            }
            scalar => Value::Plain(scalar.to_string()),
        };
        Yaml { value, line: 1, column: 1 }
    }
    text.parse::<toml::Table>().map(|table| convert(table.into())).map_err(|error| {
        let (line, column) = LineIndex::new(text).position(error.span().map_or(0, |span| span.start));
        SyntaxError::of_library("TOML", error.message(), line, column)
    })
}

/// How much a value weighs against the limits.
#[derive(Clone, Copy, Default)]
struct Weight {
    nodes: usize,
    bytes: usize,
    depth: usize,
}

/// A sequence or mapping whose end has not been seen.
struct Collection {
    start: Yaml,
    anchor: usize,
    key: Option<Yaml>,
    weight: Weight,
}

#[derive(Default)]
struct TreeBuilder {
    open: Vec<Collection>,
    anchors: FxHashMap<usize, (Yaml, Weight)>,
    copied: Weight,
    /// The document's value. It waits for the document's end, since an error may follow it.
    root: Option<Yaml>,
}

impl TreeBuilder {
    /// Takes one event, and gives the document that it completes, if any.
    fn take(&mut self, event: Event<'_>, line: u32, column: u32) -> Result<Option<Yaml>, String> {
        let at = |value| Yaml { value, line, column };
        let (node, anchor, weight) = match event {
            Event::Scalar(text, style, anchor, tag) => {
                let weight = Weight { nodes: 1, bytes: text.len(), depth: 0 };
                let plain = match tag.as_ref().map(|tag| tag.suffix.as_str()) {
                    Some("str") => false,
                    Some("int" | "float" | "bool") => true,
                    _ => style == ScalarStyle::Plain,
                };
                (at(scalar(text, plain)), anchor, weight)
            }
            Event::Alias(anchor) => {
                let weight = self.anchors.get(&anchor).map(|(_, weight)| *weight).unwrap_or_default();
                self.spend(weight)?;
                (self.anchors.get(&anchor).map_or(at(Value::Null), |(node, _)| node.clone()), 0, weight)
            }
            Event::SequenceStart(anchor, _) => return self.start(at(Value::List(Vec::new())), anchor),
            Event::MappingStart(anchor, _) => return self.start(at(Value::Map(Vec::new())), anchor),
            Event::SequenceEnd | Event::MappingEnd => match self.open.pop() {
                Some(collection) => (merge_keys(collection.start), collection.anchor, collection.weight),
                None => return Ok(None),
            },
            Event::DocumentEnd => return Ok(self.root.take()),
            _ => return Ok(None),
        };
        if anchor != 0 {
            self.spend(weight)?;
            self.anchors.insert(anchor, (node.clone(), weight));
        }
        self.root = self.attach(node, weight);
        Ok(None)
    }

    fn start(&mut self, start: Yaml, anchor: usize) -> Result<Option<Yaml>, String> {
        self.open.push(Collection { start, anchor, key: None, weight: Weight { nodes: 1, bytes: 0, depth: 1 } });
        self.spend(Weight::default()).map(|()| None)
    }

    /// Counts a copy of a value against the limits.
    fn spend(&mut self, weight: Weight) -> Result<(), String> {
        self.copied.nodes += weight.nodes;
        self.copied.bytes += weight.bytes;
        if self.open.len() + weight.depth > limits::NESTING {
            Err(too_deep(limits::NESTING))
        } else if self.copied.nodes > limits::ALIAS_NODES || self.copied.bytes > limits::ALIAS_BYTES {
            let values = portolan_model::counted(limits::ALIAS_NODES, "value");
            Err(format!("YAML aliases expand past the limit of {values} or {} MiB", limits::ALIAS_BYTES >> 20))
        } else {
            Ok(())
        }
    }

    fn attach(&mut self, node: Yaml, weight: Weight) -> Option<Yaml> {
        let Some(parent) = self.open.last_mut() else { return Some(node) };
        parent.weight.nodes += weight.nodes;
        parent.weight.bytes += weight.bytes;
        parent.weight.depth = parent.weight.depth.max(weight.depth + 1);
        match (&mut parent.start.value, parent.key.take()) {
            (Value::List(items), _) => items.push(node),
            (Value::Map(entries), Some(key)) => entries.push((key, node)),
            _ => parent.key = Some(node),
        }
        None
    }
}

fn scalar(text: Cow<'_, str>, is_plain: bool) -> Value {
    match text.as_ref() {
        "" | "~" | "null" | "Null" | "NULL" if is_plain => Value::Null,
        _ if is_plain => Value::Plain(text.into_owned()),
        _ => Value::Quoted(text.into_owned()),
    }
}

/// Replaces the `<<` keys of a mapping with the entries that they bring. Its own entries win.
fn merge_keys(mut node: Yaml) -> Yaml {
    let is_merge = |(key, _): &(Yaml, Yaml)| matches!(&key.value, Value::Plain(name) if name == "<<");
    let Value::Map(entries) = &mut node.value else { return node };
    let merges: Vec<_> = entries.extract_if(.., |entry| is_merge(entry)).collect();
    if merges.is_empty() {
        return node;
    }
    let mut names: rustc_hash::FxHashSet<_> = entries.iter().map(|(key, _)| key.text().map(str::to_owned)).collect();
    for source in merges.iter().flat_map(|(_, value)| value.items().iter().chain([value])) {
        entries.extend(source.entries().iter().filter(|(key, _)| names.insert(key.text().map(str::to_owned))).cloned());
    }
    node
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn aliases_and_merge_keys_expand() {
        let tree = parse("a: &base {x: 1, y2: 2}\nb:\n  <<: *base\n  y2: 3\n").unwrap();
        assert_eq!(tree.get("b").unwrap().to_json(), json!({"y2": 3, "x": 1}));
    }

    #[test]
    fn values_know_their_line() {
        let tree = parse("# comment\na:\n  b: !ENV text\n").unwrap();
        assert_eq!(tree.at(&["a", "b"]).map(|value| (value.line, value.text())), Some((3, Some("text"))));
    }

    #[test]
    fn an_error_after_a_whole_value_is_not_overlooked() {
        let error = parse("a:\u{A0}1\nb: 2\n").unwrap_err();
        assert_eq!((error.line, &*error.message), (1, "invalid YAML: a no-break space stands in place of a space"));
    }

    #[test]
    fn a_quoted_string_may_go_on_under_its_key() {
        let tree = parse("a:\n  b: 'one\n  two'\n  c: 3\n").unwrap();
        assert_eq!(tree.to_json(), json!({"a": {"b": "one two", "c": 3}}));
    }

    #[test]
    fn wide_and_deep_aliases_are_refused() {
        let wide = format!("a: &a [{}]\nb: [{}]\n", "x,".repeat(3000), "*a,".repeat(3000));
        let deep: String = (1..200).map(|level| format!("a{level}: &a{level} [*a{}]\n", level - 1)).collect();
        for text in [wide, format!("a0: &a0 x\n{deep}")] {
            assert!(parse(&text).unwrap_err().past_limit);
        }
    }
}
