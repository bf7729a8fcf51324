//! Puts the sections of a release in the order of its page: what needs action first, and long tables last.

use portolan_model::{
    Href, Prose,
    changelog::{Block, Role, Section},
    prose::Heading,
};

use crate::{
    anchors::Slugger,
    content::release::{BlockLayout, PlacedBlock, PlacedSection, Region, ReleaseBody, SectionLayout, block_at},
    page::{OutlineEntry, Page},
    piece::Position,
};

/// The level of the headings directly under the page's title.
const TOP_LEVEL: u8 = 2;

/// Orders the sections of `release`, and gives `page` its outline.
pub(super) fn arrange(release: &mut ReleaseBody, slugger: &mut Slugger, page: &mut Page) {
    let regions = regions(&release.sections().collect::<Vec<_>>());
    release.layout.iter_mut().zip(regions).for_each(|(section, region)| section.region = region);
    renumber_headings(&mut release.layout);
    gather_calls_for_action(release, slugger, page);
    release.layout.sort_by_key(|section| section.region);

    page.outline.clear();
    for (index, section) in release.sections().enumerate() {
        let is_folded = section.region() >= Region::Dependencies && section.level() > TOP_LEVEL;
        let has_children = release.layout.get(index + 1).is_some_and(|next| next.level() > section.level());
        let title = section.parsed.title();
        if (has_children || !section.is_empty())
            && !is_folded
            && !section.anchor().is_empty()
            && !title.starts_with('(')
        {
            page.outline.push(OutlineEntry { level: section.level(), title, href: Href::fragment(section.anchor()) });
        }
    }
}

/// The part of the page for each of `sections`.
fn regions(sections: &[PlacedSection<'_>]) -> Vec<Region> {
    let mut regions = Vec::with_capacity(sections.len());
    while let [first, rest @ ..] = &sections[regions.len()..] {
        // A section moves together with those under it that share its role.
        let is_member =
            |section: &&PlacedSection<'_>| section.level() > first.level() && section.parsed.role == first.parsed.role;
        let members = &rest[..rest.iter().take_while(is_member).count()];
        let blocks = || [first].into_iter().chain(members).flat_map(|section| section.blocks());
        let has_notes = blocks().any(|block| matches!(block, PlacedBlock::Note(_)));
        let has_table = blocks().any(|block| matches!(block, PlacedBlock::Dependencies(_)));
        if first.heading().is_none() {
            regions.push(if has_notes { Region::Changes } else { Region::Lead });
            continue;
        }
        let region = match first.parsed.role {
            _ if blocks().next().is_none() => Region::Changes,
            Role::Action => Region::Action,
            Role::Security => Region::Security,
            Role::KnownIssue => Region::KnownIssues,
            Role::Dependencies if has_table || !has_notes => Region::Dependencies,
            Role::Downloads => Region::Downloads,
            _ => Region::Changes,
        };
        regions.extend(std::iter::repeat_n(region, 1 + members.len()));
    }
    regions
}

/// Sets each heading one level below the nearest one above it that stays in the same part of the page.
fn renumber_headings(sections: &mut [SectionLayout]) {
    let mut outer: Vec<(u8, Region)> = Vec::new();
    for section in sections {
        let Some((_, heading)) = &mut section.heading else {
            outer.clear();
            continue;
        };
        outer.retain(|(level, _)| *level < heading.level);
        let depth = outer.iter().rev().take_while(|(_, region)| *region == section.region).count();
        outer.push((heading.level, section.region));
        heading.level = (TOP_LEVEL + depth as u8).min(6);
    }
}

/// Moves the notes that call for action, and stand among the others, to a section of their own.
fn gather_calls_for_action(release: &mut ReleaseBody, slugger: &mut Slugger, page: &mut Page) {
    let sources = &release.sources;
    let needs_action =
        |block: &mut BlockLayout| matches!(block_at(sources, block), Block::Note(note) if note.action_required());
    let mut blocks = Vec::new();
    for section in release.layout.iter_mut().filter(|section| section.region != Region::Action) {
        let before = blocks.len();
        blocks.extend(section.blocks.extract_if(.., needs_action));
        section.moved = blocks.len() - before;
    }
    if blocks.is_empty() {
        return;
    }
    let title = if release.has(Role::Action) { "More notes that need action" } else { "Action required" };
    let heading = Heading::new(TOP_LEVEL, Prose::from_text(title), release.span.clone());
    // Its heading is plain text, for which nothing is looked up by position.
    let placed = Some((Position::default(), slugger.place_heading(&heading, page)));
    release.layout.push(SectionLayout { at: None, heading: placed, region: Region::Action, moved: 0, blocks });
    release.gathered = Section { heading: Some(heading), role: Role::Action, ..Section::default() };
}
