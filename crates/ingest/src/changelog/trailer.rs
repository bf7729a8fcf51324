//! Finds the list of pull requests, authors and SIGs that ends a note.
//!
//! It is read backwards from where a block ends, one token at a time, and then accepted group by group. That covers
//! `([#1](…), [@a](…)) [SIG Node]`, `[calico 1](…) (@a)`, `by @a in URL` and `#1 #2`, and their hand-edited forms.

use std::ops::Range;

use super::{forge::Ticket, source::Source};

const MOST_TOKENS: usize = 200;
const LONGEST_LINK: usize = 600;
/// After one of these, a reference is part of the sentence, as in `Reverts #901`.
#[rustfmt::skip]
const BINDING_WORDS: &[&str] = &[
    "also", "and", "as", "at", "by", "close", "closes", "fix", "fixes", "for", "from", "in", "is", "issue", "like", "of",
    "on", "or", "pr", "ref", "resolves", "revert", "reverts", "see", "than", "thanks", "to", "via", "with",
];

/// The end of a note, or of one of its blocks.
pub(super) struct Trailer<'t> {
    pub(super) range: Range<usize>,
    /// In reading order.
    pub(super) credits: Vec<Credit<'t>>,
}

/// A part of a trailer that says something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Credit<'t> {
    /// A pull request or an issue. `number` is what the label says.
    Number {
        label: &'t str,
        number: u64,
        url: Option<&'t str>,
    },
    Author {
        handle: &'t str,
        url: Option<&'t str>,
    },
    Commit {
        label: &'t str,
        url: Option<&'t str>,
    },
    /// A list of SIGs.
    Areas(&'t str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token<'t> {
    Open,
    Close,
    By,
    Credit(Credit<'t>),
}

/// Which kinds of credit a group has.
#[derive(Clone, Copy, Default)]
struct Seen {
    number: bool,
    author: bool,
    commit: bool,
}

impl Seen {
    fn add(&mut self, credit: &Credit<'_>) {
        self.number |= matches!(credit, Credit::Number { .. });
        self.author |= matches!(credit, Credit::Author { .. });
        self.commit |= matches!(credit, Credit::Commit { .. });
    }

    fn is_full(self) -> bool {
        self.number && self.author
    }
}

impl<'t> Trailer<'t> {
    /// The trailer of `tokens`, which run backwards.
    fn new(range: Range<usize>, tokens: &[(usize, Token<'t>)]) -> Self {
        let credit =
            |(_, token): &(usize, Token<'t>)| if let Token::Credit(credit) = token { Some(*credit) } else { None };
        Self { range, credits: tokens.iter().rev().filter_map(credit).collect() }
    }

    /// Whether it names both a pull request and an author.
    pub(super) fn is_full(&self) -> bool {
        let mut seen = Seen::default();
        self.credits.iter().for_each(|credit| seen.add(credit));
        seen.is_full()
    }
}

/// The trailers of a note's Markdown, in reading order.
pub(super) fn find_all<'t>(source: &Source<'t>, text: &'t str) -> Vec<Trailer<'t>> {
    let mut trailers: Vec<Trailer<'t>> = Vec::new();
    // A generator appends its trailer whatever the note ends with, and editors write on after it.
    let mut ends = possible_ends(text);
    ends.sort_unstable();
    for (end, must_be_full) in ends.into_iter().rev() {
        if trailers.last().is_none_or(|later| end <= later.range.start) {
            trailers.extend(ending(source, &text[..end]).filter(|trailer| !must_be_full || trailer.is_full()));
        }
    }
    trailers.reverse();
    trailers
}

/// The offsets at which a trailer may end, each with whether only a full one counts there.
fn possible_ends(text: &str) -> Vec<(usize, bool)> {
    let mut ends = vec![(text.len(), false)];
    let (mut in_fence, mut is_blank) = (false, false);
    for at in memchr::memchr_iter(b'\n', text.as_bytes()) {
        let next = text[at + 1..].trim_start_matches(' ');
        let ends_block = next.starts_with('\n') || ["- ", "* ", "+ "].iter().any(|bullet| next.starts_with(bullet));
        ends.extend((!is_blank).then_some((at, in_fence || !ends_block)));
        is_blank = next.trim_start_matches('\t').starts_with('\n');
        in_fence ^= next.starts_with("```");
    }
    for at in memchr::memchr_iter(b')', text.as_bytes()) {
        let rest = &text[at + 1..];
        if rest.starts_with(", closes ") {
            ends.push((at + 1, false));
        } else if text[..at].ends_with(')') && !rest.is_empty() {
            let sigs = rest
                .strip_prefix(" [SIG ")
                .and_then(|list| list.bytes().take(LONGEST_LINK).position(|byte| byte == b']'));
            ends.push((at + 1 + sigs.map_or(0, |length| length + " [SIG ]".len()), true));
        }
    }
    ends
}

/// The trailer that `text` ends with.
pub(super) fn ending<'t>(source: &Source<'t>, text: &'t str) -> Option<Trailer<'t>> {
    let text = text.trim_end();
    let text = text.strip_suffix('.').unwrap_or(text);
    let tokens = tokens(source, text);
    let kept = &tokens[..accepted(text, &tokens)];
    Some(Trailer::new(kept.last()?.0..text.len(), kept))
}

/// The credits that open `text`, as in `#1 abc1234 Thanks @a! - …`, and the text after them.
pub(super) fn leading<'t>(source: &Source<'t>, text: &'t str) -> Option<(Trailer<'t>, &'t str)> {
    let (head, rest) = text.starts_with('[').then(|| text.split_once("! - "))??;
    let tokens = tokens(source, head);
    let is_whole = tokens.last()?.0 == 0;
    is_whole.then(|| (Trailer::new(0..head.len(), &tokens), rest))
}

/// The references that are set off inside `text`: a number that opens it, and those that open a pair of brackets.
pub(super) fn embedded<'t>(source: &Source<'t>, text: &'t str) -> impl Iterator<Item = Trailer<'t>> {
    let starts = std::iter::once(0).chain(memchr::memchr_iter(b'(', text.as_bytes()).map(|at| at + 1));
    let numbers = starts.map(|start| &text[start..]).filter(|rest| rest.starts_with('#') || rest.starts_with("[#"));
    numbers.take(MOST_TOKENS).filter_map(|rest| {
        let mut depth = 0;
        let length = rest.bytes().take(LONGEST_LINK).take_while(|byte| {
            depth += i32::from(*byte == b'(') - i32::from(*byte == b')');
            depth >= 0
        });
        let inner = &rest[..rest.floor_char_boundary(length.count())];
        let opens_note = rest.len() == text.len();
        let first = inner.split(if opens_note { [' ', '\n'] } else { [';', ','] }).next()?.trim_end_matches(':');
        [inner, first].into_iter().find_map(|part| ending(source, part).filter(|trailer| trailer.range.start == 0))
    })
}

/// How many of `tokens`, which run backwards, are a trailer and not the end of a sentence.
fn accepted(text: &str, tokens: &[(usize, Token<'_>)]) -> usize {
    let (mut count, mut depth) = (0, 0);
    let (mut group, mut all) = (Seen::default(), Seen::default());
    // Once a group in brackets has named the pull request, only more groups like it belong to the trailer.
    let mut model: Option<Seen> = None;
    for (index, (start, token)) in tokens.iter().enumerate() {
        match token {
            Token::Open => depth -= 1,
            Token::Close => depth += 1,
            Token::By => {}
            Token::Credit(credit) => [&mut group, &mut all].into_iter().for_each(|seen| seen.add(credit)),
        }
        let follows_text = matches!(tokens.get(index + 1), None | Some((_, Token::Close)));
        let is_whole = match token {
            Token::Open => (depth <= 0 || group.is_full()) && (group.number || group.author || group.commit),
            Token::By => depth <= 0 && all.is_full() && group.author,
            Token::Credit(Credit::Areas(_)) => tokens.len() == 1 && text[..*start].trim_end().ends_with('.'),
            Token::Close => false,
            Token::Credit(_) => depth <= 0 && follows_text && all.number && !is_bound(&text[..*start]),
        };
        if !is_whole {
            continue;
        }
        let fits = |model: Seen| match token {
            Token::Open => group.is_full() || !model.is_full(),
            _ => !group.number && !model.author,
        };
        if !model.is_none_or(fits) {
            break;
        }
        count = index + 1;
        match token {
            Token::By => break,
            Token::Open if group.number => model = Some(group),
            _ => {}
        }
        (group, depth) = (Seen::default(), 0);
    }
    count
}

fn is_bound(before: &str) -> bool {
    let before = before.trim_end().trim_end_matches(':');
    let length = before.bytes().rev().take_while(u8::is_ascii_alphabetic).count();
    BINDING_WORDS.iter().any(|word| word.eq_ignore_ascii_case(&before[before.len() - length..]))
}

/// The tokens that `text` ends with, last first, each with its offset.
fn tokens<'t>(source: &Source<'t>, text: &'t str) -> Vec<(usize, Token<'t>)> {
    let mut tokens = Vec::with_capacity(8);
    let mut rest = text;
    if !text.ends_with([')', ']'])
        && let Some((before, sigs)) = split_tail(text, "Courtesy of ").filter(|(_, sigs)| sigs.starts_with("SIG"))
    {
        tokens.push((before.len(), Token::Credit(Credit::Areas(sigs))));
        rest = before;
    }
    for _ in 0..MOST_TOKENS {
        rest = rest.trim_end();
        let (before, token) = match rest.as_bytes().last() {
            Some(b',' | b';' | b'&') => (&rest[..rest.len() - 1], None),
            Some(b'!') if matches!(tokens.last(), Some((_, Token::Close))) => (&rest[..rest.len() - 1], None),
            Some(b'/' | b'|') if text[rest.len()..].starts_with(['#', '[']) => (&rest[..rest.len() - 1], None),
            Some(b'(' | b'[') => (&rest[..rest.len() - 1], Some(Token::Open)),
            Some(b')') => match last_link(rest) {
                Some((before, label, url)) => match linked(label, url) {
                    Some(credit) => (before, Some(Token::Credit(credit))),
                    None => break,
                },
                None => (&rest[..rest.len() - 1], Some(Token::Close)),
            },
            _ => match bracketed(source, rest).or_else(|| last_word(rest)) {
                Some(found) => found,
                None if rest.ends_with(']') => (&rest[..rest.len() - 1], Some(Token::Close)),
                None => break,
            },
        };
        tokens.extend(token.map(|token| (before.len(), token)));
        rest = before;
    }
    tokens
}

/// Splits `text` at the last `separator` that is near its end.
fn split_tail<'t>(text: &'t str, separator: &str) -> Option<(&'t str, &'t str)> {
    let start = text.ceil_char_boundary(text.len().saturating_sub(LONGEST_LINK));
    let at = start + memchr::memmem::rfind(&text.as_bytes()[start..], separator.as_bytes())?;
    Some((&text[..at], &text[at + separator.len()..]))
}

/// The offset of the last `a` or `b` that is near the end of `text`.
fn last_of(text: &str, a: u8, b: u8) -> Option<usize> {
    let start = text.len().saturating_sub(LONGEST_LINK);
    memchr::memrchr2(a, b, &text.as_bytes()[start..]).map(|at| start + at)
}

/// What stands before the inline link that `text` ends with, its label and its target.
fn last_link(text: &str) -> Option<(&str, &str, &str)> {
    let inner = text.strip_suffix(')')?;
    let open = last_of(inner, b'(', b')').filter(|at| inner.as_bytes()[*at] == b'(')?;
    let (before, label) = last_label(&inner[..open])?;
    Some((before, label, inner[open + 1..].trim()))
}

/// What stands before the `[label]` that `text` ends with, and the label.
fn last_label(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_suffix(']')?;
    let open = last_of(inner.strip_suffix("[bot]").unwrap_or(inner), b'[', b'[')?;
    Some((&inner[..open], inner[open + 1..].trim()))
}

/// The list of SIGs, or the reference link, that `text` ends with.
fn bracketed<'t>(source: &Source<'t>, text: &'t str) -> Option<(&'t str, Option<Token<'t>>)> {
    let (before, label) = last_label(text).filter(|(_, label)| *label != "bot")?;
    if label.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("SIG ")) {
        return Some((before, Some(Token::Credit(Credit::Areas(&label[4..])))));
    }
    let (before, shown) = last_label(before).unwrap_or((before, label));
    let credit = match source.target(label).or_else(|| source.target(shown)) {
        Some(url) => linked(shown, url),
        None => {
            bare(shown).or((shown.len() == 7 && is_hash(shown)).then_some(Credit::Commit { label: shown, url: None }))
        }
    };
    Some((before, Some(Token::Credit(credit?))))
}

fn last_word(text: &str) -> Option<(&str, Option<Token<'_>>)> {
    let length = text.bytes().rev().take(LONGEST_LINK).take_while(|byte| !b" \t\n(),;".contains(byte)).count();
    let word = text.get(text.len() - length..)?;
    // The space after a sentence is sometimes left out.
    let word = word.rfind(".#").map_or(word, |at| &word[at + 1..]);
    let word = word.strip_prefix('[').unwrap_or(word);
    // Numbers may be joined, as in `#1/#2`.
    let word = if word.starts_with('#') { word.rsplit(['/', '|']).next()? } else { word };
    let token = match word {
        "-" | "and" | "in" | "PR" | "thanks" | "Thanks" => None,
        "by" => Some(Token::By),
        _ => Some(Token::Credit(bare(word)?)),
    };
    Some((&text[..text.len() - word.len()], token))
}

/// What a word that is no Markdown link credits.
fn bare(word: &str) -> Option<Credit<'_>> {
    if let Some(number) = word.strip_prefix(['#', '!']).or_else(|| word.strip_prefix("GH-")) {
        return Some(Credit::Number { label: word, number: digits(number)?, url: None });
    }
    if let Some(handle) = word.strip_prefix('@') {
        return is_handle(handle).then_some(Credit::Author { handle, url: None });
    }
    if is_hash(word) && word.len() <= 12 && word.contains(char::is_alphabetic) && word.contains(char::is_numeric) {
        return Some(Credit::Commit { label: word, url: None });
    }
    let ticket = Ticket::parse(word.trim_matches(['<', '>']))?;
    Some(Credit::Number { label: "", number: ticket.number, url: Some(ticket.url) })
}

/// What a link credits. A link whose label is a phrase is part of the text.
fn linked<'t>(label: &'t str, url: &'t str) -> Option<Credit<'t>> {
    if let Some(handle) = label.strip_prefix('@') {
        let handle = if handle.ends_with("[bot]") { handle } else { handle.trim_end_matches(']') };
        return (!handle.contains([' ', '/'])).then_some(Credit::Author { handle, url: Some(url) });
    }
    let label = label.trim_matches('`');
    if is_hash(label) && url.contains("/commit") {
        return Some(Credit::Commit { label, url: Some(url) });
    }
    if profile_handle(url).is_some_and(|handle| handle.eq_ignore_ascii_case(label)) {
        return Some(Credit::Author { handle: label, url: Some(url) });
    }
    let name = label.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = digits(&label[name.len()..])?;
    let is_short = name.trim_end_matches(['#', '!', ' ']).split(' ').count() == 1;
    let is_number = name == "#" || is_short && Ticket::parse(url).is_some_and(|ticket| ticket.number == number);
    is_number.then_some(Credit::Number { label: if label == url { "" } else { label }, number, url: Some(url) })
}

/// The handle in the address of someone's page at a forge.
pub(super) fn profile_handle(url: &str) -> Option<&str> {
    let handle = url.strip_prefix("https://github.com/").or_else(|| url.strip_prefix("https://gitlab.com/"))?;
    Some(handle.trim_end_matches('/')).filter(|handle| is_handle(handle))
}

fn digits(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

fn is_handle(handle: &str) -> bool {
    let name = handle.strip_suffix("[bot]").unwrap_or(handle);
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

fn is_hash(text: &str) -> bool {
    (7..=40).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
