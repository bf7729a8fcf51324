//! Finds what a path leads to. A path that works on the forge or on the old site works here.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use portolan_model::{
    Diagnostic, FilePath, Href, Span,
    corpus::Presence,
    source::{join_path, last_part, parent_folder},
};

use super::{Findings, Resolver};
use crate::{forge::Forge, guides::mounted_path, page::PageId};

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
    path: Cow<'w, str>,
    query: Option<&'w str>,
    pub(super) fragment: Cow<'w, str>,
    pub(super) span: &'w Span,
    page: Option<PageId>,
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
}

enum Place {
    Page(PageId),
    Redirect(Href),
    File(FilePath, Presence),
}

impl Resolver {
    /// The address of `written`. It is `None`, with no finding, if the target exists but nothing can link to it.
    pub(super) fn resolve_path(
        &self,
        written: &Written<'_>,
        purpose: Purpose,
        findings: &mut Findings,
    ) -> Result<Option<Href>, Diagnostic> {
        let place = match purpose {
            Purpose::Link => self.locate_page(written).or_else(|| self.locate_file(written)),
            Purpose::Media => {
                self.locate_file(written).filter(|place| !matches!(place, Place::File(_, Presence::Folder)))
            }
        };
        let href = match place {
            Some(Place::Page(page)) => match written.query {
                Some(query) => self.pages[page].href.with_query(query),
                None => return self.resolve_fragment(page, written).map(Some),
            },
            Some(Place::Redirect(href)) => href,
            Some(Place::File(file, presence)) => match self.file_href(&file, presence, purpose, written, findings)? {
                Some(href) => href,
                None => return Ok(None),
            },
            None if written.url.is_empty() || written.url == "#" => return Ok(None),
            // It has been reported as an unknown directive.
            None if ["{{#", "{{<", "{{%"].iter().any(|start| written.url.starts_with(start)) => return Ok(None),
            None => return self.generated_type(written).map(Some).ok_or_else(|| self.missing(written, purpose)),
        };
        Ok(Some(href.with_anchor(&written.fragment)))
    }

    fn locate_page(&self, written: &Written<'_>) -> Option<Place> {
        if written.path.is_empty() {
            let page = written.page.filter(|_| !written.url.is_empty())?;
            let of_file = self.pages[page].source.as_ref().and_then(|file| self.page_of_file.get(file));
            return Some(Place::Page(of_file.copied().unwrap_or(page)));
        }
        let as_file = || self.file_candidates(written).find_map(|file| self.page_of_source(&file)).map(Place::Page);
        let as_url = || self.url_candidates(written).find_map(|path| self.page_at(path.as_str()));
        let names_file = FilePath::new(last_part(&written.path)).is_markdown();
        let is_other_file =
            |file: FilePath| self.page_of_source(&file).is_none() && self.files.probe(&file) == Presence::File;
        // `/README.md` is the repository's, even if the folder of guides has one too.
        if names_file
            && self.project.layout.customs().read_at_forge
            && self.file_candidates(written).next().is_some_and(is_other_file)
        {
            return None;
        }
        let by_forge_rules =
            names_file || self.project.layout.customs().read_at_forge && !written.path.starts_with('/');
        let found = if by_forge_rules { as_file().or_else(as_url) } else { as_url().or_else(as_file) };
        found.or_else(|| self.page_by_name(written).map(Place::Page))
    }

    /// The folders that a relative path may start from: the page's own, and that of the included file that holds it.
    fn source_files<'w>(&'w self, written: &'w Written<'_>) -> impl Iterator<Item = &'w FilePath> {
        let own =
            written.page.and_then(|page| self.pages[page].source.as_ref()).filter(|own| **own != written.span.file);
        own.into_iter().chain([&written.span.file])
    }

    /// The project files that `written` may name.
    pub(super) fn file_candidates<'w>(&'w self, written: &'w Written<'_>) -> impl Iterator<Item = FilePath> {
        let layout = &self.project.layout;
        let is_rooted = written.path.starts_with('/');
        let beside = self
            .source_files(written)
            .filter_map(move |file| FilePath::join(if is_rooted { "" } else { file.folder() }, &written.path));
        // Mounts join several folders into one tree, so a path may cross from one to another.
        let mounted = self.source_files(written).filter_map(move |file| {
            let folder = if is_rooted { String::new() } else { mounted_path(layout, file) };
            FilePath::join(parent_folder(&folder), &written.path)
        });
        let from_root =
            FilePath::join("", &written.path).filter(|_| layout.links_from_root && !written.path.starts_with('.'));
        beside.chain(mounted.chain(from_root).flat_map(|path| self.project.layout.files_at(path)))
    }

    /// The site paths that `written` may name.
    pub(super) fn url_candidates<'w>(&'w self, written: &'w Written<'_>) -> impl Iterator<Item = FilePath> {
        let here = written.page.filter(|_| !written.path.starts_with('/')).map_or("", |page| &self.pages[page].path);
        let here =
            if self.project.layout.html_urls && !self.is_index_page(written.page) { parent_folder(here) } else { here };
        // A browser stops at the root, however many `..` follow.
        let climbing = std::iter::successors(Some(&*written.path), |path| path.strip_prefix("../"));
        let from = move |folder| climbing.clone().find_map(|path| FilePath::join(folder, path));
        // Docusaurus serves a page with or without a final slash.
        let beside = self.project.layout.customs().optional_slash.then(|| parent_folder(here));
        let paths = [here].into_iter().chain(beside).filter_map(from);
        let paths = paths.filter(|_| written.page.is_some() || written.path.starts_with('/'));
        let old_root = self.project.layout.old_url.as_deref().map(|url| url.splitn(4, '/').nth(3).unwrap_or_default());
        let prefixes = [Some(""), old_root, self.project.base.path.as_deref()].into_iter().flatten();
        paths.flat_map(move |path| {
            prefixes.clone().map(|prefix| prefix.trim_matches('/')).filter_map(move |prefix| {
                Some(FilePath::new(if path.as_str() == prefix { "" } else { path.below(prefix)? }))
            })
        })
    }

    fn is_index_page(&self, page: Option<PageId>) -> bool {
        page.map(|page| &self.pages[page])
            .is_some_and(|page| page.source.as_ref().is_none_or(|file| file.stem() != last_part(&page.path)))
    }

    /// The page made from `file`, which may be named without its extension, by its folder, or as HTML.
    fn page_of_source(&self, file: &FilePath) -> Option<PageId> {
        if let Some(page) = self.page_of_file.get(file) {
            return Some(*page);
        }
        let bare = file.as_str().strip_suffix(".html").unwrap_or(file.as_str());
        // To Hugo, `a.md` names a section `a` too.
        let bare =
            bare.strip_suffix(".md").filter(|_| self.project.layout.customs().sections_are_pages).unwrap_or(bare);
        let folder = if ["index", "index.md", "README", "README.md"].contains(&last_part(bare)) {
            parent_folder(bare)
        } else {
            bare
        };
        let indexes =
            ["index.md", "_index.md", "README.md", "readme.md", "index.mdx"].map(|name| join_path(folder, name));
        let mut files = [format!("{bare}.md"), format!("{bare}.mdx")].into_iter().chain(indexes);
        files.find_map(|file| self.page_of_file.get(file.as_str()).copied())
    }

    fn page_at(&self, path: &str) -> Option<Place> {
        let bare = path.strip_suffix("index.html").or(path.strip_suffix(".html")).unwrap_or(path).trim_end_matches('/');
        let page = self.pages.at(bare).filter(|page| !self.pages[*page].is_not_found());
        page.map(Place::Page)
            .or_else(|| self.redirects.at(path).or(self.redirects.at(bare)).cloned().map(Place::Redirect))
    }

    /// Hugo's `ref` finds a page by its path in any case, or by the end of its path if only one fits.
    fn page_by_name(&self, written: &Written<'_>) -> Option<PageId> {
        if !self.pages[written.page?].links_by_name || written.path.starts_with('.') {
            return None;
        }
        let name =
            written.path.trim_start_matches("docs/").trim_end_matches(".md").trim_end_matches("/_index").to_lowercase();
        if let Some(whole) = name.strip_prefix('/') {
            return self.pages.at(whole);
        }
        let ending = format!("/{name}");
        let mut fitting =
            self.page_of_file.values().filter(|page| format!("/{}", self.pages[**page].path).ends_with(&ending));
        fitting.next().copied().filter(|_| fitting.next().is_none())
    }

    fn locate_file(&self, written: &Written<'_>) -> Option<Place> {
        let by_url = self.url_candidates(written).flat_map(|path| self.project.layout.files_at(path));
        let mut found = self.file_candidates(written).chain(by_url).map(|file| (self.files.probe(&file), file));
        let (presence, file) = found.find(|(presence, _)| *presence != Presence::Absent && !written.path.is_empty())?;
        Some(Place::File(file, presence))
    }

    fn file_href(
        &self,
        file: &FilePath,
        presence: Presence,
        purpose: Purpose,
        written: &Written<'_>,
        findings: &mut Findings,
    ) -> Result<Option<Href>, Diagnostic> {
        let forge = Forge::new(&self.project);
        match (presence, purpose) {
            (Presence::Folder, _) => {
                let first_inside =
                    self.page_of_file.iter().filter(|(source, _)| source.below(file.as_str()).is_some()).min();
                let first_inside = || first_inside.map(|(_, page)| self.pages[*page].href.clone());
                Ok(if self.assets.is_in_docs(file) {
                    first_inside().or_else(|| forge.folder(file))
                } else {
                    forge.folder(file).or_else(first_inside)
                })
            }
            (Presence::Hidden, Purpose::Link) if forge.home().is_some() => Ok(forge.file(file)),
            (Presence::Withheld, Purpose::Link) if forge.home().is_some() && !self.assets.is_in_docs(file) => {
                Ok(forge.file(file))
            }
            (Presence::File, Purpose::Link) if !self.assets.is_download(file) && forge.home().is_some() => {
                Ok(forge.file(file))
            }
            (Presence::File, _) => {
                let path = self.assets.site_path(file, &self.pages);
                let href = Href::file(&path);
                findings.assets.push((path, file.clone()));
                Ok(Some(href))
            }
            _ => Err(Diagnostic::private_file(file, presence, written.span)),
        }
    }

    /// Many projects generate their reference page only when they publish. A link to a type on it leads to ours.
    fn generated_type(&self, written: &Written<'_>) -> Option<Href> {
        let mut words = written.path.split(|letter: char| !letter.is_alphanumeric());
        let names_reference = words
            .any(|word| ["api", "apis", "spec", "reference", "crd", "crds"].contains(&word.to_lowercase().as_str()));
        // A comment's own `#Name` was written for such a page too.
        let is_in_comment = written.page.is_none() && written.path.is_empty();
        if !names_reference && !is_in_comment {
            return None;
        }
        Some(self.type_anchors.find(&written.fragment, "")?.href(&self.pages))
    }
}
