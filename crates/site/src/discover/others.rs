//! Finds the folders that hold other projects, by what is in them.

use portolan_model::{
    FilePath,
    corpus::{Files, Presence},
    guide::Layout,
    source::{join_path, last_part, parent_folder},
};
use rustc_hash::FxHashSet;

use crate::{
    charts,
    tree::{Found, SourceTree},
};

pub(super) struct Others {
    themes: FxHashSet<String>,
    /// Subcharts, submodules and copies of other repositories.
    dependencies: FxHashSet<String>,
    /// All subcharts, even those that only hold the project's CRDs.
    subcharts: FxHashSet<String>,
}

impl Others {
    pub(super) fn find(tree: &SourceTree, layout: &Layout, files: &[Found]) -> Self {
        let folders_with = |name: &'static str| {
            files.iter().filter(move |found| found.file.name() == name).map(|found| found.file.folder())
        };
        let is_theme = |folder: &&str| last_part(parent_folder(folder)) == "themes";
        let marked =
            ["theme.toml", "theme.yaml", "mkdocs_theme.yml"].into_iter().flat_map(folders_with).filter(is_theme);
        let themes = marked.map(str::to_owned).chain(layout.building.theme_folders.iter().cloned());

        let metadata = files.iter().filter(|found| charts::is_metadata(&found.file));
        let charts: FxHashSet<_> = metadata.map(|found| found.file.folder()).collect();
        let is_subchart = |folder: &&&str| {
            last_part(parent_folder(folder)) == "charts" && charts.contains(parent_folder(parent_folder(folder)))
        };
        let subcharts: FxHashSet<_> = charts.iter().filter(is_subchart).map(|folder| (*folder).to_owned()).collect();
        // A chart may keep its own CRDs in a subchart, so that they can be switched off.
        let of_others = subcharts.iter().filter(|folder| !last_part(folder).contains("crd")).cloned();
        let licensed: FxHashSet<_> = folders_with("LICENSE").filter(|folder| !folder.is_empty()).collect();
        let copies = folders_with("go.mod").filter(|folder| licensed.contains(folder) && is_copy(tree, folder));
        let dependencies = of_others.chain(submodules(tree)).chain(copies.map(str::to_owned)).collect();
        Self { themes: themes.collect(), dependencies, subcharts }
    }

    pub(super) fn is_of_subchart(&self, file: &FilePath) -> bool {
        self.subcharts.contains(file.folder())
    }

    pub(super) fn is_of_theme(&self, file: &FilePath) -> bool {
        !self.themes.is_empty() && file.ancestors().any(|folder| self.themes.contains(folder))
    }

    pub(super) fn is_of_dependency(&self, file: &FilePath) -> bool {
        !self.dependencies.is_empty() && file.ancestors().any(|folder| self.dependencies.contains(folder))
    }
}

/// Whether the Go module in `folder` has another owner and another name than the one at the root. Only paths on GitHub
/// tell: under a domain of its own, one project has modules of many names.
fn is_copy(tree: &SourceTree, folder: &str) -> bool {
    let repository = |folder: &str| {
        let file = FilePath::new(&join_path(folder, "go.mod"));
        let text = (tree.probe(&file) == Presence::File).then(|| tree.read_settings(&file).ok())??;
        let path = text.lines().find_map(|line| line.strip_prefix("module github.com/"))?.trim().to_ascii_lowercase();
        let mut parts = path.split('/').map(str::to_owned);
        parts.next().zip(parts.next())
    };
    repository("").zip(repository(folder)).is_some_and(|(own, inner)| own.0 != inner.0 && own.1 != inner.1)
}

fn submodules(tree: &SourceTree) -> Vec<String> {
    let list = FilePath::new(".gitmodules");
    let text = (tree.probe(&list) != Presence::Absent).then(|| tree.read_settings(&list).ok()).flatten();
    let settings = text.iter().flat_map(|text| text.lines()).filter_map(|line| line.split_once('='));
    settings.filter(|(key, _)| key.trim() == "path").map(|(_, path)| path.trim().to_owned()).collect()
}
