//! What the name of a folder says about the files in it. Evidence in a file counts for more than this.

use crate::FilePath;

/// What a folder is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Copies of other projects' code.
    Vendored,
    /// The input of tests.
    TestData,
    /// Tests and their helpers.
    Tests,
    /// The project's own tools and development setups.
    Tools,
    /// The same at the project's root. Deep in a library, such a name is a package like any other.
    ToolsAtRoot,
    /// Manifests and programs that show the project in use.
    Examples,
    /// The same, though by custom they may be stubs.
    Samples,
    /// How a feature works, or is to work.
    Designs,
    /// What might be.
    Proposals,
    /// What once was.
    Past,
    /// What is kept for old installations.
    Legacy,
    /// The project, packed for an installer.
    Packaging,
    /// Notes on releases.
    Changelogs,
    /// Anything that belongs to a release.
    Releases,
    /// Parts for pages to include.
    Partials,
}

use Meaning::*;

#[rustfmt::skip]
const TABLE: &[(Meaning, &[&str])] = &[
    (Vendored,    &["vendor", "third-party", "thirdparty", "forked", "node-modules"]),
    (TestData,    &["testdata"]),
    (Tests,       &["test", "tests", "testing", "testutil", "testutils", "testhelpers", "testsuites", "e2e", "e2etest",
                    "e2etests", "inttest", "envtest", "integration", "conformance", "fixture", "fixtures", "fake",
                    "fakes", "mock", "mocks", "benchmarks", "fv", "terratest"]),
    (Tools,       &["hack", "scripts"]),
    (ToolsAtRoot, &["tools", "build", "ci", "contrib", "tilt", "dev", "dev-env", "devenv", "devel"]),
    (Examples,    &["example", "examples"]),
    (Samples,     &["sample", "samples", "demo", "demos"]),
    (Designs,     &["design", "designs"]),
    (Proposals,   &["proposal", "proposals", "design-proposals", "design-doc", "design-docs", "enhancements", "kep",
                    "keps", "geps", "rfc", "rfcs", "adr", "adrs"]),
    (Past,        &["blog", "archive"]),
    (Legacy,      &["old", "legacy"]),
    (Packaging,   &["chart", "charts", "helm", "bundle"]),
    (Changelogs,  &["changelog", "changelogs", "change-log", "release-notes", "releasenotes", "relnotes"]),
    (Releases,    &["releases"]),
    (Partials,    &["-includes", "-partials", "-snippets", "-layouts"]),
];

/// Tests, samples and tools: what a project has beside its product.
pub const TOOLING: &[Meaning] = &[Tests, Tools, ToolsAtRoot, Examples, Samples];

/// What `name` means, in any case, with `_` or a space for `-`, and with or without a leading `_` or number.
pub fn meaning(name: &str) -> Option<Meaning> {
    let fold = |byte: u8| if b"_ ".contains(&byte) { b'-' } else { byte.to_ascii_lowercase() };
    let listed = |name: &str| {
        let is_it = |known: &&str| known.len() == name.len() && known.bytes().eq(name.bytes().map(fold));
        TABLE.iter().find(|(_, names)| names.iter().any(is_it)).map(|(meaning, _)| *meaning)
    };
    let bare = name.trim_start_matches(|letter: char| letter.is_ascii_digit()).strip_prefix(['-', '_', '.', ' ']);
    let has_test_word = || name.split(['-', '_']).any(|word| ["test", "tests", "e2e"].contains(&word));
    listed(name).or_else(|| listed(bare?)).or_else(|| has_test_word().then_some(Tests))
}

/// Whether a folder around `file` has one of `meanings`.
pub fn is_in(file: &FilePath, meanings: &[Meaning]) -> bool {
    let fits = |depth, meaning| meanings.contains(&meaning) && (meaning != ToolsAtRoot || depth == 0);
    file.folder().split('/').enumerate().any(|(depth, name)| meaning(name).is_some_and(|found| fits(depth, found)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_means_the_same_however_it_is_spelled() {
        for name in ["release-notes", "Release Notes", "release_notes", "07-release-notes", "_releasenotes"] {
            assert_eq!(meaning(name), Some(Changelogs), "{name}");
        }
        assert_eq!(["smoke-test", "httptest", "latest", "_crds"].map(meaning), [Some(Tests), None, None, None]);
        assert_eq!(["_includes", "includes"].map(meaning), [Some(Partials), None]);
    }

    #[test]
    fn some_names_count_only_at_the_root() {
        let is_tooling = |path| is_in(&FilePath::new(path), TOOLING);
        assert_eq!(["build/a.go", "go/build/a.go", "lib/hack/a.go"].map(is_tooling), [true, false, true]);
    }
}
