//! Decides which key each comment of values.yaml belongs to, from how the lines lie.

use rustc_hash::FxHashMap;

use super::description::{is_directive, leading_yaml, marked};
use crate::{
    pattern,
    yaml::lines::{Line, lines},
};

/// The comments of one line of YAML. Each is a line's text after its `#`.
#[derive(Clone, Debug, Default)]
pub(super) struct Around<'t> {
    pub(super) above: Vec<&'t str>,
    pub(super) beside: Option<&'t str>,
    pub(super) below: Vec<&'t str>,
}

/// Neighbouring lines of comment that belong to no key.
pub(super) struct Loose<'t> {
    pub(super) line: u32,
    pub(super) indent: usize,
    pub(super) texts: Vec<&'t str>,
}

#[derive(Default)]
pub(super) struct Comments<'t> {
    /// By the line of the key.
    pub(super) around: FxHashMap<u32, Around<'t>>,
    pub(super) loose: Vec<Loose<'t>>,
    /// The descriptions that name their value, by its path.
    pub(super) named: FxHashMap<String, Vec<&'t str>>,
    /// The headings that hold for all keys after them, each with its line.
    pub(super) headings: Vec<(u32, &'t str)>,
}

#[derive(Clone, Copy)]
struct Row<'t> {
    line: u32,
    indent: usize,
    /// A comment's text, or the YAML before a comment.
    text: &'t str,
}

impl<'t> Comments<'t> {
    /// `is_value` tells whether the file has a value at a path.
    pub(super) fn of(text: &'t str, is_value: &dyn Fn(&str) -> bool) -> Self {
        let (mut comments, mut gap, mut previous) = (Self::default(), Vec::new(), None);
        for ((written, kind), line) in lines(text).zip(1..) {
            let indent = written.len() - written.trim_start().len();
            let Line::Syntax(comment) = kind else {
                previous = None;
                continue;
            };
            let code = written[..written.len() - comment.map_or(0, str::len)].trim();
            let comment = comment.map(|comment| comment.trim_start_matches('#').trim_end());
            let comment = comment.map(|text| text.strip_prefix(' ').unwrap_or(text));
            if code.is_empty() || code == "---" {
                gap.extend(comment.map(|text| Row { line, indent, text }));
                continue;
            }
            let next = Row { line, indent, text: code };
            comments.share_out(previous, &std::mem::take(&mut gap), Some(next), is_value);
            comments.around.entry(line).or_default().beside = comment;
            previous = Some(next);
        }
        comments.share_out(previous, &gap, None, is_value);
        comments
    }

    /// Gives each comment of the `gap` between two lines of YAML to one of them, or to neither.
    fn share_out(
        &mut self,
        previous: Option<Row<'t>>,
        gap: &[Row<'t>],
        next: Option<Row<'t>>,
        is_value: &dyn Fn(&str) -> bool,
    ) {
        let has_children = |row: &Row<'_>| {
            next.is_some_and(|next| next.indent > row.indent || next.text.starts_with('-')) && row.text.ends_with(':')
        };
        let leaf = previous.filter(|row| !has_children(row));
        // An annotation for the schema may stand apart from the description that it follows.
        let mut blocks = gap.chunk_by(|one, other| one.line + 1 == other.line || other.text == "@schema").peekable();
        while let Some(block) = blocks.next() {
            let before = leaf.filter(|row| row.line + 1 == block[0].line);
            let after = next.filter(|_| blocks.peek().is_none());
            let touches = after.is_some_and(|row| block[block.len() - 1].line + 1 == row.line);
            let block = self.without_named(block, is_value);
            let start = after.map_or(block.len(), |key| start_of_description(&block, before, key, touches));
            let (rest, above) = block.split_at(start);
            if let Some(key) = after.filter(|_| !above.is_empty()) {
                let directives = rest.iter().filter(|row| row.text.starts_with("@ignore"));
                self.around.entry(key.line).or_default().above = directives.chain(above).map(|row| row.text).collect();
            }
            let follows = |key: &Row<'_>| is_empty(key) || rest.first().is_some_and(|row| row.indent > key.indent);
            let owner = before.filter(follows);
            let end = owner.map_or(0, |_| rest.iter().take_while(|row| marked(row.text).is_none()).count());
            if let Some(key) = owner {
                self.around.entry(key.line).or_default().below = texts(&rest[..end]);
            }
            for part in rest[end..].chunk_by(|_, row| marked(row.text).is_none()) {
                self.loose.push(Loose { line: part[0].line, indent: part[0].indent, texts: texts(part) });
            }
        }
    }

    /// Takes the headings and the descriptions that name their value out of `block`.
    fn without_named(&mut self, block: &[Row<'t>], is_value: &dyn Fn(&str) -> bool) -> Vec<Row<'t>> {
        let (mut rest, mut continued) = (Vec::new(), None);
        for row in block {
            let group = |found: &regex::Captures<'t>, index| found.get(index).map_or("", |part| part.as_str());
            let path = |found: &regex::Captures<'t>| pattern!(r#"\[\d+\]|""#).replace_all(&found[1], "").into_owned();
            if let Some(found) = pattern!(r"^(?:@section +|\+docs:section=)([^- ].*)").captures(row.text) {
                self.headings.push((row.line, group(&found, 1)));
            } else if let Some(found) = pattern!(r"^@(?:param|extra) +(\S+) *(?:\[[^\]]*\] +)?(.*)").captures(row.text)
            {
                self.named.insert(path(&found), vec![group(&found, 2)]);
            } else if let Some(found) = pattern!(r"^([^\s@]+) +-- *(.*)").captures(row.text)
                && is_value(&path(&found))
            {
                self.named.insert(path(&found), vec![group(&found, 2)]);
                continued = Some(path(&found));
            } else {
                continued = continued.filter(|_| marked(row.text).is_none());
                match continued.as_ref().and_then(|path| self.named.get_mut(path)) {
                    Some(texts) => texts.push(row.text),
                    None => rest.push(*row),
                }
            }
        }
        rest
    }
}

/// Where the part of `block` starts that describes `key`. `before` is the key right above the block.
fn start_of_description(block: &[Row<'_>], before: Option<Row<'_>>, key: Row<'_>, touches: bool) -> usize {
    if let Some(mark) = block.iter().rposition(|row| marked(row.text).is_some()) {
        // With a blank line after it, a description that ends in YAML is that of a key which is commented out.
        let is_of_key = touches || before.is_none() && leading_yaml(&texts(&block[block.len() - 1..])) == 0;
        return if is_of_key { mark } else { block.len() };
    }
    if !touches {
        return block.len();
    }
    // A rule sets a description apart from the comments before it, unless it only opens an example.
    let rule = block.windows(2).rposition(|pair| pair[0].text == "---" && leading_yaml(&[pair[1].text]) == 0);
    if let Some(rule) = rule {
        return rule + 1;
    }
    let deeper = block.iter().take_while(|row| row.indent > key.indent).count();
    let rest = texts(&block[deeper..]);
    let name = |text: &str| text.trim().split(':').next().map(str::to_owned);
    let shows_key = rest.first().is_some_and(|first| name(first) == name(key.text));
    let is_example_of_key = shows_key || before.is_none() && is_empty(&key) && !rest.iter().any(|it| is_directive(it));
    deeper + if is_example_of_key { 0 } else { leading_yaml(&rest) }
}

/// Whether the line gives its key nothing, so that an example is likely to follow.
fn is_empty(row: &Row<'_>) -> bool {
    [":", "{}", "[]", "\"\"", "~", "null"].iter().any(|end| row.text.ends_with(end))
}

fn texts<'t>(rows: &[Row<'t>]) -> Vec<&'t str> {
    rows.iter().map(|row| row.text).collect()
}
