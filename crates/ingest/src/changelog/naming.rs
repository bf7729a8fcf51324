//! What the path of a changelog tells: the version that it is about, and whose changelog it is.

use portolan_model::{FilePath, version::release_order};

/// Words of a name or a title that say only that this is a changelog.
#[rustfmt::skip]
const CHANGELOG_WORDS: &[&str] = &[
    "change", "changelog", "changelogs", "changes", "history", "log", "news", "note", "notes", "release",
    "releasenotes", "releases", "relnotes", "version", "versions", "whatsnew",
];
/// Further words of a path that name no component.
#[rustfmt::skip]
const PLAIN_WORDS: &[&str] = &[
    "about", "archive", "archived", "archives", "book", "content", "current", "doc", "docs", "documentation", "draft",
    "en", "github", "index", "legacy", "old", "older", "overview", "pages", "past", "pre", "previous", "project",
    "readme", "reference", "site", "src", "unreleased", "v", "website", "x",
];

pub(super) fn is_changelog_word(word: &str) -> bool {
    CHANGELOG_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether the file's own name says that it is a changelog.
pub(super) fn is_named_as_changelog(file: &FilePath) -> bool {
    words(file.stem()).any(is_changelog_word)
}

/// The version that `file` is named after, as in `v1.2.0-release-notes.md` or `release-1.2/notes.md`.
pub(super) fn version_in_path(file: &FilePath) -> Option<&str> {
    for name in std::iter::once(file.stem()).chain(file.folder().rsplit('/')) {
        match split_at_version(name) {
            Some((before, version, after)) => {
                return words(before).chain(words(after)).all(is_plain).then_some(version);
            }
            None if words(name).all(is_plain) => {}
            None => return None,
        }
    }
    None
}

/// The parts of the path that are neither versions nor words that any changelog's path may have.
pub(super) fn qualifiers(file: &FilePath) -> Vec<String> {
    let qualifier = |name: &str| {
        let (before, _, after) = split_at_version(name).unwrap_or((name, "", ""));
        let is_number = |word: &str| word.trim_start_matches(['v', 'V']).bytes().all(|byte| byte.is_ascii_digit());
        let own: Vec<_> =
            words(before).chain(words(after)).filter(|word| !is_plain(word) && !is_number(word)).collect();
        (!own.is_empty()).then(|| own.join("-").to_lowercase())
    };
    file.folder().split('/').chain([file.stem()]).filter_map(qualifier).collect()
}

/// What stands before the first version in `name`, that version, and what follows it.
fn split_at_version(name: &str) -> Option<(&str, &str, &str)> {
    let borders = || name.match_indices(['-', '_', ' ']).map(|(at, _)| at);
    std::iter::once(0).chain(borders().map(|at| at + 1)).find_map(|start| {
        let rest = &name[start..];
        let is_version = |end: &usize| {
            let has_plain_end = words(&rest[..*end]).last().is_some_and(is_changelog_word);
            !has_plain_end && release_order(&rest[..*end]).is_some_and(|version| version.is_conventional())
        };
        let ends = borders().filter(|end| *end > start).map(|end| end - start).chain([rest.len()]);
        let end = ends.take_while(is_version).last()?;
        Some((&name[..start], &rest[..end], &rest[end..]))
    })
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(['-', '_', ' ', '.']).filter(|word| !word.is_empty())
}

fn is_plain(word: &str) -> bool {
    is_changelog_word(word) || PLAIN_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_names_a_version_only_with_plain_words_around_it() {
        let cases = [
            ("CHANGELOG/v1.28.0.md", Some("v1.28.0")),
            ("release-notes/v3.30.0-rc.1-release-notes.md", Some("v3.30.0-rc.1")),
            ("releases/release-1.28/release-notes/release-notes-draft.md", Some("1.28")),
            ("CHANGELOG/1.1-TEAM.md", None),
            ("releases/1.2-1.3.md", None),
            ("releases/v1.2.0/upgrading.md", None),
            ("CHANGELOG.md", None),
        ];
        for (path, version) in cases {
            assert_eq!(version_in_path(&FilePath::new(path)), version, "{path}");
        }
    }

    #[test]
    fn qualifiers_are_what_is_particular_to_a_path() {
        let of = |path| qualifiers(&FilePath::new(path)).join(" ");
        assert_eq!(["CHANGELOG/0.x-CHANGELOG.md", "docs/release-notes/v1.2.0-rc.1.md"].map(of), ["", ""]);
        assert_eq!(["charts/my-app/CHANGELOG.md", "CHANGELOG-Helm.md"].map(of), ["charts my-app", "helm"]);
    }
}
