//! Finds the folders that hold other projects, by what is in them.

use portolan_model::{
    FilePath,
    corpus::{Files, Presence},
    guide::Layout,
    source::{last_part, parent_folder},
};
use rustc_hash::FxHashSet;

use crate::{
    charts,
    tree::{Found, SourceTree},
};

pub(super) struct Others {
    themes: FxHashSet<String>,
    /// Subcharts and submodules.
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
        Self { themes: themes.collect(), dependencies: of_others.chain(submodules(tree)).collect(), subcharts }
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

fn submodules(tree: &SourceTree) -> Vec<String> {
    let list = FilePath::new(".gitmodules");
    let text = (tree.probe(&list) != Presence::Absent).then(|| tree.read_settings(&list).ok()).flatten();
    let settings = text.iter().flat_map(|text| text.lines()).filter_map(|line| line.split_once('='));
    settings.filter(|(key, _)| key.trim() == "path").map(|(_, path)| path.trim().to_owned()).collect()
}
