//! Reads the repository's tags, which date the releases that a changelog does not.

use portolan_model::{Corpus, changelog::Tag};

use crate::tree::{SourceTree, git};

/// The tags, if `corpus` has a release that needs a date. Git is not run for any other project.
pub(crate) fn for_dates(tree: &SourceTree, corpus: &Corpus) -> Vec<Tag> {
    let mut releases = corpus.changelogs.iter().flat_map(|changelog| &changelog.releases);
    if releases.any(|release| release.date.is_none() && !release.unreleased) { list(tree) } else { Vec::new() }
}

/// The tags that the checkout has. A shallow clone has few, and a folder outside git has none.
pub(crate) fn list(tree: &SourceTree) -> Vec<Tag> {
    // The day is that of the tagger's time zone, and so the same on every machine.
    let arguments = ["for-each-ref", "--format=%(creatordate:short) %(refname:strip=2)", "refs/tags"];
    let listing = git::work_tree(tree.root()).and_then(|_| git::output(tree.root(), &arguments).ok());
    let tag = |line: &str| {
        let (day, name) = line.split_once(' ').filter(|(day, _)| !day.is_empty())?;
        Some(Tag { name: name.to_owned(), day: day.to_owned() })
    };
    listing.unwrap_or_default().lines().filter_map(tag).collect()
}
