//! Code blocks, and what a fence's info string asks for.

use std::borrow::Cow;

use comrak::nodes::{LineColumn, NodeCodeBlock, Sourcepos};
use portolan_model::{
    Code, Diagnostic, Prose, Span,
    code::CodeBlock,
    include::{Include, Selection},
    prose::{Component, ComponentKind, Node},
    syntax::Extension,
};

use super::{
    Converter,
    arguments::{Arguments, line_ranges},
    directives::{Action, Piece, pieces},
    material,
};

impl Converter<'_> {
    pub(super) fn add_code_block(&mut self, block: &NodeCodeBlock, position: Sourcepos) {
        let info = self.as_written(&block.info);
        let (language, arguments) = read_info(&info);
        let fence = self.map.span_at(position.start, 0);
        if let Some(id) = arguments.any(&["fields"]) {
            let kind = ComponentKind::Fields { id: id.to_owned() };
            let component = Component { kind, title: Prose::default(), body: Prose::default(), span: fence };
            return self.builder.push(Node::Component(Box::new(component)));
        }
        let first_line = LineColumn { line: position.start.line + usize::from(block.fenced), ..position.start };
        let mut code = code_block(language, &arguments, self.map.span_at(first_line, 0));
        match arguments.any(&["include"]) {
            Some(path) => match selection(&arguments) {
                Ok(selection) => code.includes.push((0..0, Include { selection, ..Include::new(path, fence) })),
                Err(message) => self.report.push(Diagnostic::new(Code::MissingInclude, fence, message)),
            },
            // The author began the code on the fence's own line.
            None if is_code_itself(&info) && block.literal.trim().is_empty() => {
                code = CodeBlock { text: format!("{info}\n"), span: fence, ..CodeBlock::default() };
            }
            None => {
                let shown = self.shown_code(&block.literal, &code.language, &arguments);
                self.fill_code(&mut code, &shown);
                code.title = code.title.or_else(|| is_code_itself(&info).then(|| info.into_owned()));
            }
        }
        self.builder.push(Node::Code(Box::new(code)));
    }

    /// `code` without mdBook's hidden lines, and with Material's annotations as plain numbers.
    fn shown_code<'c>(&self, code: &'c str, language: &str, arguments: &Arguments) -> Cow<'c, str> {
        let configured = self.dialect.and_then(|dialect| dialect.syntax.hidden_lines.get(language));
        match arguments.any(&["hidelines"]).or(configured.map(String::as_str)).filter(|sign| !sign.is_empty()) {
            Some(sign) => {
                // A sign that ends in a space, as Rust's does, hides a line that is only the sign too.
                let is_hidden = |line: &&str| line.trim_start().starts_with(sign) || line.trim() == sign.trim_end();
                code.split_inclusive('\n').filter(|line| !is_hidden(line)).collect()
            }
            None if self.has(Extension::PythonMarkdown) => material::with_plain_annotations(code),
            None => code.into(),
        }
    }

    fn fill_code(&self, code: &mut CodeBlock, literal: &str) {
        if self.directives.is_empty() {
            return code.text.push_str(literal);
        }
        for piece in pieces(literal) {
            let start = code.text.len();
            match piece {
                Piece::Text(text) => code.text.push_str(text),
                Piece::Marker(index) => {
                    let Some(directive) = self.directives.get(index) else { continue };
                    code.text.push_str(&directive.written);
                    if let Action::Leaf(Node::Include(include)) = &directive.action {
                        code.includes.push((start..code.text.len(), (**include).clone()));
                    }
                }
            }
        }
    }
}

/// An empty block with the title and the marks that `arguments` give.
pub(super) fn code_block(language: String, arguments: &Arguments, span: Span) -> CodeBlock {
    let bare_ranges = || arguments.bare().find_map(line_ranges);
    let marked = arguments.any(&["hl_lines", "highlight", "mark"]).and_then(line_ranges).or_else(bare_ranges);
    CodeBlock {
        language,
        title: arguments.any(&["title", "filename"]).map(str::to_owned),
        marked_lines: marked.unwrap_or_default(),
        unchecked: arguments.flag("nocheck"),
        span,
        ..CodeBlock::default()
    }
}

/// The part of a file that `arguments` ask for.
pub(super) fn selection(arguments: &Arguments) -> Result<Selection, String> {
    let owned = |names| arguments.any(names).map(str::to_owned);
    // Other tools have arguments of their own, so only one that is a slip away from ours counts as wrong.
    for (given, _) in &arguments.0 {
        if let Some(meant) = ["lines", "symbol", "region"].iter().find(|ours| strsim::osa_distance(given, ours) == 1) {
            return Err(format!("an include has no argument `{given}`; did you mean `{meant}`?"));
        }
    }
    if let Some(lines) = arguments.any(&["lines"]) {
        let ranges =
            line_ranges(lines).filter(|ranges| ranges.iter().all(|range| *range.end() >= (*range.start()).max(1)));
        let ranges = ranges.ok_or_else(|| format!("`{lines}` is no list of lines, such as `3-8,12`"))?;
        return Ok(Selection::Lines(ranges.into_iter().map(std::ops::RangeInclusive::into_inner).collect()));
    }
    Ok(match (owned(&["symbol"]), owned(&["region"]), owned(&["start"]), owned(&["end"])) {
        (Some(name), ..) => Selection::Symbol(name),
        (_, Some(name), ..) => Selection::Region(name),
        (_, _, None, None) => Selection::Whole,
        (_, _, start, end) => Selection::Between(start, end),
    })
}

/// Whether the text after a fence is a command or a value, and no language with its options.
fn is_code_itself(info: &str) -> bool {
    let words = info.split_whitespace();
    let is_option = |word: &str| word.contains(['=', '{', ',']) || ["nocheck", "showLineNumbers"].contains(&word);
    let has_options = words.clone().take(3).any(is_option);
    !has_options && (words.clone().count() > 2 || words.take(1).any(|first| first.ends_with([':', '$'])))
}

/// Reads `yaml title="a"`, `yaml{2,4}`, `{ .yaml hl_lines="2" }` and `rust,ignore`.
fn read_info(info: &str) -> (String, Arguments) {
    let info = info.trim_start_matches(['{', '.', ' ']);
    let (first, rest) = info.split_at(info.find([' ', '\t', '{', '}', ',']).unwrap_or(info.len()));
    let (language, rest) = if first.contains('=') { ("", info) } else { (first, rest) };
    let mut in_quotes = false;
    let unbraced = rest.chars().map(|letter| {
        in_quotes ^= letter == '"';
        if !in_quotes && "{}".contains(letter) { ' ' } else { letter }
    });
    (language.to_lowercase(), Arguments::parse(unbraced.collect::<String>().trim_start_matches(',')))
}
