//! Goes through a guide line by line, and hands each directive to `blocks` or `tags`.

use std::cell::OnceCell;

use portolan_model::{
    Code, Diagnostic, Report, Span,
    config::Builtin,
    guide::Generator,
    limits,
    prose::{Node, Run},
    syntax::Extension,
    yaml::Yaml,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Action, Expanded,
    blocks::{Block, End},
    elements::Element,
    lines::{self, Fence},
    output::Output,
    spellings,
};
use crate::markdown::{Dialect, material, source_map::SourceMap};

pub(super) struct Scanner<'t, 'c> {
    pub(super) text: &'t str,
    /// The start of the next line.
    pub(super) at: usize,
    pub(super) output: Output<'t>,
    /// The directives whose bodies the current line is in.
    pub(super) blocks: Vec<Block>,
    /// The indentation of the content of each list item that the current line is in, as it is in the output.
    pub(super) items: Vec<usize>,
    /// The HTML elements that hold Markdown, and that the current line is in.
    pub(super) elements: Vec<Element<'t>>,
    pub(super) fence: Option<Fence>,
    /// How many more columns the lines of that fence lose.
    fence_outdent: usize,
    /// Whether the line before was text that the current one may continue.
    pub(super) in_paragraph: bool,
    /// Whether the current line is a row of a table.
    pub(super) in_table: bool,
    pub(super) is_mdx: bool,
    /// The path of each Markdown file that MDX has imported, by the name of its tag.
    pub(super) partials: FxHashMap<&'t str, &'t str>,
    /// Inside `{% raw %}`.
    pub(super) raw: bool,
    /// Between the two `--8<--` lines around a list of paths.
    in_snippet_list: bool,
    /// The names that have a closing tag somewhere.
    pub(super) closed_names: OnceCell<FxHashSet<String>>,
    pub(super) dialect: &'c Dialect,
    pub(super) front_matter: &'c Yaml,
    pub(super) report: &'c mut Report,
    map: &'c SourceMap<'t>,
}

impl<'t, 'c> Scanner<'t, 'c> {
    pub(super) fn new(
        map: &'c SourceMap<'t>,
        dialect: &'c Dialect,
        front_matter: &'c Yaml,
        report: &'c mut Report,
    ) -> Self {
        let text = map.text();
        Self {
            text,
            at: 0,
            output: Output::new(text),
            blocks: Vec::new(),
            items: Vec::new(),
            elements: Vec::new(),
            fence: None,
            fence_outdent: 0,
            in_paragraph: false,
            in_table: false,
            is_mdx: dialect.generator == Generator::Docusaurus || map.file().has_extension(&["mdx"]),
            partials: FxHashMap::default(),
            raw: false,
            in_snippet_list: false,
            closed_names: OnceCell::new(),
            dialect,
            front_matter,
            report,
            map,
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
            let finding = Diagnostic::new(Code::LimitExceeded, self.map.span_from(0, 0), message);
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
        self.map.span_from(self.output.offset_of(written), written.trim_end().len())
    }

    /// How many columns the current line loses to the directives and elements around it.
    pub(super) fn outdent(&self) -> usize {
        let by_element = self.elements.last().map_or(0, |element| element.outdent);
        self.blocks.last().map_or(0, |block| block.outdent).max(by_element)
    }

    fn scan_line(&mut self, source_line: &'t str) {
        let content = source_line.trim_start_matches([' ', '\t']);
        if self.fence.is_none() && self.close_fenced_code(content) {
            return;
        }
        let is_markdown = !content.trim_end().is_empty() && !self.in_fence();
        if is_markdown {
            self.close_indented_blocks(lines::indent(source_line));
            self.enter_line(content, lines::indent(source_line).saturating_sub(self.outdent()));
        }
        let (padding, line) = lines::outdent(source_line, self.outdent() + self.fence_outdent);
        let indent = padding + lines::indent(line);
        let is_directive = is_markdown && !self.raw && self.scan_line_directive(source_line, indent, content);
        if !is_directive {
            self.items.extend(lines::list_marker(content).filter(|_| is_markdown).map(|width| indent + width));
            self.copy_line(line, padding, is_markdown);
            // To kramdown, an attribute list under a paragraph ends it.
            if self.in_paragraph
                && is_markdown
                && content.starts_with("{:")
                && self.dialect.syntax.has(Extension::Liquid)
            {
                self.output.insert("\n");
            }
        }
        let is_text = is_markdown && !is_directive && !self.in_fence();
        self.in_paragraph = is_text && !content.starts_with(['#', '<']);
        self.in_table &= is_text;
        if self.fence.is_none() {
            self.fence_outdent = 0;
        }
    }

    /// Leaves the list items that `content` is outside of. A paragraph's further line needs no indentation.
    fn enter_line(&mut self, content: &str, indent: usize) {
        if !self.in_paragraph || lines::starts_block(content) {
            self.items.truncate(self.items.partition_point(|item| *item <= indent));
        }
        if self.dialect.syntax.has(Extension::PythonMarkdown) {
            self.fence_outdent = self.excess_indent(content, indent);
        }
    }

    fn copy_line(&mut self, line: &'t str, padding: usize, is_markdown: bool) {
        let (indent, content) = (padding + lines::indent(line), line.trim_start_matches([' ', '\t']));
        self.output.insert(&" ".repeat(padding));
        match self.fence {
            Some(fence) if fence.is_closed_by(line) => self.fence = None,
            None if self.is_indented_code(indent) && lines::is_waves(content) => {}
            None if !self.in_fence() => self.fence = Fence::opened_by(line),
            _ => {}
        }
        if is_markdown && self.dialect.syntax.has(Extension::PythonMarkdown) && !self.is_indented_code(indent) {
            self.edit_python_line(content, indent);
        }
        if self.raw || !self.scan_snippet(line, content) {
            self.scan_tags(line, indent);
        }
    }

    /// What a line must start with to stay in the list item that the current one is in.
    pub(super) fn item_margin(&self) -> String {
        " ".repeat(self.items.last().copied().unwrap_or(0))
    }

    pub(super) fn is_indented_code(&self, indent: usize) -> bool {
        indent >= self.items.last().unwrap_or(&0) + 4
    }

    /// Deals with a directive that is a whole line. Gives whether `content` is one.
    fn scan_line_directive(&mut self, source_line: &'t str, indent: usize, content: &'t str) -> bool {
        let start = self.output.offset_of(content);
        if let Some((call, length)) = spellings::mdx_tab(&self.text[start..]).or_else(|| self.mdx_partial(content)) {
            let rest = self.apply_call(call, &self.text[start..start + length], "", indent);
            self.scan_tags(rest, indent);
            return true;
        }
        if self.is_indented_code(indent) {
            return false;
        }
        let syntax = &self.dialect.syntax;
        if let Some(definition) = material::abbreviation(content).filter(|_| syntax.has(Extension::Abbreviations)) {
            self.output.abbreviations.push(definition);
            return true;
        }
        self.scan_indented_opener(source_line, indent, content)
            || self.scan_myst(indent, content)
            || self.scan_fence_of_signs(indent, content)
            || self.scan_element(content, indent)
            || indent == 0 && self.scan_mdx_import(content)
    }

    /// Deals with `!!! note` and its like, which may follow the marker of a list item.
    fn scan_indented_opener(&mut self, source_line: &'t str, indent: usize, content: &'t str) -> bool {
        let (marker, opener) = content.split_at(lines::list_marker(content).unwrap_or(0));
        let Some(call) = spellings::indented_opener(opener) else { return false };
        if !marker.is_empty() {
            self.output.insert(&" ".repeat(indent));
            self.output.copy(marker);
            self.items.push(indent + marker.len());
        }
        if opener.starts_with("===!") {
            // Any markup between two tabs ends their group.
            let margin = self.item_margin();
            self.output.mark_block(&margin, "", Action::Leaf(Node::Run(Run::default())));
        }
        let meaning = self.meaning(&call).or(Some(Builtin::Note));
        let end = End::Indent(lines::indent(source_line) + marker.len());
        self.open_block(&call, meaning, opener, "", indent + marker.len(), end);
        true
    }

    /// Deals with a line that opens or closes a block between `:::` or `///`.
    fn scan_fence_of_signs(&mut self, indent: usize, content: &'t str) -> bool {
        let slashes = || spellings::slash_fence(content).filter(|_| self.dialect.syntax.has(Extension::SlashBlocks));
        let Some((length, mut call)) = spellings::colon_fence(content).or_else(slashes) else { return false };
        let end = End::Fence(content.as_bytes()[0], length);
        if call.closes {
            return self.close_block(&end, content);
        }
        let mut written = content;
        // The options of a block between slashes are indented lines right under its first.
        while let Some(option) = self.text[self.at..].split_inclusive('\n').next().filter(|_| content.starts_with('/'))
            && let Some((name, value)) = option.trim().split_once(':')
            && lines::indent(option) >= self.outdent() + indent + 4
        {
            call.arguments.0.push((name.to_owned(), value.trim().to_owned()));
            written = &self.text[self.output.offset_of(content)..self.at + option.len()];
            self.take_line(self.at);
        }
        self.open_block(&call, self.meaning(&call), written, "", indent, end);
        true
    }

    /// Deals with a line of the `--8<--` notation. Gives whether `content` is one.
    fn scan_snippet(&mut self, line: &'t str, content: &'t str) -> bool {
        if let Some(shown) = content.strip_prefix(';').filter(|rest| spellings::snippet(rest).is_some()) {
            self.output.copy_verbatim(&[lines::margin(line), shown]);
            return true;
        }
        let path = match spellings::snippet(content) {
            Some("") if self.in_snippet_list || self.dialect.generator == Generator::MkDocs => {
                self.in_snippet_list ^= true;
                return true;
            }
            Some(path) if !path.is_empty() => path,
            None if self.in_snippet_list && content.starts_with(';') => return true,
            None if self.in_snippet_list && !content.trim().is_empty() => content.trim(),
            _ => return false,
        };
        self.output.copy(lines::margin(line));
        let rest = self.apply_call(spellings::snippet_call(path), content.trim_end(), "", lines::indent(line));
        self.output.copy(rest);
        true
    }
}
