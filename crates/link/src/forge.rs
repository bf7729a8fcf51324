//! Links to the project's files at its forge.

use portolan_model::{
    FilePath, Href, Span,
    corpus::{Project, Repository},
    href::encode_path,
    source::join_path,
};

/// The pages that GitHub has for a repository, beside its files.
#[rustfmt::skip]
const PAGES: [&str; 15] = [
    "actions", "commits", "compare", "discussions", "graphs", "issues", "labels", "milestones", "projects", "pull",
    "pulls", "releases", "security", "tags", "wiki",
];

/// Makes links to the repository. Each is `None` if the repository is unknown.
#[derive(Clone, Copy, Debug)]
pub struct Forge<'p>(Option<&'p Repository>);

impl<'p> Forge<'p> {
    pub(crate) fn new(project: &'p Project) -> Self {
        Self(project.repository.as_ref())
    }

    /// The repository's front page.
    pub fn home(self) -> Option<Href> {
        Href::external(&self.0?.url)
    }

    /// A file.
    pub fn file(self, file: &FilePath) -> Option<Href> {
        self.view("blob", file)
    }

    /// A folder.
    pub fn folder(self, folder: &FilePath) -> Option<Href> {
        self.view("tree", folder)
    }

    /// The line of `span`.
    pub fn line(self, span: &Span) -> Option<Href> {
        Some(self.file(&span.file)?.with_anchor(&format!("L{}", span.line)))
    }

    /// The editor for a file. That needs a branch's name; with none, the file's own page leads on to it.
    pub fn edit(self, file: &FilePath) -> Option<Href> {
        self.view(if self.0?.is_editable { "edit" } else { "blob" }, file)
    }

    /// The repository's own page, such as its issues, that `path` climbs to when the forge shows `file`.
    pub(crate) fn page_above(self, file: &FilePath, path: &str) -> Option<Href> {
        let Repository { url, folder, .. } = self.0?;
        let reached = FilePath::join(&join_path("blob/HEAD", &join_path(folder, file.folder())), path)?;
        let page = reached.as_str().split('/').next()?;
        PAGES.contains(&page).then(|| Href::external(&format!("{url}/{}", encode_path(reached.as_str()))))?
    }

    fn view(self, view: &str, file: &FilePath) -> Option<Href> {
        let Repository { url, branch, folder, .. } = self.0?;
        let separator = if url.split('/').nth(2).is_some_and(|host| host.contains("gitlab")) { "/-" } else { "" };
        let path = join_path(branch, &join_path(folder, file.as_str()));
        Href::external(&format!("{url}{separator}/{view}/{}", encode_path(&path)))
    }
}
