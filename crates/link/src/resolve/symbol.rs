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
                Err(problem.with_suggestion(name, self.members_like(parent, name)))
            }
        }
    }

    /// The names of the members of `parent`, or of very many only the one whose anchor is nearest to that of `name`.
    fn members_like(&self, parent: usize, name: &str) -> Vec<&str> {
        const MOST_COMPARED: usize = 128;
        let members = self.symbols.children(parent).map(|member| self.symbols.at(member).name.as_str());
        let members: Vec<_> = members.take(MOST_COMPARED + 1).collect();
        if members.len() <= MOST_COMPARED {
            return members;
        }
        let parent = self.symbols.at(parent);
        let start = if parent.anchor.is_empty() { String::new() } else { format!("{}.", parent.anchor) };
        let anchor = self.anchors_of(parent.page).nearest(&format!("{start}{name}"));
        Vec::from_iter(anchor.and_then(|anchor| anchor.strip_prefix(&start)))
    }

    /// The address of the symbol whose whole id is `id`, or of the Go package of that name.
    pub(super) fn guess_symbol(&self, id: &SymbolId) -> Option<Href> {
        let page = || self.pages.at(&[Language::Go.name(), "/", id.path()].concat());
        let package = || Some(self.pages[page().filter(|_| id.language() == Language::Go)?].href.clone());
        self.symbols.index_of(id).map(|index| self.symbols.list[index].href(&self.pages)).or_else(package)
    }
}
