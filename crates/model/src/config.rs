//! The keys of portolan.yaml. Their comments are the descriptions in the published JSON Schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Code, FilePath, Severity, Span, yaml::Yaml};

/// The name of the configuration file, which lies in the project root.
pub const FILE_NAME: &str = "portolan.yaml";

/// The configuration of a Portolan site. Every key is optional, and paths are relative to this file.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The site's name.
    pub title: Option<String>,
    /// One sentence about the project.
    pub description: Option<String>,
    /// The URL or path at which the site is published.
    pub base_url: Option<String>,
    /// The web address of the repository.
    pub repository: Option<String>,
    /// The branch or tag that links to source files name.
    pub branch: Option<String>,

    /// The folder of guides.
    pub docs: Option<String>,
    /// The guides' navigation, written as in mkdocs.yml.
    pub nav: Option<Vec<serde_json::Value>>,
    /// Whether to look for sources that `sources` does not name. The default is true.
    pub discover: Option<bool>,
    /// Files, folders and globs to read as a given kind of source, whatever their names.
    pub sources: Sources,
    /// Files, folders and globs of other projects' CRDs and OpenAPI, which check examples and get no page.
    pub imports: Vec<String>,
    /// Files, folders and globs to leave out.
    pub exclude: Vec<String>,
    /// Folders whose files are copied to the site's root.
    #[serde(rename = "static")]
    pub static_folders: Vec<String>,
    /// Dotfiles and files ignored by git that guides may include or link to.
    pub allow: Vec<String>,
    /// Guides whose raw HTML is kept as it is, scripts and frames included.
    pub trusted: Vec<String>,
    /// Generated reference pages, each with the API group, Go package or proto package that replaces it.
    pub replaces: BTreeMap<String, String>,
    /// Old paths, each with the path, file or URL that it now leads to.
    pub redirects: BTreeMap<String, String>,
    /// Names of shortcodes and directives, each with the built-in that it stands for.
    pub directives: BTreeMap<String, Builtin>,
    /// Values for the `param` shortcode and for templates.
    pub params: serde_json::Map<String, serde_json::Value>,

    /// Earlier versions of the API, as folders or git tags. Fields then say since when they exist.
    pub history: Vec<EarlierVersion>,
    /// The versions of the site. `build` writes each into a folder of its name.
    pub versions: Vec<PublishedVersion>,
    /// Tags in descriptions, such as `gateway:experimental`, each with its use. A final `*` stands for any ending.
    pub tags: Tags,
    /// The build tags that choose Go files. The platform is linux/amd64 unless they name another.
    pub go_tags: Vec<String>,

    /// Diagnostic codes, each with its level.
    pub diagnostics: BTreeMap<Code, Severity>,
    /// Levels that hold only for some files. A later entry wins.
    pub overrides: Vec<Override>,

    /// The language of the content, as a BCP 47 tag. The default is `en`.
    pub language: Option<String>,
    /// Groups of words and short phrases that the search takes for one another.
    pub equivalents: Vec<Vec<String>>,
    /// An image for the header.
    pub logo: Option<String>,
    /// An image for the browser's tab.
    pub favicon: Option<String>,
    /// The accent colour, as `#rrggbb`.
    pub accent: Option<String>,
    /// Further links in the header.
    pub links: Vec<HeaderLink>,
    /// A line of Markdown at the foot of each page.
    pub footer: Option<String>,
    /// Style sheets, as files or URLs, to load after the theme's.
    pub extra_css: Vec<String>,
    /// Scripts, as files or URLs, to load on each page.
    pub extra_js: Vec<String>,
    /// The Mermaid script, as a file or URL. With it, `mermaid` fences become diagrams.
    pub mermaid: Option<String>,
    /// A folder under themes/ whose files replace or add to the default theme's.
    pub theme: Option<String>,
}

/// Files named as a kind of source.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Sources {
    /// Markdown pages.
    pub guides: Vec<String>,
    /// Changelogs and release notes.
    pub changelogs: Vec<String>,
    /// Lists of releases, as the API of GitHub or GitLab gives them.
    pub releases: Vec<String>,
    /// CustomResourceDefinitions.
    pub crds: Vec<String>,
    /// OpenAPI 2 and 3 documents.
    pub openapi: Vec<String>,
    /// Bare JSON schemas.
    pub schemas: Vec<String>,
    /// Helm charts, by their folders.
    pub charts: Vec<String>,
    /// Go source.
    pub go: Vec<String>,
    /// Protocol Buffers source.
    pub proto: Vec<String>,
    /// Manifests to check against their schemas.
    pub examples: Vec<String>,
}

/// A version of the project whose API is known.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a folder or a git tag as text, or `version` and `from`")]
pub enum EarlierVersion {
    /// A folder or a git tag, named after the version.
    Named(String),
    /// A version and where its files are.
    Placed {
        /// The version's name.
        version: String,
        /// A folder, a git ref, or `REF:FOLDER`. With `.`, the version is the project's present state.
        from: String,
    },
}

impl EarlierVersion {
    /// The version's name, which unless it is given is the last part of its folder or tag.
    pub fn version(&self) -> &str {
        match self {
            Self::Named(source) => {
                crate::source::last_part(source.split(':').next().unwrap_or(source).trim_end_matches('/'))
            }
            Self::Placed { version, .. } => version,
        }
    }

    /// Its folder or git ref.
    pub fn source(&self) -> &str {
        let (Self::Named(source) | Self::Placed { from: source, .. }) = self;
        source
    }
}

/// A version of the site.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PublishedVersion {
    /// Its name, which is its folder's too.
    pub version: String,
    /// The git ref to build it from. With `.`, it is the project's present state.
    pub from: String,
    /// Its label in the switcher. The default is its name.
    pub title: Option<String>,
    /// Further names, such as `latest`.
    #[serde(default)]
    pub aliases: Vec<String>,
}

impl PublishedVersion {
    /// Whether it is the project's present state.
    pub fn is_present(&self) -> bool {
        self.from == "."
    }
}

impl Config {
    /// The paths that hold earlier versions, if they exist. They are no part of the present one.
    pub fn history_folders(&self) -> impl Iterator<Item = &str> {
        self.history.iter().map(EarlierVersion::source).filter(|source| !source.trim_matches(['.', '/']).is_empty())
    }
}

/// The names of tags, each with its use.
pub type Tags = BTreeMap<String, TagUse>;

/// What becomes of a tag in a description.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a badge's label, true or false")]
pub enum TagUse {
    /// The tag is dropped. If this is false, so is the text that it encloses.
    Shown(bool),
    /// The tag becomes a badge with this label.
    Badge(String),
}

impl Sources {
    /// Each list, with the kind of source that it names.
    pub fn lists(&self) -> [(Role, &[String]); 10] {
        [
            (Role::Example, &self.examples),
            (Role::Guide, &self.guides),
            (Role::Changelog, &self.changelogs),
            (Role::Releases, &self.releases),
            (Role::Crd, &self.crds),
            (Role::OpenApi, &self.openapi),
            (Role::Schema, &self.schemas),
            (Role::Chart, &self.charts),
            (Role::Go, &self.go),
            (Role::Proto, &self.proto),
        ]
    }
}

/// The kinds of source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// A Markdown page.
    Guide,
    /// A changelog.
    Changelog,
    /// A forge's list of releases.
    Releases,
    /// CustomResourceDefinitions.
    Crd,
    /// An OpenAPI document.
    OpenApi,
    /// A bare schema.
    Schema,
    /// The Chart.yaml of a Helm chart.
    Chart,
    /// Go source.
    Go,
    /// A go.mod file.
    GoModule,
    /// Protocol Buffers source.
    Proto,
    /// A manifest to check.
    Example,
}

impl Role {
    /// The key under `sources` that names such files.
    pub fn key(self) -> &'static str {
        match self {
            Self::Guide => "guides",
            Self::Changelog => "changelogs",
            Self::Releases => "releases",
            Self::Crd => "crds",
            Self::OpenApi => "openapi",
            Self::Schema => "schemas",
            Self::Go | Self::GoModule => "go",
            Self::Proto => "proto",
            Self::Chart => "charts",
            Self::Example => "examples",
        }
    }

    /// Whether such a file is Markdown.
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Guide | Self::Changelog)
    }
}

/// The configuration as it is written, for pointing at a value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConfigFile {
    /// The file.
    pub file: FilePath,
    /// Its content.
    pub values: Yaml,
}

impl ConfigFile {
    /// Whether the project has no configuration.
    pub fn is_absent(&self) -> bool {
        self.file.as_str().is_empty()
    }

    /// The place of the first key or value that is `text`, or else that starts with it.
    pub fn span_of(&self, text: &str) -> Span {
        fn find<'y>(value: &'y Yaml, fits: &dyn Fn(&str) -> bool) -> Option<&'y Yaml> {
            let mut inner = value.entries().iter().flat_map(|(key, value)| [key, value]).chain(value.items());
            if value.text().is_some_and(fits) { Some(value) } else { inner.find_map(|value| find(value, fits)) }
        }
        let found = find(&self.values, &|own| own == text).or_else(|| find(&self.values, &|own| own.starts_with(text)));
        found.map_or_else(|| Span::line(&self.file, 1), |value| value.span(&self.file))
    }
}

/// Diagnostic levels for some files.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Override {
    /// Files, folders and globs.
    pub paths: Vec<String>,
    /// Diagnostic codes, each with its level in those files.
    pub diagnostics: BTreeMap<Code, Severity>,
}

/// A link in the header.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HeaderLink {
    /// The label.
    pub title: String,
    /// A URL, a path from the site's root, or a guide's file.
    pub url: String,
}

/// What a directive can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Builtin {
    /// An admonition that gives background.
    Note,
    /// An admonition that gives advice.
    Tip,
    /// An admonition that must not be missed.
    Important,
    /// An admonition about a risk.
    Warning,
    /// An admonition about a risk of harm.
    Caution,
    /// A fold.
    Details,
    /// A group of tabs.
    Tabs,
    /// One tab.
    Tab,
    /// Another file: Markdown as prose, and anything else as code.
    Include,
    /// Another file, always as code.
    Snippet,
    /// Its inner text, as a block of code.
    Code,
    /// An image with a caption.
    Figure,
    /// A link with a title and a description.
    Link,
    /// The path of a page, for use as a link's target.
    Ref,
    /// A value from the front matter or from `params`.
    Param,
    /// The field table of a symbol.
    Fields,
    /// Its inner text and nothing more.
    Content,
    /// Nothing at all.
    Hidden,
}
