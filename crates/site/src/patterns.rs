//! The lists of files, folders and globs in the configuration.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use portolan_model::{FilePath, source::parent_folder};

/// Paths and globs, relative to the project root.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patterns {
    paths: Vec<FilePath>,
    globs: GlobSet,
}

impl Patterns {
    /// Passes over any pattern that [`check`] refuses.
    pub(crate) fn new<'a>(patterns: impl IntoIterator<Item = &'a str>) -> Self {
        let mut paths = Vec::new();
        let mut globs = GlobSetBuilder::new();
        for path in patterns.into_iter().filter_map(|pattern| FilePath::join("", pattern)) {
            if let Some(Ok(glob)) = is_glob(path.as_str()).then(|| glob(path.as_str())) {
                globs.add(glob);
            }
            paths.push(path);
        }
        Self { paths, globs: globs.build().unwrap_or_default() }
    }

    pub(crate) fn of(patterns: &[String]) -> Self {
        Self::new(patterns.iter().map(String::as_str))
    }

    /// Whether a pattern stands for `path` itself.
    pub(crate) fn names(&self, path: &str) -> bool {
        self.paths.iter().any(|named| named.as_str() == path) || !self.globs.is_empty() && self.globs.is_match(path)
    }

    /// Whether a pattern could stand for something under `folder`.
    pub(crate) fn may_name_under(&self, folder: &str) -> bool {
        let reaches = |path: &FilePath| is_glob(path.as_str()) && folder.starts_with(fixed_part(path.as_str()));
        self.paths.iter().any(|path| path.below(folder).is_some() || reaches(path))
    }

    /// Whether a pattern stands for `file` or for a folder around it.
    pub(crate) fn covers(&self, file: &FilePath) -> bool {
        !self.paths.is_empty() && (self.names(file.as_str()) || file.ancestors().any(|folder| self.names(folder)))
    }
}

pub(crate) fn is_glob(pattern: &str) -> bool {
    pattern.contains(['*', '?', '[', '{'])
}

/// The part of `pattern` that is one path: all of it, or the folder in which its first wildcard stands.
pub(crate) fn fixed_part(pattern: &str) -> &str {
    pattern.find(['*', '?', '[', '{']).map_or(pattern, |at| parent_folder(&pattern[..at]))
}

/// Says why `pattern` cannot be used.
pub(crate) fn check(pattern: &str) -> Result<FilePath, String> {
    let path = FilePath::join("", pattern).ok_or_else(|| format!("`{pattern}` is outside the project"))?;
    glob(path.as_str()).map_err(|error| format!("`{pattern}` is no valid glob: {}", error.kind()))?;
    Ok(path)
}

fn glob(pattern: &str) -> Result<globset::Glob, globset::Error> {
    GlobBuilder::new(pattern).literal_separator(true).build()
}
