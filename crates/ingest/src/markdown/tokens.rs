//! Splits raw HTML with html5ever's tokenizer, keeping each tag's own text.

use std::{cell::RefCell, ops::Range};

use html5ever::tokenizer::{self, BufferQueue, Tag, TagKind, TokenSink, TokenSinkResult, Tokenizer, states::RawKind};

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
            if tag.kind == TagKind::StartTag && matches!(&*tag.name, "script" | "style") && (self.is_real)(&tag.name));
        self.tokens.borrow_mut().push(token);
        if starts_code { TokenSinkResult::RawData(RawKind::Rawtext) } else { TokenSinkResult::Continue }
    }
}

/// The tokens of `html`. Whatever is neither a whole tag nor a comment is text. So is all that a `script` or a `style`
/// holds, if `is_real` says that a tag of that name is no mere placeholder.
pub(crate) fn tokenize(html: &str, is_real: impl Fn(&str) -> bool) -> Vec<Token> {
    let tokenizer = Tokenizer::new(Sink { tokens: RefCell::default(), is_real }, Default::default());
    let queue = BufferQueue::default();
    let mut tokens = Vec::new();
    // The tokenizer gives no offsets, so it is fed up to each bracket, which tells where a tag starts and ends.
    let cuts = html.match_indices(['<', '>']).map(|(at, bracket)| at + usize::from(bracket == ">"));
    let (mut start, mut pending) = (0, None);
    for end in cuts.chain([html.len()]) {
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
    fn an_unfinished_tag_is_text() {
        assert_eq!(shown("<b>x <img src='a"), "[<b>]x <img src='a");
    }
}
