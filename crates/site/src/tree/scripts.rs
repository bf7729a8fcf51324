//! The paths that a project's scripts spell out. One that is absent is likely theirs to write.

use std::sync::OnceLock;

use portolan_model::FilePath;
use rustc_hash::FxHashMap;

use super::{Found, SourceTree};

/// The scripts, which are read only once a link has led nowhere.
#[derive(Default)]
pub(super) struct Scripts {
    files: Vec<FilePath>,
    by_path: OnceLock<FxHashMap<String, FilePath>>,
}

impl Scripts {
    pub(super) fn among(files: &[Found]) -> Self {
        let is_script = |file: &&FilePath| file.name() == "Makefile" || file.has_extension(&["sh", "py", "mk"]);
        Self { files: files.iter().map(|found| &found.file).filter(is_script).cloned().collect(), ..Self::default() }
    }

    pub(super) fn has_read(&self, file: &FilePath) -> bool {
        self.by_path.get().is_some() && self.files.contains(file)
    }

    pub(super) fn naming(&self, path: &str, tree: &SourceTree) -> Option<FilePath> {
        self.by_path.get_or_init(|| self.index(tree)).get(path).cloned()
    }

    fn index(&self, tree: &SourceTree) -> FxHashMap<String, FilePath> {
        let mut by_path = FxHashMap::default();
        for script in &self.files {
            let text = tree.read_text(script).unwrap_or_default();
            for path in text.lines().filter(|line| !line.trim_start().starts_with('#')).flat_map(paths_in) {
                // Make runs in the folder of its Makefile.
                let beside = FilePath::join(script.folder(), path).filter(|_| script.name() == "Makefile");
                for path in [FilePath::new(path)].into_iter().chain(beside) {
                    for named in path.ancestors().chain([path.as_str()]) {
                        by_path.entry(named.to_owned()).or_insert_with(|| script.clone());
                    }
                }
            }
        }
        by_path
    }
}

/// The words of `line` that could be paths from the project's root, which `./` or a variable may stand for.
fn paths_in(line: &str) -> impl Iterator<Item = &str> {
    const LONGEST: usize = 200;
    let words = line.split(|letter: char| !letter.is_alphanumeric() && !"/-_.$".contains(letter));
    words.filter(|word| word.len() <= LONGEST).filter_map(|word| {
        let (first, rest) = word.split_once('/')?;
        Some(if first.is_empty() || first.starts_with(['.', '$']) { rest } else { word })
    })
}
