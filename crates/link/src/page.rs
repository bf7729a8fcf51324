//! Pages and their content.

use portolan_model::{FilePath, Href, Language, Prose, changelog::Release, prose::Heading};
use rustc_hash::FxHashSet;
use serde::Serialize;

/// The path of the page that hosts show for a missing address.
const NOT_FOUND: &str = "404.html";

/// A page's place in [`Site::pages`](crate::Site::pages).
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
#[derive(Clone, Debug)]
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
    /// Whether its links may give a page's name alone.
    pub(crate) links_by_name: bool,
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
            links_by_name: false,
        }
    }

    pub(crate) fn not_found() -> Self {
        Self::new(NOT_FOUND, "Page not found", Area::Site)
    }

    /// Whether it is the page for missing addresses, which is served at any depth.
    pub fn is_not_found(&self) -> bool {
        self.path == NOT_FOUND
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
#[derive(Clone, Debug, Serialize)]
pub struct OutlineEntry {
    /// The level of its heading.
    pub level: u8,
    /// The plain text of its heading.
    pub title: String,
    /// The link to it.
    pub href: Href,
}

/// The content of a page.
#[derive(Debug)]
pub enum Body {
    /// A hand-written page.
    Guide(GuideBody),
    /// One release.
    Release(Box<Release>),
    /// A page about all releases of the stream with this index.
    Releases(usize, crate::releases::Overview),
    /// The list of feature gates.
    Gates,
    /// A page of the API reference.
    Api(Box<crate::api::ApiBody>),
    /// A Go or proto package.
    Package(Box<crate::declarations::PackageBody>),
    /// Links to other pages.
    Listing(Vec<ListingGroup>),
    /// Stands at the URL of a file that became other pages, and sends each of its anchors on.
    Forward(ForwardBody),
    /// What the site holds, for a project with no index page.
    Home,
    /// The search page.
    Search,
    /// The page for missing addresses.
    NotFound,
}

impl Body {
    /// The prose that it owns. Symbols' descriptions are shared, and belong to the symbol table.
    pub(crate) fn prose_mut(&mut self) -> Vec<&mut Prose> {
        match self {
            Self::Guide(guide) => {
                guide.heading.iter_mut().map(|title| &mut title.content).chain([&mut guide.prose]).collect()
            }
            Self::Release(release) => release.prose_mut().collect(),
            Self::Package(package) => vec![&mut package.overview],
            Self::Forward(forward) => vec![&mut forward.prose],
            _ => Vec::new(),
        }
    }
}

/// The content of a guide.
#[derive(Debug)]
pub struct GuideBody {
    /// The author's heading for the title, which is no longer in `prose`.
    pub heading: Option<Heading>,
    /// The rest.
    pub prose: Prose,
}

/// The content of a page that sends anchors on.
#[derive(Debug, Default)]
pub struct ForwardBody {
    /// What the file says of itself.
    pub prose: Prose,
    /// The file's anchors, in source order.
    pub entries: Vec<ForwardEntry>,
}

/// An anchor of a file, and where its content is now.
#[derive(Clone, Debug, Serialize)]
pub struct ForwardEntry {
    /// The anchor in the file.
    pub anchor: String,
    /// The text of its heading.
    pub title: String,
    /// The level of its heading, or 0 for an anchor that needs no line of its own.
    pub level: u8,
    /// Where it leads.
    pub href: Href,
}

/// Links under one heading.
#[derive(Debug, Serialize)]
pub struct ListingGroup {
    /// The heading, or nothing.
    pub title: String,
    /// The links.
    pub entries: Vec<ListingEntry>,
}

/// A link with a summary.
#[derive(Debug, Serialize)]
pub struct ListingEntry {
    /// The label.
    pub title: String,
    /// Where it leads.
    pub href: Href,
    /// One sentence, or nothing.
    pub summary: String,
}
