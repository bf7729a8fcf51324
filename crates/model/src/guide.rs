//! Hand-written pages, and what their old generator says about them.

use std::collections::BTreeMap;

use crate::{FilePath, Prose, Span, syntax::Syntax};

/// A Markdown page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guide {
    /// The source file.
    pub file: FilePath,
    /// The settings at the top of the file.
    pub front: FrontMatter,
    /// The content, its first H1 included.
    pub prose: Prose,
    /// Whether it looks like an API reference that another tool generated.
    pub looks_generated: bool,
    /// Whether it uses Hugo's `ref`, which finds a page by its name alone.
    pub has_refs: bool,
}

/// The front matter keys that have a meaning here.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FrontMatter {
    /// The title.
    pub title: Option<String>,
    /// A shorter title for the navigation.
    pub nav_title: Option<String>,
    /// A summary.
    pub description: Option<String>,
    /// The place among its siblings; lower comes first.
    pub weight: Option<f64>,
    /// Former URLs.
    pub aliases: Vec<String>,
    /// Whether the page is left out.
    pub draft: bool,
    /// Whether the page is built but kept out of the navigation.
    pub hidden: bool,
    /// Globs of the paths, from the site's root, of the pages in its section that are hidden likewise.
    pub hidden_below: Vec<String>,
    /// What Docusaurus calls it, in place of its file's name.
    pub id: Option<String>,
    /// The old generator's template for it.
    pub layout: Option<String>,
    /// Replaces the last part of the URL.
    pub slug: Option<String>,
    /// Replaces the whole URL.
    pub url: Option<String>,
    /// When it was written, as it is spelled.
    pub date: Option<String>,
}

/// The tool that a project's guides were written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Generator {
    /// None: the guides are read on the forge.
    #[default]
    Plain,
    /// MkDocs or Zensical.
    MkDocs,
    /// Hugo.
    Hugo,
    /// mdBook.
    MdBook,
    /// Docusaurus.
    Docusaurus,
}

/// A folder whose files appear under a path of the site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mount {
    /// The folder, relative to the project root.
    pub folder: String,
    /// The site path, without outer slashes.
    pub path: String,
}

impl Mount {
    /// `folder`, at the site's root.
    pub fn at_root(folder: &str) -> Self {
        Self { folder: folder.to_owned(), path: String::new() }
    }
}

/// One entry of a navigation that an author wrote.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NavEntry {
    /// The label, unless it is the page's own title.
    pub title: Option<String>,
    /// What it leads to.
    pub target: NavTarget,
    /// The entries under it.
    pub children: Vec<NavEntry>,
    /// Where it is written.
    pub span: Span,
}

/// What a [`NavEntry`] leads to.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum NavTarget {
    /// Nothing: it is the label of a section.
    #[default]
    None,
    /// A file or a folder, relative to the project root. A folder stands for all that it holds.
    Source(FilePath),
    /// A guide, by the id that Docusaurus gives it.
    Id(String),
    /// The files that a glob matches, other than those named elsewhere. Relative to the project root.
    Glob(String),
    /// A URL, or a path from the site's root.
    Url(String),
}

/// An old address that leads to a new one.
#[derive(Clone, Debug, PartialEq)]
pub struct Redirect {
    /// The old path from the site's root.
    pub from: String,
    /// A URL, a path from the site's root, or a Markdown file relative to the docs root.
    pub to: String,
    /// Where it is written.
    pub span: Span,
}

/// What a file beside the guides says about their folder's entry in the navigation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Category {
    /// The label.
    pub title: Option<String>,
    /// The place among its siblings; lower comes first.
    pub weight: Option<f64>,
}

/// Where the guides are and how they are arranged, after the configuration has had its say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// The tool that the guides were written for.
    pub generator: Generator,
    /// The folders of guides. The first is the docs root.
    pub mounts: Vec<Mount>,
    /// Folders that are copied to the site as they are.
    pub static_mounts: Vec<Mount>,
    /// Folders in which an include is looked for.
    pub include_folders: Vec<String>,
    /// The author's navigation. If it is empty, the folders give one.
    pub nav: Vec<NavEntry>,
    /// By their folders.
    pub categories: BTreeMap<String, Category>,
    /// Old addresses.
    pub redirects: Vec<Redirect>,
    /// The URL of the old site. Links that start with its path are the site's own.
    pub old_url: Option<String>,
    /// The folder of the old site that held every page, such as a language's.
    pub old_prefix: Option<String>,
    /// Sections of the old site, each with Hugo's pattern for the URLs of its pages.
    pub permalinks: Vec<(String, String)>,
    /// Globs of the files that the old generator left out.
    pub excluded: Vec<String>,
    /// Whether the old site had `a.html` where this one has `a/`.
    pub html_urls: bool,
    /// Whether the old site had its URLs in lower case.
    pub lower_case_urls: bool,
    /// Whether a relative link that finds nothing beside its page is tried from the docs root too.
    pub links_from_root: bool,
    /// The values of Hugo's `param` and of MkDocs' `extra`.
    pub params: serde_json::Map<String, serde_json::Value>,
    /// What the old generator's configuration adds to Markdown.
    pub syntax: Syntax,
}

impl Layout {
    /// The first folder of guides, or else the project's root.
    pub fn docs_root(&self) -> &str {
        self.mounts.first().map_or("", |mount| &mount.folder)
    }

    /// The folder of guides that holds `file`.
    pub fn root_of(&self, file: &FilePath) -> Option<&str> {
        self.mounts.iter().map(|mount| mount.folder.as_str()).find(|folder| file.below(folder).is_some())
    }

    /// The project files that would appear at `path` of the site.
    pub fn files_at(&self, path: FilePath) -> impl Iterator<Item = FilePath> {
        self.mounts.iter().chain(&self.static_mounts).filter_map(move |mount| {
            let below = if path.as_str() == mount.path { "" } else { path.below(&mount.path)? };
            FilePath::join(&mount.folder, below)
        })
    }
}
