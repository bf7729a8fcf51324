//! Finds the symbol that a link names by its id.

use percent_encoding::percent_decode_str;
use portolan_model::{Code, Diagnostic, Href, Language, Span, SymbolId};

use super::Resolver;
use crate::symbols::Lookup;

impl Resolver {
    pub(super) fn symbol_href(&self, id: &str, span: &Span) -> Result<Option<Href>, Diagnostic> {
        Ok(Some(self.symbols.at(self.find_symbol(id, span)?).href(&self.pages)))
    }

    /// The index of the symbol with a whole or shortened `id`.
    pub(super) fn find_symbol(&self, id: &str, span: &Span) -> Result<usize, Diagnostic> {
        let id = percent_decode_str(id).decode_utf8_lossy();
        match self.symbols.find(&id) {
            Lookup::Found(index) => Ok(index),
            Lookup::Ambiguous(indexes) => {
                let ids: Vec<_> =
                    indexes.iter().take(3).map(|index| format!("`{}`", self.symbols.list[*index].id)).collect();
                let message = format!("`{id}` fits {} symbols", indexes.len());
                Err(Diagnostic::new(Code::AmbiguousLink, span.clone(), message)
                    .with_hint(format!("write more of it: {}", ids.join(", "))))
            }
            Lookup::Missing => {
                let problem = Diagnostic::new(Code::BrokenLink, span.clone(), format!("there is no symbol `{id}`"));
                let (parent, name) = id.rsplit_once('.').unwrap_or_default();
                let Lookup::Found(parent) = self.symbols.find(parent) else { return Err(problem) };
                let depth = self.symbols.list[parent].depth + 1;
                let members =
                    self.symbols.list[self.symbols.subtree(parent)].iter().filter(|member| member.depth == depth);
                Err(problem.with_suggestion(name, members.map(|member| member.name.as_str())))
            }
        }
    }

    /// The address of the symbol whose whole id is `id`, or of the Go package of that name.
    pub(super) fn guess_symbol(&self, id: &SymbolId) -> Option<Href> {
        let page = || self.pages.at(&[Language::Go.name(), "/", id.path()].concat());
        let package = || Some(self.pages[page().filter(|_| id.language() == Language::Go)?].href.clone());
        self.symbols.index_of(id).map(|index| self.symbols.list[index].href(&self.pages)).or_else(package)
    }
}
