//! Goes through a guide line by line, and hands each directive to `blocks` or `tags`.

use std::cell::OnceCell;

use portolan_model::{Code, Diagnostic, Report, Span, guide::Generator, limits, source::LineIndex, yaml::Yaml};
use rustc_hash::FxHashSet;

use super::{
    Expanded,
    blocks::{Block, End},
    lines::{self, Fence},
    output::Output,
    spellings,
};
use crate::markdown::Dialect;

pub(super) struct Scanner<'t, 'c> {
    pub(super) text: &'t str,
    /// The start of the next line.
    pub(super) at: usize,
    pub(super) output: Output<'t>,
    /// The directives whose bodies the current line is in.
    pub(super) blocks: Vec<Block>,
    /// The indentation of the content of each list item that the current line is in, as it is in the output.
    pub(super) items: Vec<usize>,
    pub(super) fence: Option<Fence>,
    /// Inside `{% raw %}`.
    pub(super) raw: bool,
    /// Between the two `--8<--` lines around a list of paths.
    in_snippet_list: bool,
    /// The names that have a closing tag somewhere.
    pub(super) closed_names: OnceCell<FxHashSet<String>>,
    pub(super) dialect: &'c Dialect,
    pub(super) front_matter: &'c Yaml,
    pub(super) report: &'c mut Report,
    origin: &'c Span,
    lines: LineIndex,
}

impl<'t, 'c> Scanner<'t, 'c> {
    pub(super) fn new(
        text: &'t str,
        origin: &'c Span,
        dialect: &'c Dialect,
        front_matter: &'c Yaml,
        report: &'c mut Report,
    ) -> Self {
        Self {
            text,
            at: 0,
            output: Output::new(text),
            blocks: Vec::new(),
            items: Vec::new(),
            fence: None,
            raw: false,
            in_snippet_list: false,
            closed_names: OnceCell::new(),
            dialect,
            front_matter,
            report,
            origin,
            lines: LineIndex::new(text),
        }
    }

    pub(super) fn run(mut self) -> Expanded<'t> {
        while self.at < self.text.len() {
            let line = self.take_line(self.at);
            self.scan_line(line);
        }
        if self.output.is_past_limit() {
            let (times, kib) = (limits::DIRECTIVE_GROWTH, limits::DIRECTIVE_BYTES >> 10);
            let message = format!("directives expand the text past the limit of {times} times its size and {kib} KiB");
            let finding = Diagnostic::new(Code::LimitExceeded, self.origin.clone(), message);
            self.report.push(finding.with_hint("the later ones are shown as text"));
        }
        self.output.finish()
    }

    /// The text from `start` to the end of its line, after which scanning goes on.
    pub(super) fn take_line(&mut self, start: usize) -> &'t str {
        if start >= self.at {
            let length = memchr::memchr(b'\n', &self.text.as_bytes()[start..]);
            self.at = length.map_or(self.text.len(), |length| start + length + 1);
        }
        &self.text[start..self.at]
    }

    pub(super) fn in_fence(&self) -> bool {
        self.fence.is_some() || self.blocks.last().is_some_and(|block| block.is_code)
    }

    /// Where `written`, a slice of the text, is in its file.
    pub(super) fn span_of(&self, written: &str) -> Span {
        let (line, column) = self.lines.position(self.output.offset_of(written));
        Span::new(&self.origin.file, self.origin.line as usize + line - 1, column, written.trim_end().len())
    }

    fn scan_line(&mut self, source_line: &'t str) {
        let is_blank = source_line.trim().is_empty();
        if !is_blank && !self.in_fence() {
            self.close_indented_blocks(lines::indent(source_line));
        }
        let (padding, line) = lines::outdent(source_line, self.blocks.last().map_or(0, |block| block.outdent));
        let indent = padding + lines::indent(line);
        let content = line.trim_start_matches([' ', '\t']);
        if !is_blank && !self.in_fence() {
            self.items.truncate(self.items.partition_point(|item| *item <= indent));
            if !self.raw && self.scan_line_directive(source_line, indent, content) {
                return;
            }
            self.items.extend(lines::list_marker(content).map(|width| indent + width));
        }
        self.output.insert(&" ".repeat(padding));
        match self.fence {
            Some(fence) if fence.is_closed_by(line) => self.fence = None,
            None if !self.in_fence() => self.fence = Fence::opened_by(line),
            _ => {}
        }
        if self.raw || !self.scan_snippet(line, content) {
            self.scan_tags(line, indent);
        }
    }

    /// Deals with a directive that is a whole line. Gives whether `content` is one.
    fn scan_line_directive(&mut self, source_line: &'t str, indent: usize, content: &'t str) -> bool {
        if let Some((call, length)) = spellings::mdx_tab(&self.text[self.output.offset_of(content)..]) {
            let start = self.output.offset_of(content);
            let rest = self.apply_call(call, &self.text[start..start + length], "", indent);
            self.scan_tags(rest, indent);
            return true;
        }
        if indent >= self.items.last().unwrap_or(&0) + 4 {
            return false;
        }
        if let Some(call) = spellings::indented_opener(content) {
            let meaning = self.meaning(&call).or(Some(portolan_model::config::Builtin::Note));
            self.open_block(&call, meaning, content, "", indent, End::Indent(lines::indent(source_line)));
            return true;
        }
        match spellings::colon_fence(content) {
            Some((colons, call)) if call.closes => self.close_block(&End::Colons(colons), content),
            Some((colons, call)) => {
                self.open_block(&call, self.meaning(&call), content, "", indent, End::Colons(colons));
                true
            }
            None => indent == 0 && self.scan_mdx_import(content),
        }
    }

    fn scan_mdx_import(&mut self, content: &'t str) -> bool {
        let is_mdx = self.dialect.generator == Generator::Docusaurus || self.origin.file.has_extension(&["mdx"]);
        let is_import = is_mdx && content.starts_with("import ") && content.contains(['\'', '"']);
        if is_import && !content.contains("Tab") {
            let finding = Diagnostic::new(Code::UnknownDirective, self.span_of(content), "MDX imports are not run");
            self.report.push(finding.with_hint("the components that they bring are shown as text"));
        }
        is_import
    }

    /// Deals with a line of the `--8<--` notation. Gives whether `content` is one.
    fn scan_snippet(&mut self, line: &'t str, content: &'t str) -> bool {
        let path = match spellings::snippet(content) {
            Some("") if self.in_snippet_list || self.dialect.generator == Generator::MkDocs => {
                self.in_snippet_list ^= true;
                return true;
            }
            Some(path) if !path.is_empty() => path,
            None if self.in_snippet_list && !content.trim().is_empty() => content.trim(),
            _ => return false,
        };
        self.output.copy(lines::margin(line));
        let rest = self.apply_call(spellings::snippet_call(path), content.trim_end(), "", lines::indent(line));
        self.output.copy(rest);
        true
    }
}
