//! What is known of a passage apart from its text.

use super::kinds::Family;
use crate::{page::PageId, symbols::Symbols};

#[derive(Clone, Copy, Default)]
pub(super) struct Setting<'s> {
    /// The title of its guide, or the Kind that it describes a part of.
    pub(super) subject: &'s str,
    /// The API group of what it describes.
    pub(super) group: &'s str,
    /// Its page, if that is a package's.
    pub(super) package: Option<PageId>,
}

impl Setting<'_> {
    /// Whether the passage is a description or a comment, and not a guide or a note.
    pub(super) fn is_comment(self) -> bool {
        !self.group.is_empty() || self.package.is_some()
    }

    /// The version of `family` that `text` names, or else the one that its package declares, or else the main one.
    pub(super) fn version(self, family: &Family, text: &str, symbols: &Symbols) -> usize {
        let is_declared_here = |version: &usize| {
            symbols.twins_of(*version).chain([*version]).any(|symbol| Some(symbols.at(symbol).page) == self.package)
        };
        family.version_in(text).or_else(|| family.symbols().find(is_declared_here)).unwrap_or(family.main())
    }
}
