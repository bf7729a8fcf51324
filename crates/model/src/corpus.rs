//! Everything that ingest read: the linker's input.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use crate::{
    FilePath, Prose,
    changelog::{Changelog, Tag},
    chart::Chart,
    code::CodeBlock,
    config::{Config, ConfigFile},
    go::{GoFile, GoModule, GoPackage},
    guide::{Guide, Layout},
    proto::ProtoFile,
    schema::{Definitions, Kind, Snapshot, TemplateProblem},
};

/// The sources of one file or of a whole project, each list in the order of the files' paths.
#[derive(Clone, Debug, Default)]
pub struct Corpus {
    /// The guides.
    pub guides: Vec<Arc<Guide>>,
    /// The changelog files.
    pub changelogs: Vec<Arc<Changelog>>,
    /// The repository's tags, if a release has no date.
    pub tags: Vec<Tag>,
    /// Each version of each Kind.
    pub kinds: Vec<Arc<Kind>>,
    /// The named schemas of each OpenAPI file and bare schema.
    pub definitions: Vec<Arc<Definitions>>,
    /// The Helm charts.
    pub charts: Vec<Arc<Chart>>,
    /// The flaws of CRDs in Helm templates.
    pub template_problems: Vec<TemplateProblem>,
    /// The API at the project's earlier versions, oldest first.
    pub history: Vec<Arc<Snapshot>>,
    /// The Go modules.
    pub go_modules: Vec<GoModule>,
    /// The Go files.
    pub go_files: Vec<Arc<GoFile>>,
    /// The Go packages that are published. They are read from the files once the choice is made.
    pub go_packages: Vec<Arc<GoPackage>>,
    /// The proto files that are not published, and serve to resolve types.
    pub proto_imports: Vec<Arc<ProtoFile>>,
    /// The proto files.
    pub proto_files: Vec<Arc<ProtoFile>>,
    /// The Kinds of tests and of other projects, which have no pages and serve to check examples.
    pub sample_kinds: Vec<Arc<Kind>>,
    /// The files of manifests that have no pages and are only checked.
    pub example_files: Vec<Arc<CodeBlock>>,
    /// In a Go project that builds on Kubernetes, the names and texts of its constants. They tell its feature gates
    /// from those of Kubernetes, which its schemas and guides name too.
    pub go_constants: Option<HashSet<String>>,
    /// The files that the configuration names, which are always published.
    pub named: BTreeSet<FilePath>,
}

impl Corpus {
    /// Whether it holds nothing that could be published.
    pub fn is_empty(&self) -> bool {
        let schemas =
            self.charts.len() + self.kinds.len() + self.definitions.iter().map(|file| file.len()).sum::<usize>();
        self.guides.len() + self.changelogs.len() + schemas + self.go_files.len() + self.proto_files.len() == 0
    }

    /// Appends the sources of `other`.
    pub fn merge(&mut self, other: Corpus) {
        self.guides.extend(other.guides);
        self.changelogs.extend(other.changelogs);
        self.kinds.extend(other.kinds);
        self.definitions.extend(other.definitions);
        self.charts.extend(other.charts);
        self.template_problems.extend(other.template_problems);
        self.history.extend(other.history);
        self.go_modules.extend(other.go_modules);
        self.go_files.extend(other.go_files);
        self.proto_files.extend(other.proto_files);
        self.example_files.extend(other.example_files);
    }
}

/// What is known of a project apart from its sources.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// portolan.yaml. What it leaves open is filled in from the old generator's configuration and from git.
    pub config: Config,
    /// The file that `config` was read from.
    pub config_file: ConfigFile,
    /// Whether to publish every CRD, Go package and proto file found.
    pub all: bool,
    /// The site's name. The linker replaces an empty one.
    pub title: String,
    /// Where the site is published.
    pub base: BaseUrl,
    /// The repository at its forge, if it is known.
    pub repository: Option<Repository>,
    /// The version of the site that is being built, if it has several.
    pub version: Option<DocsVersion>,
    /// How the guides are arranged.
    pub layout: Layout,
    /// The line at the foot of each page.
    pub footer: Prose,
}

/// One of several versions of a site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DocsVersion {
    /// Its name.
    pub name: String,
    /// The git ref that it is read from, unless it is read from the disk.
    pub reference: Option<String>,
}

/// Where a site is published.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BaseUrl {
    /// Scheme and host, without a final slash.
    pub origin: Option<String>,
    /// The percent-encoded path, with a slash at each end. If it is unknown, pages link to each other relatively.
    pub path: Option<String>,
}

impl BaseUrl {
    /// The path, taken to be `/` if it is unknown.
    pub fn root(&self) -> &str {
        self.path.as_deref().unwrap_or("/")
    }

    /// The fullest URL that can be given for `href`.
    pub fn absolute(&self, href: &crate::Href) -> String {
        if !href.is_internal() {
            return href.to_url();
        }
        [self.origin.as_deref().unwrap_or_default(), self.root(), href.relative_to_root()].concat()
    }
}

/// A repository at a forge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repository {
    /// Its `http` or `https` address, without credentials and without a final slash.
    pub url: String,
    /// The branch or tag to link to.
    pub branch: String,
    /// Whether that is a branch by its name, in which the forge can edit a file.
    pub is_editable: bool,
    /// The project's folder in the repository.
    pub folder: String,
}

/// What lies at a path of the project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Nothing.
    Absent,
    /// A folder.
    Folder,
    /// A file that may be published.
    File,
    /// A draft or an excluded file, which a page may include but of which the site has no copy.
    Withheld,
    /// A dotfile, which may be linked to at the forge but not published.
    Hidden,
    /// A file that git ignores.
    Private,
    /// Something in `.git` or outside the project, which no configuration can publish.
    Forbidden,
}

/// The linker's only view of the disk.
pub trait Files: Send + Sync {
    /// What lies at `path`.
    fn probe(&self, path: &FilePath) -> Presence;
    /// The files under `folder` that may be published, in order.
    fn under(&self, folder: &str) -> Vec<FilePath>;
    /// The file that `path` ends at, if the way there leads through a symbolic link.
    fn target_of(&self, _path: &FilePath) -> Option<FilePath> {
        None
    }
    /// One of the project's scripts that spells out `path`, or a path under it.
    fn script_naming(&self, _path: &str) -> Option<FilePath> {
        None
    }
}
