//! What the names of files and folders say about them.

use portolan_model::{
    FilePath,
    config::Role,
    version::{has_patch_number, release_order},
};

const SKIPPED: [&str; 6] = ["vendor", "third_party", "third-party", "thirdparty", "node_modules", "testdata"];
const TESTS: [&str; 18] = [
    "test",
    "tests",
    "testing",
    "testutil",
    "testutils",
    "testhelpers",
    "testsuites",
    "e2e",
    "integration",
    "conformance",
    "fixture",
    "fixtures",
    "fake",
    "fakes",
    "mock",
    "mocks",
    "benchmarks",
    "fv",
];
const TOOLS: [&str; 7] = ["hack", "tools", "scripts", "build", "ci", "contrib", "tilt"];
const SAMPLES: [&str; 6] = ["example", "examples", "sample", "samples", "demo", "demos"];
const PROPOSALS: [&str; 6] = ["design", "designs", "proposals", "enhancements", "keps", "rfcs"];
const CHANGELOGS: [&str; 6] = ["changelog", "changelogs", "release-notes", "release_notes", "releasenotes", "relnotes"];

/// What a file may be. YAML and JSON count as CRDs until they are read.
pub(super) fn role(file: &FilePath) -> Option<Role> {
    match file.name() {
        "go.mod" => Some(Role::GoModule),
        _ if is_changelog(file) => Some(Role::Changelog),
        _ => [Role::Guide, Role::Crd, Role::Go, Role::Proto].into_iter().find(|role| has_extension_of(file, *role)),
    }
}

pub(super) fn has_extension_of(file: &FilePath, role: Role) -> bool {
    match role {
        Role::Guide | Role::Changelog => file.is_markdown(),
        Role::Crd | Role::OpenApi | Role::Schema | Role::Example => file.has_extension(&["yaml", "yml", "json"]),
        Role::Go => file.has_extension(&["go"]),
        Role::GoModule => file.name() == "go.mod",
        Role::Proto => file.has_extension(&["proto"]),
    }
}

fn is_changelog(file: &FilePath) -> bool {
    if !file.is_markdown() {
        return file.folder().is_empty()
            && ["changelog", "changes"].iter().any(|name| file.name().eq_ignore_ascii_case(name));
    }
    let stem = file.stem().to_ascii_lowercase();
    let is_versioned = || folders(file).any(|name| name == "releases") && release_order(file.stem()).is_some();
    CHANGELOGS.iter().any(|name| stem.contains(name))
        || ["changes", "history", "news"].contains(&stem.as_str()) && file.folder().is_empty()
        || is_in_changelog_folder(file)
        || is_versioned()
}

fn folders(file: &FilePath) -> impl Iterator<Item = &str> {
    file.folder().split('/')
}

fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether no walk enters a folder of this name.
pub(crate) fn is_skipped_folder(name: &str) -> bool {
    name.starts_with('.') || is_one_of(name, &SKIPPED)
}

pub(crate) fn is_in_changelog_folder(file: &FilePath) -> bool {
    folders(file).any(|name| is_one_of(name, &CHANGELOGS))
}

pub(crate) fn is_in_sample_folder(file: &FilePath) -> bool {
    folders(file).any(|name| is_one_of(name, &SAMPLES))
}

/// Whether the file belongs to tests, mocks, samples or the project's own tools.
pub(crate) fn is_in_tooling_folder(file: &FilePath) -> bool {
    let is_for_tests = |name: &str| name.split(['-', '_']).any(|word| ["test", "tests", "e2e"].contains(&word));
    // Deep in a library, `tools` or `build` names a package like any other.
    let is_tools = |(depth, name)| is_one_of(name, &TOOLS) && (depth == 0 || name == "hack");
    folders(file).any(|name| is_one_of(name, &TESTS) || is_for_tests(name))
        || folders(file).enumerate().any(is_tools)
        || is_in_sample_folder(file)
}

/// Whether the schemas of the file may be a test's, a sketch's or another project's.
pub(crate) fn may_be_sample(file: &FilePath) -> bool {
    is_in_tooling_folder(file) || folders(file).any(|name| is_one_of(name, &PROPOSALS))
}

/// Whether the path names a release, as `releases/tool-1.2.0.yaml` and `deploy/v1.2.0/crds.yaml` do.
pub(crate) fn names_release(file: &FilePath) -> bool {
    let mut words = folders(file).chain([file.stem()]).flat_map(|name| name.split(['-', '_']));
    words.any(|word| has_patch_number(word) && release_order(word).is_some())
}

/// Go's own tools pass over names that start with `_`, and site generators keep their parts under such names.
pub(super) fn has_underscored_part(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('_') && !name.starts_with("_index."))
}

pub(super) fn is_go_test(file: &FilePath) -> bool {
    file.name().ends_with("_test.go")
}

pub(super) fn is_generated_go(file: &FilePath) -> bool {
    let name = file.name();
    name.starts_with("zz_generated") || [".pb.go", ".pb.gw.go", "_generated.go"].iter().any(|end| name.ends_with(end))
}
