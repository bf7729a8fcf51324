//! Changelogs: releases, their sections and their notes.

use crate::{
    FilePath, Href, Prose, Span,
    prose::Heading,
    version::{Version, release_order},
};

/// One changelog file.
#[derive(Clone, Debug, Default)]
pub struct Changelog {
    /// The source file.
    pub file: FilePath,
    /// The words of its path that tell it from the project's own changelog, such as `charts` and `gateway`.
    pub qualifiers: Vec<String>,
    /// Whether it is a forge's list of releases. That only adds to the changelogs, and has no page of its own.
    pub is_from_forge: bool,
    /// What belongs to no release, such as a table of contents.
    pub preamble: Prose,
    /// The releases, in source order.
    pub releases: Vec<Release>,
}

/// One release.
#[derive(Clone, Debug, Default)]
pub struct Release {
    /// As its heading spells it, or else as the file's name does.
    pub version: String,
    /// The name before the version, as in `helm-chart-1.2.0`, or nothing.
    pub component: String,
    /// The plain text of its heading, if it has one. Links to the source file count its anchor.
    pub heading: Option<String>,
    /// Whether the heading says more than the version and the date.
    pub has_title: bool,
    /// The ids that lead to its top.
    pub anchors: Vec<String>,
    /// Where its heading leads, such as a tag or a comparison.
    pub link: Option<Href>,
    /// When it was published.
    pub date: Option<Date>,
    /// Whether it is still to be published.
    pub unreleased: bool,
    /// Whether it was withdrawn.
    pub yanked: bool,
    /// The version that its changes are counted from, if it says so.
    pub since: Option<String>,
    /// The content, in source order.
    pub sections: Vec<Section>,
    /// Where it starts.
    pub span: Span,
}

impl Release {
    /// Its place among the other releases.
    pub fn order(&self) -> Version {
        release_order(&self.version).unwrap_or(Version::UPCOMING)
    }

    /// The blocks of all sections.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.sections.iter().flat_map(|section| &section.blocks)
    }

    /// Every note.
    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.sections.iter().flat_map(Section::notes)
    }

    /// Every change of a dependency, from lists and from notes.
    pub fn dependencies(&self) -> impl Iterator<Item = &DependencyChange> {
        self.blocks().flat_map(Block::dependencies)
    }

    /// The ids of the vulnerabilities that it deals with, in order and each once.
    pub fn cves(&self) -> Vec<&str> {
        let sections = self.sections.iter().filter(|section| section.role != Role::KnownIssue);
        let ids = sections.flat_map(|section| section.cves.iter().chain(section.notes().flat_map(|note| &note.cves)));
        let mut ids: Vec<_> = ids.map(String::as_str).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Whether a section with `role` has content.
    pub fn has(&self, role: Role) -> bool {
        self.sections.iter().any(|section| section.role == role && !section.blocks.is_empty())
    }
}

/// The date of a release.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Date {
    /// As the changelog writes it.
    pub written: String,
    /// As `2031-04-05` or `2031-04`. A date such as `04/05/2031`, which reads in two ways, has none.
    pub iso: Option<String>,
}

/// What a section or a note means to someone who upgrades.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// Something to do before upgrading, or a breaking change.
    Action,
    /// A security fix or notice.
    Security,
    /// A fault that the release is known to have.
    KnownIssue,
    /// A deprecation or a removal.
    Deprecation,
    /// A change of the API.
    Api,
    /// The release's themes.
    Themes,
    /// Any other change.
    #[default]
    Change,
    /// Changes of dependencies.
    Dependencies,
    /// Files to download.
    Downloads,
    /// No change at all: credits, a table of contents, or "there are none".
    Aside,
}

impl Role {
    /// The name in pages and in exports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Action => "action",
            Self::Security => "security",
            Self::KnownIssue => "known-issue",
            Self::Deprecation => "deprecation",
            Self::Api => "api",
            Self::Themes => "themes",
            Self::Change => "change",
            Self::Dependencies => "dependencies",
            Self::Downloads => "downloads",
            Self::Aside => "aside",
        }
    }
}

/// A heading and what follows it, up to the next heading of any level.
#[derive(Clone, Debug, Default)]
pub struct Section {
    /// None for what stands directly under the release's own heading.
    pub heading: Option<Heading>,
    /// What it holds, by its heading and those above it.
    pub role: Role,
    /// The kind of change that those headings name, or nothing.
    pub kind: String,
    /// Whether the heading names a subject of its own, such as one known issue.
    pub is_topic: bool,
    /// The content.
    pub blocks: Vec<Block>,
    /// The vulnerabilities that its heading or its prose is about.
    pub cves: Vec<String>,
    /// The fixed versions that a security notice lists, as written.
    pub fixed_in: Vec<String>,
}

impl Section {
    /// Its notes.
    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.blocks.iter().filter_map(|block| if let Block::Note(note) = block { Some(&**note) } else { None })
    }

    /// The plain text of its heading, or nothing.
    pub fn title(&self) -> String {
        self.heading.as_ref().map(|heading| heading.content.plain_text()).unwrap_or_default()
    }
}

/// A part of a section.
#[derive(Clone, Debug)]
pub enum Block {
    /// One change.
    Note(Box<Note>),
    /// A list of modules and their versions.
    Dependencies(Vec<DependencyChange>),
    /// A table of files and their hashes.
    Downloads(Downloads),
    /// Anything else.
    Prose(Box<Passage>),
}

impl Block {
    /// Its prose, if it has any.
    pub fn prose(&self) -> Option<&Prose> {
        self.text().map(Text::prose)
    }

    /// The note or the passage that it is, if it is one.
    pub fn text(&self) -> Option<Text<'_>> {
        match self {
            Self::Note(note) => Some(Text::Note(note)),
            Self::Prose(passage) => Some(Text::Passage(passage)),
            Self::Dependencies(_) | Self::Downloads(_) => None,
        }
    }

    /// The changes of dependencies that it lists or announces.
    pub fn dependencies(&self) -> &[DependencyChange] {
        match self {
            Self::Dependencies(changes) => changes,
            Self::Note(note) => note.bump.as_deref().map(std::slice::from_ref).unwrap_or_default(),
            Self::Prose(_) | Self::Downloads(_) => &[],
        }
    }
}

/// One change.
#[derive(Clone, Debug, Default)]
pub struct Note {
    /// The text, without the list of pull requests and authors that ends it.
    pub prose: Prose,
    /// The kind of change, in the changelog's words.
    pub kind: String,
    /// What it means to someone who upgrades.
    pub role: Role,
    /// What its wording adds to that.
    pub caution: Caution,
    /// The pull requests that made the change.
    pub prs: Vec<PullRequest>,
    /// Their authors, each labelled with a handle that has no `@`.
    pub authors: Vec<Reference>,
    /// The commits, the issues and the pull requests of other repositories that are listed with them.
    pub references: Vec<Reference>,
    /// The names of its SIGs or areas, such as `API Machinery`. [`facet_label`] gives their labels.
    pub areas: Vec<String>,
    /// The CVE and GHSA ids of what it deals with. Those that it only mentions are not among them.
    pub cves: Vec<String>,
    /// The change of a dependency that it announces.
    pub bump: Option<Box<DependencyChange>>,
    /// Its source.
    pub excerpt: Excerpt,
}

impl Note {
    /// Whether the reader has something to do before upgrading.
    pub fn action_required(&self) -> bool {
        self.role == Role::Action
    }
}

/// Paragraphs in a row that mean the same to someone who upgrades.
#[derive(Clone, Debug, Default)]
pub struct Passage {
    /// The text.
    pub prose: Prose,
    /// What it means to someone who upgrades.
    pub role: Role,
    /// What its wording adds to that.
    pub caution: Caution,
    /// The CVE and GHSA ids of what it deals with.
    pub cves: Vec<String>,
    /// Its source.
    pub excerpt: Excerpt,
}

/// What a text says about an upgrade, though its authors did not mark it as needing action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Caution {
    /// Nothing.
    #[default]
    Nothing,
    /// Something is removed or renamed, or has a new default or a stricter rule.
    MayBreak,
    /// It warns those who upgrade, or tells them what to do.
    Warning,
}

/// The source of a note or a passage.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    /// Its Markdown, with the link definitions that it needs. A note's lacks the credits at its end.
    pub markdown: Box<str>,
    /// The line of the file that it starts on.
    pub line: usize,
    /// The line that it ends on.
    pub last_line: usize,
}

/// A note or a passage.
#[derive(Clone, Copy, Debug)]
pub enum Text<'a> {
    /// A note.
    Note(&'a Note),
    /// A passage.
    Passage(&'a Passage),
}

impl<'a> Text<'a> {
    /// The note, if it is one.
    pub fn note(self) -> Option<&'a Note> {
        if let Self::Note(note) = self { Some(note) } else { None }
    }

    /// What it says.
    pub fn prose(self) -> &'a Prose {
        match self {
            Self::Note(note) => &note.prose,
            Self::Passage(passage) => &passage.prose,
        }
    }

    /// What it means to someone who upgrades, by its marks and by its wording.
    pub fn impact(self) -> (Role, Caution) {
        match self {
            Self::Note(note) => (note.role, note.caution),
            Self::Passage(passage) => (passage.role, passage.caution),
        }
    }

    /// Whether its authors marked it as needing action.
    pub fn is_marked(self) -> bool {
        self.impact().0 == Role::Action
    }

    /// The pull requests that made the change. A passage has none.
    pub fn prs(self) -> &'a [PullRequest] {
        self.note().map_or(&[], |note| &note.prs)
    }

    /// The CVE and GHSA ids of what it deals with.
    pub fn cves(self) -> &'a [String] {
        match self {
            Self::Note(note) => &note.cves,
            Self::Passage(passage) => &passage.cves,
        }
    }

    /// Its source.
    pub fn excerpt(self) -> &'a Excerpt {
        match self {
            Self::Note(note) => &note.excerpt,
            Self::Passage(passage) => &passage.excerpt,
        }
    }
}

/// A git tag.
#[derive(Clone, Debug)]
pub struct Tag {
    /// Its name.
    pub name: String,
    /// The day on which it was made, as `2031-04-05`.
    pub day: String,
}

/// A pull request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PullRequest {
    /// Its number.
    pub number: u64,
    /// Whether it is written `!901`, as GitLab's merge requests are.
    pub is_merge_request: bool,
    /// Its address, if the changelog gives one.
    pub href: Option<Href>,
}

/// A name that may be a link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// The name.
    pub label: String,
    /// Where it leads.
    pub href: Option<Href>,
}

/// A module that was added, removed or moved to another version.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct DependencyChange {
    /// The module.
    pub module: String,
    /// Its version before, unless it was added.
    pub from: Option<String>,
    /// Its version after, unless it was removed.
    pub to: Option<String>,
    /// A page that shows the change.
    #[serde(skip)]
    pub href: Option<Href>,
}

/// A table of files and their hashes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Downloads {
    /// The titles of the two columns. The second usually names the hash function.
    pub columns: [String; 2],
    /// Each file with its hash.
    pub files: Vec<(Reference, String)>,
}

/// The label of an area or a kind in URLs and exports: `api-machinery` for `API Machinery`.
pub fn facet_label(name: &str) -> String {
    let mut label = String::with_capacity(name.len());
    for word in name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()) {
        label.extend((!label.is_empty()).then_some('-'));
        label.extend(word.chars().flat_map(char::to_lowercase));
    }
    label
}

/// The public record of the vulnerability with a CVE or GHSA `id`.
pub fn vulnerability_url(id: &str) -> String {
    let base =
        if id.starts_with("GHSA") { "https://github.com/advisories/" } else { "https://www.cve.org/CVERecord?id=" };
    [base, id].concat()
}
