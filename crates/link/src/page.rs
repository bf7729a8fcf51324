//! What any page can see of another: its path, its title and its anchors.

use std::{ops::Index, sync::Arc};

use portolan_model::{FilePath, Href, Language};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

/// The folder of the site that holds the theme, the search index and files from outside the docs root.
pub const OWN_FOLDER: &str = "_portolan";
/// Files at the site's root that the build writes or that hosts read.
const RESERVED: [&str; 7] = [OWN_FOLDER, "sitemap.xml", "robots.txt", "llms.txt", "versions.json", "cname", "404.html"];

/// The path of the page that hosts show for a missing address.
const NOT_FOUND: &str = "404.html";

/// A page's place in [`Pages`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PageId(u32);

impl PageId {
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// The index into the site's lists.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The parts of a site, in the order of the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Area {
    /// Hand-written pages.
    Guides,
    /// The symbols of one language.
    Reference(Language),
    /// Release notes.
    Releases,
    /// Pages of the site as a whole, such as search.
    Site,
}

impl Area {
    /// Kinds and their fields.
    pub const API: Self = Self::Reference(Language::Api);

    /// What templates call it. The areas whose pages are generated lie in a folder of this name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Guides => "guides",
            Self::Reference(language) => language.name(),
            Self::Releases => "releases",
            Self::Site => "site",
        }
    }

    /// The label in the header.
    pub fn title(self) -> &'static str {
        match self {
            Self::Guides => "Guides",
            Self::Reference(language) => language.title(),
            Self::Releases => "Releases",
            Self::Site => "Home",
        }
    }
}

impl Serialize for Area {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// What other pages need to know of a page.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    /// Its path from the site's root: not percent-encoded, and without outer slashes.
    pub path: String,
    /// Its address.
    pub href: Href,
    /// Its title.
    pub title: String,
    /// A summary.
    pub description: Option<String>,
    /// The part of the site that it belongs to.
    pub area: Area,
    /// The file that it was made from.
    pub source: Option<FilePath>,
    /// Its table of contents.
    pub outline: Vec<OutlineEntry>,
    /// The anchors that links may lead to, apart from those of its symbols.
    pub anchors: FxHashSet<String>,
    /// Whether it is the page of a Kind.
    pub(crate) is_kind: bool,
    /// Whether its links may give a page's name alone.
    pub(crate) links_by_name: bool,
    /// Whether the files of its bundle are copied only if a page links to them.
    pub(crate) keeps_files: bool,
}

impl Page {
    /// A page that wants `path`. The draft gives it another if that one is taken.
    pub(crate) fn new(path: &str, title: &str, area: Area) -> Self {
        Self {
            path: path.to_owned(),
            href: Href::page(path),
            title: title.to_owned(),
            description: None,
            area,
            source: None,
            outline: Vec::new(),
            anchors: FxHashSet::default(),
            is_kind: false,
            links_by_name: false,
            keeps_files: false,
        }
    }

    pub(crate) fn not_found() -> Self {
        Self::new(NOT_FOUND, "Page not found", Area::Site)
    }

    /// Gives it `anchor`, and lists that in its outline.
    pub(crate) fn add_section(&mut self, level: u8, title: &str, anchor: &str) {
        self.outline.push(OutlineEntry { level, title: title.to_owned(), href: Href::fragment(anchor) });
        self.anchors.insert(anchor.to_owned());
    }

    /// Whether it is the page for missing addresses, which is served at any depth.
    pub fn is_not_found(&self) -> bool {
        self.path == NOT_FOUND
    }

    /// The path of its Kind's JSON Schema, if it is a Kind's: `api/GROUP/widget_v1.json` for `api/GROUP/v1/widget`.
    pub fn json_schema(&self) -> Option<String> {
        let (rest, name) = self.path.rsplit_once('/').filter(|_| self.is_kind)?;
        let (group, version) = rest.rsplit_once('/')?;
        Some(format!("{group}/{name}_{version}.json"))
    }

    /// The path of its file in the output folder.
    pub fn file(&self) -> String {
        if self.is_not_found() {
            self.path.clone()
        } else {
            portolan_model::source::join_path(&self.path, "index.html")
        }
    }
}

/// A line of a page's table of contents.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OutlineEntry {
    /// The level of its heading.
    pub level: u8,
    /// The plain text of its heading.
    pub title: String,
    /// The link to it.
    pub href: Href,
}

/// The pages of a site, each at a path of its own.
#[derive(Debug, Default)]
pub struct Pages {
    list: Vec<Arc<Page>>,
    /// By the path in lower case, because some file systems ignore case.
    by_path: Arc<FxHashMap<String, PageId>>,
}

impl Pages {
    pub(crate) fn push(&mut self, page: Arc<Page>) -> PageId {
        let id = PageId::new(self.list.len());
        Arc::make_mut(&mut self.by_path).insert(page.path.to_lowercase(), id);
        self.list.push(page);
        id
    }

    /// The same with `page`, which must have the same path, in place of the one with `id`.
    pub(crate) fn with(&self, id: PageId, page: Page) -> Self {
        let mut list = self.list.clone();
        list[id.index()] = Arc::new(page);
        Self { list, by_path: self.by_path.clone() }
    }

    pub(crate) fn describe(&mut self, id: PageId, summary: String) {
        Arc::make_mut(&mut self.list[id.index()]).description = Some(summary);
    }

    /// The page at `path`, in any case.
    pub fn at(&self, path: &str) -> Option<PageId> {
        self.by_path.get(&path.to_lowercase()).copied()
    }

    /// Whether `path` is that of a Kind's JSON Schema.
    pub(crate) fn has_json_schema(&self, path: &str) -> bool {
        let page = || {
            let (group, name) = path.strip_suffix(".json")?.rsplit_once('/')?;
            let (kind, version) = name.rsplit_once('_')?;
            self.at(&format!("{group}/{version}/{kind}"))
        };
        page().is_some_and(|page| self[page].json_schema().as_deref() == Some(path))
    }

    /// Whether a page or a file can go to `path`.
    pub(crate) fn is_free(&self, path: &str) -> bool {
        !is_reserved(path.split('/').next().unwrap_or_default()) && self.at(path).is_none()
    }

    /// Every page, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Page> + Clone {
        self.list.iter().map(|page| &**page)
    }

    pub(crate) fn shared(&self) -> &[Arc<Page>] {
        &self.list
    }
}

impl Index<PageId> for Pages {
    type Output = Page;

    fn index(&self, id: PageId) -> &Page {
        &self.list[id.index()]
    }
}

pub(crate) fn is_reserved(name: &str) -> bool {
    RESERVED.iter().any(|reserved| reserved.eq_ignore_ascii_case(name))
}
