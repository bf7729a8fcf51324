//! Says which Kinds a note or a passage is about, so that a reader can narrow the guide to their own.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Site, content::release::PlacedText, page::PageId};

/// The Kinds that one release names.
#[derive(Default)]
pub struct NamedKinds<'a> {
    by_anchor: FxHashMap<&'a str, Vec<&'a str>>,
    all: FxHashSet<&'a str>,
}

impl<'a> NamedKinds<'a> {
    /// Those of the release on `page`.
    pub fn on(site: &'a Site, page: PageId) -> Self {
        let mut named = Self::default();
        for (href, kind) in site.kinds_named(page) {
            named.by_anchor.entry(href.in_html().split_once('#').unwrap_or_default().1).or_default().push(kind);
            named.all.insert(kind);
        }
        named
    }

    /// The Kinds that `text` or its heading names, in order. A text with none concerns every reader.
    pub fn of(&self, text: PlacedText<'_>) -> Vec<&'a str> {
        if self.all.is_empty() {
            return Vec::new();
        }
        let topic = text.topic().unwrap_or_default();
        let words = topic.split(|letter: char| !letter.is_alphanumeric());
        let mut kinds: Vec<_> = words.filter_map(|word| self.all.get(word).copied()).collect();
        // Passages share the anchor of their section. Unless that is about a Kind, one of them may be about all.
        if text.parsed.note().is_some() || !kinds.is_empty() {
            kinds.extend(self.by_anchor.get(text.anchor).into_iter().flatten());
        }
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }
}
