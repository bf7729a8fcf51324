//! The imports of MDX. One of a Markdown file makes a tag that includes it.

use portolan_model::{Code, Diagnostic, FilePath, guide::Generator};

use super::{scan::Scanner, spellings::Call};

impl<'t> Scanner<'t, '_> {
    /// Deals with `content` if it is an import. Gives whether it is.
    pub(super) fn scan_mdx_import(&mut self, content: &'t str) -> bool {
        let Some(import) = content.strip_prefix("import ").filter(|_| self.is_mdx) else { return false };
        let Some(path) = import.split(['\'', '"']).nth(1) else { return false };
        match import.split_once(" from ").filter(|_| FilePath::new(path).is_markdown()) {
            Some((name, _)) => _ = self.partials.insert(name.trim(), path.strip_prefix("@site").unwrap_or(path)),
            None if import.contains("Tab") => {}
            None => {
                let finding = Diagnostic::new(Code::UnknownDirective, self.span_of(content), "MDX imports are not run");
                self.report.push(finding.with_hint("the components that they bring are shown as text"));
            }
        }
        true
    }

    /// Reads the tag of an imported Markdown file that `content` starts with, and gives its length.
    pub(super) fn mdx_partial(&self, content: &str) -> Option<(Call, usize)> {
        let (tag, _) = content.strip_prefix('<').filter(|_| !self.partials.is_empty())?.split_once("/>")?;
        let path = self.partials.get(tag.split(' ').next()?)?;
        let call = Call { is_empty: true, ..Call::new(Generator::Docusaurus, "include", &[("", path)]) };
        Some((call, tag.len() + "</>".len()))
    }
}
