//! The anchors of a release's page. None depends on the other releases of its file.

use portolan_model::{
    changelog::{Block, PullRequest, Section},
    content_hash,
    prose::{Heading, Node},
};
use rustc_hash::FxHashMap;

use super::additions;
use crate::{
    anchors::{PlacedHeading, Placement, Slugger},
    content::release::{
        BlockLayout, Region, ReleaseBody, ReleaseSource, SectionAt, SectionLayout, block_at, section_at,
    },
    page::Page,
    piece::{Piece, Position},
};

/// The places of one release that links to its file can name, in source order.
pub(super) struct Marks {
    pub(super) source: ReleaseSource,
    /// Whether it is the first on its page, and so has the anchors that it would have alone.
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

/// Joins the `sources` of one version, and gives their headings anchors in source order.
pub(super) fn merge(sources: Vec<ReleaseSource>, slugger: &mut Slugger, page: &mut Page) -> (ReleaseBody, Vec<Marks>) {
    let (mut body, mut all) = (ReleaseBody::default(), Vec::new());
    let mut placer =
        Placer { slugger, page, placement: Placement::default(), next: Position::default(), marks: Vec::new() };
    for (index, source) in sources.iter().enumerate() {
        let release = source.release();
        body.anchors.extend(placer.top(release.heading.as_deref(), &release.anchors));
        for (section, blocks) in additions::shown(source, &sources[..index]) {
            body.layout.push(placer.section((index, section), &release.sections[section], &blocks));
        }
        all.push(Marks { source: source.clone(), is_first: index == 0, list: std::mem::take(&mut placer.marks) });
        if index == 0 {
            (body.title, body.span) = (release.heading.clone().filter(|_| release.has_title), release.span.clone());
        }
        body.date = body.date.or_else(|| release.date.clone());
        body.since = body.since.or_else(|| release.since.clone());
        body.link = body.link.or_else(|| release.link.clone());
        body.unreleased = (body.unreleased || release.unreleased) && (index == 0 || body.date.is_none());
        body.yanked |= release.yanked;
    }
    // Labels that became headings have no anchor at the forge, so they must not take one from a real heading.
    for layout in &mut body.layout {
        let label = layout.at.and_then(|at| section_at(&sources, at).heading.as_ref()).filter(|it| !it.in_outline);
        if let Some((label, (_, placed))) = label.zip(layout.heading.as_mut()) {
            *placed = placer.slugger.place_heading(label, placer.page);
        }
    }
    (ReleaseBody { sources, placement: placer.placement, ..body }, all)
}

struct Placer<'a> {
    slugger: &'a mut Slugger,
    page: &'a mut Page,
    placement: Placement,
    /// The position of the next node.
    next: Position,
    marks: Vec<Mark>,
}

impl Placer<'_> {
    /// The anchors of a release's own `heading`, which lead to the top of the page.
    fn top(&mut self, heading: Option<&str>, ids: &[String]) -> Vec<String> {
        let own = heading.map(|title| self.slugger.heading(title));
        let mark = |given, title| Mark { given, title, level: 1, anchor: String::new() };
        self.marks.extend(heading.map(|title| mark(None, Some(title.to_owned()))));
        let mut anchors: Vec<_> = ids.iter().filter(|id| self.slugger.claim(id)).cloned().collect();
        self.marks.extend(anchors.iter().map(|anchor| mark(Some(anchor.clone()), None)));
        anchors.extend(own.filter(|anchor| !anchor.is_empty()));
        self.page.anchors.extend(anchors.iter().cloned());
        anchors
    }

    /// Places `section`, with the `blocks` at these indexes.
    fn section(&mut self, at: SectionAt, section: &Section, blocks: &[usize]) -> SectionLayout {
        let heading = section.heading.as_ref().map(|heading| {
            let position = self.next;
            let placed = if heading.in_outline { self.heading(heading) } else { PlacedHeading::default() };
            self.piece(position.inside(&heading.content));
            (position, placed)
        });
        let blocks = blocks.iter().map(|&index| {
            let first = self.next;
            section.blocks[index].prose().into_iter().for_each(|prose| self.piece(first.start(prose)));
            BlockLayout { section: at, index, first, anchor: String::new(), other_anchors: Vec::new() }
        });
        SectionLayout { at: Some(at), heading, region: Region::default(), moved: 0, blocks: blocks.collect() }
    }

    fn heading(&mut self, heading: &Heading) -> PlacedHeading {
        let placed = self.slugger.place_heading(heading, self.page);
        let (given, title) = (heading.anchor.clone(), Some(heading.content.plain_text()));
        self.marks.push(Mark { given, title, level: heading.level, anchor: placed.anchor.clone() });
        placed
    }

    fn piece(&mut self, piece: Piece<'_>) {
        piece.visit(&mut |position, node| match node {
            Node::Heading(heading) => {
                let placed = self.heading(heading);
                self.placement.headings.insert(position, placed);
            }
            Node::Anchor(id) if self.slugger.place_id(id, self.page) => {
                self.placement.ids.insert(position, ());
                self.marks.push(Mark { given: Some(id.clone()), title: None, level: 6, anchor: id.clone() });
            }
            _ => {}
        });
        self.next = piece.end();
    }
}

/// Gives each note its permalink: `pr-N`, then `pr-N-2` for the same pull request, and `note-HASH` without one.
pub(super) fn place_notes(body: &mut ReleaseBody, slugger: &mut Slugger, page: &mut Page) {
    let blocks = body.layout.iter_mut().flat_map(|section| &mut section.blocks);
    let notes = blocks.filter_map(|layout| match block_at(&body.sources, layout) {
        Block::Note(note) => Some((note, layout)),
        _ => None,
    });
    let mut notes: Vec<_> = notes.collect();
    let mut repeats: FxHashMap<String, usize> = FxHashMap::default();
    for (note, layout) in &mut notes {
        let by_text = || format!("note-{}", content_hash(note.prose.plain_text().as_bytes()));
        let wanted = note.prs.first().map_or_else(by_text, of_pull_request);
        layout.anchor.clone_from(&wanted);
        while !slugger.claim(&layout.anchor) {
            let count = repeats.entry(wanted.clone()).or_insert(1);
            *count += 1;
            layout.anchor = format!("{wanted}-{count}");
        }
        page.anchors.insert(layout.anchor.clone());
    }
    for (note, layout) in notes {
        let others = note.prs.iter().skip(1).map(of_pull_request);
        layout.other_anchors = others.filter(|anchor| slugger.claim(anchor)).collect();
        page.anchors.extend(layout.other_anchors.iter().cloned());
    }
}

fn of_pull_request(pr: &PullRequest) -> String {
    ["pr-", itoa::Buffer::new().format(pr.number)].concat()
}
