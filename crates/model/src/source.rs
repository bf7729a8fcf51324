//! Names for project files and for places in them.

use std::{borrow::Borrow, fmt, sync::Arc};

use serde::Serialize;

/// A path relative to the project root, with `/` between its parts. The root itself is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct FilePath(Arc<str>);

impl FilePath {
    /// Wraps a path that is already normal: no `.`, no `..` and no outer slash.
    pub fn new(path: &str) -> Self {
        Self(path.into())
    }

    /// Resolves `relative` against `folder`. Gives `None` if the result would leave the root.
    pub fn join(folder: &str, relative: &str) -> Option<Self> {
        let mut parts = Vec::new();
        for part in folder.split('/').chain(relative.split(['/', '\\'])) {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop()?,
                _ => parts.push(part),
            }
        }
        Some(Self::new(&parts.join("/")))
    }

    /// The whole path.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The folder that holds the file.
    pub fn folder(&self) -> &str {
        parent_folder(&self.0)
    }

    /// The folder that holds the file, then each of its parents, ending with the root.
    pub fn ancestors(&self) -> impl Iterator<Item = &str> {
        std::iter::successors(Some(self.folder()), |folder| (!folder.is_empty()).then(|| parent_folder(folder)))
    }

    /// The last part.
    pub fn name(&self) -> &str {
        last_part(&self.0)
    }

    /// The name without its extension.
    pub fn stem(&self) -> &str {
        let name = self.name();
        split_at_last(name, b'.').map_or(name, |(stem, _)| stem)
    }

    /// The extension as it is written, without the dot.
    pub fn extension(&self) -> &str {
        split_at_last(self.name(), b'.').map_or("", |(_, extension)| extension)
    }

    /// Whether the extension is one of `extensions`, in any case.
    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        let own = self.extension();
        extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
    }

    /// Whether the extension is one of Markdown's.
    pub fn is_markdown(&self) -> bool {
        self.has_extension(&["md", "markdown", "mdx"])
    }

    /// Whether it is the README of its folder, in any format.
    pub fn is_readme(&self) -> bool {
        self.stem().eq_ignore_ascii_case("readme")
    }

    /// Whether it is the README of the whole project.
    pub fn is_root_readme(&self) -> bool {
        self.folder().is_empty() && self.is_readme()
    }

    /// The path below `folder`, if the file is inside it.
    pub fn below(&self, folder: &str) -> Option<&str> {
        if folder.is_empty() { Some(&self.0) } else { self.0.strip_prefix(folder)?.strip_prefix('/') }
    }
}

/// Everything before the last `/` of `path`.
pub fn parent_folder(path: &str) -> &str {
    split_at_last(path, b'/').map_or("", |(folder, _)| folder)
}

/// Everything after the last `/` of `path`.
pub fn last_part(path: &str) -> &str {
    split_at_last(path, b'/').map_or(path, |(_, name)| name)
}

/// Like `rsplit_once`, which is slow to start on texts as short as names are.
fn split_at_last(text: &str, separator: u8) -> Option<(&str, &str)> {
    let at = text.bytes().rposition(|byte| byte == separator)?;
    Some((&text[..at], &text[at + 1..]))
}

/// Puts a `/` between `folder` and `name`, unless one of them is empty.
pub fn join_path(folder: &str, name: &str) -> String {
    if folder.is_empty() || name.is_empty() { [folder, name].concat() } else { [folder, name].join("/") }
}

/// A key under which `step-2` comes before `step-10`, in any case.
pub fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}

impl Borrow<str> for FilePath {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for FilePath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// A place in a project file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file.
    pub file: FilePath,
    /// Counted from 1.
    pub line: u32,
    /// In bytes, counted from 1.
    pub column: u32,
    /// How many bytes to underline. Zero underlines the rest of the line.
    pub length: u32,
}

impl Span {
    /// A whole line.
    pub fn line(file: &FilePath, line: usize) -> Self {
        Self::new(file, line, 1, 0)
    }

    /// `length` bytes from `column` of `line`.
    pub fn new(file: &FilePath, line: usize, column: usize, length: usize) -> Self {
        Self { file: file.clone(), line: line as u32, column: column as u32, length: length as u32 }
    }
}

/// Converts between byte offsets in a text and its lines and columns.
#[derive(Debug)]
pub struct LineIndex(Vec<usize>);

impl LineIndex {
    /// Finds the lines of `text`.
    pub fn new(text: &str) -> Self {
        Self(
            std::iter::once(0)
                .chain(crate::scan::positions(text.as_bytes(), |byte| byte == b'\n').map(|at| at + 1))
                .collect(),
        )
    }

    /// The line and byte column of `offset`, both counted from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.0.partition_point(|start| *start <= offset);
        (line, offset - self.0[line - 1] + 1)
    }

    /// The offset at which `line` starts, if the text has that line.
    pub fn line_start(&self, line: usize) -> Option<usize> {
        self.0.get(line.checked_sub(1)?).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_never_leaves_the_root() {
        assert_eq!(FilePath::join("docs/a", "../b/./c.md"), Some(FilePath::new("docs/b/c.md")));
        assert_eq!(FilePath::join("docs", "../../etc/passwd"), None);
        assert_eq!(FilePath::join("docs", r"..\..\secret"), None);
    }

    #[test]
    fn a_sibling_with_a_longer_name_is_not_below_a_folder() {
        assert_eq!(FilePath::new("docs/a.md").below("docs"), Some("a.md"));
        assert_eq!(FilePath::new("docs-old/a.md").below("docs"), None);
    }
}
