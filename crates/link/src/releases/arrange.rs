//! Puts the sections of a release in the order of its page: what needs action first, and long tables last.

use portolan_model::{
    Href, Prose,
    changelog::{Block, Place, Release, Role, Section},
    prose::Heading,
};

use crate::{
    Slugger,
    page::{OutlineEntry, Page},
};

/// The level of the headings directly under the page's title.
const TOP_LEVEL: u8 = 2;

/// Orders the sections of `release`, and gives `page` its outline.
pub(super) fn arrange(release: &mut Release, slugger: &mut Slugger, page: &mut Page) {
    assign_places(&mut release.sections);
    renumber_headings(&mut release.sections);
    gather_calls_for_action(release, slugger, page);
    release.sections.sort_by_key(|section| section.place);

    page.outline.clear();
    for (index, section) in release.sections.iter().enumerate() {
        let is_folded = section.place >= Place::Dependencies && level(section) > TOP_LEVEL;
        let has_content = !section.blocks.is_empty()
            || release.sections.get(index + 1).is_some_and(|next| level(next) > level(section));
        let title = section.title();
        if has_content && !is_folded && !section.anchor().is_empty() && !title.starts_with('(') {
            page.outline.push(OutlineEntry { level: level(section), title, href: Href::fragment(section.anchor()) });
        }
    }
}

/// A section with no heading is above every other.
fn level(section: &Section) -> u8 {
    section.heading.as_ref().map_or(0, |heading| heading.level)
}

fn assign_places(sections: &mut [Section]) {
    let mut start = 0;
    while let Some(first) = sections.get(start) {
        // A section moves together with those under it that share its role.
        let is_member = |section: &&Section| level(section) > level(first) && section.role == first.role;
        let length = 1 + sections[start + 1..].iter().take_while(is_member).count();
        let group = &sections[start..start + length];
        let blocks = || group.iter().flat_map(|section| &section.blocks);
        let has_notes = blocks().any(|block| matches!(block, Block::Note(_)));
        let has_table = blocks().any(|block| matches!(block, Block::Dependencies(_)));
        let (place, length) = match first.role {
            _ if first.heading.is_none() => (if has_notes { Place::Changes } else { Place::Lead }, 1),
            _ if blocks().next().is_none() => (Place::Changes, length),
            Role::Action => (Place::Action, length),
            Role::Security => (Place::Security, length),
            Role::KnownIssue => (Place::KnownIssues, length),
            Role::Dependencies if has_table || !has_notes => (Place::Dependencies, length),
            Role::Downloads => (Place::Downloads, length),
            _ => (Place::Changes, length),
        };
        sections[start..start + length].iter_mut().for_each(|section| section.place = place);
        start += length;
    }
}

/// Sets each heading one level below the nearest one above it that stays in the same part of the page.
fn renumber_headings(sections: &mut [Section]) {
    let mut outer: Vec<(u8, Place)> = Vec::new();
    for section in sections {
        let Some(heading) = &mut section.heading else {
            outer.clear();
            continue;
        };
        outer.retain(|(level, _)| *level < heading.level);
        let depth = outer.iter().rev().take_while(|(_, place)| *place == section.place).count();
        outer.push((heading.level, section.place));
        heading.level = (TOP_LEVEL + depth as u8).min(6);
    }
}

/// Moves the notes that call for action, and stand among the others, to a section of their own.
fn gather_calls_for_action(release: &mut Release, slugger: &mut Slugger, page: &mut Page) {
    let mut blocks = Vec::new();
    for section in release.sections.iter_mut().filter(|section| section.place != Place::Action) {
        let before = blocks.len();
        blocks.extend(
            section.blocks.extract_if(.., |block| matches!(block, Block::Note(note) if note.action_required())),
        );
        section.moved = blocks.len() - before;
    }
    if blocks.is_empty() {
        return;
    }
    let title = if release.has(Role::Action) { "More notes that need action" } else { "Action required" };
    let content = Prose::from_text(title);
    let mut heading = Heading::new(TOP_LEVEL, content, release.span.clone());
    slugger.place_heading(&mut heading, page);
    let (role, place) = (Role::Action, Place::Action);
    release.sections.push(Section { heading: Some(heading), role, place, blocks, ..Section::default() });
}
