//! What the name of a file says about it. [`portolan_model::folders`] has the names of folders.

use portolan_model::{
    FilePath,
    config::Role,
    folders::{self, Meaning},
    source::last_part,
    version::{has_patch_number, release_order},
};

use crate::charts;

/// What a file may be. YAML and JSON count as CRDs until they are read.
pub(super) fn role(file: &FilePath, is_among_guides: bool) -> Option<Role> {
    match file.name() {
        "go.mod" => Some(Role::GoModule),
        _ if charts::is_metadata(file) => Some(Role::Chart),
        _ if is_changelog(file, is_among_guides) => Some(Role::Changelog),
        _ => [Role::Guide, Role::Crd, Role::Go, Role::Proto].into_iter().find(|role| has_extension_of(file, *role)),
    }
}

pub(super) fn has_extension_of(file: &FilePath, role: Role) -> bool {
    match role {
        Role::Guide | Role::Changelog => file.is_markdown(),
        Role::Crd | Role::OpenApi | Role::Schema | Role::Example => file.has_extension(&["yaml", "yml", "json"]),
        Role::Releases => file.has_extension(&["json"]),
        Role::Chart => charts::is_metadata(file),
        Role::Go => file.has_extension(&["go"]),
        Role::GoModule => file.name() == "go.mod",
        Role::Proto => file.has_extension(&["proto"]),
    }
}

/// One among the guides that turns out to hold no release is still a page, so a weaker sign is enough there.
fn is_changelog(file: &FilePath, is_among_guides: bool) -> bool {
    if !file.is_markdown() {
        return file.folder().is_empty()
            && ["changelog", "changes"].iter().any(|name| file.name().eq_ignore_ascii_case(name));
    }
    let mut letters = file.stem().to_ascii_lowercase();
    letters.retain(|letter| letter.is_ascii_alphabetic());
    let is_in_releases = || folders::is_in(file, &[Meaning::Releases]) || last_part(file.folder()) == "notes";
    ["changelog", "releasenotes", "relnotes", "releasehistory"].iter().any(|name| letters.contains(name))
        || ["changes", "history", "news"].contains(&letters.as_str()) && file.folder().is_empty()
        || folders::is_in(file, &[Meaning::Changelogs])
        || release_order(file.stem()).is_some() && is_in_releases()
        || is_among_guides && (letters == "releases" || ["index", "readme"].contains(&&*letters) && is_releases(file))
}

fn is_releases(file: &FilePath) -> bool {
    folders::meaning(last_part(file.folder())) == Some(Meaning::Releases)
}

/// Whether the walk of a project passes over a folder of this name.
pub(crate) fn is_skipped_folder(name: &str) -> bool {
    name.starts_with('.') || matches!(folders::meaning(name), Some(Meaning::Vendored | Meaning::TestData))
}

/// Whether the path names a release, as `tool-1.2.0.yaml`, `v1_2_0_full.yaml` and `deploy/v1.2.0/crds.yaml` do.
pub(crate) fn names_release(file: &FilePath) -> bool {
    let is_release = |word: &str| has_patch_number(word) && release_order(word).is_some();
    file.folder().split('/').chain([file.stem()]).any(|name| {
        let words: Vec<_> = name.split(['-', '_']).collect();
        words.iter().any(|word| is_release(word)) || words.windows(3).any(|parts| is_release(&parts.join(".")))
    })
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
