//! A record for each release, and one for each fold of notes or of sections of prose.

use std::{cmp::Reverse, fmt::Write, sync::Arc};

use portolan_link::{
    Site,
    content::{
        Body,
        release::{PlacedBlock, PlacedSection, ReleaseBody},
    },
    page::PageId,
};
use portolan_model::{
    changelog::{Note, Role},
    version::Version,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Kind, Other, Record, backports, folds::Folds, text::text_of};

/// What may become a record, or a place of one.
struct Unfolded<'a> {
    page: PageId,
    anchor: &'a str,
    content: Content<'a>,
    /// The folder of its page, which tells the changelog.
    folder: &'a str,
    version: Arc<Version>,
}

enum Content<'a> {
    Change(&'a Note),
    /// That of a release, or of a section of prose.
    Record(Box<Record<'a>>),
}

impl<'a> Unfolded<'a> {
    fn record(&self, site: &'a Site) -> Record<'a> {
        match &self.content {
            Content::Change(note) => of_note(self.page, &site.page(self.page).title, self.anchor, note),
            Content::Record(record) => (**record).clone(),
        }
    }
}

/// The newest first.
pub(super) fn records(site: &Site) -> Vec<Record<'_>> {
    let releases = site.page_ids().filter_map(|id| match site.body(id) {
        Body::Release(release) => Some((id, &**release)),
        _ => None,
    });
    let mut releases: Vec<(PageId, &ReleaseBody)> = releases.collect();
    releases.sort_by_cached_key(|(_, release)| Reverse(release.order()));
    let entries: Vec<_> = releases.par_iter().flat_map_iter(|(id, release)| entries(site, *id, release)).collect();

    let lists = folds(site, &entries).into_lists();
    let count = lists.len();
    let fold = |(at, mut fold): (usize, Vec<usize>)| {
        fold.sort_by_key(|index| entries[*index].version.is_prerelease());
        let members = || fold.iter().map(|index| &entries[*index]);
        let versions = members().filter(|_| fold.len() > 1);
        let firsts = backports::firsts(versions.map(|entry| (&*entry.version, &*site.page(entry.page).title)));
        let mut record = members().map(|entry| entry.record(site)).reduce(absorb).expect("a fold has an entry");
        if let Some(firsts) = firsts {
            record.detail =
                if record.detail.is_empty() { firsts } else { format!("{} · {firsts}", record.detail) }.into();
        }
        // Of notes that match alike the newest come first, so most results are from the first third.
        record.is_remote = at > count / 3;
        record
    };
    lists.into_par_iter().enumerate().map(fold).collect()
}

/// Every reason for two entries to be one result is here.
fn folds(site: &Site, entries: &[Unfolded<'_>]) -> Folds {
    let mut folds = Folds::new(entries.len());
    // A section of prose is known by its heading in a release and its pre-releases.
    folds.join_by(|index| {
        let Unfolded { anchor, content, folder, version, .. } = &entries[index];
        let is_section = matches!(content, Content::Record(record) if record.kind == Kind::Note);
        is_section.then_some((folder, version.numbers, anchor))
    });

    let notes = entries.iter().enumerate().filter(|(_, entry)| matches!(entry.content, Content::Change(_)));
    let notes: FxHashMap<_, _> = notes.map(|(index, entry)| ((entry.page, entry.anchor), index)).collect();
    for stream in site.streams.iter() {
        for pair in site.ledger(stream).repeats() {
            let indexes = pair.map(|(release, spot)| {
                let listed = &stream.releases[release];
                notes.get(&(listed.page, site.release(listed).text(spot).anchor)).copied()
            });
            if let [Some(a), Some(b)] = indexes {
                folds.join(a, b);
            }
        }
    }
    folds
}

fn absorb<'a>(mut top: Record<'a>, other: Record<'a>) -> Record<'a> {
    top.names.extend(other.names);
    top.within.extend(other.within.into_iter().map(|(name, _)| (name, false)));
    let text = Some(other.text).filter(|text| *text != top.text);
    let title = Some(other.title).filter(|title| *title != top.title);
    top.others.push(Other { page: other.page, anchor: other.anchor, text, title });
    top
}

fn entries<'a>(site: &'a Site, id: PageId, release: &'a ReleaseBody) -> Vec<Unfolded<'a>> {
    let page = site.page(id);
    let order = Arc::new(release.order());
    let folder = page.path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let entry = |anchor, content| Unfolded { page: id, anchor, content, folder, version: order.clone() };
    let of_record = |record: Record<'a>| entry(record.anchor, Content::Record(Box::new(record)));
    let within = || vec![(page.title.as_str().into(), true)];

    let mut whole = Record::new(Kind::Release, id, "", &page.title);
    whole.names = vec![page.title.as_str().into(), release.version.as_str().into()];
    whole.detail = release.date.as_ref().map_or("", |date| &date.written).into();
    // The main changelog has the shortest path.
    whole.prominence = 2 * u8::from(!order.is_prerelease()) + 4 * u8::from(!folder.contains('/'));
    let mut entries = Vec::with_capacity(release.sections().map(|section| section.blocks().len() + 1).sum());
    for section in release.sections().filter(|section| section.parsed.role != Role::Downloads) {
        entries.extend(section.notes().map(|note| entry(note.anchor, Content::Change(note.parsed))));
        let text = beside_notes(section);
        if section.anchor().is_empty() {
            whole.text.to_mut().push_str(&text);
        } else if section.parsed.is_topic || !text.is_empty() {
            let record = Record::new(Kind::Note, id, section.anchor(), section.parsed.title());
            let names = section.parsed.cves.iter().map(|cve| cve.as_str().into()).collect();
            entries.push(of_record(Record { text: text.into(), names, within: within(), ..record }));
        }
    }
    entries.push(of_record(Record { within: within(), ..whole }));
    entries
}

fn of_note<'a>(page: PageId, version: &'a str, anchor: &'a str, note: &'a Note) -> Record<'a> {
    let names: Vec<_> =
        note.prs.iter().map(|pr| ["#", itoa::Buffer::new().format(pr.number)].concat().into()).collect();
    let mut title = names.join(" ");
    note.authors.iter().for_each(|author| title.extend([" @", author.label.as_str()]));
    Record {
        detail: note.kind.as_str().into(),
        text: text_of(&note.prose),
        names,
        within: vec![(note.kind.as_str().into(), true), (version.into(), true)],
        ..Record::new(Kind::Note, page, anchor, title)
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
