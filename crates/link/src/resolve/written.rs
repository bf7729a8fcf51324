//! A link as its author wrote it, and the files and the paths of the site that it may name.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use portolan_model::{
    FilePath, Span,
    source::{last_part, parent_folder},
};

use super::Resolver;
use crate::{guides::mounted_path, page::PageId};

/// What a path is written for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Link,
    /// An image, a style sheet or another file that the page loads.
    Media,
}

/// A path as an author wrote it, and where.
pub(super) struct Written<'w> {
    pub(super) url: &'w str,
    pub(super) path: Cow<'w, str>,
    pub(super) query: Option<&'w str>,
    pub(super) fragment: Cow<'w, str>,
    pub(super) span: &'w Span,
    /// None in a description and in the settings.
    pub(super) page: Option<PageId>,
}

impl<'w> Written<'w> {
    pub(super) fn new(url: &'w str, span: &'w Span, page: Option<PageId>) -> Self {
        let (rest, fragment) = url.split_once('#').unwrap_or((url, ""));
        // A browser takes what follows `:~:` for text to scroll to.
        let fragment = fragment.split_once(":~:").map_or(fragment, |(anchor, _)| anchor);
        let (path, query) = rest.split_once('?').map_or((rest, None), |(path, query)| (path, Some(query)));
        let decode = |text: &'w str| percent_decode_str(text).decode_utf8_lossy();
        Self { url, path: decode(path), query, fragment: decode(fragment), span, page }
    }

    pub(super) fn is_rooted(&self) -> bool {
        self.path.starts_with('/')
    }
}

impl Resolver {
    /// The project files that `written` may name, the likeliest first.
    pub(super) fn file_candidates<'w>(&'w self, written: &'w Written<'_>) -> impl Iterator<Item = FilePath> {
        let layout = &self.project.layout;
        let from = |folder: &str| FilePath::join(if written.is_rooted() { "" } else { folder }, &written.path);
        let as_at_forge = self.holders(written).filter_map(move |file| from(file.folder()));
        // Mounts join several folders into one tree, so a path may cross from one to another.
        let across_mounts =
            self.holders(written).filter_map(move |file| from(parent_folder(&mounted_path(layout, file))));
        let from_docs_root = from("").filter(|_| layout.links_from_root && !written.path.starts_with('.'));
        // A guide that is a symbolic link was written where it leads to.
        let from_target = self.holders(written).filter_map(move |file| from(self.files.target_of(file)?.folder()));
        as_at_forge.chain(from_target).chain(across_mounts.chain(from_docs_root).flat_map(|path| layout.files_at(path)))
    }

    /// The files that a relative path may start beside: the page's own, and the included one that holds the link.
    fn holders<'w>(&'w self, written: &'w Written<'_>) -> impl Iterator<Item = &'w FilePath> {
        let own = written.page.and_then(|page| self.pages[page].source.as_ref());
        own.filter(|own| **own != written.span.file).into_iter().chain([&written.span.file])
    }

    /// The paths of the site that `written` may name, as a browser would have read it on the old site.
    pub(super) fn url_candidates<'w>(&'w self, written: &'w Written<'_>) -> impl Iterator<Item = FilePath> {
        // A browser stops at the root, however many `..` follow.
        let climbing = std::iter::successors(Some(&*written.path), |path| path.strip_prefix("../"));
        let from = move |folder| climbing.clone().find_map(|path| FilePath::join(folder, path));
        self.old_folders(written).into_iter().flatten().filter_map(from).flat_map(|path| self.without_site_root(path))
    }

    /// The folders that the browser may have been in when it read `written`.
    fn old_folders(&self, written: &Written<'_>) -> [Option<&str>; 2] {
        let layout = &self.project.layout;
        let page = match written.page {
            _ if written.is_rooted() => return [Some(""), None],
            Some(page) => &self.pages[page],
            None => return [None, None],
        };
        let was_html_file =
            layout.html_urls && page.source.as_ref().is_some_and(|file| file.stem() == last_part(&page.path));
        let folder = if was_html_file { parent_folder(&page.path) } else { &page.path };
        [Some(folder), layout.customs().optional_slash.then(|| parent_folder(folder))]
    }

    /// `path` as it is, and without the path that the old site, or this one, is published under.
    fn without_site_root(&self, path: FilePath) -> impl Iterator<Item = FilePath> {
        let old_root = self.project.layout.old_url.as_deref().map(|url| url.splitn(4, '/').nth(3).unwrap_or_default());
        let roots = [Some(""), old_root, self.project.base.path.as_deref()].into_iter().flatten();
        roots
            .map(|root| root.trim_matches('/'))
            .filter_map(move |root| Some(FilePath::new(if path.as_str() == root { "" } else { path.below(root)? })))
    }
}
