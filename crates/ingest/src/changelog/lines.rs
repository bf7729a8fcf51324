//! Sorts the lines of a changelog into headings, bullets and the rest.

use portolan_model::scan;
use rustc_hash::FxHashMap;

/// A longer target is no link definition, so that using one many times cannot multiply the input.
const LONGEST_TARGET: usize = 2048;

/// What a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Blank,
    Heading(u8),
    /// The first line of a list item.
    Bullet,
    Rule,
    Text,
    /// Inside a fence, a comment or a generated table of contents.
    Verbatim,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'t> {
    pub(super) raw: &'t str,
    /// Without the white space around it.
    pub(super) text: &'t str,
    /// In columns.
    pub(super) indent: usize,
    /// Counted from 1.
    pub(super) number: usize,
    pub(super) shape: Shape,
    pub(super) in_list: bool,
}

/// The target of each link definition, by its label in lower case.
pub(super) type Definitions<'t> = FxHashMap<String, &'t str>;

/// Sorts the lines of `text`, which starts at `first_line`. Link definitions become blank lines.
pub(super) fn scan(text: &str, first_line: usize) -> (Vec<Line<'_>>, Definitions<'_>) {
    let mut lines = Vec::with_capacity(memchr::memchr_iter(b'\n', text.as_bytes()).count() + 1);
    lines.extend(scan::lines(text).zip(first_line..).map(|(raw, number)| Line::new(raw, number)));
    let mut definitions = Definitions::default();
    let mut never_closed = Vec::new();
    let mut in_list = false;
    let mut at = 0;
    while at < lines.len() {
        let starts_block = at == 0 || !matches!(lines[at - 1].shape, Shape::Text | Shape::Bullet);
        if let Some((label, target)) = definition(&lines[at]).filter(|_| starts_block) {
            definitions.entry(label.to_lowercase()).or_insert(target);
            lines[at] = Line::new("", lines[at].number);
        }
        let is_nested = in_list && lines[at].indent >= 2;
        if !is_nested && let Some(rest) = without_fold(lines[at].text) {
            lines[at] = Line::new(rest, lines[at].number);
        }
        let line = &mut lines[at];
        let closer = Closer::of(line.after_marker());
        match line.shape {
            Shape::Blank => {}
            Shape::Bullet if in_list => {}
            Shape::Bullet
                if line.indent < 4 && (starts_block || !line.is_numbered() || line.text.starts_with("1.")) =>
            {
                in_list = true;
            }
            _ if is_nested || line.indent >= 4 => line.shape = Shape::Text,
            Shape::Heading(_) | Shape::Rule => in_list = false,
            _ => (line.shape, in_list) = (Shape::Text, in_list && !starts_block && closer.is_none()),
        }
        line.in_list = in_list;
        let closer = closer.filter(|closer| (in_list || line.indent < 4) && !never_closed.contains(&closer.family()));
        if let Some(closer) = closer {
            match mark_verbatim(&mut lines[at + 1..], closer, in_list) {
                Some(count) => at += count,
                None => never_closed.push(closer.family()),
            }
        } else if starts_block && !in_list {
            mark_underlined_heading(&mut lines[at..]);
        }
        at += 1;
    }
    (lines, definitions)
}

impl<'t> Line<'t> {
    /// A line with the shape that it has when seen alone.
    fn new(raw: &'t str, number: usize) -> Self {
        let blanks = raw.bytes().take_while(|byte| matches!(byte, b' ' | b'\t'));
        let indent = blanks.fold(0, next_column);
        let text = raw.trim_ascii();
        let hashes = text.bytes().take_while(|byte| *byte == b'#').count();
        let shape = match hashes {
            _ if text.is_empty() => Shape::Blank,
            1..=6 if text[hashes..].starts_with([' ', '\t']) => Shape::Heading(hashes as u8),
            _ if is_rule(text) => Shape::Rule,
            _ if marker_length(text).is_some() => Shape::Bullet,
            _ => Shape::Text,
        };
        Self { raw, text, indent, number, shape, in_list: false }
    }

    /// The text after its bullet or number.
    pub(super) fn after_marker(&self) -> &'t str {
        let length = if self.shape == Shape::Bullet { marker_length(self.text) } else { None };
        self.text[length.unwrap_or(0)..].trim_ascii_start()
    }

    pub(super) fn is_numbered(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_digit())
    }

    /// Appends the line to `text`, without up to `columns` of its indentation.
    pub(super) fn write_dedented(&self, columns: usize, text: &mut String) {
        let (mut column, mut rest) = (0, self.raw);
        while column < columns.min(self.indent) {
            (column, rest) = (next_column(column, rest.as_bytes()[0]), &rest[1..]);
        }
        text.extend(std::iter::repeat_n(' ', column.saturating_sub(columns)));
        text.push_str(rest);
    }
}

/// `lines` without the blank lines and the rules at their ends.
pub(super) fn trimmed<'l, 't>(lines: &'l [Line<'t>]) -> &'l [Line<'t>] {
    let has_content = |line: &Line<'_>| !matches!(line.shape, Shape::Blank | Shape::Rule);
    let end = lines.iter().rposition(has_content).map_or(0, |last| last + 1);
    &lines[lines.iter().position(has_content).unwrap_or(0)..end]
}

fn next_column(column: usize, blank: u8) -> usize {
    if blank == b'\t' { column / 4 * 4 + 4 } else { column + 1 }
}

fn marker_length(text: &str) -> Option<usize> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let signs: &[u8] = if digits == 0 { b"-*+" } else { b".)" };
    let is_marker = digits < 10 && signs.contains(text.as_bytes().get(digits)?);
    (is_marker && matches!(text.as_bytes().get(digits + 1), None | Some(b' ' | b'\t'))).then_some(digits + 1)
}

fn is_rule(text: &str) -> bool {
    let is_made_of = |sign: u8| text.bytes().all(|byte| byte == sign || byte == b' ') && text.len() >= 3;
    [b'-', b'*', b'_'].into_iter().any(is_made_of) || ["<hr>", "<hr/>", "<hr />"].contains(&text)
}

fn definition<'t>(line: &Line<'t>) -> Option<(&'t str, &'t str)> {
    let (label, rest) = line.text.strip_prefix('[').filter(|_| line.indent < 4)?.split_once(']')?;
    let rest = rest.strip_prefix(':')?.trim_start();
    let (target, title) = rest.split_once(' ').unwrap_or((rest, ""));
    let is_title = title.is_empty() || title.trim_start().starts_with(['"', '\'', '(']);
    let is_definition = is_title && !label.starts_with('^') && (1..LONGEST_TARGET).contains(&target.len());
    is_definition.then(|| (label, target.trim_matches(['<', '>'])))
}

/// What a line of `<details>` and `<summary>` tags says. Such a fold is undone, because it spans many notes.
fn without_fold(text: &str) -> Option<&str> {
    let rest = ["<details>", "<details open>", "</details>"].iter().find_map(|tag| text.strip_prefix(tag));
    let summary = rest.unwrap_or(text).trim_start().strip_prefix("<summary>");
    match summary {
        Some(summary) => summary.strip_suffix("</summary>"),
        None => rest,
    }
}

fn mark_underlined_heading(lines: &mut [Line<'_>]) {
    let [line, under, ..] = lines else { return };
    let is_made_of = |sign: u8| under.text.len() >= 2 && under.text.bytes().all(|byte| byte == sign);
    let level = if is_made_of(b'=') { 1 } else { 2 };
    if line.shape == Shape::Text && line.indent < 4 && !line.text.starts_with('<') && (level == 1 || is_made_of(b'-')) {
        line.shape = Shape::Heading(level);
        *under = Line::new("", under.number);
    }
}

/// What ends a run of lines that hold no headings and no notes.
#[derive(Clone, Copy)]
enum Closer {
    /// A line of at least so many of this sign.
    Fence(u8, usize),
    Comment,
    Contents,
}

impl Closer {
    /// The closer of what `text` opens.
    fn of(text: &str) -> Option<Self> {
        if let Some(comment) = text.strip_prefix("<!--") {
            let comment = comment.trim_start().to_ascii_lowercase();
            let opens_contents = ["toc ", "toc-->", "begin munge: generated_toc", "start doctoc"]
                .iter()
                .any(|word| comment.starts_with(word));
            return if opens_contents {
                Some(Self::Contents)
            } else {
                (!comment.contains("-->")).then_some(Self::Comment)
            };
        }
        let sign = text.bytes().next().filter(|sign| b"`~:".contains(sign))?;
        let length = text.bytes().take_while(|byte| *byte == sign).count();
        (length >= 3 && !text[length..].contains(char::from(sign))).then_some(Self::Fence(sign, length))
    }

    fn family(self) -> u8 {
        match self {
            Self::Fence(sign, _) => sign,
            Self::Comment => b'!',
            Self::Contents => b'#',
        }
    }

    fn closes(self, text: &str) -> bool {
        match self {
            Self::Fence(sign, length) => text.len() >= length && text.bytes().all(|byte| byte == sign),
            Self::Comment => text.contains("-->"),
            Self::Contents => text.strip_prefix("<!--").is_some_and(|comment| {
                let comment = comment.trim_start().to_ascii_lowercase();
                ["/toc", "tocstop", "end "].iter().any(|word| comment.starts_with(word))
            }),
        }
    }
}

/// Marks `lines` up to `closer`, or up to the end of the list item. Gives their count, unless neither comes.
fn mark_verbatim(lines: &mut [Line<'_>], closer: Closer, in_list: bool) -> Option<usize> {
    let ends_item =
        |line: &Line<'_>| in_list && line.indent < 2 && matches!(line.shape, Shape::Bullet | Shape::Heading(_));
    let end = lines.iter().position(|line| closer.closes(line.text) || ends_item(line))?;
    let count = end + usize::from(!ends_item(&lines[end]));
    for line in &mut lines[..count] {
        (line.shape, line.in_list) = (Shape::Verbatim, in_list);
    }
    Some(count)
}
