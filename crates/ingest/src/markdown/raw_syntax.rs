//! Reports another tool's syntax that is about to show as text.

use comrak::nodes::Sourcepos;
use portolan_model::{Code, Diagnostic, guide::Generator, syntax::Extension};

use super::{Converter, material::ICON_SETS};

/// A kind of syntax.
pub(super) struct Sign {
    /// What it may start with.
    starts: &'static [&'static str],
    /// Whether the text after that makes it sure.
    goes_on: fn(&str) -> bool,
    name: &'static str,
    hint: &'static str,
}

/// How much of the text after a sign's start is looked at.
const NEAR: usize = 200;
/// How far from the start of its element a sign is looked for in the source.
const FAR: usize = 20_000;

const IN_A_BLOCK: &str = "start it on a line of its own, after a blank line, indented like the text around it";

/// Those that count only at the start of a line.
const LINE_SIGNS: [Sign; 9] = [
    Sign { starts: &["!!!", "???"], goes_on: has_word, name: "an admonition of MkDocs", hint: IN_A_BLOCK },
    Sign { starts: &["=== \"", "===+ \"", "===! \""], goes_on: |_| true, name: "a tab of MkDocs", hint: IN_A_BLOCK },
    Sign {
        starts: &[":::"],
        goes_on: has_word,
        name: "a directive between colons",
        hint: "if a plugin makes its text, as mkdocstrings does, write that into the guide",
    },
    Sign {
        starts: &["/// "],
        goes_on: has_word,
        name: "a block of MkDocs",
        hint: "turn on its `pymdownx.blocks` extension in mkdocs.yml, or write `> [!NOTE]`",
    },
    Sign { starts: &["--8<--"], goes_on: has_word, name: "a snippet", hint: "put its path in quotes" },
    Sign {
        starts: &["*["],
        goes_on: |rest| rest.contains("]:"),
        name: "an abbreviation",
        hint: "turn on `abbr` in mkdocs.yml, or write `<abbr title=\"…\">`",
    },
    Sign {
        starts: &["[TOC]", "[[TOC]]", "[[_TOC_]]", "[[toc]]"],
        goes_on: |rest| rest.trim().is_empty(),
        name: "the place of a table of contents",
        hint: "remove it; every page has an outline",
    },
    Sign {
        starts: &["$$"],
        goes_on: |rest| rest.trim().is_empty() || rest.contains("$$"),
        name: "math",
        hint: "math is not rendered; put it in a code block, or show an image",
    },
    Sign { starts: &["```"], goes_on: |rest| !rest.contains('`'), name: "a code fence", hint: IN_A_BLOCK },
];

/// Those that count anywhere. Each starts with a brace, a bracket or a colon.
const INLINE_SIGNS: [Sign; 9] = [
    Sign {
        starts: &["{++", "{--", "{~~", "{==", "{>>"],
        goes_on: |rest| ["++}", "--}", "~~}", "==}", "<<}"].iter().any(|end| rest.contains(end)),
        name: "Critic Markup",
        hint: "write `<ins>`, `<del>` or `<mark>`",
    },
    Sign {
        starts: &["]("],
        goes_on: |rest| rest.split_once(')').is_some_and(|(target, _)| target.contains(['/', '#', '.'])),
        name: "a Markdown link",
        hint: "write `%20` for a space in its address; inside HTML, leave a blank line after the tag before it",
    },
    Sign {
        starts: &["{{<", "{{%"],
        goes_on: has_word,
        name: "a shortcode of Hugo",
        hint: "close it with `>}}` or `%}}`, on the same page",
    },
    Sign {
        starts: &["{%"],
        goes_on: |rest| has_word(rest.trim_start_matches('-')) && rest.contains("%}"),
        name: "a statement of Jinja or Liquid",
        hint: "write out its result; Jinja is run only if mkdocs.yml has the `macros` plugin",
    },
    Sign {
        starts: &["{{{"],
        goes_on: |rest| has_word(rest) && rest.contains("}}}"),
        name: "a variable",
        hint: "write `{{< param NAME >}}`, and set it under `params` in portolan.yaml",
    },
    Sign {
        starts: &["{{"],
        goes_on: |rest| ["site.", "page.", "include."].iter().any(|table| rest.trim_start().starts_with(table)),
        name: "a variable of Liquid",
        hint: "write out its value, or write `{{< param NAME >}}` and set it under `params` in portolan.yaml",
    },
    Sign {
        starts: &["{:", "{ .md-"],
        goes_on: |rest| has_word(rest.trim_start_matches([' ', '.', '#', ':'])) && rest.contains('}'),
        name: "an attribute list",
        hint: "put it right after a link or an image, or on a line of its own under a paragraph",
    },
    Sign {
        starts: &["{/*"],
        goes_on: |rest| rest.contains("*/}"),
        name: "a comment of MDX",
        hint: "write `<!-- … -->`, or give the file the extension .mdx",
    },
    Sign {
        starts: &ICON_SETS,
        goes_on: |rest| rest.split(' ').next().is_some_and(|word| word.contains(':')),
        name: "an icon of MkDocs",
        hint: "remove it, or write an emoji",
    },
];

/// Only in a block of HTML is this surely meant as Markdown.
const BOLD: Sign = Sign {
    starts: &["**"],
    goes_on: |rest| rest.starts_with(char::is_alphabetic) && rest.contains("**"),
    name: "bold text",
    hint: "put a blank line between it and the HTML around it, or write `<strong>`",
};

const REFERENCE: Sign = Sign {
    starts: &["]["],
    goes_on: |rest| {
        rest.split_once(']').is_some_and(|(name, _)| name.starts_with(char::is_lowercase) || name.contains(' '))
    },
    name: "a link to an undefined reference",
    hint: "define it on a line of its own, as `[name]: address`",
};

/// Whether `text` ends with a bracket and several words. Tags such as `[api][fix]` and indexes have only one.
fn ends_link_text(text: &str) -> bool {
    let near = &text[text.ceil_char_boundary(text.len().saturating_sub(NEAR))..];
    near.rsplit_once('[').is_some_and(|(before, words)| {
        words.contains(' ')
            && !words.contains(']')
            && !before.ends_with(|last: char| last.is_alphanumeric() || last == ']')
    })
}

fn has_word(rest: &str) -> bool {
    rest.trim_start_matches(['+', ' ', '/', '"']).starts_with(char::is_alphabetic)
}

impl Converter<'_> {
    /// Reports the signs in `text`, which is part of the element at `position`.
    pub(super) fn report_raw_syntax(&mut self, text: &str, starts_line: bool, position: Sourcepos) {
        if self.dialect.is_none() {
            return;
        }
        if starts_line && text.starts_with(|first: char| first.is_ascii_punctuation()) {
            self.report_any(&LINE_SIGNS, text, position);
        }
        let is_template = self.dialect.is_some_and(|dialect| dialect.syntax.macros.is_some());
        for at in memchr::memchr3_iter(b'{', b':', b']', text.as_bytes()) {
            let rest = &text[at..];
            if rest.starts_with("][") && ends_link_text(&text[..at]) {
                self.report_any(&[REFERENCE], rest, position);
            }
            // What Jinja left has been reported, or is meant.
            let is_dealt_with = match rest.as_bytes() {
                [b':', next, ..] => !next.is_ascii_lowercase() || self.has(Extension::PythonMarkdown),
                [b']', next, ..] => *next != b'(',
                [b'{', b'{' | b'%', ..] => is_template,
                _ => false,
            };
            if !is_dealt_with {
                self.report_any(&INLINE_SIGNS, rest, position);
            }
        }
    }

    /// Like [`Self::report_raw_syntax`], for the text of a block of HTML, in which no Markdown is read.
    pub(super) fn report_raw_syntax_in_html(&mut self, text: &str, position: Sourcepos) {
        for line in text.lines() {
            self.report_raw_syntax(line.trim_start(), true, position);
            if let Some(at) = line.find("**").filter(|_| self.dialect.is_some()) {
                self.report_any(&[BOLD], &line[at..], position);
            }
        }
    }

    /// Whether the guide is read as MDX.
    pub(super) fn is_mdx(&self) -> bool {
        self.dialect.is_some_and(|dialect| dialect.generator == Generator::Docusaurus)
            || self.map.file().has_extension(&["mdx"])
    }

    fn report_any(&mut self, signs: &[Sign], text: &str, position: Sourcepos) {
        let near = &text[..text.floor_char_boundary(NEAR)];
        let near = near.lines().next().unwrap_or_default();
        let fitting = signs.iter().find_map(|sign| {
            let start = sign.starts.iter().find(|start| near.strip_prefix(**start).is_some_and(sign.goes_on))?;
            Some((sign, *start))
        });
        let Some((sign, start)) = fitting else { return };
        if self.raw_kinds.contains(&sign.name) || self.builder.in_code() {
            return;
        }
        let Some(at) = self.written_at(&near[..near.ceil_char_boundary(start.len() + 1)], position) else { return };
        self.raw_kinds.push(sign.name);
        let message = format!("{} shows as text", sign.name);
        let finding = Diagnostic::new(Code::RawSyntax, self.map.span_from(at, start.len()), message);
        self.report.push(finding.with_hint(sign.hint));
    }

    /// Where the element at `position` has `shown`, unless its author escaped that to show it.
    fn written_at(&self, shown: &str, position: Sourcepos) -> Option<usize> {
        let start = self.text.floor_char_boundary(self.map.offset(position.start));
        let end = self.map.offset(position.end).saturating_add(shown.len()).clamp(start, start + FAR);
        let at = start + self.text[start..self.text.floor_char_boundary(end)].find(shown)?;
        let next = self.verbatim.partition_point(|range| range.end <= at);
        let is_verbatim = self.verbatim.get(next).is_some_and(|range| range.contains(&at));
        let before = &self.text[start..at];
        let is_escaped = self.text[..at].ends_with('\\') || shown.starts_with(']') && before.contains("\\[");
        (!is_verbatim && !is_escaped).then_some(at)
    }
}
