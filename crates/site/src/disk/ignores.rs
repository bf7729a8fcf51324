//! What git ignores. The user's global rules are left out, so that a site is the same on every machine.

use std::{path::Path, sync::Arc};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::settings::git;

/// The rules that hold in one folder, the innermost last.
#[derive(Clone, Default)]
pub(super) struct Ignores(Vec<Arc<Gitignore>>);

impl Ignores {
    /// The rules that the repository around `root` lays down for it. A project that they ignore whole is not bound.
    pub(super) fn above(root: &Path) -> Self {
        let Some(top) = git::work_tree(root) else { return Self::default() };
        let mut ignores = Self::default().with(top, ".git/info/exclude");
        let inside: Vec<_> = root.ancestors().take_while(|folder| *folder != top).collect();
        for folder in inside.into_iter().rev() {
            ignores = ignores.with(folder.parent().unwrap_or(top), ".gitignore");
            if ignores.matches(folder, true) {
                return Self::default();
            }
        }
        ignores
    }

    /// These rules, and those of the file `name` in `folder`. Like git, it passes over a line that it cannot read.
    pub(super) fn with(&self, folder: &Path, name: &str) -> Self {
        let bytes = std::fs::read(folder.join(name)).unwrap_or_default();
        let mut builder = GitignoreBuilder::new(folder);
        for line in encoding_rs::UTF_8.decode(&bytes).0.lines() {
            let _ = builder.add_line(None, line);
        }
        let rules = builder.build().ok().filter(|rules| !rules.is_empty());
        Self(self.0.iter().cloned().chain(rules.map(Arc::new)).collect())
    }

    pub(super) fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let verdict = self.0.iter().rev().map(|rules| rules.matched(path, is_folder)).find(|found| !found.is_none());
        verdict.is_some_and(|found| found.is_ignore())
    }
}
