//! What keeps a page back: its own front matter, that of a section around it, or the old generator's configuration.

/// A moment, in seconds since 1970.
pub type Moment = i64;

/// The settings that decide whether a page is built. One that is not given may be handed down by a section.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Publishing {
    /// Whether it is unfinished.
    pub draft: Option<bool>,
    /// Whether it only holds parts for other pages.
    pub headless: Option<bool>,
    /// When it was written.
    pub dated: Option<Moment>,
    /// When it is due.
    pub from: Option<Moment>,
    /// When it expires.
    pub until: Option<Moment>,
}

impl Publishing {
    /// These settings, with those of `outer` for the ones that they leave open.
    pub fn or(self, outer: Self) -> Self {
        Self {
            draft: self.draft.or(outer.draft),
            headless: self.headless.or(outer.headless),
            dated: self.dated.or(outer.dated),
            from: self.from.or(outer.from),
            until: self.until.or(outer.until),
        }
    }
}

/// Settings that a section, or the site, hands down to its pages.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cascade {
    /// A glob of the paths, from the site's root, of the pages that it is for.
    pub path: Option<String>,
    /// A glob of their kinds: `page`, `section` or `home`.
    pub kind: Option<String>,
    /// The settings.
    pub publishing: Publishing,
}

/// Files that the old generator's configuration leaves out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exclusion {
    /// Lines as in a .gitignore in the docs root.
    Lines(String),
    /// A glob of paths from the docs root, in which `*` matches `/` too.
    Glob(String),
    /// A regular expression that the start of a path from the docs root matches.
    Start(String),
    /// A regular expression that any part of a file's whole path matches.
    Anywhere(String),
    /// A file, a folder or a glob from the project's root, as under `exclude`.
    Pattern(String),
}

/// Which of the files in its folders the old generator builds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Building {
    /// What its configuration leaves out.
    pub exclusions: Vec<Exclusion>,
    /// What its configuration hands down to every page.
    pub cascade: Vec<Cascade>,
    /// The languages, other than the site's, whose pages are named as `a.fr.md` is.
    pub other_languages: Vec<String>,
    /// The folders of its themes and modules.
    pub theme_folders: Vec<String>,
    /// Whether it builds the pages of any folder, even one called `vendor`.
    pub enters_every_folder: bool,
    /// Whether it builds only the pages that its navigation names.
    pub only_navigation: bool,
    /// Whether the Markdown beside and under an `index.md` is part of that page.
    pub has_bundles: bool,
    /// Whether a name that starts with `_` marks a part for other pages.
    pub underscore_marks_parts: bool,
    /// Whether an `index.md` takes the place of the README beside it.
    pub index_hides_readme: bool,
    /// Whether a page with no publishing date is due on its `date`.
    pub waits_for_date: bool,
    /// Whether it builds pages that are not due.
    pub builds_future: bool,
    /// Whether it builds pages that have expired.
    pub builds_expired: bool,
    /// Whether it copies the files beside its pages even if nothing links to them.
    pub copies_every_file: bool,
}

impl Building {
    /// Whether there is an old generator, which has said what the pages are.
    pub fn is_known(&self) -> bool {
        *self != Self::default()
    }
}
