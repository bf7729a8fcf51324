//! Splits a script, or a session that a guide shows, into commands and their words. Nothing is expanded.

use std::ops::Range;

use crate::pattern;

/// A word as the program gets it.
#[derive(Debug, Default)]
pub(super) struct Word {
    pub(super) text: String,
    /// For each byte of the text, its offset in the script.
    offsets: Vec<usize>,
}

impl Word {
    /// The bytes of the script that spell `part` of the text, which is not empty.
    pub(super) fn written(&self, part: Range<usize>) -> Range<usize> {
        self.offsets[part.start]..self.offsets[part.end - 1] + 1
    }

    fn push(&mut self, script: &str, part: Range<usize>) {
        self.text.push_str(&script[part.clone()]);
        self.offsets.extend(part);
    }
}

#[derive(Debug, Default)]
pub(super) struct Line {
    pub(super) words: Vec<Word>,
    /// The file that `>` sends its output to.
    pub(super) output: Option<String>,
    /// The bytes of the here-document that it reads, or that the command before its pipe does.
    pub(super) input: Option<Range<usize>>,
}

/// The commands of `script`.
pub(super) fn commands(script: &str) -> Vec<Line> {
    // A continued line may have a comment after its sign, lines of comment after it, and the shell's second prompt.
    let gap = pattern!(r"\A(?:[ \t]+|(?:\\(?:[ \t]+#[^\n]*)?|[`^])[ \t]*\n(?:[ \t]*#[^\n]*\n)*(?:> )?|#[^\n]*)");
    let here = pattern!(r#"\A<<-?[ \t]*["'\\]?(\w+)["']?"#);
    let (mut lines, mut at) = (vec![Line::default()], 0);
    // The word that ends a here-document whose text is yet to start, and the index of its command.
    let mut waiting: Option<(&str, usize)> = None;
    while let Some(first) = script[at..].chars().next() {
        let (rest, last) = (&script[at..], lines.len() - 1);
        if let Some(found) = gap.find(rest) {
            at += found.end();
        } else if let Some(found) = here.captures(rest) {
            waiting = found.get(1).map(|end| (end.as_str(), last));
            at += found[0].len();
        } else if first == '>' && !lines[last].words.is_empty() {
            at += rest.len() - rest.trim_start_matches(['>', ' ']).len();
            lines[last].output = Some(word(script, &mut at).text);
        } else if "\n;|&()>".contains(first) {
            at += 1;
            if let Some((end, reader)) = waiting.take_if(|_| first == '\n') {
                let body = script[at..].split_inclusive('\n').take_while(|line| line.trim() != end);
                let range = at..at + body.map(str::len).sum::<usize>();
                lines[reader..].iter_mut().for_each(|line| line.input = Some(range.clone()));
                at = range.end;
            }
            lines.push(Line::default());
        } else {
            lines[last].words.push(word(script, &mut at));
        }
    }
    lines
}

/// Reads the word at `at`, and moves past it.
fn word(script: &str, at: &mut usize) -> Word {
    // What a tool or the reader is to fill in stays in one piece, whatever it holds.
    let blank = pattern!(r"\A(?:\{\{[^\n{}]*\}\}|\$\([^\n()]*\)|\$\{[^\n{}]*\}|<[\w$][^\n<>]*>)");
    let quoted = pattern!(r#"(?s)\A(?:'[^']*'|"(?:[^"\\]|\\.)*")"#);
    let mut word = Word::default();
    while let Some(letter) = script[*at..].chars().next().filter(|letter| !" \t\n;|&()>".contains(*letter)) {
        let (rest, start) = (&script[*at..], *at);
        if let Some(found) = "{$<".contains(letter).then(|| blank.find(rest)).flatten() {
            *at += found.end();
            word.push(script, start..*at);
        } else if let Some(found) = "'\"".contains(letter).then(|| quoted.find(rest)).flatten() {
            *at += found.end();
            let inner = start + 1..*at - 1;
            let escapes = pattern!(r#"\\[\\"$`\n]"#).find_iter(&script[inner.clone()]).filter(|_| letter == '"');
            let mut from = inner.start;
            for escape in escapes {
                word.push(script, from..inner.start + escape.start());
                from = inner.start + if escape.as_str().ends_with('\n') { escape.end() } else { escape.start() + 1 };
            }
            word.push(script, from..inner.end);
        } else if let Some(escaped) = rest.strip_prefix('\\').and_then(|rest| rest.chars().next()) {
            *at += 1 + escaped.len_utf8();
            word.push(script, start + 1..if escaped == '\n' { start + 1 } else { *at });
        } else {
            *at += letter.len_utf8();
            word.push(script, start..*at);
        }
    }
    word
}
