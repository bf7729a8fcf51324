//! The blocks of a doc comment: paragraphs, headings, code, lists and link definitions.

use rustc_hash::FxHashMap;

use super::inline::SCHEMES;
use crate::markers::unindent;

pub(super) enum Block<'t> {
    Paragraph(String),
    Heading(&'t str),
    Code(String),
    List { items: Vec<Item<'t>>, is_loose: bool },
}

pub(super) struct Item<'t> {
    /// Empty after a bullet.
    pub(super) number: &'t str,
    pub(super) paragraphs: Vec<String>,
}

/// The URL of each `[text]: URL` line, by its text.
pub(super) type Definitions<'t> = FxHashMap<&'t str, &'t str>;

/// Reads `lines`, which share no indentation and whose blank ones are empty.
pub(super) fn parse<'t>(lines: &[&'t str]) -> (Vec<Block<'t>>, Definitions<'t>) {
    let (mut blocks, mut definitions) = (Vec::new(), Definitions::default());
    let mut at = 0;
    while at < lines.len() {
        let rest = &lines[at..];
        let flush = rest.iter().take_while(|line| !line.is_empty() && !is_indented(line)).count();
        if rest[0].is_empty() {
            at += 1;
            continue;
        }
        let prose = flush - unindented_start(&rest[..flush], rest.get(flush).copied());
        match rest[..prose] {
            [] => {}
            [line] if is_heading(line) => blocks.push(Block::Heading(line[1..].trim())),
            [line] if stands_alone(lines, at) && reads_as_title(line) => blocks.push(Block::Heading(line.trim())),
            _ => blocks.extend(paragraph(&rest[..prose], &mut definitions).map(Block::Paragraph)),
        }
        at += prose;
        if prose < flush || flush == 0 {
            let span = indented_span(&lines[at..], flush - prose);
            blocks.push(match list_marker(span[0]) {
                Some((number, _)) => list(span, !number.is_empty(), &mut definitions),
                None => Block::Code(unindent(span).iter().flat_map(|line| [line, "\n"]).collect()),
            });
            at += span.len();
        }
    }
    (blocks, definitions)
}

fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

/// How many of the last `flush` lines start the list or the code that `next` goes on with, though not indented.
fn unindented_start(flush: &[&str], next: Option<&str>) -> usize {
    if next.is_none_or(|next| next.is_empty() || list_marker(next).is_some()) {
        return 0;
    }
    let items = flush.iter().rev().take_while(|line| list_marker(line).is_some()).count();
    items.max(usize::from(flush.last().is_some_and(|line| line.ends_with(['{', '\\']))))
}

/// The code or the list that `lines` start with. The first `adopted` of them count as indented.
fn indented_span<'l, 't>(lines: &'l [&'t str], adopted: usize) -> &'l [&'t str] {
    let mut takes_flush_items = adopted > 0 && list_marker(lines[0]).is_some();
    let mut end = adopted.max(1);
    for (at, line) in lines.iter().enumerate().skip(end) {
        if line.is_empty() {
            takes_flush_items = false;
        } else if is_indented(line) || takes_flush_items && list_marker(line).is_some() {
            end = at + 1;
        } else {
            break;
        }
    }
    let closes_code = lines.get(end).is_some_and(|line| line.starts_with('}'));
    &lines[..end + usize::from(closes_code)]
}

fn is_heading(line: &str) -> bool {
    line.strip_prefix('#').is_some_and(|title| is_indented(title) && !title.trim().is_empty())
}

/// Whether the line at `at` has a blank line on each side, and a paragraph after those.
fn stands_alone(lines: &[&str], at: usize) -> bool {
    at > 0 && matches!(lines[at - 1..], ["", _, "", next, ..] if !is_indented(next))
}

/// Whether `line` is a heading of the kind that Go had before `#`.
fn reads_as_title(line: &str) -> bool {
    let line = line.trim();
    let after = |sign| line.split(sign).skip(1);
    line.starts_with(char::is_uppercase)
        && line.ends_with(char::is_alphanumeric)
        && !line.contains(|letter| ";:!?+*/=[]{}_^°&§~%#@<\">\\".contains(letter))
        && after('\'').all(|rest| rest == "s" || rest.starts_with("s "))
        && after('.').all(|rest| !rest.starts_with(' '))
}

/// The number of the item that `line` starts, which is empty after a bullet, and the item's text.
fn list_marker(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let (number, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let text =
        if number.is_empty() { rest.strip_prefix(['•', '*', '+', '-']) } else { rest.strip_prefix(['.', ')']) }?;
    is_indented(text).then(|| (number, text.trim()))
}

fn list<'t>(lines: &[&'t str], is_numbered: bool, definitions: &mut Definitions<'t>) -> Block<'t> {
    let item_start = |line: &'t str| list_marker(line).filter(|(number, _)| number.is_empty() != is_numbered);
    let items = lines.chunk_by(|_, next| item_start(next).is_none()).filter_map(|lines| {
        let (number, first) = item_start(lines[0])?;
        let lines: Vec<_> = std::iter::once(first).chain(lines[1..].iter().map(|line| line.trim())).collect();
        let paragraphs = lines.split(|line| line.is_empty()).filter_map(|part| paragraph(part, definitions)).collect();
        Some(Item { number, paragraphs })
    });
    Block::List { items: items.collect(), is_loose: lines.contains(&"") }
}

/// The text of `lines`, unless they all define links.
fn paragraph<'t>(lines: &[&'t str], definitions: &mut Definitions<'t>) -> Option<String> {
    let Some(defined) = lines.iter().map(|line| definition(line)).collect::<Option<Vec<_>>>() else {
        return Some(lines.join("\n"));
    };
    for (text, url) in defined {
        definitions.entry(text).or_insert(url);
    }
    None
}

fn definition(line: &str) -> Option<(&str, &str)> {
    let (text, url) = line.strip_prefix('[')?.split_once("]:")?;
    let (scheme, _) = url.trim().split_once("://")?;
    (is_indented(url) && SCHEMES.contains(&scheme)).then(|| (text, url.trim()))
}
