//! Hand-written pages, and what their old generator says about them.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    FilePath, Prose, Span,
    code::Drawing,
    source::join_path,
    syntax::Syntax,
    withholding::{Building, Cascade, Publishing},
};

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
    /// If so, what stands before the generated part, which someone may have written by hand.
    pub preface: Prose,
    /// Whether it uses Hugo's `ref`, which finds a page by its name alone.
    pub has_refs: bool,
    /// Its links and images on the web, which the prose holds as finished HTML.
    pub external_links: Vec<ExternalLink>,
    /// The drawings of its diagrams, which are files of the site.
    pub drawings: Vec<Arc<Drawing>>,
}

/// An address on the web.
#[derive(Clone, Debug, PartialEq)]
pub struct ExternalLink {
    /// As the author wrote it.
    pub url: String,
    /// Where it is written.
    pub span: Span,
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
    /// Whether it calls itself a draft.
    pub draft: bool,
    /// All that it says about whether it is built.
    pub publishing: Publishing,
    /// What it says about whether the pages of its section are.
    pub cascade: Vec<Cascade>,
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
    /// Whether the files of its bundle are published only where they are used.
    pub keeps_files: bool,
    /// The categories of a post.
    pub categories: Vec<String>,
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

/// How a generator names its pages and follows their links. Later stages ask this, and not which generator it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Customs {
    /// The guides are read at the forge, so links name files and only their names put them in order.
    pub read_at_forge: bool,
    /// URLs follow the files' paths, whatever their front matter says.
    pub urls_ignore_front_matter: bool,
    /// A page's URL is its id, without ordering numbers, and a page named after its folder is the folder's index.
    pub urls_by_id: bool,
    /// A space in a URL becomes a hyphen, and most punctuation is dropped.
    pub hyphens_for_spaces: bool,
    /// A page is served with or without a final slash.
    pub optional_slash: bool,
    /// A README is a page like any other, and so never the front page.
    pub readme_is_page: bool,
    /// A section is a page: a link to `a.md` finds the section `a`, whose page lists those in it and gives them
    /// its slug.
    pub sections_are_pages: bool,
    /// Headings have the anchors of Python-Markdown.
    pub python_anchors: bool,
    /// `--` becomes a dash, which a heading's anchor leaves out.
    pub makes_dashes: bool,
    /// A page shows its description under its title.
    pub shows_description: bool,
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

/// Single files, each with its path in the tree that the mounts form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileMounts {
    by_file: BTreeMap<FilePath, FilePath>,
    by_path: BTreeMap<FilePath, FilePath>,
}

impl FileMounts {
    /// Makes `file` appear at `path`.
    pub fn insert(&mut self, file: FilePath, path: FilePath) {
        self.by_path.insert(path.clone(), file.clone());
        self.by_file.insert(file, path);
    }

    /// The files.
    pub fn files(&self) -> impl Iterator<Item = &FilePath> {
        self.by_file.keys()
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
    /// The guides that the old site knows by another path than their own.
    pub file_mounts: FileMounts,
    /// Folders, or single files, that are copied to the site as they are.
    pub static_mounts: Vec<Mount>,
    /// Folders in which an include is looked for.
    pub include_folders: Vec<String>,
    /// Further folders that an include may name, by the paths at which they are mounted.
    pub include_mounts: Vec<Mount>,
    /// The author's navigation. If it is empty, the folders give one.
    pub nav: Vec<NavEntry>,
    /// By their folders.
    pub categories: BTreeMap<String, Category>,
    /// The guides that list the pages under them, whatever else they say.
    pub listing_pages: Vec<FilePath>,
    /// Old addresses.
    pub redirects: Vec<Redirect>,
    /// The URL of the old site. Links that start with its path are the site's own.
    pub old_url: Option<String>,
    /// The folder of the old site that held every page, such as a language's.
    pub old_prefix: Option<String>,
    /// Sections of the old site, each with Hugo's pattern for the URLs of its pages.
    pub permalinks: Vec<(String, String)>,
    /// Which files the old generator builds.
    pub building: Building,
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
    /// The customs of the old generator.
    pub fn customs(&self) -> Customs {
        let none = Customs::default();
        match self.generator {
            Generator::Plain => Customs { read_at_forge: true, ..none },
            Generator::MkDocs => Customs { urls_ignore_front_matter: true, python_anchors: true, ..none },
            Generator::Hugo => Customs {
                hyphens_for_spaces: true,
                readme_is_page: true,
                sections_are_pages: true,
                makes_dashes: true,
                shows_description: true,
                ..none
            },
            Generator::MdBook => none,
            Generator::Docusaurus => Customs { urls_by_id: true, optional_slash: true, ..none },
        }
    }

    /// The first folder of guides, or else the project's root.
    pub fn docs_root(&self) -> &str {
        self.mounts.first().map_or("", |mount| &mount.folder)
    }

    /// The folder of guides that holds `file`.
    pub fn root_of(&self, file: &FilePath) -> Option<&str> {
        let folder = self.mounts.iter().map(|mount| mount.folder.as_str()).find(|folder| file.below(folder).is_some());
        folder.or_else(|| Some(self.file_mounts.by_file.get_key_value(file)?.0.folder()))
    }

    /// A path whose last part is the name that the site knows `file` by.
    pub fn mounted_name<'a>(&'a self, file: &'a FilePath) -> &'a FilePath {
        self.file_mounts.by_file.get(file).unwrap_or(file)
    }

    /// The path of `file` under the innermost mount that holds it, or its own path if none does.
    pub fn mounted_path(&self, file: &FilePath) -> FilePath {
        let inside = self.mounts.iter().filter_map(|mount| Some((mount, file.below(&mount.folder)?)));
        let innermost = || inside.min_by_key(|(_, below)| below.len());
        let by_folder = || innermost().map(|(mount, below)| FilePath::new(&join_path(&mount.path, below)));
        self.file_mounts.by_file.get(file).cloned().or_else(by_folder).unwrap_or_else(|| file.clone())
    }

    /// The project files that would appear at `path` of the site.
    pub fn files_at(&self, path: FilePath) -> impl Iterator<Item = FilePath> {
        let single = self.file_mounts.by_path.get(&path).cloned();
        single.into_iter().chain(self.mounts.iter().chain(&self.static_mounts).filter_map(move |mount| {
            let below = if path.as_str() == mount.path { "" } else { path.below(&mount.path)? };
            FilePath::join(&mount.folder, below)
        }))
    }
}
