//! Splits raw HTML with html5ever's tokenizer, keeping each tag's own text.

use std::{cell::RefCell, ops::Range};

use html5ever::tokenizer::{self, BufferQueue, Tag, TagKind, TokenSink, TokenSinkResult, Tokenizer, states::RawKind};
use portolan_model::scan;

/// A part of raw HTML.
pub(crate) enum Token {
    /// Text, with its character references decoded.
    Text(String),
    /// A start or end tag, and where it is written.
    Tag(Tag, Range<usize>),
    Comment(String),
}

struct Sink<F> {
    tokens: RefCell<Vec<tokenizer::Token>>,
    is_real: F,
}

impl<F: Fn(&str) -> bool> TokenSink for Sink<F> {
    type Handle = ();

    fn process_token(&self, token: tokenizer::Token, _line: u64) -> TokenSinkResult<()> {
        let starts_code = matches!(&token, tokenizer::Token::TagToken(tag)
            if tag.kind == TagKind::StartTag && holds_code(&tag.name) && (self.is_real)(&tag.name));
        self.tokens.borrow_mut().push(token);
        if starts_code { TokenSinkResult::RawData(RawKind::Rawtext) } else { TokenSinkResult::Continue }
    }
}

/// The tokens of `html`. Whatever is neither a whole tag nor a comment is text. So is all that a `script` or a `style`
/// holds, if `is_real` says that a tag of that name is no mere placeholder.
pub(crate) fn tokenize(html: &str, is_real: impl Fn(&str) -> bool) -> Vec<Token> {
    tokenize_with(html, is_real, simple_token)
}

/// Gives the token that a part of some HTML is, where that takes no tokenizer.
type ShortCut = fn(&str, Range<usize>) -> Option<Token>;

/// Generated pages are mostly text with no reference in it, and tags with no attribute.
fn simple_token(html: &str, part: Range<usize>) -> Option<Token> {
    let Some(inner) = html[part.clone()].strip_prefix('<') else {
        let is_plain = !scan::has_byte(&html[part.clone()], scan::one_of(b"&\r\0"));
        return is_plain.then(|| Token::Text(html[part].to_owned()));
    };
    let (kind, name) = inner.strip_prefix('/').map_or((TagKind::StartTag, inner), |name| (TagKind::EndTag, name));
    let is_name = |name: &&str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase());
    let name = name.strip_suffix('>').filter(is_name).filter(|name| !holds_code(name))?.into();
    Some(Token::Tag(Tag { kind, name, self_closing: false, attrs: Vec::new(), had_duplicate_attributes: false }, part))
}

fn holds_code(name: &str) -> bool {
    matches!(name, "script" | "style")
}

fn tokenize_with(html: &str, is_real: impl Fn(&str) -> bool, short_cut: ShortCut) -> Vec<Token> {
    let tokenizer = Tokenizer::new(Sink { tokens: RefCell::default(), is_real }, Default::default());
    let queue = BufferQueue::default();
    let mut tokens = Vec::new();
    // The tokenizer gives no offsets, so it is fed up to each bracket, which tells where a tag starts and ends.
    let cuts = scan::positions(html.as_bytes(), scan::one_of(b"<>"));
    let cuts = cuts.map(|at| at + usize::from(html.as_bytes()[at] == b'>'));
    // The tokenizer is idle at the start, and after a tag that opens no code.
    let (mut start, mut pending, mut is_idle) = (0, None, true);
    for end in cuts.chain([html.len()]) {
        if start == end {
            continue;
        }
        if let Some(token) = is_idle.then(|| short_cut(html, start..end)).flatten() {
            tokens.push(token);
            start = end;
            continue;
        }
        let mut opens = html[start..end].starts_with('<').then_some(start);
        queue.push_back(html[start..end].into());
        let _ = tokenizer.feed(&queue);
        pending = pending.or_else(|| opens.take());
        for token in tokenizer.sink.tokens.take() {
            let written = pending.unwrap_or(start)..end;
            match token {
                tokenizer::Token::CharacterTokens(text) => {
                    // A bracket that comes back as text, as in `a < b`, opened no tag. The next one still may.
                    if &*text == "<" {
                        pending = opens.take();
                    }
                    tokens.push(Token::Text(text.into()));
                    continue;
                }
                tokenizer::Token::TagToken(tag) => tokens.push(Token::Tag(tag, written)),
                tokenizer::Token::CommentToken(text) if html[written.clone()].starts_with("<!--") => {
                    tokens.push(Token::Comment(text.into()));
                }
                tokenizer::Token::CommentToken(_) | tokenizer::Token::DoctypeToken(_) => {
                    tokens.push(Token::Text(html[written].to_owned()));
                }
                _ => continue,
            }
            pending = None;
        }
        is_idle =
            matches!(tokens.last(), Some(Token::Tag(tag, written)) if written.end == end && !holds_code(&tag.name));
        start = end;
    }
    match pending {
        Some(unfinished) => tokens.push(Token::Text(html[unfinished..].to_owned())),
        None => {
            tokenizer.end();
            tokens.extend(tokenizer.sink.tokens.take().into_iter().filter_map(|token| match token {
                tokenizer::Token::CharacterTokens(text) => Some(Token::Text(text.into())),
                _ => None,
            }));
        }
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(html: &str) -> String {
        let show = |token| match token {
            Token::Text(text) => text,
            Token::Tag(_, written) => format!("[{}]", &html[written]),
            Token::Comment(_) => "[comment]".into(),
        };
        tokenize(html, |_| true).into_iter().map(show).collect()
    }

    #[test]
    fn tags_keep_their_own_text() {
        assert_eq!(
            shown("a < b <<NAME x='>'> &amp<i><!-- <b> --> <?php ?>"),
            "a < b <[<NAME x='>'>] &[<i>][comment] <?php ?>"
        );
    }

    #[test]
    fn text_after_a_lone_bracket_is_shown_once() {
        assert_eq!(shown("a < b <name> c <= &lt; d"), "a < b [<name>] c <= < d");
    }

    #[test]
    fn the_short_cut_gives_what_the_tokenizer_gives() {
        let pieces = ["<p>", "</p>", "<script>", "</script>", "<a b='", "'", ">", "<", "a\n", "&amp", "<!--", "-->"];
        let show = |token| match token {
            Token::Text(text) => text,
            Token::Tag(tag, written) => format!("{tag:?}{written:?}"),
            Token::Comment(text) => format!("[{text}]"),
        };
        for number in 0..pieces.len().pow(4) {
            let html: String = (0..4).map(|at| pieces[number / pieces.len().pow(at) % pieces.len()]).collect();
            let shown = |short_cut| tokenize_with(&html, |_| true, short_cut).into_iter().map(show).collect::<String>();
            assert_eq!(shown(simple_token), shown(|_, _| None), "{html}");
        }
    }

    #[test]
    fn an_unfinished_tag_is_text() {
        assert_eq!(shown("<b>x <img src='a"), "[<b>]x <img src='a");
    }
}
