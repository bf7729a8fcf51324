//! The content of a release's page: the parsed releases that share a version, and how they are laid out.

use std::sync::Arc;

use portolan_model::{
    Href, Span,
    changelog::{Block, Changelog, Date, DependencyChange, Downloads, Note, Release, Role, Section, Text},
    version::{Version, release_order},
};

use crate::{
    anchors::{PlacedHeading, Placement},
    credits::Credits,
    piece::{Piece, Position},
};

/// A release as one file has it. Repeats of a version are several of these on one page.
#[derive(Clone, Debug)]
pub(crate) struct ReleaseSource {
    pub(crate) changelog: Arc<Changelog>,
    /// Its index in that file.
    pub(crate) index: usize,
}

impl ReleaseSource {
    pub(crate) fn release(&self) -> &Release {
        &self.changelog.releases[self.index]
    }
}

/// The page of one version.
#[derive(Debug, Default)]
pub struct ReleaseBody {
    /// The fullest spelling of the version.
    pub version: String,
    /// The release's heading, if that says more than the version and the date.
    pub title: Option<String>,
    /// The ids that lead to the top of the page.
    pub anchors: Vec<String>,
    /// Where its heading leads, such as a tag or a comparison.
    pub link: Option<Href>,
    /// When it was published.
    pub date: Option<Date>,
    /// Whether it is still to be published.
    pub unreleased: bool,
    /// Whether it was withdrawn.
    pub yanked: bool,
    /// The version that its changes are counted from, if it says so.
    pub since: Option<String>,
    /// Where it starts.
    pub span: Span,
    /// Where its numbers and handles lead.
    pub credits: Credits,
    pub(crate) sources: Vec<ReleaseSource>,
    /// The section that the page adds for the notes that need action and stood among the others.
    pub(crate) gathered: Section,
    /// In the order of the page.
    pub(crate) layout: Vec<SectionLayout>,
    /// The anchors inside its prose.
    pub(crate) placement: Placement,
}

/// The index of a source, and that of a section in it.
pub(crate) type SectionAt = (usize, usize);

#[derive(Debug)]
pub(crate) struct SectionLayout {
    /// None for [`ReleaseBody::gathered`].
    pub(crate) at: Option<SectionAt>,
    pub(crate) heading: Option<(Position, PlacedHeading)>,
    pub(crate) region: Region,
    pub(crate) moved: usize,
    pub(crate) blocks: Vec<BlockLayout>,
}

#[derive(Debug)]
pub(crate) struct BlockLayout {
    pub(crate) section: SectionAt,
    pub(crate) index: usize,
    /// Where its prose starts.
    pub(crate) first: Position,
    /// A note's permalink, and those of its further pull requests.
    pub(crate) anchor: String,
    pub(crate) other_anchors: Vec<String>,
}

/// The parts of a release's page, from top to bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Region {
    /// What the release says of itself.
    Lead,
    /// What needs action.
    Action,
    /// Security notices.
    Security,
    /// Known issues.
    KnownIssues,
    /// All other sections.
    #[default]
    Changes,
    /// Lists of dependencies.
    Dependencies,
    /// Downloads.
    Downloads,
}

/// A section where it stands on its page.
#[derive(Clone, Copy)]
pub struct PlacedSection<'a> {
    /// What it is. Which blocks it shows is for [`PlacedSection::blocks`] to say.
    pub parsed: &'a Section,
    layout: &'a SectionLayout,
    body: &'a ReleaseBody,
}

/// A [`Block`] where it stands on its page.
#[derive(Clone, Copy)]
pub enum PlacedBlock<'a> {
    /// One change.
    Note(PlacedNote<'a>),
    /// A list of modules and their versions.
    Dependencies(&'a [DependencyChange]),
    /// A table of files and their hashes.
    Downloads(&'a Downloads),
    /// Anything else.
    Prose(Piece<'a>),
}

/// A note where it stands on its page.
#[derive(Clone, Copy)]
pub struct PlacedNote<'a> {
    /// The note.
    pub parsed: &'a Note,
    /// Its text.
    pub prose: Piece<'a>,
    /// Its permalink.
    pub anchor: &'a str,
    /// The permalinks of its further pull requests.
    pub other_anchors: &'a [String],
}

/// Where a note or a passage stands in its release: the index of a section of the page, and of a block in that.
#[derive(Clone, Copy, Debug)]
pub struct Spot(usize, usize);

/// A note or a passage where it stands on its page.
#[derive(Clone, Copy)]
pub struct PlacedText<'a> {
    /// The note or the passage.
    pub parsed: Text<'a>,
    /// Its text.
    pub prose: Piece<'a>,
    /// The anchor that leads closest to it.
    pub anchor: &'a str,
    /// The section that it was written in.
    pub section: &'a Section,
    /// Whether that is the first section with content of its source.
    pub(crate) is_in_opening: bool,
}

impl PlacedText<'_> {
    /// The heading above it, if that names a subject of its own.
    pub fn topic(self) -> Option<String> {
        self.section.is_topic.then(|| self.section.title())
    }
}

impl ReleaseBody {
    /// Its place among the other releases.
    pub fn order(&self) -> Version {
        release_order(&self.version).unwrap_or(Version::UPCOMING)
    }

    /// The sections, in the order of the page.
    pub fn sections(&self) -> impl Iterator<Item = PlacedSection<'_>> + Clone {
        self.layout.iter().map(|layout| {
            let parsed = layout.at.map_or(&self.gathered, |at| section_at(&self.sources, at));
            PlacedSection { parsed, layout, body: self }
        })
    }

    /// The blocks of all sections.
    pub fn blocks(&self) -> impl Iterator<Item = PlacedBlock<'_>> {
        self.sections().flat_map(PlacedSection::blocks)
    }

    /// Every note.
    pub fn notes(&self) -> impl Iterator<Item = PlacedNote<'_>> {
        self.sections().flat_map(PlacedSection::notes)
    }

    /// Where each note and each passage stands, in source order.
    pub fn spots(&self) -> Vec<Spot> {
        let mut spots = Vec::new();
        for (section, layout) in self.layout.iter().enumerate() {
            let texts = layout.blocks.iter().enumerate().filter(|(_, it)| block_at(&self.sources, it).text().is_some());
            spots.extend(texts.map(|(block, written)| ((written.section, written.index), Spot(section, block))));
        }
        spots.sort_by_key(|(written, _)| *written);
        spots.into_iter().map(|(_, spot)| spot).collect()
    }

    /// The note or the passage at one of its [`ReleaseBody::spots`].
    pub fn text(&self, Spot(section, block): Spot) -> PlacedText<'_> {
        let (around, layout) = (&self.layout[section], &self.layout[section].blocks[block]);
        let parsed = block_at(&self.sources, layout).text().expect("a spot is that of a note or a passage");
        let (source, written) = layout.section;
        let sections = &self.sources[source].release().sections;
        PlacedText {
            parsed,
            prose: layout.first.start(parsed.prose()),
            anchor: if parsed.note().is_some() { &layout.anchor } else { around.anchor() },
            section: &sections[written],
            is_in_opening: sections[..written].iter().all(|earlier| earlier.blocks.is_empty()),
        }
    }

    /// Every note and passage, in the order of the page.
    pub fn texts(&self) -> impl Iterator<Item = Text<'_>> {
        let blocks = self.layout.iter().flat_map(|section| &section.blocks);
        blocks.filter_map(|layout| block_at(&self.sources, layout).text())
    }

    /// Every change of a dependency, from lists and from notes.
    pub fn dependencies(&self) -> impl Iterator<Item = &DependencyChange> {
        let blocks = self.layout.iter().flat_map(|section| &section.blocks);
        blocks.flat_map(|layout| block_at(&self.sources, layout).dependencies())
    }

    /// The ids of the vulnerabilities that it deals with, in order and each once.
    pub fn cves(&self) -> Vec<&str> {
        let sections = self.sections().filter(|section| section.parsed.role != Role::KnownIssue);
        let ids = sections
            .flat_map(|section| section.parsed.cves.iter().chain(section.notes().flat_map(|note| &note.parsed.cves)));
        let mut ids: Vec<_> = ids.map(String::as_str).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Whether a section with `role` has content.
    pub fn has(&self, role: Role) -> bool {
        self.sections().any(|section| section.parsed.role == role && !section.is_empty())
    }
}

pub(crate) fn section_at(sources: &[ReleaseSource], (source, section): SectionAt) -> &Section {
    &sources[source].release().sections[section]
}

pub(crate) fn block_at<'a>(sources: &'a [ReleaseSource], layout: &BlockLayout) -> &'a Block {
    &section_at(sources, layout.section).blocks[layout.index]
}

impl<'a> PlacedSection<'a> {
    /// The part of the page that it is in.
    pub fn region(self) -> Region {
        self.layout.region
    }

    /// How many of its notes need action, and so stand at the top of the page.
    pub fn moved(self) -> usize {
        self.layout.moved
    }

    /// The text of its heading, with the heading's level and anchor.
    pub fn heading(self) -> Option<(Piece<'a>, &'a PlacedHeading)> {
        let (position, placed) = self.layout.heading.as_ref()?;
        Some((position.inside(&self.parsed.heading.as_ref()?.content), placed))
    }

    /// The level of its heading. A section with none is above every other, at 0.
    pub fn level(self) -> u8 {
        self.layout.level()
    }

    /// The anchor of its heading, or nothing.
    pub fn anchor(self) -> &'a str {
        self.layout.anchor()
    }

    /// Whether it shows no block.
    pub fn is_empty(self) -> bool {
        self.layout.blocks.is_empty()
    }

    /// The blocks that it shows.
    pub fn blocks(self) -> impl ExactSizeIterator<Item = PlacedBlock<'a>> {
        self.layout.blocks.iter().map(move |layout| match block_at(&self.body.sources, layout) {
            Block::Note(note) => PlacedBlock::Note(PlacedNote {
                parsed: note,
                prose: layout.first.start(&note.prose),
                anchor: &layout.anchor,
                other_anchors: &layout.other_anchors,
            }),
            Block::Dependencies(changes) => PlacedBlock::Dependencies(changes),
            Block::Downloads(table) => PlacedBlock::Downloads(table),
            Block::Prose(passage) => PlacedBlock::Prose(layout.first.start(&passage.prose)),
        })
    }

    /// The notes that it shows.
    pub fn notes(self) -> impl Iterator<Item = PlacedNote<'a>> {
        self.blocks().filter_map(|block| if let PlacedBlock::Note(note) = block { Some(note) } else { None })
    }

    /// The prose of each block, with the anchor that leads closest to it.
    pub(crate) fn pieces(self) -> impl Iterator<Item = (Piece<'a>, &'a str)> {
        self.blocks().filter_map(move |block| match block {
            PlacedBlock::Note(note) => Some((note.prose, note.anchor)),
            PlacedBlock::Prose(prose) => Some((prose, self.anchor())),
            PlacedBlock::Dependencies(_) | PlacedBlock::Downloads(_) => None,
        })
    }
}

impl SectionLayout {
    fn anchor(&self) -> &str {
        self.heading.as_ref().map_or("", |(_, placed)| &placed.anchor)
    }

    pub(crate) fn level(&self) -> u8 {
        self.heading.as_ref().map_or(0, |(_, placed)| placed.level)
    }
}

/// A page about all releases of a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overview {
    /// Every release.
    Index,
    /// What changes between two versions.
    Upgrade,
    /// Every known issue.
    KnownIssues,
    /// Every vulnerability, with the releases that fix it.
    Security,
    /// The history of each dependency.
    Dependencies,
}

impl Overview {
    pub(crate) const ALL: [Self; 5] =
        [Self::Index, Self::Upgrade, Self::KnownIssues, Self::Security, Self::Dependencies];

    /// Its title in the project's own stream.
    pub fn title(self) -> &'static str {
        match self {
            Self::Index => "Releases",
            Self::Upgrade => "Upgrade guide",
            Self::KnownIssues => "Known issues",
            Self::Security => "Security fixes",
            Self::Dependencies => "Dependencies",
        }
    }

    pub(crate) fn folder(self) -> &'static str {
        match self {
            Self::Index => "",
            Self::Upgrade => "upgrade",
            Self::KnownIssues => "known-issues",
            Self::Security => "security",
            Self::Dependencies => "dependencies",
        }
    }
}
