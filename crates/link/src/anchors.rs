//! The anchors of a page, made as GitHub makes them.

use portolan_model::{
    Href, Prose,
    prose::{Heading, Node},
};
use rustc_hash::FxHashMap;

use crate::page::{OutlineEntry, Page};

/// Every id of the theme starts with this, and no anchor of the content does.
const THEME_PREFIX: &str = "ui:";

/// Hands out anchors that are unique on one page.
#[derive(Debug, Default)]
pub struct Slugger {
    /// Each anchor in use, and how often it has been asked for again.
    repeats: FxHashMap<String, usize>,
}

impl Slugger {
    /// GitHub's anchor for a heading with `text`: its slug, then `-1`, `-2` and so on for repeats.
    pub fn heading(&mut self, text: &str) -> String {
        self.unique(slug(text))
    }

    /// `wanted`, with a number added if it is taken.
    pub fn unique(&mut self, wanted: String) -> String {
        let mut anchor = wanted.clone();
        while self.repeats.contains_key(&anchor) {
            let count = self.repeats.entry(wanted.clone()).or_default();
            *count += 1;
            anchor = format!("{wanted}-{count}");
        }
        self.repeats.insert(anchor.clone(), 0);
        anchor
    }

    /// Takes `anchor` as it is. Gives whether it was free.
    pub fn claim(&mut self, anchor: &str) -> bool {
        let is_free = !anchor.starts_with(THEME_PREFIX) && !self.repeats.contains_key(anchor);
        if is_free {
            self.repeats.insert(anchor.to_owned(), 0);
        }
        is_free
    }

    /// Gives `heading` its anchor, and lists it in the outline of `page`.
    pub(crate) fn place_heading(&mut self, heading: &mut Heading, page: &mut Page) {
        let given = heading.anchor.take().filter(|given| self.claim(given));
        let anchor = given.unwrap_or_else(|| self.heading(&heading.anchor_text()));
        if heading.in_outline && !anchor.is_empty() {
            let title = heading.content.plain_text();
            page.outline.push(OutlineEntry { level: heading.level, title, href: Href::fragment(&anchor) });
        }
        page.anchors.insert(anchor.clone());
        heading.anchor = Some(anchor);
    }

    /// Gives the headings of `prose` their anchors, and empties each of its other anchors that is taken.
    pub(crate) fn place(&mut self, prose: &mut Prose, page: &mut Page) {
        prose.visit_mut(&mut |node| {
            if let Node::Heading(heading) = node {
                self.place_heading(heading, page);
            }
        });
        prose.visit_mut(&mut |node| match node {
            Node::Anchor(anchor) if self.claim(anchor) => _ = page.anchors.insert(anchor.clone()),
            Node::Anchor(anchor) => anchor.clear(),
            _ => {}
        });
    }
}

/// GitHub's anchor for the first heading with `text`.
pub(crate) fn slug(text: &str) -> String {
    let is_kept = |letter: char| match letter {
        _ if letter.is_ascii() => letter.is_ascii_alphanumeric() || matches!(letter, ' ' | '-' | '_'),
        '\u{200C}' | '\u{200D}' => false,
        _ => regex_syntax::is_word_character(letter),
    };
    let mut slug = text.to_lowercase();
    slug.retain(is_kept);
    slug.replace(' ', "-")
}

/// The anchor that MkDocs gives to the heading that GitHub calls `anchor`: no runs of hyphens, and none at the ends.
pub(crate) fn mkdocs_spelling(anchor: &str) -> String {
    anchor.split('-').filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_get_githubs_anchors() {
        let mut slugger = Slugger::default();
        let headings =
            ["Downloads for v1.17.0", "安装 指南", "Test (~10 min.)", "a < b", "Fixed", "Fixed 1", "Fixed", "x² ⓔ"];
        let wanted = ["downloads-for-v1170", "安装-指南", "test-10-min", "a--b", "fixed", "fixed-1", "fixed-2", "x-ⓔ"];
        assert_eq!(headings.map(|heading| slugger.heading(heading)), wanted);
    }
}
