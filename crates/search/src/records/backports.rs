//! Says in which release each branch got a change that several have.

use portolan_model::version::Version;

/// Names the first of `releases` on each branch, if there are several. A pre-release counts only where no release does.
pub(super) fn firsts<'a>(releases: impl Iterator<Item = (&'a Version, &'a str)>) -> Option<String> {
    let mut releases: Vec<_> = releases.filter(|(version, _)| **version != Version::UPCOMING).collect();
    releases.sort_by_key(|(version, _)| (version.minor(), version.is_prerelease(), *version));
    releases.dedup_by_key(|(version, _)| version.minor());
    let names: Vec<_> = releases.into_iter().map(|(_, name)| name).collect();
    (names.len() > 1).then(|| format!("First in {}", names.join(", ")))
}
