//! The anchors of a release's page. None depends on the other releases of its file.

use portolan_model::{
    Prose,
    changelog::{Block, Release},
    content_hash,
    prose::{Heading, Node},
};
use rustc_hash::FxHashMap;

use super::streams::Piece;
use crate::{Slugger, page::Page};

/// The places of one piece that links to its file can name, in source order.
pub(super) struct Marks {
    pub(super) file: usize,
    pub(super) position: usize,
    /// Whether the piece is the first on its page, and so has the anchors that it would have alone.
    pub(super) is_first: bool,
    pub(super) list: Vec<Mark>,
}

/// A heading or an HTML anchor.
pub(super) struct Mark {
    /// The id that the author gave it.
    pub(super) given: Option<String>,
    /// The plain text of the heading, if it is one.
    pub(super) title: Option<String>,
    pub(super) level: u8,
    /// Its anchor on the page. The top of the page has none.
    pub(super) anchor: String,
}

/// Joins the pieces of one version, and gives their headings anchors in source order.
pub(super) fn merge(pieces: Vec<Piece>, slugger: &mut Slugger, page: &mut Page) -> (Release, Vec<Marks>) {
    let mut merged: Option<Release> = None;
    let mut all = Vec::new();
    for Piece { file, position, mut release } in pieces {
        let mut placer = Placer { slugger, page, marks: Vec::new() };
        placer.release(&mut release);
        all.push(Marks { file, position, is_first: merged.is_none(), list: placer.marks });
        let Some(first) = &mut merged else {
            merged = Some(release);
            continue;
        };
        first.sections.extend(release.sections);
        first.anchors.extend(release.anchors);
        first.date = first.date.take().or(release.date);
        first.since = first.since.take().or(release.since);
        first.link = first.link.take().or(release.link);
        first.unreleased = (first.unreleased || release.unreleased) && first.date.is_none();
        first.yanked |= release.yanked;
    }
    let mut merged = merged.unwrap_or_default();
    // Labels that became headings have no anchor at the forge, so they must not take one from a real heading.
    let headings = merged.sections.iter_mut().filter_map(|section| section.heading.as_mut());
    headings.filter(|heading| !heading.in_outline).for_each(|label| slugger.place_heading(label, page));
    (merged, all)
}

struct Placer<'a> {
    slugger: &'a mut Slugger,
    page: &'a mut Page,
    marks: Vec<Mark>,
}

impl Placer<'_> {
    fn release(&mut self, release: &mut Release) {
        let own = release.heading.as_ref().map(|title| self.slugger.heading(title));
        let top = |given, title| Mark { given, title, level: 1, anchor: String::new() };
        self.marks.extend(release.heading.clone().map(|title| top(None, Some(title))));
        release.anchors.retain(|anchor| self.slugger.claim(anchor));
        self.marks.extend(release.anchors.iter().map(|anchor| top(Some(anchor.clone()), None)));
        release.anchors.extend(own.filter(|anchor| !anchor.is_empty()));
        self.page.anchors.extend(release.anchors.iter().cloned());
        for section in &mut release.sections {
            if let Some(heading) = section.heading.as_mut().filter(|heading| heading.in_outline) {
                self.heading(heading);
                self.prose(&mut heading.content);
            }
            section.blocks.iter_mut().filter_map(Block::prose_mut).for_each(|prose| self.prose(prose));
        }
    }

    fn heading(&mut self, heading: &mut Heading) {
        let given = heading.anchor.clone();
        self.slugger.place_heading(heading, self.page);
        let anchor = heading.anchor.clone().unwrap_or_default();
        self.marks.push(Mark { given, title: Some(heading.content.plain_text()), level: heading.level, anchor });
    }

    fn prose(&mut self, prose: &mut Prose) {
        prose.visit_mut(&mut |node| match node {
            Node::Heading(heading) => self.heading(heading),
            Node::Anchor(anchor) if self.slugger.claim(anchor) => {
                self.page.anchors.insert(anchor.clone());
                self.marks.push(Mark { given: Some(anchor.clone()), title: None, level: 6, anchor: anchor.clone() });
            }
            Node::Anchor(anchor) => anchor.clear(),
            _ => {}
        });
    }
}

/// Gives each note its permalink: `pr-N`, then `pr-N-2` for the same pull request, and `note-HASH` without one.
pub(super) fn place_notes(release: &mut Release, slugger: &mut Slugger, page: &mut Page) {
    let blocks = release.sections.iter_mut().flat_map(|section| &mut section.blocks);
    let mut notes: Vec<_> =
        blocks.filter_map(|block| if let Block::Note(note) = block { Some(note) } else { None }).collect();
    let mut repeats: FxHashMap<String, usize> = FxHashMap::default();
    for note in &mut notes {
        let by_text = || format!("note-{}", content_hash(note.prose.plain_text().as_bytes()));
        let wanted = note.prs.first().map_or_else(by_text, |pr| format!("pr-{}", pr.number));
        note.anchor.clone_from(&wanted);
        while !slugger.claim(&note.anchor) {
            let count = repeats.entry(wanted.clone()).or_insert(1);
            *count += 1;
            note.anchor = format!("{wanted}-{count}");
        }
        page.anchors.insert(note.anchor.clone());
    }
    for note in notes {
        let others = note.prs.iter().skip(1).map(|pr| format!("pr-{}", pr.number));
        note.other_anchors = others.filter(|anchor| slugger.claim(anchor)).collect();
        page.anchors.extend(note.other_anchors.iter().cloned());
    }
}
