//! The symbol table as a tree, for following a path from name to name.

use std::ops::Range;

use crate::symbols::{Symbol, Symbols};

pub(super) struct Tree<'a> {
    pub(super) symbols: &'a Symbols,
    /// For each symbol, the index after the last one under it.
    ends: Vec<u32>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(symbols: &'a Symbols) -> Self {
        let list = &symbols.list;
        let mut ends = vec![list.len() as u32; list.len()];
        let mut open: Vec<usize> = Vec::new();
        for (index, symbol) in list.iter().enumerate() {
            let is_over = |above: &mut usize| {
                let above = &list[*above];
                above.page != symbol.page || above.depth >= symbol.depth || above.is_copy != symbol.is_copy
            };
            while let Some(above) = open.pop_if(is_over) {
                ends[above] = index as u32;
            }
            open.push(index);
        }
        Self { symbols, ends }
    }

    pub(super) fn at(&self, index: usize) -> &'a Symbol {
        &self.symbols.list[index]
    }

    /// All that lies under `parent`.
    pub(super) fn below(&self, parent: usize) -> Range<usize> {
        parent + 1..self.ends[parent] as usize
    }

    pub(super) fn children(&self, parent: usize) -> impl Iterator<Item = usize> + use<'_> {
        let below = self.below(parent);
        let inside = move |index: usize| below.contains(&index).then_some(index);
        std::iter::successors(inside(parent + 1), move |child| inside(self.ends[*child] as usize))
    }

    /// The child called exactly `name`.
    pub(super) fn child(&self, parent: usize, name: &str) -> Option<usize> {
        const LONGEST_SEARCH: usize = 64;
        let mut children = self.children(parent);
        let found = children.by_ref().take(LONGEST_SEARCH).find(|child| self.at(*child).name == name);
        found.or_else(|| children.next().and_then(|_| self.by_id(parent, name)))
    }

    /// The field or method of `parent`, or of its type, that `name` spells as JSON, Go or proto would.
    pub(super) fn member(&self, parent: usize, name: &str) -> Option<usize> {
        const LONGEST_SEARCH: usize = 1_000;
        let own = |parent: usize| {
            let spells = |child: &usize| {
                let symbol = self.at(*child);
                let other_name = symbol.extras.as_ref().and_then(|extras| extras.other_name.as_ref());
                [&symbol.name].into_iter().chain(other_name).any(|own| own.eq_ignore_ascii_case(name))
            };
            self.by_id(parent, name).or_else(|| self.children(parent).take(LONGEST_SEARCH).find(spells))
        };
        own(parent).or_else(|| {
            let symbol = Some(self.at(parent)).filter(|symbol| symbol.depth > 0 && self.below(parent).is_empty())?;
            own(self.symbols.index_of(&symbol.type_name.links().last()?.id)?)
        })
    }

    /// The symbol that `path` leads to from `start`.
    pub(super) fn follow(&self, start: usize, path: &[&str]) -> Option<usize> {
        path.iter().try_fold(start, |parent, name| self.member(parent, name))
    }

    fn by_id(&self, parent: usize, name: &str) -> Option<usize> {
        self.symbols.index_of(&self.at(parent).id.member(name)).filter(|found| *found != parent)
    }
}

/// The item of `items`, if there is exactly one.
pub(super) fn only<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    items.next().filter(|_| items.next().is_none())
}
