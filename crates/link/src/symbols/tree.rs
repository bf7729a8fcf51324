//! The symbol table as a tree, for following a path from name to name. It is for when all symbols are placed.

use std::ops::Range;

use super::{Symbol, Symbols};

impl Symbols {
    pub(crate) fn at(&self, index: usize) -> &Symbol {
        &self.list[index]
    }

    fn find_ends(&self) -> Vec<u32> {
        let mut ends = vec![self.list.len() as u32; self.list.len()];
        let mut open: Vec<usize> = Vec::new();
        for (index, symbol) in self.list.iter().enumerate() {
            let is_over = |above: &mut usize| {
                let above = self.at(*above);
                above.page != symbol.page || above.depth >= symbol.depth || above.is_copy != symbol.is_copy
            };
            while let Some(above) = open.pop_if(is_over) {
                ends[above] = index as u32;
            }
            open.push(index);
        }
        ends
    }

    /// The twins of the symbol at `index`.
    pub(crate) fn twins_of(&self, index: usize) -> impl Iterator<Item = usize> + Clone + use<'_> {
        self.twins.of(index).iter().map(|twin| *twin as usize)
    }

    /// The range that holds the symbol at `index` and all under it.
    pub fn subtree(&self, index: usize) -> Range<usize> {
        index..self.below(index).end
    }

    /// All that lies under `parent`.
    pub(crate) fn below(&self, parent: usize) -> Range<usize> {
        parent + 1..self.ends.get_or_init(|| self.find_ends())[parent] as usize
    }

    pub(crate) fn children(&self, parent: usize) -> impl Iterator<Item = usize> + use<'_> {
        let below = self.below(parent);
        let inside = move |index: usize| below.contains(&index).then_some(index);
        std::iter::successors(inside(parent + 1), move |child| inside(self.below(*child).end))
    }

    /// The child called exactly `name`.
    pub(crate) fn child(&self, parent: usize, name: &str) -> Option<usize> {
        const LONGEST_SEARCH: usize = 64;
        let mut children = self.children(parent);
        let found = children.by_ref().take(LONGEST_SEARCH).find(|child| self.at(*child).name == name);
        found.or_else(|| children.next().and_then(|_| self.child_by_id(parent, name)))
    }

    /// The field or method of `parent`, or of its type, that `name` spells as JSON, Go or proto would.
    pub(crate) fn member(&self, parent: usize, name: &str) -> Option<usize> {
        const LONGEST_SEARCH: usize = 1_000;
        let own = |parent: usize| {
            let spells = |child: &usize| {
                let symbol = self.at(*child);
                let other_name = symbol.extras.as_ref().and_then(|extras| extras.other_name.as_ref());
                [&symbol.name].into_iter().chain(other_name).any(|own| own.eq_ignore_ascii_case(name))
            };
            self.child_by_id(parent, name).or_else(|| self.children(parent).take(LONGEST_SEARCH).find(spells))
        };
        own(parent).or_else(|| {
            let is_leaf = self.at(parent).depth > 0 && self.below(parent).is_empty();
            own(self.type_of(parent).filter(|_| is_leaf)?)
        })
    }

    /// The type that the field at `index` has or holds, if the site has that.
    pub(crate) fn type_of(&self, index: usize) -> Option<usize> {
        self.index_of(&self.at(index).type_name.links().last()?.id)
    }

    /// The symbol that `path` leads to from `start`.
    pub(crate) fn follow(&self, start: usize, path: &[&str]) -> Option<usize> {
        path.iter().try_fold(start, |parent, name| self.member(parent, name))
    }

    fn child_by_id(&self, parent: usize, name: &str) -> Option<usize> {
        self.index_of(&self.at(parent).id.member(name)).filter(|found| *found != parent)
    }
}

/// The item of `items`, if there is exactly one.
pub(crate) fn only<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    items.next().filter(|_| items.next().is_none())
}
