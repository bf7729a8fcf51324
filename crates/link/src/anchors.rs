//! The anchors of a page, made as GitHub makes them.

use portolan_model::{
    Href,
    prose::{Heading, Node},
};
use rustc_hash::FxHashMap;

use crate::{
    page::{OutlineEntry, Page},
    piece::{ByPosition, Piece, Position},
};

/// Every id of the theme starts with this, and no anchor of the content does.
const THEME_PREFIX: &str = "ui:";

/// The anchors of a page's prose, and the levels of its headings.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    pub(crate) headings: ByPosition<PlacedHeading>,
    /// The authors' ids that were still free.
    pub(crate) ids: ByPosition<()>,
}

/// A heading where it stands on its page.
#[derive(Clone, Debug, Default)]
pub struct PlacedHeading {
    /// From 1 to 6.
    pub level: u8,
    /// Its anchor.
    pub anchor: String,
    /// The anchor that it had on the old site, if that was another.
    pub old_anchor: Option<String>,
}

impl Placement {
    /// That of prose with no page of its own.
    pub const NONE: &Self = &Self { headings: ByPosition::EMPTY, ids: ByPosition::EMPTY };

    /// The heading at `position`.
    pub fn heading(&self, position: Position) -> Option<&PlacedHeading> {
        self.headings.get(position)
    }

    /// The anchor of that heading, or nothing.
    pub fn anchor(&self, position: Position) -> &str {
        self.heading(position).map_or("", |placed| &placed.anchor)
    }

    /// Whether the page has the id that the node at `position` asks for.
    pub fn has_id(&self, position: Position) -> bool {
        self.ids.get(position).is_some()
    }

    /// Calls `change` on each heading of `piece`, in reading order.
    pub(crate) fn adjust(&mut self, piece: Piece<'_>, mut change: impl FnMut(&Heading, &mut PlacedHeading)) {
        piece.visit(&mut |position, node| {
            if let Node::Heading(heading) = node
                && let Some(placed) = self.headings.get_mut(position)
            {
                change(heading, placed);
            }
        });
    }
}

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
    pub(crate) fn place_heading(&mut self, heading: &Heading, page: &mut Page) -> PlacedHeading {
        let given = heading.anchor.clone().filter(|given| self.claim(given));
        let anchor = given.unwrap_or_else(|| self.heading(&heading.anchor_text()));
        if heading.in_outline && !anchor.is_empty() {
            let title = heading.content.plain_text();
            page.outline.push(OutlineEntry { level: heading.level, title, href: Href::fragment(&anchor) });
        }
        page.anchors.insert(anchor.clone());
        PlacedHeading { level: heading.level, anchor, old_anchor: None }
    }

    /// Gives `page` an author's `id`, unless that is taken. Gives whether it was free.
    pub(crate) fn place_id(&mut self, id: &str, page: &mut Page) -> bool {
        let is_free = self.claim(id);
        page.anchors.extend(is_free.then(|| id.to_owned()));
        is_free && !id.is_empty()
    }

    /// Places the headings of `piece`, and then its other anchors.
    pub(crate) fn place(&mut self, piece: Piece<'_>, page: &mut Page) -> Placement {
        let (mut placement, mut ids) = (Placement::default(), Vec::new());
        piece.visit(&mut |position, node| match node {
            Node::Heading(heading) => placement.headings.insert(position, self.place_heading(heading, page)),
            Node::Anchor(id) => ids.push((position, id)),
            _ => {}
        });
        for (position, _) in ids.into_iter().filter(|(_, id)| self.place_id(id, page)) {
            placement.ids.insert(position, ());
        }
        placement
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
