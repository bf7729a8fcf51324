//! Keeps the address of each changelog file working, and every anchor that it has at the forge.

use std::sync::Arc;

use portolan_model::{changelog::Changelog, source::parent_folder};

use super::anchors::Marks;
use crate::{
    anchors::Slugger,
    content::{Body, ForwardBody, ForwardEntry},
    credits::Credits,
    draft::Draft,
    guides::{is_index, mounted_path, path_of_file},
    page::{Area, Page, PageId},
    piece::Piece,
};

/// A changelog file, and the pages that its releases went to.
pub(super) struct SourceFile {
    changelog: Arc<Changelog>,
    releases: Vec<(PageId, Marks)>,
}

impl SourceFile {
    pub(super) fn new(changelog: &Arc<Changelog>) -> Self {
        Self { changelog: changelog.clone(), releases: Vec::new() }
    }

    pub(super) fn add(&mut self, page: PageId, marks: Marks) {
        self.releases.push((page, marks));
    }

    /// The page that shows the whole file, with the same anchors.
    fn release_page(&self) -> Option<PageId> {
        match &self.releases[..] {
            [(page, marks)] if marks.is_first && self.changelog.preamble.is_empty() => Some(*page),
            _ => None,
        }
    }

    /// Makes links to a file that is one release lead straight to that release.
    pub(super) fn claim_release_page(&self, draft: &mut Draft<'_>) {
        draft.page_of_file.extend(self.release_page().map(|page| (self.changelog.file.clone(), page)));
    }

    /// Places the file's own page, unless a release's stands for it.
    pub(super) fn place(self, draft: &mut Draft<'_>, old_paths: &mut Vec<(String, PageId)>) {
        let layout = &draft.project.layout;
        let own = path_of_file(layout, &self.changelog.file);
        // The index of a section has the section's address, unless the list of releases has taken that.
        let is_of_section =
            is_index(layout.mounted_name(&self.changelog.file)) && layout.root_of(&self.changelog.file).is_some();
        let section = Some(parent_folder(&own)).filter(|path| is_of_section && draft.pages.at(path).is_none());
        let paths = [section.unwrap_or(&own).to_owned(), mounted_path(layout, &self.changelog.file), own];
        let page = match self.release_page() {
            Some(page) => page,
            None => self.place_forwarding_page(draft, &paths[0]),
        };
        old_paths.extend(paths.map(|path| (path, page)));
    }

    fn place_forwarding_page(mut self, draft: &mut Draft<'_>, path: &str) -> PageId {
        let mut page = Page::new(path, self.changelog.file.name(), Area::Releases);
        page.source = Some(self.changelog.file.clone());
        // The forge counts repeated headings over the whole file.
        let (mut slugger, preamble) = (Slugger::default(), Piece::whole(&self.changelog.preamble));
        let mut placement = slugger.place(preamble, &mut page);
        // The file's name is the page's title.
        placement.adjust(preamble, |_, placed| placed.level = placed.level.max(2));
        page.outline.iter_mut().for_each(|entry| entry.level = entry.level.max(2));
        self.releases.sort_by_key(|(_, marks)| marks.source.index);
        let mut entries = Vec::new();
        for (release, marks) in self.releases {
            entries.extend(marks.list.into_iter().filter_map(|mark| {
                let given = mark.given.filter(|given| slugger.claim(given));
                let anchor = given.or_else(|| Some(slugger.heading(mark.title.as_deref()?)))?;
                let href = draft.pages[release].href.with_anchor(&mark.anchor);
                Some(ForwardEntry { anchor, title: mark.title.unwrap_or_default(), level: mark.level, href })
            }));
        }
        let (prose, credits) = (self.changelog.preamble.clone(), Some(Credits::of(draft.project, std::iter::empty())));
        let id = draft.add(page, Body::Forward(ForwardBody { prose, entries, placement, credits }));
        draft.page_of_file.insert(self.changelog.file.clone(), id);
        id
    }
}
