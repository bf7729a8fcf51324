//! A record for each release, and one for each fold of notes or of sections of prose.

use std::{cmp::Reverse, fmt::Write};

use portolan_link::{
    Site,
    content::{
        Body,
        release::{PlacedBlock, PlacedNote, PlacedSection, ReleaseBody},
    },
    page::PageId,
};
use portolan_model::changelog::Role;
use rayon::prelude::*;

use super::{Kind, Other, Record, folds::Folds, text::text_of};

/// A release and its pre-releases: the folder of their pages, and their numbers.
type Line<'a> = (&'a str, [u64; 4]);

/// A record before it is folded.
struct Unfolded<'a> {
    record: Record<'a>,
    line: Line<'a>,
    is_prerelease: bool,
    first_pr: Option<u64>,
}

/// The newest first.
pub(super) fn records(site: &Site) -> Vec<Record<'_>> {
    let releases = site.page_ids().filter_map(|id| match site.body(id) {
        Body::Release(release) => Some((id, &**release)),
        _ => None,
    });
    let mut releases: Vec<(PageId, &ReleaseBody)> = releases.collect();
    releases.sort_by_cached_key(|(_, release)| Reverse(release.order()));
    let lists: Vec<_> = releases.par_iter().map(|(id, release)| entries(site, *id, release)).collect();
    let mut entries = Vec::with_capacity(lists.iter().map(Vec::len).sum());
    lists.into_iter().for_each(|list| entries.extend(list));

    let mut folds = Folds::new(entries.len());
    // An anchor names the pull request, so a note is still known when the editors of the final release reword it.
    folds.join_by(|index| {
        let Unfolded { record, line, .. } = &entries[index];
        (record.kind == Kind::Note).then_some((line, record.anchor))
    });
    // One pull request with one text, listed twice on a page or in the releases of several branches.
    folds.join_by(|index| {
        let Unfolded { record, line: (folder, _), first_pr, .. } = &entries[index];
        Some((folder, (*first_pr)?, &record.text))
    });

    let mut lists = folds.into_lists();
    lists.iter_mut().for_each(|fold| fold.sort_by_key(|index| entries[*index].is_prerelease));
    let mut records: Vec<_> = entries.into_iter().map(|entry| Some(entry.record)).collect();
    let mut folded = Vec::with_capacity(lists.len());
    for fold in lists {
        folded.extend(fold.into_iter().filter_map(|index| records[index].take()).reduce(absorb));
    }
    folded
}

fn absorb<'a>(mut top: Record<'a>, other: Record<'a>) -> Record<'a> {
    top.names.extend(other.names);
    top.within.extend(other.within.into_iter().map(|(name, _)| (name, false)));
    let text = Some(other.text).filter(|text| *text != top.text);
    top.others.push(Other { page: other.page, anchor: other.anchor, text });
    top
}

fn entries<'a>(site: &'a Site, id: PageId, release: &'a ReleaseBody) -> Vec<Unfolded<'a>> {
    let page = site.page(id);
    let order = release.order();
    let folder = page.path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let line = (folder, order.numbers);
    let entry = |record, first_pr| Unfolded { record, line, is_prerelease: order.is_prerelease(), first_pr };
    let within = || vec![(page.title.as_str().into(), true)];

    let mut whole = Record::new(Kind::Release, id, "", &page.title);
    whole.names = vec![page.title.as_str().into(), release.version.as_str().into()];
    whole.detail = release.date.as_ref().map_or("", |date| &date.written).into();
    // The main changelog has the shortest path.
    whole.prominence = 2 * u8::from(!order.is_prerelease()) + 4 * u8::from(!folder.contains('/'));
    let mut entries = Vec::with_capacity(release.sections().map(|section| section.blocks().len() + 1).sum());
    for section in release.sections().filter(|section| section.parsed.role != Role::Downloads) {
        entries.extend(
            section
                .notes()
                .map(|note| entry(of_note(id, &page.title, note), note.parsed.prs.first().map(|pr| pr.number))),
        );
        let text = beside_notes(section);
        if section.anchor().is_empty() {
            whole.text.to_mut().push_str(&text);
        } else if section.parsed.is_topic || !text.is_empty() {
            let record = Record::new(Kind::Note, id, section.anchor(), section.parsed.title());
            let names = section.parsed.cves.iter().map(|cve| cve.as_str().into()).collect();
            entries.push(entry(Record { text: text.into(), names, within: within(), ..record }, None));
        }
    }
    entries.push(entry(Record { within: within(), ..whole }, None));
    entries
}

fn of_note<'a>(page: PageId, version: &'a str, placed: PlacedNote<'a>) -> Record<'a> {
    let note = placed.parsed;
    let names: Vec<_> =
        note.prs.iter().map(|pr| ["#", itoa::Buffer::new().format(pr.number)].concat().into()).collect();
    let mut title = names.join(" ");
    note.authors.iter().for_each(|author| title.extend([" @", author.label.as_str()]));
    Record {
        detail: note.kind.as_str().into(),
        text: text_of(&note.prose),
        names,
        within: vec![(note.kind.as_str().into(), true), (version.into(), true)],
        ..Record::new(Kind::Note, page, placed.anchor, title)
    }
}

/// The prose of a section, and its dependencies with their new versions. Hashes are of no use in a search.
fn beside_notes(section: PlacedSection<'_>) -> String {
    let mut text = String::new();
    for block in section.blocks() {
        match block {
            PlacedBlock::Prose(prose) => text.extend([&*text_of(prose.prose()), " "]),
            PlacedBlock::Dependencies(changes) => {
                for change in changes {
                    let version = change.to.as_deref().filter(|to| to.contains('.') && !to.starts_with("v0.0.0-"));
                    _ = write!(text, "{} {} ", change.module, version.unwrap_or_default());
                }
            }
            PlacedBlock::Note(_) | PlacedBlock::Downloads(_) => {}
        }
    }
    text
}
