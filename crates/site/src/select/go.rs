//! Which of the Go files that were read are published.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use portolan_model::{
    Corpus, FilePath,
    corpus::Project,
    go::{GoDeclaration, GoFile, GoKind, gather, group_version, is_api_package, package_name},
};
use rustc_hash::FxHashMap;

use super::constraint::Platform;

type Packages = BTreeMap<String, Vec<Arc<GoFile>>>;

const NOT_BUILT: &str = "its build constraints rule it out; `go_tags` changes them";
const NOT_API: &str = "a Go package that neither holds API types nor is used by them";
const INTERNAL: &str = "an internal Go package";
const COPY: &str = "a copy of another module's Go package";
const COMMAND: &str = "part of a Go command, of which only the package comment is published";
const EXAMPLES_ALONE: &str = "Go examples with no package beside them";

/// The Go files that are not to be published, each with the reason.
pub(super) fn choose(corpus: &Corpus, project: &Project) -> Vec<(FilePath, &'static str)> {
    let platform = Platform::new(&project.config.go_tags);
    let is_named = |file: &GoFile| corpus.named.contains(&file.file);
    let mut packages = gather(&corpus.go_modules, &corpus.go_files);
    let mut left_out = Vec::new();
    for files in packages.values_mut() {
        // A named folder holds the files of all platforms, but one that is named alone is wanted as it is.
        let has_built = files.iter().any(|file| is_named(file) && platform.builds(file));
        let is_ruled_out = |file: &mut Arc<GoFile>| !platform.builds(file) && (has_built || !is_named(file));
        left_out.extend(files.extract_if(.., is_ruled_out).map(|file| (file.file.clone(), NOT_BUILT)));
    }
    if project.all {
        return left_out;
    }
    let is_copy = |files: &[Arc<GoFile>]| files.iter().all(|file| !is_named(file) && is_external(&file.file));
    for (_, files) in packages.extract_if(.., |_, files| is_copy(files)) {
        left_out.extend(files.iter().map(|file| (file.file.clone(), COPY)));
    }
    let of_api = api_packages(&packages);
    for (path, files) in packages.iter().filter(|(path, _)| !of_api.contains(path.as_str())) {
        let reason = |file: &GoFile| match package_name(files) {
            _ if is_named(file) || file.package.is_none() => None,
            _ if file.is_test() && files.iter().any(|other| is_named(other)) => None,
            _ if !of_api.is_empty() => Some(NOT_API),
            _ if is_internal(path) => Some(INTERNAL),
            Some("main") if file.comment.leading.is_empty() => Some(COMMAND),
            None => Some(EXAMPLES_ALONE),
            Some(_) => None,
        };
        left_out.extend(files.iter().filter_map(|file| Some((file.file.clone(), reason(file)?))));
    }
    left_out
}

/// Whether `file` is kept under the import path that it was copied from, as in `external/example.org/pump`.
fn is_external(file: &FilePath) -> bool {
    let mut from_there = file.folder().split('/').skip_while(|name| *name != "external");
    from_there.nth(1).is_some_and(|host| host.contains('.')) && from_there.next().is_some()
}

pub(super) fn is_internal(path: &str) -> bool {
    path.split('/').any(|part| part == "internal")
}

/// The public packages of API types, and those whose types their fields have, at any remove.
fn api_packages(packages: &Packages) -> BTreeSet<&str> {
    let is_root = |(path, files): &(&String, &Vec<Arc<GoFile>>)| {
        !is_internal(path) && package_name(files).is_some_and(|name| name != "main") && is_api_package(files)
    };
    let mut chosen: BTreeSet<&str> = packages.iter().filter(is_root).map(|(path, _)| path.as_str()).collect();
    // Beside an API that names its groups, a stray package with none is a copy of another tool's configuration.
    let has_group = |path: &str| group_version(&packages[path]).is_some();
    if chosen.iter().any(|path| has_group(path)) {
        chosen.retain(|path| has_group(path) || path.split('/').any(|part| ["api", "apis"].contains(&part)));
    }
    let mut unvisited = FxHashMap::default();
    for (path, file) in packages.iter().flat_map(|(path, files)| files.iter().map(move |file| (path.as_str(), file))) {
        let types = file.declarations.iter().filter(|declared| declared.detail.kind.is_type());
        unvisited.extend(types.map(|declared| ((path, declared.name.as_str()), (&**file, declared))));
    }
    let is_start = |(path, _): &(&str, &str), declared: &GoDeclaration| {
        chosen.contains(path) && (declared.has_json_tags() || declared.detail.kind == GoKind::Alias)
    };
    let mut waiting: Vec<_> =
        unvisited.iter().filter(|(key, found)| is_start(key, found.1)).map(|(key, _)| *key).collect();
    while let Some(key) = waiting.pop() {
        let Some(((path, _), (file, declared))) = unvisited.remove_entry(&key) else { continue };
        chosen.insert(path);
        let mut parts = vec![declared];
        while let Some(part) = parts.pop() {
            waiting.extend(file.named_type(path, &part.detail.go_type));
            let is_serialised =
                |field: &&GoDeclaration| field.is_inlined() || field.is_exported() && field.json_name().is_some();
            parts.extend(part.members.iter().filter(|_| part.detail.kind != GoKind::Interface).filter(is_serialised));
        }
    }
    chosen
}
