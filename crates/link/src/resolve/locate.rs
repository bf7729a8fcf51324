//! Finds what a path leads to. A path that works on the forge or on the old site works here.
//!
//! A link is tried as a page, then as any other file, and last as a type on a reference page that the old site
//! generated. A page can be named by its source file, by its URL, or for Hugo by its name alone.

use portolan_model::{
    Diagnostic, FilePath, Href,
    corpus::Presence,
    source::{join_path, last_part, parent_folder},
    syntax::Extension,
};
use rustc_hash::FxHashMap;

use super::{
    Findings, Resolver,
    missing::excused,
    written::{Purpose, Written},
};
use crate::{
    forge::Forge,
    page::{PageId, Pages},
    symbols::only,
};

/// How a directive starts. One that stands where a path should has been reported as unknown.
const DIRECTIVE_STARTS: [&str; 3] = ["{{#", "{{<", "{{%"];
/// The files that stand for their folder.
const INDEXES: [&str; 5] = ["index.md", "_index.md", "README.md", "readme.md", "index.mdx"];

/// What a path leads to.
enum Destination {
    Page(PageId),
    /// Where a redirect leads, or a file that the build writes.
    Address(Href),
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
        let destination = match purpose {
            Purpose::Link => self.locate_page(written).or_else(|| self.locate_file(written)),
            Purpose::Media => {
                self.locate_file(written).filter(|it| !matches!(it, Destination::File(_, Presence::Folder)))
            }
        };
        let href = match (destination, written.query) {
            (Some(Destination::Page(page)), None) => {
                findings.looked_into.extend((!written.fragment.is_empty()).then_some(page));
                return self.resolve_fragment(page, written).map(Some).map_err(|problem| excused(written, problem));
            }
            (Some(Destination::Page(page)), Some(query)) => Some(self.pages[page].href.with_query(query)),
            (Some(Destination::Address(href)), _) => Some(href),
            (Some(Destination::File(folder, Presence::Folder)), _) => self.folder_href(&folder),
            (Some(Destination::File(file, presence)), _) => {
                self.file_href(&file, presence, purpose, written, findings)?
            }
            (None, _) if ["", "#"].contains(&written.url) => None,
            (None, _) if DIRECTIVE_STARTS.iter().any(|start| written.url.starts_with(start)) => None,
            (None, _) if let Some(href) = self.label(written, findings) => return Ok(Some(href)),
            (None, query)
                if let Some(page) = Forge::new(&self.project).page_above(&written.span.file, &written.path) =>
            {
                Some(query.map_or_else(|| page.clone(), |query| page.with_query(query)))
            }
            (None, _) => {
                return self
                    .generated_type(written)
                    .map(Some)
                    .ok_or_else(|| excused(written, self.missing(written, purpose)));
            }
        };
        Ok(href.map(|href| href.with_anchor(&written.fragment)))
    }

    fn locate_page(&self, written: &Written<'_>) -> Option<Destination> {
        if written.path.is_empty() {
            return written
                .page
                .filter(|_| !written.url.is_empty())
                .map(|page| Destination::Page(self.page_of_whole_file(page)));
        }
        let is_read_at_forge = self.project.layout.customs().read_at_forge;
        let names_markdown = FilePath::new(last_part(&written.path)).is_markdown();
        // `/README.md` is the repository's, even if the folder of guides has one too.
        let is_no_page =
            |file: FilePath| self.page_of_source(&file).is_none() && self.files.probe(&file) == Presence::File;
        if names_markdown && is_read_at_forge && self.file_candidates(written).next().is_some_and(is_no_page) {
            return None;
        }
        let by_file =
            || self.file_candidates(written).find_map(|file| self.page_of_source(&file)).map(Destination::Page);
        let by_url = || self.url_candidates(written).find_map(|path| self.page_at(path.as_str()));
        let means_file = names_markdown || is_read_at_forge && !written.is_rooted();
        let found = if means_file { by_file().or_else(by_url) } else { by_url().or_else(by_file) };
        found.or_else(|| self.page_by_name(written).map(Destination::Page))
    }

    /// The page that has all anchors of the file that `page` is from. A changelog becomes many pages.
    fn page_of_whole_file(&self, page: PageId) -> PageId {
        self.pages[page].source.as_ref().and_then(|file| self.page_of(file)).unwrap_or(page)
    }

    /// The page made from `file`, which may be named without its extension, by its folder, or as HTML.
    fn page_of_source(&self, file: &FilePath) -> Option<PageId> {
        if let Some(page) = self.page_of(file) {
            return Some(page);
        }
        let bare = file.as_str().strip_suffix(".html").unwrap_or(file.as_str());
        // To Hugo, `a.md` names a section `a` too.
        let bare =
            bare.strip_suffix(".md").filter(|_| self.project.layout.customs().sections_are_pages).unwrap_or(bare);
        let names_index = ["index", "index.md", "README", "README.md"].contains(&last_part(bare));
        let folder = if names_index { parent_folder(bare) } else { bare };
        let mut files = [format!("{bare}.md"), format!("{bare}.mdx")]
            .into_iter()
            .chain(INDEXES.map(|name| join_path(folder, name)));
        files.find_map(|file| self.page_of_file.get(file.as_str()).copied())
    }

    fn page_at(&self, path: &str) -> Option<Destination> {
        let bare = path.strip_suffix("index.html").or(path.strip_suffix(".html")).unwrap_or(path).trim_end_matches('/');
        let page = self.pages.at(bare).filter(|page| !self.pages[*page].is_not_found());
        let redirect = || self.redirects.at(path).or(self.redirects.at(bare)).cloned();
        let json_schema = || self.pages.has_json_schema(path).then(|| Href::file(path));
        page.map(Destination::Page).or_else(|| redirect().or_else(json_schema).map(Destination::Address))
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
        let namesakes = self.guide_names().by_slug.get(last_part(&name))?.iter().copied();
        only(namesakes.filter(|page| format!("/{}", self.pages[*page].path).ends_with(&ending)))
    }

    fn locate_file(&self, written: &Written<'_>) -> Option<Destination> {
        let by_url = self.url_candidates(written).flat_map(|path| self.project.layout.files_at(path));
        let mut found = self.file_candidates(written).chain(by_url).map(|file| (self.files.probe(&file), file));
        let (presence, file) = found.find(|(presence, _)| *presence != Presence::Absent && !written.path.is_empty())?;
        Some(Destination::File(file, presence))
    }

    /// A folder of guides leads to its first guide, and any other to the forge. Each stands in for the other.
    fn folder_href(&self, folder: &FilePath) -> Option<Href> {
        let first_guide = || self.guide_names().first_under(folder).map(|page| self.pages[page].href.clone());
        let at_forge = || Forge::new(&self.project).folder(folder);
        if self.assets.is_in_docs(folder) { first_guide().or_else(at_forge) } else { at_forge().or_else(first_guide) }
    }

    /// A link leads to the forge, unless the file is one to see or save. That, and an image, is copied into the site.
    fn file_href(
        &self,
        file: &FilePath,
        presence: Presence,
        purpose: Purpose,
        written: &Written<'_>,
        findings: &mut Findings,
    ) -> Result<Option<Href>, Diagnostic> {
        let forge = Forge::new(&self.project);
        let is_for_forge = || match presence {
            Presence::Hidden => true,
            Presence::Withheld => !self.assets.is_in_docs(file),
            Presence::File => !self.assets.is_download(file),
            _ => false,
        };
        if purpose == Purpose::Link && forge.home().is_some() && is_for_forge() {
            return Ok(forge.file(file));
        }
        if presence != Presence::File {
            return Err(Diagnostic::private_file(file, presence, written.span));
        }
        let path = self.assets.site_path(file, &self.pages);
        let href = Href::file(&path);
        findings.assets.push((path, file.clone()));
        Ok(Some(href))
    }

    /// The anchor that `written` is the name of, where anchors are labels for the whole site.
    fn label(&self, written: &Written<'_>, findings: &mut Findings) -> Option<Href> {
        self.project.layout.syntax.has(Extension::Labels).then_some(())?;
        let page = self.labels.get_or_init(|| labels(&self.pages)).get(written.url).copied();
        findings.sought_label = true;
        Some(self.pages[page?].href.with_anchor(written.url))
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

/// For each anchor, the first page that has it.
fn labels(pages: &Pages) -> FxHashMap<String, PageId> {
    let mut labels = FxHashMap::default();
    for (index, page) in pages.iter().enumerate() {
        for anchor in &page.anchors {
            labels.entry(anchor.clone()).or_insert(PageId::new(index));
        }
    }
    labels
}
