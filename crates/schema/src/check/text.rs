//! Leads from a place in a manifest to one in its block of code, and in its file.

use std::ops::Range;

use portolan_model::{Diagnostic, Severity, Span, code::CodeBlock, manifest::Manifest, source::LineIndex, yaml::Yaml};

use super::fault::Fault;

/// A block of code, with the starts of its lines.
pub struct BlockText<'a> {
    code: &'a CodeBlock,
    lines: LineIndex,
}

impl<'a> BlockText<'a> {
    /// Finds the lines of `code`.
    pub fn new(code: &'a CodeBlock) -> Self {
        Self { code, lines: LineIndex::new(&code.text) }
    }

    /// The lines of `manifest`.
    pub fn of(&self, manifest: &Manifest) -> &'a str {
        let start_of = |line: u32| self.lines.line_start(line as usize + 1).unwrap_or(self.code.text.len());
        &self.code.text[start_of(manifest.lines_before)..start_of(manifest.lines_before + manifest.lines)]
    }

    /// The bytes of the scalar `node`, without its quotes.
    pub fn range(&self, manifest: &Manifest, node: &Yaml) -> Option<Range<usize>> {
        let line = self.lines.line_start((manifest.lines_before + node.line) as usize).filter(|_| node.line > 0)?;
        let at = line + node.column.saturating_sub(1) as usize;
        let (name, rest) = (node.text()?, self.code.text.get(at..)?);
        let start = at + usize::from(rest.starts_with(['"', '\'']));
        self.code.text[start..].starts_with(name).then(|| start..start + name.len())
    }

    pub(super) fn finding(&self, manifest: &Manifest, fault: Fault) -> Diagnostic {
        let first = &self.code.span;
        let column = fault.column.saturating_sub(1);
        let line = first.line + manifest.lines_before + fault.line.saturating_sub(1);
        let span = Span { file: first.file.clone(), line, column: first.column + column, length: fault.length };
        let finding = Diagnostic { hint: fault.hint, ..Diagnostic::new(fault.code, span, fault.message) };
        if fault.is_doubtful { Diagnostic { severity: Severity::Note, ..finding } } else { finding }
    }
}
