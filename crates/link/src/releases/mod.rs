//! Places a page for each release, and one for each changelog file that sends the file's anchors on to them.

use portolan_model::{
    FilePath,
    changelog::{Block, Changelog, Release},
    content_hash,
    version::release_order,
};

use crate::{
    anchors::Slugger,
    draft::Draft,
    guides::path_of_file,
    nav::NavItem,
    page::{Area, Body, ForwardBody, ForwardEntry, Page, PageId},
};

/// Places the releases. Gives each file's own page, which waits until the guides have their URLs.
pub(crate) fn place(draft: &mut Draft<'_>, changelogs: Vec<Changelog>) -> Vec<(FilePath, ForwardBody)> {
    let mut placed = Vec::new();
    let mut files = Vec::new();
    for changelog in changelogs {
        let mut forward = ForwardBody { prose: changelog.preamble, entries: Vec::new() };
        // GitHub counts repeated headings over the whole file.
        let mut file_anchors = Slugger::default();
        for release in changelog.releases {
            let order = release_order(&release.version);
            placed.push((order, place_release(draft, release, &mut file_anchors, &mut forward.entries)));
        }
        files.push((changelog.file, forward));
    }
    placed.sort_by(|a, b| b.cmp(a));
    let items = placed.into_iter().map(|(_, page)| NavItem::page(&draft.pages[page].title, page)).collect();
    draft.add_area(Area::Releases, "releases", "Releases", items);
    files
}

pub(crate) fn place_source_files(draft: &mut Draft<'_>, files: Vec<(FilePath, ForwardBody)>) {
    for (file, mut forward) in files {
        let mut page = Page::new(&path_of_file(&draft.project.layout, &file), file.name(), Area::Releases);
        let mut anchors = Slugger::default();
        forward.entries.iter().for_each(|entry| _ = anchors.claim(&entry.anchor));
        anchors.place(&mut forward.prose, &mut page);
        page.source = Some(file.clone());
        let id = draft.add(page, Body::Forward(forward));
        draft.page_of_file.insert(file, id);
    }
}

fn place_release(
    draft: &mut Draft<'_>,
    mut release: Release,
    file_anchors: &mut Slugger,
    entries: &mut Vec<ForwardEntry>,
) -> PageId {
    let mut page = Page::new(&format!("releases/{}", release.version), &release.version, Area::Releases);
    page.source = Some(release.span.file.clone());
    let mut headings: Vec<_> = release.heading.iter().map(|title| (1, title.clone(), String::new())).collect();
    let mut anchors = Slugger::default();
    for block in &mut release.blocks {
        match block {
            Block::Heading(heading) => {
                anchors.place_heading(heading, &mut page);
                headings.push((
                    heading.level,
                    heading.content.plain_text(),
                    heading.anchor.clone().unwrap_or_default(),
                ));
            }
            Block::Note(note) => {
                let by_text = || format!("note-{}", content_hash(note.prose.plain_text().as_bytes()));
                let first = note.prs.first().map_or_else(by_text, |pr| format!("pr-{pr}"));
                let mut candidates =
                    std::iter::once(first.clone()).chain((2..).map(|count| format!("{first}-{count}")));
                note.anchor = candidates.find(|anchor| anchors.claim(anchor)).unwrap_or_default();
                page.anchors.insert(note.anchor.clone());
                anchors.place(&mut note.prose, &mut page);
            }
            Block::Prose(prose) => anchors.place(prose, &mut page),
        }
    }
    let id = draft.add(page, Body::Release(release));
    entries.extend(headings.into_iter().map(|(level, title, anchor)| ForwardEntry {
        anchor: file_anchors.heading(&title),
        title,
        level,
        href: draft.pages[id].href.with_anchor(&anchor),
    }));
    id
}
