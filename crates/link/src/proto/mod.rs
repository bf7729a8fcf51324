//! Chooses the proto files to publish, and makes a page for each package.

mod names;
mod package;
mod rows;

use std::{collections::BTreeMap, sync::Arc};

use portolan_model::{Corpus, FilePath, corpus::Project, proto::ProtoFile};
use rayon::prelude::*;

use self::names::Names;
pub(crate) use self::package::types_of;
use crate::declarations::PackageDraft;

/// Packages that projects copy in order to compile their own.
const COPIED: [&str; 14] = [
    "google.protobuf",
    "google.api",
    "google.rpc",
    "google.type",
    "google.longrunning",
    "gogoproto",
    "validate",
    "buf.validate",
    "grpc.gateway",
    "grpc.health",
    "gnostic",
    "openapi.v3",
    "udpa.annotations",
    "xds.annotations",
];

/// The proto files that only serve to resolve types, each with the reason.
pub fn choose(corpus: &Corpus, project: &Project) -> Vec<(FilePath, &'static str)> {
    let is_copy = |file: &ProtoFile| {
        let is_own = |path: &str| corpus.go_modules.iter().any(|module| is_under(path, &module.path, '/'));
        let package = file.package.as_deref().unwrap_or_default();
        let is_known = COPIED.iter().any(|copied| is_under(package, copied, '.'))
            || file.file.as_str().contains("google/protobuf/");
        let is_foreign = |path: &str| !corpus.go_modules.is_empty() && path.starts_with("k8s.io/");
        let go_package = file.go_package().unwrap_or_default();
        (is_known || is_foreign(go_package)) && !is_own(go_package) && !corpus.named.contains(&file.file)
    };
    let copies: Vec<_> = corpus.proto_files.iter().filter(|file| !project.all && is_copy(file)).collect();
    // A repository of nothing but such packages is their home.
    if copies.len() == corpus.proto_files.len() && corpus.go_modules.is_empty() {
        return Vec::new();
    }
    copies
        .iter()
        .map(|file| (file.file.clone(), "a copy of another project's proto, which only resolves types"))
        .collect()
}

fn is_under(name: &str, parent: &str, separator: char) -> bool {
    name.strip_prefix(parent).is_some_and(|rest| rest.is_empty() || rest.starts_with(separator))
}

/// The page of each package of `files`. `imports` only resolve types.
pub(crate) fn prepare(files: &[Arc<ProtoFile>], imports: &[Arc<ProtoFile>]) -> Vec<PackageDraft> {
    let mut packages: BTreeMap<String, Vec<&ProtoFile>> = BTreeMap::new();
    for file in files {
        packages.entry(file.package_name()).or_default().push(file);
    }
    let names = Names::new(files.iter().chain(imports).map(|file| &**file));
    let users = names.users(&packages);
    packages.par_iter().filter_map(|(name, files)| package::page(name, files, &names, &users)).collect()
}
