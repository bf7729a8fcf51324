//! Knows a change that several branches have, and says in which release each got it.

use portolan_model::version::Version;

/// A shorter text, as "Update dependencies" is, does not tell one change from another.
const SHORTEST_TEXT: usize = 40;

/// Whether notes with this one text in these releases are one change, whatever their pull requests. They are if a patch
/// release has it and no branch has it twice: a text that comes again is routine.
pub(super) fn is_backport<'a>(text: &str, releases: impl Iterator<Item = &'a Version>) -> bool {
    if text.len() < SHORTEST_TEXT {
        return false;
    }
    let mut numbers: Vec<_> = releases.map(|release| release.numbers).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers.iter().any(|numbers| numbers[2] > 0) && numbers.windows(2).all(|pair| pair[0][..2] != pair[1][..2])
}

/// Names the first of `releases` on each branch, if there are several. A pre-release counts only where no release does.
pub(super) fn firsts<'a>(releases: impl Iterator<Item = (&'a Version, &'a str)>) -> Option<String> {
    let mut releases: Vec<_> = releases.filter(|(version, _)| **version != Version::UPCOMING).collect();
    releases.sort_by_key(|(version, _)| (version.minor(), version.is_prerelease(), *version));
    releases.dedup_by_key(|(version, _)| version.minor());
    let names: Vec<_> = releases.into_iter().map(|(_, name)| name).collect();
    (names.len() > 1).then(|| format!("First in {}", names.join(", ")))
}
